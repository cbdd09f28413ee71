//! The types that a value in a pattern may still have, in each hardware mode.
//!
//! A large target has hundreds of thousands of tree nodes but only a few thousand distinct sets of
//! types. So each set is stored once and named by a number, and each deduction is made once.

mod set;
mod universe;

use std::cell::RefCell;
use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(super) use set::TypeIndex;
use set::TypeSet;
use universe::Universe;
pub(super) use universe::{Relation, ValueType};

use super::{Result, in_listing_order};
use crate::tablegen::{Record, Records};

/// A hardware mode: its position in [`TypeTable::modes`], counted from 1.
pub(super) type Mode = usize;

/// The mode of a processor that is in no other.
pub(super) const DEFAULT_MODE: Mode = 0;

/// A set of types for each hardware mode. Equal sets have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Types(u32);

impl Types {
    /// Nothing is known yet. This is wider than "any legal type".
    pub const UNKNOWN: Self = Self(0);

    // The low bits of a handle answer the common questions.
    const AMBIGUOUS: u32 = 1;
    const IMPOSSIBLE: u32 = 2;
    const MODAL: u32 = 4;
    const PARTIAL: u32 = 8;
    const FLAG_BITS: u32 = 4;

    /// Whether some mode has several types left.
    pub fn is_ambiguous(self) -> bool {
        self.0 & Self::AMBIGUOUS != 0
    }

    /// Whether no mode has a type left.
    pub fn is_impossible(self) -> bool {
        self.0 & Self::IMPOSSIBLE != 0
    }

    /// Whether the modes differ.
    pub fn is_modal(self) -> bool {
        self.0 & Self::MODAL != 0
    }

    /// Whether every mode has exactly one type.
    pub fn is_settled(self) -> bool {
        self != Self::UNKNOWN && self.0 & (Self::AMBIGUOUS | Self::PARTIAL) == 0
    }

    fn position(self) -> usize {
        (self.0 >> Self::FLAG_BITS) as usize
    }
}

/// The type that a def gives each mode that it mentions.
type Choices = Vec<(Mode, TypeIndex)>;

/// A relation, and the types of the two values that it holds between.
type Premise = (Relation, Types, Types);

/// Stores the sets behind [`Types`], and remembers deductions.
pub(super) struct TypeTable<'r> {
    universe: Universe<'r>,
    /// Every mode but the default.
    pub modes: Vec<Record<'r>>,
    sets: RefCell<IndexSet<Box<[TypeSet]>, FxBuildHasher>>,
    /// For each of `sets` and each mode, the first type.
    firsts: RefCell<Vec<Option<TypeIndex>>>,
    deductions: RefCell<FxHashMap<Premise, (Types, Types)>>,
}

impl<'r> TypeTable<'r> {
    pub fn new(records: &'r Records) -> Result<Self> {
        let mut modes = in_listing_order(records, "HwMode");
        modes.retain(|mode| mode.name() != "DefaultMode");
        let mut table = Self {
            universe: Universe::new(records)?,
            firsts: RefCell::new(vec![None; modes.len() + 1]),
            modes,
            // The empty slice stands for `Types::UNKNOWN`.
            sets: RefCell::new(IndexSet::from_iter([Box::default()])),
            deductions: RefCell::default(),
        };
        for class in records.derived_defs("RegisterClass") {
            for def in class.defs("RegTypes")? {
                let types = table.choices(def)?.into_iter().map(|(_, index)| index).collect();
                table.universe.legal = table.universe.legal | types;
            }
        }
        Ok(table)
    }

    pub fn value_types(&self) -> &[ValueType<'r>] {
        &self.universe.types
    }

    /// Whether `index` is `iPTR` in a target that leaves its width open.
    pub fn is_wildcard(&self, index: TypeIndex) -> bool {
        self.universe.wildcard.contains(index)
    }

    /// Whether `index` is a vector, and whether it is floating-point.
    pub fn kind(&self, index: TypeIndex) -> (bool, bool) {
        (self.universe.vectors.contains(index), self.universe.floats.contains(index))
    }

    /// Every mode, the default first.
    pub fn all_modes(&self) -> std::ops::RangeInclusive<Mode> {
        DEFAULT_MODE..=self.modes.len()
    }

    /// The objects of a `HwModeSelect`, each with its mode.
    pub fn by_mode(&self, select: Record<'r>) -> Result<Vec<(Mode, Record<'r>)>> {
        let (modes, objects) = (select.defs("Modes")?, select.defs("Objects")?);
        if modes.len() != objects.len() {
            return Err(select.error("`Modes` and `Objects` differ in length"));
        }
        let number = |mode| self.modes.iter().position(|&it| it == mode).map_or(0, |at| at + 1);
        Ok(modes.into_iter().map(number).zip(objects).collect())
    }

