//! The `compare` module.
