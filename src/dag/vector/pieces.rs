//! A vector as the target's own vectors, and changing the width of its lanes.

use super::{Lane, Lanes};
use crate::dag::{Dag, Op, Value, ValueType, Values};

/// The widest lanes that are sign-extended by a shift. Targets seldom have that for wider ones.
const MAX_SHIFTED_BITS: u32 = 32;

/// The lanes of a vector, in vectors that registers hold.
#[derive(Clone)]
pub(in crate::dag) struct Pieces {
    /// The number of lanes that count.
    pub lanes: u32,
    pub values: Values,
}

impl Pieces {
    /// Those of a legalised value, unless it is a scalar or stands as its lanes.
    pub fn of(vector: &Value) -> Option<Self> {
        let values = vector.parts();
        values[0].ty().is_vector().then(|| Self { lanes: vector.ty().lanes(), values })
    }

    /// The pieces, of type `piece`, whose lanes are what `lane` gives for each position.
    pub fn gather(dag: &Dag, piece: ValueType, lanes: u32, lane: impl Fn(u32) -> Lane) -> Self {
        let make = |first: u32| {
            let end = lanes.min(first + piece.lanes());
            dag.permute(piece, &(first..end).map(&lane).collect::<Lanes>())
        };
        Self { lanes, values: (0..lanes).step_by(piece.lanes() as usize).map(make).collect() }
    }

    /// The type of each piece.
    pub fn ty(&self) -> ValueType {
        self.values[0].ty()
    }

    pub fn lane(&self, index: u32) -> (Value, u32) {
        let each = self.ty().lanes();
        (self.values[(index / each) as usize].clone(), index % each)
    }

    pub fn map(&self, change: impl FnMut(&Value) -> Value) -> Self {
        Self { lanes: self.lanes, values: self.values.iter().map(change).collect() }
    }

    pub fn is_constant(&self) -> bool {
        self.values.iter().all(|piece| piece.is_undefined() || piece.constant_lanes().is_some())
    }

    /// The legalised value of type `ty` that these stand for.
    pub fn join(&self, dag: &Dag, ty: ValueType) -> Value {
        if self.ty() == ty {
            self.values[0].clone()
        } else {
            dag.gather(Op::Join, ty, &self.values)
        }
    }

    /// The same bits as `lanes` lanes of type `lane`.
    pub fn bitcast(&self, dag: &Dag, lane: ValueType, lanes: u32) -> Self {
        let piece = lane.vector(self.ty().bits() / lane.bits());
        Self { lanes, ..self.map(|value| dag.bitcast(piece, value)) }
    }

    /// The same integers with `bits` bits each: truncated, or widened by `extend`. `AnyExtend`
    /// repeats each lane, and so keeps a mask one.
    pub fn resize(mut self, dag: &Dag, extend: Op, bits: u32) -> Self {
        let from = self.ty().lane_bits();
        if extend == Op::SignExtend && from < bits.min(MAX_SHIFTED_BITS) {
            let shifted = bits.min(MAX_SHIFTED_BITS);
            let repeated = self.resize(dag, Op::AnyExtend, shifted);
            self = repeated.map(|piece| dag.with_number(Op::Sra, piece, (shifted - from).into()));
        }
        while self.ty().lane_bits() < bits {
            self = self.interleave(
                dag,
                &self.map(|piece| match extend {
                    Op::ZeroExtend => dag.constant(piece.ty(), 0),
                    Op::SignExtend => dag.sign_mask(piece),
                    _ => piece.clone(),
                }),
            );
        }
        while self.ty().lane_bits() > bits {
            self = self.halve(dag, bits);
        }
        self
    }

    /// Lanes twice as wide, with these as their low halves.
    pub fn interleave(&self, dag: &Dag, high: &Self) -> Self {
        let half =
            |index: u32| Some(if index.is_multiple_of(2) { self } else { high }.lane(index / 2));
        let halves = Self::gather(dag, self.ty(), 2 * self.lanes, half);
        halves.bitcast(dag, ValueType::int(2 * self.ty().lane_bits()), self.lanes)
    }

    /// The low half of each lane, on the way to lanes of `goal` bits.
    fn halve(&self, dag: &Dag, goal: u32) -> Self {
        let (ty, bits) = (self.ty(), self.ty().lane_bits());
        // Targets narrow by saturating. One mask now saves clearing bits at each of two steps.
        let clear = |piece: &Value| match dag.known_bits(piece).sign_bits(ty) > bits - goal {
            false if (bits, goal) == (32, 8) => dag.with_number(Op::And, piece, 0xFF),
            _ => piece.clone(),
        };
        let halves = self.map(clear).bitcast(dag, ValueType::int(bits / 2), 2 * self.lanes);
        Self::gather(dag, halves.ty(), self.lanes, |index| Some(halves.lane(2 * index)))
    }
}
