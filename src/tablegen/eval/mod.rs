//! Evaluation: what the parser calls on to build values and records.
//!
//! TableGen is evaluated piecemeal. An expression is computed as far as it can be when it is read,
//! again each time template arguments or loop variables become known, and a last time, with the
//! fields of its def, when that def is finished. The timing shows: it decides which anonymous defs
//! come to exist, and which defs `!cast` and `!exists` can see.

mod collections;
mod draft;
mod entries;
mod finish;
mod fold;
mod regex;
mod resolve;
mod text;

pub use draft::{Argument, Draft, FieldRef};
pub use entries::{Entry, Loop, Multiclass, Usage};
pub use text::natural_order;

use super::error::{Result, bail};
use super::limits;
use super::store::{Loc, RecordId, Release, Store, Sym, Ty, Val};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where an expression is being evaluated, which matters to those that look up defs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Outside any record.
    Statement,
    /// In a record that may yet change.
    Record,
    /// For the last time: a def that does not exist by now is missing.
    Final,
}

/// A `defset` whose body is being read.
pub struct Defset {
    pub loc: Loc,
    pub element: Ty,
    pub defs: Vec<Val>,
}

/// What is known of an expression `Class<...>`.
#[derive(Clone, Copy)]
struct Call {
    loc: Loc,
    def: Option<RecordId>,
}

#[derive(Default)]
pub struct Engine {
    pub store: Store,
    pub defsets: Vec<Defset>,
    /// What `dump` statements printed.
    pub dumps: Vec<(Loc, Sym)>,
    calls: FxHashMap<Val, Call>,
    regexes: regex::Regexes,
    /// The names by which expressions refer to fields.
    field_variables: FxHashSet<Sym>,
    /// The def whose fields are being evaluated for the last time.
    finishing: Option<RecordId>,
    anonymous_names: i64,
    /// How many entries multiclasses and loops have produced for later.
    deferred: usize,
    /// The last stamp given to a pass.
    stamp: u32,
    depth: usize,
}

impl Engine {
    pub fn new(release: Release) -> Self {
        Self { store: Store::new(release), ..Self::default() }
    }

    /// Runs a step that may recurse.
    #[inline]
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::EVALUATION_DEPTH {
            bail!("evaluation nests more than {} deep; is the recursion endless?", self.depth);
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }
}
