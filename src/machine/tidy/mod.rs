//! Removes the allocator's needless moves: those that copy what is there already, and those whose
//! result nothing reads.

mod equal;
mod hoist;
mod live;

use std::ops::Range;

use super::{Function, Inst, Isa, Opcode, Operand, PhysReg, Role, Slot};
use crate::Node;
use crate::graph::list;

/// A set of the processor's registers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Registers([u64; PhysReg::BANKS]);

impl Registers {
    fn add(&mut self, reg: PhysReg) {
        self.0[usize::from(reg.bank())] |= 1 << reg.encoding();
    }

    fn remove(&mut self, reg: PhysReg) {
        self.0[usize::from(reg.bank())] &= !(1 << reg.encoding());
    }

    fn contains(self, reg: PhysReg) -> bool {
        self.0[usize::from(reg.bank())] >> reg.encoding() & 1 != 0
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|bank| self.0[bank] | other.0[bank]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|bank| self.0[bank] & !other.0[bank]))
    }
}

/// Where the allocator may put a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Location {
    Reg(PhysReg),
    Slot(Slot),
}

impl Location {
    fn of(operand: Operand) -> Self {
        match operand {
            Operand::Slot(slot) => Self::Slot(slot),
            _ => Self::Reg(operand.reg()),
        }
    }
}

/// What a stretch of a block does.
enum Step {
    Move {
        to: Location,
        from: Location,
        inst: Node<Inst>,
        is_needed: bool,
    },
    /// Any number of other instructions.
    Work(Effects),
}

/// What some instructions do to the registers.
#[derive(Clone, Copy, Default)]
struct Effects {
    /// What they read before writing it.
    reads: Registers,
    /// What they are sure to overwrite.
    writes: Registers,
    /// What they might overwrite.
    touches: Registers,
}

impl Effects {
    fn then(self, later: Self) -> Self {
        Self {
            reads: self.reads.union(later.reads.without(self.writes)),
            writes: self.writes.union(later.writes),
            touches: self.touches.union(later.touches),
        }
    }
}

/// A block, by its steps and the positions of its successors.
struct Outline {
    steps: Range<usize>,
    successors: Range<usize>,
}

/// Tidies allocated functions for one target. It keeps its buffers from one to the next.
#[derive(Default)]
pub struct Tidier {
    caller_saved: Registers,
    blocks: Vec<Outline>,
    steps: Vec<Step>,
    successors: Vec<usize>,
}

impl Tidier {
    /// A tidier for the registers of `isa`.
    pub fn new(isa: &dyn Isa) -> Self {
        let mut tidier = Self::default();
        isa.register_use().caller_saved.iter().for_each(|&reg| tidier.caller_saved.add(reg));
        tidier
    }

    /// Erases the moves that `function` does not need, and reloads from registers where it can.
    pub fn run(&mut self, function: &Function) {
        self.outline(function);
        self.drop_repeated_moves();
        let live = self.drop_dead_moves();
        for step in self.steps.drain(..) {
            match step {
                Step::Move { inst, is_needed: false, .. } => list::erase(&inst, "tidy"),
                Step::Move { inst, from: Location::Reg(from), .. } => {
                    inst.operands_mut()[1] = from.into()
                }
                _ => {}
            }
        }
        if let Some(live) = live {
            self.hoist_moves(function, &live);
        }
    }

    fn outline(&mut self, function: &Function) {
        self.blocks.clear();
        self.successors.clear();
        let positions = function.block_positions();
        for block in &function.blocks {
            let (first_step, first_successor) = (self.steps.len(), self.successors.len());
            for inst in block.insts() {
                if inst.opcode() == Opcode::COPY {
                    let [to, from] = [0, 1].map(|index| Location::of(inst.operands()[index]));
                    self.steps.push(Step::Move { to, from, inst, is_needed: true });
                } else {
                    let effects = self.effects(function, &inst);
                    match self.steps[first_step..].last_mut() {
                        Some(Step::Work(earlier)) => *earlier = earlier.then(effects),
                        _ => self.steps.push(Step::Work(effects)),
                    }
                }
            }
            self.successors
                .extend(block.successors().iter().map(|next| positions[next.label().index()]));
            self.blocks.push(Outline {
                steps: first_step..self.steps.len(),
                successors: first_successor..self.successors.len(),
            });
        }
    }

    fn effects(&self, function: &Function, inst: &Inst) -> Effects {
        let (described, mut effects) = (&function.description[inst.opcode()], Effects::default());
        let Effects { reads, writes, touches } = &mut effects;
        for (position, operand) in inst.operands().iter().enumerate() {
            match (*operand, described.operands.get(position).map(|info| info.role)) {
                (Operand::Reg(reg), Some(Role::Use)) => reads.add(reg),
                // Without a description, an operand may be a result too.
                (Operand::Reg(reg), None) => {
                    reads.add(reg);
                    touches.add(reg);
                }
                (Operand::Reg(reg), _) => writes.add(reg),
                (Operand::CallClobbers, _) => *writes = writes.union(self.caller_saved),
                _ => {}
            }
        }
        described.clobbers.iter().for_each(|&reg| touches.add(reg));
        *touches = touches.union(*writes);
        effects
    }
}
