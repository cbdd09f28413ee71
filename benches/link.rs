//! Measures `unknot link` against llvm-link, whole process against whole process, and the reader
//! on its own.
//!
//! `cargo bench --bench link -- [programs|growth|import|read]...` runs the tables named, or all.

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use support::corpus::{Frontend, LUA, PROGRAMS, SQLITE};
use support::measure::{best_times, geometric_mean, peak_mebibytes};
use support::{Result, tool, unknot};
use unknot::diagnostic::Source;
use unknot::ir::Module;

const ROUNDS: usize = 3;

type Table = (&'static str, fn() -> Result);
const TABLES: [Table; 4] =
    [("programs", programs), ("growth", growth), ("import", import), ("read", read)];

fn main() -> ExitCode {
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if !wanted.iter().all(|name| TABLES.iter().any(|table| table.0 == name)) {
        eprintln!("the tables are {}", TABLES.map(|table| table.0).join(", "));
        return ExitCode::FAILURE;
    }
    let mut chosen = TABLES
        .iter()
        .filter(|table| wanted.is_empty() || wanted.iter().any(|name| name == table.0));
    let Err(failure) = chosen.try_for_each(|table| table.1()) else { return ExitCode::SUCCESS };
    eprintln!("{}", failure.message().unwrap_or_default());
    ExitCode::FAILURE
}

fn link(inputs: &[PathBuf]) -> Command {
    let mut command = unknot();
    command.arg("link").args(inputs);
    command
}

fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

fn programs() -> Result {
    println!("\n| Program | llvm-link | Unknot | Times as fast | llvm-link | Unknot |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut speedups = Vec::new();
    for (program, level) in
        PROGRAMS.into_iter().flat_map(|program| [(program, "O0"), (program, "O2")])
    {
        let inputs = program.modules(&Frontend::at(level).with_debug_info())?;
        let commands = || {
            let mut reference = tool::LLVM_LINK.command();
            reference.arg("-S").args(&inputs);
            [reference, link(&inputs)]
        };
        let times = best_times(commands(), ROUNDS)?;
        let speedup = times[0].div_duration_f64(times[1]);
        let ([theirs, ours], [their_peak, our_peak]) =
            (times.map(milliseconds), commands().map(|it| peak_mebibytes(&it)));
        let (name, their_peak, our_peak) = (program.name, their_peak?, our_peak?);
        println!(
            "| {name} `-{level} -g` | {theirs} | {ours} | {speedup:.1} | {their_peak:.0} MiB | {our_peak:.0} MiB |"
        );
        speedups.push(speedup);
    }
    println!("| Geometric mean | | | {:.1} | | |", geometric_mean(&speedups));
    Ok(())
}

fn growth() -> Result {
    println!("\n| Shape, linked with itself | 100,000 nodes | 1,000,000 nodes | Ratio |");
    println!("|---|--:|--:|--:|");
    let scratch = tempfile::tempdir()?;
    for (shape, last_edge) in [("Chain", "null"), ("Ring", "!0")] {
        let command = |count: usize| -> Result<Command> {
            let nodes: String =
                (1..count).map(|next| format!("!{} = !{{!{next}}}\n", next - 1)).collect();
            let path = scratch.path().join(format!("{count}.ll"));
            std::fs::write(
                &path,
                format!("!start = !{{!0}}\n{nodes}!{} = !{{{last_edge}, i8 0}}", count - 1),
            )?;
            Ok(link(&[path.clone(), path]))
        };
        let times = best_times([command(100_000)?, command(1_000_000)?], ROUNDS)?;
        let [small, large] = times.map(milliseconds);
        println!("| {shape} | {small} | {large} | {:.1} |", times[1].div_duration_f64(times[0]));
    }
    Ok(())
}

fn import() -> Result {
    println!("\n| Functions imported from Lua | Time | Peak memory |");
    println!("|---|--:|--:|");
    let (path, empty) =
        (LUA.joined(&Frontend::at("O2").with_debug_info())?, tempfile::NamedTempFile::new()?);
    let lua = Module::parse(Source::read(&path)?)?;
    let names: Vec<_> = lua.defined_functions().map(|function| &lua[function].name).collect();
    for count in [1, 100, names.len()] {
        let mut command = link(&[empty.path().into()]);
        command
            .args(names[..count].iter().map(|name| format!("--import={name}:{}", path.display())));
        let (peak, [time]) = (peak_mebibytes(&command)?, best_times([command], ROUNDS)?);
        println!("| {count} | {} | {peak:.0} MiB |", milliseconds(time));
    }
    Ok(())
}

fn read() -> Result {
    println!("\n| SQLite | Size | Scan | Bodies | Rate | llvm-as, whole process |");
    println!("|---|--:|--:|--:|--:|--:|");
    for level in ["O0", "O2"] {
        let path = SQLITE.joined(&Frontend::at(level))?;
        let (mut scan, mut bodies) = (Duration::MAX, Duration::MAX);
        for _ in 0..3 * ROUNDS {
            let (source, start) = (Source::read(&path)?, Instant::now());
            let module = Module::parse(source)?;
            let scanned = start.elapsed();
            module.verify_bodies()?;
            (scan, bodies) = (scan.min(scanned), bodies.min(start.elapsed() - scanned));
        }
        let mut reference = tool::LLVM_AS.command();
        reference.arg("-disable-output").arg(&path);
        let [theirs] = best_times([reference], ROUNDS)?;
        let megabytes = std::fs::metadata(&path)?.len() as f64 / 1e6;
        let rate = megabytes / (scan + bodies).as_secs_f64();
        let [scan, bodies, theirs] = [scan, bodies, theirs].map(milliseconds);
        println!(
            "| `-{level}` | {megabytes:.1} MB | {scan} | {bodies} | {rate:.0} MB/s | {theirs} |"
        );
    }
    Ok(())
}
