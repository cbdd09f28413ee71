//! Records, and the layouts and ancestries that they share.

use super::{Loc, Op, Site, Store, Sym, Ty, Val};
use crate::tablegen::limits;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::{mem, ops};

/// Names a record without borrowing its [`Records`](crate::tablegen::Records). Ids rise in the
/// order of definition.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct RecordId(pub(super) u32);

impl RecordId {
    /// A small number, unique among classes and defs, for indexing side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A class or a def.
pub struct RecordData {
    pub name: Sym,
    pub is_anonymous: bool,
    pub site: Site,
    pub ancestry: AncestryId,
    pub layout: LayoutId,
    /// The value of each field of the layout.
    pub values: Box<[Val]>,
    pub class: Option<Arc<Class>>,
}

/// What a class has and a def has not.
pub struct Class {
    /// The type that the class's name stands for.
    pub ty: Ty,
    pub signature: Signature,
    pub checks: Vec<Check>,
}

/// The template arguments of a class or multiclass.
#[derive(Clone)]
pub struct Signature {
    pub params: Vec<Param>,
    /// The variable `NAME`.
    pub name_variable: Val,
}

#[derive(Clone, Copy)]
pub struct Param {
    /// The name as written.
    pub name: Sym,
    /// The name as in `Class:name`.
    pub qualified: Sym,
    pub variable: Val,
    pub ty: Ty,
    pub default: Val,
    pub is_required: bool,
    pub loc: Loc,
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Copy)]
pub struct Check {
    pub loc: Loc,
    pub condition: Option<Val>,
    pub message: Val,
}

/// The declaration of a field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Decl {
    pub name: Sym,
    pub ty: Ty,
    pub has_field_keyword: bool,
}

impl Decl {
    /// A declaration without the `field` keyword.
    pub fn plain(name: Sym, ty: Ty) -> Self {
        Self { name, ty, has_field_keyword: false }
    }
}

/// The default is the layout with no fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayoutId(u32);

/// The fields of records that were declared alike.
#[derive(Clone, Default)]
pub struct Layout {
    pub decls: Vec<Decl>,
    slots: HashTable<u32>,
}

impl Layout {
    /// The index of the field called `name`.
    #[inline]
    pub fn slot(&self, name: Sym) -> Option<usize> {
        let is_named = |&slot: &u32| self.decls[slot as usize].name == name;
        self.slots.find(FxBuildHasher.hash_one(name), is_named).map(|&slot| slot as usize)
    }

    pub fn push(&mut self, decl: Decl) {
        let slot = self.decls.len() as u32;
        self.decls.push(decl);
        let hash = |&slot: &u32| FxBuildHasher.hash_one(self.decls[slot as usize].name);
        self.slots.insert_unique(hash(&slot), slot, hash);
    }
}

/// How a class's fields join those that a record has.
pub struct Merge {
    pub layout: LayoutId,
    /// Where each of the class's fields goes.
    pub slots: Box<[u32]>,
}

/// The default is the ancestry with no classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AncestryId(u32);

/// The superclasses of records that name the same ones.
pub struct Ancestry {
    pub direct: SmallVec<RecordId, 4>,
    /// Every superclass, each after its own.
    pub all: Box<[RecordId]>,
    /// The type of a def with this ancestry.
    pub ty: Ty,
}

