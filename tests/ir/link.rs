//! Linking: against llvm-link, and what it does beyond that.

use unknot::ir::Linker;

use crate::graph::{live, under_each_collector};
use crate::support::{Result, Run, Trial, expect_same_text, tool};
use crate::{case_trials, link, node_count, parse, plain_trials, through_llvm};

pub fn trials() -> Vec<Trial> {
    let needs = [tool::LLVM_LINK, tool::LLVM_AS, tool::LLVM_DIS];
    let mut trials = case_trials("linked", "linked.ll", &needs, links_as_llvm_link_does);
    trials.extend(plain_trials![
        clashes_name_both_places,
        disagreements_are_warnings,
        unlike_structures_and_locals_are_renamed,
        lists_in_flags_are_joined,
        an_alias_keeps_its_own_definition,
        constructors_go_with_their_variables,
        a_definition_stays_though_a_discardable_one_has_its_name,
        an_old_lifetime_marker_finds_an_alloca_that_comes_later,
        what_cannot_be_joined_is_refused,
        a_dropped_body_is_still_verified,
        equal_cycles_become_one,
        distinct_nodes_and_scopes_stay_apart,
        types_with_one_identifier_merge_into_the_definition,
        deleting_and_stripping_free_what_became_unreachable,
    ]);
    trials
}

fn links_as_llvm_link_does(_: &str, text: &str) -> Result {
    let (modules, scratch) = (Vec::from_iter(text.split(";next")), tempfile::tempdir()?);
    let mut reference = tool::LLVM_LINK.command();
    for (number, module) in modules.iter().enumerate() {
        let path = scratch.path().join(format!("{number}.ll"));
        std::fs::write(&path, module)?;
        reference.arg(path);
    }
    // The order of globals means nothing.
    let sorted = |text: &str| -> Result<String> {
        let text = through_llvm(text)?;
        let mut lines =
            Vec::from_iter(text.lines().filter(|line| !line.starts_with("source_filename")));
        lines.sort_unstable();
        Ok(lines.join("\n"))
    };
    expect_same_text(&sorted(&reference.arg("-S").run()?.text())?, &sorted(&link(&modules)?)?)
}

fn flag(behavior: u32, value: u32) -> String {
    format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 {behavior}, !\"f\", i32 {value}}}")
}

fn clashes_name_both_places() -> Result {
    let pairs = [
        (
            "\n@x = global i8 0",
            "\n@x = alias i8, ptr @y  @y = global i8 0",
            "is defined in two modules",
        ),
        (
            "\n@x = appending global [0 x i8] []",
            "\n@x = appending global [0 x ptr] []",
            "cannot be appended",
        ),
        ("\n$c = comdat any", "\n$c = comdat samesize", "selected in different ways"),
        (
            "\n$c = comdat exactmatch @c = global i8 1",
            "\n$c = comdat exactmatch @c = global i8 2",
            "differ in content",
        ),
        (&flag(1, 1), &flag(1, 2), "conflicting values"),
        (&flag(1, 1), &flag(7, 1), "conflicting behaviours"),
    ];
    for (first, second, words) in pairs {
        let message = link(&[first, second]).err().ok_or(words)?.to_string();
        let is_placed =
            message.starts_with("1.ll:2:1: error:") && message.contains("\n0.ll:2:1: note:");
        assert!(is_placed && message.contains(words), "{message}");
    }
    Ok(())
}

fn disagreements_are_warnings() -> Result {
    let module =
        |number| parse("a.ll", &format!("target triple = \"t{number}\"\n{}", flag(2, number)));
    let modules = [module(1)?, module(2)?];
    let mut linker = Linker::new();
    modules.iter().for_each(|module| linker.add(module));
    let linked = linker.finish()?;
    assert_eq!(linked.warnings().len(), 2);
    assert!(linked.to_string().contains("\"t1\"") && linked.to_string().contains("!\"f\", i32 1}"));
    Ok(())
}

