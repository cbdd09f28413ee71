//! Scheduling: units go in the order of the source, each after all that it needs. That order is
//! one that the IR's optimiser has seen, and it keeps few values alive at once.

use super::{Selector, Timing};
use crate::Node;
use crate::dag::Dag;
use crate::graph::list;
use crate::machine::{Block, Inst, Label, Operand, Origin, Role, VReg};

/// How far a unit has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Waiting,
    /// What it needs is being placed.
    Started,
    /// In the block, after this many calls.
    Placed {
        calls: u32,
    },
}

#[derive(Default)]
pub(super) struct Buffers {
    order: Vec<u32>,
    pending: Vec<u32>,
    calls: u32,
}

impl Selector {
    /// Puts the selected instructions in the block `label`, and gives it its successors.
    pub fn schedule(&mut self, dag: &Dag, label: Label) {
        let block = dag.function().block(label).clone();
        let mut order = std::mem::take(&mut self.scheduling.order);
        order.extend(
            (0..self.units.len() as u32)
                .rev()
                .filter(|&unit| self.units[unit as usize].timing != Timing::OnDemand),
        );
        order.sort_by_key(|&unit| {
            (self.units[unit as usize].timing, self.units[unit as usize].origin)
        });
        for unit in order.drain(..) {
            self.scheduling.pending.push(unit);
            while let Some(unit) = self.scheduling.pending.pop() {
                self.advance(dag, &block, unit as usize);
            }
        }
        self.scheduling.order = order;
        self.insts.clear();
        dag.function().connect(&block);
    }

    fn advance(&mut self, dag: &Dag, block: &Node<Block>, unit: usize) {
        let needs = self.units[unit].needs.clone();
        match self.units[unit].state {
            State::Placed { .. } => return,
            State::Started => {}
            State::Waiting => {
                self.units[unit].state = State::Started;
                let is_due = |&needed: &u32| {
                    let needed = &self.units[needed as usize];
                    needed.state == State::Waiting && needed.timing != Timing::OnDemand
                };
                let needed = self.needs[needs.clone()]
                    .iter()
                    .rev()
                    .filter_map(|&id| self.facts[id as usize].unit);
                let mut due = needed.filter(is_due).peekable();
                if due.peek().is_some() {
                    self.scheduling.pending.push(unit as u32);
                    return self.scheduling.pending.extend(due);
                }
            }
        }
        for position in needs {
            let needed = self.facts[self.needs[position] as usize].unit.map(|unit| unit as usize);
            if let Some(constant) =
                needed.filter(|&unit| self.units[unit].timing == Timing::OnDemand)
            {
                self.provide(dag, block, constant, self.units[unit].origin);
            }
        }
        self.place(block, unit);
    }

    fn place(&mut self, block: &Node<Block>, unit: usize) {
        for inst in &self.insts[self.units[unit].insts.clone()] {
            let mut operands = inst.operands_mut();
            resolve_aliases(&self.aliases, &mut operands);
            self.scheduling.calls += u32::from(operands.last() == Some(&Operand::CallClobbers));
            list::push_back(block, inst);
        }
        self.units[unit].state = State::Placed { calls: self.scheduling.calls };
    }

    /// Has the value of a constant unit ready for the instruction `origin`. Making it again is
    /// cheaper than keeping it through a call.
    fn provide(&mut self, dag: &Dag, block: &Node<Block>, unit: usize, origin: Origin) {
        let original = &self.insts[self.units[unit].insts.start];
        let State::Placed { calls } = self.units[unit].state else {
            original.set_origin(origin);
            return self.place(block, unit);
        };
        let mut operands = original.operands().clone();
        if calls != self.scheduling.calls
            && let [Operand::Virtual { reg, .. }, rest @ ..] = &mut operands[..]
            && !rest.iter().any(|operand| matches!(operand, Operand::Virtual { .. }))
        {
            let fresh = dag.function().new_register(reg.bank());
            set_alias(&mut self.aliases, std::mem::replace(reg, fresh), fresh);
            list::push_back(block, Inst::new(original.opcode(), &operands, origin));
            self.units[unit].state = State::Placed { calls: self.scheduling.calls };
        }
    }
}

pub(super) fn set_alias(aliases: &mut Vec<Option<VReg>>, reg: VReg, replacement: VReg) {
    aliases.resize(aliases.len().max(reg.index() + 1), None);
    aliases[reg.index()] = Some(replacement);
}

/// Replaces each register that `operands` read by the one that holds its value.
#[inline]
pub(super) fn resolve_aliases(aliases: &[Option<VReg>], operands: &mut [Operand]) {
    for operand in operands {
        if let Operand::Virtual { reg, role: Role::Use, .. } = operand {
            while let Some(&Some(replacement)) = aliases.get(reg.index()) {
                *reg = replacement;
            }
        }
    }
}
