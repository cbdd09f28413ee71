//! Instructions, as the results of patterns use them.

use std::cell::Cell;

use super::{Role, Target};
use crate::Node;
use crate::pattern::tree::{Head, Name, Tree};
use crate::pattern::types::Types;
use crate::pattern::{Result, optional};
use crate::tablegen::{Dag, Record, RecordId, Value};

pub(in crate::pattern) struct Instruction {
    /// The outputs, then the inputs.
    pub formals: Vec<Formal>,
    /// How many formals are in `outs`.
    pub outputs: usize,
    /// How many formals come before those that a result tree supplies. Its own pattern, if it has
    /// one, decides this; otherwise it is `outputs`.
    pub written: Cell<usize>,
    /// How many results it has in a tree.
    pub results: usize,
    /// The type of its first implicit def, if that is a result.
    pub implicit: Option<Types>,
    pub is_variadic: bool,
    pub special: Option<Special>,
    /// What selecting it costs, in instructions and then in bytes.
    pub cost: (i64, i64),
}

/// An instruction with type rules of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::pattern) enum Special {
    InsertSubregister,
    RegisterSequence,
}

/// An entry of an instruction's `outs` or `ins`.
#[derive(Clone, Copy)]
pub(in crate::pattern) struct Formal {
    /// See [`Target::operand`].
    pub def: RecordId,
    pub name: Name,
}

/// What a def means in a list of formals.
pub(in crate::pattern) struct Operand {
    pub whole: Place,
    /// Its `MIOperandInfo`.
    pub parts: Vec<Place>,
    pub has_default: bool,
}

/// What an operand, or a part of one, accepts.
#[derive(Clone, Copy)]
pub(in crate::pattern) struct Place {
    pub types: Types,
    pub is_register: bool,
}

impl Place {
    /// The place of an `unknown` or variadic operand.
    pub const ANY: Self = Self { types: Types::UNKNOWN, is_register: false };
}

/// What fills the next input of an instruction.
pub(in crate::pattern) enum Binding<'a> {
    Given(&'a Tree, Place),
    /// The default of this operand.
    Default(RecordId),
}

impl<'r> Target<'r> {
    pub(super) fn read_instruction(&self, def: Record<'r>) -> Result<Instruction> {
        let mut formals: Vec<Formal> = Vec::new();
        let variadic_outputs = self.read_formals(def, "OutOperandList", "outs", &mut formals)?;
        let outputs = formals.len();
        let variadic_inputs = self.read_formals(def, "InOperandList", "ins", &mut formals)?;
        let first_def = def.list("Defs")?.get(0).and_then(Value::as_def);
        let implicit = first_def.map(|register| self.register_types(register)).transpose()?;
        let implicit = implicit.filter(|types| types.is_settled() && !types.is_modal());
        let explicit = formals[..outputs].iter().filter(|it| !self.operand(it.def).has_default);
        let is_expanded_later = optional(def, "usesCustomInserter").unwrap_or(false);
        Ok(Instruction {
            results: explicit.count() + usize::from(implicit.is_some()),
            formals,
            outputs,
            written: Cell::new(outputs),
            implicit,
            is_variadic: variadic_outputs || variadic_inputs,
            special: match def.name() {
                "INSERT_SUBREG" => Some(Special::InsertSubregister),
                "REG_SEQUENCE" => Some(Special::RegisterSequence),
                _ => None,
            },
            cost: (if is_expanded_later { 11 } else { 1 }, def.get::<i32>("CodeSize")?.into()),
        })
    }

