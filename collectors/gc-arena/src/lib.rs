//! The `unknot-gc-arena` crate.
