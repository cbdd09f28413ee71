//! A function as regalloc2 sees it: in arrays, and with a block on each critical edge.

use std::ops::Range;

use regalloc2 as ra;
use smallvec::SmallVec;

use super::{preg, vreg};
use crate::machine::{Block, Function, Inst, Label, Opcode, Operand, Role};

pub(super) struct ViewBlock {
    /// If it only stands on an edge out of the last real block before it: where that edge goes. It
    /// becomes a real block if the allocator puts moves in it.
    pub edge_to: Option<Label>,
    insts: Range<usize>,
    successors: Range<usize>,
    predecessors: Range<usize>,
    params: Range<usize>,
    /// What it passes to its only successor.
    arguments: Range<usize>,
    is_cold: bool,
}

struct ViewInst {
    operands: Range<u32>,
    /// A position in `clobber_sets`.
    clobbers: u32,
    block: u32,
}

#[derive(Default)]
pub(super) struct View {
    pub blocks: Vec<ViewBlock>,
    /// Every register that some instruction clobbers.
    pub clobbered: ra::PRegSet,
    insts: Vec<ViewInst>,
    operands: Vec<ra::Operand>,
    /// The first is empty.
    clobber_sets: Vec<ra::PRegSet>,
    successors: Vec<ra::Block>,
    predecessors: Vec<ra::Block>,
    registers: Vec<ra::VReg>,
    register_count: usize,
    call_clobbers: ra::PRegSet,
}

impl View {
    pub fn new(call_clobbers: ra::PRegSet) -> Self {
        Self { call_clobbers, clobber_sets: vec![ra::PRegSet::empty()], ..Self::default() }
    }

    pub fn fill(&mut self, function: &Function) {
        self.blocks.clear();
        self.insts.clear();
        self.operands.clear();
        self.clobber_sets.truncate(1);
        self.successors.clear();
        self.registers.clear();
        self.clobbered = ra::PRegSet::empty();
        self.register_count = function.register_count();

        let mut entries = vec![0_u32; function.label_count()];
        for block in &function.blocks {
            block.successors().iter().for_each(|next| entries[next.label().index()] += 1);
        }
        let is_critical = |from: &Block, to: Label| {
            entries[to.index()] > 1 && from.last().is_some_and(|end| end.opcode() != Opcode::JUMP)
        };
        let mut positions = vec![ra::Block::invalid(); function.label_count()];
        let mut count = 0;
        for block in &function.blocks {
            positions[block.label().index()] = ra::Block::new(count);
            let successors = block.successors();
            count += 1 + successors.iter().filter(|next| is_critical(block, next.label())).count();
        }

        for block in &function.blocks {
            let own = self.blocks.len();
            self.add_block(function, block);
            let mut targets = SmallVec::<ra::Block, 2>::new();
            for next in block.successors().iter() {
                let mut target = positions[next.label().index()];
                if is_critical(block, next.label()) {
                    target = self.add_edge(next, target, block.is_cold());
                }
                targets.push(target);
            }
            self.blocks[own].successors = extend(&mut self.successors, targets);
        }
        self.find_predecessors();
    }

    fn add_block(&mut self, function: &Function, block: &Block) {
        let first = self.insts.len();
        let params = extend(&mut self.registers, block.params().iter().copied().map(vreg));
        let mut arguments = 0..0;
        for inst in block.insts() {
            if inst.opcode() == Opcode::JUMP {
                let operands = inst.operands();
                let passed = operands.iter().filter_map(|operand| match *operand {
                    Operand::Virtual { reg, .. } => Some(vreg(reg)),
                    _ => None,
                });
                arguments = extend(&mut self.registers, passed);
                self.end_inst(self.operands.len(), 0);
            } else {
                self.add_inst(function, &inst);
            }
        }
        self.blocks.push(ViewBlock {
            edge_to: None,
            insts: first..self.insts.len(),
            successors: 0..0,
            predecessors: 0..0,
            params,
            arguments,
            is_cold: block.is_cold(),
        });
    }

    fn add_edge(&mut self, to: &Block, target: ra::Block, from_cold: bool) -> ra::Block {
        self.end_inst(self.operands.len(), 0);
        self.blocks.push(ViewBlock {
            edge_to: Some(to.label()),
            insts: self.insts.len() - 1..self.insts.len(),
            successors: extend(&mut self.successors, [target]),
            predecessors: 0..0,
            params: 0..0,
            arguments: 0..0,
            is_cold: from_cold || to.is_cold(),
        });
        ra::Block::new(self.blocks.len() - 1)
    }

