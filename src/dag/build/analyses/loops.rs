//! Natural loops.

use cranelift_entity::EntityRef;

use super::{Dominators, FunctionIr};
use crate::analysis::{Analysis, Context, Error, Whole};
use crate::ir::Block;

/// Finds the natural loops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Loops;

/// The loops of a function, each named by its header. The entry stands for being in none.
#[derive(PartialEq)]
pub(super) struct LoopNest {
    /// The innermost loop that each block is in, leaving aside one that it heads.
    pub outer: Vec<Block>,
    pub is_header: Vec<bool>,
    depth: Vec<u32>,
}

impl LoopNest {
    /// The number of loops that `block` is in.
    pub fn depth(&self, block: Block) -> u32 {
        self.depth[block.index()]
    }

    /// Whether the edge from `from` to `to` leaves a loop.
    pub fn is_exit(&self, from: Block, to: Block) -> bool {
        let goes_round =
            self.is_header[to.index()] && (from == to || self.outer[from.index()] == to);
        !goes_round && self.depth(self.outer[to.index()]) < self.depth(from)
    }
}

impl<'a> Analysis<FunctionIr<'a>> for Loops {
    type Unit = Whole;
    type Output = LoopNest;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<LoopNest, Error> {
        let body = cx.read(unit).body;
        let (flow, count) = (cx.get(Dominators, unit)?, body.block_count());
        let mut nest = LoopNest {
            outer: vec![Block::ENTRY; count],
            is_header: vec![false; count],
            depth: vec![0; count],
        };
        // Leads from each block towards the header of the outermost loop found around it so far.
        let mut claimed: Vec<Block> = body.blocks().collect();
        let mut pending = Vec::new();
        for &header in flow.reverse_post_order().iter().rev() {
            let entering =
                |block| flow.predecessors(block).iter().filter(|&&from| flow.is_reachable(from));
            pending.extend(entering(header).filter(|&&from| flow.dominates(header, from)));
            nest.is_header[header.index()] = !pending.is_empty();
            while let Some(mut block) = pending.pop() {
                while claimed[Block::index(block)] != block {
                    claimed[block.index()] = claimed[claimed[block.index()].index()];
                    block = claimed[block.index()];
                }
                if block != header {
                    (claimed[block.index()], nest.outer[block.index()]) = (header, header);
                    pending.extend(entering(block));
                }
            }
        }
        for block in flow.reverse_post_order().iter().map(|block| block.index()) {
            nest.depth[block] =
                nest.depth[nest.outer[block].index()] + u32::from(nest.is_header[block]);
        }
        Ok(nest)
    }
}
