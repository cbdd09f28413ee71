//! The intrusive lists, without their types.
//!
//! A user's edges lie in an array, inline or spilled, with the user's address in the word before
//! it. So an edge finds its user from its own index.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::{hint, mem, slice};

use crate::Node;
use crate::memory::Counter;
use crate::memory::header::{CLAIMED, DEAD, PINNED, Raw};

type Next = Cell<Option<NonNull<Edge>>>;

#[repr(C, align(8))]
pub struct Edge {
    /// Holds one count.
    pub target: Cell<Raw>,
    next: Next,
    /// The cell that points to this edge.
    previous: Cell<NonNull<Next>>,
    pub index: u32,
    pub port: Cell<u16>,
}

/// The word before an array of edges.
#[repr(align(8))]
struct Owner(Cell<Option<Raw>>);

/// The start of an `Operands`, which its inline edges follow.
#[repr(C)]
pub struct Head {
    first_use: Next,
    pub use_count: Cell<u32>,
    length: Cell<u32>,
    edges: Cell<NonNull<Edge>>,
    owner: Owner,
}

/// The start of a separate allocation of edges.
#[repr(C)]
struct Spill {
    capacity: usize,
    owner: Owner,
}

impl Spill {
    fn layout(capacity: usize) -> Layout {
        let edges = Layout::array::<Edge>(capacity).ok().filter(|_| capacity <= u32::MAX as usize);
        let whole = edges.and_then(|edges| Layout::new::<Spill>().extend(edges).ok());
        whole.expect("a node has under 2^32 operands").0
    }

    #[cold]
    fn allocate(capacity: usize, owner: Raw) -> NonNull<Edge> {
        let layout = Spill::layout(capacity);
        // SAFETY: the layout is not empty, and starts with a `Spill`.
        unsafe {
            let spill = NonNull::new(alloc::alloc(layout).cast::<Spill>())
                .unwrap_or_else(|| alloc::handle_alloc_error(layout));
            spill.write(Spill { capacity, owner: Owner(Cell::new(Some(owner))) });
            spill.add(1).cast()
        }
    }
}

/// A place in a use list. It is valid until the list is next changed.
#[derive(Clone, Copy)]
pub struct Cursor(NonNull<Edge>);

impl Cursor {
    #[inline(always)]
    pub fn edge(&self) -> &Edge {
        // SAFETY: an edge is unlinked before its memory goes.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn next(self) -> Option<Cursor> {
        self.edge().next.get().map(Cursor)
    }

    #[inline(always)]
    pub fn user(self) -> Raw {
        // SAFETY: the array starts `index` edges back, and an `Owner` that is set comes before it.
        unsafe {
            let owner = self.0.sub(self.edge().index as usize).cast::<Owner>().sub(1);
            owner.as_ref().0.get().unwrap_unchecked()
        }
    }

    /// Skips edges whose users are being destroyed, which a destructor must not be shown.
    #[inline(always)]
    pub fn skip_dying(mut cursor: Option<Cursor>) -> Option<Cursor> {
        while let Some(dying) = cursor.filter(|at| at.user().has(CLAIMED | DEAD)) {
            cursor = dying.next();
        }
        cursor
    }

    /// Where to write `next`'s back pointer, harmlessly if there is none. Whether a list ends here
    /// is hard to predict, so this takes no branch.
    #[inline(always)]
    fn next_or_itself(self, next: Option<NonNull<Edge>>) -> Cursor {
        Cursor(hint::select_unpredictable(next.is_some(), next.unwrap_or(self.0), self.0))
    }

    /// Puts the edge first in the use list at `head`.
    ///
    /// # Safety
    /// The edge must be in no list, and `head` must be in its target. Its links need not be
    /// initialised.
    #[inline(always)]
    pub unsafe fn link(self, head: NonNull<Head>) {
        // SAFETY: the target and the edges in its list are alive, and the target stays where it is
        // while this edge holds a count.
        unsafe {
            let next = head.as_ref().first_use.replace(Some(self.0));
            let own_next = NonNull::new_unchecked(&raw mut (*self.0.as_ptr()).next);
            own_next.write(next.into());
            let previous_of = |at: Cursor| &raw mut (*at.0.as_ptr()).previous;
            previous_of(self.next_or_itself(next)).write(own_next.into());
            previous_of(self).write(head.cast().into());
            head.as_ref().use_count.add(1);
        }
    }

    /// # Safety
    /// The edge must be in the list at `head`.
    #[inline(always)]
    pub unsafe fn unlink(self, head: NonNull<Head>) {
        let (next, previous) = (self.edge().next.get(), self.edge().previous.get());
        // SAFETY: the neighbours are still linked. The target's value may have been dropped by the
        // same collection, but its slot is kept until every destructor has run.
        unsafe {
            previous.as_ref().set(next);
            self.next_or_itself(next).edge().previous.set(previous);
            head.as_ref().use_count.subtract(1);
        }
    }
}

impl Head {
    #[inline(always)]
    pub const fn new() -> Self {
        Head {
            first_use: Cell::new(None),
            use_count: Cell::new(0),
            length: Cell::new(0),
            edges: Cell::new(NonNull::dangling()),
            owner: Owner(Cell::new(None)),
        }
    }

