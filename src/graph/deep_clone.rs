//! Copying a graph with its sharing and its cycles, without recursion.

use std::cell::RefCell;

use super::NodeMap;
use crate::{AnyNode, Node, Operation, Trace, Weak};

/// A type of node that a [`Cloner`] can copy.
///
/// A copy is built as the original was, in two steps. [`copy`](Self::copy) makes the value with the
/// edges that never change. [`link`](Self::link) then sets those that sit in cells, which is where
/// any cycle is closed.
///
/// ```
/// use unknot::graph::{Cloner, DeepClone, deep_clone};
/// use unknot::{Link, Node, Trace};
///
/// #[derive(Trace)]
/// struct Block {
///     dominator: Option<Node<Block>>,
///     next: Link<Block>,
/// }
///
/// impl DeepClone for Block {
///     fn copy(&self, cloner: &mut Cloner) -> Self {
///         let dominator = self.dominator.as_ref().map(|block| cloner.node(block));
///         Block { dominator, next: Link::default() }
///     }
///
///     fn link(&self, copy: &Node<Self>, cloner: &mut Cloner) {
///         copy.next.set(self.next.get().map(|block| cloner.node(&block)));
///     }
/// }
///
/// let entry = Node::new(Block { dominator: None, next: Link::default() });
/// let exit = Node::new(Block { dominator: Some(entry.clone()), next: entry.clone().into() });
/// entry.next.set(Some(exit.clone()));
///
/// let copy = deep_clone(&exit);
/// assert!(!Node::ptr_eq(&copy, &exit));
/// assert!(copy.dominator.as_ref().unwrap().next.points_to(&copy));
/// ```
pub trait DeepClone: Trace + Sized + 'static {
    /// Makes the copy's value, getting its unchanging edges from [`Cloner::node`].
    ///
    /// If some of their targets have no copy yet, the originals stand in, and the value is thrown
    /// away and made again later. So side effects, such as numbering the copy, belong in `link`.
    fn copy(&self, cloner: &mut Cloner) -> Self;

    /// Puts the copy's value in a node. An [`Operation`] overrides this with
    /// `Node::with_operands(copy, self.operands())`, and calls [`Cloner::link_operands`] in `link`.
    fn allocate(&self, copy: Self) -> Node<Self> {
        Node::new(copy)
    }

    /// Fills in the cells and lists of `copy`. It is called once for each node.
    fn link(&self, _copy: &Node<Self>, _cloner: &mut Cloner) {}
}

/// In a `Node<RefCell<T>>` every edge can change, so `T::copy` copies them all, cycles included,
/// and `T`'s other methods are not called.
impl<T: DeepClone + Clone> DeepClone for RefCell<T> {
    fn copy(&self, _: &mut Cloner) -> Self {
        self.clone()
    }

    fn link(&self, copy: &Node<Self>, cloner: &mut Cloner) {
        copy.replace(self.borrow().copy(cloner));
    }
}

/// A copy, in the thread's heap, of `root` and of all that it reaches.
pub fn deep_clone<T: DeepClone>(root: &Node<T>) -> Node<T> {
    Cloner::new().node(root)
}

/// Copies nodes into the thread's heap, each at most once, and remembers their copies.
///
/// Use one cloner for several roots that share nodes, or to [`substitute`](Self::substitute) some
/// nodes, as in inlining a function or unrolling a loop.
#[derive(Default)]
pub struct Cloner {
    /// `None` while the node waits for the copies that it needs.
    copies: NodeMap<AnyNode, Option<AnyNode>>,
    /// Nodes to copy, each above a node that needs it.
    wanted: Vec<Job>,
    unlinked: Vec<Job>,
    phase: Phase,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Copying,
    Linking,
}

/// A step to take on an original, which knows the original's type.
type Job = (AnyNode, fn(&mut Cloner, &AnyNode));

impl Cloner {
    /// A cloner that has copied nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses `replacement` as the copy of `original`. Give the same node twice to leave it shared.
    pub fn substitute<T>(&mut self, original: &Node<T>, replacement: &Node<T>) {
        self.copies.insert(original.into(), Some(replacement.into()));
    }

    /// The copy of `original`, if it has one.
    pub fn get<T: 'static>(&self, original: &Node<T>) -> Option<Node<T>> {
        self.copies.get(&original.into())?.as_ref()?.downcast()
    }

    /// The copy of `original`, made now if need be. Inside [`DeepClone`]'s methods it may not be
    /// linked yet.
    ///
    /// # Panics
    /// If [`DeepClone::copy`] follows a cycle, or leads back to its own node by a weak edge.
    pub fn node<T: DeepClone>(&mut self, original: &Node<T>) -> Node<T> {
        match self.copies.get(&original.into()) {
            Some(Some(copy)) => return copy.downcast().expect("a copy has its original's type"),
            Some(None) => panic!(
                "`DeepClone::copy` followed a cycle back to a `{}`; set one of its edges in `link`",
                std::any::type_name::<T>()
            ),
            None => self.wanted.push((original.into(), Self::try_copy::<T>)),
        }
        let phase = self.phase;
        if phase == Phase::Copying {
            return original.clone();
        }
        self.phase = Phase::Copying;
        while let Some((node, try_copy)) = self.wanted.pop() {
            try_copy(self, &node);
        }
        self.phase = Phase::Linking;
        if phase == Phase::Idle {
            while let Some((node, link)) = self.unlinked.pop() {
                link(self, &node);
            }
        }
        self.phase = phase;
        self.get(original).expect("it has just been copied")
    }

    /// A weak handle to the copy of what `original` points to, which is copied like any other node.
    pub fn weak<T: DeepClone>(&mut self, original: &Weak<T>) -> Weak<T> {
        original.upgrade().map_or_else(Weak::new, |node| Node::downgrade(&self.node(&node)))
    }

    /// Points each operand of `copy` at the copy of what it points to now.
    pub fn link_operands<T: DeepClone + Operation>(&mut self, copy: &Node<T>) {
        for index in 0..copy.operand_count() {
            let operand = copy.operand(index);
            copy.set_operand(index, (&self.node(&operand.node), operand.port));
        }
    }

    fn try_copy<T: DeepClone>(&mut self, node: &AnyNode) {
        if self.copies.get_or_insert_with(node, || None).is_some() {
            return;
        }
        let original = node.downcast::<T>().expect("the job was made for this node");
        let retry = self.wanted.len();
        self.wanted.push((node.clone(), Self::try_copy::<T>));
        let value = original.copy(self);
        if self.wanted.len() == retry + 1 {
            self.wanted.pop();
            self.substitute(&original, &original.allocate(value));
            self.unlinked.push((node.clone(), Self::link::<T>));
        }
    }

    fn link<T: DeepClone>(&mut self, node: &AnyNode) {
        let original = node.downcast::<T>().expect("the job was made for this node");
        original.link(&self.get(&original).expect("only copied nodes are linked"), self);
    }
}