fn unlike_structures_and_locals_are_renamed() -> Result {
    let module = |number, field| {
        format!(
            "%s = type {{ {field} }}  @x = internal global %s undef
             define void @f{number}(ptr byval(%s) %p) {{ store ptr @x, ptr %p  ret void }}"
        )
    };
    let text = link(&[&module(0, "i8"), &module(1, "i16")])?;
    for part in [
        "%s.1 = type { i16 }",
        "@x.1 = internal global %s.1",
        "@f1(ptr byval(%s.1) %p) {\n  store ptr @x.1,",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    let text = link(&["@x = internal global i8 1  @p = global ptr @x", "@x = global i8 2"])?;
    assert!(text.contains("@p = global ptr @x.1") && text.contains("@x = global i8 2"));
    let text = link(&[
        "%o = type opaque  @x = external global %o  @p = global ptr @x",
        "%o = type {}  @y = global %o {}",
    ])?;
    assert_eq!(Vec::from_iter(text.lines().filter(|line| line.starts_with('%'))), ["%o = type {}"]);
    Ok(())
}

fn lists_in_flags_are_joined() -> Result {
    for (behavior, joined) in [(5, "!{i8 1, i8 2, i8 2, i8 3}"), (6, "!{i8 1, i8 2, i8 3}")] {
        let module = |items| {
            format!("!llvm.module.flags = !{{!0}}  !0 = !{{i32 {behavior}, !\"f\", !{{{items}}}}}")
        };
        assert!(link(&[&module("i8 1, i8 2"), &module("i8 2, i8 3")])?.contains(joined));
    }
    Ok(())
}

fn an_alias_keeps_its_own_definition() -> Result {
    let text = link(&["@x = weak global i8 1  @a = alias i8, ptr @x", "@x = global i8 2"])?;
    expect_same_text(
        "@x = global i8 2\n@x.1 = private global i8 1\n@a = alias i8, ptr @x.1",
        text.trim(),
    )
}

fn a_dropped_body_is_still_verified() -> Result {
    assert!(link(&["define internal i8 @unused() { ret void }", ""]).is_err());
    Ok(())
}

fn equal_cycles_become_one() -> Result {
    // The same ring, entered at any of its nodes. Its labels repeat, but not evenly.
    let ring = |name: &str, start: usize| {
        let node = |at: usize| {
            format!(
                "!{at} = !{{i32 {}, !{}}}\n",
                usize::from(at.is_multiple_of(7)),
                (at + 1) % 1000
            )
        };
        format!("!{name} = !{{!{start}}}\n{}", (0..1000).map(node).collect::<String>())
    };
    let text = link(&[&ring("a", 0), &ring("b", 500)])?;
    assert_eq!(node_count(&text), 1000);
    assert!(text.contains("!a = !{!0}\n!b = !{!500}\n"));
    Ok(())
}

fn distinct_nodes_and_scopes_stay_apart() -> Result {
    let module = "!n = !{!0, !1, !2}  !0 = distinct !{}  !1 = !{!1}  !2 = !{!\"shared\"}";
    assert_eq!(node_count(&link(&[module, module])?), 5);
    Ok(())
}

fn types_with_one_identifier_merge_into_the_definition() -> Result {
    let module = |rest: &str| {
        format!(
            "!n = !{{!0}}  !0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !1)
             !1 = distinct !DICompositeType(tag: DW_TAG_class_type, identifier: \"_ZTS1C\", {rest})"
        )
    };
    let definition =
        module("elements: !{!DIDerivedType(tag: DW_TAG_member, scope: !1, baseType: !0)}");
    let text = link(&[&module("flags: DIFlagFwdDecl"), &definition, &definition])?;
    assert!(
        node_count(&text) == 4 && text.contains("DW_TAG_member") && !text.contains("FwdDecl"),
        "{text}"
    );
    Ok(())
}

fn deleting_and_stripping_free_what_became_unreachable() -> Result {
    // There are no strings or values here, so every node in the heap is one of these.
    let text = "
        define void @f() !dbg !1 { ret void, !dbg !2, !note !7 }
        define void @g() !dbg !5 { ret void, !llvm.loop !6 }
        !llvm.dbg.cu = !{!0}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !7)
        !1 = distinct !DISubprogram(unit: !0, retainedNodes: !3)
        !2 = !DILocation(line: 1, scope: !1)
        !3 = !{!4}
        !4 = !DILocalVariable(scope: !1)
        !5 = distinct !DISubprogram(unit: !0)
        !6 = distinct !{!6, !8, !7}
        !7 = !{}
        !8 = !DILocation(line: 2, scope: !5)";
    let module = parse("a.ll", text)?;
    under_each_collector(|heap| {
        let mut linker = Linker::new();
        linker.add(&module);
        let mut linked = linker.finish()?;
        assert_eq!((live(heap), node_count(&linked.to_string())), (9, 9));
        assert!(linked.delete_function("f") && !linked.delete_function("f"));
        assert_eq!((live(heap), node_count(&linked.to_string())), (5, 5));
        linked.strip_debug();
        assert_eq!(live(heap), 2);
        let left = "declare void @f()\n\ndefine void @g() {\n  ret void, !llvm.loop !0\n}\n\n!0 = distinct !{!0, !1}\n!1 = !{}\n";
        expect_same_text(left, &linked.to_string())
    })
}

fn constructors_go_with_their_variables() -> Result {
    let text = "$table = comdat any
        @table = linkonce_odr global i32 0, comdat
        @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }]
            [{ i32, ptr, ptr } { i32 65535, ptr @fill, ptr @table }]
        define internal void @fill() { store i32 7, ptr @table  ret void }
        define weak ptr @get() { ret ptr @table }
        define weak void @other() { ret void }";
    let calls = |linked: String| linked.matches("i32 65535").count();
    assert_eq!(calls(link(&[text, text])?), 1);
    let (program, library) = (parse("program.ll", "")?, parse("library.ll", text)?);
    for (function, expected) in [("get", 1), ("other", 0)] {
        let mut linker = Linker::new();
        linker.add(&program);
        linker.import(&library, function)?;
        assert_eq!(calls(linker.finish()?.to_string()), expected, "{function}");
    }
    Ok(())
}

