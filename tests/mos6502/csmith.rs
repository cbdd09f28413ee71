//! Random programs from Csmith, each of which prints a checksum of its state.
//!
//! The host's `int` is wider, so its checksum is no reference. But each build must print the same,
//! and clang's optimiser has worked out much of an optimised one.

use crate::simulator::{CL65, compile, translate, try_run};
use crate::support::place::Place;
use crate::support::{Result, Run, Trial, tool, trial};

/// These keep a program within the 6502's memory. Bit-fields would be too wide for its `int`.
const LIMITS: &str = "--max-funcs 4 --max-block-depth 3 --max-array-dim 2 --max-expr-complexity 6 \
                      --max-array-len-per-dim 6 --no-bitfields --no-argc";

/// Clang's level and ours. The first shows whether a program ends, which the optimiser assumes.
const BUILDS: [[&str; 2]; 4] = [["-O0", "-O2"], ["-O2", "-O2"], ["-O1", "-O0"], ["-Os", "-O2"]];

pub fn trials() -> Vec<Trial> {
    let tools = [tool::CSMITH, tool::CSMITH_HEADERS, tool::CLANG, CL65];
    let count = if crate::support::exhaustive() { 500 } else { 8 };
    (0..count).map(|it| trial(format!("csmith/{it:03}"), &tools, move || agrees(it))).collect()
}

fn agrees(number: usize) -> Result {
    for seed in (0..10).map(|attempt| 10 * number + attempt) {
        if let [first, others @ ..] = &checksums(seed)?[..]
            && !others.is_empty()
        {
            return match others.iter().all(|other| other == first) {
                true => Ok(()),
                false => Err(format!("seed {seed} gave {first} and {others:?}").into()),
            };
        }
    }
    Err("no seed gave a program that fits and ends".into())
}

/// What each build prints, for as long as they fit in memory; or nothing, if the program never ends.
fn checksums(seed: usize) -> Result<Vec<String>> {
    let place = Place::with_files(&[("csmith.h", include_str!("csmith.h"))])?;
    let mut csmith = tool::CSMITH.command();
    csmith.args(LIMITS.split_whitespace()).args(["--seed", &seed.to_string(), "-o", "random.c"]);
    csmith.current_dir(place.path("")).run()?;
    let mut printed = Vec::new();
    for [clang_level, level] in BUILDS {
        let flags = [clang_level, "-I", tool::CSMITH_HEADERS.name()];
        let assembly = compile(&translate(&place.path("random.c"), &flags)?, level)?;
        match try_run(&[&assembly]) {
            Ok(Some(finished)) => printed.push(String::from_utf8(finished.printed)?),
            Ok(None) if !printed.is_empty() => printed.push("no end".into()),
            Err(fault)
                if !fault.message().is_some_and(|it| it.contains("overflows memory area")) =>
            {
                return Err(format!("seed {seed}: {}", fault.message().unwrap_or_default()).into());
            }
            _ => break,
        }
    }
    Ok(printed)
}
