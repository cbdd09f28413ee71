//! C programs, by way of clang: against the host's build of them, or against cc65's.

use std::path::Path;
use std::process::Command;

use crate::OUR_LEVELS;
use crate::simulator::{CL65, compile, compile_with_cc65, run, sources, translate};
use crate::support::place::Place;
use crate::support::{Result, Run, Trial, expect_same_text, tool, trial};

const CLANG_LEVELS: [&str; 3] = ["-O0", "-O2", "-Os"];

pub fn trials() -> Vec<Trial> {
    let tools = [tool::CLANG, tool::GCC, CL65];
    let mut trials = Vec::new();
    for (name, path) in sources("programs") {
        let other = path.clone();
        trials.push(trial(format!("programs/{name}"), &tools, move || agrees_with_host(&path)));
        trials.push(trial(format!("collectors/{name}"), &tools, move || collectors_agree(&other)));
    }
    for (name, path) in sources("kernels") {
        trials.push(trial(format!("kernels/{name}"), &tools, move || agrees_with_cc65(&path)));
    }
    trials
}

/// Checks what `source` prints and returns, at each of clang's levels and each of ours.
fn check(source: &Path, printed: &str, status: i32) -> Result {
    for clang_level in CLANG_LEVELS {
        let module = translate(source, &[clang_level, "-g"])?;
        for level in OUR_LEVELS {
            let context = |fault: &str| format!("clang {clang_level}, unknot {level}: {fault}");
            let ours = run(&[&compile(&module, level)?])?;
            expect_same_text(printed, &String::from_utf8_lossy(&ours.printed))
                .map_err(|fault| context(fault.message().unwrap_or_default()))?;
            if ours.status != status {
                return Err(context(&format!("it gave {}, not {status}", ours.status)).into());
            }
        }
    }
    Ok(())
}

fn agrees_with_host(source: &Path) -> Result {
    let place = Place::with_files(&[])?;
    tool::GCC.command().arg(source).args(["-w", "-o"]).arg(place.path("program")).run()?;
    check(source, &Command::new(place.path("program")).run()?.text(), 0)
}

fn agrees_with_cc65(source: &Path) -> Result {
    check(source, "", run(&[&compile_with_cc65(source)?])?.status)
}

/// The assembly is the same under every collector and number of threads, and nothing leaks.
fn collectors_agree(source: &Path) -> Result {
    let (module, place) = (translate(source, &["-O2"])?, Place::with_files(&[])?);
    let expected = compile(&module, "-j1")?;
    for collector in unknot::compare::CollectorKind::ALL.iter().map(|kind| kind.name()) {
        let path = place.path(collector);
        let flags = format!("-j3 --collector={collector} --stats-json={}", path.display());
        expect_same_text(&expected, &compile(&module, &flags)?)?;
        let stats: serde_json::Value = serde_json::from_str(&place.read(collector)?)?;
        if stats["leaked"] != 0 || stats["allocated"].as_u64() < Some(1) {
            return Err(format!("under {collector}: {stats}").into());
        }
    }
    Ok(())
}
