//! Finds the moves to registers that nothing reads afterwards.

use super::{Location, Registers, Step, Tidier};

/// After this many sweeps, the function's loops nest too deep for the search to be worth its time.
const MAX_SWEEPS: usize = 16;

impl Tidier {
    /// Gives the registers that each block reads before writing them, if it has found those.
    pub(super) fn drop_dead_moves(&mut self) -> Option<Vec<Registers>> {
        let mut on_entry = vec![Registers::default(); self.blocks.len()];
        (0..MAX_SWEEPS).any(|_| !self.sweep(&mut on_entry, false)).then(|| {
            self.sweep(&mut on_entry, true);
            on_entry
        })
    }

    /// Goes back through the function once, and says whether any block needs more than was thought.
    fn sweep(&mut self, on_entry: &mut [Registers], is_settled: bool) -> bool {
        let mut has_grown = false;
        for (position, block) in self.blocks.iter().enumerate().rev() {
            let successors = self.successors[block.successors.clone()].iter();
            let mut live =
                successors.map(|&next| on_entry[next]).fold(Registers::default(), Registers::union);
            for step in self.steps[block.steps.clone()].iter_mut().rev() {
                match step {
                    Step::Work(work) => live = live.without(work.writes).union(work.reads),
                    Step::Move { is_needed: false, .. } => {}
                    Step::Move { to: Location::Reg(to), is_needed, .. } if !live.contains(*to) => {
                        *is_needed = !is_settled;
                    }
                    Step::Move { to, from, .. } => {
                        if let Location::Reg(to) = *to {
                            live.remove(to);
                        }
                        if let Location::Reg(from) = *from {
                            live.add(from);
                        }
                    }
                }
            }
            has_grown |= std::mem::replace(&mut on_entry[position], live) != live;
        }
        has_grown
    }
}
