//! What a target's defs mean in patterns. Each def is read once, when a pattern first names it.

mod instruction;
mod operator;
mod registers;

use std::cell::{OnceCell, RefCell};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use instruction::Operand;
pub(super) use instruction::{Binding, Formal, Instruction, Place, Special};
pub(super) use operator::{Complex, Constraint, ConstraintKind, Operator, Properties};
use registers::Class;

use super::Result;
use super::tree::{Head, Name, Tree};
use super::types::{DEFAULT_MODE, TypeTable, Types};
use crate::tablegen::{Record, RecordId, Records};

/// What a def means in a tree.
pub(super) enum Role<'r> {
    Operator(Operator<'r>),
    Instruction(Instruction),
    Complex(Complex<'r>),
    Fragment,
    Transform,
    /// With a name, a value of these types. Without, the type itself as an operand.
    ValueType(Types),
    /// With a name, a value of these types. Without, the class itself as an operand.
    RegisterClass(Types),
    /// A `RegisterOperand` or `PointerLikeRegClass`: a value of these types.
    RegisterOperand(Types),
    Register(Types),
    /// See [`Target::operand`].
    Operand,
    Subregister,
    CondCode,
    /// `node` or `srcvalue`, which match anything.
    Anything,
    /// `immAllOnesV` or `immAllZerosV`.
    UniformVector,
    /// `zero_reg`.
    NoRegister,
    /// `undef_tied_input`.
    Undefined,
}

/// A target's records, with what has been learnt of them.
pub(super) struct Target<'r> {
    pub records: &'r Records,
    pub types: TypeTable<'r>,
    pub classes: Vec<Class<'r>>,
    /// `iPTR`.
    pub pointer: Types,
    /// The type of operands that are not values.
    pub other: Types,
    /// The type of register classes and subregister indices as operands.
    pub selector: Types,
    /// `node`, which marks the parameters of fragments.
    pub placeholder: Option<RecordId>,
    roles: Vec<OnceCell<Box<Role<'r>>>>,
    operands: Vec<OnceCell<Box<Operand>>>,
    intrinsics: OnceCell<FxHashMap<RecordId, i64>>,
    register_types: RefCell<FxHashMap<RecordId, Types>>,
    names: RefCell<IndexSet<&'r str, FxBuildHasher>>,
}

impl<'r> Target<'r> {
    pub fn new(records: &'r Records) -> Result<Self> {
        let types = TypeTable::new(records)?;
        let builtin =
            |name| records.def(name).map_or(Ok(Types::UNKNOWN), |def| types.any_of([def]));
        Ok(Self {
            records,
            classes: registers::classes(records)?,
            pointer: builtin("iPTR")?,
            other: builtin("OtherVT")?,
            selector: builtin("i32")?,
            placeholder: records.def("node").map(Record::id),
            types,
            roles: (0..records.id_limit()).map(|_| OnceCell::new()).collect(),
            operands: (0..records.id_limit()).map(|_| OnceCell::new()).collect(),
            intrinsics: OnceCell::new(),
            register_types: RefCell::default(),
            names: RefCell::default(),
        })
    }

    pub fn name(&self, text: &'r str) -> Name {
        Name::new(self.names.borrow_mut().insert_full(text).0)
    }

