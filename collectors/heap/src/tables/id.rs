//! Small numbers that stand for nodes, and tables indexed by them.

use std::cell::{OnceCell, RefCell};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::memory::header::{NUMBERED, Raw};
use crate::{AnyNode, Heap, Node, Trace};

/// A name for a node that is plain data and keeps nothing alive.
///
/// Indices are dense: a node gets one when it is first asked for it, and a freed node's index is
/// reused under a new generation. When that happens depends on the collector, so ids have no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    heap: u32,
    index: u32,
    generation: u32,
}

crate::leaf!(NodeId);

impl NodeId {
    /// A number below the most nodes with ids that the heap has had at once.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// Why a [`NodeId`] led to no node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    /// The id came from another heap.
    #[error("the id belongs to another heap")]
    OtherHeap,
    /// Its node has no handles left, or cannot be shared because it is under `get_mut`.
    #[error("the id's node is gone")]
    Gone,
    /// Its node has another type.
    #[error("the id's node is a `{0}`")]
    WrongType(&'static str),
}

#[derive(Default)]
pub struct Ids {
    heap: OnceCell<u32>,
    /// The generation and the node of each index.
    rows: RefCell<Vec<(u32, Option<Raw>)>>,
    unused: RefCell<Vec<u32>>,
}

impl Ids {
    #[inline]
    fn heap(&self) -> u32 {
        static HEAPS: AtomicU32 = AtomicU32::new(0);
        *self.heap.get_or_init(|| HEAPS.fetch_add(1, Ordering::Relaxed))
    }

    #[inline]
    fn of(&self, node: Raw) -> NodeId {
        let (cell, mut rows) = (node.page().id_of(node), self.rows.borrow_mut());
        if !node.has(NUMBERED) {
            cell.set(self.unused.borrow_mut().pop().unwrap_or_else(|| {
                rows.push((0, None));
                u32::try_from(rows.len() - 1).expect("a heap has under 2^32 ids")
            }));
            rows[cell.get() as usize].1 = Some(node);
            node.set(NUMBERED);
        }
        NodeId { heap: self.heap(), index: cell.get(), generation: rows[cell.get() as usize].0 }
    }

    /// Takes back the id of a node that is dying.
    pub fn retire(&self, node: Raw) {
        let index = node.page().id_of(node).get();
        let row = &mut self.rows.borrow_mut()[index as usize];
        *row = (row.0 + 1, None);
        if row.0 < u32::MAX {
            self.unused.borrow_mut().push(index);
        }
    }
}

impl<T: ?Sized> Node<T> {
    /// The node's id. Nodes that are never asked for one pay nothing.
    #[inline]
    pub fn id(this: &Self) -> NodeId {
        this.raw().space().ids.of(this.raw())
    }
}

impl Heap {
    /// The node that has `id`.
    ///
    /// # Errors
    /// If the id is from another heap, or its node is gone or is not a `T`.
    pub fn get<T: 'static>(&self, id: NodeId) -> Result<Node<T>, IdError> {
        let node = self.get_any(id)?;
        node.downcast().ok_or_else(|| IdError::WrongType(node.type_name()))
    }

    /// The node that has `id`, whatever its type.
    ///
    /// # Errors
    /// If the id is from another heap, or its node is gone.
    pub fn get_any(&self, id: NodeId) -> Result<AnyNode, IdError> {
        let ids = &self.space.ids;
        if id.heap != ids.heap() {
            return Err(IdError::OtherHeap);
        }
        let row = ids.rows.borrow().get(id.index()).copied();
        let node = row.and_then(|(generation, node)| node.filter(|_| generation == id.generation));
        node.filter(|node| node.is_upgradable()).and_then(AnyNode::revive).ok_or(IdError::Gone)
    }
}

/// A side table for the nodes of one heap: a vector indexed by [`NodeId`], in which a node never
/// finds the value of an earlier one that had its index.
///
/// Every method panics if it is given an id from another heap than the first that was inserted.
#[derive(Clone, Debug, Trace)]
pub struct IdMap<V> {
    heap: Option<u32>,
    rows: Vec<Option<(u32, V)>>,
}

impl<V> IdMap<V> {
    /// An empty table.
    pub const fn new() -> Self {
        IdMap { heap: None, rows: Vec::new() }
    }

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> usize {
        assert!(self.heap.is_none_or(|heap| heap == id.heap), "{}", IdError::OtherHeap);
        id.index()
    }

    /// Sets the value for `id`, and returns the old one. The value of a freed node that had the
    /// same index is dropped; so is `value`, if a later node has a value there already.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, id: NodeId, value: V) -> Option<V> {
        let index = self.index(id);
        self.heap = Some(id.heap);
        if index >= self.rows.len() {
            self.rows.resize_with(index + 1, || None);
        }
        let row = &mut self.rows[index];
        if row.as_ref().is_some_and(|row| row.0 > id.generation) {
            return None;
        }
        row.replace((id.generation, value)).filter(|old| old.0 == id.generation).map(|old| old.1)
    }

    /// The value for `id`.
    #[inline]
    #[track_caller]
    pub fn get(&self, id: NodeId) -> Option<&V> {
        let (generation, value) = self.rows.get(self.index(id))?.as_ref()?;
        (*generation == id.generation).then_some(value)
    }

    /// The value for `id`, to be changed.
    #[inline]
    #[track_caller]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut V> {
        let index = self.index(id);
        let (generation, value) = self.rows.get_mut(index)?.as_mut()?;
        (*generation == id.generation).then_some(value)
    }

    /// Removes the value for `id`, and returns it.
    #[track_caller]
    pub fn remove(&mut self, id: NodeId) -> Option<V> {
        let index = self.index(id);
        self.rows.get_mut(index)?.take_if(|row| row.0 == id.generation).map(|row| row.1)
    }

    /// Removes every value, so that the table can serve any heap.
    pub fn clear(&mut self) {
        self.heap = None;
        self.rows.clear();
    }
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self::new()
    }
}
