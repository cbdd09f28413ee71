//! The calling convention: 16 bytes of arguments or results in registers, and the rest on the stack.

use super::td;
use crate::dag::{Assignment, Legality, Parameter, Piece, Place, ValueType};
use crate::machine::PhysReg;

/// What the stack, and each argument on it, is aligned to.
pub(super) const STACK_ALIGN: u64 = 2;

pub(super) const CALLER_SAVED: &[PhysReg] = &run::<24>(td::R0);
pub(super) const CALLEE_SAVED: &[PhysReg] = &run::<24>(td::S0);
const ARGUMENT_REGISTERS: &[PhysReg] = &run::<16>(td::R0);

/// The register that lies `distance` bytes after `first`.
pub(super) const fn after(first: PhysReg, distance: usize) -> PhysReg {
    PhysReg::new(first.bank(), first.encoding() + distance as u8)
}

const fn run<const N: usize>(first: PhysReg) -> [PhysReg; N] {
    let (mut registers, mut index) = ([first; N], 0);
    while index < N {
        registers[index] = after(first, index);
        index += 1;
    }
    registers
}

pub(super) fn assign(legality: &Legality, parameters: &[Parameter]) -> Assignment {
    let (mut assignment, mut free) = (Assignment::default(), ARGUMENT_REGISTERS);
    for (parameter, described) in parameters.iter().enumerate() {
        let piece = |place| Piece { parameter, ty: ValueType::I8, place };
        let count = legality.registers(described.ty).1 as usize;
        let start = assignment.stack_bytes;
        if described.is_variadic && described.copied.is_some() {
            assignment.by_address.push(parameter);
        }
        let bytes = match described.copied {
            Some((bytes, _)) if !described.is_variadic => {
                assignment.pieces.push(piece(Place::Stack(start)));
                bytes.max(1)
            }
            _ if !described.is_variadic && count <= free.len() => {
                let registers = free.split_off(..count).unwrap_or_default();
                assignment.pieces.extend(registers.iter().map(|&it| piece(Place::Register(it))));
                0
            }
            _ => {
                let places = (start..).take(count).map(Place::Stack);
                assignment.pieces.extend(places.map(piece));
                count as u64
            }
        };
        assignment.stack_bytes += bytes.next_multiple_of(STACK_ALIGN);
    }
    assignment
}
