//! The LP64D calling convention, for arguments as the IR has them: the front end has already
//! classified C's structures.

use super::frame::STACK_ALIGN;
use super::td::*;
use crate::dag::{Assignment, Dag, Op, Parameter, Piece, Place, SavedRegister, Value, ValueType};
use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::machine::{Frame, PhysReg, Slot};

pub(super) const CALLEE_SAVED: &[PhysReg] = &[
    S0, S1, S2, S3, S4, S5, S6, S7, S8, S9, S10, S11, FS0, FS1, FS2, FS3, FS4, FS5, FS6, FS7, FS8,
    FS9, FS10, FS11,
];
pub(super) const CALLER_SAVED: &[PhysReg] = &[
    A0, A1, A2, A3, A4, A5, A6, A7, T0, T1, T2, T3, T4, T5, FA0, FA1, FA2, FA3, FA4, FA5, FA6, FA7,
    FT0, FT1, FT2, FT3, FT4, FT5, FT6, FT7, FT8, FT9, FT10, FT11,
];

const GENERAL_ARGUMENTS: &[PhysReg] = &[A0, A1, A2, A3, A4, A5, A6, A7];
const FLOAT_ARGUMENTS: &[PhysReg] = &[FA0, FA1, FA2, FA3, FA4, FA5, FA6, FA7];

/// The size of a general register, and of a piece on the stack.
pub(super) const PIECE_BYTES: u64 = 8;

/// Refuses a module whose functions expect to be called in another way.
pub(super) fn check(module: &Module) -> Result<(), Diagnostic> {
    if module.flag("target-abi").string().is_some_and(|abi| *abi != *b"lp64d") {
        let offset = module.source().text().rfind("!\"target-abi\"").unwrap_or(0);
        return Err(module.error(offset, "only the LP64D ABI is supported; use `-mabi=lp64d`"));
    }
    Ok(())
}

pub(super) fn assign_arguments(arguments: &[Parameter]) -> Assignment {
    assign(arguments, GENERAL_ARGUMENTS, FLOAT_ARGUMENTS)
}

pub(super) fn assign_results(results: &[Parameter]) -> Option<Assignment> {
    Some(assign(results, &GENERAL_ARGUMENTS[..2], &FLOAT_ARGUMENTS[..2]))
        .filter(|assignment| assignment.stack_bytes == 0 && assignment.by_address.is_empty())
}

/// Whatever gets no floating-point register travels as an integer, vectors too.
fn assign(parameters: &[Parameter], mut general: &[PhysReg], mut floats: &[PhysReg]) -> Assignment {
    let mut assignment = Assignment::default();
    for (parameter, described) in parameters.iter().enumerate() {
        let Parameter { ty, copied, is_variadic, .. } = *described;
        if matches!(ty, ValueType::F16 | ValueType::F32 | ValueType::F64)
            && !is_variadic
            && let Some(&reg) = floats.split_off_first()
        {
            let ty = ValueType::float(ty.bits().max(32));
            assignment.pieces.push(Piece { parameter, ty, place: Place::Register(reg) });
            continue;
        }
        let count = match ty.bits().div_ceil(64) {
            count @ ..=2 if copied.is_none() => count,
            _ => {
                assignment.by_address.push(parameter);
                1
            }
        };
        // A pair is aligned in memory, and so in registers that `va_arg` will find in memory.
        if count == 2 {
            general = &general[if is_variadic { general.len() % 2 } else { 0 }..];
            if general.is_empty() {
                assignment.stack_bytes = assignment.stack_bytes.next_multiple_of(2 * PIECE_BYTES);
            }
        }
        for _ in 0..count {
            let (ty, place) = match general.split_off_first() {
                Some(&reg) if is_valid_word(described) => (ValueType::I32, Place::Register(reg)),
                Some(&reg) => (ValueType::I64, Place::Register(reg)),
                None => {
                    assignment.stack_bytes += PIECE_BYTES;
                    (ValueType::I64, Place::Stack(assignment.stack_bytes - PIECE_BYTES))
                }
            };
            assignment.pieces.push(Piece { parameter, ty, place });
        }
    }
    assignment
}

/// Whether both sides know that the upper 32 bits of its register copy the bit below them.
fn is_valid_word(parameter: &Parameter) -> bool {
    parameter.ty.is_scalar_int()
        && match parameter.extension {
            Op::SignExtend => parameter.ty.bits() <= 32,
            Op::ZeroExtend => parameter.ty.bits() < 32,
            _ => false,
        }
}

/// The argument registers after those in `fixed`, and the bytes that they take.
fn spare_registers(fixed: &Assignment) -> (&'static [PhysReg], u64) {
    let spare = &GENERAL_ARGUMENTS[fixed.registers_in(A0.bank())..];
    (spare, spare.len() as u64 * PIECE_BYTES)
}

/// They go just below the arguments on the stack, so that a `va_list` is one address.
pub(super) fn variadic_registers(fixed: &Assignment, frame: &mut Frame) -> Vec<SavedRegister> {
    let (spare, bytes) = spare_registers(fixed);
    frame.below_arguments = bytes.next_multiple_of(STACK_ALIGN);
    let save =
        |(&reg, offset)| SavedRegister { reg, ty: ValueType::I64, place: (Slot::INCOMING, offset) };
    spare.iter().zip((-(bytes as i64)..).step_by(PIECE_BYTES as usize)).map(save).collect()
}

pub(super) fn va_start(dag: &Dag, node: &Value) -> Value {
    let fixed = dag.parameters.borrow();
    dag.start_pointer_list(node, fixed.stack_bytes as i64 - spare_registers(&fixed).1 as i64)
}
