//! The flags, outputs and diagnostics of `unknot llc`.

#![cfg(all(feature = "cli", feature = "backend"))]

mod support;

use std::fs;

use support::place::Place;
use support::{Result, Run};
use unknot::compare::CollectorKind;
use unknot::compile::Stage;

const GOOD: &str = r#"; A loop, a global and a string.
@total = global i32 0
@name = constant [3 x i8] c"ab\00"

define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr @total
  ret i32 %next
}

define i32 @twice(i32 %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}
"#;

const ELF_MAGIC: &[u8] = b"\x7fELF";

fn place() -> Result<Place> {
    Place::with_files(&[("good.ll", GOOD)])
}

/// The assembly that `flags` give.
fn assembly(place: &Place, flags: &str) -> Result<String> {
    Ok(place.unknot(&format!("llc good.ll -o - {flags}")).run()?.text())
}

/// What `flags` print on standard error.
fn remarks(place: &Place, flags: &str) -> Result<String> {
    Ok(place.unknot(&format!("llc good.ll -filetype=null {flags}")).run()?.stderr)
}

#[test]
fn the_output_is_named_after_the_input() -> Result {
    let place = Place::with_files(&[("good.ll", GOOD), ("good.v2", GOOD)])?;
    place.unknot("llc good.ll -filetype=null").run()?;
    assert_eq!(place.file_count()?, 2);

    let expected = place.unknot("llc").run_on(GOOD)?.text();
    assert!(expected.contains("twice:"), "{expected}");
    for (input, output) in [("good.ll", "good.s"), ("good.v2", "good.v2.s")] {
        place.unknot("llc").arg(input).run()?;
        assert!(place.read(output)?.contains("twice:"));
    }
    place.unknot("llc good.ll -filetype obj").run()?;
    assert!(fs::read(place.path("good.o"))?.starts_with(ELF_MAGIC));
    Ok(())
}

#[test]
fn flags_that_ask_for_what_is_done_anyway_change_nothing() -> Result {
    let place = place()?;
    let expected = assembly(&place, "")?;
    for flags in [
        "-O2 -j1 -filetype=asm -relocation-model=pic -verify-machineinstrs",
        "-O0 --O=2 -j 3 --mtriple x86_64-unknown-linux-gnu -x ir",
        "-march=x86-64 -mcpu=native -mattr=+sse4.2,-avx -code-model=small -float-abi=hard",
        "-x86-asm-syntax=att -asm-verbose=false -fast-isel=0 -global-isel=false",
        "-disable-verify -opaque-pointers=1",
    ] {
        assert_eq!(assembly(&place, flags)?, expected, "{flags}");
    }
    Ok(())
}

#[test]
fn flags_choose_the_level_and_the_relocation_model() -> Result {
    let place = place()?;
    assert!(remarks(&place, "-O0 -print-after=combine")?.is_empty());
    assert!(remarks(&place, "-O1 -print-after=combine")?.contains("after combine"));
    assert!(assembly(&place, "")?.contains("total@GOTPCREL"));
    assert!(!assembly(&place, "-relocation-model=static")?.contains("GOTPCREL"));
    Ok(())
}

#[test]
fn flags_ask_for_sections_and_frame_pointers() -> Result {
    let place = place()?;
    for (flag, sign) in [
        ("-function-sections", ".text.twice"),
        ("-data-sections=true", ".bss.total"),
        ("-frame-pointer=all", "%rsp, %rbp"),
    ] {
        assert!(assembly(&place, flag)?.contains(sign), "{flag}");
        assert!(!assembly(&place, "")?.contains(sign), "{flag}");
    }
    Ok(())
}

#[test]
fn a_flag_overrides_the_modules_triple() -> Result {
    let text = format!("target triple = \"sparc-unknown-linux-gnu\"\n{GOOD}");
    let place = Place::with_files(&[("good.ll", &text)])?;
    let outcome = place.unknot("llc good.ll").outcome()?.expect_code(1)?;
    assert!(outcome.stderr.starts_with("good.ll:1:1: error: "), "{outcome:?}");
    for flag in ["-mtriple=x86_64-linux-gnu", "-march=x86-64"] {
        assert!(assembly(&place, flag)?.contains("%eax"));
    }
    let outcome = place.unknot("llc good.ll -mtriple=x86_64-apple-darwin").outcome()?;
    assert!(outcome.expect_code(1)?.stderr.contains("x86_64-linux-gnu"));
    Ok(())
}

#[test]
fn a_flag_that_cannot_be_obeyed_is_bad_usage() -> Result {
    let place = place()?;
    for (flag, named) in [
        ("-O4", "-O"),
        ("-j0", "--jobs"),
        ("-filetype=exe", "obj"),
        ("-relocation-model=ropi", "static"),
        ("-print-after=isel", "select"),
        ("-code-model=large", "small"),
        ("-x86-asm-syntax=intel", "att"),
        ("-mattr=+avx,-sse2", "-sse2"),
        ("-mattr=+soft-float", "soft-float"),
        ("-time-passes=perhaps", "--time-passes"),
    ] {
        let outcome = place.unknot("llc good.ll").arg(flag).outcome()?.expect_code(2)?;
        assert!(outcome.stderr.contains(named), "{outcome:?}");
    }
    assert_eq!(place.file_count()?, 1);
    Ok(())
}

