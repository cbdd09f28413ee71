//! The types of values in the DAG.

use std::fmt;

/// The type of a value: a number or a vector of numbers. Addresses are integers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ValueType(u32);

// From the low bits: the width of a lane, the number of lanes (0 for a scalar), and this flag.
const FLOAT: u32 = 1 << 31;
const LANES_SHIFT: u32 = 16;

impl ValueType {
    /// The most bits that a value may have.
    pub const MAX_BITS: u32 = 1 << 14;

    /// The type of a node that gives no value.
    pub const NONE: Self = Self(0);
    /// `i1`
    pub const I1: Self = Self::int(1);
    /// `i8`
    pub const I8: Self = Self::int(8);
    /// `i16`
    pub const I16: Self = Self::int(16);
    /// `i32`
    pub const I32: Self = Self::int(32);
    /// `i64`
    pub const I64: Self = Self::int(64);
    /// `i128`
    pub const I128: Self = Self::int(128);
    /// IEEE half precision.
    pub const F16: Self = Self::float(16);
    /// IEEE single precision.
    pub const F32: Self = Self::float(32);
    /// IEEE double precision.
    pub const F64: Self = Self::float(64);
    /// The extended precision of x87.
    pub const F80: Self = Self::float(80);
    /// IEEE quadruple precision.
    pub const F128: Self = Self::float(128);
    /// Sixteen `i8`.
    pub const V16I8: Self = Self::I8.vector(16);
    /// Eight `i16`.
    pub const V8I16: Self = Self::I16.vector(8);
    /// Four `i32`.
    pub const V4I32: Self = Self::I32.vector(4);
    /// Two `i64`.
    pub const V2I64: Self = Self::I64.vector(2);
    /// Four `f32`.
    pub const V4F32: Self = Self::F32.vector(4);
    /// Two `f64`.
    pub const V2F64: Self = Self::F64.vector(2);

    /// The types that descriptions and legality tables can name. In each kind, narrow ones are first.
    pub const NAMED: [Self; 18] = [
        Self::NONE,
        Self::I1,
        Self::I8,
        Self::I16,
        Self::I32,
        Self::I64,
        Self::I128,
        Self::F16,
        Self::F32,
        Self::F64,
        Self::F80,
        Self::F128,
        Self::V16I8,
        Self::V8I16,
        Self::V4I32,
        Self::V2I64,
        Self::V4F32,
        Self::V2F64,
    ];

    /// The integer of `bits` bits.
    pub const fn int(bits: u32) -> Self {
        assert!(bits < 1 << LANES_SHIFT);
        Self(bits)
    }

    /// The floating-point number of `bits` bits.
    pub const fn float(bits: u32) -> Self {
        Self(bits | FLOAT)
    }

    /// The vector with `lanes` lanes like this type's own.
    pub const fn vector(self, lanes: u32) -> Self {
        Self(self.lane().0 | lanes << LANES_SHIFT)
    }

    /// The type of each lane; of a scalar, itself.
    pub const fn lane(self) -> Self {
        Self(self.0 & (FLOAT | 0xFFFF))
    }

    /// The same shape, with lanes of type `lane`.
    pub const fn with_lane(self, lane: Self) -> Self {
        Self(self.0 ^ self.lane().0 | lane.0)
    }

    /// The same shape, with integer lanes of the same width.
    pub const fn to_int(self) -> Self {
        Self(self.0 & !FLOAT)
    }

    /// The number of lanes, which is 1 for a scalar.
    pub const fn lanes(self) -> u32 {
        if self.is_vector() { self.to_int().0 >> LANES_SHIFT } else { 1 }
    }

    /// The width of each lane.
    pub const fn lane_bits(self) -> u32 {
        self.0 & 0xFFFF
    }

    /// The width.
    pub const fn bits(self) -> u32 {
        self.lane_bits() * self.lanes()
    }

    /// The bytes that a store writes.
    pub const fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// Whether this is a vector, even of one lane.
    pub const fn is_vector(self) -> bool {
        self.to_int().0 >> LANES_SHIFT != 0
    }

    /// Whether this is a vector of `i1`.
    pub const fn is_mask(self) -> bool {
        self.is_vector() && self.lane_bits() == 1
    }

    /// Whether each lane is a whole number of bytes.
    pub const fn has_byte_lanes(self) -> bool {
        self.lane_bits().is_multiple_of(8)
    }

    /// Whether this is a floating-point number or a vector of them.
    pub const fn is_float(self) -> bool {
        self.0 & FLOAT != 0
    }

    /// Whether this is a scalar integer.
    pub const fn is_scalar_int(self) -> bool {
        self.0 != 0 && self.0 >> LANES_SHIFT == 0
    }

    /// The low 64 bits of a lane of ones.
    pub const fn mask(self) -> u64 {
        if self.lane_bits() >= 64 { u64::MAX } else { (1 << self.lane_bits()) - 1 }
    }

    /// `number` cut to the width of a lane, and sign-extended.
    pub const fn wrap(self, number: i64) -> i64 {
        let unused = 64_u32.saturating_sub(self.lane_bits()) & 63;
        number << unused >> unused
    }

    /// The bits of a float below its exponent, and whether the first of them is the one that other
    /// formats leave out.
    pub const fn fraction_bits(self) -> (u32, bool) {
        match self.lane_bits() {
            16 => (10, false),
            32 => (23, false),
            64 => (52, false),
            80 => (64, true),
            _ => (112, false),
        }
    }

    /// What a float's exponent is stored as more than.
    pub(super) const fn bias(self) -> u32 {
        (1 << (self.lane_bits() - self.fraction_bits().0 - 2)) - 1
    }

    /// The position among [`NAMED`](Self::NAMED), or else their number.
    #[inline]
    pub(super) fn index(self) -> usize {
        const fn bucket(ty: ValueType) -> usize {
            ty.0 as usize % 107
        }
        const BY_BUCKET: [u8; 107] = {
            let mut table = [0; 107];
            let mut index = 1;
            while index < ValueType::NAMED.len() {
                let at = bucket(ValueType::NAMED[index]);
                assert!(at != 0 && table[at] == 0, "each named type has a bucket of its own");
                table[at] = index as u8;
                index += 1;
            }
            table
        };
        let index = usize::from(BY_BUCKET[bucket(self)]);
        if Self::NAMED[index] == self { index } else { Self::NAMED.len() }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("OtherVT");
        }
        if self.is_vector() {
            write!(f, "v{}", self.lanes())?;
        }
        write!(f, "{}{}", if self.is_float() { 'f' } else { 'i' }, self.lane_bits())
    }
}

impl fmt::Debug for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
