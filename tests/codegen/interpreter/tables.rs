//! Legality tables of imagined processors, each of which takes the legaliser down other paths.

use unknot::dag::Op::*;
use unknot::dag::{Action, Legality, ValueType as T};

const INTEGER_VECTORS: [T; 4] = [T::V16I8, T::V8I16, T::V4I32, T::V2I64];
pub const VECTORS: [T; 6] = [T::V16I8, T::V8I16, T::V4I32, T::V2I64, T::V4F32, T::V2F64];

/// Registers for `word`, for `others`, and for no more; and nothing that calls the runtime.
fn with_registers(word: T, others: &[T]) -> Legality {
    let registers: Vec<_> = others.iter().chain([&word]).map(|&ty| (ty, 0)).collect();
    let mut table = Legality::new(word, &registers);
    table.set(&[SDiv, UDiv, SRem, URem, FpToSi, SiToFp], &[word], Action::Legal);
    table.set(&[FSqrt], &[T::F32, T::F64], Action::Legal);
    table
}

/// One size of integer, floats, and no vectors.
pub fn scalar() -> Legality {
    with_registers(T::I64, &[T::F32, T::F64])
}

/// Only integers of 16 bits.
pub fn narrow() -> Legality {
    with_registers(T::I16, &[])
}

/// Vectors that have the plain operations, and whose lanes move only one at a time.
pub fn without_shuffles() -> Legality {
    let mut table =
        with_registers(T::I64, &[&[T::I8, T::I16, T::I32, T::F32, T::F64], &VECTORS[..]].concat());
    table.set(
        &[SDiv, UDiv, SRem, URem, FpToSi, FpToUi, SiToFp, UiToFp],
        &[T::I8, T::I16, T::I32],
        Action::Promote,
    );
    table.set(&[Add, Sub, Mul, And, Or, Xor, Shl, Srl, Sra], &INTEGER_VECTORS, Action::Legal);
    table.set(&[SetCC, InsertElement, ExtractElement], &VECTORS, Action::Legal);
    table
}
