//! The results of a comparison.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::table::{self, Table};
use super::{CollectorKind, NodeCounts, Statistics};

/// Said wherever the figures of a bridge are shown.
pub(super) const BRIDGE_NOTE: &str = "* A bridge: that crate decides what is garbage, on a copy of \
                                      the graph. The figures include the cost of the copy.";

/// The results of a comparison. Displays as tables, and serialises with every figure.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Where it ran.
    pub machine: Machine,
    /// How many times each collector ran each workload.
    pub rounds: usize,
    /// Whether each run had a process of its own.
    pub separate_processes: bool,
    /// The results of each workload.
    pub workloads: Vec<Section>,
}

/// The machine and build that a comparison ran on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's model, or failing that its architecture.
    pub processor: String,
    /// How many threads it can run at once.
    pub threads: usize,
    /// The operating system.
    pub system: String,
    /// The version of this library.
    pub unknot_version: String,
    /// Whether debug assertions were on, which makes the times unrepresentative.
    pub debug_build: bool,
}

/// The results of one workload. Every run of it gave the same output.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Section {
    /// The workload's name.
    pub name: String,
    /// The size of its output.
    pub output_bytes: u64,
    /// The results of each collector.
    pub collectors: Vec<Entry>,
}

/// The results of one collector on one workload.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The collector.
    pub collector: CollectorKind,
    /// The figures of each run.
    pub runs: Vec<Figures>,
    /// What the heaps did in the run of median time.
    pub statistics: Statistics,
    /// Seconds since the start of that run, each with the bytes then in use.
    pub memory_over_time: Vec<(f64, u64)>,
}

/// The figures of one run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The time from making the heap to having freed everything in it.
    pub seconds: f64,
    /// The most memory that nodes took.
    pub peak_heap_bytes: u64,
    /// The most memory that the process had resident, where the system says.
    pub peak_process_bytes: Option<u64>,
    /// The longest single collection.
    pub longest_pause_seconds: f64,
    /// All collections together.
    pub total_pause_seconds: f64,
}

/// One of the [`Figures`] on which collectors are ranked. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// [`Figures::seconds`].
    Time,
    /// [`Figures::peak_heap_bytes`].
    PeakHeap,
    /// [`Figures::peak_process_bytes`].
    PeakProcess,
    /// [`Figures::longest_pause_seconds`].
    LongestPause,
    /// [`Figures::total_pause_seconds`].
    TotalPause,
}

/// A measure over several runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The smallest figure.
    pub least: f64,
    /// The middle one.
    pub median: f64,
    /// The largest.
    pub most: f64,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 5] =
        [Self::Time, Self::PeakHeap, Self::PeakProcess, Self::LongestPause, Self::TotalPause];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::PeakHeap => "peak heap",
            Self::PeakProcess => "peak process",
            Self::LongestPause => "longest pause",
            Self::TotalPause => "all pauses",
        }
    }

    fn of(self, run: &Figures) -> Option<f64> {
        match self {
            Self::Time => Some(run.seconds),
            Self::PeakHeap => Some(run.peak_heap_bytes as f64),
            Self::PeakProcess => run.peak_process_bytes.map(|bytes| bytes as f64),
            Self::LongestPause => Some(run.longest_pause_seconds),
            Self::TotalPause => Some(run.total_pause_seconds),
        }
    }

    /// `value` with its unit.
    pub(super) fn show(self, value: f64) -> String {
        match self {
            Self::PeakHeap | Self::PeakProcess => table::bytes(value),
            Self::Time | Self::LongestPause | Self::TotalPause => table::seconds(value),
        }
    }
}

impl Entry {
    /// `measure` over this collector's runs, in seconds or bytes, if it was measured.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        let mut values = self.runs.iter().map(|run| measure.of(run)).collect::<Option<Vec<_>>>()?;
        values.sort_by(f64::total_cmp);
        let (&least, &most) = values.first().zip(values.last())?;
        Some(Spread { least, median: values[values.len() / 2], most })
    }

    /// The collector's name, starred if [`BRIDGE_NOTE`] applies.
    pub(super) fn label(&self) -> String {
        format!("{}{}", self.collector, if self.collector.is_bridge() { "*" } else { "" })
    }

    /// The median of `measure`, with its unit.
    pub(super) fn show(&self, measure: Measure) -> String {
        self.spread(measure).map_or("-".into(), |spread| measure.show(spread.median))
    }
}

