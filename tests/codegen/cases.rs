//! The files in `cases`: IR, with the lines that FileCheck expects of its output.
//!
//! Each `; RUN: PREFIX FLAGS...` line of a file is a test.

use std::fs;
use std::path::Path;

use crate::support::corpus::files_with_extension;
use crate::support::{self, Result, Run, Trial, tool, trial};

pub fn trials() -> Vec<Trial> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/codegen/cases");
    let mut trials = Vec::new();
    for file in files_with_extension(&directory, "ll").expect("the cases can be listed") {
        let text = fs::read_to_string(&file).expect("a case can be read");
        let runs: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("; RUN: ")).collect();
        assert!(!runs.is_empty(), "{} has no RUN line", file.display());
        for run in runs {
            let name = format!("cases/{}/{run}", file.file_stem().unwrap_or_default().display());
            let (file, run) = (file.clone(), run.to_owned());
            trials.push(trial(name, &[tool::FILECHECK], move || check(&file, &run)));
        }
    }
    trials
}

fn check(file: &Path, run: &str) -> Result {
    let mut words = run.split_whitespace();
    let prefix = words.next().ok_or("a RUN line starts with a prefix")?;
    let mut llc = support::unknot();
    let outcome =
        llc.args(["llc", "-verify-machineinstrs", "-o", "-"]).args(words).arg(file).run()?;
    if outcome.stderr.contains("warning: ") {
        return Err(outcome.failure("expected no warnings"));
    }
    let printed = outcome.text() + &outcome.stderr;
    tool::FILECHECK.command().args(["--check-prefix", prefix]).arg(file).run_on(printed).map(drop)
}
