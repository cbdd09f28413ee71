//! Telling nodes apart, whatever their values.

use crate::{AnyNode, Node};

/// A handle or an index that stands for one node. Maps, sets and walks compare nodes by this.
pub trait Identity: Clone {
    /// A number that no other node has while `self` exists. It never affects any order.
    fn identity(&self) -> usize;
}

impl<T: ?Sized> Identity for Node<T> {
    #[inline]
    fn identity(&self) -> usize {
        Node::address(self)
    }
}

impl Identity for AnyNode {
    #[inline]
    fn identity(&self) -> usize {
        self.address()
    }
}

impl Identity for usize {
    #[inline]
    fn identity(&self) -> usize {
        *self
    }
}

impl Identity for u32 {
    #[inline]
    fn identity(&self) -> usize {
        *self as usize
    }
}