fn a_definition_stays_though_a_discardable_one_has_its_name() -> Result {
    let define =
        |linkage| format!("$f = comdat any\ndefine {linkage} void @f() comdat {{ ret void }}");
    let linked = link(&[&define("linkonce_odr"), &define("weak_odr")])?;
    assert!(linked.contains("define weak_odr void @f"), "{linked}");
    Ok(())
}

fn an_old_lifetime_marker_finds_an_alloca_that_comes_later() -> Result {
    let linked = link(&["declare void @llvm.lifetime.start.p0i8(i64, i8*)
        define void @f() {
          %array = alloca [4 x i8]
          br label %cast
        use:
          call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
          ret void
        cast:
          %bytes = bitcast [4 x i8]* %array to i8*
          br label %use
        }"])?;
    assert!(linked.contains("(ptr %array)"), "{linked}");
    Ok(())
}

fn what_cannot_be_joined_is_refused() -> Result {
    let array =
        |field| format!("%s = type {{ {field} }}\n@a = appending global [1 x %s] zeroinitializer");
    let intrinsic = |params| format!("declare void @llvm.unheard.of({params})");
    let aliases = (0..2000).map(|level| format!("%t{} = type [1 x %t{level}]\n", level + 1));
    for (first, second, message) in [
        (array("i8"), array("i64"), "cannot be appended"),
        (intrinsic("i8"), intrinsic("i8, i8"), "two signatures"),
        (String::new(), format!("%t0 = type i8\n{}", String::from_iter(aliases)), "at most 4096"),
    ] {
        let error = link(&[&first, &second]).expect_err(message).to_string();
        assert!(error.contains(message), "{error}");
    }
    Ok(())
}
