//! Which rules a listing leaves out.
//!
//! Descriptions often say one thing twice, under different names. The second rule can never be
//! chosen, and llvm-tblgen drops it if it meets the first while sharing prefixes: that is, if every
//! rule between the two parts from them at a test that cannot go both ways. That depends on the
//! order of its tests, which is not ours, so [`Outline`] gives that order.

use std::cell::OnceCell;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::automaton::Path;
use crate::pattern::Patterns;
use crate::pattern::order::Candidate;
use crate::pattern::table::state::Step;
use crate::pattern::table::{Emit, Rule, RuleId};
use crate::pattern::target::{Role, Target};
use crate::pattern::tree::{Head, Name, Tree};
use crate::pattern::types::{Mode, TypeIndex};
use crate::tablegen::RecordId;

/// The rule of each of `paths` that is not dropped.
pub(super) fn listed(patterns: &Patterns<'_>, rules: &[Rule], paths: &[Path<'_>]) -> Vec<RuleId> {
    let outlines: Vec<OnceCell<Box<[Mark<'_>]>>> = vec![OnceCell::new(); rules.len()];
    let outline = |id: RuleId| {
        let candidate = &patterns.candidates[id.index()];
        outlines[id.index()].get_or_init(|| Outline::of(&patterns.target, candidate))
    };
    let mut by_operator: FxHashMap<Step, Vec<RuleId>> = FxHashMap::default();
    let mut latest = FxHashMap::with_capacity_and_hasher(paths.len(), FxBuildHasher);
    let mut listed = Vec::with_capacity(paths.len());
    for path in paths {
        let Some((&Step::Accept(id), tests)) = path.split_last() else { continue };
        let peers = by_operator.entry(tests[0]).or_default();
        let twin = latest.insert(tests, peers.len()).filter(|&twin| {
            let (rule, twin) = (&rules[id.index()], peers[twin]);
            matches!(rule.result, Emit::Instruction { .. })
                && rules[twin.index()] == *rule
                && outline(twin) == outline(id)
        });
        let parts = |&other: &RuleId| exclude_each_other(outline(id), outline(other));
        if !twin.is_some_and(|twin| peers[twin + 1..].iter().all(parts)) {
            listed.push(id);
        }
        peers.push(id);
    }
    listed
}

/// One thing that llvm-tblgen's matcher does at a node.
#[derive(Clone, Copy, PartialEq)]
enum Mark<'r> {
    /// A test that has at most one right answer, on the node or on one of its operands.
    Choice(Option<usize>, Question<'r>),
    Predicate(RecordId),
    Capture(Option<usize>),
    /// A comparison with an earlier capture.
    Same(Option<usize>, usize),
    /// A move to an operand, or back.
    Move(Option<usize>),
    TakeGlue,
}

#[derive(Clone, Copy, PartialEq)]
enum Question<'r> {
    Operator(&'r str),
    Type(Option<TypeIndex>),
    Leaf(Head),
}

/// Whether two outlines first differ in a way that no graph can satisfy both of.
fn exclude_each_other(a: &[Mark<'_>], b: &[Mark<'_>]) -> bool {
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[common..], &b[common..]);
    // Tests on one node may be made in any order.
    let is_local = |mark: &&Mark<'_>| !matches!(mark, Mark::Move(_) | Mark::TakeGlue);
    let contradicts = |ours: &Mark<'_>| {
        b.iter().take_while(is_local).any(|theirs| match (ours, theirs) {
            (Mark::Choice(here, ours), Mark::Choice(there, theirs)) => {
                let is_same_question =
                    std::mem::discriminant(ours) == std::mem::discriminant(theirs);
                here == there && is_same_question && ours != theirs
            }
            _ => false,
        })
    };
    let is_own_type = |mark: &&Mark<'_>| matches!(mark, Mark::Choice(None, Question::Type(_)));
    a.first().into_iter().chain(a.iter().take_while(is_local).find(is_own_type)).any(contradicts)
}

/// Lists the marks of a source tree: at each node its operator, operands, predicates and type.
struct Outline<'a, 'r> {
    target: &'a Target<'r>,
    mode: Mode,
    marks: Vec<Mark<'r>>,
    names: IndexSet<Name, FxBuildHasher>,
}

impl<'a, 'r> Outline<'a, 'r> {
    fn of(target: &'a Target<'r>, candidate: &Candidate) -> Box<[Mark<'r>]> {
        let (marks, names) = Default::default();
        let mut outline = Self { target, mode: candidate.mode, marks, names };
        outline.add(&candidate.source, None, false);
        outline.marks.into()
    }

    /// Adds the marks of `tree`, which is the root or else the given operand.
    fn add(&mut self, tree: &Tree, operand: Option<usize>, is_type_implied: bool) {
        let role = self.target.role_of(tree);
        if let Some(name) = tree.name
            && let (first, false) = self.names.insert_full(name)
        {
            return self.marks.push(Mark::Same(operand, first));
        }
        if tree.name.is_some() || matches!(role, Some(Role::Complex(_) | Role::Register(_))) {
            self.marks.push(Mark::Capture(operand));
        }
        let operator = self.target.operator(tree);
        let moves = operand.is_some() && (operator.is_some() || tree.has_predicates());
        self.marks.extend(moves.then_some(Mark::Move(operand)));
        let place = operand.filter(|_| !moves);
        if let Some(operator) = operator {
            let question = operand.map(|_| Question::Operator(operator.opcode));
            self.marks.extend(question.map(|question| Mark::Choice(None, question)));
            self.marks.extend(operator.properties.takes_glue.then_some(Mark::TakeGlue));
            for (position, child) in tree.children().iter().enumerate() {
                self.add(child, Some(position), operator.implies_operand(position, child));
            }
        } else if tree.name.is_none() && !matches!(role, Some(Role::Complex(_) | Role::Anything)) {
            self.marks.push(Mark::Choice(place, Question::Leaf(tree.head)));
        }
        self.marks.extend(tree.predicates_in_order().map(|it| Mark::Predicate(it.fragment.def)));
        if let Some(types) = tree.first_types().filter(|_| !is_type_implied)
            && types != self.target.other
            && !operator.is_some_and(|operator| operator.implies(0, types))
        {
            let index = self.target.types.first(types, self.mode);
            self.marks.push(Mark::Choice(place, Question::Type(index)));
        }
        self.marks.extend(moves.then_some(Mark::Move(None)));
    }
}
