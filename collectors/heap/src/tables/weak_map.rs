//! Maps and sets whose keys are nodes that they do not keep alive.

use std::fmt;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::ephemeron::Share;
use crate::memory::header::Raw;
use crate::memory::release::Panics;
use crate::{Node, Trace, Tracer, Weak};

/// A map from nodes, by identity, to values that live only while both the key and the map do.
///
/// A value may refer to its own key, or to the node that holds the map, without keeping either
/// alive. Each value is stored in a node of its key's heap.
///
/// ```
/// # use unknot_heap::{Heap, WeakMap};
/// let heap = Heap::new();
/// let key = heap.alloc("key");
/// let mut notes = WeakMap::new();
/// notes.insert(&key, vec![key.clone()]);
/// assert_eq!(notes.get(&key).unwrap().len(), 1);
///
/// drop(key);
/// heap.collect();
/// assert!(notes.is_empty());
/// ```
pub struct WeakMap<K: ?Sized, V> {
    rows: FxHashMap<Raw, Row<K>>,
    insertions: u64,
    values: PhantomData<Node<V>>,
}

struct Row<K: ?Sized> {
    /// Keeps the key's address from being reused while the row exists.
    key: Weak<K>,
    entry: Share,
    order: u64,
}

impl<K: ?Sized> Row<K> {
    fn is_live(&self) -> bool {
        self.entry.is_live() && self.key.strong_count() > 0
    }
}

impl<K: ?Sized, V: Trace + 'static> WeakMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the value for `key`, and returns the old one.
    pub fn insert(&mut self, key: &Node<K>, value: V) -> Option<V> {
        let entry = Share::new(key.raw(), value);
        let old = self.remove(key);
        if self.rows.len() == self.rows.capacity() {
            self.rows.retain(|_, row| row.entry.is_live());
            self.rows.reserve(self.rows.len() / 2 + 1);
        }
        self.insertions += 1;
        let row = Row { key: Node::downgrade(key), entry, order: self.insertions };
        self.rows.insert(key.raw(), row);
        old
    }

    /// The value for `key`. It borrows the key, which keeps it alive.
    pub fn get<'a>(&'a self, key: &'a Node<K>) -> Option<&'a V> {
        // SAFETY: this map makes only entries of `V`, and files each under its key.
        unsafe { self.rows.get(&key.raw())?.entry.value(key) }
    }

    /// Whether there is a value for `key`.
    pub fn contains_key(&self, key: &Node<K>) -> bool {
        self.get(key).is_some()
    }

    /// Removes the value for `key`, and returns it.
    pub fn remove(&mut self, key: &Node<K>) -> Option<V> {
        // SAFETY: this map makes only entries of `V`.
        unsafe { self.rows.remove(&key.raw())?.entry.into_value() }
    }

    /// The keys that are still alive, in the order in which their values were set.
    pub fn keys(&self) -> Vec<Node<K>> {
        self.rows_in_order()
            .filter(|row| row.is_live())
            .filter_map(|row| row.key.upgrade())
            .collect()
    }

    /// The number of keys that are still alive. It reads every entry.
    pub fn len(&self) -> usize {
        self.rows.values().filter(|row| row.is_live()).count()
    }

    /// Whether no key is still alive.
    pub fn is_empty(&self) -> bool {
        !self.rows.values().any(Row::is_live)
    }
}

impl<K: ?Sized, V> WeakMap<K, V> {
    fn rows_in_order(&self) -> impl Iterator<Item = &Row<K>> {
        let mut rows: Vec<_> = self.rows.values().collect();
        rows.sort_unstable_by_key(|row| row.order);
        rows.into_iter()
    }

    /// Removes every value.
    pub fn clear(&mut self) {
        // A hash table would leak the rest if one destructor panicked.
        let mut panics = Panics::default();
        let mut rows: Vec<_> = self.rows.drain().map(|(_, row)| row).collect();
        rows.sort_unstable_by_key(|row| row.order);
        panics.drop_each(rows.into_iter());
        panics.resume();
    }
}

impl<K: ?Sized, V> Drop for WeakMap<K, V> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl<K: ?Sized, V> Default for WeakMap<K, V> {
    fn default() -> Self {
        WeakMap { rows: FxHashMap::default(), insertions: 0, values: PhantomData }
    }
}

// SAFETY: each row owns one share of its entry.
unsafe impl<K: ?Sized, V> Trace for WeakMap<K, V> {
    fn trace(&self, tracer: &mut Tracer) {
        for row in self.rows.values() {
            row.key.trace(tracer);
            row.entry.trace(tracer);
        }
    }

    fn trace_named(&self, tracer: &mut Tracer) {
        self.rows_in_order().for_each(|row| row.entry.trace(tracer));
    }

    fn owned_bytes(&self) -> usize {
        self.rows.capacity() * size_of::<(Raw, Row<K>)>()
    }
}

impl<K: fmt::Debug + ?Sized, V: Trace + fmt::Debug + 'static> fmt::Debug for WeakMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.keys();
        f.debug_map().entries(keys.iter().filter_map(|key| Some((key, self.get(key)?)))).finish()
    }
}

/// A set of nodes, by identity, that does not keep them alive.
#[derive(Trace)]
pub struct WeakSet<K: ?Sized>(WeakMap<K, ()>);

impl<K: ?Sized> WeakSet<K> {
    /// An empty set.
    pub fn new() -> Self {
        WeakSet(WeakMap::new())
    }

    /// Adds `node`, and returns whether it was absent.
    pub fn insert(&mut self, node: &Node<K>) -> bool {
        !self.contains(node) && self.0.insert(node, ()).is_none()
    }

    /// Whether `node` is in the set.
    pub fn contains(&self, node: &Node<K>) -> bool {
        self.0.contains_key(node)
    }

    /// Removes `node`, and returns whether it was present.
    pub fn remove(&mut self, node: &Node<K>) -> bool {
        self.0.remove(node).is_some()
    }

    /// The members that are still alive, in the order in which they were added.
    pub fn members(&self) -> Vec<Node<K>> {
        self.0.keys()
    }

    /// The number of members that are still alive. It reads every entry.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no member is still alive.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K: ?Sized> Default for WeakSet<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: fmt::Debug + ?Sized> fmt::Debug for WeakSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.members()).finish()
    }
}
