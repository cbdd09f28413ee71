//! Decides when to collect.
//!
//! The pacer follows a heap's *footprint*: its slots, which are counted exactly, plus the buffers
//! that its values own. Those are counted when a node is made and when it is freed. Buffers that
//! grow in between are estimated, by measuring a new node now and then a little after its birth.

use std::cell::Cell;

use super::candidates::{Age, YOUNG_LIMIT};
use crate::memory::Counter;
use crate::memory::header::{CHARGED, Raw};
use crate::memory::space::Space;
use crate::{AllocError, Cause};

/// The least and the most growth in slots between two samples.
const MIN_STRIDE: usize = 128;
const MAX_STRIDE: usize = 16 << 10;

/// A heap that has stopped growing is still collected in full after allocating this many times
/// its size, so that old garbage does not stay for ever.
const TURNOVERS: usize = 32;

/// When a heap collects unasked, and how large it may get. Sizes include the buffers that values
/// own, as [`Trace::owned_bytes`](crate::Trace::owned_bytes) reports them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    /// Whether collections start unasked at all. Default: `true`.
    pub automatic: bool,
    /// Growth that starts a collection of the young candidates. Default: 128 KiB.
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
            young_bytes: 128 << 10,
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
    /// The lowest footprint since the last collection, and since the last full one.
    young_base: Cell<usize>,
    full_base: Cell<usize>,
    /// Bytes of slots handed out since the last full collection.
    turnover: Cell<usize>,
    probe: Cell<Option<Probe>>,
    /// The size of the heap's slots when the last probe was chosen.
    probed_at: Cell<usize>,
    stride: Cell<usize>,
}

/// A recent node, standing for all those made around the same time.
#[derive(Clone, Copy)]
struct Probe {
    node: Raw,
    owned_at_birth: usize,
}

impl Pacer {
    #[inline]
    pub fn charge(&self, owned: usize) {
        self.owned.set(self.owned.get().saturating_add(owned));
    }

    #[inline]
    pub fn refund(&self, owned: usize) {
        self.owned.set(self.owned.get().saturating_sub(owned));
    }

    /// Stops watching a node that is about to die.
    #[inline]
    pub fn forget(&self, node: Raw) {
        if self.probe.get().is_some_and(|probe| probe.node == node) {
            self.probe.set(None);
        }
    }

    pub fn note_turnover(&self, bytes: usize) {
        self.turnover.set(self.turnover.get().saturating_add(bytes));
    }

    /// The growth that starts the next full collection, for a heap that is now of `footprint`.
    pub fn headroom(&self, footprint: usize) -> usize {
        let settings = self.settings.get();
        let proportional =
            self.full_base.get().min(footprint) as f64 * (settings.growth_factor - 1.0);
        settings.min_growth_bytes.max(proportional as usize)
    }

    /// Charges for the growth of the probe's buffers, scaled up to the `grown` bytes of slots that
    /// it stands for. The more it found, the sooner the next probe is chosen.
    fn read_probe(&self, grown: usize) {
        let growth = self.probe.take().map_or(0, |Probe { node, owned_at_birth }| {
            let per_node = node.owned_bytes().saturating_sub(owned_at_birth);
            per_node.saturating_mul((grown / node.page().slot_size).max(1))
        });
        self.charge(growth);
        let stride = self.stride.get();
        // The uneven factors keep the probes from falling into step with a loop in the program.
        let stride = if growth > self.settings.get().young_bytes {
            stride / 5
        } else if stride < MAX_STRIDE {
            stride + stride / 2
        } else {
            stride - stride / 7
        };
        self.stride.set(stride.max(MIN_STRIDE));
    }
}

impl Space {
    pub fn footprint(&self) -> usize {
        self.bytes.get().saturating_add(self.pacer.owned.get())
    }

    /// Counts the buffers of a value that was built after its slot was reserved.
    pub fn charge_late(&self, node: Raw, owned: usize) {
        if owned > 0 {
            node.set(CHARGED);
            self.pacer.forget(node);
            self.pacer.charge(owned);
            self.trigger.set(self.trigger.get().saturating_sub(owned));
        }
    }

    fn is_automatic(&self) -> bool {
        self.policy.get().automatic && self.pacer.settings.get().automatic
    }

    /// Collects if that is due, ahead of an allocation of `request` bytes.
    pub fn make_room(&self, request: usize) -> Result<(), AllocError> {
        let pacer = &self.pacer;
        let grown = self.bytes.get().saturating_sub(pacer.probed_at.get());
        if grown >= pacer.stride.get() {
            pacer.read_probe(grown);
        }
        self.recorder.borrow_mut().sample(self.bytes.get());
        if let Some(cause) = self.collection_due() {
            self.collect_unasked(cause);
        }
        let Some(limit) = pacer.settings.get().memory_limit else { return Ok(()) };
        let fits = || self.footprint().saturating_add(request) <= limit;
        if !fits() && request <= limit {
            if self.is_automatic() {
                self.collect_unasked(Cause::Request);
            }
            self.measure_owned();
        }
        if fits() { Ok(()) } else { Err(AllocError::Limit { limit }) }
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
        if !self.is_automatic() {
            None
        } else if full_growth >= headroom || stale {
            Some(Cause::Growth)
        } else if young > YOUNG_LIMIT
            || young > 0 && young_growth >= pacer.settings.get().young_bytes
        {
            Some(Cause::Young)
        } else {
            None
        }
    }

    /// Sets the trigger for the next consultation, after `newest` has been allocated.
    pub fn rearm(&self, newest: Raw, owned_at_birth: usize) {
        let (pacer, bytes) = (&self.pacer, self.bytes.get());
        if pacer.probe.get().is_none() {
            newest.set(CHARGED);
            pacer.probe.set(Some(Probe { node: newest, owned_at_birth }));
            pacer.probed_at.set(bytes);
        }
        pacer.probed_at.set(pacer.probed_at.get().min(bytes));
        let settings = pacer.settings.get();
        let to_limit = settings.memory_limit.unwrap_or(usize::MAX).saturating_sub(self.footprint());
        let to_probe = (pacer.probed_at.get() + pacer.stride.get()).saturating_sub(bytes);
        self.trigger.set(bytes);
        self.trigger.add(to_probe.min(to_limit).min(settings.young_bytes));
    }

    /// Restarts the measures of growth after a collection.
    pub fn note_collected(&self, cause: Cause) {
        let pacer = &self.pacer;
        if matches!(cause, Cause::Growth | Cause::Request) {
            // Errors in the estimate add up, so it is renewed whenever it matters.
            if pacer.owned.get() > self.bytes.get() {
                self.measure_owned();
            }
            pacer.full_base.set(self.footprint());
            pacer.turnover.set(0);
        }
        pacer.young_base.set(self.footprint());
        self.trigger.set(0);
    }

    fn measure_owned(&self) {
        self.pacer.owned.set(0);
        self.for_each_node(|node| self.pacer.charge(node.owned_bytes()));
    }
}
