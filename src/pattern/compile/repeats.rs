//! Which rules a listing leaves out.
//!
//! Descriptions often say one thing twice, under different names. The second rule can never be
//! chosen, and llvm-tblgen drops it if it meets the first while sharing prefixes: that is, if every
//! rule between the two parts from them at a test that cannot go both ways. That depends on the
//! order of its tests, which is not ours, so [`Outline`] gives that order.

use std::cell::OnceCell;
use std::mem::discriminant;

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

/// A repeat is listed without looking if more rules of its operator than this lie between.
const MAX_DISTANCE: usize = 1024;

/// The rule of each of `paths` that is not dropped.
pub(super) fn listed(patterns: &Patterns<'_>, rules: &[Rule], paths: &[Path<'_>]) -> Vec<RuleId> {
    let paths = paths.iter().filter_map(|path| match path.split_last() {
        Some((&Step::Accept(id), tests)) => Some((id, tests)),
        _ => None,
    });
    let mut by_operator: FxHashMap<Step, Vec<RuleId>> = FxHashMap::default();
    paths.clone().for_each(|(id, tests)| by_operator.entry(tests[0]).or_default().push(id));

    let outlines = vec![OnceCell::new(); rules.len()];
    let mut judge = Judge { patterns, outlines: &outlines, types_go_first: FxHashMap::default() };
    let mut latest = FxHashMap::with_capacity_and_hasher(rules.len(), FxBuildHasher);
    let listed = paths.filter(|&(id, tests)| {
        let rule = &rules[id.index()];
        !latest.insert(tests, id).is_some_and(|twin: RuleId| {
            matches!(rule.result, Emit::Instruction { .. })
                && rules[twin.index()] == *rule
                && judge.meet(twin, id, tests[0], &by_operator[&tests[0]])
        })
    });
    listed.map(|(id, _)| id).collect()
}

struct Judge<'a, 'r> {
    patterns: &'a Patterns<'r>,
    outlines: &'a [OnceCell<Box<[Mark<'r>]>>],
    /// For an operator and a prefix, whether every rule that gets that far has a type to test.
    types_go_first: FxHashMap<(Step, &'a [Mark<'r>]), bool>,
}

impl<'a, 'r> Judge<'a, 'r> {
    /// Whether two equal rules meet. `peers` are all the rules of their operator, in order.
    fn meet(&mut self, first: RuleId, second: RuleId, operator: Step, peers: &[RuleId]) -> bool {
        let Self { patterns, outlines, .. } = *self;
        let outline = |id: RuleId| -> &'a [Mark<'r>] {
            let make = || Outline::of(&patterns.target, &patterns.candidates[id.index()]);
            outlines[id.index()].get_or_init(make)
        };
        let ours = outline(second);
        let mut parts = |theirs: &[Mark<'_>]| {
            let common = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
            let (prefix, rest) = ours.split_at(common);
            let excludes = |mark| nearby(&theirs[common..]).any(|it| it.contradicts(mark));
            let rivals = peers.iter().filter_map(|&peer| outline(peer).strip_prefix(prefix));
            let are_all_typed = || rivals.map(own_type).all(|mark| mark.is_some());
            rest.first().is_some_and(excludes)
                || own_type(rest).is_some_and(excludes)
                    && *self.types_go_first.entry((operator, prefix)).or_insert_with(are_all_typed)
        };
        let after = &peers[peers.partition_point(|&peer| peer <= first)..];
        let between = &after[..after.partition_point(|&peer| peer < second)];
        outline(first) == ours
            && between.len() <= MAX_DISTANCE
            && between.iter().all(|&other| parts(outline(other)))
    }
}

/// One thing that llvm-tblgen's matcher does at a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark<'r> {
    /// A test that has at most one right answer, on the node or on one of its operands.
    Choice(Option<usize>, Question<'r>),
    Predicate(RecordId),
    /// A test for `iPTR`, which rules no integer out.
    Pointer(Option<usize>),
    Capture(Option<usize>),
    /// A comparison with an earlier capture.
    Same(Option<usize>, usize),
    /// A move to an operand, or back.
    Move(Option<usize>),
    TakeGlue,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question<'r> {
    Operator(&'r str),
    Type(Option<TypeIndex>),
    Leaf(Head),
}

impl Mark<'_> {
    fn contradicts(&self, other: &Mark<'_>) -> bool {
        matches!((self, other), (Self::Choice(here, ours), Mark::Choice(there, theirs))
            if here == there && discriminant(ours) == discriminant(theirs) && ours != theirs)
    }
}

/// The first marks that concern one node, and so may be put in any order.
fn nearby<'a, 'r>(marks: &'a [Mark<'r>]) -> impl Iterator<Item = &'a Mark<'r>> {
    marks.iter().take_while(|mark| !matches!(mark, Mark::Move(_) | Mark::TakeGlue))
}

fn own_type<'a, 'r>(marks: &'a [Mark<'r>]) -> Option<&'a Mark<'r>> {
    nearby(marks).find(|mark| matches!(mark, Mark::Choice(None, Question::Type(_))))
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
            let is_open = index.is_some_and(|index| self.target.types.is_wildcard(index));
            self.marks.push(if is_open {
                Mark::Pointer(place)
            } else {
                Mark::Choice(place, Question::Type(index))
            });
        }
        self.marks.extend(moves.then_some(Mark::Move(None)));
    }
}
