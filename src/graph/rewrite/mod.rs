//! A worklist rewriter that always ends.
//!
//! A [`Rewriter`] applies named [`Rules`] to any graph that implements [`Rewrite`], until none
//! applies. If rules undo each other it notices the repeat, stops them at that place, and names them
//! in its [`Report`]. Rules that never repeat themselves run into a budget linear in the graph's size.

mod history;
mod report;
mod rewriter;
mod rules;

use std::fmt::Debug;
use std::hash::Hash;

pub use report::{Fight, Report, Symptom};
pub use rewriter::Rewriter;
pub use rules::{RuleFn, Rules};

/// A graph that can be rewritten. It makes, interns, replaces and erases its own nodes.
pub trait Rewrite {
    /// A handle to a node: a [`Node`](crate::Node), an index, or anything else cheap to clone.
    type Node: Clone;

    /// What a rule proposes in place of a node.
    type Replacement;

    /// Visits the nodes to rewrite, in the order in which to try them. Operands first is usual.
    fn for_each_node(&self, visit: impl FnMut(&Self::Node));

    /// Visits a node's operands, in order. Called only when rules seem to be fighting.
    fn for_each_operand(&self, node: &Self::Node, visit: impl FnMut(&Self::Node));

    /// A small index, such as the opcode, that selects the rules to try.
    fn kind(&self, node: &Self::Node) -> usize;

    /// All that tells a node from others with the same operands: its opcode, type and constants.
    /// Called only when rules seem to be fighting.
    fn label(&self, node: &Self::Node) -> impl Hash + Debug;

    /// A node's creation number. Later nodes have higher ones, and none is reused during a run.
    fn number(&self, node: &Self::Node) -> usize;

    /// The number that the next new node will get.
    fn next_number(&self) -> usize;

    /// Whether a node has left the graph, and so must not be rewritten.
    fn is_erased(&self, node: &Self::Node) -> bool;

    /// Puts `replacement` in the place of `node`, and adds to `revisit` each node where a rule may
    /// now apply: usually the new nodes, then their users. They are tried in that order, before the
    /// nodes that were waiting already. Repeats and erased nodes do no harm.
    fn replace(
        &mut self,
        node: &Self::Node,
        replacement: Self::Replacement,
        revisit: &mut Vec<Self::Node>,
    );

    /// Whether the rule called `rule` must not be tried on `node`.
    fn vetoes(&self, _rule: &'static str, _node: &Self::Node) -> bool {
        false
    }
}
