//! The atomic operations that no one instruction does: how they are lowered, and then expanded.

use super::branch::Test;
use super::td::*;
use super::{SCRATCH, own};
use crate::dag::{Condition, Dag, Memory, Op, Payload, Replacement, Update, Value, ValueType};
use crate::ir::AtomicOrdering::{Acquire, Release, SeqCst};
use crate::machine::{Expander, Label, Opcode, Operand};

/// Makes an atomic load or store an ordinary one, with the fences that the ABI gives it.
pub(super) fn between_fences(dag: &Dag, node: &Value) -> Option<Replacement> {
    let memory = node.memory()?;
    let (before, after) = match (node.op(), memory.ordering?) {
        (Op::AtomicLoad, Acquire) => (None, Some(Acquire)),
        (Op::AtomicLoad, SeqCst) => (Some(SeqCst), Some(Acquire)),
        (_, Release) => (Some(Release), None),
        (_, SeqCst) => (Some(Release), Some(SeqCst)),
        _ => (None, None),
    };
    let fence = |chain: Value, ordering: Option<_>| {
        let payload = Payload::Memory(Memory { ordering, ..Memory::new(ValueType::NONE, 1) });
        ordering
            .map(|_| dag.chained(Op::Fence, ValueType::NONE, payload, &chain, &[]))
            .unwrap_or(chain)
    };
    let chain = fence(node.chain(), before);
    let memory = Memory { is_volatile: true, ordering: None, ..memory };
    let value = match node.op() {
        Op::AtomicLoad => dag.load(&chain, &node.operand(0), memory),
        _ => dag.store(&chain, &node.operand(0), &node.operand(1), memory),
    };
    Some(Replacement { chain: fence(value.clone(), after), value })
}

/// Does an update or a conditional exchange of one or two bytes on the word that they lie in.
pub(super) fn within_word(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (ty, word, memory) = (node.ty(), ValueType::I32, node.memory()?);
    let address = node.operands().next_back()?;
    let byte = dag.with_number(Op::And, &dag.low_bits(word, &address), 3);
    let shift = dag.with_number(Op::Shl, &byte, 3);
    let placed = |value: &Value| dag.binary(Op::Shl, &dag.zext(word, value), &shift);
    let (value, mask) = (placed(&node.operand(0)), placed(&dag.constant(ty, -1)));
    let address = dag.with_number(Op::And, &address, -4);
    let payload = Payload::Memory(Memory { ty: word, align_log2: 2, ..memory });
    let access = |op, operands: &[&Value]| dag.chained(op, word, payload, &node.chain(), operands);
    let old = match memory.update {
        None => access(own::MASKED_CMPXCHG, &[&value, &placed(&node.operand(1)), &address, &mask]),
        Some(Update::Or | Update::Xor) => access(Op::AtomicRmw, &[&value, &address]),
        Some(Update::And) => {
            access(Op::AtomicRmw, &[&dag.binary(Op::Or, &value, &dag.not(&mask)), &address])
        }
        Some(Update::SMin | Update::SMax) => {
            access(own::MASKED_RMW, &[&value, &address, &mask, &placed(&dag.sign_bit(ty))])
        }
        Some(_) => access(own::MASKED_RMW, &[&value, &address, &mask, &dag.constant(word, 0)]),
    };
    Some(Replacement { value: dag.low_bits(ty, &dag.binary(Op::Srl, &old, &shift)), chain: old })
}

/// A loop around `lr` and `sc`. It is sure to end only if there are at most 16 instructions in it,
/// and none but the simplest.
struct Attempt {
    is_word: bool,
    address: Operand,
    again: Label,
}

impl Attempt {
    /// Starts the loop, by reading memory into `old`.
    fn start(out: &mut Expander, is_word: bool, old: Operand, address: Operand) -> Self {
        let again = out.function.new_label();
        out.bind(again);
        out.emit(if is_word { LR_W } else { LR_D }, &[old, address]);
        Self { is_word, address, again }
    }

