//! The state of one heap, and allocation from it.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bin::Bin;
use super::header::{CHARGED, CLAIMED, DEAD, Flags, Header, LEAF, QUIET, Raw, Slot, UNAVAILABLE};
use super::kind::Kind;
use super::watch::Watchers;
use super::{Counter, memcheck};
use crate::collect::candidates::Candidates;
use crate::collect::pacing::Pacer;
use crate::collect::sliced::{Sliced, Tallies};
use crate::handle::erased::PassNames;
use crate::stats::Recorder;
use crate::tables::id::Ids;
use crate::{AllocError, Collector, Node, Policy, Trace};

const CACHED_BINS: usize = 128;

/// What a [`Heap`](crate::Heap) refers to. It lasts until its last slot is released.
pub struct Space {
    /// The size of all slots in use.
    pub bytes: Cell<usize>,
    pub peak_bytes: Cell<usize>,
    /// An allocation that would take `bytes` past this consults the pacer first.
    pub trigger: Cell<usize>,
    pub policy: Cell<Policy>,
    /// Whether the trial in progress may look at this heap's nodes.
    pub on_trial: Cell<bool>,
    /// Whether a trial has met an edge to another heap since the thread's heaps were collected.
    pub has_foreign_edges: Cell<bool>,
    /// The number of `Heap` values; with none left, the space is an orphan.
    pub owners: Cell<usize>,
    pub candidates: Candidates,
    pub pacer: Pacer,
    pub watchers: Watchers,
    pub ids: Ids,
    pub sliced: Cell<Option<Box<Sliced>>>,
    pub tallies: Tallies,
    pub passes: PassNames,
    pub recorder: RefCell<Recorder>,
    pub collector_name: Cell<&'static str>,
    /// Absent while it runs, and from an orphan.
    pub collector: Cell<Option<Box<dyn Collector>>>,
    /// Bins of sized types, by a hash of their kind's address.
    cache: [Cell<(*const Kind, *const Bin)>; CACHED_BINS],
    bin_index: RefCell<FxHashMap<(TypeId, usize), NonNull<Bin>>>,
    bins: RefCell<Vec<Rc<Bin>>>,
}

impl Space {
    pub fn new(collector: Box<dyn Collector>) -> Self {
        Space {
            bytes: Cell::new(0),
            peak_bytes: Cell::new(0),
            trigger: Cell::new(0),
            policy: Cell::new(collector.policy()),
            on_trial: Cell::new(false),
            has_foreign_edges: Cell::new(false),
            owners: Cell::new(0),
            candidates: Candidates::default(),
            pacer: Pacer::default(),
            watchers: Watchers::default(),
            ids: Ids::default(),
            sliced: Cell::new(None),
            tallies: Tallies::default(),
            passes: PassNames::default(),
            recorder: RefCell::default(),
            collector_name: Cell::new(collector.name()),
            collector: Cell::new(Some(collector)),
            cache: [const { Cell::new((ptr::null(), ptr::null())) }; CACHED_BINS],
            bin_index: RefCell::default(),
            bins: RefCell::default(),
        }
    }

