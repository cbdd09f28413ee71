//! The `graph` module.

mod components;
pub mod dot;
mod intern;
pub mod list;
pub mod rewrite;
pub mod uses;

pub use components::Components;
pub use intern::Interner;
