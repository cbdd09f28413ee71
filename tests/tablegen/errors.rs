//! Bad input: what is said of it, and where.

use std::fs;

use unknot::diagnostic::{Diagnostic, Source};
use unknot::tablegen::Evaluator;

use crate::refusal;
use crate::support::tool::LLVM_TBLGEN;
use crate::support::{Result, Run, Trial, expect_same_text, trial};

/// Input, with `@` where the error is, and part of the message.
const BAD: &[(&str, &str)] = &[
    // Tokens and directives.
    ("def a { string s = @\"open; }", "does not end"),
    (r#"def a { string s = @"\q"; }"#, "unknown escape"),
    ("def a { code c = @[{ open; }", "never ends"),
    ("@/* outer /* inner */", "never ends"),
    ("def a { int i = @18446744073709551616; }", "64 bits"),
    ("def a { int i = @!plus(1, 2); }", "unknown operator '!plus'"),
    ("def a; @\0", "unexpected character"),
    ("@#ifdef A\ndef a;\n", "no #endif"),
    ("@#endif\n", "no #ifdef"),
    ("#ifdef A\n#else\n@#else\n#endif\n", "already has an #else"),
    ("#define A @B\n", "only comments"),
    ("#ifdef @1\n#endif\n", "name of a macro"),
    ("include @\"absent.td\"", "cannot find 'absent.td'"),
    // Statements.
    ("def a { int i = 1 @}", "expected ';', found '}'"),
    ("def a {}@;", "expected a statement"),
    ("let i = 1 in { @", "found the end of the file"),
    ("foreach i = [1] in @class A;", "may be in a 'foreach'"),
    ("multiclass M { @}", "expected a statement"),
    ("multiclass M { def a; } def b : @M;", "needs 'defm'"),
    ("defm a : @M;", "no multiclass called 'M'"),
    ("def a; def @a;", "'a' already exists"),
    ("class A { int i; } class @A;", "already defined"),
    ("def a; defvar @a = 1;", "already defined"),
    ("class A; deftype B = @A;", "another name"),
    ("class A; class B; defset list<A> s = { def @b : B; }", "cannot hold b"),
    ("assert @!eq(1, 2), \"one is not two\";", "assertion failed: one is not two"),
    ("@dump 1;", "needs a known string"),
    ("@if ? then def a;", "condition ? is not known"),
    // Records.
    ("class A; def a : A, @A;", "already a subclass"),
    ("class A<int i>; def a : @A;", "'A:i' needs a value"),
    ("class A<int i>; def a : A<1, @2>;", "too many"),
    ("class A<int i>; def a : A<@\"s\">;", "type 'int' for 'A:i'"),
    ("class A<int i, int j>; def a : A<1, @i = 2>;", "given twice"),
    ("class A<int i, int j>; def a : A<j = 1, @2>;", "cannot follow"),
    ("def a { let @i = 1; }", "'a' has no field 'i'"),
    ("def a { int i = @i; }", "assigned to itself"),
    ("def a { int i = @\"s\"; }", "cannot hold \"s\" of type 'string'"),
    ("def a { bits<2> b; let @b{0, 0} = 1; }", "assigned twice"),
    ("def @a { bits<2> b = 4; }", "cannot be fully evaluated"),
    ("def @a { int i; int j = i; }", "'j' of 'a' cannot be fully evaluated"),
    ("def @a { int i; int j = !add(i, 1); let i = j; }", "cannot be fully evaluated"),
    ("class A; def @a { A b = !cast<A>(\"b\"); }", "no def called 'b'"),
    ("class A { int i = 1; } def @a : A { int j = a.i; }", "its own field"),
    // Values.
    ("def a { int i = @j; }", "'j' is not defined"),
    ("defvar l = @[];", "type of this list"),
    ("defvar l = [1, @\"s\"];", "expected a value of type 'int'"),
    ("defvar b = 0b11@{2};", "no bit 2"),
    ("def a; defvar v = a.@f;", "no field 'f'"),
    ("defvar v = !add(1, @\"s\");", "type 'int'"),
    ("defvar v = !sub(1, 2@, 3);", "expected ')'"),
    ("defvar v = @!if(1, 2, \"s\");", "type 'int'"),
    ("defvar v = @!div(1, 0);", "division by zero"),
    ("defvar v = @!shl(1, 64);", "cannot shift by 64"),
    ("defvar v = @!substr(\"abc\", 4);", "outside 0...3"),
    ("defvar v = @!range(0, 1, 0);", "cannot be 0"),
    ("defvar v = @!cond(0: 1);", "no condition"),
    ("defvar v = @!match(\"a\", \"(\");", "invalid regular expression"),
    ("def a; def b; defvar v = @!con((a), (b));", "one operator"),
    ("def a; defvar v = @!getdagarg<int>((a 1), \"x\");", "no argument \"x\""),
    ("defvar v = !foldl(0, [1], t, x, @\"s\");", "type of the start"),
];

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("errors::places", places),
        trial("errors::reference_agrees", &[LLVM_TBLGEN], reference_agrees),
        Trial::test("errors::chain", chain),
        Trial::test("errors::include_loops", include_loops),
        Trial::test("errors::include_of_other_bytes", include_of_other_bytes),
    ]
}

