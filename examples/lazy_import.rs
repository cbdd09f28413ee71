//! Lazy import: resolving metadata early, without freezing duplicates.
//!
//! A *temporary* stands for a node that has not arrived yet. To *resolve* a node is to fix its
//! identity for good, which saves tracking its uses. But a node that waits on a temporary may yet turn
//! out to equal another, and resolving it then keeps the two apart for ever. Review of LLVM's lazy
//! import found that risk. Here only what is *settled*, reaching no temporary, is resolved.

use unknot::Heap;
use unknot::diagnostic::Source;
use unknot::ir::metadata::{Context, Item};
use unknot::ir::{Linker, Module};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let heap = Heap::new();
    heap.enter(|| -> Result<(), Box<dyn std::error::Error>> {
        let live = || {
            heap.collect();
            heap.stats().live_nodes
        };
        let mut context = Context::new();
        let inner = context.tuple([]); // !2
        let outer = context.tuple([Item::from(&inner)]); // !1
        println!("The destination holds !1 = !{{!2}} and !2 = !{{}}: {} nodes.", live());

        let later = context.temporary();
        let imported = context.tuple([Item::from(&later)]);
        context.resolve_settled();
        println!("!1 arrives again, with a temporary for !2: {} nodes.", live());
        println!("  Resolving what has settled leaves {} waiting.", context.unresolved_count());
        if let Err(refusal) = context.resolve_all() {
            println!("  Resolving everything would freeze a duplicate, and is refused: {refusal}.");
        }

        let arrived = context.tuple([]);
        context.replace(&later, arrived);
        assert_eq!(Item::from(imported).current(), Item::from(&outer));
        drop(later);
        println!("!2 arrives, and the copy of !1 merges into the first: {} nodes.", live());
        Ok(())
    })?;

    // The linker does the same for whole functions, and for cycles.
    let ring = "!0 = !{!\"list\", !1}  !1 = !{!\"next\", !0}";
    let read = |name, text| Module::parse(Source::new(name, format!("{text} {ring}")));
    let program = read(
        "program.ll",
        "define void @main() { call void @used(), !type !0  ret void }
        declare void @used()",
    )?;
    let library = read(
        "library.ll",
        "define void @used() { ret void, !type !1 }
        define void @unused() { ret void, !type !{!\"never loaded\"} }",
    )?;
    let mut linker = Linker::new();
    linker.add(&program);
    linker.import(&library, "used")?;
    println!(
        "\nImporting @used makes {} temporary. After the link:\n",
        linker.context().unresolved_count()
    );
    print!("{}", linker.finish()?);
    Ok(())
}
