//! The hash index behind the interning tables.

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Finds entries of a table by content. It keeps each entry's hash, so growing never reads the table.
#[derive(Default)]
pub struct Index(HashTable<Slot>);

struct Slot {
    hash: u32,
    entry: u32,
}

fn hash(key: impl Hash) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

/// The table picks a bucket by the low bits, and filters by the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Index {
    /// The entry with this `key`, which `matches` recognises.
    pub fn find(&self, key: impl Hash, matches: impl Fn(u32) -> bool) -> Option<u32> {
        let hash = hash(key);
        self.0.find(widen(hash), |slot| slot.hash == hash && matches(slot.entry)).map(|s| s.entry)
    }

    /// Like [`Self::find`], but a missing key is recorded as the entry `next`.
    #[inline]
    pub fn intern(&mut self, key: impl Hash, matches: impl Fn(u32) -> bool, next: u32) -> u32 {
        let hash = hash(key);
        let is_key = |slot: &Slot| slot.hash == hash && matches(slot.entry);
        match self.0.entry(widen(hash), is_key, |slot| widen(slot.hash)) {
            Entry::Occupied(slot) => slot.get().entry,
            Entry::Vacant(slot) => slot.insert(Slot { hash, entry: next }).get().entry,
        }
    }
}
