//! Sets of value types.

use std::ops::{BitAnd, BitOr, Sub};

/// The position of a value type among those of a target.
pub(in crate::pattern) type TypeIndex = usize;

const WORDS: usize = 8;

/// A set of [`TypeIndex`]es.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::pattern) struct TypeSet([u64; WORDS]);

impl TypeSet {
    /// One more than the greatest index that fits.
    pub const CAPACITY: usize = WORDS * 64;

    pub fn of(index: TypeIndex) -> Self {
        let mut set = Self::default();
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    pub fn contains(&self, index: TypeIndex) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The members, lowest first.
    pub fn iter(self) -> impl Iterator<Item = TypeIndex> + Clone {
        self.0.into_iter().enumerate().flat_map(|(position, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(position * 64 + bit)
            })
        })
    }

    pub fn filter(self, mut keep: impl FnMut(TypeIndex) -> bool) -> Self {
        self.iter().filter(|&index| keep(index)).collect()
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl FromIterator<TypeIndex> for TypeSet {
    fn from_iter<I: IntoIterator<Item = TypeIndex>>(indices: I) -> Self {
        indices.into_iter().fold(Self::default(), |set, index| set | Self::of(index))
    }
}

impl BitAnd for TypeSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for TypeSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for TypeSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
