//! Interned text: identifiers and string values alike.

use super::index::Index;
use std::ops::{self, Range};

/// A string. Two are equal exactly if their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sym(pub(super) u32);

impl Sym {
    pub const EMPTY: Self = Self(0);
    /// `NAME`, the implicit template argument.
    pub const NAME: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Strings {
    /// Every string, end to end.
    text: String,
    /// Where each string starts, then where the last one ends.
    bounds: Vec<u32>,
    index: Index,
}

impl Default for Strings {
    fn default() -> Self {
        let mut strings = Self { text: String::new(), bounds: vec![0], index: Index::default() };
        strings.intern("");
        strings.intern("NAME");
        strings
    }
}

fn range(bounds: &[u32], entry: u32) -> Range<usize> {
    bounds[entry as usize] as usize..bounds[entry as usize + 1] as usize
}

impl Strings {
    pub fn find(&self, text: &str) -> Option<Sym> {
        self.index.find(text.as_bytes(), |entry| &self[Sym(entry)] == text).map(Sym)
    }

    pub fn intern(&mut self, text: &str) -> Sym {
        self.text.push_str(text);
        self.intern_tail()
    }

    pub fn concat(&mut self, left: Sym, right: Sym) -> Sym {
        match (left, right) {
            (Sym::EMPTY, only) | (only, Sym::EMPTY) => only,
            _ => {
                self.text.extend_from_within(range(&self.bounds, left.0));
                self.text.extend_from_within(range(&self.bounds, right.0));
                self.intern_tail()
            }
        }
    }

    /// Interns the text that follows the last string.
    fn intern_tail(&mut self) -> Sym {
        let next = self.count();
        let start = self.bounds[next] as usize;
        let (old, new) = self.text.as_bytes().split_at(start);
        let matches = |entry| &old[range(&self.bounds, entry)] == new;
        let entry = self.index.intern(new, matches, next as u32);
        if entry as usize == next {
            self.bounds.push(self.text.len() as u32);
        } else {
            self.text.truncate(start);
        }
        Sym(entry)
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}

impl ops::Index<Sym> for Strings {
    type Output = str;

    #[inline]
    fn index(&self, sym: Sym) -> &str {
        &self.text[range(&self.bounds, sym.0)]
    }
}
