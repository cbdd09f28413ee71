//! Shortest paths from the roots.

use std::fmt;

use super::{Edge, Inspection, Reach, short_name};
use crate::type_names::names_of;
use crate::{Node, Weak};

/// A chain of nodes, each holding a handle to the next. It displays as
/// `Function.blocks -> Block.next (3 times) -> Block`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Each node but the last, with the field that leads on.
    pub hops: Vec<Hop>,
    /// The full name of the last node's type.
    pub end: &'static str,
}

/// A field of a type of node, such as one edge of a [`Path`]. It displays as `Block.next`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Hop {
    /// The full name of the type of the node that holds the handle.
    pub type_name: &'static str,
    /// The field that it is in; empty if that has no name.
    pub field: String,
}

impl Inspection {
    /// A shortest path from a root to `node`, which has no hops if the node is a root itself. There
    /// is none if the node is garbage, has been freed, or is not in the inspection.
    ///
    /// It takes a weak handle because a strong one would be a root: downgrade yours, and drop it
    /// before inspecting.
    pub fn path_to<T: ?Sized>(&self, node: &Weak<T>) -> Option<Path> {
        let index = *self.indices.get(&Node::address(&node.upgrade()?))?;
        (self.nodes[index].reach != Reach::Garbage).then(|| self.path_from_root(index))
    }

    /// A shortest path from a root to any node of type `T`, or of a cell around it.
    pub fn path_to_any<T: ?Sized>(&self) -> Option<Path> {
        let is_wanted =
            |&&index: &&usize| names_of::<T>().contains(&self.snapshot.type_name(index));
        self.reachable.iter().find(is_wanted).map(|&index| self.path_from_root(index))
    }

    pub(super) fn path_from_root(&self, end: usize) -> Path {
        self.path_back(end, |node| match self.nodes[node].reach {
            Reach::Through(edge) => Some(edge),
            Reach::Root | Reach::Garbage => None,
        })
    }

    /// The path to `end`, given the edge by which it enters each of its nodes but the first.
    pub(super) fn path_back(
        &self,
        end: usize,
        mut edge_into: impl FnMut(usize) -> Option<usize>,
    ) -> Path {
        let (mut hops, mut node) = (Vec::new(), end);
        while let Some(edge) = edge_into(node) {
            let Edge { source, field, .. } = self.edges[edge];
            let field = self.fields[field].clone();
            hops.push(Hop { type_name: self.snapshot.type_name(source), field });
            node = source;
        }
        hops.reverse();
        Path { hops, end: self.snapshot.type_name(end) }
    }
}

impl fmt::Display for Hop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dot = if self.field.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}", short_name(self.type_name), self.field)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for run in self.hops.chunk_by(Hop::eq) {
            run[0].fmt(f)?;
            if run.len() > 1 {
                write!(f, " ({} times)", run.len())?;
            }
            f.write_str(" -> ")?;
        }
        f.write_str(&short_name(self.end))
    }
}