    pub fn spelling(&self, name: Name) -> &'r str {
        self.names.borrow()[name.index()]
    }

    pub fn name_of(&self, def: RecordId) -> &'r str {
        self.records.record(def).name()
    }

    /// What `def` means in a tree of `user`.
    #[inline]
    pub fn learn(&self, def: Record<'r>, user: Record<'r>) -> Result<&Role<'r>> {
        let cell = &self.roles[def.id().index()];
        if let Some(role) = cell.get() {
            return Ok(role);
        }
        let role = self.read_role(def, user)?;
        Ok(cell.get_or_init(|| Box::new(role)))
    }

    /// What a def that stands in some tree means.
    pub fn role(&self, def: RecordId) -> &Role<'r> {
        self.roles[def.index()].get().expect("a def is learnt before a tree names it")
    }

    pub fn role_of(&self, tree: &Tree) -> Option<&Role<'r>> {
        tree.head.def().map(|def| self.role(def))
    }

    /// The `SDNode` or intrinsic that heads `tree`.
    pub fn operator(&self, tree: &Tree) -> Option<&Operator<'r>> {
        match self.role_of(tree)? {
            Role::Operator(operator) => Some(operator),
            _ => None,
        }
    }

    /// The instruction that heads `tree`.
    pub fn instruction(&self, tree: &Tree) -> Option<&Instruction> {
        match self.role_of(tree)? {
            Role::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    /// The properties of the operator or complex pattern that heads `tree`.
    pub fn properties(&self, tree: &Tree) -> Properties {
        match self.role_of(tree) {
            Some(Role::Operator(Operator { properties, .. })) => *properties,
            Some(Role::Complex(Complex { properties, .. })) => *properties,
            _ => Properties::default(),
        }
    }

    /// Whether `tree` is headed by the `SDNode` called `name`.
    pub fn is_node(&self, tree: &Tree, name: &str) -> bool {
        self.operator(tree).is_some_and(|operator| operator.node.name() == name)
    }

    /// Whether `tree` is some kind of register class.
    pub fn is_class(&self, tree: &Tree) -> bool {
        matches!(self.role_of(tree), Some(Role::RegisterClass(_) | Role::RegisterOperand(_)))
    }

    /// The types that a leaf has by itself.
    pub fn leaf_types(&self, def: RecordId, is_named: bool) -> Types {
        match *self.role(def) {
            Role::ValueType(_) if !is_named => self.other,
            Role::RegisterClass(_) if !is_named => self.selector,
            Role::ValueType(types)
            | Role::RegisterClass(types)
            | Role::RegisterOperand(types)
            | Role::Register(types)
            | Role::Complex(Complex { types, .. }) => types,
            Role::Operand => self.operand(def).whole.types,
            Role::Subregister => self.selector,
            Role::CondCode => self.other,
            _ => Types::UNKNOWN,
        }
    }

    /// The types that `tree` stands for, if it is the name of a type.
    pub fn named_types(&self, tree: &Tree) -> Option<Types> {
        match (tree.head, self.role_of(tree)?) {
            (Head::Leaf(_), &Role::ValueType(types)) => Some(types),
            _ => None,
        }
    }

    /// A def may inherit from several of these classes, so the order matters.
    #[cold]
    fn read_role(&self, def: Record<'r>, user: Record<'r>) -> Result<Role<'r>> {
        Ok(if def.is_a("Instruction") {
            Role::Instruction(self.read_instruction(def)?)
        } else if def.is_a("PatFrags") {
            Role::Fragment
        } else if def.is_a("SDNode") {
            Role::Operator(self.read_node(def)?)
        } else if def.is_a("Intrinsic") {
            Role::Operator(self.read_intrinsic(def)?)
        } else if def.is_a("SDNodeXForm") {
            Role::Transform
        } else if let Some(types) = self.class_types(def)? {
            let is_class = def.is_a("RegisterClass") || def.is_a("RegClassByHwMode");
            if is_class { Role::RegisterClass(types) } else { Role::RegisterOperand(types) }
        } else if def.is_a("Register") {
            Role::Register(self.register_types(def)?)
        } else if def.is_a("SubRegIndex") {
            Role::Subregister
        } else if def.is_a("ValueType") {
            Role::ValueType(self.types.any_of([def])?)
        } else if def.is_a("CondCode") {
            Role::CondCode
        } else if def.is_a("ComplexPattern") {
            Role::Complex(self.read_complex(def)?)
        } else if def.is_a("Operand") {
            self.learn_operand(def, user)?;
            Role::Operand
        } else {
            match def.name() {
                "node" | "srcvalue" => Role::Anything,
                "immAllOnesV" | "immAllZerosV" => Role::UniformVector,
                "zero_reg" => Role::NoRegister,
                "undef_tied_input" => Role::Undefined,
                _ => return Err(user.error(format!("`{def}` has no meaning here in a pattern"))),
            }
        })
    }

    /// The types of `def`, if it is some kind of register class.
    fn class_types(&self, def: Record<'r>) -> Result<Option<Types>> {
        let plain = |class: Record<'r>| self.types.any_of(class.defs("RegTypes")?);
        let class = if def.is_a("RegisterOperand") { def.def("RegClass")? } else { def };
        Ok(if class.is_a("RegisterClass") {
            Some(plain(class)?)
        } else if class.is_a("RegClassByHwMode") {
            let choices = self.types.by_mode(class)?.into_iter();
            let choices = choices.map(|(mode, class)| Ok((mode, plain(class)?)));
            let choices = choices.collect::<Result<FxHashMap<_, _>>>()?;
            let choice = |mode| choices.get(&mode).or(choices.get(&DEFAULT_MODE)).copied();
            Some(self.types.select(choice))
        } else {
            class.is_a("PointerLikeRegClass").then_some(self.pointer)
        })
    }

    /// The types of every class that holds `register`.
    fn register_types(&self, register: Record<'r>) -> Result<Types> {
        if let Some(&known) = self.register_types.borrow().get(&register.id()) {
            return Ok(known);
        }
        let mut defs = Vec::new();
        for class in self.classes.iter().filter(|class| class.members.contains(&register.id())) {
            defs.extend(class.def.defs("RegTypes")?);
        }
        let types =
            if defs.is_empty() { Types::UNKNOWN } else { self.types.any_of_sorted(defs)? };
        self.register_types.borrow_mut().insert(register.id(), types);
        Ok(types)
    }
}
