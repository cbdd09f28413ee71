//! Destructors, panics and borrows that meet a collection.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, DefaultHasher};
use std::rc::Rc;

use unknot::{Link, Node, Trace, Tracer, Weak};

use crate::fixtures::*;

under_each_collector! {
    fn an_edge_in_a_shared_rc_is_never_counted_twice(new_heap) {
        #[derive(Trace)]
        struct Sharer(Link<Sharer>, Rc<Node<Vertex>>);
        let (heap, drops) = (new_heap(), Drops::default());
        let target = heap.alloc(Vertex::with(drops.token()));
        let shared = Rc::new(target.clone());
        let first = heap.alloc(Sharer(Link::default(), shared.clone()));
        first.0.set(Some(heap.alloc(Sharer(first.clone().into(), shared))));
        drop(first);
        assert_eq!((live_after_collecting(&heap), drops.count()), (1, 0));
        drop(target);
        assert_eq!((live_after_collecting(&heap), drops.count()), (0, 1));
    }

    fn handles_in_skipped_fields_and_hashers_keep_their_targets(new_heap) {
        struct Hasher(#[expect(dead_code)] Node<Vertex>);
        impl BuildHasher for Hasher {
            type Hasher = DefaultHasher;
            fn build_hasher(&self) -> DefaultHasher {
                DefaultHasher::new()
            }
        }
        #[derive(Trace)]
        struct Holder(#[trace(skip)] Node<Vertex>, HashMap<u8, u8, Hasher>);
        let heap = new_heap();
        let holder = heap.alloc(Holder(ring(&heap, 2), HashMap::with_hasher(Hasher(ring(&heap, 3)))));
        assert_eq!(live_after_collecting(&heap), 6);
        assert!(holder.0.next.is_some());
        drop(holder);
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn collecting_during_a_mutable_borrow_frees_nothing_live(new_heap) {
        let heap = new_heap();
        let owner = ring(&heap, 1);
        let mut others = owner.others.borrow_mut();
        others.extend([ring(&heap, 2), owner.clone()]);
        drop(ring(&heap, 4));
        assert_eq!(live_after_collecting(&heap), 3);
        drop(others);
        drop(owner);
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn counts_that_reach_zero_inside_a_dying_cycle_free_once(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        let cycle = ring_of(&heap, (0..3).map(|_| drops.token()));
        cycle.others.borrow_mut().extend(chain(&heap, (0..50).map(|_| drops.token())));
        drop(cycle);
        assert_eq!((live_after_collecting(&heap), drops.count()), (0, 53));
        assert_eq!(heap.stats().live_bytes, 0);
    }

    fn a_dying_self_loop_cannot_be_upgraded(new_heap) {
        let heap = new_heap();
        let upgraded = Rc::new(Cell::new(None));
        let vertex = heap.alloc_cyclic(|weak: &Weak<Vertex>| {
            let (weak, upgraded) = (weak.clone(), upgraded.clone());
            Vertex::with(OnDrop::new(move || upgraded.set(Some(weak.upgrade().is_some()))))
        });
        vertex.next.set(Some(vertex.clone()));
        let weak = Node::downgrade(&vertex);
        drop(vertex);
        heap.collect();
        assert_eq!(upgraded.get(), Some(false));
        assert!(weak.upgrade().is_none());
    }

    fn a_destructor_may_allocate_drop_inspect_and_collect(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        for cyclic in [false, true] {
            let (inner, drops) = (heap.clone(), drops.clone());
            let held = ring_of(&heap, [drops.token()]);
            let busy = OnDrop::new(move || {
                drop((held, ring_of(&inner, [drops.token(), drops.token()])));
                inner.nodes().iter().for_each(|node| drop(node.named_edges()));
                inner.collect();
            });
            let vertex = heap.alloc(Vertex::with(busy));
            vertex.next.set(cyclic.then(|| vertex.clone()));
        }
        heap.collect();
        assert_eq!((live_after_collecting(&heap), drops.count()), (0, 6));
    }

    fn a_panicking_destructor_leaves_the_heap_usable(new_heap) {
        for (cyclic, culprit) in [(false, 0), (false, 70), (true, 0), (true, 99)] {
            let (heap, drops) = (new_heap(), Drops::default());
            let payload = |index| if index == culprit { OnDrop::new(|| fail()) } else { drops.token() };
            let [first, last] = chain(&heap, (0..100).map(payload));
            last.next.set(cyclic.then(|| first.clone()));
            panic_message(|| {
                drop((last, first));
                heap.collect();
            });
            drop(ring(&heap, 2));
            assert_eq!((live_after_collecting(&heap), drops.count()), (0, 99));
            assert_eq!(heap.stats().live_bytes, 0);
        }
    }

    fn a_panic_at_any_step_of_tracing_frees_nothing(new_heap) {
        struct Fuse(Rc<Cell<usize>>);
        // SAFETY: it reports no handles.
        unsafe impl Trace for Fuse {
            fn trace(&self, _: &mut Tracer) {
                if self.0.replace(self.0.get().wrapping_sub(1)) == 0 {
                    fail();
                }
            }
        }
        #[derive(Trace)]
        struct Fused(Link<Fused>, Fuse);
        for steps in 0..4 {
            let (heap, fuse) = (new_heap(), Rc::new(Cell::new(steps)));
            let pair = || {
                let first = heap.alloc(Fused(Link::default(), Fuse(fuse.clone())));
                first.0.set(Some(heap.alloc(Fused(first.clone().into(), Fuse(fuse.clone())))));
                first.clone()
            };
            let (kept, _) = (pair(), drop(pair()));
            panic_message(|| heap.collect());
            assert_eq!(heap.stats().live_nodes, 4);
            assert_eq!(live_after_collecting(&heap), 2);
            drop(kept);
            assert_eq!(live_after_collecting(&heap), 0);
        }
    }

    fn a_panic_while_building_a_node_leaks_nothing(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        panic_message(|| heap.alloc_slice((0..9).map(|at| if at < 5 { drops.token() } else { fail() })));
        assert_eq!(drops.count(), 5);
        let escaped = RefCell::new(Weak::new());
        let build = |weak: &Weak<Vertex>| {
            escaped.replace(weak.clone());
            fail()
        };
        panic_message(|| heap.alloc_cyclic(build));
        assert!(escaped.take().upgrade().is_none());
        assert_eq!((live_after_collecting(&heap), heap.stats().live_bytes), (0, 0));
    }

    fn long_chains_and_rings_do_not_overflow_the_stack(new_heap) {
        let (heap, length) = (new_heap(), scaled(100_000));
        let [first, _] = chain(&heap, (0..length).map(|_| OnDrop::default()));
        let cycle = ring(&heap, length);
        assert_eq!(live_after_collecting(&heap), 2 * length);
        drop((first, cycle));
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn a_long_chain_of_untraced_edges_goes_in_one_collection(new_heap) {
        let heap = new_heap();
        let hide = |next: Node<OnDrop>, _| heap.alloc(OnDrop::new(|| drop(next)));
        drop((0..scaled(50_000)).fold(heap.alloc(OnDrop::default()), hide));
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn a_value_replaced_through_get_mut_may_collect_as_it_goes(new_heap) {
        let heap = new_heap();
        let inner = heap.clone();
        let mut vertex = heap.alloc(Vertex::with(OnDrop::new(move || {
            assert_eq!(live_after_collecting(&inner), 3);
            assert_eq!(inner.nodes().len(), 2);
        })));
        vertex.next.set(Some(ring(&heap, 5)));
        *Node::get_mut(&mut vertex).unwrap() = Vertex { next: ring(&heap, 2).into(), ..Vertex::default() };
        assert_eq!(live_after_collecting(&heap), 3);
    }

    fn cleanups_run_once_after_the_node_is_gone(new_heap) {
        let (heap, log) = (new_heap(), Rc::new(RefCell::new(Vec::new())));
        for cyclic in [false, true] {
            let (first, second) = (log.clone(), log.clone());
            let vertex = heap.alloc(Vertex::with(OnDrop::new(move || first.borrow_mut().push("drop"))));
            vertex.next.set(cyclic.then(|| vertex.clone()));
            let weak = Node::downgrade(&vertex);
            Node::on_cleanup(&vertex, move || {
                assert!(weak.upgrade().is_none());
                second.borrow_mut().push("cleanup");
            });
            heap.collect();
            assert!(log.borrow().is_empty());
            drop(vertex);
            heap.collect();
            assert_eq!(log.take(), ["drop", "cleanup"]);
        }
    }
}
