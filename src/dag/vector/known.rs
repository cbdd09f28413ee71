//! What can be told of the bits of a vector, by looking a little way into its operands.

use crate::dag::{Dag, Op, Value, ValueType};

const MAX_DEPTH: u32 = 6;

/// Facts about each bit of a vector of at most 128 bits. They hold whatever its lanes are seen as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownBits {
    /// The bits that are zero.
    pub zeros: u128,
    /// The bits that equal the bit below them.
    pub repeats: u128,
}

/// `count` ones.
fn ones(count: u32) -> u128 {
    u128::MAX.checked_shr(128 - count).unwrap_or(0)
}

/// The highest `count` bits of each lane.
fn tops(ty: ValueType, count: u32) -> u128 {
    let count = count.min(ty.lane_bits());
    (1..=ty.lanes()).fold(0, |all, lane| {
        all | ones(count).checked_shl(lane * ty.lane_bits() - count).unwrap_or(0)
    })
}

/// The least, over all lanes, of the number of ones that lead `bits`.
fn leading_ones(ty: ValueType, bits: u128) -> u32 {
    let in_lane = |lane: u32| (bits << (128 - lane * ty.lane_bits())).leading_ones();
    (1..=ty.lanes()).map(in_lane).fold(ty.lane_bits(), u32::min)
}

impl KnownBits {
    /// How many zeros lead every lane, if the vector is seen as a `ty`.
    pub fn leading_zeros(self, ty: ValueType) -> u32 {
        leading_ones(ty, self.zeros)
    }

    /// How many of the highest bits of every lane are equal, if the vector is seen as a `ty`.
    pub fn sign_bits(self, ty: ValueType) -> u32 {
        (leading_ones(ty, self.repeats) + 1).min(ty.lane_bits())
    }

    fn leading(ty: ValueType, zeros: u32, sign_bits: u32) -> Self {
        Self { zeros: tops(ty, zeros), repeats: tops(ty, sign_bits.saturating_sub(1)) }
    }

    /// What holds of both.
    fn common(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, repeats: self.repeats & other.repeats }
    }

    /// The same without what relates one lane to the next.
    fn within_lanes(self, ty: ValueType) -> Self {
        Self { repeats: self.repeats & tops(ty, ty.lane_bits() - 1), ..self }
    }

    fn shifted(self, op: Op, ty: ValueType, count: u32) -> Self {
        let Self { zeros, repeats } = self.within_lanes(ty);
        let (low, high) = (!tops(ty, ty.lane_bits() - count), tops(ty, count));
        let (zeros, repeats) = match op {
            Op::Shl => (zeros << count | low, repeats << count & !low),
            Op::Srl => (zeros >> count | high, repeats >> count & !high),
            _ => (zeros >> count & !high, repeats >> count | high),
        };
        Self { zeros, repeats }.within_lanes(ty)
    }
}

impl Dag<'_> {
    /// What is known of the bits of `vector`.
    pub fn known_bits(&self, vector: &Value) -> KnownBits {
        self.known_within(vector, MAX_DEPTH)
    }

    fn known_within(&self, vector: &Value, depth: u32) -> KnownBits {
        use Op::*;
        let (ty, bits) = (vector.ty(), vector.ty().lane_bits());
        if !ty.is_vector() || ty.bits() > 128 || !ty.has_byte_lanes() {
            return KnownBits::default();
        }
        let of = |index| self.known_within(&vector.operand(index), depth - 1);
        let zeros = |index| of(index).leading_zeros(ty);
        let known = match vector.op() {
            BuildVector => vector.constant_bytes().map_or_else(KnownBits::default, |bytes| {
                let value = bytes.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte));
                KnownBits { zeros: !value, repeats: !(value ^ value << 1) & !1 }
            }),
            SetCC => KnownBits::leading(ty, 0, bits),
            Bitcast => self.known_within(&vector.operand(0), depth),
            _ if depth == 0 => KnownBits::default(),
            And => {
                let (a, b) = (of(0), of(1));
                KnownBits { zeros: a.zeros | b.zeros, ..a.common(b) }
            }
            Or | Xor => of(0).common(of(1)),
            VSelect => of(1).common(of(2)).within_lanes(ty),
            op @ (Shl | Srl | Sra) => match vector.operand(1).splat_number() {
                Some(count) if (0..bits.into()).contains(&count) => {
                    of(0).shifted(op, ty, count as u32)
                }
                _ => KnownBits::default(),
            },
            Add => KnownBits::leading(ty, zeros(0).min(zeros(1)).saturating_sub(1), 0),
            Sub => KnownBits::leading(ty, 0, of(0).common(of(1)).sign_bits(ty) - 1),
            Mul => KnownBits::leading(ty, (zeros(0) + zeros(1)).saturating_sub(bits), 0),
            op @ (SMin | SMax | UMin | UMax) => {
                let (a, b) = (of(0), of(1));
                let [first, second] = [a, b].map(|it| it.leading_zeros(ty));
                let (least, most) = (first.min(second), first.max(second));
                let zeros = match op {
                    UMin => most,
                    SMin if least > 0 => most,
                    SMax => least.max(most.min(1)),
                    _ => least,
                };
                KnownBits::leading(ty, zeros, a.common(b).sign_bits(ty))
            }
            Shuffle if vector.operand_type(0) == ty => {
                let sources = [of(0), of(1)].map(|it| it.within_lanes(ty));
                let mut known = KnownBits::default();
                for (to, from) in (0..).zip(self.mask(vector).unwrap_or_default()) {
                    let Some(from) = from else { continue };
                    let source = sources[(from / ty.lanes()) as usize];
                    let moved =
                        |all: u128| (all >> (from % ty.lanes() * bits) & ones(bits)) << (to * bits);
                    known.zeros |= moved(source.zeros);
                    known.repeats |= moved(source.repeats);
                }
                known
            }
            _ => KnownBits::default(),
        };
        KnownBits { repeats: known.repeats | known.zeros & known.zeros << 1, ..known }
    }
}
