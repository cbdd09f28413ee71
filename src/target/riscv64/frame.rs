//! Stack frames. From the top: the registers that a variadic function saves for `va_arg`, the return
//! address, the frame pointer, the other saved registers, padding, the slots, and the arguments of
//! calls. A frame pointer points just above the return address.

use super::constant::emit_sum;
use super::td::*;
use crate::machine::{Expander, Frame, Inst, Operand, PhysReg, Slot, Unwind};

pub(super) const STACK_ALIGN: u64 = 16;

/// The largest frame that `c.addi16sp` can both make and undo. A larger one is made in two steps,
/// with the registers saved in between, while they are within reach.
const MAX_FIRST_STEP: i64 = 496;

/// How far the stack pointer lies below where it was at the call.
struct Depths {
    /// While registers are saved or restored.
    saving: i64,
    /// After the prologue.
    whole: i64,
}

impl Depths {
    fn of(frame: &Frame) -> Self {
        let top = frame.below_arguments + 8 * (links(frame).len() + frame.saved.len()) as u64;
        let whole = (top + frame.slot_bytes).next_multiple_of(STACK_ALIGN) as i64;
        let least = top.next_multiple_of(STACK_ALIGN) as i64;
        Self { saving: if whole <= MAX_FIRST_STEP { whole } else { least }, whole }
    }
}

/// The registers that are saved though they are not allocated.
fn links(frame: &Frame) -> &'static [PhysReg] {
    match (frame.has_pointer, frame.has_calls) {
        (true, _) => &[RA, S0],
        (_, true) => &[RA],
        _ => &[],
    }
}

/// Each saved register, with its offset from where the stack pointer was at the call.
fn saves(frame: &Frame) -> Vec<(PhysReg, i64)> {
    let offsets = (1..).map(|position| -8 * position - frame.below_arguments as i64);
    links(frame).iter().chain(&frame.saved).copied().zip(offsets).collect()
}

pub(super) fn slot_address(frame: &Frame, slot: Slot) -> (PhysReg, i64) {
    let size = || Depths::of(frame).whole;
    let offset = if slot == Slot::INCOMING { size() } else { frame.offset(slot) as i64 };
    if frame.is_dynamic && slot != Slot::OUTGOING {
        (S0, offset - size() + frame.below_arguments as i64)
    } else {
        (SP, offset)
    }
}

/// Moves the stack pointer from one depth to another.
fn move_stack(out: &mut Expander, from: i64, to: i64, unwinds_by_it: bool) {
    emit_sum(out, SP, SP, from - to);
    if from != to && unwinds_by_it {
        out.unwind(Unwind::FrameAddress(SP, to as i32));
    }
}

pub(super) fn prologue(out: &mut Expander) {
    let Depths { saving, whole } = Depths::of(out.frame());
    let (has_pointer, above) = (out.frame().has_pointer, out.frame().below_arguments as i64);
    move_stack(out, 0, saving, true);
    let saves = saves(out.frame());
    for &(reg, offset) in &saves {
        let store = if reg.bank() == SP.bank() { SD } else { FSD };
        out.emit(store, &[reg.into(), SP.into(), Operand::Imm(saving + offset)]);
    }
    saves.into_iter().for_each(|(reg, offset)| out.unwind(Unwind::Saved(reg, offset as i32)));
    if has_pointer {
        emit_sum(out, S0, SP, saving - above);
        out.unwind(Unwind::FrameAddress(S0, above as i32));
    }
    move_stack(out, saving, whole, !has_pointer);
}

/// Undoes the prologue, and leaves the function by `exit`.
pub(super) fn leave(out: &mut Expander, exit: &Inst) {
    out.leave(exit, Depths::of(out.frame()).whole != 0, epilogue);
}

fn epilogue(out: &mut Expander) {
    let Depths { saving, whole } = Depths::of(out.frame());
    let Frame { has_pointer, is_dynamic, below_arguments, .. } = *out.frame();
    if is_dynamic {
        emit_sum(out, SP, S0, below_arguments as i64 - saving);
    } else {
        move_stack(out, whole, saving, !has_pointer);
    }
    if has_pointer {
        out.unwind(Unwind::FrameAddress(SP, saving as i32));
    }
    let saves = saves(out.frame());
    for &(reg, offset) in &saves {
        let load = if reg.bank() == SP.bank() { LD } else { FLD };
        out.emit(load, &[reg.into(), SP.into(), Operand::Imm(saving + offset)]);
    }
    // A signal may overwrite whatever lies below the stack pointer.
    saves.into_iter().for_each(|(reg, _)| out.unwind(Unwind::Reloaded(reg)));
    move_stack(out, saving, 0, true);
}
