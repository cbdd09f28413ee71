//! The instruction selector, a piece at a time. Whole programs are in `tests/programs`.

mod cases;
mod dice;
mod encoding;
mod interpreter;
mod passes;
mod refusals;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod vectors;

fn main() {
    let suites = [
        cases::trials,
        encoding::trials,
        interpreter::trials,
        passes::trials,
        refusals::trials,
        rules::trials,
        vectors::trials,
    ];
    support::run_trials(suites.into_iter().flat_map(|suite| suite()).collect())
}
