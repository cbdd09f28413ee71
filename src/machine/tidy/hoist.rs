//! Moves the copies on an edge up before its branch, where the other edges do not mind. A loop then
//! goes round with one branch, and no jump.

use super::{Effects, Registers, Tidier};
use crate::graph::list;
use crate::machine::{Block, Function, Inst, Opcode, Operand};

/// The most moves that the other edges are made to wait for.
const MAX_MOVES: usize = 4;
/// The least share of a block's runs that must take an edge.
const MIN_SHARE: f32 = 0.4;

impl Tidier {
    /// `live` has the registers that each block reads before writing them.
    pub(super) fn hoist_moves(&self, function: &Function, live: &[Registers]) {
        let mut entries = vec![0_u32; self.blocks.len()];
        self.successors.iter().for_each(|&next| entries[next] += 1);
        for (block, outline) in function.blocks.iter().zip(&self.blocks) {
            let (&[first, second], Some(branch)) =
                (&self.successors[outline.successors.clone()], block.last())
            else {
                continue;
            };
            let can_hoist = |&(edge, other): &(usize, usize)| {
                let (from, to) = (block.placement.get(), function.blocks[edge].placement.get());
                to.is_edge
                    && entries[edge] == 1
                    && to.frequency >= MIN_SHARE * from.frequency
                    && only_moves(
                        &function.blocks[edge],
                        live[other],
                        self.effects(function, &branch),
                    )
            };
            if let Some((edge, _)) = [(first, second), (second, first)].into_iter().find(can_hoist)
            {
                for inst in function.blocks[edge]
                    .insts()
                    .iter()
                    .filter(|inst| inst.opcode() == Opcode::COPY)
                {
                    list::insert_before(&branch, list::unlink(&inst, "tidy"));
                }
            }
        }
    }
}

/// Whether `edge` has only a few moves that spare the registers in `live`, and that a branch with
/// these effects neither sees nor disturbs.
fn only_moves(edge: &Block, live: Registers, branch: Effects) -> bool {
    let taken = live.union(branch.reads).union(branch.touches);
    let is_free = |inst: &Inst| match (inst.opcode(), &inst.operands()[..]) {
        (Opcode::COPY, &[Operand::Reg(to), from]) => {
            !taken.contains(to)
                && !matches!(from, Operand::Reg(from) if branch.touches.contains(from))
        }
        (opcode, _) => opcode == Opcode::JUMP,
    };
    let mut insts = edge.insts().iter();
    insts.by_ref().take(MAX_MOVES + 1).all(|inst| is_free(&inst)) && insts.next().is_none()
}
