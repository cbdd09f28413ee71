//! Vectors as arguments and results.

use crate::dag::{Dag, Op, Piece, Value, ValueType, Values};

/// The vector that a `ty` is widened to, if it is a vector and travels lane by lane in `pieces`.
#[inline]
pub(in crate::dag) fn carrier(ty: ValueType, pieces: &[Piece]) -> Option<ValueType> {
    let piece = pieces[0].ty;
    let has_room =
        || piece.lane_bits() >= ty.lane_bits() && pieces.len() as u32 * piece.lanes() >= ty.lanes();
    (ty.is_vector() && has_room()).then(|| ty.with_lane(piece.lane()))
}

impl Dag<'_> {
    /// The pieces, of type `piece`, in which `vector` travels as a `carrier`.
    pub(in crate::dag) fn load_carrier(
        &self,
        carrier: ValueType,
        vector: &Value,
        piece: ValueType,
    ) -> Values {
        let carried = self.with_low_bits_of_lanes(carrier, vector);
        if !piece.is_vector() {
            return (0..carrier.lanes()).map(|index| self.lane(&carried, index)).collect();
        }
        let mut pieces = Values::new();
        self.split(&carried, &mut pieces);
        pieces
    }

    /// The vector of type `ty` that has travelled in `pieces` as a `carrier`.
    pub(in crate::dag) fn unload_carrier(
        &self,
        carrier: ValueType,
        ty: ValueType,
        pieces: &[Value],
    ) -> Value {
        let carried = match pieces {
            [whole] if whole.ty() == carrier => whole.clone(),
            _ if pieces[0].ty().is_vector() => self.gather(Op::Join, carrier, pieces),
            _ => self.gather(Op::BuildVector, carrier, pieces),
        };
        self.with_low_bits_of_lanes(ty, &carried)
    }

    fn with_low_bits_of_lanes(&self, ty: ValueType, vector: &Value) -> Value {
        let bits = self.bitcast(vector.ty().to_int(), vector);
        self.bitcast(ty, &self.low_bits(ty.to_int(), &bits))
    }
}
