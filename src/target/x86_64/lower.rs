//! What x86-64 can do, and its own ways of doing the rest.

use super::condition::Flags;
use super::{abi, own, td, vector, x87};
use crate::dag::{
    Action, Comparison, Condition, Dag, Legality, Memory, Op, Payload, Replacement, Value,
    ValueType,
};
use crate::machine::Slot;

pub(super) fn legality() -> Legality {
    use Op::*;
    use ValueType as T;
    let (small, large, floats) = ([T::I8, T::I16], [T::I32, T::I64], [T::F32, T::F64]);
    let ints = [small, large].concat();
    let vectors = [T::V16I8, T::V8I16, T::V4I32, T::V2I64, T::V4F32, T::V2F64];
    let general = ints.iter().map(|&ty| (ty, td::RAX.bank()));
    let sse = floats.iter().chain(&vectors).map(|&ty| (ty, td::XMM0.bank()));
    let mut table = Legality::new(T::I64, &general.chain(sse).collect::<Vec<_>>());

    let wide_only = [Mul, SDiv, UDiv, SRem, URem, CtlzNonZero, CttzNonZero, FpToSi, SiToFp];
    table.set(&wide_only, &small, Action::Promote);
    table.set(&wide_only, &large, Action::Legal);
    table.set(&[Ctlz, Ctpop], &small, Action::Promote);
    table.set(&[Cttz, FpToUi, UiToFp], &[T::I8, T::I16, T::I32], Action::Promote);
    table.set(&[MulHiS, MulHiU, Fshl, Fshr], &large, Action::Legal);
    table.set(&[Rotl, Rotr, Bswap], &ints, Action::Legal);
    let atomics = [AtomicLoad, AtomicStore, AtomicRmw, AtomicCmpXchg];
    table.set(&atomics, &ints, Action::Legal);
    table.set(&atomics, &[T::I128], Action::Call);
    table.set(&[RoundingMode], &[T::I32], Action::Custom);

    table.set(&[FSqrt], &floats, Action::Legal);
    table.set(&[ConstantFP, FNeg, FAbs, FCopySign, SetCC, SelectCC, BrCC], &floats, Action::Custom);
    table.set(&x87::OPERATIONS, &[T::F80], Action::Custom);
    table.set(&[VaArg], &T::NAMED, Action::Custom);
    vector::set_actions(&mut table);
    table
}

pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Replacement> {
    let value = match node.op() {
        Op::VaArg => return Some(abi::va_arg(dag, node)),
        Op::RoundingMode => return Some(x87::rounding_mode(dag, node)),
        _ if dag.legality.key(node).is_vector() => return vector::lower(dag, node),
        Op::VaStart => abi::va_start(dag, node),
        Op::ThreadLocal => dag.thread_local(node.symbol()?, |argument| {
            dag.function().frame.note_call(0, dag.target.stack_align());
            dag.unary(own::TLS_CALL, argument)
        })?,
        Op::FrameAddress | Op::ReturnAddress => frame(dag, node)?,
        _ if dag.legality.key(node) == ValueType::F80 => x87::lower(dag, node)?,
        Op::ConstantFP if node.payload() == Payload::Number(0) => return None,
        Op::ConstantFP => dag.try_expand(node)?,
        Op::FNeg | Op::FAbs | Op::FCopySign => change_sign(dag, node),
        Op::SelectCC => {
            lesser_or_greater(dag, Comparison::of(node)?, &node.operand(2), &node.operand(3))
                .or_else(|| compare_floats(dag, node))?
        }
        _ => compare_floats(dag, node)?,
    };
    Some(value.into())
}

/// Each frame pointer points at the caller's, with the return address above that.
fn frame(dag: &Dag, node: &Value) -> Option<Value> {
    if (node.op(), node.payload()) == (Op::ReturnAddress, Payload::Index(0)) {
        let place = dag.offset(&dag.slot(Slot::INCOMING), -8);
        return Some(dag.load(&dag.entry(), &place, Memory::aligned(dag.pointer())));
    }
    dag.walk_frames(node, dag.node(own::FRAME_POINTER, dag.pointer(), &[]), [0, 8])
}

fn change_sign(dag: &Dag, node: &Value) -> Value {
    let (ty, a) = (node.ty(), node.operand(0));
    let sign = dag.sign_bit(ty.to_int());
    let masked = |op, value: &Value, mask: &Value| dag.binary(op, value, &dag.bitcast(ty, mask));
    let magnitude = || masked(own::FLOAT_AND, &a, &dag.not(&sign));
    match node.op() {
        Op::FNeg => masked(own::FLOAT_XOR, &a, &sign),
        Op::FAbs => magnitude(),
        _ => dag.binary(
            own::FLOAT_OR,
            &magnitude(),
            &masked(own::FLOAT_AND, &node.operand(1), &sign),
        ),
    }
}

/// `a < b ? a : b` and its like.
pub(super) fn lesser_or_greater(
    dag: &Dag,
    test: Comparison,
    yes: &Value,
    no: &Value,
) -> Option<Value> {
    let forms = [(test.clone(), yes, no), (test.inverse(), no, yes)];
    forms
        .into_iter()
        .flat_map(|(test, yes, no)| [(test.clone(), yes, no), (test.swapped(), yes, no)])
        .find_map(|(Comparison(a, condition, b), yes, no)| {
            let op = match condition {
                Condition::FOlt => own::FLOAT_LESSER,
                Condition::FOgt => own::FLOAT_GREATER,
                _ => return None,
            };
            ((&a, &b) == (yes, no)).then(|| dag.binary(op, &a, &b))
        })
}

/// Leaves only the conditions that one test of the flags shows, or that a branch can test twice.
pub(super) fn compare_floats(dag: &Dag, node: &Value) -> Option<Value> {
    let test = Comparison::of(node)?;
    let flags = Flags::showing(test.1);
    let takes_two = matches!(test.1, Condition::FOeq | Condition::FUne);
    let simpler = match flags {
        None => test.swapped(),
        Some(_) if takes_two && (node.op() != Op::BrCC || test.0.ty() == ValueType::F80) => {
            let part = |condition| {
                dag.set_cc(ValueType::I8, &Comparison(test.0.clone(), condition, test.2.clone()))
            };
            let equal =
                dag.is_true(&dag.binary(Op::And, &part(Condition::FUeq), &part(Condition::FOrd)));
            if test.1 == Condition::FOeq { equal } else { equal.inverse() }
        }
        Some(_) => return None,
    };
    Some(dag.with_comparison(node, &simpler))
}

/// Whether the instruction that is selected for `value` writes exactly 32 bits, and so clears the
/// 32 above them.
pub(super) fn is_written_as_32_bits(value: &Value) -> bool {
    use Op::*;
    matches!(
        value.op(),
        Add | Sub | Mul | MulHiS | MulHiU | SDiv | UDiv | SRem | URem | And | Or | Xor
    ) || matches!(
        value.op(),
        Shl | Srl | Sra | Rotl | Rotr | Bswap | CttzNonZero | SetCC | SelectCC | FpToSi
    ) || matches!(value.op(), Load | ZextLoad | SextLoad | ZeroExtend | SignExtend)
}
