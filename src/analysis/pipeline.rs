//! Lists of passes, nested across the levels of the IR.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use rustc_hash::FxHashSet;

use super::{Error, Manager, Members, Preserved, Unit, Whole};

type Step<'p, Ir, U, E> = Box<dyn FnMut(&mut Ir, &U, &mut Manager<Ir>) -> Result<(), E> + 'p>;

/// Passes to run, in order, on a unit of kind `U`. They may fail with errors of type `E`.
#[must_use]
pub struct Pipeline<'p, Ir: ?Sized, U = Whole, E = Error> {
    steps: Vec<Step<'p, Ir, U, E>>,
}

impl<Ir: ?Sized, U, E> Default for Pipeline<'_, Ir, U, E> {
    fn default() -> Self {
        Self { steps: Vec::new() }
    }
}

impl<Ir: ?Sized, U> Pipeline<'_, Ir, U> {
    /// An empty pipeline. For an error type of your own, use [`Default`].
    pub fn new() -> Self {
        Self::default()
    }
}

impl<'p, Ir: ?Sized + 'p, U: Unit<Ir>, E: From<Error> + 'p> Pipeline<'p, Ir, U, E> {
    /// Adds a pass, which changes its unit and says what it preserved. It reports changes elsewhere
    /// with [`Manager::invalidate`] and [`Manager::remove`]. If it fails or panics, it preserves
    /// nothing.
    pub fn pass(
        mut self,
        name: &'p str,
        mut pass: impl FnMut(&mut Ir, &U, &mut Manager<Ir>) -> Result<Preserved, E> + 'p,
    ) -> Self {
        self.steps.push(Box::new(move |ir, unit, manager| {
            // Found beforehand, because the pass may remove its unit or regroup the members.
            let mut units = Members::of(unit, ir, &mut manager.units);
            let why = || format!("pass `{name}` changed {unit:?}");
            let outcome = catch_unwind(AssertUnwindSafe(|| pass(ir, unit, manager)))
                .unwrap_or_else(|panic| {
                    manager.changed(&units, &Preserved::none(), why);
                    resume_unwind(panic)
                });
            if manager.units.contains(units[0]) {
                units.extend(Members::of(unit, ir, &mut manager.units).into_iter().skip(1));
            }
            manager.changed(&units, outcome.as_ref().unwrap_or(&Preserved::none()), why);
            outcome.and_then(|_| Ok(manager.check(ir, name)?))
        }));
        self
    }

    /// Adds a pass that runs `inner` on each unit that `list` finds.
    ///
    /// A unit that is removed before its turn is skipped. If any was removed, `list` is asked again
    /// at the end, so that the units made by a split or a merge get their turn too.
    pub fn for_each<V: Unit<Ir>>(
        mut self,
        mut list: impl FnMut(&Ir, &U, &mut Manager<Ir>) -> Result<Vec<V>, E> + 'p,
        mut inner: Pipeline<'p, Ir, V, E>,
    ) -> Self {
        self.steps.push(Box::new(move |ir, unit, manager| {
            manager.within(unit, |manager| {
                let outer = manager.units.intern(unit);
                let mut visited = FxHashSet::default();
                loop {
                    let units = list(ir, unit, manager)?;
                    let ids: Vec<_> = units.iter().map(|unit| manager.units.intern(unit)).collect();
                    for (unit, &id) in units.iter().zip(&ids) {
                        if manager.units.contains(id) && visited.insert(id) {
                            inner.run(ir, unit, manager)?;
                        }
                    }
                    let exists = |&id| manager.units.contains(id);
                    if !exists(&outer) || ids.iter().all(exists) {
                        return Ok(());
                    }
                }
            })
        }));
        self
    }

    /// Runs the passes on `unit`, until one fails or removes it.
    pub fn run(&mut self, ir: &mut Ir, unit: &U, manager: &mut Manager<Ir>) -> Result<(), E> {
        let id = manager.units.intern(unit);
        for step in &mut self.steps {
            step(ir, unit, manager)?;
            if !manager.units.contains(id) {
                break;
            }
        }
        Ok(())
    }
}
