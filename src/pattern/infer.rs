//! Type inference: narrows the types in trees until nothing more follows.

use std::cell::Cell;

use smallvec::SmallVec;

use super::print::{Shown, ShownTypes};
use super::target::{
    Binding, Constraint, ConstraintKind, Instruction, Operator, Role, Special, Target,
};
use super::tree::{Head, Name, Tree};
use super::types::{Relation, Types};
use crate::Node;

/// The named nodes of some trees, ordered by name and then by position.
pub(super) type Named<'a> = SmallVec<(Name, &'a Tree), 16>;

/// Finds the named nodes of `trees`.
pub(super) fn named(trees: &[Node<Tree>]) -> Named<'_> {
    let mut named = Named::new();
    for tree in trees {
        tree.walk(&mut |node| named.extend(node.name.map(|name| (name, node))));
    }
    named.sort_by_key(|&(name, _)| name);
    named
}

/// The first node called `name`.
pub(super) fn find<'a>(named: &[(Name, &'a Tree)], name: Name) -> Option<&'a Tree> {
    let &(found, node) = named.get(named.partition_point(|&(other, _)| other < name))?;
    (found == name).then_some(node)
}

/// One result of a node.
#[derive(Clone, Copy)]
struct Term<'a> {
    node: &'a Tree,
    types: &'a Cell<Types>,
}

impl<'a> Term<'a> {
    fn of(node: &'a Tree, result: usize) -> Option<Self> {
        Some(Self { node, types: node.types.get(result)? })
    }
}

pub(super) struct Inference<'t, 'r> {
    target: &'t Target<'r>,
    changed: bool,
    saw_bitconvert: bool,
    /// The first thing found wrong. Inference goes on regardless, since a fragment may be wrong in
    /// ways that its uses never meet.
    pub fault: Option<String>,
}

impl<'t, 'r> Inference<'t, 'r> {
    pub fn new(target: &'t Target<'r>) -> Self {
        Self { target, changed: false, saw_bitconvert: false, fault: None }
    }

    /// Infers the types of a pattern, whose `sources` all select `result`.
    pub fn pattern(&mut self, sources: &mut [Node<Tree>], result: &mut Node<Tree>) {
        loop {
            self.settle(sources, &[]);
            self.settle(std::slice::from_mut(result), &named(sources));
            for source in &*sources {
                for index in 0..source.types.len() {
                    if let Some((a, b)) = Term::of(source, index).zip(Term::of(result, index)) {
                        self.unify(a, b);
                    }
                }
            }
            // Between two instructions only the register class matters, so any of its types will do.
            let is_open = |tree: &Node<Tree>| tree.any_types(Types::is_ambiguous);
            if !self.changed && (sources.iter().any(is_open) || !self.pick_a_type(result)) {
                return;
            }
        }
    }

    /// Applies every rule to `trees` until none has any effect. Nodes of one name get the same
    /// types, and also those of that name in `inputs`.
    pub fn settle(&mut self, trees: &mut [Node<Tree>], inputs: &[(Name, &Tree)]) {
        loop {
            self.saw_bitconvert = false;
            self.reach_fixed_point(trees, inputs);
            let mut is_final = true;
            for tree in trees.iter_mut().filter(|_| self.saw_bitconvert) {
                if let Some(simpler) = self.without_idle_casts(tree) {
                    (*tree, is_final) = (simpler, false);
                }
            }
            if is_final {
                return;
            }
        }
    }

    fn reach_fixed_point(&mut self, trees: &[Node<Tree>], inputs: &[(Name, &Tree)]) {
        let named = named(trees);
        loop {
            self.changed = false;
            trees.iter().for_each(|tree| self.visit(tree));
            for group in named.chunk_by(|a, b| a.0 == b.0) {
                let terms = group.iter().filter_map(|&(_, node)| Term::of(node, 0));
                if let Some(given) = find(inputs, group[0].0).and_then(Tree::first_types) {
                    for term in terms.clone() {
                        // A result that is just `Class:$x` reuses the register, whatever its type.
                        if !(std::ptr::eq(term.node, &*trees[0]) && self.target.is_class(term.node))
                        {
                            self.restrict(term, Relation::Among, given);
                        }
                    }
                }
                terms.clone().zip(terms.skip(1)).for_each(|(a, b)| self.unify(a, b));
            }
            if !self.changed {
                return;
            }
        }
    }

