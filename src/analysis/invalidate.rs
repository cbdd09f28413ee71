//! Every way in which a result leaves the cache.

use super::entry::State;
use super::log::{Cause, Fate};
use super::slots::Id;
use super::{Analysis, Context, Error, Manager, Members, Preserved, Unit};

/// A pass over the inside of `unit` that is in progress.
pub(super) struct Scope {
    unit: Id,
    /// The results of `unit` to invalidate when the pass ends.
    stale: Vec<Id>,
}

/// Whether analyses have a say in what becomes of their invalidated results.
#[derive(Clone, Copy, PartialEq)]
enum Force {
    /// A result may stay, to be updated or to be served stale.
    Invalidate,
    Drop,
}

impl<Ir: ?Sized> Manager<Ir> {
    /// Reports that `unit` changed. Unless they are `preserved`, this invalidates the results that
    /// read it, anything inside it or anything around it; then all that was computed from those.
    pub fn invalidate<U: Unit<Ir>>(&mut self, ir: &Ir, unit: &U, preserved: &Preserved) {
        let units = Members::of(unit, ir, &mut self.units);
        self.changed(&units, preserved, || format!("{unit:?} changed"));
    }

    /// Reports that `unit` is gone, with the units inside it: it was deleted, split or merged. Every
    /// result that belongs to or read one of them is dropped, so their names can be used again.
    /// `preserved` applies only to the results that read the units around it.
    pub fn remove<U: Unit<Ir>>(&mut self, unit: &U, preserved: &Preserved) {
        let why = || format!("{unit:?} was removed");
        let id = self.units.intern(unit);
        let (mut dropped, mut around) = (Vec::new(), Vec::new());
        if let Some(outer) = self.units.outer(id) {
            // These may mention the unit by name, so they are not safe even while stale.
            let entries = &self.entries;
            dropped.extend(self.units.results(outer).iter().filter(|&result| {
                entries.get(result).is_some_and(|entry| !preserved.covers(entry.query.analysis()))
            }));
            self.units.take_outwards(outer, preserved, &mut around);
        }
        self.units.remove(id, &mut dropped);
        self.discard(dropped, Force::Drop, why);
        self.discard(around, Force::Invalidate, why);
    }

    /// Frees every result. To forget the units' names as well, [`remove`](Self::remove) the
    /// [`Whole`](super::Whole).
    pub fn clear(&mut self) {
        let all = self.entries.iter().map(|(id, _)| id).collect();
        self.discard(all, Force::Drop, || "the cache was cleared".into());
    }

    /// Frees one result, and those computed from it.
    pub fn evict<A: Analysis<Ir>>(&mut self, analysis: A, unit: &A::Unit) {
        let found = Vec::from_iter(self.find(&analysis, unit));
        self.discard(found, Force::Drop, || "it was evicted".into());
    }

    /// Frees the results that belong to `unit`, and those computed from them.
    pub fn evict_unit<U: Unit<Ir>>(&mut self, unit: &U) {
        let Some(id) = self.units.find(unit) else { return };
        let found = self.units.results(id).drain().collect();
        self.discard(found, Force::Drop, || format!("{unit:?} was evicted"));
    }

    /// Lets a pass mend a cached result to match its own edit, so that it can then preserve it. The
    /// results computed from it are invalidated. Does nothing if the result is not cached.
    pub fn edit<A: Analysis<Ir>>(
        &mut self,
        analysis: A,
        unit: &A::Unit,
        edit: impl FnOnce(&mut A::Output),
    ) {
        let Some(id) = self.find(&analysis, unit) else { return };
        let dependents = self.entries[id].dependents.drain().collect();
        self.discard(dependents, Force::Invalidate, || {
            format!("{analysis:?} of {unit:?} was edited")
        });
        let entry = &mut self.entries[id];
        let value = entry.value.as_mut().filter(|_| entry.state != State::Outdated);
        let Some(output) = value.and_then(|value| value.downcast_mut()) else { return };
        edit(output);
        self.stats.bytes -= entry.bytes;
        entry.bytes = size_of::<A::Output>() + A::owned_bytes(output);
        self.stats.add_bytes(entry.bytes);
    }

