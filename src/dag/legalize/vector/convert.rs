//! Conversions, which may change how many lanes a piece has.

use super::has_own_way;
use crate::dag::vector::{Lanes, Pieces};
use crate::dag::{Condition, Dag, Op, Value, ValueType, Values};

/// Extends or truncates integers, if both types have pieces.
pub(super) fn resize(dag: &Dag, node: &Value) -> Option<Value> {
    let (op, ty, from) = (node.op(), node.ty(), node.operand(0));
    let (pieces, bits) = (Pieces::of(&from)?, dag.legality.vector_piece(ty)?.lane_bits());
    let resized = if ty.is_mask() {
        pieces.map(|piece| {
            let lowest = dag.with_number(Op::And, piece, 1);
            dag.set_cc(piece.ty(), &dag.compare_with(&lowest, Condition::Eq, 1))
        })
    } else if from.ty().is_mask() {
        let kept = if op == Op::ZeroExtend { 1 } else { -1 };
        pieces.resize(dag, Op::AnyExtend, bits).map(|piece| dag.with_number(Op::And, piece, kept))
    } else {
        pieces.resize(dag, op, bits)
    };
    Some(resized.join(dag, ty))
}

/// Converts to or from floats, if the target can do that on pieces. Between two pieces that differ
/// in their number of lanes, a conversion uses and gives the low ones.
pub(super) fn convert(dag: &Dag, node: &Value) -> Option<Value> {
    let (op, ty, from) = (node.op(), node.ty(), node.operand(0));
    let (pieces, piece) = (Pieces::of(&from)?, dag.legality.vector_piece(ty)?);
    let (key, key_piece) =
        if from.ty().is_float() { (ty, piece) } else { (from.ty(), pieces.ty()) };
    if key.is_mask() || !has_own_way(dag, op, key_piece) {
        return on_wider_integers(dag, node, key);
    }
    let step = piece.lanes().min(pieces.ty().lanes());
    let convert_from = |first: u32| {
        let end = ty.lanes().min(first + step);
        let lanes: Lanes = (first..end).map(|index| Some(pieces.lane(index))).collect();
        dag.node(op, piece, &[&dag.permute(pieces.ty(), &lanes)])
    };
    let converted: Values = (0..ty.lanes()).step_by(step as usize).map(convert_from).collect();
    let lane = |index: u32| Some((converted[(index / step) as usize].clone(), index % step));
    Some(Pieces::gather(dag, piece, ty.lanes(), lane).join(dag, ty))
}

/// Does a conversion from or to the integers `narrow` as a signed one on wider integers.
fn on_wider_integers(dag: &Dag, node: &Value, narrow: ValueType) -> Option<Value> {
    let (ty, from) = (node.ty(), node.operand(0));
    let signed = if ty.is_float() { Op::SiToFp } else { Op::FpToSi };
    let is_convertible = |lane: &ValueType| {
        let piece = dag.legality.vector_of(*lane).filter(|_| lane.bits() > narrow.lane_bits());
        !narrow.is_float() && piece.is_some_and(|piece| has_own_way(dag, signed, piece))
    };
    let lanes = [ValueType::I16, ValueType::I32, ValueType::I64];
    let wide = narrow.with_lane(lanes.into_iter().find(is_convertible)?);
    Some(match node.op() {
        Op::SiToFp => dag.node(signed, ty, &[&dag.sext(wide, &from)]),
        Op::UiToFp => dag.node(signed, ty, &[&dag.zext(wide, &from)]),
        _ => dag.low_bits(ty, &dag.node(signed, wide, &[&from])),
    })
}
