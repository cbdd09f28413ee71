//! Small modules of IR: what they compute, how they are laid out, and what is refused.

use std::fmt::Write;

use crate::OUR_LEVELS;
use crate::simulator::{CL65, compile, run};
use crate::support::{Result, Run, Trial, trial, unknot};

pub fn trials() -> Vec<Trial> {
    let refusal = |&(name, module, place, message)| {
        trial(format!("refuses/{name}"), &[], move || is_refused(module, "-O2", place, message))
    };
    let mut trials = vec![
        trial("six-functions", &[CL65], six_functions),
        trial("two-modules", &[CL65], two_modules),
        trial("wide-division", &[CL65], wide_division),
        trial("odd-names", &[CL65], odd_names),
        trial("long-call-chain", &[CL65], long_call_chain),
        trial("helpers-only-when-used", &[], helpers_only_when_used),
        trial("static-frames", &[], static_frames),
        trial("refuses/objects", &[], || is_refused("\n", "-filetype=obj", "1:1", "only assembly")),
    ];
    trials.extend(REFUSALS.iter().map(refusal));
    trials
}

/// Runs `modules` as one program, at each level.
fn expect_status(modules: &[&str], expected: i32) -> Result {
    for level in OUR_LEVELS {
        let texts = modules.iter().map(|it| compile(it, level)).collect::<Result<Vec<_>>>()?;
        let status = run(&texts.iter().map(String::as_str).collect::<Vec<_>>())?.status;
        if status != expected {
            return Err(format!("at {level}, it gave {status}, not {expected}").into());
        }
    }
    Ok(())
}

/// Integers of over 64 bits are divided by the runtime.
fn wide_division() -> Result {
    for (bits, a, b) in [
        (128, -(0x1234_5678_9abc_def1_i128 << 62), 0x7_0000_0000_0000_0123),
        (72, 1 << 70, -0x1_0001_i128),
    ] {
        let (quotient, remainder) = (a / b, a % b);
        let module = format!(
            "@a = global i{bits} {a}
            @b = global i{bits} {b}
            define i16 @main() {{
              %a = load i{bits}, ptr @a
              %b = load i{bits}, ptr @b
              %quotient = sdiv i{bits} %a, %b
              %remainder = srem i{bits} %a, %b
              %first = icmp eq i{bits} %quotient, {quotient}
              %second = icmp eq i{bits} %remainder, {remainder}
              %both = and i1 %first, %second
              %status = select i1 %both, i16 42, i16 1
              ret i16 %status
            }}"
        );
        expect_status(&[&module], 42)?;
    }
    Ok(())
}

/// `main` gives the number of results that are right.
fn six_functions() -> Result {
    type Model = fn(u32) -> u32;
    let functions: [(&str, Model); 6] = [
        ("add i32 %x, 262145", |x| x.wrapping_add(262145)),
        ("sub i32 %x, 262147", |x| x.wrapping_sub(262147)),
        ("or i32 %x, 262148", |x| x | 262148),
        ("xor i32 %x, 262149", |x| x ^ 262149),
        ("and i32 %x, 262150", |x| x & 262150),
        ("add i32 262151, %x", |x| x.wrapping_add(262151)),
    ];
    let inputs =
        [0, 2, 0xFF, 0xFFFF, 0x4_0002, 0xFB_FFFF, 0x100_0000, 0x7FFF_FFFF, 0xFFFB_FFFF, !0];
    let (mut module, mut main, mut count) = (String::new(), String::new(), 0);
    for (index, (instruction, model)) in functions.into_iter().enumerate() {
        writeln!(module, "define i32 @f{index}(i32 %x) {{\n%r = {instruction}\nret i32 %r\n}}")?;
        for input in inputs {
            writeln!(main, "%r{count} = call i32 @f{index}(i32 {})", input as i32)?;
            writeln!(main, "%c{count} = icmp eq i32 %r{count}, {}", model(input) as i32)?;
            writeln!(main, "%z{count} = zext i1 %c{count} to i32")?;
            writeln!(main, "%n{} = add i32 %n{count}, %z{count}", count + 1)?;
            count += 1;
        }
    }
    write!(module, "define i32 @main() {{\n%n0 = add i32 0, 0\n{main}ret i32 %n{count}\n}}")?;
    expect_status(&[&module], count)
}

/// Each calls the other, while both multiply and keep values.
fn two_modules() -> Result {
    let half = |name: &str, other: &str| {
        format!(
            "declare i16 @{other}(i16)
             define i16 @{name}(i16 %n) {{
               %is_last = icmp eq i16 %n, 0
               br i1 %is_last, label %last, label %more
             last:
               ret i16 1
             more:
               %less = sub i16 %n, 1
               %rest = call i16 @{other}(i16 %less)
               %product = mul i16 %rest, %n
               ret i16 %product
             }}\n"
        )
    };
    let main = "define i16 @main() { %r = call i16 @ping(i16 5)  ret i16 %r }";
    expect_status(&[&half("pong", "ping"), &(half("ping", "pong") + main)], 120)
}

