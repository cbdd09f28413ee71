//! Debug information that is misshapen, cyclic or very large.

use quickcheck::{Gen, QuickCheck};
use unknot::compile::{FileType, OptLevel, Options, compile};
use unknot::diagnostic::{Diagnostic, Source};
use unknot::ir::Module;
use unknot::machine::debug::MAX_DEPTH;

use crate::Workshop;
use crate::support::platform::X86_64;
use crate::support::{Result, Trial, tool, trial};

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("limits::a_long_chain_of_types_is_written", a_long_chain_of_types_is_written),
        Trial::test("limits::nesting_is_limited", nesting_is_limited),
        Trial::test("limits::cycles_of_scopes_are_refused", cycles_of_scopes_are_refused),
        Trial::test("names_stay_text_in_assembly", names_stay_text_in_assembly),
        trial("any_node_may_stand_for_another", &[tool::CLANG], any_node_may_stand_for_another),
    ]
}

fn build(text: &str, file_type: FileType) -> std::result::Result<Vec<u8>, Diagnostic> {
    let options = Options { level: OptLevel::O0, file_type, ..Options::default() };
    Ok(compile(&mut Module::parse(Source::new("a.ll", text))?, &options)?.bytes)
}

/// A module whose one instruction has the location `!10`, which `nodes` must define. Its function
/// is `!2`, and its unit retains the type `!11`.
fn module_with(nodes: &str) -> String {
    format!(
        r#"define void @f() !dbg !2 {{ ret void, !dbg !10 }}
        !llvm.dbg.cu = !{{!0}}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug,
                                     retainedTypes: !{{!11}})
        !1 = !DIFile(filename: "a.c", directory: "")
        !2 = distinct !DISubprogram(name: "f", file: !1, line: 1, unit: !0)
        {nodes}"#
    )
}

fn a_long_chain_of_types_is_written() -> Result {
    const LAST: usize = 100_000;
    let pointer =
        |id| format!("!{id} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{})\n", id + 1);
    let chain: String = (11..LAST).map(pointer).collect();
    let ends = format!("!10 = !DILocation(scope: !2)  !{LAST} = !DIBasicType(name: \"the end\")");
    let object = build(&module_with(&(chain + &ends)), FileType::Object)?;
    assert!(object.windows(7).any(|window| window == b"the end"));
    Ok(())
}

fn nesting_is_limited() -> Result {
    let inlined = |depth: usize| {
        let call = |id| format!("!{id} = !DILocation(scope: !2, inlinedAt: !{})\n", id + 1);
        let calls: String = (10..10 + depth).map(call).collect();
        module_with(&format!("{calls} !{} = !DILocation(scope: !2)", 10 + depth))
    };
    build(&inlined(MAX_DEPTH - 1), FileType::Object)?;
    for depth in [MAX_DEPTH, 50 * MAX_DEPTH] {
        let refusal = build(&inlined(depth), FileType::Object).err().ok_or("it was accepted")?;
        assert!(refusal.to_string().contains("at most 1000 deep"), "{refusal}");
    }
    Ok(())
}

fn cycles_of_scopes_are_refused() -> Result {
    for nodes in [
        "!10 = !DILocation(scope: !11)  !11 = distinct !DILexicalBlock(scope: !11)",
        "!10 = !DILocation(scope: !2)  !11 = !DINamespace(scope: !11)",
        "!10 = !DILocation(scope: !12, inlinedAt: !10)  !11 = !{}
         !12 = distinct !DISubprogram(name: \"g\", unit: !0)",
    ] {
        let refusal = build(&module_with(nodes), FileType::Object).err().ok_or(nodes)?;
        assert!(refusal.error().location.is_some(), "{refusal}");
    }
    Ok(())
}

fn names_stay_text_in_assembly() -> Result {
    let nodes = r#"!10 = !DILocation(scope: !2)  !11 = !DIBasicType(name: "a\22\0A.abort\00b")"#;
    let assembly = String::from_utf8(build(&module_with(nodes), FileType::Assembly)?)?;
    assert!(assembly.contains(r"a\042\012.abort\000") && !assembly.contains("\n.abort"));
    Ok(())
}

/// Whatever the references among nodes are, the result is output or a diagnostic with a place.
fn any_node_may_stand_for_another() -> Result {
    static TEXTS: std::sync::OnceLock<[String; 2]> = std::sync::OnceLock::new();
    fn property(is_first: bool, changes: Vec<(u16, u16)>) -> bool {
        let text = &TEXTS.get().expect("they are set")[usize::from(is_first)];
        let mut words: Vec<_> = text.split_inclusive([' ', '(', '{']).map(str::to_owned).collect();
        let is_reference = |word: &str| {
            let mut characters = word.strip_prefix('!').unwrap_or_default().chars();
            characters.next().is_some_and(|c| c.is_ascii_digit())
        };
        let places: Vec<_> = (0..words.len()).filter(|&at| is_reference(&words[at])).collect();
        let count = text.matches("\n!").count() - text.matches("\n!llvm").count();
        for (place, node) in changes {
            let word = &mut words[places[usize::from(place) % places.len()]];
            let rest = word[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            *word = format!("!{}{rest}", usize::from(node) % count);
        }
        build(&words.concat(), FileType::Object)
            .err()
            .is_none_or(|it| it.error().location.is_some())
    }
    let workshop = Workshop::new(X86_64)?;
    let read = |name, level| -> Result<_> {
        Ok(std::fs::read_to_string(workshop.translate(name, level)?)?)
    };
    TEXTS.set([read("shapes.c", "O2")?, read("classes.cpp", "O0")?]).ok();
    let mut checker = QuickCheck::new().rng(Gen::from_size_and_seed(12, 1)).tests(400);
    checker.quicktest(property as fn(_, _) -> _).map(drop).map_err(|it| format!("{it:?}").into())
}
