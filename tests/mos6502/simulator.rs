//! From C to IR, and from IR to a program that runs in sim65. The benchmark uses this too.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::place::Place;
use crate::support::{Result, Run, Tool, tool};

pub const CC65: Tool = Tool::new("cc65", "cc65");
pub const CL65: Tool = Tool::new("cl65", "cc65");
pub const SIM65: Tool = Tool::new("sim65", "cc65");

/// After this many cycles, a program is taken to run for ever.
const MAX_CYCLES: &str = "200000000";

/// What a program did.
pub struct Finished {
    pub status: i32,
    pub printed: Vec<u8>,
    #[allow(dead_code, reason = "the benchmark reads it")]
    pub cycles: u64,
}

/// The C files in a folder beside this file, each with its name.
pub fn sources(folder: &str) -> Vec<(String, PathBuf)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mos6502").join(folder);
    let files = fs::read_dir(folder).expect("the folder exists").flatten().map(|it| it.path());
    let named =
        |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".c")?.into(), path));
    let mut sources: Vec<_> = files.filter_map(named).collect();
    sources.sort();
    sources
}

/// Clang's IR for `source`, given `flags`.
pub fn translate(source: &Path, flags: &[&str]) -> Result<String> {
    let mut clang = tool::CLANG.command();
    clang.args(["--target=msp430", "-ffreestanding", "-S", "-emit-llvm", "-w", "-o", "-"]);
    Ok(clang.args(flags).arg(source).run()?.text())
}

/// Our assembly for `module`, given `flags`.
pub fn compile(module: &str, flags: &str) -> Result<String> {
    let mut llc = crate::support::unknot();
    llc.args(["llc", "-mtriple=mos6502", "-verify-machineinstrs", "-", "-o", "-"]);
    let outcome = llc.args(flags.split_whitespace()).run_on(module)?;
    if outcome.stderr.is_empty() { Ok(outcome.text()) } else { Err(outcome.failure("it warned")) }
}

/// The assembly that `cl65 -Oirs` makes of `source`.
pub fn compile_with_cc65(source: &Path) -> Result<String> {
    let place = Place::with_files(&[])?;
    CC65.command()
        .args(["-t", "sim6502", "-Oirs", "-o"])
        .arg(place.path("a.s"))
        .arg(source)
        .run()?;
    place.read("a.s")
}

/// Links files of assembly, and runs them. Gives nothing if the program does not end.
pub fn try_run(assemblies: &[&str]) -> Result<Option<Finished>> {
    let place = Place::with_files(&[])?;
    let mut link = CL65.command();
    link.args(["-t", "sim6502", "-o"]).arg(place.path("program"));
    for (index, assembly) in assemblies.iter().enumerate() {
        let path = place.path(&format!("{index}.s"));
        fs::write(&path, assembly)?;
        link.arg(path);
    }
    let linked = link.run()?;
    if !linked.stderr.is_empty() {
        return Err(linked.failure("it warned"));
    }
    let ran =
        SIM65.command().args(["-c", "-x", MAX_CYCLES]).arg(place.path("program")).outcome()?;
    if ran.stderr.contains("Maximum number of cycles") {
        return Ok(None);
    }
    // The count of cycles comes last. No program here ends its own output with a digit.
    let rest = ran.stdout.strip_suffix(b" cycles\n").ok_or_else(|| ran.failure("it crashed"))?;
    let digits = rest.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (printed, cycles) = rest.split_at(rest.len() - digits);
    let (status, cycles) = (ran.status.code().unwrap_or(-1), str::from_utf8(cycles)?.parse()?);
    Ok(Some(Finished { status, printed: printed.into(), cycles }))
}

/// The same, for a program that must end.
pub fn run(assemblies: &[&str]) -> Result<Finished> {
    try_run(assemblies)?.ok_or_else(|| "the program does not end".into())
}
