//! Node types and probes that the tests share.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

pub use unknot::OnDrop;
use unknot::{Heap, Link, Node, Trace};

/// Counts the drops of the tokens that it hands out.
#[derive(Clone, Default)]
pub struct Drops(Rc<Cell<usize>>);

impl Drops {
    pub fn token(&self) -> OnDrop {
        let drops = self.0.clone();
        OnDrop::new(move || drops.update(|count| count + 1))
    }

    pub fn count(&self) -> usize {
        self.0.get()
    }
}

#[derive(Trace, Default)]
pub struct Vertex {
    pub next: Link<Vertex>,
    pub others: RefCell<Vec<Node<Vertex>>>,
    pub on_drop: OnDrop,
}

impl Vertex {
    pub fn with(on_drop: OnDrop) -> Self {
        Vertex { on_drop, ..Vertex::default() }
    }
}

/// A chain with a vertex for each of `payloads`: its first and its last.
pub fn chain(heap: &Heap, payloads: impl IntoIterator<Item = OnDrop>) -> [Node<Vertex>; 2] {
    let mut vertices = payloads.into_iter().map(|payload| heap.alloc(Vertex::with(payload)));
    let last = vertices.next().unwrap();
    let first = vertices.fold(last.clone(), |next, vertex| {
        vertex.next.set(Some(next));
        vertex
    });
    [first, last]
}

pub fn ring_of(heap: &Heap, payloads: impl IntoIterator<Item = OnDrop>) -> Node<Vertex> {
    let [first, last] = chain(heap, payloads);
    last.next.set(Some(first.clone()));
    first
}

pub fn ring(heap: &Heap, length: usize) -> Node<Vertex> {
    ring_of(heap, (0..length).map(|_| OnDrop::default()))
}

pub fn live_after_collecting(heap: &Heap) -> usize {
    heap.collect();
    heap.stats().live_nodes
}

/// Whether the heap's collector frees anything unasked.
pub fn is_automatic(heap: &Heap) -> bool {
    heap.collector_name() != "arena"
}

/// Unwinds without printing anything.
pub fn fail() -> ! {
    std::panic::resume_unwind(Box::new("planned"))
}

/// The message that `action` panics with.
#[track_caller]
pub fn panic_message<R>(action: impl FnOnce() -> R) -> String {
    let payload: Box<dyn Any> = catch_unwind(AssertUnwindSafe(action)).err().expect("no panic");
    let text = payload.downcast_ref::<&str>().map(|text| text.to_string());
    text.unwrap_or_else(|| *payload.downcast().unwrap())
}

/// `size`, or a twentieth of it under Valgrind.
pub fn scaled(size: usize) -> usize {
    if std::env::var_os("UNKNOT_MEMCHECK").is_some() { size / 20 } else { size }
}
