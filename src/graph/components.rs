//! Strongly connected components, by Tarjan's algorithm without recursion.

use super::Identity;
use super::walk::Numbered;

/// The strongly connected components of a graph: its largest groups of nodes that all reach each
/// other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Components<N> {
    /// The nodes of each component in turn.
    nodes: Vec<N>,
    /// For each component, where it ends in `nodes`, and whether it has a cycle.
    ends: Vec<(usize, bool)>,
}

impl<N> Components<N> {
    /// Every component, each after all that it reaches: in a call graph, callees first. The nodes of
    /// one component are in the order in which they were found.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[N]> + ExactSizeIterator {
        (0..self.ends.len()).map(|index| self.component(index))
    }

    /// The components that hold a cycle: those of several nodes, or of one with an edge to itself.
    pub fn cycles(&self) -> impl DoubleEndedIterator<Item = &[N]> {
        (0..self.ends.len()).filter(|&index| self.ends[index].1).map(|index| self.component(index))
    }

    fn component(&self, index: usize) -> &[N] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous].0);
        &self.nodes[start..self.ends[index].0]
    }
}

impl<N: Identity> Components<N> {
    /// The components of the graph that is reachable from `roots`.
    pub fn of<I: IntoIterator<Item = N>>(
        roots: impl IntoIterator<Item = N>,
        successors: impl FnMut(&N) -> I,
    ) -> Self {
        let graph = Numbered::new(roots, successors);
        let found = Components::of_indices(graph.nodes.len(), |n| graph.edges[n].iter().copied());
        let nodes = found.nodes.iter().map(|&number| graph.nodes[number].clone()).collect();
        Self { nodes, ends: found.ends }
    }
}

/// A node on the search's path.
struct Frame<I> {
    /// Its place among the nodes that have no component yet.
    position: usize,
    /// The lowest place that an edge from it or from its descendants leads to.
    lowest: usize,
    successors: I,
}

const UNSEEN: usize = usize::MAX;
const FINISHED: usize = usize::MAX - 1;

impl Components<usize> {
    /// The components of a graph whose nodes are `0..count`.
    ///
    /// ```
    /// use unknot::graph::Components;
    ///
    /// let calls = [vec![1], vec![2, 3], vec![1], vec![]];
    /// let components = Components::of_indices(4, |caller| calls[caller].iter().copied());
    /// assert_eq!(Vec::from_iter(components.iter()), [&[3][..], &[1, 2], &[0]]);
    /// ```
    pub fn of_indices<I>(count: usize, mut successors: impl FnMut(usize) -> I) -> Self
    where
        I: IntoIterator<Item = usize>,
    {
        let mut found = Self { nodes: Vec::with_capacity(count), ends: Vec::new() };
        let mut positions = vec![UNSEEN; count];
        let mut open = Vec::new();
        let mut path: Vec<Frame<I::IntoIter>> = Vec::new();
        let mut roots = 0..count;
        loop {
            let next = match path.last_mut() {
                Some(frame) => frame.successors.next(),
                None => roots.next(),
            };
            let reached = match next {
                Some(node) if positions[node] == UNSEEN => {
                    let position = open.len();
                    positions[node] = position;
                    open.push(node);
                    let successors = successors(node).into_iter();
                    path.push(Frame { position, lowest: FINISHED, successors });
                    continue;
                }
                Some(node) => positions[node],
                None => {
                    let Some(Frame { position, lowest, .. }) = path.pop() else { return found };
                    if lowest >= position {
                        open[position..].iter().for_each(|&node| positions[node] = FINISHED);
                        found.nodes.extend(open.drain(position..));
                        found.ends.push((found.nodes.len(), lowest == position));
                        continue;
                    }
                    lowest
                }
            };
            if let Some(frame) = path.last_mut() {
                frame.lowest = frame.lowest.min(reached);
            }
        }
    }
}
