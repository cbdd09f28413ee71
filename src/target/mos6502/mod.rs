//! The MOS 6502, for ca65 and sim65.
//!
//! Bytes of the zero page are the registers. Selection gives pseudo-instructions on them, which
//! [`prepare`] simplifies before allocation. After it, [`expand`] does each by way of A, X and Y,
//! and [`polish`] drops the loads and stores that turn out to be needless.

#![allow(non_upper_case_globals, reason = "the names are the description's")]

mod abi;
mod arg;
mod byte;
mod expand;
mod listing;
mod lower;
mod output;
mod polish;
mod prepare;
mod program;
mod zero_page;

use std::sync::LazyLock;

use super::Target;
use crate::dag::{
    Assignment, CallOpcodes, Dag, Legality, Lowering, Op, Parameter, Predicate, Replacement, Value,
    ValueType,
};
use crate::diagnostic::Diagnostic;
use crate::ir::{DataLayout, Module};
use crate::machine::output::{Contents, RelocationModel, Symbols, Text};
use crate::machine::{
    Description, Expander, Expansion, Function, Inst, Isa, Opcode, RegisterUse, Strategy,
};
use program::Program;

super::description!("mos6502");

static DESCRIPTION: LazyLock<Description> = LazyLock::new(td::description);
static LEGALITY: LazyLock<Legality> = LazyLock::new(lower::legality);

/// The target, with the module that it is compiling, once it has seen one.
struct Mos6502<'a>(Option<Program<'a>>);

pub(super) fn for_triple(triple: &str) -> Option<&'static dyn Target> {
    static TARGET: LazyLock<Mos6502> = LazyLock::new(|| Mos6502(None));
    (triple.split('-').next() == Some("mos6502")).then(|| &*TARGET as &dyn Target)
}

impl Mos6502<'_> {
    fn program(&self) -> &Program<'_> {
        self.0.as_ref().expect("functions are compiled by the target that `for_module` gives")
    }
}

impl Target for Mos6502<'_> {
    fn data_layout(&self) -> DataLayout {
        "e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8-S16".parse().expect("it is well formed")
    }

    fn sources(&self) -> &[(&str, &str)] {
        td::SOURCES
    }

    fn writes_objects(&self) -> bool {
        false
    }

    fn relocation_model(&self, _: RelocationModel) -> RelocationModel {
        RelocationModel::Static
    }

    fn for_module<'a>(
        &'a self,
        module: &'a Module,
    ) -> Result<Option<Box<dyn Target + 'a>>, Diagnostic> {
        Ok(Some(Box::new(Mos6502(Some(Program::new(module)?)))))
    }

    fn function_text(&self, symbols: Symbols, function: &Function) -> Text {
        output::function_text(self.program(), symbols, function)
    }

    fn module_text(
        &self,
        symbols: Symbols,
        contents: &Contents,
        functions: Vec<Text>,
    ) -> Result<String, Diagnostic> {
        output::module_text(self.program(), symbols, contents, &functions)
    }
}

impl Lowering for Mos6502<'_> {
    fn legality(&self) -> &Legality {
        &LEGALITY
    }

    fn lower(&self, dag: &Dag, node: &Value) -> Option<Replacement> {
        lower::lower(dag, node)
    }

    fn chain_opcode(&self, op: Op, limbs: usize) -> Option<Opcode> {
        lower::chain_opcode(op, limbs)
    }

    fn jumps_by_index(&self) -> bool {
        true
    }

    /// Dividing takes no longer than multiplying at twice the width, and gives the remainder too.
    fn vetoes(&self, rule: &str, _: ValueType) -> bool {
        rule.ends_with("division-by-constant") || rule == "remainder-from-quotient"
    }

    fn ignores_alignment(&self) -> bool {
        true
    }

    fn operator_names(&self) -> &[&str] {
        lower::NAMES
    }

    fn predicate(&self, code: &str) -> Option<Predicate> {
        (code == "volatile").then_some(|node| node.memory().is_some_and(|it| it.is_volatile))
    }

    fn c_int(&self) -> ValueType {
        ValueType::I16
    }

    fn call_opcodes(&self) -> CallOpcodes {
        CallOpcodes {
            direct: td::CALL,
            indirect: td::CALL,
            tail_direct: td::TAIL_CALL,
            tail_indirect: td::TAIL_CALL,
            tail_register: td::R16,
            ret: td::RETURN,
        }
    }

    fn assign_arguments(&self, arguments: &[Parameter], _: bool) -> Assignment {
        abi::assign(&LEGALITY, arguments)
    }

    fn assign_results(&self, results: &[Parameter]) -> Option<Assignment> {
        Some(abi::assign(&LEGALITY, results)).filter(|assignment| assignment.stack_bytes == 0)
    }
}

impl Isa for Mos6502<'_> {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn register_use(&self) -> RegisterUse {
        RegisterUse {
            caller_saved: abi::CALLER_SAVED,
            callee_saved: abi::CALLEE_SAVED,
            // The frame pointer is no register, so none is given up for it.
            frame_pointer: td::P0,
        }
    }

    fn stack_align(&self) -> u64 {
        abi::STACK_ALIGN
    }

    fn prepare(&self, function: &mut Function, strategy: Strategy) {
        prepare::prepare(self.program(), function, strategy);
    }

    fn prologue(&self, out: &mut Expander) {
        expand::prologue(self.program(), out);
    }

    fn expand(&self, inst: &Inst, out: &mut Expander) -> Expansion {
        expand::expand(self.program(), inst, out);
        Expansion::Replaced
    }

    fn finish(&self, function: &mut Function) {
        polish::polish(function);
    }
}
