//! What a node holds besides its operands.

use super::{Condition, ValueType};
use crate::ir::AtomicOrdering;
use crate::machine::{Label, Slot, SymbolRef, VReg};

/// The constants of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payload {
    /// Nothing.
    None,
    /// A number, or the bits of one.
    Number(i64),
    /// A symbol.
    Symbol(SymbolRef),
    /// A stack slot.
    Slot(Slot),
    /// A virtual register.
    Register(VReg),
    /// A comparison.
    Condition(Condition),
    /// A comparison, the block to go to if it holds, and the other block.
    Branch(Condition, Label, Label),
    /// How memory is touched.
    Memory(Memory),
    /// A function of the C library, by its name for `double`.
    Math(&'static &'static str),
    /// The position of a part, a jump table, a shuffle's mask, a machine instruction or a frame.
    Index(u32),
}

/// How a node touches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    /// The type of what lies there.
    pub ty: ValueType,
    /// The logarithm of its alignment in bytes.
    pub align_log2: u8,
    /// Whether the access must happen exactly as written.
    pub is_volatile: bool,
    /// Whether it never changes, so that it may be read at any time.
    pub is_invariant: bool,
    /// The ordering, if the access is atomic.
    pub ordering: Option<AtomicOrdering>,
    /// What an atomic update does.
    pub update: Option<Update>,
}

impl Memory {
    /// An ordinary access.
    pub fn new(ty: ValueType, align: u64) -> Self {
        let align_log2 = align.trailing_zeros() as u8;
        Self {
            ty,
            align_log2,
            is_volatile: false,
            is_invariant: false,
            ordering: None,
            update: None,
        }
    }

    /// An ordinary access at an address that is aligned to the size of `ty`.
    pub fn aligned(ty: ValueType) -> Self {
        Self::new(ty, ty.bytes().next_power_of_two().into())
    }

    /// The alignment in bytes.
    pub fn align(self) -> u64 {
        1 << self.align_log2
    }

    /// The access to a value of type `ty` at `offset` bytes into this one.
    pub fn part(self, ty: ValueType, offset: u64) -> Self {
        Self { ty, align_log2: (self.align() | offset).trailing_zeros() as u8, ..self }
    }
}

/// What an atomic update makes of the value in memory and its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Update {
    /// The operand.
    Exchange,
    /// Their sum.
    Add,
    /// Their common bits.
    And,
    /// The bits of either.
    Or,
    /// The bits of just one.
    Xor,
    /// All but their common bits.
    Nand,
    /// The lesser, as signed numbers.
    SMin,
    /// The greater, as signed numbers.
    SMax,
    /// The lesser, as unsigned numbers.
    UMin,
    /// The greater, as unsigned numbers.
    UMax,
    /// Their sum, as floats.
    FAdd,
}

impl Update {
    /// Every update, each at the position that its number gives.
    pub const ALL: [Self; 11] = {
        use Update::*;
        [Exchange, Add, And, Or, Xor, Nand, SMin, SMax, UMin, UMax, FAdd]
    };
}
