//! The instructions that have been selected and not yet scheduled, as text and as a drawing.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::{Selector, Unit, schedule};
use crate::dag::Dag;
use crate::graph::dot::{Dot, Style};
use crate::machine::InstText;

impl Selector {
    /// Displays the selected instructions, each group with the rule that it came from and where
    /// that is defined.
    pub fn selection<'a>(&'a self, dag: &'a Dag) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            self.units.iter().rev().try_for_each(|unit| self.write_unit(dag, unit, f))
        })
    }

    /// The same in Graphviz's DOT language, with an edge from each group to those it must follow.
    /// A node that takes no instruction, such as a register, is dashed.
    pub fn to_dot(&self, dag: &Dag, name: impl Display) -> String {
        let mut dot = Dot::new(name);
        for node in dag.nodes().iter().flatten() {
            let unit = self.facts.get(node.id()).and_then(|facts| facts.unit).map(|it| it as usize);
            if let Some(id) = unit.filter(|&id| self.units[id].insts.is_empty()) {
                dot.node(id, dag.describe(node), Style::Dashed);
            }
        }
        for (id, unit) in self.units.iter().enumerate() {
            if !unit.insts.is_empty() {
                dot.node(id, fmt::from_fn(|f| self.write_unit(dag, unit, f)), Style::Plain);
            }
            let needs = self.needs[unit.needs.clone()].iter();
            let needed = needs.filter_map(|&node| self.facts[node as usize].unit);
            for other in BTreeSet::from_iter(needed.map(|it| it as usize).filter(|&it| it != id)) {
                dot.edge(id, other, "", Style::Plain);
            }
        }
        dot.finish()
    }

    fn write_unit(&self, dag: &Dag, unit: &Unit, f: &mut Formatter<'_>) -> fmt::Result {
        let description = dag.target.description();
        if let Some(rule) = unit.rule.map(|id| &description.table.rules[id.index()]) {
            let file = &description.table.files[rule.file.index()];
            writeln!(f, "  ; {file}:{}: {}", rule.line, rule.source)?;
        }
        self.insts[unit.insts.clone()].iter().try_for_each(|inst| {
            let mut operands = inst.operands().clone();
            schedule::resolve_aliases(&self.aliases, &mut operands);
            writeln!(
                f,
                "  {}",
                InstText { description, opcode: inst.opcode(), operands: &operands }
            )
        })
    }
}
