//! The safe interface to operands and use lists.

use std::iter;
use std::mem::offset_of;
use std::ptr::{self, NonNull};

use super::edge::{Cursor, Head};
use super::{Operand, OperandsField, Use};
use crate::memory::Counter;
use crate::memory::header::{Raw, Slot};
use crate::{Heap, Node, NodeRef, Reading, Trace};

/// A type of node with operands and a use list. `#[trace(operands)]` implements it; see
/// `graph::uses` for an example.
///
/// Every method that reads or sets operands panics if the index is out of range or the node has
/// been erased, and then says which pass erased it.
///
/// # Safety
/// Only the derive may implement it.
pub unsafe trait Operation: Trace + Sized + 'static {
    #[doc(hidden)]
    const FIELD: OperandsField<Self>;

    /// The number of operands, which is fixed when the node is made.
    #[inline]
    #[track_caller]
    fn operand_count(&self) -> usize {
        let count = head(self).edges().len();
        if count == 0 {
            assert_not_erased(head(self));
        }
        count
    }

    /// Operand `index`.
    #[inline]
    #[track_caller]
    fn operand(&self, index: usize) -> Operand<Self> {
        let at = edge(self, index);
        // SAFETY: the edge holds a handle to a `Self`.
        let node = unsafe { Node::share(at.edge().target.get().0.cast()) };
        Operand { node, port: at.edge().port.get() }
    }

    /// The operands, in order.
    #[inline]
    #[track_caller]
    fn operands(&self) -> impl ExactSizeIterator<Item = Operand<Self>> + DoubleEndedIterator {
        (0..self.operand_count()).map(|index| self.operand(index))
    }

    /// The node of operand `index`, without touching its count.
    #[inline]
    #[track_caller]
    fn peek_operand<'a>(&'a self, index: usize, _reading: &'a Reading) -> NodeRef<'a, Self> {
        // SAFETY: for `'a`, the edge keeps its handle or the reading is given one.
        unsafe { NodeRef::from_slot(edge(self, index).edge().target.get().0.cast()) }
    }

    /// The port of operand `index`.
    #[inline]
    #[track_caller]
    fn operand_port(&self, index: usize) -> u16 {
        edge(self, index).edge().port.get()
    }

    /// The [`Node::address`] and port of operand `index`, for hashing and comparing without
    /// touching a count.
    #[inline]
    #[track_caller]
    fn operand_key(&self, index: usize) -> (usize, u16) {
        let at = edge(self, index);
        (at.edge().target.get().0.addr().get(), at.edge().port.get())
    }

    /// Changes operand `index`, and returns what it was.
    ///
    /// # Panics
    /// Also if the new operand has been erased.
    #[inline]
    #[track_caller]
    fn set_operand(&self, index: usize, operand: impl Into<Operand<Self>>) -> Operand<Self> {
        let operand = operand.into();
        retarget(edge(self, index), operand)
    }

    /// The number of operands that refer to this node, on any port.
    #[inline]
    fn use_count(&self) -> usize {
        head(self).use_count.get() as usize
    }

    /// Whether no operand refers to this node.
    #[inline]
    fn is_unused(&self) -> bool {
        self.use_count() == 0
    }

    /// Whether exactly one operand refers to this node.
    #[inline]
    fn has_one_use(&self) -> bool {
        self.use_count() == 1
    }

    /// The number of operands that refer to `port`, counting no further than `limit`.
    #[inline]
    fn port_use_count(&self, port: u16, limit: usize) -> usize {
        let uses = iter::successors(head(self).first_use(), |at| at.next());
        uses.filter(|at| at.edge().port.get() == port).take(limit).count()
    }

    /// The operands that refer to this node, the most recently set first.
    #[inline]
    fn uses(&self) -> Uses<'_, Self> {
        Uses { target: self, next: visit(head(self).first_use()) }
    }

    /// Makes every operand that refers to this node refer to the same port of `replacement`,
    /// apart from the operands of `replacement` itself.
    ///
    /// # Panics
    /// If `replacement` has been erased.
    #[inline]
    #[track_caller]
    fn replace_all_uses_with(&self, replacement: &Node<Self>) {
        if ptr::eq(self, &**replacement) {
            return;
        }
        let mut cursor = head(self).first_use();
        // Only the last handle is dropped, once the walk is over, so no destructor runs during it.
        let mut displaced = None;
        while let Some(at) = cursor {
            cursor = at.next();
            if at.user() != replacement.raw() {
                let operand = Operand { node: replacement.clone(), port: at.edge().port.get() };
                if let Some(spare) = displaced.replace(retarget(at, operand).node) {
                    Raw(spare.into_slot().cast()).count.subtract(1);
                }
            }
        }
    }
}

/// Where the head is in a slot of type `T`.
const fn head_offset<T: Operation>() -> usize {
    offset_of!(Slot<T>, value) + T::FIELD.offset
}

