//! Vectors, in SSE2.
//!
//! Whatever has no instruction is lowered to operations that do, or to the target's own operators,
//! which `vector.td` defines. Lowering sees its operands before they are lowered themselves.

mod arithmetic;
mod compare;
mod lanes;
mod plan;
mod shift;
mod shuffle;

use super::own;
use crate::dag::{
    Action, Dag, Legality, Op, Predicate, Replacement, Transform, Value, ValueType as T, Values,
};

pub(super) fn set_actions(table: &mut Legality) {
    use Op::*;
    let (ints, floats) = ([T::V16I8, T::V8I16, T::V4I32, T::V2I64], [T::V4F32, T::V2F64]);
    let all = [&ints[..], &floats].concat();
    table.set(&[BuildVector, InsertElement, ExtractElement, Shuffle, SetCC], &all, Action::Custom);
    table.set(&[And, Mul, Shl, Srl, Sra, LaneSigns], &ints, Action::Custom);
    table.set(&[MulHiS, MulHiU, FpToUi, UiToFp], &[T::V4I32], Action::Custom);
    table.set(&[Ctpop], &ints[1..], Action::Custom);
    table.set(&[VSelect], &floats, Action::Custom);

    table.set(&[Add, Sub, Or, Xor], &ints, Action::Legal);
    table.set(&[SAddSat, UAddSat, SSubSat, USubSat, UAverage], &ints[..2], Action::Legal);
    table.set(&[UMin, UMax], &[T::V16I8], Action::Legal);
    table.set(&[SMin, SMax, Mul, MulHiS, MulHiU], &[T::V8I16], Action::Legal);
    table.set(&[LaneSigns], &[T::V16I8, T::V4I32, T::V2I64], Action::Legal);
    table.set(&[FpToSi, SiToFp], &[T::V4I32], Action::Legal);
    table.set(&[FAdd, FSub, FMul, FDiv, FSqrt], &floats, Action::Legal);
    table.set(&[FpExtend], &[T::V2F64], Action::Legal);
    table.set(&[FpRound], &[T::V4F32], Action::Legal);
}

pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Replacement> {
    use Op::*;
    dag.legality.holds_all(node).then_some(())?;
    let generally = || dag.split_vectors(node).value;
    let value = match (node.op(), &node.operands().collect::<Values>()[..]) {
        (BuildVector, lanes) => lanes::build(dag, node, lanes),
        (ExtractElement | InsertElement, [.., index]) if index.number().is_none() => generally(),
        (ExtractElement, [vector, index]) => lanes::extract(dag, vector, index.number()?)?,
        (InsertElement, [vector, lane, index]) => {
            lanes::insert(dag, vector, lane, index.number()?)?
        }
        (LaneSigns, [words]) => lanes::word_signs(dag, words),
        (Shuffle, _) => shuffle::lower(dag, node)?,
        (SetCC, _) => compare::lower(dag, node)?,
        (And, [a, b]) => compare::and_not(dag, a, b)?,
        (VSelect, [mask, yes, no]) => {
            compare::lesser_or_greater(dag, mask, yes, no).unwrap_or_else(generally)
        }
        (op @ (Shl | Srl | Sra), [value, count]) => shift::lower(dag, op, value, count),
        (Mul, [a, b]) => arithmetic::multiply(dag, a, b),
        (op @ (MulHiS | MulHiU), [a, b]) => arithmetic::high_product(dag, op, a, b),
        (Ctpop, [a]) => arithmetic::count_ones(dag, a),
        (FpToUi, [a]) => arithmetic::float_to_unsigned(dag, a),
        (UiToFp, [a]) => arithmetic::unsigned_to_float(dag, node.ty(), a),
        _ => generally(),
    };
    Some(value.into())
}

pub(super) fn predicate(code: &str) -> Option<Predicate> {
    match code {
        "aligned" => Some(|load| load.memory().is_some_and(|memory| memory.align() >= 16)),
        _ => None,
    }
}

pub(super) fn transform(code: &str) -> Option<Transform> {
    (code == "packed condition").then_some(compare::encode_condition)
}

/// The high product of 64-bit lanes takes four multiplications, where a scalar's takes one.
pub(super) fn vetoes(rule: &str, ty: T) -> bool {
    ty.is_vector() && ty.lane() == T::I64 && rule.ends_with("division-by-constant")
}

/// The type and number of the SSE registers that a vector is passed in, unless each lane is passed
/// as a scalar. C's ABI covers few shapes; for the rest this follows LLVM.
pub(super) fn registers_for(ty: T) -> Option<(T, u32)> {
    let (lanes, bits) = (ty.lanes(), ty.lane_bits());
    let lane = if ty.lane() == T::F16 { T::I16 } else { ty.lane() };
    if lanes == 1 || bits > 64 {
        None
    } else if bits >= 8 && bits.is_power_of_two() {
        let fits = lanes.is_power_of_two()
            || lanes.next_power_of_two() * bits == 128
            || (ty.lane() == T::F16 && lanes < 8);
        fits.then(|| (lane.vector(128 / bits), ty.bits().div_ceil(128)))
    } else {
        let fits = lanes.is_power_of_two() && lanes * bits.max(8) <= 128;
        fits.then(|| (integers(128 / lanes), 1))
    }
}

/// The vector of integers of `bits` bits.
fn integers(bits: u32) -> T {
    T::int(bits).vector(128 / bits)
}

/// Does `op` on the bits of `a` and `b` as `ty`, and gives the result the type of `a`.
fn binary_as(dag: &Dag, op: Op, ty: T, a: &Value, b: &Value) -> Value {
    dag.bitcast(a.ty(), &dag.binary(op, &dag.bitcast(ty, a), &dag.bitcast(ty, b)))
}

/// The same, for one of the target's operators that takes a small constant.
fn with_byte_as(dag: &Dag, op: Op, ty: T, a: &Value, byte: i64) -> Value {
    dag.bitcast(a.ty(), &dag.node(op, ty, &[&dag.bitcast(ty, a), &dag.constant(T::I8, byte)]))
}

/// `a` with its 32-bit parts in this order.
fn pick_longs(dag: &Dag, a: &Value, order: [u8; 4]) -> Value {
    with_byte_as(dag, own::PICK_LONGS, T::V4I32, a, plan::order_byte(order))
}
