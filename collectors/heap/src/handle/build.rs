//! Nodes that take more than a move to make: cyclic ones, slices, strings and trait objects.

use std::mem;
use std::ptr::NonNull;

use crate::memory::header::{BUSY, Raw, Slot};
use crate::memory::kind::{Kind, Payload};
use crate::memory::release;
use crate::memory::space::Space;
use crate::{AllocError, Heap, Node, Trace, Weak, thread};

/// A slot that has no value yet, and is given back if making the value panics.
struct Unbuilt(Raw);

impl Drop for Unbuilt {
    fn drop(&mut self) {
        release::claim(self.0);
        self.0.count.set(0);
        let _watchers = release::take_watchers(self.0);
        // SAFETY: we claimed the slot, and it has no value to drop.
        unsafe { release::vacate(self.0) };
    }
}

fn cyclic<T: Trace + 'static>(space: &Space, build: impl FnOnce(&Weak<T>) -> T) -> Node<T> {
    let node = space.reserve(Kind::of::<T>(), 0).unwrap_or_else(|error| error.raise());
    node.set(BUSY);
    let (slot, unbuilt) = (T::locate(node), Unbuilt(node));
    let weak = Weak::to(slot);
    let value = build(&weak);
    mem::forget(unbuilt);
    space.charge_late(node, value.owned_bytes());
    node.clear(BUSY);
    // SAFETY: the slot was reserved for a `T`, and has been busy since.
    unsafe { Node::fill(node, value) }
}

/// Rounds a length up to one of four steps between powers of two, so that slices share pages.
fn capacity_for(length: usize) -> usize {
    let step = 1 << length.max(4).ilog2().saturating_sub(2);
    length.next_multiple_of(step.min(usize::from(u16::MAX) + 1))
}

/// A new node with a copy of the bits of `elements`.
///
/// # Safety
/// The elements must make a valid `T`. If it succeeds, the caller must not drop them.
unsafe fn copied<T: Payload + ?Sized>(
    space: &Space,
    elements: &[T::Element],
) -> Result<Node<T>, AllocError> {
    let (kind, length) = (Kind::of::<T>(), elements.len());
    let capacity = if length > isize::MAX as usize { length } else { capacity_for(length) };
    let node = space.reserve_in(space.bin(kind, capacity)?, elements.owned_bytes())?;
    node.tag.set((capacity - length) as u16);
    // SAFETY: the slot has room for `capacity` elements, and its count of one is ours.
    unsafe {
        let start = node.0.byte_add(kind.value_offset()).cast::<T::Element>();
        start.as_ptr().copy_from_nonoverlapping(elements.as_ptr(), length);
        Ok(Node::from_slot(T::locate(node)))
    }
}

fn slice<T: Trace + 'static>(space: &Space, mut elements: Vec<T>) -> Node<[T]> {
    // SAFETY: the vector forgets the elements once they have moved.
    unsafe {
        let node = copied(space, &elements).unwrap_or_else(|error| error.raise());
        elements.set_len(0);
        node
    }
}

fn text(space: &Space, text: &str) -> Node<str> {
    // SAFETY: the bytes are those of a string, and have no destructor.
    unsafe { copied(space, text.as_bytes()) }.unwrap_or_else(|error| error.raise())
}

impl Heap {
    /// As [`Node::new_cyclic`], in this heap.
    pub fn alloc_cyclic<T: Trace + 'static>(&self, build: impl FnOnce(&Weak<T>) -> T) -> Node<T> {
        cyclic(&self.space, build)
    }

    /// A node that holds `elements` inline.
    pub fn alloc_slice<T: Trace + 'static>(
        &self,
        elements: impl IntoIterator<Item = T>,
    ) -> Node<[T]> {
        slice(&self.space, Vec::from_iter(elements))
    }

    /// A node that holds a copy of `string` inline.
    pub fn alloc_str(&self, string: &str) -> Node<str> {
        text(&self.space, string)
    }
}

impl<T: Trace + 'static> Node<T> {
    /// A node whose value is built from a weak handle to itself, which cannot be upgraded until
    /// `build` has returned.
    pub fn new_cyclic(build: impl FnOnce(&Weak<T>) -> T) -> Self {
        thread::with_current(|space| cyclic(space, build))
    }
}

impl<T: Trace + 'static> From<Vec<T>> for Node<[T]> {
    fn from(elements: Vec<T>) -> Self {
        thread::with_current(|space| slice(space, elements))
    }
}

impl<T: Trace + Clone + 'static> From<&[T]> for Node<[T]> {
    fn from(elements: &[T]) -> Self {
        elements.to_vec().into()
    }
}

impl<T: Trace + 'static> FromIterator<T> for Node<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Vec::from_iter(elements).into()
    }
}

impl<T: Trace + 'static, const N: usize> From<[T; N]> for Node<[T]> {
    fn from(elements: [T; N]) -> Self {
        Vec::from(elements).into()
    }
}

impl<T: Trace + 'static> Default for Node<[T]> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Default for Node<str> {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for Node<str> {
    fn from(string: &str) -> Self {
        thread::with_current(|space| text(space, string))
    }
}

impl From<String> for Node<str> {
    fn from(string: String) -> Self {
        string.as_str().into()
    }
}

impl<T: ?Sized> Node<T> {
    /// The engine of [`unsize!`](crate::unsize).
    ///
    /// # Safety
    /// `coerce` must return its argument, changed by an implicit coercion at most. The pointers are
    /// `*mut` so that it cannot shorten a lifetime in `T`, which the node's page would not know.
    #[doc(hidden)]
    pub unsafe fn __unsize<U: ?Sized>(
        this: Self,
        coerce: impl FnOnce(*mut Slot<T>) -> *mut Slot<U>,
    ) -> Node<U> {
        // SAFETY: it is the same slot, and the value is a valid `U`.
        unsafe { Node::from_slot(NonNull::new_unchecked(coerce(this.into_slot().as_ptr()))) }
    }
}

/// Turns a `Node<T>` into a handle to a trait object, or an array's into a slice's.
///
/// ```
/// # use unknot_heap::{Node, unsize};
/// use std::fmt::Display;
///
/// let shown: Node<dyn Display> = unsize!(Node::new(7) => dyn Display);
/// assert_eq!(shown.to_string(), "7");
/// ```
#[macro_export]
macro_rules! unsize {
    ($node:expr => $target:ty) => {
        match $node {
            // SAFETY: the closure only coerces.
            node => unsafe {
                $crate::Node::__unsize(node, |slot| -> *mut $crate::Slot<$target> { slot })
            },
        }
    };
}
