//! The operands of pseudo-instructions.

use smallvec::SmallVec;

use super::td;
use crate::dag::Condition;
use crate::machine::{Access, Opcode, Operand, Operands, Role, Slot, Symbol, SymbolRef, VReg};

/// An operand of a pseudo-instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Byte {
    /// A register, virtual or allocated.
    Register(Operand),
    Number(u8),
    /// The low half of an address that has no registers in it.
    Low(Address),
    /// The high half of one.
    High(Address),
    /// What lies at an address.
    Memory(Address),
    /// No byte at all: a label, a callee or a spill slot.
    Other(Operand),
}

/// The operands of a pseudo-instruction.
pub(super) type Bytes = SmallVec<Byte, 4>;

/// `base + index + offset`, where the index is an unsigned byte in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub base: Base,
    pub index: Option<Operand>,
    pub offset: i16,
}

/// Where an address counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Zero,
    Symbol(Symbol),
    Slot(Slot),
    /// Two registers. Such an address has an index, or an offset below 256, but not both.
    Pointer(Operand, Operand),
}

impl Address {
    pub fn of(base: Base) -> Self {
        Self { base, index: None, offset: 0 }
    }

    pub fn plus(self, bytes: i16) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl Byte {
    pub const ZERO: Self = Self::Number(0);

    /// Reads the operands that [`write`](Self::write) gives. They begin with `None` where a byte
    /// takes several.
    pub fn read(mut operands: &[Operand]) -> Bytes {
        let mut bytes = Bytes::new();
        while let [first, rest @ ..] = operands {
            operands = rest;
            bytes.push(match (*first, rest) {
                (Operand::None, &[kind, base, high, index, offset, ref rest @ ..]) => {
                    operands = rest;
                    let base = match base {
                        Operand::None => Base::Zero,
                        Operand::Symbol(symbol) => Base::Symbol(symbol.symbol),
                        Operand::Slot(slot) => Base::Slot(slot),
                        low => Base::Pointer(low, high),
                    };
                    let index = Some(index).filter(|&index| index != Operand::None);
                    let address = Address { base, index, offset: offset.imm() as i16 };
                    [Self::Low, Self::High, Self::Memory][kind.imm() as usize](address)
                }
                (Operand::Virtual { .. } | Operand::Reg(_), _) => Self::Register(*first),
                (Operand::Imm(number), _) => Self::Number(number as u8),
                (other, _) => Self::Other(other),
            });
        }
        bytes
    }

    pub fn write(bytes: &[Self]) -> Operands {
        let mut operands = Operands::new();
        for &byte in bytes {
            let (kind, address) = match byte {
                Self::Register(operand) | Self::Other(operand) => {
                    operands.push(operand);
                    continue;
                }
                Self::Number(number) => {
                    operands.push(Operand::Imm(number.into()));
                    continue;
                }
                Self::Low(address) => (0, address),
                Self::High(address) => (1, address),
                Self::Memory(address) => (2, address),
            };
            let none = Operand::None;
            let (base, high) = match address.base {
                Base::Zero => (none, none),
                Base::Symbol(it) => (Operand::Symbol(SymbolRef::new(it, Access::Direct)), none),
                Base::Slot(slot) => (Operand::Slot(slot), none),
                Base::Pointer(low, high) => (low, high),
            };
            let (index, offset) = (address.index.unwrap_or(none), address.offset.into());
            operands.extend([none, Operand::Imm(kind), base, high, index, Operand::Imm(offset)]);
        }
        operands
    }

    /// The registers that it names.
    pub fn registers(self) -> impl Iterator<Item = Operand> {
        let found = match self {
            Self::Register(reg) => [Some(reg), None, None],
            Self::Memory(Address { base: Base::Pointer(low, high), index, .. }) => {
                [Some(low), Some(high), index]
            }
            Self::Memory(address) => [address.index, None, None],
            _ => [None; 3],
        };
        found.into_iter().flatten()
    }

    /// The virtual register that it is, if it has `role`.
    pub fn virtual_register(self, wanted: Role) -> Option<VReg> {
        match self {
            Self::Register(Operand::Virtual { reg, role, .. }) if role == wanted => Some(reg),
            _ => None,
        }
    }

    pub fn number(self) -> Option<u8> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Number(_) | Self::Low(_) | Self::High(_))
    }
}

/// The comparison in a `SET`, `SELECT` or `BRANCH`.
#[derive(Clone, Copy)]
pub(super) struct Test<'a> {
    pub condition: Condition,
    pub a: &'a [Byte],
    pub b: &'a [Byte],
}

impl<'a> Test<'a> {
    /// Parts the operands of such an instruction: its results, its comparison, and what follows.
    pub fn parse(opcode: Opcode, bytes: &'a [Byte]) -> Option<(&'a [Byte], Self, &'a [Byte])> {
        let count = bytes.iter().position(|byte| byte.number().is_some())?;
        let following = match opcode {
            td::SET => 0,
            td::SELECT => 2 * count,
            td::BRANCH => 2,
            _ => return None,
        };
        let condition = Condition::ALL[usize::from(bytes[count].number()?)];
        let (sides, rest) = bytes[count + 1..].split_at(bytes.len() - count - 1 - following);
        let (a, b) = sides.split_at(sides.len() / 2);
        Some((&bytes[..count], Self { condition, a, b }, rest))
    }

    /// Its operands.
    pub fn bytes(self) -> impl Iterator<Item = Byte> {
        [Byte::Number(self.condition as u8)].into_iter().chain(self.a.iter().chain(self.b).copied())
    }
}
