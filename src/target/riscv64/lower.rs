//! What RISC-V can do, and its own ways of doing the rest.

use super::{abi, atomic, own, td};
use crate::dag::{Action, Dag, Legality, Memory, Op, Payload, Replacement, Value, ValueType};
use crate::machine::{Access, SymbolRef};

pub(super) fn legality() -> Legality {
    use Op::*;
    use ValueType as T;
    let (narrow, ints, floats) = ([T::I8, T::I16], [T::I32, T::I64], [T::F32, T::F64]);
    let registers = [ints.map(|ty| (ty, td::A0.bank())), floats.map(|ty| (ty, td::FA0.bank()))];
    let mut table = Legality::new(T::I64, registers.as_flattened());
    // Where the processor has no such accesses, Linux emulates them, and very slowly.
    table.require_alignment();

    table.set(&[SDiv, UDiv, SRem, URem, FpToSi, FpToUi, SiToFp, UiToFp], &ints, Action::Legal);
    table.set(&[MulHiS, MulHiU], &[T::I64], Action::Legal);
    table.set(&[Undef], &[T::I32], Action::Custom);
    table.set(&[FSqrt, FNeg, FAbs, FCopySign, Fma], &floats, Action::Legal);
    table.set(&[ConstantFP], &floats, Action::Custom);

    table.set(&[AtomicLoad, AtomicStore], [narrow, ints].as_flattened(), Action::Custom);
    table.set(&[AtomicRmw, AtomicCmpXchg], &narrow, Action::Custom);
    table.set(&[AtomicRmw, AtomicCmpXchg], &ints, Action::Legal);
    table.set(&[AtomicLoad, AtomicStore, AtomicRmw, AtomicCmpXchg], &[T::I128], Action::Call);
    table.set(&[StackGuard], &[T::I64], Action::Custom);
    table.set(&[RoundingMode], &[T::I32], Action::Custom);
    table.set(&[VaArg], &T::NAMED, Action::Custom);
    table
}

pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Replacement> {
    Some(match node.op() {
        // Just any register would not have copies of the sign in its upper half.
        Op::Undef => dag.constant(node.ty(), 0).into(),
        Op::ConstantFP if node.payload() == Payload::Number(0) => return None,
        Op::ConstantFP => dag.try_expand(node)?.into(),
        Op::AtomicLoad | Op::AtomicStore => atomic::between_fences(dag, node)?,
        Op::AtomicRmw | Op::AtomicCmpXchg => atomic::within_word(dag, node)?,
        Op::VaStart => abi::va_start(dag, node).into(),
        Op::VaArg => dag.next_in_pointer_list(node, abi::PIECE_BYTES),
        Op::StackGuard => stack_guard(dag, node).into(),
        Op::RoundingMode => rounding_mode(dag, node),
        // Just below where a frame pointer points lies the return address, and below that the caller's.
        Op::FrameAddress | Op::ReturnAddress => dag
            .walk_frames(node, dag.node(own::FRAME_POINTER, dag.pointer(), &[]), [-16, -8])?
            .into(),
        Op::ThreadLocal => {
            let look_up = |key: &Value| dag.call_pure("__tls_get_addr", dag.pointer(), &[key]);
            dag.thread_local(node.symbol()?, look_up)?.into()
        }
        _ => return None,
    })
}

fn stack_guard(dag: &Dag, node: &Value) -> Value {
    let entry = SymbolRef::new(dag.function().external("__stack_chk_guard"), Access::Got);
    let address = dag.load_invariant(dag.pointer(), &dag.symbol(entry));
    dag.load(&node.chain(), &address, Memory { is_volatile: true, ..Memory::aligned(node.ty()) })
}

/// C's `FLT_ROUNDS`, from the register `frm`.
fn rounding_mode(dag: &Dag, node: &Value) -> Replacement {
    /// Four bits for each of: to even, towards zero, downwards, upwards, and ties away from zero.
    const MODES: i64 = 0x42301;
    let chain = dag.chained(own::READ_FRM, node.ty(), Payload::None, &node.chain(), &[]);
    let position = dag.with_number(Op::Shl, &chain, 2);
    let mode = dag.binary(Op::Srl, &dag.constant(node.ty(), MODES), &position);
    Replacement { value: dag.with_number(Op::And, &mode, 0b111), chain }
}
