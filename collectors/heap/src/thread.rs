//! A thread's heaps: the current one, those that their nodes have outlived, and the thread's end.

use std::cell::{Cell, RefCell};
use std::mem::{self, ManuallyDrop};
use std::ptr;
use std::rc::Rc;
use std::thread::LocalKey;

use crate::collect::run::{collect_together, is_collecting};
use crate::memory::kind::KindOf;
use crate::memory::space::Space;
use crate::memory::system::PAGE_SIZE;
use crate::{Heap, Node, Trace};

/// Has no destructor, so that it serves other thread-locals' destructors in any order.
struct Registry {
    /// Every heap with an owner.
    owned: ManuallyDrop<RefCell<Vec<Rc<Space>>>>,
    /// Heaps without one, kept because they still have pages.
    orphans: ManuallyDrop<RefCell<Vec<Rc<Space>>>>,
    default: ManuallyDrop<RefCell<Option<Heap>>>,
    /// The weight of the heaps that the last shared collection left.
    shared_base: Cell<usize>,
    /// A running total of the weight of the orphans, renewed by each shared collection.
    orphan_weight: Cell<usize>,
    reaper_armed: Cell<bool>,
}

thread_local! {
    static CURRENT: Cell<*const Space> = const { Cell::new(ptr::null()) };
    static REGISTRY: Registry = const {
        Registry {
            owned: ManuallyDrop::new(RefCell::new(Vec::new())),
            orphans: ManuallyDrop::new(RefCell::new(Vec::new())),
            default: ManuallyDrop::new(RefCell::new(None)),
            shared_base: Cell::new(0),
            orphan_weight: Cell::new(0),
            reaper_armed: Cell::new(false),
        }
    };
}

/// [`BinCache::alloc`](crate::memory::cache::BinCache::alloc) in the thread's heap, if it has one.
#[inline(always)]
pub fn alloc_quickly<T: Trace + 'static>(kind: KindOf<T>, value: T) -> Result<Node<T>, T> {
    // SAFETY: whoever made the space current holds a `Heap` for it.
    match unsafe { CURRENT.get().as_ref() } {
        Some(space) => space.cache.alloc(kind, value),
        None => Err(value),
    }
}

/// Runs `action` on the thread's heap.
#[inline]
pub fn with_current<R>(action: impl FnOnce(&Space) -> R) -> R {
    let _default;
    let mut space = CURRENT.get();
    if space.is_null() {
        _default = default_heap();
        space = Rc::as_ptr(&_default.space);
    }
    // SAFETY: whoever made the space current holds a `Heap` for it until after our caller returns.
    action(unsafe { &*space })
}

/// The thread's heap, as an owner.
pub fn current() -> Heap {
    let space = CURRENT.get();
    if space.is_null() {
        return default_heap();
    }
    // SAFETY: the pointer came from `Rc::as_ptr`, and a `Heap` still holds that `Rc`.
    Heap::owning(Rc::clone(&ManuallyDrop::new(unsafe { Rc::from_raw(space) })))
}

#[cold]
fn default_heap() -> Heap {
    REGISTRY.with(|registry| {
        let heap = registry.default.borrow().clone().unwrap_or_default();
        // With nothing left to drop it at the thread's end, it must not be kept.
        if arm_reaper() {
            CURRENT.set(Rc::as_ptr(&heap.space));
            registry.default.replace(Some(heap.clone()));
        }
        heap
    })
}

/// Makes `heap` the thread's heap while `action` runs.
#[inline]
pub fn enter<R>(heap: &Heap, action: impl FnOnce() -> R) -> R {
    struct Restore(*const Space);
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }
    let _restore = Restore(CURRENT.replace(Rc::as_ptr(&heap.space)));
    action()
}

pub fn register(space: &Rc<Space>) {
    REGISTRY.with(|registry| registry.owned.borrow_mut().push(space.clone()));
    arm_reaper();
}

/// Forgets a heap that has an owner.
pub fn unregister(space: &Space) {
    REGISTRY.with(|registry| {
        let mut owned = registry.owned.borrow_mut();
        if let Some(index) = owned.iter().rposition(|other| ptr::eq(&**other, space)) {
            owned.swap_remove(index);
        }
        if owned.is_empty() {
            *owned = Vec::new();
        }
    });
}

