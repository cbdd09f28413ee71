//! What happens when a count falls: destroying nodes without deep recursion, and freeing slots.

use std::any::Any;
use std::cell::Cell;
use std::mem::{self, MaybeUninit};
use std::panic::{self, AssertUnwindSafe};
use std::ptr::{self, NonNull};

use super::header::{
    CANDIDATE, CHARGED, CLAIMED, DEAD, LAZY, NUMBERED, PROBED, QUIET, Raw, Slot, VACANT, WATCHED,
};
use super::page::PageRef;
use super::watch::WatcherList;
use super::{Counter, memcheck};
use crate::collect::candidates;
use crate::{Trace, thread};

/// How much stack nested destructors may use; nodes below that wait for the outermost to return.
const CASCADE_STACK: usize = 4096;

/// How far beyond a freed slot memory is fetched: about what is freed while it arrives.
const LOOK_AHEAD: usize = 8192;

/// The floor while no destructor is running, which every stack is below.
const IDLE: usize = usize::MAX;

thread_local! {
    /// A node is destroyed on the spot only while the stack, which grows downwards, is above this.
    static FLOOR: Cell<usize> = const { Cell::new(IDLE) };
    /// The nodes that wait, linked through the first word of their headers.
    static WAITING: Cell<Option<Raw>> = const { Cell::new(None) };
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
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
        candidates::suspect(node);
    }
}

/// Compiled for each type, so that the destructor is called directly.
#[inline(never)]
unsafe fn reached_zero<T: ?Sized>(slot: NonNull<Slot<T>>) {
    let node = Raw(slot.cast());
    // Nodes tend to die in the order in which they were made.
    node.prefetch(LOOK_AHEAD);
    // SAFETY: the node has no handles. Its flags then keep weak ones and collections away.
    unsafe {
        if node.has(DEAD | LAZY | PROBED | NUMBERED | WATCHED) {
            return reached_zero_untyped(node);
        }
        if mem::needs_drop::<T>() && stack_position() < FLOOR.get() {
            return reached_floor(slot);
        }
        refund_and_claim(node);
        let _vacate = VacateUnheld(node);
        ptr::drop_in_place(&raw mut (*slot.as_ptr()).value);
    }
}

/// Starts a cascade of destructors, unless one is running and has used up its stack.
#[inline(never)]
unsafe fn reached_floor<T: ?Sized>(slot: NonNull<Slot<T>>) {
    let node = Raw(slot.cast());
    // SAFETY: as in `reached_zero`.
    unsafe {
        if FLOOR.get() != IDLE || !node.space().policy.get().frees_at_zero {
            return reached_zero_untyped(node);
        }
        refund_and_claim(node);
        let (_cascade, _vacate) = (Cascade::begin(), VacateUnheld(node));
        ptr::drop_in_place(&raw mut (*slot.as_ptr()).value);
    }
}

#[inline(always)]
fn refund_and_claim(node: Raw) {
    if node.has(CHARGED) {
        node.space().pacer.refund(node.owned_bytes());
    }
    claim(node);
}

/// Deals with any node, not claimed, whose last handle has gone.
#[inline(never)]
pub unsafe fn reached_zero_untyped(node: Raw) {
    if node.has(DEAD) {
        // SAFETY: the caller gave up the last handle.
        return unsafe { free_husk_if_unreferenced(node) };
    }
    let space = node.space();
    if !space.policy.get().frees_at_zero && !space.collecting.get() {
        if !node.has(QUIET) {
            candidates::suspect(node);
        }
        return;
    }
    claim(node);
    let floor = FLOOR.get();
    if floor != IDLE && stack_position() < floor {
        // SAFETY: nothing reads the counts that the link overwrites while the node is claimed.
        return unsafe { node.0.cast().write(WAITING.replace(Some(node))) };
    }
    let _cascade = (floor == IDLE).then(Cascade::begin);
    // SAFETY: we claimed the node.
    unsafe { destroy(node) };
}

/// Takes a live node out of reach of weak handles and collections, ahead of its destruction.
#[inline(always)]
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
    // SAFETY: the caller vouches for the value, whose kind is the page's.
    unsafe { (node.page().kind.drop_run)(&mut [node].iter()) };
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

