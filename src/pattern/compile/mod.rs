//! Compiles candidates into a decision table.

mod automaton;
mod lists;
mod result;
mod source;

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::order::{Candidate, special_modes};
use super::table::state::Step;
use super::table::{Emit, FileId, OperatorId, Rule, RuleId, Slot, Table};
use super::types::DEFAULT_MODE;
use super::{Patterns, Result};
use lists::Lists;
use source::Lowering;

/// A table whose rules do not say yet where they come from.
pub(super) struct Compiled<'a> {
    pub table: Table,
    /// The candidate behind each rule.
    pub origins: Vec<&'a Candidate>,
}

/// Makes a rule of each candidate, but for those that only repeat an earlier one.
pub(super) fn compile<'a>(patterns: &'a Patterns<'_>) -> Result<Compiled<'a>> {
    let mut lists = Lists::new(patterns)?;
    let (mut steps, mut arguments, mut paths) = (Vec::new(), Vec::new(), Paths::default());
    let (mut rules, mut origins) = (Vec::new(), Vec::new());
    for candidate in &patterns.candidates {
        let mut lowering =
            Lowering::new(patterns, candidate, &mut lists, &mut steps, &mut arguments);
        let operators = lowering.root_operators(&candidate.source)?;
        let rule = lower(lowering, candidate)?;
        let mut is_needed = false;
        for operator in operators {
            is_needed |= paths.add(operator, &steps, &rule, &rules);
        }
        if is_needed {
            rules.push(rule);
            origins.push(candidate);
        }
        steps.clear();
    }
    let mut paths: Vec<_> = paths.ranges.into_iter().map(|range| &paths.steps[range]).collect();
    let automaton = automaton::build(&mut paths, arguments);
    Ok(Compiled { table: Table { rules, automaton, ..lists.table }, origins })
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

/// The steps of every rule, once for each operator that can head it.
#[derive(Default)]
struct Paths {
    steps: Vec<Step>,
    ranges: Vec<Range<usize>>,
    /// The hash of each path's tests, the index of its range, and its rule.
    known: HashTable<(u64, usize, RuleId)>,
}

impl Paths {
    /// Adds a path to `rule`, which is to follow `rules`, unless the same tests lead to the same
    /// instruction already. Says whether it did.
    fn add(&mut self, operator: OperatorId, tests: &[Step], rule: &Rule, rules: &[Rule]) -> bool {
        let start = self.steps.len();
        self.steps.push(Step::operator(Slot::new(0), operator));
        self.steps.extend_from_slice(tests);
        let (id, tests) = (RuleId::new(rules.len()), &self.steps[start..]);
        let hash = FxBuildHasher.hash_one(tests);
        let is_repeated = |&(_, index, earlier): &(u64, usize, RuleId)| {
            let Range { start, end } = self.ranges[index];
            self.steps[start..end - 1] == *tests && rules.get(earlier.index()) == Some(rule)
        };
        if matches!(rule.result, Emit::Instruction { .. })
            && self.known.find(hash, is_repeated).is_some()
        {
            self.steps.truncate(start);
            return false;
        }
        self.known.insert_unique(hash, (hash, self.ranges.len(), id), |entry| entry.0);
        self.steps.push(Step::Accept(id));
        self.ranges.push(start..self.steps.len());
        true
    }
}
