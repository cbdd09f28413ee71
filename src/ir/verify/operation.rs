//! The typing rule of each operation, shared by instructions, constants and the builder.

use super::{Problem, require};
use crate::ir::{CastOp, Constant, Constants, Op, Operand, Type, Types, Value, VectorType};

/// The type of `op` applied to `operands`. `stated` is that type where the operands do not imply
/// it. No size is asked for, so this works while named types are still being defined.
#[inline]
pub(in crate::ir) fn result_type(
    types: &Types,
    constants: &Constants,
    op: Op,
    operands: &[Operand],
    stated: Type,
) -> Result<Type, Problem> {
    let when = |fits: bool, ty: Type| fits.then_some(ty);
    let ty = match (op, operands) {
        (Op::Load(_) | Op::VaArg, [address]) => {
            when(address.ty.is_ptr() && stated != Type::Void, stated)
        }
        (Op::Store(_), [_, address]) => when(address.ty.is_ptr(), Type::Void),
        (Op::GetElementPtr(source), [base, indices @ ..]) => {
            return element_pointer(types, constants, source, base.ty, indices);
        }
        (Op::Call(_) | Op::CallBr(_), [callee, ..]) => when(callee.ty.is_ptr(), stated),
        (Op::Br | Op::Unreachable | Op::Fence(_), []) | (Op::Ret, [] | [_]) => Some(Type::Void),
        (Op::Br, [condition]) => when(condition.ty == Type::I1, Type::Void),
        (Op::IndirectBr, [address]) => when(address.ty.is_ptr(), Type::Void),
        (Op::Switch, [value, cases @ ..]) => {
            when(value.ty.is_int() && cases.iter().all(|case| case.ty == value.ty), Type::Void)
        }
        (Op::Phi, values) => when(values.iter().all(|value| value.ty == stated), stated),
        (Op::Alloca { .. }, [count]) => when(count.ty.is_int() && stated.is_ptr(), stated),
        (Op::Freeze, [value]) => Some(value.ty),
        (Op::FNeg, [value]) => when(value.ty.scalar().is_float(), value.ty),
        (Op::Binary(op), [left, right]) if left.ty == right.ty => {
            let scalar = left.ty.scalar();
            when(if op.is_float() { scalar.is_float() } else { scalar.is_int() }, left.ty)
        }
        (Op::ICmp(_), [left, right]) if left.ty == right.ty => when(
            matches!(left.ty.scalar(), Type::Int(_) | Type::Ptr(_)),
            left.ty.with_scalar(Type::I1),
        ),
        (Op::FCmp(_), [left, right]) if left.ty == right.ty => {
            when(left.ty.scalar().is_float(), left.ty.with_scalar(Type::I1))
        }
        (Op::Cast(cast), [value]) => {
            let [from, to] = [value.ty, stated].map(|ty| types.display(ty));
            require!(
                can_cast(types, cast, value.ty, stated),
                "'{cast}' cannot convert '{from}' to '{to}'"
            );
            Some(stated)
        }
        (Op::Select, [condition, yes, no]) if yes.ty == no.ty => {
            when(condition.ty == Type::I1 || condition.ty == yes.ty.with_scalar(Type::I1), yes.ty)
        }
        (Op::CmpXchg { .. }, [address, old, new]) if address.ty.is_ptr() && old.ty == new.ty => {
            when(old.ty.is_int() || old.ty.is_ptr(), types.struct_of(&[old.ty, Type::I1], false))
        }
        (Op::AtomicRmw(op, _), [address, Operand { ty, .. }]) if address.ty.is_ptr() => match op {
            crate::ir::RmwOp::Xchg => when(ty.is_int() || ty.is_float() || ty.is_ptr(), *ty),
            _ => when(if op.is_float() { ty.scalar().is_float() } else { ty.is_int() }, *ty),
        },
        (Op::ExtractElement, [vector, index]) => {
            when(vector.ty.lanes().is_some() && index.ty.is_int(), vector.ty.scalar())
        }
        (Op::InsertElement, [vector, element, index]) if vector.ty.lanes().is_some() => {
            when(element.ty == vector.ty.scalar() && index.ty.is_int(), vector.ty)
        }
        (Op::ShuffleVector, [first, second, mask]) if first.ty == second.ty => {
            shuffle(constants, first.ty, *mask)
        }
        (Op::ExtractValue, [whole, indices @ ..]) => member_at(types, whole.ty, indices),
        (Op::InsertValue, [whole, member, indices @ ..]) => {
            when(member_at(types, whole.ty, indices) == Some(member.ty), whole.ty)
        }
        _ => None,
    };
    ty.ok_or_else(|| misfit(types, op, operands))
}

