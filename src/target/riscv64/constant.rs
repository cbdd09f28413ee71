//! Putting numbers in registers.

use smallvec::SmallVec;

use super::SCRATCH;
use super::td::*;
use crate::machine::{Expander, Opcode, Operand, PhysReg};

/// The most instructions that make a constant. One that needs more is loaded.
const MAX_STEPS: usize = 4;

/// Instructions, each with its number. All but the first also read the result of the one before.
type Steps = SmallVec<(Opcode, i64), 8>;

/// Whether `number` fits the 12 bits of most instructions.
pub(super) fn fits_instruction(number: i64) -> bool {
    (-2048..2048).contains(&number)
}

/// The multiple of 4096 and the 12 signed bits whose sum, if it may wrap, is `number`.
pub(super) fn split(number: i64) -> (i64, i64) {
    let low = number << 52 >> 52;
    (number.wrapping_sub(low), low)
}

fn steps(number: i64) -> Steps {
    let (high, low) = split(number);
    let (mut steps, add) = match i32::try_from(number) {
        _ if high == 0 => return Steps::from([(LI, low)]),
        Ok(_) => (Steps::from([(LUI, i64::from(high as i32) >> 12)]), ADDIW),
        Err(_) => {
            let zeros = i64::from(high.trailing_zeros());
            // `lui` makes twelve of the zeros for nothing.
            let uses_lui =
                !fits_instruction(high >> zeros) && i32::try_from(high >> (zeros - 12)).is_ok();
            let shift = if uses_lui { zeros - 12 } else { zeros };
            let mut steps = steps(high >> shift);
            steps.push((SLLI, shift));
            (steps, ADDI)
        }
    };
    steps.extend((low != 0).then_some((add, low)));
    steps
}

/// The same, or else steps that end by shifting the leading zeros in, if those are fewer.
fn fewest_steps(number: i64) -> Steps {
    let direct = steps(number);
    if direct.len() <= 2 || number < 0 {
        return direct;
    }
    let zeros = number.leading_zeros();
    let mut shifted = steps(!(!number << zeros));
    shifted.push((SRLI, zeros.into()));
    std::cmp::min_by_key(direct, shifted, Steps::len)
}

/// Emits what puts `number` in `result`.
pub(super) fn emit(out: &mut Expander, result: PhysReg, number: i64) {
    let (steps, result) = (fewest_steps(number), result.into());
    if steps.len() > MAX_STEPS {
        let copy = out.function.constant(&number.to_le_bytes());
        return out.emit(LD_NEAR, &[result, Operand::Symbol(copy)]);
    }
    out.emit(steps[0].0, &[result, Operand::Imm(steps[0].1)]);
    for &(opcode, number) in &steps[1..] {
        out.emit(opcode, &[result, result, Operand::Imm(number)]);
    }
}

/// Emits what puts `base` plus `number` in `result`.
pub(super) fn emit_sum(out: &mut Expander, result: PhysReg, base: PhysReg, number: i64) {
    match number {
        0 if result == base => {}
        _ if fits_instruction(number) => {
            out.emit(ADDI, &[result.into(), base.into(), Operand::Imm(number)]);
        }
        _ => {
            let addend = if result == base { SCRATCH } else { result };
            emit(out, addend, number);
            out.emit(ADD, &[result.into(), base.into(), addend.into()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    fn run(steps: &Steps) -> i64 {
        steps.iter().fold(0, |value, &(opcode, number)| match opcode {
            LUI if number << 44 >> 44 == number => number << 12,
            LI | ADDI if fits_instruction(number) => value.wrapping_add(number),
            ADDIW if fits_instruction(number) => (value.wrapping_add(number) as i32).into(),
            SLLI if (1..64).contains(&number) => value << number,
            SRLI if (1..64).contains(&number) => ((value as u64) >> number) as i64,
            _ => panic!("{opcode:?} cannot take {number}"),
        })
    }

    #[test]
    fn steps_make_their_number() {
        fn holds(bits: i64, dropped: u8, rotation: u8, nudge: i16) -> bool {
            let number = (bits >> (dropped % 64)).rotate_left(rotation.into());
            [number, number.wrapping_add(nudge.into())]
                .iter()
                .all(|&it| run(&fewest_steps(it)) == it)
        }
        let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(50_000);
        check.quickcheck(holds as fn(_, _, _, _) -> _);
    }
}
