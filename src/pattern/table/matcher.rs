//! The interpreter of decision tables.

use super::state::{Probe, State, Step};
use super::{
    ComplexId, CondCodeId, FeatureId, OperatorId, OutputSlot, PredicateId, Rule, RuleId, Slot,
    Table, TypeId,
};

/// A graph that a [`Table`] can be matched against.
///
/// Ids index the lists of that table. `None` means that the value has no such property, or that the
/// table does not list it. Operands are assumed to have the types that their operator's profile
/// gives them, so only the types that it leaves open are checked.
pub trait Subject {
    /// A handle to one result of a node. It should be cheap to clone.
    type Value: Clone;
    /// An operand that a complex pattern yields.
    type Output;

    /// The operator of the value's node, if the value is its first result.
    fn operator(&self, value: &Self::Value) -> Option<OperatorId>;

    /// The value's type. A root is given by its first result.
    fn value_type(&self, value: &Self::Value) -> Option<TypeId>;

    /// An operand of the value's node. The chain is not counted.
    fn operand(&self, value: &Self::Value, index: usize) -> Option<Self::Value>;

    /// The value of an integer constant, sign-extended from the width of its type.
    fn integer(&self, value: &Self::Value) -> Option<i64>;

    /// The comparison that a condition code operand stands for.
    fn cond_code(&self, value: &Self::Value) -> Option<CondCodeId>;

    /// Whether two handles are the same value.
    fn same(&self, a: &Self::Value, b: &Self::Value) -> bool;

    /// Whether a predicate holds of a value whose shape and type have matched.
    fn predicate(&mut self, predicate: PredicateId, value: &Self::Value) -> bool;

    /// Takes `value` apart and pushes the pattern's outputs, or returns false. `user` is the node
    /// that it is an operand of, or the value itself at the root. Asked last, when the rest of a
    /// rule has matched.
    fn complex(
        &mut self,
        pattern: ComplexId,
        value: &Self::Value,
        user: &Self::Value,
        outputs: &mut Vec<Self::Output>,
    ) -> bool;

    /// Whether `inner`, an operand of `user`, may be computed as part of `root`. Asked of each
    /// matched node below the root that has operands or a chain.
    fn can_fold(
        &mut self,
        inner: &Self::Value,
        user: &Self::Value,
        root: &Self::Value,
        has_chain: bool,
    ) -> bool;

    /// The type of a later result of the value's node. Only operators with several results need it.
    fn result_type(&self, _value: &Self::Value, _result: usize) -> Option<TypeId> {
        None
    }

    /// The type that an operand stands for, as `i8` does in `(sext_inreg $x, i8)`.
    fn named_type(&self, _value: &Self::Value) -> Option<TypeId> {
        None
    }

    /// Whether the processor has a feature, or is in a hardware mode.
    fn feature(&self, _feature: FeatureId) -> bool {
        true
    }

    /// [`predicate`](Self::predicate), for a fragment that sets `PredicateCodeUsesOperands`.
    /// `operands` are the values that its parameters matched.
    fn predicate_with_operands(
        &mut self,
        predicate: PredicateId,
        value: &Self::Value,
        _operands: impl Iterator<Item = Self::Value>,
    ) -> bool {
        self.predicate(predicate, value)
    }
}

/// The buffers that matching needs. Keep one, and matches stop allocating.
#[derive(Debug)]
pub struct Matcher<V, O> {
    values: Vec<V>,
    outputs: Vec<O>,
}

impl<V, O> Default for Matcher<V, O> {
    fn default() -> Self {
        Self { values: Vec::new(), outputs: Vec::new() }
    }
}

