//! Walks that visit each node once, and keep their own stack so that depth is no limit.
//!
//! Each takes the roots, and a function that gives a node's successors. To follow every handle in
//! nodes of any types, use [`AnyNode`](crate::AnyNode) and [`AnyNode::edges`](crate::AnyNode::edges).

use std::collections::VecDeque;
use std::iter::from_fn;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Identity, NodeSet};

/// The nodes reachable from `roots`, depth first, each before its successors.
pub fn preorder<N: Identity, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    successors: impl FnMut(&N) -> I,
) -> impl Iterator<Item = N> {
    depth_first(roots, successors).filter_map(|(node, leaving)| (!leaving).then_some(node))
}

/// The nodes reachable from `roots`, each after its successors, except along edges that close a
/// cycle. For operands that is an order of evaluation; for blocks, reverse it.
///
/// ```
/// let successors = [vec![1, 2], vec![3], vec![3], vec![0]];
/// let order = unknot::graph::postorder([0], |&block: &usize| successors[block].clone());
/// assert_eq!(Vec::from_iter(order), [3, 1, 2, 0]);
/// ```
pub fn postorder<N: Identity, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    successors: impl FnMut(&N) -> I,
) -> impl Iterator<Item = N> {
    depth_first(roots, successors).filter_map(|(node, leaving)| leaving.then_some(node))
}

/// The nodes reachable from `roots`, nearest first.
pub fn breadth_first<N: Identity, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    mut successors: impl FnMut(&N) -> I,
) -> impl Iterator<Item = N> {
    let mut seen = NodeSet::new();
    let mut queue: VecDeque<N> =
        roots.into_iter().filter(|root| seen.insert(root.clone())).collect();
    from_fn(move || {
        let node = queue.pop_front()?;
        queue.extend(successors(&node).into_iter().filter(|next| seen.insert(next.clone())));
        Some(node)
    })
}

/// Each node twice: with `false` on entering it, and with `true` on leaving it.
fn depth_first<N: Identity, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    mut successors: impl FnMut(&N) -> I,
) -> impl Iterator<Item = (N, bool)> {
    let mut roots = roots.into_iter();
    // Holding the nodes keeps their identities from being reused if the graph changes meanwhile.
    let mut seen = NodeSet::new();
    let mut path: Vec<(N, I::IntoIter)> = Vec::new();
    from_fn(move || {
        let is_new = |node: &N| seen.insert(node.clone());
        let next = match path.last_mut() {
            Some((_, successors)) => successors.find(is_new),
            None => roots.find(is_new),
        };
        let Some(node) = next else { return path.pop().map(|(node, _)| (node, true)) };
        path.push((node.clone(), successors(&node).into_iter()));
        Some((node, false))
    })
}

/// The nodes reachable from some roots, numbered breadth first, with their edges as numbers.
pub(super) struct Numbered<N> {
    pub nodes: Vec<N>,
    pub edges: Vec<SmallVec<usize, 2>>,
}

impl<N: Identity> Numbered<N> {
    pub fn new<I: IntoIterator<Item = N>>(
        roots: impl IntoIterator<Item = N>,
        mut successors: impl FnMut(&N) -> I,
    ) -> Self {
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        let mut numbers = FxHashMap::default();
        let mut number = |node: N, nodes: &mut Vec<N>| {
            *numbers.entry(node.identity()).or_insert_with(|| {
                nodes.push(node);
                nodes.len() - 1
            })
        };
        for root in roots {
            number(root, &mut nodes);
        }
        while let Some(node) = nodes.get(edges.len()) {
            edges.push(successors(node).into_iter().map(|next| number(next, &mut nodes)).collect());
        }
        Self { nodes, edges }
    }
}
