//! Removing debug information.

use rustc_hash::FxHashMap;

use super::Linked;
use crate::Node;
use crate::ir::metadata::{
    Blueprint, Builder, Context, Item, MetadataNode, NodeKind, Part, Progress, Shape, Storage,
};

/// The tuples of a graph, described without the debug nodes in them. Its keys keep the old nodes
/// alive, so that no address is met twice.
#[derive(Default)]
struct WithoutDebugNodes(FxHashMap<Item, Progress>);

impl Blueprint for WithoutDebugNodes {
    type Id = Node<MetadataNode>;

    fn progress(&mut self, tuple: &Self::Id) -> &mut Progress {
        self.0.entry(tuple.into()).or_default()
    }

    fn describe(
        &mut self,
        _: &mut Context,
        tuple: &Self::Id,
        parts: &mut Vec<Part<Self::Id>>,
    ) -> (Shape, Storage) {
        parts.extend(tuple.items().filter_map(|item| match item {
            Item::Node(node) => (node.kind() == NodeKind::Tuple).then_some(Part::Described(node)),
            other => Some(Part::Ready(other)),
        }));
        (Shape::TUPLE, tuple.storage())
    }
}

impl Linked<'_> {
    /// Removes every debug node, record and location. What only they reached becomes garbage.
    pub fn strip_debug(&mut self) {
        self.has_debug_info = false;
        self.named.retain(|name, _| !name.starts_with("llvm.dbg.") && name != "llvm.gcov");
        let mut builder = Builder::new(WithoutDebugNodes::default());
        let mut strip = |node: &mut Node<MetadataNode>| {
            if node.kind() != NodeKind::Tuple {
                return false;
            }
            let old = std::mem::replace(node, builder.build(&mut self.context, &node.clone()));
            // A loop that had only locations to say is left with nothing but itself.
            let is_emptied = node.items().len() == 1
                && old.items().len() > 1
                && node.item(0) == Item::from(&*node);
            !is_emptied
        };
        self.named.values_mut().for_each(|nodes| nodes.retain_mut(&mut strip));
        self.roots.iter_mut().for_each(|roots| roots.0.retain_mut(|(_, node)| strip(node)));
    }
}
