//! The floors that free a whole batch at once, because they are told that it is all garbage.

use std::cell::{Cell, RefCell};

use bumpalo::Bump;
use slotmap::{DefaultKey, SlotMap};

use super::Library;
use crate::workload::{Edges, Shapes, Workload};

/// An arena of nodes that each have three edges, the first of which can change.
trait Store {
    type Key: Copy;

    fn add(&self, edges: [Option<Self::Key>; 3]) -> Self::Key;
    fn point(&self, from: Self::Key, to: Self::Key);
}

struct Floor<S>(S);

impl<S: Store> Shapes for Floor<S> {
    type Tree = S::Key;
    type Family = S::Key;
    type Ring = S::Key;

    #[inline]
    fn tree(&self, children: Option<[S::Key; 2]>) -> S::Key {
        self.0.add(children.map_or([None; 3], |[left, right]| [None, Some(left), Some(right)]))
    }

    #[inline]
    fn family(&self, children: Option<[S::Key; 2]>) -> S::Key {
        let family = self.tree(children);
        children.iter().flatten().for_each(|&child| self.0.point(child, family));
        family
    }

    #[inline]
    fn ring(&self, _number: u64, next: Option<S::Key>) -> S::Key {
        self.0.add([next, None, None])
    }

    #[inline]
    fn close(&self, last: S::Key, first: S::Key) {
        self.0.point(last, first);
    }

    fn keep(&self, _family: S::Key) {}

    fn rewrite(&self, _edges: Edges) {
        unreachable!("`Library::supports` rules it out")
    }
}

struct Bumped<'a>([Cell<Option<&'a Bumped<'a>>>; 3]);

impl<'a> Store for &'a Bump {
    type Key = &'a Bumped<'a>;

    #[inline]
    fn add(&self, edges: [Option<Self::Key>; 3]) -> Self::Key {
        self.alloc(Bumped(edges.map(Cell::new)))
    }

    #[inline]
    fn point(&self, from: Self::Key, to: Self::Key) {
        from.0[0].set(Some(to));
    }
}

type Slots = RefCell<SlotMap<DefaultKey, [Option<DefaultKey>; 3]>>;

impl Store for &Slots {
    type Key = DefaultKey;

    #[inline]
    fn add(&self, edges: [Option<DefaultKey>; 3]) -> DefaultKey {
        self.borrow_mut().insert(edges)
    }

    #[inline]
    fn point(&self, from: DefaultKey, to: DefaultKey) {
        self.borrow_mut()[from][0] = Some(to);
    }
}

/// An arena, and how to empty it.
struct Started<A>(A, fn(&mut A));

impl<A> Library for Started<A>
where
    for<'a> &'a A: Store,
{
    fn supports(&self, workload: Workload) -> bool {
        !matches!(workload, Workload::Rewrite(_) | Workload::Keep { .. })
    }

    fn run(&mut self, workload: Workload) -> usize {
        workload.run(&Floor(&self.0))
    }

    fn pace(&mut self, _made: usize, _live: usize) {
        self.collect();
    }

    fn collect(&mut self) {
        (self.1)(&mut self.0);
    }
}

pub fn bumpalo() -> Box<dyn Library> {
    Box::new(Started::<Bump>(Bump::new(), Bump::reset))
}

pub fn slotmap() -> Box<dyn Library> {
    Box::new(Started::<Slots>(Slots::default(), |slots| slots.get_mut().clear()))
}
