//! The 16 bytes in front of every value.
//!
//! ```text
//! 0         4         8         12      14      16
//! | count   | scratch | weak    | flags | tag   | value ...
//! ```
//!
//! The node's type and heap are found through its page, so they take no room here.

use std::cell::Cell;
use std::ops::Deref;
use std::ptr::NonNull;

use super::page::{Page, PageRef};
use super::space::Space;
use crate::Tracer;

pub type Flags = u16;

/// A fall in the count need not be reported: the node is a leaf, a candidate already or on trial,
/// or its collector does not ask.
pub const QUIET: Flags = 1 << 0;
/// Is in a candidate buffer, at index `scratch`. On trial: was in one when the trial began.
pub const CANDIDATE: Flags = 1 << 1;
/// Has survived a collection.
pub const OLD: Flags = 1 << 2;
/// A trial or a release in progress decides what becomes of the slot. Seen from a destructor, this
/// means that the node is being destroyed.
pub const CLAIMED: Flags = 1 << 3;
/// The slot holds no value.
pub const DEAD: Flags = 1 << 4;
/// The value is half built or mutably borrowed, and must not be read.
pub const BUSY: Flags = 1 << 5;
/// Has no edges, and so cannot be part of a cycle.
pub const LEAF: Flags = 1 << 6;
/// Has an entry in its heap's table of watchers.
pub const WATCHED: Flags = 1 << 7;
/// Is a weak map's entry, live only while *all* of its owners are.
pub const EPHEMERON: Flags = 1 << 8;
/// Use lists point into the value, so it must not move.
pub const PINNED: Flags = 1 << 9;
/// Was erased by the pass whose number is `tag`.
pub const ERASED: Flags = 1 << 10;
/// The pacer has counted the bytes that the value owns.
pub const CHARGED: Flags = 1 << 11;
/// Is being formatted further up the stack.
pub const PRINTING: Flags = 1 << 12;

/// Has an id, which its page records.
pub const NUMBERED: Flags = 1 << 13;

/// Belongs to a heap that does not free at zero, so the quick way of doing that must not be taken.
pub const LAZY: Flags = 1 << 14;

/// Is its bin's probe for the growth of buffers.
pub const PROBED: Flags = 1 << 15;

/// All the flags of a slot that can be allocated. A dead one that cannot is [`QUIET`] as well.
pub const VACANT: Flags = DEAD;

/// No new handle may be made from a weak reference to a node with any of these.
pub const UNAVAILABLE: Flags = CLAIMED | DEAD | BUSY;

#[repr(C, align(8))]
pub struct Header {
    pub count: Cell<u32>,
    /// On trial, the number of edges from other nodes on trial.
    pub scratch: Cell<u32>,
    pub weak: Cell<u32>,
    pub flags: Cell<Flags>,
    /// For a slice, how many elements short of its page's capacity it is. See also [`ERASED`].
    pub tag: Cell<u16>,
}

const _: () = assert!(size_of::<Header>() == 16);

/// A node as it lies in memory.
#[repr(C)]
pub struct Slot<T: ?Sized> {
    pub(crate) header: Header,
    pub(crate) value: T,
}

impl Header {
    #[inline(always)]
    pub fn new(count: u32, flags: Flags) -> Self {
        let (scratch, weak, tag) = Default::default();
        Header { count: Cell::new(count), scratch, weak, flags: Cell::new(flags), tag }
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.get() & flags != 0
    }

    #[inline(always)]
    pub fn set(&self, flags: Flags) {
        self.store(self.flags.get() | flags);
    }

    #[inline(always)]
    pub fn clear(&self, flags: Flags) {
        self.store(self.flags.get() & !flags);
    }

    /// Left to itself the compiler would write only the byte that changes, and the processor would
    /// then stall on the next read of both.
    #[inline(always)]
    fn store(&self, flags: Flags) {
        // SAFETY: it is what `Cell::set` does.
        unsafe { self.flags.as_ptr().write_volatile(flags) };
    }

    #[inline(always)]
    pub fn is_vacant(&self) -> bool {
        self.flags.get() == VACANT
    }

    /// Whether a weak reference may become a handle.
    #[inline]
    pub fn is_upgradable(&self) -> bool {
        !self.has(UNAVAILABLE) && self.count.get() != 0
    }
}

/// Adds one to a count, and aborts rather than let it wrap.
#[inline(always)]
pub fn increment(count: &Cell<u32>) {
    let raised = count.get().wrapping_add(1);
    count.set(raised);
    if raised == 0 {
        std::process::abort();
    }
}

/// An uncounted, untyped pointer to a slot.
///
/// Whoever stores one must keep the slot's page mapped for as long: by a count, by a weak count,
/// by [`CLAIMED`], or by a flag that makes the node's release remove the pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Raw(pub NonNull<Header>);

impl Deref for Raw {
    type Target = Header;

    #[inline(always)]
    fn deref(&self) -> &Header {
        // SAFETY: the page is mapped (see above), and a slot's header is always initialised.
        unsafe { self.0.as_ref() }
    }
}

impl Raw {
    #[inline(always)]
    pub fn page<'a>(self) -> &'a Page {
        PageRef::containing(self).get()
    }

    #[inline(always)]
    pub fn space<'a>(self) -> &'a Space {
        self.page().space()
    }

    /// Asks the processor for the memory `offset` bytes past the slot, which need not be mapped.
    #[inline(always)]
    pub fn prefetch(self, offset: usize) {
        let _address = self.0.as_ptr().cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch accesses nothing, and every x86-64 processor has it.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_address, std::arch::x86_64::_MM_HINT_T0);
        }
    }

    /// Reports the node's edges, including those to the weak-map entries of which it is the key.
    ///
    /// # Safety
    /// The slot must hold a value that is not mutably borrowed.
    #[inline(always)]
    pub unsafe fn trace(self, tracer: &mut Tracer) {
        // SAFETY: the page's kind is that of the value, which the caller vouches for.
        unsafe { (self.page().kind.trace)(self, tracer) };
        if self.has(WATCHED) {
            self.space().watchers.trace(self, tracer);
        }
    }

    /// The bytes that the value owns outside the heap; none if it cannot be read now.
    #[inline]
    pub fn owned_bytes(self) -> usize {
        if self.has(UNAVAILABLE) {
            return 0;
        }
        // SAFETY: the flags say that the value is there and not mutably borrowed.
        unsafe { (self.page().kind.owned_bytes)(self) }
    }
}