    /// The head that lies `offset` bytes into a slot.
    ///
    /// # Safety
    /// There must be one.
    #[inline(always)]
    pub unsafe fn of(node: Raw, offset: usize) -> NonNull<Head> {
        // SAFETY: it is inside the slot.
        unsafe { node.0.byte_add(offset) }.cast()
    }

    /// The node that this is in, once it has had operands or been erased.
    #[inline(always)]
    pub fn owner(&self) -> Option<Raw> {
        self.owner.0.get()
    }

    #[inline(always)]
    pub fn edges(&self) -> &[Edge] {
        // SAFETY: the first `length` edges are initialised, and last as long as `self`.
        unsafe { slice::from_raw_parts(self.edges.get().as_ptr(), self.length.get() as usize) }
    }

    #[inline(always)]
    pub fn edge(&self, index: usize) -> Option<Cursor> {
        // SAFETY: the index is in range.
        (index < self.length.get() as usize).then(|| Cursor(unsafe { self.edges.get().add(index) }))
    }

    #[inline(always)]
    pub fn first_use(&self) -> Option<Cursor> {
        self.first_use.get().map(Cursor)
    }

    /// Records which node this is in, and keeps the node's value from being moved.
    ///
    /// # Safety
    /// The head must be a direct field of `owner`'s value.
    #[inline(always)]
    pub unsafe fn pin(&self, owner: Raw) {
        owner.set(PINNED);
        self.owner.0.set(Some(owner));
    }

    /// Pins a new node, and makes room for `capacity` edges.
    ///
    /// # Safety
    /// `this` must be a direct field of `owner`'s value, unused so far, with room for `inline`
    /// edges after it.
    #[inline(always)]
    pub unsafe fn reserve(this: NonNull<Head>, owner: Raw, inline: usize, capacity: usize) {
        // SAFETY: the caller vouches for all of it.
        unsafe {
            let head = this.as_ref();
            head.pin(owner);
            if capacity <= inline {
                head.edges.set(this.add(1).cast());
            } else {
                head.edges.set(Spill::allocate(capacity, owner));
                owner.space().charge_late(owner, head.spilled_bytes());
            }
        }
    }

    /// Adds an edge that takes over one count of `target`.
    ///
    /// # Safety
    /// There must be room for it, and `target` must have its head `offset` bytes in.
    #[inline(always)]
    pub unsafe fn push(&self, target: Raw, port: u16, offset: usize) {
        let index = self.length.get();
        // SAFETY: the caller vouches for the room and the target. `link` writes the other fields.
        unsafe {
            let edge = self.edges.get().add(index as usize);
            (&raw mut (*edge.as_ptr()).target).write(target.into());
            (&raw mut (*edge.as_ptr()).index).write(index);
            (&raw mut (*edge.as_ptr()).port).write(port.into());
            Cursor(edge).link(Head::of(target, offset));
        }
        self.length.set(index + 1);
    }

    /// Unlinks the last edge, and returns its handle.
    ///
    /// # Safety
    /// The head must be that of a `T`.
    #[inline(always)]
    pub unsafe fn pop<T>(&self) -> Option<Node<T>> {
        let last = self.edge((self.length.get() as usize).checked_sub(1)?)?;
        self.length.subtract(1);
        let target = last.edge().target.get();
        // SAFETY: with edges there is an owner, and targets, being `T`s too, have their heads at
        // the same offset. The edge's count passes to the handle.
        unsafe {
            let offset = NonNull::from(self).addr().get() - self.owner()?.0.addr().get();
            last.unlink(Head::of(target, offset));
            Some(Node::from_slot(target.0.cast()))
        }
    }

    #[inline(always)]
    fn spill(&self) -> Option<NonNull<Spill>> {
        let edges = self.edges.get();
        let inline = NonNull::from(self).addr().get() + size_of::<Head>();
        let spilled = edges.addr().get() != inline && edges != NonNull::dangling();
        // SAFETY: edges that are anywhere else follow a `Spill`.
        spilled.then(|| unsafe { edges.cast::<Spill>().sub(1) })
    }

    #[inline]
    pub fn spilled_bytes(&self) -> usize {
        // SAFETY: the spill lasts as long as `self`.
        self.spill().map_or(0, |spill| unsafe { spill.as_ref() }.capacity * size_of::<Edge>())
    }

    /// Drops every edge, even if a target's destructor panics, and frees their array.
    ///
    /// # Safety
    /// The head must be that of a `T`, and must not be used again.
    #[inline(always)]
    pub unsafe fn release<T>(&self) {
        struct Unwinding<'a, T>(&'a Head, PhantomData<T>);
        impl<T> Drop for Unwinding<'_, T> {
            #[cold]
            #[inline(never)]
            fn drop(&mut self) {
                // SAFETY: it carries on where `release` stopped.
                unsafe { self.0.release::<T>() };
            }
        }
        let unwinding = Unwinding::<T>(self, PhantomData);
        // SAFETY: the caller vouches for the type.
        while unsafe { self.pop::<T>() }.is_some() {}
        mem::forget(unwinding);
        if let Some(spill) = self.spill() {
            // SAFETY: no edge in it is linked, and it was allocated with this layout.
            unsafe {
                alloc::dealloc(spill.as_ptr().cast(), Spill::layout(spill.as_ref().capacity))
            };
        }
    }
}
