//! The decision table's states.
//!
//! A state that passes goes on to the next one; a state that fails jumps to the first state of the
//! next candidate. Slots are assigned when the table is built, so matching keeps no stack.

use serde::{Deserialize, Serialize};

use super::{ComplexId, FeatureId, OperatorId, OutputSlot, PredicateId, RuleId, Slot};

/// The index of a state.
pub(in crate::pattern) type StateId = u32;

/// Where matching goes when no candidate is left.
pub(in crate::pattern) const NO_MATCH: StateId = StateId::MAX;

/// All states. Matching starts at the first, with the root in slot 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::pattern) struct Automaton {
    pub states: Vec<State>,
    /// The targets of every switch, end to end.
    pub jumps: Vec<StateId>,
    /// The operands of every predicate that takes some, end to end.
    pub arguments: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::pattern) struct State {
    pub step: Step,
    pub on_failure: StateId,
}

/// A question about a value whose answer, if it has one, is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::pattern) enum Probe {
    Operator,
    Type,
    /// The type of a later result of the value's node.
    ResultType(u8),
    Integer,
    CondCode,
    NamedType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::pattern) enum Step {
    /// Passes if the probe gives `answer`.
    Expect { slot: Slot, probe: Probe, answer: i64 },
    /// Jumps to `jumps[start + answer - lowest]`, if the answer is among the `count` from `lowest`.
    Switch { slot: Slot, probe: Probe, lowest: i32, start: u32, count: u16 },
    /// Puts the first `count` operands of `slot` into the slots from `first` on.
    Operands { slot: Slot, first: Slot, count: u16 },
    /// Passes if both slots hold the same value.
    Same(Slot, Slot),
    /// Passes if the predicate holds. Its operands are `count` of the arguments from `start` on.
    Predicate { slot: Slot, predicate: PredicateId, start: u32, count: u16 },
    /// Passes if the presence of the feature is as wanted.
    Feature { feature: FeatureId, wanted: bool },
    /// Passes if the node in `slot`, an operand of `user`, may become part of the root.
    Fold { slot: Slot, user: Slot, has_chain: bool },
    /// Passes if the complex pattern matches, and puts its outputs from `first` on.
    Complex { slot: Slot, user: Slot, pattern: ComplexId, first: OutputSlot },
    /// Ends the match.
    Accept(RuleId),
}

impl Step {
    pub fn operator(slot: Slot, operator: OperatorId) -> Self {
        Self::Expect { slot, probe: Probe::Operator, answer: operator.index() as i64 }
    }
}
