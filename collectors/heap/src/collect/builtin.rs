//! The three built-in collectors. They use nothing that another collector could not.

use crate::{Cause, CollectError, Collection, Collector, Policy};

/// Frees a node when its count reaches zero, and finds cycles by trial deletion (Bacon and Rajan,
/// 2001) from nodes whose count fell without reaching zero, young ones first. The default.
#[derive(Clone, Debug, Default)]
pub struct Cycle {
    /// How many more young collections to skip.
    skips: u32,
    /// How many were skipped after the last one that found little.
    backoff: u32,
}

impl Cycle {
    const MAX_BACKOFF: u32 = 32;

    /// While a program is building something, young trials find nothing, and their work is done
    /// again when the nodes die old. So each fruitless one doubles the wait for the next.
    fn collect_young(&mut self, collection: &mut Collection<'_>) {
        if self.skips > 0 {
            self.skips -= 1;
            return collection.promote_young_candidates();
        }
        let outcome = collection.try_young_candidates();
        let fruitless = outcome.freed < outcome.examined / 4;
        self.backoff = if fruitless { (self.backoff * 2).clamp(1, Self::MAX_BACKOFF) } else { 0 };
        self.skips = self.backoff;
    }
}

impl Collector for Cycle {
    fn name(&self) -> &'static str {
        "cycle"
    }

    fn policy(&self) -> Policy {
        Policy::COUNTING
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        match collection.cause() {
            Cause::Young => self.collect_young(collection),
            _ => drop(collection.try_candidates()),
        }
        Ok(())
    }
}

impl Policy {
    /// The policy of [`Cycle`], which a heap's nodes also fall back on when they outlive it.
    pub const COUNTING: Policy =
        Policy { frees_at_zero: true, tracks_candidates: true, automatic: true };
}

/// Ignores a count reaching zero; marks from the roots and sweeps when the heap has grown. The
/// roots are the nodes whose count exceeds their incoming edges, so none is ever registered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tracing {}

impl Collector for Tracing {
    fn name(&self) -> &'static str {
        "tracing"
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        collection.mark_and_sweep();
        Ok(())
    }
}

/// Allocates slot after slot, and frees nothing until `collect` is called or the heap is dropped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Arena {}

impl Collector for Arena {
    fn name(&self) -> &'static str {
        "arena"
    }

    fn policy(&self) -> Policy {
        Policy { automatic: false, ..Policy::default() }
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        collection.mark_and_sweep();
        Ok(())
    }
}
