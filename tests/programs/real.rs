//! Real programs, such as zlib, Lua and SQLite.

use std::fs;
use std::time::Duration;

use unknot::compare::CollectorKind;

use crate::build::{Build, Form, expect_silence, reference};
use crate::support::corpus::{self, Frontend, HELD_OUT, PROGRAMS, Program};
use crate::support::platform::Platform;
use crate::support::{Result, Run, Trial, trial};
use crate::{CLANG_LEVELS, OUR_LEVELS, exhaustive};

/// How the program's IR reaches us.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Joined,
    FileByFile,
}

pub fn trials(platform: &'static Platform) -> Vec<Trial> {
    let tools = platform.tools(&corpus::TOOLS);
    let mut trials = Vec::new();
    for program in PROGRAMS.into_iter().chain(HELD_OUT.into_iter().filter(|_| exhaustive())) {
        for (frontend, input, form) in cases(platform, program) {
            for level in OUR_LEVELS {
                let (frontend, build) = (frontend.clone(), Build { platform, level, form });
                let shape = if input == Input::Joined { "joined" } else { "files" };
                let (platform, source) = (platform.name, &frontend.name);
                let name = format!("{platform}/{}/clang-{source}/{build}/{shape}", program.name);
                trials.push(trial(name, &tools, move || behaves(program, &frontend, input, build)));
            }
        }
        if program.name != corpus::SQLITE.name || exhaustive() {
            for (level, form) in [("O0", Form::Assembly), ("O2", Form::Object)] {
                let build = Build { platform, level, form };
                let name = format!("{}/{}/same-bytes/{build}", platform.name, program.name);
                trials.push(trial(name, &tools, move || is_deterministic(program, build)));
            }
        }
    }
    trials
}

fn cases(platform: &Platform, program: Program) -> Vec<(Frontend, Input, Form)> {
    let clang = |level| platform.frontend(level);
    // Clang takes longer over SQLite than over all the others together.
    if program.name == corpus::SQLITE.name && !exhaustive() {
        return vec![
            (clang("O0"), Input::Joined, Form::Object),
            (clang("O2"), Input::Joined, Form::Object),
            (clang("O2"), Input::FileByFile, Form::Assembly),
        ];
    }
    let mut cases =
        Vec::from(CLANG_LEVELS.map(|level| (clang(level), Input::Joined, Form::Object)));
    cases.extend([
        (clang("O0"), Input::FileByFile, Form::Object),
        (clang("O0"), Input::Joined, Form::Assembly),
        (clang("O2").without_vectors(), Input::FileByFile, Form::Object),
        (clang("O2").without_vectors(), Input::Joined, Form::Object),
        (clang("O2").with_debug_info(), Input::Joined, Form::Object),
        (clang("O2"), Input::FileByFile, Form::Assembly),
        (clang("O2"), Input::Joined, Form::Static),
    ]);
    cases
}

fn behaves(program: Program, frontend: &Frontend, input: Input, build: Build) -> Result {
    let joined = program.joined(frontend)?;
    let expected = reference(build.platform, &joined, "O0", Duration::from_secs(300))?;
    let expected = expected.ok_or_else(|| format!("llc's build of {joined:?} fails"))?;
    let modules = if input == Input::Joined { vec![joined] } else { program.modules(frontend)? };
    Ok(build.check(&modules, &[], Some(&expected))?)
}

/// Each collector and number of threads writes the same bytes, and leaks nothing.
fn is_deterministic(program: Program, build: Build) -> Result {
    let module = program.joined(&build.platform.frontend(build.level))?;
    let scratch = tempfile::tempdir()?;
    let (output, stats) = (scratch.path().join("output"), scratch.path().join("stats.json"));
    let mut first = None;
    for collector in CollectorKind::ALL {
        for jobs in ["-j1", "-j3"] {
            let mut llc = build.command(&module, &output);
            llc.arg(jobs).arg(format!("--collector={collector}")).arg("--stats-json").arg(&stats);
            let outcome = llc.run()?;
            let bytes = fs::read(&output)?;
            if *first.get_or_insert_with(|| bytes.clone()) != bytes {
                return Err(outcome.failure("the output differs from the first run's"));
            }
            let totals: serde_json::Value = serde_json::from_slice(&fs::read(&stats)?)?;
            if totals["leaked"] != 0 || totals["allocated"].as_u64().unwrap_or(0) == 0 {
                return Err(outcome.failure(&format!("expected nodes, none leaked: {totals}")));
            }
            expect_silence(outcome)?;
        }
    }
    Ok(())
}
