//! What happens when a count falls: destroying nodes without deep recursion, and freeing slots.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::ptr::{self, NonNull};

use super::header::{
    CANDIDATE, CHARGED, CLAIMED, Chain, DEAD, FREE, NUMBERED, QUIET, Raw, Slot, WATCHED,
};
use super::page::Page;
use super::watch::WatcherList;
use super::{Counter, memcheck};
use crate::{Trace, thread};

/// Destructors nest this deep; nodes below that wait until the outermost one has returned.
const MAX_DEPTH: u32 = 32;

struct Cascade {
    depth: Cell<u32>,
    waiting: Chain,
}

thread_local! {
    static CASCADE: Cascade = const { Cascade { depth: Cell::new(0), waiting: Chain::new() } };
}

/// Gives up one count.
///
/// # Safety
/// The caller must own that count.
#[inline(always)]
pub unsafe fn drop_handle<T: ?Sized>(slot: NonNull<Slot<T>>) {
    // SAFETY: the caller owns the count, and the slot holds a `T`.
    unsafe { drop_count(Raw(slot.cast()), || reached_zero(slot)) };
}

/// Gives up one count, and calls `last` if no others are left and the node is not claimed.
///
/// # Safety
/// The caller must own that count.
#[inline(always)]
pub unsafe fn drop_count(node: Raw, last: impl FnOnce()) {
    let count = node.count.get() - 1;
    node.count.set(count);
    if count == 0 {
        if !node.has(CLAIMED) {
            last();
        }
    } else if !node.has(QUIET) {
        crate::collect::candidates::suspect(node);
    }
}

/// The common case, compiled for each type so that the destructor is called directly.
#[inline(never)]
unsafe fn reached_zero<T: ?Sized>(slot: NonNull<Slot<T>>) {
    let node = Raw(slot.cast());
    let depth = CASCADE.with(|cascade| cascade.depth.get());
    if node.has(DEAD | CANDIDATE | CHARGED | NUMBERED | WATCHED)
        || depth >= MAX_DEPTH
        || !node.space().policy.get().frees_at_zero
    {
        // SAFETY: the node has no handles.
        return unsafe { reached_zero_untyped(node) };
    }
    node.flags.set(CLAIMED | DEAD | QUIET);
    let _level = Level::enter(depth);
    let _vacate = Vacate(node);
    // SAFETY: the node has no handles, and its flags keep weak ones and collections away.
    unsafe { ptr::drop_in_place(&raw mut (*slot.as_ptr()).value) };
}

/// Deals with a node, not claimed, whose last handle has gone.
pub unsafe fn reached_zero_untyped(node: Raw) {
    if node.has(DEAD) {
        // SAFETY: the caller gave up the last handle.
        return unsafe { free_if_unreferenced(node) };
    }
    if !node.space().policy.get().frees_at_zero {
        if !node.has(QUIET) {
            crate::collect::candidates::suspect(node);
        }
        return;
    }
    claim(node);
    let depth = CASCADE.with(|cascade| cascade.depth.get());
    if depth >= MAX_DEPTH {
        // SAFETY: the node is dead and has no handles.
        return CASCADE.with(|cascade| unsafe { cascade.waiting.push(node) });
    }
    let _level = Level::enter(depth);
    // SAFETY: we claimed the node.
    unsafe { destroy(node) };
}

/// Takes a live node out of reach of weak handles and collections, ahead of its destruction.
#[inline]
pub fn claim(node: Raw) {
    if node.has(CANDIDATE) {
        node.space().candidates.remove(node);
    }
    node.flags.set(node.flags.get() & !CANDIDATE | CLAIMED | DEAD | QUIET);
}

/// Drops a node's value, vacates its slot and tells its watchers.
///
/// # Safety
/// The caller must have claimed the node, and nothing may refer to its value.
#[inline]
pub unsafe fn destroy(node: Raw) {
    let _watchers = take_watchers(node);
    let _vacate = Vacate(node);
    // SAFETY: the caller vouches for the value.
    unsafe { drop_value(node) };
}

/// # Safety
/// As for [`destroy`].
#[inline(always)]
pub unsafe fn drop_value(node: Raw) {
    let page = node.page();
    // SAFETY: the page's kind is that of the value.
    let owned = unsafe { (page.kind.drop)(node) };
    if owned > 0 {
        page.space().pacer.refund(owned);
    }
}

