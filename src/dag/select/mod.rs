//! Selection: covers a legal DAG with the target's rules, from the roots down.
//!
//! Each node that is needed in a register, or for its effect, becomes a *unit*: a few instructions
//! that stay together. [Scheduling](Selector::schedule) then orders the units.

mod emit;
mod print;
mod schedule;
mod subject;

use std::ops::Range;

use super::{Dag, Lowering, Op, Output, Value};
use crate::Node;
use crate::machine::{Inst, Label, Origin, VReg};
use crate::pattern::table::{Matcher, RuleId};
use subject::{Matched, Questions, Vocabulary};

/// What is known of a node.
#[derive(Clone, Copy, Default)]
struct Facts {
    is_numbered: bool,
    /// The most effects on any path from the entry to the node, not counting its own. A load can
    /// become part of a node at the same depth, since no effect has to come between the two.
    depth: u32,
    /// Where its value will be, once some unit reads that.
    register: Option<VReg>,
    /// The unit that computes it, or that it has become a part of.
    unit: Option<u32>,
    /// The last unit that was made to follow it as a chain.
    followed_by: Option<u32>,
}

/// The instructions that were selected for a node.
struct Unit {
    insts: Range<usize>,
    /// The ids of the nodes that it must follow.
    needs: Range<usize>,
    origin: Origin,
    rule: Option<RuleId>,
    timing: Timing,
    state: schedule::State,
}

/// When a unit is scheduled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Timing {
    /// In the order of the source.
    InOrder,
    /// As late as its readers allow. A counter that is stepped after its last use needs no copy.
    Late,
    /// At the end of the block.
    Last,
    /// Just before it is needed, and again after each call. It reads no register and no memory that
    /// changes.
    OnDemand,
}

/// Selects and schedules instructions for one target. It keeps its buffers from block to block.
pub struct Selector {
    vocabulary: Vocabulary,
    matcher: Matcher<Matched, Output>,
    /// By the id of the node.
    facts: Vec<Facts>,
    /// For each depth, the origin of the first effect that ends it.
    barriers: Vec<Origin>,
    /// Every node, after its inputs.
    order: Vec<Value>,
    units: Vec<Unit>,
    insts: Vec<Node<Inst>>,
    needs: Vec<u32>,
    /// For each virtual register of the function, another that holds its value and replaces it.
    aliases: Vec<Option<VReg>>,
    scheduling: schedule::Buffers,
}

impl Selector {
    /// A selector for `target`. Fails if its description names code that it does not have.
    pub fn new(target: &dyn Lowering) -> Result<Self, String> {
        Ok(Self {
            vocabulary: Vocabulary::new(target)?,
            matcher: Matcher::default(),
            facts: Vec::new(),
            barriers: Vec::new(),
            order: Vec::new(),
            units: Vec::new(),
            insts: Vec::new(),
            needs: Vec::new(),
            aliases: Vec::new(),
            scheduling: schedule::Buffers::default(),
        })
    }

    /// Forgets the last function.
    pub fn start_function(&mut self) {
        self.aliases.clear();
    }

    /// Selects instructions for `dag`, which must be legal, and is that of the block `label`.
    /// A node that no rule matches is [refused](Dag::refuse).
    pub fn select(&mut self, dag: &Dag, label: Label) {
        self.units.clear();
        self.insts.clear();
        self.needs.clear();
        self.number(dag);
        let params = dag.function().block(label).params().iter().fold(
            None,
            |range: Option<Range<usize>>, reg| {
                Some(range.map_or(reg.index(), |range| range.start)..reg.index() + 1)
            },
        );
        while let Some(node) = self.order.pop() {
            let Facts { register, unit, .. } = self.facts[node.id()];
            let is_needed = register.is_some() || node.is_effect() || node.op() == Op::Export;
            if is_needed && unit.is_none() {
                self.select_node(dag, &node, params.clone().unwrap_or_default());
            }
        }
        self.matcher.clear();
    }

    /// Orders the nodes, and finds their depths.
    fn number(&mut self, dag: &Dag) {
        self.facts.clear();
        self.facts.resize(dag.next_id(), Facts::default());
        self.barriers.clear();
        let mut pending = smallvec::SmallVec::<Value, 8>::new();
        for node in dag.nodes().iter().flatten() {
            self.number_or_defer(node.clone(), &mut pending);
            while let Some(node) = pending.pop() {
                self.number_or_defer(node, &mut pending);
            }
        }
    }

    /// Numbers `node` if its inputs have been, as they have unless one has been replaced.
    #[inline]
    fn number_or_defer(&mut self, node: Value, pending: &mut smallvec::SmallVec<Value, 8>) {
        if self.facts[node.id()].is_numbered {
            return;
        }
        let (mut depth, mut is_ready) = (0, true);
        node.peek_inputs(|id, is_effect| {
            depth = depth.max(self.facts[id].depth + u32::from(is_effect));
            is_ready &= self.facts[id].is_numbered;
        });
        if !is_ready {
            pending.push(node.clone());
            return pending
                .extend(node.inputs().rev().filter(|input| !self.facts[input.id()].is_numbered));
        }
        if node.is_effect() {
            match self.barriers.get_mut(depth as usize) {
                Some(first) => *first = node.origin().min(*first),
                None => self.barriers.push(node.origin()),
            }
        }
        self.facts[node.id()] = Facts { is_numbered: true, depth, ..Facts::default() };
        self.order.push(node);
    }

    fn select_node(&mut self, dag: &Dag, node: &Value, params: Range<usize>) {
        let (first_inst, first_need) = (self.insts.len(), self.needs.len());
        let unit = self.units.len() as u32;
        let matched = match node.op() {
            Op::Export | Op::Undef | Op::Register | Op::Machine | Op::MachineEnd => None,
            _ => {
                let mut questions = Questions {
                    dag,
                    vocabulary: &self.vocabulary,
                    facts: &self.facts,
                    barriers: &self.barriers,
                };
                self.matcher.find(
                    &dag.target.description().table,
                    &mut questions,
                    Matched::node(node.clone()),
                )
            }
        };
        let mut emitter = emit::Emitter {
            dag,
            vocabulary: &self.vocabulary,
            facts: &mut self.facts,
            insts: &mut self.insts,
            needs: &mut self.needs,
            aliases: &mut self.aliases,
            root: node,
            unit,
            params,
        };
        match &matched {
            Some(matched) => emitter.emit_match(matched),
            None => emitter.emit_without_rule(),
        }
        let is_constant = self.needs.len() == first_need && self.insts.len() == first_inst + 1;
        let timing = match node.op() {
            op if op.is_terminator() => Timing::Last,
            _ if is_constant
                && (!node.has_chain() || node.memory().is_some_and(|it| it.is_invariant)) =>
            {
                Timing::OnDemand
            }
            Op::Export => Timing::Late,
            Op::Add if node.is_step() => Timing::Late,
            _ => Timing::InOrder,
        };
        self.facts[node.id()].unit = Some(unit);
        self.units.push(Unit {
            insts: first_inst..self.insts.len(),
            needs: first_need..self.needs.len(),
            origin: node.origin(),
            rule: matched.map(|matched| matched.id),
            timing,
            state: schedule::State::Waiting,
        });
    }
}
