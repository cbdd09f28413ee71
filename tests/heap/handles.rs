//! The habits of `Rc`, and values of unusual shapes.

use std::cell::RefCell;
use std::process::Command;

use unknot::{AnyNode, Heap, Link, Node, NodeRef, Reading, Trace, Weak, unsize};

use crate::fixtures::*;

#[test]
fn sized_handles_are_one_word_and_headers_sixteen_bytes() {
    assert_eq!(size_of::<Option<Node<Vertex>>>(), size_of::<usize>());
    assert_eq!(size_of::<Weak<Vertex>>(), size_of::<usize>());
    assert_eq!(AnyNode::from(Node::new(0u64)).size(), 16 + 8);
}

#[test]
fn debug_output_ends_at_a_cycle() {
    #[derive(Trace, Debug)]
    struct Loop(Link<Loop>);
    let node = Node::new(Loop(Link::default()));
    node.0.set(Some(node.clone()));
    assert_eq!(format!("{node:?} {node:?}"), "Loop(Some(<cycle>)) Loop(Some(<cycle>))");
}

/// Runs in a process of its own, since it must abort. Unoptimised, it would take a minute.
#[test]
#[ignore = "counts to 2^32; collectors/check.sh runs it"]
fn a_count_that_would_wrap_aborts() {
    if std::env::var_os("UNKNOT_OVERFLOW").is_some() {
        let node = Node::new(0u8);
        (1..u32::MAX).for_each(|_| std::mem::forget(node.clone()));
        eprintln!("reached {}", Node::strong_count(&node));
        return std::mem::forget(node.clone());
    }
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["a_count_that_would_wrap_aborts", "--ignored", "--nocapture"])
        .env("UNKNOT_OVERFLOW", "1")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&child.stderr).contains("reached 4294967295"));
    assert!(!child.status.success() && child.status.code() != Some(101), "{}", child.status);
}