    fn choices(&self, def: Record<'r>) -> Result<Choices> {
        if !def.is_a("HwModeSelect") {
            return Ok(vec![(DEFAULT_MODE, self.universe.index(def)?)]);
        }
        let choices = self.by_mode(def)?.into_iter();
        choices.map(|(mode, def)| Ok((mode, self.universe.index(def)?))).collect()
    }

    /// Any of the types that `defs` name.
    ///
    /// As in LLVM, a mode has only the types from the first def that mentions it onward.
    pub fn any_of(&self, defs: impl IntoIterator<Item = Record<'r>>) -> Result<Types> {
        let mut sets: Vec<Option<TypeSet>> = vec![None; self.modes.len() + 1];
        for def in defs {
            let choices = self.choices(def)?;
            let choice = |mode| choices.iter().find(|it| it.0 == mode).map(|it| it.1);
            for (mode, set) in sets.iter_mut().enumerate() {
                if let Some(index) = choice(mode).or(set.and(choice(DEFAULT_MODE))) {
                    *set = Some(set.unwrap_or_default() | self.universe.meanings(index));
                }
            }
        }
        let fallback = sets[DEFAULT_MODE];
        Ok(self.intern(sets.iter().map(|set| set.or(fallback).unwrap_or_default()).collect()))
    }

    /// [`any_of`](Self::any_of), for `defs` that come in no order of their own.
    pub fn any_of_sorted(&self, mut defs: Vec<Record<'r>>) -> Result<Types> {
        defs.sort_by_cached_key(|&def| self.choices(def).ok().map(BTreeMap::from_iter));
        self.any_of(defs)
    }

    /// In each mode, what `choose` gives that mode has in it.
    pub fn select(&self, choose: impl Fn(Mode) -> Option<Types>) -> Types {
        let set = |mode| choose(mode).map(|types| self.set(types, mode)).unwrap_or_default();
        self.intern(self.all_modes().map(set).collect())
    }

    /// `types` with only the first type of each mode.
    pub fn pick(&self, types: Types) -> Types {
        let first = |mode| self.first(types, mode).into_iter().collect();
        self.intern(self.all_modes().map(first).collect())
    }

    /// The types in `mode`, in order of definition.
    pub fn members(&self, types: Types, mode: Mode) -> impl Iterator<Item = TypeIndex> + use<> {
        self.set(types, mode).iter()
    }

    /// The first type in `mode`, which after inference is the only one.
    pub fn first(&self, types: Types, mode: Mode) -> Option<TypeIndex> {
        self.firsts.borrow()[types.position() * (self.modes.len() + 1) + mode]
    }

    /// Whether `mode` has other types than the default mode has.
    pub fn differs_in(&self, types: Types, mode: Mode) -> bool {
        types.is_modal() && self.set(types, mode) != self.set(types, DEFAULT_MODE)
    }

    /// What is left of `a` and `b` once `relation` must hold between them.
    #[inline]
    pub fn relate(&self, relation: Relation, a: Types, b: Types) -> (Types, Types) {
        match relation {
            Relation::Among if a == b || b == Types::UNKNOWN => (a, b),
            Relation::Among if a == Types::UNKNOWN => (b, b),
            _ => self.recall(relation, a, b),
        }
    }

    fn recall(&self, relation: Relation, a: Types, b: Types) -> (Types, Types) {
        let known = self.deductions.borrow().get(&(relation, a, b)).copied();
        known.unwrap_or_else(|| self.deduce(relation, a, b))
    }

    #[cold]
    fn deduce(&self, relation: Relation, a: Types, b: Types) -> (Types, Types) {
        let narrow = |mode| self.universe.narrow(relation, self.set(a, mode), self.set(b, mode));
        let (left, right): (Vec<_>, Vec<_>) = self.all_modes().map(narrow).unzip();
        let deduced = (self.intern(left.into()), self.intern(right.into()));
        self.deductions.borrow_mut().insert((relation, a, b), deduced);
        deduced
    }

    /// The set in `mode`. What is unknown may be any legal type.
    fn set(&self, types: Types, mode: Mode) -> TypeSet {
        self.sets.borrow()[types.position()].get(mode).copied().unwrap_or(self.universe.legal)
    }

    fn intern(&self, sets: Box<[TypeSet]>) -> Types {
        let flags = [
            (Types::AMBIGUOUS, sets.iter().any(|set| set.len() > 1)),
            (Types::IMPOSSIBLE, sets.iter().all(TypeSet::is_empty)),
            (Types::MODAL, sets.iter().any(|set| *set != sets[DEFAULT_MODE])),
            (Types::PARTIAL, sets.iter().any(TypeSet::is_empty)),
        ];
        let flags: u32 = flags.into_iter().map(|(flag, holds)| flag * u32::from(holds)).sum();
        let mut stored = self.sets.borrow_mut();
        let (position, is_new) = stored.insert_full(sets);
        if is_new {
            self.firsts.borrow_mut().extend(stored[position].iter().map(|set| set.iter().next()));
        }
        Types((position as u32) << Types::FLAG_BITS | flags)
    }
}
