//! The 6502 target, run in sim65.

mod csmith;
mod integers;
mod modules;
mod programs;
mod simulator;
#[path = "../support/mod.rs"]
mod support;

/// The levels at which we compile.
const OUR_LEVELS: [&str; 2] = ["-O0", "-O2"];

fn main() {
    let suites = [modules::trials, integers::trials, programs::trials, csmith::trials];
    support::run_trials(suites.into_iter().flat_map(|suite| suite()).collect())
}
