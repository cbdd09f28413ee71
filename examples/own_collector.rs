//! A collector of one's own, in safe code; and what happens when one is wrong.

use unknot::graph::{NodeSet, preorder};
use unknot::{CollectError, Collection, Collector, Heap, Link, Node, Trace};

/// Marks from the roots, and frees the rest.
struct MarkAndSweep;

impl Collector for MarkAndSweep {
    fn name(&self) -> &'static str {
        "mark-and-sweep"
    }

    fn collect(&mut self, collection: &mut Collection) -> Result<(), CollectError> {
        let graph = collection.snapshot();
        let live: NodeSet<_> = preorder(graph.roots(), |&node| graph.edges(node)).collect();
        collection.free(&graph, (0..graph.len()).filter(|node| !live.contains(node))).map(drop)
    }
}

/// Forgets that what a root holds is live too.
struct RootsOnly;

impl Collector for RootsOnly {
    fn name(&self) -> &'static str {
        "roots-only"
    }

    fn collect(&mut self, collection: &mut Collection) -> Result<(), CollectError> {
        let graph = collection.snapshot();
        collection.free(&graph, (0..graph.len()).filter(|&node| !graph.is_root(node))).map(drop)
    }
}

#[derive(Trace, Default)]
struct Bead(Link<Bead>);

fn ring(heap: &Heap) -> Node<Bead> {
    let first = heap.alloc(Bead::default());
    first.0.set(Some(heap.alloc(Bead(first.clone().into()))));
    first
}

fn main() {
    let heap = Heap::with_collector(MarkAndSweep);
    let _kept = ring(&heap);
    for _ in 0..200_000 {
        ring(&heap);
    }
    let stats = heap.stats();
    println!(
        "`{}` was called {} times as the heap grew, and freed {} of {} nodes.",
        heap.collector_name(),
        stats.collections,
        stats.freed_by_collection,
        stats.allocated
    );
    heap.collect();
    println!("Asked to collect, it leaves the {} that are in use.", heap.stats().live_nodes);

    let heap = Heap::with_collector(RootsOnly);
    let _kept = ring(&heap);
    println!("\nThe heap checks every verdict: {}.", heap.try_collect().unwrap_err());
}
