//! Measures `unknot llc` against `llc-22`, whole process against whole process.
//!
//! `cargo bench --bench compile -- [ROW]... [PROGRAM]... [FILE.ll]... [--rounds=N]` runs the rows
//! and programs named, or all of them.

#[path = "compile/growth.rs"]
mod growth;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use support::corpus::{HELD_OUT, PROGRAMS, Program};
use support::measure::{best_times, geometric_mean, peak_mebibytes};
use support::platform::{Platform, RISCV64, X86_64};
use support::{Result, Run, tool};
use tempfile::TempDir;

/// How much more than in the tests each program does when its own speed is measured.
const WORK: &str = "10";

type Row = (&'static str, &'static str, fn(&Bench) -> Result);

const ROWS: [Row; 9] = [
    ("startup", "A module of one function", Bench::startup),
    ("O2", "Compile time at -O2, one thread", |bench| bench.compile_time(&X86_64, "O2")),
    ("O0", "Compile time at -O0, one thread", |bench| bench.compile_time(&X86_64, "O0")),
    ("threads", "Compile time at -O2, one thread and two", Bench::threads),
    ("memory", "Peak memory at -O2, one thread", Bench::memory),
    ("run", "Run time of the code made at -O2", Bench::run_time),
    ("growth", "Compile time of an input and of one ten times as large", Bench::growth),
    ("riscv-O2", "RISC-V: compile time at -O2, one thread", |it| it.compile_time(&RISCV64, "O2")),
    ("riscv-size", "RISC-V: size of the code made at -O2", |bench| bench.code_size(&RISCV64)),
];

struct Bench {
    programs: Vec<Program>,
    /// The user's own IR, which is compiled but not run.
    files: Vec<PathBuf>,
    rounds: usize,
    scratch: TempDir,
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn llc(&self, level: &str, module: &Path) -> Command {
        let mut llc = tool::LLC.command();
        llc.args([&format!("-{level}"), "-relocation-model=pic", "-filetype=obj"]);
        llc.arg(module).arg("-o").arg(self.path("llc.o"));
        llc
    }

    fn unknot(&self, level: &str, jobs: usize, module: &Path) -> Command {
        let mut unknot = support::unknot();
        unknot.args(["llc", &format!("-{level}"), &format!("-j{jobs}"), "-filetype=obj"]);
        unknot.arg(module).arg("-o").arg(self.path("unknot.o"));
        unknot
    }

    /// The name and IR of each input, with the programs as clang leaves them at `level`.
    fn modules(&self, platform: &Platform, level: &str) -> Result<Vec<(String, PathBuf)>> {
        let frontend = platform.frontend(level);
        let programs = self.programs.iter().map(|it| Ok((it.name.into(), it.joined(&frontend)?)));
        let name = |file: &Path| file.file_stem().unwrap_or_default().display().to_string();
        programs.chain(self.files.iter().map(|file| Ok((name(file), file.clone())))).collect()
    }

    fn startup(&self) -> Result {
        let module = self.path("one.ll");
        fs::write(&module, "define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n")?;
        // The default number of threads, since starting them is part of the cost.
        let mut unknot = support::unknot();
        unknot.args(["llc", "-filetype=obj"]).arg(&module).arg("-o").arg(self.path("unknot.o"));
        let times = best_times([self.llc("O2", &module), unknot], 20 * self.rounds)?;
        Table::new(["llc", "unknot"], "ms").row("one function", milliseconds(times));
        Ok(())
    }

    fn compile_time(&self, platform: &Platform, level: &str) -> Result {
        let mut table = Table::new(["llc", "unknot"], "ms");
        for (name, module) in self.modules(platform, level)? {
            let commands = [self.llc(level, &module), self.unknot(level, 1, &module)];
            table.row(&name, milliseconds(best_times(commands, self.rounds)?));
        }
        table.summarise();
        Ok(())
    }

    fn threads(&self) -> Result {
        let mut table = Table::new(["-j1", "-j2"], "ms");
        for (name, module) in self.modules(&X86_64, "O2")? {
            let commands = [1, 2].map(|jobs| self.unknot("O2", jobs, &module));
            table.row(&name, milliseconds(best_times(commands, self.rounds)?));
        }
        Ok(())
    }

    fn memory(&self) -> Result {
        let mut table = Table::new(["llc", "unknot"], "MiB");
        for (name, module) in self.modules(&X86_64, "O2")? {
            let theirs = peak_mebibytes(&self.llc("O2", &module))?;
            table.row(&name, [theirs, peak_mebibytes(&self.unknot("O2", 1, &module))?]);
        }
        Ok(())
    }

