//! Every instruction of each description, with many operands, encoded by us and by llvm-mc.
//!
//! Each instruction becomes a function that repeats it. We write those as an object and as
//! assembly, llvm-mc assembles that, and the objects must have the same bytes and relocations.

mod samples;

use std::fs;
use std::path::Path;

use cranelift_entity::EntityRef;
use unknot::compile::RelocationModel;
use unknot::diagnostic::Source;
use unknot::graph::list;
use unknot::ir::Module;
use unknot::machine::output::{Assembler, Contents, Symbols, write_elf};
use unknot::machine::{Function, Inst, Opcode, Operand, Origin, Role};
use unknot::target::{self, Target};

use crate::support::{Result, Run, Trial, tool, trial};
use samples::{Sampler, Samples};

struct Machine {
    triple: &'static str,
    /// How often each instruction is repeated.
    cases: usize,
    samples: Samples,
}

const MACHINES: [Machine; 2] = [
    Machine { triple: "x86_64-linux-gnu", cases: 150, samples: samples::x86_64 },
    // Most compressed forms need a coincidence of registers.
    Machine { triple: "riscv64-linux-gnu", cases: 600, samples: samples::riscv64 },
];

/// How often a branch is repeated: enough for some not to reach.
const BRANCH_CASES: usize = 3000;

pub fn trials() -> Vec<Trial> {
    let check = |machine: Machine| {
        let name = format!("encoding/{}", machine.triple);
        trial(name, &[tool::LLVM_MC, tool::LLVM_OBJDUMP], move || agrees(&machine))
    };
    MACHINES.map(check).into()
}

fn agrees(machine: &Machine) -> Result {
    let target = target::for_triple(machine.triple)?;
    let description = target.description();
    let opcodes = (0..description.instructions.len()).map(Opcode::new);
    let opcodes: Vec<_> = opcodes.filter(|&opcode| !description[opcode].is_pseudo()).collect();

    let mut text = String::from(samples::DECLARATIONS);
    for &opcode in &opcodes {
        text += &format!("define void @op_{}() {{\n  unreachable\n}}\n", description.name(opcode));
    }
    let module = Module::parse(Source::new("encoding.ll", text))?;
    let symbols = Symbols::new(&module, RelocationModel::Pic)?;
    let symbols = Symbols { function_sections: true, ..symbols };
    let (mut sampler, mut code, mut texts) = (Sampler::new(&module, description), vec![], vec![]);
    for (id, &opcode) in module.defined_functions().zip(&opcodes) {
        let mut function = Function::new(description, id);
        repeat(machine, &mut sampler, opcode, &mut function);
        code.push((id, Assembler::default().assemble(target, &function)));
        texts.push(target.function_text(symbols, &function));
    }

    let (contents, scratch) = (Contents::new(symbols)?, tempfile::tempdir()?);
    let (ours, theirs) = (scratch.path().join("ours.o"), scratch.path().join("theirs.o"));
    fs::write(&ours, write_elf(target, symbols, &contents, code)?)?;
    let mut llvm_mc = tool::LLVM_MC.command();
    llvm_mc.args(["-filetype=obj", "-triple", machine.triple, "-o"]).arg(&theirs);
    llvm_mc.run_on(Target::module_text(target, symbols, &contents, texts)?)?;
    compare(&listing(&ours)?, &listing(&theirs)?, opcodes.len())
}

/// Fills `function` with cases of `opcode`, each of which has a label.
fn repeat(machine: &Machine, sampler: &mut Sampler, opcode: Opcode, function: &mut Function) {
    let instruction = &function.description[opcode];
    let is_branch = instruction.operands.iter().any(|info| info.style == "label");
    let count = if is_branch { BRANCH_CASES } else { machine.cases };
    let labels: Vec<_> = (0..count).map(|_| Operand::Label(function.new_label())).collect();
    let label = function.new_block();
    let block = function.block(label).clone();
    let push = |opcode, operands: &[_]| {
        list::push_back(&block, Inst::new(opcode, operands, Origin::new(0)));
    };
    for (case, &label) in labels.iter().enumerate() {
        sampler.start_case();
        let mut operands = Vec::new();
        while let Some(info) = instruction.operands.get(operands.len()) {
            match (info.style.as_str(), info.class) {
                ("label", _) => operands.push(labels[sampler.position_near(case, count)]),
                ("table", _) => operands.push(Operand::None),
                ("", Some(class)) => operands.push(sampler.register(class)),
                _ => operands.extend((machine.samples)(sampler, opcode, info)),
            }
        }
        for (position, info) in instruction.operands.iter().enumerate() {
            if let Role::TiedDef(with) = info.role {
                operands[position] = operands[usize::from(with)];
            }
        }
        // Of the two ways to compare with `zero`, llvm-mc turns one into the other.
        if matches!(function.description.name(opcode), "BEQ" | "BNE") {
            operands[..2].sort_by_key(|side| side.reg().encoding() == 0);
        }
        push(Opcode::LABEL, &[label]);
        push(opcode, &operands);
    }
    function.blocks.push(block);
}

/// The name of each section of code, with its lines of instructions and relocations.
fn listing(object: &Path) -> Result<Vec<(String, Vec<String>)>> {
    let text = tool::LLVM_OBJDUMP.command().args(["-d", "-r", "-z"]).arg(object).run()?.text();
    let section = |text: &str| {
        let lines = text.lines().filter(|line| line.starts_with([' ', '\t']));
        (text.lines().next().unwrap_or_default().into(), lines.map(Into::into).collect())
    };
    Ok(text.split("Disassembly of section ").skip(1).map(section).collect())
}

/// Whether two lines have the same place, and the same bytes or the same relocation.
fn same_line(ours: &str, theirs: &str) -> bool {
    if ours.starts_with(' ') {
        return ours.split('\t').next() == theirs.split('\t').next();
    }
    // Each assembler has its own names for labels.
    let [ours, theirs] = [ours, theirs].map(|line| line.split(".L").next().unwrap_or(line));
    // These only let the linker rewrite the instruction.
    let unrelaxed = theirs.replace("REX_GOTPCRELX", "GOTPCREL").replace("GOTPCRELX", "GOTPCREL");
    [theirs, &unrelaxed].iter().any(|it| it.split_whitespace().eq(ours.split_whitespace()))
}

fn compare(
    ours: &[(String, Vec<String>)],
    theirs: &[(String, Vec<String>)],
    count: usize,
) -> Result {
    assert_eq!([ours.len(), theirs.len()], [count; 2], "a section for each instruction");
    let mut faults = Vec::new();
    for ((name, ours), (_, theirs)) in ours.iter().zip(theirs) {
        match ours.iter().zip(theirs).find(|(ours, theirs)| !same_line(ours, theirs)) {
            Some((ours, theirs)) => {
                faults.push(format!("{name}\n   ours:{ours}\n llvm-mc:{theirs}"));
            }
            None if ours.len() != theirs.len() || ours.is_empty() => {
                faults.push(format!("{name} {} lines, not {}", ours.len(), theirs.len()));
            }
            None => {}
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
