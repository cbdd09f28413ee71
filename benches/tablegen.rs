//! Measures `unknot tblgen` against llvm-tblgen on LLVM's targets, whole process against whole
//! process.
//!
//! `cargo bench --bench tablegen -- [patterns|records]... [TARGET]... [--rounds=N]` runs the rows
//! and targets named, or all of them. It needs `LLVM_SRC`, and the llvm-tblgen of that tree.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/patterns/llvm_tree.rs"]
mod llvm_tree;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use llvm_tree::Description;
use support::Result;
use support::measure::{best_times, geometric_mean, peak_mebibytes};

/// A name, our action, and the one of llvm-tblgen that does the same work.
const ROWS: [[&str; 3]; 2] = [
    ["patterns", "-print-patterns", "-gen-dag-isel"],
    ["records", "-print-records", "-print-records"],
];

fn main() -> ExitCode {
    let Err(failure) = run() else { return ExitCode::SUCCESS };
    eprintln!("{}", failure.message().unwrap_or_default());
    ExitCode::FAILURE
}

fn run() -> Result {
    let Some(mut descriptions) = llvm_tree::descriptions() else {
        println!("Set LLVM_SRC to an LLVM 17 source tree to run this benchmark.");
        return Ok(());
    };
    let (mut rows, mut targets, mut rounds) = (Vec::new(), Vec::new(), 3);
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        if let Some(number) = argument.strip_prefix("--rounds=") {
            rounds = number.parse()?;
        } else if let Some(row) = ROWS.into_iter().find(|row| row[0] == argument) {
            rows.push(row);
        } else {
            let target = descriptions.iter().find(|it| it.name == argument);
            targets.push(target.ok_or_else(|| format!("{argument} is no row or target"))?.clone());
        }
    }
    if !targets.is_empty() {
        descriptions = targets;
    }
    let rows = if rows.is_empty() { &ROWS[..] } else { &rows };
    rows.iter().try_for_each(|&[_, ours, theirs]| measure(&descriptions, ours, theirs, rounds))
}

fn measure(descriptions: &[Description], ours: &str, theirs: &str, rounds: usize) -> Result {
    println!("\n`unknot tblgen {ours}` against `llvm-tblgen {theirs}`\n");
    println!("| Target | llvm-tblgen | Unknot | Times as fast | llvm-tblgen | Unknot | Share |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let scratch = tempfile::tempdir()?;
    let mut speedups = Vec::new();
    for description in descriptions {
        let commands = || {
            let both =
                [description.reference(llvm_tree::tblgen(), theirs), description.unknot(ours)];
            both.map(|mut command| {
                command.arg("-o").arg(scratch.path().join("output"));
                command
            })
        };
        let [slow, fast] = best_times(commands(), rounds)?.map(|time| time.as_secs_f64());
        let [large, small] = commands().map(|command| peak_mebibytes(&command));
        let (large, small) = (large?, small?);
        println!(
            "| {} | {slow:.2} s | {fast:.2} s | {:.1} | {large:.0} MiB | {small:.0} MiB | {:.0}% |",
            description.name,
            slow / fast,
            100.0 * small / large,
        );
        speedups.push(slow / fast);
    }
    println!("\nGeometric mean: {:.1} times as fast", geometric_mean(&speedups));
    Ok(())
}
