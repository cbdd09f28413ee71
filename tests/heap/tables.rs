//! Weak maps, ids and the interner.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use unknot::graph::Interner;
use unknot::{IdError, IdMap, Node, Pacing, Trace, Tracer, WeakMap, WeakSet};

use crate::fixtures::*;

under_each_collector! {
    fn a_value_that_refers_to_its_key_goes_with_the_key(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        let (key, mut map) = (heap.alloc_str("a leaf"), WeakMap::new());
        map.insert(&key, (key.clone(), drops.token()));
        heap.collect();
        assert!(Node::ptr_eq(&map.get(&key).unwrap().0, &key) && drops.count() == 0);
        drop(key);
        assert_eq!((live_after_collecting(&heap), drops.count(), map.len()), (0, 1, 0));
    }

    fn a_value_that_refers_to_its_map_goes_with_the_map(new_heap) {
        #[derive(Trace, Default)]
        struct Owner(RefCell<WeakMap<u8, Node<Owner>>>);
        let heap = new_heap();
        let (key, owner) = (heap.alloc(0), heap.alloc(Owner::default()));
        owner.0.borrow_mut().insert(&key, owner.clone());
        assert_eq!(live_after_collecting(&heap), 3);
        drop(owner);
        assert_eq!(live_after_collecting(&heap), 1);
    }

    fn each_value_keeps_the_next_key(new_heap) {
        let (heap, length) = (new_heap(), scaled(20_000));
        let (first, mut map) = (heap.alloc(0), WeakMap::new());
        (1..=length).fold(first.clone(), |key, number| {
            let next = heap.alloc(number);
            map.insert(&key, next.clone());
            next
        });
        heap.collect();
        assert!(map.keys().iter().map(|key| **key).eq(0..length));
        drop(first);
        assert_eq!(live_after_collecting(&heap), 0);
    }

    fn values_are_replaced_removed_and_dropped_with_the_map(new_heap) {
        let (heap, drops) = (new_heap(), Drops::default());
        let (key, mut map) = (heap.alloc(0), WeakMap::new());
        assert!(map.insert(&key, (1, drops.token())).is_none());
        assert_eq!(map.insert(&key, (2, drops.token())).unwrap().0, 1);
        assert_eq!(map.remove(&key).unwrap().0, 2);
        assert!(!map.contains_key(&key));
        map.insert(&key, (3, drops.token()));
        drop(map);
        assert_eq!(drops.count(), 3);
    }

    fn weak_tables_shed_their_dead_entries(new_heap) {
        let (heap, mut set, mut interner) = (new_heap(), WeakSet::new(), Interner::new());
        let constant = heap.alloc(usize::MAX);
        for number in 0..scaled(20_000) {
            assert!(set.insert(&heap.enter(|| interner.intern(number))));
            WeakSet::new().insert(&constant);
            if number % 100 == 0 {
                heap.collect();
            }
        }
        assert!(set.is_empty() && interner.count() == 0);
        assert!(heap.stats().peak_bytes < 40_000, "{}", heap.stats().peak_bytes);
    }

    fn insertions_and_mutable_borrows_cost_a_constant_each(new_heap) {
        /// Counts how often the heap reads the value that it is in.
        #[derive(Clone, Default)]
        struct Reads(Rc<Cell<usize>>);
        // SAFETY: it reports no handles.
        unsafe impl Trace for Reads {
            fn trace(&self, _: &mut Tracer) {
                self.0.update(|reads| reads + 1);
            }
        }
        let (heap, reads, count) = (new_heap(), Reads::default(), scaled(20_000));
        heap.set_pacing(Pacing { min_growth_bytes: 1000, ..Pacing::default() });
        let mut large = heap.alloc((Vec::new(), RefCell::new(WeakSet::new()), reads.clone()));
        for _ in 0..count {
            let key = heap.alloc(reads.clone());
            large.1.borrow_mut().insert(&key);
            if let Some(mut value) = Node::get_mut(&mut large) {
                value.0.push(key);
            }
            drop(large.clone());
        }
        assert_eq!(large.1.borrow().len(), count);
        assert!(reads.0.get() < 20 * count, "{} reads", reads.0.get());
    }

    fn the_interner_shares_equal_nodes_until_they_are_erased(new_heap) {
        new_heap().enter(|| {
            let (mut names, mut numbers) = (Interner::<str>::new(), Interner::<u8>::new());
            let name = names.intern("x");
            assert!(Node::ptr_eq(&name, &names.intern("x")) && !Node::ptr_eq(&name, &names.intern("y")));
            let mut collide = |value| numbers.find_or_insert(0, |known| **known == value, || Node::new(value));
            let (one, two) = (collide(1), collide(2));
            Node::mark_erased(&one, "test");
            assert!(!Node::ptr_eq(&one, &collide(1)) && Node::ptr_eq(&two, &collide(2)));
            assert!(numbers.remove(0, &two) && numbers.find(0, |_| true).is_none());
        });
    }

    fn ids_are_dense_and_checked(new_heap) {
        let (heap, other) = (new_heap(), new_heap());
        let (first, second) = (heap.alloc(1u8), heap.alloc("second"));
        let (old, kept) = (Node::id(&first), Node::id(&second));
        let mut table = IdMap::new();
        table.insert(old, "old");
        assert_eq!((old.index(), kept.index(), Node::id(&first)), (0, 1, old));
        assert_eq!(heap.get::<u8>(old).as_deref(), Ok(&1));
        assert_eq!(heap.get::<u8>(kept), Err(IdError::WrongType("&str")));
        assert_eq!(other.get::<u8>(old), Err(IdError::OtherHeap));
        assert!(panic_message(|| table.get(Node::id(&other.alloc(0)))).contains("another heap"));

        drop(first);
        heap.collect();
        let third = heap.alloc(3u8);
        let new = Node::id(&third);
        assert_eq!((new.index(), heap.get::<u8>(old)), (0, Err(IdError::Gone)));
        assert_eq!((table.get(new).copied(), table.insert(new, "new")), (None, None));
        assert_eq!((table.get(old), table.get(new)), (None, Some(&"new")));
    }
}
