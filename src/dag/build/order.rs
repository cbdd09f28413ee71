//! Loops, and the order that blocks are compiled and laid out in.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use crate::analysis::{Analysis, Context, Error, Whole};
use crate::ir::{Attribute, Block, Body, Module, Op};

/// An edge is cold if its weight is at most that of the heaviest beside it, divided by this.
const COLD_RATIO: u64 = 64;

/// What the analyses of a function read.
pub(super) struct FunctionIr<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
}

/// Finds the natural loops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Loops;

/// The loops of a function, each named by its header. The entry stands for being in none.
#[derive(PartialEq)]
pub(super) struct LoopNest {
    /// The innermost loop that each block is in, leaving aside one that it heads.
    outer: Vec<Block>,
    is_header: Vec<bool>,
    depth: Vec<u32>,
}

impl LoopNest {
    /// The number of loops that `block` is in.
    pub fn depth(&self, block: Block) -> u32 {
        self.depth[block.index()]
    }
}

impl<'a> Analysis<FunctionIr<'a>> for Loops {
    type Unit = Whole;
    type Output = LoopNest;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<LoopNest, Error> {
        let body = cx.read(unit).body;
        let (flow, count) = (body.flow(), body.block_count());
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

/// Orders the reachable blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BlockOrder;

/// The reachable blocks, each after all that lead to it other than around a loop. A loop's blocks
/// are together, and a block is followed by its likeliest successor where that allows.
#[derive(Clone, PartialEq)]
pub(super) struct Order {
    pub blocks: Vec<Block>,
    cold: Vec<bool>,
}

impl Order {
    /// Whether `block` seldom runs.
    pub fn is_cold(&self, block: Block) -> bool {
        self.cold[block.index()]
    }
}

impl<'a> Analysis<FunctionIr<'a>> for BlockOrder {
    type Unit = Whole;
    type Output = Order;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<Order, Error> {
        let ir = cx.read(unit);
        let loops = cx.get(Loops, unit)?;
        let (body, count) = (ir.body, ir.body.block_count());
        let mut rank = vec![0; count];
        (0..)
            .zip(body.flow().reverse_post_order())
            .for_each(|(position, block)| rank[block.index()] = position);
        let is_forward = |from: Block, to: Block| rank[from.index()] < rank[to.index()];

        let mut waits_for = vec![0_u32; count];
        let mut cold = vec![false; count];
        for &block in body.flow().reverse_post_order().iter().rev() {
            let successors = body.successors(block);
            successors
                .iter()
                .filter(|&&to| is_forward(block, to))
                .for_each(|to| waits_for[to.index()] += 1);
            let only_leads_to_cold =
                !successors.is_empty() && successors.iter().all(|to| cold[to.index()]);
            cold[block.index()] = only_leads_to_cold || is_dead_end(ir, block);
        }
        // In a function that never returns, such as a main loop, nothing is known to be cold.
        if cold[Block::ENTRY.index()] {
            cold.fill(false);
        }

        // The blocks of each loop that wait for no other, as linked stacks.
        let (mut ready, mut below) = (vec![None::<Block>; count], vec![None; count]);
        let mut is_reached_warm = vec![false; count];
        is_reached_warm[Block::ENTRY.index()] = true;
        let mut blocks = Vec::with_capacity(count);
        let (mut current, mut next) = (Block::ENTRY, Some(Block::ENTRY));
        while let Some(block) = next {
            blocks.push(block);
            cold[block.index()] |= !is_reached_warm[block.index()];
            if loops.is_header[block.index()] {
                current = block;
            }
            let mut edges = weighted_edges(ir, block);
            let heaviest = edges.iter().map(|&(_, weight)| weight).max().unwrap_or(0);
            edges.sort_by_key(|&(to, weight)| (!cold[to.index()], weight, std::cmp::Reverse(to)));
            for (to, weight) in edges.into_iter().filter(|&(to, _)| is_forward(block, to)) {
                let leaves_loop = loops.depth(loops.outer[to.index()]) < loops.depth(block);
                is_reached_warm[to.index()] |=
                    !cold[block.index()] && (leaves_loop || weight * COLD_RATIO >= heaviest);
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
        Ok(Order { blocks, cold })
    }
}

/// Whether `block` never ends, or calls a function that is marked cold.
fn is_dead_end(&FunctionIr { module, body }: &FunctionIr, block: Block) -> bool {
    body.insts(block).any(|inst| match body[inst].op {
        Op::Call(call) => module.call_has(&body.call(call), Attribute::Cold),
        op => op == Op::Unreachable,
    })
}

/// The successors of `block`, with the weights that its metadata gives them, or else equal ones.
fn weighted_edges(
    &FunctionIr { module, body }: &FunctionIr,
    block: Block,
) -> SmallVec<[(Block, u64); 2]> {
    let successors = body.successors(block);
    let weights = (successors.len() > 1)
        .then(|| module.branch_weights(body, body.terminator(block)))
        .flatten();
    let weight = |index| {
        weights.as_ref().and_then(|weights| weights.get(index)).map_or(1, |&it: &u32| it.into())
    };
    successors.iter().enumerate().map(|(index, &to)| (to, weight(index))).collect()
}
