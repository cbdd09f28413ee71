//! Several heaps, heaps that are gone, the end of a thread, and moving a graph between threads.

use std::cell::RefCell;
use std::sync::Arc;
use std::thread;

use unknot::{Heap, Link, Node, Parcel, Portable, Tie, Trace, Weak, WeakMap};

use crate::fixtures::*;

/// A ring that holds `witness`, so that the witness's count shows whether it was freed.
fn witnessed_ring(heap: &Heap, witness: &Arc<()>) -> Node<Vertex> {
    let witness = witness.clone();
    ring_of(heap, [OnDrop::new(|| drop(witness)), OnDrop::default()])
}

#[derive(Trace, Portable, Default)]
struct Traveller {
    next: Link<Traveller>,
    back: RefCell<Weak<Traveller>>,
    name: String,
}

fn travellers(heap: &Heap) -> Node<Traveller> {
    let first = heap.alloc(Traveller::default());
    let back = Node::downgrade(&first).into();
    first.next.set(Some(heap.alloc(Traveller {
        next: first.clone().into(),
        back,
        name: "2".into(),
    })));
    first
}

under_each_collector! {
    fn dropping_a_heap_collects_it(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        drop(ring_of(&heap, [drops.token(), drops.token()]));
        drop(heap);
        assert_eq!(drops.count(), 2);
    }

    fn nodes_outlive_their_heap(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        let (plain, cyclic) = (heap.alloc(drops.token()), ring_of(&heap, [drops.token()]));
        drop(heap);
        assert!(cyclic.next.points_to(&cyclic) && drops.count() == 0);
        drop((plain, cyclic));
        assert_eq!(drops.count(), 1);
        new_heap().collect();
        assert_eq!(drops.count(), 2);
    }

    fn a_key_may_get_a_value_after_its_heap_is_dropped(new_heap) {
        // Memcheck sees whether the thread leaves the heap behind.
        let worker = thread::spawn(move || {
            let (key, drops, mut map) = (new_heap().alloc(0u8), Drops::default(), WeakMap::new());
            map.insert(&key, drops.token());
            drop(key);
            drops.count()
        });
        assert_eq!(worker.join().unwrap(), 1);
    }

    fn dropped_heaps_do_not_build_up(new_heap) {
        let drops = Drops::default();
        for made in 1..=300 {
            drop(ring_of(&new_heap(), [drops.token()]));
            assert!(made - drops.count() < 10);
        }
    }

    fn a_cycle_that_spans_heaps_is_freed_into_each(new_heap) {
        let (left, right, drops) = (new_heap(), Heap::new(), Drops::default());
        let vertex = left.alloc(Vertex::with(drops.token()));
        vertex.next.set(Some(right.alloc(Vertex { next: vertex.clone().into(), ..Vertex::with(drops.token()) })));
        assert_eq!((live_after_collecting(&left), live_after_collecting(&right)), (1, 1));
        drop(vertex);
        assert_eq!((live_after_collecting(&left), right.stats().live_nodes), (0, 0));
        assert_eq!((drops.count(), right.stats().freed_by_collection), (2, 1));
    }

    fn a_leaked_heap_runs_no_destructors(new_heap) {
        let witness = Arc::new(());
        let held = witness.clone();
        let run = move || {
            let heap = new_heap();
            let nodes = (heap.alloc(held.clone()), witnessed_ring(&heap, &held));
            heap.leak();
            drop(nodes);
        };
        thread::spawn(run).join().unwrap();
        assert_eq!(Arc::strong_count(&witness), 3);
    }

    fn thread_locals_may_hold_handles_in_any_order(new_heap) {
        type Held = RefCell<Vec<Box<dyn std::any::Any>>>;
        macro_rules! locals {
            ($($name:ident)*) => {{
                thread_local! { $(static $name: Held = Held::default();)* }
                [$(&$name),*]
            }};
        }
        for touched_early in [0, 1, 7] {
            let witness = Arc::new(());
            let held = witness.clone();
            let run = move || {
                let locals = locals!(A B C D E F G);
                locals[..touched_early].iter().for_each(|local| local.with(|_| ()));
                let heap = new_heap();
                for local in locals {
                    let late = held.clone();
                    let allocates = OnDrop::new(move || drop(witnessed_ring(&Heap::current(), &late)));
                    let rings = [&heap, &Heap::current()].map(|heap| witnessed_ring(heap, &held));
                    local.with_borrow_mut(|local| local.push(Box::new((rings, allocates))));
                }
                locals[3].with_borrow_mut(|local| local.push(Box::new(heap)));
            };
            thread::spawn(run).join().unwrap();
            assert_eq!(Arc::strong_count(&witness), 1, "{touched_early} touched early");
        }
    }

    fn a_closed_graph_moves_to_another_thread(new_heap) {
        let heap = new_heap();
        let (first, mut notes) = (travellers(&heap), WeakMap::new());
        notes.insert(&first, travellers(&heap));
        drop(travellers(&heap));
        let parcel = Parcel::pack(heap, (first, notes)).unwrap();
        let run = move || {
            let (heap, (first, notes)) = parcel.open();
            assert_eq!(notes.get(&first).unwrap().next.get().unwrap().name, "2");
            assert_eq!(live_after_collecting(&heap), 5);
            drop(notes);
            assert_eq!(live_after_collecting(&heap), 2);
            Parcel::pack(heap, first).unwrap()
        };
        drop(thread::spawn(run).join().unwrap());
    }

    fn a_graph_that_is_tied_to_its_thread_is_refused(new_heap) {
        type Kept = Box<dyn std::any::Any>;
        let refusal = |tie: &dyn Fn(&Heap, &Node<Traveller>) -> Kept| {
            let heap = new_heap();
            let root = travellers(&heap);
            let _tie = tie(&heap, &root);
            Parcel::pack(heap, root).err().unwrap().tie
        };
        assert_eq!(refusal(&|heap, _| Box::new(heap.clone())), Tie::InUse);
        assert_eq!(refusal(&|_, root| Box::new(root.next.get())), Tie::OutsideHandle);
        assert_eq!(refusal(&|_, root| Box::new(Node::downgrade(root))), Tie::OutsideHandle);
        assert_eq!(refusal(&|heap, _| Box::new(Node::downgrade(&heap.alloc(0)))), Tie::OutsideHandle);
        let after = |change: &dyn Fn(&Node<Traveller>)| {
            refusal(&|_, root| {
                change(root);
                Box::new(())
            })
        };
        assert_eq!(after(&|root| Node::on_cleanup(root, || ())), Tie::Cleanup);
        assert_eq!(after(&|root| std::mem::forget(root.back.borrow_mut())), Tie::Borrowed);
        let elsewhere = || Node::new(Traveller::default());
        assert!(matches!(after(&|root| root.next.set(Some(elsewhere()))), Tie::OtherHeap(_)));
        assert!(matches!(refusal(&|_, root| Box::new(root.back.replace(Node::downgrade(&elsewhere())))), Tie::OtherHeap(_)));
    }
}

#[test]
fn a_heap_that_its_own_garbage_holds_is_collected_when_the_thread_ends() {
    #[derive(Trace)]
    struct Context(Heap, unknot::Link<Context>, OnDrop);

    let (sender, receiver) = std::sync::mpsc::channel();
    let work = move || {
        let heap = Heap::new();
        let farewell = OnDrop::new(move || sender.send(()).unwrap());
        let context = heap.alloc(Context(heap.clone(), Default::default(), farewell));
        context.1.set(Some(context.clone()));
    };
    std::thread::spawn(work).join().unwrap();
    assert_eq!(receiver.try_recv(), Ok(()));
}
