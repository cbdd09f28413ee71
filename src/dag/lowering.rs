//! What the DAG needs of a target.

use super::call::TemplateBuilder;
use super::{Assignment, Dag, Legality, Op, Parameter, Replacement, Value, ValueType, Values};
use crate::ir::CallingConvention;
use crate::machine::{Frame, Isa, Opcode, Operand, PhysReg, Role, Slot};

/// An operand that a complex pattern yields, or that [`Dag::instruction`] takes.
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

/// A complex pattern for processors that take 6 bits of a count to shift 64, and otherwise 5: the
/// count, less the steps that leave those bits as they were.
pub fn shift_count(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    let used = if value.ty() == ValueType::I64 { 63 } else { 31 };
    let mut count = value.clone();
    loop {
        let keeps_low_bits = match count.op() {
            Op::ZeroExtend | Op::SignExtend | Op::AnyExtend | Op::Truncate => true,
            Op::And => count.operand(1).number().is_some_and(|mask| mask & used == used),
            _ => false,
        };
        if !keeps_low_bits {
            outputs.push(Output::Value(count));
            return true;
        }
        count = count.operand(0);
    }
}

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

    /// The pseudo-instruction that does `op` on integers of `limbs` words at once, passing carries
    /// from each to the next. Without one, the legaliser finds carries by comparing.
    ///
    /// Each list of limbs has the least significant first, and a condition is its number:
    ///
    /// | `op` | Operands |
    /// |---|---|
    /// | `Add`, `Sub`, `Mul`, `SDiv`, `UDiv`, `SRem`, `URem` | `results.., a.., b..` |
    /// | `Shl`, `Srl`, `Sra` | `results.., value.., count` |
    /// | `SetCC` | `result, condition, a.., b..` |
    /// | `SelectCC` | `results.., condition, a, b, if_true.., if_false..` |
    ///
    /// A shift by a constant may take one limb more than the integer has. A variable `Srl` must
    /// give 0 for a count past its width, since it may be given only the limbs that are not zero.
    fn chain_opcode(&self, _op: Op, _limbs: usize) -> Option<Opcode> {
        None
    }

    /// Whether other compilers pass the vector `parameter` in another way where a function has these
    /// `target-features`. Such a call is refused, unless the callee is local to the module.
    fn features_change_passing(&self, _features: &str, _parameter: &Parameter) -> bool {
        false
    }

    /// Whether `BrTable` takes the position of an entry, in one word, and not the address to go to.
    /// The target then writes its jump tables itself.
    fn jumps_by_index(&self) -> bool {
        false
    }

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

    /// Whether widening a `ty` that is not negative costs less with its sign than with zeros.
    fn prefers_sign_extension(&self, _ty: ValueType) -> bool {
        false
    }

    /// The `Opcode` text of each [`Op::Target`].
    fn operator_names(&self) -> &[&str] {
        &[]
    }

    /// The predicate with this code. `signed N`, `unsigned N`, `accesses N`, `equality` and
    /// `sequential` are known already.
    fn predicate(&self, _code: &str) -> Option<Predicate> {
        None
    }

    /// The transform with this code.
    fn transform(&self, _code: &str) -> Option<Transform> {
        None
    }

    /// The complex pattern with this function name.
    fn complex_pattern(&self, _name: &str) -> Option<ComplexPattern> {
        None
    }

    /// The type of C's `int`.
    fn c_int(&self) -> ValueType {
        ValueType::I32
    }

    /// The type of C's `long double`.
    fn long_double(&self) -> ValueType {
        ValueType::F64
    }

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
    fn variadic_registers(&self, _fixed: &Assignment, _frame: &mut Frame) -> Vec<SavedRegister> {
        Vec::new()
    }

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

impl Dag<'_> {
    /// Makes an instruction that needs no rule, and so may have several results: `results` words,
    /// which come before `operands`. Gives them, and the chain after it. If `chain` is the
    /// [entry](Self::entry), the instruction is dropped when nothing reads its results.
    pub fn instruction(
        &self,
        chain: &Value,
        opcode: Opcode,
        results: usize,
        operands: impl IntoIterator<Item = Output>,
    ) -> (Values, Value) {
        let (word, mut inst) = (self.legality.word(), TemplateBuilder::new(opcode));
        let registers: Vec<_> = (0..results).map(|_| self.new_register(word)).collect();
        for &reg in &registers {
            inst.push(Operand::Virtual { reg, role: Role::Def, fixed: None });
        }
        for operand in operands {
            match operand {
                Output::Value(value) => inst.read(value, None),
                Output::Operand(operand) => inst.push(operand),
            };
        }
        let made = inst.finish(self, Op::Machine, chain);
        (registers.into_iter().map(|reg| self.written_by(&made, word, reg)).collect(), made)
    }
}
