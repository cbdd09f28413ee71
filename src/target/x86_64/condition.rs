//! The conditions that instructions test the flags for.

use crate::dag::Condition;
use crate::machine::Operand;

/// A condition, by the number that is added to opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flags(pub u8);

impl Flags {
    pub const BELOW: Self = Self(2);
    pub const EQUAL: Self = Self(4);
    pub const ABOVE: Self = Self(7);
    pub const PARITY: Self = Self(10);
    pub const LESS: Self = Self(12);
    pub const GREATER: Self = Self(15);
    /// Equal, and no parity. It and its inverse take two jumps, so only `BRANCH` has them.
    pub const ORDERED_EQUAL: Self = Self(16);

    const NAMES: [&str; 16] =
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"];

    /// The flags that show `condition` after `cmp` or `ucomis`. `None` for the conditions on floats
    /// whose operands must first change places.
    pub fn showing(condition: Condition) -> Option<Self> {
        use Condition::*;
        Some(match condition {
            Eq | FUeq => Self::EQUAL,
            Slt => Self::LESS,
            Sgt => Self::GREATER,
            Ult | FUlt => Self::BELOW,
            Ugt | FOgt => Self::ABOVE,
            FUno => Self::PARITY,
            FOeq => Self::ORDERED_EQUAL,
            FOlt | FOle | FUgt | FUge => return None,
            _ => Self::showing(condition.inverse())?.inverse(),
        })
    }

    pub fn of(operand: Operand) -> Self {
        Self(operand.imm() as u8)
    }

    pub fn inverse(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }
}

impl From<Flags> for Operand {
    fn from(flags: Flags) -> Self {
        Self::Imm(flags.0.into())
    }
}

pub(super) fn after_compare(condition: Operand) -> Operand {
    Flags::showing(Condition::of(condition)).expect("lowering has exchanged the operands").into()
}

/// For comparing a bit with zero.
pub(super) fn after_bit_test(condition: Operand) -> Operand {
    if condition.imm() == Condition::Ne as i64 { Flags::BELOW } else { Flags::BELOW.inverse() }
        .into()
}
