//! Rules for integer arithmetic, extension and comparison.

use super::Rules;
use super::known::is_small_int;
use crate::dag::{Comparison, Condition, Dag, Op, Replacement, Value, ValueType, Values};

pub(super) fn add_rules(rules: &mut Rules) {
    use Op::*;
    let folded = [
        Add,
        Sub,
        Mul,
        And,
        Or,
        Xor,
        Shl,
        Srl,
        Sra,
        SignExtend,
        ZeroExtend,
        AnyExtend,
        Truncate,
        Bitcast,
        SetCC,
        SelectCC,
        ExtractElement,
    ];
    rules
        .add("fold", &folded, fold)
        .add("redundant-mask", &[And], redundant_mask)
        .add("redundant-sign-extension", &[Sra], redundant_sign_extension)
        .add("extend-truncated", &[ZeroExtend, SignExtend], extend_truncated)
        .add("invert-comparison", &[Xor], invert_comparison)
        .add("negate-flag", &[SignExtend], negate_flag)
        .add("simplify-test", &[SetCC, SelectCC, BrCC], simplify_test)
        .add("compare-after-step", &[BrCC], compare_after_step)
        .add("scale-field", &[Shl], scale_field)
        .add("factor-product", &[Mul], factor_product)
        .add("select-constants", &[SelectCC], select_constants);
}

/// Folds a node whose operands have changed since it was made.
fn fold(dag: &Dag, node: &Value) -> Option<Replacement> {
    node.has_changed().then_some(())?;
    let operands: Values = node.operands().collect();
    let operands: smallvec::SmallVec<_, 4> = operands.iter().collect();
    dag.fold(node.op(), node.ty(), node.payload(), &operands).map(Replacement::from)
}

/// `x & mask` is `x`, where that clears only zeros.
fn redundant_mask(_: &Dag, node: &Value) -> Option<Replacement> {
    let (value, mask) = node.as_op_with_number(Op::And).filter(|_| is_small_int(node.ty()))?;
    (value.possible_ones() & !mask as u64 == 0).then(|| value.into())
}

/// `x << n >> n` is `x`, where that drops only copies of the sign.
fn redundant_sign_extension(_: &Dag, node: &Value) -> Option<Replacement> {
    let (shifted, back) = node.as_op_with_number(Op::Sra)?;
    let (value, count) = shifted.as_op_with_number(Op::Shl)?;
    (count == back && i64::from(value.sign_bits()) > count).then(|| value.into())
}

/// Extending a truncated value gives back the bits that were there, if they were such an extension.
fn extend_truncated(dag: &Dag, node: &Value) -> Option<Replacement> {
    let narrow = Some(node.operand(0)).filter(|narrow| narrow.op() == Op::Truncate)?;
    let wide = Some(narrow.operand(0)).filter(|wide| is_small_int(wide.ty()))?;
    let is_intact = match node.op() {
        Op::ZeroExtend => wide.possible_ones() <= narrow.ty().mask(),
        _ => wide.sign_bits() > wide.ty().bits() - narrow.ty().bits(),
    };
    is_intact.then(|| dag.resize(node.op(), node.ty(), &wide).into())
}

/// `!(a < b)` is `a >= b`.
fn invert_comparison(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (flag, mask) = node.as_op_with_number(Op::Xor)?;
    let inverts =
        flag.op() == Op::SetCC && flag.has_one_use() && mask as u64 & node.ty().mask() == 1;
    inverts.then(|| dag.set_cc(node.ty(), &dag.is_true(&flag).inverse()).into())
}

/// A bit that is sign-extended is zero less that bit.
fn negate_flag(dag: &Dag, node: &Value) -> Option<Replacement> {
    (node.operand_type(0) == ValueType::I1)
        .then(|| dag.neg(&dag.zext(node.ty(), &node.operand(0))).into())
}

