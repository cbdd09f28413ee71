//! Bad descriptions get a diagnostic that points at the def at fault.

use std::fs;

use unknot::pattern::PRELUDE;

use crate::support::{self, Result, Run, Trial};
use crate::toy;

/// What the message must say, and a description whose first line is at fault.
const CASES: &[(&str, &str)] = &[
    ("type contradiction", "def : Pat<(add GPR:$a, Byte:$b), (TWO $a, $b)>;"),
    ("type contradiction", "def : Pat<(neg Byte:$a), (ONE $a)>;"),
    ("type contradiction", "def : Pat<(i8 (sext GPR:$a)), (ANY $a)>;"),
    ("type contradiction", "def : Pat<(neg (i8 small:$a)), (ANY $a)>;"),
    ("earlier node of another kind", "def : Pat<(add GPR:$a, imm:$a), (ONE $a)>;"),
    ("could not infer", "def : Pat<(shl GPR:$a, 1), (ONE $a)>;"),
    ("out of range", "def : Pat<(add Byte:$a, 256), (ANY $a)>;"),
    ("must have 2 operands", "def : Pat<(add GPR:$a), (ONE $a)>;"),
    ("too few operands", "def : Pat<(neg GPR:$a), (TWO $a)>;"),
    ("too many operands", "def : Pat<(neg GPR:$a), (ONE $a, $a)>;"),
    ("`$b` is in the result", "def : Pat<(neg GPR:$a), (TWO $a, $b)>;"),
    ("`$b` is matched, but not used", "def : Pat<(add GPR:$a, GPR:$b), (ONE $a)>;"),
    ("`GPR` needs a name", "def : Pat<(add GPR:$a, GPR), (ONE $a)>;"),
    ("needs a name to be in a result", "def : Pat<(neg GPR:$a), (TWO $a, imm)>;"),
    ("cannot be named", "def : Pat<(add GPR:$a, 1:$b), (TWO $a, $b)>;"),
    ("has no meaning", "def : Pat<(add GPR:$a, \"one\"), (ONE $a)>;"),
    ("has no meaning", "def : Pat<(Binary GPR:$a), (ONE $a)>;"),
    ("cannot be an operator", "def : Pat<(ONE GPR:$a), (ONE $a)>;"),
    ("cannot be an operator", "def : Pat<(neg GPR:$a), (neg $a)>;"),
    ("must have one operand", "def : Pat<(neg (i32 GPR:$a, 1)), (ONE $a)>;"),
    ("which operators", "def : Pat<(i32 address:$a), (ANY address:$a)>;"),
    ("has no result", "def : Pat<(store (store GPR:$a, GPR:$a), GPR:$a), (ONE $a)>;"),
    ("lacks an operand", "def : Pat<(neg (store GPR:$a, GPR:$a)), (ONE $a)>;"),
    ("takes 0 operands, not 1", "def : Pat<(small GPR:$a), (ONE $a)>;"),
    ("needs `mayLoad`", "def : Pat<(i32 (load GPR:$a)), (COPY_TO_REGCLASS $a, GPR)>;"),
    ("needs a `set`", "def I : Inst<(outs GPR:$d), (ins GPR:$a), [(neg GPR:$a)]>;"),
    ("does not set `$d`", "def I : Inst<(outs GPR:$d), (ins), [(set GPR:$e, 1)]>;"),
    ("sets more values", "def I : Inst<(outs), (ins), [(set GPR:$d, 1)]>;"),
    ("must be a register", "def I : Inst<(outs GPR:$d), (ins), [(set imm:$d, 1)]>;"),
    ("computes nothing", "def I : Inst<(outs), (ins), [(set)]>;"),
    ("not use the operand `$a`", "def I : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, 1)]>;"),
    ("but a `Byte`", "def I : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (sext Byte:$a))]>;"),
    ("two operands are named", "def I : Inst<(outs GPR:$d), (ins GPR:$d), [(set GPR:$d, 1)]>;"),
    ("not a kind of operand", "def I : Inst<(outs R0:$d), (ins), [(set GPR:$d, 1)]>;"),
    ("2048 nodes", "def : Pat<!foldl((imm), !range(20), it, _, (sub it, it)), (ANY)>;"),
    ("128 deep", "def : Pat<!foldl((imm), !range(1500), it, _, (neg it)), (ANY)>;"),
    ("`$y` is not a parameter", "def f : PatFrag<(ops node:$x), (add $x, $y)>;"),
    ("does not use its parameter", "def f : PatFrag<(ops node:$x, node:$y), (neg $x)>;"),
    ("`f` expands into itself", "def f : PatFrag<(ops node:$x), (neg (f $x))>;"),
    ("`f` expands into itself", "def f : OutPatFrag<(ops node:$x), (ONE (f $x))>;"),
    ("contains itself", "def Loop : RegisterClass<[i32], (add R0, Loop)>;"),
    (
        "needs a def named `R4`",
        "def More : RegisterClass<[i32], (sequence \"R%u\", 0, 999999999)>;",
    ),
];

