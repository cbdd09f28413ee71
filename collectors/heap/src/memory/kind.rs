//! What the heap knows about a type of value.

use std::alloc::Layout;
use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::slice;

use super::header::{BUSY, Header, Raw, Slot, WATCHED};
use crate::trace::LEAF_DEPTH;
use crate::{Trace, Tracer};

/// The operations on one type. Each starts from a slot that holds a readable value of that type.
pub struct Kind {
    pub id: TypeId,
    pub name: fn() -> &'static str,
    pub is_leaf: fn() -> bool,
    /// The layout of the value, or of one element if the value is a slice.
    pub element: Layout,
    pub trace: unsafe fn(Raw, &mut Tracer),
    pub trace_named: unsafe fn(Raw, &mut Tracer),
    pub owned_bytes: unsafe fn(Raw) -> usize,
    /// Counts the edges of a trial's members in a range, for as long as there are members and they
    /// are of this kind, and returns the index that it stopped at.
    pub count_run: unsafe fn(&mut Tracer, Range<usize>) -> usize,
    /// Drops the values of the next nodes, for as long as they are of this kind.
    pub drop_run: unsafe fn(&mut slice::Iter<Raw>),
}

impl Kind {
    /// The kind of `T`. A type may have several copies, so only `id` identifies it.
    #[inline(always)]
    pub fn of<T: Payload + ?Sized>() -> &'static Kind {
        const {
            &Kind {
                id: TypeId::of::<T>(),
                name: type_name::<T>,
                is_leaf: || T::Element::is_leaf(LEAF_DEPTH),
                element: Layout::new::<T::Element>(),
                trace: trace::<T>,
                trace_named: trace_named::<T>,
                owned_bytes: owned_bytes::<T>,
                count_run: count_run::<T>,
                drop_run: drop_run::<T>,
            }
        }
    }

    /// Where the value starts in its slot.
    #[inline]
    pub fn value_offset(&self) -> usize {
        size_of::<Header>().max(self.element.align())
    }

    /// The layout of a slot for `capacity` elements, unless that is too large to exist.
    pub fn slot(&self, capacity: usize) -> Option<Layout> {
        let size = self.element.size().checked_mul(capacity)?.checked_add(self.value_offset())?;
        let align = self.element.align().max(align_of::<Header>());
        Some(Layout::from_size_align(size, align).ok()?.pad_to_align())
    }
}

/// One copy of the kind of `T`. Each piece of compiled code may have its own, and bins are cached by
/// address, so an inline path hands its copy to the slow path that fills the cache for it.
pub struct KindOf<T>(&'static Kind, PhantomData<*mut T>);

impl<T: Trace + 'static> KindOf<T> {
    #[inline(always)]
    pub fn here() -> Self {
        KindOf(Kind::of::<T>(), PhantomData)
    }

    #[inline(always)]
    pub fn get(self) -> &'static Kind {
        self.0
    }
}

impl<T> Clone for KindOf<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for KindOf<T> {}

/// A type that nodes are allocated as: any sized one, a slice or `str`.
pub trait Payload: Trace + 'static {
    type Element: Trace;

    /// Adds the type, and the length if there is one, to a pointer to a slot of this type.
    fn locate(node: Raw) -> NonNull<Slot<Self>>;
}

impl<T: Trace + 'static> Payload for T {
    type Element = T;

    #[inline(always)]
    fn locate(node: Raw) -> NonNull<Slot<T>> {
        node.0.cast()
    }
}

impl<T: Trace + 'static> Payload for [T] {
    type Element = T;

    #[inline]
    fn locate(node: Raw) -> NonNull<Slot<[T]>> {
        let length = node.page().bin().capacity - usize::from(node.tag.get());
        let slot = ptr::slice_from_raw_parts_mut(node.0.as_ptr().cast::<T>(), length);
        // SAFETY: the address is that of `node`, which is not null.
        unsafe { NonNull::new_unchecked(slot as *mut Slot<[T]>) }
    }
}

impl Payload for str {
    type Element = u8;

    #[inline]
    fn locate(node: Raw) -> NonNull<Slot<str>> {
        // SAFETY: the address is that of `node`, which is not null.
        unsafe { NonNull::new_unchecked(<[u8]>::locate(node).as_ptr() as *mut Slot<str>) }
    }
}

unsafe fn trace<T: Payload + ?Sized>(node: Raw, tracer: &mut Tracer) {
    // SAFETY: see `Kind`.
    unsafe { T::locate(node).as_ref() }.value.trace(tracer);
}

unsafe fn trace_named<T: Payload + ?Sized>(node: Raw, tracer: &mut Tracer) {
    // SAFETY: see `Kind`.
    unsafe { T::locate(node).as_ref() }.value.trace_named(tracer);
}

unsafe fn owned_bytes<T: Payload + ?Sized>(node: Raw) -> usize {
    // SAFETY: see `Kind`.
    unsafe { T::locate(node).as_ref() }.value.owned_bytes()
}

unsafe fn count_run<T: Payload + ?Sized>(tracer: &mut Tracer, range: Range<usize>) -> usize {
    let mut index = range.start;
    let mut node = tracer.edges[index];
    let kind = node.page().kind;
    tracer.count.plain &= T::Element::drops_only_handles();
    loop {
        // SAFETY: only trials call this. Their members hold values, and this one is of our kind.
        unsafe {
            std::hint::assert_unchecked(tracer.counting);
            if !node.has(BUSY | WATCHED) {
                T::locate(node).as_ref().value.trace(tracer);
            } else {
                tracer.count_unusual_member(node);
            }
        }
        index += 1;
        match tracer.edges.get(index) {
            Some(&next) if index < range.end && ptr::eq(next.page().kind, kind) => node = next,
            _ => return index,
        }
    }
}

unsafe fn drop_run<T: Payload + ?Sized>(nodes: &mut slice::Iter<Raw>) {
    let kind = nodes.as_slice()[0].page().kind;
    while let Some(&node) = nodes.as_slice().first().filter(|node| ptr::eq(node.page().kind, kind))
    {
        // Moving on first means that a destructor that panics is not run again.
        nodes.next();
        // SAFETY: the value is of our kind, and the caller does not use it again.
        unsafe {
            let owned = owned_bytes::<T>(node);
            if owned > 0 {
                node.space().pacer.refund(owned);
            }
            ptr::drop_in_place(&raw mut (*T::locate(node).as_ptr()).value);
        }
    }
}
