//! [`Trace`] for the types of the standard library and of `smallvec`.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic;
use std::{cmp, ops, rc, sync};

use super::{LEAF_DEPTH, Trace, Tracer};
use crate::{Portable, leaf};

macro_rules! integers {
    ($($ty:ty)*) => { leaf!($($ty, NonZero<$ty>),*); };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
leaf!((), bool, char, f32, f64, cmp::Ordering, std::any::TypeId, std::convert::Infallible);
leaf!(std::time::Duration, std::time::Instant, std::time::SystemTime, std::fs::File);
leaf!(atomic::AtomicBool, atomic::AtomicU32, atomic::AtomicUsize, crate::Heap);
leaf!(std::io::Error);
leaf!(@generic ['a, T: ?Sized] &'a T);
leaf!(@generic [T: ?Sized] *const T);
leaf!(@generic [T: ?Sized] *mut T);
leaf!(@generic [T: ?Sized] std::marker::PhantomData<T>);
leaf!(@generic [T] ops::Range<T>);
leaf!(@generic [T] ops::RangeInclusive<T>);
leaf!(@generic [T] std::num::Wrapping<T>);
leaf!(@generic ['a, T: ToOwned + ?Sized] Cow<'a, T>);
leaf!(@generic [R] fn() -> R);
leaf!(@generic [A, R] fn(A) -> R);
leaf!(@generic [A, B, R] fn(A, B) -> R);
leaf!(@generic [A, B, C, R] fn(A, B, C) -> R);
// What these hold is shared, and so is not any one owner's to report.
leaf!(@generic [T: ?Sized] rc::Rc<T>);
leaf!(@generic [T: ?Sized] rc::Weak<T>);
leaf!(@generic [T: ?Sized] sync::Arc<T>);
leaf!(@generic [T: ?Sized] sync::Weak<T>);

// SAFETY: it reports no handles.
unsafe impl Trace for str {
    fn trace(&self, _: &mut Tracer) {}
}

macro_rules! text {
    ($($ty:ty),*) => {$(
        // SAFETY: it reports no handles.
        unsafe impl Trace for $ty {
            #[inline]
            fn trace(&self, _: &mut Tracer) {}

            #[inline]
            fn owned_bytes(&self) -> usize {
                self.capacity()
            }

            #[inline]
            fn is_leaf(_: u32) -> bool {
                true
            }
        }

        // SAFETY: it is `Send`.
        unsafe impl Portable for $ty {}
    )*};
}

text!(String, OsString, PathBuf);

/// Implements `Trace` for a type that holds values of its parameters inline. The body
/// must call `$visit!` on a reference to each value that is there, or with no argument if the
/// value is mutably borrowed.
macro_rules! inline {
    ([$($parameter:ident),+] $ty:ty $(where $length:ident)?, |$this:ident, $visit:ident| $body:expr) => {
        // SAFETY: it owns the values that it visits, and visits each once.
        unsafe impl<$($parameter: Trace,)+ $(const $length: usize)?> Trace for $ty {
            #[inline(always)]
            fn trace(&self, tracer: &mut Tracer) {
                macro_rules! $visit {
                    () => { tracer.met_borrowed = true };
                    ($value:expr) => { Trace::trace($value, tracer) };
                }
                let $this = self;
                $body;
            }

            fn trace_named(&self, tracer: &mut Tracer) {
                macro_rules! $visit {
                    () => { () };
                    ($value:expr) => { Trace::trace_named($value, tracer) };
                }
                let $this = self;
                $body;
            }

            #[inline]
            fn owned_bytes(&self) -> usize {
                let mut bytes = 0;
                macro_rules! $visit {
                    () => { () };
                    ($value:expr) => { bytes += Trace::owned_bytes($value) };
                }
                let $this = self;
                $body;
                bytes
            }

            #[inline]
            fn is_leaf(depth: u32) -> bool {
                $($parameter::is_leaf(depth))&&+
            }

            #[inline]
            fn drops_only_handles() -> bool {
                $($parameter::drops_only_handles())&&+
            }
        }

        // SAFETY: it holds nothing but those values.
        unsafe impl<$($parameter: Portable,)+ $(const $length: usize)?> Portable for $ty {}
    };
}

inline!([T] [T; N] where N, |this, visit| this.iter().for_each(|item| visit!(item)));
inline!([T] Option<T>, |this, visit| if let Some(value) = this { visit!(value) });
inline!([T] OnceCell<T>, |this, visit| if let Some(value) = this.get() { visit!(value) });
inline!([T] cmp::Reverse<T>, |this, visit| visit!(&this.0));
inline!([T, E] Result<T, E>, |this, visit| match this {
    Ok(value) => visit!(value),
    Err(error) => visit!(error),
});
inline!([T] Cell<T>, |this, visit| {
    // SAFETY: a cell lends out no references, and tracing runs no code that could set it.
    let value = unsafe { &*this.as_ptr() };
    visit!(value)
});
inline!([T] RefCell<T>, |this, visit| {
    // SAFETY: tracing runs no code that could borrow the cell mutably.
    if let Ok(value) = unsafe { this.try_borrow_unguarded() } { visit!(value) } else { visit!() }
});

macro_rules! tuples {
    ($(($($parameter:ident $index:tt),+))*) => {$(
        inline!([$($parameter),+] ($($parameter,)+), |this, visit| { $(visit!(&this.$index);)+ });
    )*};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

// SAFETY: a box owns its value.
unsafe impl<T: Trace + ?Sized> Trace for Box<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        (**self).trace(tracer);
    }

    fn trace_named(&self, tracer: &mut Tracer) {
        (**self).trace_named(tracer);
    }

    #[inline]
    fn owned_bytes(&self) -> usize {
        size_of_val::<T>(self) + (**self).owned_bytes()
    }
}

#[inline]
fn for_each_non_leaf<'a, T: Trace + 'a>(
    items: impl IntoIterator<Item = &'a T>,
    visit: impl FnMut(&'a T),
) {
    if !T::is_leaf(LEAF_DEPTH) {
        items.into_iter().for_each(visit);
    }
}

/// Inspection looks into leaves too, for what they leave untraced.
fn name_each<'a, T: Trace + 'a>(items: impl IntoIterator<Item = &'a T>, tracer: &mut Tracer) {
    if !T::is_leaf(LEAF_DEPTH) || std::mem::needs_drop::<T>() {
        items.into_iter().for_each(|item| item.trace_named(tracer));
    }
}

#[inline]
fn owned_by_each<'a, T: Trace + 'a>(items: impl IntoIterator<Item = &'a T>) -> usize {
    if std::mem::needs_drop::<T>() { items.into_iter().map(T::owned_bytes).sum() } else { 0 }
}

// SAFETY: a slice owns its elements.
unsafe impl<T: Trace> Trace for [T] {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        for_each_non_leaf(self, |item| item.trace(tracer));
    }

    fn trace_named(&self, tracer: &mut Tracer) {
        name_each(self, tracer);
    }

    #[inline]
    fn owned_bytes(&self) -> usize {
        owned_by_each(self)
    }
}

/// Implements `Trace` for a collection, from the number of entries that it has allocated room for
/// and an iterator over each part of its entries.
macro_rules! collection {
    ([$($generics:tt)*] $ty:ty $(where $hasher:ident)?, |$this:ident| $room:expr, $($part:ty: $items:expr),+) => {
        // SAFETY: it owns its entries, and iterating over them runs no code of theirs.
        unsafe impl<$($generics)*> Trace for $ty {
            #[inline]
            fn trace(&self, tracer: &mut Tracer) {
                let $this = self;
                $(for_each_non_leaf::<$part>($items, |item| item.trace(tracer));)+
            }

            fn trace_named(&self, tracer: &mut Tracer) {
                let $this = self;
                $(name_each::<$part>($items, tracer);)+
            }

            #[inline]
            fn owned_bytes(&self) -> usize {
                let $this = self;
                let room: usize = $room;
                room * size_of::<($($part,)+)>() $(+ owned_by_each::<$part>($items))+
            }

            #[inline]
            fn is_leaf(depth: u32) -> bool {
                depth > 0 $(&& <$part>::is_leaf(depth - 1))+
            }
        }

        // SAFETY: it holds nothing but its entries and its hasher.
        unsafe impl<$($generics)*> Portable for $ty where $($part: Portable,)+ $($hasher: Send)? {}
    };
}

collection!([T: Trace] Vec<T>, |this| this.capacity(), T: this);
collection!([T: Trace] VecDeque<T>, |this| this.capacity(), T: this);
collection!([T: Trace] LinkedList<T>, |this| this.len(), T: this);
collection!([T: Trace] BinaryHeap<T>, |this| this.capacity(), T: this);
collection!([T: Trace] BTreeSet<T>, |this| this.len(), T: this);
collection!([T: Trace, S] HashSet<T, S> where S, |this| this.capacity(), T: this);
collection!([K: Trace, V: Trace] BTreeMap<K, V>, |this| this.len(), K: this.keys(), V: this.values());
collection!([K: Trace, V: Trace, S] HashMap<K, V, S> where S, |this| this.capacity(), K: this.keys(), V: this.values());
collection!([T: Trace, const N: usize] smallvec::SmallVec<T, N>,
    |this| if this.spilled() { this.capacity() } else { 0 }, T: this);
collection!([A: smallvec1::Array<Item: Trace>] smallvec1::SmallVec<A>,
    |this| if this.spilled() { this.capacity() } else { 0 }, A::Item: this);
