//! What the subcommands share: flags, exit statuses, streams and output files.

#![cfg(all(feature = "cli", feature = "tablegen", unix))]

mod support;

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use support::place::Place;
use support::{Result, Run};

const GOOD: &str = "def Answer { int value = !mul(6, 7); }\n";
const BAD: &str = "def Fine;\ndef Broken : Missing;\n";
const EXPECTED: &str = "int value = 42;";

fn place() -> Result<Place> {
    Place::with_files(&[("good.td", GOOD), ("bad.td", BAD)])
}

#[test]
fn flags_take_one_dash_or_two() -> Result {
    let place = place()?;
    fs::create_dir(place.path("lib"))?;
    fs::write(place.path("lib/inner.td"), format!("#ifdef ON\n{GOOD}#endif\n"))?;
    fs::write(place.path("outer.td"), "include \"inner.td\"\n")?;
    for flags in [
        "-I lib -D ON -dump-json -collector=arena -o -",
        "-Ilib -DON --dump-json --collector arena -o=-",
        "--I=lib --D=ON -dump-json -collector tracing --o -",
    ] {
        let printed = place.unknot(&format!("tblgen outer.td {flags}")).run()?.stdout;
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&printed)?["Answer"]["value"], 42);
    }
    Ok(())
}

#[test]
fn a_file_may_be_named_like_a_flag() -> Result {
    let place = place()?;
    fs::rename(place.path("good.td"), place.path("-good.td"))?;
    assert!(place.unknot("tblgen -- -good.td").run()?.text().contains(EXPECTED));
    Ok(())
}

#[test]
fn bad_usage_has_status_2_and_names_the_flag() -> Result {
    let place = place()?;
    for (line, named) in [
        ("", "Usage"),
        ("assemble", "assemble"),
        ("tblgen good.td -optimise", "--optimise"),
        ("tblgen good.td --collector=none", "cycle"),
        ("tblgen good.td -dump-json -print-records", "--dump-json"),
        ("tblgen good.td -d out.d", "-o"),
        ("compare notes.txt", "notes.txt"),
        ("compare --rounds=0", "--rounds"),
    ] {
        let outcome = place.unknot(line).outcome()?.expect_code(2)?;
        assert!(outcome.stderr.contains(named), "{outcome:?}");
    }
    Ok(())
}

#[test]
fn bad_input_has_status_1_and_a_place() -> Result {
    let place = place()?;
    for (line, start) in [
        ("tblgen bad.td", "bad.td:2:14: error: "),
        ("tblgen absent.td", "error: absent.td: "),
        ("tblgen good.td -o absent/out", "error: absent/out: "),
        ("tblgen good.td -o .", "error: .: "),
    ] {
        let outcome = place.unknot(line).outcome()?.expect_code(1)?;
        assert!(outcome.stderr.starts_with(start) && outcome.stdout.is_empty(), "{outcome:?}");
    }
    Ok(())
}

#[test]
fn standard_input_is_the_default() -> Result {
    let place = place()?;
    for line in ["tblgen", "tblgen - -o -"] {
        assert!(place.unknot(line).run_on(GOOD)?.text().contains(EXPECTED));
    }
    Ok(())
}

#[test]
fn a_failed_run_changes_no_file() -> Result {
    let place = place()?;
    fs::write(place.path("out"), "earlier")?;
    for line in [
        "tblgen bad.td -o out",
        "tblgen bad.td -o new --stats-json=out",
        "tblgen good.td -o out --stats-json=absent/stats.json",
    ] {
        place.unknot(line).outcome()?.expect_code(1)?;
        assert_eq!(place.read("out")?, "earlier");
        assert_eq!(place.file_count()?, 3);
    }
    Ok(())
}

#[test]
fn output_has_the_permissions_of_the_old_file_or_of_any_new_one() -> Result {
    let place = place()?;
    let mode = |name| fs::metadata(place.path(name)).map(|it| it.permissions().mode() & 0o777);
    place.unknot("tblgen good.td -o out").run()?;
    assert_eq!(mode("out")?, mode("good.td")?);

    fs::write(place.path("out"), "longer than the output ".repeat(100))?;
    fs::set_permissions(place.path("out"), Permissions::from_mode(0o750))?;
    place.unknot("tblgen good.td -o out").run()?;
    assert_eq!(mode("out")?, 0o750);
    assert_eq!(place.read("out")?, place.unknot("tblgen good.td").run()?.text());
    Ok(())
}

#[test]
fn output_goes_through_symbolic_links() -> Result {
    let place = place()?;
    fs::create_dir(place.path("dir"))?;
    symlink("dir/inner", place.path("outer"))?;
    symlink("target", place.path("dir/inner"))?;
    // The first run finds the links dangling, and the second finds a file.
    for _ in 0..2 {
        place.unknot("tblgen good.td -o outer").run()?;
        assert!(place.path("outer").is_symlink() && place.path("dir/inner").is_symlink());
        assert!(place.read("dir/target")?.contains(EXPECTED));
        fs::write(place.path("dir/target"), "")?;
    }
    Ok(())
}

#[test]
fn output_reaches_a_named_pipe() -> Result {
    let place = place()?;
    Command::new("mkfifo").arg(place.path("pipe")).run()?;
    let pipe = place.path("pipe");
    let reader = std::thread::spawn(|| fs::read_to_string(pipe));
    place.unknot("tblgen good.td -o pipe").run()?;
    assert!(!fs::metadata(place.path("pipe"))?.is_file());
    assert!(reader.join().expect("reading does not panic")?.contains(EXPECTED));
    Ok(())
}

#[test]
fn output_reaches_an_open_descriptor() -> Result {
    let place = place()?;
    assert!(place.unknot("tblgen good.td -o /dev/fd/1").run()?.text().contains(EXPECTED));

    fs::write(place.path("log"), "earlier\n")?;
    let log = File::options().append(true).open(place.path("log"))?;
    assert!(place.unknot("tblgen good.td -o /dev/fd/1").stdout(log).status()?.success());
    let text = place.read("log")?;
    assert!(text.starts_with("earlier\n") && text.contains(EXPECTED), "{text}");
    Ok(())
}

#[test]
fn closed_pipes_are_no_error() -> Result {
    let place = place()?;
    let closed = || std::io::pipe().map(|(_, writer)| Stdio::from(writer));
    let output = place.unknot("tblgen good.td").stdout(closed()?).output()?;
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(place.unknot("tblgen bad.td").stderr(closed()?).status()?.code(), Some(1));
    Ok(())
}

#[test]
fn statistics_come_as_a_table_and_as_json() -> Result {
    let place = place()?;
    let outcome = place.unknot("tblgen good.td -stats -stats-json=stats.json").run()?;
    assert!(outcome.stderr.contains("leaked") && outcome.text().contains(EXPECTED));
    let stats: serde_json::Value = serde_json::from_str(&place.read("stats.json")?)?;
    assert!(stats["allocated"].is_u64() && stats["kinds"].is_object());
    assert_eq!(stats["leaked"], 0);
    Ok(())
}

#[test]
fn tblgen_lists_included_files_for_make() -> Result {
    let place = place()?;
    fs::write(place.path("a $b.td"), "include \"good.td\"\n")?;
    let line = "tblgen -null-backend -no-warn-on-unused-template-args -d out.d -o out";
    place.unknot(line).run_on("include \"a $b.td\"\n")?;
    assert_eq!(place.read("out.d")?, "out: a\\ $$b.td good.td\n");
    assert_eq!(place.read("out")?, "");
    Ok(())
}
