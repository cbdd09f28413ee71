//! Merges the steps of many rules into states that share what the rules have in common.

use crate::pattern::table::Slot;
use crate::pattern::table::state::{Automaton, NO_MATCH, Probe, State, StateId, Step};

/// The steps that are left of one rule. The last is an `Accept`.
pub(super) type Path<'a> = &'a [Step];

/// A state that may not be placed yet: an index into [`Layout::labels`].
type Label = StateId;

/// A switch may have this many entries for each case; beyond that, cases are tried in turn.
const MAX_SPARSENESS: usize = 32;

/// Lays out `paths`, so that the first of them to pass is the one accepted.
pub(super) fn build(paths: &mut [Path<'_>], arguments: Vec<Slot>) -> Automaton {
    let automaton = Automaton { arguments, ..Automaton::default() };
    let mut layout = Layout { automaton, labels: vec![NO_MATCH] };
    layout.alternatives(paths, 0);
    let Layout { mut automaton, labels } = layout;
    let failures = automaton.states.iter_mut().map(|state| &mut state.on_failure);
    failures.chain(&mut automaton.jumps).for_each(|label| *label = labels[*label as usize]);
    automaton
}

struct Layout {
    /// Its failures and jumps are labels until the end.
    automaton: Automaton,
    labels: Vec<StateId>,
}

impl Layout {
    fn new_label(&mut self) -> Label {
        self.labels.push(NO_MATCH);
        self.labels.len() as Label - 1
    }

    /// Makes `label` mean the next state.
    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.automaton.states.len() as StateId;
    }

    fn push(&mut self, step: Step, on_failure: Label) {
        self.automaton.states.push(State { step, on_failure });
    }

    /// Lays out states that try `paths` in order, and go to `exit` if all fail.
    fn alternatives(&mut self, mut paths: &mut [Path<'_>], exit: Label) {
        while let Some(&&[first, ..]) = paths.first() {
            if let Step::Accept(_) = first {
                return self.push(first, exit);
            }
            if paths.iter().all(|path| path[0] == first) {
                self.push(first, exit);
                advance(paths);
                continue;
            }
            let count = paths.iter().take_while(|path| go_together(first, path[0])).count();
            let (group, rest) = paths.split_at_mut(count);
            let next = if rest.is_empty() { exit } else { self.new_label() };
            match first {
                Step::Expect { slot, probe, .. } => self.cases(slot, probe, group, next),
                _ => self.alternatives(group, next),
            }
            if !rest.is_empty() {
                self.place(next);
            }
            paths = rest;
        }
    }

    /// Lays out paths that all start by probing one value. At most one answer is right, so those
    /// that expect different answers can be reordered.
    fn cases(&mut self, slot: Slot, probe: Probe, paths: &mut [Path<'_>], exit: Label) {
        paths.sort_by_key(|path| answer(path));
        let (lowest, highest) = (answer(paths[0]), answer(paths[paths.len() - 1]));
        let cases: Vec<_> = paths.chunk_by_mut(|a, b| answer(a) == answer(b)).collect();
        let count = u16::try_from(highest.abs_diff(lowest).saturating_add(1)).ok();
        let is_dense =
            |&count: &u16| cases.len() > 1 && usize::from(count) <= cases.len() * MAX_SPARSENESS;
        let (Ok(base), Some(count)) = (i32::try_from(lowest), count.filter(is_dense)) else {
            for case in cases {
                let next = (answer(case[0]) != highest).then(|| self.new_label());
                self.push(case[0][0], next.unwrap_or(exit));
                advance(case);
                self.alternatives(case, exit);
                next.into_iter().for_each(|next| self.place(next));
            }
            return;
        };
        let start = self.automaton.jumps.len();
        self.automaton.jumps.resize(start + count as usize, exit);
        self.push(Step::Switch { slot, probe, lowest: base, start: start as u32, count }, exit);
        for case in cases {
            let label = self.new_label();
            self.automaton.jumps[start + (answer(case[0]) - lowest) as usize] = label;
            self.place(label);
            advance(case);
            self.alternatives(case, exit);
        }
    }
}

/// Whether one state can serve for both steps.
fn go_together(a: Step, b: Step) -> bool {
    match (a, b) {
        (Step::Expect { slot, probe, .. }, Step::Expect { slot: other, probe: theirs, .. }) => {
            (slot, probe) == (other, theirs)
        }
        _ => a == b,
    }
}

fn answer(path: Path<'_>) -> i64 {
    match path[0] {
        Step::Expect { answer, .. } => answer,
        _ => unreachable!("cases start with a probe"),
    }
}

fn advance(paths: &mut [Path<'_>]) {
    paths.iter_mut().for_each(|path| *path = &path[1..]);
}
