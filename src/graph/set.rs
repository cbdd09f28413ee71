//! A set of nodes that iterates in the order of insertion.

use std::fmt;
use std::iter::Map;

use super::map::Iter;
use super::{Identity, NodeMap};
use crate::Trace;

/// A [`NodeMap`] without values. With [`pop`](Self::pop), it is a worklist that holds no node twice.
#[derive(Clone, Trace)]
pub struct NodeSet<N> {
    nodes: NodeMap<N, ()>,
}

impl<N> Default for NodeSet<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N> NodeSet<N> {
    /// An empty set.
    pub fn new() -> Self {
        Self { nodes: NodeMap::new() }
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Removes every node, and keeps the memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
    }

    /// The nodes, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &N> {
        self.nodes.keys()
    }
}

impl<N: Identity> NodeSet<N> {
    /// Whether `node` is in the set.
    pub fn contains(&self, node: &N) -> bool {
        self.nodes.contains_key(node)
    }

    /// Adds `node`, and says whether it is new.
    pub fn insert(&mut self, node: N) -> bool {
        self.nodes.insert(node, ()).is_none()
    }

    /// Removes `node`, and says whether it was there. The others keep their order.
    pub fn remove(&mut self, node: &N) -> bool {
        self.nodes.remove(node).is_some()
    }

    /// Removes the newest node, and returns it.
    pub fn pop(&mut self) -> Option<N> {
        self.nodes.pop().map(|(node, ())| node)
    }

    /// Removes the nodes for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&N) -> bool) {
        self.nodes.retain(|node, ()| keep(node));
    }
}

impl<N: Identity> Extend<N> for NodeSet<N> {
    fn extend<I: IntoIterator<Item = N>>(&mut self, nodes: I) {
        self.nodes.extend(nodes.into_iter().map(|node| (node, ())));
    }
}

impl<N: Identity> FromIterator<N> for NodeSet<N> {
    fn from_iter<I: IntoIterator<Item = N>>(nodes: I) -> Self {
        Self { nodes: nodes.into_iter().map(|node| (node, ())).collect() }
    }
}

impl<N> IntoIterator for NodeSet<N> {
    type Item = N;
    type IntoIter = Map<<NodeMap<N, ()> as IntoIterator>::IntoIter, fn((N, ())) -> N>;

    fn into_iter(self) -> Self::IntoIter {
        self.nodes.into_iter().map(|(node, ())| node)
    }
}

impl<'a, N> IntoIterator for &'a NodeSet<N> {
    type Item = &'a N;
    type IntoIter = Map<Iter<'a, N, ()>, fn((&'a N, &'a ())) -> &'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.nodes.iter().map(|(node, ())| node)
    }
}

impl<N: fmt::Debug> fmt::Debug for NodeSet<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}
