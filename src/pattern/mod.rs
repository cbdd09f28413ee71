//! Tree patterns: from TableGen records to a decision table that picks instructions.

pub mod table;

pub use table::{Match, Matcher, Subject, Table};

/// The TableGen classes that our own targets write their patterns with.
pub const PRELUDE: &str = include_str!("prelude.td");