/// Keeps a heap whose last owner has gone for as long as it has pages.
pub fn adopt_orphan(space: &Rc<Space>) {
    REGISTRY.with(|registry| {
        registry.orphans.borrow_mut().push(space.clone());
        registry.orphan_weight.set(registry.orphan_weight.get() + weight(space));
    });
}

/// Roughly what a heap costs: even one node keeps a page.
fn weight(space: &Space) -> usize {
    space.footprint() + PAGE_SIZE
}

/// Collects what no single heap's collector can: the orphans, and cycles that span heaps if a
/// collection of `asker` has met an edge to another. With no asker, collects every heap.
pub fn collect_shared(asker: Option<&Space>) {
    collect_shared_among(asker, |_| true);
}

/// The same, leaving out the heaps with an owner that `may_collect` says no to.
fn collect_shared_among(asker: Option<&Space>, may_collect: fn(&Space) -> bool) {
    if is_collecting() {
        return;
    }
    REGISTRY.with(|registry| {
        let mut spaces = registry.orphans.borrow().clone();
        let mut everything = asker.is_none_or(|space| space.has_foreign_edges.get());
        if !everything {
            collect_together(&spaces.iter().map(|space| &**space).collect::<Vec<_>>());
            everything = spaces.iter().any(|space| space.has_foreign_edges.get());
        }
        if everything {
            spaces.extend(registry.owned.borrow().iter().filter(|it| may_collect(it)).cloned());
            let mut all: Vec<_> = spaces.iter().map(|space| &**space).collect();
            all.sort_by_key(|&space| !asker.is_some_and(|asker| ptr::eq(asker, space)));
            collect_together(&all);
            all.iter().for_each(|space| space.has_foreign_edges.set(false));
        }
        let mut orphans = mem::take(&mut *registry.orphans.borrow_mut());
        orphans.retain(|space| space.has_pages());
        orphans.shrink_to_fit();
        registry.orphan_weight.set(orphans.iter().map(|space| weight(space)).sum());
        registry.orphans.replace(orphans);
        registry.shared_base.set(shared_weight(registry, everything));
    });
}

fn shared_weight(registry: &Registry, everything: bool) -> usize {
    let owned = || registry.owned.borrow().iter().map(|space| weight(space)).sum();
    registry.orphan_weight.get() + if everything { owned() } else { 0 }
}

/// Runs [`collect_shared`] if what it would look at has doubled since it last ran, on the heaps
/// that collect unasked.
pub fn collect_shared_if_grown(asker: &Space) {
    let grown = REGISTRY.with(|registry| {
        let weight = shared_weight(registry, asker.has_foreign_edges.get());
        weight > 2 * registry.shared_base.get()
    });
    if grown {
        collect_shared_among(Some(asker), Space::is_automatic);
    }
}

/// Notes that an orphan may have new garbage, or no pages left. The caller must not use the
/// orphan afterwards, unless it holds it.
#[cold]
pub fn orphan_changed() {
    if !arm_reaper() {
        collect_shared(None);
    }
}

/// Collects the thread's heaps when the thread ends.
///
/// Another thread-local may drop handles after that. It then arms the next reaper, which runs
/// when that destructor is done. Once all are spent, each such handle is followed up at once.
struct Reaper;

thread_local! {
    static FIRST: Reaper = const { Reaper };
    static SECOND: Reaper = const { Reaper };
    static THIRD: Reaper = const { Reaper };
    static FOURTH: Reaper = const { Reaper };
}

/// Makes sure that a reaper has yet to run, and returns whether one has.
fn arm_reaper() -> bool {
    static REAPERS: [&LocalKey<Reaper>; 4] = [&FIRST, &SECOND, &THIRD, &FOURTH];
    REGISTRY.with(|registry| {
        let armed = &registry.reaper_armed;
        armed.set(armed.get() || REAPERS.iter().any(|reaper| reaper.try_with(|_| ()).is_ok()));
        armed.get()
    })
}

impl Drop for Reaper {
    fn drop(&mut self) {
        REGISTRY.with(|registry| {
            drop_default(registry);
            // A heap may still have an owner that lies in its own garbage.
            if !registry.orphans.borrow().is_empty() || !registry.owned.borrow().is_empty() {
                collect_shared(None);
            }
            registry.reaper_armed.set(false);
            if registry.default.borrow().is_some() && !arm_reaper() {
                drop_default(registry);
            }
        });
    }
}

fn drop_default(registry: &Registry) {
    CURRENT.set(ptr::null());
    drop(registry.default.take());
}
