//! The `graph` module.

pub mod dot;
