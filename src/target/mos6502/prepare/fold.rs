//! Moves constants, comparisons and loads into the instructions that use them.

use super::Code;
use crate::dag::Condition;
use crate::machine::{Operand, Role, Slot, VReg};
use crate::target::mos6502::byte::{Address, Base, Byte, Bytes, Test};
use crate::target::mos6502::td::*;

/// The most operands that an instruction may grow to, so that the registers suffice.
const MAX_OPERANDS: usize = 40;

/// The address whose halves these are, if they are constants.
pub(super) fn constant_address(halves: &[Byte]) -> Option<Address> {
    match *halves {
        [Byte::Low(low), Byte::High(high)] if low == high => Some(low),
        [Byte::Number(low), Byte::Number(high)] => {
            Some(Address::of(Base::Zero).plus(i16::from_le_bytes([low, high])))
        }
        _ => None,
    }
}

impl Code<'_, '_> {
    /// Whether `address` is in a frame on the stack, and so is not known before the program runs.
    pub(super) fn is_on_stack(&self, address: Address) -> bool {
        matches!(address.base, Base::Slot(slot)
            if !self.program.has_static_frame(self.function) || matches!(slot, Slot::INCOMING | Slot::OUTGOING))
    }

    /// Replaces registers by the constants that they hold. One that must be in a register is put
    /// there just before each use, so that none is kept for long.
    pub(super) fn fold_constants(&mut self) {
        let mut known = vec![None; self.function.register_count()];
        let mut is_flag = vec![false; known.len()];
        for mut step in std::mem::take(&mut self.steps) {
            let value_of = |byte: Byte| {
                byte.virtual_register(Role::Use).and_then(|it| known[it.index()]).unwrap_or(byte)
            };
            let values: Bytes = step.bytes.iter().copied().map(value_of).collect();
            for (position, &value) in values.iter().enumerate() {
                let Byte::Register(Operand::Virtual { role: Role::Use, fixed, .. }) =
                    step.bytes[position]
                else {
                    continue;
                };
                let reg = match value {
                    Byte::Low(address) | Byte::High(address) if self.is_on_stack(address) => {
                        continue;
                    }
                    Byte::Register(Operand::Virtual { reg, .. }) => reg,
                    _ if step.takes_any_byte() => {
                        step.bytes[position] = value;
                        continue;
                    }
                    _ => self.add_before(&step, MOVE, &[value]),
                };
                step.bytes[position] =
                    Byte::Register(Operand::Virtual { reg, role: Role::Use, fixed });
            }

            if let (ADD, [_, _, a, b, c, d]) = (step.opcode, &values[..])
                && let [Some(a), Some(b)] = [[*a, *b], [*c, *d]].map(|it| constant_address(&it))
                && let Some(sum) = add_number(a, b).or(add_number(b, a))
            {
                (step.opcode, step.bytes) =
                    (ADDRESS, [values[0], values[1], Byte::Low(sum)][..].into());
            }
            let flag =
                |byte: Byte| byte.virtual_register(Role::Use).is_some_and(|it| is_flag[it.index()]);
            let results: &[Byte] = match (step.opcode, &step.bytes[..]) {
                (ADDRESS, &[_, _, Byte::Low(Address { base: Base::Zero, offset, .. })]) => {
                    &offset.to_le_bytes().map(Byte::Number)
                }
                (ADDRESS, &[_, _, Byte::Low(address)]) => {
                    &[Byte::Low(address), Byte::High(address)]
                }
                (MOVE, &[_, value])
                | (OR | XOR, &[_, value, Byte::ZERO] | &[_, Byte::ZERO, value]) => &[value],
                (AND, &[_, _, Byte::ZERO] | &[_, Byte::ZERO, _]) => &[Byte::ZERO],
                (AND, &[_, value, Byte::Number(1)]) if flag(value) => &[value],
                _ => &[],
            };
            let gives_flag = step.opcode == SET
                || (matches!(step.opcode, AND | OR | XOR)
                    && step.bytes[1..].iter().all(|&it| flag(it) || it == Byte::Number(1)));
            for (position, reg) in step.results().enumerate() {
                (known[reg.index()], is_flag[reg.index()]) =
                    (results.get(position).copied(), gives_flag);
            }
            self.steps.push(step);
        }
    }

    /// Has a test of the outcome of a comparison make that comparison itself.
    pub(super) fn fuse_tests(&mut self) {
        for position in 0..self.steps.len() {
            if let Some(fused) = self.fused_test(position) {
                self.steps[position].bytes = fused;
            }
        }
    }

    fn fused_test(&self, position: usize) -> Option<Bytes> {
        let step = &self.steps[position];
        let (results, test, rest) = Test::parse(step.opcode, &step.bytes)?;
        let (&[flag], [Byte::ZERO], true) = (test.a, test.b, test.condition.is_equality()) else {
            return None;
        };
        let (_, mut inner, _) =
            Test::parse(SET, &self.private_writer(flag, SET, step.block)?.bytes)?;
        if test.condition == Condition::Eq {
            inner.condition = inner.condition.inverse();
        }
        let fused = results.iter().copied().chain(inner.bytes()).chain(rest.iter().copied());
        Some(fused.collect::<Bytes>()).filter(|fused| fused.len() <= MAX_OPERANDS)
    }

    /// Has the only user of a load read the memory itself, if no effect lies between the two.
    pub(super) fn fold_loads(&mut self) {
        let mut last_effect = None;
        for position in 0..self.steps.len() {
            let step = &self.steps[position];
            let fold = |&byte: &Byte| {
                let load = self.private_writer(byte, LOAD, step.block);
                let is_fresh = |reg: VReg| self.writers[reg.index()] > last_effect;
                load.filter(|load| load.results().all(is_fresh)).map_or(byte, |load| load.bytes[1])
            };
            if step.takes_any_byte() && step.bytes.len() <= MAX_OPERANDS / 3 {
                self.steps[position].bytes = step.bytes.iter().map(fold).collect();
            }
            if !self.steps[position].is_pure() {
                last_effect = Some(position);
            }
        }
    }
}

fn add_number(address: Address, number: Address) -> Option<Address> {
    (number.base == Base::Zero).then(|| address.plus(number.offset))
}
