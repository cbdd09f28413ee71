//! An expression graph over one input, with an interpreter.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc as Node;

use unknot::graph::rewrite::Rewrite;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

pub struct Expr {
    number: usize,
    pub op: Op,
    pub operands: RefCell<Vec<Node<Expr>>>,
    users: RefCell<Vec<usize>>,
    erased: Cell<bool>,
}

pub type Value = Node<Expr>;

impl Expr {
    pub fn operand(&self, index: usize) -> Value {
        self.operands.borrow()[index].clone()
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
        operands.iter().for_each(|operand| operand.users.borrow_mut().push(number));
        let operands = RefCell::new(operands.iter().copied().cloned().collect());
        let (users, erased) = Default::default();
        let node = Node::new(Expr { number, op, operands, users, erased });
        self.nodes.insert(number, node.clone());
        node
    }

    pub fn with_constant(&mut self, op: Op, left: &Value, right: i64) -> Value {
        let right = self.make(Op::Const(right), &[]);
        self.make(op, &[left, &right])
    }

    /// The value of `root` when the input is `input`.
    pub fn evaluate(&self, root: &Value, input: i64) -> i64 {
        let mut values = BTreeMap::new();
        let mut pending = vec![root.clone()];
        while let Some(node) = pending.last().cloned() {
            let operands = node.operands.borrow();
            if let Some(unknown) = operands.iter().find(|o| !values.contains_key(&o.number)) {
                pending.push(unknown.clone());
                continue;
            }
            let operand = |index: usize| -> i64 { values[&operands[index].number] };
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
            values.insert(node.number, value);
            pending.pop();
        }
        values[&root.number]
    }

    fn erase_if_unused(&mut self, node: &Value) {
        let mut pending = vec![node.clone()];
        while let Some(node) = pending.pop() {
            if node.users.borrow().is_empty() && !node.erased.replace(true) {
                self.nodes.remove(&node.number);
                for operand in node.operands.take() {
                    let mut users = operand.users.borrow_mut();
                    let position = users.iter().rposition(|&user| user == node.number).unwrap();
                    users.remove(position);
                    pending.push(operand.clone());
                }
            }
        }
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

    fn for_each_operand(&self, node: &Value, visit: impl FnMut(&Value)) {
        node.operands.borrow().iter().for_each(visit);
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
        node.erased.get()
    }

    fn replace(&mut self, node: &Value, replacement: Value, revisit: &mut Vec<Value>) {
        revisit.extend(replacement.operands.borrow().iter().cloned());
        revisit.push(replacement.clone());
        if Node::ptr_eq(node, &replacement) {
            return;
        }
        for user in node.users.take() {
            replacement.users.borrow_mut().push(user);
            let user = &self.nodes[&user];
            let mut operands = user.operands.borrow_mut();
            *operands.iter_mut().find(|o| Node::ptr_eq(o, node)).unwrap() = replacement.clone();
            revisit.push(user.clone());
        }
        self.erase_if_unused(node);
    }

    fn vetoes(&self, rule: &'static str, _: &Value) -> bool {
        self.vetoed.contains(&rule)
    }
}
