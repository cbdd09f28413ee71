//! Why is this still alive? A census of a heap, paths from its roots, and its cycles.
//!
//! Nothing here costs anything until it is called, and it all works under every collector.

mod census;
mod cycles;
mod leaks;
mod path;

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use census::{Census, CensusRow};
pub use cycles::CycleGroup;
pub use leaks::assert_no_leaks;
pub use path::{Hop, Path};

use super::dot::{Dot, Style};
pub use crate::type_names::short_name;
use crate::{Heap, Snapshot};

/// The nodes of a heap at one moment, reachable or not, with the fields that connect them.
///
/// A *root* is a node with a handle that no node of the heap accounts for: one in a variable, in an
/// untraced field, or in another heap. An inspection holds a weak handle to each node, so it keeps
/// none alive.
pub struct Inspection {
    snapshot: Snapshot,
    nodes: Vec<Facts>,
    edges: Vec<Edge>,
    /// The names of the edges' fields, each once.
    fields: Vec<String>,
    indices: FxHashMap<usize, usize>,
    /// The reachable nodes, nearest to a root first.
    reachable: Vec<usize>,
    untraced: BTreeSet<Hop>,
}

struct Facts {
    address: usize,
    bytes: usize,
    edges: Range<usize>,
    reach: Reach,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Garbage,
    Root,
    /// The last edge of a shortest path from a root.
    Through(usize),
}

struct Edge {
    source: usize,
    target: usize,
    field: usize,
}

impl Inspection {
    /// Looks at `heap`, in time and memory proportional to its nodes and edges.
    pub fn of(heap: &Heap) -> Self {
        let snapshot = heap.snapshot();
        let handle =
            |index| snapshot.node(index).expect("nothing has been freed since the snapshot");
        let indices: FxHashMap<_, _> =
            (0..snapshot.len()).map(|index| (handle(index).address(), index)).collect();
        let (mut nodes, mut edges, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        let (mut field_numbers, mut untraced) = (FxHashMap::default(), BTreeSet::new());
        for source in 0..snapshot.len() {
            let (node, first_edge) = (handle(source), edges.len());
            let (named, hidden) = node.fields();
            for edge in named {
                let Some(&target) = indices.get(&edge.target.address()) else { continue };
                let field = *field_numbers.entry(edge.field).or_insert_with_key(|name| {
                    fields.push(name.clone());
                    fields.len() - 1
                });
                edges.push(Edge { source, target, field });
            }
            let type_name = snapshot.type_name(source);
            untraced.extend(hidden.into_iter().map(|field| Hop { type_name, field }));
            nodes.push(Facts {
                address: node.address(),
                bytes: node.size() + node.owned_bytes(),
                edges: first_edge..edges.len(),
                reach: Reach::Garbage,
            });
        }
        let mut inspection =
            Self { snapshot, nodes, edges, fields, indices, reachable: Vec::new(), untraced };
        inspection.reach_from_roots();
        inspection
    }

    /// The fields of the heap's nodes that could hold a handle unseen: those that are skipped, in a
    /// leaf, or behind an `Rc`. A root that no variable holds is in one of them.
    pub fn untraced(&self) -> impl Iterator<Item = &Hop> {
        self.untraced.iter()
    }

    /// A paragraph that names those fields, if there are any, and roots for them to hold.
    fn untraced_note(&self) -> String {
        let fields: Vec<_> = self.untraced().map(Hop::to_string).collect();
        match fields.is_empty() || self.reachable.is_empty() {
            true => String::new(),
            false => format!("\n\nNot traced, and so may hold roots: {}", fields.join(", ")),
        }
    }

    /// Draws the heap. Roots are bold, garbage is dashed, and edges on a cycle are red. For labels
    /// of your own, see [`dot::subgraph`](super::dot::subgraph).
    pub fn to_dot(&self) -> String {
        let mut dot = Dot::new("heap");
        for (index, node) in self.nodes.iter().enumerate() {
            let style = match node.reach {
                Reach::Garbage => Style::Dashed,
                Reach::Root => Style::Bold,
                Reach::Through(_) => Style::Plain,
            };
            dot.node(index, short_name(self.snapshot.type_name(index)), style);
        }
        let cycle_of = self.cycle_of_each_node(&self.components());
        for &Edge { source, target, field } in &self.edges {
            let cyclic = cycle_of[source].is_some() && cycle_of[source] == cycle_of[target];
            let style = if cyclic { Style::Highlighted } else { Style::Plain };
            dot.edge(source, target, &self.fields[field], style);
        }
        dot.finish()
    }

    fn reach_from_roots(&mut self) {
        // A weak map's entry needs both its map and its key, so it is reached by its last edge.
        let mut awaited = FxHashMap::<usize, usize>::default();
        for edge in self.edges.iter().filter(|edge| self.snapshot.is_weak_entry(edge.target)) {
            *awaited.entry(edge.target).or_default() += 1;
        }
        let mut queue: VecDeque<_> = self.snapshot.roots().collect();
        queue.iter().for_each(|&root| self.nodes[root].reach = Reach::Root);
        while let Some(node) = queue.pop_front() {
            self.reachable.push(node);
            for edge in self.nodes[node].edges.clone() {
                let target = self.edges[edge].target;
                if let Some(edges @ 2..) = awaited.get_mut(&target) {
                    *edges -= 1;
                } else if self.nodes[target].reach == Reach::Garbage {
                    self.nodes[target].reach = Reach::Through(edge);
                    queue.push_back(target);
                }
            }
        }
    }
}

/// The census, the cycles, and the fields that are not traced.
impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.census().fmt(f)?;
        self.cycles().iter().try_for_each(|group| write!(f, "\n\n{group}"))?;
        f.write_str(&self.untraced_note())
    }
}