impl Store {
    pub fn add_record(&mut self, record: RecordData) -> RecordId {
        if self.records.len() >= limits::RECORDS {
            self.exceed(limits::RECORDS, "records");
        }
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    pub fn record_ids(&self) -> impl ExactSizeIterator<Item = RecordId> + use<> {
        (0..self.records.len() as u32).map(RecordId)
    }

    pub fn name_of(&self, id: RecordId) -> &str {
        &self.strings[self[id].name]
    }

    pub fn class(&self, id: RecordId) -> &Arc<Class> {
        self[id].class.as_ref().expect("the record is a class")
    }

    #[inline]
    pub fn def(&self, name: Sym) -> Option<RecordId> {
        self.defs.get(name.index())?.as_def()
    }

    /// Makes the def `id` known by its name.
    pub fn publish_def(&mut self, id: RecordId) {
        let index = self[id].name.index();
        if self.defs.len() <= index {
            self.defs.resize(index + 1, Val::UNSET);
        }
        self.defs[index] = Val::def(id);
    }

    #[inline]
    pub fn layout(&self, id: LayoutId) -> &Layout {
        &self.layouts[id.0 as usize]
    }

    /// The layout with the fields of `base`, then those in `added`.
    pub fn extend_layout(&mut self, base: LayoutId, added: Vec<Decl>) -> LayoutId {
        if added.is_empty() {
            return base;
        }
        *self.extensions.entry((base, added)).or_insert_with_key(|(_, added)| {
            let mut layout = self.layouts[base.0 as usize].clone();
            layout.decls.reserve_exact(added.len());
            added.iter().for_each(|&decl| layout.push(decl));
            self.layouts.push(layout);
            LayoutId(self.layouts.len() as u32 - 1)
        })
    }

    pub fn merge_layouts(&mut self, own: LayoutId, inherited: LayoutId) -> Arc<Merge> {
        if let Some(merge) = self.merges.get(&(own, inherited)) {
            return merge.clone();
        }
        let (layout, mut added) = (self.layout(own), Vec::new());
        let place = |&decl: &Decl| {
            layout.slot(decl.name).unwrap_or_else(|| {
                added.push(decl);
                layout.decls.len() + added.len() - 1
            }) as u32
        };
        let slots = self.layout(inherited).decls.iter().map(place).collect();
        let merge = Arc::new(Merge { layout: self.extend_layout(own, added), slots });
        self.merges.insert((own, inherited), merge.clone());
        merge
    }

    /// The declaration and value of a record's field.
    #[inline]
    pub fn field(&self, id: RecordId, name: Sym) -> Option<(Decl, Val)> {
        let record = &self[id];
        let layout = self.layout(record.layout);
        layout.slot(name).map(|slot| (layout.decls[slot], record.values[slot]))
    }

    /// The type of `val.name`.
    pub fn field_type(&self, val: Val, name: Sym) -> Option<Ty> {
        let in_record = |&id: &RecordId| self.field(id, name).map(|(decl, _)| decl.ty);
        match val.as_def() {
            Some(def) => in_record(&def),
            None => self.classes_of(self.type_of(val)?).iter().find_map(in_record),
        }
    }

    #[inline]
    pub fn ancestry(&self, id: AncestryId) -> &Ancestry {
        &self.ancestries[id.0 as usize]
    }

    /// The ancestry with the direct superclasses of `base`, then `class`.
    pub fn extend_ancestry(&mut self, base: AncestryId, class: RecordId) -> AncestryId {
        // A class that was only declared may yet gain superclasses.
        let key = (base, class, self[class].ancestry);
        if let Some(&known) = self.descents.get(&key) {
            return known;
        }
        let mut direct = self.ancestry(base).direct.clone();
        direct.push(class);
        let all = [&self.ancestry(base).all, &self.ancestry(key.2).all, &[class][..]].concat();
        if all.len() > limits::SUPERCLASSES {
            self.exceed(limits::SUPERCLASSES, "superclasses of a record");
        }
        let ty = self.record_type(&direct);
        let id = AncestryId(self.ancestries.len() as u32);
        self.ancestries.push(Ancestry { direct, all: all.into(), ty });
        self.descents.insert(key, id);
        id
    }

    #[inline]
    pub fn inherits(&self, id: RecordId, class: RecordId) -> bool {
        self.ancestry(self[id].ancestry).all.contains(&class)
    }

    /// Whether `val` may serve as a template argument's default: it has no `?` where one matters.
    pub fn is_complete(&self, val: Val) -> bool {
        match self.parts(val) {
            Some((Op::Bits | Op::List | Op::If | Op::Cond, parts)) => !parts.iter().any(|&part| {
                part == Val::UNSET
                    || (self.as_list(part).is_some() || self.as_bits(part).is_some())
                        && !self.is_complete(part)
            }),
            _ => val != Val::UNSET,
        }
    }

    /// Frees the tables that only evaluation needs.
    pub fn freeze(&mut self) {
        mem::take(&mut self.node_index);
        mem::take(&mut self.extensions);
        mem::take(&mut self.merges);
        mem::take(&mut self.descents);
    }
}

impl ops::Index<RecordId> for Store {
    type Output = RecordData;

    #[inline]
    fn index(&self, id: RecordId) -> &RecordData {
        &self.records[id.index()]
    }
}

impl ops::IndexMut<RecordId> for Store {
    #[inline]
    fn index_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.index()]
    }
}
