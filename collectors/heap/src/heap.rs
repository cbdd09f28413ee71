//! The public face of a heap.

use std::fmt;
use std::mem;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;

use crate::collect::run::{collect_together, is_collecting};
use crate::memory::Counter;
use crate::memory::kind::KindOf;
use crate::memory::space::Space;
use crate::{
    AnyNode, Cause, CollectError, Collector, Cycle, History, Node, Pacing, Policy, Snapshot, Stats,
    Trace, thread,
};

/// A set of nodes with one collector. Heaps are cheap to make, and belong to one thread.
///
/// A clone refers to the same heap. Dropping the last one collects it. Handles may outlive it:
/// their nodes are then freed when their count reaches zero, and their cycles are collected along
/// with the thread's other heaps and when the thread ends. A clone that is stored in one of the
/// heap's own nodes counts as an owner until that node is collected.
pub struct Heap {
    pub(crate) space: Rc<Space>,
}

/// Why a node could not be allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AllocError {
    /// The node does not fit under [`Pacing::memory_limit`].
    #[error("the heap has reached its memory limit of {limit} bytes")]
    Limit {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The system refused to provide the memory.
    #[error("the system has no memory for another node")]
    OutOfMemory,
}

impl AllocError {
    #[cold]
    pub(crate) fn raise(self) -> ! {
        panic!("{self}")
    }
}

impl Heap {
    /// A heap under the [`Cycle`] collector.
    pub fn new() -> Self {
        Self::with_collector(Cycle::default())
    }

    /// A heap under `collector`, which may be a `Box<dyn Collector>` chosen at run time.
    pub fn with_collector(collector: impl Collector) -> Self {
        let space = Rc::new(Space::new(Box::new(collector)));
        thread::register(&space);
        Self::owning(space)
    }

    pub(crate) fn owning(space: Rc<Space>) -> Self {
        space.owners.add(1);
        Heap { space }
    }

    /// The thread's heap: the one most recently entered, or else a default one.
    pub fn current() -> Self {
        thread::current()
    }

    /// Makes this the thread's heap, which [`Node::new`] uses, while `action` runs.
    #[inline]
    pub fn enter<R>(&self, action: impl FnOnce() -> R) -> R {
        thread::enter(self, action)
    }

