//! Integers that no register holds, as limbs: one wider register, or several words.

use super::{chain, memory, promote, refuse, runtime, shift};
use crate::dag::{Action, Comparison, Condition, Dag, Op, Replacement, Value, ValueType, Values};

/// The widest integers that are divided in line, a bit at a time.
const MAX_DIVISION_BITS: u32 = 1024;

/// Rewrites a scalar operation whose result or operands are such integers.
pub(super) fn split_integers(dag: &Dag, node: &Value) -> Replacement {
    use Op::*;
    let (op, ty, key) = (node.op(), node.ty(), dag.legality.key(node));
    match op {
        Constant => return constant(dag, ty, node.number().unwrap_or(0)).into(),
        SignExtend | ZeroExtend | AnyExtend | Truncate => {
            return resize(dag, op, ty, &node.operand(0)).into();
        }
        Bitcast => return dag.through_memory(ty, &node.operand(0)).into(),
        Load | ZextLoad | SextLoad => return memory::load_integer(dag, node),
        Store | TruncStore => return memory::store_integer(dag, node).into(),
        SetCC => {
            let flag = dag.legality.int_of_at_least(1);
            let test = Comparison::of(node).expect("the node compares");
            return resize(dag, ZeroExtend, ty, &dag.set_cc(flag, &test)).into();
        }
        _ if dag.legality.holds(key) => return refuse(dag, node),
        _ => {}
    }
    let whole = dag.legality.int_of_at_least(key.bits());
    if whole != key {
        return promote::promote(dag, node, whole);
    }
    if let Some(parts) = chain::compute(dag, node) {
        return dag.gather(Join, ty, &parts).into();
    }
    if let Some(call) = (dag.legality.action(op, key) == Action::Call)
        .then(|| runtime::try_call(dag, node))
        .flatten()
    {
        return call.into();
    }
    let operands: smallvec::SmallVec<Values, 2> = node.operands().map(|it| it.parts()).collect();
    let parts = match (op, &operands[..]) {
        (And | Or | Xor, [a, b]) => a.iter().zip(b).map(|(a, b)| dag.binary(op, a, b)).collect(),
        (Add | Sub, [a, b]) => add(dag, op, a, b),
        (Mul, [a, b]) => multiply(dag, a, b),
        (Shl | Srl | Sra, [a, count]) => shift::shift(dag, op, a, count),
        (Bswap | BitReverse, [a]) => a.iter().rev().map(|limb| dag.unary(op, limb)).collect(),
        (Ctpop | Ctlz | CtlzNonZero | Cttz | CttzNonZero, [a]) => {
            return count_bits(dag, op, ty, a).into();
        }
        (FpToSi | FpToUi | SiToFp | UiToFp, _) => return runtime::call(dag, node).into(),
        (UDiv | URem, _) if ty.bits() <= MAX_DIVISION_BITS => return divide(dag, node).into(),
        (UDiv | URem, _) => return refuse(dag, node),
        _ => return dag.expand(node),
    };
    dag.gather(Join, ty, &parts).into()
}

fn constant(dag: &Dag, ty: ValueType, number: i64) -> Value {
    let (limb, count) = dag.legality.parts(ty);
    let part = |index: u32| dag.constant(limb, number >> (index * limb.bits()).min(63));
    dag.gather(Op::Join, ty, &(0..count).map(part).collect::<Values>())
}

/// Extends or truncates `value` to `ty`.
fn resize(dag: &Dag, op: Op, ty: ValueType, value: &Value) -> Value {
    let (limb, count) = dag.legality.registers(ty);
    let mut parts = value.parts();
    let from = parts[0].ty();
    let unused = from.bits() * parts.len() as u32 - value.ty().bits();
    let top = parts.pop().expect("a value has a limb");
    // The top limb's unused bits are filled in at the new width, where that takes no more work.
    let top = match op {
        _ if unused == 0 && from != limb => {
            dag.resize(if op == Op::Truncate { Op::AnyExtend } else { op }, limb, &top)
        }
        Op::ZeroExtend => {
            dag.zext(limb, &dag.with_number(Op::And, &top, (from.mask() >> unused) as i64))
        }
        Op::SignExtend => {
            let unused = i64::from(unused + limb.bits() - from.bits());
            dag.with_number(
                Op::Sra,
                &dag.with_number(Op::Shl, &dag.low_bits(limb, &top), unused),
                unused,
            )
        }
        _ => dag.low_bits(limb, &top),
    };
    let filler = (parts.len() + 1 < count as usize).then(|| match op {
        Op::SignExtend => dag.sign_mask(&top),
        _ => dag.constant(limb, 0),
    });
    let parts = parts.iter().map(|part| dag.low_bits(limb, part)).chain([top]);
    let parts: Values = parts.chain(filler.into_iter().cycle()).take(count as usize).collect();
    if ty == limb { parts[0].clone() } else { dag.gather(Op::Join, ty, &parts) }
}

