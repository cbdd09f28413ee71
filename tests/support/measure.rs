//! Measuring whole processes side by side, for benchmarks.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Result, Run, shell_line, tool};

/// The shortest of `rounds` wall-clock times for each command. They take turns, and must succeed.
pub fn best_times<const N: usize>(
    mut commands: [Command; N],
    rounds: usize,
) -> Result<[Duration; N]> {
    let mut best = [Duration::MAX; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let status = command.stdout(Stdio::null()).status()?;
            *best = start.elapsed().min(*best);
            if !status.success() {
                return Err(format!("{status}\n$ {}", shell_line(command)).into());
            }
        }
    }
    Ok(best)
}

/// The most memory that `command` has resident, in MiB.
pub fn peak_mebibytes(command: &Command) -> Result<f64> {
    let mut time = tool::TIME.command();
    let outcome =
        time.arg("--format=%M").arg(command.get_program()).args(command.get_args()).run()?;
    Ok(outcome.stderr.lines().last().unwrap_or_default().parse::<f64>()? / 1024.0)
}

/// The geometric mean of `ratios`.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
