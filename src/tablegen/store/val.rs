//! The four-byte handle of a value.

use super::{RecordId, Sym};

/// A value, or an expression that awaits some. Two are equal exactly if they are the same.
///
/// The top four bits are a tag. Small values lie in the other 28; the rest are indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Val(u32);

/// An unpacked [`Val`].
#[derive(Clone, Copy)]
pub enum Kind {
    Unset,
    Bit(bool),
    SmallInt(i32),
    /// An index into the store's table of large integers.
    LargeInt(usize),
    /// A narrow `bits` value, wholly known.
    SmallBits {
        width: usize,
        value: u32,
    },
    /// Text, and whether it prints as `[{code}]`.
    Text(Sym, bool),
    Def(RecordId),
    /// An index into the store's nodes.
    Node(usize),
}

const SHIFT: u32 = 28;
const PAYLOAD: u32 = (1 << SHIFT) - 1;

const CONSTANT: u32 = 0;
const SMALL_INT: u32 = 1;
const LARGE_INT: u32 = 2;
const SMALL_BITS: u32 = 3;
const STRING: u32 = 4;
const CODE: u32 = 5;
const DEF: u32 = 6;
const CLOSED_NODE: u32 = 7;
const OPEN_NODE: u32 = 8;

impl Val {
    pub const UNSET: Self = Self::new(CONSTANT, 2);
    pub const EMPTY_STRING: Self = Self::string(Sym::EMPTY);
    pub const SMALL_BITS_WIDTH: usize = SHIFT as usize - 1;

    const fn new(tag: u32, payload: u32) -> Self {
        Self(tag << SHIFT | payload)
    }

    pub const fn bit(bit: bool) -> Self {
        Self::new(CONSTANT, bit as u32)
    }

    pub fn small_int(value: i64) -> Option<Self> {
        let limit = 1 << (SHIFT - 1);
        (-limit..limit).contains(&value).then_some(Self::new(SMALL_INT, value as u32 & PAYLOAD))
    }

    /// The `int` 0 or 1.
    pub const fn flag(flag: bool) -> Self {
        Self::new(SMALL_INT, flag as u32)
    }

    pub(super) fn large_int(index: usize) -> Self {
        Self::new(LARGE_INT, index as u32)
    }

    /// The low `width` bits of `value`, under a marker bit that gives the width.
    pub(super) fn small_bits(width: usize, value: u32) -> Self {
        let marker = 1 << width;
        Self::new(SMALL_BITS, marker | (value & (marker - 1)))
    }

    pub const fn string(sym: Sym) -> Self {
        Self::text(sym, false)
    }

    pub const fn text(sym: Sym, is_code: bool) -> Self {
        Self::new(if is_code { CODE } else { STRING }, sym.0)
    }

    pub fn def(id: RecordId) -> Self {
        Self::new(DEF, id.0)
    }

    pub(super) fn node(index: u32, is_open: bool) -> Self {
        Self::new(if is_open { OPEN_NODE } else { CLOSED_NODE }, index)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        let payload = self.0 & PAYLOAD;
        match self.0 >> SHIFT {
            CONSTANT if self == Self::UNSET => Kind::Unset,
            CONSTANT => Kind::Bit(payload != 0),
            SMALL_INT => Kind::SmallInt((payload << (32 - SHIFT)) as i32 >> (32 - SHIFT)),
            LARGE_INT => Kind::LargeInt(payload as usize),
            SMALL_BITS => {
                let width = (payload | 1).ilog2();
                Kind::SmallBits { width: width as usize, value: payload ^ (1 << width) }
            }
            tag @ (STRING | CODE) => Kind::Text(Sym(payload), tag == CODE),
            DEF => Kind::Def(RecordId(payload)),
            _ => Kind::Node(payload as usize),
        }
    }

    /// Whether this is or holds an expression. Evaluation passes over whatever is not open.
    #[inline]
    pub fn is_open(self) -> bool {
        self.0 >= OPEN_NODE << SHIFT
    }

    #[inline]
    pub fn as_node(self) -> Option<usize> {
        (self.0 >= CLOSED_NODE << SHIFT).then_some((self.0 & PAYLOAD) as usize)
    }

    #[inline]
    pub fn as_bit(self) -> Option<bool> {
        (self.0 < Self::UNSET.0).then_some(self.0 != 0)
    }

    #[inline]
    pub fn as_text(self) -> Option<Sym> {
        matches!(self.0 >> SHIFT, STRING | CODE).then_some(Sym(self.0 & PAYLOAD))
    }

    pub fn is_code(self) -> bool {
        self.0 >> SHIFT == CODE
    }

    #[inline]
    pub fn as_def(self) -> Option<RecordId> {
        (self.0 >> SHIFT == DEF).then_some(RecordId(self.0 & PAYLOAD))
    }
}
