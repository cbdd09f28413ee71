//! Constant vectors.

use smallvec::SmallVec;

use crate::dag::{Dag, Op, Payload, Value, ValueType};

impl Value {
    /// The bits of a scalar constant of at most 64 bits, sign-extended, even once it is legalised.
    pub fn constant_lane(&self) -> Option<i64> {
        match (self.op(), self.payload()) {
            _ if self.ty().bits() > 64 => None,
            (Op::Constant | Op::ConstantFP, Payload::Number(bits)) => Some(bits),
            (Op::Join, _) if self.operand_count() == 1 && !self.ty().is_vector() => {
                Some(self.ty().wrap(self.operand(0).constant_lane()?))
            }
            _ => None,
        }
    }

    /// The bits of each lane of a constant vector. Undefined lanes repeat the first defined one.
    pub fn constant_lanes(&self) -> Option<SmallVec<i64, 16>> {
        (self.op() == Op::BuildVector).then_some(())?;
        let first = self.operands().find(|lane| !lane.is_undefined())?.constant_lane()?;
        let bits =
            |lane: Value| if lane.is_undefined() { Some(first) } else { lane.constant_lane() };
        self.operands().map(bits).collect()
    }

    /// The value of an integer constant, or of every lane of a constant vector.
    #[inline]
    pub fn splat_number(&self) -> Option<i64> {
        if self.op() != Op::BuildVector {
            return self.number();
        }
        let lanes = self.constant_lanes()?;
        lanes.iter().all(|&lane| lane == lanes[0]).then(|| lanes[0])
    }

    /// The bytes of a constant vector whose lanes are whole bytes.
    pub fn constant_bytes(&self) -> Option<SmallVec<u8, 16>> {
        let lanes = self.constant_lanes().filter(|_| self.ty().has_byte_lanes())?;
        let size = self.ty().lane().bytes() as usize;
        Some(lanes.iter().flat_map(|lane| lane.to_le_bytes().into_iter().take(size)).collect())
    }

    /// Whether it is `Undef`, even once it is legalised.
    pub fn is_undefined(&self) -> bool {
        self.op() == Op::Undef
            || (self.op() == Op::Join && self.operands().all(|part| part.is_undefined()))
    }
}

impl Dag<'_> {
    /// The vector whose lanes, of at most 64 bits, have the bits that `lane` gives for each position.
    pub fn constant_vector(&self, ty: ValueType, mut lane: impl FnMut(u32) -> i64) -> Value {
        self.build_vector(ty, |index| self.constant_bits(ty.lane(), &[lane(index) as u64]))
    }

    /// The vector with these bytes, whose lanes are one to eight of them.
    pub fn vector_from_bytes(&self, ty: ValueType, bytes: &[u8]) -> Value {
        let size = ty.lane().bytes() as usize;
        self.constant_vector(ty, |index| {
            let lane = &bytes[index as usize * size..][..size];
            lane.iter().rfold(0, |high, &byte| high << 8 | i64::from(byte))
        })
    }
}
