//! Simplifies pseudo-instructions before allocation, where each register still has one definition.
//!
//! By now integers are bytes, and the whole function can be seen. That shows what a block's DAG could
//! not: halves that are constant or unused, and what an address is the sum of.

mod address;
mod fold;
mod order;
mod pin;

use super::abi::STACK_ALIGN;
use super::byte::{Byte, Bytes};
use super::program::Program;
use super::td::*;
use crate::Node;
use crate::graph::list;
use crate::machine::{Function, Inst, Opcode, Operand, Role, Strategy, VReg};

const PASS: &str = "prepare";

pub(super) fn prepare(program: &Program, function: &mut Function, strategy: Strategy) {
    if function.frame.is_dynamic {
        function.frame.link = Some(function.frame.new_slot(2, STACK_ALIGN));
    }
    let mut code = Code::read(program, function);
    code.fold_constants();
    code.drop_unused();
    code.fuse_tests();
    code.fold_addresses();
    code.drop_unused();
    code.fold_loads();
    code.drop_unused();
    code.delay_increments();
    if strategy == Strategy::Backtracking {
        code.pin_pointers();
    }
    for step in code.steps {
        step.inst.rewrite(step.opcode, &Byte::write(&step.bytes));
    }
}

/// An instruction, with its operands as they will be.
struct Step {
    inst: Node<Inst>,
    /// The position of its block.
    block: usize,
    opcode: Opcode,
    bytes: Bytes,
}

impl Step {
    fn results(&self) -> impl Iterator<Item = VReg> {
        self.bytes.iter().filter_map(|byte| byte.virtual_register(Role::Def))
    }

    fn reads(&self) -> impl Iterator<Item = VReg> {
        let registers = self.bytes.iter().flat_map(|byte| byte.registers());
        registers.filter_map(|reg| Byte::Register(reg).virtual_register(Role::Use))
    }

    /// Whether it does nothing but give its results.
    fn is_pure(&self) -> bool {
        matches!(self.opcode, MOVE | ADDRESS | LOAD | SET | SELECT | AND | OR | XOR | IMPLICIT_DEF)
            || matches!(self.opcode, ADD | SUB | MUL | SDIV | UDIV | SREM | UREM | SHL | SRL | SRA)
    }

    /// Whether its operands may be anything, and not only registers.
    fn takes_any_byte(&self) -> bool {
        self.is_pure() || matches!(self.opcode, BRANCH | STORE | STORE_VOLATILE | LOAD_VOLATILE)
    }
}

/// A function's instructions, each after the definitions of what it reads.
struct Code<'a, 'd> {
    program: &'a Program<'a>,
    function: &'a mut Function<'d>,
    steps: Vec<Step>,
    /// For each register, as of the last [`drop_unused`](Self::drop_unused): how often it is read,
    /// and the position of the step that writes it.
    uses: Vec<u32>,
    writers: Vec<Option<usize>>,
}

impl<'a, 'd> Code<'a, 'd> {
    fn read(program: &'a Program<'a>, function: &'a mut Function<'d>) -> Self {
        let mut steps = Vec::new();
        for (block, node) in function.blocks.iter().enumerate() {
            for inst in node.insts() {
                let bytes = Byte::read(&inst.operands());
                steps.push(Step { block, opcode: inst.opcode(), bytes, inst });
            }
        }
        Self { program, function, steps, uses: Vec::new(), writers: Vec::new() }
    }

    /// Adds a step before `user`, which is the next to be added, and gives its one result.
    fn add_before(&mut self, user: &Step, opcode: Opcode, inputs: &[Byte]) -> VReg {
        let reg = self.function.new_register(R0.bank());
        let result = Byte::Register(Operand::Virtual { reg, role: Role::Def, fixed: None });
        let inst = Inst::new(opcode, &[], user.inst.origin());
        list::insert_before(&user.inst, &inst);
        let bytes = [result].into_iter().chain(inputs.iter().copied()).collect();
        self.steps.push(Step { inst, block: user.block, opcode, bytes });
        reg
    }

    /// The step that writes the register that `byte` reads.
    fn writer(&self, byte: Byte) -> Option<&Step> {
        Some(&self.steps[(*self.writers.get(byte.virtual_register(Role::Use)?.index())?)?])
    }

    /// The same, if nothing else reads it, and the step is in `block` and does `opcode`.
    fn private_writer(&self, byte: Byte, opcode: Opcode, block: usize) -> Option<&Step> {
        let is_private = self.uses[byte.virtual_register(Role::Use)?.index()] == 1;
        self.writer(byte).filter(|step| is_private && step.opcode == opcode && step.block == block)
    }

    /// Erases the steps that nothing needs, and shortens chains whose top bytes nothing needs.
    fn drop_unused(&mut self) {
        self.uses = vec![0; self.function.register_count()];
        let mut kept = Vec::with_capacity(self.steps.len());
        while let Some(mut step) = self.steps.pop() {
            let count = step.results().count();
            let used = step.results().zip(1..).filter(|(reg, _)| self.uses[reg.index()] != 0);
            let needed = used.last().map_or(0, |(_, count)| count);
            if needed == 0 && step.is_pure() {
                list::erase(&step.inst, PASS);
                continue;
            }
            if needed < count && matches!(step.opcode, ADD | SUB | MUL | SHL) {
                let low_bytes = |list: &'_ [Byte]| Bytes::from(&list[..needed.min(list.len())]);
                step.bytes = step.bytes.chunks(count).flat_map(low_bytes).collect();
            }
            step.reads().for_each(|reg| self.uses[reg.index()] += 1);
            kept.push(step);
        }
        kept.reverse();
        self.steps = kept;
        self.writers = vec![None; self.uses.len()];
        for (position, step) in self.steps.iter().enumerate() {
            step.results().for_each(|reg| self.writers[reg.index()] = Some(position));
        }
    }
}
