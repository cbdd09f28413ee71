//! One cached result, with its types erased.

use std::any::{Any, TypeId};
use std::fmt::{self, Debug};
use std::rc::Rc;

use super::slots::{Id, Links};
use super::{Analysis, Context, Error};

pub(super) struct Entry<Ir: ?Sized> {
    pub query: Rc<dyn AnyQuery<Ir>>,
    pub hash: u64,
    pub unit: Id,
    pub state: State,
    /// Absent only while it is being computed.
    pub value: Option<Box<dyn Any>>,
    pub bytes: usize,
    /// Counts finished computations, so it exceeds the number of everything this was made from.
    pub number: usize,
    /// The results that were computed from this one.
    pub dependents: Links,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Computing,
    Valid,
    /// Invalidated, but served until the pass over its unit ends.
    Stale,
    /// Invalidated, and kept only for [`Analysis::update`].
    Outdated,
}

impl<Ir: ?Sized> Entry<Ir> {
    /// The result, if it may be served.
    pub fn output<T: 'static>(&self) -> Option<&T> {
        self.value.as_ref().filter(|_| self.state != State::Outdated)?.downcast_ref()
    }

    pub fn name(&self) -> String {
        format!("{:?}", self.query)
    }
}

/// The key of a result.
pub(super) struct Query<A, U> {
    pub analysis: A,
    pub unit: U,
}

impl<A: Debug, U: Debug> Debug for Query<A, U> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} of {:?}", self.analysis, self.unit)
    }
}

pub(super) trait AnyQuery<Ir: ?Sized>: Debug {
    /// `Any` cannot be a supertrait, because `Ir` may borrow.
    fn as_any(&self) -> &dyn Any;

    fn analysis(&self) -> TypeId;

    fn updates_in_place(&self) -> bool;

    fn safe_while_stale(&self) -> bool;

    /// Whether computing the result again gives what `entry` holds.
    fn agrees(&self, entry: Id, cx: &mut Context<Ir>) -> Result<bool, Error>;
}

impl<Ir: ?Sized, A: Analysis<Ir>> AnyQuery<Ir> for Query<A, A::Unit> {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn analysis(&self) -> TypeId {
        TypeId::of::<A>()
    }

    fn updates_in_place(&self) -> bool {
        A::UPDATES_IN_PLACE
    }

    fn safe_while_stale(&self) -> bool {
        A::SAFE_WHILE_STALE
    }

    fn agrees(&self, entry: Id, cx: &mut Context<Ir>) -> Result<bool, Error> {
        let fresh = self.analysis.run(&self.unit, cx)?;
        Ok(cx.manager.entries[entry].output() == Some(&fresh))
    }
}
