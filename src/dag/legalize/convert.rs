//! Conversions between floats and integers that are wider than any that the runtime takes.
//!
//! No float has more than 113 significant bits, so each goes by way of 128 bits and a power of two.

use crate::dag::{Comparison, Condition, Dag, Op, Payload, Value, ValueType};

/// How many of an integer's leading bits are kept. They leave room for rounding and for a sign.
const KEPT_BITS: i64 = 120;

pub(super) fn float_to_wide(dag: &Dag, ty: ValueType, float: &Value) -> Value {
    let (from, (fraction, _)) = (float.ty(), float.ty().fraction_bits());
    let bias = i64::from(from.bias());
    let field = dag.extract_bits(dag.target.c_int(), &dag.bitcast(from.to_int(), float), fraction);
    let exponent = dag.with_number(Op::Sub, &dag.with_number(Op::And, &field, 2 * bias + 1), bias);
    let dropped = beyond_kept_bits(dag, &exponent);
    let leading = dag.node(Op::FpToSi, ValueType::I128, &[&scale(dag, float, &dag.neg(&dropped))]);
    dag.binary(Op::Shl, &dag.sext(ty, &leading), &dag.zext(ty, &dropped))
}

pub(super) fn wide_to_float(dag: &Dag, ty: ValueType, wide: &Value, is_signed: bool) -> Value {
    let (from, int) = (wide.ty(), dag.target.c_int());
    let magnitude = if is_signed { dag.unary(Op::Abs, wide) } else { wide.clone() };
    let zeros = dag.zext(int, &dag.unary(Op::Ctlz, &magnitude));
    let length = dag.binary(Op::Sub, &dag.constant(int, from.bits().into()), &zeros);
    let dropped = beyond_kept_bits(dag, &length);
    let count = dag.zext(from, &dropped);
    let leading = dag.binary(if is_signed { Op::Sra } else { Op::Srl }, wide, &count);
    // The lowest bit says whether any were lost, which is all that rounding needs of them.
    let is_inexact = Comparison(dag.binary(Op::Shl, &leading, &count), Condition::Ne, wide.clone());
    let lost = dag.zext(ValueType::I128, &dag.flag(&is_inexact));
    let leading = dag.binary(Op::Or, &dag.low_bits(ValueType::I128, &leading), &lost);
    scale(dag, &dag.node(Op::SiToFp, ty, &[&leading]), &dropped)
}

fn beyond_kept_bits(dag: &Dag, bits: &Value) -> Value {
    dag.with_number(Op::Sub, &dag.with_number(Op::SMax, bits, KEPT_BITS), KEPT_BITS)
}

fn scale(dag: &Dag, float: &Value, power: &Value) -> Value {
    dag.node_with(Op::Math, float.ty(), Payload::Math(&"ldexp"), &[float, power])
}
