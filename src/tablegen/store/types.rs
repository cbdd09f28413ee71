//! Types, and the conversions between them.

use super::{BitVals, Kind, Op, RecordId, Store, Val, Vals};
use smallvec::SmallVec;

/// A type. The top byte counts the `list<...>`s around the base type in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

/// An unpacked [`Ty`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Bit,
    Int,
    String,
    Dag,
    Bits(usize),
    List(Ty),
    /// A def that inherits from each class of a set: an index into the store's sets.
    Record(usize),
}

const LIST: u32 = 1 << 24;
const BITS: u32 = 1 << 23;

impl Ty {
    pub const BIT: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const STRING: Self = Self(2);
    pub const DAG: Self = Self(3);
    /// Any def: the store's first set of classes is the empty one.
    pub const RECORD: Self = Self(4);
    pub(super) const CLASS_SETS: usize = BITS as usize / 2;

    pub fn bits(width: usize) -> Self {
        Self(BITS | width as u32)
    }

    pub const fn list(self) -> Self {
        Self(self.0.saturating_add(LIST))
    }

    pub fn list_depth(self) -> u32 {
        self.0 / LIST
    }

    pub fn element(self) -> Option<Self> {
        self.0.checked_sub(LIST).map(Self)
    }

    pub fn is_record(self) -> bool {
        matches!(self.shape(), Shape::Record(_))
    }

    #[inline]
    pub fn shape(self) -> Shape {
        match self {
            Self::BIT => Shape::Bit,
            Self::INT => Shape::Int,
            Self::STRING => Shape::String,
            Self::DAG => Shape::Dag,
            Self(code @ LIST..) => Shape::List(Self(code - LIST)),
            Self(code @ BITS..) => Shape::Bits((code - BITS) as usize),
            Self(code) => Shape::Record((code - Self::RECORD.0) as usize),
        }
    }
}

impl Store {
    /// The type of defs that inherit from all of `classes`.
    pub fn record_type(&mut self, classes: &[RecordId]) -> Ty {
        let mut set = SmallVec::from(classes);
        set.sort_by_key(|&class| self.name_of(class));
        set.dedup();
        if self.class_sets.len() > Ty::CLASS_SETS {
            self.exceed(Ty::CLASS_SETS, "record types");
        }
        Ty(Ty::RECORD.0 + self.class_sets.insert_full(set).0 as u32)
    }

    /// The classes of a record type. Other types have none.
    pub fn classes_of(&self, ty: Ty) -> &[RecordId] {
        match ty.shape() {
            Shape::Record(set) => &self.class_sets[set],
            _ => &[],
        }
    }

    /// The type of anything but `?`.
    #[inline]
    pub fn type_of(&self, val: Val) -> Option<Ty> {
        Some(match val.kind() {
            Kind::Unset => return None,
            Kind::Bit(_) => Ty::BIT,
            Kind::SmallInt(_) | Kind::LargeInt(_) => Ty::INT,
            Kind::SmallBits { width, .. } => Ty::bits(width),
            Kind::Text(..) => Ty::STRING,
            Kind::Def(id) => self.ancestry(self[id].ancestry).ty,
            Kind::Node(index) => match &self.nodes[index] {
                node if matches!(node.op, Op::IsA | Op::Exists) => Ty::INT,
                node => node.ty,
            },
        })
    }

    fn implies_class(&self, ty: Ty, class: RecordId) -> bool {
        self.classes_of(ty).iter().any(|&own| own == class || self.inherits(own, class))
    }

    /// Whether every value of type `from` is, as it stands, one of type `to`.
    #[inline]
    pub fn is_subtype(&self, from: Ty, to: Ty) -> bool {
        from == to || self.is_strict_subtype(from, to)
    }

    fn is_strict_subtype(&self, from: Ty, to: Ty) -> bool {
        match (from.shape(), to.shape()) {
            (Shape::List(from), Shape::List(to)) => self.is_strict_subtype(from, to),
            (Shape::Record(_), Shape::Record(_)) => {
                self.classes_of(to).iter().all(|&class| self.implies_class(from, class))
            }
            _ => false,
        }
    }

