//! Constant expressions on addresses.

use crate::ir::{BinaryOp, CastOp, Constant, GlobalId, Module, Op, Operand, Value};
use crate::machine::address::{block_number, element_steps};

/// A constant as linkers know them: an address, less an address, plus a number.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub plus: Option<GlobalId>,
    pub minus: Option<GlobalId>,
    pub addend: i64,
}

impl Sum {
    pub fn of(module: &Module, value: Operand) -> Option<Self> {
        let number = |addend| Some(Self { addend, ..Self::default() });
        let address = |id| Some(Self { plus: Some(id), ..Self::default() });
        let (op, operands) = match (value.value, module.constants().get(value.value)) {
            (Value::Zero | Value::Undef | Value::Poison, _) => return number(0),
            (Value::Int(value), _) => return number(value),
            (Value::Global(id), _) => return address(id),
            (_, Some(&(Constant::DsoLocalEquivalent(id) | Constant::NoCfi(id)))) => {
                return address(id);
            }
            (_, Some(&Constant::BlockAddress(block))) => return number(block_number(block)),
            (_, Some(Constant::Expr { op, operands, .. })) => (*op, operands),
            _ => return None,
        };
        let first = Self::of(module, operands[0])?;
        match op {
            Op::Cast(CastOp::IntToPtr) if first.plus.is_none() => {
                let unused = 64_u64.saturating_sub(module.types().bits(operands[0].ty));
                Some(Self { addend: ((first.addend as u64) << unused >> unused) as i64, ..first })
            }
            Op::Cast(
                CastOp::Trunc
                | CastOp::PtrToInt
                | CastOp::PtrToAddr
                | CastOp::IntToPtr
                | CastOp::Bitcast
                | CastOp::AddrSpaceCast,
            ) => Some(first),
            Op::Binary(BinaryOp::Add) => first.add(Self::of(module, operands[1])?),
            Op::Binary(BinaryOp::Sub) => {
                let Self { plus, minus, addend } = Self::of(module, operands[1])?;
                first.add(Self { plus: minus, minus: plus, addend: addend.wrapping_neg() })
            }
            Op::GetElementPtr(ty) => {
                let mut steps =
                    element_steps(module.types(), module.constants(), ty, &operands[1..]);
                steps.try_fold(first, |sum, (index, stride)| {
                    let index =
                        Self::of(module, index).filter(|it| it.plus.or(it.minus).is_none())?;
                    sum.add(number(index.addend.wrapping_mul(stride as i64))?)
                })
            }
            _ => None,
        }
    }

    fn add(self, other: Self) -> Option<Self> {
        let only = |a: Option<GlobalId>, b| a.and(b).is_none().then_some(a.or(b));
        let (plus, minus) = (only(self.plus, other.plus)?, only(self.minus, other.minus)?);
        let addend = self.addend.wrapping_add(other.addend);
        Some(if plus == minus {
            Self { addend, ..Self::default() }
        } else {
            Self { plus, minus, addend }
        })
    }
}
