//! What the reader guarantees of constants, checked for those that were made by hand.

use super::{Problem, require, result_type};
use crate::ir::{Constant, Constants, MAX_NESTING, Module, Operand, Type, Value};

/// Checks that `operand` is a constant of its type, whose parts lie in `constants`.
pub(in crate::ir) fn built_constant(
    module: &Module,
    constants: &Constants,
    operand: Operand,
) -> Result<(), Problem> {
    check(module, constants, operand, MAX_NESTING)
}

fn check(
    module: &Module,
    constants: &Constants,
    operand: Operand,
    limit: u32,
) -> Result<(), Problem> {
    require!(limit > 0, "a constant nests deeper than {MAX_NESTING} levels");
    let (types, Operand { ty, value }) = (&module.types, operand);
    let parts = |parts: &[Operand]| {
        parts.iter().try_for_each(|&part| check(module, constants, part, limit - 1))
    };
    let fits = match (value, ty) {
        (Value::Int(number), Type::Int(bits)) => operand == Operand::int(bits, number),
        (Value::Float(bits), Type::Float(kind)) => {
            kind.bits() <= 64 && u128::from(bits) >> kind.bits() == 0
        }
        (Value::Zero, _) => ty.is_data() && operand == Operand::zero(ty),
        (Value::Undef | Value::Poison, _) => ty.is_data(),
        (Value::Global(id), Type::Ptr(space)) => {
            module.globals.get(id).is_some_and(|global| global.address_space == space)
        }
        (Value::Constant(id), _) => match (constants.0.get(id), ty) {
            (Some(Constant::WideInt(number)), Type::Int(bits)) => {
                i64::try_from(number).is_err() && number.bits() <= bits.into()
            }
            (Some(Constant::WideFloat(_)), Type::Float(kind)) => kind.bits() > 64,
            (Some(Constant::Bytes(bytes)), _) => ty == types.array_of(Type::I8, bytes.len() as u64),
            (Some(Constant::Splat(lane)), Type::Vector(vector)) => {
                parts(&[*lane]).map(|()| lane.ty == vector.element())?
            }
            (
                Some(Constant::Aggregate(members)),
                Type::Array(_) | Type::Struct(_) | Type::Vector(_),
            ) => {
                parts(members)?;
                let in_place = (0..)
                    .zip(members)
                    .all(|(index, member)| types.member(ty, index) == Some(member.ty));
                in_place && members.len() as u64 == types.member_count(ty)
            }
            (Some(Constant::Expr { op, operands, .. }), _) => {
                parts(operands)?;
                result_type(types, constants, *op, operands, ty)? == ty
            }
            _ => false,
        },
        _ => false,
    };
    require!(fits, "an operand is not a constant of type '{}'", types.display(ty));
    Ok(())
}
