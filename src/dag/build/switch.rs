//! Switches, as trees of comparisons with jump tables and bit tests at their leaves.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use super::{Builder, Job};
use crate::dag::{Comparison, Condition, Memory, Op, Payload, Value, ValueType};
use crate::ir::{self, Operand};
use crate::machine::{JumpTable, Label, VReg};

/// The fewest runs of cases that get a jump table.
const MIN_TABLE_RUNS: usize = 4;
/// The most entries that a jump table has for each run of cases in it.
const MAX_ENTRIES_PER_RUN: u64 = 10;
/// The most blocks that bit tests choose among.
const MAX_BIT_TESTS: usize = 3;

/// Consecutive cases that go to one block.
#[derive(Clone, Copy)]
struct Run {
    first: i64,
    last: i64,
    target: Label,
}

/// What all the decisions of a switch share.
struct Switch {
    ty: ValueType,
    registers: Vec<VReg>,
    /// In ascending order.
    runs: Vec<Run>,
    default: Label,
    /// Whether the default is never taken.
    is_total: bool,
    /// The cases of a switch on more than 64 bits, which are tried one by one.
    wide_cases: Vec<(Operand, Label)>,
}

/// A machine block that narrows down where a switch goes.
pub(super) struct Decision {
    pub origin: ir::Inst,
    switch: Rc<Switch>,
    /// The runs, or the wide cases, that are left.
    left: Range<usize>,
    /// What the value is known to lie within.
    bounds: RangeInclusive<i64>,
    /// How many of the blocks that they go to have been ruled out by bit tests.
    tested: usize,
}

impl Builder<'_, '_> {
    /// Ends the DAG by going to the block of the case that equals `value`.
    pub(super) fn switch(
        &mut self,
        origin: ir::Inst,
        value: &Value,
        mut cases: Vec<(Operand, Label)>,
        default: Label,
        is_total: bool,
    ) {
        let ty = value.ty();
        cases.retain(|&(_, target)| target != default || is_total);
        let mut runs = Vec::<Run>::new();
        if ty.bits() <= 64 {
            cases.sort_by_key(|(case, _)| case.as_signed());
            for (number, target) in
                cases.drain(..).filter_map(|(case, target)| Some((case.as_signed()?, target)))
            {
                match runs.last_mut() {
                    Some(run) if run.target == target && run.last + 1 == number => {
                        run.last = number
                    }
                    _ => runs.push(Run { first: number, last: number, target }),
                }
            }
        }
        let mut registers = Vec::new();
        self.dag.export(value, &mut registers);
        let (left, greatest) = (0..runs.len() + cases.len(), (ty.mask() >> 1) as i64);
        let switch = Rc::new(Switch { ty, registers, runs, default, is_total, wide_cases: cases });
        self.decide(
            value,
            Decision { origin, switch, left, bounds: !greatest..=greatest, tested: 0 },
        );
    }

    /// Builds a later block of a switch.
    pub(super) fn resume(&mut self, decision: Decision) {
        self.dag.set_origin(decision.origin);
        let value =
            self.dag.import(decision.switch.ty, &mut decision.switch.registers.iter().copied());
        self.decide(&value, decision);
    }

    fn decide(&mut self, value: &Value, decision: Decision) {
        let (dag, switch) = (self.dag, decision.switch.clone());
        let Range { start, end } = decision.left;
        if start == end {
            dag.jump(&self.chain, switch.default, &[]);
        } else if let Some(&(case, target)) = switch.wide_cases.get(start) {
            let test = Comparison(value.clone(), Condition::Eq, self.constant(case));
            let rest = self.defer(Decision { left: start + 1..end, ..decision });
            dag.branch(&self.chain, &test, target, rest);
        } else {
            self.decide_among(value, &switch.runs[start..end], decision);
        }
    }

