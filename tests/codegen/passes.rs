//! Passes that break machine code, and what the verifier says of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use unknot::Node;
use unknot::compile::{MachinePass, Options, Stage, compile};
use unknot::diagnostic::Source;
use unknot::graph::list;
use unknot::ir::Module;
use unknot::machine::{Function, Inst, Opcode, Operand, PhysReg};

use crate::support::{Result, Trial};

const MODULE: &str = "
define i32 @pick(i32 %x, i32 %y) {
  %product = mul i32 %x, %y
  %small = icmp slt i32 %product, 10
  br i1 %small, label %keep, label %drop
keep:
  ret i32 %product
drop:
  ret i32 0
}";

type Edit = fn(&mut Function);

const FAULTS: [(Stage, Edit, &str); 6] = [
    (
        Stage::Regalloc,
        |function| std::mem::forget(list::unlink(&product(function), "faulty")),
        "was unlinked, and is still held",
    ),
    (
        Stage::Expand,
        |function| product(function).rewrite(Opcode::COPY, &[]),
        "is a pseudo-instruction that was not expanded",
    ),
    (
        Stage::Regalloc,
        |function| product(function).operands_mut()[2] = PhysReg::new(1, 0).into(),
        "has a register of the wrong class",
    ),
    (
        Stage::Schedule,
        |function| product(function).operands_mut().push(Operand::Imm(1)),
        "has the wrong number of operands",
    ),
    (Stage::Layout, |function| drop(function.blocks.pop()), "which is not in the function"),
    (
        Stage::Schedule,
        |function| list::erase(&function.blocks[0].last().expect("it branches"), "faulty"),
        "has other successors than its last instruction names",
    ),
];

pub fn trials() -> Vec<Trial> {
    let check = |(after, edit, complaint): (Stage, Edit, &'static str)| {
        Trial::test(format!("passes/{complaint}"), move || {
            let message = run(after, edit).expect_err("the verifier objects");
            assert!(message.contains("after `faulty` in `pick`"), "{message}");
            assert!(message.contains(complaint), "{message}");
            Ok(())
        })
    };
    let others = [
        Trial::test("passes/a dropped instruction is erased", dropping_erases),
        Trial::test("passes/an erased instruction names its pass", erased_names_its_pass),
    ];
    FAULTS.into_iter().map(check).chain(others).collect()
}

fn product(function: &Function) -> Node<Inst> {
    let multiplies = |inst: &Node<Inst>| function.description.name(inst.opcode()) == "IMUL32rr";
    function.blocks[0].insts().iter().find(multiplies).expect("the entry multiplies")
}

/// The assembly that comes of running `edit` after a stage.
fn run(after: Stage, edit: Edit) -> std::result::Result<String, String> {
    let passes = &[MachinePass { name: "faulty", after, run: &edit }];
    let options = Options { passes, verify: true, ..Options::default() };
    let output = Module::parse(Source::new("pick.ll", MODULE))
        .and_then(|mut module| compile(&mut module, &options))
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&output.bytes).into_owned())
}

fn dropping_erases() -> Result {
    assert!(run(Stage::Regalloc, |_| {})?.contains("imul"));
    let edit: Edit = |function| drop(list::unlink(&product(function), "faulty"));
    assert!(!run(Stage::Regalloc, edit)?.contains("imul"));
    Ok(())
}

fn erased_names_its_pass() -> Result {
    let edit: Edit = |function| {
        let inst = product(function);
        list::erase(&inst, "tidy-up");
        list::push_front(&function.blocks[0], inst);
    };
    let panic = catch_unwind(AssertUnwindSafe(|| run(Stage::Regalloc, edit)));
    let message = *panic.expect_err("it is erased").downcast::<String>().expect("a message");
    assert!(message.contains("tidy-up"), "{message}");
    Ok(())
}