/// Names that mean something to ca65 or to the runtime, or that ca65 cannot spell.
fn odd_names() -> Result {
    let names = ["a", "x", "sp", "lda", "left", "_main", "a.b", "a_b", "1", "; .end", "é", "exit"];
    let (mut module, mut main) = (String::new(), String::new());
    for (index, name) in names.iter().enumerate() {
        let linkage = ["", "internal"][index % 2];
        writeln!(module, "@\"{name}\" = {linkage} global i8 {index}")?;
        writeln!(main, "%v{index} = load i8, ptr @\"{name}\"")?;
        writeln!(main, "%n{} = add i8 %n{index}, %v{index}", index + 1)?;
    }
    write!(module, "define i8 @main() {{\n%n0 = add i8 0, 0\n{main}ret i8 %n{}\n}}", names.len())?;
    expect_status(&[&module], (0..names.len() as i32).sum())
}

/// With no recursion, it needs more return addresses and kept values than two pages hold.
fn long_call_chain() -> Result {
    let mut module = String::from("define i16 @f0(i16 %x) { ret i16 %x }\n");
    for index in 0..200 {
        let call = format!("%y = add i16 %x, 1  %r = call i16 @f{index}(i16 %y)");
        let rest = "%s = add i16 %r, %x  ret i16 %s";
        writeln!(module, "define i16 @f{}(i16 %x) {{ {call}  {rest} }}", index + 1)?;
    }
    module += "define i16 @main() { %r = call i16 @f200(i16 0)  ret i16 %r }";
    expect_status(&[&module], (0..=200).sum::<i32>() % 256)
}

fn helpers_only_when_used() -> Result {
    for (op, expected) in
        [("add", None), ("mul", Some("multiply_4")), ("shl", Some("shift_left_4"))]
    {
        let module =
            format!("define i32 @f(i32 %a, i32 %b) {{ %r = {op} i32 %a, %b  ret i32 %r }}");
        let assembly = compile(&module, "")?;
        if assembly.lines().find_map(|line| line.strip_prefix(".proc ")) != expected {
            return Err(format!("`{op}` should bring in {expected:?}:\n{assembly}").into());
        }
    }
    Ok(())
}

/// A function uses the stack just when it lies on a cycle of calls.
fn static_frames() -> Result {
    for (callee, is_recursive) in [("leaf", false), ("outer", true), ("elsewhere", true)] {
        let module = format!(
            "declare void @elsewhere(ptr)
             define void @leaf(ptr %p) {{ ret void }}
             define void @outer(ptr %p) {{ %a = alloca i32  call void @{callee}(ptr %a)  ret void }}"
        );
        let assembly = compile(&module, "")?;
        if assembly.contains("sta\tsp") != is_recursive {
            return Err(format!("the wrong kind of frame, calling `{callee}`:\n{assembly}").into());
        }
    }
    Ok(())
}

/// A name, a module, and the place and part of the text of its diagnostic.
const REFUSALS: &[(&str, &str, &str, &str)] = &[
    (
        "float-arithmetic",
        "define i16 @f(i16 %x) {\n  %y = sitofp i16 %x to float\n  ret i16 %x\n}",
        "2:",
        "floating point",
    ),
    ("float-parameter", "\ndefine void @f({i8, double} %x) { ret void }", "2:", "floating point"),
    ("64-bit-pointers", "\ntarget datalayout = \"e-m:e-i64:64-n8:16:32:64-S128\"", "2:1", "16-bit"),
    ("large-data", "\n@big = global [65000 x i8] zeroinitializer", "2:", "does not fit"),
    ("wide-alignment", "\n@x = global i8 0, align 512", "2:", "aligned"),
    ("aligned-function", "\ndefine void @f() align 4 { ret void }", "2:", "aligned"),
    ("second-putchar", "\ndefine void @putchar() { ret void }", "2:", "built-in"),
    ("wide-size_t", "\ndeclare ptr @memset(ptr, i32, i64)", "2:", "`i16`"),
    (
        "weak-reference",
        "@x = extern_weak global i8\ndefine ptr @f() {\n  ret ptr @x\n}",
        "3:",
        "weak",
    ),
];

fn is_refused(module: &str, flag: &str, place: &str, message: &str) -> Result {
    let mut llc = unknot();
    llc.args(["llc", "-mtriple=mos6502", flag, "-", "-o", "-"]);
    let outcome = llc.outcome_with(module.as_bytes(), std::time::Duration::from_secs(60))?;
    let (outcome, place) = (outcome.expect_code(1)?, format!(":{place}"));
    let first = outcome.stderr.lines().next().unwrap_or_default();
    if [&place, "error: ", message].iter().all(|part| first.contains(part)) {
        return Ok(());
    }
    Err(outcome.failure(&format!("expected an error at {place} about {message}")))
}