/// Frees a claimed node without dropping its value, and with no regard to its count.
///
/// # Safety
/// The value must need no drop but that of its handles, and all handles to the node must be in
/// values that are given up in the same way. It must have no watchers.
#[inline(always)]
pub unsafe fn discard(node: Raw) {
    let _none = take_watchers(node);
    node.count.set(0);
    // SAFETY: the caller vouches for the node.
    unsafe { vacate_with(node, node.weak.get()) };
}

/// Removes a dying node from its heap's side tables. Dropping the result tells its watchers.
#[inline(always)]
pub fn take_watchers(node: Raw) -> Option<Box<WatcherList>> {
    if !node.has(PROBED | NUMBERED | WATCHED) {
        return None;
    }
    if node.has(NUMBERED) {
        node.space().ids.retire(node);
    }
    if node.has(PROBED) {
        node.page().bin().sampler.forget(node);
    }
    node.has(WATCHED).then(|| node.space().watchers.take(node))
}

/// Records that a claimed node's value is gone, and frees the slot unless something points to it.
///
/// # Safety
/// The caller must have claimed the node, and must not use it afterwards.
#[inline(always)]
pub unsafe fn vacate(node: Raw) {
    // SAFETY: the caller vouches for the node.
    unsafe { vacate_with(node, node.count.get() | node.weak.get()) };
}

/// As [`vacate`], where `references` is zero exactly if nothing points to the slot.
#[inline(always)]
unsafe fn vacate_with(node: Raw, references: u32) {
    memcheck::freed(node);
    if references == 0 {
        // SAFETY: nothing refers to the slot.
        unsafe { free(node) };
    } else {
        node.flags.set(DEAD | QUIET);
        node.page().bin().husks.add(1);
    }
}

/// # Safety
/// The slot must be dead and unclaimed, but not vacant. The caller must not use it afterwards.
#[inline(always)]
pub unsafe fn free_husk_if_unreferenced(slot: Raw) {
    if slot.count.get() | slot.weak.get() == 0 {
        slot.page().bin().husks.subtract(1);
        // SAFETY: nothing refers to the slot.
        unsafe { free(slot) };
    }
}

/// # Safety
/// The slot must hold no value, and nothing may refer to it.
#[inline(always)]
unsafe fn free(slot: Raw) {
    slot.flags.set(VACANT);
    let page = PageRef::containing(slot);
    page.countdown.subtract(1);
    if page.countdown.get() == 0 {
        report_frees(page);
    }
}

#[cold]
#[inline(never)]
fn report_frees(page: PageRef) {
    let (space, bin) = (page.space(), page.bin());
    bin.review(page, false);
    space.note_peak(bin.slot.size());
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

/// As [`Vacate`], for a node that is known to have no handles.
struct VacateUnheld(Raw);

impl Drop for VacateUnheld {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: as for `Vacate`.
        unsafe { vacate_with(self.0, self.0.weak.get()) };
    }
}

/// The outermost of some nested destructors. When it ends, the nodes that had to wait are destroyed.
struct Cascade;

impl Cascade {
    #[inline(always)]
    fn begin() -> Self {
        FLOOR.set(stack_position().saturating_sub(CASCADE_STACK));
        Cascade
    }
}

impl Drop for Cascade {
    #[inline(always)]
    fn drop(&mut self) {
        if WAITING.get().is_some() { destroy_waiting() } else { FLOOR.set(IDLE) }
    }
}

#[cold]
fn destroy_waiting() {
    let mut panics = Panics::default();
    panics.run_to_completion(|| {
        while let Some(node) = WAITING.get() {
            // SAFETY: waiting nodes are claimed, have no handles, and start with their link.
            unsafe {
                WAITING.set(node.0.cast().read());
                node.count.set(0);
                destroy(node);
            }
        }
    });
    FLOOR.set(IDLE);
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

    pub fn drop_each(&mut self, mut items: impl Iterator) {
        self.run_to_completion(|| items.by_ref().for_each(drop));
    }

    /// Lets the panic continue, unless the thread is unwinding already.
    pub fn resume(self) {
        if let Some(payload) = self.0.filter(|_| !std::thread::panicking()) {
            panic::resume_unwind(payload);
        }
    }
}
