//! Ordered lists of nodes, such as the instructions of a block.
//!
//! The parent embeds a [`List`] and each item embeds [`Links`]. All links own their targets, so a
//! list is a cycle that a collection frees. An item cannot be left dangling: [`unlink`] returns a
//! [`Detached`], which is either inserted again or erases the item when it is dropped.
//!
//! ```
//! use unknot::graph::list::{self, Links, List, Listed};
//! use unknot::{Node, Trace};
//!
//! #[derive(Trace, Default)]
//! struct Block {
//!     code: List<Instruction>,
//! }
//!
//! #[derive(Trace)]
//! struct Instruction {
//!     name: &'static str,
//!     links: Links<Instruction>,
//! }
//!
//! impl Listed for Instruction {
//!     type Parent = Block;
//!     fn links(&self) -> &Links<Self> {
//!         &self.links
//!     }
//!     fn list(block: &Block) -> &List<Self> {
//!         &block.code
//!     }
//! }
//!
//! let new = |name| Node::new(Instruction { name, links: Links::new() });
//! let (block, pseudo) = (Node::new(Block::default()), new("pseudo"));
//! list::push_back(&block, &pseudo);
//! list::push_back(&block, new("ret"));
//!
//! for instruction in &block.code {
//!     if instruction.name == "pseudo" {
//!         list::insert_before(&instruction, new("load"));
//!         drop(list::unlink(&instruction, "expand")); // or `list::erase`
//!     }
//! }
//! assert_eq!(block.code.iter().map(|i| i.name).collect::<Vec<_>>(), ["load", "ret"]);
//! assert_eq!(Node::check_not_erased(&pseudo).unwrap_err().pass, "expand");
//! ```

use std::cell::Cell;
use std::ops::Deref;
use std::{fmt, ptr};

use crate::{Link, Node, NodeRef, Portable, Reading, Trace};

/// A type of node that is kept in its parent's [`List`].
pub trait Listed: Trace + Sized + 'static {
    /// The type that has the list.
    type Parent;

    /// The item's links.
    fn links(&self) -> &Links<Self>;

    /// The parent's list.
    fn list(parent: &Self::Parent) -> &List<Self>;

    /// Marks an unlinked item as erased by `pass`. An item with operands overrides this to call
    /// [`uses::erase`](super::uses::erase) instead, which also takes them off their use lists.
    fn erase(item: &Node<Self>, pass: &'static str) {
        Node::mark_erased(item, pass);
    }

    /// The node whose list the item is in.
    #[inline]
    fn parent(&self) -> Option<Node<Self::Parent>> {
        self.links().parent.get()
    }

    /// The item after this one.
    #[inline]
    fn next(&self) -> Option<Node<Self>> {
        self.links().neighbours[FORWARD].get()
    }

    /// The item before this one.
    #[inline]
    fn previous(&self) -> Option<Node<Self>> {
        self.links().neighbours[BACKWARD].get()
    }
}

/// Indices of an item's neighbours, and of the ends that a walk in each direction starts from.
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The field that makes a node an item of a list.
#[derive(Trace, Portable)]
pub struct Links<T: Listed> {
    neighbours: [Link<T>; 2],
    parent: Link<T::Parent>,
    /// Whether a [`Detached`] owns the item.
    detached: Cell<bool>,
}

impl<T: Listed> Links<T> {
    /// The links of an item that is in no list yet.
    #[inline]
    pub fn new() -> Self {
        Links {
            neighbours: Default::default(),
            parent: Link::default(),
            detached: Cell::new(false),
        }
    }
}

impl<T: Listed> Default for Links<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Listed> fmt::Debug for Links<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.parent.is_some() { "(linked)" } else { "(unlinked)" })
    }
}

/// The field that gives a node a list of items. This module's functions change it.
#[derive(Trace, Portable)]
pub struct List<T> {
    ends: [Link<T>; 2],
    length: Cell<usize>,
    detached: Cell<usize>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        List { ends: Default::default(), length: Cell::new(0), detached: Cell::new(0) }
    }
}

