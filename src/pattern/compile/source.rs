//! Lowers a source tree to the steps that match it.
//!
//! Cheap tests of shape and type come first, from the root down. Whether nodes may be folded, and
//! what complex patterns yield, is asked only when all else has matched.

use smallvec::SmallVec;

use super::lists::Lists;
use crate::diagnostic::Diagnostic;
use crate::pattern::order::Candidate;
use crate::pattern::print::Shown;
use crate::pattern::table::state::{Probe, Step};
use crate::pattern::table::{OperatorId, OutputSlot, RegisterId, Slot};
use crate::pattern::target::{Complex, Operator, Role, Target};
use crate::pattern::tree::{Alias, Head, Name, Tree};
use crate::pattern::types::{Mode, TypeIndex, Types, ValueType};
use crate::pattern::{Patterns, Result};
use crate::tablegen::{List, Record, RecordId};

/// A node of the source, and where a match finds it.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub tree: &'a Tree,
    pub slot: Slot,
    /// The slot of its parent; at the root, its own.
    user: Slot,
}

/// The state of lowering one candidate.
pub(super) struct Lowering<'a, 'r> {
    pub patterns: &'a Patterns<'r>,
    pub target: &'a Target<'r>,
    owner: Record<'r>,
    mode: Mode,
    pub lists: &'a mut Lists<'r>,
    steps: &'a mut Vec<Step>,
    arguments: &'a mut Vec<Slot>,
    slots: usize,
    /// The first node of each name.
    pub named: SmallVec<(Name, Visit<'a>), 8>,
    /// The names of outputs of complex patterns, each with the range of outputs that it may mean.
    pub outputs: SmallVec<(Name, usize, usize), 4>,
    aliases: Vec<(Alias, Slot)>,
    folds: SmallVec<Step, 4>,
    complex: SmallVec<(Visit<'a>, RecordId, &'a Complex<'r>), 2>,
    pub chains: Vec<Slot>,
    pub register_inputs: Vec<(RegisterId, Slot)>,
}

impl<'a, 'r> Lowering<'a, 'r> {
    pub fn new(
        patterns: &'a Patterns<'r>,
        candidate: &Candidate,
        lists: &'a mut Lists<'r>,
        steps: &'a mut Vec<Step>,
        arguments: &'a mut Vec<Slot>,
    ) -> Self {
        Self {
            patterns,
            target: &patterns.target,
            owner: patterns.definitions[candidate.definition].def,
            mode: candidate.mode,
            lists,
            steps,
            arguments,
            slots: 1,
            named: SmallVec::new(),
            outputs: SmallVec::new(),
            aliases: Vec::new(),
            folds: SmallVec::new(),
            complex: SmallVec::new(),
            chains: Vec::new(),
            register_inputs: Vec::new(),
        }
    }

    pub fn refuse(&self, tree: &Tree, problem: &str) -> Diagnostic {
        let shown = Shown { target: self.target, tree, mode: Some(self.mode) };
        self.owner.error(format!("`{shown}` {problem}"))
    }

    /// The def that has the given name, which `tree` needs.
    pub fn builtin(&self, name: &str, tree: &Tree) -> Result<Record<'r>> {
        let def = self.target.records.def(name);
        def.ok_or_else(|| self.refuse(tree, &format!("needs a def named `{name}`")))
    }

    pub fn type_of(&self, types: Types) -> Option<TypeIndex> {
        self.target.types.first(types, self.mode)
    }

    fn value_type(&self, tree: &Tree) -> Option<&'a ValueType<'r>> {
        Some(&self.target.types.value_types()[self.type_of(tree.first_types()?)?])
    }

    /// The operators that can head `root`: at least one.
    pub fn root_operators(&mut self, root: &Tree) -> Result<SmallVec<OperatorId, 4>> {
        let nodes = match (root.head, self.target.role_of(root)) {
            (_, Some(Role::Operator(operator))) => {
                return Ok(SmallVec::from([self.lists.operator(operator.opcode)]));
            }
            (_, Some(Role::Complex(complex))) if !complex.roots.is_empty() => &complex.roots[..],
            (Head::Integer(_), _) => &[self.builtin("imm", root)?],
            (_, Some(Role::UniformVector)) => {
                let is_scalable = self.value_type(root).is_some_and(|it| it.is_scalable);
                &[self.builtin(if is_scalable { "splat_vector" } else { "build_vector" }, root)?]
            }
            _ => return Err(self.refuse(root, "does not say which operators it can match")),
        };
        nodes.iter().map(|node| Ok(self.lists.operator(node.string("Opcode")?))).collect()
    }

    fn expect(&mut self, slot: Slot, probe: Probe, index: usize) {
        self.steps.push(Step::Expect { slot, probe, answer: index as i64 });
    }

    /// Adds the steps for a whole source tree, but for its operator.
    pub fn match_tree(&mut self, tree: &'a Tree) -> Result<()> {
        self.visit(Visit { tree, slot: Slot::new(0), user: Slot::new(0) }, false)
    }

    fn visit(&mut self, visit: Visit<'a>, is_type_implied: bool) -> Result<()> {
        let Visit { tree, slot, .. } = visit;
        self.aliases.extend(tree.aliases.iter().map(|&alias| (alias, slot)));
        if let Some(first) = self.twin(tree) {
            if !tree.is_leaf() && tree.head != first.tree.head {
                return Err(self.refuse(tree, "has the name of an earlier node of another kind"));
            }
            self.steps.push(Step::Same(slot, first.slot));
            let has_more_tests = !tree.predicate_keys().eq(first.tree.predicate_keys());
            return if has_more_tests { self.test_predicates(visit) } else { Ok(()) };
        }
        self.named.extend(tree.name.map(|name| (name, visit)));

        if let Some(types) = tree.first_types().filter(|_| !is_type_implied) {
            self.expect_type(slot, Probe::Type, types, tree)?;
        }
        match (tree.head, self.target.role_of(tree)) {
            (_, Some(Role::Operator(operator))) => self.visit_operator(visit, operator)?,
            (Head::Leaf(def) | Head::Applied(def), Some(Role::Complex(complex))) => {
                self.complex.push((visit, def, complex));
            }
            (Head::Integer(value), _) => {
                let bits = self.value_type(tree).map_or(0, |it| it.bits);
                let spare = if bits == 0 { 0 } else { 64u64.saturating_sub(bits) };
                let fits = spare == 0 || (-1..=1).contains(&(value >> (bits - 1)));
                let answer = if fits { value << spare >> spare } else { value };
                self.steps.push(Step::Expect { slot, probe: Probe::Integer, answer });
            }
            (_, Some(&Role::ValueType(types))) if tree.name.is_none() => {
                self.expect_type(slot, Probe::NamedType, types, tree)?;
            }
            (Head::Leaf(def), Some(Role::CondCode)) => {
                self.expect(slot, Probe::CondCode, self.lists.place(def));
            }
            (Head::Leaf(def), Some(Role::Register(_))) => {
                self.register_inputs.push((self.lists.register(def), slot));
            }
            (Head::Leaf(def), Some(Role::UniformVector)) => {
                self.test(slot, self.target.records.record(def), self.arguments.len());
            }
            (
                _,
                Some(Role::Instruction(_) | Role::Transform | Role::NoRegister | Role::Undefined),
            ) => {
                return Err(self.refuse(tree, "can only be in a result"));
            }
            _ => {}
        }
        self.test_predicates(visit)
    }

    /// An earlier node that must be the same value as `tree`: one with its name, or a complex
    /// pattern whose outputs have the same names.
    fn twin(&self, tree: &Tree) -> Option<Visit<'a>> {
        let namesake = tree.name.and_then(|name| self.named.iter().find(|it| it.0 == name));
        namesake.map(|it| it.1).or_else(|| {
            let names = |tree: &Tree| tree.children().iter().map(|it| it.name).collect::<Vec<_>>();
            let mut earlier = self.complex.iter().map(|it| it.0).filter(|_| !tree.is_leaf());
            earlier.find(|other| other.tree.head == tree.head && names(other.tree) == names(tree))
        })
    }

