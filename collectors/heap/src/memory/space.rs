//! The state of one heap, and allocation from it.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bin::Bin;
use super::cache::{BinCache, occupy};
use super::header::{CLAIMED, DEAD, Flags, LAZY, LEAF, QUIET, Raw, UNAVAILABLE};
use super::kind::{Kind, KindOf};
use super::page::PageList;
use super::system::Tide;
use super::watch::Watchers;

use crate::collect::candidates::Candidates;
use crate::collect::pacing::Pacer;
use crate::collect::sliced::{Sliced, Tallies};
use crate::handle::erased::PassNames;
use crate::stats::Recorder;
use crate::tables::id::Ids;
use crate::{AllocError, Collector, Node, Policy, Trace};

/// What a [`Heap`](crate::Heap) refers to. It lasts until its last slot is released.
pub struct Space {
    pub cache: BinCache,
    /// The size of all slots in use, as far as allocations and frees have been booked.
    pub bytes: Cell<usize>,
    pub peak_bytes: Cell<usize>,
    /// Pages that may have frees which are not booked.
    pub unbooked: PageList<2>,
    pub policy: Cell<Policy>,
    /// Whether a collection is running, during which every policy frees at zero, so that the nodes
    /// that garbage held through untraced fields go in the same pause.
    pub collecting: Cell<bool>,
    /// Whether the trial in progress may look at this heap's nodes.
    pub on_trial: Cell<bool>,
    /// Whether a trial has met an edge to another heap since the thread's heaps were collected.
    pub has_foreign_edges: Cell<bool>,
    /// The number of `Heap` values; with none left, the space is an orphan.
    pub owners: Cell<usize>,
    pub candidates: Candidates,
    pub tide: Tide,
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
    bin_index: RefCell<FxHashMap<(TypeId, usize), NonNull<Bin>>>,
    bins: RefCell<Vec<Rc<Bin>>>,
}

impl Space {
    pub fn new(collector: Box<dyn Collector>) -> Self {
        Space {
            bytes: Cell::new(0),
            peak_bytes: Cell::new(0),
            unbooked: PageList::default(),
            policy: Cell::new(collector.policy()),
            on_trial: Cell::new(false),
            collecting: Cell::new(false),
            has_foreign_edges: Cell::new(false),
            owners: Cell::new(0),
            candidates: Candidates::default(),
            tide: Tide::default(),
            pacer: Pacer::default(),
            watchers: Watchers::default(),
            ids: Ids::default(),
            sliced: Cell::new(None),
            tallies: Tallies::default(),
            passes: PassNames::default(),
            recorder: RefCell::default(),
            collector_name: Cell::new(collector.name()),
            collector: Cell::new(Some(collector)),
            cache: BinCache::empty(),
            bin_index: RefCell::default(),
            bins: RefCell::default(),
        }
    }

    /// Moves `value` into a new node, where [`BinCache::alloc`] could not.
    #[inline]
    pub fn alloc<T: Trace + 'static>(
        &self,
        kind: KindOf<T>,
        value: T,
    ) -> Result<Node<T>, AllocError> {
        let slot = self.reserve(kind.get(), value.owned_bytes())?;
        // SAFETY: the slot was just reserved for a `T`.
        Ok(unsafe { Node::fill(slot, value) })
    }

    /// A slot with a count of one, for a sized value that owns `owned` bytes. The caller must write
    /// the value, or mark the slot busy, before any other code runs.
    pub fn reserve(&self, kind: &'static Kind, owned: usize) -> Result<Raw, AllocError> {
        let bin = match self.cache.get(kind) {
            Some(bin) => bin,
            None => self.cache.set(kind, self.bin(kind, 1)?),
        };
        self.reserve_in(bin, owned)
    }

    /// As [`Self::reserve`], for a slot of any bin.
    #[inline]
    pub fn reserve_in(&self, bin: &Bin, owned: usize) -> Result<Raw, AllocError> {
        match self.pacer.allows(owned).then(|| bin.seek()).flatten() {
            Some(slot) => Ok(occupy(bin, slot, owned)),
            None => self.reserve_with_new_grant(bin, owned),
        }
    }

    /// This is where collections start unasked.
    #[cold]
    fn reserve_with_new_grant(&self, bin: &Bin, owned: usize) -> Result<Raw, AllocError> {
        bin.book_allocations();
        self.book_frees();
        let granted = self.consult(bin, owned)?;
        bin.grant(granted).ok_or(AllocError::OutOfMemory)?;
        let slot = occupy(bin, bin.seek().expect("a grant starts with a vacant slot"), owned);
        bin.sampler.watch(slot, owned);
        // No later allocation may come to move the cursor on, and its page could never be freed.
        if slot.page().slots == 1 || self.owners.get() == 0 {
            bin.retire();
        }
        Ok(slot)
    }

    fn book_frees(&self) {
        while let Some(page) = self.unbooked.pop() {
            page.bin().review(page, true);
        }
        self.note_peak(0);
    }

    /// Brings every total up to date.
    pub fn book_all(&self) {
        self.for_each_bin(Bin::book_allocations);
        self.book_frees();
    }

    /// Raises the peak to what is booked now, plus `just_freed` bytes.
    pub fn note_peak(&self, just_freed: usize) {
        self.peak_bytes.set(self.peak_bytes.get().max(self.bytes.get() + just_freed));
    }

    /// The size of all slots in use.
    pub fn live_bytes(&self) -> usize {
        self.book_all();
        self.bytes.get()
    }

    /// The bin for slots of `capacity` elements of `kind`.
    pub fn bin(&self, kind: &'static Kind, capacity: usize) -> Result<&Bin, AllocError> {
        let mut index = self.bin_index.borrow_mut();
        if let Some(bin) = index.get(&(kind.id, capacity)) {
            // SAFETY: `bins` keeps it for as long as the space lasts.
            return Ok(unsafe { bin.as_ref() });
        }
        let flags = self.resting_flags(if (kind.is_leaf)() { LEAF } else { 0 });
        let bin = Rc::new(Bin::new(self, kind, capacity, flags).ok_or(AllocError::OutOfMemory)?);
        let address = NonNull::from(&*bin);
        index.insert((kind.id, capacity), address);
        self.bins.borrow_mut().push(bin);
        // SAFETY: as above.
        Ok(unsafe { address.as_ref() })
    }

    /// `flags`, with [`QUIET`] and [`LAZY`] as they should be for a node that is not a candidate.
    #[inline]
    pub fn resting_flags(&self, flags: Flags) -> Flags {
        let policy = self.policy.get();
        let quiet = if policy.tracks_candidates && flags & LEAF == 0 { 0 } else { QUIET };
        flags & !(QUIET | LAZY) | quiet | if policy.frees_at_zero { 0 } else { LAZY }
    }

    /// Changes the policy, for the nodes that exist as well as for new ones.
    pub fn adopt(&self, policy: Policy) {
        self.policy.set(policy);
        self.candidates.clear();
        self.for_each_bin(|bin| {
            bin.newborn.flags.set(self.resting_flags(bin.newborn.flags.get()));
            bin.for_each_slot(|slot| {
                if !slot.has(CLAIMED | DEAD) {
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
        self.book_all();
        self.bins.borrow().iter().map(|bin| bin.made.get() - bin.freed()).sum()
    }

    pub fn has_pages(&self) -> bool {
        self.bins.borrow().iter().any(|bin| !bin.all.pages().is_empty())
    }
}
