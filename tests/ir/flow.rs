//! Dominators, against their definition.

use unknot::ir::{Block, Flow};

use crate::support::{Result, Trial};
use crate::{check, plain_trials};

pub fn trials() -> Vec<Trial> {
    plain_trials![dominators_are_the_blocks_that_every_path_passes]
}

/// Which blocks the entry reaches without passing `avoided`.
fn reachable(successors: &[Vec<Block>], avoided: Option<Block>) -> Vec<bool> {
    let (mut seen, mut work) = (vec![false; successors.len()], vec![Block::ENTRY]);
    while let Some(block) = work.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block.as_u32() as usize], true) {
            work.extend(&successors[block.as_u32() as usize]);
        }
    }
    seen
}

fn dominators_are_the_blocks_that_every_path_passes() -> Result {
    /// A chain, which makes the tree deep, with some links cut and some edges added.
    fn property(count: u8, cut: u8, edges: Vec<(u8, u8)>) -> bool {
        let count = u32::from(count % 40 + 1);
        let block = |number: u8| Block::from_u32(u32::from(number) % count);
        let link = |next| {
            Vec::from_iter((next < count && next != u32::from(cut)).then(|| Block::from_u32(next)))
        };
        let mut successors: Vec<_> = (1..=count).map(link).collect();
        for (from, to) in edges {
            successors[block(from).as_u32() as usize].insert(0, block(to));
        }
        let mut flow = Flow::default();
        flow.compute(successors.len(), |block| &successors[block.as_u32() as usize]);
        let position = |block| flow.reverse_post_order().iter().position(|&other| other == block);
        let blocks = || (0..count).map(Block::from_u32);
        blocks().all(|above| {
            blocks().zip(reachable(&successors, Some(above))).all(|(below, bypassed)| {
                let in_order =
                    bypassed || position(below).is_none() || position(above) <= position(below);
                let is_above_parent = above == below
                    || position(below).is_none()
                    || flow.immediate_dominator(below).is_some_and(|it| flow.dominates(above, it))
                        != bypassed;
                flow.dominates(above, below) != bypassed && in_order && is_above_parent
            })
        })
    }
    check(1500, property as fn(_, _, _) -> _)
}
