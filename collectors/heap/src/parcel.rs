//! Moving a heap, with the graph in it, to another thread.

use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::{fmt, ptr};

use rustc_hash::FxHashSet;

use crate::collect::run::{collect_together, is_collecting};
use crate::memory::header::{BUSY, CLAIMED, DEAD, Raw};
use crate::memory::space::Space;
use crate::{Collector, Cycle, Heap, Trace, Tracer, thread};

/// A type that would be `Send` but for the handles in it, which lead only to such types. Derive it.
///
/// # Safety
/// The type's `Trace` must report all of its handles, strong and weak; their types must be
/// `Portable`; and the rest of it must be `Send`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be moved to another thread in a `Parcel`",
    note = "for a type of your own, add `#[derive(Portable)]`; untraced fields must be `Send`"
)]
pub unsafe trait Portable {
    /// Where the derive names each field's type, so that the compiler checks it.
    #[doc(hidden)]
    fn __check_fields(&self) {}
}

/// Tells `#[derive(Portable)]` that the type's `Trace` follows the attributes that it sees too.
///
/// # Safety
/// Only `#[derive(Trace)]` may implement it.
#[doc(hidden)]
#[diagnostic::on_unimplemented(message = "`#[derive(Portable)]` needs `#[derive(Trace)]` as well")]
pub unsafe trait DerivedTrace {}

/// A heap and the only way into it, which can be sent to another thread.
///
/// ```
/// # extern crate unknot_heap as unknot;
/// use unknot::{Heap, Link, Parcel, Portable, Trace};
///
/// #[derive(Trace, Portable, Default)]
/// struct Block {
///     next: Link<Block>,
/// }
///
/// # fn main() {
/// let heap = Heap::new();
/// let block = heap.alloc(Block::default());
/// block.next.set(Some(block.clone()));
/// let parcel = Parcel::pack(heap, block).unwrap();
/// let worker = std::thread::spawn(|| {
///     let (_heap, block) = parcel.open();
///     block.next.points_to(&block)
/// });
/// assert!(worker.join().unwrap());
/// # }
/// ```
pub struct Parcel<R>(Option<(Rc<Space>, R)>);

// SAFETY: `pack` checked that the parcel holds every reference to the heap and its nodes, and that
// they refer to no others. All that they hold is `Portable`.
unsafe impl<R: Portable> Send for Parcel<R> {}

/// What ties a graph to its thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Tie {
    /// There is another `Heap` value for the heap, or a collection or destructor is running.
    #[error("the heap is in use")]
    InUse,
    /// A handle, strong or weak, is held outside the graph.
    #[error("a handle to one of its nodes is held outside the graph")]
    OutsideHandle,
    /// The graph has a handle to a node of another heap.
    #[error("it has a handle to a `{0}` in another heap")]
    OtherHeap(&'static str),
    /// A value is mutably borrowed, so its handles cannot be checked.
    #[error("one of its values is mutably borrowed")]
    Borrowed,
    /// A node has a clean-up callback, which may not be `Send`.
    #[error("one of its nodes has a clean-up callback")]
    Cleanup,
}

/// The refusal of [`Parcel::pack`], which gives back what it was given.
#[derive(thiserror::Error)]
#[error("the graph cannot leave its thread: {tie}")]
pub struct PackError<R> {
    /// The reason.
    pub tie: Tie,
    /// The root.
    pub root: R,
    /// The heap.
    pub heap: Heap,
}

impl<R> fmt::Debug for PackError<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackError").field("tie", &self.tie).finish_non_exhaustive()
    }
}

impl<R: Trace + Portable> Parcel<R> {
    /// Collects `heap`, and packs it with `root`: a handle, or any value that holds handles. The
    /// heap's collector stays behind.
    ///
    /// # Errors
    /// Unless `root` is the only way into the heap, and nothing leads out of it.
    pub fn pack(heap: Heap, root: R) -> Result<Self, PackError<R>> {
        let space = &heap.space;
        collect_together(&[space]);
        if let Err(tie) = check(space, &root) {
            return Err(PackError { tie, root, heap });
        }
        thread::unregister(space);
        let collector = space.collector.take();
        // SAFETY: the `Heap` is not dropped, so its `Rc` moves.
        let space = unsafe { ptr::read(&ManuallyDrop::new(heap).space) };
        let parcel = Parcel(Some((space, root)));
        drop(collector);
        Ok(parcel)
    }
}

