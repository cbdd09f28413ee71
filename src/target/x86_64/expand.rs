//! The expansion of pseudo-instructions and stack slots.
//!
//! Flags never live past the instructions of one rule, and the allocator adds only moves. So
//! anything else may change them.

#![allow(non_upper_case_globals, reason = "the names are the description's")]

use super::condition::Flags;
use super::frame::{self, at};
use super::td::*;
use crate::dag::Update;
use crate::machine::{Expander, Expansion, Inst, Label, Opcode, Operand, Operands, Slot};

pub(super) fn expand(inst: &Inst, out: &mut Expander) -> Expansion {
    let opcode = inst.opcode();
    if opcode == COPY {
        copy(inst);
    }
    resolve_slots(&mut inst.operands_mut(), out);
    match opcode {
        LEA32 | LEA64 => shorten_sum(inst),
        RET | TAIL_CALL | TAIL_CALLr => {
            frame::leave(out, inst);
            return Expansion::Replaced;
        }
        _ if out.function.description[inst.opcode()].is_pseudo() => {
            replace(opcode, &inst.operands(), out);
            return Expansion::Replaced;
        }
        _ => {}
    }
    Expansion::Kept
}

/// Replaces a slot that is the base of an address by a register and an offset.
fn resolve_slots(operands: &mut Operands, out: &Expander) {
    for position in 0..operands.len() {
        if let Operand::Slot(slot) = operands[position] {
            let (base, offset) = frame::slot_address(out.frame(), slot);
            operands[position] = base.into();
            match &mut operands[position + 3] {
                Operand::Symbol(symbol) => symbol.offset += offset as i32,
                displacement => *displacement = Operand::Imm(displacement.imm() + offset),
            }
        }
    }
}

fn copy(inst: &Inst) {
    let (to, from) = (inst.operands()[0], inst.operands()[1]);
    let is_general = |reg: Operand| reg.reg().bank() == RAX.bank();
    let [_, scale, index, offset] = at(RSP, 0);
    match (to, from) {
        (Operand::Slot(_), _) => inst.rewrite(
            if is_general(from) { MOV64mr } else { MOVUPSmr },
            &[to, scale, index, offset, from],
        ),
        (_, Operand::Slot(_)) => inst.rewrite(
            if is_general(to) { MOV64rm } else { MOVUPSrm },
            &[to, from, scale, index, offset],
        ),
        _ => inst.rewrite(if is_general(to) { MOV64rr } else { MOVAPSrr }, &[to, from]),
    }
}

/// Turns `lea` into something shorter, where it writes over an operand.
fn shorten_sum(inst: &Inst) {
    use Operand::{Imm, None, Reg};
    let [add, add_number, shift] = if inst.opcode() == LEA64 {
        [ADD64rr, ADD64ri, SHL64ri]
    } else {
        [ADD32rr, ADD32ri, SHL32ri]
    };
    let [result, base, scale, index, offset] = inst.operands()[..] else { return };
    let (opcode, operand) = match (base, scale, index, offset) {
        (_, _, None, Imm(_)) if base == result => (add_number, offset),
        (_, Imm(1), Reg(_), Imm(0)) if base == result => (add, index),
        (Reg(_), Imm(1), _, Imm(0)) if index == result => (add, base),
        (None, Imm(scale), _, Imm(0)) if index == result => (shift, Imm(scale.ilog2().into())),
        _ => return,
    };
    inst.rewrite(opcode, &[result, result, operand]);
}

fn replace(opcode: Opcode, operands: &[Operand], out: &mut Expander) {
    match (opcode, operands) {
        (JUMP, &[target]) => out.emit(JMP, &[target]),
        (BRANCH, &[flags, Operand::Label(taken), Operand::Label(otherwise), _]) => {
            branch(out, Flags::of(flags), taken, otherwise)
        }
        (ZERO, &[result]) => out.emit(XOR32rr, &[result; 3]),
        (ZERO_SSE, &[result]) => out.emit(XORPSrr, &[result; 3]),
        (CMOV_SSE, &[result, _, other, flags, _]) => {
            skip_if(out, Flags::of(flags).inverse(), |out| out.emit(MOVAPSrr, &[result, other]));
        }
        (THREAD_WORD, &[result, offset]) => {
            out.emit(MOV64rfs, &[result, Operand::None, Operand::Imm(1), Operand::None, offset])
        }
        (READ_SP, &[result]) => out.emit(MOV64rr, &[result, RSP.into()]),
        (READ_FP, &[result]) => out.emit(MOV64rr, &[result, RBP.into()]),
        (WRITE_SP, &[value]) => out.emit(MOV64rr, &[RSP.into(), value]),
        (ALLOCA, &[result, bytes]) => {
            out.emit(SUB64rr, &[RSP.into(), RSP.into(), bytes]);
            frame::realign(out);
            frame::emit_sum(out, result.reg(), RSP, out.frame().bytes(Slot::OUTGOING) as i64);
        }
        (CHECK_GUARD, _) => skip_if(out, Flags::EQUAL, |out| out.call(CALL, "__stack_chk_fail")),
        (TLS_CALL, [_, address @ ..]) => {
            out.emit(DATA16, &[]);
            out.emit(LEA64, &[&[RDI.into()], address].concat());
            [DATA16, DATA16, REX64].into_iter().for_each(|prefix| out.emit(prefix, &[]));
            out.call(CALL, "__tls_get_addr");
        }
        _ => atomic(opcode, operands, out),
    }
}

