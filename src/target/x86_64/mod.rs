//! x86-64 with SSE2, under the System V ABI.

mod abi;
mod address;
mod condition;
mod encode;
mod expand;
mod frame;
mod lower;
mod own;
mod print;
mod vector;
mod x87;

use std::sync::LazyLock;

use object::elf;

use super::Target;
use crate::dag::{
    Assignment, CallOpcodes, ComplexPattern, Dag, Legality, Lowering, Parameter, Predicate,
    Replacement, SavedRegister, Transform, Value, ValueType,
};
use crate::ir::{CallingConvention, DataLayout};
use crate::machine::debug::DwarfTarget;
use crate::machine::output::{Assembler, Branch, ElfTarget, Printer, Symbols, Text, function_text};
use crate::machine::{
    Access, Description, Expander, Expansion, Frame, Function, Inst, Isa, Opcode, Operand, PhysReg,
    RegisterUse, Slot, Symbol,
};

super::description!("x86_64");

struct X86_64 {
    description: Description,
    encodings: Vec<encode::Encoding>,
    legality: Legality,
}

pub(super) fn for_triple(triple: &str) -> Option<&'static dyn Target> {
    static TARGET: LazyLock<X86_64> = LazyLock::new(|| {
        let description = td::description();
        X86_64 {
            encodings: encode::read_encodings(&description),
            description,
            legality: lower::legality(),
        }
    });
    matches!(super::linux_architecture(triple)?, "x86_64" | "amd64")
        .then(|| &*TARGET as &dyn Target)
}

impl Target for X86_64 {
    fn data_layout(&self) -> DataLayout {
        "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128".parse().expect("it is well formed")
    }

    fn sources(&self) -> &[(&str, &str)] {
        td::SOURCES
    }

    fn function_text(&self, symbols: Symbols, function: &Function) -> Text {
        function_text(self, symbols, function)
    }
}

impl Lowering for X86_64 {
    fn legality(&self) -> &Legality {
        &self.legality
    }

    fn lower(&self, dag: &Dag, node: &Value) -> Option<Replacement> {
        lower::lower(dag, node)
    }

    fn vetoes(&self, rule: &str, ty: ValueType) -> bool {
        vector::vetoes(rule, ty)
    }

    fn features_change_passing(&self, features: &str, parameter: &Parameter) -> bool {
        parameter.ty.bits() > 128 && features.split(',').any(|it| it == "+avx")
    }

    fn scales_index_by(&self, scale: u64) -> bool {
        matches!(scale, 1 | 2 | 4 | 8)
    }

    fn ignores_alignment(&self) -> bool {
        true
    }

    fn operator_names(&self) -> &[&str] {
        own::NAMES
    }

    fn predicate(&self, code: &str) -> Option<Predicate> {
        if code == "written32" {
            Some(lower::is_written_as_32_bits)
        } else {
            vector::predicate(code)
        }
    }

    fn transform(&self, code: &str) -> Option<Transform> {
        match code {
            "low 32" => Some(|operand| Operand::Imm((operand.imm() as i32).into())),
            "condition" => Some(condition::after_compare),
            "bit condition" => Some(condition::after_bit_test),
            _ => vector::transform(code),
        }
    }

    fn complex_pattern(&self, name: &str) -> Option<ComplexPattern> {
        match name {
            "address" => Some(address::address),
            "sum" => Some(address::sum),
            "count" => Some(crate::dag::shift_count),
            _ => None,
        }
    }

    fn long_double(&self) -> ValueType {
        ValueType::F80
    }

    fn va_list_bytes(&self) -> u64 {
        abi::VA_LIST_BYTES
    }

    fn supports(&self, convention: CallingConvention) -> bool {
        use CallingConvention::*;
        matches!(convention, C | Fast | Cold | X86_64SysV)
    }

    fn call_opcodes(&self) -> CallOpcodes {
        CallOpcodes {
            direct: td::CALL,
            indirect: td::CALLr,
            tail_direct: td::TAIL_CALL,
            tail_indirect: td::TAIL_CALLr,
            tail_register: td::R11,
            ret: td::RET,
        }
    }

