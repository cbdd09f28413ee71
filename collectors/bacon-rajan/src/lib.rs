//! A collector whose verdicts come from the `bacon_rajan_cc` crate.

#![forbid(unsafe_code)]

use std::cell::OnceCell;

use bacon_rajan_cc::{Cc, Trace, Tracer, collect_cycles};
use unknot_heap::{CollectError, Collection, Collector, Policy, Snapshot};

/// Mirrors the heap in `bacon_rajan_cc` boxes at each collection, and frees the nodes whose mirrors
/// that crate frees. Like `bacon_rajan_cc`, it also frees a node when its count reaches zero.
///
/// Its times include building the mirror, so they are not those of `bacon_rajan_cc` used natively.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BaconRajan {}

#[derive(Default)]
struct Mirror {
    edges: OnceCell<Box<[Cc<Mirror>]>>,
}

/// `bacon_rajan_cc` recurses once for each edge of a path, so the stack must grow with the graph.
fn with_stack(action: impl FnOnce()) {
    stacker::maybe_grow(64 << 10, 4 << 20, action);
}

impl Trace for Mirror {
    fn trace(&self, tracer: &mut Tracer) {
        with_stack(|| self.edges.get().into_iter().flatten().for_each(|edge| edge.trace(tracer)));
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        with_stack(|| drop(self.edges.take()));
    }
}

fn find_garbage(snapshot: &Snapshot) -> Vec<usize> {
    let all: Vec<_> = (0..snapshot.len()).map(|_| Cc::new(Mirror::default())).collect();
    for (index, mirror) in all.iter().enumerate() {
        mirror.edges.get_or_init(|| snapshot.edges(index).map(|to| all[to].clone()).collect());
    }
    let roots: Vec<_> = snapshot.roots().map(|root| all[root].clone()).collect();
    let all: Vec<_> = all.into_iter().map(|mirror| mirror.downgrade()).collect();
    collect_cycles();
    let garbage = (0..all.len()).filter(|&index| all[index].upgrade().is_none()).collect();
    drop((all, roots));
    collect_cycles();
    garbage
}

impl Collector for BaconRajan {
    fn name(&self) -> &'static str {
        "bacon-rajan"
    }

    fn policy(&self) -> Policy {
        Policy { frees_at_zero: true, ..Policy::default() }
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        let snapshot = collection.snapshot();
        collection.free(&snapshot, find_garbage(&snapshot)).map(drop)
    }
}
