//! How a value reports the handles and the memory that it owns.

mod impls;
mod wrappers;

pub use wrappers::{Leaf, OnDrop};

use std::collections::BTreeSet;
use std::ops::Range;

use crate::collect::count::Count;
use crate::memory::header::Raw;

/// How many collections deep [`Trace::is_leaf`] looks.
pub const LEAF_DEPTH: u32 = 4;

/// A type whose handles a collector can find. Derive it:
///
/// ```
/// # extern crate unknot_heap as unknot;
/// # use unknot::{Link, Node, Trace};
/// # mod foreign { pub struct Span; pub struct Symbol; }
/// #[derive(Trace)]
/// struct Call<T> {
///     callee: Link<Call<T>>,
///     arguments: Vec<Node<T>>,
///     #[trace(skip)]
///     span: foreign::Span,
/// }
///
/// unknot::leaf!(foreign::Symbol);
/// # fn main() {}
/// ```
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[trace(skip)]` | a field | Not traced. Whatever it holds stays alive for as long as it does. |
/// | `#[trace(operands)]` | a field | The type's `Operands`; implements `Operation`. |
/// | `#[trace(leaf)]` | the type | No field is traced, and the type may implement `Drop`. A field that names `Node` or `Link` must be marked `skip`. |
/// | `#[trace(bound = "T: Trace")]` | the type | Replaces the inferred bounds. |
/// | `#[trace(crate = path)]` | the type | Where `unknot` is, if it was renamed. |
///
/// The derive rejects a type that implements `Drop` and is not a leaf, since its destructor could
/// read a neighbour in a cycle that is already gone. Move the destructor to an [`OnDrop`] field.
///
/// # Safety
/// An implementation written by hand must keep these rules.
///
/// 1. `trace` reports only handles that the value alone owns and will drop, each at most once.
///    Leaving one out is safe.
/// 2. It reports the same handles each time, unless other code has run in between.
/// 3. No method makes, follows, upgrades or drops a handle, or uses a heap. Only `trace` and
///    `trace_named` may panic.
/// 4. The value's destructor does nothing with the reported handles but drop them.
/// 5. `is_leaf` and `drops_only_handles` return `true` only if that holds for every value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored in a node, because it does not implement `Trace`",
    note = "for a type of your own, add `#[derive(Trace)]`; for `dyn` of a trait of your own, write `trait Yours: Trace`",
    note = "for a field of another crate's type, add `#[trace(skip)]`, or wrap it in `unknot::Leaf`"
)]
pub unsafe trait Trace {
    /// Reports each handle that the value owns, by calling `trace` on it.
    fn trace(&self, tracer: &mut Tracer);

    /// As [`Self::trace`], naming fields with [`Tracer::field`]. Only inspection calls it.
    fn trace_named(&self, tracer: &mut Tracer) {
        self.trace(tracer);
    }

    /// The bytes of the buffers that the value owns, other nodes apart. It guides pacing.
    #[inline]
    fn owned_bytes(&self) -> usize {
        0
    }

    /// Whether no value of this type reports a handle; `false` is always safe. A collection asks
    /// its element type with `depth - 1`, and gives up at zero, so that recursive types end.
    #[inline]
    fn is_leaf(depth: u32) -> bool
    where
        Self: Sized,
    {
        let _ = depth;
        false
    }

    /// Whether dropping a value does nothing but drop the handles that it reports, so that a cycle
    /// of such values can be freed without visiting them again; `false` is always safe.
    #[inline]
    fn drops_only_handles() -> bool
    where
        Self: Sized,
    {
        !std::mem::needs_drop::<Self>()
    }
}

/// Receives the handles that [`Trace`] reports.
#[derive(Default)]
pub struct Tracer {
    pub(crate) edges: Vec<Raw>,
    /// Whether edges are counted for a trial, rather than listed.
    pub(crate) counting: bool,
    pub(crate) count: Count,
    /// Which of the edges each field reported. Inner fields come before those around them.
    pub(crate) fields: Vec<(&'static str, Range<usize>)>,
    /// The fields that are being reported, from the outermost.
    pub(crate) path: Vec<&'static str>,
    /// The paths of the fields that [`Self::untraced`] was told of.
    pub(crate) untraced: BTreeSet<String>,
    /// Weak handles, if they are wanted.
    pub(crate) weak_edges: Option<Vec<Raw>>,
    /// Whether a value went unread because it is mutably borrowed.
    pub(crate) met_borrowed: bool,
}

impl Tracer {
    #[inline(always)]
    pub(crate) fn report(&mut self, target: Raw) {
        if !self.counting {
            return self.edges.push(target);
        }
        self.count_edge(target);
        // SAFETY: counting an edge leaves the flag alone. Saying so spares the next edge the test.
        unsafe { std::hint::assert_unchecked(self.counting) };
    }

    /// Gives the name of a field to the handles that `trace` reports.
    pub fn field(&mut self, name: &'static str, trace: impl FnOnce(&mut Tracer)) {
        let start = self.edges.len();
        self.path.push(name);
        trace(self);
        self.path.pop();
        if self.edges.len() > start {
            self.fields.push((name, start..self.edges.len()));
        }
    }

    /// Tells inspection that the field holds a `T` which is not traced, in case that hides a handle.
    pub fn untraced<T: ?Sized>(&mut self) {
        if std::mem::needs_drop::<T>() {
            self.untraced.insert(self.path.join("."));
        }
    }
}

/// Implements [`Trace`] for types that hold no handles: `leaf!(Span, Symbol);`.
///
/// It is always safe. A handle inside such a type keeps its target alive, even in a cycle.
#[macro_export]
macro_rules! leaf {
    ($($ty:ty),+ $(,)?) => { $($crate::leaf!(@generic [] $ty);)+ };
    (@generic [$($parameters:tt)*] $ty:ty) => {
        // SAFETY: it reports no handles.
        unsafe impl<$($parameters)*> $crate::Trace for $ty {
            #[inline]
            fn trace(&self, _: &mut $crate::Tracer) {}

            fn trace_named(&self, tracer: &mut $crate::Tracer) {
                tracer.untraced::<Self>();
            }

            #[inline]
            fn is_leaf(_: u32) -> bool {
                true
            }
        }

        // SAFETY: it is `Send`. The binder puts off checking that until the bound is needed.
        unsafe impl<$($parameters)*> $crate::Portable for $ty where for<'any> $ty: Send {}
    };
}
