//! The pieces of IR that results belong to.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;

use super::slots::Id;
use super::unit_tree::UnitTree;

/// The name of a piece of `Ir`: a function, a loop, a call-graph component, or a kind of your own.
///
/// Units form a tree under [`Whole`]. A change to one is also a change to the units inside it and to
/// those around it, but not to its siblings.
pub trait Unit<Ir: ?Sized>: Clone + Eq + Hash + Debug + 'static {
    /// The kind of unit around this one. Following it must lead to [`Whole`].
    type Outer: Unit<Ir>;

    /// What [`Context::read`](super::Context::read) shows of this unit. The narrower it is, the less
    /// an analysis can look at without the manager knowing.
    type Data: ?Sized;

    /// The unit around this one.
    fn outer(&self) -> Self::Outer;

    /// Finds this unit in the IR.
    fn data<'a>(&'a self, ir: &'a Ir) -> &'a Self::Data;

    /// Lists the units that this one groups without owning them, as a call-graph component does its
    /// functions, or a loop its inner loops. Reading or changing the group reads or changes each
    /// member; removing it leaves them alone.
    fn members(&self, _ir: &Ir, _members: &mut Members<Ir>) {}
}

/// The outermost unit: the whole IR, usually a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whole;

impl<Ir: ?Sized> Unit<Ir> for Whole {
    type Outer = Whole;
    type Data = Ir;

    fn outer(&self) -> Whole {
        Whole
    }

    fn data<'a>(&'a self, ir: &'a Ir) -> &'a Ir {
        ir
    }
}

/// Receives the [members](Unit::members) of a unit.
pub struct Members<'a, Ir: ?Sized> {
    ir: &'a Ir,
    tree: &'a mut UnitTree,
    found: SmallVec<Id, 2>,
}

impl<'a, Ir: ?Sized> Members<'a, Ir> {
    /// Adds one member, and its members in turn.
    pub fn add(&mut self, unit: &impl Unit<Ir>) {
        self.found.push(self.tree.intern(unit));
        unit.members(self.ir, self);
    }

    /// `unit`, followed by everything that it groups.
    pub(super) fn of(unit: &impl Unit<Ir>, ir: &'a Ir, tree: &'a mut UnitTree) -> SmallVec<Id, 2> {
        let mut members = Members { ir, tree, found: SmallVec::new() };
        members.add(unit);
        members.found
    }
}
