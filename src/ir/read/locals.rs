//! The names that a body defines.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::lexer::{Token, unquote};
use crate::ir::{Block, Inst, Span, Type};

/// A map from the numbers in names such as `%7` and `!7`, which are nearly always dense.
#[derive(Clone, Debug)]
pub(in crate::ir) struct NumberMap<T> {
    dense: Vec<Option<T>>,
    sparse: FxHashMap<u32, T>,
    /// Numbers from here on are sparse, so that memory stays in proportion to the text.
    limit: usize,
}

impl<T> Default for NumberMap<T> {
    fn default() -> Self {
        Self { dense: Vec::new(), sparse: FxHashMap::default(), limit: 0 }
    }
}

impl<T: Copy> NumberMap<T> {
    /// Empties the map, ready for a text of `text_len` bytes.
    pub fn reset(&mut self, text_len: usize) {
        self.dense.clear();
        self.sparse = FxHashMap::default();
        self.limit = text_len / 4;
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        self.dense
            .get(number as usize)
            .map_or_else(|| self.sparse.get(&number).copied(), |slot| *slot)
    }

    #[inline]
    pub fn insert(&mut self, number: u32, value: T) {
        match number as usize {
            index if index >= self.limit => drop(self.sparse.insert(number, value)),
            index if index < self.dense.len() => self.dense[index] = Some(value),
            index => {
                if index > self.dense.len() {
                    self.dense.resize(index, None);
                }
                self.dense.push(Some(value));
            }
        }
    }
}

/// What a local name stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Local {
    Param(u32, Type),
    Inst(Inst, Type),
    Block(Block),
}

/// A use of a name before its definition, by its position in one of the body's tables.
#[derive(Clone, Copy, Debug)]
pub(super) enum Use {
    Operand(u32),
    MetadataValue(u32),
    Target(u32),
    /// It was dropped from the body, but must still be defined.
    Dropped,
}

/// The names of the body being read.
#[derive(Clone, Debug, Default)]
pub(in crate::ir) struct Locals {
    pub(super) numbered: NumberMap<Local>,
    /// The least number that a definition may take.
    pub(super) next_number: u64,
    named: HashTable<Named>,
    pub(super) early_uses: Vec<(Use, Token)>,
    /// Where the pointers of lifetime markers in their older form are, among the operands.
    pub(super) old_markers: Vec<u32>,
}

impl Locals {
    pub(super) fn reset(&mut self, text_len: usize) {
        self.numbered.reset(text_len);
        self.next_number = 0;
        // Clearing takes time in proportion to capacity, which one huge function would set for all.
        if self.named.capacity() > text_len {
            self.named = HashTable::new();
        }
        self.named.clear();
        self.early_uses.clear();
        self.old_markers.clear();
    }

    #[inline]
    pub(super) fn named(&self, text: &[u8], name: Span) -> Option<Local> {
        let key = Key::new(text, name);
        self.named.find(spread(key.hash), |known| key.matches(known)).map(|known| known.local)
    }

    /// Defines `name`, or returns the place of its earlier definition.
    pub(super) fn define(&mut self, text: &[u8], name: Span, local: Local) -> Result<(), Span> {
        let key = Key::new(text, name);
        match self.named.entry(
            spread(key.hash),
            |known| key.matches(known),
            |known| spread(known.hash),
        ) {
            Entry::Occupied(entry) => return Err(entry.get().name),
            Entry::Vacant(entry) => entry.insert(Named { name, hash: key.hash, local }),
        };
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Named {
    name: Span,
    /// Kept so that the table can grow without reading the text again.
    hash: u32,
    local: Local,
}

/// A name that is being looked for.
struct Key<'a> {
    text: &'a [u8],
    name: Cow<'a, [u8]>,
    hash: u32,
}

impl<'a> Key<'a> {
    #[inline]
    fn new(text: &'a [u8], name: Span) -> Self {
        let name = unquote(&text[name.range()]);
        Self { text, hash: FxBuildHasher.hash_one(&name) as u32, name }
    }

    #[inline]
    fn matches(&self, known: &Named) -> bool {
        known.hash == self.hash && unquote(&self.text[known.name.range()]) == self.name
    }
}

/// The table uses both the top and the bottom bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
