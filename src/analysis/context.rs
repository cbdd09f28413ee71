//! Computing one result, and recording what it is computed from.

use std::any::TypeId;
use std::cell::RefCell;
use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::entry::{Entry, Query, State};
use super::slots::{Id, Links};
use super::unit_tree::hash_as;
use super::{Analysis, Error, Handle, Manager, Members, Unit};

/// An analysis's only view of the IR and of other results. Whatever it hands out becomes a
/// dependency of the result being computed.
///
/// If a query made here fails, the result being computed fails too, even if the analysis carries
/// on: otherwise answers would depend on the order in which they were asked for.
pub struct Context<'a, Ir: ?Sized> {
    pub(super) manager: &'a mut Manager<Ir>,
    ir: &'a Ir,
    /// The result being computed and its analysis. Absent when a result is only being checked.
    reader: Option<(Id, TypeId)>,
    failure: Option<Error>,
    /// The numbers of the results used, if there is a log to write them to.
    sources: Vec<usize>,
    /// The results read by indexing, which become dependencies once the computation ends.
    indexed: RefCell<FxHashSet<Id>>,
}

impl<'a, Ir: ?Sized> Context<'a, Ir> {
    /// Looks at a unit: the one being analysed, or any other.
    pub fn read<'u, U: Unit<Ir>>(&mut self, unit: &'u U) -> &'u U::Data
    where
        'a: 'u,
    {
        self.depend_on_unit(unit);
        unit.data(self.ir)
    }

    /// The result of `analysis` on `unit`, which may be at any level.
    pub fn get<A: Analysis<Ir>>(
        &mut self,
        analysis: A,
        unit: &A::Unit,
    ) -> Result<&A::Output, Error> {
        let handle = self.handle(analysis, unit)?;
        self.manager.resolve(handle)
    }

    /// Like [`get`](Self::get), but gives a handle, which can be kept in the result or used to
    /// index this context.
    pub fn handle<A: Analysis<Ir>>(
        &mut self,
        analysis: A,
        unit: &A::Unit,
    ) -> Result<Handle<A::Output>, Error> {
        let handle = self.manager.handle(self.ir, analysis, unit);
        let handle = handle.inspect_err(|error| self.failure = Some(error.clone()))?;
        self.depend_on_result(handle.entry);
        Ok(handle)
    }

    /// Follows a handle found in another result.
    pub fn resolve<T: 'static>(&mut self, handle: Handle<T>) -> Result<&T, Error> {
        self.manager.resolve(handle).inspect_err(|error| self.failure = Some(error.clone()))?;
        self.depend_on_result(handle.entry);
        self.manager.resolve(handle)
    }

    fn depend_on_unit(&mut self, unit: &impl Unit<Ir>) {
        let Some((reader, analysis)) = self.reader else { return };
        let Manager { units, entries, .. } = &mut *self.manager;
        for unit in Members::of(unit, self.ir, units) {
            units.readers(unit, analysis).push(reader, entries);
        }
    }

    fn depend_on_result(&mut self, source: Id) {
        let Some((reader, _)) = self.reader else { return };
        self.manager.entries.link(source, |source| &mut source.dependents, reader);
        if self.manager.log.is_some() {
            self.sources.push(self.manager.entries[source].number);
        }
    }

    /// A context that records nothing.
    pub(super) fn detached(manager: &'a mut Manager<Ir>, ir: &'a Ir) -> Self {
        let (sources, indexed) = Default::default();
        Self { manager, ir, reader: None, failure: None, sources, indexed }
    }

    /// Computes and caches a result, repairing the `outdated` one if there is one.
    pub(super) fn compute<A: Analysis<Ir>>(
        manager: &'a mut Manager<Ir>,
        ir: &'a Ir,
        query: Query<A, A::Unit>,
        outdated: Option<Box<A::Output>>,
    ) -> Result<Id, Error> {
        let query = Rc::new(query);
        let Query { analysis, unit } = &*query;
        let owner = manager.units.intern(unit);
        let id = manager.insert(Entry {
            query: query.clone(),
            hash: hash_as::<A>((analysis, unit)),
            unit: owner,
            state: State::Computing,
            value: None,
            bytes: 0,
            number: 0,
            dependents: Links::default(),
        });
        manager.computing.push(id);

        let mut cx = Self::detached(manager, ir);
        cx.reader = Some((id, TypeId::of::<A>()));
        cx.depend_on_unit(unit);
        let updated = outdated.is_some();
        let value = match outdated {
            Some(mut value) => analysis.update(&mut value, unit, &mut cx).map(|()| value)?,
            None => Box::new(analysis.run(unit, &mut cx)?),
        };
        if let Some(error) = cx.failure.take() {
            return Err(error);
        }
        cx.indexed.take().into_iter().for_each(|source| cx.depend_on_result(source));

        let Manager { entries, stats, log, .. } = &mut *cx.manager;
        let entry = &mut entries[id];
        entry.number = stats.computed;
        entry.state = State::Valid;
        entry.bytes = size_of::<A::Output>() + A::owned_bytes(&value);
        entry.value = Some(value);
        stats.computed += 1;
        stats.results += 1;
        stats.peak_results = stats.peak_results.max(stats.results);
        stats.add_bytes(entry.bytes);
        if let Some(log) = log {
            log.computed(entry.number, entry.name(), std::mem::take(&mut cx.sources), updated);
        }
        Ok(id)
    }
}

/// Clears away a computation that failed or panicked.
impl<Ir: ?Sized> Drop for Context<'_, Ir> {
    fn drop(&mut self) {
        let Some((reader, _)) = self.reader else { return };
        self.manager.computing.pop();
        if self.manager.entries[reader].state == State::Computing {
            self.manager.take(reader);
        }
    }
}

/// [`Context::resolve`], with a panic in place of the error, so that several results can be read at once.
impl<Ir: ?Sized, T: 'static> Index<Handle<T>> for Context<'_, Ir> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        let output = &self.manager[handle];
        self.indexed.borrow_mut().insert(handle.entry);
        output
    }
}
