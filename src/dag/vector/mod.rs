//! What the builder, the combiner, the legaliser and targets all need to know of vectors.

mod fold;
mod passing;

pub(super) use passing::carrier;

use super::{Legality, ValueType};

impl Legality {
    /// The target's vector that holds the lanes of the vector `ty`, a few at a time.
    pub fn vector_piece(&self, ty: ValueType) -> Option<ValueType> {
        self.vector_of(ty.lane()).filter(|_| ty.lanes() > 1)
    }

    /// The target's vector whose lanes have type `lane`.
    pub fn vector_of(&self, lane: ValueType) -> Option<ValueType> {
        let mut vectors = ValueType::NAMED.into_iter().filter(|ty| ty.is_vector());
        vectors.find(|&ty| ty.lane() == lane && self.holds(ty))
    }
}
