//! The nodes of the DAG, and handles to them.

use std::cell::Cell;
use std::fmt;

use super::{Condition, Memory, Op, Payload, ValueType, Values};
use crate::machine::{Origin, SymbolRef};
use crate::{Node, Operands, Operation, Reading, Trace};

/// The port of a use that reads a node's value.
pub(super) const DATA: u16 = 0;
/// The port of a use that only has to come after a node.
pub(super) const CHAIN: u16 = 1;

/// A node of a [`Dag`](super::Dag). Read it through a [`Value`].
#[derive(Trace)]
pub struct DagNode {
    /// The chain, if there is one, and then the rest.
    #[trace(operands)]
    operands: Operands<DagNode, 3>,
    #[trace(skip)]
    pub(super) label: NodeLabel,
    pub(super) id: u32,
    #[trace(skip)]
    pub(super) origin: Origin,
    /// The hash that it is interned under, or 0.
    pub(super) hash: Cell<u32>,
    pub(super) has_changed: Cell<bool>,
}

/// All that tells a node from others with the same operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeLabel {
    pub op: Op,
    pub has_chain: bool,
    pub ty: ValueType,
    pub payload: Payload,
}

impl NodeLabel {
    /// Whether the node has an effect, or else sees one that may not be repeated or dropped.
    pub fn is_effect(&self) -> bool {
        match self.payload {
            Payload::Memory(memory) if self.op.is_load() => memory.is_volatile,
            _ => self.has_chain && self.op != Op::Register,
        }
    }

    /// The port that the operand at `position` uses, counting the chain.
    pub fn port(&self, position: usize) -> u16 {
        if self.op == Op::Merge || (self.has_chain && position == 0) { CHAIN } else { DATA }
    }
}

impl DagNode {
    pub(super) fn new(label: NodeLabel, id: u32, origin: Origin, hash: u32) -> Self {
        Self {
            operands: Operands::new(),
            label,
            id,
            origin,
            hash: Cell::new(hash),
            has_changed: Cell::new(false),
        }
    }
}

/// A handle to a node. It stands for the node's value and, if the node is chained, for the chain
/// after it. Equal handles are the same node.
#[derive(Clone)]
pub struct Value(pub(super) Node<DagNode>);

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Node::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Value {}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "t{}", self.id())
    }
}

impl Value {
    /// What the node does.
    #[inline]
    pub fn op(&self) -> Op {
        self.0.label.op
    }

    /// The type of its value.
    #[inline]
    pub fn ty(&self) -> ValueType {
        self.0.label.ty
    }

    /// Its constants.
    #[inline]
    pub fn payload(&self) -> Payload {
        self.0.label.payload
    }

    /// Its creation number, which is dense in its DAG.
    #[inline]
    pub fn id(&self) -> usize {
        self.0.id as usize
    }

