//! The figures of several heaps, as plain data.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Pauses;
use super::table::{self, Table};
use crate::graph::inspect::short_name;
use crate::{Heap, History, Stats, TypeStats};

/// A line of memory over time is thinned to the extremes of this many stretches.
const STRETCHES: usize = 200;

/// What became of some nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeCounts {
    /// How many were made.
    pub allocated: u64,
    /// How many were freed because their count reached zero, outside any collection.
    pub freed_by_count: u64,
    /// How many were freed during collections.
    pub freed_by_collection: u64,
    /// How many were still live at the end.
    pub leaked: u64,
}

impl NodeCounts {
    pub(super) const HEADINGS: [&str; 4] =
        ["made", "freed by count", "freed by collection", "leaked"];

    /// An empty table for rows of [`Self::cells`].
    pub(super) fn table(first_heading: &str) -> Table {
        Table::new([first_heading].into_iter().chain(Self::HEADINGS))
    }

    pub(super) fn cells(self) -> [String; 4] {
        [self.allocated, self.freed_by_count, self.freed_by_collection, self.leaked]
            .map(table::count)
    }

    fn add(&mut self, row: &TypeStats) {
        self.allocated += row.allocated;
        self.freed_by_count += row.freed_by_count;
        self.freed_by_collection += row.freed_by_collection;
        self.leaked += row.live_nodes as u64;
    }
}

/// What the heaps of one run did. Displays as a table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The counts for all nodes.
    #[serde(flatten)]
    pub totals: NodeCounts,
    /// The sum of each heap's most bytes in nodes.
    pub peak_bytes: u64,
    /// The collections.
    pub pauses: Pauses,
    /// The counts for each type of node, by name.
    pub kinds: BTreeMap<String, NodeCounts>,
    /// When the bytes in use changed, and by how much.
    #[serde(skip)]
    memory_changes: Vec<(Instant, i64)>,
}

impl Statistics {
    /// Collects `heap` and adds its figures, counting whatever is still live as leaked.
    ///
    /// Pause lengths and memory over time are known only from [`Heap::record_history`] on.
    pub fn add_heap(&mut self, heap: &Heap) {
        heap.collect();
        self.add(&heap.stats(), &heap.take_history());
    }

    /// Adds the figures of a heap that has just finished its work, perhaps on another thread.
    pub fn add(&mut self, stats: &Stats, history: &History) {
        self.peak_bytes += stats.peak_bytes as u64;
        self.pauses.add(stats, history);
        for row in &stats.types {
            self.totals.add(row);
            self.kinds.entry(kind_name(row.name)).or_default().add(row);
        }
        let Some(last) = history.samples.last() else { return };
        let (start, mut level) = (Instant::now() - last.at, 0);
        for sample in &history.samples {
            let earlier = std::mem::replace(&mut level, sample.live_bytes as i64);
            self.memory_changes.push((start + sample.at, level - earlier));
        }
    }

    /// Seconds since `start`, each with the bytes that all the heaps then had in use.
    pub(super) fn memory_since(&self, start: Instant) -> Vec<(f64, u64)> {
        let mut changes = self.memory_changes.clone();
        changes.sort_by_key(|&(time, _)| time);
        let levels = changes.iter().scan(0, |level, &(time, change)| {
            *level += change;
            Some((time.duration_since(start).as_secs_f64(), *level as u64))
        });
        let levels: Vec<_> = levels.collect();
        let stretches = levels.chunks(levels.len().div_ceil(STRETCHES).max(1));
        let mut line: Vec<_> = stretches.flat_map(extremes).chain(levels.last().copied()).collect();
        line.dedup();
        line
    }
}

/// A type's name with only the path that tells it from others of that name.
fn kind_name(full: &str) -> String {
    let (path, arguments) = full.split_at(full.find('<').unwrap_or(full.len()));
    match path.split_once("::") {
        Some(("core" | "alloc" | "std", _)) => short_name(full),
        Some(("unknot", within)) => format!("{within}{}", short_name(arguments)),
        _ => format!("{path}{}", short_name(arguments)),
    }
}

/// The lowest and highest of `points`, in order of time.
fn extremes(points: &[(f64, u64)]) -> [(f64, u64); 2] {
    let [low, high] = points.iter().fold([points[0]; 2], |[low, high], &point| {
        [if point.1 < low.1 { point } else { low }, if point.1 > high.1 { point } else { high }]
    });
    if low.0 <= high.0 { [low, high] } else { [high, low] }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut nodes = NodeCounts::table("nodes");
        self.kinds.iter().for_each(|(name, counts)| nodes.row(name, counts.cells()));
        nodes.row("total", self.totals.cells());
        write!(
            f,
            "{nodes}peak heap {}; collections {}, taking {}; longest pause {}",
            table::bytes(self.peak_bytes as f64),
            table::count(self.pauses.count),
            table::seconds(self.pauses.total_seconds),
            table::seconds(self.pauses.longest_seconds),
        )
    }
}
