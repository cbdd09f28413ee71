//! What `llc`, `tblgen` and `link` share: a heap under the chosen collector, and its statistics.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unknot::Heap;
use unknot::compare::{CollectorKind, Statistics};

use crate::Result;
use crate::files::{self, Outputs};

#[derive(clap::Args)]
#[command(next_help_heading = "Memory")]
pub struct HeapArguments {
    /// What reclaims nodes. The output is the same under each
    #[arg(long, value_name = "NAME", default_value_t, value_parser = collector_parser())]
    collector: CollectorKind,

    /// Print a table of the nodes made, freed and leaked on standard error
    #[arg(long)]
    stats: bool,

    /// Write those statistics to a file, as JSON
    #[arg(long, value_name = "FILE")]
    stats_json: Option<PathBuf>,
}

pub fn collector_parser() -> impl TypedValueParser<Value = CollectorKind> {
    let names = CollectorKind::ALL.iter().map(|kind| kind.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<CollectorKind>())
}

/// One run of a subcommand.
pub struct Session {
    pub outputs: Outputs,
    /// The statistics of any heaps besides the thread's, if the user asked for them.
    pub statistics: Option<Statistics>,
}

impl Session {
    /// Drops `results` only if what then leaks is to be counted. Exiting frees them sooner.
    pub fn discard<T>(&self, results: T) {
        if self.statistics.is_none() {
            std::mem::forget(results);
        }
    }
}

impl HeapArguments {
    fn wants_statistics(&self) -> bool {
        self.stats || self.stats_json.is_some()
    }

    /// A new heap under the chosen collector.
    pub fn heap(&self) -> Heap {
        if self.wants_statistics() { self.collector.recorded_heap() } else { self.collector.heap() }
    }

    /// Runs `work` on a new heap. If it succeeds, reports statistics and keeps its outputs.
    pub fn run(&self, work: impl FnOnce(&mut Session) -> Result) -> Result {
        let statistics = self.wants_statistics().then(Statistics::default);
        let mut session = Session { outputs: Outputs::default(), statistics };
        let heap = self.heap();
        heap.enter(|| work(&mut session))?;
        if let Some(statistics) = &mut session.statistics {
            statistics.add_heap(&heap);
            if let Some(path) = &self.stats_json {
                session.outputs.write_json(path, statistics)?;
            }
            if self.stats {
                files::tell(statistics);
            }
        }
        heap.leak();
        session.outputs.commit()
    }
}
