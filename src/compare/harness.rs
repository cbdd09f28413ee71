//! Runs each workload under each collector, in turns.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, fmt};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Deserialize, Serialize};

use super::report::system_fact;
use super::{
    CollectorKind, Entry, Error, Figures, Machine, Report, Section, Statistics, WorkloadError,
};

/// The variable that tells a copy of this program which [`Order`] to carry out.
const ORDER_VARIABLE: &str = "UNKNOT_COMPARE_ORDER";

/// What such a copy prints before its result, to set that apart from the program's own output.
const RESULT_MARKER: &str = "\nunknot-compare-result ";

/// How much of a run's output is kept, to show where it differs from another's.
const EXCERPT_BYTES: usize = 4096;

/// How many comparisons with a process for each run this program has begun.
static BEGUN: AtomicU64 = AtomicU64::new(0);

/// One run of a workload, as the workload sees it.
#[derive(Debug)]
pub struct Trial {
    collector: CollectorKind,
    statistics: Statistics,
    start: Instant,
}

impl Trial {
    /// Leaves what the workload has done so far, such as reading its input, out of its time.
    pub fn restart_clock(&mut self) {
        self.start = Instant::now();
    }

    /// The collector being measured. Make any more heaps with [`CollectorKind::recorded_heap`].
    pub fn collector(&self) -> CollectorKind {
        self.collector
    }

    /// Where to add the statistics of such heaps.
    pub fn statistics(&mut self) -> &mut Statistics {
        &mut self.statistics
    }
}

/// Runs a workload, and returns its output.
type Work<'a> = Box<dyn Fn(&mut Trial) -> Result<Box<dyn AsRef<[u8]> + 'a>, WorkloadError> + 'a>;

struct Workload<'a> {
    name: String,
    work: Work<'a>,
}

/// What one process is to measure.
#[derive(Serialize, Deserialize)]
struct Order {
    /// How many comparisons come before it.
    comparison: u64,
    workload: usize,
    collector: usize,
}

/// The results of one run.
#[derive(Serialize, Deserialize)]
struct Measurement {
    output_bytes: u64,
    output_hash: u64,
    excerpt: String,
    figures: Figures,
    statistics: Statistics,
    memory_over_time: Vec<(f64, u64)>,
}

/// Workloads to run under several collectors. See the [module](super) for an example.
#[must_use]
pub struct Comparison<'a> {
    workloads: Vec<Workload<'a>>,
    collectors: Vec<CollectorKind>,
    rounds: usize,
    separate_processes: bool,
    /// Its place among the program's comparisons, once it runs.
    number: u64,
}

impl Default for Comparison<'_> {
    fn default() -> Self {
        let collectors = CollectorKind::ALL.into();
        Self { workloads: Vec::new(), collectors, rounds: 5, separate_processes: true, number: 0 }
    }
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.workloads.iter().map(|workload| &workload.name)).finish()
    }
}

