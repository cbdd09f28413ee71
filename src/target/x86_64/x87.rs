//! `long double`: each operation goes through memory to the x87 stack and back.

use super::condition::Flags;
use super::{lower, own};
use crate::dag::{Comparison, Dag, Op, Payload, Replacement, Value, ValueType, Values};

/// The operations on `f80` that [`lower`] sees.
pub(super) const OPERATIONS: [Op; 14] = {
    use Op::*;
    [
        FAdd, FSub, FMul, FDiv, FSqrt, FpExtend, FpRound, FpToSi, FpToUi, SiToFp, UiToFp, SetCC,
        SelectCC, BrCC,
    ]
};

fn act(dag: &Dag, op: Op, chain: &Value, operands: &[&Value]) -> Value {
    dag.chained(op, ValueType::NONE, Payload::None, chain, operands)
}

/// Pushes `values` in turn, and gives the chain after that. All of them are computed before the
/// first is pushed, so that nothing else meets the x87 stack in use.
pub(super) fn push(dag: &Dag, chain: &Value, values: &[Value]) -> Value {
    let mut chain = chain.clone();
    let spill = |value| {
        let address;
        (address, chain) = dag.spill(&chain, value);
        address
    };
    let addresses: Values = values.iter().map(spill).collect();
    values.iter().zip(&addresses).fold(chain, |chain, (value, address)| {
        let op = match value.ty() {
            ValueType::F32 => own::FLDS,
            ValueType::F64 => own::FLDL,
            ValueType::I64 => own::FILDLL,
            _ => own::FLDT,
        };
        act(dag, op, &chain, &[address])
    })
}

/// Pops a float of type `ty`.
pub(super) fn pop(dag: &Dag, chain: &Value, ty: ValueType) -> Replacement {
    let op = match ty {
        ValueType::F32 => own::FSTPS,
        ValueType::F64 => own::FSTPL,
        _ => own::FSTPT,
    };
    let address = dag.temporary(ty.bytes());
    let chain = act(dag, op, chain, &[&address]);
    Replacement { value: dag.load(&chain, &address, dag.on_stack(ty)), chain }
}

/// `None` leaves the operation to the runtime.
pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Value> {
    let (op, ty, from) = (node.op(), node.ty(), node.operand_type(0));
    let mut operands: Values = node.operands().collect();
    let is_native = |ty| matches!(ty, ValueType::F32 | ValueType::F64 | ValueType::F80);
    let step = match op {
        Op::FAdd => Some(own::FADDP),
        Op::FSub => Some(own::FSUBP),
        Op::FMul => Some(own::FMULP),
        Op::FDiv => Some(own::FDIVP),
        Op::FSqrt => Some(own::FROOT),
        Op::FpExtend | Op::FpRound if is_native(from) && is_native(ty) => None,
        Op::FpExtend if from == ValueType::F16 => {
            return Some(dag.node(op, ty, &[&dag.node(op, ValueType::F32, &[&operands[0]])]));
        }
        Op::SiToFp | Op::UiToFp => {
            let extend = if op == Op::SiToFp { Op::SignExtend } else { Op::ZeroExtend };
            if from.bits() + u32::from(op == Op::UiToFp) > 64 {
                return (from.bits() < 128).then(|| {
                    dag.node(op, ty, &[&dag.resize(extend, ValueType::I128, &operands[0])])
                });
            }
            operands[0] = dag.resize(extend, ValueType::I64, &operands[0]);
            None
        }
        // Truncating needs a change of rounding mode, which the runtime makes for us.
        Op::FpToSi | Op::FpToUi if ty.bits() < 128 => {
            return Some(dag.low_bits(ty, &dag.node(Op::FpToSi, ValueType::I128, &[&operands[0]])));
        }
        _ if op.compares() => {
            return lower::compare_floats(dag, node).or_else(|| compare(dag, node));
        }
        _ => return None,
    };
    let pushed = push(dag, &dag.entry(), &operands);
    Some(pop(dag, &step.map_or(pushed.clone(), |step| act(dag, step, &pushed, &[])), ty).value)
}

/// C's `FLT_ROUNDS`, from the two bits of the control word that `fesetround` sets.
pub(super) fn rounding_mode(dag: &Dag, node: &Value) -> Replacement {
    /// Two bits for each of: to nearest, downwards, upwards, and towards zero.
    const MODES: i64 = 0b00_10_11_01;
    let (ty, address) = (node.ty(), dag.temporary(2));
    let chain = act(dag, own::FNSTCW, &node.chain(), &[&address]);
    let control = dag.zext(ty, &dag.load(&chain, &address, dag.on_stack(ValueType::I16)));
    let position = dag.with_number(Op::And, &dag.with_number(Op::Srl, &control, 9), 0b110);
    let mode = dag.binary(Op::Srl, &dag.constant(ty, MODES), &position);
    Replacement { value: dag.with_number(Op::And, &mode, 0b11), chain }
}

fn compare(dag: &Dag, node: &Value) -> Option<Value> {
    let Comparison(a, condition, b) = Comparison::of(node)?;
    let flags = Payload::Number(Flags::showing(condition)?.0.into());
    let outcome =
        dag.chained(own::FCOMPARE, ValueType::I8, flags, &push(dag, &dag.entry(), &[b, a]), &[]);
    Some(dag.with_comparison(node, &dag.is_true(&outcome)))
}
