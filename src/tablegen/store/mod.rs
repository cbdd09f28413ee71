//! The tables that hold everything evaluated: strings, values, types and records.
//!
//! All of it is interned and named by small handles. So equal values are equal handles, a record
//! is four bytes a field, and an expression that many records share is evaluated once for them all.

mod bits;
mod index;
mod nodes;
mod op;
mod records;
mod release;
mod sources;
mod strings;
mod types;
mod val;

pub use bits::{BitVals, BitsView};
pub use nodes::{DagParts, Needs, Vals};
pub use op::Op;
pub use records::{
    AncestryId, Check, Class, Decl, Layout, LayoutId, Param, RecordData, RecordId, Signature,
};
pub use release::Release;
pub use sources::{Loc, Site, Sources};
pub use strings::Sym;
pub use types::{Shape, Ty};
pub use val::{Kind, Val};

use super::error::{Result, bail};
use super::limits;
use index::Index;
use indexmap::IndexSet;
use nodes::Node;
use records::{Ancestry, Merge};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::sync::Arc;
use strings::Strings;

#[derive(Default)]
pub struct Store {
    pub sources: Sources,
    pub strings: Strings,
    large_ints: IndexSet<i64, FxBuildHasher>,

    pub nodes: Vec<Node>,
    /// The operands of every node, end to end.
    pub pool: Vec<Val>,
    node_index: Index,

    records: Vec<RecordData>,
    pub classes: FxHashMap<Sym, RecordId>,
    /// For each string, the def of that name or `?`.
    defs: Vec<Val>,
    class_sets: IndexSet<SmallVec<RecordId, 4>, FxBuildHasher>,

    layouts: Vec<Layout>,
    extensions: FxHashMap<(LayoutId, Vec<Decl>), LayoutId>,
    merges: FxHashMap<(LayoutId, LayoutId), Arc<Merge>>,
    ancestries: Vec<Ancestry>,
    descents: FxHashMap<(AncestryId, RecordId, AncestryId), AncestryId>,

    pub release: Release,
    /// A limit that was passed, and what it limits.
    exceeded: Option<(usize, &'static str)>,
}

impl Store {
    pub fn new(release: Release) -> Self {
        let mut store = Self { release, layouts: vec![Layout::default()], ..Self::default() };
        let ty = store.record_type(&[]);
        store.ancestries.push(Ancestry { direct: SmallVec::new(), all: Box::new([]), ty });
        store
    }

    /// Notes that a limit was passed. The tables have room to go on until [`Self::check_limits`].
    #[cold]
    pub fn exceed(&mut self, limit: usize, what: &'static str) {
        self.exceeded.get_or_insert((limit, what));
    }

    #[inline]
    pub fn check_limits(&mut self) -> Result<()> {
        if self.strings.bytes() > limits::TEXT_BYTES {
            self.exceed(limits::TEXT_BYTES, "bytes in all strings");
        } else if self.strings.count() > limits::TABLE {
            self.exceed(limits::TABLE, "strings");
        }
        match self.exceeded {
            Some((limit, what)) => bail!("over the limit of {limit} {what}"),
            None => Ok(()),
        }
    }
}
