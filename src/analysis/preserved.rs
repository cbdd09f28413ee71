//! What a pass says that it left valid.

use std::any::TypeId;

use smallvec::SmallVec;

/// The analyses that a change left valid.
///
/// To preserve an analysis is to claim that running it again, in any configuration and on any unit,
/// would read the same units and results, and give the same answer. A preserved result is still
/// dropped along with any result that it was computed from.
#[derive(Clone, Debug)]
#[must_use]
pub struct Preserved {
    all: bool,
    analyses: SmallVec<TypeId, 2>,
}

impl Preserved {
    /// Nothing changed.
    pub fn all() -> Self {
        Self { all: true, analyses: SmallVec::new() }
    }

    /// Anything may have changed.
    pub fn none() -> Self {
        Self { all: false, analyses: SmallVec::new() }
    }

    /// Only the analysis `A` is still valid.
    pub fn only<A: 'static>() -> Self {
        Self::none().and::<A>()
    }

    /// The analysis `A` is still valid too.
    pub fn and<A: 'static>(mut self) -> Self {
        self.analyses.push(TypeId::of::<A>());
        self
    }

    pub(super) fn covers(&self, analysis: TypeId) -> bool {
        self.all || self.analyses.contains(&analysis)
    }
}
