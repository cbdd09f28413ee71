//! Lets a counter or pointer be updated in place.

use super::{Code, PASS};
use crate::graph::list;
use crate::machine::Role;
use crate::target::mos6502::byte::Byte;
use crate::target::mos6502::td::*;

impl Code<'_, '_> {
    /// Moves the addition of a constant past the other uses of the old value, as `*p++` needs. The
    /// old and the new value can then share registers.
    pub(super) fn delay_increments(&mut self) {
        let mut readers = vec![None::<(usize, usize)>; self.uses.len()];
        for (position, step) in self.steps.iter().enumerate() {
            for reg in step.reads() {
                readers[reg.index()].get_or_insert((position, position)).1 = position;
            }
        }
        // From the first on, so that the step that one moves up to is still in its place.
        for position in 0..self.steps.len() {
            if let Some(place) = self.later_place(position, &readers) {
                let moved = list::unlink(&self.steps[position].inst, PASS);
                list::insert_before(&self.steps[place].inst, moved);
            }
        }
    }

    /// The step that the one at `position` should come just before, if it is such an addition.
    /// `readers` has the first and the last step that reads each register.
    fn later_place(&self, position: usize, readers: &[Option<(usize, usize)>]) -> Option<usize> {
        let step = Some(&self.steps[position]).filter(|step| step.opcode == ADD)?;
        let (old, added) = step.bytes[step.bytes.len() / 3..].split_at(step.bytes.len() / 3);
        let (_, last_old) = readers[old[0].virtual_register(Role::Use)?.index()]?;
        let uses = || step.results().filter_map(|reg| readers[reg.index()]);
        let first_new = uses().map(|(first, _)| first).min()?;
        if !added.iter().all(|byte| byte.is_constant())
            || old.iter().any(|byte| matches!(byte, Byte::Memory(_)))
            || !(position + 1..first_new).contains(&last_old)
        {
            return None;
        }
        if self.steps[last_old + 1].block == step.block {
            return Some(last_old + 1);
        }
        let is_only_passed_on =
            self.steps[first_new].opcode == JUMP && uses().all(|(_, last)| last == first_new);
        is_only_passed_on.then_some(first_new)
    }
}