    fn visit_operator(&mut self, visit: Visit<'a>, operator: &Operator<'r>) -> Result<()> {
        let Visit { tree, slot, user } = visit;
        let (children, has_chain) = (tree.children(), operator.properties.has_chain);
        if slot != user {
            self.steps.push(Step::operator(slot, self.lists.operator(operator.opcode)));
            if has_chain || !children.is_empty() {
                self.folds.push(Step::Fold { slot, user, has_chain });
            }
        }
        self.chains.extend(has_chain.then_some(slot));
        for (result, types) in (0..=u8::MAX).zip(&tree.types).skip(1) {
            if !operator.implies(result.into(), types.get()) {
                self.expect_type(slot, Probe::ResultType(result), types.get(), tree)?;
            }
        }
        let first = self.slots;
        self.slots += children.len();
        if !children.is_empty() {
            let count = children.len() as u16;
            self.steps.push(Step::Operands { slot, first: Slot::new(first), count });
        }
        for (position, child) in children.iter().enumerate() {
            if child.types.is_empty() {
                return Err(self.refuse(child, "has no result to be an operand"));
            }
            let visit = Visit { tree: child, slot: Slot::new(first + position), user: slot };
            self.visit(visit, operator.implies_operand(position, child))?;
        }
        Ok(())
    }

