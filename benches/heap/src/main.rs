//! Unknot's heap beside the other Rust collectors. `docs/heap-speed.md` gives the commands.

mod case;
mod libraries;
mod report;
mod workload;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use case::Run;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let library = |name| libraries::ALL.iter().find(|entry| entry.name == name).expect("a library");
    let case = |name| case::MAIN.iter().chain(case::SIZES).find(|case| case.name == name);
    match *arguments.iter().map(String::as_str).collect::<Vec<_>>() {
        ["ratios", ref names @ ..] => report::ratios(case::MAIN, names),
        ["sizes", ref names @ ..] => report::ratios(case::SIZES, names),
        ["pauses", ref names @ ..] => report::pauses(names),
        ["flat"] => report::flat(),
        ["measure", name, of] => report::measure(*case(name).expect("a case"), library(of)),
        ["batches", of] => report::batches(library(of)),
        _ => run_criterion(),
    }
}

/// One iteration is one node.
fn run_criterion() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for &case in case::MAIN {
        let mut group = criterion.benchmark_group(case.name);
        group.sampling_mode(SamplingMode::Flat);
        for entry in libraries::ALL.iter().filter(|entry| case.runs_on(entry)) {
            let mut run = None;
            group.bench_function(entry.name, |bencher| {
                let run = run.get_or_insert_with(|| Run::start(case, entry));
                bencher.iter_custom(|nodes| run.time(nodes as usize));
            });
        }
    }
    criterion.final_summary();
}
