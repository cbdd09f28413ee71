//! Branches, and the values that they give to phis.

use rustc_hash::FxHashMap;

use super::{Builder, Job};
use crate::dag::call::TemplateBuilder;
use crate::dag::{Op, Values};
use crate::ir::{self, Block, Body, Constant, IntPredicate, Operand};
use crate::machine::address::block_number;
use crate::machine::{Label, Opcode};

/// The most blocks in a phi that is searched without an index.
const SHORT_PHI: usize = 32;

/// Whether `block` ends by going to one place.
pub(super) fn is_jump(body: &Body, block: Block) -> bool {
    body[body.terminator(block)].op == ir::Op::Br && body.successors(block).len() == 1
}

/// What `phi` gets from its block at `position`. If that is a constant which the branch has just
/// found a register to hold, the register stands for it, so that the edge may need no code.
pub(super) fn incoming(body: &Body, phi: ir::Inst, position: usize) -> Operand {
    let (given, from) = (body.operands(phi)[position], body.targets(phi)[position]);
    let equal = || {
        let branch = Some(body.terminator(from)).filter(|&end| body[end].op == ir::Op::Br)?;
        let ir::Value::Inst(test) = body.operands(branch).first()?.value else { return None };
        let unequal = match body[test].op {
            ir::Op::ICmp(IntPredicate::Eq) => body.targets(branch)[1],
            ir::Op::ICmp(IntPredicate::Ne) => body.targets(branch)[0],
            _ => return None,
        };
        let &[tested, constant] = body.operands(test) else { return None };
        let is_phi = matches!(tested.value, ir::Value::Inst(inst) if body[inst].op == ir::Op::Phi);
        (is_phi && constant == given && unequal != body[phi].block).then_some(tested)
    };
    matches!(given.value, ir::Value::Int(_) | ir::Value::Zero)
        .then(equal)
        .flatten()
        .unwrap_or(given)
}

impl Builder<'_, '_> {
    pub(super) fn end_block(&mut self, terminator: ir::Inst) {
        let (dag, body) = (self.dag, self.body);
        let (block, operands, targets) =
            (body[terminator].block, body.operands(terminator), body.targets(terminator));
        match body[terminator].op {
            ir::Op::Ret => self.ret(operands.first().copied()),
            ir::Op::Br if is_jump(body, block) => self.jump(block, targets[0]),
            ir::Op::Br => {
                let (flag, labels) = (self.value(operands[0]), self.edges(block, targets));
                self.branch_on(terminator, &flag, labels[0], labels[1]);
            }
            ir::Op::Switch => {
                let labels = self.edges(block, targets);
                let is_total = body
                    [body.insts(targets[0]).next().expect("a block has a terminator")]
                .op == ir::Op::Unreachable;
                let cases = operands[1..]
                    .iter()
                    .zip(&labels[1..])
                    .map(|(&case, &label)| (case, label))
                    .collect();
                let value = self.value(operands[0]);
                self.switch(terminator, &value, cases, labels[0], is_total);
            }
            ir::Op::IndirectBr if !targets.is_empty() => {
                let labels: FxHashMap<_, _> =
                    targets.iter().copied().zip(self.edges(block, targets)).collect();
                let case = |&(address, block): &(_, Block)| {
                    Some((
                        Operand::int(dag.pointer().bits(), block_number(address)),
                        *labels.get(&block)?,
                    ))
                };
                let (value, cases) = (
                    self.value(operands[0]),
                    body.addressed_blocks().iter().filter_map(case).collect(),
                );
                self.switch(terminator, &value, cases, labels[&targets[0]], true);
            }
            ir::Op::CallBr(call) => {
                // With an empty template, control always goes on to the first block.
                if let Some(Constant::InlineAsm(asm)) =
                    body.constants().get(body.call(call).callee.value)
                {
                    self.inline_asm(terminator, &body.call(call), asm);
                }
                let labels = self.edges(block, &targets[..1]);
                dag.jump(&self.chain, labels[0], &[]);
            }
            _ => {
                _ = TemplateBuilder::new(Opcode::UNREACHABLE).finish(
                    dag,
                    Op::MachineEnd,
                    &self.chain,
                )
            }
        }
    }

    /// The machine block to go to for each of `targets`: its own, or a new one that sets its phis.
    fn edges(&mut self, from: Block, targets: &[Block]) -> smallvec::SmallVec<Label, 2> {
        let mut detours = FxHashMap::default();
        let label = |&to: &Block| {
            if self.body.phis(to).next().is_none() {
                return self.label(to);
            }
            *detours.entry(to).or_insert_with(|| {
                let label = self.dag.function().new_block();
                self.jobs.push((label, Job::Edge { from, to }));
                label
            })
        };
        targets.iter().map(label).collect()
    }

    /// Ends the DAG by going to `to`, whose phis get the values that they have for `from`.
    pub(super) fn jump(&mut self, from: Block, to: Block) {
        let body = self.body;
        let mut arguments = Values::new();
        // Phis nearly always list their blocks in one order, which is often that of the text.
        let mut position = body.flow().predecessors(to).partition_point(|&other| other < from);
        for phi in body.phis(to) {
            if body.targets(phi).get(position) != Some(&from) {
                position = self.position_in_phi(phi, from);
            }
            for leaf in self.leaves_of(incoming(body, phi, position)) {
                self.dag.split(&leaf, &mut arguments);
            }
        }
        self.dag.jump(&self.chain, self.label(to), &arguments);
    }

    /// The position of the value that `phi` has for `from`.
    pub(super) fn position_in_phi(&self, phi: ir::Inst, from: Block) -> usize {
        let blocks = self.body.targets(phi);
        let position = if blocks.len() <= SHORT_PHI {
            blocks.iter().position(|&block| block == from)
        } else {
            let mut indices = self.phi_indices.borrow_mut();
            let index = || blocks.iter().copied().zip(0..).collect();
            indices.entry(phi).or_insert_with(index).get(&from).copied()
        };
        position.expect("a phi has a value for each predecessor")
    }
}
