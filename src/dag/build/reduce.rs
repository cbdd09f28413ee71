//! The intrinsics that combine the lanes of a vector.

use super::Builder;
use crate::dag::{Op, Value};
use crate::ir::Intrinsic;

impl Builder<'_, '_> {
    pub(super) fn reduction(&self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let dag = self.dag;
        let vector = arguments.last().filter(|vector| vector.ty().is_vector())?;
        let in_order = |combine: &dyn Fn(&Value, &Value) -> Value| {
            let lanes = (0..vector.ty().lanes()).map(|index| dag.lane(vector, index));
            let start = arguments[..arguments.len() - 1].iter().cloned();
            start.chain(lanes).reduce(|so_far, lane| combine(&so_far, &lane))
        };
        let op = match intrinsic {
            ReduceAdd => Op::Add,
            ReduceMul => Op::Mul,
            ReduceAnd => Op::And,
            ReduceOr => Op::Or,
            ReduceXor => Op::Xor,
            ReduceSMax => Op::SMax,
            ReduceSMin => Op::SMin,
            ReduceUMax => Op::UMax,
            ReduceUMin => Op::UMin,
            ReduceFAdd => Op::FAdd,
            ReduceFMul => Op::FMul,
            ReduceFMax => return in_order(&|a, b| self.extreme(MaxNum, a, b)),
            ReduceFMin => return in_order(&|a, b| self.extreme(MinNum, a, b)),
            ReduceFMaximum => return in_order(&|a, b| self.extreme(Maximum, a, b)),
            ReduceFMinimum => return in_order(&|a, b| self.extreme(Minimum, a, b)),
            _ => return None,
        };
        in_order(&|a, b| dag.binary(op, a, b))
    }
}
