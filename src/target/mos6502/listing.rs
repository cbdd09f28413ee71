//! An expanded function as one list of lines, which is how it is polished and printed.

use cranelift_entity::EntityRef;

use super::arg::{Arg, Mode};
use super::td::*;
use super::zero_page::Cell;
use crate::graph::list;
use crate::machine::{Function, Inst, JumpTable, Label, Opcode, Operand, Origin};

/// Each branch, beside the one that is taken when it is not.
const OPPOSITES: [[Opcode; 2]; 4] = [[BEQ, BNE], [BMI, BPL], [BCS, BCC], [BVS, BVC]];

/// An instruction of the processor, or a `LABEL`.
#[derive(Clone, PartialEq)]
pub(super) struct Line {
    pub opcode: Opcode,
    pub arg: Arg,
    /// The cells that the code it leaves for will read, or the table that it jumps through.
    more: Vec<Operand>,
    /// The position of its block.
    block: usize,
    origin: Origin,
}

impl Line {
    /// Another instruction, to stand in its place.
    pub fn with(&self, opcode: Opcode, arg: Arg) -> Self {
        Self { opcode, arg, more: Vec::new(), ..*self }
    }

    /// The same, which reads the cells that this does.
    pub fn passing(&self, opcode: Opcode, arg: Arg) -> Self {
        Self { opcode, arg, ..self.clone() }
    }

    /// A copy of `other`, to stand in its place.
    pub fn like(&self, other: &Self) -> Self {
        Self { block: self.block, ..other.clone() }
    }

    /// The label that it is.
    pub fn label(&self) -> Option<Label> {
        self.arg.as_label().filter(|_| self.opcode == LABEL)
    }

    /// The one label that it jumps or branches to.
    pub fn target(&self) -> Option<Label> {
        self.arg.as_label().filter(|_| self.opcode != LABEL)
    }

    /// The position of the table that it jumps through.
    pub fn table(&self) -> Option<usize> {
        match self.more[..] {
            [Operand::Table(table)] => Some(table as usize),
            _ => None,
        }
    }

    /// Every label that it may go to.
    pub fn targets<'a>(&self, tables: &'a [JumpTable]) -> impl Iterator<Item = Label> + use<'a> {
        let listed = self.table().map_or(&[][..], |table| &tables[table].targets);
        self.target().into_iter().chain(listed.iter().copied())
    }

    /// If it is a branch: the one that is taken when it is not.
    pub fn opposite(&self) -> Option<Opcode> {
        let pair = OPPOSITES.into_iter().find(|pair| pair.contains(&self.opcode))?;
        pair.into_iter().find(|&other| other != self.opcode)
    }

    /// Whether it calls a function, which may write any memory.
    pub fn is_call(&self) -> bool {
        matches!(self.opcode, JSR | JSR_DEEP | JSR_REENTERING)
    }

    /// Whether the next line may run after it.
    pub fn falls_through(&self) -> bool {
        !matches!(self.opcode, JMP | RTS)
    }

    /// The cells that it reads, other than as its operand.
    pub fn passed_cells(&self) -> impl Iterator<Item = Cell> {
        let is_pointer = matches!(self.arg.0, Mode::Indirect | Mode::Vector);
        let pointer = is_pointer.then(|| self.arg.1.imm() as Cell);
        let listed = self.more.iter().filter(|_| self.table().is_none());
        listed.map(|cell| cell.imm() as Cell).chain(pointer.into_iter().flat_map(|it| [it, it + 1]))
    }
}

/// The lines of `function`, with only the labels that something goes to.
pub(super) fn read(function: &Function) -> Vec<Line> {
    let mut lines = Vec::new();
    for (block, node) in function.blocks.iter().enumerate() {
        let label = |label, origin| Line {
            opcode: LABEL,
            arg: Arg::label(label),
            more: Vec::new(),
            block,
            origin,
        };
        lines.push(label(node.label(), Origin::new(0)));
        lines.extend(node.insts().iter().map(|inst| match (inst.opcode(), &inst.operands()[..]) {
            (LABEL, &[Operand::Label(name)]) => label(name, inst.origin()),
            (opcode, operands) => {
                let (arg, more) = (Arg::read(operands), operands[2..].to_vec());
                Line { opcode, arg, more, block, origin: inst.origin() }
            }
        }));
    }
    drop_unused_labels(function, &mut lines);
    lines
}

pub(super) fn drop_unused_labels(function: &Function, lines: &mut Vec<Line>) {
    let mut is_used = vec![false; function.label_count()];
    for label in lines.iter().flat_map(|line| line.targets(&function.jump_tables)) {
        is_used[label.index()] = true;
    }
    lines.retain(|line| line.label().is_none_or(|label| is_used[label.index()]));
}

/// Makes `lines` the instructions of `function`. Those that it had are erased by `pass`.
pub(super) fn write(function: &Function, lines: Vec<Line>, pass: &'static str) {
    for block in &function.blocks {
        block.insts().iter().for_each(|inst| list::erase(&inst, pass));
    }
    for line in lines {
        let block = &function.blocks[line.block];
        let operands = match line.label() {
            Some(label) if label == block.label() => continue,
            Some(label) => vec![Operand::Label(label)],
            None => line.arg.operands().into_iter().chain(line.more).collect(),
        };
        list::push_back(block, Inst::new(line.opcode, &operands, line.origin));
    }
}