    /// The instruction of the IR that it was made for.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.0.origin
    }

    /// Whether it has left its DAG.
    #[inline]
    pub fn is_erased(&self) -> bool {
        Node::is_erased(&self.0)
    }

    /// Whether one of its inputs has been replaced since it was made.
    #[inline]
    pub fn has_changed(&self) -> bool {
        self.0.has_changed.get()
    }

    /// Whether it takes a chain.
    #[inline]
    pub fn has_chain(&self) -> bool {
        self.0.label.has_chain
    }

    /// The chain that it takes.
    ///
    /// # Panics
    /// If it takes none.
    #[inline]
    pub fn chain(&self) -> Self {
        assert!(self.has_chain(), "{:?} takes no chain", self.op());
        Self(self.0.operand(0).node)
    }

    /// The number of its operands, apart from chains.
    #[inline]
    pub fn operand_count(&self) -> usize {
        if self.op() == Op::Merge {
            0
        } else {
            self.0.operand_count() - usize::from(self.has_chain())
        }
    }

    /// One of those operands.
    #[inline]
    pub fn operand(&self, index: usize) -> Self {
        Self(self.0.operand(index + usize::from(self.has_chain())).node)
    }

    /// The type of one of those operands.
    #[inline]
    pub fn operand_type(&self, index: usize) -> ValueType {
        self.0.peek_operand(index + usize::from(self.has_chain()), &Reading::begin()).label.ty
    }

    /// Its operands, apart from chains.
    #[inline]
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..self.operand_count()).map(|index| self.operand(index))
    }

    /// Its chains and operands.
    #[inline]
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.0.operands().map(|operand| Self(operand.node))
    }

    /// Calls `visit` with the id of each input and whether it is an effect, touching no counts.
    #[inline]
    pub(super) fn peek_inputs(&self, mut visit: impl FnMut(usize, bool)) {
        let reading = Reading::begin();
        for position in 0..self.0.operand_count() {
            let input = self.0.peek_operand(position, &reading);
            visit(input.id as usize, input.label.is_effect());
        }
    }

    /// The nodes that use it, as a value or as a chain.
    pub fn users(&self) -> impl Iterator<Item = Self> {
        self.0.uses().map(|it| Self(it.user))
    }

    /// The nodes that use its value.
    pub(super) fn readers(&self) -> impl Iterator<Item = Self> {
        self.0.uses().filter(|it| it.port == DATA).map(|it| Self(it.user))
    }

    /// Whether exactly one operand reads its value.
    #[inline]
    pub fn has_one_use(&self) -> bool {
        if self.has_chain() { self.0.port_use_count(DATA, 2) == 1 } else { self.0.has_one_use() }
    }

    /// Whether it has an effect, or else sees one that may not be repeated or dropped.
    #[inline]
    pub fn is_effect(&self) -> bool {
        self.0.label.is_effect()
    }

    /// Its value, if it is a scalar integer constant.
    #[inline]
    pub fn number(&self) -> Option<i64> {
        match self.payload() {
            Payload::Number(number) if self.op() == Op::Constant => Some(number),
            _ => None,
        }
    }

    /// Its first operand and the value of its second, if it does `op` with a constant.
    #[inline]
    pub fn as_op_with_number(&self, op: Op) -> Option<(Self, i64)> {
        let number = (self.op() == op).then(|| self.operand(1).number())??;
        Some((self.operand(0), number))
    }

    /// An address as a value and a constant, which may be 0.
    #[inline]
    pub fn base_and_offset(&self) -> (Self, i64) {
        self.as_op_with_number(Op::Add).unwrap_or_else(|| (self.clone(), 0))
    }

    /// The parts of a legalised value: those that it joins, or else itself.
    pub(super) fn parts(&self) -> Values {
        if self.op() == Op::Join { self.operands().collect() } else { Values::from([self.clone()]) }
    }

    /// The value of a legalised integer constant, or `u32::MAX` if it is larger.
    pub(super) fn joined_number(&self) -> Option<u32> {
        self.parts().iter().rev().try_fold(0_u32, |high, limb| {
            let low = limb.number()? as u64 & limb.ty().mask();
            Some(
                (u128::from(high) << limb.ty().bits() | u128::from(low))
                    .try_into()
                    .unwrap_or(u32::MAX),
            )
        })
    }

    /// Whether it adds a constant to a value from another block, as a loop's counter does.
    pub(super) fn is_step(&self) -> bool {
        self.as_op_with_number(Op::Add)
            .is_some_and(|(old, _)| old.op() == Op::Register && !old.has_chain())
    }

    /// The comparison that it makes.
    #[inline]
    pub fn condition(&self) -> Option<Condition> {
        match self.payload() {
            Payload::Condition(condition) | Payload::Branch(condition, ..) => Some(condition),
            _ => None,
        }
    }

    /// How it touches memory.
    #[inline]
    pub fn memory(&self) -> Option<Memory> {
        match self.payload() {
            Payload::Memory(memory) => Some(memory),
            _ => None,
        }
    }

    /// The symbol that it names.
    #[inline]
    pub fn symbol(&self) -> Option<SymbolRef> {
        match self.payload() {
            Payload::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }
}
