//! Programs on vectors, which must print what llc's builds of them do: generated ones with vectors
//! of every shape, and loops that clang vectorises.

mod function;
mod generate;
mod shape;

use std::fs;
use std::path::{Path, PathBuf};

use generate::Program;

use crate::support::platform::{PLATFORMS, Platform, X86_64};
use crate::support::{self, Result, Run, Trial, cache, tool, trial};

const DRIVER: &str = include_str!("driver.c");
const LOOPS: &str = include_str!("loops.c");
const FUNCTIONS_PER_TEST: u32 = 100;

pub fn trials() -> Vec<Trial> {
    let seeds = if crate::support::exhaustive() { 200 } else { 6 };
    let mut trials = Vec::new();
    for platform in PLATFORMS {
        let (name, tools) = (platform.name, platform.tools(&[tool::GCC]));
        for seed in 0..seeds {
            let test = move || generated_program_agrees(platform, seed);
            trials.push(trial(format!("vectors/{name}/{seed:03}"), &tools, test));
        }
    }
    for flags in [&["-O2"][..], &["-O3", "-ffast-math"]] {
        let name = format!("vectors/loops/{}", flags.concat());
        trials.push(trial(name, &X86_64.tools(&[]), || loops_agree(flags)));
    }
    trials
}

/// A generated program prints the same on every platform, so llc builds it only for x86-64. There
/// we compile one module at a time, so that calls between the two test the convention.
fn generated_program_agrees(platform: &Platform, seed: u64) -> Result {
    let is_native = platform.name == X86_64.name;
    let Program { callers, callees } = Program::new(seed, FUNCTIONS_PER_TEST, is_native);
    let modules = [saved("ll", &callers)?, saved("ll", &callees)?];
    let driver =
        |platform: &Platform| made_from(&saved("c", DRIVER)?, "o", platform.gcc, &["-c", "-O1"]);
    let theirs = [by_llc(&modules[0])?, by_llc(&modules[1])?, driver(&X86_64)?];
    let expected = printed(&X86_64, &theirs)?;
    if !is_native {
        return prints(&expected, platform, &modules, &[driver(platform)?]);
    }
    [0, 1].into_iter().try_for_each(|ours| {
        let others = [theirs[1 - ours].clone(), theirs[2].clone()];
        prints(&expected, platform, &modules[ours..=ours], &others)
    })
}

fn loops_agree(flags: &[&str]) -> Result {
    let flags = [flags, &["-S", "-emit-llvm"]].concat();
    let module = made_from(&saved("c", LOOPS)?, "ll", tool::CLANG, &flags)?;
    assert!(fs::read_to_string(&module)?.contains("<16 x i8>"), "clang should vectorise");
    prints(&printed(&X86_64, &[by_llc(&module)?])?, &X86_64, &[module], &[])
}

/// Checks what our builds of `modules` print, when they are linked with `others`.
fn prints(expected: &str, platform: &Platform, modules: &[PathBuf], others: &[PathBuf]) -> Result {
    assert!(expected.ends_with("exit status: 0"), "llc's build of {modules:?} fails");
    let scratch = tempfile::tempdir()?;
    for level in ["-O0", "-O2"] {
        let mut objects = others.to_vec();
        for (index, module) in modules.iter().enumerate() {
            let (mut llc, object) = (support::unknot(), scratch.path().join(format!("{index}.o")));
            llc.args(["llc", level, "-verify-machineinstrs", "-filetype=obj"]);
            llc.arg(format!("-mtriple={}-linux-gnu", platform.name));
            let outcome = llc.arg(module).arg("-o").arg(&object).run()?;
            if !outcome.stderr.is_empty() {
                return Err(outcome.failure("expected no warnings"));
            }
            objects.push(object);
        }
        support::expect_same_text(expected, &printed(platform, &objects)?).map_err(|failure| {
            format!("{modules:?} at {level}: {}", failure.message().unwrap_or_default())
        })?;
    }
    Ok(())
}

/// What the program that `objects` make prints, and then how it ends.
fn printed(platform: &Platform, objects: &[PathBuf]) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let program = scratch.path().join("program");
    platform.link(objects, &program).run()?;
    let outcome = platform.execute(&program).outcome()?;
    Ok(format!("{}{}", outcome.text(), outcome.status))
}

/// A cached file that holds `text`.
fn saved(extension: &str, text: &str) -> Result<PathBuf> {
    let name = Path::new("vectors").join(cache::fingerprint(text)).with_extension(extension);
    cache::entry(name, |path| Ok(fs::write(path, text)?))
}

/// A cached file that `compiler` makes of `source`.
fn made_from(
    source: &Path,
    extension: &str,
    compiler: tool::Tool,
    flags: &[&str],
) -> Result<PathBuf> {
    let how = cache::fingerprint((compiler.name(), flags));
    cache::entry(source.with_extension(format!("{how}.{extension}")), |made| {
        compiler.command().args(flags).arg(source).arg("-o").arg(made).run().map(drop)
    })
}

fn by_llc(module: &Path) -> Result<PathBuf> {
    made_from(module, "o", tool::LLC, &["-O1", "-relocation-model=pic", "-filetype=obj"])
}