    /// `tree` without the `bitconvert`s that convert nothing, if it has any.
    fn without_idle_casts(&self, tree: &Tree) -> Option<Node<Tree>> {
        if let [operand] = tree.children()
            && tree.name.is_none()
            && tree.first_types().is_some_and(Types::is_settled)
            && tree.first_types() == operand.first_types()
            && self.target.operator(tree).is_some_and(|operator| operator.is_bitconvert)
        {
            return Some(self.without_idle_casts(operand).unwrap_or_else(|| operand.clone()));
        }
        let simpler: SmallVec<_, 4> =
            tree.children().iter().map(|child| self.without_idle_casts(child)).collect();
        simpler.iter().any(Option::is_some).then(|| {
            let pairs = simpler.into_iter().zip(tree.children());
            let children = pairs.map(|(new, old)| new.unwrap_or_else(|| old.clone()));
            Node::new(tree.with_children(children.collect()))
        })
    }

    /// Settles the innermost instruction result that has several types left, if there is one.
    fn pick_a_type(&self, tree: &Tree) -> bool {
        if tree.children().iter().any(|child| self.pick_a_type(child)) {
            return true;
        }
        let open = tree.types.iter().find(|types| types.get().is_ambiguous());
        let open = open.filter(|_| self.target.instruction(tree).is_some());
        open.map(|types| types.set(self.target.types.pick(types.get()))).is_some()
    }

    fn visit(&mut self, tree: &Tree) {
        match (tree.head, Term::of(tree, 0)) {
            (Head::Integer(value), Some(term)) => self.visit_integer(term, value),
            (Head::Leaf(def), Some(term)) => {
                let types = self.target.leaf_types(def, tree.name.is_some());
                self.restrict(term, Relation::Among, types);
            }
            (Head::Applied(def), term) => {
                match (self.target.role(def), term) {
                    (Role::Operator(operator), _) => return self.visit_operator(tree, operator),
                    (Role::Instruction(instruction), _) => {
                        self.visit_instruction(tree, instruction)
                    }
                    (Role::Complex(complex), Some(term)) if !complex.is_untyped => {
                        self.restrict(term, Relation::Among, complex.types);
                    }
                    (Role::Transform, _) if tree.children().len() != 1 => {
                        self.complain(tree, format_args!("must have one operand"));
                    }
                    _ => {}
                }
                tree.children().iter().for_each(|child| self.visit(child));
            }
            _ => {}
        }
    }

    fn visit_integer(&mut self, term: Term<'_>, value: i64) {
        self.restrict(term, Relation::Integer, Types::UNKNOWN);
        if (-1..=1).contains(&value) || term.types.get().is_ambiguous() {
            return;
        }
        let table = &self.target.types;
        for index in table.all_modes().filter_map(|mode| table.first(term.types.get(), mode)) {
            // Either extension of the type's bits may give the value.
            let bits = table.value_types()[index].bits;
            if (1..32).contains(&bits) && !(-1..=1).contains(&(value >> (bits - 1))) {
                self.complain(term.node, format_args!("is out of range for its type"));
            }
        }
    }

    fn visit_operator(&mut self, tree: &Tree, operator: &Operator<'r>) {
        if let Some(wanted) = operator.operands.filter(|&wanted| wanted != tree.children().len()) {
            let wanted = wanted - usize::from(operator.intrinsic.is_some());
            return self.complain(tree, format_args!("must have {wanted} operands"));
        }
        self.saw_bitconvert |= operator.is_bitconvert;
        tree.children().iter().for_each(|child| self.visit(child));
        for &constraint in &operator.constraints {
            if self.enforce(tree, constraint).is_none() {
                self.complain(tree, format_args!("lacks an operand that its type profile needs"));
            }
        }
    }

    /// Returns `None` if a term that the constraint speaks of is missing.
    fn enforce(&mut self, tree: &Tree, constraint: Constraint) -> Option<()> {
        let term = |number: usize| match number.checked_sub(tree.types.len()) {
            None => Term::of(tree, number),
            Some(operand) => Term::of(tree.children().get(operand)?, 0),
        };
        let subject = term(constraint.subject)?;
        match constraint.kind {
            ConstraintKind::Fixed(relation, types) => self.restrict(subject, relation, types),
            ConstraintKind::SameAs(other) => self.unify(subject, term(other)?),
            ConstraintKind::Between(relation, other) => {
                let (other, before) = (term(other)?, subject.types.get());
                self.restrict(subject, relation, other.types.get());
                self.restrict_second(before, relation, other);
            }
            ConstraintKind::HasLanes(lanes) => {
                self.restrict_second(lanes, Relation::LaneOf, subject);
            }
            ConstraintKind::NamesNarrower(other) => {
                let named = self.target.named_types(subject.node)?;
                self.restrict_second(named, Relation::Narrower, term(other)?);
            }
        }
        Some(())
    }

