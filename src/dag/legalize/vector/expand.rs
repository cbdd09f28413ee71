//! Operations on the target's vectors in terms of others, where the way for scalars is not the best.

use crate::dag::vector::Lanes;
use crate::dag::{Dag, Op, Value, ValueType, Values};

/// Whether `op` is expanded into operations on whole vectors, rather than done lane by lane.
pub(super) fn is_expanded_whole(op: Op) -> bool {
    use Op::*;
    matches!(op, SMin | SMax | UMin | UMax | SAddSat | UAddSat | SSubSat | USubSat | Abs | VSelect)
        || matches!(op, Rotl | Rotr | Fshl | Fshr | MulHiS | MulHiU | FNeg | FAbs | FCopySign)
        || matches!(op, Ctpop | Ctlz | Cttz | CtlzNonZero | CttzNonZero | Bswap | BitReverse)
}

/// Does `node`, whose types are legal, with other operations on whole vectors, if there is a way to.
pub(super) fn expand(dag: &Dag, node: &Value) -> Option<Value> {
    use Op::*;
    let (op, ty) = (node.op(), node.ty());
    let has = |op| dag.legality.allows(op, ty);
    Some(match (op, &node.operands().collect::<Values>()[..]) {
        (VSelect, [mask, yes, no]) => choose(dag, mask, yes, no),
        (UMin, [a, b]) if has(USubSat) => dag.binary(Sub, a, &dag.binary(USubSat, a, b)),
        (UMax, [a, b]) if has(USubSat) => dag.binary(Add, &dag.binary(USubSat, a, b), b),
        (Abs, [a]) if has(SMax) => dag.binary(SMax, &dag.neg(a), a),
        (Abs, [a]) if has(UMin) => dag.binary(UMin, &dag.neg(a), a),
        (SMin | SMax | UMin | UMax, [a, b]) => {
            on_halves(dag, op, a, b).or_else(|| dag.try_expand(node))?
        }
        (Bswap, [a]) => {
            let bytes = dag.bitcast(ValueType::I8.vector(ty.bytes()), a);
            let mirrored = |index| Some((bytes.clone(), index ^ (ty.lane().bytes() - 1)));
            let lanes: Lanes = (0..ty.bytes()).map(mirrored).collect();
            dag.bitcast(ty, &dag.permute(bytes.ty(), &lanes))
        }
        _ if is_expanded_whole(op) => dag.try_expand(node)?,
        _ => return None,
    })
}

/// `yes` where `mask` has ones, and `no` elsewhere.
fn choose(dag: &Dag, mask: &Value, yes: &Value, no: &Value) -> Value {
    use Op::*;
    let kept = |value: &Value, mask: &Value| dag.binary(And, &dag.bitcast(mask.ty(), value), mask);
    let sides = [(yes, mask.clone(), no), (no, dag.not(mask), yes)];
    // If one side is a change to the other, only what changes it is masked.
    let changed = sides.iter().find(|(one, _, other)| {
        matches!(one.op(), Add | Sub | Or | Xor) && one.operand(0) == **other
    });
    if let Some((one, mask, other)) = changed {
        return dag.binary(one.op(), other, &kept(&one.operand(1), mask));
    }
    let [yes_bits, no_bits] = sides.map(|(side, mask, _)| kept(side, &mask));
    dag.bitcast(yes.ty(), &dag.binary(Or, &yes_bits, &no_bits))
}

/// The lesser or greater of numbers that fit signed halves of their lanes is that of each half.
fn on_halves(dag: &Dag, op: Op, a: &Value, b: &Value) -> Option<Value> {
    let (ty, bits) = (a.ty(), a.ty().lane_bits() / 2);
    let halves = ValueType::int(bits).vector(2 * ty.lanes());
    let is_signed = matches!(op, Op::SMin | Op::SMax);
    let signed = if matches!(op, Op::SMin | Op::UMin) { Op::SMin } else { Op::SMax };
    let fits = |value| match dag.known_bits(value) {
        known if is_signed => known.sign_bits(ty) > bits,
        known => known.leading_zeros(ty) > bits,
    };
    (dag.legality.allows(signed, halves) && fits(a) && fits(b)).then(|| {
        dag.bitcast(ty, &dag.binary(signed, &dag.bitcast(halves, a), &dag.bitcast(halves, b)))
    })
}