    fn add_inst(&mut self, function: &Function, inst: &Inst) {
        let first = self.operands.len();
        let operands = inst.operands();
        let listed = &function.description[inst.opcode()].clobbers;
        let is_call = operands.last() == Some(&Operand::CallClobbers);
        for (index, operand) in operands.iter().enumerate() {
            let Operand::Virtual { reg, role, fixed } = *operand else { continue };
            if is_repeated(&operands, index) {
                continue;
            }
            let (kind, position) = match role {
                Role::Use => (ra::OperandKind::Use, ra::OperandPos::Early),
                Role::Def | Role::TiedDef(_) => (ra::OperandKind::Def, ra::OperandPos::Late),
                Role::EarlyDef => (ra::OperandKind::Def, ra::OperandPos::Early),
            };
            let constraint = match (role, fixed) {
                (Role::TiedDef(with), _) => {
                    let before = operands[..with.into()].iter();
                    let registers = before.filter(|other| matches!(other, Operand::Virtual { .. }));
                    ra::OperandConstraint::Reuse(registers.count())
                }
                (_, Some(place)) => ra::OperandConstraint::FixedReg(preg(place)),
                (_, None) if inst.opcode() == Opcode::COPY => ra::OperandConstraint::Any,
                (_, None) => ra::OperandConstraint::Reg,
            };
            self.operands.push(ra::Operand::new(vreg(reg), constraint, kind, position));
        }
        if listed.is_empty() && !is_call {
            return self.end_inst(first, 0);
        }
        let mut clobbers = if is_call { self.call_clobbers } else { ra::PRegSet::empty() };
        listed.iter().for_each(|&reg| clobbers.add(preg(reg)));
        for result in self.operands[first..].iter().filter(|it| it.kind() == ra::OperandKind::Def) {
            if let ra::OperandConstraint::FixedReg(place) = result.constraint() {
                clobbers.remove(place);
            }
        }
        self.clobbered.union_from(clobbers);
        if self.clobber_sets.last() != Some(&clobbers) {
            self.clobber_sets.push(clobbers);
        }
        self.end_inst(first, self.clobber_sets.len() - 1);
    }

    fn end_inst(&mut self, first_operand: usize, clobbers: usize) {
        self.insts.push(ViewInst {
            operands: first_operand as u32..self.operands.len() as u32,
            clobbers: clobbers as u32,
            block: self.blocks.len() as u32,
        });
    }

    /// A counting sort of the edges by their targets.
    fn find_predecessors(&mut self) {
        for target in &self.successors {
            self.blocks[target.index()].predecessors.end += 1;
        }
        let mut start = 0;
        for block in &mut self.blocks {
            start += std::mem::replace(&mut block.predecessors, start..start).end;
        }
        self.predecessors.resize(start, ra::Block::invalid());
        for source in 0..self.blocks.len() {
            for target in &self.successors[self.blocks[source].successors.clone()] {
                let filled = &mut self.blocks[target.index()].predecessors;
                self.predecessors[filled.end] = ra::Block::new(source);
                filled.end += 1;
            }
        }
    }

    /// The block that `inst` ends, if it ends one.
    fn ended_by(&self, inst: ra::Inst) -> Option<&ViewBlock> {
        let block = &self.blocks[self.insts[inst.index()].block as usize];
        (block.insts.end == inst.index() + 1).then_some(block)
    }
}

/// Whether the last of `operands` is at `index`, and is the same as the one before it. The allocator
/// sees only one of the two, or it might load the value twice.
#[inline]
fn is_repeated(operands: &[Operand], index: usize) -> bool {
    index + 1 == operands.len()
        && matches!(operands, [first, .., a, b] if a == b
            && !matches!(first, Operand::Virtual { role: Role::TiedDef(_), .. }))
}

/// Appends `items`, and says where they are.
fn extend<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<usize> {
    let start = list.len();
    list.extend(items);
    start..list.len()
}

impl ra::Function for View {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> ra::Block {
        ra::Block::new(0)
    }

    fn block_insns(&self, block: ra::Block) -> ra::InstRange {
        let insts = &self.blocks[block.index()].insts;
        ra::InstRange::new(ra::Inst::new(insts.start), ra::Inst::new(insts.end))
    }

    fn block_succs(&self, block: ra::Block) -> &[ra::Block] {
        &self.successors[self.blocks[block.index()].successors.clone()]
    }

    fn block_preds(&self, block: ra::Block) -> &[ra::Block] {
        &self.predecessors[self.blocks[block.index()].predecessors.clone()]
    }

    fn block_params(&self, block: ra::Block) -> &[ra::VReg] {
        &self.registers[self.blocks[block.index()].params.clone()]
    }

    fn is_ret(&self, inst: ra::Inst) -> bool {
        self.ended_by(inst).is_some_and(|block| block.successors.is_empty())
    }

    fn is_branch(&self, inst: ra::Inst) -> bool {
        self.ended_by(inst).is_some_and(|block| !block.successors.is_empty())
    }

    fn branch_blockparams(&self, block: ra::Block, _: ra::Inst, _: usize) -> &[ra::VReg] {
        &self.registers[self.blocks[block.index()].arguments.clone()]
    }

    fn inst_operands(&self, inst: ra::Inst) -> &[ra::Operand] {
        let Range { start, end } = self.insts[inst.index()].operands;
        &self.operands[start as usize..end as usize]
    }

    fn inst_clobbers(&self, inst: ra::Inst) -> ra::PRegSet {
        self.clobber_sets[self.insts[inst.index()].clobbers as usize]
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    /// Each spill slot becomes a slot of the frame, which knows its size.
    fn spillslot_size(&self, _: ra::RegClass) -> usize {
        1
    }

    fn is_block_cold(&self, block: ra::Block) -> bool {
        self.blocks[block.index()].is_cold
    }
}
