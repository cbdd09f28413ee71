//! Importing single functions.

use unknot::Heap;
use unknot::ir::{Linker, Module};

use crate::support::{Result, Trial, corpus, tool, trial};
use crate::{check, node_count, parse, plain_trials, through_llvm};

pub fn trials() -> Vec<Trial> {
    let mut trials = plain_trials![
        only_what_is_needed_comes_along,
        the_order_of_imports_does_not_matter,
        memory_follows_what_is_imported,
    ];
    let needs = [tool::CLANG, tool::LLVM_LINK, tool::LLVM_AS, tool::LLVM_DIS];
    trials.push(trial("import::from_lua", &needs, debug_information_of_real_functions_stays_valid));
    trials
}

fn import(destination: &Module, imports: &[(&Module, String)]) -> Result<String> {
    let mut linker = Linker::new();
    linker.add(destination);
    for (module, function) in imports {
        linker.import(module, function)?;
    }
    Ok(linker.finish()?.to_string())
}

fn only_what_is_needed_comes_along() -> Result {
    let program = parse("program.ll", "declare void @f()")?;
    let library = "
        %unused = type { i8 }
        @shared = global i8 1
        @table = global %unused undef
        @own = internal global ptr @shared
        define void @f() { call void @helper(), !note !0  call void @g()  ret void }
        define internal void @helper() { store i8 0, ptr @own  ret void }
        define void @g() { ret void, !note !1 }
        !named = !{!1}  !0 = !{!\"f's\", ptr @table}  !1 = !{!\"g's\"}";
    let library = parse("library.ll", library)?;
    let text = import(&program, &[(&library, "f".into())])?;
    for part in [
        "define void @f()",
        "define internal void @helper",
        "@own = internal",
        "declare void @g",
        "@shared = external",
        "!{!\"f's\", null}",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert!(!text.contains("g's") && !text.contains("unused"), "{text}");
    assert!(import(&program, &[(&library, "shared".into())]).is_err());
    assert_eq!(import(&library, &[(&library, "f".into())])?, import(&library, &[])?);
    Ok(())
}

/// A module in which function `{prefix}{i}` mentions node `i`.
fn library(prefix: &str, graph: &[(u8, u8, u8)]) -> Module {
    let entry = |(node, &(kind, left, right)): (usize, &(u8, u8, u8))| {
        let distinct = if kind % 8 == 0 { "distinct" } else { "" };
        let edges = [left, right].map(|edge| format!(", !{}", usize::from(edge) % graph.len()));
        let edges = edges[..usize::from(kind % 3)].concat();
        format!(
            "define void @{prefix}{node}() {{ ret void, !note !{node} }}\n!{node} = {distinct} !{{i1 {}{edges}}}\n",
            kind % 2
        )
    };
    parse(prefix, &graph.iter().enumerate().map(entry).collect::<String>())
        .expect("it is well formed")
}

fn the_order_of_imports_does_not_matter() -> Result {
    fn property(graph: Vec<(u8, u8, u8)>, picks: Vec<(bool, u8)>) -> Result<bool> {
        let (empty, libraries) =
            (parse("empty.ll", "")?, ["a", "b"].map(|prefix| library(prefix, &graph)));
        let pick = |&(second, node): &(bool, u8)| {
            let module = &libraries[usize::from(second)];
            Some((
                module,
                format!(
                    "{}{}",
                    module.source().name(),
                    usize::from(node).checked_rem(graph.len())?
                ),
            ))
        };
        let mut imports: Vec<_> = picks.iter().filter_map(pick).collect();
        let in_any_order = import(&empty, &imports)?;
        imports.sort_by(|a, b| a.1.cmp(&b.1));
        imports.dedup_by(|a, b| a.1 == b.1);

        // Linking whole modules that hold only those functions needs no temporaries at the start.
        let trimmed = libraries.each_ref().map(|module| {
            let is_wanted = |line: &&str| {
                line.starts_with('!')
                    || imports.iter().any(|(_, name)| line.contains(&format!("@{name}(")))
            };
            Vec::from_iter(module.source().text().lines().filter(is_wanted)).join("\n")
        });
        Ok(in_any_order == import(&empty, &imports)?
            && in_any_order == crate::link(&[&trimmed[0], &trimmed[1]])?)
    }
    check(700, property as fn(_, _) -> _)
}

fn memory_follows_what_is_imported() -> Result {
    let entry =
        |n| format!("define void @f{n}() {{ ret void, !note !{n} }}  !{n} = !{{!{{i32 {n}}}}}\n");
    let (empty, library) =
        (parse("empty.ll", "")?, parse("library.ll", &(0..5000).map(entry).collect::<String>())?);
    let peak = |count: usize| -> Result<usize> {
        let heap = Heap::new();
        let imports = Vec::from_iter((0..count).map(|n| (&library, format!("f{n}"))));
        assert_eq!(node_count(&heap.enter(|| import(&empty, &imports))?), 2 * count);
        Ok(heap.stats().peak_bytes)
    };
    let (few, all) = (peak(50)?, peak(5000)?);
    assert!(few * 20 < all, "{few} bytes for a hundredth of the functions, {all} for all");
    Ok(())
}

fn debug_information_of_real_functions_stays_valid() -> Result {
    let path = corpus::LUA.joined(&corpus::Frontend::at("O2").with_debug_info())?;
    let lua = Module::from_bytes("lua.ll", std::fs::read(path)?)?;
    let imports = ["luaO_ceillog2", "luaS_hash", "lua_gettop"].map(|name| (&lua, name.to_owned()));
    let text = through_llvm(&import(&parse("empty.ll", "")?, &imports)?)?;
    assert_eq!((text.matches("\ndefine ").count(), text.matches("!DICompileUnit").count()), (3, 3));
    assert!(text.contains("name: \"log_2\"") && node_count(&text) * 20 < lua.metadata_count());
    Ok(())
}