/// As [`destroy`], but returns the value, which `value` points to, instead of dropping it.
///
/// # Safety
/// As for [`destroy`].
pub unsafe fn move_out<T: Trace>(node: Raw, value: *const T) -> T {
    // SAFETY: the caller vouches for the value, and the slot is vacated without dropping it.
    let value = unsafe { value.read() };
    node.space().pacer.refund(value.owned_bytes());
    let watchers = take_watchers(node);
    drop(Vacate(node));
    drop(watchers);
    value
}

/// Removes a dying node from its heap's side tables. Dropping the result tells its watchers.
#[inline(always)]
pub fn take_watchers(node: Raw) -> Option<Box<WatcherList>> {
    if !node.has(CHARGED | NUMBERED | WATCHED) {
        return None;
    }
    if node.has(NUMBERED) {
        node.space().ids.retire(node);
    }
    if node.has(CHARGED) {
        node.space().pacer.forget(node);
    }
    node.has(WATCHED).then(|| node.space().watchers.take(node))
}

/// Records that a claimed node's value is gone, and frees the slot unless something points to it.
///
/// # Safety
/// The caller must have claimed the node, and must not use it afterwards.
#[inline(always)]
pub unsafe fn vacate(node: Raw) {
    memcheck::freed(node);
    node.page().bin().freed.add(1);
    node.flags.set(DEAD | QUIET);
    // SAFETY: the node is dead.
    unsafe { free_if_unreferenced(node) };
}

/// # Safety
/// The slot must be dead and unclaimed, but not yet free. The caller must not use it afterwards.
#[inline(always)]
pub unsafe fn free_if_unreferenced(slot: Raw) {
    if slot.count.get() | slot.weak.get() != 0 {
        return;
    }
    let page = slot.page();
    page.space().bytes.subtract(page.slot_size);
    slot.flags.set(DEAD | FREE | QUIET);
    // SAFETY: nothing refers to the slot.
    unsafe { page.free.push(slot) };
    page.used.subtract(1);
    if page.used.get() <= page.alarm.get() {
        // SAFETY: we are done with the page.
        unsafe { review(Page::containing(slot)) };
    }
}

#[cold]
#[inline(never)]
unsafe fn review(page: NonNull<Page>) {
    // SAFETY: the caller hands over a mapped page.
    let space = unsafe {
        let (space, bin) = (page.as_ref().space(), page.as_ref().bin());
        bin.review(page);
        space
    };
    if space.owners.get() == 0 {
        thread::orphan_changed();
    }
}

/// Vacates a claimed slot, even if the value's destructor panics.
struct Vacate(Raw);

impl Drop for Vacate {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this guard is made only for a claimed node, and ends its release.
        unsafe { vacate(self.0) };
    }
}

/// One level of nested destructors. Leaving the outermost destroys the nodes that had to wait.
struct Level(u32);

impl Level {
    #[inline(always)]
    fn enter(depth: u32) -> Self {
        CASCADE.with(|cascade| cascade.depth.set(depth + 1));
        Level(depth)
    }
}

impl Drop for Level {
    #[inline(always)]
    fn drop(&mut self) {
        CASCADE.with(|cascade| {
            cascade.depth.set(self.0);
            if self.0 == 0 && !cascade.waiting.is_empty() {
                destroy_waiting(cascade);
            }
        });
    }
}

#[cold]
fn destroy_waiting(cascade: &Cascade) {
    let mut panics = Panics::default();
    cascade.depth.set(1);
    panics.run_to_completion(|| {
        while let Some(node) = cascade.waiting.pop() {
            node.count.set(0);
            // SAFETY: waiting nodes are claimed and have no handles.
            unsafe { destroy(node) };
        }
    });
    cascade.depth.set(0);
    panics.resume();
}

/// Holds the first panic of a batch of destructors until the rest have run.
#[derive(Default)]
pub struct Panics(Option<Box<dyn Any + Send>>);

impl Panics {
    /// Calls `work` again after each panic. It must resume after the item that panicked.
    #[inline]
    pub fn run_to_completion(&mut self, mut work: impl FnMut()) {
        while let Err(payload) = panic::catch_unwind(AssertUnwindSafe(&mut work)) {
            self.0.get_or_insert(payload);
        }
    }

    /// Lets the panic continue, unless the thread is unwinding already.
    pub fn resume(self) {
        if let Some(payload) = self.0.filter(|_| !std::thread::panicking()) {
            panic::resume_unwind(payload);
        }
    }
}
