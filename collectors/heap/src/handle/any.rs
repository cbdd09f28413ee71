//! A handle to a node of any type, for walking and inspecting graphs.

use std::any::TypeId;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::memory::header::{EPHEMERON, Raw, UNAVAILABLE, WATCHED, increment};
use crate::memory::release;
use crate::{Erased, Node, Trace, Tracer};

/// A counted handle to a node of any type. It compares and hashes by identity.
pub struct AnyNode(pub(crate) Raw);

/// One of a node's edges, from [`AnyNode::named_edges`].
#[derive(Clone, Debug)]
pub struct NamedEdge {
    /// The field that holds the handle, such as `next` or `body.entry`; empty if it has no name.
    pub field: String,
    /// The node that the handle points to.
    pub target: AnyNode,
}

impl AnyNode {
    /// A new handle to a node that may have none, unless it is dead or cannot be read.
    pub(crate) fn revive(node: Raw) -> Option<Self> {
        (!node.has(UNAVAILABLE)).then(|| {
            increment(&node.count);
            AnyNode(node)
        })
    }

    /// The full name of the type that the node was made with.
    pub fn type_name(&self) -> &'static str {
        (self.0.page().kind.name)()
    }

    /// Whether the node was made with type `T`.
    pub fn is<T: ?Sized + 'static>(&self) -> bool {
        self.0.page().kind.id == TypeId::of::<T>()
    }

    /// A typed handle, if the node was made with type `T`.
    pub fn downcast<T: 'static>(&self) -> Option<Node<T>> {
        // SAFETY: the slot holds a `T`, and our handle keeps `get_mut` from borrowing it.
        self.is::<T>().then(|| unsafe { Node::share(self.0.0.cast()) })
    }

    /// As [`Node::address`].
    pub fn address(&self) -> usize {
        self.0.0.addr().get()
    }

    /// The bytes that the node takes in its heap, header included.
    pub fn size(&self) -> usize {
        self.0.page().slot_size
    }

    /// The bytes of the buffers that its value owns.
    pub fn owned_bytes(&self) -> usize {
        self.0.owned_bytes()
    }

    /// The number of handles, including this one.
    pub fn strong_count(&self) -> usize {
        self.0.count.get() as usize
    }

    /// The number of weak handles.
    pub fn weak_count(&self) -> usize {
        self.0.weak.get() as usize
    }

    /// Whether the node holds a [`WeakMap`](crate::WeakMap)'s value. The map and the key each have
    /// an edge to it, and it lives only while both do.
    pub fn is_weak_entry(&self) -> bool {
        self.0.has(EPHEMERON)
    }

    /// What erased the node, if anything has.
    pub fn erased(&self) -> Option<Erased> {
        self.0.check_erased().err()
    }

    /// The nodes that this one holds handles to, once for each handle, in the order of its fields.
    pub fn edges(&self) -> Vec<AnyNode> {
        self.traced().edges.into_iter().filter_map(AnyNode::revive).collect()
    }

    /// What the node reports to inspection, whose order depends on no addresses.
    fn traced(&self) -> Tracer {
        let (node, mut tracer) = (self.0, Tracer::default());
        if !node.has(UNAVAILABLE) {
            // SAFETY: the flags say that the value can be read.
            unsafe { (node.page().kind.trace_named)(node, &mut tracer) };
        }
        if node.has(WATCHED) {
            tracer.field("(as a weak key)", |tracer| node.space().watchers.trace(node, tracer));
        }
        tracer
    }

    /// As [`Self::edges`], with the field that holds each.
    pub fn named_edges(&self) -> Vec<NamedEdge> {
        self.fields().0
    }

    /// The [named edges](Self::named_edges), and the fields that are not traced though their types
    /// could hold handles. One of those has no name if it is the whole value.
    pub fn fields(&self) -> (Vec<NamedEdge>, Vec<String>) {
        let tracer = self.traced();
        let mut paths = vec![Vec::new(); tracer.edges.len()];
        for (name, edges) in tracer.fields.into_iter().rev() {
            paths[edges].iter_mut().for_each(|path| path.push(name));
        }
        let named = |(target, path): (Raw, Vec<&str>)| {
            Some(NamedEdge { field: path.join("."), target: AnyNode::revive(target)? })
        };
        (
            tracer.edges.into_iter().zip(paths).filter_map(named).collect(),
            Vec::from_iter(tracer.untraced),
        )
    }
}

impl<T: ?Sized> From<Node<T>> for AnyNode {
    #[inline]
    fn from(node: Node<T>) -> Self {
        AnyNode(Raw(node.into_slot().cast()))
    }
}

impl<T: ?Sized> From<&Node<T>> for AnyNode {
    #[inline]
    fn from(node: &Node<T>) -> Self {
        node.clone().into()
    }
}

impl Clone for AnyNode {
    #[inline]
    fn clone(&self) -> Self {
        increment(&self.0.count);
        AnyNode(self.0)
    }
}

impl Drop for AnyNode {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: each handle owns one count, and the untyped release suits any node.
        unsafe { release::drop_count(self.0, || release::reached_zero_untyped(self.0)) };
    }
}

// SAFETY: a handle reports itself, once at most.
unsafe impl Trace for AnyNode {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        // An edge to a weak-map entry would make this one of the owners that it cannot outlive.
        if !self.is_weak_entry() {
            tracer.report(self.0);
        }
    }
}

impl PartialEq for AnyNode {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for AnyNode {}

impl Hash for AnyNode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Debug for AnyNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyNode({})", self.type_name())
    }
}
