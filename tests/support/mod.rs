//! What the test programs and benchmarks share.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`.

#![allow(dead_code, unused_imports, reason = "each program that includes this uses only a part")]

pub mod cache;
pub mod corpus;
pub mod measure;
pub mod place;
pub mod platform;
mod process;
pub mod tool;

use std::process::Command;

use libtest_mimic::Arguments;
pub use libtest_mimic::{Failed, Trial};
pub use process::{Outcome, Run, shell_line};
use quickcheck::{Gen, QuickCheck, Testable};
pub use tool::Tool;

/// The result of a test, or of a step in one.
pub type Result<T = ()> = std::result::Result<T, Failed>;

/// A command that runs the binary under test: `UNKNOT_BIN` if that is set, else the one just built.
pub fn unknot() -> Command {
    let chosen = std::env::var_os("UNKNOT_BIN");
    Command::new(chosen.unwrap_or_else(|| env!("CARGO_BIN_EXE_unknot").into()))
}

/// Whether to run the large sets whole.
pub fn exhaustive() -> bool {
    std::env::var_os("UNKNOT_TEST_ALL").is_some()
}

/// Checks `property` on `count` inputs from `generator`, which should be seeded.
pub fn check_property(count: u64, generator: Gen, property: impl Testable) -> Result {
    let mut checker = QuickCheck::new().rng(generator).tests(count);
    checker.quicktest(property).map(drop).map_err(|failure| format!("{failure:?}").into())
}

/// A test that needs outside tools.
///
/// If one is absent the test shows as ignored, or fails when `UNKNOT_REQUIRE_TOOLS` is set.
pub fn trial(
    name: impl Into<String>,
    needs: &[Tool],
    test: impl FnOnce() -> Result + Send + 'static,
) -> Trial {
    match needs.iter().find(|tool| !tool.is_present()) {
        None => Trial::test(name, test),
        Some(absent) => {
            let complaint = absent.advice();
            Trial::test(name, move || Err(complaint.into()))
                .with_ignored_flag(std::env::var_os("UNKNOT_REQUIRE_TOOLS").is_none())
        }
    }
}

/// Runs `trials` as the command line asks, and exits.
pub fn run_trials(trials: Vec<Trial>) -> ! {
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// Fails with the first line that differs, unless the two texts are equal.
pub fn expect_same_text(expected: &str, found: &str) -> Result {
    if expected == found {
        return Ok(());
    }
    let lines = |text| str::split_inclusive(text, '\n');
    let index = lines(expected).zip(lines(found)).take_while(|(a, b)| a == b).count();
    let line = |text| lines(text).nth(index).unwrap_or("(the end)");
    let (number, expected, found) = (index + 1, line(expected), line(found));
    Err(format!("line {number} differs\nexpected: {expected:?}\n   found: {found:?}").into())
}
