//! Why a comparison has no results.

use std::process::ExitStatus;
use std::{fmt, io};

use super::CollectorKind;

/// Why a workload failed.
pub type WorkloadError = Box<dyn std::error::Error + Send + Sync>;

/// Why a comparison has no results.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A workload returned an error.
    #[error("`{workload}` failed under {collector}: {message}")]
    Failed {
        /// The workload's name.
        workload: String,
        /// The collector that it ran under.
        collector: CollectorKind,
        /// What went wrong.
        message: String,
    },
    /// A workload's process ended without a result.
    #[error("`{workload}` gave no result under {collector} ({status})\n{stderr}")]
    Crashed {
        /// The workload's name.
        workload: String,
        /// The collector that it ran under.
        collector: CollectorKind,
        /// How the process ended.
        status: ExitStatus,
        /// What it printed on standard error.
        stderr: String,
    },
    /// A workload's output changed from run to run.
    #[error(
        "the output of `{workload}` under {collector} differs from its first, under {first}{}",
        show(lines)
    )]
    OutputsDiffer {
        /// The workload's name.
        workload: String,
        /// The collector of the first run.
        first: CollectorKind,
        /// The collector of the run that differed.
        collector: CollectorKind,
        /// The first line that differs, from each of the two, if that is near the start.
        lines: Option<[String; 2]>,
    },
    /// There is no workload, or no collector.
    #[error("a comparison needs a workload and a collector")]
    Empty,
    /// This program could not be started again.
    #[error("cannot start a process to measure: {0}")]
    Spawn(#[from] io::Error),
}

/// As `Display`, since this is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn show(lines: &Option<[String; 2]>) -> String {
    lines.iter().map(|[first, later]| format!("\nfirst: {first:?}\nlater: {later:?}")).collect()
}