    fn decide_among(&mut self, value: &Value, runs: &[Run], decision: Decision) {
        let (dag, switch) = (self.dag, decision.switch.clone());
        let Range { start, end } = decision.left;
        let (first, last) = (runs[0].first, runs[runs.len() - 1].last);
        let span = last.abs_diff(first);
        let (word, by_index) = (dag.legality.word(), dag.target.jumps_by_index());
        let targets = (runs.len() > 2 && span < word.bits().into() && !by_index)
            .then(|| distinct_targets(runs));
        let targets = targets
            .filter(|targets| targets.len() <= MAX_BIT_TESTS && targets.len() + 2 <= runs.len());
        let is_dense = runs.len() >= MIN_TABLE_RUNS
            && span / MAX_ENTRIES_PER_RUN < runs.len() as u64
            && span <= word.mask();
        let is_bounded = switch.is_total
            || (first <= *decision.bounds.start() && *decision.bounds.end() <= last);

        if (targets.is_some() || is_dense) && !is_bounded {
            let inside = self.defer(Decision { bounds: first..=last, ..decision });
            dag.branch(&self.chain, &self.is_within(value, first, last), inside, switch.default);
        } else if let Some(targets) = targets {
            let target = targets[decision.tested];
            let ones =
                |run: &Run| (u64::MAX >> (63 - (run.last - run.first))) << (run.first - first);
            let mask = runs.iter().filter(|run| run.target == target).map(ones).sum::<u64>();
            let position = dag.zext(word, &dag.with_number(Op::Sub, value, first));
            let bit = dag.with_number(
                Op::And,
                &dag.binary(Op::Srl, &dag.constant(word, mask as i64), &position),
                1,
            );
            let rest = match decision.tested + 1 {
                tested if tested < targets.len() => self.defer(Decision { tested, ..decision }),
                _ => switch.default,
            };
            dag.branch(&self.chain, &dag.is_true(&bit), target, rest);
        } else if is_dense {
            self.jump_through_table(value, runs, switch.default);
        } else if runs.len() > 3 {
            let middle = split_point(runs);
            let pivot = runs[middle].first;
            let (bounds, switch) = (decision.bounds.clone(), switch.clone());
            let above = self.defer(Decision {
                switch,
                left: start + middle..end,
                bounds: pivot..=*bounds.end(),
                ..decision
            });
            let below = self.defer(Decision {
                left: start..start + middle,
                bounds: *bounds.start()..=pivot - 1,
                ..decision
            });
            dag.branch(&self.chain, &dag.compare_with(value, Condition::Slt, pivot), below, above);
        } else if runs.len() == 1 && is_bounded {
            dag.jump(&self.chain, runs[0].target, &[]);
        } else {
            let rest = self.defer(Decision { left: start + 1..end, ..decision });
            dag.branch(
                &self.chain,
                &self.is_within(value, first, runs[0].last),
                runs[0].target,
                rest,
            );
        }
    }

    /// The block in which `decision` will be made.
    fn defer(&mut self, decision: Decision) -> Label {
        if decision.left.is_empty() {
            return decision.switch.default;
        }
        let label = self.dag.function().new_block();
        self.jobs.push((label, Job::Decide(Box::new(decision))));
        label
    }

    fn is_within(&self, value: &Value, first: i64, last: i64) -> Comparison {
        if first == last {
            return self.dag.compare_with(value, Condition::Eq, first);
        }
        let distance = self.dag.with_number(Op::Sub, value, first);
        self.dag.compare_with(&distance, Condition::Ule, last.wrapping_sub(first))
    }

    fn jump_through_table(&self, value: &Value, runs: &[Run], default: Label) {
        let (dag, pointer, first) = (self.dag, self.dag.pointer(), runs[0].first);
        let mut targets = Vec::new();
        for run in runs {
            targets.resize(run.first.abs_diff(first) as usize, default);
            targets.resize(run.last.abs_diff(first) as usize + 1, run.target);
        }
        let (table, address) = dag.function().new_jump_table(targets);
        let index = dag.with_number(Op::Sub, value, first);
        let target = if dag.target.jumps_by_index() {
            dag.zext(dag.legality.word(), &index)
        } else {
            let (address, index) = (dag.symbol(address), dag.zext(pointer, &index));
            let offset = dag.with_number(Op::Mul, &index, JumpTable::ENTRY_BYTES as i64);
            let entry = dag.binary(Op::Add, &address, &offset);
            let memory = Memory { is_invariant: true, ..Memory::aligned(ValueType::I32) };
            let distance = dag.load_as(Op::SextLoad, pointer, &dag.entry(), &entry, memory);
            dag.binary(Op::Add, &address, &distance)
        };
        dag.chained(Op::BrTable, ValueType::NONE, Payload::Index(table), &self.chain, &[&target]);
    }
}

fn distinct_targets(runs: &[Run]) -> Vec<Label> {
    let mut targets: Vec<_> = runs.iter().map(|run| run.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}

/// Where to halve `runs`: at the widest gap, which keeps dense groups whole, unless that would leave
/// the tree too deep.
fn split_point(runs: &[Run]) -> usize {
    let margin = (runs.len() / 16).max(1);
    let score = |&index: &usize| {
        let gap = runs[index].first.abs_diff(runs[index - 1].last);
        (gap.ilog2() / 3, index.min(runs.len() - index))
    };
    (margin..=runs.len() - margin).max_by_key(score).unwrap_or(runs.len() / 2)
}
