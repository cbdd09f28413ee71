//! Multiplication, counting ones, and unsigned conversions.

use super::{binary_as, own, pick_longs};
use crate::dag::{Dag, Op, Value, ValueType as T};

pub(super) fn multiply(dag: &Dag, a: &Value, b: &Value) -> Value {
    let ty = a.ty();
    if let Some(product) = b.splat_number().and_then(|factor| by_shifts(dag, a, factor)) {
        return product;
    }
    let [known_a, known_b] = [a, b].map(|it| dag.known_bits(it));
    match ty {
        T::V16I8 => {
            let [a, b] = [a, b].map(|it| dag.bitcast(T::V8I16, it));
            let even = dag.with_number(Op::And, &dag.binary(Op::Mul, &a, &b), 0xFF);
            let high = dag.with_number(Op::And, &b, 0xFF00);
            let odd = dag.binary(Op::Mul, &dag.with_number(Op::Srl, &a, 8), &high);
            dag.bitcast(ty, &dag.binary(Op::Or, &even, &odd))
        }
        T::V4I32 if known_a.sign_bits(ty) > 16 && known_b.sign_bits(ty) > 16 => {
            // The product of the other two words is added, and so must be zero.
            if let Some(high_a) = before_extending_words(a) {
                let high_b = match before_extending_words(b) {
                    Some(high_b) => dag.with_number(Op::And, &high_b, !0xFFFF),
                    None => dag.with_number(Op::Shl, b, 16),
                };
                return binary_as(dag, own::MULTIPLY_PAIRS, T::V8I16, &high_a, &high_b);
            }
            let is_zero = known_a.leading_zeros(ty).max(known_b.leading_zeros(ty)) >= 16;
            let b = dag.with_number(Op::And, b, if is_zero { -1 } else { 0xFFFF });
            binary_as(dag, own::MULTIPLY_PAIRS, T::V8I16, a, &b)
        }
        T::V4I32 => half_of_products(dag, a, b, 0),
        _ => {
            let lows = |a: &Value, b: &Value| binary_as(dag, own::MULTIPLY_EVEN, T::V4I32, a, b);
            let crossed = [(a, known_a, b), (b, known_b, a)]
                .into_iter()
                .filter(|(_, known, _)| known.leading_zeros(ty) < 32)
                .map(|(one, _, other)| lows(&dag.with_number(Op::Srl, one, 32), other))
                .fold(dag.constant(ty, 0), |sum, term| dag.binary(Op::Add, &term, &sum));
            dag.binary(Op::Add, &lows(a, b), &dag.with_number(Op::Shl, &crossed, 32))
        }
    }
}

/// The vector whose high words, sign-extended, are the lanes of `longs`.
fn before_extending_words(longs: &Value) -> Option<Value> {
    (longs.op() == Op::Sra && longs.operand(1).splat_number() == Some(16)).then(|| longs.operand(0))
}

/// `a * factor`, if that is the sum or difference of two shifts.
fn by_shifts(dag: &Dag, a: &Value, factor: i64) -> Option<Value> {
    let lowest = factor.isolate_lowest_one();
    let term = |power: i64| match power as u64 & a.ty().mask() {
        0 => Some(dag.constant(a.ty(), 0)),
        power => power.is_power_of_two().then(|| dag.with_number(Op::Shl, a, power.ilog2().into())),
    };
    let forms = [(Op::Add, factor.wrapping_sub(lowest)), (Op::Sub, factor.wrapping_add(lowest))];
    forms.into_iter().find_map(|(op, rest)| Some(dag.binary(op, &term(rest)?, &term(lowest)?)))
}

/// The low (0) or high (1) half of each unsigned product of 32-bit lanes.
fn half_of_products(dag: &Dag, a: &Value, b: &Value, half: u32) -> Value {
    let odd = |it: &Value| match dag.repeated_lane(it).filter(|_| it.constant_lanes().is_some()) {
        Some(_) => it.clone(),
        None => pick_longs(dag, it, [1, 1, 3, 3]),
    };
    let products = [(a.clone(), b.clone()), (odd(a), odd(b))]
        .map(|(a, b)| dag.binary(own::MULTIPLY_EVEN, &a, &b));
    dag.permute(
        T::V4I32,
        &[0, 1, 2, 3].map(|at| Some((products[at as usize % 2].clone(), (at & 2) + half))),
    )
}

/// For 32-bit lanes.
pub(super) fn high_product(dag: &Dag, op: Op, a: &Value, b: &Value) -> Value {
    let unsigned = half_of_products(dag, a, b, 1);
    if op == Op::MulHiU {
        return unsigned;
    }
    // A negative factor was taken for one that is larger by two to the 32nd.
    [(a, b), (b, a)].into_iter().fold(unsigned, |high, (one, other)| {
        dag.binary(Op::Sub, &high, &dag.binary(Op::And, &dag.sign_mask(one), other))
    })
}

/// Counts the ones of each byte, and adds those up.
pub(super) fn count_ones(dag: &Dag, a: &Value) -> Value {
    let bytes = dag.unary(Op::Ctpop, &dag.bitcast(T::V16I8, a));
    if a.ty() == T::V2I64 {
        return dag.bitcast(
            a.ty(),
            &dag.binary(own::SUM_DIFFERENCES, &bytes, &dag.constant(T::V16I8, 0)),
        );
    }
    let both = dag.binary(
        Op::Add,
        &dag.bitcast(T::V16I8, &dag.with_number(Op::Shl, &dag.bitcast(T::V8I16, &bytes), 8)),
        &bytes,
    );
    let words = dag.with_number(Op::Srl, &dag.bitcast(T::V8I16, &both), 8);
    match a.ty() {
        T::V8I16 => words,
        ty => dag.bitcast(ty, &dag.binary(own::MULTIPLY_PAIRS, &words, &dag.constant(T::V8I16, 1))),
    }
}

/// The signed conversion gives just the sign bit where a float is too large for it.
pub(super) fn float_to_unsigned(dag: &Dag, a: &Value) -> Value {
    let signed = |float: &Value| dag.node(Op::FpToSi, T::V4I32, &[float]);
    let (small, rest) =
        (signed(a), signed(&dag.binary(Op::FSub, a, &dag.power_of_two(a.ty(), 31))));
    dag.binary(Op::Or, &small, &dag.binary(Op::And, &dag.sign_mask(&small), &rest))
}

pub(super) fn unsigned_to_float(dag: &Dag, ty: T, a: &Value) -> Value {
    let signed = |int: &Value| dag.node(Op::SiToFp, ty, &[int]);
    if dag.known_bits(a).leading_zeros(a.ty()) > 0 {
        return signed(a);
    }
    if ty == T::V2F64 {
        // As the low half of two to the 52nd, a lane adds itself to that.
        let power = dag.power_of_two(ty, 52);
        let halves = dag.bitcast(T::V4I32, &power);
        let lanes = [(a, 0), (&halves, 1), (a, 1), (&halves, 3)];
        let sum = dag.permute(T::V4I32, &lanes.map(|(from, at)| Some((from.clone(), at))));
        return dag.binary(Op::FSub, &dag.bitcast(ty, &sum), &power);
    }
    // Each half of a lane converts exactly, so only their sum is rounded.
    let high =
        dag.binary(Op::FMul, &signed(&dag.with_number(Op::Srl, a, 16)), &dag.power_of_two(ty, 16));
    dag.binary(Op::FAdd, &high, &signed(&dag.with_number(Op::And, a, 0xFFFF)))
}
