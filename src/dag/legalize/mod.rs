//! Legalisation: leaves only the types and operations that the target has.
//!
//! Nodes are rewritten after their operands. One whose type no register holds becomes a
//! [`Join`](Op::Join) of its parts, which its users then take apart again, so that in the end no
//! join is used. A rewrite may make nodes of any kind: they are legalised in their turn.

mod expand;
mod float;
mod limbs;
mod memory;
mod promote;
mod runtime;
mod shift;
mod vector;

use super::{Action, Dag, Op, Replacement, Value};

const PASS: &str = "legalize";

/// Legalises every node, and says whether any had to change.
pub fn legalize(dag: &Dag) -> bool {
    let first_new = dag.next_id();
    let mut waiting = Vec::new();
    let mut changed = false;
    let mut id = 0;
    while id < dag.next_id() {
        let is_illegal = |node: &&Value| node.op() != Op::Join && !dag.legality.is_legal(node);
        waiting.extend(dag.nodes()[id].as_ref().filter(is_illegal).cloned());
        while let Some(node) = waiting.pop() {
            dag.erase_if_dead(&node, PASS);
            if node.is_erased() {
                continue;
            }
            let is_pending =
                |operand: &Value| operand.op() != Op::Join && !dag.legality.holds(operand.ty());
            let count = waiting.len();
            waiting.extend(node.operands().filter(is_pending));
            if waiting.len() > count {
                waiting.insert(count, node);
                continue;
            }
            dag.set_origin(node.origin());
            if let Some(replacement) = rewrite(dag, &node) {
                dag.replace(&node, replacement, PASS, |_| {});
                changed = true;
            }
        }
        id += 1;
    }
    dag.sweep(first_new, PASS);
    changed
}

/// What should stand for `node`, whose operands are legal or joins; or `None` if it may stay.
fn rewrite(dag: &Dag, node: &Value) -> Option<Replacement> {
    let legality = dag.legality;
    let (op, key) = (node.op(), legality.key(node));
    let (action, is_held) = (legality.action(op, key), legality.holds_all(node));
    if op == Op::Join {
        return None;
    }
    if action == Action::Custom {
        let lowered = dag.target.lower(dag, node);
        if lowered.is_some() || is_held {
            return lowered;
        }
    }
    let types = || node.operands().map(|operand| operand.ty()).chain([node.ty()]);
    Some(match (op, action) {
        (_, Action::Legal) if is_held => return None,
        (Op::Part, _) => dag.like(node, node.ty(), &[node.operand(0)]).into(),
        (Op::Undef, _) => dag.join(node.ty(), &mut |ty| dag.undef(ty)).into(),
        (Op::SelectCC, _) if legality.holds(key) && !is_held => select_parts(dag, node).into(),
        (Op::SelectCC | Op::BrCC, _) if !legality.holds(key) => compare_parts(dag, node).into(),
        _ if types().any(|ty| ty.is_vector()) => dag.split_vectors(node),
        (_, Action::Promote) if is_held => {
            promote::promote(dag, node, legality.int_of_at_least(key.bits() + 1))
        }
        (_, Action::Call) if is_held || op == Op::Math => runtime::call(dag, node).into(),
        _ if is_held => dag.expand(node),
        _ if types().any(|ty| ty.is_float() && !legality.holds(ty)) => float::soften(dag, node),
        (Op::SetCC, _) if !legality.holds(key) => compare_parts(dag, node).into(),
        _ => limbs::split_integers(dag, node),
    })
}

/// Chooses each part of a value that no register holds.
fn select_parts(dag: &Dag, node: &Value) -> Value {
    let [a, b, yes, no] = [0, 1, 2, 3].map(|index| node.operand(index));
    let choose =
        |(yes, no): (Value, Value)| dag.like(node, yes.ty(), &[a.clone(), b.clone(), yes, no]);
    let parts: super::Values = yes.operands().zip(no.operands()).map(choose).collect();
    dag.gather(Op::Join, node.ty(), &parts)
}

/// Rewrites a comparison of scalars that no register holds.
fn compare_parts(dag: &Dag, node: &Value) -> Value {
    let test = super::Comparison::of(node).expect("the node compares");
    let test = match test.0.ty() {
        ty if ty.is_float() => float::compare(dag, test),
        ty if dag.legality.int_of_at_least(ty.bits()) != ty => promote::compare(dag, test),
        _ => limbs::compare(dag, test),
    };
    dag.with_comparison(node, &test)
}

/// Refuses a node that nothing can legalise, and gives something harmless to stand for it.
fn refuse(dag: &Dag, node: &Value) -> Replacement {
    let operands: Vec<_> = node.operands().map(|operand| operand.ty().to_string()).collect();
    dag.refuse(format!("this target cannot do `{}({})`", dag.describe(node), operands.join(", ")));
    Replacement { value: dag.undef(node.ty()), chain: dag.entry() }
}
