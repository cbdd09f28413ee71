//! What real programs seldom exercise: small programs for each feature, and a very long function.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::OUR_LEVELS;
use crate::build::{Build, Form, reference};
use crate::support::platform::Platform;
use crate::support::{Result, Run, Trial, cache, trial};

/// The name of each C program in `features`, and more flags for clang.
const PROGRAMS: [(&str, &[&str]); 9] = [
    ("atomics", &[]),
    ("floats", &["-fno-math-errno", "-ffp-contract=off"]),
    ("frames", &["-fstack-protector-strong"]),
    ("integers", &["-std=gnu23"]),
    ("jumps", &["-fPIC", "-fstack-protector-all"]),
    ("packed", &[]),
    ("precisions", &["-fno-math-errno"]),
    ("symbols", &["-fcommon"]),
    ("threads", &["-fPIC"]),
];

pub fn trials(platform: &'static Platform) -> Vec<Trial> {
    let (tools, name) = (platform.tools(&[]), |name| format!("{}/features/{name}", platform.name));
    let programs = PROGRAMS.map(|it| trial(name(it.0), &tools, move || agrees(platform, it)));
    let arguments = trial(name("arguments"), &tools, move || {
        let module = save_module(platform, "arguments.ll", include_str!("features/arguments.ll"))?;
        check(platform, module, "1 2 3 4 | 5 6 | 5 | 7 8 9.5 10\n")
    });
    let far = trial(name("far-branches"), &tools, move || {
        check(platform, save_module(platform, "far.ll", &long_function())?, "3 2\n")
    });
    programs.into_iter().chain([arguments, far]).collect()
}

fn save_module(platform: &Platform, name: &str, text: &str) -> Result<PathBuf> {
    let text = format!("target triple = \"{}-linux-gnu\"\n{text}", platform.name);
    let path = Path::new("features").join(cache::fingerprint(&text)).join(name);
    cache::entry(path, |path| Ok(fs::write(path, text)?))
}

fn agrees(platform: &'static Platform, (name, flags): (&str, &[&str])) -> Result {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/features");
    let source = directory.join(name).with_extension("c");
    let texts = [fs::read(&source)?, fs::read(directory.join("show.h"))?];
    for level in ["O0", "O2"] {
        let frontend = platform.frontend(level).with("", flags);
        let module = format!("features/{name}-{}.ll", cache::fingerprint((&texts, &frontend)));
        let module = cache::entry(module, |it| frontend.command(&source, it).run().map(drop))?;
        let expected = reference(platform, &module, "O0", Duration::from_secs(60))?;
        let expected = expected.ok_or_else(|| format!("llc's build of {module:?} fails"))?;
        check(platform, module, &expected)?;
    }
    Ok(())
}

fn check(platform: &'static Platform, module: PathBuf, expected: &str) -> Result {
    let modules = [module];
    let objects = OUR_LEVELS.map(|level| (level, Form::Object));
    for (level, form) in objects.into_iter().chain([("O2", Form::Assembly), ("O2", Form::Static)]) {
        Build { platform, level, form }.check(&modules, &[], Some(expected))?;
    }
    Ok(())
}

/// A loop that goes round three times and skips its body once. On RISC-V the body takes over a
/// mebibyte, so branches across it need their longest form in both directions.
fn long_function() -> String {
    let body = "  store volatile i64 %trips, ptr getelementptr (i8, ptr @bytes, i64 1), align 1\n";
    format!(
        r#"@bytes = internal global [16 x i8] zeroinitializer
@format = private constant [9 x i8] c"%ld %ld\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {{
entry:
  br label %head
head:
  %trips = phi i64 [0, %entry], [%next, %tail]
  %bodies = phi i64 [0, %entry], [%done, %tail]
  %skips = icmp eq i64 %trips, 1
  br i1 %skips, label %tail, label %body
body:
{}  %more = add i64 %bodies, 1
  br label %tail
tail:
  %done = phi i64 [%bodies, %head], [%more, %body]
  %next = add i64 %trips, 1
  %again = icmp ult i64 %next, 3
  br i1 %again, label %head, label %exit
exit:
  call i32 (ptr, ...) @printf(ptr @format, i64 %next, i64 %done)
  ret i32 0
}}
"#,
        body.repeat(34_000)
    )
}
