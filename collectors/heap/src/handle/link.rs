//! An edge that can be changed through a shared reference.

use std::cell::Cell;
use std::fmt;

use crate::{Node, NodeRef, Reading, Trace, Tracer};

/// An optional, changeable, owning edge: a `RefCell<Option<Node<T>>>` that is one word large and
/// never panics.
///
/// ```
/// # extern crate unknot_heap as unknot;
/// use unknot::{Link, Node, Reading, Trace};
///
/// #[derive(Trace, Default)]
/// struct Block {
///     next: Link<Block>,
/// }
///
/// # fn main() {
/// let block = Node::new(Block::default());
/// block.next.set(Some(block.clone()));
/// assert!(block.next.points_to(&block));
///
/// let reading = Reading::begin();
/// let next = block.next.peek(&reading).unwrap(); // touches no count
/// assert!(Node::ptr_eq(&next, &block));
/// # }
/// ```
pub struct Link<T: ?Sized>(Cell<Option<Node<T>>>);

impl<T: ?Sized> Link<T> {
    /// An edge to `target`.
    #[inline]
    pub const fn new(target: Option<Node<T>>) -> Self {
        Link(Cell::new(target))
    }

    /// Callers must be done with the reference before any code that could set the cell runs.
    #[inline(always)]
    fn target(&self) -> Option<&Node<T>> {
        // SAFETY: see above.
        unsafe { &*self.0.as_ptr() }.as_ref()
    }

    /// A handle to the target.
    #[inline]
    pub fn get(&self) -> Option<Node<T>> {
        self.target().cloned()
    }

    /// The target, uncounted.
    #[inline]
    pub fn peek<'a>(&'a self, _reading: &'a Reading) -> Option<NodeRef<'a, T>> {
        // SAFETY: for `'a`, the handle stays in the cell or `replace` has the reading keep one.
        self.target().map(|node| unsafe { NodeRef::from_slot(node.slot) })
    }

    /// Whether there is a target.
    #[inline]
    pub fn is_some(&self) -> bool {
        self.target().is_some()
    }

    /// Whether there is no target.
    #[inline]
    pub fn is_none(&self) -> bool {
        self.target().is_none()
    }

    /// Whether the target is `node`.
    #[inline]
    pub fn points_to(&self, node: &Node<T>) -> bool {
        self.target().is_some_and(|target| Node::ptr_eq(target, node))
    }

    /// Changes the target, and returns the old one.
    #[inline]
    pub fn replace(&self, target: Option<Node<T>>) -> Option<Node<T>> {
        self.0.replace(target).inspect(Reading::protect)
    }

    /// Changes the target.
    #[inline]
    pub fn set(&self, target: Option<Node<T>>) {
        self.replace(target);
    }

    /// Removes the target, and returns it.
    #[inline]
    pub fn take(&self) -> Option<Node<T>> {
        self.replace(None)
    }
}

// SAFETY: it owns its handle.
unsafe impl<T: ?Sized> Trace for Link<T> {
    #[inline(always)]
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }

    #[inline]
    fn drops_only_handles() -> bool {
        true
    }
}

impl<T: ?Sized> Default for Link<T> {
    #[inline]
    fn default() -> Self {
        Link::new(None)
    }
}

impl<T: ?Sized> From<Node<T>> for Link<T> {
    #[inline]
    fn from(target: Node<T>) -> Self {
        Link::new(Some(target))
    }
}

impl<T: ?Sized> Clone for Link<T> {
    fn clone(&self) -> Self {
        Link::new(self.get())
    }
}

/// Compares the targets' values, as `Node` does.
impl<T: PartialEq + ?Sized> PartialEq for Link<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Eq + ?Sized> Eq for Link<T> {}

impl<T: fmt::Debug + ?Sized> fmt::Debug for Link<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
