//! The cache, and queries of it.

use std::any::{Any, type_name};
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashTable;

use super::entry::{Entry, Query, State};
use super::invalidate::Scope;
use super::slots::{Id, Slots};
use super::unit_tree::{UnitTree, hash_as};
use super::{Analysis, Context, Error, Handle, Log};

/// Caches the results of analyses of one `Ir`, on units of every kind.
///
/// The manager holds no reference to the IR: each call is given it. Making a manager allocates
/// nothing.
pub struct Manager<Ir: ?Sized> {
    /// Tells this manager's handles from those of others.
    identity: usize,
    pub(super) entries: Slots<Entry<Ir>>,
    index: HashTable<Id>,
    pub(super) units: UnitTree,
    /// The results being computed, each for the one before it.
    pub(super) computing: Vec<Id>,
    depth_limit: usize,
    /// The passes in progress, outermost first.
    pub(super) scopes: Vec<Scope>,
    pub(super) checking: bool,
    pub(super) log: Option<Log>,
    pub(super) stats: Stats,
}

/// The size of a manager's cache, and the work that it has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Results computed or updated.
    pub computed: usize,
    /// Queries answered from the cache.
    pub hits: usize,
    /// Results held now.
    pub results: usize,
    /// The most results ever held at once.
    pub peak_results: usize,
    /// The size of the results held now, with their [`Analysis::owned_bytes`].
    pub bytes: usize,
    /// The most bytes ever held at once.
    pub peak_bytes: usize,
}

impl Stats {
    pub(super) fn add_bytes(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.peak_bytes = self.peak_bytes.max(self.bytes);
    }
}

impl<Ir: ?Sized> Default for Manager<Ir> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Ir: ?Sized> Manager<Ir> {
    /// An empty cache.
    pub fn new() -> Self {
        static MANAGERS: AtomicUsize = AtomicUsize::new(0);
        Self {
            identity: MANAGERS.fetch_add(1, Ordering::Relaxed),
            entries: Slots::default(),
            index: HashTable::new(),
            units: UnitTree::default(),
            computing: Vec::new(),
            depth_limit: 500,
            scopes: Vec::new(),
            checking: false,
            log: None,
            stats: Stats::default(),
        }
    }

    /// The result of `analysis` on `unit`, computed now unless it is cached.
    pub fn get<A: Analysis<Ir>>(
        &mut self,
        ir: &Ir,
        analysis: A,
        unit: &A::Unit,
    ) -> Result<&A::Output, Error> {
        let handle = self.handle(ir, analysis, unit)?;
        self.resolve(handle)
    }

    /// Like [`get`](Self::get), but gives a handle, which does not borrow the manager.
    pub fn handle<A: Analysis<Ir>>(
        &mut self,
        ir: &Ir,
        analysis: A,
        unit: &A::Unit,
    ) -> Result<Handle<A::Output>, Error> {
        let entry = match self.find(&analysis, unit).map(|id| (id, self.entries[id].state)) {
            Some((id, State::Valid | State::Stale)) => {
                self.stats.hits += 1;
                id
            }
            Some((id, State::Computing)) => return Err(self.cycle_through(id)),
            found @ (Some((_, State::Outdated)) | None) => {
                let query = Query { analysis, unit: unit.clone() };
                if self.computing.len() >= self.depth_limit {
                    let result = format!("{query:?}");
                    return Err(Error::TooDeep { result, limit: self.depth_limit });
                }
                let outdated = found.and_then(|(id, _)| self.take(id)?.downcast().ok());
                Context::compute(self, ir, query, outdated)?
            }
        };
        Ok(Handle {
            manager: self.identity,
            entry,
            analysis: type_name::<A>(),
            output: PhantomData,
        })
    }

    /// The result of `analysis` on `unit` if it is cached. Computes nothing.
    pub fn cached<A: Analysis<Ir>>(&self, analysis: A, unit: &A::Unit) -> Option<&A::Output> {
        self.entries[self.find(&analysis, unit)?].output()
    }

    /// The result that `handle` names, unless it has been invalidated.
    pub fn resolve<T: 'static>(&self, handle: Handle<T>) -> Result<&T, Error> {
        let analysis = handle.analysis;
        if handle.manager != self.identity {
            return Err(Error::ForeignHandle { analysis });
        }
        match self.entries.get(handle.entry).and_then(Entry::output) {
            Some(output) => Ok(output),
            None => Err(Error::StaleHandle { analysis }),
        }
    }

    /// The cache's size, now and at its peak.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Sets how deep queries may nest, which is 500 at first. Each level uses the thread's stack.
    pub fn set_depth_limit(&mut self, limit: usize) {
        self.depth_limit = limit;
    }

    /// Makes [`check`](Self::check), and so every [`Pipeline`](super::Pipeline),
    /// recompute each result that outlives a pass, and fail if one differs. This is for tests: it
    /// costs a recomputation of the whole cache after every pass.
    pub fn set_checking(&mut self, checking: bool) {
        self.checking = checking;
    }

    /// Starts a new log of what is computed and dropped.
    pub fn start_log(&mut self) {
        let mut log = Log::default();
        for (_, entry) in self.entries.iter() {
            log.already_cached(entry.number, entry.name());
        }
        self.log = Some(log);
    }

    /// Stops logging, and returns what happened since [`start_log`](Self::start_log).
    pub fn take_log(&mut self) -> Log {
        self.log.take().unwrap_or_default()
    }

    pub(super) fn find<A: Analysis<Ir>>(&self, analysis: &A, unit: &A::Unit) -> Option<Id> {
        let matches = |&id: &Id| {
            let query = self.entries[id].query.as_any().downcast_ref::<Query<A, A::Unit>>();
            query.is_some_and(|query| query.analysis == *analysis && query.unit == *unit)
        };
        self.index.find(hash_as::<A>((analysis, unit)), matches).copied()
    }

    pub(super) fn insert(&mut self, entry: Entry<Ir>) -> Id {
        let (hash, unit) = (entry.hash, entry.unit);
        let id = self.entries.insert(entry);
        self.index.insert_unique(hash, id, |&id| self.entries[id].hash);
        self.units.results(unit).push(id, &self.entries);
        id
    }

    /// Removes one entry, leaving its dependents to the caller, and returns its value.
    pub(super) fn take(&mut self, id: Id) -> Option<Box<dyn Any>> {
        let entry = self.entries.remove(id)?;
        self.index.find_entry(entry.hash, |&other| other == id).expect("it is indexed").remove();
        self.stats.results -= usize::from(entry.value.is_some());
        self.stats.bytes -= entry.bytes;
        entry.value
    }

    #[cold]
    fn cycle_through(&self, repeated: Id) -> Error {
        let path = self.computing.iter().skip_while(|&&id| id != repeated).chain([&repeated]);
        Error::Cycle { path: path.map(|&id| self.entries[id].name()).collect() }
    }
}

/// [`Manager::resolve`], with a panic in place of the error.
impl<Ir: ?Sized, T: 'static> Index<Handle<T>> for Manager<Ir> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        match self.resolve(handle) {
            Ok(output) => output,
            Err(error) => panic!("{error}"),
        }
    }
}
