//! The `unknot-heap-benches` crate.