/// Turns a test of a flag into the comparison behind it, and prefers comparisons with zero.
fn simplify_test(dag: &Dag, node: &Value) -> Option<Replacement> {
    let test = Comparison::of(node)?;
    let Comparison(a, condition, b) = &test;
    let simpler = match (a.op(), *condition, b.number()?) {
        (Op::SetCC, Condition::Eq | Condition::Ne, 0) | (Op::Constant, ..) => test.clone(),
        (_, Condition::Sgt, -1) => dag.compare_with(a, Condition::Sge, 0),
        (_, Condition::Slt, 1) => dag.compare_with(a, Condition::Sle, 0),
        (Op::Xor, Condition::Eq | Condition::Ne, 0) if a.has_one_use() => {
            Comparison(a.operand(0), *condition, a.operand(1))
        }
        (_, Condition::Eq | Condition::Ne, -1) if a.ty() == ValueType::I1 => {
            dag.compare_with(a, condition.inverse(), 0)
        }
        _ => return None,
    };
    Some(dag.with_comparison(node, &simpler).into())
}

/// A loop that tests its counter's old value can test the new one, and then needs only one register.
fn compare_after_step(dag: &Dag, node: &Value) -> Option<Replacement> {
    let Comparison(old, condition, limit) =
        Comparison::of(node).filter(|test| test.1.is_equality())?;
    let limit = limit.number().filter(|_| old.op() == Op::Register)?;
    let is_kept = |new: &Value| new.users().any(|user| user.op() == Op::Export);
    let new = old.users().find(|user| user.is_step() && is_kept(user))?;
    let limit = limit.wrapping_add(new.operand(1).number()?);
    Some(dag.with_comparison(node, &dag.compare_with(&new, condition, limit)).into())
}

/// `(x >> a & mask) << b` is `x >> (a - b) & (mask << b)`, unless an address can do the last shift.
fn scale_field(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (mut field, up) = node.as_op_with_number(Op::Shl).filter(|_| is_small_int(node.ty()))?;
    if field.op() == Op::ZeroExtend && field.has_one_use() {
        field = field.operand(0);
    }
    let (shifted, mask) = field.as_op_with_number(Op::And).filter(|_| field.has_one_use())?;
    let (value, down) = shifted.as_op_with_number(Op::Srl).filter(|_| shifted.has_one_use())?;
    let fits = (0..=down).contains(&up) && mask > 0 && mask.leading_zeros() as i64 > 32 + up;
    let keeps_bits = fits && (mask << up) as u64 <= field.ty().mask();
    (keeps_bits && !dag.target.scales_index_by(1 << up) && dag.target.scales_index_by(1)).then(
        || {
            let field =
                dag.with_number(Op::And, &dag.with_number(Op::Srl, &value, down - up), mask << up);
            dag.zext(node.ty(), &field).into()
        },
    )
}

/// `x * 24` is `x * 3 << 3`, where addresses can do the first product.
fn factor_product(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (value, factor @ 1..) = node.as_op_with_number(Op::Mul)? else { return None };
    let (odd, twos) = (factor >> factor.trailing_zeros(), factor.trailing_zeros());
    (twos > 0 && odd > 1 && dag.target.scales_index_by(odd as u64 - 1) && is_small_int(node.ty()))
        .then(|| {
            dag.with_number(Op::Shl, &dag.with_number(Op::Mul, &value, odd), twos.into()).into()
        })
}

/// A choice between two constants that differ by one is arithmetic on the flag.
fn select_constants(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (yes, no) = (node.operand(2).number()?, node.operand(3).number()?);
    let test = Comparison::of(node).filter(|_| dag.legality.holds(node.ty()))?;
    let (test, least) = match yes.checked_sub(no)? {
        1 => (test, no),
        -1 => (test.inverse(), yes),
        _ => return None,
    };
    Some(dag.with_number(Op::Add, &dag.set_cc(node.ty(), &test), least).into())
}