/// Adds or subtracts, with each carry found by a comparison.
fn add(dag: &Dag, op: Op, a: &[Value], b: &[Value]) -> Values {
    let ty = a[0].ty();
    let step = |a: &Value, b: &Value| {
        let result = dag.binary(op, a, b);
        let (less, more) = if op == Op::Add { (&result, a) } else { (a, b) };
        let carry = dag.set_cc(ty, &Comparison(less.clone(), Condition::Ult, more.clone()));
        (result, carry)
    };
    let mut carry = dag.constant(ty, 0);
    let limb = |(a, b)| {
        let (partial, first) = step(a, b);
        let (result, second) = step(&partial, &carry);
        carry = dag.binary(Op::Or, &first, &second);
        result
    };
    a.iter().zip(b).map(limb).collect()
}

/// Long multiplication.
fn multiply(dag: &Dag, a: &[Value], b: &[Value]) -> Values {
    let mut sum: Values = a.iter().map(|_| dag.constant(a[0].ty(), 0)).collect();
    for (row, factor) in b.iter().enumerate() {
        for (op, start) in [(Op::Mul, row), (Op::MulHiU, row + 1)] {
            let terms: Values =
                a[..a.len() - start].iter().map(|limb| dag.binary(op, limb, factor)).collect();
            if !terms.is_empty() {
                let added = add(dag, Op::Add, &sum[start..], &terms);
                sum[start..].clone_from_slice(&added);
            }
        }
    }
    sum
}

/// Long division of unsigned integers.
fn divide(dag: &Dag, node: &Value) -> Value {
    let ty = node.ty();
    let (mut quotient, divisor) = (node.operand(0), node.operand(1));
    let mut remainder = dag.constant(ty, 0);
    for _ in 0..ty.bits() {
        let top = dag.with_number(Op::Srl, &quotient, i64::from(ty.bits()) - 1);
        let grown = dag.binary(Op::Or, &dag.with_number(Op::Shl, &remainder, 1), &top);
        let fits = Comparison(grown.clone(), Condition::Uge, divisor.clone());
        remainder = dag.select(&fits, &dag.binary(Op::Sub, &grown, &divisor), &grown);
        quotient = dag.binary(
            Op::Or,
            &dag.with_number(Op::Shl, &quotient, 1),
            &dag.zext(ty, &dag.flag(&fits)),
        );
    }
    if node.op() == Op::UDiv { quotient } else { remainder }
}

fn count_bits(dag: &Dag, op: Op, ty: ValueType, limbs: &[Value]) -> Value {
    let counter = dag.legality.int_of_at_least(ty.bits().ilog2() + 1);
    let count = |op, limb: &Value| dag.zext(counter, &dag.unary(op, limb));
    let total = if op == Op::Ctpop {
        limbs
            .iter()
            .fold(dag.constant(counter, 0), |sum, limb| dag.binary(Op::Add, &sum, &count(op, limb)))
    } else {
        let mut from_far_end: Vec<_> = limbs.iter().collect();
        let op = if matches!(op, Op::Ctlz | Op::CtlzNonZero) {
            Op::CtlzNonZero
        } else {
            Op::CttzNonZero
        };
        if op == Op::CttzNonZero {
            from_far_end.reverse();
        }
        let mut nearer_bits = i64::from(ty.bits());
        from_far_end.into_iter().fold(dag.constant(counter, nearer_bits), |farther, limb| {
            nearer_bits -= i64::from(limb.ty().bits());
            let here = dag.with_number(Op::Add, &count(op, limb), nearer_bits);
            dag.select(&dag.compare_with(limb, Condition::Ne, 0), &here, &farther)
        })
    };
    dag.zext(ty, &total)
}

/// The same test, on single words.
pub(super) fn compare(dag: &Dag, test: Comparison) -> Comparison {
    use Condition::*;
    let (a, condition, b) = (test.0.parts(), test.1, test.2.parts());
    let (top, word) = (a.len() - 1, a[0].ty());
    let on_limb =
        |index: usize, condition| Comparison(a[index].clone(), condition, b[index].clone());
    let lower_limbs_are = |number| b[..top].iter().all(|limb| limb.number() == Some(number));
    match condition.unsigned() {
        Ult | Uge if lower_limbs_are(0) => return on_limb(top, condition),
        Ugt | Ule if lower_limbs_are(-1) => return on_limb(top, condition),
        _ => {}
    }
    if let Some(chained) = chain::compare(dag, &test) {
        return chained;
    }
    if condition.is_equality() {
        let differences = a.iter().zip(&b).map(|(a, b)| dag.binary(Op::Xor, a, b));
        let any =
            differences.fold(dag.constant(word, 0), |any, next| dag.binary(Op::Or, &any, &next));
        return dag.compare_with(&any, condition, 0);
    }
    let lowest = dag.set_cc(word, &on_limb(0, condition.unsigned()));
    dag.is_true(&(1..=top).fold(lowest, |lower, index| {
        let here = on_limb(index, if index == top { condition } else { condition.unsigned() });
        dag.select(&on_limb(index, Eq), &lower, &dag.set_cc(word, &here))
    }))
}
