//! Building vectors, taking them apart, and moving their lanes.

use super::{memory, same_width};
use crate::dag::vector::Pieces;
use crate::dag::{Condition, Dag, Op, Value, ValueType, Values};

/// A lane of a legalised vector.
pub(super) fn lane(dag: &Dag, vector: &Value, index: u32) -> Value {
    let ty = vector.ty();
    let Some(pieces) = Pieces::of(vector) else { return vector.operand(index as usize) };
    let (piece, index) = pieces.lane(index);
    if !ty.is_mask() {
        dag.lane(&piece, index)
    } else if piece.op() != Op::BuildVector && super::has_own_way(dag, Op::LaneSigns, piece.ty()) {
        dag.extract_bits(ty.lane(), &dag.node(Op::LaneSigns, ValueType::I32, &[&piece]), index)
    } else {
        dag.low_bits(ty.lane(), &dag.lane(&piece, index))
    }
}

/// Every lane of a legalised vector.
pub(super) fn all(dag: &Dag, vector: &Value) -> Values {
    (0..vector.ty().lanes()).map(|index| lane(dag, vector, index)).collect()
}

/// The legalised vector of type `ty` that has `lanes`.
pub(super) fn assemble(dag: &Dag, ty: ValueType, lanes: &[Value]) -> Value {
    let Some(piece) = dag.legality.vector_piece(ty) else { return dag.gather(Op::Join, ty, lanes) };
    let build = |lanes: &[Value]| {
        dag.build_vector(piece, |index| match lanes.get(index as usize) {
            Some(lane) if !lane.is_undefined() => widen(dag, piece, lane),
            _ => dag.undef(piece.lane()),
        })
    };
    let values = lanes.chunks(piece.lanes() as usize).map(build).collect();
    Pieces { lanes: ty.lanes(), values }.join(dag, ty)
}

/// `lane` as a lane of `piece`, which is wider if it is that of a mask.
fn widen(dag: &Dag, piece: ValueType, lane: &Value) -> Value {
    match lane.constant_lane().filter(|_| lane.ty() == ValueType::I1) {
        Some(bit) => dag.constant(piece.lane(), bit),
        None => dag.sext(piece.lane(), lane),
    }
}

pub(super) fn build(dag: &Dag, node: &Value) -> Value {
    let (ty, lanes): (_, Values) = (node.ty(), node.operands().collect());
    match dag.legality.holds(ty) {
        true => memory::build(dag, ty, &lanes),
        false => assemble(dag, ty, &lanes),
    }
}

pub(super) fn extract(dag: &Dag, node: &Value) -> Value {
    let (vector, index) = (node.operand(0), node.operand(1));
    let ty = vector.ty();
    match index.joined_number() {
        Some(index) if index >= ty.lanes() => dag.undef(node.ty()),
        Some(index) if vector.op() == Op::Join => lane(dag, &vector, index),
        _ if ty.has_byte_lanes() => memory::extract(dag, &vector, &index),
        _ => {
            let bits = dag.bitcast(ValueType::int(ty.bits()), &vector);
            let first = dag.with_number(Op::Mul, &index, ty.lane_bits().into());
            dag.low_bits(node.ty(), &dag.binary(Op::Srl, &bits, &dag.zext(bits.ty(), &first)))
        }
    }
}

pub(super) fn insert(dag: &Dag, node: &Value) -> Value {
    let [vector, new, index] = [0, 1, 2].map(|index| node.operand(index));
    let ty = node.ty();
    match (index.joined_number().filter(|_| vector.op() == Op::Join), Pieces::of(&vector)) {
        (Some(index), _) if index >= ty.lanes() => dag.undef(ty),
        (Some(index), Some(mut pieces)) => {
            let (piece, at) = pieces.lane(index);
            let changed = dag.with_lane_at(&piece, at, &widen(dag, piece.ty(), &new));
            pieces.values[(index / piece.ty().lanes()) as usize] = changed;
            pieces.join(dag, ty)
        }
        (Some(index), None) => {
            let mut lanes = all(dag, &vector);
            lanes[index as usize] = new;
            assemble(dag, ty, &lanes)
        }
        _ if ty.has_byte_lanes() => memory::insert(dag, &vector, &new, &index),
        _ => dag.build_vector(ty, |position| {
            let here = dag.compare_with(&index, Condition::Eq, position.into());
            dag.select(&here, &new, &lane(dag, &vector, position))
        }),
    }
}

pub(super) fn shuffle(dag: &Dag, node: &Value) -> Value {
    let (ty, each) = (node.ty(), node.operand_type(0).lanes());
    let sources = [node.operand(0), node.operand(1)];
    let mask = dag.mask(node).unwrap_or_default();
    let from = |index: u32| mask[index as usize].map(|from| ((from / each) as usize, from % each));
    if dag.legality.holds_all(node) {
        return dag.shuffle_by_inserts(node, &sources[0]);
    }
    if let Some(pieces) = same_width(dag, &sources, false).filter(|_| ty.lanes() > 1) {
        let lane = |index| from(index).map(|(source, at)| pieces[source].lane(at));
        return Pieces::gather(dag, pieces[0].ty(), ty.lanes(), lane).join(dag, ty);
    }
    let scalar = |index| match from(index) {
        Some((source, at)) => lane(dag, &sources[source], at),
        None => dag.undef(ty.lane()),
    };
    assemble(dag, ty, &(0..ty.lanes()).map(scalar).collect::<Values>())
}

impl Dag<'_> {
    /// `vector` with `lane` at `index`.
    pub fn with_lane_at(&self, vector: &Value, index: u32, lane: &Value) -> Value {
        let index = self.constant(self.pointer(), index.into());
        self.node(Op::InsertElement, vector.ty(), &[vector, lane, &index])
    }

    /// Does `shuffle` by inserting into `start` each lane that is not there already.
    pub fn shuffle_by_inserts(&self, shuffle: &Value, start: &Value) -> Value {
        let lanes = (0..).zip(self.shuffled_lanes(shuffle).unwrap_or_default());
        lanes.fold(start.clone(), |vector, (index, lane)| match lane {
            Some((from, at)) if (&from, at) != (start, index) => {
                self.with_lane_at(&vector, index, &self.lane(&from, at))
            }
            _ => vector,
        })
    }
}
