//! Decides when to collect.
//!
//! The pacer follows a heap's *footprint*: its slots, which are counted exactly, plus the buffers
//! that its values own. Those are counted when a node is made and when it is freed. Buffers that
//! grow in between are estimated, by measuring a new node now and then a little after its birth.

use std::cell::Cell;

use super::candidates::Age;
use crate::memory::bin::Bin;
use crate::memory::header::{CHARGED, PROBED, Raw};
use crate::memory::space::Space;
use crate::{AllocError, Cause};

/// The least and the most that a bin may allocate before it consults the pacer again.
const MIN_GRANT: usize = 128;
const MAX_GRANT: usize = 16 << 10;

/// More young candidates than this are tried even if the heap has not grown.
const YOUNG_CANDIDATES: usize = 8192;

/// A heap that has stopped growing is still collected in full after allocating this many times
/// its size, so that old garbage does not stay for ever.
const TURNOVERS: usize = 32;

/// When a heap collects unasked, and how large it may get. Sizes include the buffers that values
/// own, as [`Trace::owned_bytes`](crate::Trace::owned_bytes) reports them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    /// Whether collections start unasked at all. Default: `true`.
    pub automatic: bool,
    /// Growth that starts a collection of the young candidates. Default: 32 KiB.
    pub young_bytes: usize,
    /// The least growth that starts a full collection. Default: 1 MiB.
    pub min_growth_bytes: usize,
    /// A full collection starts when the heap is this many times as large as the last one left it.
    /// Default: 2.
    pub growth_factor: f64,
    /// The size past which allocation fails, if collecting does not make room. Default: none.
    pub memory_limit: Option<usize>,
}

impl Default for Pacing {
    fn default() -> Self {
        Pacing {
            automatic: true,
            young_bytes: 32 << 10,
            min_growth_bytes: 1 << 20,
            growth_factor: 2.0,
            memory_limit: None,
        }
    }
}

#[derive(Default)]
pub struct Pacer {
    pub settings: Cell<Pacing>,
    /// An estimate of the bytes that values own.
    owned: Cell<usize>,
    /// The lowest that it has been seen since it was last measured.
    measured: Cell<usize>,
    /// An allocation that would take `owned` past this consults the pacer first.
    owned_limit: Cell<usize>,
    /// The lowest footprint since the last collection, and since the last full one.
    young_base: Cell<usize>,
    full_base: Cell<usize>,
    /// Bytes of slots granted since the last full collection.
    turnover: Cell<usize>,
}

impl Pacer {
    #[inline]
    pub fn allows(&self, owned: usize) -> bool {
        owned == 0 || self.owned.get().saturating_add(owned) <= self.owned_limit.get()
    }

    #[inline]
    pub fn charge(&self, owned: usize) {
        self.owned.set(self.owned.get().saturating_add(owned));
    }

    #[inline]
    pub fn refund(&self, owned: usize) {
        self.owned.set(self.owned.get().saturating_sub(owned));
    }

    /// The growth that starts the next full collection, for a heap that is now of `footprint`.
    pub fn headroom(&self, footprint: usize) -> usize {
        let settings = self.settings.get();
        let base = self.full_base.get().min(footprint);
        settings.min_growth_bytes.max((base as f64 * (settings.growth_factor - 1.0)) as usize)
    }
}

/// Estimates how much one bin's values grow after they are made, from the first node of each grant.
#[derive(Default)]
pub struct Sampler {
    /// That node, and what it owned at birth.
    probe: Cell<Option<(Raw, usize)>>,
    /// How many nodes the bin had made before it.
    made_before: Cell<u64>,
    grant: Cell<usize>,
}

impl Sampler {
    pub fn watch(&self, node: Raw, owned: usize) {
        node.set(PROBED);
        self.probe.set(Some((node, owned)));
        self.made_before.set(node.page().bin().made.get());
    }

    /// Stops watching `node`, which is about to die.
    #[inline]
    pub fn forget(&self, node: Raw) {
        if self.probe.get().is_some_and(|(probe, _)| probe == node) {
            self.probe.set(None);
        }
    }

    /// The probe's growth, times the number of nodes made since.
    fn growth(&self, made: u64) -> usize {
        let Some((probe, at_birth)) = self.probe.take() else { return 0 };
        let nodes = (made - self.made_before.get()) as usize;
        probe.clear(PROBED);
        probe.owned_bytes().saturating_sub(at_birth).saturating_mul(nodes)
    }

    /// The size of the next grant, which shrinks while grants stand for `too_much` growth. The
    /// uneven factors keep the probes from falling into step with a loop in the program.
    fn next_grant(&self, too_much: bool) -> usize {
        let grant = match self.grant.get() {
            grant if too_much => grant / 5,
            grant if grant > MAX_GRANT / 8 * 7 => grant - grant / 7,
            grant => (grant * 2).min(grant + MAX_GRANT / 8),
        };
        self.grant.set(grant.max(MIN_GRANT));
        self.grant.get()
    }
}

