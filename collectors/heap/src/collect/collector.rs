//! The interface between a heap and its collector.

use super::candidates::Age;
use super::count::Reach;
use super::trial::Trial;
use crate::Snapshot;
use crate::memory::space::Space;

/// A policy for reclaiming a heap's nodes.
///
/// The trait is safe to implement: the heap checks every verdict before it frees anything. It is
/// called only to collect; cloning, dropping and allocating never reach it.
pub trait Collector: 'static {
    /// The name shown in statistics.
    fn name(&self) -> &'static str;

    /// What the heap does between collections. It is asked once.
    fn policy(&self) -> Policy {
        Policy::default()
    }

    /// Frees garbage. For any cause but [`Cause::Young`], it should free all that there is.
    ///
    /// # Errors
    /// Passes on the error of [`Collection::free`].
    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError>;
}

impl<C: Collector + ?Sized> Collector for Box<C> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn policy(&self) -> Policy {
        (**self).policy()
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        (**self).collect(collection)
    }
}

/// What a heap does between collections. The default is that of a tracing collector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// Free a node as soon as its count reaches zero.
    pub frees_at_zero: bool,
    /// Remember the nodes whose count falls, for [`Collection::try_candidates`].
    pub tracks_candidates: bool,
    /// Start collections unasked, as the heap's [`Pacing`](crate::Pacing) says.
    pub automatic: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Policy { frees_at_zero: false, tracks_candidates: false, automatic: true }
    }
}

/// Why a collection started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Young candidates have built up. Only collectors that track candidates see this.
    Young,
    /// The heap has grown enough since the last full collection.
    Growth,
    /// The program asked, the heap reached its memory limit, or the heap is being dropped.
    Request,
    /// The program called [`Heap::collect_within`](crate::Heap::collect_within). Only the log of
    /// pauses shows this; the heap does such work itself.
    Slice,
}

/// What one step of a collection did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// How many nodes it looked at.
    pub examined: usize,
    /// How many of those were garbage.
    pub freed: usize,
}

/// A collector named a node as garbage that something outside the garbage refers to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the `{collector}` collector named a live `{type_name}` as garbage; nothing was freed")]
pub struct CollectError {
    /// The collector's name.
    pub collector: &'static str,
    /// The type of the live node.
    pub type_name: &'static str,
}

/// A collector's access to its heap during one collection.
pub struct Collection<'a> {
    pub(crate) space: &'a Space,
    pub(crate) cause: Cause,
}

impl Collection<'_> {
    /// Why this collection started.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// Runs trial deletion from the young candidates, taking edges from old nodes as roots.
    /// Survivors become old.
    pub fn try_young_candidates(&mut self) -> Outcome {
        self.trial(Reach::Young, |trial| trial.admit_candidates(Age::Young))
    }

    /// Makes the young candidates old without looking at them.
    pub fn promote_young_candidates(&mut self) {
        self.space.candidates.promote();
    }

    /// Runs trial deletion from every candidate, which finds all garbage if the policy tracks them.
    pub fn try_candidates(&mut self) -> Outcome {
        self.trial(Reach::Everything, |trial| {
            trial.admit_candidates(Age::Old);
            trial.admit_candidates(Age::Young);
        })
    }

    /// Marks from the nodes whose count exceeds their incoming edges, and frees all others.
    pub fn mark_and_sweep(&mut self) -> Outcome {
        self.trial(Reach::Everything, |trial| trial.admit_all())
    }

    /// The heap's nodes and edges as plain numbers, for a collector that reaches its own verdict.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.space, true)
    }

    /// Frees the nodes of `snapshot` that have the indices in `garbage`, after checking that
    /// nothing else refers to them. Nodes that have died since the snapshot are passed over.
    ///
    /// # Errors
    /// If anything else does refer to one of them. Then none is freed.
    ///
    /// # Panics
    /// If an index is out of range, or the snapshot is of another heap.
    pub fn free(
        &mut self,
        snapshot: &Snapshot,
        garbage: impl IntoIterator<Item = usize>,
    ) -> Result<Outcome, CollectError> {
        // The iterator is the collector's code, which must not run during the trial.
        let named: Vec<_> = garbage.into_iter().map(|index| snapshot.raw(index)).collect();
        let ours = named.iter().all(|node| std::ptr::eq(node.space(), self.space));
        assert!(ours, "the snapshot is of another heap");
        let spaces = [self.space];
        let mut trial = Trial::new(&spaces);
        named.into_iter().for_each(|node| trial.admit(node));
        trial.run_all_or_nothing().map_err(|live| CollectError {
            collector: self.space.collector_name.get(),
            type_name: (live.page().kind.name)(),
        })
    }

    fn trial(&mut self, reach: Reach, admit: impl FnOnce(&mut Trial)) -> Outcome {
        let spaces = [self.space];
        let mut trial = Trial::new(&spaces);
        admit(&mut trial);
        trial.run(reach)
    }
}