#[cold]
fn misfit(types: &Types, op: Op, operands: &[Operand]) -> Problem {
    let shown = operands.iter().take(8).map(|operand| types.display(operand.ty).to_string());
    format!("invalid operands for '{}': ({})", op.name(), shown.collect::<Vec<_>>().join(", "))
}

fn can_cast(types: &Types, cast: CastOp, from: Type, to: Type) -> bool {
    use {CastOp::*, Type::*};
    let lanes = |ty: Type| ty.lanes().unwrap_or(1);
    match (cast, from.scalar(), to.scalar()) {
        (Bitcast, Ptr(from_space), Ptr(to_space)) => {
            from_space == to_space && lanes(from) == lanes(to)
        }
        (Bitcast, Int(_) | Float(_), Int(_) | Float(_)) => types.bits(from) == types.bits(to),
        _ if from.lanes() != to.lanes() => false,
        (Trunc, Int(from), Int(to)) => from > to,
        (ZExt | SExt, Int(from), Int(to)) => from < to,
        (FpTrunc, Float(from), Float(to)) => from.bits() > to.bits(),
        (FpExt, Float(from), Float(to)) => from.bits() < to.bits(),
        (AddrSpaceCast, Ptr(from), Ptr(to)) => from != to,
        (FpToUi | FpToSi, Float(_), Int(_))
        | (UiToFp | SiToFp, Int(_), Float(_))
        | (PtrToInt | PtrToAddr, Ptr(_), Int(_))
        | (IntToPtr, Int(_), Ptr(_)) => true,
        _ => false,
    }
}

fn element_pointer(
    types: &Types,
    constants: &Constants,
    source: Type,
    base: Type,
    indices: &[Operand],
) -> Result<Type, Problem> {
    require!(base.scalar().is_ptr(), "the base of 'getelementptr' must be a pointer");
    let (mut result, mut current) = (base, source);
    for (position, &index) in indices.iter().enumerate() {
        require!(index.ty.scalar().is_int(), "an index must be an integer");
        if let Some(lanes) = index.ty.lanes() {
            require!(
                result.lanes().is_none_or(|known| known == lanes),
                "the vectors differ in length"
            );
            result = index.ty.with_scalar(base.scalar());
        }
        let member = match current {
            _ if position == 0 => continue,
            Type::Struct(_) => {
                field_number(constants, index).and_then(|field| types.member(current, field))
            }
            _ => types.member(current, 0),
        };
        current =
            member.ok_or_else(|| format!("invalid index into '{}'", types.display(current)))?;
    }
    Ok(result)
}

/// A structure's index is an `i32` constant, or a vector with one in every lane.
fn field_number(constants: &Constants, index: Operand) -> Option<u64> {
    match constants.get(index.value) {
        _ if index.ty.scalar() != Type::I32 => None,
        Some(Constant::Splat(lane)) => lane.as_unsigned(),
        Some(Constant::Aggregate(lanes)) if lanes.iter().all(|lane| *lane == lanes[0]) => {
            lanes[0].as_unsigned()
        }
        _ if index.value == Value::Zero => Some(0),
        _ => index.as_unsigned(),
    }
}

fn member_at(types: &Types, whole: Type, indices: &[Operand]) -> Option<Type> {
    indices.first()?;
    indices.iter().try_fold(whole, |ty, index| {
        let index = index
            .as_unsigned()
            .filter(|&index| ty.is_aggregate() && index < types.member_count(ty))?;
        types.member(ty, index)
    })
}

fn shuffle(constants: &Constants, source: Type, mask: Operand) -> Option<Type> {
    let limit = 2 * u64::from(source.lanes()?);
    let in_range = |lane: &Operand| {
        matches!(lane.value, Value::Undef | Value::Poison | Value::Zero)
            || lane.as_unsigned().is_some_and(|index| index < limit)
    };
    let valid = match constants.get(mask.value) {
        Some(Constant::Aggregate(lanes)) => lanes.iter().all(in_range),
        Some(Constant::Splat(lane)) => in_range(lane),
        _ => in_range(&mask),
    };
    let result = VectorType::new(mask.ty.lanes()?, source.scalar())?;
    (valid && mask.ty.scalar() == Type::I32).then_some(Type::Vector(result))
}
