//! From IR to a running program, by way of `unknot` or of llc.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::support::platform::Platform;
use crate::support::{self, Failed, Outcome, Result, Run, cache, shell_line, tool};

/// How long a program that we compiled may run.
const RUN_LIMIT: Duration = Duration::from_secs(60);

/// How long compiling, assembling or linking may take.
const STEP_LIMIT: Duration = Duration::from_secs(300);

/// What `unknot llc` writes.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// An object, for a position-independent executable.
    Object,
    /// Assembly, for the same.
    Assembly,
    /// An object, for an executable at a fixed address.
    Static,
}

/// One way of compiling with `unknot llc`.
#[derive(Clone, Copy)]
pub struct Build {
    pub platform: &'static Platform,
    pub level: &'static str,
    pub form: Form,
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match self.form {
            Form::Object => "obj",
            Form::Assembly => "asm",
            Form::Static => "static",
        };
        write!(f, "{}-{form}", self.level)
    }
}

/// Why a build did not give a program that behaves.
pub enum Fault {
    /// We declined the input, with a diagnostic.
    Refused(Failed),
    /// Anything else: a crash, a warning, or wrong code.
    Wrong(Failed),
}

impl From<Failed> for Fault {
    fn from(failure: Failed) -> Self {
        Self::Wrong(failure)
    }
}

impl From<Fault> for Failed {
    fn from(fault: Fault) -> Self {
        let (Fault::Refused(failure) | Fault::Wrong(failure)) = fault;
        failure
    }
}

impl Build {
    /// The command that compiles `module` into `output`.
    pub fn command(&self, module: &Path, output: &Path) -> Command {
        let mut llc = support::unknot();
        llc.args(["llc", &format!("-{}", self.level), "-verify-machineinstrs"]);
        llc.args::<_, &&str>(match self.form {
            Form::Object => &["-filetype=obj"][..],
            Form::Assembly => &["-filetype=asm"],
            Form::Static => &["-filetype=obj", "-relocation-model=static"],
        });
        llc.arg(module).arg("-o").arg(output);
        llc
    }

    /// Checks that `modules`, linked with `objects`, make a program that succeeds and prints
    /// `expected`, if that is given.
    ///
    /// A failure lists the commands that repeat it, and their files are kept.
    pub fn check(
        &self,
        modules: &[PathBuf],
        objects: &[PathBuf],
        expected: Option<&str>,
    ) -> std::result::Result<(), Fault> {
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).map_err(Failed::from)?;
        let mut attempt = Attempt { build: self, directory: scratch.path(), steps: Vec::new() };
        match attempt.check(modules, objects, expected) {
            Err(Fault::Wrong(failure)) => {
                let (message, steps) = (failure.message().unwrap_or_default(), attempt.steps);
                let _kept = scratch.keep();
                Err(Fault::Wrong(format!("{message}\nto repeat: {}", steps.join(" && ")).into()))
            }
            other => other,
        }
    }
}

/// A build in progress.
struct Attempt<'a> {
    build: &'a Build,
    directory: &'a Path,
    /// The commands run so far.
    steps: Vec<String>,
}

impl Attempt<'_> {
    fn check(
        &mut self,
        modules: &[PathBuf],
        objects: &[PathBuf],
        expected: Option<&str>,
    ) -> std::result::Result<(), Fault> {
        let mut objects = objects.to_vec();
        for module in modules {
            objects.push(self.compile(module)?);
        }
        let (platform, program) = (self.build.platform, self.directory.join("program"));
        let mut link = platform.link(&objects, &program);
        link.arg(if self.build.form == Form::Static { "-no-pie" } else { "-pie" });
        // The linker only warns of an executable stack, or of relocations in code.
        link.arg("-Wl,--warn-execstack").args(platform.strict_link_flags);
        let linked = self.step(link, STEP_LIMIT)?.expect_code(0)?;
        if linked.stderr.contains("executable stack") {
            return Err(linked.failure("the stack should not be executable").into());
        }
        let run = self.step(platform.execute(&program), RUN_LIMIT)?.expect_code(0)?;
        Ok(expected.map_or(Ok(()), |expected| support::expect_same_text(expected, &run.text()))?)
    }

    fn compile(&mut self, module: &Path) -> std::result::Result<PathBuf, Fault> {
        let stem = self.directory.join(module.file_name().expect("a module is a file"));
        let (object, assembly) = (stem.with_extension("o"), stem.with_extension("s"));
        let output = if self.build.form == Form::Assembly { &assembly } else { &object };
        let outcome = self.step(self.build.command(module, output), STEP_LIMIT)?;
        if is_refusal(&outcome, module) {
            return Err(Fault::Refused(outcome.failure("refused")));
        }
        expect_silence(outcome)?;
        if self.build.form == Form::Assembly {
            let mut assembler = self.build.platform.assembler.command();
            assembler.arg(assembly).arg("-o").arg(&object);
            expect_silence(self.step(assembler, STEP_LIMIT)?)?;
        }
        Ok(object)
    }

    fn step(&mut self, mut command: Command, limit: Duration) -> Result<Outcome> {
        self.steps.push(shell_line(&command));
        command.outcome_with(&[], limit)
    }
}

/// Whether the command exited with status 1 and `module:line:column: error: `.
fn is_refusal(outcome: &Outcome, module: &Path) -> bool {
    let place = outcome.stderr.split_once(": error: ").map(|(place, _)| place);
    let position = place.and_then(|place| place.strip_prefix(&format!("{}:", module.display())));
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let numbers = position.and_then(|position| position.split_once(':'));
    outcome.status.code() == Some(1) && numbers.is_some_and(|(a, b)| is_number(a) && is_number(b))
}

/// Fails unless the command succeeded without a word, such as a warning that combine rules fight.
pub fn expect_silence(outcome: Outcome) -> Result {
    let outcome = outcome.expect_code(0)?;
    if outcome.stderr.is_empty() { Ok(()) } else { Err(outcome.failure("expected no warnings")) }
}

/// What the cached `module` prints when llc compiles it at `level`.
///
/// `None` if that gives no program which exits with status 0 within `limit`.
pub fn reference(
    platform: &Platform,
    module: &Path,
    level: &str,
    limit: Duration,
) -> Result<Option<String>> {
    let record = cache::entry(module.with_extension(format!("llc-{level}.json")), |record| {
        let (object, program) = (record.with_file_name("llc.o"), record.with_file_name("llc"));
        let printed = || -> Result<String> {
            let mut llc = tool::LLC.command();
            llc.args([&format!("-{level}"), "-relocation-model=pic", "-filetype=obj"]);
            llc.arg(module).arg("-o").arg(&object).run()?;
            // The linker of binutils 2.40 crashes on the debug information of llc's RISC-V objects.
            platform.link(&[&object], &program).arg("-Wl,--strip-debug").run()?;
            Ok(platform.execute(&program).outcome_with(&[], limit)?.expect_code(0)?.text())
        };
        Ok(fs::write(record, serde_json::to_vec(&printed().ok())?)?)
    })?;
    Ok(serde_json::from_slice(&fs::read(record)?)?)
}
