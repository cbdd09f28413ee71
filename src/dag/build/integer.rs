//! The intrinsics on integers.

use super::Builder;
use crate::dag::{Comparison, Condition, Op, Value, ValueType, Values};
use crate::ir::Intrinsic;

impl Builder<'_, '_> {
    /// Builds one whose result, or the first part of it, has type `ty`.
    pub(super) fn integer_intrinsic(
        &self,
        intrinsic: Intrinsic,
        ty: ValueType,
        arguments: &[Value],
    ) -> Option<Values> {
        use Intrinsic::*;
        let dag = self.dag;
        let test = |a: &Value, condition, b: &Value| Comparison(a.clone(), condition, b.clone());
        let value = match (intrinsic, arguments) {
            (SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow, [a, b])
            | (SMulWithOverflow | UMulWithOverflow, [a, b]) => {
                let (result, overflow) = self.with_overflow(intrinsic, a, b);
                return Some(Values::from([result, dag.flag(&overflow)]));
            }
            (Abs, [a, _]) => dag.unary(Op::Abs, a),
            (Ctlz, [a, nonzero]) => {
                dag.unary(if nonzero.number() == Some(0) { Op::Ctlz } else { Op::CtlzNonZero }, a)
            }
            (Cttz, [a, nonzero]) => {
                dag.unary(if nonzero.number() == Some(0) { Op::Cttz } else { Op::CttzNonZero }, a)
            }
            (SCmp | UCmp, [a, b]) => {
                let greater = if intrinsic == SCmp { Condition::Sgt } else { Condition::Ugt };
                let exceeds = |a, b| dag.zext(ty, &dag.flag(&test(a, greater, b)));
                dag.binary(Op::Sub, &exceeds(a, b), &exceeds(b, a))
            }
            (SShlSat | UShlSat, [a, count]) => {
                let (back, limit) = match intrinsic {
                    SShlSat => (
                        Op::Sra,
                        dag.binary(Op::Xor, &dag.sign_mask(a), &dag.not(&dag.sign_bit(ty))),
                    ),
                    _ => (Op::Srl, dag.constant(ty, -1)),
                };
                let shifted = dag.binary(Op::Shl, a, count);
                dag.select(
                    &test(&dag.binary(back, &shifted, count), Condition::Eq, a),
                    &shifted,
                    &limit,
                )
            }
            _ => dag.gather(operator(intrinsic)?, ty, arguments),
        };
        Some(Values::from([value]))
    }

    fn with_overflow(&self, intrinsic: Intrinsic, a: &Value, b: &Value) -> (Value, Comparison) {
        let dag = self.dag;
        match intrinsic {
            Intrinsic::SAddWithOverflow => dag.signed_overflow(Op::Add, a, b),
            Intrinsic::SSubWithOverflow => dag.signed_overflow(Op::Sub, a, b),
            Intrinsic::UAddWithOverflow => {
                let sum = dag.binary(Op::Add, a, b);
                (sum.clone(), Comparison(sum, Condition::Ult, a.clone()))
            }
            Intrinsic::USubWithOverflow => {
                (dag.binary(Op::Sub, a, b), Comparison(a.clone(), Condition::Ult, b.clone()))
            }
            _ => {
                let low = dag.binary(Op::Mul, a, b);
                let (high, fitting) = match intrinsic {
                    Intrinsic::SMulWithOverflow => (Op::MulHiS, dag.sign_mask(&low)),
                    _ => (Op::MulHiU, dag.constant(a.ty(), 0)),
                };
                (low, Comparison(dag.binary(high, a, b), Condition::Ne, fitting))
            }
        }
    }
}

/// The operator that takes the same operands as `intrinsic`, and does the same.
fn operator(intrinsic: Intrinsic) -> Option<Op> {
    Some(match intrinsic {
        Intrinsic::SMax => Op::SMax,
        Intrinsic::SMin => Op::SMin,
        Intrinsic::UMax => Op::UMax,
        Intrinsic::UMin => Op::UMin,
        Intrinsic::BSwap => Op::Bswap,
        Intrinsic::BitReverse => Op::BitReverse,
        Intrinsic::CtPop => Op::Ctpop,
        Intrinsic::FShl => Op::Fshl,
        Intrinsic::FShr => Op::Fshr,
        Intrinsic::SAddSat => Op::SAddSat,
        Intrinsic::UAddSat => Op::UAddSat,
        Intrinsic::SSubSat => Op::SSubSat,
        Intrinsic::USubSat => Op::USubSat,
        _ => return None,
    })
}
