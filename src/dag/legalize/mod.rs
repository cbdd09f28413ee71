//! Legalisation: leaves only the types and operations that the target has.
//!
//! Nodes are rewritten after their operands. One whose type no register holds becomes a
//! [`Join`](Op::Join) of its parts, which its users then take apart again, so that in the end no
//! join is used. A rewrite may make nodes of any kind: they are legalised in their turn.

mod atomic;
mod chain;
mod convert;
mod expand;
mod float;
mod limbs;
mod memory;
mod promote;
mod runtime;
mod shift;
mod vector;

use super::call::TemplateBuilder;
use super::{Action, Comparison, Dag, Op, Payload, Replacement, Value, Values};
use crate::machine::{Operand, PhysReg, VReg};

const PASS: &str = "legalize";

/// Legalises every node, and says whether any had to change.
pub fn legalize(dag: &Dag) -> bool {
    let first_new = dag.next_id();
    let mut waiting = Vec::new();
    let mut changed = false;
    let mut id = 0;
    let mut postponed = vector::Postponed::default();
    while id < dag.next_id() || !postponed.is_empty() {
        if id < dag.next_id() {
            let is_due = |node: &&Value| {
                node.op() != Op::Join && !dag.legality.is_legal(node) && !postponed.takes(dag, node)
            };
            waiting.extend(dag.nodes()[id].as_ref().filter(is_due).cloned());
            id += 1;
        } else {
            waiting.extend(postponed.next(dag));
        }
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
    }
    dag.sweep(first_new, PASS);
    changed
}

/// What should stand for `node`, whose operands are legal or joins; or `None` if it may stay.
fn rewrite(dag: &Dag, node: &Value) -> Option<Replacement> {
    let legality = dag.legality;
    let (op, key) = (node.op(), legality.key(node));
    let (action, is_held) = (legality.action_for(node), legality.holds_all(node));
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
        (Op::Machine | Op::MachineEnd, _) => read_parts(dag, node).into(),
        (Op::SelectCC, _) if legality.holds(key) && !is_held && !node.ty().is_vector() => {
            select_parts(dag, node).into()
        }
        (Op::SelectCC | Op::BrCC, _) if !legality.holds(key) => compare_parts(dag, node).into(),
        _ if types().any(|ty| ty.is_vector()) => dag.split_vectors(node),
        (_, Action::Promote) if is_held => {
            promote::promote(dag, node, legality.int_of_at_least(key.bits() + 1))
        }
        (Op::AtomicLoad | Op::AtomicStore | Op::AtomicRmw | Op::AtomicCmpXchg, Action::Call) => {
            atomic::call(dag, node).unwrap_or_else(|| refuse(dag, node))
        }
        (_, Action::Call) if is_held || op == Op::Math => runtime::call(dag, node).into(),
        _ if is_held && legality.is_misaligned(node) => memory::split_misaligned(dag, node),
        _ if is_held => dag.expand(node),
        _ if types().any(|ty| ty.is_float() && !legality.holds(ty)) => float::soften(dag, node),
        (Op::SetCC, _) if !legality.holds(key) => compare_parts(dag, node).into(),
        _ => limbs::split_integers(dag, node),
    })
}

/// Chooses each part of a value that no register holds.
fn select_parts(dag: &Dag, node: &Value) -> Value {
    let test = Comparison::of(node).expect("the node compares");
    let [yes, no] = [2, 3].map(|index| node.operand(index).parts());
    let one_by_one = || yes.iter().zip(&no).map(|(yes, no)| dag.select(&test, yes, no)).collect();
    let chained = (yes.len() > 1).then(|| chain::select(dag, &test, &yes, &no)).flatten();
    dag.gather(Op::Join, node.ty(), &chained.unwrap_or_else(one_by_one))
}

/// Has a machine instruction read each register of its operands, such as an address that takes two.
/// One that must be in a certain register goes on in those that follow it.
fn read_parts(dag: &Dag, node: &Value) -> Value {
    let Payload::Index(position) = node.payload() else { unreachable!("it names its template") };
    let template = dag.template(position).clone();
    let (mut inst, mut inputs) = (TemplateBuilder::new(template.opcode), node.operands());
    for operand in template.operands {
        let Operand::Virtual { reg: VReg::PLACEHOLDER, fixed, .. } = operand else {
            inst.push(operand);
            continue;
        };
        let mut parts = Values::new();
        dag.split(&inputs.next().expect("one for each placeholder"), &mut parts);
        for (part, index) in parts.into_iter().zip(0..) {
            inst.read(part, fixed.map(|reg| PhysReg::new(reg.bank(), reg.encoding() + index)));
        }
    }
    inst.finish(dag, node.op(), &node.chain())
}

/// Rewrites a comparison of scalars that no register holds.
fn compare_parts(dag: &Dag, node: &Value) -> Value {
    let test = Comparison::of(node).expect("the node compares");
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
