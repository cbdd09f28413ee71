//! The `tablegen` module.
