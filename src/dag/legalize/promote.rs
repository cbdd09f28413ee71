//! Doing an operation on wider integers.

use super::refuse;
use crate::dag::{Comparison, Dag, Op, Replacement, Value, ValueType, Values};

/// Does `node` on integers of type `wide` in place of those that it is looked up under.
pub(super) fn promote(dag: &Dag, node: &Value, wide: ValueType) -> Replacement {
    use Op::*;
    let (op, ty) = (node.op(), node.ty());
    let extra = i64::from(wide.bits()) - i64::from(ty.bits());
    let widen = |extend, index| dag.resize(extend, wide, &node.operand(index));
    let result = match op {
        Add | Sub | Mul | And | Or | Xor => {
            dag.binary(op, &widen(AnyExtend, 0), &widen(AnyExtend, 1))
        }
        SDiv | SRem | SMin | SMax => dag.binary(op, &widen(SignExtend, 0), &widen(SignExtend, 1)),
        UDiv | URem | UMin | UMax | Srl => {
            dag.binary(op, &widen(ZeroExtend, 0), &widen(ZeroExtend, 1))
        }
        Shl => dag.binary(op, &widen(AnyExtend, 0), &widen(ZeroExtend, 1)),
        Sra => dag.binary(op, &widen(SignExtend, 0), &widen(ZeroExtend, 1)),
        Abs => dag.unary(op, &widen(SignExtend, 0)),
        Ctpop => dag.unary(op, &widen(ZeroExtend, 0)),
        Ctlz | CtlzNonZero => dag.with_number(Sub, &dag.unary(op, &widen(ZeroExtend, 0)), extra),
        CttzNonZero => dag.unary(op, &widen(AnyExtend, 0)),
        Cttz => {
            dag.unary(CttzNonZero, &dag.binary(Or, &widen(AnyExtend, 0), &dag.bit(wide, ty.bits())))
        }
        Bswap | BitReverse => dag.with_number(Srl, &dag.unary(op, &widen(AnyExtend, 0)), extra),
        FpToSi | FpToUi => dag.node(FpToSi, wide, &[&node.operand(0)]),
        SiToFp => return dag.node(SiToFp, ty, &[&widen(SignExtend, 0)]).into(),
        UiToFp => return dag.node(SiToFp, ty, &[&widen(ZeroExtend, 0)]).into(),
        SetCC | SelectCC | BrCC => {
            let test = Comparison::of(node).expect("the node compares");
            return dag.with_comparison(node, &compare_as(dag, test, wide)).into();
        }
        // These touch only as much memory as their payloads say.
        AtomicLoad | AtomicStore | AtomicRmw | AtomicCmpXchg | VaArg => {
            let values = node.operand_count() - 1;
            let operands: Values = (0..values)
                .map(|index| widen(AnyExtend, index))
                .chain([node.operand(values)])
                .collect();
            let chain = dag.like(node, if op == AtomicStore { ty } else { wide }, &operands);
            let value = if op == AtomicStore { chain.clone() } else { dag.low_bits(ty, &chain) };
            return Replacement { value, chain };
        }
        _ if node.has_chain() => return refuse(dag, node),
        _ => return dag.expand(node),
    };
    dag.low_bits(ty, &result).into()
}

/// The same test on integers that fill whole registers.
pub(super) fn compare(dag: &Dag, test: Comparison) -> Comparison {
    let wide = dag.legality.int_of_at_least(test.0.ty().bits());
    compare_as(dag, test, wide)
}

fn compare_as(dag: &Dag, Comparison(a, condition, b): Comparison, wide: ValueType) -> Comparison {
    let extend = if condition.is_signed() { Op::SignExtend } else { Op::ZeroExtend };
    Comparison(dag.resize(extend, wide, &a), condition, dag.resize(extend, wide, &b))
}
