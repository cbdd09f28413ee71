//! The counted handle.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::ptr::NonNull;

use crate::memory::header::{Raw, Slot, increment};
use crate::memory::kind::KindOf;
use crate::memory::release;
use crate::memory::watch::{Cleanup, Watcher};
use crate::{AllocError, Trace, Tracer, thread};

/// A counted handle to a value in a [`Heap`](crate::Heap): an `Rc` whose cycles are collected.
///
/// As with `Rc`, its own functions are called as `Node::ptr_eq(&a, &b)`, so that they never hide
/// the value's methods, and comparing or hashing handles compares or hashes the values.
#[repr(transparent)]
pub struct Node<T: ?Sized> {
    pub(crate) slot: NonNull<Slot<T>>,
    /// Invariant, so that a value always has the very type that its page records.
    invariant: PhantomData<*mut T>,
}

impl<T: Trace + 'static> Node<T> {
    /// Moves `value` into a new node in the thread's heap: see [`Heap::enter`](crate::Heap::enter).
    ///
    /// # Panics
    /// Where [`Self::try_new`] would fail.
    #[inline(always)]
    pub fn new(value: T) -> Self {
        #[cold]
        #[inline(never)]
        fn slowly<T: Trace + 'static>(kind: KindOf<T>, value: T) -> Node<T> {
            thread::with_current(|space| space.alloc(kind, value))
                .unwrap_or_else(|error| error.raise())
        }
        let kind = KindOf::here();
        match thread::alloc_quickly(kind, value) {
            Ok(node) => node,
            Err(value) => slowly(kind, value),
        }
    }

    /// As [`Heap::try_alloc`](crate::Heap::try_alloc), in the thread's heap.
    ///
    /// # Errors
    /// If the node does not fit under the memory limit, or the system has no memory for it.
    #[inline]
    pub fn try_new(value: T) -> Result<Self, AllocError> {
        thread::with_current(|space| space.alloc(KindOf::here(), value))
    }

    /// # Safety
    /// The slot must have just been reserved for a `T`.
    #[inline(always)]
    pub(crate) unsafe fn fill(slot: Raw, value: T) -> Self {
        let slot = slot.0.cast::<Slot<T>>();
        // SAFETY: the slot is laid out for a `T`, and its count of one is ours.
        unsafe {
            (&raw mut (*slot.as_ptr()).value).write(value);
            Node::from_slot(slot)
        }
    }
}

impl<T: ?Sized> Node<T> {
    /// # Safety
    /// The slot must hold a `T`, and the caller must hand over one of its counts.
    #[inline(always)]
    pub(crate) unsafe fn from_slot(slot: NonNull<Slot<T>>) -> Self {
        Node { slot, invariant: PhantomData }
    }

    /// # Safety
    /// The slot must hold a `T` that is not mutably borrowed.
    #[inline(always)]
    pub(crate) unsafe fn share(slot: NonNull<Slot<T>>) -> Self {
        increment(&Raw(slot.cast()).count);
        Node { slot, invariant: PhantomData }
    }

    /// Gives up the handle but not its count.
    #[inline(always)]
    pub(crate) fn into_slot(self) -> NonNull<Slot<T>> {
        ManuallyDrop::new(self).slot
    }

    #[inline(always)]
    pub(crate) fn raw(&self) -> Raw {
        Raw(self.slot.cast())
    }

    /// Whether both handles point to the same node.
    #[inline]
    pub fn ptr_eq(this: &Self, other: &Self) -> bool {
        this.raw() == other.raw()
    }

    /// A pointer to the value, which stays where it is for as long as the node lives.
    #[inline]
    pub fn as_ptr(this: &Self) -> *const T {
        &raw const **this
    }

    /// A number that no other live node has, for hashing by identity. It differs from run to run.
    #[inline]
    pub fn address(this: &Self) -> usize {
        this.slot.addr().get()
    }

    /// The number of handles, including those in garbage that has not been freed yet.
    #[inline]
    pub fn strong_count(this: &Self) -> usize {
        this.raw().count.get() as usize
    }

    /// The number of weak handles.
    #[inline]
    pub fn weak_count(this: &Self) -> usize {
        this.raw().weak.get() as usize
    }

    /// Runs `callback` once the node is gone. A callback that holds the node keeps it for ever.
    pub fn on_cleanup(this: &Self, callback: impl FnOnce() + 'static) {
        let node = this.raw();
        node.space().watchers.add(node, Watcher::Cleanup(Cleanup(Some(Box::new(callback)))));
    }
}

impl<T: ?Sized> Clone for Node<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: a shared handle proves that the value is there and not mutably borrowed.
        unsafe { Node::share(self.slot) }
    }
}

impl<T: ?Sized> Drop for Node<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: each handle owns one count.
        unsafe { release::drop_handle(self.slot) };
    }
}

impl<T: ?Sized> Deref for Node<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: a handle that code can reach keeps its value; the handles in garbage are only
        // ever dropped.
        unsafe { &(*self.slot.as_ptr()).value }
    }
}

// SAFETY: a handle reports itself, once.
unsafe impl<T: ?Sized> Trace for Node<T> {
    #[inline(always)]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.report(self.raw());
    }

    #[inline]
    fn drops_only_handles() -> bool {
        true
    }
}

impl<T: ?Sized> Unpin for Node<T> {}

impl<T: RefUnwindSafe + ?Sized> UnwindSafe for Node<T> {}

impl<T: RefUnwindSafe + ?Sized> RefUnwindSafe for Node<T> {}

impl<T: ?Sized> std::borrow::Borrow<T> for Node<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: ?Sized> AsRef<T> for Node<T> {
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T: Trace + Default + 'static> Default for Node<T> {
    fn default() -> Self {
        Node::new(T::default())
    }
}

impl<T: Trace + 'static> From<T> for Node<T> {
    fn from(value: T) -> Self {
        Node::new(value)
    }
}

impl<T: PartialEq + ?Sized> PartialEq for Node<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq + ?Sized> Eq for Node<T> {}

impl<T: PartialOrd + ?Sized> PartialOrd for Node<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (**self).partial_cmp(other)
    }
}

impl<T: Ord + ?Sized> Ord for Node<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl<T: Hash + ?Sized> Hash for Node<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: fmt::Display + ?Sized> fmt::Display for Node<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: ?Sized> fmt::Pointer for Node<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&Node::as_ptr(self), f)
    }
}
