//! What the DAG needs of a target.

use super::{Assignment, Dag, Legality, Parameter, Replacement, Value, ValueType};
use crate::ir::CallingConvention;
use crate::machine::{Frame, Isa, Opcode, Operand, PhysReg, Slot};

/// An operand that a complex pattern yields.
#[derive(Clone, Debug)]
pub enum Output {
    /// The register that holds this value.
    Value(Value),
    /// This, as it is.
    Operand(Operand),
}

/// The code of a `PatFrag`: a test on the node at its root.
pub type Predicate = fn(&Value) -> bool;
/// The code of an `SDNodeXForm`.
pub type Transform = fn(Operand) -> Operand;
/// The code of a `ComplexPattern`: pushes the operands that a value comes apart into, if it does.
pub type ComplexPattern = fn(&Dag, &Value, &mut Vec<Output>) -> bool;

/// The instructions that call and return. Each takes its callee, and then any registers.
#[derive(Clone, Copy, Debug)]
pub struct CallOpcodes {
    /// Calls a symbol.
    pub direct: Opcode,
    /// Calls the address in a register.
    pub indirect: Opcode,
    /// Leaves the frame, and jumps to a symbol.
    pub tail_direct: Opcode,
    /// Leaves the frame, and jumps to the address in `tail_register`.
    pub tail_indirect: Opcode,
    /// A register that neither arguments nor epilogues use.
    pub tail_register: PhysReg,
    /// Leaves the frame, and returns.
    pub ret: Opcode,
}

/// A register that a variadic function saves for `va_arg`.
#[derive(Clone, Copy, Debug)]
pub struct SavedRegister {
    /// The register.
    pub reg: PhysReg,
    /// The type to save it as.
    pub ty: ValueType,
    /// Where it goes: this slot, at this offset.
    pub place: (Slot, i64),
}

/// A target, from the IR up to instruction selection.
pub trait Lowering: Isa {
    /// What the target can do.
    fn legality(&self) -> &Legality;

    /// Rewrites a node whose action is `Custom`. With `None`, a node on legal types stays as it is,
    /// and any other is taken apart as usual. The new nodes are legalised in their turn.
    fn lower(&self, dag: &Dag, node: &Value) -> Option<Replacement>;

    /// Whether the combiner must not use the rule called `rule` on a node of type `ty`.
    fn vetoes(&self, _rule: &str, _ty: ValueType) -> bool {
        false
    }

    /// Whether a load can add an index times `scale` to its address for free.
    fn scales_index_by(&self, _scale: u64) -> bool {
        false
    }

    /// Whether memory accesses need no alignment to be quick.
    fn ignores_alignment(&self) -> bool {
        false
    }

    /// The `Opcode` text of each [`Op::Target`](super::Op::Target).
    fn operator_names(&self) -> &[&str] {
        &[]
    }

    /// The predicate with this code. `signed N`, `unsigned N`, `accesses N`, `equality` and
    /// `sequential` are known already.
    fn predicate(&self, code: &str) -> Option<Predicate>;

    /// The transform with this code.
    fn transform(&self, code: &str) -> Option<Transform>;

    /// The complex pattern with this function name.
    fn complex_pattern(&self, name: &str) -> Option<ComplexPattern>;

    /// The type of C's `int`.
    fn c_int(&self) -> ValueType {
        ValueType::I32
    }

    /// The type of C's `long double`.
    fn long_double(&self) -> ValueType;

    /// The size of C's `va_list`.
    fn va_list_bytes(&self) -> u64 {
        self.legality().pointer().bytes().into()
    }

    /// Whether functions of this convention are called as C's are.
    fn supports(&self, convention: CallingConvention) -> bool {
        matches!(
            convention,
            CallingConvention::C | CallingConvention::Fast | CallingConvention::Cold
        )
    }

    /// The instructions that call and return.
    fn call_opcodes(&self) -> CallOpcodes;

    /// Where arguments go.
    fn assign_arguments(&self, arguments: &[Parameter], is_variadic: bool) -> Assignment;

    /// Where results go; or `None` if they go to memory, whose address is a new first argument.
    fn assign_results(&self, results: &[Parameter]) -> Option<Assignment>;

    /// The registers that may hold variadic arguments, after the fixed ones in `fixed`.
    fn variadic_registers(&self, fixed: &Assignment, frame: &mut Frame) -> Vec<SavedRegister>;

    /// Puts a result whose place is `Special` there, last one first, and gives the chain after that.
    fn send_special(&self, dag: &Dag, chain: &Value, value: &Value) -> Value {
        dag.refuse(format!("this target cannot return `{}`", value.ty()));
        chain.clone()
    }

    /// Takes a result whose place is `Special` from there, first one first.
    fn receive_special(&self, dag: &Dag, chain: &Value, ty: ValueType) -> Replacement {
        dag.refuse(format!("this target cannot return `{ty}`"));
        Replacement { value: dag.undef(ty), chain: chain.clone() }
    }
}
