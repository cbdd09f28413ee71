//! What can be told of the bits of a value, by looking a little way into its operands.

use crate::dag::{Op, Value, ValueType};

const MAX_DEPTH: u32 = 4;

/// Whether this is a scalar integer of at most 64 bits.
pub(super) fn is_small_int(ty: ValueType) -> bool {
    ty.is_scalar_int() && ty.bits() <= 64
}

impl Value {
    /// The bits that may be one. All of them, unless this is a scalar integer of at most 64 bits.
    pub fn possible_ones(&self) -> u64 {
        self.possible_ones_within(MAX_DEPTH)
    }

    fn possible_ones_within(&self, depth: u32) -> u64 {
        use Op::*;
        let all = self.ty().mask();
        let of = |index| self.operand(index).possible_ones_within(depth - 1);
        let up_to_highest = |ones: u64| u64::MAX.checked_shr(ones.leading_zeros()).unwrap_or(0);
        let count = || self.operand(1).number().filter(|count| (0..64).contains(count));
        all & match (self.op(), self.number()) {
            _ if !is_small_int(self.ty()) => u64::MAX,
            (_, Some(number)) => number as u64,
            (SetCC, _) => 1,
            (ZextLoad, _) => self.memory().map_or(all, |memory| memory.ty.mask()),
            (Ctpop | Ctlz | Cttz, _) => up_to_highest(self.ty().bits().into()),
            _ if depth == 0 => all,
            (And, _) => of(0) & of(1),
            (Or | Xor, _) => of(0) | of(1),
            (Add, _) => of(0).checked_add(of(1)).map_or(all, up_to_highest),
            (UMin, _) => up_to_highest(of(0).min(of(1))),
            (URem, _) => up_to_highest(of(1)),
            (UDiv, _) => up_to_highest(of(0)),
            (Shl, _) => count().map_or(all, |count| of(0) << count),
            (Srl, _) => count().map_or_else(|| up_to_highest(of(0)), |count| of(0) >> count),
            (ZeroExtend | Truncate, _) => of(0),
            (SelectCC, _) => of(2) | of(3),
            _ => all,
        }
    }

    /// How many of the highest bits are sure to be equal, the sign among them.
    pub fn sign_bits(&self) -> u32 {
        self.sign_bits_within(MAX_DEPTH)
    }

    fn sign_bits_within(&self, depth: u32) -> u32 {
        use Op::*;
        let bits = self.ty().bits();
        let of = |index| self.operand(index).sign_bits_within(depth - 1);
        let count = || self.operand(1).number().map(|count| count as u32);
        let known = match (self.op(), self.number()) {
            _ if !is_small_int(self.ty()) => 1,
            (_, Some(number)) => (number ^ number >> 63).leading_zeros() - (64 - bits),
            (SextLoad, _) => self.memory().map_or(1, |memory| bits - memory.ty.bits() + 1),
            _ if depth == 0 => 1,
            (Truncate, _) => of(0).saturating_sub(self.operand_type(0).bits() - bits),
            (SignExtend, _) => bits - self.operand_type(0).bits() + of(0),
            (Sra, _) => of(0).saturating_add(count().unwrap_or(0)),
            (Shl, _) => count().map_or(1, |count| of(0).saturating_sub(count)),
            (Or | Xor | SMin | SMax, _) => of(0).min(of(1)),
            (SelectCC, _) => of(2).min(of(3)),
            _ => self.possible_ones_within(depth).leading_zeros() - (64 - bits),
        };
        known.clamp(1, bits)
    }
}