    /// Moves `value` into a new node. This may start a collection.
    ///
    /// # Panics
    /// Where [`Self::try_alloc`] would fail.
    #[inline(always)]
    pub fn alloc<T: Trace + 'static>(&self, value: T) -> Node<T> {
        #[cold]
        #[inline(never)]
        fn slowly<T: Trace + 'static>(space: &Space, kind: KindOf<T>, value: T) -> Node<T> {
            space.alloc(kind, value).unwrap_or_else(|error| error.raise())
        }
        let kind = KindOf::here();
        match self.space.cache.alloc(kind, value) {
            Ok(node) => node,
            Err(value) => slowly(&self.space, kind, value),
        }
    }

    /// Moves `value` into a new node, or drops it.
    ///
    /// # Errors
    /// If the node does not fit under the memory limit, or the system has no memory for it.
    #[inline]
    pub fn try_alloc<T: Trace + 'static>(&self, value: T) -> Result<Node<T>, AllocError> {
        let kind = KindOf::here();
        self.space.cache.alloc(kind, value).or_else(|value| self.space.alloc(kind, value))
    }

    /// Frees every node that cannot be reached, and returns spare pages to the system. If what
    /// is left has edges to other heaps, it marks those too, in case a cycle spans them.
    ///
    /// Called from a destructor that a collection is running, it does nothing, and leaves the
    /// garbage to a later collection.
    ///
    /// # Panics
    /// Where [`Self::try_collect`] would fail, which a correct collector never causes.
    pub fn collect(&self) {
        self.try_collect().unwrap_or_else(|error| panic!("{error}"));
    }

    /// As [`Self::collect`].
    ///
    /// # Errors
    /// If the collector named a live node as garbage.
    pub fn try_collect(&self) -> Result<(), CollectError> {
        self.space.collect(Cause::Request)?;
        if self.space.live_nodes() == 0 {
            self.space.has_foreign_edges.set(false);
        }
        thread::collect_shared(Some(&self.space));
        self.space.tide.ebb();
        Ok(())
    }

    /// Collects all of the thread's heaps as one, including those that have been dropped.
    pub fn collect_thread() {
        thread::collect_shared(None);
    }

    /// Gives up the heap without tearing it down, for a program that is about to exit. From now on,
    /// dropping handles to its nodes runs no destructors, unless another heap's node drops them, and
    /// nor does the end of the thread.
    pub fn leak(self) {
        let policy = self.space.policy.get();
        self.space.policy.set(Policy { frees_at_zero: false, automatic: false, ..policy });
        thread::unregister(&self.space);
        mem::forget(self);
    }

    /// The name of the heap's collector.
    pub fn collector_name(&self) -> &'static str {
        self.space.collector_name.get()
    }

    /// When the heap collects unasked, and how large it may get.
    pub fn pacing(&self) -> Pacing {
        self.space.pacer.settings.get()
    }

    /// Changes the pacing, from the next allocation on.
    pub fn set_pacing(&self, pacing: Pacing) {
        self.space.pacer.settings.set(pacing);
        self.space.revoke_grants();
    }

    /// The figures so far. It takes time in proportion to the number of types, not of nodes.
    pub fn stats(&self) -> Stats {
        Stats::of(&self.space)
    }

    /// Starts logging each pause, and the live bytes over time, for [`Self::take_history`].
    pub fn record_history(&self) {
        let bytes = self.space.live_bytes();
        self.space.recorder.borrow_mut().start_history(bytes);
    }

    /// Stops logging and returns the log, which is empty unless [`Self::record_history`] began it.
    pub fn take_history(&self) -> History {
        let bytes = self.space.live_bytes();
        self.space.recorder.borrow_mut().take_history(bytes)
    }

    /// Whether `node` was allocated in this heap.
    pub fn contains<T: ?Sized>(&self, node: &Node<T>) -> bool {
        std::ptr::eq(node.raw().space(), &*self.space)
    }

    /// A handle to each node that has not been freed, reachable or not. Nodes that are half built
    /// or under [`Node::get_mut`] are left out.
    pub fn nodes(&self) -> Vec<AnyNode> {
        let mut nodes = Vec::new();
        self.space.for_each_node(|node| nodes.extend(AnyNode::revive(node)));
        nodes
    }

    /// The same nodes as [`Self::nodes`], as a numbered graph that knows its roots.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.space, !is_collecting())
    }
}

// A heap stays usable whatever panics.
impl UnwindSafe for Heap {}

impl RefUnwindSafe for Heap {}

impl Default for Heap {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Heap {
    fn clone(&self) -> Self {
        Self::owning(self.space.clone())
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        let space = &self.space;
        let _disown = Disown(space);
        if space.owners.get() > 1 || space.live_nodes() == 0 {
            return;
        }
        // A collector that errs has freed nothing, and the built-in pass makes up for it.
        if space.collect(Cause::Request).is_err() || space.live_nodes() > 0 {
            collect_together(&[space]);
        }
        if space.live_nodes() > 0 && space.has_foreign_edges.get() {
            thread::collect_shared(Some(space));
        }
    }
}

/// Removes one owner, even if a destructor panics, and makes an orphan of a heap with none left.
struct Disown<'a>(&'a Rc<Space>);

impl Drop for Disown<'_> {
    fn drop(&mut self) {
        let space = self.0;
        let _collector = (space.owners.get() == 1).then(|| space.collector.take());
        space.owners.subtract(1);
        if space.owners.get() > 0 {
            return;
        }
        thread::unregister(space);
        space.for_each_bin(|bin| bin.retire());
        space.tide.ebb();
        if space.has_pages() {
            space.adopt(Policy::COUNTING);
            thread::adopt_orphan(space);
            thread::orphan_changed();
            if !std::thread::panicking() {
                thread::collect_shared_if_grown(space);
            }
        }
    }
}

impl fmt::Debug for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heap")
            .field("collector", &self.collector_name())
            .field("live_nodes", &self.space.live_nodes())
            .finish_non_exhaustive()
    }
}
