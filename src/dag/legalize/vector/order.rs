//! The order in which operations on the target's own vectors are lowered.

use std::collections::BinaryHeap;

use crate::dag::{Dag, Op, Value};
use crate::machine::Origin;

/// Operations that wait until all types are legal, and are then lowered users first. So a shift
/// still sees that its count is a splat, and a shuffle that its lanes are small.
#[derive(Default)]
pub(in crate::dag::legalize) struct Postponed(BinaryHeap<(Turn, Origin, usize)>);

/// Greater ones come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Lanes,
    Vectors,
    Operations,
}

impl Postponed {
    /// Keeps `node` for later if it should wait, and says whether it did.
    #[inline]
    pub fn takes(&mut self, dag: &Dag, node: &Value) -> bool {
        let turn = match node.op() {
            Op::ConstantFP if node.users().any(|user| user.ty().is_vector()) => Turn::Lanes,
            _ if !dag.legality.key(node).is_vector() => return false,
            Op::BuildVector => Turn::Vectors,
            _ => Turn::Operations,
        };
        let waits = !node.has_chain() && dag.legality.holds_all(node);
        if waits {
            self.0.push((turn, node.origin(), node.id()));
        }
        waits
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the node whose turn it is, unless that has been erased.
    pub fn next(&mut self, dag: &Dag) -> Option<Value> {
        dag.get(self.0.pop()?.2)
    }
}