    fn assign_arguments(&self, arguments: &[Parameter], is_variadic: bool) -> Assignment {
        abi::assign_arguments(&self.legality, arguments, is_variadic)
    }

    fn assign_results(&self, results: &[Parameter]) -> Option<Assignment> {
        abi::assign_results(&self.legality, results)
    }

    fn variadic_registers(&self, fixed: &Assignment, frame: &mut Frame) -> Vec<SavedRegister> {
        abi::variadic_registers(fixed, frame)
    }

    fn send_special(&self, dag: &Dag, chain: &Value, value: &Value) -> Value {
        x87::push(dag, chain, std::slice::from_ref(value))
    }

    fn receive_special(&self, dag: &Dag, chain: &Value, ty: ValueType) -> Replacement {
        x87::pop(dag, chain, ty)
    }
}

impl Isa for X86_64 {
    fn description(&self) -> &Description {
        &self.description
    }

    fn register_use(&self) -> RegisterUse {
        RegisterUse {
            caller_saved: abi::CALLER_SAVED,
            callee_saved: abi::CALLEE_SAVED,
            frame_pointer: td::RBP,
        }
    }

    fn stack_align(&self) -> u64 {
        frame::STACK_ALIGN
    }

    fn makes_constant(&self, opcode: Opcode, operands: &[Operand]) -> bool {
        let symbol = operands.iter().find_map(|operand| match operand {
            Operand::Symbol(symbol) => Some(symbol),
            _ => None,
        });
        match opcode {
            td::ZERO_SSE | td::MOV64ri => true,
            td::LEA64 => symbol.is_some(),
            td::MOV64rm => symbol.is_some_and(|it| it.access == Access::Got),
            td::MOVUPSrm | td::MOVSSrm | td::MOVSDrm => {
                symbol.is_some_and(|it| it.symbol == Symbol::Data)
            }
            _ => false,
        }
    }

    fn prologue(&self, out: &mut Expander) {
        frame::prologue(out);
    }

    fn expand(&self, inst: &Inst, out: &mut Expander) -> Expansion {
        expand::expand(inst, out)
    }

    fn slot_address(&self, frame: &Frame, slot: Slot) -> (PhysReg, i64) {
        frame::slot_address(frame, slot)
    }

    fn print_operand(&self, style: &str, operands: &[Operand], out: &mut Printer) {
        print::operand(&self.description, style, operands, out);
    }

    fn encode(&self, opcode: Opcode, operands: &[Operand], out: &mut Assembler) {
        self.encodings[opcode.index()].encode(opcode, operands, out);
    }

    fn branch_size(&self, branch: &Branch, distance: i64) -> u8 {
        self.encodings[branch.opcode.index()].branch_size(distance)
    }

    fn encode_branch(&self, branch: &Branch, distance: i64, size: u8, out: &mut Vec<u8>) {
        self.encodings[branch.opcode.index()].encode_branch(branch.detail, distance, size, out);
    }

    fn pad(&self, bytes: usize, out: &mut Vec<u8>) {
        encode::pad(bytes, out);
    }

    fn dwarf(&self) -> Option<DwarfTarget> {
        Some(DwarfTarget { thread_offset: Some((elf::R_X86_64_DTPOFF64.0, "@dtpoff")) })
    }

    fn elf(&self) -> ElfTarget {
        ElfTarget {
            architecture: object::Architecture::X86_64,
            flags: 0,
            attributes: None,
            data_relocation: |bytes, is_relative| match (bytes, is_relative) {
                (8, false) => Some(elf::R_X86_64_64.0),
                (4, false) => Some(elf::R_X86_64_32.0),
                (8, true) => Some(elf::R_X86_64_PC64.0),
                (4, true) => Some(elf::R_X86_64_PC32.0),
                _ => None,
            },
            stack_pointer: td::RSP,
            return_address: 16,
            pushed_by_call: 8,
        }
    }
}
