//! Vectors, in SSE2.

use crate::dag::{Dag, Legality, Predicate, Replacement, Transform, Value, ValueType};

pub(super) fn set_actions(_: &mut Legality) {}

pub(super) fn lower(_: &Dag, _: &Value) -> Option<Replacement> {
    None
}

pub(super) fn predicate(_: &str) -> Option<Predicate> {
    None
}

pub(super) fn transform(_: &str) -> Option<Transform> {
    None
}

pub(super) fn vetoes(_: &str, _: ValueType) -> bool {
    false
}

/// The type and number of the SSE registers that a vector is passed in, unless each lane is passed
/// as a scalar. C's ABI covers few shapes; for the rest this follows LLVM.
pub(super) fn registers_for(ty: ValueType) -> Option<(ValueType, u32)> {
    let (lanes, bits) = (ty.lanes(), ty.lane_bits());
    let lane = if ty.lane() == ValueType::F16 { ValueType::I16 } else { ty.lane() };
    if lanes == 1 || bits > 64 {
        None
    } else if bits >= 8 && bits.is_power_of_two() {
        let fits = lanes.is_power_of_two()
            || lanes.next_power_of_two() * bits == 128
            || (ty.lane() == ValueType::F16 && lanes < 8);
        fits.then(|| (lane.vector(128 / bits), ty.bits().div_ceil(128)))
    } else {
        let fits = lanes.is_power_of_two() && lanes * bits.max(8) <= 128;
        fits.then(|| (ValueType::int(128 / lanes).vector(lanes), 1))
    }
}
