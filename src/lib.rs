//! Reference-counted graph nodes with cycle collection, and an instruction selector built on them.

#![forbid(unsafe_code)]

// Lets `#[derive(Trace)]` name this crate from inside it.
extern crate self as unknot;

pub use unknot_heap::*;

#[cfg(feature = "bacon-rajan")]
pub use unknot_bacon_rajan::*;
#[cfg(feature = "gc-arena")]
pub use unknot_gc_arena::*;

pub mod analysis;
#[cfg(feature = "compare")]
pub mod compare;
#[cfg(feature = "backend")]
pub mod compile;
#[cfg(feature = "backend")]
pub mod dag;
#[cfg(any(feature = "ir", feature = "tablegen"))]
pub mod diagnostic;
pub mod graph;
#[cfg(feature = "ir")]
pub mod ir;
#[cfg(feature = "backend")]
pub mod machine;
#[cfg(feature = "tablegen")]
pub mod pattern;
#[cfg(feature = "tablegen")]
pub mod tablegen;
#[cfg(feature = "backend")]
pub mod target;
