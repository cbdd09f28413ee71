//! Finds the moves between locations that are equal already, on every path.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{Effects, Location, Step, Tidier};
use crate::machine::PhysReg;

/// The most equalities that are followed at once.
const MAX_PAIRS: usize = 24;

/// Pairs of a register and another location that hold the same bits, oldest first.
#[derive(Clone, Default)]
struct Equalities(SmallVec<(PhysReg, Location), 8>);

impl Equalities {
    /// The locations that are known to equal `location`.
    fn partners(&self, location: Location) -> impl Iterator<Item = Location> {
        self.0.iter().filter_map(move |&(reg, other)| match Location::Reg(reg) {
            reg if reg == location => Some(other),
            reg => (other == location).then_some(reg),
        })
    }

    fn holds(&self, a: Location, b: Location) -> bool {
        a == b || self.partners(a).any(|partner| partner == b)
    }

    fn follow(&mut self, step: &Step) {
        match *step {
            Step::Work(Effects { touches, .. }) => self.0.retain(|&(reg, other)| {
                !touches.contains(reg)
                    && !matches!(other, Location::Reg(other) if touches.contains(other))
            }),
            Step::Move { to, from, .. } if self.holds(to, from) => {}
            Step::Move { to, from, .. } => {
                self.0.retain(|&(reg, other)| Location::Reg(reg) != to && other != to);
                let equals: SmallVec<_, 4> = self.partners(from).chain([from]).collect();
                self.0.extend(equals.into_iter().filter_map(|equal| match (to, equal) {
                    (Location::Reg(reg), other) | (other, Location::Reg(reg)) => Some((reg, other)),
                    _ => None,
                }));
                self.0.drain(..self.0.len().saturating_sub(MAX_PAIRS));
            }
        }
    }
}

impl Tidier {
    pub(super) fn drop_repeated_moves(&mut self) {
        for (block, known) in self.blocks.iter().zip(self.equalities_on_entry()) {
            let mut known = known.unwrap_or_default();
            for step in &mut self.steps[block.steps.clone()] {
                if let Step::Move { to, from, is_needed, .. } = step {
                    *is_needed = !known.holds(*to, *from);
                    let is_register = |location: &Location| matches!(location, Location::Reg(_));
                    if !is_register(from) {
                        *from = known.partners(*from).find(is_register).unwrap_or(*from);
                    }
                }
                known.follow(step);
            }
        }
    }

    /// What holds at the start of each block that can be reached. It only ever shrinks, so this ends.
    fn equalities_on_entry(&self) -> Vec<Option<Equalities>> {
        let mut on_entry = vec![None::<Equalities>; self.blocks.len()];
        let mut pending = BTreeSet::from([0]);
        on_entry[0] = Some(Equalities::default());
        while let Some(position) = pending.pop_first() {
            let (block, mut known) =
                (&self.blocks[position], on_entry[position].clone().unwrap_or_default());
            self.steps[block.steps.clone()].iter().for_each(|step| known.follow(step));
            for &next in &self.successors[block.successors.clone()] {
                let before = on_entry[next].as_ref().map(|pairs| pairs.0.len());
                let pairs = &mut on_entry[next].get_or_insert_with(|| known.clone()).0;
                pairs.retain(|&(reg, other)| known.holds(Location::Reg(reg), other));
                if before != Some(pairs.len()) {
                    pending.insert(next);
                }
            }
        }
        on_entry
    }
}
