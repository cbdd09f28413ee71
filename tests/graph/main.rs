//! The tools of `unknot::graph`, and saving graphs.

mod collections;
mod deep_clone;
mod inspect;
#[cfg(feature = "serde")]
mod persist;
mod rewrite;
mod walks;

use quickcheck::{Gen, QuickCheck, Testable};
use unknot::{Arena, Cycle, Heap, Tracing};

/// Runs `test` in a new heap under each collector.
fn under_each_collector(test: impl Fn(&Heap)) {
    let heaps = [
        Heap::with_collector(Cycle::default()),
        Heap::with_collector(Tracing::default()),
        Heap::with_collector(Arena::default()),
        #[cfg(feature = "gc-arena")]
        Heap::with_collector(unknot::GcArena::default()),
        #[cfg(feature = "bacon-rajan")]
        Heap::with_collector(unknot::BaconRajan::default()),
    ];
    for heap in heaps {
        heap.enter(|| test(&heap));
    }
}

/// Checks a property on the same few hundred inputs each time, of up to `size` elements.
fn check(size: usize, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(size, 1)).tests(300).quickcheck(property);
}
