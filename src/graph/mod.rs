//! The `graph` module.

mod components;
pub mod dot;
pub mod rewrite;

pub use components::Components;
