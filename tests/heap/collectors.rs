//! What sets the collectors apart, the open trait, statistics and sliced collection.

use std::time::Duration;

use unknot::{Arena, Budget, CollectError, Collection, Collector, Cycle, Heap, Tracing};

use crate::fixtures::*;

#[test]
fn statistics_tell_counting_from_collection() {
    let freed = |collector: Box<dyn Collector>| {
        let heap = Heap::with_collector(collector);
        let _kept = heap.alloc(7u32);
        drop((heap.alloc(Vertex::default()), ring(&heap, 3)));
        heap.collect();
        let stats = heap.stats();
        assert_eq!((stats.allocated, stats.live_nodes, stats.collections), (5, 1, 1));
        assert!(stats.live_bytes == 24 && stats.peak_bytes > 4 * size_of::<Vertex>());
        let vertices = stats.of_type::<Vertex>().unwrap();
        (vertices.freed_by_count, vertices.freed_by_collection)
    };
    assert_eq!(freed(Box::<Cycle>::default()), (1, 3));
    assert_eq!(freed(Box::<Tracing>::default()), (0, 4));
    assert_eq!(freed(Box::<Arena>::default()), (0, 4));
}

#[test]
fn a_collector_that_names_a_live_node_gets_an_error_and_frees_nothing() {
    struct Reckless;
    impl Collector for Reckless {
        fn name(&self) -> &'static str {
            "reckless"
        }

        fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
            let snapshot = collection.snapshot();
            let garbage = (0..snapshot.len()).filter(|&index| !snapshot.is_root(index));
            collection.free(&snapshot, garbage.clone().chain(garbage)).map(drop)
        }
    }
    let (heap, drops) = (Heap::with_collector(Reckless), Drops::default());
    let kept = ring_of(&heap, [drops.token(), drops.token()]);
    drop(ring_of(&heap, [drops.token()]));
    let error = heap.try_collect().unwrap_err();
    assert!(error.collector == "reckless" && error.type_name.ends_with("Vertex"));
    assert_eq!(drops.count(), 0);
    drop(kept);
    assert_eq!((heap.try_collect(), drops.count()), (Ok(()), 3));
}

under_each_collector! {
    fn history_logs_each_pause(new_heap) {
        let heap = new_heap();
        heap.collect();
        heap.record_history();
        drop(ring(&heap, 10));
        heap.collect();
        let history = heap.take_history();
        assert_eq!(history.pauses.len(), 1);
        let most = history.samples.iter().map(|sample| sample.live_bytes).max();
        assert_eq!(most, Some(heap.stats().peak_bytes));
    }

    fn a_budget_spreads_a_collection_over_slices(new_heap) {
        let (heap, rings) = (new_heap(), scaled(4000).max(1000));
        let mut kept: Vec<_> = (0..2 * rings).map(|_| ring(&heap, 5)).collect();
        // Each dead ring but the first is held by a later one.
        kept[rings..].windows(2).take(50).for_each(|pair| pair[1].others.borrow_mut().push(pair[0].clone()));
        kept.truncate(rings);
        let (mut slices, mut live) = (1, heap.stats().live_nodes);
        while !heap.collect_within(Budget::Visits(500)) {
            let now = heap.stats().live_nodes;
            assert!(live - now < 2000, "one slice freed {}", live - now);
            (slices, live) = (slices + 1, now);
        }
        assert!(slices > 20);
        assert_eq!(heap.stats().live_nodes, 5 * rings);
        drop(kept);
        assert!(heap.collect_within(Duration::MAX));
        assert_eq!(heap.stats().live_nodes, 0);
    }

    fn an_edge_that_moves_between_slices_is_not_lost(new_heap) {
        for moved_after in 0..12 {
            let heap = new_heap();
            let (from, to) = (ring(&heap, 1500), ring(&heap, 1));
            from.others.borrow_mut().push(ring(&heap, 3));
            for _ in 0..moved_after {
                heap.collect_within(Budget::Visits(1));
            }
            to.others.swap(&from.others);
            drop(from);
            heap.collect();
            while !heap.collect_within(Budget::Visits(1)) {}
            assert_eq!(heap.stats().live_nodes, 4);
        }
    }
}
