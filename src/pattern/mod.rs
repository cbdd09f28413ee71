//! The `pattern` module.
