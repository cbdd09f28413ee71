//! A target's value types, and how a relation between two values narrows the types of each.

use rustc_hash::FxHashMap;

use super::set::{TypeIndex, TypeSet};
use crate::pattern::{Result, in_definition_order, optional};
use crate::tablegen::{Record, RecordId, Records};

/// One machine type. Several defs may name it.
pub(in crate::pattern) struct ValueType<'r> {
    /// The first def that names it.
    pub def: Record<'r>,
    /// Its name in listings.
    pub label: &'r str,
    /// Its size; the least, if it is scalable.
    pub bits: u64,
    /// Its number of lanes, or 0 if it is not a vector.
    lanes: u64,
    pub is_scalable: bool,
    /// The type of a lane, or the type itself.
    element: TypeIndex,
}

/// Something that holds between the types of two values, `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::pattern) enum Relation {
    /// `a` is one of the types of `b`, which is left alone.
    Among,
    /// `a` is an integer, or a vector of them. Like the next two, it ignores `b`.
    Integer,
    Float,
    Vector,
    /// `a` is narrower than `b`, and of the same kind.
    Narrower,
    /// `a` is a lane of `b`.
    LaneOf,
    /// `a` is a vector with fewer of the lanes of `b`.
    PartOf,
    SameLanes,
    SameSize,
}

/// Every value type of a target.
#[derive(Default)]
pub(in crate::pattern) struct Universe<'r> {
    pub types: Vec<ValueType<'r>>,
    by_def: FxHashMap<RecordId, TypeIndex>,
    /// `iPTR`, unless the target says which integer that is.
    pub wildcard: TypeSet,
    integers: TypeSet,
    pub floats: TypeSet,
    pub vectors: TypeSet,
    /// The types that some register class holds.
    pub legal: TypeSet,
}

impl<'r> Universe<'r> {
    /// Reads the types. None is legal yet.
    pub fn new(records: &'r Records) -> Result<Self> {
        let mut universe = Self::default();
        let mut by_identity = FxHashMap::default();
        for def in in_definition_order(records, "ValueType") {
            if def.is_a("HwModeSelect") {
                continue;
            }
            // Older descriptions number their types; newer ones only name them.
            let identity = def.value("Value").or(def.value("LLVMName"));
            let index = *by_identity.entry(identity).or_insert(universe.types.len());
            universe.by_def.insert(def.id(), index);
            if index == universe.types.len() {
                universe.add(def)?;
            }
        }
        if let Some(pointer) = records.def("iPTR").filter(|def| def.is_a("ValueType")) {
            match records.derived_defs("PointerType").next() {
                Some(choice) => {
                    let index = universe.index(choice.def("Type")?)?;
                    universe.by_def.insert(pointer.id(), index);
                }
                None => universe.wildcard = TypeSet::of(universe.index(pointer)?),
            }
        }
        Ok(universe)
    }

    fn add(&mut self, def: Record<'r>) -> Result<()> {
        let index = self.types.len();
        if index == TypeSet::CAPACITY {
            return Err(def.error(format!("a target may have at most {index} value types")));
        }
        let is_vector = def.bit("isVector")?;
        let kinds = [
            (&mut self.integers, def.bit("isInteger")?),
            (&mut self.floats, def.bit("isFP")?),
            (&mut self.vectors, is_vector),
        ];
        for (kind, _) in kinds.into_iter().filter(|&(_, is_member)| is_member) {
            *kind = *kind | TypeSet::of(index);
        }
        self.types.push(ValueType {
            def,
            label: def.string("LLVMName")?,
            bits: def.get("Size")?,
            lanes: if is_vector { def.get("nElem")? } else { 0 },
            is_scalable: optional(def, "isScalable").unwrap_or(false),
            element: if is_vector { self.index(def.def("ElementType")?)? } else { index },
        });
        Ok(())
    }

    /// The type that `def` names in every hardware mode.
    pub fn index(&self, def: Record<'_>) -> Result<TypeIndex> {
        let index = self.by_def.get(&def.id()).copied();
        index.ok_or_else(|| def.error(format!("`{def}` is not a plain value type")))
    }

