//! Branches: which instruction makes each test, and what to do where it does not reach.

use super::td::*;
use crate::dag::Condition;
use crate::graph::list;
use crate::machine::{Expander, Function, Inst, Label, Opcode, Operand};

/// How far `j` reaches in either direction.
const JUMP_REACH: usize = (1 << 20) - 2;
/// The most bytes that an instruction can become: a branch over `auipc` and `jr`.
const MAX_BYTES: usize = 12;

/// A comparison of two registers.
#[derive(Clone, Copy)]
pub(super) struct Test(pub Operand, pub Condition, pub Operand);

impl Test {
    /// The test that a pseudo-instruction makes, from its two sides and its condition, or its flag.
    pub fn of(operands: &[Operand]) -> Self {
        match *operands {
            [a, b, condition] => Self(a, Condition::of(condition), b),
            _ => Self(operands[0], Condition::Ne, ZERO.into()),
        }
    }

    pub fn inverse(self) -> Self {
        Self(self.0, self.1.inverse(), self.2)
    }

    /// Goes to `target` if the test holds.
    pub fn jump(self, out: &mut Expander, target: Label) {
        let Self(a, condition, b) = self;
        let opcode = match condition {
            Condition::Eq => BEQ,
            Condition::Ne => BNE,
            Condition::Slt => BLT,
            Condition::Sge => BGE,
            Condition::Ult => BLTU,
            Condition::Uge => BGEU,
            _ => return Self(b, condition.swapped(), a).jump(out, target),
        };
        out.emit(opcode, &[a, b, Operand::Label(target)]);
    }

    /// Passes over what `emit` emits if the test holds.
    pub fn skip(self, out: &mut Expander, emit: impl FnOnce(&mut Expander)) {
        out.skip(|out, end| self.jump(out, end), emit);
    }

    /// Ends a block.
    pub fn branch(self, out: &mut Expander, taken: Label, otherwise: Label) {
        out.branch([taken, otherwise], J, |out, inverts, target| {
            if inverts { self.inverse() } else { self }.jump(out, target)
        });
    }
}

/// The branch that is taken just where `branch` is not.
pub(super) fn opposite(branch: Opcode) -> Option<Opcode> {
    let pairs = [(BEQ, BNE), (BLT, BGE), (BLTU, BGEU)];
    let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.find_map(|(one, other)| (one == branch).then_some(other))
}

/// Uses `auipc` and `jr` wherever `j` might not reach. Assemblers go as far as `j` by themselves.
pub(super) fn lengthen_far_jumps(function: &mut Function) {
    let reach = JUMP_REACH / MAX_BYTES;
    if function.blocks.iter().map(|block| block.insts().len()).sum::<usize>() < reach {
        return;
    }
    let (mut insts, mut positions) = (Vec::new(), vec![0; function.label_count()]);
    for block in &function.blocks {
        positions[block.label().index()] = insts.len();
        for inst in block.insts() {
            if let (LABEL, [Operand::Label(label)]) = (inst.opcode(), &inst.operands()[..]) {
                positions[label.index()] = insts.len();
            }
            insts.push(inst);
        }
    }
    for (position, inst) in insts.iter().enumerate() {
        let operands = inst.operands().clone();
        let [ref sides @ .., target @ Operand::Label(label)] = operands[..] else { continue };
        if position.abs_diff(positions[label.index()]) < reach {
            continue;
        }
        if let Some(opposite) = opposite(inst.opcode()) {
            let end = Operand::Label(function.new_label());
            let skip = Inst::new(opposite, &[sides, &[end]].concat(), inst.origin());
            list::insert_before(inst, skip);
            list::insert_after(inst, Inst::new(LABEL, &[end], inst.origin()));
        }
        inst.rewrite(FAR_JUMP, &[target]);
    }
}
