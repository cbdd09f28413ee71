//! Tests of the IR's reader, verifier, printer, metadata graph, linker and builder.

mod builder;
mod flow;
mod graph;
mod import;
mod link;
mod programs;
mod reading;
mod refusals;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use quickcheck::{Gen, Testable};
use support::{Result, Run, Trial, tool};
use unknot::diagnostic::{Diagnostic, Source};
use unknot::ir::{Linker, Module};

fn main() {
    let groups = [
        builder::trials(),
        flow::trials(),
        graph::trials(),
        import::trials(),
        link::trials(),
        programs::trials(),
        reading::trials(),
        refusals::trials(),
    ];
    support::run_trials(groups.into_iter().flatten().collect())
}

/// A trial for each of these functions, which need no outside tool.
macro_rules! plain_trials {
    ($($test:ident),* $(,)?) => {
        vec![$($crate::support::Trial::test(concat!(module_path!(), "::", stringify!($test)), $test)),*]
    };
}
use plain_trials;

/// Checks `property` on `count` inputs, which are the same on every run.
fn check(count: u64, property: impl Testable) -> Result {
    support::check_property(count, Gen::from_size_and_seed(24, 1), property)
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir/samples").join(name)
}

fn parse(name: &str, text: &str) -> std::result::Result<Module, Diagnostic> {
    Module::parse(Source::new(name, text))
}

/// The text of `modules` once linked. They are called `0.ll`, `1.ll` and so on.
fn link(modules: &[&str]) -> std::result::Result<String, Diagnostic> {
    let modules =
        modules.iter().enumerate().map(|(number, text)| parse(&format!("{number}.ll"), text));
    let modules = modules.collect::<std::result::Result<Vec<_>, _>>()?;
    let mut linker = Linker::new();
    modules.iter().for_each(|module| linker.add(module));
    Ok(linker.finish()?.to_string())
}

/// `text` after llvm-as and llvm-dis, which must have nothing to say about it.
fn through_llvm(text: &str) -> Result<String> {
    let bitcode = tool::LLVM_AS.command().run_on(text.as_bytes())?;
    if !bitcode.stderr.is_empty() {
        return Err(bitcode.failure("llvm-as complained"));
    }
    Ok(tool::LLVM_DIS.command().run_on(&bitcode.stdout)?.text())
}

/// The number of numbered metadata nodes that `text` defines.
fn node_count(text: &str) -> usize {
    text.lines().filter(|line| matches!(line.as_bytes(), [b'!', b'0'..=b'9', ..])).count()
}

/// The cases of a sample file: each begins with a line `;--- title`.
fn cases(name: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(sample(name)).expect("the sample exists");
    let cases = text.split(";--- ").skip(1).filter_map(|case| case.split_once('\n'));
    cases.map(|(title, text)| (title.to_owned(), text.to_owned())).collect()
}

/// A trial for each case of a sample file.
fn case_trials(
    group: &str,
    name: &str,
    needs: &[tool::Tool],
    test: fn(&str, &str) -> Result,
) -> Vec<Trial> {
    let trial = |(title, text): (String, String)| {
        support::trial(format!("{group}::{title}"), needs, move || test(&title, &text))
    };
    cases(name).into_iter().map(trial).collect()
}
