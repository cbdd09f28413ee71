//! What gdb shows of our code.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::corpus::ZLIB;
use crate::support::platform::{PLATFORMS, Platform, X86_64};
use crate::support::{Result, Run, Tool, Trial, expect_same_text, tool, trial};
use crate::{Route, Workshop, sample};

/// The build of gdb that knows every architecture.
const CROSS_GDB: Tool = Tool::new("gdb-multiarch", "gdb-multiarch");

/// A command for gdb, and what its answer must hold. `@MARK` stands for the line with that comment.
type Step = (&'static str, &'static str);

const UNOPTIMISED: &[Step] = &[
    ("break @PERIMETER", "Breakpoint 1 at"),
    ("run", "int result = shape->sides * side;"),
    ("backtrace", "side=10) at shapes.c:41\n#1  0x in main () at shapes.c:55"),
    ("print shape->sides", "= 4"),
    ("print shape->colour", "= HUGE"),
    ("print shape->radius", "= 2.5"),
    ("print *shape->next", "sides = 3, tilt = -2, colour = RED"),
    ("print triangle.corners", "= {{1, 2, 3}, {4, 5, 6}}"),
    ("print calls", "= 7"),
    ("print precise", "= 0.25"),
    ("ptype shape->area", "int (*)(const struct shape *, ...)"),
    ("next", "char label[8]"),
    ("print result", "= 40"),
    ("advance @SHADOWED", "observe(&result);"),
    ("info locals", "result = -5\n"),
    ("advance @INLINED", "twice (number=18) at shapes.c:26"),
    ("print doubled", "= 36"),
    ("step", "observe (memory=0x) at shapes.c:21"),
    ("backtrace", "twice (number=18) at shapes.c:26\n#2  perimeter (shape=0x, side=10)"),
    ("break total", "line 31"),
    ("continue", "a=1, b=2, c=3, d=4, e=5, f=6, g=1.5"),
    ("print span", "= {first = 1, last = 9, step = 2}"),
    ("advance @TOTAL", "observe(&aligned);"),
    ("print aligned", "= 21"),
    ("print at", "No symbol \"at\" in current context"),
    ("finish", "Value returned is $12 = 26"),
    ("continue", "exited normally"),
];

const OPTIMISED: &[Step] = &[
    ("break observe", "shapes.c, line 21"),
    ("run", "observe (memory=<optimized out>)"),
    ("up", "perimeter (shape=<optimized out>, side=<optimized out>) at shapes.c:46"),
    ("print result", "= -5"),
    ("print label", "= \"outer\\000\\000\""),
    ("continue 2", "Breakpoint 1, observe"),
    ("up", "twice (number=<optimized out>) at shapes.c:26"),
    ("print doubled", "= 36"),
    ("up", "at shapes.c:49"),
    ("print result", "= <optimized out>"),
    ("print calls", "= 8"),
    ("up", "main () at shapes.c:55"),
    ("print square", "= <optimized out>"),
    ("print triangle.name", "\"triangle\""),
];

const THREAD_LOCAL: &[Step] =
    &[("break perimeter", "shapes.c, line 41"), ("run", "side=10"), ("print depth", "= 42")];

const CLASSES: &[Step] = &[
    ("break zoo::Animal::feed", "classes.cpp, line 18"),
    ("run", "zoo::Animal::feed (this=0x, grams=@0x: 8)"),
    ("print *this", "<zoo::Counted> = {serial = 17}"),
    ("print diet", "= zoo::Diet::meat"),
    ("print population", "= 4"),
    ("up 2", "main () at classes.cpp:33"),
    ("print pen", "= {static size = 2, places = {8, 9}}"),
    ("print member", "= &zoo::Counted::serial"),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for &platform in PLATFORMS {
        let (name, needs) = (platform.name, platform.tools(&[gdb_for(platform)]));
        for (sample, level, route, steps) in [
            ("shapes.c", "O0", Route::Object, UNOPTIMISED),
            ("shapes.c", "O0", Route::Assembly, UNOPTIMISED),
            ("shapes.c", "O2", Route::Object, OPTIMISED),
            ("classes.cpp", "O0", Route::Object, CLASSES),
        ] {
            let test = move || follow(platform, sample, level, route, steps);
            trials.push(trial(format!("gdb::{name}::{sample}::{level}::{route:?}"), &needs, test));
        }
        let test = move || steps_as_through_llc(platform);
        trials.push(trial(format!("gdb::{name}::steps_as_through_llc"), &needs, test));
    }
    let needs = X86_64.tools(&[tool::GDB, tool::LLVM_LINK]);
    let thread_local = || follow(X86_64, "shapes.c", "O0", Route::Object, THREAD_LOCAL);
    trials.push(trial("gdb::x86_64::thread_local", &needs, thread_local));
    trials.push(trial("gdb::x86_64::declarations", &needs, declarations_are_as_through_llc));
    trials
}

fn is_emulated(platform: Platform) -> bool {
    platform.execute(Path::new("program")).get_program() != "program"
}

fn gdb_for(platform: Platform) -> Tool {
    if is_emulated(platform) { CROSS_GDB } else { tool::GDB }
}

/// An emulator that holds a program for a debugger. Dropping it ends it.
struct Emulator(Child);

