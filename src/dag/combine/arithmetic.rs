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
        .add("select-constants", &[SelectCC], select_constants);
}

/// Folds a node whose operands have changed since it was made.
fn fold(dag: &Dag, node: &Value) -> Option<Replacement> {
    node.has_changed().then_some(())?;
    let operands: Values = node.operands().collect();
    let operands: smallvec::SmallVec<[_; 4]> = operands.iter().collect();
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