impl<R> Parcel<R> {
    /// The heap, under the [`Cycle`] collector, and the root.
    pub fn open(self) -> (Heap, R) {
        self.open_with(Cycle::default())
    }

    /// The heap, under `collector`, and the root.
    pub fn open_with(mut self, collector: impl Collector) -> (Heap, R) {
        self.unpack(Box::new(collector)).expect("a parcel is opened once")
    }

    fn unpack(&mut self, collector: Box<dyn Collector>) -> Option<(Heap, R)> {
        let (name, policy) = (collector.name(), collector.policy());
        let (space, root) = self.0.take()?;
        thread::register(&space);
        space.collector_name.set(name);
        space.collector.set(Some(collector));
        space.adopt(policy);
        Some((Heap { space }, root))
    }
}

impl<R> Drop for Parcel<R> {
    fn drop(&mut self) {
        if let Some((heap, root)) = self.unpack(Box::new(Cycle::default())) {
            drop((root, heap));
        }
    }
}

/// Walks the graph, and compares the handles that it finds with those that the heap has counted.
fn check(space: &Space, root: &impl Trace) -> Result<(), Tie> {
    if space.owners.get() > 1 || is_collecting() {
        return Err(Tie::InUse);
    }
    if space.watchers.has_cleanups() {
        return Err(Tie::Cleanup);
    }
    let mut counted = 0;
    let mut tie = None;
    space.for_each_bin(|bin| {
        bin.for_each_slot(|slot| {
            counted += u64::from(slot.count.get()) + u64::from(slot.weak.get());
            tie = tie.or(slot.has(BUSY).then_some(Tie::Borrowed));
            tie = tie.or(slot.has(CLAIMED).then_some(Tie::InUse));
        });
    });
    tie.map_or(Ok(()), Err)?;

    let ours = |node: Raw| match ptr::eq(node.space(), space) {
        true => Ok(()),
        false => Err(Tie::OtherHeap((node.page().kind.name)())),
    };
    let mut tracer = Tracer { weak_edges: Some(Vec::new()), ..Tracer::default() };
    let (mut found, mut reached) = (0, FxHashSet::default());
    root.trace(&mut tracer);
    while let Some(node) = tracer.edges.pop() {
        ours(node)?;
        found += 1;
        if !node.has(DEAD) && reached.insert(node) {
            // SAFETY: the node holds a value, and none in this heap is busy or claimed.
            unsafe { node.trace(&mut tracer) };
        }
    }
    for node in tracer.weak_edges.into_iter().flatten() {
        ours(node)?;
        found += 1;
    }
    if tracer.met_borrowed {
        Err(Tie::Borrowed)
    } else if found != counted || reached.len() as u64 != space.live_nodes() {
        Err(Tie::OutsideHandle)
    } else {
        Ok(())
    }
}

macro_rules! portable {
    ($($ty:ty: [$($generics:tt)*];)*) => {$(
        // SAFETY: it reports all of its handles, and holds nothing else but numbers.
        unsafe impl<$($generics)*> Portable for $ty {}
    )*};
}

portable! {
    crate::Node<T>: [T: Portable + ?Sized];
    crate::Weak<T>: [T: Portable + ?Sized];
    crate::Link<T>: [T: Portable + ?Sized];
    crate::Operand<T>: [T: Portable];
    crate::Operands<T, N>: [T: Portable, const N: usize];
    crate::WeakMap<K, V>: [K: Portable + ?Sized, V: Portable];
    crate::WeakSet<K>: [K: Portable + ?Sized];
    crate::IdMap<V>: [V: Portable];
    Box<T>: [T: Portable + ?Sized];
    [T]: [T: Portable];
    str: [];
}
