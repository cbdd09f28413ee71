//! GCC's `gcc.c-torture/execute` tests, each of which aborts if it is miscompiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::build::{Build, Fault, Form, reference};
use crate::support::corpus::files_with_extension;
use crate::support::platform::Platform;
use crate::support::{Result, Run, Trial, cache, tool, trial};
use crate::{OUR_LEVELS, exhaustive};

/// Of the tests that pass through clang and llc, we may refuse all but this share.
const PERCENT_TO_PASS: usize = 97;

/// A sample takes one test in this many.
const SAMPLE_STEP: usize = 6;

/// Flags that some tests ask for, without which their behaviour is undefined.
const REQUESTED_FLAGS: [&str; 4] =
    ["-fwrapv", "-fno-strict-overflow", "-fno-strict-aliasing", "-fgnu89-inline"];

/// The test whose output differs from run to run, so that only its exit status counts.
const PRINTS_ADDRESSES: &str = "return-addr.c";

pub fn trials(platform: &'static Platform) -> Vec<Trial> {
    let tools = platform.tools(&[tool::GCC_SOURCE, tool::TAR]);
    let mut trials = Vec::new();
    for clang_level in ["O0", "O2"] {
        for level in OUR_LEVELS {
            let build = Build { platform, level, form: Form::Object };
            let name = format!("{}/torture/clang-{clang_level}/{build}", platform.name);
            trials.push(trial(name, &tools, move || run_set(clang_level, build)));
        }
    }
    trials
}

fn run_set(clang_level: &str, build: Build) -> Result {
    let (mut passed, mut refused, mut wrong) = (0, Vec::new(), Vec::new());
    for source in sources()?.iter().step_by(if exhaustive() { 1 } else { SAMPLE_STEP }) {
        let Some((module, expected)) = prepare(build.platform, source, clang_level)? else {
            continue;
        };
        let expected = (!source.ends_with(PRINTS_ADDRESSES)).then_some(&*expected);
        let (list, failure) = match build.check(std::slice::from_ref(&module), &[], expected) {
            Ok(()) => {
                passed += 1;
                continue;
            }
            Err(Fault::Refused(failure)) => (&mut refused, failure),
            Err(Fault::Wrong(failure)) => (&mut wrong, failure),
        };
        list.push(format!("== {}\n{}\n", module.display(), failure.message().unwrap_or_default()));
    }
    let summary = format!(
        "c-torture on {}, clang -{clang_level}, {build}: {passed} passed, {} refused, {} wrong",
        build.platform.name,
        refused.len(),
        wrong.len(),
    );
    if wrong.is_empty() && passed > 0 && passed * 100 >= (passed + refused.len()) * PERCENT_TO_PASS
    {
        println!("{summary}");
        Ok(())
    } else {
        Err([refused, wrong, vec![summary]].concat().join("\n").into())
    }
}

/// The C files, extracted from GCC's source.
fn sources() -> Result<Vec<PathBuf>> {
    let directory = cache::entry("torture/source", |directory| {
        fs::create_dir(directory)?;
        let mut tar = tool::TAR.command();
        tar.args(["--extract", "--file", tool::GCC_SOURCE.name(), "--directory"]).arg(directory);
        tar.args(["--strip-components=4", "--wildcards", "*/gcc.c-torture/execute"]).run().map(drop)
    })?;
    let general = directory.join("execute");
    Ok([files_with_extension(&general, "c")?, files_with_extension(&general.join("ieee"), "c")?]
        .concat())
}

/// The test's IR and what it prints, if it passes through clang and llc.
fn prepare(platform: &Platform, source: &Path, level: &str) -> Result<Option<(PathBuf, String)>> {
    let set = source.parent().and_then(Path::file_name).expect("a test lies in a directory");
    let name = Path::new(source.file_name().expect("a test is a file")).with_extension("ll");
    let directory = Path::new("torture").join(platform.name).join(level).join(set);
    let module = cache::entry(directory.join(name), |module| {
        let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
        let mut clang = platform.frontend(level).command(source, module);
        clang
            .arg("-Wno-everything")
            .args(REQUESTED_FLAGS.iter().filter(|&flag| text.contains(flag)));
        if !clang.outcome()?.status.success() {
            // An empty module has no `main`, so llc's build fails too.
            fs::write(module, "")?;
        }
        Ok(())
    })?;
    let expected = reference(platform, &module, level, Duration::from_secs(60))?;
    Ok(expected.map(|expected| (module, expected)))
}
