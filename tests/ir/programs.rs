//! Real programs with debug information, through the command line.

use std::process::Command;

use crate::node_count;
use crate::reading::round_trip;
use crate::support::corpus::{BZIP2, Frontend, LUA, Program, SQLITE, ZLIB};
use crate::support::{Result, Run, Trial, expect_same_text, tool, trial, unknot};

pub fn trials() -> Vec<Trial> {
    let needs = [
        tool::CLANG,
        tool::LLVM_LINK,
        tool::LLVM_AS,
        tool::LLVM_DIS,
        tool::OPT,
        tool::LLC,
        tool::CC,
    ];
    let mut trials = Vec::new();
    for (program, level) in [(BZIP2, "O0"), (ZLIB, "O2"), (LUA, "O2"), (SQLITE, "O0")] {
        let frontend = move || Frontend::at(level).with_debug_info();
        let name = |test| format!("programs::{}::{test}", program.name);
        let prints = move || round_trip(&std::fs::read_to_string(program.joined(&frontend())?)?);
        trials.push(trial(name("round_trip"), &needs, prints));
        // SQLite is all but one file, so linking it would show little for the time that it takes.
        if program.name != SQLITE.name || crate::support::exhaustive() {
            trials.push(trial(name("link"), &needs, move || links(program, &frontend())));
        }
    }
    trials.push(trial("programs::strip_debug", &needs, strips_as_opt_does));
    trials
}

fn links(program: Program, frontend: &Frontend) -> Result {
    let ours = unknot().arg("link").args(program.modules(frontend)?).run()?.text();
    let theirs = std::fs::read_to_string(program.joined(frontend)?)?;
    let verified =
        tool::OPT.command().args(["-passes=verify", "-disable-output"]).run_on(ours.as_bytes())?;
    assert_eq!(verified.stderr, "");
    assert!(node_count(&ours) <= node_count(&theirs));
    for mark in ["\ndefine ", "!dbg ", "#dbg_", "distinct !DI", "!DILocalVariable(", "!DILocation("]
    {
        assert_eq!(ours.matches(mark).count(), theirs.matches(mark).count(), "{mark}");
    }
    expect_same_text(&output_of(&theirs)?, &output_of(&ours)?)
}

/// What the program `text` prints when llc compiles it.
fn output_of(text: &str) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (object, program) = (scratch.path().join("a.o"), scratch.path().join("a"));
    let flags = ["-O0", "-relocation-model=pic", "-filetype=obj", "-o"];
    tool::LLC.command().args(flags).arg(&object).run_on(text.as_bytes())?;
    tool::CC.command().arg(&object).args(["-lm", "-o"]).arg(&program).run()?;
    Ok(Command::new(program).current_dir(scratch.path()).run()?.text())
}

fn strips_as_opt_does() -> Result {
    let text = std::fs::read(ZLIB.joined(&Frontend::at("O2").with_debug_info())?)?;
    let ours = unknot().args(["link", "--strip-debug", "-"]).run_on(&text)?;
    let print =
        |flags: &[&str], text: &[u8]| tool::OPT.command().arg("-S").args(flags).run_on(text);
    let theirs = print(&["-strip-debug"], &text)?;
    expect_same_text(&print(&[], &theirs.stdout)?.text(), &print(&[], &ours.stdout)?.text())
}
