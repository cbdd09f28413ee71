//! Keeps fixed registers out of long live ranges.
//!
//! regalloc2 splits a range wherever two of its needs clash, and after two splits leaves the value
//! on the stack. So a value that outlives a call, or is wanted in two different registers, gets a
//! copy at each instruction that fixes its place. Then it can stay in one register throughout.

use crate::graph::list;
use crate::machine::{Function, Inst, Opcode, Operand, PhysReg, Role, VReg};

/// What is known of a virtual register. The last three fields count only at the root of its *web*:
/// the registers that jumps pass to each other, and that the allocator treats as one.
#[derive(Clone, Copy)]
struct Life {
    /// The number of calls up to where it is written.
    calls_before: u32,
    /// The frequency of the block that writes it.
    frequency: f32,
    /// A register that is nearer the root, or else itself.
    parent: u32,
    place: Option<PhysReg>,
    is_isolated: bool,
}

#[derive(Default)]
pub(super) struct Isolator {
    lives: Vec<Life>,
}

impl Isolator {
    pub fn run(&mut self, function: &mut Function) {
        let fresh = |parent| Life {
            calls_before: 0,
            frequency: 0.0,
            parent,
            place: None,
            is_isolated: false,
        };
        self.lives.clear();
        self.lives.extend((0..function.register_count() as u32).map(fresh));
        let mut fixing = Vec::new();
        let mut calls = 0;
        for block in &function.blocks {
            let frequency = block.placement.get().frequency;
            block.params().iter().for_each(|&param| self.note_write(param, calls, frequency));
            for inst in block.insts() {
                let operands = inst.operands();
                let is_call = operands.last() == Some(&Operand::CallClobbers);
                let mut has_fixed = false;
                for &operand in operands.iter() {
                    let Operand::Virtual { reg, role, fixed } = operand else { continue };
                    if role != Role::Use {
                        self.note_write(reg, calls + u32::from(is_call), frequency);
                    } else if self.outlives_call(reg, calls, frequency, is_call) {
                        self.root(reg).is_isolated = true;
                    }
                    if let Some(place) = fixed {
                        self.note_place(reg, place);
                        has_fixed = true;
                    }
                }
                if let Some(target) = inst.jump_target() {
                    for (argument, &param) in
                        operands[1..].iter().zip(function.block(target).params().iter())
                    {
                        if let Operand::Virtual { reg, .. } = *argument {
                            self.unite(reg, param);
                        }
                    }
                }
                calls += u32::from(is_call);
                drop(operands);
                fixing.extend(has_fixed.then_some(inst));
            }
        }
        for inst in fixing {
            for operand in inst.operands_mut().iter_mut() {
                let Operand::Virtual { reg, role, fixed: Some(place) } = operand else { continue };
                if matches!(role, Role::TiedDef(_)) || !self.root(*reg).is_isolated {
                    continue;
                }
                let (value, copy) = (*reg, function.new_register(reg.bank()));
                *reg = copy;
                let copying = |to, from| Inst::new(Opcode::COPY, &[to, from], inst.origin());
                if *role == Role::Use {
                    list::insert_before(
                        &inst,
                        copying(Operand::write_in(copy, *place), Operand::read(value)),
                    );
                } else {
                    let result = Operand::Virtual { reg: value, role: Role::Def, fixed: None };
                    list::insert_after(&inst, copying(result, Operand::read_in(copy, *place)));
                }
            }
        }
    }

    fn note_write(&mut self, reg: VReg, calls_before: u32, frequency: f32) {
        let life = &mut self.lives[reg.index()];
        (life.calls_before, life.frequency) = (calls_before, frequency);
    }

    /// A guess from the order of the code. What a call in a loop reads from outside it outlives it.
    fn outlives_call(&self, reg: VReg, calls_before: u32, frequency: f32, is_call: bool) -> bool {
        let life = &self.lives[reg.index()];
        life.calls_before < calls_before || (is_call && frequency > 2.0 * life.frequency)
    }

    fn note_place(&mut self, reg: VReg, place: PhysReg) {
        let root = self.root(reg);
        root.is_isolated |= *root.place.get_or_insert(place) != place;
    }

    fn unite(&mut self, a: VReg, b: VReg) {
        let joining = *self.root(a);
        self.lives[joining.parent as usize].parent = self.root(b).parent;
        self.root(b).is_isolated |= joining.is_isolated;
        joining.place.into_iter().for_each(|place| self.note_place(b, place));
    }

    fn root(&mut self, reg: VReg) -> &mut Life {
        let mut at = reg.index();
        while self.lives[at].parent as usize != at {
            self.lives[at].parent = self.lives[self.lives[at].parent as usize].parent;
            at = self.lives[at].parent as usize;
        }
        &mut self.lives[at]
    }
}
