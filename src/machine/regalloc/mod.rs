//! Register allocation, by regalloc2.

mod isolate;
mod rewrite;
mod view;

use regalloc2 as ra;
use rustc_hash::FxHashMap;

use super::{Function, Isa, PhysReg, RegisterUse, VReg};
use isolate::Isolator;
use view::View;

/// How hard the allocator tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One pass, with every value on the stack between blocks, each in a slot of its own.
    Fast,
    /// Splits and evicts live ranges to keep the hottest values in registers.
    Backtracking,
}

/// Allocates registers for one target. It keeps its buffers from one function to the next.
pub struct Allocator {
    registers: RegisterUse,
    /// The registers to choose from, without and with a frame pointer.
    environments: [ra::MachineEnv; 2],
    isolator: Isolator,
    view: View,
    context: ra::Ctx,
}

impl Allocator {
    /// An allocator for the registers of `isa`.
    pub fn new(isa: &dyn Isa) -> Self {
        let registers = isa.register_use();
        let by_bank = |regs: &[PhysReg], without: Option<PhysReg>| {
            [0, 1, 2].map(|bank| {
                let regs = regs.iter().filter(|&&reg| reg.bank() == bank && Some(reg) != without);
                regs.copied().map(preg).collect()
            })
        };
        let preferred = isa.preferred_registers();
        let mut others = [registers.caller_saved, registers.callee_saved].concat();
        others.retain(|reg| !preferred.contains(reg));
        let environments = [None, Some(registers.frame_pointer)].map(|reserved| ra::MachineEnv {
            preferred_regs_by_class: by_bank(preferred, reserved),
            non_preferred_regs_by_class: by_bank(&others, reserved),
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        });
        let view = View::new(registers.caller_saved.iter().copied().map(preg).collect());
        Self {
            registers,
            environments,
            isolator: Isolator::default(),
            view,
            context: ra::Ctx::default(),
        }
    }

    /// Replaces the virtual registers of `function`, and notes in its frame what must be saved.
    /// With `check`, regalloc2's own checker then proves that every value arrives where it is read.
    pub fn run(
        &mut self,
        function: &mut Function,
        strategy: Strategy,
        check: bool,
    ) -> Result<(), String> {
        function.remove_unreachable_blocks();
        follow_predecessors(function);
        if strategy == Strategy::Backtracking {
            self.isolator.run(function);
        }
        self.view.fill(function);
        let environment = &self.environments[usize::from(function.frame.has_pointer)];
        let algorithm = match strategy {
            Strategy::Fast => ra::Algorithm::Fastalloc,
            Strategy::Backtracking => ra::Algorithm::Ion,
        };
        let options = ra::RegallocOptions { verbose_log: false, validate_ssa: check, algorithm };
        let output = ra::run_with_ctx(&self.view, environment, &options, &mut self.context)
            .map_err(|error| error.to_string())?;
        if check {
            let mut checker = ra::checker::Checker::new(&self.view, environment);
            checker.prepare(output);
            checker.run().map_err(|errors| format!("{errors:?}"))?;
        }
        let written = rewrite::apply(function, &self.view, output) | self.view.clobbered;
        let saved = self.registers.callee_saved.iter().filter(|&&reg| written.contains(preg(reg)));
        function.frame.saved = saved.copied().collect();
        Ok(())
    }
}

/// Puts each block after some block that leads to it, as regalloc2's checker assumes. That fails to
/// hold only where a folded branch has taken away the first way into a cycle.
fn follow_predecessors(function: &mut Function) {
    let mut is_reached = vec![false; function.label_count()];
    let (mut waiting, mut ready) = (FxHashMap::default(), Vec::new());
    is_reached[function.blocks[0].label().index()] = true;
    for block in std::mem::take(&mut function.blocks) {
        if is_reached[block.label().index()] {
            ready.push(block);
        } else {
            waiting.insert(block.label(), block);
        }
        while let Some(block) = ready.pop() {
            for next in block.successors().iter() {
                is_reached[next.label().index()] = true;
                ready.extend(waiting.remove(&next.label()));
            }
            function.blocks.push(block);
        }
    }
}

const CLASSES: [ra::RegClass; PhysReg::BANKS] =
    [ra::RegClass::Int, ra::RegClass::Float, ra::RegClass::Vector];

fn preg(reg: PhysReg) -> ra::PReg {
    ra::PReg::new(reg.encoding().into(), CLASSES[usize::from(reg.bank())])
}

fn phys_reg(reg: ra::PReg) -> PhysReg {
    PhysReg::new(reg.class() as u8, reg.hw_enc() as u8)
}

fn vreg(reg: VReg) -> ra::VReg {
    ra::VReg::new(reg.index(), CLASSES[usize::from(reg.bank())])
}
