//! An expression graph over one input, with an interpreter.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;

use unknot::graph::rewrite::Rewrite;
use unknot::graph::{NodeMap, postorder, uses};
use unknot::{Node, Operands, Operation, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Trace)]
pub enum Op {
    Input,
    Const(i64),
    Add,
    Sub,
    Mul,
    Shl,
    Neg,
    Return,
}

pub const ADD: usize = 2;
pub const SUB: usize = 3;
pub const MUL: usize = 4;
pub const SHL: usize = 5;
pub const NEG: usize = 6;

#[derive(Trace)]
pub struct Expr {
    number: usize,
    pub op: Op,
    #[trace(operands)]
    operands: Operands<Expr, 2>,
}

pub type Value = Node<Expr>;

impl Expr {
    pub fn input(&self, index: usize) -> Value {
        self.operand(index).node
    }
}

/// Borrows, as a compiler's context would.
#[derive(Default)]
pub struct Graph<'a> {
    pub vetoed: &'a [&'a str],
    pub users_first: bool,
    pub nodes: BTreeMap<usize, Value>,
    created: usize,
}

impl Graph<'_> {
    pub fn make(&mut self, op: Op, operands: &[&Value]) -> Value {
        let number = self.created;
        self.created += 1;
        let expr = Expr { number, op, operands: Operands::new() };
        let node = Node::with_operands(expr, operands.iter().copied());
        self.nodes.insert(number, node.clone());
        node
    }

    pub fn with_constant(&mut self, op: Op, left: &Value, right: i64) -> Value {
        let right = self.make(Op::Const(right), &[]);
        self.make(op, &[left, &right])
    }

    /// The value of `root` when the input is `input`.
    pub fn evaluate(&self, root: &Value, input: i64) -> i64 {
        let mut values = NodeMap::new();
        for node in
            postorder([root.clone()], |node| Vec::from_iter(node.operands().map(|o| o.node)))
        {
            let operand = |index| -> i64 { values[&node.input(index)] };
            let value = match node.op {
                Op::Input => input,
                Op::Const(value) => value,
                Op::Add => operand(0).wrapping_add(operand(1)),
                Op::Sub => operand(0).wrapping_sub(operand(1)),
                Op::Mul => operand(0).wrapping_mul(operand(1)),
                Op::Shl => operand(0).wrapping_shl(operand(1) as u32),
                Op::Neg => operand(0).wrapping_neg(),
                Op::Return => operand(0),
            };
            values.insert(node, value);
        }
        values[root]
    }
}

impl Rewrite for Graph<'_> {
    type Node = Value;
    type Replacement = Value;

    fn for_each_node(&self, visit: impl FnMut(&Value)) {
        match self.users_first {
            true => self.nodes.values().rev().for_each(visit),
            false => self.nodes.values().for_each(visit),
        }
    }

    fn for_each_operand(&self, node: &Value, mut visit: impl FnMut(&Value)) {
        node.operands().for_each(|operand| visit(&operand.node));
    }

    fn kind(&self, node: &Value) -> usize {
        match node.op {
            Op::Add => ADD,
            Op::Sub => SUB,
            Op::Mul => MUL,
            Op::Shl => SHL,
            Op::Neg => NEG,
            Op::Input | Op::Const(_) | Op::Return => 0,
        }
    }

    fn label(&self, node: &Value) -> impl Hash + Debug {
        node.op
    }

    fn number(&self, node: &Value) -> usize {
        node.number
    }

    fn next_number(&self) -> usize {
        self.created
    }

    fn is_erased(&self, node: &Value) -> bool {
        Node::is_erased(node)
    }

    fn replace(&mut self, node: &Value, replacement: Value, revisit: &mut Vec<Value>) {
        revisit.extend(replacement.operands().map(|operand| operand.node));
        revisit.push(replacement.clone());
        if !Node::ptr_eq(node, &replacement) {
            uses::replace_node(node, &replacement, |user, _| revisit.push(user.clone()));
            uses::erase_unused(node, "rewrite", |dead| self.nodes.remove(&dead.number).is_some());
        }
    }

    fn vetoes(&self, rule: &'static str, _: &Value) -> bool {
        self.vetoed.contains(&rule)
    }
}
