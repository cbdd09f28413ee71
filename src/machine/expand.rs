//! Expansion: the prologue, and real instructions in place of pseudo-instructions.

use super::{Access, Block, Frame, Function, Inst, Isa, Label, Opcode, Operand, SymbolRef, Unwind};
use crate::Node;
use crate::graph::list;

/// What became of an instruction that the target was asked to expand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Expansion {
    /// It stays, perhaps rewritten in place, after whatever was emitted.
    Kept,
    /// What was emitted stands in its place, and it is erased.
    Replaced,
}

/// Adds instructions before the one that is being expanded.
pub struct Expander<'a, 'd> {
    /// The function.
    pub function: &'a mut Function<'d>,
    /// The block that follows this one in the code.
    pub next_block: Option<Label>,
    before: &'a Node<Inst>,
}

impl Expander<'_, '_> {
    /// The function's frame.
    pub fn frame(&self) -> &Frame {
        &self.function.frame
    }

    /// Adds an instruction.
    pub fn emit(&mut self, opcode: Opcode, operands: &[Operand]) {
        list::insert_before(self.before, Inst::new(opcode, operands, self.before.origin()));
    }

    /// Gives `label` the place of the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.emit(Opcode::LABEL, &[Operand::Label(label)]);
    }

    /// Emits a `jump`, which is given its target, over what `body` emits.
    pub fn skip(&mut self, jump: impl FnOnce(&mut Self, Label), body: impl FnOnce(&mut Self)) {
        let end = self.function.new_label();
        jump(self, end);
        body(self);
        self.bind(end);
    }

    /// Ends a block with the branch that `jump_if` emits, and with the jump `always` unless the other
    /// successor comes next. `jump_if` is told whether to invert its test, and where to go.
    pub fn branch(
        &mut self,
        [taken, otherwise]: [Label; 2],
        always: Opcode,
        jump_if: impl FnOnce(&mut Self, bool, Label),
    ) {
        let inverts = self.next_block == Some(taken);
        let (taken, otherwise) = if inverts { (otherwise, taken) } else { (taken, otherwise) };
        jump_if(self, inverts, taken);
        if self.next_block != Some(otherwise) {
            self.emit(always, &[Operand::Label(otherwise)]);
        }
    }

    /// Emits the direct call `opcode` to a function of the runtime.
    pub fn call(&mut self, opcode: Opcode, name: &str) {
        let callee = SymbolRef::new(self.function.external(name), Access::Call);
        self.emit(opcode, &[Operand::Symbol(callee)]);
    }

    /// Leaves the function by `exit`, after what `epilogue` emits. If the function `has_frame`, the
    /// code that follows unwinds as if the epilogue had not run.
    pub fn leave(&mut self, exit: &Inst, has_frame: bool, epilogue: impl FnOnce(&mut Self)) {
        let code_follows = has_frame && self.next_block.is_some();
        if code_follows {
            self.unwind(Unwind::Remember);
        }
        epilogue(self);
        self.emit(exit.opcode(), &exit.operands());
        if code_follows {
            self.unwind(Unwind::Restore);
        }
    }

    /// Says how unwinding changes from the next instruction on.
    pub fn unwind(&mut self, step: Unwind) {
        let steps = &mut self.function.frame.unwind_steps;
        steps.push(step);
        let index = steps.len() as i64 - 1;
        self.emit(Opcode::UNWIND, &[Operand::Imm(index)]);
    }
}

/// Lays out the frame of an allocated function and leaves only instructions that can be written.
/// Returns false, having changed no instruction, if the frame exceeds [`Frame::MAX_BYTES`].
#[must_use]
pub fn expand(isa: &dyn Isa, function: &mut Function) -> bool {
    function.frame.place_slots();
    if function.frame.slot_bytes > Frame::MAX_BYTES {
        return false;
    }
    for position in 0..function.blocks.len() {
        let block: Node<Block> = function.blocks[position].clone();
        let next_block = function.blocks.get(position + 1).map(|next| next.label());
        for inst in block.insts() {
            let mut out = Expander { function, next_block, before: &inst };
            let expansion = match inst.opcode() {
                Opcode::ARGUMENTS => {
                    isa.prologue(&mut out);
                    Expansion::Replaced
                }
                Opcode::IMPLICIT_DEF | Opcode::INLINE_ASM | Opcode::UNREACHABLE => {
                    Expansion::Replaced
                }
                Opcode::JUMP if inst.jump_target() == next_block => Expansion::Replaced,
                _ => isa.expand(&inst, &mut out),
            };
            if expansion == Expansion::Replaced {
                list::erase(&inst, "expand");
            }
        }
    }
    isa.finish(function);
    true
}