    /// Runs `pass` as a pass over the inside of `unit`. Until it ends, the results of `unit` that
    /// are [safe while stale](Analysis::SAFE_WHILE_STALE) are served in spite of changes.
    pub fn within<U: Unit<Ir>, R>(&mut self, unit: &U, pass: impl FnOnce(&mut Self) -> R) -> R {
        struct Refresh<'a, Ir: ?Sized>(&'a mut Manager<Ir>);

        impl<Ir: ?Sized> Drop for Refresh<'_, Ir> {
            fn drop(&mut self) {
                self.0.end_scope();
            }
        }

        let unit = self.units.intern(unit);
        self.scopes.push(Scope { unit, stale: Vec::new() });
        pass(Refresh(self).0)
    }

    fn end_scope(&mut self) {
        let Some(scope) = self.scopes.pop() else { return };
        for &id in &scope.stale {
            if let Some(entry) = self.entries.get_mut(id) {
                entry.state = State::Valid;
            }
        }
        self.discard(scope.stale, Force::Invalidate, || "the enclosing pass ended".into());
    }

    pub(super) fn changed(
        &mut self,
        units: &[Id],
        preserved: &Preserved,
        why: impl FnOnce() -> String,
    ) {
        let mut found = Vec::new();
        for &unit in units {
            if self.units.contains(unit) {
                self.units.take_outwards(unit, preserved, &mut found);
                self.units.take_inwards(unit, preserved, &mut found);
            }
        }
        self.discard(found, Force::Invalidate, why);
    }

    /// In [checking mode](Self::set_checking), recomputes each valid result, and blames `pass` for
    /// the first that differs. A [`Pipeline`](super::Pipeline) does this after every pass.
    pub fn check(&mut self, ir: &Ir, pass: &str) -> Result<(), Error> {
        if !self.checking {
            return Ok(());
        }
        let valid = self.entries.iter().filter(|(_, entry)| entry.state == State::Valid);
        let mut valid: Vec<_> = valid.map(|(id, entry)| (entry.number, id)).collect();
        valid.sort_unstable_by_key(|&(number, _)| number);
        for (_, id) in valid {
            let query = self.entries[id].query.clone();
            if query.agrees(id, &mut Context::detached(self, ir)) != Ok(true) {
                self.discard(vec![id], Force::Drop, || {
                    format!("pass `{pass}` did not preserve it")
                });
                return Err(Error::NotPreserved {
                    pass: pass.into(),
                    result: format!("{query:?}"),
                });
            }
        }
        Ok(())
    }

    /// Invalidates `results`, and everything computed from them. `why` is called only for the log.
    fn discard(&mut self, results: Vec<Id>, force: Force, why: impl FnOnce() -> String) {
        let cause = Cause::Stated(self.log.as_mut().map_or(0, |log| log.add_reason(why())));
        let mut dependents = Vec::new();
        for id in results {
            self.discard_one(id, cause, force, &mut dependents);
        }
        while let Some((id, cause)) = dependents.pop() {
            self.discard_one(id, cause, force, &mut dependents);
        }
    }

    fn discard_one(&mut self, id: Id, cause: Cause, force: Force, next: &mut Vec<(Id, Cause)>) {
        let Some(entry) = self.entries.get_mut(id) else { return };
        let number = entry.number;
        let fate = if force == Force::Drop {
            Fate::Dropped
        } else if entry.state != State::Valid {
            return;
        } else if entry.query.safe_while_stale()
            && let Some(scope) = self.scopes.iter_mut().find(|scope| scope.unit == entry.unit)
        {
            scope.stale.push(id);
            Fate::Stale
        } else if entry.query.updates_in_place() {
            Fate::Outdated
        } else {
            Fate::Dropped
        };
        if fate != Fate::Stale {
            next.extend(entry.dependents.drain().map(|id| (id, Cause::Source(number))));
        }
        match fate {
            Fate::Stale => entry.state = State::Stale,
            Fate::Outdated => entry.state = State::Outdated,
            Fate::Dropped => drop(self.take(id)),
        }
        if let Some(log) = &mut self.log {
            log.invalidated(number, fate, cause);
        }
    }
}
