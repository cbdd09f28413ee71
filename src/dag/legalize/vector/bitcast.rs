//! Seeing the bits of a vector as another type, or the reverse.

use super::{has_own_way, lanes};
use crate::dag::vector::Pieces;
use crate::dag::{Comparison, Condition, Dag, Op, Value, ValueType, Values};

/// The bits of the legalised `value` as `ty`. At least one of the two is a vector.
pub(super) fn bitcast(dag: &Dag, ty: ValueType, value: &Value) -> Value {
    let (from, int) = (value.ty(), ValueType::int(ty.bits()));
    let to_piece =
        Some(ty).filter(|ty| ty.is_vector()).and_then(|ty| dag.legality.vector_piece(ty));
    match (Pieces::of(value), to_piece) {
        (Some(mask), _) if from.is_mask() && has_own_way(dag, Op::LaneSigns, mask.ty()) => {
            dag.bitcast(ty, &dag.low_bits(int, &mask_to_bits(dag, mask)))
        }
        (_, Some(piece)) if ty.is_mask() => bits_to_mask(dag, ty, piece, &dag.bitcast(int, value)),
        (Some(pieces), Some(_)) if !from.is_mask() => {
            pieces.bitcast(dag, ty.lane(), ty.lanes()).join(dag, ty)
        }
        (Some(pieces), _) if !from.is_mask() => {
            let chunk = chunk_for(dag, ty);
            let chunks = pieces.bitcast(dag, chunk, ty.bits().div_ceil(chunk.bits()));
            let take = |(piece, index)| dag.lane(&piece, index);
            let chunks: Values = (0..chunks.lanes).map(|index| take(chunks.lane(index))).collect();
            from_scalars(dag, ty, &chunks)
        }
        (_, Some(_)) if !from.is_vector() => {
            let chunk = chunk_for(dag, from);
            let count = ty.bits().div_ceil(chunk.bits());
            let chunks = regroup(dag, std::slice::from_ref(value), chunk, count);
            let piece = dag.legality.vector_of(chunk).expect("it has pieces of each integer");
            let build = |chunks: &[Value]| {
                let lane = |index| chunks.get(index as usize).cloned();
                dag.build_vector(piece, |index| lane(index).unwrap_or_else(|| dag.undef(chunk)))
            };
            let values = chunks.chunks(piece.lanes() as usize).map(build).collect();
            Pieces { lanes: count, values }.bitcast(dag, ty.lane(), ty.lanes()).join(dag, ty)
        }
        _ if from.is_vector() => from_scalars(dag, ty, &lanes::all(dag, value)),
        _ => from_scalars(dag, ty, std::slice::from_ref(value)),
    }
}

/// The scalars in which the bits of a `ty` best move to or from the target's vectors.
fn chunk_for(dag: &Dag, ty: ValueType) -> ValueType {
    match dag.legality.vector_of(ty) {
        Some(_) => ty,
        None => ValueType::int(ty.bits().next_power_of_two().clamp(8, dag.legality.word().bits())),
    }
}

/// The value of type `ty` whose bits are the first of those of `scalars`.
fn from_scalars(dag: &Dag, ty: ValueType, scalars: &[Value]) -> Value {
    let lanes = regroup(dag, scalars, ty.lane(), ty.lanes());
    if ty.is_vector() { lanes::assemble(dag, ty, &lanes) } else { lanes[0].clone() }
}

/// The bits of `scalars`, which have one type, as `count` values of type `ty`.
fn regroup(dag: &Dag, scalars: &[Value], ty: ValueType, count: u32) -> Values {
    let each = scalars[0].ty().bits();
    let make = |index: u32| {
        let (start, end) = (index * ty.bits(), (index + 1) * ty.bits());
        let overlapping =
            &scalars[(start / each) as usize..scalars.len().min(end.div_ceil(each) as usize)];
        match overlapping {
            [only] if only.ty().bits() == ty.bits() && start % each == 0 => dag.bitcast(ty, only),
            _ => bits_of(dag, ty, &concatenate(dag, overlapping), start % each),
        }
    };
    (0..count).map(make).collect()
}

/// The integer whose bits are those of `scalars`. Joining by halves keeps most shifts narrow.
fn concatenate(dag: &Dag, scalars: &[Value]) -> Value {
    let int = ValueType::int(scalars.len() as u32 * scalars[0].ty().bits());
    if scalars.len() <= 2 || int.bits() <= dag.legality.word().bits() {
        return dag.concatenate_bits(int, scalars);
    }
    let (low, high) = scalars.split_at(scalars.len().next_power_of_two() / 2);
    dag.concatenate_bits(int, &[concatenate(dag, low), concatenate(dag, high)])
}

/// The `ty` in the integer `whole` from `first` on. One word of a wide integer is cut out first, if
/// it has them all, so that its neighbours share that work.
fn bits_of(dag: &Dag, ty: ValueType, whole: &Value, first: u32) -> Value {
    let word = dag.legality.word();
    let (start, within) = (first - first % word.bits(), first % word.bits());
    if whole.ty().bits() > word.bits() && within + ty.bits() <= word.bits() {
        return dag.extract_bits(ty, &dag.extract_bits(word, whole, start), within);
    }
    dag.extract_bits(ty, whole, first)
}

/// An integer whose low bits are the lanes of `mask`.
fn mask_to_bits(dag: &Dag, mask: Pieces) -> Value {
    let (piece, _) = dag.legality.parts(ValueType::I1.vector(mask.lanes));
    let bits = piece.lane_bits().min(mask.ty().lane_bits());
    let mask = mask.resize(dag, Op::AnyExtend, bits);
    let signs = mask.map(|piece| dag.node(Op::LaneSigns, ValueType::I32, &[piece]));
    let each = ValueType::int(mask.ty().lanes());
    concatenate(dag, &signs.map(|signs| dag.low_bits(each, signs)).values)
}

/// The mask whose lanes are the bits of `bits`: each lane tests a copy of the part with its own.
fn bits_to_mask(dag: &Dag, ty: ValueType, piece: ValueType, bits: &Value) -> Value {
    let each = piece.lane_bits();
    let count = ty.lanes().div_ceil(each);
    let parts = dag.bitcast(piece.vector(count), &dag.low_bits(ValueType::int(count * each), bits));
    let mask: Vec<_> = (0..ty.lanes()).map(|index| Some(index / each)).collect();
    let copies = dag.shuffle(&parts, &dag.undef(parts.ty()), &mask);
    let own = dag.constant_vector(copies.ty(), |index| 1 << (index % each));
    dag.flag(&Comparison(dag.binary(Op::And, &copies, &own), Condition::Eq, own))
}
