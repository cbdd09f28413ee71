//! Memory stays in proportion to what is live, though `collect` is never called.

use std::cell::RefCell;
use std::collections::VecDeque;

use unknot::{AllocError, Heap, Link, Node, Pacing, Trace};

use crate::fixtures::*;

#[derive(Trace, Default)]
struct Buffered {
    next: Link<Buffered>,
    buffer: RefCell<Vec<u8>>,
}

fn looped(heap: &Heap, buffer: Vec<u8>) -> Node<Buffered> {
    let node = heap.alloc(Buffered { next: Link::default(), buffer: buffer.into() });
    node.next.set(Some(node.clone()));
    node
}

/// The most nodes that were live at once while `make` made `count` cycles, each kept for `age` more.
fn most_live(heap: &Heap, count: usize, age: usize, make: impl Fn() -> Node<Buffered>) -> usize {
    let mut window = VecDeque::new();
    let step = |_| {
        window.push_back(make());
        window.drain(..window.len().saturating_sub(age));
        heap.stats().live_nodes
    };
    (0..count).map(step).max().unwrap()
}

under_each_collector! {
    fn cycles_that_die_young_or_old_do_not_build_up(new_heap) {
        for age in [0, 5000] {
            let heap = new_heap();
            heap.set_pacing(Pacing { min_growth_bytes: 64 << 10, ..Pacing::default() });
            let most = most_live(&heap, scaled(60_000), age, || looped(&heap, Vec::new()));
            assert!(most < 2 * age + 3000 || !is_automatic(&heap), "{most} at age {age}");
        }
    }

    fn cycles_that_own_large_buffers_do_not_build_up(new_heap) {
        let buffer = || Vec::with_capacity(1 << 20);
        for (age, filled_late) in [(0, false), (20, false), (0, true), (20, true)] {
            let heap = new_heap();
            let most = most_live(&heap, 300, age, || {
                let node = looped(&heap, if filled_late { Vec::new() } else { buffer() });
                node.buffer.borrow_mut().reserve(1 << 20);
                node
            });
            assert!(most < 2 * age + 12 || !is_automatic(&heap), "{most} at {age}, {filled_late}");
        }
    }

    fn old_garbage_goes_even_if_the_heap_stops_growing(new_heap) {
        let heap = new_heap();
        heap.set_pacing(Pacing { min_growth_bytes: 16 << 10, ..Pacing::default() });
        let old = Node::downgrade(&[ring(&heap, 100)].map(|old| (heap.collect(), old).1)[0]);
        (0..40_000).for_each(|_| drop(heap.alloc(0u64)));
        assert!(old.upgrade().is_none() || !is_automatic(&heap));
    }

    fn the_candidate_buffer_stays_bounded(new_heap) {
        let heap = new_heap();
        for _ in 0..scaled(100_000) {
            drop(heap.alloc(Buffered::default()).clone());
        }
        assert_eq!(heap.stats().candidates, 0);
    }

    fn automatic_collection_can_be_turned_off(new_heap) {
        let heap = new_heap();
        heap.set_pacing(Pacing { automatic: false, ..Pacing::default() });
        assert_eq!(most_live(&heap, 20, 0, || looped(&heap, Vec::with_capacity(1 << 20))), 20);
    }

    fn allocation_fails_at_the_memory_limit_and_recovers(new_heap) {
        const LIMIT: usize = 100_000;
        let heap = new_heap();
        heap.set_pacing(Pacing { memory_limit: Some(LIMIT), ..Pacing::default() });
        let too_large = heap.try_alloc(Vec::<u8>::with_capacity(LIMIT));
        assert_eq!(too_large.unwrap_err(), AllocError::Limit { limit: LIMIT });
        let kept: Vec<_> = std::iter::from_fn(|| heap.try_alloc([0u64; 3]).ok()).collect();
        assert_eq!(kept.len(), LIMIT / 40);
        assert!(panic_message(|| heap.alloc(0u8)).contains("memory limit"));
        drop(kept);
        if !is_automatic(&heap) {
            return assert!(heap.try_alloc(0u8).is_err());
        }
        (0..5000).for_each(|_| drop(looped(&heap, vec![0; 100])));
        assert!(heap.stats().peak_bytes <= LIMIT);
    }
}

/// Asks the kernel which of the addresses that nodes had are still mapped to heap pages.
#[test]
#[cfg(target_os = "linux")]
fn empty_pages_go_back_to_the_system() {
    let heap = Heap::new();
    let nodes: Vec<_> = (0..40_000).map(|_| heap.alloc([0u8; 2000])).collect();
    let addresses: Vec<_> = nodes.iter().step_by(100).map(Node::address).collect();
    drop(nodes);
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let bounds = |line: &str| {
        let mut numbers = line.split(['-', ' ']).map(|hex| usize::from_str_radix(hex, 16));
        numbers.next().unwrap().unwrap()..numbers.next().unwrap().unwrap()
    };
    let is_mapped = |address: &&usize| maps.lines().any(|line| bounds(line).contains(*address));
    let mapped = addresses.iter().filter(is_mapped).count();
    assert!(mapped < addresses.len() / 2, "{mapped} of {} are still mapped", addresses.len());
}

#[test]
fn collecting_unasked_leaves_an_arena_alone() {
    #[derive(unknot::Trace, Default)]
    struct Edges([unknot::Link<Edges>; 2]);

    let (arena, drops) = (Heap::with_collector(unknot::Arena::default()), Drops::default());
    drop(arena.alloc(drops.token()));
    let (busy, other) = (Heap::new(), Heap::new());
    let (foreign, mut kept) = (other.alloc(Edges::default()), Vec::new());
    for _ in 0..500_000 {
        let node = busy.alloc(Edges([foreign.clone().into(), Default::default()]));
        node.0[1].set(Some(node.clone()));
        kept.push(node.clone());
    }
    assert!(busy.stats().collections > 0);
    assert_eq!(drops.count(), 0);
}
