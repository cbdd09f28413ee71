//! A collector whose verdicts come from the `gc-arena` crate.

#![forbid(unsafe_code)]

use gc_arena::{Arena, Collect, Gc, GcWeak, Mutation, RefLock, Rootable};
use unknot_heap::{CollectError, Collection, Collector, Snapshot};

/// Mirrors the heap in a `gc-arena` arena at each collection, and frees the nodes whose mirrors
/// that crate does not mark. Like `gc-arena`, it ignores a count reaching zero.
///
/// Its times include building the mirror, so they are not those of `gc-arena` used natively.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GcArena {}

#[derive(Collect, Default)]
#[collect(no_drop)]
struct Mirror<'gc> {
    edges: RefLock<Box<[Gc<'gc, Mirror<'gc>>]>>,
}

#[derive(Collect)]
#[collect(no_drop)]
struct Mirrors<'gc> {
    roots: Vec<Gc<'gc, Mirror<'gc>>>,
    all: Vec<GcWeak<'gc, Mirror<'gc>>>,
}

impl<'gc> Mirrors<'gc> {
    fn of(snapshot: &Snapshot, mutation: &Mutation<'gc>) -> Self {
        let all: Vec<_> =
            (0..snapshot.len()).map(|_| Gc::new(mutation, Mirror::default())).collect();
        for (index, &mirror) in all.iter().enumerate() {
            let edges = gc_arena::barrier::unlock!(Gc::write(mutation, mirror), Mirror, edges);
            edges.replace(snapshot.edges(index).map(|target| all[target]).collect());
        }
        Mirrors {
            roots: snapshot.roots().map(|root| all[root]).collect(),
            all: all.into_iter().map(Gc::downgrade).collect(),
        }
    }
}

impl Collector for GcArena {
    fn name(&self) -> &'static str {
        "gc-arena"
    }

    fn collect(&mut self, collection: &mut Collection<'_>) -> Result<(), CollectError> {
        let snapshot = collection.snapshot();
        let mut arena = Arena::<Rootable![Mirrors<'_>]>::new(|arena| Mirrors::of(&snapshot, arena));
        let marked = arena.finish_marking().expect("a new arena is not sweeping");
        let garbage: Vec<_> = marked.finalize(|marks, mirrors| {
            (0..snapshot.len()).filter(|&index| mirrors.all[index].is_dead(marks)).collect()
        });
        collection.free(&snapshot, garbage).map(drop)
    }
}
