//! One cache of analysis results for every kind of unit of any IR.
//!
//! An [`Analysis`] computes a result for a [`Unit`]. It sees the IR and other results only through
//! its [`Context`], so the [`Manager`] learns what each result was made from, and drops it when any
//! of that changes. A [`Pipeline`] runs passes and reports their changes to the manager.
//!
//! ```
//! use unknot::analysis::{Analysis, Context, Error, Manager, Preserved, Whole};
//!
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! struct Words;
//!
//! impl Analysis<str> for Words {
//!     type Unit = Whole;
//!     type Output = usize;
//!
//!     fn run(&self, unit: &Whole, cx: &mut Context<str>) -> Result<usize, Error> {
//!         Ok(cx.read(unit).split_whitespace().count())
//!     }
//! }
//!
//! let mut text = String::from("ret void");
//! let mut manager = Manager::<str>::new();
//! assert_eq!(*manager.get(&text, Words, &Whole)?, 2);
//!
//! text.insert_str(0, "entry: ");
//! manager.invalidate(&text, &Whole, &Preserved::none());
//! assert_eq!(*manager.get(&text, Words, &Whole)?, 3);
//! # Ok::<(), Error>(())
//! ```

mod context;
mod entry;
mod error;
mod handle;
mod invalidate;
mod log;
mod manager;
mod pipeline;
mod preserved;
mod slots;
mod unit;
mod unit_tree;

use std::fmt::Debug;
use std::hash::Hash;

pub use context::Context;
pub use error::Error;
pub use handle::Handle;
pub use log::Log;
pub use manager::{Manager, Stats};
pub use pipeline::Pipeline;
pub use preserved::Preserved;
pub use unit::{Members, Unit, Whole};

#[cfg(doctest)]
#[doc = include_str!("../../docs/analysis.md")]
struct Manual;

/// A computation whose results the [`Manager`] caches, one for each unit.
///
/// The implementing value is part of the key, so its fields are the analysis's configuration. Its
/// `Debug` form names it in errors and logs. `Ir` may borrow; only keys and results are `'static`.
pub trait Analysis<Ir: ?Sized>: Clone + Eq + Hash + Debug + 'static {
    /// The kind of unit that is analysed.
    type Unit: Unit<Ir>;

    /// The result. It is compared only by [`Manager::set_checking`].
    type Output: PartialEq + 'static;

    /// Whether an invalidated result is kept for [`update`](Self::update) to repair.
    const UPDATES_IN_PLACE: bool = false;

    /// Whether an invalidated result is still served until the pass over its unit ends, as marked
    /// by [`Manager::within`] or [`Pipeline::for_each`]. What was computed from it goes with it then.
    const SAFE_WHILE_STALE: bool = false;

    /// Computes the result, from nothing but `self`, `unit` and what `cx` hands out.
    fn run(&self, unit: &Self::Unit, cx: &mut Context<Ir>) -> Result<Self::Output, Error>;

    /// Brings an invalidated result up to date when it is next asked for, if
    /// [`UPDATES_IN_PLACE`](Self::UPDATES_IN_PLACE) is set. Its dependencies are recorded afresh.
    fn update(
        &self,
        result: &mut Self::Output,
        unit: &Self::Unit,
        cx: &mut Context<Ir>,
    ) -> Result<(), Error> {
        *result = self.run(unit, cx)?;
        Ok(())
    }

    /// The memory that a result owns beyond its own size, for [`Stats`].
    fn owned_bytes(_result: &Self::Output) -> usize {
        0
    }
}