impl<V: Clone, O> Matcher<V, O> {
    /// Finds the best rule of `table` that matches the tree at `root`.
    pub fn find<'a, S: Subject<Value = V, Output = O>>(
        &'a mut self,
        table: &'a Table,
        subject: &mut S,
        root: V,
    ) -> Option<Match<'a, V, O>> {
        self.clear();
        let Self { values, outputs } = self;
        values.push(root);
        let automaton = &table.automaton;
        let mut at = 0;
        loop {
            let State { step, on_failure } = *automaton.states.get(at as usize)?;
            let passed = match step {
                Step::Expect { slot, probe, answer } => {
                    ask(subject, probe, &values[slot.index()]) == Some(answer)
                }
                Step::Switch { slot, probe, lowest, start, count } => {
                    let case = ask(subject, probe, &values[slot.index()])
                        .map(|answer| answer.wrapping_sub(lowest.into()) as u64)
                        .filter(|&case| case < count.into());
                    at = case
                        .map_or(on_failure, |case| automaton.jumps[start as usize + case as usize]);
                    continue;
                }
                Step::Operands { slot, first, count } => {
                    values.truncate(first.index());
                    (0..count as usize).all(|index| {
                        let operand = subject.operand(&values[slot.index()], index);
                        operand.map(|operand| values.push(operand)).is_some()
                    })
                }
                Step::Same(a, b) => subject.same(&values[a.index()], &values[b.index()]),
                Step::Predicate { slot, predicate, count: 0, .. } => {
                    subject.predicate(predicate, &values[slot.index()])
                }
                Step::Predicate { slot, predicate, start, count } => {
                    let slots = &automaton.arguments[start as usize..][..count as usize];
                    let operands = slots.iter().map(|slot| values[slot.index()].clone());
                    subject.predicate_with_operands(predicate, &values[slot.index()], operands)
                }
                Step::Feature { feature, wanted } => subject.feature(feature) == wanted,
                Step::Fold { slot, user, has_chain } => {
                    let (inner, user) = (&values[slot.index()], &values[user.index()]);
                    subject.can_fold(inner, user, &values[0], has_chain)
                }
                Step::Complex { slot, user, pattern, first } => {
                    outputs.truncate(first.index());
                    subject.complex(pattern, &values[slot.index()], &values[user.index()], outputs)
                }
                Step::Accept(id) => {
                    return Some(Match { id, rule: &table.rules[id.index()], values, outputs });
                }
            };
            at = if passed { at + 1 } else { on_failure };
        }
    }

    /// Drops the handles that the last match left in the buffers.
    pub fn clear(&mut self) {
        self.values.clear();
        self.outputs.clear();
    }
}

#[inline(always)]
fn ask<S: Subject>(subject: &S, probe: Probe, value: &S::Value) -> Option<i64> {
    let index = match probe {
        Probe::Operator => subject.operator(value)?.index(),
        Probe::Type => subject.value_type(value)?.index(),
        Probe::ResultType(result) => subject.result_type(value, result.into())?.index(),
        Probe::Integer => return subject.integer(value),
        Probe::CondCode => subject.cond_code(value)?.index(),
        Probe::NamedType => subject.named_type(value)?.index(),
    };
    Some(index as i64)
}

/// A rule that matched, with what it captured.
#[derive(Debug)]
pub struct Match<'a, V, O> {
    /// The rule's place in the table.
    pub id: RuleId,
    /// The rule.
    pub rule: &'a Rule,
    values: &'a [V],
    outputs: &'a [O],
}

impl<'a, V, O> Match<'a, V, O> {
    /// The value in a slot that the rule names.
    pub fn value(&self, slot: Slot) -> &'a V {
        &self.values[slot.index()]
    }

    /// An output of a complex pattern that the rule names.
    pub fn output(&self, slot: OutputSlot) -> &'a O {
        &self.outputs[slot.index()]
    }

    /// The matched nodes that have chains, outermost first.
    pub fn chains(&self) -> impl ExactSizeIterator<Item = &'a V> + Clone + use<'a, V, O> {
        let values = self.values;
        self.rule.chains.iter().map(move |slot| &values[slot.index()])
    }
}
