//! The instruction selector, a piece at a time. Whole programs are in `tests/programs`.

mod cases;
mod encoding;
mod passes;
mod refusals;
mod rules;
#[path = "../support/mod.rs"]
mod support;

fn main() {
    let trials = [
        cases::trials(),
        encoding::trials(),
        passes::trials(),
        refusals::trials(),
        rules::trials(),
    ];
    support::run_trials(trials.into_iter().flatten().collect())
}
