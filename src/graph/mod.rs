//! The `graph` module.

pub mod dot;
pub mod rewrite;