impl Emulator {
    /// Returns once a debugger can connect to `socket`.
    fn start(platform: Platform, program: &Path, socket: &Path) -> Result<Self> {
        let mut command = platform.execute(program);
        let mut emulator = Self(command.env("QEMU_GDB", socket).stderr(Stdio::null()).spawn()?);
        while !socket.exists() {
            if let Some(status) = emulator.0.try_wait()? {
                return Err(format!("the emulator did not wait for gdb: {status}").into());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(emulator)
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// What gdb answers to each command, with no digits in addresses and no directories in paths.
fn answers(platform: Platform, program: &Path, commands: &[String]) -> Result<Vec<String>> {
    const SEPARATOR: &str = "<next command>";
    let mut gdb = Command::new("sh");
    gdb.args(["-c", "exec \"$@\" 2>&1", "sh", gdb_for(platform).name(), "-batch", "-nx"]);
    gdb.args(["-iex", "set debuginfod enabled off", "-iex", "set filename-display basename"]);
    // Steps pass over the C library, even if its debug information is installed.
    gdb.args(["-iex", "set debug-file-directory"]);
    let socket = program.with_extension("socket");
    let emulator = is_emulated(platform).then(|| Emulator::start(platform, program, &socket));
    let emulator = emulator.transpose()?;
    if emulator.is_some() {
        gdb.args(["-ex", &format!("target remote {}", socket.display())]);
    }
    for command in commands {
        // The emulator has already started the program.
        let command = if emulator.is_some() && command == "run" { "continue" } else { command };
        gdb.args(["-ex", &format!("echo {SEPARATOR}"), "-ex", command]);
    }
    let text = gdb.arg(program).outcome()?.text();
    let is_digit = |c: char| c.is_ascii_hexdigit();
    let mut pieces = text.split("0x");
    let start = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(start, |text, piece| text + "0x" + piece.trim_start_matches(is_digit));
    Ok(text.split(SEPARATOR).skip(1).map(str::to_owned).collect())
}

fn follow(platform: Platform, name: &str, level: &str, route: Route, steps: &[Step]) -> Result {
    let (workshop, source) = (Workshop::new(platform)?, std::fs::read_to_string(sample(name))?);
    let program =
        workshop.link(&workshop.compile(&workshop.translate(name, level)?, level, route)?)?;
    let expand = |&(command, _): &Step| match command.split_once('@') {
        Some((verb, mark)) => {
            let line = source.lines().position(|line| line.contains(mark)).expect("it is marked");
            format!("{verb}{name}:{}", line + 1)
        }
        None => command.to_owned(),
    };
    let answers = answers(platform, &program, &steps.iter().map(expand).collect::<Vec<_>>())?;
    assert_eq!(answers.len(), steps.len(), "{answers:#?}");
    match steps.iter().zip(&answers).find(|((_, expected), answer)| !answer.contains(expected)) {
        Some(((command, expected), _)) => {
            Err(format!("`{command}` should show {expected:?}\n{}", answers.join("--\n")).into())
        }
        None => Ok(()),
    }
}

/// The answers to `commands` on llc's build of `input` at `-O0`, and then on ours.
fn both_answers(workshop: &Workshop, input: &Path, commands: &[&str]) -> Result<[String; 2]> {
    let commands: Vec<_> = commands.iter().map(|&command| command.to_owned()).collect();
    let ask = |route| {
        let program = workshop.link(&workshop.compile(input, "O0", route)?)?;
        answers(workshop.platform, &program, &commands)
    };
    Ok([ask(Route::Llc)?.concat(), ask(Route::Object)?.concat()])
}

fn steps_as_through_llc(platform: Platform) -> Result {
    let workshop = Workshop::new(platform)?;
    let commands = [&["break main", "run"][..], &["step"; 44]].concat();
    let [theirs, ours] =
        both_answers(&workshop, &workshop.translate("shapes.c", "O0")?, &commands)?;
    let lines = |text: &str| {
        // Whether a closing brace has code depends on which jumps are left out.
        let is_source =
            |line: &&str| line.starts_with(|c: char| c.is_ascii_digit()) && !line.ends_with(" }");
        text.lines().filter(is_source).collect::<Vec<_>>().join("\n")
    };
    assert!(lines(&ours).contains("return sum + (long)g;"), "{ours}");
    expect_same_text(&lines(&theirs), &lines(&ours))
}

fn declarations_are_as_through_llc() -> Result {
    let input = ZLIB.joined(&X86_64.frontend("O0").with_debug_info())?;
    let commands = [
        "info functions -n",
        "info variables -n",
        "ptype /o struct internal_state",
        "ptype /o struct inflate_state",
        "print configuration_table[3].max_chain",
        "info scope deflate",
    ];
    let [theirs, ours] = both_answers(&Workshop::new(X86_64)?, &input, &commands)?;
    assert!(ours.contains("int deflate(z_streamp, int);"), "{ours}");
    // Each compiler has its own frames.
    let placeless = |text: &str| {
        let lines =
            text.lines().filter(|line| !line.contains("DW_OP") && !line.starts_with(", length"));
        lines.map(|line| line.split(" is a ").next().unwrap_or(line)).collect::<Vec<_>>().join("\n")
    };
    expect_same_text(&placeless(&theirs), &placeless(&ours))
}
