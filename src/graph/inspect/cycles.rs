//! The cycles that counting alone would leak.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use rustc_hash::FxHashMap;

use super::{Hop, Inspection, Path, Reach};
use crate::graph::Components;

/// The cycles that are made of the same types. Nodes that all reach each other count as one cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CycleGroup {
    /// The full names of the types, in alphabetical order.
    pub types: Vec<&'static str>,
    /// How many cycles there are.
    pub cycles: usize,
    /// How many of them no root reaches, so that under `Rc` they would have leaked already.
    pub garbage: usize,
    /// How many nodes are on them.
    pub nodes: usize,
    /// How many more nodes they hold, which would leak with them. A node that several groups hold
    /// counts for the largest.
    pub held: usize,
    /// The size of both kinds of node, with the buffers that they own.
    pub bytes: usize,
    /// A short way round one of the cycles, through its rarest type.
    pub example: Path,
    /// Each field that has edges on the cycles, with their number. These are the ones to break.
    pub fields: Vec<(Hop, usize)>,
}

impl Inspection {
    /// The heap's cycles, reachable or not, grouped by the types in them, the most nodes first.
    pub fn cycles(&self) -> Vec<CycleGroup> {
        let components = self.components();
        let cycle_of = self.cycle_of_each_node(&components);
        let mut by_types = BTreeMap::<BTreeSet<_>, Vec<&[usize]>>::new();
        for cycle in components.cycles() {
            let types = cycle.iter().map(|&node| self.snapshot.type_name(node)).collect();
            by_types.entry(types).or_default().push(cycle);
        }
        let mut groups = Vec::from_iter(by_types);
        groups.sort_by_cached_key(|(_, cycles)| Reverse(cycles.iter().copied().flatten().count()));

        let mut counted: Vec<_> = cycle_of.iter().map(Option::is_some).collect();
        let summarise = |(types, cycles): (BTreeSet<_>, Vec<&[usize]>)| {
            let mut nodes = cycles.concat();
            let (on_cycles, fields) = (nodes.len(), self.fields_on_cycles(&nodes, &cycle_of));
            self.add_held(&mut nodes, &mut counted);
            let is_garbage = |cycle: &&&[usize]| self.nodes[cycle[0]].reach == Reach::Garbage;
            CycleGroup {
                types: Vec::from_iter(types),
                cycles: cycles.len(),
                garbage: cycles.iter().filter(is_garbage).count(),
                nodes: on_cycles,
                held: nodes.len() - on_cycles,
                bytes: nodes.iter().map(|&node| self.nodes[node].bytes).sum(),
                example: self.way_round(cycles[0], &cycle_of),
                fields,
            }
        };
        groups.into_iter().map(summarise).collect()
    }

    pub(super) fn components(&self) -> Components<usize> {
        Components::of_indices(self.nodes.len(), |node| self.snapshot.edges(node))
    }

    pub(super) fn cycle_of_each_node(&self, components: &Components<usize>) -> Vec<Option<usize>> {
        let mut cycle_of = vec![None; self.nodes.len()];
        for (number, cycle) in components.cycles().enumerate() {
            cycle.iter().for_each(|&node| cycle_of[node] = Some(number));
        }
        cycle_of
    }

    fn fields_on_cycles(&self, nodes: &[usize], cycle_of: &[Option<usize>]) -> Vec<(Hop, usize)> {
        let mut counts = BTreeMap::<_, usize>::new();
        let edges = nodes.iter().flat_map(|&node| &self.edges[self.nodes[node].edges.clone()]);
        for edge in edges.filter(|edge| cycle_of[edge.source] == cycle_of[edge.target]) {
            *counts
                .entry((self.snapshot.type_name(edge.source), &self.fields[edge.field]))
                .or_default() += 1;
        }
        let hop = |(type_name, field): (_, &String)| Hop { type_name, field: field.clone() };
        counts.into_iter().map(|(key, count)| (hop(key), count)).collect()
    }

    /// Extends `nodes` with all that they reach and that has not been `counted`.
    fn add_held(&self, nodes: &mut Vec<usize>, counted: &mut [bool]) {
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            let is_new = |&target: &usize| !std::mem::replace(&mut counted[target], true);
            nodes.extend(self.snapshot.edges(node).filter(is_new));
            next += 1;
        }
    }

    fn way_round(&self, cycle: &[usize], cycle_of: &[Option<usize>]) -> Path {
        let census = self.census_of(cycle.iter().copied());
        let rarest = census.rows.iter().map(|row| (row.nodes, row.type_name)).min();
        let is_rarest = |&node: &usize| Some(self.snapshot.type_name(node)) == rarest.map(|r| r.1);
        let start = cycle.iter().copied().find(is_rarest).expect("a cycle has a node");

        let mut edge_into = FxHashMap::default();
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for edge in self.nodes[node].edges.clone() {
                let target = self.edges[edge].target;
                if cycle_of[target] == cycle_of[start] {
                    edge_into.entry(target).or_insert_with(|| {
                        queue.push_back(target);
                        edge
                    });
                }
            }
        }
        self.path_back(start, |node| edge_into.remove(&node))
    }
}

impl fmt::Display for CycleGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cycles, garbage, nodes, held, bytes, example, .. } = self;
        write!(
            f,
            "{example}\n  cycles: {cycles} ({garbage} unreachable), nodes on them: {nodes}, \
             nodes held by them: {held}, bytes: {bytes}"
        )?;
        let fields: Vec<_> =
            self.fields.iter().map(|(hop, count)| format!("{hop} ({count})")).collect();
        write!(f, "\n  edges: {}", fields.join(", "))
    }
}
