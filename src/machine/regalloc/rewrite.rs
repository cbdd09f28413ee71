//! Writes regalloc2's decisions into a function.

use regalloc2::{self as ra, Function as _};
use rustc_hash::FxHashMap;

use super::phys_reg;
use super::view::View;
use crate::Node;
use crate::graph::list;
use crate::machine::{Block, Function, Inst, Label, Opcode, Operand, Slot};

/// Replaces virtual registers, and adds the allocator's moves. Gives the registers that are used.
pub(super) fn apply(function: &mut Function, view: &View, output: &ra::Output) -> ra::PRegSet {
    let mut rewriter = Rewriter {
        function,
        view,
        output,
        edits: &output.edits,
        spill_slots: vec![None; output.num_spillslots],
        used: ra::PRegSet::empty(),
    };
    rewriter.run();
    rewriter.used
}

struct Rewriter<'a, 'd> {
    function: &'a mut Function<'d>,
    view: &'a View,
    output: &'a ra::Output,
    /// The moves that are still to be added.
    edits: &'a [(ra::ProgPoint, ra::Edit)],
    spill_slots: Vec<Option<Slot>>,
    used: ra::PRegSet,
}

impl Rewriter<'_, '_> {
    fn run(&mut self) {
        let mut position = 0;
        for block in std::mem::take(&mut self.function.blocks) {
            self.rewrite_block(&block, position);
            self.function.blocks.push(block.clone());
            position += 1;

            let mut detours = FxHashMap::default();
            while let Some(to) = self.view.blocks.get(position).and_then(|block| block.edge_to) {
                if let Some(edge) = self.rewrite_edge(&block, to, position) {
                    detours.insert(to, edge.label());
                    self.function.blocks.push(edge);
                }
                position += 1;
            }
            if !detours.is_empty() {
                self.function.redirect(&block, |to| detours.get(&to).copied().unwrap_or(to));
            }
        }
    }

    fn rewrite_block(&mut self, block: &Node<Block>, position: usize) {
        let indices = self.view.block_insns(ra::Block::new(position)).iter();
        for (inst, index) in block.insts().iter().zip(indices) {
            self.add_moves(&inst, index);
            let mut operands = inst.operands_mut();
            if inst.opcode() == Opcode::JUMP {
                operands.truncate(1);
            }
            let mut places = self.output.inst_allocs(index).iter();
            for position in 0..operands.len() {
                if let Operand::Virtual { reg, .. } = operands[position] {
                    operands[position] = match places.next() {
                        Some(&place) => self.location(place, reg.bank()),
                        // It repeats the one before, and the allocator did not see it.
                        None => operands[position - 1],
                    };
                }
            }
        }
        block.set_params([]);
    }

    /// The block for the edge from `from` to `to`, if it needs one.
    fn rewrite_edge(&mut self, from: &Block, to: Label, position: usize) -> Option<Node<Block>> {
        let index = self.view.block_insns(ra::Block::new(position)).first();
        self.edits.first().filter(|(point, _)| *point <= ra::ProgPoint::before(index))?;
        let label = self.function.new_jump_block(to, from.last()?.origin());
        let edge = self.function.block(label).clone();
        edge.placement
            .set(from.placement.get().of_edge_to(self.function.block(to).placement.get()));
        self.add_moves(&edge.last()?, index);
        Some(edge)
    }

    /// Adds the moves that come before the instruction at `index`, which is `inst`.
    fn add_moves(&mut self, inst: &Node<Inst>, index: ra::Inst) {
        let is_due = |(point, _): &&(ra::ProgPoint, _)| *point <= ra::ProgPoint::before(index);
        while let Some(&(_, ra::Edit::Move { from, to })) = self.edits.first().filter(is_due) {
            self.edits = &self.edits[1..];
            if from != to {
                let reg = to.as_reg().or(from.as_reg()).expect("a move has a register at one end");
                let operands = [to, from].map(|place| self.location(place, reg.class() as u8));
                list::insert_before(inst, Inst::new(Opcode::COPY, &operands, inst.origin()));
            }
        }
    }

    /// The operand for `place`, which holds a value of `bank`.
    fn location(&mut self, place: ra::Allocation, bank: u8) -> Operand {
        if let Some(reg) = place.as_reg() {
            self.used.add(reg);
            return Operand::Reg(phys_reg(reg));
        }
        let bytes = self.function.description.spill_bytes[usize::from(bank)].into();
        let slot = &mut self.spill_slots[place.index()];
        Operand::Slot(*slot.get_or_insert_with(|| self.function.frame.new_slot(bytes, bytes)))
    }
}