    /// Appends one list of formals, and says whether it is variadic.
    fn read_formals(
        &self,
        def: Record<'r>,
        field: &str,
        head: &str,
        formals: &mut Vec<Formal>,
    ) -> Result<bool> {
        let list = def.dag(field)?;
        if list.operator().as_def().is_none_or(|operator| operator.name() != head) {
            return Err(def.error(format!("`{field}` must have the form `({head} ...)`")));
        }
        let mut is_variadic = false;
        for entry in list.args() {
            // `(Operand $a, $b):$name` also names the parts, which patterns do not use.
            let kind = entry.value.as_dag().map_or(entry.value, Dag::operator).as_def();
            if kind.is_some_and(|kind| kind.name() == "variable_ops") {
                is_variadic = true;
                continue;
            }
            let (Some(kind), Some(name)) = (kind, entry.name) else {
                let value = entry.value;
                return Err(def.error(format!("the operand `{value}` is not `Class:$name`")));
            };
            self.learn_operand(kind, def)?;
            let formal = Formal { def: kind.id(), name: self.name(name) };
            if formals.iter().any(|earlier| earlier.name == formal.name) {
                return Err(def.error(format!("two operands are named `${name}`")));
            }
            formals.push(formal);
        }
        Ok(is_variadic)
    }

    /// Makes [`Target::operand`] available for `def`, which `user` has as an operand.
    pub(super) fn learn_operand(&self, def: Record<'r>, user: Record<'r>) -> Result<()> {
        let cell = &self.operands[def.id().index()];
        if cell.get().is_none() {
            let parts = optional::<Dag>(def, "MIOperandInfo").into_iter().flat_map(Dag::args);
            // A part may be anything, as long as no result fills it by itself.
            let parts = parts.map(|part| self.read_place(part.value, def).unwrap_or(Place::ANY));
            let operand = Operand {
                whole: self.read_place(Value::Def(def), user)?,
                parts: parts.collect(),
                has_default: def.is_a("OperandWithDefaultOps")
                    && !def.dag("DefaultOps")?.is_empty(),
            };
            cell.get_or_init(|| Box::new(operand));
        }
        Ok(())
    }

    fn read_place(&self, value: Value<'r>, user: Record<'r>) -> Result<Place> {
        let refusal = || user.error(format!("`{value}` is not a kind of operand"));
        let def = value.as_def().ok_or_else(refusal)?;
        if def.is_a("unknown_class") {
            Ok(Place::ANY)
        } else if def.is_a("Operand") {
            Ok(Place { types: self.types.any_of([def.def("Type")?])?, is_register: false })
        } else {
            Ok(Place { types: self.class_types(def)?.ok_or_else(refusal)?, is_register: true })
        }
    }

    /// What a def that some instruction has as an operand means.
    pub fn operand(&self, def: RecordId) -> &Operand {
        self.operands[def.index()].get().expect("operands are read with their instruction")
    }

    /// How many operands of an instruction `tree` fills.
    pub fn width(&self, tree: &Tree) -> usize {
        match (tree.head, self.role_of(tree)) {
            (_, Some(Role::Complex(complex))) => complex.outputs,
            (Head::Leaf(def), Some(Role::Operand)) => self.operand(def).parts.len().max(1),
            _ => 1,
        }
    }

    /// Pairs the inputs of an instruction with `children`, or says why they do not pair up.
    ///
    /// An operand with a default takes a child only if all that follow it have defaults too.
    pub fn bind<'a>(
        &self,
        instruction: &Instruction,
        children: &'a [Node<Tree>],
        mut visit: impl FnMut(Binding<'a>),
    ) -> std::result::Result<(), &'static str> {
        const TOO_FEW: &str = "too few operands";
        let inputs = &instruction.formals[instruction.written.get()..];
        let last_required = inputs.iter().rposition(|it| !self.operand(it.def).has_default);
        let mut children = children.iter();
        for (position, formal) in inputs.iter().enumerate() {
            let operand = self.operand(formal.def);
            if operand.has_default && (Some(position) < last_required || children.len() == 0) {
                visit(Binding::Default(formal.def));
                continue;
            }
            let child = children.next().ok_or(TOO_FEW)?;
            match operand.parts.split_first() {
                Some((&first, rest)) if self.width(child) <= rest.len() => {
                    visit(Binding::Given(child, first));
                    for &part in rest {
                        visit(Binding::Given(children.next().ok_or(TOO_FEW)?, part));
                    }
                }
                _ => visit(Binding::Given(child, operand.whole)),
            }
        }
        if children.len() > 0 && !instruction.is_variadic {
            return Err("too many operands");
        }
        children.for_each(|child| visit(Binding::Given(child, Place::ANY)));
        Ok(())
    }
}