under_each_collector! {
    fn new_nodes_go_to_the_entered_heap(new_heap) {
        let (outer, inner) = (new_heap(), new_heap());
        outer.enter(|| {
            assert!(inner.enter(|| inner.contains(&Node::new(1))));
            panic_message(|| inner.enter(|| fail()));
            assert!(outer.contains(&Node::new(2)) && outer.contains(&Heap::current().alloc(3)));
        });
        assert!(!outer.contains(&Node::new(4)));
    }

    fn weak_handles_outlive_the_node_and_the_heap(new_heap) {
        let heap = new_heap();
        let (acyclic, cyclic) = (heap.alloc(Vertex::default()), ring(&heap, 2));
        let weaks = [&acyclic, &cyclic].map(Node::downgrade);
        assert!(weaks[0].upgrade().is_some_and(|node| Node::ptr_eq(&node, &acyclic)));
        drop((acyclic, cyclic));
        assert!(weaks[0].upgrade().is_none());
        drop(heap);
        assert!(weaks.iter().all(|weak| weak.clone().upgrade().is_none()));
    }

    fn a_half_built_node_is_hidden_and_keeps_what_it_holds(new_heap) {
        #[derive(Trace)]
        struct Selfish(Weak<Selfish>, Node<Vertex>);
        let heap = new_heap();
        let node = heap.alloc_cyclic(|weak| {
            let value = Selfish(weak.clone(), ring(&heap, 2));
            heap.collect();
            assert!(weak.upgrade().is_none());
            assert_eq!(heap.nodes().len(), 2);
            value
        });
        assert!(node.0.points_to(&node) && node.0.upgrade().is_some() && node.1.next.is_some());
    }

    fn only_a_sole_handle_unwraps_or_mutates(new_heap) {
        let heap = new_heap();
        let mut node = heap.alloc(String::from("a"));
        let (other, weak) = (node.clone(), Node::downgrade(&node));
        assert!(Node::get_mut(&mut node).is_none());
        Node::make_mut(&mut node).push('b');
        assert_eq!(Node::into_inner(node).as_deref(), Some("ab"));

        let mut other = Node::try_unwrap(other.clone()).map(drop).map_err(|_| other).unwrap_err();
        assert!(Node::get_mut(&mut other).is_none());
        drop(weak);
        assert_eq!(*Node::get_mut(&mut other).unwrap(), "a");
    }

    fn unwrapping_a_candidate_takes_it_out_of_the_heap(new_heap) {
        let heap = new_heap();
        let node = heap.alloc(Vertex { next: ring(&heap, 2).into(), ..Vertex::default() });
        let weak = Node::downgrade(&node.clone());
        let value = Node::into_inner(node).unwrap();
        assert!(weak.upgrade().is_none());
        assert_eq!(live_after_collecting(&heap), 2);
        drop(value);
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn trait_objects_form_collectable_cycles(new_heap) {
        trait Shape: Trace {
            fn attach(&self, other: Node<dyn Shape>) -> usize;
        }
        #[derive(Trace, Default)]
        struct Group(RefCell<Vec<Node<dyn Shape>>>, Option<Box<dyn Shape>>);
        impl Shape for Group {
            fn attach(&self, other: Node<dyn Shape>) -> usize {
                self.0.borrow_mut().push(other);
                self.0.borrow().len()
            }
        }
        let heap = new_heap();
        let group = heap.alloc(Group(RefCell::default(), Some(Box::new(Group::default()))));
        let shape = unsize!(group.clone() => dyn Shape);
        assert_eq!(shape.attach(shape.clone()), 1);
        group.1.as_ref().unwrap().attach(shape);
        drop(group);
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn slices_and_strings_keep_their_length(new_heap) {
        #[derive(Trace)]
        struct Element(Link<[Element]>, OnDrop);
        let (heap, drops) = (new_heap(), Drops::default());
        let lengths = (0..40).chain([1000, 5000, 70_000, 600_001].map(scaled));
        for length in lengths.clone() {
            let text = "é".repeat(length);
            assert_eq!(*heap.alloc_str(&text), text);
            assert_eq!(heap.alloc_slice(vec![(); length]).len(), length);
        }
        for length in lengths.clone().take(42) {
            let slice = heap.alloc_slice((0..length).map(|_| Element(Link::default(), drops.token())));
            if let Some(Element(link, _)) = slice.last() {
                link.set(Some(slice.clone()));
            }
        }
        assert_eq!((live_after_collecting(&heap), drops.count()), (0, lengths.take(42).sum()));
    }

    fn empty_huge_and_over_aligned_values_work(new_heap) {
        fn check<T: Trace + 'static>(heap: &Heap, make: fn() -> T) {
            #[derive(Trace)]
            struct Looped<T>(T, Link<Looped<T>>);
            for _ in 0..3 {
                let (plain, looped) = (heap.alloc(make()), heap.alloc(Looped(make(), Link::default())));
                looped.1.set(Some(looped.clone()));
                assert!(Node::as_ptr(&plain).is_aligned() && Node::as_ptr(&looped).is_aligned());
            }
            assert_eq!((live_after_collecting(heap), heap.stats().live_bytes), (0, 0));
        }
        macro_rules! aligned {
            ($heap:ident: $($bytes:literal)*) => {$({
                #[derive(Trace)]
                #[repr(align($bytes))]
                struct Aligned(u8);
                check(&$heap, || Aligned(1));
            })*};
        }
        let run = move || {
            let heap = new_heap();
            check(&heap, || ());
            check(&heap, || [1u8; 16_360]);
            check(&heap, || [1u8; 100_000]);
            aligned!(heap: 32 4096 8192 65536 131072);
        };
        std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    }

    fn a_reading_keeps_what_its_edges_let_go_of(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        let [first, _] = chain(&heap, (0..3).map(|_| drops.token()));
        let reading = Reading::begin();
        let second = first.next.peek(&reading).unwrap();
        let third = NodeRef::value(second).next.peek(&reading).unwrap();
        assert_eq!(Node::strong_count(&third), 1);
        second.next.set(None);
        first.next.set(None);
        heap.collect();
        assert!(third.next.is_none() && drops.count() == 0);
        drop(reading);
        assert_eq!((live_after_collecting(&heap), drops.count()), (1, 2));
    }
}