#[test]
fn bad_input_gets_a_diagnostic_and_changes_no_file() -> Result {
    let place = Place::with_files(&[("bad.s", "earlier"), ("bad.ll", "")])?;
    let late = GOOD.lines().count() + 2;
    for (line, column) in
        [("  ret i32 %absent", 11), ("  frobnicate", 3), ("  call void asm \"hlt\", \"\"()", 3)]
    {
        fs::write(
            place.path("bad.ll"),
            format!("{GOOD}define i32 @f() {{\n{line}\n  ret i32 0\n}}"),
        )?;
        let outcome = place.unknot("llc bad.ll -stats-json=new.json").outcome()?.expect_code(1)?;
        let lines: Vec<_> = outcome.stderr.lines().collect();
        assert!(lines[0].starts_with(&format!("bad.ll:{late}:{column}: error: ")), "{outcome:?}");
        assert_eq!(lines[1..3], [line, &format!("{:>column$}", '^')]);
        assert_eq!((&*place.read("bad.s")?, place.file_count()?), ("earlier", 2));
    }
    Ok(())
}

#[test]
fn bitcode_is_refused_with_advice() -> Result {
    let place = place()?;
    fs::write(place.path("in.bc"), b"BC\xc0\xde\x35\x14\0\0")?;
    assert!(place.unknot("llc in.bc").outcome()?.expect_code(1)?.stderr.contains("llvm-dis"));
    Ok(())
}

#[test]
fn the_way_that_a_file_was_saved_does_not_matter() -> Result {
    let place = place()?;
    let expected = assembly(&place, "")?;
    let crlf = GOOD.replace('\n', "\r\n");
    for text in [&crlf, &format!("\u{feff}{GOOD}"), &format!("\u{feff}{crlf}"), GOOD.trim_end()] {
        fs::write(place.path("good.ll"), text)?;
        assert_eq!(assembly(&place, "")?, expected, "{text:?}");
    }
    Ok(())
}

#[test]
fn statistics_count_the_workers_nodes() -> Result {
    let place = place()?;
    let expected = assembly(&place, "")?;
    for collector in CollectorKind::ALL {
        let flags = format!("-collector={collector} -stats-json=stats.json");
        assert_eq!(assembly(&place, &flags)?, expected);
        let stats: serde_json::Value = serde_json::from_str(&place.read("stats.json")?)?;
        let kinds = stats["kinds"].as_object().ok_or("no kinds")?;
        for folder in ["dag::", "machine::"] {
            assert!(kinds.keys().any(|kind| kind.starts_with(folder)), "{stats}");
        }
        let made: Option<u64> = kinds.values().map(|kind| kind["allocated"].as_u64()).sum();
        assert_eq!((stats["allocated"].as_u64(), stats["leaked"].as_u64()), (made, Some(0)));
    }
    Ok(())
}

#[test]
fn every_stage_can_be_printed_and_timed() -> Result {
    let place = place()?;
    let (dumps, times) = (remarks(&place, "-print-after-all")?, remarks(&place, "-time-passes")?);
    for stage in Stage::ALL {
        assert!(dumps.contains(&format!("# after {stage}: sum")), "{stage}");
        assert!(times.lines().any(|line| line.starts_with(stage.name())), "{stage}");
    }
    assert!(remarks(&place, "-print-after-all -print-after-all=false")?.is_empty());
    Ok(())
}

#[test]
fn the_selection_names_each_pattern_and_its_place() -> Result {
    let place = place()?;
    let dump = remarks(&place, "-print-after=select -filter-print-funcs=twice")?;
    assert!(dump.contains("twice") && !dump.contains("select: sum"), "{dump}");
    let (before, after) = dump.split_once(".td:").ok_or("no pattern is named")?;
    let file = before.rsplit(' ').next().unwrap_or_default();
    let line: usize = after.split(':').next().unwrap_or_default().parse()?;
    let text = fs::read_to_string(format!("{}/src/target/{file}.td", env!("CARGO_MANIFEST_DIR")))?;
    assert!(text.lines().nth(line - 1).is_some_and(|line| line.contains("def")), "{dump}");

    assert!(remarks(&place, "-print-after=select -filter-print-funcs=thrice")?.contains("thrice"));
    Ok(())
}

#[test]
fn every_stage_can_be_drawn() -> Result {
    let place = place()?;
    for stage in Stage::ALL {
        let flags = format!("-print-after={stage} -filter-print-funcs=sum -print-dot");
        let dump = remarks(&place, &flags)?;
        let starts = ["# after", "digraph", "  node [", "}"];
        let is_statement = |line: &str| line.starts_with("  n") && line.ends_with("];");
        let is_dot =
            |line: &str| is_statement(line) || starts.iter().any(|it| line.starts_with(it));
        assert!(dump.contains("digraph") && dump.lines().all(is_dot), "{dump}");
        let is_text = matches!(stage, Stage::Read | Stage::Schedule | Stage::Emit);
        assert_eq!(dump.contains(" -> n"), !is_text, "{dump}");
    }
    Ok(())
}

#[test]
fn names_stay_text_in_a_drawing() -> Result {
    let text = GOOD.replace("@twice", r#"@"a\22];b\5C""#);
    let dump =
        remarks(&Place::with_files(&[("good.ll", &text)])?, "-print-after=build -print-dot")?;
    let graphs = dump.matches("digraph").count();
    assert!(graphs >= 4 && graphs == dump.matches("# after build").count(), "{dump}");
    assert!(dump.contains(r#" a\\\"];b\\\\, "#), "{dump}");
    Ok(())
}
