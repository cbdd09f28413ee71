//! RV64GC, under the LP64D ABI.

mod abi;
mod atomic;
mod branch;
mod constant;
mod encode;
mod expand;
mod frame;
mod lower;
mod matching;
mod print;

use std::sync::LazyLock;

use object::elf;

use super::Target;
use crate::dag::{
    Assignment, CallOpcodes, ComplexPattern, Dag, Legality, Lowering, Parameter, Predicate,
    Replacement, SavedRegister, Transform, Value, ValueType,
};
use crate::diagnostic::Diagnostic;
use crate::ir::{DataLayout, Module};
use crate::machine::debug::DwarfTarget;
use crate::machine::output::{
    Assembler, Branch, Contents, ElfTarget, Printer, Symbols, Text, function_text, write_assembly,
};
use crate::machine::{
    Description, Expander, Expansion, Frame, Function, Inst, Isa, Opcode, Operand, PhysReg,
    RegisterUse, Slot,
};

super::description!("riscv64");

/// The operators that only this target has. The `.td` files say what they do.
mod own {
    crate::target::operators! {
        FRAME_POINTER = "FramePointer",
        MASKED_CMPXCHG = "MaskedCmpXchg",
        MASKED_RMW = "MaskedRmw",
        READ_FRM = "ReadFrm",
    }
}

/// Never allocated, so that any expansion may overwrite it.
const SCRATCH: PhysReg = td::T6;

/// The format's version; the length and name of the vendor's part; the tag and length of what it
/// says of the whole file; and the tag and value of the architecture.
const ATTRIBUTES: &[u8] =
    b"A\x47\0\0\0riscv\0\x01\x3d\0\0\0\x05rv64i2p1_m2p0_a2p1_f2p2_d2p2_c2p0_zicsr2p0_zifencei2p0\0";

struct RiscV64 {
    description: Description,
    encoder: encode::Encoder,
    legality: Legality,
}

pub(super) fn for_triple(triple: &str) -> Option<&'static dyn Target> {
    static TARGET: LazyLock<RiscV64> = LazyLock::new(|| {
        let description = td::description();
        RiscV64 {
            encoder: encode::Encoder::new(&description.instructions),
            description,
            legality: lower::legality(),
        }
    });
    (super::linux_architecture(triple)? == "riscv64").then(|| &*TARGET as &dyn Target)
}

impl Target for RiscV64 {
    fn data_layout(&self) -> DataLayout {
        "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128".parse().expect("it is well formed")
    }

    fn sources(&self) -> &[(&str, &str)] {
        td::SOURCES
    }

    fn for_module<'a>(
        &'a self,
        module: &'a Module,
    ) -> Result<Option<Box<dyn Target + 'a>>, Diagnostic> {
        abi::check(module).map(|()| None)
    }

    fn function_text(&self, symbols: Symbols, function: &Function) -> Text {
        function_text(self, symbols, function)
    }

    fn module_text(
        &self,
        symbols: Symbols,
        contents: &Contents,
        functions: Vec<Text>,
    ) -> Result<String, Diagnostic> {
        // As in our objects, the linker may not shorten the code: the distances in it are final.
        let options = "\t.attribute\tarch, \"rv64gc\"\n\t.option\tnorelax\n";
        Ok(options.to_owned() + &write_assembly(self.dwarf(), symbols, contents, functions)?)
    }
}

impl Lowering for RiscV64 {
    fn legality(&self) -> &Legality {
        &self.legality
    }

    fn lower(&self, dag: &Dag, node: &Value) -> Option<Replacement> {
        lower::lower(dag, node)
    }

    fn prefers_sign_extension(&self, ty: ValueType) -> bool {
        ty == ValueType::I32
    }

    fn operator_names(&self) -> &[&str] {
        own::NAMES
    }

    fn predicate(&self, code: &str) -> Option<Predicate> {
        matching::predicate(code)
    }

    fn transform(&self, code: &str) -> Option<Transform> {
        matching::transform(code)
    }

