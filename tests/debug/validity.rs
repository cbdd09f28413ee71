//! LLVM's verifier accepts the DWARF, and the code is the same without it.

use std::path::Path;

use crate::support::corpus::{BZIP2, LUA, SQLITE, ZLIB};
use crate::support::platform::{PLATFORMS, Platform};
use crate::support::{Result, Run, Trial, expect_same_text, tool, trial, unknot};
use crate::{Route, Workshop};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for &platform in PLATFORMS {
        let needs = platform.tools(&[tool::LLVM_DWARFDUMP, tool::LLVM_OBJDUMP, tool::LLVM_LINK]);
        let name = |input, level| format!("valid::{}::{input}::{level}", platform.name);
        for sample in ["shapes.c", "classes.cpp"] {
            for level in ["O0", "O2"] {
                let test = move || check_sample(platform, sample, level);
                trials.push(trial(name(sample, level), &needs, test));
            }
        }
        let all = crate::support::exhaustive();
        let programs = [(BZIP2, "O0"), (ZLIB, "O2"), (LUA, "O2"), (SQLITE, "O0")];
        for (program, level) in programs.into_iter().take(if all { 4 } else { 2 }) {
            trials.push(trial(name(program.name, level), &needs, move || {
                let input = program.joined(&platform.frontend(level).with_debug_info())?;
                check(&Workshop::new(platform)?, &input, level)
            }));
        }
    }
    trials
}

fn check_sample(platform: Platform, sample: &str, level: &str) -> Result {
    let workshop = Workshop::new(platform)?;
    let input = workshop.translate(sample, level)?;
    ["O0", "O2"].into_iter().try_for_each(|ours| check(&workshop, &input, ours))
}

fn check(workshop: &Workshop, input: &Path, level: &str) -> Result {
    let stripped = workshop.path("stripped.ll");
    unknot().args(["link", "--strip-debug", "-o"]).args([&stripped, input]).run()?;
    let mut entries = Vec::new();
    for route in [Route::Object, Route::Assembly] {
        let plain = code_of(&workshop.compile(&stripped, level, route)?)?;
        let object = workshop.compile(input, level, route)?;
        expect_same_text(&plain, &code_of(&object)?)?;
        verify(&object)?;
        let program = workshop.link(&object)?;
        verify(&program)?;
        entries.push(entries_of(&program)?);
    }
    assert!(entries[0].contains("DW_AT_name\t(\"main\")") && entries[0].contains("is_stmt"));
    expect_same_text(&entries[0], &entries[1])
}

pub fn verify(file: &Path) -> Result {
    let report = tool::LLVM_DWARFDUMP.command().arg("--verify").arg(file).run()?;
    match report.text().contains("warning") || !report.stderr.is_empty() {
        true => Err(report.failure("llvm-dwarfdump warned")),
        false => Ok(()),
    }
}

fn code_of(object: &Path) -> Result<String> {
    let listing = tool::LLVM_OBJDUMP.command().args(["-s", "-j", ".text"]).arg(object).run()?;
    assert!(listing.text().contains("Contents of section .text"));
    Ok(listing.text())
}

/// The entries and the rows of the line tables, without what depends on where the code lies.
fn entries_of(program: &Path) -> Result<String> {
    let dump = |flag| tool::LLVM_DWARFDUMP.command().args([flag, "--diff"]).arg(program).run();
    let (entries, rows) = (dump("--debug-info")?.text(), dump("--debug-line")?.text());
    let is_placeless = |line: &&str| {
        line.contains("DW_TAG") || line.contains("DW_AT") && !line.contains("DW_OP_addr")
    };
    let entries =
        entries.lines().filter(is_placeless).filter(|line| !line.contains("DW_AT_ranges"));
    let rows = rows.lines().filter_map(|row| Some(row.strip_prefix("0x")?.split_once(' ')?.1));
    Ok(entries.chain(rows).collect::<Vec<_>>().join("\n"))
}
