//! The limits of size and nesting. Input that passes one gets a diagnostic.

/// How deeply statements, includes, types and values may nest in the text.
pub const SYNTAX_DEPTH: usize = 1_000;
/// How deeply `list<...>` types may nest.
pub const LIST_DEPTH: u32 = 100;
/// How deeply an evaluated value may nest. Whoever prints or walks a value recurses this far.
pub const VALUE_HEIGHT: u16 = 2_000;
/// The most parts of a value when written out, however many of them are shared.
pub const VALUE_SIZE: u32 = 1 << 30;
/// The most substitutions: one for each use of a class, turn of a loop, or element of a `!foreach`.
pub const SUBSTITUTIONS: u32 = 100_000_000;
/// How many operators and class instantiations may be under evaluation at once.
pub const EVALUATION_DEPTH: usize = 30_000;
/// The stack that those depths need in an unoptimised build. Only what is used gets touched.
pub const STACK_BYTES: usize = 128 << 20;
/// The widest `bits` type.
pub const BITS_WIDTH: usize = 1 << 20;
/// The most elements in a list, or bytes in a string.
pub const LENGTH: usize = 1 << 24;
/// The most superclasses of a record, counting each path to one.
pub const SUPERCLASSES: usize = 10_000;
/// The most records, and the most defs waiting in multiclasses and loops.
pub const RECORDS: usize = 4_000_000;
/// The most entries in one of the store's tables. A [`Val`](super::store::Val) can index twice this.
pub const TABLE: usize = 1 << 27;
/// The most bytes of source text, and the most bytes of distinct strings.
pub const TEXT_BYTES: usize = 1 << 30;
