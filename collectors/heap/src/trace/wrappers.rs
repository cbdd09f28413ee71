//! Fields that are not traced.

use std::fmt;

use crate::leaf;

/// Lets a value of any type be stored in a node, untraced: `Vec<Leaf<Regex>>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leaf<T>(pub T);

leaf!(@generic [T] Leaf<T>);

impl<T> std::ops::Deref for Leaf<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> std::ops::DerefMut for Leaf<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// A field that runs a closure when it is dropped: the destructor of a type that also has edges.
///
/// ```
/// # extern crate unknot_heap as unknot;
/// use unknot::{Link, OnDrop, Trace};
///
/// #[derive(Trace)]
/// struct Scope {
///     parent: Link<Scope>,
///     farewell: OnDrop,
/// }
///
/// # fn main() {
/// let scope = Scope { parent: Link::default(), farewell: OnDrop::new(|| println!("gone")) };
/// # }
/// ```
///
/// A handle that the closure holds keeps its target alive until then.
#[derive(Default)]
pub struct OnDrop(Option<Box<dyn FnOnce()>>);

impl OnDrop {
    /// Runs `action` when the result is dropped.
    pub fn new(action: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(action)))
    }
}

impl Drop for OnDrop {
    fn drop(&mut self) {
        if let Some(action) = self.0.take() {
            action();
        }
    }
}

impl fmt::Debug for OnDrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnDrop")
    }
}

leaf!(OnDrop);
