//! The `unknot-heap` crate.
