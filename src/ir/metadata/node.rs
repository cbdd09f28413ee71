//! The nodes of the metadata graph.

use std::cell::{Cell, RefCell};
use std::fmt;

use smallvec::SmallVec;

use super::{DwarfName, Field, NodeKind};
use crate::{Node, Trace};

/// A number, truth value or named constant in a debug node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Trace)]
#[trace(leaf)]
pub enum Literal {
    /// An integer from 0 up.
    Unsigned(u64),
    /// An integer below 0.
    Negative(i64),
    /// `true` or `false`.
    Bool(bool),
    /// A named constant, such as `DW_TAG_member`.
    Name(DwarfName),
    /// The bits of a `flags` or `spFlags` field.
    Flags(u32),
}

/// A run of bytes that a [`Context`](super::Context) holds only once.
#[derive(Debug, Trace)]
pub struct Text(pub(super) Box<[u8]>);

impl Text {
    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// An operand of a [`MetadataNode`]. Within one context, `==` compares in constant time.
#[derive(Clone, Debug, Default, Trace)]
pub enum Item {
    /// `null`
    #[default]
    Null,
    /// A node.
    Node(Node<MetadataNode>),
    /// A string.
    String(Node<Text>),
    /// A constant as the IR spells it, such as `i32 7`.
    Value(Node<Text>),
    /// What only debug nodes hold.
    Literal(Literal),
}

impl Item {
    /// The node, if this is one.
    pub fn node(&self) -> Option<&Node<MetadataNode>> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }

    /// What this stands for now: a node that was replaced, or merged into its equal, leads on to
    /// what took its place. The operands of nodes are always current; other handles may not be.
    #[must_use]
    pub fn current(mut self) -> Self {
        while let Self::Node(node) = &self
            && node.storage() == Storage::Replaced
        {
            self = node.item(0);
        }
        self
    }

    /// What tells this from other items.
    fn identity(&self) -> (u8, u64) {
        match self {
            Self::Null => (0, 0),
            Self::Node(node) => (1, Node::address(node) as u64),
            Self::String(text) => (2, Node::address(text) as u64),
            Self::Value(text) => (3, Node::address(text) as u64),
            Self::Literal(Literal::Unsigned(number)) => (4, *number),
            Self::Literal(Literal::Negative(number)) => (5, *number as u64),
            Self::Literal(Literal::Bool(truth)) => (6, u64::from(*truth)),
            Self::Literal(Literal::Name(name)) => (7, name.position().into()),
            Self::Literal(Literal::Flags(bits)) => (8, u64::from(*bits)),
        }
    }

    /// What this adds to the hash of a node that holds it at `position`. A node's hash is a sum,
    /// so changing one operand of a wide node takes constant time.
    pub(super) fn hash_at(&self, position: usize) -> u64 {
        let (tag, bits) = self.identity();
        mix(mix(position as u64, tag.into()), bits)
    }
}