    fn complex_pattern(&self, name: &str) -> Option<ComplexPattern> {
        matching::complex_pattern(name)
    }

    fn long_double(&self) -> ValueType {
        ValueType::F128
    }

    fn call_opcodes(&self) -> CallOpcodes {
        CallOpcodes {
            direct: td::CALL,
            indirect: td::CALL_REGISTER,
            tail_direct: td::TAIL_CALL,
            tail_indirect: td::TAIL_CALL_REGISTER,
            tail_register: td::T1,
            ret: td::RET,
        }
    }

    fn assign_arguments(&self, arguments: &[Parameter], _: bool) -> Assignment {
        abi::assign_arguments(arguments)
    }

    fn assign_results(&self, results: &[Parameter]) -> Option<Assignment> {
        abi::assign_results(results)
    }

    fn variadic_registers(&self, fixed: &Assignment, frame: &mut Frame) -> Vec<SavedRegister> {
        abi::variadic_registers(fixed, frame)
    }
}

impl Isa for RiscV64 {
    fn description(&self) -> &Description {
        &self.description
    }

    fn register_use(&self) -> RegisterUse {
        RegisterUse {
            caller_saved: abi::CALLER_SAVED,
            callee_saved: abi::CALLEE_SAVED,
            frame_pointer: td::S0,
        }
    }

    /// Those that most compressed instructions can name, and that need no saving.
    fn preferred_registers(&self) -> &[PhysReg] {
        use td::*;
        &[A0, A1, A2, A3, A4, A5, FA0, FA1, FA2, FA3, FA4, FA5]
    }

    fn code_align(&self) -> u64 {
        2
    }

    fn stack_align(&self) -> u64 {
        frame::STACK_ALIGN
    }

    fn prologue(&self, out: &mut Expander) {
        frame::prologue(out);
    }

    fn expand(&self, inst: &Inst, out: &mut Expander) -> Expansion {
        expand::expand(inst, out)
    }

    fn finish(&self, function: &mut Function) {
        branch::lengthen_far_jumps(function);
    }

    fn slot_address(&self, frame: &Frame, slot: Slot) -> (PhysReg, i64) {
        frame::slot_address(frame, slot)
    }

    fn print_operand(&self, style: &str, operands: &[Operand], out: &mut Printer) {
        print::operand(&self.description, style, operands, out);
    }

    fn encode(&self, opcode: Opcode, operands: &[Operand], out: &mut Assembler) {
        self.encoder.encode(opcode, operands, out);
    }

    fn branch_size(&self, branch: &Branch, distance: i64) -> u8 {
        self.encoder.branch_size(branch, distance)
    }

    fn encode_branch(&self, branch: &Branch, distance: i64, size: u8, out: &mut Vec<u8>) {
        self.encoder.encode_branch(branch, distance, size, out);
    }

    fn pad(&self, bytes: usize, out: &mut Vec<u8>) {
        out.extend(encode::SHORT_NOP.to_le_bytes().into_iter().cycle().take(bytes));
    }

    fn dwarf(&self) -> Option<DwarfTarget> {
        Some(DwarfTarget { thread_offset: None })
    }

    fn elf(&self) -> ElfTarget {
        ElfTarget {
            architecture: object::Architecture::Riscv64,
            flags: elf::EF_RISCV_RVC.0 | elf::EF_RISCV_FLOAT_ABI_DOUBLE.0,
            attributes: Some((".riscv.attributes", elf::SHT_RISCV_ATTRIBUTES.0, ATTRIBUTES)),
            data_relocation: |bytes, is_relative| match (bytes, is_relative) {
                (8, false) => Some(elf::R_RISCV_64.0),
                (4, false) => Some(elf::R_RISCV_32.0),
                (4, true) => Some(elf::R_RISCV_32_PCREL.0),
                _ => None,
            },
            stack_pointer: td::SP,
            return_address: td::RA.encoding().into(),
            pushed_by_call: 0,
        }
    }
}
