//! The simplifications that are made as each vector is.

use smallvec::SmallVec;

use super::Pieces;
use crate::dag::{Dag, Op, Payload, Value, ValueType, Values};

impl Dag<'_> {
    /// Something simpler than the vector with these parts.
    pub(in crate::dag) fn fold_vector(
        &self,
        op: Op,
        ty: ValueType,
        payload: Payload,
        operands: &[&Value],
    ) -> Option<Value> {
        use Op::*;
        match (op, payload, operands) {
            (BuildVector, ..) => operands.iter().all(|it| it.op() == Undef).then(|| self.undef(ty)),
            (Part, Payload::Index(index), [mask]) if mask.ty().is_mask() && mask.op() == Join => {
                let pieces = Pieces::of(mask)?.resize(self, AnyExtend, ty.lane_bits());
                Some(pieces.values[index as usize].clone())
            }
            (InsertElement, _, [vector, lane, index]) => match index.number()? {
                index if !(0..ty.lanes().into()).contains(&index) => Some(self.undef(ty)),
                index => (vector.op() == Undef).then(|| {
                    self.build_vector(ty, |at| match i64::from(at) == index {
                        true => Value::clone(lane),
                        false => self.undef(ty.lane()),
                    })
                }),
            },
            _ if ty.lane_bits() > 64 => None,
            (Bitcast, _, [a]) if ty.has_byte_lanes() => {
                Some(self.vector_from_bytes(ty, &a.constant_bytes()?))
            }
            (VSelect, _, [mask, yes, no]) => {
                let chosen =
                    |(index, &bit)| Some((Value::clone(if bit == 0 { no } else { yes }), index));
                let lanes: super::Lanes = (0..).zip(&mask.constant_lanes()?).map(chosen).collect();
                Some(self.permute(ty, &lanes))
            }
            _ if ty.is_float() => None,
            (Add | Sub, _, [a, b]) if ty.is_mask() => Some(self.binary(Xor, a, b)),
            (Mul, _, [a, b]) if ty.is_mask() => Some(self.binary(And, a, b)),
            (Add | Sub | Mul | And | Or | Xor | Shl | Srl | Sra | UDiv | URem, _, [a, b]) => {
                self.fold_lanes(op, ty, payload, operands).or_else(|| self.fold_splat(op, a, b))
            }
            (SignExtend | ZeroExtend | AnyExtend | Truncate | SetCC, ..) => {
                self.fold_lanes(op, ty, payload, operands)
            }
            _ => None,
        }
    }

    /// Does an operation on constant integers.
    fn fold_lanes(
        &self,
        op: Op,
        ty: ValueType,
        payload: Payload,
        operands: &[&Value],
    ) -> Option<Value> {
        let from = Some(operands[0].ty().lane()).filter(|from| !from.is_float())?;
        let numbers: SmallVec<_, 2> =
            operands.iter().map(|it| it.constant_lanes()).collect::<Option<_>>()?;
        let lane = |index: usize| {
            let lanes: Values = numbers.iter().map(|it| self.constant(from, it[index])).collect();
            let lanes: SmallVec<_, 2> = lanes.iter().collect();
            let result = if op == Op::SetCC { ValueType::I1 } else { ty.lane() };
            let folded = self.fold(op, result, payload, &lanes)?;
            Some(self.constant(ty.lane(), folded.number().or(folded.is_undefined().then_some(0))?))
        };
        let lanes: Values = (0..ty.lanes() as usize).map(lane).collect::<Option<_>>()?;
        Some(self.gather(Op::BuildVector, ty, &lanes))
    }

    /// Simplifies an operation that has the same constant in each lane of an operand.
    fn fold_splat(&self, op: Op, a: &Value, b: &Value) -> Option<Value> {
        use Op::*;
        if op.is_commutative() && b.constant_lanes().is_none() && a.constant_lanes().is_some() {
            return Some(self.binary(op, b, a));
        }
        let (ty, number) = (a.ty(), b.splat_number()?);
        let bits = i64::from(ty.lane_bits());
        let log2 = (number as u64 & ty.mask()).is_power_of_two().then(|| number.trailing_zeros());
        let inner = || (a.op() == op).then(|| a.operand(1).splat_number()).flatten();
        Some(match (op, number, log2) {
            (Add | Sub | Or | Xor | Shl | Srl | Sra, 0, _) | (And, -1, _) => a.clone(),
            (And | Mul, 0, _) | (Or, -1, _) => self.constant(ty, number),
            (Shl | Srl | Sra, count, _) if !(0..bits).contains(&count) => self.undef(ty),
            (Mul, _, Some(log2)) => self.with_number(Shl, a, log2.into()),
            (UDiv, _, Some(log2)) => self.with_number(Srl, a, log2.into()),
            (URem, _, Some(_)) => self.with_number(And, a, number.wrapping_sub(1)),
            (And, ..) => self.with_number(And, &inner().map(|_| a.operand(0))?, inner()? & number),
            (Xor, ..) => self.with_number(Xor, &inner().map(|_| a.operand(0))?, inner()? ^ number),
            (Shl | Srl | Sra, count, _) => match inner()? + count {
                total if total >= bits && op != Sra => self.constant(ty, 0),
                total => self.with_number(op, &a.operand(0), total.min(bits - 1)),
            },
            _ => return None,
        })
    }
}
