//! `unknot compare`.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use unknot::compare::{CollectorKind, Comparison, Error};

use crate::Result;
use crate::files::{Outputs, STANDARD_STREAM};
use crate::session::collector_parser;
use crate::workloads;

/// Run the same work under every collector, and compare their time, memory and pauses
#[derive(clap::Args)]
pub struct Arguments {
    /// IR to link and compile, or TableGen whose patterns to build [default: a built-in sample]
    #[arg(value_name = "IN.ll|IN.td", value_parser = PathBufValueParser::new().try_map(check_input))]
    #[arg(required = !cfg!(feature = "ir"))]
    inputs: Vec<PathBuf>,

    /// Write the results as a page with charts
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,

    /// Print the results as JSON in place of tables, or write that to a file
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = STANDARD_STREAM)]
    json: Option<PathBuf>,

    /// How many times each collector runs
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZero<usize>,

    /// Compare only these collectors
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', value_parser = collector_parser())]
    collector: Vec<CollectorKind>,

    #[cfg(feature = "backend")]
    #[command(flatten)]
    target: crate::llc::TargetArguments,

    #[cfg(feature = "tablegen")]
    #[command(flatten)]
    preprocessor: crate::tblgen::PreprocessorArguments,
}

fn check_input(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("ll") if cfg!(feature = "ir") => Ok(path),
        Some("td") if cfg!(feature = "tablegen") => Ok(path),
        Some("ll" | "td") => Err("this build lacks the feature that reads such files"),
        _ => Err("the name must end in .ll or .td"),
    }
}

impl Arguments {
    pub fn run(&self) -> Result {
        let mut comparison = self.workloads().rounds(self.rounds.get());
        if !self.collector.is_empty() {
            comparison = comparison.collectors(self.collector.iter().copied());
        }
        let report = comparison.run().map_err(|error| match error {
            // A workload's error is a diagnostic already.
            Error::Failed { message, .. } => message,
            other => format!("error: {other}"),
        })?;

        let mut outputs = Outputs::default();
        if let Some(path) = &self.report {
            outputs.write(path, |out| out.write_all(report.to_html().as_bytes()))?;
        }
        if let Some(path) = &self.json {
            outputs.write_json(path, &report)?;
        }
        if ![&self.report, &self.json].into_iter().flatten().any(|path| path == STANDARD_STREAM) {
            outputs.write(Path::new(STANDARD_STREAM), |out| writeln!(out, "{report}"))?;
        }
        outputs.commit()
    }

    fn workloads(&self) -> Comparison<'_> {
        let mut comparison = Comparison::new();
        let with_extension = |extension: &'static str| {
            let paths = self.inputs.iter().map(PathBuf::as_path);
            paths.filter(move |path| path.extension().is_some_and(|found| found == extension))
        };
        #[cfg(feature = "tablegen")]
        for path in with_extension("td") {
            comparison = workloads::building(comparison, path, self.preprocessor.evaluator());
        }
        #[cfg(feature = "ir")]
        if self.inputs.is_empty() || with_extension("ll").next().is_some() {
            let modules = workloads::Modules::new(with_extension("ll").collect());
            #[cfg(feature = "backend")]
            {
                comparison = workloads::compiling(comparison, modules.clone(), &self.target);
                comparison = workloads::loading(comparison, modules.clone(), &self.target);
            }
            comparison = workloads::linking(comparison, modules);
        }
        comparison
    }
}