/// Combines two numbers so that sums of the results rarely collide.
pub(super) fn mix(state: u64, input: u64) -> u64 {
    let product =
        u128::from(state ^ 0x243f_6a88_85a3_08d3) * u128::from(input ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Item {}

impl std::hash::Hash for Item {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl From<Node<MetadataNode>> for Item {
    fn from(node: Node<MetadataNode>) -> Self {
        Self::Node(node)
    }
}

impl From<&Node<MetadataNode>> for Item {
    fn from(node: &Node<MetadataNode>) -> Self {
        Self::Node(node.clone())
    }
}

impl From<Literal> for Item {
    fn from(literal: Literal) -> Self {
        Self::Literal(literal)
    }
}

/// What gives a node its identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Trace)]
#[trace(leaf)]
pub enum Storage {
    /// Its content: there is only one node with these operands.
    Uniqued,
    /// Itself: it never merges with another.
    Distinct,
    /// Nothing yet: it stands for something that is still to come.
    Temporary,
    /// It is no longer in the graph. [`Item::current`] finds what took its place.
    Replaced,
}

/// The kind of a node, and which of that kind's fields it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Trace)]
#[trace(leaf)]
pub(crate) struct Shape {
    pub kind: NodeKind,
    /// A bit for each of the kind's fields. The operands are in the same order.
    pub fields: u32,
}

impl Shape {
    pub const TUPLE: Self = Self { kind: NodeKind::Tuple, fields: 0 };

    /// The shape of a node with these entries, whose operands it appends in order to `operands`.
    ///
    /// # Panics
    /// If the kind has fields, and an entry is not for one of them or repeats another.
    pub fn arrange<T>(
        kind: NodeKind,
        entries: impl IntoIterator<Item = (Option<Field>, T)>,
        operands: &mut Vec<T>,
    ) -> Self {
        let (rules, start, mut fields) = (kind.fields(), operands.len(), 0_u32);
        for (field, operand) in entries {
            if rules.is_empty() {
                operands.push(operand);
                continue;
            }
            let bit = rules
                .iter()
                .position(|rule| Some(rule.field) == field)
                .map(|position| 1 << position);
            let bit: u32 = bit
                .filter(|bit| fields & bit == 0)
                .expect("each field is the kind's, and is given once");
            operands.insert(start + (fields & (bit - 1)).count_ones() as usize, operand);
            fields |= bit;
        }
        Self { kind, fields }
    }

    pub fn hash(self) -> u64 {
        mix(self.kind as u64, self.fields.into())
    }

    /// The field of each operand in turn; `None` for ever if the node is a list.
    pub fn operand_fields(self) -> impl Iterator<Item = Option<Field>> {
        let rules = self.kind.fields().iter().enumerate();
        let present = rules.filter(move |(position, _)| self.fields >> position & 1 != 0);
        present.map(|(_, rule)| Some(rule.field)).chain(std::iter::repeat(None))
    }
}

/// A tuple or a debug node. Only its [`Context`](super::Context) makes and changes it.
#[derive(Trace)]
pub struct MetadataNode {
    /// Four are enough for a location, and most nodes are locations.
    pub(crate) items: RefCell<SmallVec<Item, 4>>,
    pub(crate) shape: Shape,
    pub(super) storage: Cell<Storage>,
    pub(super) hash: Cell<u64>,
    /// How many nodes its context had made before it, modulo 2^32.
    pub(super) serial: u32,
    /// Its position among the context's unresolved nodes.
    pub(super) waiting: Cell<u32>,
}

impl MetadataNode {
    pub(super) const RESOLVED: u32 = u32::MAX;

    /// What the node is. A temporary counts as a tuple.
    pub fn kind(&self) -> NodeKind {
        self.shape.kind
    }

    /// What gives the node its identity.
    pub fn storage(&self) -> Storage {
        self.storage.get()
    }

    /// Whether the node is known to reach no temporary. It then never changes again, and its
    /// uses are not tracked.
    pub fn is_resolved(&self) -> bool {
        self.waiting.get() == Self::RESOLVED && self.storage() != Storage::Replaced
    }

    /// The operands in order.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> + ExactSizeIterator {
        (0..self.items.borrow().len()).map(|position| self.item(position))
    }

    /// The operand at `position`; null if there is none.
    pub fn item(&self, position: usize) -> Item {
        self.items.borrow().get(position).cloned().unwrap_or_default()
    }

    /// A field of a debug node; null if it is absent.
    pub fn get(&self, field: Field) -> Item {
        let position =
            self.shape.operand_fields().map_while(|found| found).position(|found| found == field);
        position.map_or(Item::Null, |position| self.item(position))
    }

    pub(super) fn waiting_position(&self) -> Option<usize> {
        Some(self.waiting.get())
            .filter(|&position| position != Self::RESOLVED)
            .map(|position| position as usize)
    }
}

/// Shows only the node itself, since its operands may go on for millions of nodes.
impl fmt::Debug for MetadataNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?} of {}", self.storage(), self.kind(), self.items().len())
    }
}
