//! How often each block runs, from the IR's branch weights or else from the shape of the code.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::FunctionIr;
use super::loops::{LoopNest, Loops};
use crate::analysis::{Analysis, Context, Error, Whole};
use crate::ir::{Attribute, Block, Body, IntPredicate, Op, Type, Value};

/// How many times a loop is taken to go round.
const TRIPS: f32 = 8.0;
/// An edge is cold if its weight is less than that of the heaviest beside it, divided by this.
const COLD_RATIO: f32 = 64.0;
/// The weight of an edge that a comparison makes unlikely, where the other has 1.
const UNLIKELY: f32 = 0.6;

/// Estimates the frequencies of blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frequencies;

/// How often each block runs.
#[derive(PartialEq)]
pub(in crate::dag::build) struct Profile {
    frequency: Vec<f32>,
    is_cold: Vec<bool>,
}

impl Profile {
    /// About how many times `block` runs in one call.
    pub fn frequency(&self, block: Block) -> f32 {
        self.frequency[block.index()]
    }

    /// Whether there is good reason to think that `block` seldom runs.
    pub fn is_cold(&self, block: Block) -> bool {
        self.is_cold[block.index()]
    }
}

impl<'a> Analysis<FunctionIr<'a>> for Frequencies {
    type Unit = Whole;
    type Output = Rc<Profile>;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<Rc<Profile>, Error> {
        let (ir, loops) = (cx.read(unit), cx.get(Loops, unit)?);
        let count = ir.body.block_count();
        let (mut frequency, mut is_cold) = (vec![0.0_f32; count], dead_ends(ir));
        let (mut is_done, mut is_reached_warm) = (vec![false; count], vec![false; count]);
        (frequency[Block::ENTRY.index()], is_reached_warm[Block::ENTRY.index()]) = (1.0, true);
        for &block in ir.body.flow().reverse_post_order() {
            let at = block.index();
            is_done[at] = true;
            is_cold[at] |= !is_reached_warm[at];
            if loops.is_header[at] {
                frequency[at] = (frequency[at] * TRIPS).min(f32::MAX);
            }
            let edges = || ir.body.successors(block).iter().copied();
            let weights = edge_weights(ir, loops, &is_cold, block);
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            let heaviest = weights.iter().copied().fold(0.0, f32::max);
            for (to, weight) in edges().zip(weights).filter(|(to, _)| !is_done[to.index()]) {
                frequency[to.index()] += frequency[at] * (weight / total);
                is_reached_warm[to.index()] |=
                    !is_cold[at] && (weight * COLD_RATIO >= heaviest || loops.is_exit(block, to));
            }
        }
        Ok(Rc::new(Profile { frequency, is_cold }))
    }
}

/// For each block: whether all paths from it end in `unreachable` or call a function marked cold.
fn dead_ends(&FunctionIr { module, body, .. }: &FunctionIr) -> Vec<bool> {
    let mut is_dead_end = vec![false; body.block_count()];
    for &block in body.flow().reverse_post_order().iter().rev() {
        let successors = body.successors(block);
        let stops = |inst| match body[inst].op {
            Op::Call(call) => module.call_has(&body.call(call), Attribute::Cold),
            op => op == Op::Unreachable,
        };
        is_dead_end[block.index()] = body.insts(block).any(stops)
            || (!successors.is_empty() && successors.iter().all(|to| is_dead_end[to.index()]));
    }
    // In a function that never returns, such as a main loop, nothing is known to be cold.
    if is_dead_end[Block::ENTRY.index()] {
        is_dead_end.fill(false);
    }
    is_dead_end
}

/// How likely each edge out of `block` is, relative to the others.
fn edge_weights(
    &FunctionIr { module, body, .. }: &FunctionIr,
    loops: &LoopNest,
    is_cold: &[bool],
    block: Block,
) -> SmallVec<f32, 2> {
    let successors = body.successors(block);
    let given = (successors.len() > 1).then(|| module.branch_weights(body, body.terminator(block)));
    if let Some(weights) = given.flatten().filter(|weights| weights.len() == successors.len()) {
        return weights.into_iter().map(|weight| weight as f32).collect();
    }
    let unlikely = unlikely_edge(body, block);
    let guess = |(position, &to): (usize, &Block)| match to {
        _ if is_cold[to.index()] => 1.0 / COLD_RATIO,
        _ if loops.is_exit(block, to) => 1.0 / (TRIPS - 1.0),
        _ if unlikely == Some(position) => UNLIKELY,
        _ => 1.0,
    };
    successors.iter().enumerate().map(guess).collect()
}

/// The edge of a branch on which addresses are equal, or a number is zero, minus one or negative.
fn unlikely_edge(body: &Body, block: Block) -> Option<usize> {
    use IntPredicate::*;
    let branch = Some(body.terminator(block)).filter(|&end| body[end].op == Op::Br)?;
    let Value::Inst(test) = body.operands(branch).first()?.value else { return None };
    let Op::ICmp(predicate) = body[test].op else { return None };
    let right = body.operands(test)[1];
    match (predicate, if let Type::Ptr(_) = right.ty { 0 } else { right.as_signed()? }) {
        (Eq, 0 | -1) | (Slt, 0 | 1) => Some(0),
        (Ne | Sgt, 0 | -1) => Some(1),
        _ => None,
    }
}
