//! Hash-consing that keeps no node alive.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::{Node, Weak};

/// A table of nodes by content, so that equal nodes can be shared. It holds them weakly, and
/// forgets those that are erased or have lost their last handle.
///
/// The caller supplies hashes and equality, so a lookup needs no node to be made first. A node
/// whose content is about to change must be [removed](Self::remove) first.
///
/// ```
/// use unknot::Node;
/// use unknot::graph::Interner;
///
/// let mut constants = Interner::new();
/// let mut constant = |value: i64| {
///     let hash = value as u64; // any hash will do: the table mixes it
///     constants.find_or_insert(hash, |known| **known == value, || Node::new(value))
/// };
/// let seven = constant(7);
/// assert!(Node::ptr_eq(&seven, &constant(7)));
/// ```
pub struct Interner<T: ?Sized> {
    table: HashTable<Entry<T>>,
}

struct Entry<T: ?Sized> {
    /// Kept so that the table can grow without reading nodes, which may have changed or died.
    hash: u64,
    node: Weak<T>,
}

impl<T: ?Sized> Entry<T> {
    #[inline]
    fn live(&self) -> Option<Node<T>> {
        self.node.upgrade().filter(|node| !Node::is_erased(node))
    }
}

/// Spreads a hash over all 64 bits, since the table uses both the top and the bottom ones.
#[inline]
fn mix(hash: u64) -> u64 {
    FxBuildHasher.hash_one(hash)
}

impl<T: ?Sized> Interner<T> {
    /// An empty table.
    pub const fn new() -> Self {
        Interner { table: HashTable::new() }
    }

    /// A node that was inserted with `hash`, and for which `equal` holds.
    #[inline]
    pub fn find(&self, hash: u64, mut equal: impl FnMut(&Node<T>) -> bool) -> Option<Node<T>> {
        let hash = mix(hash);
        let candidates = self.table.iter_hash(hash).filter(|entry| entry.hash == hash);
        candidates.filter_map(Entry::live).find(|node| equal(node))
    }

    /// Adds `node` under `hash`, without looking for an equal one.
    #[inline]
    pub fn insert(&mut self, hash: u64, node: &Node<T>) {
        if self.table.len() == self.table.capacity() {
            self.sweep();
        }
        let entry = Entry { hash: mix(hash), node: Node::downgrade(node) };
        // A key that is made and dropped again and again takes one entry, not one each time.
        let stale = |old: &Entry<T>| old.hash == entry.hash && !old.node.is_in_graph();
        match self.table.find_mut(entry.hash, stale) {
            Some(stale) => *stale = entry,
            None => drop(self.table.insert_unique(entry.hash, entry, |entry| entry.hash)),
        }
    }

    /// Drops the dead entries, and leaves enough room that the next sweep is a long way off.
    #[cold]
    fn sweep(&mut self) {
        self.table.retain(|entry| entry.node.is_in_graph());
        self.table.reserve(self.table.len() / 2 + 1, |entry| entry.hash);
    }

    /// The node that [`Self::find`] finds, or else the one that `make` makes, which is inserted.
    #[inline]
    pub fn find_or_insert(
        &mut self,
        hash: u64,
        equal: impl FnMut(&Node<T>) -> bool,
        make: impl FnOnce() -> Node<T>,
    ) -> Node<T> {
        self.find(hash, equal).unwrap_or_else(|| {
            let node = make();
            self.insert(hash, &node);
            node
        })
    }

    /// Removes `node`, which was inserted with `hash`, and returns whether it was there. Doing so
    /// for a node that is erased or dropped is optional, and lets its slot be reused sooner.
    #[inline]
    pub fn remove(&mut self, hash: u64, node: &Node<T>) -> bool {
        let found = self.table.find_entry(mix(hash), |entry| entry.node.points_to(node));
        found.map(|entry| entry.remove()).is_ok()
    }

    /// Forgets every node, and keeps as much memory as was just needed.
    pub fn clear(&mut self) {
        // Clearing takes time in proportion to capacity, so one huge use must not tax all later ones.
        let needed = self.table.len().max(256);
        self.table.clear();
        if self.table.capacity() > 16 * needed {
            self.table.shrink_to(4 * needed, |entry| entry.hash);
        }
    }

    /// The number of nodes that can still be found. It reads every entry.
    pub fn count(&self) -> usize {
        self.table.iter().filter(|entry| entry.node.is_in_graph()).count()
    }
}

impl<T: Hash + Eq + ?Sized> Interner<T> {
    /// The node that equals `value`, made in the thread's heap if there is none. It hashes values
    /// itself, so do not mix it with hashes of your own in one table.
    ///
    /// `value` is a `T`, or a `&str` or `&[E]` for a table of strings or slices.
    pub fn intern<V: std::borrow::Borrow<T> + Into<Node<T>>>(&mut self, value: V) -> Node<T> {
        let hash = FxBuildHasher.hash_one(value.borrow());
        self.find(hash, |node| **node == *value.borrow()).unwrap_or_else(|| {
            let node = value.into();
            self.insert(hash, &node);
            node
        })
    }
}

impl<T: ?Sized> Default for Interner<T> {
    fn default() -> Self {
        Self::new()
    }
}

crate::leaf!(@generic [T: ?Sized] Interner<T>);
