//! A heap's graph as plain numbers.

use rustc_hash::FxHashSet;

use super::trial::Trial;
use crate::memory::header::{CANDIDATE, EPHEMERON, Raw};
use crate::memory::space::Space;
use crate::{AnyNode, Tracer, Weak};

/// The nodes of a heap at one moment, numbered from zero, with the edges among them.
///
/// It keeps no node alive. Nodes that are half built or under [`Node::get_mut`](crate::Node::get_mut) are
/// left out, and so what they hold counts as held from outside.
pub struct Snapshot {
    nodes: Vec<Entry>,
    targets: Vec<u32>,
}

struct Entry {
    node: Weak<()>,
    /// Where the node's edges end in `targets`.
    edges_end: usize,
    count: u32,
    incoming: u32,
    candidate: bool,
    weak_entry: bool,
}

/// Lends each node's `scratch` to hold its index, and puts back what was there.
struct Numbering(Vec<(Raw, u32)>);

impl Numbering {
    fn index_of(&self, node: Raw) -> Option<u32> {
        let index = node.scratch.get();
        self.0.get(index as usize).is_some_and(|entry| entry.0 == node).then_some(index)
    }
}

impl Drop for Numbering {
    fn drop(&mut self) {
        self.0.iter().for_each(|(node, scratch)| node.scratch.set(*scratch));
    }
}

impl Snapshot {
    /// A weak-map entry needs both its map and its key, which plain edges cannot say. So, provided
    /// that no trial is running already, one finds the entries that have lost either, and the edge
    /// from the other is left out.
    pub(crate) fn of(space: &Space, may_try: bool) -> Self {
        let unreachable = match may_try && space.watchers.has_entries() {
            true => Trial::new(&[space]).find_unreachable(),
            false => FxHashSet::default(),
        };
        let is_lost_entry = |node: Raw| node.has(EPHEMERON) && unreachable.contains(&node);
        let mut numbering = Numbering(Vec::new());
        space.for_each_node(|node| {
            let index = u32::try_from(numbering.0.len()).expect("a heap has under 2^32 nodes");
            numbering.0.push((node, node.scratch.replace(index)));
        });
        let mut snapshot = Snapshot { nodes: Vec::new(), targets: Vec::new() };
        let mut tracer = Tracer::default();
        for &(node, _) in &numbering.0 {
            // SAFETY: the node was readable, and only `Trace` implementations have run since.
            unsafe { node.trace(&mut tracer) };
            for target in tracer.edges.drain(..) {
                match numbering.index_of(target) {
                    Some(_) if is_lost_entry(target) && !unreachable.contains(&node) => {}
                    Some(index) => snapshot.targets.push(index),
                    None if std::ptr::eq(target.space(), space) => {}
                    None => space.has_foreign_edges.set(true),
                }
            }
            snapshot.nodes.push(Entry {
                node: Weak::untyped(node),
                edges_end: snapshot.targets.len(),
                count: if is_lost_entry(node) { 0 } else { node.count.get() },
                incoming: 0,
                candidate: node.has(CANDIDATE),
                weak_entry: node.has(EPHEMERON),
            });
        }
        snapshot.targets.iter().for_each(|&index| snapshot.nodes[index as usize].incoming += 1);
        snapshot
    }

    pub(crate) fn raw(&self, index: usize) -> Raw {
        self.nodes[index].node.raw().expect("a snapshot's handles do not dangle")
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The indices of the nodes that node `index` holds handles to, once for each handle.
    pub fn edges(&self, index: usize) -> impl ExactSizeIterator<Item = usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.nodes[before].edges_end);
        self.targets[start..self.nodes[index].edges_end].iter().map(|&target| target as usize)
    }

    /// How many handles to node `index` there were.
    pub fn count(&self, index: usize) -> usize {
        self.nodes[index].count as usize
    }

    /// Whether node `index` had more handles than edges in the snapshot account for.
    pub fn is_root(&self, index: usize) -> bool {
        let Entry { count, incoming, .. } = self.nodes[index];
        count > incoming && (incoming == 0 || !self.is_weak_entry(index))
    }

    /// The indices of the roots.
    pub fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.is_root(index))
    }

    /// Whether the count of node `index` had fallen, under a policy that tracks candidates.
    pub fn is_candidate(&self, index: usize) -> bool {
        self.nodes[index].candidate
    }

    /// Whether node `index` holds a weak map's value, as [`AnyNode::is_weak_entry`].
    pub fn is_weak_entry(&self, index: usize) -> bool {
        self.nodes[index].weak_entry
    }

    /// The type of node `index`.
    pub fn type_name(&self, index: usize) -> &'static str {
        (self.raw(index).page().kind.name)()
    }

    /// A handle to node `index`, unless it has been freed.
    pub fn node(&self, index: usize) -> Option<AnyNode> {
        AnyNode::revive(self.raw(index))
    }
}
