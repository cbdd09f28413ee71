//! The `unknot-bacon-rajan` crate.
