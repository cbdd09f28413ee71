//! The handle that keeps nothing alive.

use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::memory::Counter;
use crate::memory::header::{CLAIMED, DEAD, ERASED, Raw, Slot, increment};
use crate::memory::release;
use crate::{Node, Trace, Tracer};

/// A handle that does not keep its node's value alive. It may outlive the node and the heap.
///
/// Whether an unreachable node can still be upgraded depends on when its collector gets to it.
pub struct Weak<T: ?Sized> {
    slot: Option<NonNull<Slot<T>>>,
    invariant: PhantomData<*mut T>,
}

impl<T: ?Sized> Node<T> {
    /// A weak handle to the node.
    #[inline]
    pub fn downgrade(this: &Self) -> Weak<T> {
        Weak::to(this.slot)
    }
}

impl Weak<()> {
    /// Keeps a slot of any type from being reused. It must never be upgraded.
    pub(crate) fn untyped(node: Raw) -> Self {
        Weak::to(node.0.cast())
    }
}

impl<T: ?Sized> Weak<T> {
    /// A weak handle to nothing.
    pub const fn new() -> Self {
        Weak { slot: None, invariant: PhantomData }
    }

    #[inline]
    pub(crate) fn to(slot: NonNull<Slot<T>>) -> Self {
        increment(&Raw(slot.cast()).weak);
        Weak { slot: Some(slot), invariant: PhantomData }
    }

    #[inline]
    pub(crate) fn raw(&self) -> Option<Raw> {
        self.slot.map(|slot| Raw(slot.cast()))
    }

    /// A handle to the node, unless it has no others or is being collected.
    #[inline]
    pub fn upgrade(&self) -> Option<Node<T>> {
        let slot = self.slot.filter(|slot| Raw(slot.cast()).is_upgradable())?;
        // SAFETY: the flags say that the value is there and not mutably borrowed.
        Some(unsafe { Node::share(slot) })
    }

    /// The number of handles to the node; zero if it cannot be upgraded.
    #[inline]
    pub fn strong_count(&self) -> usize {
        self.raw().filter(|node| node.is_upgradable()).map_or(0, |node| node.count.get() as usize)
    }

    /// The number of weak handles to the node; zero if it cannot be upgraded.
    #[inline]
    pub fn weak_count(&self) -> usize {
        self.raw().filter(|node| node.is_upgradable()).map_or(0, |node| node.weak.get() as usize)
    }

    /// Whether the node can be upgraded, and has not been erased.
    #[inline]
    pub fn is_in_graph(&self) -> bool {
        self.raw().is_some_and(|node| node.is_upgradable() && !node.has(ERASED))
    }

    /// Whether both point to the same node, live or not, or both to nothing.
    #[inline]
    pub fn ptr_eq(&self, other: &Self) -> bool {
        self.raw() == other.raw()
    }

    /// Whether this points to `node`.
    #[inline]
    pub fn points_to(&self, node: &Node<T>) -> bool {
        self.raw() == Some(node.raw())
    }
}

impl<T: ?Sized> Clone for Weak<T> {
    #[inline]
    fn clone(&self) -> Self {
        self.slot.map_or_else(Weak::new, Weak::to)
    }
}

impl<T: ?Sized> Drop for Weak<T> {
    #[inline]
    fn drop(&mut self) {
        let Some(node) = self.raw() else { return };
        node.weak.subtract(1);
        if node.flags.get() & (DEAD | CLAIMED) == DEAD {
            // SAFETY: our weak count kept the dead slot from being freed until now.
            unsafe { release::free_husk_if_unreferenced(node) };
        }
    }
}

// SAFETY: it reports no handles.
unsafe impl<T: ?Sized> Trace for Weak<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(weak_edges) = &mut tracer.weak_edges {
            weak_edges.extend(self.raw());
        }
    }
}

impl<T: ?Sized> Default for Weak<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: ?Sized> fmt::Debug for Weak<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(Weak)")
    }
}
