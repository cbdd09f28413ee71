//! Making, uniquing, replacing and resolving metadata nodes.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::cycle::Cycle;
use super::node::Shape;
use super::{Field, Item, MetadataNode, NodeKind, Storage, Text};
use crate::Node;
use crate::graph::{Components, Interner};

/// A node, and the position among its operands of another.
type Use = (Node<MetadataNode>, u32);

/// What is tracked about a node until it is resolved.
struct Waiting {
    node: Node<MetadataNode>,
    /// It may list nodes that have since been replaced.
    uses: SmallVec<Use, 1>,
    unresolved_operands: u32,
}

/// Temporaries were left when everything was to be resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{count} temporary metadata nodes were never replaced")]
pub struct TemporariesRemain {
    /// How many.
    pub count: usize,
}

/// The tables that make equal metadata one. Nodes are made in the thread's heap.
///
/// It keeps no resolved node alive. It does hold each unresolved one, so that what merges never
/// depends on when a collector runs. Items of one context must not be given to another.
///
/// ```
/// use unknot::ir::metadata::{Context, Item};
///
/// let mut context = Context::new();
/// let empty = context.tuple([]);
/// let outer = context.tuple([Item::from(&empty)]);
///
/// // The same two nodes arrive again, the outer one first.
/// let later = context.temporary();
/// let copy = context.tuple([Item::from(&later)]);
/// context.resolve_settled();
/// assert!(!copy.is_resolved());
///
/// context.replace(&later, &empty);
/// assert_eq!(Item::from(copy).current(), Item::from(outer));
/// ```
#[derive(Default)]
pub struct Context {
    texts: Interner<Text>,
    uniqued: Interner<MetadataNode>,
    /// One node of each resolved cycle of uniqued nodes, by the hash of the whole cycle.
    cycles: Interner<MetadataNode>,
    made: u32,
    temporaries: Vec<Waiting>,
    /// The other unresolved nodes.
    waiting: Vec<Waiting>,
    /// Uses of nodes that have been replaced.
    stale: Vec<Use>,
    /// Nodes whose last unresolved operand has gone.
    ready: Vec<Node<MetadataNode>>,
}

