//! Keeps the halves of each pointer side by side, where `(pointer),y` can use them.
//!
//! The allocator knows nothing of pairs. But told where the halves must be when they are used, it
//! keeps them there from the start if it can. Expansion copies any pointer that is not pinned.

use rustc_hash::FxHashMap;

use super::Code;
use crate::graph::disjoint::DisjointSets;
use crate::machine::{Operand, PhysReg, Role};
use crate::target::mos6502::abi::after;
use crate::target::mos6502::byte::{Address, Base, Byte};
use crate::target::mos6502::td::*;

/// The pairs that pointers take in turn: those for the ones that are made in the block that uses
/// them, and those for the ones that live longer.
const PAIRS: [&[PhysReg]; 2] = [&[P0, P2, P4], &[P6, P8, P10, P12, P14]];

impl Code<'_, '_> {
    pub(super) fn pin_pointers(&mut self) {
        let families = self.families();
        let mut pairs = FxHashMap::default();
        for step in self.steps.iter().filter(|step| step.opcode == ARGUMENTS) {
            for byte in &step.bytes {
                if let Byte::Register(Operand::Virtual { reg, fixed: Some(place), .. }) = *byte {
                    pairs.insert(families[reg.index()], place);
                }
            }
        }
        let mut turns = PAIRS.map(|pairs| pairs.iter().copied().cycle());
        for position in 0..self.steps.len() {
            let (mut bytes, block) =
                (self.steps[position].bytes.clone(), self.steps[position].block);
            let mut taken = Vec::new();
            for byte in &mut bytes {
                let Byte::Memory(Address { base: Base::Pointer(low, high), .. }) = byte else {
                    continue;
                };
                let [Some(first), Some(second)] =
                    [*low, *high].map(|half| Byte::Register(half).virtual_register(Role::Use))
                else {
                    continue;
                };
                let lives_long =
                    self.writer(Byte::Register(*low)).is_none_or(|it| it.block != block);
                let pair = *pairs
                    .entry(families[first.index()])
                    .or_insert_with(|| turns[usize::from(lives_long)].next().unwrap_or(P0));
                let wanted = [(first, pair), (second, after(pair, 1))];
                // regalloc2 may fail if one instruction asks twice for the same register.
                let clashes = |&(reg, place): &(_, _)| {
                    wanted.iter().any(|&(other, there)| reg == other || place == there)
                };
                if first != second && !taken.iter().any(clashes) {
                    taken.extend(wanted);
                    [*low, *high] = wanted.map(|(reg, place)| Operand::read_in(reg, place));
                }
            }
            self.steps[position].bytes = bytes;
        }
    }

    /// For each register, one that stands for all that pass their values to each other. Entering a
    /// loop does not count, since the value that a pointer starts from is often still needed.
    fn families(&self) -> Vec<usize> {
        let function = &*self.function;
        let positions = function.block_positions();
        let jumps = || {
            self.steps.iter().filter_map(|step| match (step.opcode, &step.bytes[..]) {
                (JUMP, &[Byte::Other(Operand::Label(to)), ref passed @ ..]) => {
                    Some((to, passed, positions[to.index()] <= step.block))
                }
                _ => None,
            })
        };
        let mut heads_loop = vec![false; positions.len()];
        jumps().for_each(|(to, _, goes_back)| heads_loop[to.index()] |= goes_back);

        let mut families = DisjointSets::default();
        families.grow(self.uses.len());
        for (to, passed, goes_back) in jumps() {
            if goes_back || !heads_loop[to.index()] {
                let passed = passed.iter().filter_map(|byte| byte.virtual_register(Role::Use));
                for (argument, param) in passed.zip(function.block(to).params().iter()) {
                    families.join(argument.index() as u32, param.index() as u32);
                }
            }
        }
        (0..families.len()).map(|index| families.root(index) as usize).collect()
    }
}
