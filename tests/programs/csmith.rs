//! Random programs from Csmith, each of which prints a checksum of its state.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::build::{Build, Form, reference};
use crate::support::platform::Platform;
use crate::support::{Result, Run, Trial, cache, tool, trial};
use crate::{CLANG_LEVELS, OUR_LEVELS, exhaustive};

/// Csmith's programs end at once or, about one time in ten, never.
const RUN_LIMIT: Duration = Duration::from_secs(3);

/// How many seeds each test may try in search of a program that ends.
const SEEDS_PER_TEST: usize = 10;

pub fn trials(platform: &'static Platform) -> Vec<Trial> {
    let tools = platform.tools(&[tool::CSMITH, tool::CSMITH_HEADERS]);
    let count = match std::env::var("UNKNOT_CSMITH") {
        Ok(count) => count.parse().expect("UNKNOT_CSMITH is a number"),
        Err(_) if exhaustive() => 2000,
        Err(_) => 20,
    };
    let name = |number| format!("{}/csmith/{number:04}", platform.name);
    (0..count).map(|number| trial(name(number), &tools, move || agrees(platform, number))).collect()
}

/// Checks one program, from clang's unoptimised IR and from that of one other level.
fn agrees(platform: &'static Platform, number: usize) -> Result {
    let [unoptimised, optimised @ ..] = CLANG_LEVELS;
    for seed in (0..SEEDS_PER_TEST).map(|attempt| number * SEEDS_PER_TEST + attempt) {
        let source = generate(seed)?;
        let mut cases = Vec::new();
        for clang_level in [unoptimised, optimised[number % optimised.len()]] {
            let module = translate(platform, &source, clang_level)?;
            let Some(expected) = reference(platform, &module, "O0", RUN_LIMIT)? else { break };
            cases.push((module, expected));
        }
        if cases.is_empty() {
            continue;
        }
        let form = if number % 5 == 4 { Form::Assembly } else { Form::Object };
        for (module, expected) in cases {
            for level in OUR_LEVELS {
                Build { platform, level, form }.check(
                    std::slice::from_ref(&module),
                    &[],
                    Some(&expected),
                )?;
            }
        }
        return Ok(());
    }
    Err("no seed gave a program that ends when llc compiles it".into())
}

fn generate(seed: usize) -> Result<PathBuf> {
    cache::entry(format!("csmith/{seed}.c"), |source| {
        let mut csmith = tool::CSMITH.command();
        // It leaves a file in its working directory.
        csmith.current_dir(source.parent().expect("a file lies in a directory"));
        csmith.args(["--seed", &seed.to_string(), "--output"]).arg(source).run().map(drop)
    })
}

fn translate(platform: &Platform, source: &Path, level: &str) -> Result<PathBuf> {
    cache::entry(source.with_extension(format!("{}-{level}.ll", platform.name)), |module| {
        let mut clang = platform.frontend(level).command(source, module);
        clang.args(["-Wno-everything", "-I", tool::CSMITH_HEADERS.name()]).run().map(drop)
    })
}