impl Space {
    pub fn footprint(&self) -> usize {
        self.bytes.get().saturating_add(self.pacer.owned.get())
    }

    /// Counts the buffers of a value that was built after its slot was reserved.
    pub fn charge_late(&self, node: Raw, owned: usize) {
        if owned > 0 {
            let bin = node.page().bin();
            node.set(CHARGED);
            bin.sampler.forget(node);
            if !self.pacer.allows(owned) {
                bin.revoke();
            }
            self.pacer.charge(owned);
        }
    }

    /// Makes the next allocation consult the pacer.
    pub fn revoke_grants(&self) {
        self.for_each_bin(Bin::revoke);
        self.pacer.owned_limit.set(0);
    }

    pub fn is_automatic(&self) -> bool {
        self.policy.get().automatic && self.pacer.settings.get().automatic
    }

    /// Collects if that is due, ahead of allocating in `bin` a value that owns `owned` bytes.
    /// Returns how many bytes of slots the bin may be granted.
    pub fn consult(&self, bin: &Bin, owned: usize) -> Result<usize, AllocError> {
        let (pacer, settings) = (&self.pacer, self.pacer.settings.get());
        let growth = bin.sampler.growth(bin.made.get());
        pacer.charge(growth);
        self.recorder.borrow_mut().sample(self.bytes.get());
        if let Some(cause) = self.collection_due() {
            self.collect_unasked(cause);
        }
        let mut allowance = settings.young_bytes;
        if let Some(limit) = settings.memory_limit {
            let request = bin.slot.size().saturating_add(owned);
            allowance = allowance.min(self.room_under(limit, request)? / 4);
        }
        pacer.owned_limit.set(pacer.owned.get().saturating_add(owned).saturating_add(allowance));
        let grant = bin.sampler.next_grant(growth > settings.min_growth_bytes / 4).min(allowance);
        pacer.turnover.set(pacer.turnover.get().saturating_add(grant.max(bin.slot.size())));
        Ok(grant)
    }

    /// Makes room for `request` bytes, and returns how much more there is that is not yet granted.
    fn room_under(&self, limit: usize, request: usize) -> Result<usize, AllocError> {
        let room = || {
            self.book_all();
            let mut taken = self.footprint().saturating_add(request);
            self.for_each_bin(|bin| taken = taken.saturating_add(bin.granted_bytes()));
            limit.checked_sub(taken)
        };
        if room().is_none() {
            self.revoke_grants();
        }
        if room().is_none() && request <= limit {
            if self.is_automatic() {
                self.collect_unasked(Cause::Request);
            }
            self.measure_owned();
        }
        room().ok_or(AllocError::Limit { limit })
    }

    fn collection_due(&self) -> Option<Cause> {
        let (pacer, footprint) = (&self.pacer, self.footprint());
        let growth_since = |base: &Cell<usize>| {
            base.set(base.get().min(footprint));
            footprint - base.get()
        };
        let (young_growth, full_growth) =
            (growth_since(&pacer.young_base), growth_since(&pacer.full_base));
        let (young, headroom) = (self.candidates.len(Age::Young), pacer.headroom(footprint));
        let stale = pacer.turnover.get() / TURNOVERS > footprint.max(headroom);
        if stale {
            pacer.turnover.set(0);
            self.tide.ebb();
        }
        if !self.is_automatic() {
            None
        } else if full_growth >= headroom || stale {
            Some(Cause::Growth)
        } else if young > YOUNG_CANDIDATES
            || young > 0 && young_growth >= pacer.settings.get().young_bytes
        {
            Some(Cause::Young)
        } else {
            None
        }
    }

    /// Restarts the measures of growth after a collection.
    pub fn note_collected(&self, cause: Cause) {
        let pacer = &self.pacer;
        if matches!(cause, Cause::Growth | Cause::Request) {
            // Errors in the estimate add up, so it is renewed when it matters and has grown.
            let (owned, measured) = (pacer.owned.get(), pacer.measured.get());
            pacer.measured.set(measured.min(owned));
            if owned > self.bytes.get() && owned > measured + measured / 2 {
                self.measure_owned();
            }
            pacer.full_base.set(self.footprint());
            pacer.turnover.set(0);
        }
        pacer.young_base.set(self.footprint());
        pacer.owned_limit.set(0);
    }

    fn measure_owned(&self) {
        self.pacer.owned.set(0);
        self.for_each_node(|node| self.pacer.charge(node.owned_bytes()));
        self.pacer.measured.set(self.pacer.owned.get());
    }
}