impl<'a> Comparison<'a> {
    /// A comparison of every collector, over five rounds, with no workloads yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a workload. It runs with a new heap entered, so `Node::new` allocates there.
    ///
    /// It returns bytes or text that must be the same on every run, such as its output.
    pub fn workload<Output: AsRef<[u8]> + 'a>(
        mut self,
        name: impl Into<String>,
        work: impl Fn(&mut Trial) -> Result<Output, WorkloadError> + 'a,
    ) -> Self {
        let work: Work<'a> = Box::new(move |trial| Ok(Box::new(work(trial)?)));
        self.workloads.push(Workload { name: name.into(), work });
        self
    }

    /// Compares only these collectors.
    pub fn collectors(mut self, collectors: impl IntoIterator<Item = CollectorKind>) -> Self {
        self.collectors = collectors.into_iter().collect();
        self
    }

    /// Sets how many times each collector runs each workload, which is at least once.
    pub fn rounds(mut self, rounds: usize) -> Self {
        self.rounds = rounds.max(1);
        self
    }

    /// Runs everything in this process, as suits a test or a program that cannot be started twice.
    ///
    /// Each run then finds the allocator as the last one left it, and has no peak process size.
    pub fn in_this_process(mut self) -> Self {
        self.separate_processes = false;
        self
    }

    /// Runs the comparison, with a progress bar if standard error is a terminal.
    ///
    /// For each run this starts the program again, with the same arguments and no standard input.
    /// That copy runs up to this call, measures one workload and exits. So call this early, after
    /// nothing that must happen only once.
    ///
    /// Only a program's first comparison has peak process sizes, since the copy runs it on the way
    /// to any other.
    pub fn run(mut self) -> Result<Report, Error> {
        if self.workloads.is_empty() || self.collectors.is_empty() {
            return Err(Error::Empty);
        }
        if !self.separate_processes {
            return self.take_turns();
        }
        self.number = BEGUN.fetch_add(1, Ordering::Relaxed);
        let order = env::var(ORDER_VARIABLE).ok().and_then(|it| serde_json::from_str(&it).ok());
        match order {
            Some(order @ Order { comparison, .. }) if comparison == self.number => {
                self.carry_out(&order)
            }
            // This copy is on its way to a later comparison.
            Some(_) => self.rounds(1).in_this_process().take_turns(),
            None => self.take_turns(),
        }
    }

    fn take_turns(&self) -> Result<Report, Error> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
        let runs = self.workloads.len() * self.rounds * self.collectors.len();
        let progress = ProgressBar::new(runs as u64)
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        let sections = (0..self.workloads.len()).map(|index| self.section(index, &progress));
        Ok(Report {
            workloads: sections.collect::<Result<_, _>>()?,
            machine: Machine::this(),
            rounds: self.rounds,
            separate_processes: self.separate_processes,
        })
    }

    fn section(&self, index: usize, progress: &ProgressBar) -> Result<Section, Error> {
        let name = &self.workloads[index].name;
        let mut results: Vec<Vec<Measurement>> =
            self.collectors.iter().map(|_| Vec::new()).collect();

        for round in 0..self.rounds {
            // Each round starts one collector further on, so that none always goes first.
            for turn in (0..results.len()).map(|turn| (turn + round) % self.collectors.len()) {
                let collector = self.collectors[turn];
                progress.set_message(format!("{collector}: {name}"));
                let run = self.measure(index, turn)?;
                let output = |run: &Measurement| (run.output_bytes, run.output_hash);
                if let Some(earliest) = results[0].first().filter(|&it| output(it) != output(&run))
                {
                    let (workload, first) = (name.clone(), self.collectors[0]);
                    let lines = first_difference(&earliest.excerpt, &run.excerpt);
                    return Err(Error::OutputsDiffer { workload, first, collector, lines });
                }
                results[turn].push(run);
                progress.inc(1);
            }
        }
        Ok(Section {
            name: name.clone(),
            output_bytes: results[0][0].output_bytes,
            collectors: self.collectors.iter().copied().zip(results).map(entry).collect(),
        })
    }

    fn measure(&self, index: usize, turn: usize) -> Result<Measurement, Error> {
        let (workload, collector) = (&self.workloads[index], self.collectors[turn]);
        let result = if self.separate_processes {
            workload.delegate(
                &Order { comparison: self.number, workload: index, collector: turn },
                collector,
            )?
        } else {
            workload.measure(collector)
        };
        result.map_err(|message| Error::Failed {
            workload: workload.name.clone(),
            collector,
            message,
        })
    }

    /// Makes one measurement for the process that started this one.
    fn carry_out(&self, order: &Order) -> ! {
        let mut result = self.workloads[order.workload].measure(self.collectors[order.collector]);
        if let (Ok(measurement), 0) = (&mut result, self.number) {
            measurement.figures.peak_process_bytes = peak_process_bytes();
        }
        let json = serde_json::to_string(&result).expect("a measurement is plain data");
        process::exit(writeln!(io::stdout(), "{RESULT_MARKER}{json}").is_err().into())
    }
}

impl Workload<'_> {
    fn measure(&self, collector: CollectorKind) -> Result<Measurement, String> {
        let mut trial =
            Trial { collector, statistics: Statistics::default(), start: Instant::now() };
        let heap = collector.recorded_heap();
        let output = heap.enter(|| (self.work)(&mut trial)).map_err(|error| error.to_string())?;
        trial.statistics.add_heap(&heap);
        let seconds = trial.start.elapsed().as_secs_f64();

        let (Trial { statistics, start, .. }, output) = (trial, (*output).as_ref());
        let figures = Figures {
            seconds,
            peak_heap_bytes: statistics.peak_bytes,
            peak_process_bytes: None,
            longest_pause_seconds: statistics.pauses.longest_seconds,
            total_pause_seconds: statistics.pauses.total_seconds,
        };
        Ok(Measurement {
            output_bytes: output.len() as u64,
            output_hash: hash(output),
            excerpt: String::from_utf8_lossy(&output[..output.len().min(EXCERPT_BYTES)]).into(),
            figures,
            memory_over_time: statistics.memory_since(start),
            statistics,
        })
    }

    /// Has a new copy of this program carry out `order`.
    fn delegate(
        &self,
        order: &Order,
        collector: CollectorKind,
    ) -> Result<Result<Measurement, String>, Error> {
        let output = Command::new(env::current_exe()?)
            .args(env::args_os().skip(1))
            .env(ORDER_VARIABLE, serde_json::to_string(order).expect("an order is plain data"))
            .stdin(Stdio::null())
            .output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let line = printed.rsplit_once(RESULT_MARKER).and_then(|(_, rest)| rest.lines().next());
        line.and_then(|line| serde_json::from_str(line).ok()).ok_or_else(|| Error::Crashed {
            workload: self.name.clone(),
            collector,
            status: output.status,
            stderr: String::from_utf8_lossy(&output.stderr).trim().into(),
        })
    }
}

fn entry((collector, mut results): (CollectorKind, Vec<Measurement>)) -> Entry {
    let runs = results.iter().map(|result| result.figures).collect();
    results.sort_by(|a, b| a.figures.seconds.total_cmp(&b.figures.seconds));
    let Measurement { statistics, memory_over_time, .. } = results.swap_remove(results.len() / 2);
    Entry { collector, runs, statistics, memory_over_time }
}

fn first_difference(first: &str, later: &str) -> Option<[String; 2]> {
    let mut pairs = first.lines().chain([""]).zip(later.lines().chain([""]));
    pairs.find(|(first, later)| first != later).map(|(first, later)| [first.into(), later.into()])
}

fn peak_process_bytes() -> Option<u64> {
    let kibibytes = system_fact("/proc/self/status", "VmHWM")?;
    Some(kibibytes.strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
