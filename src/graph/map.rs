//! A map from nodes that iterates in the order of insertion.

use std::iter::{Flatten, Map};
use std::ops::Index;
use std::{fmt, slice, vec};

use rustc_hash::FxHashMap;

use super::Identity;
use crate::Trace;

/// A map whose keys are compared by [identity](Identity) and kept in the order of insertion, so
/// that iteration depends on neither addresses nor the collector.
///
/// It keeps its keys alive, and may itself be stored in a node. Each operation takes constant time,
/// amortised.
///
/// ```
/// use unknot::Node;
/// use unknot::graph::NodeMap;
///
/// let (a, b) = (Node::new(7), Node::new(7));
/// let mut uses = NodeMap::new();
/// for operand in [&b, &a, &b] {
///     *uses.get_or_insert_with(operand, || 0) += 1;
/// }
/// assert_eq!(Vec::from_iter(uses.values()), [&2, &1]);
/// ```
#[derive(Clone, Trace)]
pub struct NodeMap<N, V> {
    /// A removed entry leaves a gap, until the gaps outnumber the entries.
    entries: Vec<Option<(N, V)>>,
    positions: FxHashMap<usize, usize>,
}

impl<N, V> Default for NodeMap<N, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N, V> NodeMap<N, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { entries: Vec::new(), positions: FxHashMap::default() }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Removes every entry, and keeps the memory.
    pub fn clear(&mut self) {
        self.positions.clear();
        self.entries.clear();
    }

    /// The entries, oldest first.
    pub fn iter(&self) -> Iter<'_, N, V> {
        self.into_iter()
    }

    /// The entries, oldest first, with their values mutable.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (&N, &mut V)> {
        self.entries.iter_mut().flatten().map(|(node, value)| (&*node, value))
    }

    /// The keys, oldest first.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &N> {
        self.iter().map(|(node, _)| node)
    }

    /// The values, oldest first.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}

impl<N: Identity, V> NodeMap<N, V> {
    /// Whether `node` has an entry.
    pub fn contains_key(&self, node: &N) -> bool {
        self.positions.contains_key(&node.identity())
    }

    /// The value of `node`.
    pub fn get(&self, node: &N) -> Option<&V> {
        let (_, value) = self.entries[*self.positions.get(&node.identity())?].as_ref()?;
        Some(value)
    }

    /// The value of `node`, mutable.
    pub fn get_mut(&mut self, node: &N) -> Option<&mut V> {
        let (_, value) = self.entries[*self.positions.get(&node.identity())?].as_mut()?;
        Some(value)
    }

    /// The value of `node`, which `make` provides if there is none yet.
    pub fn get_or_insert_with(&mut self, node: &N, make: impl FnOnce() -> V) -> &mut V {
        let position = *self.positions.entry(node.identity()).or_insert_with(|| {
            self.entries.push(Some((node.clone(), make())));
            self.entries.len() - 1
        });
        &mut self.entries[position].as_mut().expect("no position leads to a gap").1
    }

    /// Sets the value of `node`, and returns the old one. An existing entry keeps its place.
    pub fn insert(&mut self, node: N, value: V) -> Option<V> {
        let position = *self.positions.entry(node.identity()).or_insert_with(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        self.entries[position].replace((node, value)).map(|(_, old)| old)
    }

    /// Removes the entry of `node`, and returns its value. The others keep their order.
    pub fn remove(&mut self, node: &N) -> Option<V> {
        let (_, value) = self.entries[self.positions.remove(&node.identity())?].take()?;
        self.close_gaps();
        Some(value)
    }

    /// Removes the newest entry, and returns it.
    pub fn pop(&mut self) -> Option<(N, V)> {
        let (node, value) = std::iter::from_fn(|| self.entries.pop()).flatten().next()?;
        self.positions.remove(&node.identity());
        Some((node, value))
    }

    /// Removes the entries for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&N, &mut V) -> bool) {
        for entry in &mut self.entries {
            if let Some((node, _)) = entry.take_if(|(node, value)| !keep(node, value)) {
                self.positions.remove(&node.identity());
            }
        }
        self.close_gaps();
    }

    fn close_gaps(&mut self) {
        if self.entries.len() > 2 * self.len() {
            self.entries.retain(Option::is_some);
            for (position, (node, _)) in self.entries.iter().flatten().enumerate() {
                self.positions.insert(node.identity(), position);
            }
        }
    }
}

impl<N: Identity, V> Index<&N> for NodeMap<N, V> {
    type Output = V;

    #[track_caller]
    fn index(&self, node: &N) -> &V {
        self.get(node).expect("the node is not in the map")
    }
}

impl<N: Identity, V> Extend<(N, V)> for NodeMap<N, V> {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, entries: I) {
        for (node, value) in entries {
            self.insert(node, value);
        }
    }
}

impl<N: Identity, V> FromIterator<(N, V)> for NodeMap<N, V> {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<N, V> IntoIterator for NodeMap<N, V> {
    type Item = (N, V);
    type IntoIter = Flatten<vec::IntoIter<Option<(N, V)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter().flatten()
    }
}

pub(super) type Iter<'a, N, V> =
    Map<Flatten<slice::Iter<'a, Option<(N, V)>>>, fn(&(N, V)) -> (&N, &V)>;

impl<'a, N, V> IntoIterator for &'a NodeMap<N, V> {
    type Item = (&'a N, &'a V);
    type IntoIter = Iter<'a, N, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter().flatten().map(|(node, value)| (node, value))
    }
}

impl<N: fmt::Debug, V: fmt::Debug> fmt::Debug for NodeMap<N, V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}
