//! Trees as text, in the notation of `llvm-tblgen -gen-dag-isel`.

use std::fmt::{self, Display, Write};

use super::target::{Role, Target};
use super::tree::{Head, Tree};
use super::types::{DEFAULT_MODE, Mode, Types};

/// A tree, ready to display.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a, 'r> {
    pub target: &'a Target<'r>,
    pub tree: &'a Tree,
    /// The one mode to show, as if it were the only one.
    pub mode: Option<Mode>,
}

impl Shown<'_, '_> {
    /// Displays without going through a formatter, which costs more than all the rest.
    pub fn write(self, out: &mut impl Write) -> fmt::Result {
        let Self { target, tree, mode } = self;
        let name = |def| target.name_of(def);
        match tree.head {
            Head::Integer(value) => write!(out, "{value}")?,
            Head::Unset => out.write_char('?')?,
            Head::Leaf(def) => out.write_str(name(def))?,
            Head::Applied(def) => {
                out.write_char('(')?;
                out.write_str(match target.role(def) {
                    Role::Operator(operator) => operator.node.name(),
                    _ => name(def),
                })?;
            }
        }
        for types in &tree.types {
            out.write_char(':')?;
            ShownTypes { target, types: types.get(), mode }.write(out)?;
        }
        for (position, child) in tree.children().iter().enumerate() {
            out.write_str(if position == 0 { " " } else { ", " })?;
            Self { tree: child, ..self }.write(out)?;
        }
        if !tree.is_leaf() {
            out.write_char(')')?;
        }
        if tree.has_predicates() {
            for predicate in tree.predicates_in_order() {
                out.write_str("<<P:")?;
                if predicate.scope != 0 {
                    write!(out, "{}:", predicate.scope)?;
                }
                out.write_str("Predicate_")?;
                out.write_str(name(predicate.fragment.def))?;
                out.write_str(">>")?;
            }
        }
        if let Some(transform) = tree.transform {
            write!(out, "<<X:{}>>", name(transform))?;
        }
        if let Some(name) = tree.name {
            out.write_str(":$")?;
            out.write_str(target.spelling(name))?;
        }
        tree.aliases.iter().try_for_each(|alias| {
            write!(out, ":$pred:{}:{}", alias.scope, target.spelling(alias.parameter))
        })
    }
}

impl Display for Shown<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

/// A set of types, ready to display.
#[derive(Clone, Copy)]
pub(super) struct ShownTypes<'a, 'r> {
    pub target: &'a Target<'r>,
    pub types: Types,
    pub mode: Option<Mode>,
}

impl ShownTypes<'_, '_> {
    fn write(self, out: &mut impl Write) -> fmt::Result {
        if self.types == Types::UNKNOWN {
            return out.write_str("{}");
        }
        out.write_str("{ *:[")?;
        self.write_members(self.mode.unwrap_or(DEFAULT_MODE), out)?;
        if self.mode.is_none() {
            let table = &self.target.types;
            for mode in table.all_modes().filter(|&mode| table.differs_in(self.types, mode)) {
                write!(out, "] {}:[", table.modes[mode - 1])?;
                self.write_members(mode, out)?;
            }
        }
        out.write_str("] }")
    }

    fn write_members(self, mode: Mode, out: &mut impl Write) -> fmt::Result {
        let table = &self.target.types;
        let label = |index: usize| table.value_types()[index].label;
        if self.types.is_ambiguous() {
            out.write_str(&table.members(self.types, mode).map(label).collect::<Vec<_>>().join(" "))
        } else {
            out.write_str(table.first(self.types, mode).map_or("", label))
        }
    }
}

impl Display for ShownTypes<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}