    /// Ends the loop, by writing `new`.
    fn store(self, out: &mut Expander, new: Operand) {
        out.emit(if self.is_word { SC_W } else { SC_D }, &[SCRATCH.into(), new, self.address]);
        Test(SCRATCH.into(), Condition::Ne, ZERO.into()).jump(out, self.again);
    }
}

/// The register that holds `old` with the bits of `mask` taken from `new`.
fn merge(out: &mut Expander, old: Operand, new: Operand, mask: Operand) -> Operand {
    if mask == ZERO.into() {
        return new;
    }
    let merged = SCRATCH.into();
    out.emit(XOR, &[merged, old, new]);
    out.emit(AND, &[merged, merged, mask]);
    out.emit(XOR, &[merged, merged, old]);
    merged
}

/// Expands the pseudo-instructions of `atomic.td`.
pub(super) fn expand(opcode: Opcode, operands: &[Operand], out: &mut Expander) {
    let is_word = matches!(opcode, EXCHANGE_IF_W | UPDATE_W | FLOAT_UPDATE_W);
    let scratch = Operand::Reg(SCRATCH);
    match (opcode, operands) {
        (EXCHANGE_IF_W | EXCHANGE_IF_D, &[old, expected, new, address, mask]) => {
            let attempt = Attempt::start(out, is_word, old, address);
            let mut found = old;
            if mask != ZERO.into() {
                out.emit(AND, &[scratch, old, mask]);
                found = scratch;
            }
            Test(found, Condition::Ne, expected).skip(out, |out| {
                let new = merge(out, old, new, mask);
                attempt.store(out, new);
            });
        }
        (UPDATE_W | UPDATE_D, &[old, value, address, mask, bias, update, new]) => {
            let attempt = Attempt::start(out, is_word, old, address);
            compute(out, Update::ALL[update.imm() as usize], [new, old, value, mask, bias]);
            let new = merge(out, old, new, mask);
            attempt.store(out, new);
        }
        (FLOAT_UPDATE_W | FLOAT_UPDATE_D, &[old, value, address, new, sum, addend]) => {
            let [load, from_bits, add, to_bits] = match is_word {
                true => [LW, FROM_BITS_S, FADD_S, TO_BITS_S],
                false => [LD, FROM_BITS_D, FADD_D, TO_BITS_D],
            };
            let changed = out.function.new_label();
            out.emit(from_bits, &[addend, value]);
            out.bind(changed);
            out.emit(load, &[old, address, Operand::Imm(0)]);
            out.emit(from_bits, &[sum, old]);
            out.emit(add, &[sum, sum, addend]);
            out.emit(to_bits, &[new, sum]);
            let attempt = Attempt::start(out, is_word, scratch, address);
            Test(scratch, Condition::Ne, old).jump(out, changed);
            attempt.store(out, new);
        }
        _ => unreachable!("`{}` has no expansion", out.function.description.name(opcode)),
    }
}

/// Puts in `new` what `update` makes of `old` and `value`. Only the bits of `mask` matter.
fn compute(out: &mut Expander, update: Update, [new, old, value, mask, bias]: [Operand; 5]) {
    let scratch = Operand::Reg(SCRATCH);
    match update {
        Update::Exchange => out.emit(MV, &[new, value]),
        Update::Add => out.emit(ADD, &[new, old, value]),
        Update::Nand => {
            out.emit(AND, &[new, old, value]);
            out.emit(XORI, &[new, new, Operand::Imm(-1)]);
        }
        Update::SMin | Update::UMin | Update::SMax | Update::UMax => {
            out.emit(AND, &[scratch, old, mask]);
            out.emit(XOR, &[scratch, scratch, bias]);
            out.emit(XOR, &[new, value, bias]);
            out.emit(SLTU, &[scratch, new, scratch]);
            let wants_less = matches!(update, Update::SMin | Update::UMin);
            let old_wins = if wants_less { Condition::Eq } else { Condition::Ne };
            out.emit(MV, &[new, old]);
            Test(scratch, old_wins, ZERO.into()).skip(out, |out| out.emit(MV, &[new, value]));
        }
        _ => unreachable!("{update:?} is selected without this loop"),
    }
}
