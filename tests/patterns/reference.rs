//! `-print-patterns` against the comments that `llvm-tblgen -gen-dag-isel` writes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use unknot::compare::CollectorKind;

use crate::llvm_tree::{self, Description};
use crate::support::{Result, Run, Trial, tool, trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for name in ["scalar", "vector", "modes"] {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/patterns/targets/{name}.td"));
        let description = Description::new(&file, &[Path::new(tool::LLVM_HEADERS.name())]);
        let needs = [tool::LLVM_TBLGEN, tool::LLVM_HEADERS];
        trials.push(trial(format!("reference::{name}"), &needs, move || {
            compare(&description, tool::LLVM_TBLGEN.command())
        }));
    }
    let Some(descriptions) = llvm_tree::descriptions() else {
        return trials.into_iter().chain([llvm_tree::absent()]).collect();
    };
    trials.extend(descriptions.into_iter().map(|description| {
        let name = format!("llvm-tree::{}", description.name);
        Trial::test(name, move || compare(&description, llvm_tree::tblgen()))
    }));
    trials
}

/// Checks that each collector gives the patterns that `tblgen` does, and leaks nothing.
fn compare(description: &Description, tblgen: Command) -> Result {
    let expected = pairs(&description.reference(tblgen, "-gen-dag-isel").run()?.text());
    let listing = description.unknot("-print-patterns").run()?;
    let found = pairs(&listing.text());
    let some = |a: &BTreeSet<String>, b| a.difference(b).take(5).cloned().collect::<String>();
    if expected.is_empty() || found != expected {
        let (missing, extra) = (some(&expected, &found), some(&found, &expected));
        return Err(format!("missing:\n{missing}\nextra:\n{extra}").into());
    }

    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("stats.json");
    for collector in CollectorKind::ALL.iter().map(|kind| kind.name()) {
        let mut unknot = description.unknot("-print-patterns");
        let outcome = unknot.args(["--collector", collector, "--stats-json"]).arg(&file).run()?;
        let statistics: Value = serde_json::from_slice(&fs::read(&file)?)?;
        if outcome.stdout != listing.stdout {
            return Err(format!("the listing differs under {collector}").into());
        } else if statistics["leaked"] != 0 || statistics["allocated"] == 0 {
            return Err(format!("under {collector}: {statistics}").into());
        }
    }
    Ok(())
}

/// Each `Src` comment of `text` with its `Dst`, without the numbers of anonymous records.
fn pairs(text: &str) -> BTreeSet<String> {
    let comments =
        |label: &'static str| text.lines().filter_map(move |line| Some(&line[line.find(label)?..]));
    let pairs = comments("// Src: ").zip(comments("// Dst: "));
    pairs.map(|(source, result)| without_numbers(&format!("{source}\n{result}\n"))).collect()
}

fn without_numbers(text: &str) -> String {
    let pieces = text.split_inclusive("anonymous_");
    pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}
