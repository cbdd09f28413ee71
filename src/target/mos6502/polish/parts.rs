//! The parts of the processor that an instruction reads and writes.

use crate::machine::Description;
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::listing::Line;
use crate::target::mos6502::td::{AND_A, EOR, LABEL, ORA};

/// A set of parts, numbered as in `instructions.td`.
pub(super) type Parts = u8;

pub(super) const A: Parts = 1;
pub(super) const X: Parts = 2;
pub(super) const Y: Parts = 4;
pub(super) const CARRY: Parts = 8;
pub(super) const SIGN_AND_ZERO: Parts = 16;
pub(super) const ARGUMENT: Parts = 64;
pub(super) const WORLD: Parts = 128;

pub(super) struct Effects {
    pub reads: Parts,
    pub writes: Parts,
}

impl Line {
    pub(super) fn effects(&self, description: &Description) -> Effects {
        if self.opcode == LABEL {
            return Effects { reads: 0, writes: WORLD };
        }
        if self.only_tests_a() {
            return Effects { reads: A, writes: SIGN_AND_ZERO };
        }
        let [reads, writes] =
            [0, 1].map(|index| match description[self.opcode].encoding_values[index] as Parts {
                parts if parts & ARGUMENT != 0 && self.arg == Arg::IMPLIED => parts & !ARGUMENT | A,
                parts => parts,
            });
        let index = match self.arg.0 {
            Mode::Indexed => X,
            Mode::Indirect | Mode::Stack => Y,
            _ => 0,
        };
        Effects { reads: reads | index, writes }
    }

    /// Whether it sets the sign and zero flags by A, and does nothing else.
    pub(super) fn only_tests_a(&self) -> bool {
        matches!((self.opcode, self.arg.as_number()), (ORA | EOR, Some(0)) | (AND_A, Some(0xFF)))
    }
}