pub fn trials() -> Vec<Trial> {
    let cases = CASES.iter().enumerate().map(|(index, &(message, text))| {
        Trial::test(format!("errors::{index} {message}"), move || {
            expect_error(text, message, Some(2))
        })
    });
    let others = [
        Trial::test("errors::limits", limits),
        Trial::test("errors::the command keeps its output file", command),
    ];
    cases.chain(others).collect()
}

fn expect_error(text: &str, message: &str, line: Option<usize>) -> Result {
    let error = toy::table(text).err().ok_or("it was accepted")?;
    let place = error.error().location.as_ref().ok_or("the error has no place")?;
    let is_placed = place.file == "test.td" && line.is_none_or(|line| line == place.line);
    if is_placed && error.error().text.contains(message) { Ok(()) } else { Err(error.into()) }
}

/// Each fragment is built on the one before, so that sizes grow far faster than the text.
fn limits() -> Result {
    let tower = |bodies: &str| {
        let storey = |level: usize| {
            let bodies = bodies.replace("below", &format!("level{}", level - 1));
            format!("def level{level} : PatFrags<(ops node:$x), [{bodies}]>;\n")
        };
        "def level0 : PatFrag<(ops node:$x), (neg $x)>;\n".to_owned()
            + &(1..300).map(storey).collect::<String>()
    };
    expect_error(&tower("(neg (below $x))"), "nests more than 128 deep", None)?;
    expect_error(&tower("(sub (below $x), (below $x))"), "more than 2048 nodes", None)?;
    expect_error(&tower("(below $x), (neg (below $x))"), "more than 4096 alternatives", None)?;

    let product =
        (0..20).fold("GPR:$a".to_owned(), |it, _| format!("(mul {it}, (neg (neg GPR:$a)))"));
    expect_error(&format!("def : Pat<{product}, (ONE $a)>;"), "4096 alternatives", Some(2))
}

fn command() -> Result {
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("patterns.txt");
    fs::write(&output, "as before")?;
    let input = scratch.path().join("bad.td");
    let text = "multiclass M { def : Pat<(neg Byte:$a), (ONE $a)>; }\ndefm : M;\n";
    fs::write(&input, [PRELUDE, include_str!("toy.td"), text].concat())?;

    let mut unknot = support::unknot();
    unknot.args(["tblgen", "-print-patterns", "-o"]).args([&output, &input]);
    let outcome = unknot.outcome()?.expect_code(1)?;
    let shows = |text| outcome.stderr.contains(text);
    if !(shows("bad.td:") && shows("type contradiction") && shows("defm : M;")) {
        return Err(outcome.failure("expected the place, the fault and the instantiation"));
    }
    support::expect_same_text("as before", &fs::read_to_string(output)?)
}