    /// The types that `index` stands for: itself, unless it is a placeholder such as `iAny`.
    pub fn meanings(&self, index: TypeIndex) -> TypeSet {
        match self.types[index].label {
            "iPTRAny" | "pAny" => self.wildcard,
            "iAny" => self.legal & self.integers,
            "fAny" => self.legal & self.floats,
            "vAny" => self.legal & self.vectors,
            "Any" => self.legal,
            _ => TypeSet::of(index),
        }
    }

    /// What is left of `a` and `b` once `relation` must hold between them.
    pub fn narrow(&self, relation: Relation, a: TypeSet, b: TypeSet) -> (TypeSet, TypeSet) {
        match relation {
            Relation::Among => (self.intersect(a, b), b),
            Relation::Integer => (a & (self.integers | self.wildcard), b),
            Relation::Float => (a & self.floats, b),
            Relation::Vector => (a & self.vectors, b),
            Relation::Narrower => self.narrower(a, b),
            Relation::LaneOf => self.paired(a - self.vectors, b & self.vectors, |lane, vector| {
                lane.element == vector.element
            }),
            Relation::PartOf => self.paired(a & self.vectors, b, |part, whole| {
                (part.element, part.is_scalable) == (whole.element, whole.is_scalable)
                    && part.lanes < whole.lanes
            }),
            Relation::SameLanes => {
                self.paired(a, b, |a, b| (a.lanes, a.is_scalable) == (b.lanes, b.is_scalable))
            }
            Relation::SameSize => {
                self.paired(a, b, |a, b| (a.bits, a.is_scalable) == (b.bits, b.is_scalable))
            }
        }
    }

    /// Keeps the members of each set that have a partner in the other.
    fn paired(
        &self,
        a: TypeSet,
        b: TypeSet,
        fit: impl Fn(&ValueType<'r>, &ValueType<'r>) -> bool,
    ) -> (TypeSet, TypeSet) {
        let fit = |a: TypeIndex, b: TypeIndex| fit(&self.types[a], &self.types[b]);
        (a.filter(|a| b.iter().any(|b| fit(a, b))), b.filter(|b| a.iter().any(|a| fit(a, b))))
    }

    /// Intersects two sets. `iPTR` on one side alone stands for the other side's spare integers: it
    /// becomes the integer if there is just one, and stays `iPTR` if there are several.
    fn intersect(&self, a: TypeSet, b: TypeSet) -> TypeSet {
        let common = a & b;
        let spare = match [a, b].map(|set| (set & self.wildcard).is_empty()) {
            [true, false] => a - b,
            [false, true] => b - a,
            _ => return common,
        };
        let integers = spare & (self.integers - self.vectors);
        common | if integers.len() > 1 { self.wildcard } else { integers }
    }

    fn narrower(&self, small: TypeSet, big: TypeSet) -> (TypeSet, TypeSet) {
        let on_both = |kind: TypeSet| !(small & kind).is_empty() && !(big & kind).is_empty();
        let kinds = [self.integers | self.wildcard, self.floats];
        let mut kind = kinds.into_iter().find(|&kind| on_both(kind)).unwrap_or_default();
        if !on_both(kind & self.vectors) {
            kind = kind - self.vectors;
        }
        let (mut small, mut big) = (small & kind, big & kind);

        let is_scalable = |index: TypeIndex| self.types[index].is_scalable;
        let rank = |index: TypeIndex| {
            let value_type = &self.types[index];
            (value_type.is_scalable, self.types[value_type.element].bits, value_type.bits)
        };
        // Each extreme rules out only types of its own shape.
        for shape in [kind - self.vectors, kind & self.vectors] {
            let peers = |of: TypeIndex| shape.filter(|it| is_scalable(it) == is_scalable(of));
            if let Some(least) = (small & shape).iter().min_by_key(|&it| rank(it)) {
                big = big - peers(least).filter(|it| rank(it) <= rank(least));
            }
            if let Some(greatest) = (big & shape).iter().max_by_key(|&it| rank(it)) {
                small = small - peers(greatest).filter(|it| rank(it) >= rank(greatest));
            }
        }
        (small, big)
    }
}
