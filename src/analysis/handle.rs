//! Checked references to cached results.

use std::fmt;
use std::marker::PhantomData;

use super::slots::Id;

/// Names one cached result without borrowing the manager, so that a pass can hold several results at
/// once, and a result can refer to another.
///
/// Once the result is invalidated, [`Manager::resolve`](super::Manager::resolve) gives an error and
/// indexing panics, even if the result has been computed again since.
pub struct Handle<T> {
    pub(super) manager: usize,
    pub(super) entry: Id,
    pub(super) analysis: &'static str,
    pub(super) output: PhantomData<fn() -> T>,
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.manager, self.entry) == (other.manager, other.entry)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Handle({})", self.analysis)
    }
}
