//! `bits` values, which are packed into their handle when narrow and known.

use super::{Kind, Op, Store, Ty, Val};
use smallvec::SmallVec;

/// Bits under construction, least significant first.
pub type BitVals = SmallVec<Val, 64>;

/// The bits of a `bits` value.
#[derive(Clone, Copy)]
pub enum BitsView<'a> {
    Packed { width: usize, value: u32 },
    Listed(&'a [Val]),
}

impl BitsView<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Packed { width, .. } => width,
            Self::Listed(bits) => bits.len(),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<Val> {
        match self {
            Self::Packed { width, value } => {
                (index < width).then(|| Val::bit(value >> index & 1 != 0))
            }
            Self::Listed(bits) => bits.get(index).copied(),
        }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Val> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.get(index).unwrap_or(Val::UNSET))
    }

    /// The number, if every bit is known and none is set beyond the 64th.
    pub fn to_int(self) -> Option<i64> {
        match self {
            Self::Packed { value, .. } => Some(value.into()),
            Self::Listed(bits) => {
                let (low, high) = bits.split_at(bits.len().min(64));
                pack(low).filter(|_| high.iter().all(|&bit| bit == Val::bit(false)))
            }
        }
    }
}

fn pack(bits: &[Val]) -> Option<i64> {
    bits.iter().rev().try_fold(0, |value, bit| Some(value << 1 | i64::from(bit.as_bit()?)))
}

fn bit_of_int(value: i64, index: usize) -> Val {
    Val::bit(index < 64 && value >> index & 1 != 0)
}

impl Store {
    pub fn bits(&mut self, bits: &[Val]) -> Val {
        if bits.len() <= Val::SMALL_BITS_WIDTH
            && let Some(value) = pack(bits)
        {
            return Val::small_bits(bits.len(), value as u32);
        }
        self.intern(Op::Bits, Ty::bits(bits.len()), bits)
    }

    /// The low `width` bits of `value`, with zeros beyond the 64th.
    pub fn bits_of_int(&mut self, width: usize, value: i64) -> Val {
        if width <= Val::SMALL_BITS_WIDTH {
            return Val::small_bits(width, value as u32);
        }
        self.bits(&(0..width).map(|index| bit_of_int(value, index)).collect::<BitVals>())
    }

    #[inline]
    pub fn as_bits(&self, val: Val) -> Option<BitsView<'_>> {
        match val.kind() {
            Kind::SmallBits { width, value } => Some(BitsView::Packed { width, value }),
            _ => self.operands(val, Op::Bits).map(BitsView::Listed),
        }
    }

    /// The bit at `index` of a value, or an expression for it.
    #[inline]
    pub fn bit_of(&mut self, val: Val, index: usize) -> Val {
        let known = match val.kind() {
            Kind::Unset | Kind::Bit(_) => Some(val),
            Kind::SmallInt(_) | Kind::LargeInt(_) => self.as_int(val).map(|n| bit_of_int(n, index)),
            _ => self.as_bits(val).and_then(|bits| bits.get(index)),
        };
        known.unwrap_or_else(|| self.bit_of_expression(val, index))
    }

    fn bit_of_expression(&mut self, val: Val, index: usize) -> Val {
        // llvm-tblgen prints an index after these two even when they are of type `bit`.
        let is_one_bit =
            self.node(val).is_some_and(|node| !matches!(node.op, Op::Cond | Op::Foldl))
                && self.type_of(val) == Some(Ty::BIT);
        if is_one_bit {
            return val;
        }
        let index = self.int(index as i64);
        self.intern(Op::BitOf, Ty::BIT, &[val, index])
    }

    /// The value and the index, if `bit` is `value{index}`.
    #[inline]
    pub fn as_bit_of(&self, bit: Val) -> Option<(Val, usize)> {
        let &[val, index] = self.operands(bit, Op::BitOf)? else { return None };
        Some((val, self.as_int(index)? as usize))
    }
}
