//! Stack frames. From the top: the return address, the frame pointer if there is one, the saved
//! registers, padding, the slots, and the arguments of calls.

use super::td::*;
use crate::machine::{Expander, Frame, Inst, Operand, PhysReg, Slot, Unwind};

pub(super) const STACK_ALIGN: u64 = 16;

/// The bytes that are pushed, the return address among them.
fn pushed_bytes(frame: &Frame) -> i64 {
    8 * (1 + i64::from(frame.has_pointer) + frame.saved.len() as i64)
}

/// The bytes that the prologue takes from the stack pointer after that.
fn reserved_bytes(frame: &Frame) -> i64 {
    let align =
        if frame.has_calls || frame.is_dynamic || frame.max_align() > 8 { STACK_ALIGN } else { 8 };
    let pushed = pushed_bytes(frame);
    (frame.slot_bytes + pushed as u64).next_multiple_of(align) as i64 - pushed
}

pub(super) fn slot_address(frame: &Frame, slot: Slot) -> (PhysReg, i64) {
    let size = || pushed_bytes(frame) + reserved_bytes(frame);
    let offset = if slot == Slot::INCOMING { size() } else { frame.offset(slot) as i64 };
    if frame.has_pointer && slot != Slot::OUTGOING {
        (RBP, offset - size() + 16)
    } else {
        (RSP, offset)
    }
}

/// The four operands for `offset` bytes from `base`.
pub(super) fn at(base: PhysReg, offset: i64) -> [Operand; 4] {
    [base.into(), Operand::Imm(1), Operand::None, Operand::Imm(offset)]
}

/// Emits `lea`.
pub(super) fn emit_sum(out: &mut Expander, result: PhysReg, base: PhysReg, offset: i64) {
    out.emit(LEA64, &[&[result.into()], &at(base, offset)[..]].concat());
}

/// Aligns the stack pointer further, if the arguments of some call need that.
pub(super) fn realign(out: &mut Expander) {
    let align = out.frame().align(Slot::OUTGOING);
    if align > STACK_ALIGN {
        out.emit(AND64ri, &[RSP.into(), RSP.into(), Operand::Imm(-(align as i64))]);
    }
}

pub(super) fn prologue(out: &mut Expander) {
    let (has_pointer, reserved) = (out.frame().has_pointer, reserved_bytes(out.frame()));
    let mut depth = 8;
    for reg in has_pointer.then_some(RBP).into_iter().chain(out.frame().saved.clone()) {
        out.emit(PUSH, &[reg.into()]);
        depth += 8;
        if !has_pointer || reg == RBP {
            out.unwind(Unwind::FrameAddress(RSP, depth));
        }
        out.unwind(Unwind::Saved(reg, -depth));
        if has_pointer && reg == RBP {
            out.emit(MOV64rr, &[RBP.into(), RSP.into()]);
            out.unwind(Unwind::FrameAddress(RBP, depth));
        }
    }
    if reserved != 0 {
        out.emit(SUB64ri, &[RSP.into(), RSP.into(), Operand::Imm(reserved)]);
        if !has_pointer {
            out.unwind(Unwind::FrameAddress(RSP, depth + reserved as i32));
        }
    }
    realign(out);
}

/// Undoes the prologue, and leaves the function by `exit`.
pub(super) fn leave(out: &mut Expander, exit: &Inst) {
    out.leave(exit, pushed_bytes(out.frame()) > 8 || reserved_bytes(out.frame()) != 0, epilogue);
}

fn epilogue(out: &mut Expander) {
    let (has_pointer, reserved) = (out.frame().has_pointer, reserved_bytes(out.frame()));
    let mut depth = pushed_bytes(out.frame()) as i32;
    if has_pointer {
        emit_sum(out, RSP, RBP, 16 - i64::from(depth));
    } else if reserved != 0 {
        out.emit(ADD64ri, &[RSP.into(), RSP.into(), Operand::Imm(reserved)]);
        out.unwind(Unwind::FrameAddress(RSP, depth));
    }
    for reg in out.frame().saved.clone().into_iter().rev().chain(has_pointer.then_some(RBP)) {
        out.emit(POP, &[reg.into()]);
        depth -= 8;
        if !has_pointer || reg == RBP {
            out.unwind(Unwind::FrameAddress(RSP, depth));
        }
    }
}
