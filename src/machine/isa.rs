//! What the passes over machine instructions need of a target.

use super::output::{Assembler, Branch, ElfTarget, Printer};
use super::{Description, Expander, Expansion, Frame, Inst, Opcode, Operand, PhysReg, Slot};

/// How a function may use the registers.
#[derive(Clone, Copy, Debug)]
pub struct RegisterUse {
    /// The registers that calls overwrite.
    pub caller_saved: &'static [PhysReg],
    /// The registers that calls preserve.
    pub callee_saved: &'static [PhysReg],
    /// One of `callee_saved`, which is not allocated in a frame that has a pointer.
    pub frame_pointer: PhysReg,
}

/// An instruction set, from register allocation onwards.
pub trait Isa: Sync {
    /// What the target's `.td` files say.
    fn description(&self) -> &Description;

    /// The registers that may be allocated.
    fn register_use(&self) -> RegisterUse;

    /// The alignment of the stack at a call, in bytes.
    fn stack_align(&self) -> u64;

    /// Writes the instructions that set up the frame.
    fn prologue(&self, out: &mut Expander);

    /// Replaces a pseudo-instruction by real ones, and stack slots by addresses. It sees every
    /// instruction, apart from jumps to the next block and those that stand for no code.
    fn expand(&self, inst: &Inst, out: &mut Expander) -> Expansion;

    /// The register and offset at which a slot lies, once the prologue has run.
    fn slot_address(&self, frame: &Frame, slot: Slot) -> (PhysReg, i64);

    /// Writes the operand that `operands` starts with, in a style that the description names.
    fn print_operand(&self, style: &str, operands: &[Operand], out: &mut Printer);

    /// Writes the bytes of an instruction.
    fn encode(&self, opcode: Opcode, operands: &[Operand], out: &mut Assembler);

    /// The least size of `branch`, if its target is `distance` bytes after its start.
    fn branch_size(&self, branch: &Branch, distance: i64) -> u8;

    /// Appends `branch` in its form of `size` bytes.
    fn encode_branch(&self, branch: &Branch, distance: i64, size: u8, out: &mut Vec<u8>);

    /// Appends `bytes` bytes of code that does nothing.
    fn pad(&self, bytes: usize, out: &mut Vec<u8>);

    /// What object files need to know.
    fn elf(&self) -> ElfTarget;
}