fn places() -> Result {
    for (marked, words) in BAD {
        let source = Source::new("in.td", marked.replace('@', ""));
        let (place, diagnostic) =
            (marked.find('@').map(|at| source.locate(at)), refusal(source.text())?);
        if diagnostic.error().location != place || !diagnostic.error().text.contains(words) {
            return Err(format!("{marked}\nshould say: {words}\n{diagnostic}").into());
        }
    }
    Ok(())
}

fn reference_agrees() -> Result {
    for (marked, _) in BAD {
        let text = marked.replace('@', "");
        let outcome = LLVM_TBLGEN
            .command()
            .outcome_with(text.as_bytes(), std::time::Duration::from_secs(60))?;
        if outcome.status.success() {
            return Err(outcome.failure(&format!("it accepts {marked}")));
        }
    }
    Ok(())
}

/// Each message's file, line and words.
fn outline(diagnostic: &Diagnostic) -> String {
    let messages = [diagnostic.error()].into_iter().chain(diagnostic.notes());
    let lines = messages.filter_map(|message| {
        message.location.as_ref().map(|at| format!("{}:{}: {}\n", at.file, at.line, message.text))
    });
    lines.collect()
}

fn refusal_of_files(main: &str, files: &[(&str, &str)]) -> Result<Diagnostic> {
    let evaluator = files
        .iter()
        .map(|&(name, text)| Source::new(name, text))
        .fold(Evaluator::new(), Evaluator::file);
    Ok(evaluator.evaluate(Source::new("in.td", main)).err().ok_or("accepted")?)
}

fn chain() -> Result {
    let classes = "class Small<int n> {\n assert !lt(n, 9), \"too large\";\n int N = n; }";
    let multiclasses = "include \"classes.td\"
        multiclass Inner<int n> { def a { int N = Small<n>.N; } }
        multiclass Outer<list<int> l> { foreach n = l in
            defm _#n : Inner<n>; }";
    let main = "include \"multiclasses.td\"\ndump \"so far\";\ndefm x : Outer<[1, 10]>;";
    let diagnostic =
        refusal_of_files(main, &[("classes.td", classes), ("multiclasses.td", multiclasses)])?;
    let expected = "classes.td:2: assertion failed: too large
multiclasses.td:2: instantiated from here
multiclasses.td:2: instantiated from here
multiclasses.td:4: instantiated from here
in.td:3: instantiated from here
multiclasses.td:1: included from here
in.td:1: included from here
in.td:2: dumped earlier: so far
";
    expect_same_text(expected, &outline(&diagnostic))
}

fn include_loops() -> Result {
    let diagnostic =
        refusal_of_files("include \"a\"", &[("a", "include \"b\""), ("b", "\ninclude \"a\"")])?;
    let expected = "b:2: 'a' includes itself without end\na:1: included from here\nin.td:1: included from here\n";
    expect_same_text(expected, &outline(&diagnostic))?;

    let guarded = Source::new("a", "#ifndef A\n#define A\ninclude \"a\"\ndef once;\n#endif");
    let records = Evaluator::new().file(guarded).evaluate(Source::new("in.td", "include \"a\""))?;
    assert_eq!(records.defs().len(), 1);
    Ok(())
}

fn include_of_other_bytes() -> Result {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("latin.td"), b"\n// caf\xe9")?;
    let outcome = Evaluator::new()
        .include_dir(scratch.path())
        .evaluate(Source::new("in.td", "include \"latin.td\""));
    let message = outcome.err().ok_or("accepted")?.to_string();
    assert!(message.contains("latin.td:2:7: the file is not UTF-8"), "{message}");
    Ok(())
}
