//! What the passes over machine instructions need of a target.

use super::debug::DwarfTarget;
use super::output::{Assembler, Branch, ElfTarget, Printer};
use super::{
    Description, Expander, Expansion, Frame, Function, Inst, Opcode, Operand, PhysReg, Slot,
    Strategy,
};

const ONLY_ASSEMBLY: &str = "a target that writes object files implements this";

/// How a function may use the registers.
#[derive(Clone, Copy, Debug)]
pub struct RegisterUse {
    /// The registers that calls overwrite.
    pub caller_saved: &'static [PhysReg],
    /// The registers that calls preserve.
    pub callee_saved: &'static [PhysReg],
    /// The register that is not allocated in a frame that has a pointer. It is one of
    /// `callee_saved`, unless the target keeps no frame pointer in a register.
    pub frame_pointer: PhysReg,
}

/// An instruction set, from register allocation onwards.
///
/// The methods from [`encode`](Self::encode) on serve object files. A target that
/// [writes none](crate::target::Target::writes_objects) leaves them out.
pub trait Isa: Sync {
    /// What the target's `.td` files say.
    fn description(&self) -> &Description;

    /// The registers that may be allocated.
    fn register_use(&self) -> RegisterUse;

    /// Those of them to try first.
    fn preferred_registers(&self) -> &[PhysReg] {
        self.register_use().caller_saved
    }

    /// The alignment of functions and of the heads of loops, in bytes.
    fn code_align(&self) -> u64 {
        16
    }

    /// The alignment of the stack at a call, in bytes.
    fn stack_align(&self) -> u64;

    /// Whether an instruction, with these operands after its result, always gives the same value,
    /// and is worth a register to keep that in while a loop runs.
    fn makes_constant(&self, _opcode: Opcode, _operands: &[Operand]) -> bool {
        false
    }

    /// Rewrites a function just before its registers are allocated by `strategy`. It is in SSA form.
    fn prepare(&self, _function: &mut Function, _strategy: Strategy) {}

    /// Writes the instructions that set up the frame.
    fn prologue(&self, out: &mut Expander);

    /// Replaces a pseudo-instruction by real ones, and stack slots by addresses. It sees every
    /// instruction, apart from jumps to the next block and those that stand for no code.
    fn expand(&self, inst: &Inst, out: &mut Expander) -> Expansion;

    /// Rewrites a function once all its instructions have been expanded.
    fn finish(&self, _function: &mut Function) {}

    /// Writes the operand that `operands` starts with, in a style that the description names.
    /// By default it is a symbol or a number, as it is.
    fn print_operand(&self, _style: &str, operands: &[Operand], out: &mut Printer) {
        match operands[0] {
            Operand::Symbol(symbol) => out.symbol(symbol, ""),
            number => out.number(number.imm()),
        }
    }

    /// Writes the bytes of an instruction.
    fn encode(&self, _opcode: Opcode, _operands: &[Operand], _out: &mut Assembler) {
        panic!("{ONLY_ASSEMBLY}")
    }

    /// The least size of `branch`, if its target is `distance` bytes after its start.
    fn branch_size(&self, _branch: &Branch, _distance: i64) -> u8 {
        panic!("{ONLY_ASSEMBLY}")
    }

    /// Appends `branch` in its form of `size` bytes.
    fn encode_branch(&self, _branch: &Branch, _distance: i64, _size: u8, _out: &mut Vec<u8>) {
        panic!("{ONLY_ASSEMBLY}")
    }

    /// Appends `bytes` bytes of code that does nothing.
    fn pad(&self, _bytes: usize, _out: &mut Vec<u8>) {
        panic!("{ONLY_ASSEMBLY}")
    }

    /// What debug information needs to know. Without it, none is written.
    fn dwarf(&self) -> Option<DwarfTarget> {
        None
    }

    /// What object files need to know.
    fn elf(&self) -> ElfTarget {
        panic!("{ONLY_ASSEMBLY}")
    }

    /// The register and offset at which a slot lies, once the prologue has run.
    fn slot_address(&self, _frame: &Frame, _slot: Slot) -> (PhysReg, i64) {
        panic!("{ONLY_ASSEMBLY}")
    }
}