#[inline(always)]
fn head<T: Operation>(value: &T) -> &Head {
    // SAFETY: the derive found an `Operands`, which starts with a head, at this offset.
    unsafe { NonNull::from(value).byte_add(T::FIELD.offset).cast().as_ref() }
}

#[inline(always)]
#[track_caller]
fn edge<T: Operation>(value: &T, index: usize) -> Cursor {
    #[cold]
    #[track_caller]
    fn missing(head: &Head, index: usize) -> ! {
        assert_not_erased(head);
        panic!("operand {index} was asked of a node that has {}", head.edges().len())
    }
    match head(value).edge(index) {
        Some(edge) => edge,
        None => missing(head(value), index),
    }
}

#[inline]
#[track_caller]
fn assert_not_erased(head: &Head) {
    if let Some(owner) = head.owner() {
        owner.assert_not_erased();
    }
}

/// Moves an edge of a `T` to another use list.
#[inline(always)]
#[track_caller]
fn retarget<T: Operation>(at: Cursor, Operand { node, port }: Operand<T>) -> Operand<T> {
    Node::assert_not_erased(&node);
    let new = Raw(node.into_slot().cast());
    let old = at.edge().target.replace(new);
    // SAFETY: both targets are `T`s, and their counts change hands with the edge.
    let node = unsafe {
        at.unlink(Head::of(old, head_offset::<T>()));
        at.link(Head::of(new, head_offset::<T>()));
        Node::from_slot(old.0.cast())
    };
    Reading::protect(&node);
    Operand { node, port: at.edge().port.replace(port) }
}

#[inline(always)]
fn visit<T: Operation>(cursor: Option<Cursor>) -> Option<Use<T>> {
    let at = Cursor::skip_dying(cursor)?;
    // SAFETY: the user is a `T` that is not being destroyed, and is pinned, so never under `get_mut`.
    let user = unsafe { Node::share(at.user().0.cast()) };
    Some(Use { user, index: at.edge().index as usize, port: at.edge().port.get() })
}

/// The iterator of [`Operation::uses`].
///
/// The use that it last returned may be changed. It panics if the one after that is taken off the
/// list; collect the uses first to make wider changes.
pub struct Uses<'a, T> {
    target: &'a T,
    next: Option<Use<T>>,
}

impl<T: Operation> Iterator for Uses<'_, T> {
    type Item = Use<T>;

    #[inline]
    fn next(&mut self) -> Option<Use<T>> {
        let current = self.next.take()?;
        let value_of =
            |at: &Cursor| at.edge().target.get().0.addr().get() + offset_of!(Slot<T>, value);
        let at = (head(&*current.user).edge(current.index))
            .filter(|at| value_of(at) == ptr::from_ref(self.target).addr())
            .expect("a use list changed ahead of its iterator");
        self.next = visit(at.next());
        Some(current)
    }
}

impl<T: Operation> Node<T> {
    /// Moves `value` into a new node in the thread's heap, and gives it `operands`.
    ///
    /// # Panics
    /// If one of them has been erased, or where [`Node::new`] would.
    #[inline(always)]
    #[track_caller]
    pub fn with_operands<I>(value: T, operands: I) -> Self
    where
        I: IntoIterator<Item: Into<Operand<T>>, IntoIter: ExactSizeIterator>,
    {
        let operands = operands.into_iter();
        Node::attach(operands.len(), Node::new(value), operands)
    }

    /// No code may have seen `this` since it was made.
    #[inline(always)]
    #[track_caller]
    fn attach(count: usize, this: Self, operands: impl Iterator<Item: Into<Operand<T>>>) -> Self {
        // SAFETY: the derive vouches for the field. A value that could be moved here has never been
        // pinned, and so has no edges. At most `count` are pushed.
        unsafe {
            let head = Head::of(this.raw(), head_offset::<T>());
            Head::reserve(head, this.raw(), T::FIELD.inline, count);
            for (_, operand) in (0..count).zip(operands) {
                let Operand { node, port } = operand.into();
                Node::assert_not_erased(&node);
                head.as_ref().push(Raw(node.into_slot().cast()), port, head_offset::<T>());
            }
        }
        this
    }

    /// Takes the node's last operand off its use list, and returns its node. `graph` calls this
    /// until none is left as it erases a node.
    #[inline]
    pub fn pop_operand(this: &Self) -> Option<Node<T>> {
        let head = head(&**this);
        // SAFETY: the head is this node's own field, and the node is a `T`.
        unsafe {
            if head.owner().is_none() {
                head.pin(this.raw());
            }
            head.pop().inspect(Reading::protect)
        }
    }
}

impl Heap {
    /// As [`Node::with_operands`], in this heap.
    #[inline(always)]
    #[track_caller]
    pub fn alloc_with_operands<T: Operation, I>(&self, value: T, operands: I) -> Node<T>
    where
        I: IntoIterator<Item: Into<Operand<T>>, IntoIter: ExactSizeIterator>,
    {
        let operands = operands.into_iter();
        Node::attach(operands.len(), self.alloc(value), operands)
    }
}
