//! The order that blocks are compiled and laid out in.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::FunctionIr;
use super::frequency::Frequencies;
use super::loops::Loops;
use crate::analysis::{Analysis, Context, Error, Whole};
use crate::ir::Block;

/// Orders the reachable blocks, each after all that lead to it other than around a loop. A loop's
/// blocks are together, and a block is followed by its likeliest successor where that allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BlockOrder;

impl<'a> Analysis<FunctionIr<'a>> for BlockOrder {
    type Unit = Whole;
    type Output = Rc<[Block]>;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<Rc<[Block]>, Error> {
        let (body, profile) = (cx.read(unit).body, cx.get(Frequencies, unit)?.clone());
        let (loops, count) = (cx.get(Loops, unit)?, body.block_count());
        let (mut rank, mut waits_for) = (vec![usize::MAX; count], vec![0_u32; count]);
        for (position, &block) in body.flow().reverse_post_order().iter().enumerate() {
            rank[block.index()] = position;
            for to in body.successors(block).iter().filter(|to| rank[to.index()] > position) {
                waits_for[to.index()] += 1;
            }
        }

        // The blocks of each loop that wait for no other, as linked stacks.
        let (mut ready, mut below) = (vec![None::<Block>; count], vec![None; count]);
        let mut blocks = Vec::with_capacity(count);
        let (mut current, mut next) = (Block::ENTRY, Some(Block::ENTRY));
        while let Some(block) = next {
            blocks.push(block);
            if loops.is_header[block.index()] {
                current = block;
            }
            let is_forward = |to: &Block| rank[to.index()] > rank[block.index()];
            let mut onward: SmallVec<_, 4> =
                body.successors(block).iter().copied().filter(is_forward).collect();
            onward.sort_by(|&a, &b| {
                profile.frequency(a).total_cmp(&profile.frequency(b)).then(b.cmp(&a))
            });
            for to in onward {
                waits_for[to.index()] -= 1;
                if waits_for[to.index()] == 0 {
                    below[to.index()] = ready[loops.outer[to.index()].index()].replace(to);
                }
            }
            while ready[current.index()].is_none() && current != Block::ENTRY {
                current = loops.outer[current.index()];
            }
            next = ready[current.index()];
            ready[current.index()] = next.and_then(|block| below[block.index()]);
        }
        Ok(blocks.into())
    }
}
