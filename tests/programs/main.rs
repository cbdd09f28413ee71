//! Compiles C programs with the `unknot` command, runs them, and compares with llc's builds.
//!
//! By default the large sets are sampled. `docs/testing.md` lists the settings.

mod build;
mod calls;
mod csmith;
mod features;
mod real;
#[path = "../support/mod.rs"]
mod support;
mod torture;

use support::exhaustive;
use support::platform::PLATFORMS;

/// The levels at which clang makes the IR.
const CLANG_LEVELS: [&str; 5] = ["O0", "O1", "O2", "O3", "Os"];

/// The levels at which we compile it.
const OUR_LEVELS: [&str; 2] = ["O0", "O2"];

fn main() {
    let suites = [real::trials, torture::trials, csmith::trials, calls::trials, features::trials];
    let trials = PLATFORMS.iter().flat_map(|platform| suites.map(|suite| suite(platform)));
    support::run_trials(trials.flatten().collect())
}
