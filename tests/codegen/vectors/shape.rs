//! The types of generated values.

use std::fmt;

use unknot::dag::ValueType;

/// A number or a vector of them, which prints as the IR writes it.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape(pub ValueType);

impl Shape {
    pub fn with_int(self, bits: u32) -> Self {
        Self(self.0.with_lane(ValueType::int(bits)))
    }

    pub fn with_lanes(self, lanes: u32) -> Self {
        Self(self.0.vector(lanes))
    }

    pub fn lane(self) -> Self {
        Self(self.0.lane())
    }

    /// The same with integer lanes that fill whole bytes, so that memory has no padding.
    pub fn in_bytes(self) -> Self {
        self.with_int(self.0.lane_bits().next_power_of_two().max(8))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ty if ty.is_vector() => write!(f, "<{} x {}>", ty.lanes(), self.lane()),
            ValueType::F16 => f.write_str("half"),
            ValueType::F32 => f.write_str("float"),
            ValueType::F64 => f.write_str("double"),
            ty => ty.fmt(f),
        }
    }
}