impl<T: Listed> List<T> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.length.get()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first item.
    pub fn first(&self) -> Option<Node<T>> {
        self.ends[FORWARD].get()
    }

    /// The last item.
    pub fn last(&self) -> Option<Node<T>> {
        self.ends[BACKWARD].get()
    }

    /// Whether `item` is in this list.
    #[inline]
    pub fn contains(&self, item: &T) -> bool {
        let reading = Reading::begin();
        item.links().parent.peek(&reading).is_some_and(|parent| ptr::eq(T::list(&parent), self))
    }

    /// How many items were unlinked from this list and have been neither inserted nor erased. A
    /// verifier expects none between passes.
    pub fn detached_count(&self) -> usize {
        self.detached.get()
    }

    /// The items, in either direction. The list may be edited along the way: see [`Iter`].
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { list: self, upcoming: [self.first(), self.last()], returned: [None, None] }
    }

    /// The items in order, without touching their counts. It follows each link as it finds it.
    #[inline]
    pub fn peek_all<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = NodeRef<'a, T>> {
        let next =
            |&item: &NodeRef<'a, T>| NodeRef::value(item).links().neighbours[FORWARD].peek(reading);
        std::iter::successors(self.ends[FORWARD].peek(reading), next)
    }

    /// The link that leads in `direction` from `item`, or into the list if there is no item.
    #[inline]
    fn link_from<'a>(&'a self, item: Option<&'a Node<T>>, direction: usize) -> &'a Link<T> {
        item.map_or(&self.ends[direction], |item| &item.links().neighbours[direction])
    }
}

impl<T: Listed + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// Walks a list, fetching each item before it returns the one ahead of it. So the current item may
/// be removed, and items inserted beside it are not visited.
///
/// Removing the next item instead is fine too; removing both panics. To move later items within
/// the list, collect the items first: the walk would follow them there.
pub struct Iter<'a, T> {
    list: &'a List<T>,
    upcoming: [Option<Node<T>>; 2],
    returned: [Option<Node<T>>; 2],
}

impl<T: Listed> Iter<'_, T> {
    #[inline]
    fn step(&mut self, direction: usize) -> Option<Node<T>> {
        let mut item = self.upcoming[direction].take()?;
        if !self.list.contains(&item) {
            let returned = self.returned[direction].as_ref();
            let resumable = returned.is_none_or(|returned| self.list.contains(returned));
            assert!(resumable, "an iterator's current and next items both left its list");
            item = self.list.link_from(returned, direction).get()?;
        }
        let opposite = &mut self.upcoming[1 - direction];
        if opposite.take_if(|last| Node::ptr_eq(last, &item)).is_none() {
            self.upcoming[direction] = item.links().neighbours[direction].get();
        }
        self.returned[direction] = Some(item.clone());
        Some(item)
    }
}

impl<T: Listed> Iterator for Iter<'_, T> {
    type Item = Node<T>;

    #[inline]
    fn next(&mut self) -> Option<Node<T>> {
        self.step(FORWARD)
    }
}

impl<T: Listed> DoubleEndedIterator for Iter<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Node<T>> {
        self.step(BACKWARD)
    }
}

impl<'a, T: Listed> IntoIterator for &'a List<T> {
    type Item = Node<T>;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

/// An item that has been unlinked. Insert it again, or drop it to erase it.
#[must_use = "dropping it erases the item; `list::erase` says so more clearly"]
pub struct Detached<T: Listed> {
    item: Node<T>,
    origin: Node<T::Parent>,
    /// The pass to erase it on behalf of, until it is inserted.
    pass: Option<&'static str>,
}

impl<T: Listed> Deref for Detached<T> {
    type Target = Node<T>;

