//! What `#[derive(Trace)]` accepts, and what it reports.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::marker::PhantomData;

use smallvec::SmallVec;
use unknot::{AnyNode, Heap, Leaf, Link, Node, Trace, Weak};

/// Stands for another crate's type.
#[derive(Default)]
struct Foreign;

#[test]
fn parameters_that_are_not_held_by_value_need_no_bound() {
    trait Language {
        type Literal;
    }
    impl Language for Foreign {
        type Literal = u8;
    }
    #[derive(Trace)]
    struct Generic<'a, L: Language, Shared, Marker, Skipped, const N: usize> {
        literals: [L::Literal; N],
        recursive: Option<Box<Self>>,
        _callback: Option<fn(&[Shared]) -> Marker>,
        handles: (Link<Shared>, Weak<Shared>, Vec<Leaf<Shared>>),
        marker: PhantomData<&'a Marker>,
        #[trace(skip)]
        _skipped: Skipped,
    }
    let node = Node::new(Generic::<Foreign, Foreign, Foreign, Foreign, 2> {
        literals: [1, 2],
        recursive: None,
        _callback: None,
        handles: Default::default(),
        marker: PhantomData,
        _skipped: Foreign,
    });
    assert!(AnyNode::from(node).edges().is_empty());
}

#[test]
fn every_container_reports_its_edges_under_the_name_of_its_field() {
    type Edge = Node<u8>;
    #[derive(Trace)]
    enum Choice {
        Pair(u8, Edge),
        Named { target: Edge },
    }
    type Sequences = (Vec<Edge>, VecDeque<Edge>, Box<[Edge]>, [Edge; 1]);
    #[derive(Trace)]
    struct All {
        cells: (Cell<Option<Edge>>, OnceCell<Edge>),
        inner: RefCell<Choice>,
        boxed: Box<Choice>,
        sequences: Sequences,
        small: (SmallVec<Edge, 1>, smallvec1::SmallVec<[Edge; 1]>),
        maps: (HashMap<Edge, Edge>, BTreeMap<u8, Result<Edge, ()>>),
    }
    let target = Node::new(0);
    let edge = || target.clone();
    let all = AnyNode::from(Node::new(All {
        cells: (Cell::new(Some(edge())), edge().into()),
        inner: RefCell::new(Choice::Pair(0, edge())),
        boxed: Box::new(Choice::Named { target: edge() }),
        sequences: (vec![edge()], [edge()].into(), [edge()].into(), [edge()]),
        small: ([edge(), edge()].into(), [edge()].into()),
        maps: ([(edge(), edge())].into(), [(0, Ok(edge()))].into()),
    }));
    let handles = Node::strong_count(&target) - 1;
    assert_eq!(all.edges(), vec![AnyNode::from(&target); handles]);
    let mut fields: Vec<_> = all.named_edges().into_iter().map(|edge| edge.field).collect();
    fields.dedup();
    assert_eq!(
        fields,
        ["cells", "inner.Pair.1", "boxed.Named.target", "sequences", "small", "maps"]
    );
}

#[test]
fn only_types_that_can_hold_handles_become_candidates() {
    #[derive(Trace, Default)]
    struct Plain(String, Vec<Vec<(u8, String)>>, RefCell<HashMap<u8, Declared>>);
    struct Declared;
    unknot::leaf!(Declared);
    #[derive(Trace, Default)]
    struct Recursive(Vec<Recursive>, Link<u8>);

    let heap = Heap::new();
    let (plain, text) = (heap.alloc(Plain::default()), heap.alloc_str("text"));
    drop((plain.clone(), text.clone()));
    assert_eq!(heap.stats().candidates, 0);
    let recursive = heap.alloc(Recursive::default());
    drop(recursive.clone());
    assert_eq!(heap.stats().candidates, 1);
}

#[test]
fn owned_bytes_add_up_through_fields() {
    #[derive(Trace)]
    struct Buffers(Vec<String>, Option<Box<u64>>);
    let buffers = Buffers(vec![String::with_capacity(100)], Some(Box::new(0)));
    assert_eq!(buffers.owned_bytes(), size_of::<String>() + 100 + 8);
}
