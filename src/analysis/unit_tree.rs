//! The units that a manager has met, and which results read each.
//!
//! Readers are filed by analysis, and each unit knows which of its inner units have readers of that
//! analysis. So a change finds the results that it invalidates without passing any preserved one.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::slots::{Id, Links, Slots};
use super::{Preserved, Unit, Whole};

/// Hashes a key of type `K`, given as `parts`, apart from equal keys of other types.
pub(super) fn hash_as<K: 'static>(parts: impl Hash) -> u64 {
    FxBuildHasher.hash_one((TypeId::of::<K>(), parts))
}

#[derive(Default)]
pub(super) struct UnitTree {
    records: Slots<Record>,
    index: HashTable<Id>,
}

struct Record {
    key: Box<dyn Any>,
    hash: u64,
    outer: Option<Id>,
    inner: Links,
    results: Links,
    watches: Vec<Watch>,
}

/// The results of one analysis that read a unit or something inside it.
struct Watch {
    analysis: TypeId,
    readers: Links,
    /// The inner units that have a watch for the same analysis.
    inner: Links,
}

impl UnitTree {
    pub fn find<U: Eq + Hash + 'static>(&self, unit: &U) -> Option<Id> {
        let is_unit = |&id: &Id| self.records[id].key.downcast_ref() == Some(unit);
        self.index.find(hash_as::<U>(unit), is_unit).copied()
    }

    pub fn intern<Ir: ?Sized, U: Unit<Ir>>(&mut self, unit: &U) -> Id {
        self.find(unit).unwrap_or_else(|| {
            let is_whole = TypeId::of::<U>() == TypeId::of::<Whole>();
            let outer = (!is_whole).then(|| self.intern(&unit.outer()));
            self.insert(Box::new(unit.clone()), hash_as::<U>(unit), outer)
        })
    }

    fn insert(&mut self, key: Box<dyn Any>, hash: u64, outer: Option<Id>) -> Id {
        let (inner, results) = Default::default();
        let id = self.records.insert(Record { key, hash, outer, inner, results, watches: vec![] });
        self.index.insert_unique(hash, id, |&id| self.records[id].hash);
        if let Some(outer) = outer {
            self.records.link(outer, |outer| &mut outer.inner, id);
        }
        id
    }

    pub fn contains(&self, unit: Id) -> bool {
        self.records.contains(unit)
    }

    pub fn outer(&self, unit: Id) -> Option<Id> {
        self.records[unit].outer
    }

    /// The results that belong to `unit`.
    pub fn results(&mut self, unit: Id) -> &mut Links {
        &mut self.records[unit].results
    }

    /// The results of `analysis` that read `unit`.
    pub fn readers(&mut self, unit: Id, analysis: TypeId) -> &mut Links {
        let watch = self.watch(unit, analysis);
        &mut self.records[unit].watches[watch].readers
    }

    fn watch(&mut self, unit: Id, analysis: TypeId) -> usize {
        let record = &mut self.records[unit];
        if let Some(found) = record.watches.iter().position(|watch| watch.analysis == analysis) {
            return found;
        }
        let added = record.watches.len();
        record.watches.push(Watch { analysis, readers: Links::default(), inner: Links::default() });
        if let Some(outer) = record.outer {
            let watch = self.watch(outer, analysis);
            self.records.link(outer, |outer| &mut outer.watches[watch].inner, unit);
        }
        added
    }

    /// Takes the readers of `unit` and of the units around it, except the preserved ones.
    pub fn take_outwards(&mut self, unit: Id, preserved: &Preserved, found: &mut Vec<Id>) {
        let mut next = Some(unit);
        while let Some(unit) = next {
            let record = &mut self.records[unit];
            for watch in record.watches.iter_mut().filter(|w| !preserved.covers(w.analysis)) {
                found.extend(watch.readers.drain());
            }
            next = record.outer;
        }
    }

    /// Takes the readers of the units inside `unit`, except the preserved ones.
    pub fn take_inwards(&mut self, unit: Id, preserved: &Preserved, found: &mut Vec<Id>) {
        let mut pending = Vec::new();
        let watches = &mut self.records[unit].watches;
        for watch in watches.iter_mut().filter(|watch| !preserved.covers(watch.analysis)) {
            pending.extend(watch.inner.drain().map(|inner| (inner, watch.analysis)));
        }
        while let Some((unit, analysis)) = pending.pop() {
            let Some(record) = self.records.get_mut(unit) else { continue };
            for watch in record.watches.extract_if(.., |watch| watch.analysis == analysis) {
                found.extend(watch.readers.iter());
                pending.extend(watch.inner.iter().map(|inner| (inner, analysis)));
            }
        }
    }

    /// Forgets `unit` and the units inside it, and finds the results that belong to or read them.
    pub fn remove(&mut self, unit: Id, found: &mut Vec<Id>) {
        let Some(record) = self.records.remove(unit) else { return };
        self.index.find_entry(record.hash, |&id| id == unit).expect("units are indexed").remove();
        found.extend(record.results.iter());
        found.extend(record.watches.iter().flat_map(|watch| watch.readers.iter()));
        for inner in record.inner.iter() {
            self.remove(inner, found);
        }
    }
}
