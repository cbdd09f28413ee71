//! What the builder, the combiner, the legaliser and targets all need to know of vectors.
//!
//! A vector that no register holds stands as *pieces*: vectors of the target's with the same lanes,
//! the last of which may have lanes to spare. If the target has no such vector, it stands as its
//! lanes. A *mask*, a vector of `i1`, has pieces of integers that are all ones or all zeros. Within
//! a block those are as wide as whatever was compared, so that a choice between such values needs
//! no conversion.
//!
//! A target that holds a vector of integers must hold those of that size with 8- to 64-bit lanes.

mod constant;
mod fold;
mod known;
mod passing;
mod permute;
mod pieces;

pub use known::KnownBits;
pub(super) use passing::carrier;
pub(super) use permute::sources;
pub use permute::{Lane, Lanes};
pub(super) use pieces::Pieces;

use super::{Legality, ValueType};

impl Legality {
    /// The type of the pieces of the vector `ty`, if it has any. For a mask, this is the type that
    /// they have between blocks.
    pub fn vector_piece(&self, ty: ValueType) -> Option<ValueType> {
        if ty.lanes() == 1 {
            None
        } else if ty.is_mask() {
            let integers = || self.vectors().filter(|held| !held.is_float());
            integers().rfind(|held| held.lanes() >= ty.lanes()).or_else(|| integers().next())
        } else {
            self.vector_of(ty.lane())
        }
    }

    /// The target's vector whose lanes have type `lane`.
    pub fn vector_of(&self, lane: ValueType) -> Option<ValueType> {
        self.vectors().find(|ty| ty.lane() == lane)
    }

    fn vectors(&self) -> impl DoubleEndedIterator<Item = ValueType> {
        ValueType::NAMED.into_iter().filter(|&ty| ty.is_vector() && self.holds(ty))
    }
}
