//! What a heap has done so far.

use std::fmt;
use std::time::{Duration, Instant};

use crate::Cause;
use crate::collect::candidates::Age;
use crate::memory::space::Space;
use crate::type_names::{names_of, short_name};

/// A heap's figures. Bytes are those of nodes with their headers, without buffers that they own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes made.
    pub allocated: u64,
    /// Nodes freed because their count reached zero, outside any collection.
    pub freed_by_count: u64,
    /// Nodes freed during collections.
    pub freed_by_collection: u64,
    /// Nodes not yet freed, reachable or not.
    pub live_nodes: usize,
    /// The size of those nodes, and of freed ones that weak handles still point to.
    pub live_bytes: usize,
    /// The most that `live_bytes` has been, to within 16 KiB for each type.
    pub peak_bytes: usize,
    /// Nodes whose count has fallen, and that wait to be tried by a collection.
    pub candidates: usize,
    /// Collections run, young or full.
    pub collections: u64,
    /// The time that they took, destructors included.
    pub collector_time: Duration,
    /// The longest of them.
    pub longest_pause: Duration,
    /// The figures for each type, in order of name.
    pub types: Vec<TypeStats>,
}

/// A heap's figures for one type of node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeStats {
    /// The type's full name, as [`std::any::type_name`] gives it.
    pub name: &'static str,
    /// Nodes made.
    pub allocated: u64,
    /// Nodes freed because their count reached zero, outside any collection.
    pub freed_by_count: u64,
    /// Nodes freed during collections.
    pub freed_by_collection: u64,
    /// Nodes not yet freed.
    pub live_nodes: usize,
    /// Their size.
    pub live_bytes: usize,
}

impl Stats {
    pub(crate) fn of(space: &Space) -> Self {
        space.book_all();
        let recorder = space.recorder.borrow();
        let mut stats = Stats {
            live_bytes: space.bytes.get(),
            peak_bytes: space.peak_bytes.get(),
            candidates: space.candidates.len(Age::Young) + space.candidates.len(Age::Old),
            collections: recorder.collections,
            collector_time: recorder.total,
            longest_pause: recorder.longest,
            ..Stats::default()
        };
        space.for_each_bin(|bin| {
            let live_nodes = (bin.made.get() - bin.freed()) as usize;
            stats.add_type(&TypeStats {
                name: (bin.kind.name)(),
                allocated: bin.made.get(),
                freed_by_count: bin.freed() - bin.collected.get(),
                freed_by_collection: bin.collected.get(),
                live_nodes,
                live_bytes: live_nodes * bin.slot.size(),
            });
        });
        stats
    }

    /// The figures for nodes of type `T`, or else of a cell around it, if any were made.
    pub fn of_type<T: ?Sized>(&self) -> Option<&TypeStats> {
        names_of::<T>().iter().find_map(|&name| self.types.iter().find(|row| row.name == name))
    }

    /// Adds the figures of another heap. Peaks are added too, as for heaps used side by side.
    pub fn merge(&mut self, other: &Stats) {
        self.live_bytes += other.live_bytes;
        self.peak_bytes += other.peak_bytes;
        self.candidates += other.candidates;
        self.collections += other.collections;
        self.collector_time += other.collector_time;
        self.longest_pause = self.longest_pause.max(other.longest_pause);
        other.types.iter().for_each(|row| self.add_type(row));
    }

    fn add_type(&mut self, added: &TypeStats) {
        self.allocated += added.allocated;
        self.freed_by_count += added.freed_by_count;
        self.freed_by_collection += added.freed_by_collection;
        self.live_nodes += added.live_nodes;
        match self.types.binary_search_by_key(&added.name, |row| row.name) {
            Err(index) => self.types.insert(index, added.clone()),
            Ok(index) => {
                let row = &mut self.types[index];
                row.allocated += added.allocated;
                row.freed_by_count += added.freed_by_count;
                row.freed_by_collection += added.freed_by_collection;
                row.live_nodes += added.live_nodes;
                row.live_bytes += added.live_bytes;
            }
        }
    }
}

/// A table, with a row for each type.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("     made  freed by count  freed by collection      live  type")?;
        self.types.iter().try_for_each(|row| {
            let TypeStats { allocated, freed_by_count, freed_by_collection, live_nodes, .. } = row;
            write!(f, "\n{allocated:>9} {freed_by_count:>15} {freed_by_collection:>20}")?;
            write!(f, " {live_nodes:>9}  {}", short_name(row.name))
        })
    }
}

/// The log that [`Heap::record_history`](crate::Heap::record_history) keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Every collection, in order.
    pub pauses: Vec<Pause>,
    /// The live bytes on both sides of each collection, and at intervals in between.
    pub samples: Vec<Sample>,
}

/// One collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// When it began, from the start of the log.
    pub at: Duration,
    /// How long it took.
    pub duration: Duration,
    /// Why it ran.
    pub cause: Cause,
}

/// The size of a heap at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The time from the start of the log.
    pub at: Duration,
    /// As [`Stats::live_bytes`].
    pub live_bytes: usize,
}

#[derive(Default)]
pub struct Recorder {
    collections: u64,
    total: Duration,
    longest: Duration,
    log: Option<(Stopwatch, History)>,
}

impl Recorder {
    const SAMPLE_INTERVAL: Duration = Duration::from_micros(100);

    pub fn start_history(&mut self, live_bytes: usize) {
        let samples = vec![Sample { at: Duration::ZERO, live_bytes }];
        self.log = Some((Stopwatch::start(), History { pauses: Vec::new(), samples }));
    }

    pub fn take_history(&mut self, live_bytes: usize) -> History {
        let Some((clock, mut history)) = self.log.take() else { return History::default() };
        history.samples.push(Sample { at: clock.elapsed(), live_bytes });
        history
    }

    pub fn sample(&mut self, live_bytes: usize) {
        let Some((clock, history)) = &mut self.log else { return };
        let at = clock.elapsed();
        if history.samples.last().is_none_or(|last| at >= last.at + Self::SAMPLE_INTERVAL) {
            history.samples.push(Sample { at, live_bytes });
        }
    }

    pub fn pause(&mut self, cause: Cause, duration: Duration, before: usize, after: usize) {
        self.collections += 1;
        self.total += duration;
        self.longest = self.longest.max(duration);
        let Some((clock, history)) = &mut self.log else { return };
        let end = clock.elapsed();
        let at = end.saturating_sub(duration);
        history.pauses.push(Pause { at, duration, cause });
        history.samples.push(Sample { at, live_bytes: before });
        history.samples.push(Sample { at: end, live_bytes: after });
    }
}

/// Measures time where there is a clock; bare WebAssembly has none, and there it reads zero.
#[derive(Clone, Copy)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Stopwatch((!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