    #[inline(always)]
    pub fn alloc<T: Trace + 'static>(&self, value: T) -> Result<Node<T>, AllocError> {
        let slot = self.reserve::<T>(value.owned_bytes())?.0.cast::<Slot<T>>();
        // SAFETY: the slot is laid out for a `T`, and its count of one is ours.
        unsafe {
            (&raw mut (*slot.as_ptr()).value).write(value);
            Ok(Node::from_slot(slot))
        }
    }

    /// A slot with a count of one, for a `T` that owns `owned` bytes. The caller must write the
    /// value, or mark the slot busy, before any other code runs.
    #[inline(always)]
    pub fn reserve<T: Trace + 'static>(&self, owned: usize) -> Result<Raw, AllocError> {
        let kind = Kind::of::<T>();
        let (cached_kind, bin) = self.cache_entry(kind).get();
        let bytes = self.bytes.get() + size_of::<Slot<T>>();
        if ptr::eq(cached_kind, kind) && bytes.saturating_add(owned) <= self.trigger.get() {
            // SAFETY: cached bins last as long as the space.
            let bin = unsafe { &*bin };
            if let Some(slot) = bin.ready.pop() {
                self.occupy(bin, slot, bytes, owned);
                return Ok(slot);
            }
        }
        self.reserve_slowly(kind, owned)
    }

    #[inline(always)]
    fn cache_entry(&self, kind: &'static Kind) -> &Cell<(*const Kind, *const Bin)> {
        &self.cache[ptr::from_ref(kind).addr() / 64 % CACHED_BINS]
    }

    #[inline(always)]
    fn occupy(&self, bin: &Bin, slot: Raw, bytes: usize, owned: usize) {
        let mut flags = bin.flags.get();
        if owned > 0 {
            flags |= CHARGED;
            self.pacer.charge(owned);
            self.trigger.set(self.trigger.get().saturating_sub(owned));
        }
        // SAFETY: the slot was free, so nothing else refers to it.
        unsafe { slot.0.write(Header::new(1, flags)) };
        bin.made.add(1);
        self.bytes.set(bytes);
        if bytes > self.peak_bytes.get() {
            self.peak_bytes.set(bytes);
        }
        memcheck::allocated(slot);
    }

    #[cold]
    #[inline(never)]
    fn reserve_slowly(&self, kind: &'static Kind, owned: usize) -> Result<Raw, AllocError> {
        let entry = self.cache_entry(kind);
        if !ptr::eq(entry.get().0, kind) {
            entry.set((kind, self.bin(kind, 1)?));
        }
        // SAFETY: cached bins last as long as the space.
        self.reserve_in(unsafe { &*entry.get().1 }, owned)
    }

    /// As [`Self::reserve`], for a slot of any bin. This is where collections start unasked.
    pub fn reserve_in(&self, bin: &Bin, owned: usize) -> Result<Raw, AllocError> {
        let request = bin.slot.size().saturating_add(owned);
        let consult =
            bin.ready.is_empty() || self.bytes.get().saturating_add(request) > self.trigger.get();
        if consult {
            self.make_room(request)?;
        }
        if bin.ready.is_empty() {
            let slots = bin.refill(self).ok_or(AllocError::OutOfMemory)?;
            self.pacer.note_turnover(slots as usize * bin.slot.size());
        }
        let slot = bin.ready.pop().expect("the bin was refilled");
        self.occupy(bin, slot, self.bytes.get() + bin.slot.size(), owned);
        if consult {
            self.rearm(slot, owned);
        }
        Ok(slot)
    }

    /// The bin for slots of `capacity` elements of `kind`.
    pub fn bin(&self, kind: &'static Kind, capacity: usize) -> Result<&Bin, AllocError> {
        let mut index = self.bin_index.borrow_mut();
        if let Some(bin) = index.get(&(kind.id, capacity)) {
            // SAFETY: `bins` keeps it for as long as the space lasts.
            return Ok(unsafe { bin.as_ref() });
        }
        let flags = self.resting_flags(if (kind.is_leaf)() { LEAF } else { 0 });
        let bin = Rc::new(Bin::new(kind, capacity, flags).ok_or(AllocError::OutOfMemory)?);
        let address = NonNull::from(&*bin);
        index.insert((kind.id, capacity), address);
        self.bins.borrow_mut().push(bin);
        // SAFETY: as above.
        Ok(unsafe { address.as_ref() })
    }

    /// `flags`, with [`QUIET`] as it should be for a node that is not a candidate.
    #[inline]
    pub fn resting_flags(&self, flags: Flags) -> Flags {
        let reports = self.policy.get().tracks_candidates && flags & (LEAF | DEAD) == 0;
        if reports { flags & !QUIET } else { flags | QUIET }
    }

    /// Changes the policy, for the nodes that exist as well as for new ones.
    pub fn adopt(&self, policy: Policy) {
        self.policy.set(policy);
        self.candidates.clear();
        self.for_each_bin(|bin| {
            bin.flags.set(self.resting_flags(bin.flags.get()));
            bin.for_each_slot(|slot| {
                if !slot.has(CLAIMED) {
                    slot.flags.set(self.resting_flags(slot.flags.get()));
                }
            });
        });
    }

    /// Visits the bins in the order in which they were made. `visit` must not allocate nodes.
    #[inline]
    pub fn for_each_bin(&self, mut visit: impl FnMut(&Bin)) {
        self.bins.borrow().iter().for_each(|bin| visit(bin));
    }

    /// Visits every node whose value can be read. `visit` must neither allocate nor release nodes.
    #[inline]
    pub fn for_each_node(&self, mut visit: impl FnMut(Raw)) {
        self.for_each_bin(|bin| {
            bin.for_each_slot(|slot| {
                if !slot.has(UNAVAILABLE) {
                    visit(slot);
                }
            });
        });
    }

    pub fn live_nodes(&self) -> u64 {
        self.bins.borrow().iter().map(|bin| bin.made.get() - bin.freed.get()).sum()
    }

    pub fn has_pages(&self) -> bool {
        self.bins.borrow().iter().any(|bin| bin.has_pages())
    }
}
