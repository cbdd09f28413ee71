//! The workloads, written once against what each library provides.

use std::hint::black_box;

/// A library's way of making each shape of node.
pub trait Shapes {
    /// A node with two children that never change.
    type Tree;
    /// A tree node that also has a pointer to its parent, owning wherever cycles are collected.
    type Family: Clone;
    /// A node with a number, and one edge that can change.
    type Ring: Clone;

    fn tree(&self, children: Option<[Self::Tree; 2]>) -> Self::Tree;
    fn family(&self, children: Option<[Self::Family; 2]>) -> Self::Family;
    fn ring(&self, number: u64, next: Option<Self::Ring>) -> Self::Ring;
    /// Closes the ring, and lets go of it.
    fn close(&self, last: Self::Ring, first: Self::Ring);
    /// Keeps the family alive for as long as the library.
    fn keep(&self, family: Self::Family);
    /// Copies and drops the handle to each kept family, so that a counting library suspects them.
    fn touch_kept(&self) {}
    /// Runs [`rewrite`] on the library's form of the operand graph.
    fn rewrite(&self, edges: Edges);
}

/// Where an operand graph keeps its operands and users.
#[derive(Clone, Copy, PartialEq)]
pub enum Edges {
    Inline,
    Vecs,
}

/// An operand graph with use lists.
pub trait Graph {
    type Op: Clone;

    fn op(&self, opcode: u32, operands: &[&Self::Op]) -> Self::Op;
    fn operand(&self, op: &Self::Op, index: usize) -> Self::Op;
    fn replace_uses(&self, old: &Self::Op, new: &Self::Op);
    /// Takes the operands of an unused node off their use lists.
    fn erase(&self, op: &Self::Op);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    Trees {
        depth: u32,
    },
    Families {
        depth: u32,
    },
    Rings {
        length: u64,
    },
    Rewrite(Edges),
    /// Makes a family that stays alive.
    Keep {
        depth: u32,
    },
    /// Handles the kept families, and makes nothing.
    Touch,
}

const GRAPH_OPS: usize = 768;

impl Workload {
    /// Makes about a thousand nodes, or one larger structure, and returns how many.
    pub fn run(self, shapes: &impl Shapes) -> usize {
        let repeat = |nodes: usize, make: &dyn Fn()| {
            let times = 1024usize.div_ceil(nodes);
            (0..times).for_each(|_| make());
            times * nodes
        };
        match self {
            Workload::Trees { depth } => {
                repeat((1 << depth) - 1, &|| drop(black_box(tree(shapes, depth))))
            }
            Workload::Families { depth } => {
                repeat((1 << depth) - 1, &|| drop(black_box(family(shapes, depth))))
            }
            Workload::Rings { length } => repeat(length as usize, &|| ring(shapes, length)),
            Workload::Rewrite(edges) => repeat(GRAPH_OPS / 3 * 4, &|| shapes.rewrite(edges)),
            Workload::Keep { depth } => {
                repeat((1 << depth) - 1, &|| shapes.keep(family(shapes, depth)))
            }
            Workload::Touch => {
                shapes.touch_kept();
                0
            }
        }
    }
}

fn tree<S: Shapes>(shapes: &S, depth: u32) -> S::Tree {
    shapes.tree((depth > 1).then(|| [tree(shapes, depth - 1), tree(shapes, depth - 1)]))
}

fn family<S: Shapes>(shapes: &S, depth: u32) -> S::Family {
    shapes.family((depth > 1).then(|| [family(shapes, depth - 1), family(shapes, depth - 1)]))
}

fn ring(shapes: &impl Shapes, length: u64) {
    let last = shapes.ring(0, None);
    let first = (1..length).fold(last.clone(), |next, number| shapes.ring(number, Some(next)));
    shapes.close(last, black_box(first));
}

/// Builds a block in which each operation uses two of the 16 before it. Then replaces every third
/// with a commuted copy, erases the original, and lets go of the whole block.
pub fn rewrite<G: Graph>(graph: &G) {
    let mut ops = Vec::with_capacity(GRAPH_OPS);
    ops.extend([graph.op(0, &[]), graph.op(1, &[])]);
    let mut random = 1u32;
    while ops.len() < GRAPH_OPS {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let recent = |bits: u32| &ops[(ops.len() - 1).saturating_sub(bits as usize % 16)];
        ops.push(graph.op(random, &[recent(random >> 28), recent(random >> 24)]));
    }
    for op in ops.iter_mut().skip(2).step_by(3) {
        let commuted = graph.op(2, &[&graph.operand(op, 1), &graph.operand(op, 0)]);
        graph.replace_uses(op, &commuted);
        graph.erase(op);
        *op = commuted;
    }
    black_box(&ops);
}
