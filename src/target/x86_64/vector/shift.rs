//! Shifts. The instructions shift all lanes by one count; none shifts bytes, or the sign of 64 bits.

use super::{own, pick_longs};
use crate::dag::vector::Lanes;
use crate::dag::{Condition, Dag, Op, Value, ValueType as T};

/// The bits of 1.0, and where its exponent starts.
const FLOAT_ONE: i64 = 0x3F80_0000;
const FLOAT_EXPONENT: i64 = 23;

pub(super) fn lower(dag: &Dag, op: Op, value: &Value, count: &Value) -> Value {
    let (ty, last) = (value.ty(), i64::from(value.ty().lane_bits()) - 1);
    let (number, repeated) = (count.splat_number(), dag.repeated_lane(count));
    match (op, ty, number, repeated) {
        _ if count.is_undefined() => dag.undef(ty),
        (Op::Shl, _, Some(1), _) => dag.binary(Op::Add, value, value),
        (Op::Sra, T::V16I8, Some(7), _) => {
            dag.set_cc(ty, &dag.compare_with(value, Condition::Slt, 0))
        }
        (Op::Sra, T::V2I64, Some(63), _) => {
            let highs = dag.bitcast(T::V4I32, &pick_longs(dag, value, [1, 1, 3, 3]));
            dag.bitcast(ty, &dag.sign_mask(&highs))
        }
        (Op::Sra, T::V16I8 | T::V2I64, _, repeated) if ty == T::V2I64 || repeated.is_some() => {
            let sign = dag.binary(Op::Srl, &dag.sign_bit(ty), count);
            dag.binary(
                Op::Sub,
                &dag.binary(Op::Xor, &dag.binary(Op::Srl, value, count), &sign),
                &sign,
            )
        }
        (_, _, Some(number), _) => {
            by_one_count(dag, op, value, &dag.constant(T::I8, number & last), count)
        }
        (.., Some(lane)) => by_one_count(dag, op, value, &count_in(dag, lane), count),
        (Op::Shl, ..) if ty != T::V2I64 && count.constant_lanes().is_some() => {
            dag.binary(Op::Mul, value, &dag.binary(op, &dag.constant(ty, 1), count))
        }
        (Op::Shl, T::V4I32, ..) => {
            let exponent = dag.with_number(Op::Shl, count, FLOAT_EXPONENT);
            let power = dag.bitcast(T::V4F32, &dag.with_number(Op::Add, &exponent, FLOAT_ONE));
            // The instruction gives the sign bit for what is too large, as two to the 31st is.
            dag.binary(Op::Mul, value, &dag.node(Op::FpToSi, ty, &[&power]))
        }
        (_, T::V4I32 | T::V2I64, ..) => {
            let shifted = |index| {
                let count =
                    dag.permute(ty, &vec![Some((count.clone(), index)); ty.lanes() as usize]);
                (!count.is_undefined()).then(|| (dag.binary(op, value, &count), index))
            };
            dag.permute(ty, &(0..ty.lanes()).map(shifted).collect::<Lanes>())
        }
        _ => (0..ty.lane_bits().ilog2()).fold(value.clone(), |value, log2| {
            let has_bit = dag.sign_mask(&dag.with_number(Op::Shl, count, last - i64::from(log2)));
            dag.node(Op::VSelect, ty, &[&has_bit, &dag.with_number(op, &value, 1 << log2), &value])
        }),
    }
}

/// The vector whose low 64 bits are a lane of another.
fn count_in(dag: &Dag, (vector, index): (Value, u32)) -> Value {
    let ty = vector.ty();
    let zeros = (1..ty.lanes() / 2).map(|at| Some((dag.constant(ty, 0), at)));
    let lanes: Lanes = [Some((vector, index))].into_iter().chain(zeros).collect();
    dag.bitcast(T::V2I64, &dag.permute(ty, &lanes))
}

/// Shifts by `count`, which is as the instructions take it, and is in each lane of `counts`.
fn by_one_count(dag: &Dag, op: Op, value: &Value, count: &Value, counts: &Value) -> Value {
    let own = match op {
        Op::Shl => own::LANES_LEFT,
        Op::Srl => own::LANES_RIGHT,
        _ => own::LANES_RIGHT_SIGNED,
    };
    let ty = value.ty();
    if ty != T::V16I8 {
        return dag.node(own, ty, &[value, count]);
    }
    // Bytes shift as words, and then lose what came from their neighbours.
    let as_words = |it: &Value| {
        dag.bitcast(ty, &dag.node(own, T::V8I16, &[&dag.bitcast(T::V8I16, it), count]))
    };
    let ones = dag.constant(ty, -1);
    let kept = match count.number() {
        Some(_) => dag.binary(op, &ones, counts),
        None => dag.permute(ty, &vec![Some((as_words(&ones), (op == Op::Srl).into())); 16]),
    };
    dag.binary(Op::And, &as_words(value), &kept)
}
