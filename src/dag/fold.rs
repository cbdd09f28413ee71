//! The simplifications that are made as each node is: constants, identities, and one order for
//! operands that commute. Each looks at most one level into the operands.

use super::{Comparison, Condition, Dag, Op, Payload, Value, ValueType};

impl Dag<'_> {
    /// Something simpler than the node with these parts, or a more usual form of it.
    #[inline]
    pub(super) fn fold(
        &self,
        op: Op,
        ty: ValueType,
        payload: Payload,
        operands: &[&Value],
    ) -> Option<Value> {
        if ty.is_vector()
            && let Some(folded) = self.fold_vector(op, ty, payload, operands)
        {
            return Some(folded);
        }
        match (op, payload, operands) {
            (Op::Part, Payload::Index(index), [whole]) => match whole.op() {
                Op::Join => Some(whole.operand(index as usize)),
                Op::Undef => Some(self.undef(ty)),
                _ => None,
            },
            (Op::SetCC | Op::SelectCC, Payload::Condition(condition), [a, b, choices @ ..]) => {
                self.fold_choice(ty, &Comparison((*a).clone(), condition, (*b).clone()), choices)
            }
            (Op::ExtractElement, _, [vector, index]) => self.fold_lane(vector, index),
            (Op::Bitcast, _, [a]) => self.fold_bitcast(ty, a),
            (Op::SignExtend | Op::ZeroExtend | Op::AnyExtend | Op::Truncate, _, [a]) => {
                self.fold_resize(op, ty, a)
            }
            (Op::Bswap, _, [a]) if ty.lane_bits() == 8 => Some((*a).clone()),
            (Op::Fshl, _, [a, b, count]) if a == b => Some(self.binary(Op::Rotl, a, count)),
            (Op::Fshr, _, [a, b, count]) if a == b => Some(self.binary(Op::Rotr, a, count)),
            (Op::BuildVector | Op::Merge | Op::Join | Op::Shuffle | Op::Target(_), ..) => None,
            (_, _, [a, b]) if !ty.is_float() => self.fold_binary(op, ty, a, b),
            _ => None,
        }
    }

    fn fold_binary(&self, op: Op, ty: ValueType, a: &Value, b: &Value) -> Option<Value> {
        use Op::*;
        let (left, Some(right)) = (a.number(), b.number()) else {
            return match op {
                _ if a.number().is_some() && op.is_commutative() => Some(self.binary(op, b, a)),
                Shl | Srl | Sra if a.number() == Some(0) => Some(a.clone()),
                Sub | Xor if a == b => Some(self.constant(ty, 0)),
                And | Or if a == b => Some(a.clone()),
                _ => None,
            };
        };
        if let Some(number) = left.and_then(|left| evaluate(op, ty, left, right)) {
            return Some(self.constant(ty, number));
        }
        self.fold_with_number(op, ty, a, right)
    }

    /// Simplifies an operation whose second operand is `right`, in each lane if it has several.
    #[inline]
    pub(super) fn fold_with_number(
        &self,
        op: Op,
        ty: ValueType,
        a: &Value,
        right: i64,
    ) -> Option<Value> {
        use Op::*;
        let bits = i64::from(ty.lane_bits());
        let is_narrow = bits <= 64;
        let log2 =
            (right as u64 & ty.mask()).is_power_of_two().then(|| right.trailing_zeros().into());
        let log2 = log2.filter(|_| is_narrow || right > 0);
        match (op, right, log2) {
            (Add | Sub | Or | Xor | Shl | Srl | Sra | Rotl | Rotr, 0, _) | (And, -1, _) => {
                Some(a.clone())
            }
            (SDiv, 1, _) => Some(a.clone()),
            (And | Mul | MulHiS | MulHiU, 0, _) | (Or, -1, _) => Some(self.constant(ty, right)),
            (Shl | Srl | Sra, count, _) if !(0..bits).contains(&count) => Some(self.undef(ty)),
            (Rotl | Rotr, count, _) if bits.count_ones() == 1 && !(0..bits).contains(&count) => {
                Some(self.with_number(op, a, count & (bits - 1)))
            }
            (Sub, ..) if is_narrow => Some(self.with_number(Add, a, right.wrapping_neg())),
            (Mul, _, Some(log2)) => Some(self.with_number(Shl, a, log2)),
            (UDiv, _, Some(log2)) => Some(self.with_number(Srl, a, log2)),
            (URem, _, Some(_)) => Some(self.with_number(And, a, right.wrapping_sub(1))),
            (Add | And | Or | Xor, ..) if a.op() == op => {
                let both = evaluate(op, ty, a.operand(1).splat_number()?, right)?;
                Some(self.with_number(op, &a.operand(0), both))
            }
            _ => None,
        }
    }

    fn fold_resize(&self, op: Op, ty: ValueType, a: &Value) -> Option<Value> {
        use Op::*;
        match (op, a.op(), a.number()) {
            (ZeroExtend, _, Some(number)) => {
                let unsigned = (number as u64 & a.ty().mask()) as i64;
                (unsigned >= 0).then(|| self.constant(ty, unsigned))
            }
            (_, _, Some(number)) => Some(self.constant(ty, number)),
            (AnyExtend | Truncate, Undef, _) => Some(self.undef(ty)),
            (Truncate, inner @ (SignExtend | ZeroExtend | AnyExtend), _)
            | (AnyExtend | SignExtend, inner @ (SignExtend | ZeroExtend), _)
            | (ZeroExtend, inner @ ZeroExtend, _) => Some(self.resize(inner, ty, &a.operand(0))),
            (Truncate | AnyExtend, Truncate | AnyExtend, _) => {
                Some(self.low_bits(ty, &a.operand(0)))
            }
            (ZeroExtend | AnyExtend, SetCC, _) if ty.is_scalar_int() && self.legality.holds(ty) => {
                Some(self.set_cc(ty, &Comparison::of(a)?))
            }
            _ => None,
        }
    }

    fn fold_bitcast(&self, ty: ValueType, a: &Value) -> Option<Value> {
        match a.op() {
            _ if a.ty() == ty => Some(a.clone()),
            Op::Undef => Some(self.undef(ty)),
            Op::Bitcast => Some(self.bitcast(ty, &a.operand(0))),
            Op::Constant | Op::ConstantFP if !ty.is_vector() && ty.bits() <= 64 => {
                let op = if ty.is_float() { Op::ConstantFP } else { Op::Constant };
                Some(self.intern(op, ty, a.payload(), None, &[]))
            }
            _ => None,
        }
    }

    fn fold_lane(&self, vector: &Value, index: &Value) -> Option<Value> {
        let position = index.number()?;
        match vector.op() {
            _ if !(0..vector.ty().lanes().into()).contains(&position) => {
                Some(self.undef(vector.ty().lane()))
            }
            Op::Undef => Some(self.undef(vector.ty().lane())),
            Op::BuildVector => Some(vector.operand(position as usize)),
            Op::InsertElement if vector.operand(2) == *index => Some(vector.operand(1)),
            _ => None,
        }
    }

    /// Folds a `SetCC`, which has no `choices`, or a `SelectCC`.
    fn fold_choice(&self, ty: ValueType, test: &Comparison, choices: &[&Value]) -> Option<Value> {
        let simpler = self.simplify_comparison(test);
        let Comparison(a, condition, b) = &simpler;
        let is_same = (a, *condition, b) == (&test.0, test.1, &test.2);
        match (self.decide(a, *condition, b), choices) {
            (_, [yes, no]) if yes == no => Some((*yes).clone()),
            (Some(holds), [yes, no]) => Some(Value::clone(if holds { yes } else { no })),
            (Some(holds), _) if ty.is_vector() => Some(self.constant(ty, -i64::from(holds))),
            (Some(holds), _) => Some(self.constant(ty, holds.into())),
            _ if is_same => None,
            (_, [yes, no]) => Some(self.select(&simpler, yes, no)),
            _ => Some(self.set_cc(ty, &simpler)),
        }
    }

    /// The outcome of a comparison, if it is plain to see.
    pub(super) fn decide(&self, a: &Value, condition: Condition, b: &Value) -> Option<bool> {
        match (a.number(), condition, b.number()) {
            _ if a == b => condition.holds(0, 0),
            (Some(a), _, Some(b)) => condition.holds(a, b),
            (_, Condition::Ult, Some(0)) => Some(false),
            (_, Condition::Uge, Some(0)) => Some(true),
            _ => None,
        }
    }

    /// Puts a constant on the right, and looks through tests of the outcome of other comparisons.
    pub(super) fn simplify_comparison(&self, test: &Comparison) -> Comparison {
        let Comparison(a, condition, b) = test;
        match (a.op(), *condition, b.number()) {
            (Op::Constant, _, None) => test.clone().swapped(),
            (Op::SetCC, Condition::Ne, Some(0)) if !a.ty().is_vector() => self.is_true(a),
            (Op::SetCC, Condition::Eq, Some(0)) if !a.ty().is_vector() => self.is_true(a).inverse(),
            _ => test.clone(),
        }
    }
}

/// What `op` makes of two constants, if that is defined and 64 bits hold it.
fn evaluate(op: Op, ty: ValueType, a: i64, b: i64) -> Option<i64> {
    let unsigned = |number: i64| number as u64 & ty.mask();
    let count = u32::try_from(b).ok().filter(|&count| count < ty.lane_bits().min(64));
    match op {
        Op::And => Some(a & b),
        Op::Or => Some(a | b),
        Op::Xor => Some(a ^ b),
        _ if ty.lane_bits() > 64 => None,
        Op::Add => Some(a.wrapping_add(b)),
        Op::Sub => Some(a.wrapping_sub(b)),
        Op::Mul => Some(a.wrapping_mul(b)),
        Op::SDiv => a.checked_div(b),
        Op::SRem => a.checked_rem(b),
        Op::UDiv => unsigned(a).checked_div(unsigned(b)).map(u64::cast_signed),
        Op::URem => unsigned(a).checked_rem(unsigned(b)).map(u64::cast_signed),
        Op::Shl => Some(a << count?),
        Op::Srl => Some((unsigned(a) >> count?) as i64),
        Op::Sra => Some(a >> count?),
        _ => None,
    }
}
