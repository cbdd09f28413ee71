//! The ways to compare two values.

/// A comparison. Of those on floats, the ordered ones (`FO..`) are false if either side is a NaN,
/// and the unordered ones (`FU..`) are true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, as signed numbers.
    Slt,
    /// Less or equal, as signed numbers.
    Sle,
    /// Greater, as signed numbers.
    Sgt,
    /// Greater or equal, as signed numbers.
    Sge,
    /// Less, as unsigned numbers.
    Ult,
    /// Less or equal, as unsigned numbers.
    Ule,
    /// Greater, as unsigned numbers.
    Ugt,
    /// Greater or equal, as unsigned numbers.
    Uge,
    /// Equal.
    FOeq,
    /// Less or greater.
    FOne,
    /// Less.
    FOlt,
    /// Less or equal.
    FOle,
    /// Greater.
    FOgt,
    /// Greater or equal.
    FOge,
    /// Neither is a NaN.
    FOrd,
    /// Equal or unordered.
    FUeq,
    /// Not equal.
    FUne,
    /// Less or unordered.
    FUlt,
    /// Not greater.
    FUle,
    /// Greater or unordered.
    FUgt,
    /// Not less.
    FUge,
    /// Either is a NaN.
    FUno,
}

use Condition::*;

impl Condition {
    /// The condition that an instruction has as an immediate `operand`.
    pub fn of(operand: crate::machine::Operand) -> Self {
        Self::ALL[operand.imm() as usize]
    }

    /// Every condition, each at the position that its number gives.
    pub const ALL: [Self; 24] = [
        Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge, FOeq, FOne, FOlt, FOle, FOgt, FOge, FOrd,
        FUeq, FUne, FUlt, FUle, FUgt, FUge, FUno,
    ];

    /// The condition that holds exactly where this one does not.
    pub fn inverse(self) -> Self {
        self.partner(&[
            (Eq, Ne),
            (Slt, Sge),
            (Sle, Sgt),
            (Ult, Uge),
            (Ule, Ugt),
            (FOeq, FUne),
            (FOne, FUeq),
            (FOlt, FUge),
            (FOle, FUgt),
            (FOgt, FUle),
            (FOge, FUlt),
            (FOrd, FUno),
        ])
    }

    /// The same test, for operands that have changed places.
    pub fn swapped(self) -> Self {
        self.partner(&[
            (Slt, Sgt),
            (Sle, Sge),
            (Ult, Ugt),
            (Ule, Uge),
            (FOlt, FOgt),
            (FOle, FOge),
            (FUlt, FUgt),
            (FUle, FUge),
        ])
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        let mut both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.find(|&(one, _)| one == self).map_or(self, |(_, other)| other)
    }

    /// The same test on unsigned integers.
    pub fn unsigned(self) -> Self {
        match self {
            Slt => Ult,
            Sle => Ule,
            Sgt => Ugt,
            Sge => Uge,
            other => other,
        }
    }

    /// Whether it orders signed integers.
    pub fn is_signed(self) -> bool {
        self != self.unsigned()
    }

    /// Whether it only asks if integers are equal.
    pub fn is_equality(self) -> bool {
        matches!(self, Eq | Ne)
    }

    /// Whether it holds of two integers that are sign-extended from one width. `None` if it
    /// compares floats.
    pub fn holds(self, a: i64, b: i64) -> Option<bool> {
        let order = if self.is_signed() { a.cmp(&b) } else { (a as u64).cmp(&(b as u64)) };
        match self.unsigned() {
            Eq => Some(order.is_eq()),
            Ne => Some(order.is_ne()),
            Ult => Some(order.is_lt()),
            Ule => Some(order.is_le()),
            Ugt => Some(order.is_gt()),
            Uge => Some(order.is_ge()),
            _ => None,
        }
    }
}
