//! Measures the loops that clang vectorises: the run time of our code against that of `llc-22`'s.
//!
//! `cargo bench --bench vectors` prints the ratio for each loop, and their geometric mean.

#[path = "../tests/support/mod.rs"]
mod support;

use support::measure::{best_times, geometric_mean};
use support::platform::X86_64;
use support::{Result, Run, tool};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/codegen/vectors/loops.c");

/// How many times a process runs its loop, and how many processes are timed.
const REPEATS: &str = "200000";
const ROUNDS: usize = 5;

fn main() -> Result {
    let scratch = tempfile::tempdir()?;
    let [module, object, ours, theirs] =
        ["loops.ll", "loops.o", "ours", "theirs"].map(|name| scratch.path().join(name));
    X86_64.frontend("O2").command(SOURCE.as_ref(), &module).run()?;
    let mut unknot = support::unknot();
    unknot.arg("llc");
    for (mut llc, program) in [(unknot, &ours), (tool::LLC.command(), &theirs)] {
        llc.args(["-O2", "-relocation-model=pic", "-filetype=obj"]);
        llc.arg(&module).arg("-o").arg(&object).run()?;
        X86_64.link(&[&object], program).run()?;
    }

    let listing = X86_64.execute(&theirs).run()?.text();
    let mut ratios = Vec::new();
    for name in listing.lines().filter_map(|line| line.split(' ').next()) {
        let commands = [&ours, &theirs].map(|program| {
            let mut command = X86_64.execute(program);
            command.args([name, REPEATS]);
            command
        });
        let [our_time, their_time] = best_times(commands, ROUNDS)?;
        let ratio = our_time.div_duration_f64(their_time);
        println!("{name:20} {ratio:.2}");
        ratios.push(ratio);
    }
    println!("{:20} {:.2}", "geometric mean", geometric_mean(&ratios));
    Ok(())
}
