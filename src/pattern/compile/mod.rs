//! Compiles candidates into a decision table.

mod automaton;
mod lists;
mod result;
mod source;

use super::order::{Candidate, special_modes};
use super::table::state::Step;
use super::table::{FileId, Rule, RuleId, Slot, Table};
use super::types::DEFAULT_MODE;
use super::{Patterns, Result};
use lists::Lists;
use source::Lowering;

/// Builds the table, with one rule for each candidate. The rules do not say where they come from.
pub(super) fn compile(patterns: &Patterns<'_>) -> Result<Table> {
    let mut lists = Lists::new(patterns)?;
    let (mut steps, mut ends, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    let mut rules = Vec::with_capacity(patterns.candidates.len());
    for Candidate { definition, source, mode, .. } in &patterns.candidates {
        let definition = &patterns.definitions[*definition];
        let mut lowering =
            Lowering::new(patterns, definition.def, *mode, &mut lists, &mut steps, &mut arguments);
        let start = lowering.steps.len();
        let operators = lowering.root_operators(source)?;
        lowering.expect_operator(Slot::new(0), operators[0]);
        lowering.match_tree(source)?;
        lowering.require_features(definition.features);
        if *mode != DEFAULT_MODE {
            lowering.require_mode(*mode, true);
        } else {
            for other in special_modes(&patterns.target, source, &definition.result) {
                lowering.require_mode(other, false);
            }
        }
        lowering.finish_match()?;
        lowering.steps.push(Step::Accept(RuleId::new(rules.len())));

        // A rule that several operators can head has a path for each.
        let end = lowering.steps.len();
        ends.push(end);
        for &operator in &operators[1..] {
            lowering.expect_operator(Slot::new(0), operator);
            lowering.steps.extend_from_within(start + 1..end);
            ends.push(lowering.steps.len());
        }
        let registers = definition.results.registers.iter();
        rules.push(Rule {
            result: lowering.emit_root(&definition.result)?,
            register_results: registers
                .map(|&register| lowering.lists.register(register))
                .collect(),
            result_order: definition.results.order.clone(),
            chains: lowering.chains,
            register_inputs: lowering.register_inputs,
            source: String::new(),
            file: FileId::new(0),
            line: 0,
        });
    }
    let starts = [0].into_iter().chain(ends.iter().copied());
    let mut paths: Vec<_> = starts.zip(&ends).map(|(start, &end)| &steps[start..end]).collect();
    Ok(Table { rules, automaton: automaton::build(&mut paths, arguments), ..lists.table })
}
