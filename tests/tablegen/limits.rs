//! Large input is evaluated, and endless or enormous input is refused.

use crate::refusal;
use crate::support::{self, Result, Run, Trial};

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("limits::within", within), Trial::test("limits::beyond", beyond)]
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// A def whose field is a dag nested `depth` deep, made without nesting in the text.
fn tall_dag(depth: usize) -> String {
    format!("def op; def a {{ dag d = !foldl((op), !range({depth}), d2, i, (op d2)); }}")
}

fn within() -> Result {
    let fields: String = (0..20_000).map(|index| format!("int f{index} = {index};")).collect();
    let inputs = [
        "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); } assert !eq(Sum<4000>.v, 8002000), \"\";".into(),
        format!("assert !eq({}, 900), \"\";", nest("!add(1, ", "0", ")", 900)),
        nest("if 1 then {", "def a;", "}", 900),
        format!("def a {{ {fields} }} assert !eq(a.f19999, 19999), \"\";"),
        "foreach i = 1...20000 in def r#i; assert !eq(!size(!range(1000000)), 1000000), \"\";".into(),
        tall_dag(1_990),
    ];
    for input in inputs {
        support::unknot().arg("tblgen").run_on(&input)?;
    }
    support::unknot().args(["tblgen", "-dump-json"]).run_on(tall_dag(1_000))?;
    Ok(())
}

fn beyond() -> Result {
    let doubling =
        |start, op| format!("defvar v = !foldl({start}, !range(60), a, i, !{op}(a, a));");
    let diamonds = (1..40)
        .map(|n| format!("class L{n} : C{0}; class R{n} : C{0}; class C{n} : L{n}, R{n};", n - 1));
    let inputs: [(String, _); _] = [
        ("class A<int n> { int v = A<!add(n, 1)>.v; } def a : A<0>;".into(), "recursion endless"),
        (
            "class A<int n> { list<A> v = !foreach(i, [n], A<!add(i, 1)>); } def a : A<0>;".into(),
            "recursion endless",
        ),
        ("class A; class B : A; class A : B;".into(), "inherit from itself"),
        (format!("defvar v = {};", nest("!not(", "0", ")", 100_000)), "levels of nesting"),
        (nest("let a = 1 in ", "def a;", "", 100_000), "levels of nesting"),
        (format!("class A<{} l>;", nest("list<", "int", ">", 200)), "levels of lists"),
        (tall_dag(100_000), "levels of nesting in a value"),
        ("def a { bits<99999999999> b; }".into(), "1048576 bits"),
        ("foreach i = 0...99999999999 in def;".into(), "numbers in a range"),
        ("defvar v = !range(99999999999);".into(), "elements in a value"),
        ("defvar v = !listsplat(1, 99999999999);".into(), "elements in a value"),
        (
            "def op; defvar v = !foldl((op), !range(60), d, i, (op d, d));".into(),
            "parts in a value",
        ),
        (doubling("\"ab\"", "strconcat"), "bytes in a string"),
        (format!("class C0; {}", diamonds.collect::<String>()), "superclasses"),
    ];
    for (input, words) in inputs {
        let diagnostic = refusal(&input)?;
        let error = diagnostic.error();
        if !error.text.contains(words) || error.location.is_none() || diagnostic.notes().len() > 20
        {
            return Err(format!("{input:.200}\nshould say: {words}\n{diagnostic}").into());
        }
    }
    Ok(())
}
