//! Valid IR that the back end does not support.

use crate::support::{self, Result, Run, Trial};

/// The rest of a module, the line in `@f` that is refused, and a part of the message.
const CASES: &[(&str, &str, &str)] = &[
    ("", r#"call void asm "nop", ""()"#, "inline assembly"),
    ("", r#"%v = call ptr asm "", "={rsp}"()"#, "named register"),
    ("", "%v = load bfloat, ptr %p", "`bfloat` are not supported"),
    ("", "%v = load i20000, ptr %p", "at most 16384 bits"),
    ("", "%v = load [70000 x i8], ptr %p", "at most 65536 members"),
    ("", "%v = alloca [3000000000 x i8]", "at most 2 GiB"),
    ("", "%v = addrspacecast ptr %p to ptr addrspace(3)", "`ptr addrspace(3)` are not supported"),
    ("", "call x86_vectorcallcc void %p()", "calling convention"),
    ("", r#"call void %p() [ "deopt"() ]"#, "operand bundles"),
    ("", "call void %p(ptr nest %p)", "`nest` arguments"),
    ("declare i64 @llvm.x86.rdtsc()", "%v = call i64 @llvm.x86.rdtsc()", "llvm.x86.rdtsc"),
];

pub fn trials() -> Vec<Trial> {
    let test = |&(rest, line, message): &(&'static str, &'static str, &'static str)| {
        Trial::test(format!("refusals/{line}"), move || check(rest, line, message))
    };
    let attributes = Trial::test("refusals/attributes", demands_are_refused_or_reported);
    CASES.iter().map(test).chain([attributes]).collect()
}

fn demands_are_refused_or_reported() -> Result {
    for (linkage, attribute, code, message) in [
        ("", "\"implicit-section-name\"=\"a\nb\"", 1, "control characters"),
        ("", r#""stackrealign""#, 1, "force_align_arg_pointer"),
        ("", r#""target-features"="+cmov,-sse2""#, 1, "`-sse2`"),
        ("", r#""target-features"="+avx""#, 1, "without `-march`"),
        ("internal", r#""target-features"="+avx""#, 0, ""),
        ("", r#""probe-stack"="inline-asm""#, 0, "warning: the code is made without"),
    ] {
        let text = format!("define {linkage} void @f(<8 x float> %v) {attribute} {{ ret void }}");
        let limit = std::time::Duration::from_secs(60);
        let outcome = support::unknot().arg("llc").outcome_with(text.as_bytes(), limit)?;
        let outcome = outcome.expect_code(code)?;
        if !outcome.stderr.contains(message) {
            return Err(outcome.failure(message));
        }
    }
    Ok(())
}

fn check(rest: &str, line: &str, message: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("in.ll");
    std::fs::write(
        &file,
        format!("define void @f(ptr %p) {{\n  {line}\n  ret void\n}}\n{rest}\n"),
    )?;
    for level in ["-O0", "-O2"] {
        let outcome =
            support::unknot().args(["llc", level]).arg(&file).outcome()?.expect_code(1)?;
        if !["in.ll:2:", message, line].iter().all(|part| outcome.stderr.contains(part)) {
            return Err(outcome.failure(&format!("expected line 2, and {message:?}")));
        }
    }
    assert!(!file.with_extension("s").exists());
    Ok(())
}
