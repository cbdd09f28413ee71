//! The expansion of pseudo-instructions and stack slots.

use super::branch::Test;
use super::constant::{self, emit_sum, fits_instruction};
use super::td::*;
use super::{SCRATCH, atomic, frame};
use crate::dag::Condition;
use crate::machine::{Access, Expander, Expansion, Inst, Opcode, Operand, Operands, Slot};

pub(super) fn expand(inst: &Inst, out: &mut Expander) -> Expansion {
    if matches!(inst.opcode(), RET | TAIL_CALL | TAIL_CALL_REGISTER) {
        frame::leave(out, inst);
        return Expansion::Replaced;
    }
    if inst.opcode() == COPY {
        let (opcode, operands) = copy(inst.operands()[0], inst.operands()[1]);
        inst.rewrite(opcode, &operands);
    }
    let (opcode, mut operands) = (inst.opcode(), inst.operands_mut());
    let described = &out.function.description[opcode];
    match (opcode, &operands[..]) {
        (ADDRESS, &[result, offset @ Operand::Symbol(symbol)])
            if symbol.access == Access::ThreadOffset =>
        {
            out.emit(LUI, &[result, offset]);
            out.emit(ADDI, &[result, result, offset]);
        }
        _ if described.is_pseudo() => replace(opcode, &operands, out),
        _ => {
            if let [_, base, offset] = &mut operands[..]
                && described.operands.get(1).is_some_and(|it| it.style == "address")
            {
                resolve_address(base, offset, out);
            }
            return Expansion::Kept;
        }
    }
    Expansion::Replaced
}

/// Makes the base of an address, which may be a slot, a register from which the offset reaches.
fn resolve_address(base: &mut Operand, offset: &mut Operand, out: &mut Expander) {
    let (mut reg, mut distance) = match *base {
        Operand::Slot(slot) => frame::slot_address(out.frame(), slot),
        base => (base.reg(), 0),
    };
    distance += offset.imm();
    if !fits_instruction(distance) {
        let (high, low) = constant::split(distance);
        emit_sum(out, SCRATCH, reg, high);
        (reg, distance) = (SCRATCH, low);
    }
    (*base, *offset) = (reg.into(), Operand::Imm(distance));
}

/// The instruction that moves a value between two registers, or between one and a slot.
fn copy(to: Operand, from: Operand) -> (Opcode, Operands) {
    let is_general = |reg: Operand| reg.reg().bank() == SP.bank();
    let (opcode, operands): (_, &[_]) = match (to, from) {
        (Operand::Slot(_), _) => {
            (if is_general(from) { SD } else { FSD }, &[from, to, Operand::Imm(0)])
        }
        (_, Operand::Slot(_)) => {
            (if is_general(to) { LD } else { FLD }, &[to, from, Operand::Imm(0)])
        }
        _ if is_general(to) => (MV, &[to, from]),
        _ => (FSGNJ_D, &[to, from, from]),
    };
    (opcode, operands.into())
}

fn replace(opcode: Opcode, operands: &[Operand], out: &mut Expander) {
    use Operand::{Imm, Label, Reg};
    match (opcode, operands) {
        (JUMP, &[target]) => out.emit(J, &[target]),
        (BRANCH | BRANCH_IF, &[ref test @ .., Label(taken), Label(otherwise)]) => {
            Test::of(test).branch(out, taken, otherwise);
        }
        (
            SELECT_GPR | SELECT_FPR | SELECT_IF_GPR | SELECT_IF_FPR,
            &[result, _, yes, ref test @ ..],
        ) => {
            let (opcode, operands) = copy(result, yes);
            Test::of(test).inverse().skip(out, |out| out.emit(opcode, &operands));
        }
        (CONSTANT, &[Reg(result), Imm(number)]) => constant::emit(out, result, number),
        (FRAME_ADDRESS, &[Reg(result), Operand::Slot(slot), Imm(offset)]) => {
            let (base, start) = frame::slot_address(out.frame(), slot);
            emit_sum(out, result, base, start + offset);
        }
        (READ_SP, &[result]) => out.emit(MV, &[result, SP.into()]),
        (WRITE_SP, &[value]) => out.emit(MV, &[SP.into(), value]),
        (ALLOCA, &[Reg(result), bytes]) => {
            out.emit(SUB, &[SP.into(), SP.into(), bytes]);
            emit_sum(out, result, SP, out.frame().bytes(Slot::OUTGOING) as i64);
        }
        (CHECK_GUARD, &[secret, copy]) => {
            Test(secret, Condition::Eq, copy).skip(out, |out| out.call(CALL, "__stack_chk_fail"))
        }
        _ => atomic::expand(opcode, operands, out),
    }
}
