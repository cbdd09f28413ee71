//! The `unknot-derive` crate.