    fn code_size(&self, platform: &Platform) -> Result {
        let mut table = Table::new(["unknot", "llc"], "KiB");
        for (name, module) in self.modules(platform, "O2")? {
            self.unknot("O2", 1, &module).run()?;
            self.llc("O2", &module).run()?;
            table.row(&name, [self.code_kibibytes("unknot.o")?, self.code_kibibytes("llc.o")?]);
        }
        table.summarise();
        Ok(())
    }

    /// The size of all the sections of code in an object.
    fn code_kibibytes(&self, object: &str) -> Result<f64> {
        let sections = tool::LLVM_SIZE.command().arg("-A").arg(self.path(object)).run()?.text();
        let code = sections.lines().filter(|line| line.starts_with(".text"));
        let bytes =
            code.map(|line| line.split_whitespace().nth(1).unwrap_or_default().parse::<f64>());
        Ok(bytes.sum::<std::result::Result<f64, _>>()? / 1024.0)
    }

    fn run_time(&self) -> Result {
        let mut table = Table::new(["unknot", "llc"], "ms");
        for program in &self.programs {
            let module = program.joined(&X86_64.frontend("O2"))?;
            self.unknot("O2", 1, &module).run()?;
            self.llc("O2", &module).run()?;
            let (mut ours, mut theirs) = (self.executable("unknot")?, self.executable("llc")?);
            support::expect_same_text(&theirs.run()?.text(), &ours.run()?.text())?;
            table.row(program.name, milliseconds(best_times([ours, theirs], self.rounds)?));
        }
        table.summarise();
        Ok(())
    }

    /// Links the object that `compiler` last wrote, and gives the command that runs it.
    fn executable(&self, compiler: &str) -> Result<Command> {
        let program = self.path(compiler);
        X86_64.link(&[program.with_extension("o")], &program).run()?;
        let mut command = X86_64.execute(&program);
        command.arg(WORK);
        Ok(command)
    }

    fn growth(&self) -> Result {
        let mut table = Table::new(["10x", "1x"], "ms");
        let (large, small) = (self.path("large.ll"), self.path("small.ll"));
        for (name, generate) in growth::SHAPES {
            fs::write(&small, generate(growth::SIZE))?;
            fs::write(&large, generate(10 * growth::SIZE))?;
            for level in ["O0", "O2"] {
                let commands = [&large, &small].map(|module| self.unknot(level, 1, module));
                let times = best_times(commands, self.rounds)?;
                table.row(&format!("{name} -{level}"), milliseconds(times));
            }
        }
        Ok(())
    }
}

fn milliseconds(times: [Duration; 2]) -> [f64; 2] {
    times.map(|time| time.as_secs_f64() * 1e3)
}

/// Pairs of figures with their ratio, printed as they arrive.
struct Table {
    unit: &'static str,
    ratios: Vec<f64>,
}

impl Table {
    fn new([first, second]: [&str; 2], unit: &'static str) -> Self {
        println!("{:20} {first:>14} {second:>14} {:>14}", "", format!("{first}/{second}"));
        Self { unit, ratios: Vec::new() }
    }

    fn row(&mut self, name: &str, figures: [f64; 2]) {
        let ratio = figures[0] / figures[1];
        let [first, second] = figures.map(|figure| format!("{figure:.1} {}", self.unit));
        println!("{name:20} {first:>14} {second:>14} {ratio:>14.2}");
        self.ratios.push(ratio);
    }

    fn summarise(&self) {
        if self.ratios.len() > 1 {
            println!("{:50} {:>14.2}", "geometric mean", geometric_mean(&self.ratios));
        }
    }
}

fn run() -> Result {
    let scratch = tempfile::tempdir()?;
    let mut bench = Bench { programs: Vec::new(), files: Vec::new(), rounds: 3, scratch };
    let (mut rows, programs) = (Vec::new(), [&PROGRAMS[..], &HELD_OUT].concat());
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        if let Some(row) = ROWS.iter().find(|row| row.0 == argument) {
            rows.push(*row);
        } else if let Some(program) = programs.iter().find(|program| program.name == argument) {
            bench.programs.push(*program);
        } else if let Some(rounds) = argument.strip_prefix("--rounds=") {
            bench.rounds = rounds.parse::<std::num::NonZero<usize>>()?.get();
        } else if argument.ends_with(".ll") {
            bench.files.push(argument.into());
        } else {
            let names = ROWS.iter().map(|row| row.0).chain(programs.iter().map(|it| it.name));
            let names = names.collect::<Vec<_>>().join(", ");
            return Err(format!("`{argument}` is none of {names} or FILE.ll").into());
        }
    }
    if bench.programs.is_empty() && bench.files.is_empty() {
        bench.programs = programs;
    }
    for (_, title, measure) in if rows.is_empty() { &ROWS[..] } else { &rows } {
        println!("\n{title}");
        measure(&bench)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(failure) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {}", failure.message().unwrap_or_default());
    ExitCode::FAILURE
}
