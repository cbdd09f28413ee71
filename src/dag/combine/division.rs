//! Division by constants, as multiplication (Granlund and Montgomery, 1994).

use super::Rules;
use super::known::is_small_int;
use crate::dag::{Dag, Op, Replacement, Value};

pub(super) fn add_rules(rules: &mut Rules) {
    rules
        .add("remainder-from-quotient", &[Op::SRem, Op::URem], remainder_from_quotient)
        .add("unsigned-division-by-constant", &[Op::UDiv], unsigned_by_constant)
        .add("signed-division-by-constant", &[Op::SDiv], signed_by_constant);
}

/// The divisor of `node`, if it is a constant that the rules here deal with.
fn constant_divisor(node: &Value) -> Option<i64> {
    let lane = node.ty().lane();
    node.operand(1)
        .splat_number()
        .filter(|&divisor| divisor != 0 && is_small_int(lane) && lane.bits() >= 8)
}

/// `a % b` is `a - a / b * b`, where the quotient is cheap or is needed anyway.
fn remainder_from_quotient(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (a, b) = (node.operand(0), node.operand(1));
    let divide = if node.op() == Op::SRem { Op::SDiv } else { Op::UDiv };
    let is_worthwhile =
        constant_divisor(node).is_some() || dag.existing(divide, node.ty(), &[&a, &b]).is_some();
    is_worthwhile.then(|| {
        dag.binary(Op::Sub, &a, &dag.binary(Op::Mul, &dag.binary(divide, &a, &b), &b)).into()
    })
}

/// The bits of `a * factor` from `shift` places above the width of `a`. The factor is unsigned.
fn product_above(dag: &Dag, a: &Value, is_signed: bool, factor: u64, shift: u32) -> Value {
    let (ty, word) = (a.ty(), dag.legality.word());
    let (extend, high, shift_op) = if is_signed {
        (Op::SignExtend, Op::MulHiS, Op::Sra)
    } else {
        (Op::ZeroExtend, Op::MulHiU, Op::Srl)
    };
    if !ty.is_vector() && 2 * ty.bits() <= word.bits() {
        let product = dag.with_number(Op::Mul, &dag.resize(extend, word, a), factor as i64);
        return dag.low_bits(ty, &dag.with_number(shift_op, &product, (ty.bits() + shift).into()));
    }
    let mut high = dag.with_number(high, a, factor as i64);
    if is_signed && ty.wrap(factor as i64) < 0 {
        high = dag.binary(Op::Add, &high, a);
    }
    dag.with_number(shift_op, &high, shift.into())
}

/// The least `shift`, with its factor, for which `n * factor >> (bits + shift)` is `n / divisor`
/// for all `n` below two to the power `range`. The factor may need one bit more than `bits`.
fn reciprocal(divisor: u64, bits: u32, range: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let candidate = |shift: u32| {
        let below_power = u128::MAX >> (128 - bits - shift);
        let excess = divisor - 1 - below_power % divisor;
        (excess <= 1 << (bits + shift - range)).then_some((below_power / divisor + 1, shift))
    };
    (0..=bits).find_map(candidate).expect("the shift that reaches the divisor is exact enough")
}

fn unsigned_by_constant(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (a, ty) = (node.operand(0), node.ty().lane());
    let divisor =
        Some(constant_divisor(node)? as u64 & ty.mask()).filter(|&divisor| divisor > 1)?;
    let range = (64 - a.possible_ones().leading_zeros()).max(1);
    let fits = |(factor, shift): (u128, u32)| {
        (factor >> ty.bits() == 0 && shift < ty.bits()).then_some((factor as u64, shift))
    };
    let (factor, shift) = reciprocal(divisor, ty.bits(), range);
    if let Some((factor, shift)) = fits((factor, shift)) {
        return Some(product_above(dag, &a, false, factor, shift).into());
    }
    // Dividing by the even part first narrows the range enough.
    let zeros = divisor.trailing_zeros();
    if zeros > 0
        && divisor >> zeros > 1
        && let Some((factor, shift)) =
            fits(reciprocal(divisor >> zeros, ty.bits(), ty.bits() - zeros))
    {
        return Some(
            product_above(dag, &dag.with_number(Op::Srl, &a, zeros.into()), false, factor, shift)
                .into(),
        );
    }
    // The factor's top bit adds `a` itself. Averaging does that without overflow.
    (factor >> ty.bits() == 1).then(|| {
        let low = product_above(dag, &a, false, factor as u64 & ty.mask(), 0);
        let half_way = dag.with_number(Op::Srl, &dag.binary(Op::Sub, &a, &low), 1);
        dag.with_number(Op::Srl, &dag.binary(Op::Add, &half_way, &low), i64::from(shift) - 1).into()
    })
}

fn signed_by_constant(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (a, divisor, bits) = (node.operand(0), constant_divisor(node)?, node.ty().lane_bits());
    let magnitude = divisor.unsigned_abs();
    let quotient = if magnitude == 1 {
        a
    } else if magnitude.is_power_of_two() {
        let log2 = i64::from(magnitude.ilog2());
        let rounding = dag.with_number(Op::Srl, &dag.sign_mask(&a), i64::from(bits) - log2);
        dag.with_number(Op::Sra, &dag.binary(Op::Add, &a, &rounding), log2)
    } else {
        let (factor, shift) = reciprocal(magnitude, bits, bits - 1);
        dag.binary(Op::Sub, &product_above(dag, &a, true, factor as u64, shift), &dag.sign_mask(&a))
    };
    Some(if divisor < 0 { dag.neg(&quotient) } else { quotient }.into())
}

impl Dag<'_> {
    /// The signed quotient of `a` by a constant `b` that divides it exactly: a shift, and a product
    /// with the inverse of the odd part.
    pub(in crate::dag) fn divide_exactly(&self, a: &Value, b: &Value) -> Option<Value> {
        let divisor =
            b.splat_number().filter(|&divisor| divisor != 0 && is_small_int(a.ty().lane()))?;
        let odd = divisor >> divisor.trailing_zeros();
        // Each of Newton's steps doubles the number of right bits, which starts at three.
        let inverse = (0..5)
            .fold(odd, |guess, _| guess.wrapping_mul(2_i64.wrapping_sub(odd.wrapping_mul(guess))));
        Some(self.with_number(
            Op::Mul,
            &self.with_number(Op::Sra, a, divisor.trailing_zeros().into()),
            inverse,
        ))
    }
}
