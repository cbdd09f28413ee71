//! Comparisons, and what uses their masks.

use super::{binary_as, own, pick_longs};
use crate::dag::{Comparison, Condition, Dag, Op, Value, ValueType as T};
use crate::machine::Operand;

/// What `cmpps` can test, by the number that it takes.
const FLOAT_TESTS: [Condition; 8] = {
    use Condition::*;
    [FOeq, FOlt, FOle, FUno, FUne, FUge, FUgt, FOrd]
};

pub(super) fn encode_condition(condition: Operand) -> Operand {
    let number = FLOAT_TESTS.iter().position(|&test| test as i64 == condition.imm());
    Operand::Imm(number.expect("lowering leaves no other") as i64)
}

/// Whether a test is done as the complement of its inverse.
fn is_inverted(Comparison(a, condition, _): &Comparison) -> bool {
    use Condition::*;
    match condition {
        Ult | Ugt => a.ty().lane_bits() <= 16,
        Ule | Uge => a.ty().lane_bits() > 16,
        _ => matches!(condition, Ne | Sle | Sge),
    }
}

/// Leaves only `FLOAT_TESTS`, and `Eq` and `Sgt` on lanes of at most 32 bits.
pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Value> {
    use Condition::*;
    let (ty, test) = (node.ty(), Comparison::of(node)?);
    let Comparison(a, condition, b) = &test;
    let ask = |a: &Value, condition, b: &Value| {
        dag.set_cc(ty, &Comparison(a.clone(), condition, b.clone()))
    };
    Some(match condition {
        _ if is_inverted(&test) => dag.not(&dag.set_cc(ty, &test.clone().inverse())),
        Slt if ty == T::V2I64 && b.splat_number() == Some(0) => dag.sign_mask(a),
        Slt | Ult | Uge | FOgt | FOge | FUlt | FUle => ask(b, condition.swapped(), a),
        FOne => dag.binary(Op::And, &ask(a, FOrd, b), &ask(a, FUne, b)),
        FUeq => dag.binary(Op::Or, &ask(a, FUno, b), &ask(a, FOeq, b)),
        Ule => ask(&dag.binary(Op::USubSat, a, b), Eq, &dag.constant(ty, 0)),
        Ugt => {
            let are_small = [a, b].iter().all(|it| dag.known_bits(it).leading_zeros(ty) > 0);
            let bias = if are_small { dag.constant(ty, 0) } else { dag.sign_bit(ty) };
            ask(&dag.binary(Op::Xor, a, &bias), Sgt, &dag.binary(Op::Xor, b, &bias))
        }
        Eq | Sgt if ty == T::V2I64 => compare_quads(dag, a, *condition, b),
        _ => return None,
    })
}

/// Tests `Eq` or `Sgt` on 64-bit lanes, by their halves.
fn compare_quads(dag: &Dag, a: &Value, condition: Condition, b: &Value) -> Value {
    // The low halves are unsigned.
    let bias = if condition == Condition::Eq { 0 } else { 1 << 31 };
    let [a, b] = [a, b].map(|it| dag.bitcast(T::V4I32, &dag.with_number(Op::Xor, it, bias)));
    let halves = |condition| {
        dag.bitcast(T::V2I64, &dag.set_cc(T::V4I32, &Comparison(a.clone(), condition, b.clone())))
    };
    let equal = halves(Condition::Eq);
    if condition == Condition::Eq {
        return dag.binary(Op::And, &pick_longs(dag, &equal, [1, 0, 3, 2]), &equal);
    }
    let greater = halves(Condition::Sgt);
    let by_low = dag.binary(Op::And, &pick_longs(dag, &greater, [0, 0, 2, 2]), &equal);
    pick_longs(dag, &dag.binary(Op::Or, &by_low, &greater), [1, 1, 3, 3])
}

/// A value that is cheaper than `value`, or itself; and whether `value` is the complement of that.
fn without_complement(dag: &Dag, value: &Value) -> (Value, bool) {
    match Comparison::of(value).filter(|_| value.op() == Op::SetCC) {
        Some(test) if is_inverted(&test) => (dag.set_cc(value.ty(), &test.inverse()), true),
        _ if value.op() == Op::Xor && value.operand(1).splat_number() == Some(-1) => {
            let (inner, is_complement) = without_complement(dag, &value.operand(0));
            (inner, !is_complement)
        }
        _ => (value.clone(), false),
    }
}

/// `a & b`, if either is a complement.
pub(super) fn and_not(dag: &Dag, a: &Value, b: &Value) -> Option<Value> {
    let ((plain, is_complement), other) = [(a, b), (b, a)]
        .into_iter()
        .map(|(one, other)| (one, without_complement(dag, one), other))
        .find_map(|(one, found, other)| (found.0 != *one).then_some((found, other)))?;
    let op = if is_complement { own::AND_NOT } else { Op::And };
    Some(binary_as(dag, op, a.ty(), &plain, other))
}

/// `a < b ? a : b` and its like, on floats.
pub(super) fn lesser_or_greater(dag: &Dag, mask: &Value, yes: &Value, no: &Value) -> Option<Value> {
    let test = Comparison::of(mask).filter(|_| mask.op() == Op::SetCC)?;
    crate::target::x86_64::lower::lesser_or_greater(dag, test, yes, no)
}
