//! The node model, and the parts of `graph` that lean on it, under every collector.

#![cfg(all(feature = "gc-arena", feature = "bacon-rajan"))]

/// Turns each function into a module with one test for each collector.
macro_rules! under_each_collector {
    ($(fn $name:ident($new_heap:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn run($new_heap: fn() -> unknot::Heap) $body

            under_each_collector!(@tests
                cycle Cycle, tracing Tracing, arena Arena, gc_arena GcArena, bacon_rajan BaconRajan);
        }
    )*};
    (@tests $($test:ident $collector:ident),*) => {$(
        #[test]
        fn $test() {
            run(|| unknot::Heap::with_collector(unknot::$collector::default()));
        }
    )*};
}

mod collectors;
mod derive;
mod destructors;
mod fixtures;
mod handles;
mod lists;
mod model;
mod pacing;
mod printing;
mod tables;
mod threads;
mod uses;
