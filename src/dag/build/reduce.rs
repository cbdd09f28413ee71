//! The intrinsics that make one value of all the lanes of a vector.

use super::Builder;
use crate::dag::{Condition, Dag, Op, Value, ValueType};
use crate::ir::{Flag, Flags, Intrinsic};

impl Builder<'_, '_> {
    /// Builds one whose result has type `ty`.
    pub(super) fn reduction(
        &self,
        intrinsic: Intrinsic,
        flags: Flags,
        ty: ValueType,
        arguments: &[Value],
    ) -> Option<Value> {
        use Intrinsic::*;
        let dag = self.dag;
        Some(match (intrinsic, arguments) {
            (ReduceFAdd | ReduceFMul, [start, vector]) => {
                let op = if intrinsic == ReduceFAdd { Op::FAdd } else { Op::FMul };
                let combine = |a: &Value, b: &Value| dag.binary(op, a, b);
                if flags.contains(Flag::Reassociate) {
                    return Some(combine(start, &by_halves(dag, vector, &combine)));
                }
                let lanes = (0..vector.ty().lanes()).map(|index| dag.lane(vector, index));
                lanes.fold(start.clone(), |so_far, lane| combine(&so_far, &lane))
            }
            (CttzElts, [vector, _]) => dag.zext(ty, &dag.unary(Op::Cttz, &lane_bits(dag, vector))),
            (ExtractLastActive, [vector, mask, otherwise])
                if mask.ty() == vector.ty().with_lane(ValueType::I1)
                    && [vector.ty().lane(), otherwise.ty()] == [ty; 2] =>
            {
                let bits = lane_bits(dag, mask);
                let after = dag.zext(dag.pointer(), &dag.unary(Op::CtlzNonZero, &bits));
                let last = dag.offset(&dag.neg(&after), i64::from(mask.ty().lanes()) - 1);
                let lane = dag.node(Op::ExtractElement, ty, &[vector, &last]);
                dag.select(&dag.compare_with(&bits, Condition::Ne, 0), &lane, otherwise)
            }
            (_, [vector]) => match (integer_operator(intrinsic), float_extreme(intrinsic)) {
                (Some(op), _) if vector.ty().is_mask() => reduce_mask(dag, op, vector),
                (Some(op), _) => by_halves(dag, vector, &|a, b| dag.binary(op, a, b)),
                (_, Some(extreme)) => by_halves(dag, vector, &|a, b| self.extreme(extreme, a, b)),
                _ => return None,
            },
            _ => return None,
        })
    }
}

fn integer_operator(intrinsic: Intrinsic) -> Option<Op> {
    Some(match intrinsic {
        Intrinsic::ReduceAdd => Op::Add,
        Intrinsic::ReduceMul => Op::Mul,
        Intrinsic::ReduceAnd => Op::And,
        Intrinsic::ReduceOr => Op::Or,
        Intrinsic::ReduceXor => Op::Xor,
        Intrinsic::ReduceSMax => Op::SMax,
        Intrinsic::ReduceSMin => Op::SMin,
        Intrinsic::ReduceUMax => Op::UMax,
        Intrinsic::ReduceUMin => Op::UMin,
        _ => return None,
    })
}

fn float_extreme(intrinsic: Intrinsic) -> Option<Intrinsic> {
    Some(match intrinsic {
        Intrinsic::ReduceFMax => Intrinsic::MaxNum,
        Intrinsic::ReduceFMin => Intrinsic::MinNum,
        Intrinsic::ReduceFMaximum => Intrinsic::Maximum,
        Intrinsic::ReduceFMinimum => Intrinsic::Minimum,
        _ => return None,
    })
}

/// Combines the low half of the lanes with the high half, until one is left.
fn by_halves(dag: &Dag, vector: &Value, combine: &dyn Fn(&Value, &Value) -> Value) -> Value {
    let count = vector.ty().lanes();
    if count == 1 {
        return dag.lane(vector, 0);
    }
    // A vector of one lane would leave the vector registers a step too soon.
    let (half, width) = (count / 2, (count / 2).max(2));
    let [low, high] = [0, half].map(|first| {
        let mask: Vec<_> = (0..width).map(|at| (at < half).then_some(first + at)).collect();
        dag.shuffle(vector, &dag.undef(vector.ty()), &mask)
    });
    let even = match half {
        1 => dag.lane(&combine(&low, &high), 0),
        _ => by_halves(dag, &combine(&low, &high), combine),
    };
    if count == 2 * half { even } else { combine(&even, &dag.lane(vector, count - 1)) }
}

/// The integer with a one for each lane that is not zero.
fn lane_bits(dag: &Dag, vector: &Value) -> Value {
    let mask = match vector.ty().is_mask() {
        true => vector.clone(),
        false => dag.flag(&dag.compare_with(vector, Condition::Ne, 0)),
    };
    dag.bitcast(ValueType::int(mask.ty().lanes()), &mask)
}

fn reduce_mask(dag: &Dag, op: Op, mask: &Value) -> Value {
    let bits = lane_bits(dag, mask);
    match op {
        Op::Add | Op::Xor => dag.low_bits(ValueType::I1, &dag.unary(Op::Ctpop, &bits)),
        Op::Or | Op::UMax | Op::SMin => dag.flag(&dag.compare_with(&bits, Condition::Ne, 0)),
        _ => dag.flag(&dag.compare_with(&bits, Condition::Eq, -1)),
    }
}
