//! Floats that no register holds: integers stand for them, and the runtime computes.

use super::{refuse, runtime};
use crate::dag::{Comparison, Condition, Dag, Memory, Op, Payload, Replacement, Value, ValueType};

/// Rewrites a scalar operation whose result or operands are such floats.
pub(super) fn soften(dag: &Dag, node: &Value) -> Replacement {
    use Op::*;
    let (op, ty) = (node.op(), node.ty());
    let join = |bits: Value| dag.gather(Join, ty, &[bits]);
    let as_int = |memory: Memory| Memory { ty: memory.ty.to_int(), ..memory };
    match (op, node.payload()) {
        (ConstantFP, Payload::Number(bits)) => join(dag.constant(ty.to_int(), bits)).into(),
        (Bitcast, _) if ty.is_float() => join(node.operand(0)).into(),
        (Bitcast, _) => node.operand(0).operand(0).into(),
        (Load, Payload::Memory(memory)) => {
            let chain = dag.load(&node.chain(), &node.operand(0), as_int(memory));
            Replacement { value: join(chain.clone()), chain }
        }
        (Store, Payload::Memory(memory)) => dag
            .store(&node.chain(), &node.operand(0).operand(0), &node.operand(1), as_int(memory))
            .into(),
        (SetCC, _) => super::compare_parts(dag, node).into(),
        (FNeg | FAbs | FCopySign, _) => dag.expand(node),
        _ if node.has_chain() => refuse(dag, node),
        _ => runtime::call(dag, node).into(),
    }
}

/// The same test, on what the runtime's comparisons return.
pub(super) fn compare(dag: &Dag, Comparison(a, condition, b): Comparison) -> Comparison {
    use Condition::*;
    if a.ty() == ValueType::F16 {
        let [a, b] = [a, b].map(|half| dag.node(Op::FpExtend, ValueType::F32, &[&half]));
        return Comparison(a, condition, b);
    }
    let ask = |stem: &str, condition| {
        let name = format!("__{stem}{}2", runtime::mode(a.ty()).unwrap_or_default());
        dag.compare_with(&dag.call_pure(&name, dag.target.c_int(), &[&a, &b]), condition, 0)
    };
    match condition {
        FOeq => ask("eq", Eq),
        FOlt => ask("lt", Slt),
        FOle => ask("le", Sle),
        FOgt => ask("gt", Sgt),
        FOge => ask("ge", Sge),
        FUno => ask("unord", Ne),
        FUeq => dag.is_true(&dag.binary(
            Op::Or,
            &dag.flag(&ask("eq", Eq)),
            &dag.flag(&ask("unord", Ne)),
        )),
        _ => compare(dag, Comparison(a, condition.inverse(), b)).inverse(),
    }
}
