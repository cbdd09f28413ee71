//! Operations in terms of simpler ones on the same types. These work on vectors too.

use super::{refuse, runtime};
use crate::dag::{Comparison, Condition, Dag, Op, Payload, Replacement, Value, ValueType, Values};

impl Dag<'_> {
    /// Does `node` with simpler operations. It is refused if there is no way to.
    pub fn expand(&self, node: &Value) -> Replacement {
        self.try_expand(node).map_or_else(|| refuse(self, node), Replacement::from)
    }

    /// Does `node` with simpler operations, if there is a way to.
    pub fn try_expand(&self, node: &Value) -> Option<Value> {
        use Op::*;
        let (op, ty) = (node.op(), node.ty());
        let operands: Values = node.operands().collect();
        let choose = |a: &Value, condition, b: &Value| {
            self.select(&Comparison(a.clone(), condition, b.clone()), a, b)
        };
        Some(match (op, &operands[..]) {
            (SMin, [a, b]) => choose(a, Condition::Slt, b),
            (SMax, [a, b]) => choose(a, Condition::Sgt, b),
            (UMin, [a, b]) => choose(a, Condition::Ult, b),
            (UMax, [a, b]) => choose(a, Condition::Ugt, b),
            (Abs, [a]) => self.negate_where(a, &self.sign_mask(a)),
            (UAddSat, [a, b]) => self.binary(Add, &self.binary(UMin, a, &self.not(b)), b),
            (USubSat, [a, b]) => self.binary(Sub, &self.binary(UMax, a, b), b),
            (SAddSat | SSubSat, [a, b]) => {
                let (result, overflow) =
                    self.signed_overflow(if op == SAddSat { Add } else { Sub }, a, b);
                let limit = self.binary(Xor, &self.sign_mask(&result), &self.sign_bit(ty));
                self.select(&overflow, &limit, &result)
            }
            (SDiv | SRem, [a, b]) => self.signed_division(op, a, b),
            (URem, [a, b]) => self.binary(Sub, a, &self.binary(Mul, &self.binary(UDiv, a, b), b)),
            (MulHiS | MulHiU, [a, b]) => self.high_product(op, a, b),
            (Rotl, [a, count]) => self.funnel(Fshl, a, a, count),
            (Rotr, [a, count]) => self.funnel(Fshr, a, a, count),
            (Fshl | Fshr, [high, low, count]) => self.funnel(op, high, low, count),
            (Ctpop | Ctlz | Cttz | CtlzNonZero | CttzNonZero, [a]) => self.count_bits(op, a),
            (Bswap, [a]) => self.swap_bytes(a),
            (BitReverse, [a]) => self.reverse_bits(a),
            (FNeg | FAbs | FCopySign, _) => self.change_sign(op, &operands),
            (FpToUi, [a]) if !ty.is_vector() => self.float_to_unsigned(ty, a),
            (UiToFp, [a]) if !ty.is_vector() => self.unsigned_to_float(ty, a),
            (FpToSi | SiToFp | FpExtend | FpRound, _) if !ty.is_vector() => {
                runtime::try_call(self, node)?
            }
            (ConstantFP, _) => {
                let Payload::Number(bits) = node.payload() else { return None };
                self.load_constant(ty, &bits.to_le_bytes()[..ty.bytes() as usize])
            }
            _ => return None,
        })
    }

    /// The result of the `Add` or `Sub` of signed integers, and the test for its overflow.
    pub fn signed_overflow(&self, op: Op, a: &Value, b: &Value) -> (Value, Comparison) {
        let result = self.binary(op, a, b);
        let second = self.binary(Op::Xor, if op == Op::Add { &result } else { a }, b);
        let signs = self.binary(Op::And, &self.binary(Op::Xor, &result, a), &second);
        (result, self.compare_with(&signs, Condition::Slt, 0))
    }

    /// `a`, negated where `mask` is all ones.
    fn negate_where(&self, a: &Value, mask: &Value) -> Value {
        self.binary(Op::Sub, &self.binary(Op::Xor, a, mask), mask)
    }

    fn signed_division(&self, op: Op, a: &Value, b: &Value) -> Value {
        let (unsigned, sign) = match op {
            Op::SDiv => (Op::UDiv, self.binary(Op::Xor, a, b)),
            _ => (Op::URem, a.clone()),
        };
        let magnitude = self.binary(unsigned, &self.unary(Op::Abs, a), &self.unary(Op::Abs, b));
        self.negate_where(&magnitude, &self.sign_mask(&sign))
    }

    fn high_product(&self, op: Op, a: &Value, b: &Value) -> Value {
        let (ty, bits) = (a.ty(), a.ty().lane_bits());
        let double = ty.with_lane(ValueType::int(2 * bits));
        if !self.legality.holds(ty)
            || self.legality.int_of_at_least(2 * bits).bits() <= self.legality.word().bits()
        {
            let extend = if op == Op::MulHiS { Op::SignExtend } else { Op::ZeroExtend };
            let product = self.binary(
                Op::Mul,
                &self.resize(extend, double, a),
                &self.resize(extend, double, b),
            );
            return self.low_bits(ty, &self.with_number(Op::Srl, &product, bits.into()));
        }
        if op == Op::MulHiS {
            let excess = |a, b| self.binary(Op::And, &self.sign_mask(a), b);
            let excess = self.binary(Op::Add, &excess(a, b), &excess(b, a));
            return self.binary(Op::Sub, &self.binary(Op::MulHiU, a, b), &excess);
        }
        // A word has no wider integer that does not come back here, so multiply its halves.
        let low =
            |value: &Value| self.with_number(Op::And, value, (ty.mask() >> (bits / 2)) as i64);
        let high = |value: &Value| self.with_number(Op::Srl, value, (bits / 2).into());
        let product_plus =
            |a: Value, b: Value, c: Value| self.binary(Op::Add, &self.binary(Op::Mul, &a, &b), &c);
        let first = product_plus(high(a), low(b), high(&self.binary(Op::Mul, &low(a), &low(b))));
        let second = product_plus(low(a), high(b), low(&first));
        self.binary(Op::Add, &product_plus(high(a), high(b), high(&first)), &high(&second))
    }

    fn funnel(&self, op: Op, high: &Value, low: &Value, count: &Value) -> Value {
        let bits = i64::from(high.ty().lane_bits());
        if bits == 1 {
            return if op == Op::Fshl { high } else { low }.clone();
        }
        let count = match count.joined_number().filter(|&it| it < u32::MAX) {
            Some(number) => self.constant(count.ty(), i64::from(number) % bits),
            _ if bits.count_ones() == 1 => self.with_number(Op::And, count, bits - 1),
            _ => self.with_number(Op::URem, count, bits),
        };
        let (near, toward, far, away) = match op {
            Op::Fshl => (high, Op::Shl, low, Op::Srl),
            _ => (low, Op::Srl, high, Op::Shl),
        };
        let incoming = match count.number() {
            Some(0) => return near.clone(),
            Some(count) => self.with_number(away, far, bits - count),
            // Two steps, since a shift by the whole width is undefined.
            None => {
                let rest = self.binary(Op::Sub, &self.constant(count.ty(), bits - 1), &count);
                self.binary(away, &self.with_number(away, far, 1), &rest)
            }
        };
        self.binary(Op::Or, &self.binary(toward, near, &count), &incoming)
    }

    /// For lanes of 8, 16, 32 or 64 bits.
    fn count_bits(&self, op: Op, a: &Value) -> Value {
        use Op::*;
        let (ty, bits) = (a.ty(), i64::from(a.ty().lane_bits()));
        let nonzero = if matches!(op, Ctlz | CtlzNonZero) { CtlzNonZero } else { CttzNonZero };
        let shifted = |value: &Value, count| self.with_number(Srl, value, count);
        let masked =
            |value: &Value, byte: i64| self.with_number(And, value, byte * 0x0101_0101_0101_0101);
        match op {
            Ctlz | Cttz if self.legality.allows(nonzero, ty) => {
                let is_zero = self.compare_with(a, Condition::Eq, 0);
                self.select(&is_zero, &self.constant(ty, bits), &self.unary(nonzero, a))
            }
            Ctlz | CtlzNonZero => {
                let smear = |value: Value, log2: u32| {
                    self.binary(Or, &value, &shifted(&value, 1_i64 << log2))
                };
                self.unary(Ctpop, &self.not(&(0..bits.ilog2()).fold(a.clone(), smear)))
            }
            Cttz | CttzNonZero => {
                self.unary(Ctpop, &self.binary(And, &self.not(a), &self.with_number(Add, a, -1)))
            }
            _ => {
                let pairs = self.binary(Sub, a, &masked(&shifted(a, 1), 0x55));
                let nibbles =
                    self.binary(Add, &masked(&pairs, 0x33), &masked(&shifted(&pairs, 2), 0x33));
                let bytes = masked(&self.binary(Add, &nibbles, &shifted(&nibbles, 4)), 0x0F);
                shifted(&self.with_number(Mul, &bytes, 0x0101_0101_0101_0101), bits - 8)
            }
        }
    }

    /// Exchanges each run of `width` bits with its neighbour, in lanes of at most 64.
    fn swap_runs(&self, a: Value, width: u32) -> Value {
        let lower = (u64::MAX / ((1 << width) + 1)) as i64;
        let up = self.with_number(Op::Shl, &self.with_number(Op::And, &a, lower), width.into());
        let down = self.with_number(Op::And, &self.with_number(Op::Srl, &a, width.into()), lower);
        self.binary(Op::Or, &up, &down)
    }

    fn swap_bytes(&self, a: &Value) -> Value {
        (3..a.ty().lane_bits().ilog2())
            .fold(a.clone(), |value, log2| self.swap_runs(value, 1 << log2))
    }

    fn reverse_bits(&self, a: &Value) -> Value {
        [4, 2, 1]
            .into_iter()
            .fold(self.unary(Op::Bswap, a), |value, width| self.swap_runs(value, width))
    }

    fn change_sign(&self, op: Op, operands: &[Value]) -> Value {
        let (ty, int) = (operands[0].ty(), operands[0].ty().to_int());
        let (bits, sign) = (self.bitcast(int, &operands[0]), self.sign_bit(int));
        let magnitude = || self.binary(Op::And, &bits, &self.not(&sign));
        let changed = match op {
            Op::FNeg => self.binary(Op::Xor, &bits, &sign),
            Op::FAbs => magnitude(),
            _ => self.binary(
                Op::Or,
                &magnitude(),
                &self.binary(Op::And, &self.bitcast(int, &operands[1]), &sign),
            ),
        };
        self.bitcast(ty, &changed)
    }

    /// A value too large for the signed conversion loses its top bit first.
    fn float_to_unsigned(&self, ty: ValueType, a: &Value) -> Value {
        let top = self.power_of_two(a.ty(), ty.bits() - 1);
        let small = self.node(Op::FpToSi, ty, &[a]);
        let large = self.node(Op::FpToSi, ty, &[&self.binary(Op::FSub, a, &top)]);
        let large = self.binary(Op::Xor, &large, &self.sign_bit(ty));
        self.select(&Comparison(a.clone(), Condition::FOlt, top), &small, &large)
    }

    /// A value too large for the signed conversion is halved, keeping its last bit for rounding.
    fn unsigned_to_float(&self, ty: ValueType, a: &Value) -> Value {
        let is_large = self.compare_with(a, Condition::Slt, 0);
        let half =
            self.binary(Op::Or, &self.with_number(Op::Srl, a, 1), &self.with_number(Op::And, a, 1));
        let converted = self.node(Op::SiToFp, ty, &[&self.select(&is_large, &half, a)]);
        self.select(&is_large, &self.binary(Op::FAdd, &converted, &converted), &converted)
    }

    /// Two to the power `exponent`, or infinity if floats of type `ty` do not reach that.
    pub fn power_of_two(&self, ty: ValueType, exponent: u32) -> Value {
        let (fraction, explicit_one) = ty.fraction_bits();
        let bias = ty.bias();
        let biased = u128::from((bias + exponent).min(2 * bias + 1));
        let bits = biased << fraction | u128::from(explicit_one) << (fraction - 1);
        self.constant_bits(ty, &[bits as u64, (bits >> 64) as u64])
    }
}
