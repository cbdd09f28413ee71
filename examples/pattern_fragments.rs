//! Pattern fragments: what plain `Rc` would leak, and what happens here instead.
//!
//! A tree names the predicates that it must pass, a predicate names the fragment that holds its
//! code, and a fragment owns its tree. So every fragment with a predicate owns itself. When
//! LLVM began to count its pattern trees, such cycles were what still leaked.

use std::cell::OnceCell;
use std::rc::Rc;

use unknot::Heap;
use unknot::diagnostic::{Diagnostic, Source};
use unknot::pattern::{PRELUDE, Patterns};
use unknot::tablegen::Evaluator;

const MACHINE: &str = r#"
    def add : SDNode<"Add", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>,
                     [SDNPCommutative]>;
    def load : SDNode<"Load", SDTypeProfile<1, 1, []>, [SDNPHasChain, SDNPMayLoad]>;
    def R0 : Register<"r0">;
    def GPR : RegisterClass<[i32], (add R0)>;

    def plain_load : PatFrag<(ops node:$p), (load $p), "is_not_volatile">;
    def aligned_load : PatFrag<(ops node:$p), (plain_load $p), "is_aligned">;

    def ADD_MEMORY : Instruction {
        let OutOperandList = (outs GPR:$sum);
        let InOperandList = (ins GPR:$a, GPR:$p);
        let Pattern = [(set GPR:$sum, (add GPR:$a, (aligned_load GPR:$p)))];
    }
"#;

fn main() -> Result<(), Diagnostic> {
    with_rc();
    with_nodes()
}

/// The same shape by hand.
fn with_rc() {
    struct Fragment(OnceCell<Rc<Tree>>);
    struct Tree(Rc<Predicate>);
    struct Predicate(Rc<Fragment>);

    let fragment = Rc::new(Fragment(OnceCell::new()));
    let tree = fragment.0.get_or_init(|| Rc::new(Tree(Rc::new(Predicate(fragment.clone())))));
    assert!(Rc::ptr_eq(&tree.0.0, &fragment));

    let observer = Rc::downgrade(&fragment);
    drop(fragment);
    println!("With Rc, a dropped fragment still has {} owner: itself.\n", observer.strong_count());
}

fn with_nodes() -> Result<(), Diagnostic> {
    let records =
        Evaluator::new().evaluate(Source::new("machine.td", [PRELUDE, MACHINE].concat()))?;
    let heap = Heap::new();
    let patterns = heap.enter(|| Patterns::new(&records))?;
    println!("Here, two fragments and one instruction give these patterns:");
    patterns.iter().for_each(|pattern| println!("  {}", pattern.source()));

    drop(patterns);
    heap.collect();
    println!(
        "\nOnce they are dropped (Rc would leak what the collection freed):\n{}",
        heap.stats()
    );
    assert_eq!(heap.stats().live_nodes, 0);
    Ok(())
}