impl Section {
    /// The collector with the best median, then any others whose spread overlaps that one's.
    pub fn winners(&self, measure: Measure) -> Vec<CollectorKind> {
        let spread = |entry: &Entry| Some((entry.collector, entry.spread(measure)?));
        let mut ranked: Vec<_> = self.collectors.iter().filter_map(spread).collect();
        ranked.sort_by(|(_, a), (_, b)| a.median.total_cmp(&b.median));
        let Some(&(_, best)) = ranked.first() else { return Vec::new() };
        ranked.iter().filter(|(_, it)| it.least <= best.most).map(|&(kind, _)| kind).collect()
    }

    /// The most that any collector has of `count`, over all kinds of node.
    fn total(&self, count: fn(&NodeCounts) -> u64) -> u64 {
        self.collectors.iter().map(|entry| count(&entry.statistics.totals)).max().unwrap_or(0)
    }

    /// What to know before reading the figures.
    pub(super) fn preface(&self) -> String {
        let warning = match (self.total(|it| it.allocated), self.total(|it| it.leaked)) {
            (0, _) => "No node was made in the measured heap, so no collector was at work. ".into(),
            (_, 0) => String::new(),
            (_, leaked) => format!("Nodes leaked: {}. ", table::count(leaked)),
        };
        format!(
            "{warning}Every run gave the same output ({} bytes).",
            table::count(self.output_bytes)
        )
    }

    /// Who won on `measure`, in a word or two.
    pub(super) fn verdict(&self, measure: Measure) -> String {
        match self.winners(measure)[..] {
            [] => "-".into(),
            _ if self.total(|it| it.allocated) == 0 => "-".into(),
            [winner] if self.collectors[0].runs.len() > 1 => winner.to_string(),
            [winner, ..] => format!("~{winner}"),
        }
    }

    /// Each collector's medians, and who won.
    pub(super) fn summary(&self) -> Table {
        let mut table =
            Table::new(["collector"].into_iter().chain(Measure::ALL.map(Measure::name)));
        for entry in &self.collectors {
            table.row(entry.label(), Measure::ALL.map(|measure| entry.show(measure)));
        }
        table.row("best", Measure::ALL.map(|measure| self.verdict(measure)));
        table
    }

    /// The name of each kind of node, with its counts under each collector.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (&str, Vec<(&Entry, NodeCounts)>)> {
        let names = self.collectors.iter().flat_map(|entry| entry.statistics.kinds.keys());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().map(|name| {
            let counts = |it: &Entry| it.statistics.kinds.get(name).copied().unwrap_or_default();
            (name.as_str(), self.collectors.iter().map(|it| (it, counts(it))).collect())
        })
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut nodes = NodeCounts::table("nodes");
        for (kind, mut rows) in self.kinds() {
            nodes.row(kind, []);
            // Collectors with the same counts share a line.
            while let Some(&(_, counts)) = rows.first() {
                let alike = rows.extract_if(.., |row| row.1 == counts).map(|row| row.0.label());
                nodes.row(format!("  {}", alike.collect::<Vec<_>>().join(", ")), counts.cells());
            }
        }
        writeln!(f, "== {}\n{}\n", self.name, self.preface())?;
        write!(f, "{}\n{nodes}", self.summary())
    }
}

impl Machine {
    pub(super) fn this() -> Self {
        let model = system_fact("/proc/cpuinfo", "model name");
        Self {
            processor: model.unwrap_or_else(|| std::env::consts::ARCH.into()),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            system: std::env::consts::OS.into(),
            unknot_version: env!("CARGO_PKG_VERSION").into(),
            debug_build: cfg!(debug_assertions),
        }
    }
}

/// The value after `key:` in one of the files where Linux describes itself.
pub(super) fn system_fact(file: &str, key: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let mut facts = text.lines().filter_map(|line| line.split_once(':'));
    facts.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim().into())
}

impl Report {
    /// How the figures were measured, and how to read them.
    pub(super) fn notes(&self) -> Vec<String> {
        let Machine { processor, threads, system, unknot_version, debug_build } = &self.machine;
        let place = if self.separate_processes { "a process each" } else { "one process" };
        let entries = || self.workloads.iter().flat_map(|section| &section.collectors);
        let mut notes = vec![
            format!("Unknot {unknot_version} on {processor}, {threads} threads, {system}."),
            format!(
                "Medians; runs per collector: {}, taking turns, in {place}. \
                 Times and pauses include the last collection.",
                self.rounds
            ),
            "~ The best median, but it ran only once, or another collector's runs overlap its runs.".into(),
        ];
        if entries().any(|entry| entry.collector.is_bridge()) {
            notes.push(BRIDGE_NOTE.into());
        }
        if *debug_build {
            notes.push("This is a debug build: use --release for times that mean anything.".into());
        }
        notes
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for section in &self.workloads {
            writeln!(f, "{section}")?;
        }
        f.write_str(&self.notes().join("\n"))
    }
}