fn jump_if(out: &mut Expander, flags: Flags, target: Label) {
    out.emit(JCC, &[Operand::Label(target), flags.into()]);
}

fn skip_if(out: &mut Expander, flags: Flags, emit: impl FnOnce(&mut Expander)) {
    out.skip(|out, end| jump_if(out, flags, end), emit);
}

fn branch(out: &mut Expander, flags: Flags, taken: Label, otherwise: Label) {
    if flags == Flags::ORDERED_EQUAL {
        return branch(out, flags.inverse(), otherwise, taken);
    }
    if flags == Flags::ORDERED_EQUAL.inverse() {
        jump_if(out, Flags::EQUAL.inverse(), taken);
        return branch(out, Flags::PARITY, taken, otherwise);
    }
    out.branch([taken, otherwise], JMP, |out, inverts, target| {
        jump_if(out, if inverts { flags.inverse() } else { flags }, target)
    });
}

/// Expands the atomic pseudo-instructions, whose first operand gives their width.
fn atomic(opcode: Opcode, operands: &[Operand], out: &mut Expander) {
    let description = out.function.description;
    let bits = description[opcode].operands[0]
        .class
        .map_or(0, |class| description.classes[usize::from(class)].bits);
    let named =
        |name: &str| description.opcode(name).expect("the description has it at each width");
    let sized = |stem: &str, form: &str| named(&format!("{stem}{bits}{form}"));
    if let &[value, base, scale, index, offset, copy] = operands {
        out.emit(MOV64rr, &[copy, value]);
        return out.emit(sized("XCHG", ""), &[copy, copy, base, scale, index, offset]);
    }
    let &[old, value, base, scale, index, offset, update, new, sse_old, sse_value] = operands
    else {
        unreachable!("`{}` has no expansion", description.name(opcode));
    };
    let again = out.function.new_label();
    out.emit(sized("MOV", "rm"), &[old, base, scale, index, offset]);
    out.bind(again);
    out.emit(MOV64rr, &[new, old]);
    let mut choose = |value_wins: Flags| {
        out.emit(sized("CMP", "rr"), &[Operand::None, value, old]);
        out.emit(CMOV64, &[new, new, value, value_wins.into(), Operand::None]);
    };
    match Update::ALL[update.imm() as usize] {
        Update::SMin => choose(Flags::LESS),
        Update::SMax => choose(Flags::GREATER),
        Update::UMin => choose(Flags::BELOW),
        Update::UMax => choose(Flags::ABOVE),
        Update::Exchange => out.emit(MOV64rr, &[new, value]),
        Update::Add => out.emit(ADD64rr, &[new, new, value]),
        Update::And => out.emit(AND64rr, &[new, new, value]),
        Update::Or => out.emit(OR64rr, &[new, new, value]),
        Update::Xor => out.emit(XOR64rr, &[new, new, value]),
        Update::Nand => {
            out.emit(AND64rr, &[new, new, value]);
            out.emit(NOT64r, &[new, new]);
        }
        Update::FAdd => {
            out.emit(MOV64toSSE, &[sse_old, old]);
            out.emit(MOV64toSSE, &[sse_value, value]);
            out.emit(if bits == 32 { ADDSSrr } else { ADDSDrr }, &[sse_old, sse_old, sse_value]);
            out.emit(MOV64fromSSE, &[new, sse_old]);
        }
    }
    out.emit(sized("CMPXCHG", ""), &[old, old, new, base, scale, index, offset]);
    jump_if(out, Flags::EQUAL.inverse(), again);
}
