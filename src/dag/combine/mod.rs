//! The combiner: named rules that simplify a DAG, applied until none applies.

mod arithmetic;
mod division;
mod known;
mod memory;
mod vector;

use std::fmt::Debug;
use std::hash::Hash;

use super::{Dag, Op, Replacement, Value};
use crate::graph::rewrite::{self, Report, Rewrite, Rewriter};

const PASS: &str = "combine";

/// Proposes what should stand for a node, or declines. After legalisation, a proposal is dropped if
/// it has a node that the [table](super::Legality) does not mark legal.
pub type Rule = fn(&Dag, &Value) -> Option<Replacement>;

/// Named rules, each for some operators.
pub struct Rules(rewrite::Rules<Adapted>);

type Adapted = Box<dyn Fn(&mut Combining, &Value) -> Option<Replacement> + Send + Sync>;

impl Rules {
    /// No rules.
    pub fn none() -> Self {
        Self(rewrite::Rules::new())
    }

    /// The rules that the compiler uses unless it is given others.
    pub fn standard() -> Self {
        let mut rules = Self::none();
        arithmetic::add_rules(&mut rules);
        division::add_rules(&mut rules);
        memory::add_rules(&mut rules);
        vector::add_rules(&mut rules);
        rules
    }

    /// Adds a rule for nodes that do one of `ops`. Earlier rules are tried first.
    pub fn add(&mut self, name: &'static str, ops: &[Op], rule: Rule) -> &mut Self {
        let adapted: Adapted = Box::new(move |graph, node| graph.propose(rule, node));
        self.0.add(name, ops.iter().map(|op| op.index()), adapted);
        self
    }
}

/// Applies rules to DAGs. It keeps its buffers from one to the next.
#[derive(Default)]
pub struct Combiner(Rewriter<Value>);

impl Combiner {
    /// Simplifies `dag`, and keeps it legal if `is_legal`. Rules that undo each other are stopped,
    /// and named in the report.
    pub fn run(&mut self, dag: &Dag, rules: &Rules, is_legal: bool) -> Report {
        self.0.run(&mut Combining { dag, is_legal, first_new: 0 }, &rules.0)
    }
}

struct Combining<'a, 'd> {
    dag: &'a Dag<'d>,
    is_legal: bool,
    /// The id of the first node that the last rule made.
    first_new: usize,
}

impl Combining<'_, '_> {
    fn propose(&mut self, rule: Rule, node: &Value) -> Option<Replacement> {
        let dag = self.dag;
        self.first_new = dag.next_id();
        dag.set_origin(node.origin());
        let proposal = rule(dag, node).filter(|proposal| proposal.value != *node);
        let is_legal = |id| dag.get(id).is_none_or(|new| dag.legality.is_legal(&new));
        if proposal.is_some() && (!self.is_legal || (self.first_new..dag.next_id()).all(is_legal)) {
            return proposal;
        }
        dag.sweep(self.first_new, PASS);
        None
    }
}

impl Rewrite for Combining<'_, '_> {
    type Node = Value;
    type Replacement = Replacement;

    fn for_each_node(&self, visit: impl FnMut(&Value)) {
        self.dag.nodes().iter().flatten().for_each(visit);
    }

    fn for_each_operand(&self, node: &Value, mut visit: impl FnMut(&Value)) {
        node.inputs().for_each(|input| visit(&input));
    }

    fn kind(&self, node: &Value) -> usize {
        node.op().index()
    }

    fn label(&self, node: &Value) -> impl Hash + Debug {
        self.dag.describe(node).to_string()
    }

    fn number(&self, node: &Value) -> usize {
        node.id()
    }

    fn next_number(&self) -> usize {
        self.dag.next_id()
    }

    fn is_erased(&self, node: &Value) -> bool {
        node.is_erased()
    }

    fn replace(&mut self, node: &Value, replacement: Replacement, revisit: &mut Vec<Value>) {
        revisit.extend((self.first_new..self.dag.next_id()).filter_map(|id| self.dag.get(id)));
        self.dag.replace(node, replacement, PASS, |user| revisit.push(user.clone()));
        self.dag.sweep(self.first_new, PASS);
    }

    fn vetoes(&self, rule: &'static str, node: &Value) -> bool {
        self.dag.target.vetoes(rule, self.dag.legality.key(node))
    }
}
