//! Reference-counted graph nodes with cycle collection, and an instruction selector built on them.
//!
//! A [`Node<T>`] is an `Rc<T>` whose cycles are collected. Derive [`Trace`] for the types that go in
//! nodes, and let them own each other freely:
//!
//! ```
//! use unknot::{Heap, Link, Node, Trace};
//!
//! #[derive(Trace, Default)]
//! struct Block {
//!     next: Link<Block>,
//! }
//!
//! let block = Node::new(Block::default());
//! block.next.set(Some(block.clone()));
//! drop(block);
//!
//! let heap = Heap::current();
//! heap.collect(); // It would also do so by itself, as it grew.
//! assert_eq!(heap.stats().live_nodes, 0);
//! ```
//!
//! Each [`Heap`] has a [`Collector`], chosen at run time: [`Cycle`], [`Tracing`], [`Arena`], or one
//! of your own. Code that uses nodes is the same under each.
//!
//! # Modules and features
//!
//! | Module | For | Feature |
//! |---|---|---|
//! | The root | Handles, heaps, collectors, weak maps and operands | |
//! | [`graph`] | Use lists, ordered lists, interning, rewriting, walks, and why a node is alive | |
//! | [`analysis`] | Cached analyses of any IR, which cannot go stale | |
//! | `compare` | Measuring the collectors on a workload | `compare` |
//! | `persist` | Saving graphs with their sharing and cycles | `serde` |
//! | `tablegen`, `pattern` | The TableGen language, and tree patterns | `tablegen` |
//! | `ir` | Reading, checking, printing and linking LLVM IR, with its metadata | `ir` |
//! | `compile` | LLVM IR in, an object file or assembly out | `backend` |
//! | `dag`, `machine`, `target` | The parts of that, for adding a rule or a target | `backend` |
//!
//! The features `gc-arena` and `bacon-rajan` add collectors whose verdicts come from those crates,
//! and `cli` builds the `unknot` command. All but `serde` are on by default; with
//! `default-features = false` the crate is the first three rows.
//!
//! The manual is in the package's `docs` folder, and short programs are in `examples`.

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

/// Compiles the code in the pages that no other module does.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/library.md")]
    struct Library;

    #[doc = include_str!("../docs/collectors.md")]
    struct Collectors;

    #[cfg(feature = "compare")]
    #[doc = include_str!("../docs/comparing.md")]
    struct Comparing;

    #[cfg(feature = "tablegen")]
    #[doc = include_str!("../docs/tablegen.md")]
    struct TableGen;
}
