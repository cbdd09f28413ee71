//! The `target datalayout` string: how large and how aligned scalars are.

use std::str::FromStr;

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Align(u8);

impl Align {
    /// No constraint.
    pub const BYTE: Self = Self(0);

    /// The alignment of `bytes`, if that is a power of two no larger than 2^32.
    pub fn new(bytes: u64) -> Option<Self> {
        (bytes.is_power_of_two() && bytes <= 1 << 32).then(|| Self(bytes.trailing_zeros() as u8))
    }

    /// The smallest alignment that is at least as large as `bits`.
    fn natural(bits: u64) -> Self {
        Self(bits.div_ceil(8).next_power_of_two().trailing_zeros() as u8)
    }

    /// The alignment in bytes.
    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// The logarithm of [`bytes`](Self::bytes).
    pub fn log2(self) -> u8 {
        self.0
    }

    /// The first aligned offset at or after `offset`; `u64::MAX` if there is none.
    pub fn round_up(self, offset: u64) -> u64 {
        offset.checked_next_multiple_of(self.bytes()).unwrap_or(u64::MAX)
    }
}

/// The alignment that a type must have, and the one that it is given where there is a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Alignments {
    pub abi: Align,
    pub preferred: Align,
}

impl Alignments {
    fn natural(bits: u64) -> Self {
        Self { abi: Align::natural(bits), preferred: Align::natural(bits) }
    }
}

/// Rules sorted by their key: a width in bits, or an address space.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Rules<T>(Vec<(u32, T)>);

impl<T: Copy> Rules<T> {
    fn get(&self, key: u64) -> Option<T> {
        self.0.iter().find(|rule| u64::from(rule.0) == key).map(|rule| rule.1)
    }

    fn set(&mut self, key: u32, value: T) {
        match self.0.binary_search_by_key(&key, |rule| rule.0) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (key, value)),
        }
    }
}

/// A parsed data layout. The default is the one that the empty string describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    text: String,
    big_endian: bool,
    pointers: Rules<(u32, Alignments)>,
    integers: Rules<Alignments>,
    floats: Rules<Alignments>,
    vectors: Rules<Alignments>,
    pub(super) aggregates: Alignments,
}

impl Default for DataLayout {
    fn default() -> Self {
        let mut integers =
            Rules([1, 8, 16, 32].map(|bits| (bits, Alignments::natural(bits.into()))).into());
        integers.set(64, Alignments { abi: Align(2), preferred: Align(3) });
        Self {
            text: String::new(),
            big_endian: false,
            pointers: Rules(vec![(0, (64, Alignments::natural(64)))]),
            integers,
            floats: Rules(Vec::new()),
            vectors: Rules(Vec::new()),
            aggregates: Alignments { abi: Align::BYTE, preferred: Align(3) },
        }
    }
}

impl DataLayout {
    /// The string that was parsed: empty if the module gave none.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    /// The width of a pointer into `address_space`.
    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).0
    }

    pub(super) fn pointer(&self, address_space: u32) -> (u32, Alignments) {
        self.pointers.get(address_space.into()).unwrap_or(self.pointers.0[0].1)
    }

    /// An integer with no rule of its own follows the next wider one, or else the widest.
    pub(super) fn integer(&self, bits: u32) -> Alignments {
        let rules = &self.integers.0;
        rules.iter().find(|rule| rule.0 >= bits).unwrap_or(&rules[rules.len() - 1]).1
    }

    pub(super) fn float(&self, bits: u64) -> Alignments {
        self.floats.get(bits).unwrap_or_else(|| Alignments::natural(bits))
    }

    pub(super) fn vector(&self, bits: u64) -> Alignments {
        self.vectors.get(bits).unwrap_or_else(|| Alignments::natural(bits))
    }

    /// Applies one dash-separated item; `None` if it is malformed.
    fn apply(&mut self, item: &str) -> Option<()> {
        let number = |text: &str| text.parse::<u32>().ok().filter(|&number| number < 1 << 24);
        let width = |text: &str| number(text).filter(|&bits| bits > 0);
        let align = |text: &str| {
            let bits = text.parse::<u16>().ok().filter(|bits| bits % 8 == 0)?;
            Align::new((bits / 8).into())
        };
        let alignments = |fields: &[&str]| {
            let (abi, preferred) = (align(fields.first()?)?, align(fields.last()?)?);
            (fields.len() <= 2 && abi <= preferred).then_some(Alignments { abi, preferred })
        };
        let (letter, rest) = item.split_at_checked(1)?;
        let fields: Vec<&str> = rest.split(':').collect();
        match (letter, &fields[..]) {
            ("e" | "E", [""]) => self.big_endian = letter == "E",
            ("p", [space, bits, rest @ ..]) => {
                let space = if space.is_empty() { 0 } else { number(space)? };
                let (rule, index_bits) = rest.split_at(rest.len().min(2));
                if !index_bits.is_empty() && width(&index_bits.join(":"))? > width(bits)? {
                    return None;
                }
                self.pointers.set(space, (width(bits)?, alignments(rule)?));
            }
            ("i", ["8", abi, ..]) if *abi != "8" => return None,
            ("i", [bits, rule @ ..]) => self.integers.set(width(bits)?, alignments(rule)?),
            ("f", [bits, rule @ ..]) => self.floats.set(width(bits)?, alignments(rule)?),
            ("v", [bits, rule @ ..]) => self.vectors.set(width(bits)?, alignments(rule)?),
            ("a", ["" | "0", rule @ ..]) => {
                let rule = rule.iter().map(|&bits| if bits == "0" { "8" } else { bits });
                self.aggregates = alignments(&rule.collect::<Vec<_>>())?;
            }
            ("m", ["", "e" | "l" | "m" | "o" | "x" | "w" | "a"]) | ("s", _) => {}
            ("n", ["i", widths @ ..] | widths) => {
                return widths.iter().try_for_each(|bits| width(bits).map(drop));
            }
            ("S", [bits]) => return align(bits).map(drop),
            ("F", [rule]) => return align(rule.strip_prefix(['i', 'n'])?).map(drop),
            ("P" | "A" | "G", [space]) => return number(space).map(drop),
            _ => return None,
        }
        Some(())
    }
}

/// The item of a data layout string that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed item '{0}' in the data layout")]
pub struct DataLayoutError(String);

impl FromStr for DataLayout {
    type Err = DataLayoutError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        for item in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(item).ok_or_else(|| DataLayoutError(item.to_owned()))?;
        }
        Ok(layout)
    }
}
