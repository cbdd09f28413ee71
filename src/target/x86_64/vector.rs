//! Vectors, in SSE2.

use crate::dag::{Dag, Legality, Predicate, Replacement, Transform, Value, ValueType};

pub(super) fn set_actions(_: &mut Legality) {}

pub(super) fn lower(_: &Dag, _: &Value) -> Option<Replacement> {
    None
}

pub(super) fn predicate(_: &str) -> Option<Predicate> {
    None
}

pub(super) fn transform(_: &str) -> Option<Transform> {
    None
}

pub(super) fn vetoes(_: &str, _: ValueType) -> bool {
    false
}