    fn visit_instruction(&mut self, tree: &Tree, instruction: &Instruction) {
        let target = self.target;
        let outputs = &instruction.formals[..instruction.outputs.min(instruction.written.get())];
        let declared = outputs.iter().map(|formal| target.operand(formal.def).whole.types);
        for (result, types) in declared.chain(instruction.implicit).enumerate() {
            if let Some(term) = Term::of(tree, result) {
                self.restrict(term, Relation::Among, types);
            }
        }
        match (instruction.special, tree.children()) {
            (Some(Special::InsertSubregister), [whole, ..]) => {
                if let Some((result, whole)) = Term::of(tree, 0).zip(Term::of(whole, 0)) {
                    self.unify(result, whole);
                }
            }
            (Some(Special::RegisterSequence), children) if !self.is_sequence(children) => {
                let form = "a register class, then pairs of a value and a subregister index";
                self.complain(tree, format_args!("must have {form}"));
            }
            _ => {}
        }
        let outcome = target.bind(instruction, tree.children(), |binding| {
            if let Binding::Given(child, place) = binding {
                match Term::of(child, 0) {
                    Some(term) => self.restrict(term, Relation::Among, place.types),
                    None => self.complain(child, format_args!("has no result to be an operand")),
                }
            }
        });
        if let Err(problem) = outcome {
            self.complain(tree, format_args!("has {problem}"));
        }
    }

    fn is_sequence(&self, operands: &[Node<Tree>]) -> bool {
        let role = |tree: &Tree| self.target.role_of(tree);
        let is_pair = |pair: &[Node<Tree>]| matches!(pair, [_, index] if matches!(role(index), Some(Role::Subregister)));
        matches!(operands, [class, pairs @ ..] if matches!(role(class), Some(Role::RegisterClass(_)))
            && !pairs.is_empty()
            && pairs.chunks(2).all(is_pair))
    }

    fn unify(&mut self, a: Term<'_>, b: Term<'_>) {
        self.restrict(a, Relation::Among, b.types.get());
        self.restrict(b, Relation::Among, a.types.get());
    }

    /// Narrows `term` so that it can be in `relation` to `other`.
    #[inline]
    fn restrict(&mut self, term: Term<'_>, relation: Relation, other: Types) {
        let (narrowed, _) = self.target.types.relate(relation, term.types.get(), other);
        self.store(term, narrowed, relation, other);
    }

    /// Narrows `term` so that `other` can be in `relation` to it.
    fn restrict_second(&mut self, other: Types, relation: Relation, term: Term<'_>) {
        let (_, narrowed) = self.target.types.relate(relation, other, term.types.get());
        self.store(term, narrowed, relation, other);
    }

    /// Records that `term` has only the types `narrowed`, because of its relation to `other`.
    #[inline]
    fn store(&mut self, term: Term<'_>, narrowed: Types, relation: Relation, other: Types) {
        if narrowed != term.types.get() {
            if narrowed.is_impossible() {
                self.contradict(term.node, relation, other);
            }
            term.types.set(narrowed);
            self.changed = true;
        }
    }

    #[cold]
    fn contradict(&mut self, node: &Tree, relation: Relation, other: Types) {
        let other = ShownTypes { target: self.target, types: other, mode: None };
        let need = match relation {
            Relation::Among => format!("must have a type in {other}"),
            Relation::Integer => "must have a legal integer type".into(),
            Relation::Float => "must have a legal floating-point type".into(),
            Relation::Vector => "must have a legal vector type".into(),
            Relation::Narrower => format!("is not ordered by width as needed against {other}"),
            Relation::LaneOf => format!("and {other} must be a vector and its lane"),
            Relation::PartOf => format!("and {other} must be a vector and a part of it"),
            Relation::SameLanes => format!("must have as many lanes as {other}"),
            Relation::SameSize => format!("must be as large as {other}"),
        };
        self.complain(node, format_args!("{need}: a type contradiction"));
    }

    #[cold]
    fn complain(&mut self, tree: &Tree, problem: std::fmt::Arguments<'_>) {
        let shown = Shown { target: self.target, tree, mode: None };
        self.fault.get_or_insert_with(|| format!("`{shown}` {problem}"));
    }
}
