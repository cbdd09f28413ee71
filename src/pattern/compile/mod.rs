//! Compiles candidates into a decision table.

mod automaton;
mod lists;
mod repeats;
mod result;
mod source;

use super::order::{Candidate, special_modes};
use super::table::state::Step;
use super::table::{FileId, Rule, RuleId, Slot, Table};
use super::types::DEFAULT_MODE;
use super::{Patterns, Result};
use automaton::Path;
use lists::Lists;
use source::Lowering;

/// A rule for each candidate, before their steps are merged.
pub(super) struct Lowered {
    /// Its rules do not say yet where they come from.
    table: Table,
    /// The steps of every rule, once for each operator that can head it.
    steps: Vec<Step>,
    arguments: Vec<Slot>,
}

impl Lowered {
    pub fn new(patterns: &Patterns<'_>) -> Result<Self> {
        let mut lists = Lists::new(patterns)?;
        let (mut tests, mut steps, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        let mut rules = Vec::with_capacity(patterns.candidates.len());
        for candidate in &patterns.candidates {
            let mut lowering =
                Lowering::new(patterns, candidate, &mut lists, &mut tests, &mut arguments);
            let operators = lowering.root_operators(&candidate.source)?;
            let id = RuleId::new(rules.len());
            rules.push(lower(lowering, candidate)?);
            for operator in operators {
                steps.push(Step::operator(Slot::new(0), operator));
                steps.extend_from_slice(&tests);
                steps.push(Step::Accept(id));
            }
            tests.clear();
        }
        Ok(Self { table: Table { rules, ..lists.table }, steps, arguments })
    }

    fn paths(steps: &[Step]) -> Vec<Path<'_>> {
        steps.split_inclusive(|step| matches!(step, Step::Accept(_))).collect()
    }

    /// The rules that a listing shows, once for each operator that can head them.
    pub fn listed(&self, patterns: &Patterns<'_>) -> Vec<RuleId> {
        repeats::listed(patterns, &self.table.rules, &Self::paths(&self.steps))
    }

    pub fn into_table(self) -> Table {
        let automaton = automaton::build(&mut Self::paths(&self.steps), self.arguments);
        Table { automaton, ..self.table }
    }
}

/// Lowers all of `candidate` but the test of its root's operator.
fn lower<'a>(mut lowering: Lowering<'a, '_>, candidate: &'a Candidate) -> Result<Rule> {
    let Candidate { definition, source, mode, .. } = candidate;
    let definition = &lowering.patterns.definitions[*definition];
    lowering.match_tree(source)?;
    lowering.require_features(definition.features);
    if *mode != DEFAULT_MODE {
        lowering.require_mode(*mode, true);
    } else {
        for other in special_modes(lowering.target, source, &definition.result) {
            lowering.require_mode(other, false);
        }
    }
    lowering.finish_match()?;
    let registers = definition.results.registers.iter();
    Ok(Rule {
        result: lowering.emit_root(&definition.result)?,
        register_results: registers.map(|&register| lowering.lists.register(register)).collect(),
        result_order: definition.results.order.clone(),
        chains: lowering.chains,
        register_inputs: lowering.register_inputs,
        source: String::new(),
        file: FileId::new(0),
        line: 0,
    })
}