impl Context {
    /// A context with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    fn text(&mut self, bytes: &[u8]) -> Node<Text> {
        let make = || Node::new(Text(bytes.into()));
        self.texts.find_or_insert(FxBuildHasher.hash_one(bytes), |text| text.bytes() == bytes, make)
    }

    /// A string.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> Item {
        Item::String(self.text(bytes.as_ref()))
    }

    /// A constant with its type, spelled as in the IR: `i32 7`.
    pub fn value(&mut self, spelling: &str) -> Item {
        Item::Value(self.text(spelling.as_bytes()))
    }

    /// The uniqued tuple of `items`.
    pub fn tuple(&mut self, items: impl IntoIterator<Item = Item>) -> Node<MetadataNode> {
        self.make(Shape::TUPLE, Storage::Uniqued, items)
    }

    /// The uniqued node of `kind` with these entries: fields in any order, or the items of a list.
    ///
    /// # Panics
    /// If the kind has fields, and an entry is not for one of them or repeats another.
    pub fn uniqued(
        &mut self,
        kind: NodeKind,
        entries: impl IntoIterator<Item = (Option<Field>, Item)>,
    ) -> Node<MetadataNode> {
        let mut items = Vec::new();
        self.make(Shape::arrange(kind, entries, &mut items), Storage::Uniqued, items)
    }

    /// Like [`uniqued`](Self::uniqued), but a new node that never merges with another.
    ///
    /// # Panics
    /// If the kind has fields, and an entry is not for one of them or repeats another.
    pub fn distinct(
        &mut self,
        kind: NodeKind,
        entries: impl IntoIterator<Item = (Option<Field>, Item)>,
    ) -> Node<MetadataNode> {
        let mut items = Vec::new();
        self.make(Shape::arrange(kind, entries, &mut items), Storage::Distinct, items)
    }

    /// A node that stands for another until it is [replaced](Self::replace).
    pub fn temporary(&mut self) -> Node<MetadataNode> {
        self.make(Shape::TUPLE, Storage::Temporary, [])
    }

    pub(crate) fn make(
        &mut self,
        shape: Shape,
        storage: Storage,
        items: impl IntoIterator<Item = Item>,
    ) -> Node<MetadataNode> {
        let items: SmallVec<Item, 4> = items.into_iter().map(Item::current).collect();
        let terms = items.iter().enumerate().map(|(position, item)| item.hash_at(position));
        let hash = terms.fold(shape.hash(), u64::wrapping_add);
        if storage == Storage::Uniqued
            && let Some(equal) = self.find(hash, shape, &items)
        {
            return equal;
        }
        let node = Node::new(MetadataNode {
            items: RefCell::new(items),
            shape,
            storage: Cell::new(storage),
            hash: Cell::new(hash),
            serial: self.made,
            waiting: Cell::new(MetadataNode::RESOLVED),
        });
        self.made = self.made.wrapping_add(1);
        if storage == Storage::Uniqued {
            self.uniqued.insert(hash, &node);
        }
        let items = node.items.borrow();
        let unresolved =
            items.iter().zip(0..).filter(|&(item, position)| self.track(item, &node, position));
        let unresolved_operands = unresolved.count() as u32;
        drop(items);
        if unresolved_operands > 0 || storage == Storage::Temporary {
            let list = self.list_for(&node);
            node.waiting.set(list.len() as u32);
            list.push(Waiting { node: node.clone(), uses: SmallVec::new(), unresolved_operands });
        }
        node
    }

    fn find(&self, hash: u64, shape: Shape, items: &[Item]) -> Option<Node<MetadataNode>> {
        self.uniqued.find(hash, |node| node.shape == shape && **node.items.borrow() == *items)
    }

    /// The list that `node` has its position in while it is unresolved.
    fn list_for(&mut self, node: &MetadataNode) -> &mut Vec<Waiting> {
        if node.storage() == Storage::Temporary { &mut self.temporaries } else { &mut self.waiting }
    }

    /// Notes that `user` holds `item` at `position`, if that is unresolved. Returns whether it is.
    fn track(&mut self, item: &Item, user: &Node<MetadataNode>, position: u32) -> bool {
        let Some(node) = item.node() else { return false };
        let note =
            |waiting: usize| self.list_for(node)[waiting].uses.push((user.clone(), position));
        node.waiting_position().map(note).is_some()
    }

    /// Stops tracking `node`, and returns its uses.
    fn untrack(&mut self, node: &MetadataNode) -> SmallVec<Use, 1> {
        let Some(position) = node.waiting_position() else { return SmallVec::new() };
        let list = self.list_for(node);
        let uses = list.swap_remove(position).uses;
        if let Some(moved) = list.get(position) {
            moved.node.waiting.set(position as u32);
        }
        node.waiting.set(MetadataNode::RESOLVED);
        uses
    }

    /// Makes every use of `temporary` a use of `replacement`. Users that become equal to another
    /// node merge into it, and so on; those that no longer reach a temporary or a cycle resolve.
    ///
    /// # Panics
    /// If `temporary` is not a temporary, or is its own replacement.
    pub fn replace(&mut self, temporary: &Node<MetadataNode>, replacement: impl Into<Item>) {
        let replacement = replacement.into().current();
        assert_eq!(temporary.storage(), Storage::Temporary, "only a temporary can be replaced");
        assert_ne!(replacement, temporary.into(), "a temporary cannot replace itself");
        self.retire(temporary, replacement);
        self.propagate();
    }

    /// Takes `node` out of the graph, and queues its uses to be given `successor`.
    fn retire(&mut self, node: &Node<MetadataNode>, successor: Item) {
        let uses = self.untrack(node);
        self.stale.extend(uses);
        node.storage.set(Storage::Replaced);
        node.items.replace(SmallVec::from_iter([successor]));
    }

    /// Updates stale uses until none is left. Only then is it safe to resolve anything, since a
    /// resolved node's users could not be told of a merge.
    fn propagate(&mut self) {
        while let Some((user, position)) = self.stale.pop() {
            if user.storage() != Storage::Replaced {
                self.update(&user, position);
            }
        }
        while let Some(node) = self.ready.pop() {
            self.untrack(&node).into_iter().for_each(|(user, _)| self.operand_resolved(user));
        }
    }

    fn update(&mut self, user: &Node<MetadataNode>, position: u32) {
        let (index, is_uniqued) = (position as usize, user.storage() == Storage::Uniqued);
        let old = user.item(index);
        let new = old.clone().current();
        let hash =
            user.hash.get().wrapping_sub(old.hash_at(index)).wrapping_add(new.hash_at(index));
        let old_hash = user.hash.replace(hash);
        user.items.borrow_mut()[index] = new.clone();
        if is_uniqued {
            self.uniqued.remove(old_hash, user);
            let equal = self.find(hash, user.shape, &user.items.borrow());
            match equal {
                Some(equal) => return self.retire(user, equal.into()),
                None => self.uniqued.insert(hash, user),
            }
        }
        if !self.track(&new, user, position) {
            self.operand_resolved(user.clone());
        }
    }

    fn operand_resolved(&mut self, user: Node<MetadataNode>) {
        if let Some(position) = user.waiting_position() {
            let remaining = &mut self.waiting[position].unresolved_operands;
            *remaining -= 1;
            if *remaining == 0 {
                self.ready.push(user);
            }
        }
    }

    /// Resolves every node that reaches no temporary, cycles included, and leaves the rest able to
    /// merge. A cycle of uniqued nodes that equals an earlier one merges into it first.
    ///
    /// It takes time in proportion to the number of unresolved nodes, temporaries aside.
    pub fn resolve_settled(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let blocked = self.reaching_temporaries();
        let nodes: Vec<_> = self.waiting.iter().map(|waiting| waiting.node.clone()).collect();
        let can_merge = |position: &usize| {
            !blocked[*position] && nodes[*position].storage() == Storage::Uniqued
        };
        let components = Components::of_indices(nodes.len(), |position| {
            let operands =
                can_merge(&position).then(|| nodes[position].items()).into_iter().flatten();
            operands.filter_map(|item| item.node()?.waiting_position()).filter(can_merge)
        });
        // What a cycle refers to comes before it, and so has already merged with all that it can.
        for members in components.cycles() {
            self.merge_cycle(Cycle::new(members.iter().map(|&position| nodes[position].clone())));
        }
        let settled = nodes.into_iter().zip(blocked).filter(|(_, blocked)| !blocked);
        self.ready.extend(settled.map(|(node, _)| node));
        self.propagate();
    }

    /// Resolves every node.
    ///
    /// # Errors
    /// If temporaries remain. The nodes that reach none are resolved all the same.
    pub fn resolve_all(&mut self) -> Result<(), TemporariesRemain> {
        self.resolve_settled();
        match self.temporaries.len() {
            0 => Ok(()),
            count => Err(TemporariesRemain { count }),
        }
    }

    /// For each waiting node, whether it reaches a temporary.
    fn reaching_temporaries(&self) -> Vec<bool> {
        let mut reaches = vec![false; self.waiting.len()];
        let is_temporary =
            |item: Item| item.node().is_some_and(|it| it.storage() == Storage::Temporary);
        let uses_one = |&position: &usize| self.waiting[position].node.items().any(is_temporary);
        let mut work: Vec<usize> = (0..self.waiting.len()).filter(uses_one).collect();
        while let Some(position) = work.pop() {
            if !std::mem::replace(&mut reaches[position], true) {
                work.extend(
                    self.waiting[position]
                        .uses
                        .iter()
                        .filter_map(|(user, _)| user.waiting_position()),
                );
            }
        }
        reaches
    }

    /// Merges `cycle` into an equal one, or else records it.
    fn merge_cycle(&mut self, mut cycle: Cycle) {
        let (anchor, hash) = cycle.canonical_start();
        let mut twins = None;
        self.cycles.find(hash, |known| {
            twins = cycle.match_with(anchor, known);
            twins.is_some()
        });
        let Some(twins) = twins else { return self.cycles.insert(hash, &cycle.members()[anchor]) };
        let twins = cycle.align(twins);
        for (member, twin) in cycle.members().iter().zip(twins) {
            self.uniqued.remove(member.hash.get(), member);
            self.retire(member, twin.into());
        }
        self.propagate();
    }

    /// The number of nodes that are not resolved, temporaries included.
    pub fn unresolved_count(&self) -> usize {
        self.temporaries.len() + self.waiting.len()
    }
}
