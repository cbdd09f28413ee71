//! Moving scalars into vectors and out of them.

use super::{binary_as, own};
use crate::dag::vector::Lanes;
use crate::dag::{Dag, Op, Value, ValueType as T};

/// A vector of type `ty` whose first lane is `lane`. The rest are zero if that is an integer, unless
/// `extend` is `AnyExtend`.
pub(super) fn first_lane(dag: &Dag, ty: T, lane: &Value, extend: Op) -> Value {
    if ty.lane_bits() >= 32 {
        return dag.node(own::FIRST_LANE, ty, &[lane]);
    }
    dag.bitcast(ty, &dag.node(own::FIRST_LANE, T::V4I32, &[&dag.resize(extend, T::I32, lane)]))
}

pub(super) fn build(dag: &Dag, node: &Value, lanes: &[Value]) -> Value {
    let ty = node.ty();
    if let Some(bytes) = node.constant_bytes() {
        let is_zero = bytes.iter().all(|&byte| byte == 0);
        return if is_zero {
            dag.bitcast(ty, &dag.node(own::ALL_ZEROS, T::V2I64, &[]))
        } else {
            dag.load_constant(ty, &bytes)
        };
    }
    let is_variable = |lane: &&Value| !lane.is_undefined() && lane.constant_lane().is_none();
    let is_zero = |lane: &Value| lane.is_undefined() || lane.number() == Some(0);
    let is_one_value =
        lanes.iter().filter(is_variable).all(|it| Some(it) == lanes.iter().find(is_variable));
    match ty {
        _ if lanes[1..].iter().all(Value::is_undefined) => {
            first_lane(dag, ty, &lanes[0], Op::AnyExtend)
        }
        _ if lanes[1..].iter().all(is_zero) => first_lane(dag, ty, &lanes[0], Op::ZeroExtend),
        T::V16I8 if !is_one_value => {
            let words = dag.build_vector(T::V8I16, |index| pair(dag, &lanes[2 * index as usize..]));
            dag.bitcast(ty, &words)
        }
        _ => {
            let constants = dag.build_vector(ty, |index| match &lanes[index as usize] {
                lane if is_variable(&lane) => dag.undef(ty.lane()),
                lane => lane.clone(),
            });
            let variables = (0..).zip(lanes).filter(|(_, lane)| is_variable(lane));
            if ty == T::V8I16 && !is_one_value {
                return variables.fold(constants, |vector, (at, lane)| match vector.op() {
                    Op::Undef if at == 0 => first_lane(dag, ty, lane, Op::AnyExtend),
                    Op::Undef => dag.with_lane_at(&dag.constant(ty, 0), at, lane),
                    _ => dag.with_lane_at(&vector, at, lane),
                });
            }
            let mut places: Lanes =
                (0..ty.lanes()).map(|at| Some((constants.clone(), at))).collect();
            for (at, lane) in variables {
                places[at as usize] = Some((first_lane(dag, ty, lane, Op::AnyExtend), 0));
            }
            dag.permute(ty, &places)
        }
    }
}

/// The word that the first two of `bytes` make.
fn pair(dag: &Dag, bytes: &[Value]) -> Value {
    let high = || dag.with_number(Op::Shl, &dag.low_bits(T::I32, &bytes[1]), 8);
    let word = match (bytes[0].is_undefined(), bytes[1].is_undefined()) {
        (_, true) => bytes[0].clone(),
        (true, _) => high(),
        _ => dag.binary(Op::Or, &dag.zext(T::I32, &bytes[0]), &high()),
    };
    dag.low_bits(T::I16, &word)
}

/// Leaves only words, and the first lane of wider ones.
pub(super) fn extract(dag: &Dag, vector: &Value, index: i64) -> Option<Value> {
    let ty = vector.ty();
    let Some(index) = u32::try_from(index).ok().filter(|&index| index < ty.lanes()) else {
        return Some(dag.undef(ty.lane()));
    };
    match (ty, index) {
        (T::V16I8, _) | (T::V8I16, 0) => {
            let first_bit = index * ty.lane_bits();
            let wide = if first_bit < 32 { T::V4I32 } else { T::V8I16 };
            let lane = dag.lane(&dag.bitcast(wide, vector), first_bit / wide.lane_bits());
            Some(dag.extract_bits(
                ty.lane(),
                &dag.zext(T::I32, &lane),
                first_bit % wide.lane_bits(),
            ))
        }
        (T::V8I16, _) | (_, 0) => None,
        _ => Some(dag.lane(&dag.permute(ty, &[Some((vector.clone(), index))]), 0)),
    }
}

/// Leaves only words.
pub(super) fn insert(dag: &Dag, vector: &Value, lane: &Value, index: i64) -> Option<Value> {
    let ty = Some(vector.ty()).filter(|&ty| ty != T::V8I16)?;
    let new = match lane.constant_lane() {
        Some(_) => dag.splat(ty, lane),
        None => first_lane(dag, ty, lane, Op::AnyExtend),
    };
    let place =
        |at| Some(if i64::from(at) == index { (new.clone(), 0) } else { (vector.clone(), at) });
    Some(dag.permute(ty, &(0..ty.lanes()).map(place).collect::<Lanes>()))
}

/// The signs of words, which saturating them to bytes keeps.
pub(super) fn word_signs(dag: &Dag, words: &Value) -> Value {
    let bytes = binary_as(dag, own::PACK_SIGNED, T::V8I16, words, &dag.constant(T::V8I16, 0));
    dag.node(Op::LaneSigns, T::I32, &[&dag.bitcast(T::V16I8, &bytes)])
}
