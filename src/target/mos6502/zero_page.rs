//! The cells: bytes of memory that no pointer of the program reaches.
//!
//! Those below [`PRIVATE`] lie at the top of the zero page, at the same place in every module. The
//! rest are each function's own, and lie lower in the zero page for as long as it has room.

use std::ops::Range;

use super::td;
use crate::machine::PhysReg;

/// The number of a cell.
pub(super) type Cell = u32;

/// The most bytes in an integer that one pseudo-instruction computes.
pub(super) const MAX_BYTES: usize = 16;

/// The registers that all functions share.
const REGISTERS: Cell = td::S0.encoding() as Cell;
/// An address that is not in a pair of registers.
pub(super) const POINTER: Cell = REGISTERS;
/// The first operand of a helper, and a quotient or shifted value.
pub(super) const LEFT: Cell = POINTER + 2;
/// The second operand of a helper.
pub(super) const RIGHT: Cell = LEFT + MAX_BYTES as Cell;
/// A product or a remainder.
pub(super) const RESULT: Cell = RIGHT + MAX_BYTES as Cell;
const TEMPORARY: Cell = RESULT + MAX_BYTES as Cell;
/// The cells that hold nothing from one pseudo-instruction to the next.
pub(super) const SCRATCH: Range<Cell> = POINTER..TEMPORARY + 4;
/// The first of a function's private registers.
pub(super) const PRIVATE: Cell = SCRATCH.end;
/// The first of the spill slots of a static frame.
pub(super) const SPILLS: Cell = PRIVATE + PhysReg::PER_BANK as Cell - REGISTERS;

/// What assembly calls the shared cells from each number on.
pub(super) const NAMES: [(&str, Cell); 7] = [
    ("r", td::R0.encoding() as Cell),
    ("p", td::P0.encoding() as Cell),
    ("pointer", POINTER),
    ("left", LEFT),
    ("right", RIGHT),
    ("result", RESULT),
    ("temporary", TEMPORARY),
];

/// The runtime's variables, which follow the shared cells, with their sizes.
pub(super) const VARIABLES: [(&str, u32); 3] = [("fp", 2), ("parked", 2), ("squares", 8)];

/// The address of cell 0. The last byte of the page stays free, since `jmp ($ff)` goes astray.
pub(super) const START: u32 = 0xFF - PRIVATE - VARIABLES[0].1 - VARIABLES[1].1 - VARIABLES[2].1;
/// The bytes that cc65's own runtime takes.
pub(super) const CC65_BYTES: u32 = 26;
/// The bytes that are left for private cells.
pub(super) const ROOM: u32 = START - CC65_BYTES;

/// The cell that `reg` is.
pub(super) fn cell_of(reg: PhysReg) -> Cell {
    match Cell::from(reg.encoding()) {
        shared @ ..REGISTERS => shared,
        private => PRIVATE + private - REGISTERS,
    }
}
