//! Programs that break the safety contract, and so must not compile.

#[test]
fn unsound_programs_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/rejected/*.rs");
}
