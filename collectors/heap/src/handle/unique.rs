//! What the only handle to a node may do.

use std::ops::{Deref, DerefMut};

use crate::memory::header::{BUSY, PINNED};
use crate::memory::release;
use crate::{Node, Trace};

/// Mutable access to a node's value, from [`Node::get_mut`].
///
/// While it exists, collections leave the node unread, and keep all that it points to.
pub struct NodeMut<'a, T: ?Sized>(&'a mut Node<T>);

impl<T: ?Sized> Node<T> {
    fn is_movable(&self) -> bool {
        self.raw().count.get() == 1 && !self.raw().has(PINNED)
    }

    fn is_unique(&self) -> bool {
        self.is_movable() && self.raw().weak.get() == 0
    }

    /// Mutable access to the value, if there is no other handle to it, strong or weak, and it has
    /// no operands. Handles in garbage count until that is freed.
    pub fn get_mut(this: &mut Self) -> Option<NodeMut<'_, T>> {
        this.is_unique().then(|| {
            this.raw().set(BUSY);
            NodeMut(this)
        })
    }
}

impl<T: Trace + 'static> Node<T> {
    /// Takes the value out, if this is its only handle and it has no operands.
    ///
    /// # Errors
    /// Otherwise gives the handle back.
    pub fn try_unwrap(this: Self) -> Result<T, Self> {
        if !this.is_movable() {
            return Err(this);
        }
        let node = this.raw();
        release::claim(node);
        node.count.set(0);
        // SAFETY: we claimed the node, and gave up its only handle.
        Ok(unsafe { release::move_out(node, &raw const (*this.into_slot().as_ptr()).value) })
    }

    /// Takes the value out if [`Self::try_unwrap`] can, and otherwise drops the handle.
    pub fn into_inner(this: Self) -> Option<T> {
        Self::try_unwrap(this).ok()
    }
}

impl<T: Trace + Clone + 'static> Node<T> {
    /// Takes the value out if [`Self::try_unwrap`] can, and otherwise clones it.
    pub fn unwrap_or_clone(this: Self) -> T {
        Self::try_unwrap(this).unwrap_or_else(|shared| T::clone(&shared))
    }

    /// Mutable access to the value, which is first cloned into the thread's heap if it is shared.
    pub fn make_mut(this: &mut Self) -> NodeMut<'_, T> {
        if !this.is_unique() {
            *this = Node::new(T::clone(this));
        }
        Self::get_mut(this).expect("a new node has one handle")
    }
}

impl<T: ?Sized> Deref for NodeMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: ?Sized> DerefMut for NodeMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: we borrow the only handle, and `BUSY` keeps the heap from making another.
        unsafe { &mut (*self.0.slot.as_ptr()).value }
    }
}

impl<T: ?Sized> Drop for NodeMut<'_, T> {
    fn drop(&mut self) {
        self.0.raw().clear(BUSY);
    }
}