    /// Whether some values of type `from` convert to type `to`.
    pub fn is_convertible(&self, from: Ty, to: Ty) -> bool {
        match (from.shape(), to.shape()) {
            (Shape::Int, Shape::Bit | Shape::Bits(_))
            | (Shape::Bit | Shape::Bits(_), Shape::Int)
            | (Shape::Bit, Shape::Bits(1))
            | (Shape::Bits(1), Shape::Bit) => true,
            (Shape::List(from), Shape::List(to)) => self.is_convertible(from, to),
            _ => self.is_subtype(from, to),
        }
    }

    /// A type to which both convert, preferring the second.
    pub fn common_type(&mut self, first: Ty, second: Ty) -> Option<Ty> {
        match (first.shape(), second.shape()) {
            _ if first == second => Some(first),
            (Shape::Record(_), Shape::Record(_)) => {
                let mut pending = self.classes_of(first).to_vec();
                let mut shared = Vec::new();
                while let Some(class) = pending.pop() {
                    if self.implies_class(second, class) {
                        shared.push(class);
                    } else {
                        pending.extend(&self.ancestry(self[class].ancestry).direct);
                    }
                }
                Some(self.record_type(&shared))
            }
            _ if self.is_convertible(first, second) => Some(second),
            _ if self.is_convertible(second, first) => Some(first),
            (Shape::List(first), Shape::List(second)) => {
                self.common_type(first, second).map(Ty::list)
            }
            _ => None,
        }
    }

    /// The number that an `int`, a `bit` or a wholly known `bits` holds.
    #[inline]
    pub fn to_int(&self, val: Val) -> Option<i64> {
        match val.kind() {
            Kind::Bit(bit) => Some(bit.into()),
            Kind::SmallInt(_) | Kind::LargeInt(_) => self.as_int(val),
            _ if val.is_open() => None,
            _ => self.as_bits(val)?.to_int(),
        }
    }

    /// Converts `val` to type `to`, if that can be done now.
    pub fn convert(&mut self, val: Val, to: Ty) -> Option<Val> {
        let Some(from) = self.type_of(val) else { return Some(val) };
        match (from.shape(), to.shape()) {
            _ if from == to => Some(val),
            (Shape::Bit | Shape::Bits(_), Shape::Int) => self.to_int(val).map(|n| self.int(n)),
            (Shape::Bit, Shape::Bits(1)) => Some(self.bits(&[val])),
            (Shape::Bits(1), Shape::Bit) => self.as_bits(val)?.get(0),
            (Shape::Int, Shape::Bit) => {
                self.as_int(val).filter(|value| matches!(value, 0 | 1)).map(|n| Val::bit(n == 1))
            }
            (Shape::Int, Shape::Bits(width)) => {
                let value = self.as_int(val)?;
                let fits =
                    width >= 64 || value >> width == 0 || (width > 0 && value >> (width - 1) == -1);
                fits.then(|| self.bits_of_int(width, value))
            }
            (Shape::List(_), Shape::List(element)) if let Some(elements) = self.as_list(val) => {
                let elements = Vals::from(elements);
                let converted: Vals = elements
                    .iter()
                    .map(|&old| self.convert(old, element))
                    .collect::<Option<_>>()?;
                Some(if converted == elements { val } else { self.list(element, &converted) })
            }
            _ => self.is_subtype(from, to).then_some(val),
        }
    }

    /// Converts `val` to type `to`, now or by a `!cast` that is evaluated later.
    #[inline]
    pub fn coerce(&mut self, val: Val, to: Ty) -> Option<Val> {
        match self.type_of(val) {
            Some(from) if !self.is_subtype(from, to) => self.convert(val, to).or_else(|| {
                self.is_convertible(from, to).then(|| self.intern(Op::Cast, to, &[val]))
            }),
            _ => Some(val),
        }
    }

    /// What a field of type `ty` holds when given `val`. A `bits` field always holds separate bits.
    #[inline]
    pub fn coerce_for_field(&mut self, val: Val, ty: Ty) -> Option<Val> {
        let val = self.coerce(val, ty)?;
        match ty.shape() {
            Shape::Bits(width) if self.as_bits(val).is_none() => Some(self.spread(val, width)),
            _ => Some(val),
        }
    }

    fn spread(&mut self, val: Val, width: usize) -> Val {
        let bits: BitVals = (0..width).map(|index| self.bit_of(val, index)).collect();
        self.bits(&bits)
    }
}