    fn deref(&self) -> &Node<T> {
        &self.item
    }
}

impl<T: Listed> Drop for Detached<T> {
    fn drop(&mut self) {
        self.item.links().detached.set(false);
        T::list(&self.origin).detached.update(|count| count - 1);
        // A pass that panics may have left uses of the item, and erasing it would panic again.
        if let Some(pass) =
            self.pass.filter(|_| !Node::is_erased(&self.item) && !std::thread::panicking())
        {
            T::erase(&self.item, pass);
        }
    }
}

/// What can be inserted: a node that has never been in a list, or a [`Detached`] one.
pub trait Insert<T> {
    /// The node to insert.
    fn into_item(self) -> Node<T>;
}

impl<T> Insert<T> for Node<T> {
    #[inline]
    fn into_item(self) -> Node<T> {
        self
    }
}

impl<T> Insert<T> for &Node<T> {
    #[inline]
    fn into_item(self) -> Node<T> {
        self.clone()
    }
}

impl<T: Listed> Insert<T> for Detached<T> {
    fn into_item(mut self) -> Node<T> {
        self.pass = None;
        self.item.clone()
    }
}

/// Adds `item` at the end of `parent`'s list.
///
/// # Panics
/// If the item is erased, in a list, or owned by a [`Detached`]; as do all that insert.
#[inline]
#[track_caller]
pub fn push_back<T: Listed>(parent: &Node<T::Parent>, item: impl Insert<T>) {
    insert(parent, None, BACKWARD, item.into_item());
}

/// Adds `item` at the start of `parent`'s list.
#[inline]
#[track_caller]
pub fn push_front<T: Listed>(parent: &Node<T::Parent>, item: impl Insert<T>) {
    insert(parent, None, FORWARD, item.into_item());
}

/// Adds `item` just before `anchor`, which must be in a list.
#[inline]
#[track_caller]
pub fn insert_before<T: Listed>(anchor: &Node<T>, item: impl Insert<T>) {
    insert(&parent_of(anchor), Some(anchor), BACKWARD, item.into_item());
}

/// Adds `item` just after `anchor`, which must be in a list.
#[inline]
#[track_caller]
pub fn insert_after<T: Listed>(anchor: &Node<T>, item: impl Insert<T>) {
    insert(&parent_of(anchor), Some(anchor), FORWARD, item.into_item());
}

/// Takes `item` out of its list on behalf of `pass`.
///
/// # Panics
/// If it is erased, or in no list.
#[track_caller]
pub fn unlink<T: Listed>(item: &Node<T>, pass: &'static str) -> Detached<T> {
    let origin = remove(item);
    item.links().detached.set(true);
    T::list(&origin).detached.update(|count| count + 1);
    Detached { item: item.clone(), origin, pass: Some(pass) }
}

/// Takes `item` out of its list, and erases it on behalf of `pass`.
///
/// # Panics
/// If it is erased already, or in no list.
#[track_caller]
pub fn erase<T: Listed>(item: &Node<T>, pass: &'static str) {
    remove(item);
    T::erase(item, pass);
}

/// Moves `first` and all the items after it to the end of `destination`'s list.
///
/// # Panics
/// If `first` is erased, or in no list.
#[track_caller]
pub fn split_off<T: Listed>(first: &Node<T>, destination: &Node<T::Parent>) {
    if Node::ptr_eq(&parent_of(first), destination) {
        return;
    }
    let mut cursor = Some(first.clone());
    while let Some(item) = cursor {
        cursor = item.next();
        remove(&item);
        push_back(destination, item);
    }
}

#[inline]
#[track_caller]
fn parent_of<T: Listed>(item: &Node<T>) -> Node<T::Parent> {
    Node::assert_not_erased(item);
    item.parent().expect("the item is in no list")
}

/// Puts `item` next to `anchor` in `direction`. The handles that the old neighbours held to each
/// other move into the item, so no count falls.
#[inline]
#[track_caller]
fn insert<T: Listed>(
    parent: &Node<T::Parent>,
    anchor: Option<&Node<T>>,
    direction: usize,
    item: Node<T>,
) {
    let (list, links) = (T::list(parent), item.links());
    Node::assert_not_erased(&item);
    assert!(links.parent.is_none(), "the item is in a list already");
    assert!(!links.detached.get(), "the item is owned by a `Detached`; insert that instead");
    links.parent.set(Some(parent.clone()));
    let beyond = list.link_from(anchor, direction).replace(Some(item.clone()));
    let back = list.link_from(beyond.as_ref(), 1 - direction).replace(Some(item.clone()));
    links.neighbours[direction].set(beyond);
    links.neighbours[1 - direction].set(back);
    list.length.update(|length| length + 1);
}

#[track_caller]
fn remove<T: Listed>(item: &Node<T>) -> Node<T::Parent> {
    let (parent, links) = (parent_of(item), item.links());
    let list = T::list(&parent);
    let [next, previous] = links.neighbours.each_ref().map(Link::take);
    list.link_from(previous.as_ref(), FORWARD).set(next.clone());
    list.link_from(next.as_ref(), BACKWARD).set(previous);
    links.parent.set(None);
    list.length.update(|length| length - 1);
    parent
}
