//! An instruction left detached: a pass replaces it, unlinks the original, and never erases it.
//!
//! In LLVM, unlinking gives back a plain pointer, and a 6502 back end that leaked one failed in a
//! later pass, on some runs only. Here it gives back an owned value. Dropping that erases the
//! instruction, so the pass would have to store it to go wrong; and then the verifier names the pass.

use std::cell::RefCell;

use unknot::compile::{MachinePass, Options, Stage, compile};
use unknot::diagnostic::{Diagnostic, Source};
use unknot::graph::list::{self, Detached};
use unknot::ir::Module;
use unknot::machine::{Function, Inst, Operand};

const MODULE: &str = "define i32 @times(i32 %x) {\n  %y = mul i32 %x, -7\n  ret i32 %y\n}";

/// Rewrites each `x * -n` as `-(x * n)`, and gives the instructions that it unlinked.
fn negate_afterwards(function: &Function) -> Vec<Detached<Inst>> {
    let opcode = |name| function.description.opcode(name).expect("x86-64 has it");
    let (multiply, negate) = (opcode("IMUL32ri"), opcode("NEG32r"));
    let mut originals = Vec::new();
    for inst in function.blocks.iter().flat_map(|block| block.insts()) {
        let operands = inst.operands().clone();
        if let [result, value, Operand::Imm(factor @ ..0)] = operands[..]
            && inst.opcode() == multiply
        {
            let product = [result, value, Operand::Imm(-factor)];
            list::insert_before(&inst, Inst::new(multiply, &product, inst.origin()));
            list::insert_before(&inst, Inst::new(negate, &[result, result], inst.origin()));
            originals.push(list::unlink(&inst, "negate-afterwards"));
        }
    }
    originals
}

fn compile_with(run: &(dyn Fn(&mut Function) + Sync)) -> Result<String, Diagnostic> {
    let passes = &[MachinePass { name: "negate-afterwards", after: Stage::Regalloc, run }];
    let options =
        Options { passes, verify: true, print_after: vec![Stage::Emit], ..Options::default() };
    Ok(compile(&mut Module::parse(Source::new("times.ll", MODULE))?, &options)?.dumps)
}

thread_local! {
    /// A list of instructions to erase later, which nothing ever empties.
    static TO_ERASE: RefCell<Vec<Detached<Inst>>> = RefCell::default();
}

fn main() -> Result<(), Diagnostic> {
    println!("A pass that just drops the originals is right, since that erases them:\n");
    let assembly = compile_with(&|function| drop(negate_afterwards(function)))?;
    let is_instruction = |line: &&str| line.starts_with('\t') && !line.starts_with("\t.");
    assembly.lines().filter(is_instruction).for_each(|line| println!("{line}"));

    println!("\nA pass that puts them aside is named, on every run:\n");
    let put_aside = |function: &mut Function| {
        TO_ERASE.with_borrow_mut(|pending| pending.extend(negate_afterwards(function)));
    };
    println!("{}", compile_with(&put_aside).expect_err("the verifier objects"));
    Ok(())
}
