//! Operations that libgcc, compiler-rt and the C library do for us.

use super::{convert, refuse};
use crate::dag::{Dag, Op, Payload, Value, ValueType, Values};

/// The letters for `ty` in the names of libgcc's functions.
pub(super) fn mode(ty: ValueType) -> Option<&'static str> {
    Some(match ty {
        ValueType::I8 => "qi",
        ValueType::I16 => "hi",
        ValueType::I32 => "si",
        ValueType::I64 => "di",
        ValueType::I128 => "ti",
        ValueType::F16 => "hf",
        ValueType::F32 => "sf",
        ValueType::F64 => "df",
        ValueType::F80 => "xf",
        ValueType::F128 => "tf",
        _ => return None,
    })
}

/// A call that does `node`, which is refused if there is none.
pub(super) fn call(dag: &Dag, node: &Value) -> Value {
    try_call(dag, node).unwrap_or_else(|| refuse(dag, node).value)
}

/// A call that does `node`, if the runtime has one.
pub(super) fn try_call(dag: &Dag, node: &Value) -> Option<Value> {
    use Op::*;
    let (op, ty) = (node.op(), node.ty());
    let mut arguments: Values = node.operands().collect();
    let from = arguments.first()?.ty();
    if !matches!(op, FpExtend | FpRound) && [ty, from].contains(&ValueType::F16) {
        return Some(in_single_precision(dag, node));
    }
    let mut result = ty;
    let name = match (op, node.payload()) {
        (Math, Payload::Math(name)) => dag.math_name(name, from),
        (FSqrt, _) => dag.math_name("sqrt", from),
        (FpExtend, _) => format!("__extend{}{}2", mode(from)?, mode(ty)?),
        (FpRound, _) => format!("__trunc{}{}2", mode(from)?, mode(ty)?),
        (FpToSi | FpToUi, _) if ty.bits() > 128 => {
            return Some(convert::float_to_wide(dag, ty, &arguments[0]));
        }
        (SiToFp | UiToFp, _) if from.bits() > 128 => {
            return Some(convert::wide_to_float(dag, ty, &arguments[0], op == SiToFp));
        }
        (FpToSi | FpToUi, _) => {
            result = convertible(dag, ty);
            format!(
                "__fix{}{}{}",
                if op == FpToUi { "uns" } else { "" },
                mode(from)?,
                mode(result)?
            )
        }
        (SiToFp | UiToFp, _) => {
            let int = convertible(dag, from);
            arguments[0] =
                dag.resize(if op == UiToFp { ZeroExtend } else { SignExtend }, int, &arguments[0]);
            format!("__float{}{}{}", if op == UiToFp { "un" } else { "" }, mode(int)?, mode(ty)?)
        }
        _ => {
            if matches!(op, Shl | Srl | Sra) {
                arguments[1] = dag.low_bits(dag.target.c_int(), &arguments[1]);
            }
            format!("__{}{}3", arithmetic_stem(op)?, mode(ty)?)
        }
    };
    let value = dag.call_pure(&name, result, &arguments.iter().collect::<Vec<_>>());
    Some(if result == ty { value } else { dag.low_bits(ty, &value) })
}

fn arithmetic_stem(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::FAdd => "add",
        Op::FSub => "sub",
        Op::Mul | Op::FMul => "mul",
        Op::SDiv | Op::FDiv => "div",
        Op::UDiv => "udiv",
        Op::SRem => "mod",
        Op::URem => "umod",
        Op::Shl => "ashl",
        Op::Srl => "lshr",
        Op::Sra => "ashr",
        _ => return None,
    })
}

/// The integer that the runtime converts in place of `ty`.
fn convertible(dag: &Dag, ty: ValueType) -> ValueType {
    ValueType::int(ty.bits().max(dag.legality.word().bits()).max(32).next_power_of_two())
}

impl Dag<'_> {
    /// The name of a function of the C library for floats of type `ty`.
    pub(in crate::dag) fn math_name(&self, name: &str, ty: ValueType) -> String {
        match ty {
            _ if name == "powi" => format!("__powi{}2", mode(ty).unwrap_or_default()),
            ValueType::F32 => format!("{name}f"),
            ValueType::F64 => name.to_owned(),
            _ if ty == self.target.long_double() => format!("{name}l"),
            _ => format!("{name}f{}", ty.bits()),
        }
    }
}

/// Does an operation on `half` in single precision, which is exact enough that rounding twice
/// does no harm; or in double precision for a fused multiply-add, where single is not.
fn in_single_precision(dag: &Dag, node: &Value) -> Value {
    let wide = if node.operand_count() == 3 { ValueType::F64 } else { ValueType::F32 };
    let widen = |operand: Value| match operand.ty() {
        ValueType::F16 => dag.node(Op::FpExtend, wide, &[&operand]),
        _ => operand,
    };
    let operands: Values = node.operands().map(widen).collect();
    match node.ty() {
        ValueType::F16 => {
            dag.node(Op::FpRound, ValueType::F16, &[&dag.like(node, wide, &operands)])
        }
        ty => dag.like(node, ty, &operands),
    }
}
