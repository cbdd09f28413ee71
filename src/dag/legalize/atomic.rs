//! Atomic operations that are too wide for the processor, and that libatomic does for us.

use crate::dag::{Dag, Op, Replacement, Update, Value, ValueType, Values};

/// A call that does the atomic access `node`, with the strongest ordering, if libatomic has one.
pub(super) fn call(dag: &Dag, node: &Value) -> Option<Replacement> {
    const SEQUENTIALLY_CONSISTENT: i64 = 5;
    let (memory, order) =
        (node.memory()?, dag.constant(dag.target.c_int(), SEQUENTIALLY_CONSISTENT));
    let mut values: Values = node.operands().collect();
    let address = values.pop()?;
    let call = |chain: &Value, stem: &str, result, rest: &[&Value]| {
        let name = format!("__atomic_{stem}_{}", memory.ty.bytes());
        let arguments = [&[&address], rest, &[&order]].concat();
        dag.call_external(chain, &name, result, &arguments, Op::SignExtend)
    };
    let stem = match (memory.update, &values[..]) {
        (_, [expected, new]) => {
            let (old, chain) = dag.spill(&node.chain(), expected);
            let (_, chain) =
                call(&chain, "compare_exchange", ValueType::NONE, &[&old, new, &order]);
            return Some(dag.load(&chain, &old, dag.on_stack(memory.ty)).into());
        }
        (None, []) => "load",
        (None, _) => "store",
        (Some(Update::Exchange), _) => "exchange",
        (Some(Update::Add), _) => "fetch_add",
        (Some(Update::And), _) => "fetch_and",
        (Some(Update::Or), _) => "fetch_or",
        (Some(Update::Xor), _) => "fetch_xor",
        (Some(Update::Nand), _) => "fetch_nand",
        _ => return None,
    };
    let (value, chain) = call(&node.chain(), stem, node.ty(), values.first().as_slice());
    Some(Replacement { value: value.unwrap_or_else(|| chain.clone()), chain })
}
