//! The decision table, and the interpreter that runs it.
//!
//! A [`Table`] is plain data: it refers to no record and no node, so it can be stored, and shared
//! by threads. It names what it cannot know, such as operators and predicates, by index into its
//! own lists. A selector resolves those lists once and answers questions through [`Subject`].

mod matcher;
pub(super) mod state;

use serde::{Deserialize, Serialize};

pub use matcher::{Match, Matcher, Subject};
use state::Automaton;

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident($width:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name($width);

        impl $name {
            /// The id of the entry at `index`.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as $width)
            }

            /// The position of the entry.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    /// An entry of [`Table::operators`].
    OperatorId(u32);
    /// An entry of [`Table::value_types`].
    TypeId(u32);
    /// An entry of [`Table::cond_codes`].
    CondCodeId(u32);
    /// An entry of [`Table::predicates`].
    PredicateId(u32);
    /// An entry of [`Table::features`].
    FeatureId(u32);
    /// An entry of [`Table::complex_patterns`].
    ComplexId(u32);
    /// An entry of [`Table::transforms`].
    TransformId(u32);
    /// An entry of [`Table::instructions`].
    InstructionId(u32);
    /// An entry of [`Table::registers`].
    RegisterId(u32);
    /// An entry of [`Table::register_classes`].
    RegisterClassId(u32);
    /// An entry of [`Table::subregister_indices`].
    SubregisterId(u32);
    /// An entry of [`Table::rules`].
    RuleId(u32);
    /// An entry of [`Table::files`].
    FileId(u32);
    /// A value that a match visited: see [`Match::value`].
    Slot(u16);
    /// An output of a complex pattern: see [`Match::output`].
    OutputSlot(u32);
}

/// A target's rules, compiled for matching.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// The `Opcode` text of each operator that some rule matches.
    pub operators: Vec<String>,
    /// The name of every value type, in order of definition.
    pub value_types: Vec<String>,
    /// The name of every condition code, in order of definition.
    pub cond_codes: Vec<String>,
    /// The tests on nodes that rules use.
    pub predicates: Vec<Predicate>,
    /// The processor features and hardware modes that rules depend on.
    pub features: Vec<Code>,
    /// The complex patterns that rules use.
    pub complex_patterns: Vec<ComplexPattern>,
    /// The operand transforms that rules use.
    pub transforms: Vec<Code>,
    /// Every instruction, in order of definition.
    pub instructions: Vec<Instruction>,
    /// The name of every register, in order of definition.
    pub registers: Vec<String>,
    /// Every register class, in order of definition.
    pub register_classes: Vec<RegisterClass>,
    /// The name of every subregister index, in order of definition.
    pub subregister_indices: Vec<String>,
    /// The files that define rules.
    pub files: Vec<String>,
    /// The rules, best first.
    pub rules: Vec<Rule>,
    pub(super) automaton: Automaton,
}

/// Text whose meaning is up to the selector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// The def that holds it.
    pub name: String,
    /// The text, without the space around it.
    pub code: String,
}

/// A test on one node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Predicate {
    /// The fragment that holds it.
    pub name: String,
    /// The text, without the space around it.
    pub code: String,
    /// Whether it tests the value of a constant, as an `ImmLeaf` does.
    pub on_immediate: bool,
}

/// A function that takes a value apart into operands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComplexPattern {
    /// The def's name.
    pub name: String,
    /// Its `SelectFunc`.
    pub function: String,
    /// How many operands it yields.
    pub outputs: usize,
}

/// An instruction that rules can select.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    /// The def's name.
    pub name: String,
    /// Its flags, completed from its patterns.
    pub effects: Effects,
}

/// What running something may do besides computing its results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects {
    /// It may read memory.
    pub may_load: bool,
    /// It may write memory.
    pub may_store: bool,
    /// It does something that the other flags do not describe.
    pub has_side_effects: bool,
}

impl std::ops::BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            may_load: self.may_load | other.may_load,
            may_store: self.may_store | other.may_store,
            has_side_effects: self.has_side_effects | other.has_side_effects,
        }
    }
}

/// A set of registers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RegisterClass {
    /// The def's name.
    pub name: String,
    /// The members that are defs, in the order of its `MemberList`.
    pub members: Vec<RegisterId>,
}

/// What to select for a tree that has matched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// What replaces the root.
    pub result: Emit,
    /// The matched nodes that have chains, outermost first. The root is among them if it has one.
    pub chains: Vec<Slot>,
    /// Values that must be in given registers, as the count is for `(shl $x, CL)`.
    pub register_inputs: Vec<(RegisterId, Slot)>,
    /// Registers that hold results of the root after those in operands, as in `(set EAX, ...)`.
    pub register_results: Vec<RegisterId>,
    /// For each output operand of the instruction, which result of the root it is. Empty if they
    /// are in the same order.
    pub result_order: Vec<u8>,
    /// The tree that it matches, with its types.
    pub source: String,
    /// The file of the def that it comes from.
    pub file: FileId,
    /// The line of that def, counted from 1.
    pub line: u32,
}

/// A part of a rule's result. Each is exactly one operand of the instruction above it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emit {
    /// A matched value, in a register.
    Value(Slot),
    /// A matched node without operands (a constant, block or symbol), written into the instruction.
    Immediate(Slot),
    /// One output of a complex pattern.
    Output(OutputSlot),
    /// A number written in the rule.
    Literal(i64, TypeId),
    /// A register named in the rule.
    Register(RegisterId),
    /// The absence of a register: `zero_reg`.
    NoRegister,
    /// A class named in the rule, as the second operand of `COPY_TO_REGCLASS` is.
    RegisterClass(RegisterClassId),
    /// A subregister index named in the rule.
    Subregister(SubregisterId),
    /// What a transform makes of its operand.
    Transform(TransformId, Box<Emit>),
    /// A new instruction. As an operand it stands for its first result.
    Instruction {
        /// Which instruction.
        instruction: InstructionId,
        /// The types of its output operands, then that of its first implicit def if it has just one.
        types: Box<[TypeId]>,
        /// Its input operands, with defaults filled in and compound operands as their parts.
        operands: Box<[Emit]>,
    },
}
