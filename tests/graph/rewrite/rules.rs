//! Rules that are each right, though some undo others.

use unknot::Operation;
use unknot::graph::rewrite::Rules;

use super::expr::*;

pub type Rule = fn(&mut Graph, &Value) -> Option<Value>;

pub const ALL: [(&str, usize, Rule); 10] = [
    ("mul-to-shl", MUL, |graph, node| {
        (constant(node)? == 2).then(|| graph.with_constant(Op::Shl, &node.input(0), 1))
    }),
    ("shl-to-mul", SHL, |graph, node| {
        (constant(node)? == 1).then(|| graph.with_constant(Op::Mul, &node.input(0), 2))
    }),
    ("shl-to-add", SHL, |graph, node| {
        let x = node.input(0);
        (constant(node)? == 1).then(|| graph.make(Op::Add, &[&x, &x]))
    }),
    ("add-to-mul", ADD, |graph, node| {
        let x = node.input(0);
        Value::ptr_eq(&x, &node.input(1)).then(|| graph.with_constant(Op::Mul, &x, 2))
    }),
    ("fold-adds", ADD, |graph, node| {
        let inner = Some(node.input(0)).filter(|inner| inner.op == Op::Add)?;
        let sum = constant(node)?.wrapping_add(constant(&inner)?);
        Some(graph.with_constant(Op::Add, &inner.input(0), sum))
    }),
    // a - b = a + -b
    ("sub-to-add", SUB, |graph, node| {
        let negated = graph.make(Op::Neg, &[&node.input(1)]);
        Some(graph.make(Op::Add, &[&node.input(0), &negated]))
    }),
    // a + -b = a - b
    ("add-to-sub", ADD, |graph, node| {
        let right = node.input(1);
        (right.op == Op::Neg).then(|| graph.make(Op::Sub, &[&node.input(0), &right.input(0)]))
    }),
    // a + b = a - -b, which with `sub-to-add` piles up negations.
    ("add-to-negated-sub", ADD, |graph, node| {
        let negated = graph.make(Op::Neg, &[&node.input(1)]);
        Some(graph.make(Op::Sub, &[&node.input(0), &negated]))
    }),
    ("commute-in-place", MUL, |_, node| {
        let left = node.set_operand(0, node.input(1));
        node.set_operand(1, left);
        Some(node.clone())
    }),
    ("double-negation", NEG, |_, node| {
        let inner = node.input(0);
        (inner.op == Op::Neg).then(|| inner.input(0))
    }),
];

fn constant(node: &Value) -> Option<i64> {
    match node.input(1).op {
        Op::Const(value) => Some(value),
        _ => None,
    }
}

/// The rules with these names. A `!` before a name makes the rule a required one.
pub fn named(names: &[&str]) -> Rules<Rule> {
    let mut rules = Rules::new();
    for wanted in names {
        let (name, kind, rule) =
            *ALL.iter().find(|r| r.0 == wanted.trim_start_matches('!')).unwrap();
        match wanted.starts_with('!') {
            true => rules.require(name, [kind], rule),
            false => rules.add(name, [kind], rule),
        };
    }
    rules
}
