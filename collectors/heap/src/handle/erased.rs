//! The mark on a node that has been taken out of its graph. It lives in the header, so it is free.

use std::cell::RefCell;

use crate::Node;
use crate::memory::header::{ERASED, Raw};

/// A node was used after it had been erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this `{type_name}` was erased by `{pass}`")]
pub struct Erased {
    /// The node's type.
    pub type_name: &'static str,
    /// The label that was given when it was erased.
    pub pass: &'static str,
}

/// The labels that a heap's nodes were erased with, numbered so that one fits in a header.
#[derive(Default)]
pub struct PassNames(RefCell<Vec<&'static str>>);

impl PassNames {
    /// The number that all labels share once the others have run out.
    const OVERFLOW: u16 = u16::MAX;

    #[inline]
    fn number(&self, pass: &'static str) -> u16 {
        let mut names = self.0.borrow_mut();
        let known = names.iter().rposition(|&name| std::ptr::eq(name, pass));
        known.unwrap_or_else(|| Self::add(&mut names, pass)) as u16
    }

    #[cold]
    fn add(names: &mut Vec<&'static str>, pass: &'static str) -> usize {
        let number = names.len();
        if number < Self::OVERFLOW.into() {
            names.push(pass);
        }
        number
    }

    fn name(&self, number: u16) -> &'static str {
        self.0.borrow().get(usize::from(number)).unwrap_or(&"an unrecorded pass")
    }
}

impl Raw {
    #[inline]
    pub(crate) fn check_erased(self) -> Result<(), Erased> {
        #[cold]
        fn describe(node: Raw) -> Erased {
            let pass = node.space().passes.name(node.tag.get());
            Erased { type_name: (node.page().kind.name)(), pass }
        }
        if self.has(ERASED) { Err(describe(self)) } else { Ok(()) }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_not_erased(self) {
        if let Err(erased) = self.check_erased() {
            panic!("{erased}");
        }
    }
}

impl<T> Node<T> {
    /// Marks the node as erased by `pass`, and does nothing else. `graph` calls this as it takes
    /// a node off its use lists or out of its list.
    ///
    /// # Panics
    /// If the node is erased already.
    #[inline]
    #[track_caller]
    pub fn mark_erased(this: &Self, pass: &'static str) {
        let node = this.raw();
        node.assert_not_erased();
        node.tag.set(node.space().passes.number(pass));
        node.set(ERASED);
    }
}

impl<T: ?Sized> Node<T> {
    /// Whether the node has been erased.
    #[inline]
    pub fn is_erased(this: &Self) -> bool {
        this.raw().has(ERASED)
    }

    /// Checks that the node is still part of its graph.
    ///
    /// # Errors
    /// If it has been erased, says what it was and which pass erased it.
    #[inline]
    pub fn check_not_erased(this: &Self) -> Result<(), Erased> {
        this.raw().check_erased()
    }

    /// As [`Self::check_not_erased`].
    ///
    /// # Panics
    /// With that error's message.
    #[inline]
    #[track_caller]
    pub fn assert_not_erased(this: &Self) {
        this.raw().assert_not_erased();
    }
}
