//! The node model of Unknot: counted handles, heaps and collectors. Use it through the `unknot`
//! crate, which re-exports everything here.
//!
//! ```
//! # extern crate unknot_heap as unknot;
//! use std::cell::RefCell;
//! use unknot::{Heap, Node, Trace};
//!
//! #[derive(Trace)]
//! struct Block {
//!     next: RefCell<Option<Node<Block>>>,
//! }
//!
//! # fn main() {
//! let heap = Heap::new();
//! let block = heap.alloc(Block { next: RefCell::new(None) });
//! *block.next.borrow_mut() = Some(block.clone());
//! drop(block);
//! heap.collect();
//! assert_eq!(heap.stats().live_nodes, 0);
//! # }
//! ```

// Lets `#[derive(Trace)]` name this crate from inside it.
extern crate self as unknot;

mod collect;
mod handle;
mod heap;
mod memory;
mod operands;
mod parcel;
#[cfg(feature = "serde")]
pub mod persist;
mod stats;
mod tables;
mod thread;
mod trace;
pub mod type_names;

pub use collect::builtin::{Arena, Cycle, Tracing};
pub use collect::collector::{Cause, CollectError, Collection, Collector, Outcome, Policy};
pub use collect::pacing::Pacing;
pub use collect::sliced::Budget;
pub use collect::snapshot::Snapshot;
pub use handle::any::{AnyNode, NamedEdge};
pub use handle::borrowed::{NodeRef, Reading};
pub use handle::erased::Erased;
pub use handle::link::Link;
pub use handle::node::Node;
pub use handle::unique::NodeMut;
pub use handle::weak::Weak;
pub use heap::{AllocError, Heap};
#[doc(hidden)]
pub use memory::header::Slot;
#[doc(hidden)]
pub use operands::{IsOperands, OperandsField};
pub use operands::{Operand, Operands, Operation, Use, Uses};
#[doc(hidden)]
pub use parcel::DerivedTrace;
pub use parcel::{PackError, Parcel, Portable, Tie};
pub use stats::{History, Pause, Sample, Stats, TypeStats};
pub use tables::id::{IdError, IdMap, NodeId};
pub use tables::weak_map::{WeakMap, WeakSet};
pub use trace::{Leaf, OnDrop, Trace, Tracer};
pub use unknot_derive::{Portable, Trace};
