//! The operands of the processor's instructions.

use super::zero_page::Cell;
use crate::machine::{Access, Function, Label, Operand, SymbolRef};

/// An addressing mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// No operand; or A, for a shift.
    Implied,
    /// `#number`
    Number,
    /// `#<address`
    Low,
    /// `#>address`
    High,
    /// A cell.
    Cell,
    /// `address`: any other memory, a label or a callee.
    Absolute,
    /// `address,x`
    Indexed,
    /// `(cell),y`
    Indirect,
    /// `(sp),y` or `(fp),y`
    Stack,
    /// `(cell)`, for a jump.
    Vector,
}

impl Mode {
    const ALL: [Self; 10] = {
        use Mode::*;
        [Implied, Number, Low, High, Cell, Absolute, Indexed, Indirect, Stack, Vector]
    };
}

/// An operand with its addressing mode. The value is a number, a symbol or a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arg(pub Mode, pub Operand);

impl Arg {
    pub const IMPLIED: Self = Self(Mode::Implied, Operand::None);

    pub fn number(number: u8) -> Self {
        Self(Mode::Number, Operand::Imm(number.into()))
    }

    pub fn cell(cell: Cell) -> Self {
        Self::through(Mode::Cell, cell)
    }

    pub fn through(mode: Mode, cell: Cell) -> Self {
        Self(mode, Operand::Imm(cell.into()))
    }

    pub fn label(label: Label) -> Self {
        Self(Mode::Absolute, Operand::Label(label))
    }

    /// A byte of something that the runtime or the function's own text defines.
    pub fn external(function: &mut Function, name: &str, offset: i32) -> Self {
        let symbol = SymbolRef { symbol: function.external(name), offset, access: Access::Direct };
        Self(Mode::Absolute, Operand::Symbol(symbol))
    }

    /// The argument that an instruction's operands start with.
    pub fn read(operands: &[Operand]) -> Self {
        Self(Mode::ALL[operands[0].imm() as usize], operands[1])
    }

    pub fn operands(self) -> [Operand; 2] {
        [Operand::Imm(self.0 as i64), self.1]
    }

    pub fn as_number(self) -> Option<u8> {
        (self.0 == Mode::Number).then(|| self.1.imm() as u8)
    }

    pub fn as_cell(self) -> Option<Cell> {
        (self.0 == Mode::Cell).then(|| self.1.imm() as Cell)
    }

    pub fn as_label(self) -> Option<Label> {
        match self.1 {
            Operand::Label(label) => Some(label),
            _ => None,
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self.0, Mode::Number | Mode::Low | Mode::High)
    }

    /// Whether it names memory other than a cell.
    pub fn is_memory(self) -> bool {
        matches!(self.0, Mode::Absolute | Mode::Indexed | Mode::Indirect | Mode::Stack)
    }

    /// Whether the two may name one byte of such memory.
    pub fn may_alias(self, other: Self) -> bool {
        match (self, other) {
            (
                Self(Mode::Absolute, Operand::Symbol(a)),
                Self(Mode::Absolute, Operand::Symbol(b)),
            ) => a.symbol != b.symbol || a.offset == b.offset,
            _ => self.is_memory() && other.is_memory(),
        }
    }
}
