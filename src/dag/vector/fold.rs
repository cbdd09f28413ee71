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
        self.fold_with_number(op, ty, a, number).or_else(|| {
            let inner = (matches!(op, Shl | Srl | Sra) && a.op() == op).then(|| a.operand(1))?;
            let bits = i64::from(ty.lane_bits());
            Some(match inner.splat_number()? + number {
                total if total >= bits && op != Sra => self.constant(ty, 0),
                total => self.with_number(op, &a.operand(0), total.min(bits - 1)),
            })
        })
    }
}
