//! The operands of machine instructions.

pub use super::description::Role;
use super::{PhysReg, Slot};
use crate::ir::GlobalId;

/// An operand of an [`Inst`](super::Inst).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Nothing: an address without an index, or flags.
    None,
    /// A register that is still to be allocated.
    Virtual {
        /// Which one.
        reg: VReg,
        /// What the instruction does with it.
        role: Role,
        /// Where it must be at this instruction.
        fixed: Option<PhysReg>,
    },
    /// A register of the processor.
    Reg(PhysReg),
    /// A number.
    Imm(i64),
    /// A block, or a place inside one.
    Label(Label),
    /// The address of a stack slot.
    Slot(Slot),
    /// The address of a symbol.
    Symbol(SymbolRef),
    /// The jump table, by position in its function, that lists where the instruction may go.
    Table(u32),
    /// Says that the instruction overwrites every register that a call may.
    CallClobbers,
}

impl Operand {
    /// A read of `reg`, from wherever the instruction's description allows.
    pub fn read(reg: VReg) -> Self {
        Self::Virtual { reg, role: Role::Use, fixed: None }
    }

    /// A read of `reg` from `place`.
    pub fn read_in(reg: VReg, place: PhysReg) -> Self {
        Self::Virtual { reg, role: Role::Use, fixed: Some(place) }
    }

    /// A write of `reg` to `place`.
    pub fn write_in(reg: VReg, place: PhysReg) -> Self {
        Self::Virtual { reg, role: Role::Def, fixed: Some(place) }
    }

    /// The register that the allocator chose.
    ///
    /// # Panics
    /// If this is anything else.
    #[inline]
    pub fn reg(self) -> PhysReg {
        match self {
            Self::Reg(reg) => reg,
            other => panic!("{other:?} is not a register"),
        }
    }

    /// The number.
    ///
    /// # Panics
    /// If this is anything else.
    #[inline]
    pub fn imm(self) -> i64 {
        match self {
            Self::Imm(value) => value,
            other => panic!("{other:?} is not a number"),
        }
    }
}

impl From<PhysReg> for Operand {
    fn from(reg: PhysReg) -> Self {
        Self::Reg(reg)
    }
}

/// A virtual register. It is written once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VReg(u32);

impl VReg {
    /// Stands for a register that is not known yet.
    pub(crate) const PLACEHOLDER: Self = Self(u32::MAX);

    pub(super) fn new(index: usize, bank: u8) -> Self {
        Self((index as u32) << 2 | u32::from(bank))
    }

    /// Its number, which is dense in its function.
    pub fn index(self) -> usize {
        self.0 as usize >> 2
    }

    /// The bank that it will be allocated in.
    pub fn bank(self) -> u8 {
        self.0 as u8 & 3
    }
}

/// Names a block of a function, or a place inside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub(super) u32);

impl Label {
    /// Its number, which is dense in its function.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something whose address the linker decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A global of the module.
    Global(GlobalId),
    /// A function of the runtime, by position among its function's [`externals`](super::Function::externals).
    External(u32),
    /// The function's constants and jump tables.
    Data,
}

/// What about a symbol an operand stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Its address.
    Direct,
    /// An address to call it at.
    Call,
    /// The address of the entry of the global offset table that holds its address.
    Got,
    /// Its distance from the thread pointer.
    ThreadOffset,
    /// The address of the entry of the global offset table that holds that distance.
    GotThreadOffset,
    /// The address of the argument with which `__tls_get_addr` finds it.
    ThreadLookup,
}

/// A symbol, plus a number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    /// The symbol.
    pub symbol: Symbol,
    /// The bytes added.
    pub offset: i32,
    /// What about it is meant.
    pub access: Access,
}

impl SymbolRef {
    /// The greatest distance from a symbol or slot that is sure to leave an address within reach.
    pub const MAX_OFFSET: i64 = 1 << 15;

    /// `symbol` itself.
    pub fn new(symbol: Symbol, access: Access) -> Self {
        Self { symbol, offset: 0, access }
    }
}
