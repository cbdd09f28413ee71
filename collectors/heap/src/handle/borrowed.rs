//! Walking a graph without touching counts.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;

use crate::memory::Counter;
use crate::memory::header::Slot;
use crate::{AnyNode, Node};

/// A `Copy` handle that is borrowed for `'a`, and so touches no count. It dereferences to a
/// [`Node`], and through that to the value.
#[repr(transparent)]
pub struct NodeRef<'a, T: ?Sized> {
    slot: NonNull<Slot<T>>,
    borrow: PhantomData<&'a Node<T>>,
}

impl<'a, T: ?Sized> NodeRef<'a, T> {
    /// # Safety
    /// Some handle must keep the slot's `T` alive and shared for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn from_slot(slot: NonNull<Slot<T>>) -> Self {
        NodeRef { slot, borrow: PhantomData }
    }

    /// The value, for the whole of `'a`.
    #[inline(always)]
    pub fn value(this: Self) -> &'a T {
        // SAFETY: the value is alive and shared for `'a`.
        unsafe { &(*this.slot.as_ptr()).value }
    }

    /// A counted handle to the node.
    #[inline(always)]
    pub fn to_node(self) -> Node<T> {
        Node::clone(&self)
    }
}

impl<T: ?Sized> Node<T> {
    /// A `Copy` handle that borrows this one.
    #[inline(always)]
    pub fn borrowed(this: &Self) -> NodeRef<'_, T> {
        this.into()
    }
}

impl<'a, T: ?Sized> From<&'a Node<T>> for NodeRef<'a, T> {
    #[inline(always)]
    fn from(node: &'a Node<T>) -> Self {
        // SAFETY: `node` is borrowed for `'a`.
        unsafe { NodeRef::from_slot(node.slot) }
    }
}

impl<T: ?Sized> Clone for NodeRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for NodeRef<'_, T> {}

impl<T: ?Sized> Deref for NodeRef<'_, T> {
    type Target = Node<T>;

    #[inline(always)]
    fn deref(&self) -> &Node<T> {
        // SAFETY: both are transparent wrappers of the pointer, and a `&Node` is never dropped.
        unsafe { NonNull::from(self).cast().as_ref() }
    }
}

impl<T: fmt::Debug + ?Sized> fmt::Debug for NodeRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Node::fmt(self, f)
    }
}

/// Permission to follow edges that can change, such as a [`Link`](crate::Link), without counting.
///
/// The graph may still be edited. While any `Reading` exists on the thread, the nodes that such
/// edges stop pointing to are kept, and they are let go when the last one ends. So keep it short.
pub struct Reading(PhantomData<*const ()>);

struct Readers {
    count: Cell<usize>,
    kept: ManuallyDrop<RefCell<Vec<AnyNode>>>,
}

thread_local! {
    static READERS: Readers = const {
        Readers { count: Cell::new(0), kept: ManuallyDrop::new(RefCell::new(Vec::new())) }
    };
}

impl Reading {
    /// Begins reading.
    #[inline]
    pub fn begin() -> Self {
        READERS.with(|readers| readers.count.add(1));
        Reading(PhantomData)
    }

    /// Must be called on each handle that is taken out of an edge that can be read uncounted.
    #[inline(always)]
    pub(crate) fn protect<T: ?Sized>(displaced: &Node<T>) {
        #[cold]
        fn keep(node: AnyNode) {
            READERS.with(|readers| readers.kept.borrow_mut().push(node));
        }
        if READERS.with(|readers| readers.count.get()) > 0 {
            keep(displaced.clone().into());
        }
    }
}

impl Drop for Reading {
    #[inline]
    fn drop(&mut self) {
        READERS.with(|readers| {
            readers.count.subtract(1);
            if readers.count.get() == 0 && !readers.kept.borrow().is_empty() {
                drop(readers.kept.take());
            }
        });
    }
}
