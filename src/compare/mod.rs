//! Compares collectors on a workload of your own.
//!
//! ```no_run
//! use std::cell::RefCell;
//! use unknot::compare::Comparison;
//! use unknot::{Node, Trace};
//!
//! #[derive(Trace)]
//! struct Ring(RefCell<Option<Node<Ring>>>);
//!
//! let report = Comparison::new()
//!     .workload("A million rings", |_| {
//!         for _ in 0..1_000_000 {
//!             let ring = Node::new(Ring(RefCell::new(None)));
//!             *ring.0.borrow_mut() = Some(ring.clone());
//!         }
//!         Ok("done")
//!     })
//!     .run()?;
//! println!("{report}");
//! std::fs::write("report.html", report.to_html())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod error;
mod harness;
mod kind;
mod page;
mod pauses;
mod report;
mod statistics;
mod table;

pub use error::{Error, WorkloadError};
pub use harness::{Comparison, Trial};
pub use kind::{CollectorKind, OwnName, UnknownCollector};
pub use pauses::Pauses;
pub use report::{Entry, Figures, Machine, Measure, Report, Section, Spread};
pub use statistics::{NodeCounts, Statistics};
