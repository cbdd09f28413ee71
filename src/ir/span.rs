//! Compact ranges into source text and tables.

use std::ops::Range;

/// A range of bytes in a module's source text, or of entries in a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Sources are shorter than 4 GiB, and no table has more entries than its source has bytes.
    #[inline]
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The first position.
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// The position past the last.
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The positions.
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// Whether there are no positions.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}
