//! Recognising equal cycles of uniqued nodes.
//!
//! Operands are ordered, so a walk from one member lists a strongly connected graph in one way
//! only. Two cycles are therefore equal exactly if the walks from some pair of members agree, and
//! all that is needed is a choice of starting member that does not depend on how they were made.

use rustc_hash::FxHashMap;

use super::node::mix;
use super::{Item, MetadataNode};
use crate::Node;
use crate::graph::disjoint::DisjointSets;
use crate::ir::Span;

/// A strongly connected set of unresolved, uniqued nodes.
#[derive(Default)]
pub(super) struct Cycle {
    /// The oldest first.
    members: Vec<Node<MetadataNode>>,
    /// Each member's position, by its address.
    positions: FxHashMap<usize, u32>,
    /// The hash of each member, apart from which members it refers to.
    labels: Vec<u64>,
    /// The members that each refers to, as a run of `edges`.
    runs: Vec<Span>,
    edges: Vec<u32>,
    /// The sets of members that known symmetries carry into each other.
    orbits: DisjointSets,
}

/// A breadth-first walk, whose buffers are reused.
struct Walk {
    order: Vec<u32>,
    /// Each member's position in `order`.
    numbers: Vec<Option<u32>>,
}

impl Cycle {
    /// Some of `nodes` may have merged since they were found to form a cycle.
    pub fn new(nodes: impl Iterator<Item = Node<MetadataNode>>) -> Self {
        let mut members: Vec<_> =
            nodes.filter_map(|node| Item::from(node).current().node().cloned()).collect();
        members.sort_by_cached_key(|member| (member.serial, Node::address(member)));
        members.dedup_by(|a, b| Node::ptr_eq(a, b));
        let positions = members.iter().map(Node::address).zip(0..).collect();
        let mut cycle = Self { members, positions, ..Self::default() };
        for member in &cycle.members {
            let (mut label, start) = (member.hash.get(), cycle.edges.len());
            for (position, item) in member.items.borrow().iter().enumerate() {
                if let Some(next) = cycle.position(item) {
                    label = label.wrapping_sub(item.hash_at(position));
                    cycle.edges.push(next as u32);
                }
            }
            cycle.labels.push(label);
            cycle.runs.push(Span::new(start, cycle.edges.len()));
        }
        cycle
    }

    pub fn members(&self) -> &[Node<MetadataNode>] {
        &self.members
    }

    fn position(&self, item: &Item) -> Option<usize> {
        self.positions.get(&Node::address(item.node()?)).map(|&position| position as usize)
    }

    /// The hash of the first `limit` members that a walk from `start` meets, and of their links.
    fn walk(&self, walk: &mut Walk, start: u32, limit: usize) -> u64 {
        walk.order.drain(..).for_each(|member| walk.numbers[member as usize] = None);
        let number = |walk: &mut Walk, member: usize| {
            *walk.numbers[member].get_or_insert_with(|| {
                walk.order.push(member as u32);
                walk.order.len() as u32 - 1
            })
        };
        number(walk, start as usize);
        let mut hash = 0;
        for step in 0..limit.min(self.members.len()) {
            let member = walk.order[step] as usize;
            hash = mix(hash, self.labels[member]);
            for &next in &self.edges[self.runs[member].range()] {
                hash = mix(hash, number(walk, next as usize).into());
            }
        }
        hash
    }

    /// A member that corresponds to the one chosen in any equal cycle, and the hash of the whole.
    ///
    /// Each round looks twice as far from each candidate, and keeps those that see the rarest
    /// thing. Where all see the same, the cycle may be symmetric; then one candidate can stand for
    /// all its images. Either way the candidates halve as the distance doubles.
    pub fn canonical_start(&mut self) -> (usize, u64) {
        let count = self.members.len();
        let mut walk = Walk { order: Vec::new(), numbers: vec![None; count] };
        let mut candidates: Vec<(u64, u32)> = (0..count as u32).map(|member| (0, member)).collect();
        let mut distance = 1;
        while candidates.len() > 1 {
            candidates
                .iter_mut()
                .for_each(|(hash, member)| *hash = self.walk(&mut walk, *member, distance));
            candidates.sort_unstable();
            let rarest = candidates.chunk_by(|a, b| a.0 == b.0).min_by_key(|class| class.len());
            candidates = rarest.unwrap_or_default().to_vec();
            if let [(_, first), (_, second), ..] = candidates[..] {
                let hash = self.walk(&mut walk, first, count);
                let order = walk.order.clone();
                if self.walk(&mut walk, second, count) == hash {
                    self.orbits.grow(order.len());
                    order
                        .iter()
                        .zip(&walk.order)
                        .for_each(|(&member, &image)| self.orbits.join(member, image));
                    candidates.retain(|&(_, member)| self.orbits.root(member) == member);
                }
            }
            distance = count.min(2 * distance);
        }
        let start = candidates[0].1;
        (start as usize, self.walk(&mut walk, start, count))
    }

    /// A symmetric cycle matches its equal in several ways, and which was found depends on
    /// addresses. This gives the way that takes the oldest member to the oldest possible twin.
    pub fn align(&mut self, twins: Vec<Node<MetadataNode>>) -> Vec<Node<MetadataNode>> {
        let images = (0..self.orbits.len()).filter(|&member| self.orbits.root(member) == 0);
        let oldest = images.map(|member| &twins[member as usize]).min_by_key(|twin| twin.serial);
        oldest.and_then(|twin| self.match_with(0, twin)).unwrap_or(twins)
    }

    /// The node that equals each member, if the member at `start` equals `twin`.
    pub fn match_with(
        &self,
        start: usize,
        twin: &Node<MetadataNode>,
    ) -> Option<Vec<Node<MetadataNode>>> {
        let mut twins = vec![None; self.members.len()];
        let mut work = vec![(start, twin.clone())];
        while let Some((position, twin)) = work.pop() {
            if let Some(known) = &twins[position] {
                if Node::ptr_eq(known, &twin) {
                    continue;
                }
                return None;
            }
            let member = &self.members[position];
            if member.shape != twin.shape || member.items().len() != twin.items().len() {
                return None;
            }
            for (ours, theirs) in member.items().zip(twin.items()) {
                match self.position(&ours) {
                    Some(next) => work.push((next, theirs.node()?.clone())),
                    None if ours == theirs => {}
                    None => return None,
                }
            }
            twins[position] = Some(twin);
        }
        twins.into_iter().collect()
    }
}
