//! Finds the addressing mode for each load and store.

use rustc_hash::FxHashMap;

use super::fold::constant_address;
use super::{Code, Step};
use crate::machine::{Operand, Role, Symbol};
use crate::target::mos6502::byte::{Address, Base, Byte};
use crate::target::mos6502::td::*;

/// The low and the high half of an address.
type Halves = [Byte; 2];

/// How best to reach a byte of memory.
enum Found {
    /// By this address, once `bump` has been added to its index.
    Mode { address: Address, bump: u8 },
    /// By a pointer, and an offset from it.
    Pointer(Halves, i16),
}

/// How the result of a sum is used.
#[derive(Clone, Copy, Default)]
struct Fate {
    is_added_to: bool,
    is_passed_on: bool,
}

impl Code<'_, '_> {
    /// Replaces the two halves in each load and store by the byte of memory that they name.
    pub(super) fn fold_addresses(&mut self) {
        let mut fates = vec![Fate::default(); self.uses.len()];
        for step in &self.steps {
            for reg in step.reads() {
                fates[reg.index()].is_added_to |= step.opcode == ADD;
                fates[reg.index()].is_passed_on |= step.opcode == JUMP;
            }
        }
        let find = |step: &Step| match (step.opcode, &step.bytes[..]) {
            (LOAD | LOAD_VOLATILE | STORE | STORE_VOLATILE, &[_, low, high]) => {
                Some(self.find_address([low, high], &fates))
            }
            _ => None,
        };
        let found: Vec<_> = self.steps.iter().map(find).collect();

        let mut bumped = FxHashMap::default();
        for (mut step, found) in std::mem::take(&mut self.steps).into_iter().zip(found) {
            let address = match found {
                None => None,
                Some(Found::Mode {
                    address: Address { base, index: Some(index), offset },
                    bump,
                }) if bump != 0 => {
                    let index = Byte::Register(index);
                    let key = (step.block, index.virtual_register(Role::Use), bump);
                    let sum = *bumped.entry(key).or_insert_with(|| {
                        self.add_before(&step, ADD, &[index, Byte::Number(bump)])
                    });
                    Some(Address { base, index: Some(Operand::read(sum)), offset })
                }
                Some(Found::Mode { address, .. }) => Some(address),
                Some(Found::Pointer(halves, offset)) => {
                    let [low, high] = halves.map(|half| match half {
                        Byte::Register(reg) => reg,
                        constant => Operand::read(self.add_before(&step, MOVE, &[constant])),
                    });
                    Some(Address::of(Base::Pointer(low, high)).plus(offset))
                }
            };
            if let Some(address) = address {
                step.bytes = [step.bytes[0], Byte::Memory(address)][..].into();
            }
            self.steps.push(step);
        }
    }

    fn find_address(&self, mut halves: Halves, fates: &[Fate]) -> Found {
        let fate = |halves: Halves| {
            halves[0].virtual_register(Role::Use).map_or(Fate::default(), |reg| fates[reg.index()])
        };
        let (mut offset, mut pointer, mut may_deepen) = (0_i16, Found::Pointer(halves, 0), true);
        // Offsets are seldom nested more deeply: a byte, in a field, of a neighbouring element.
        for _ in 0..4 {
            if let Some(address) = self.fixed_address(halves) {
                return Found::Mode { address: address.plus(offset), bump: 0 };
            }
            let Some([a, b]) = self.terms(halves) else { break };
            if let Some(Address { base: Base::Zero, offset: number, .. }) = constant_address(&b) {
                // A pointer that steps through a loop should not keep its last value alive.
                may_deepen &= !fate(halves).is_passed_on;
                (halves, offset) = (a, offset.wrapping_add(number));
                if may_deepen && (0..256).contains(&offset) {
                    pointer = Found::Pointer(halves, offset);
                }
                continue;
            }
            let is_plain = offset == 0 && !fate(halves).is_added_to && !fate(halves).is_passed_on;
            let indexed = |base, index| self.indexed(base, index, offset, is_plain);
            return indexed(a, b).or_else(|| indexed(b, a)).unwrap_or(pointer);
        }
        pointer
    }

    /// The address that `halves` hold, if it is a constant or lies in the frame.
    fn fixed_address(&self, halves: Halves) -> Option<Address> {
        match self.pair_writer(halves).map(|step| (step.opcode, &step.bytes[2..])) {
            Some((ADDRESS, &[Byte::Low(address)])) => Some(address),
            _ => constant_address(&halves),
        }
    }

    /// The two addresses that `halves` are the sum of.
    fn terms(&self, halves: Halves) -> Option<[Halves; 2]> {
        match self.pair_writer(halves).map(|step| (step.opcode, &step.bytes[2..]))? {
            (ADD, &[a, b, c, d]) => Some([[a, b], [c, d]]),
            _ => None,
        }
    }

    /// The step whose results are exactly `halves`.
    fn pair_writer(&self, halves: Halves) -> Option<&Step> {
        let wanted = halves.map(|half| half.virtual_register(Role::Use));
        self.writer(halves[0]).filter(|step| step.results().map(Some).eq(wanted))
    }

    /// `base + index + offset`, with one byte of the index, if that is enough.
    fn indexed(&self, base: Halves, index: Halves, offset: i16, is_plain: bool) -> Option<Found> {
        let Byte::Register(low) = index[0] else { return None };
        let with_index =
            |address, bump| Found::Mode { address: Address { index: Some(low), ..address }, bump };
        let Some(start) = constant_address(&base).map(|base| base.plus(offset)) else {
            let [Byte::Register(base_low), Byte::Register(base_high)] = base else { return None };
            let pointer = Address::of(Base::Pointer(base_low, base_high));
            return (index[1] == Byte::ZERO && is_plain).then(|| with_index(pointer, 0));
        };
        if index[1] == Byte::ZERO {
            return Some(with_index(start, 0));
        }
        // Within an object of at most a page, the low byte of an offset is all of it. But the index
        // alone may be negative, so the part of the constant that could make up for that joins it.
        let size = self.object_size(start.base).filter(|&size| size <= 256)? as i16;
        if (size - 256..=0).contains(&start.offset) {
            return Some(with_index(start, 0));
        }
        let within_element = start.offset & ((1 << self.trailing_zeros(index[0])) - 1);
        let bump = start.offset.wrapping_sub(within_element) as u8;
        Some(with_index(Address { offset: within_element, ..start }, bump))
    }

    fn object_size(&self, base: Base) -> Option<u64> {
        match base {
            _ if !self.program.stays_in_bounds(self.function.global) => None,
            Base::Symbol(Symbol::Global(id)) => self.program.size_of(id),
            Base::Slot(slot) => Some(self.function.frame.bytes(slot)),
            _ => None,
        }
    }

    /// How many low bits of `byte` are sure to be zero.
    fn trailing_zeros(&self, byte: Byte) -> u8 {
        let is_lowest = |step: &&Step| step.results().next() == byte.virtual_register(Role::Use);
        let shift = self.writer(byte).filter(|step| step.opcode == SHL).filter(is_lowest);
        shift.and_then(|step| step.bytes.last()?.number()).map_or(0, |count| count.min(8))
    }
}
