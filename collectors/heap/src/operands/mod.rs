//! Operands that own their targets, and use lists that point back without owning.
//!
//! Each operand is an [`Edge`] in its user, linked into a list whose head is in its target. A node
//! with operands is pinned, and an edge unlinks itself before its user's memory goes, so the lists
//! never dangle.

mod edge;
mod operation;

use std::cell::UnsafeCell;
use std::fmt;
use std::marker::{PhantomData, PhantomPinned};
use std::mem::MaybeUninit;

use edge::{Edge, Head};
pub use operation::{Operation, Uses};

use crate::{Node, NodeRef, Trace, Tracer};

/// The field that gives a node of type `T` operands and a use list. Up to `INLINE` operands are
/// stored in the node itself. Mark it `#[trace(operands)]`, and use it through [`Operation`].
#[repr(C)]
pub struct Operands<T, const INLINE: usize> {
    head: Head,
    inline: UnsafeCell<[MaybeUninit<Edge>; INLINE]>,
    targets: PhantomData<(Node<T>, PhantomPinned)>,
}

impl<T, const INLINE: usize> Operands<T, INLINE> {
    /// No operands and no uses. [`Node::with_operands`] adds the operands.
    #[inline(always)]
    pub const fn new() -> Self {
        let inline = UnsafeCell::new([const { MaybeUninit::uninit() }; INLINE]);
        Operands { head: Head::new(), inline, targets: PhantomData }
    }
}

impl<T, const INLINE: usize> Default for Operands<T, INLINE> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const INLINE: usize> Drop for Operands<T, INLINE> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: only a `T`'s own field is ever given operands, and they point to `T`s.
        unsafe { self.head.release::<T>() };
    }
}

// SAFETY: each edge owns one handle to its target.
unsafe impl<T, const INLINE: usize> Trace for Operands<T, INLINE> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        self.head.edges().iter().for_each(|edge| tracer.report(edge.target.get()));
    }

    #[inline]
    fn owned_bytes(&self) -> usize {
        self.head.spilled_bytes()
    }
}

impl<T, const INLINE: usize> fmt::Debug for Operands<T, INLINE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({} operands, {} uses)", self.head.edges().len(), self.head.use_count.get())
    }
}

/// One result of a node: what an operand refers to. A bare node converts to its port 0.
#[derive(Trace)]
pub struct Operand<T> {
    /// The node.
    pub node: Node<T>,
    /// Which of its results is meant.
    pub port: u16,
}

impl<T> Clone for Operand<T> {
    #[inline]
    fn clone(&self) -> Self {
        Operand { node: self.node.clone(), port: self.port }
    }
}

/// Operands are equal when they are the same port of the very same node.
impl<T> PartialEq for Operand<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Node::ptr_eq(&self.node, &other.node) && self.port == other.port
    }
}

impl<T> Eq for Operand<T> {}

impl<T> std::hash::Hash for Operand<T> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (Node::address(&self.node), self.port).hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Operand<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}:{}", self.node, self.port)
    }
}

macro_rules! conversions {
    ($($from:ty => |$value:pat_param| $node:expr, $port:expr;)*) => {$(
        impl<T> From<$from> for Operand<T> {
            #[inline(always)]
            fn from($value: $from) -> Self {
                Operand { node: $node, port: $port }
            }
        }
    )*};
}

conversions! {
    Node<T> => |node| node, 0;
    &Node<T> => |node| node.clone(), 0;
    NodeRef<'_, T> => |node| node.to_node(), 0;
    (Node<T>, u16) => |(node, port)| node, port;
    (&Node<T>, u16) => |(node, port)| node.clone(), port;
    (NodeRef<'_, T>, u16) => |(node, port)| node.to_node(), port;
    &Operand<T> => |operand| operand.node.clone(), operand.port;
}

/// One entry of a use list.
pub struct Use<T> {
    /// The node that has the operand.
    pub user: Node<T>,
    /// Which of its operands it is.
    pub index: usize,
    /// Which result it uses.
    pub port: u16,
}

/// Where a `T` keeps its [`Operands`]. Only the derive makes one.
#[doc(hidden)]
pub struct OperandsField<T> {
    offset: usize,
    inline: usize,
    owner: PhantomData<*mut T>,
}

impl<T> OperandsField<T> {
    pub const fn at(self, offset: usize) -> Self {
        OperandsField { offset, ..self }
    }
}

mod sealed {
    pub trait Sealed {}
    impl<T, const INLINE: usize> Sealed for super::Operands<T, INLINE> {}
}

/// Lets the derive check the type of the field that it is given.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a `#[trace(operands)]` field must have the type `Operands<{T}, N>`"
)]
pub trait IsOperands<T>: sealed::Sealed {
    const FIELD: OperandsField<T>;
}

impl<T, const INLINE: usize> IsOperands<T> for Operands<T, INLINE> {
    const FIELD: OperandsField<T> = OperandsField { offset: 0, inline: INLINE, owner: PhantomData };
}
