//! The cycles that the 6502's kernels take in sim65: our code against that of `cl65 -Oirs`.
//!
//! Arguments after `--` are C files to measure in their place, and flags for clang in place of `-O2`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/mos6502/simulator.rs"]
mod simulator;
#[path = "../tests/support/mod.rs"]
mod support;

use simulator::{compile, compile_with_cc65, run, sources, translate};
use support::measure::geometric_mean;

fn main() -> support::Result {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let (flags, files): (Vec<_>, Vec<_>) =
        arguments.iter().map(String::as_str).partition(|it| it.starts_with('-'));
    let kernels = match files[..] {
        [] => sources("kernels"),
        _ => files.into_iter().map(|file| (file.into(), file.into())).collect(),
    };
    println!("| Kernel | cc65 | Unknot | Ratio |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (name, source) in kernels {
        let theirs = run(&[&compile_with_cc65(&source)?])?;
        let ours =
            run(&[&compile(&translate(&source, &[&["-O2"], &flags[..]].concat())?, "-O2")?])?;
        if (ours.status, &ours.printed) != (theirs.status, &theirs.printed) {
            return Err(format!("{name} gives another result than cc65's build").into());
        }
        let ratio = ours.cycles as f64 / theirs.cycles as f64;
        println!("| {name} | {} | {} | {ratio:.2} |", theirs.cycles, ours.cycles);
        ratios.push(ratio);
    }
    println!("| Geometric mean | | | {:.2} |", geometric_mean(&ratios));
    Ok(())
}