    fn expect_type(&mut self, slot: Slot, probe: Probe, types: Types, tree: &Tree) -> Result<()> {
        match self.type_of(types) {
            _ if types == self.target.other => {}
            Some(index) if self.target.types.is_wildcard(index) => {
                self.test(slot, self.builtin("iPTR", tree)?, self.arguments.len());
            }
            Some(index) => self.expect(slot, probe, index),
            None => {}
        }
        Ok(())
    }

    fn test_predicates(&mut self, Visit { tree, slot, .. }: Visit<'a>) -> Result<()> {
        for predicate in tree.predicates_in_order() {
            let start = self.arguments.len();
            for &parameter in predicate.fragment.parameters.iter().filter(|_| predicate.scope != 0)
            {
                let alias = Alias { scope: predicate.scope, parameter };
                let found = self.aliases.iter().rfind(|it| it.0 == alias);
                let problem = "does not match every operand that its predicate takes";
                self.arguments.push(found.ok_or_else(|| self.refuse(tree, problem))?.1);
            }
            self.test(slot, self.target.records.record(predicate.fragment.def), start);
        }
        Ok(())
    }

    /// Adds the predicate `def`, whose operands are the arguments from `start` on.
    fn test(&mut self, slot: Slot, def: Record<'r>, start: usize) {
        let count = (self.arguments.len() - start) as u16;
        let start = if count == 0 { 0 } else { start as u32 };
        self.steps.push(Step::Predicate {
            slot,
            predicate: self.lists.predicate(def),
            start,
            count,
        });
    }

    /// Adds a test for each of a definition's `Predicates` that has a condition.
    pub fn require_features(&mut self, features: List<'r>) {
        let needed = self.lists.features(features).iter();
        self.steps.extend(needed.map(|&feature| Step::Feature { feature, wanted: true }));
    }

    pub fn require_mode(&mut self, mode: Mode, wanted: bool) {
        let feature = self.lists.mode(self.target.types.modes[mode - 1]);
        self.steps.push(Step::Feature { feature, wanted });
    }

    /// Adds the steps that were put off.
    pub fn finish_match(&mut self) -> Result<()> {
        self.steps.extend_from_slice(&self.folds);
        let mut first = 0;
        for (Visit { tree, slot, user }, def, complex) in std::mem::take(&mut self.complex) {
            if complex.properties.has_chain {
                self.steps.extend((slot != user).then_some(Step::Fold {
                    slot,
                    user,
                    has_chain: true,
                }));
                self.chains.push(slot);
            }
            let pattern =
                self.lists.complex_pattern(self.target.records.record(def), complex.outputs);
            self.steps.push(Step::Complex { slot, user, pattern, first: OutputSlot::new(first) });
            let end = first + complex.outputs;
            self.outputs
                .extend(tree.name.filter(|_| tree.is_leaf()).map(|name| (name, first, end)));
            for child in tree.children() {
                let name = child.name.ok_or_else(|| self.refuse(child, "needs a name"))?;
                self.outputs.push((name, first, end));
                first += self.target.width(child);
            }
            first = end;
        }
        Ok(())
    }
}
