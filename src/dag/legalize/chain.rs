//! Integers of several limbs, on a target that passes carries from limb to limb.
//!
//! A carry never outlives its instruction: each operation is one pseudo-instruction on all the limbs
//! that matter, which [`Lowering::chain_opcode`](crate::dag::Lowering::chain_opcode) names.

use crate::dag::{Comparison, Dag, Op, Output, Value, Values};
use crate::machine::Operand;

/// The limbs of the result of `node`, whose operands are joins, if the target has a chain for it.
pub(super) fn compute(dag: &Dag, node: &Value) -> Option<Values> {
    use Op::*;
    let operands: smallvec::SmallVec<Values, 3> = node.operands().map(|it| it.parts()).collect();
    let (op, count) = (node.op(), operands.first()?.len());
    let bits = node.ty().bits();
    dag.target
        .chain_opcode(if matches!(op, Rotl | Rotr | Fshl | Fshr) { Shl } else { op }, count)?;
    let zeros = || zeros(dag, count);
    let rotation = |amount: &[Value]| {
        let amount = Some(small_number(amount)? % bits);
        amount.map(|amount| if matches!(op, Rotl | Fshl) { bits - amount } else { amount })
    };
    match (op, &operands[..]) {
        (Add | Sub, [a, b]) => add(dag, op, a, b),
        (Mul, [a, b]) => narrowed(dag, op, a, b, significant(a) + significant(b)),
        (SDiv | SRem, [a, b]) if significant(a).max(significant(b)) == count => {
            binary(dag, op, a, b)
        }
        (UDiv | SDiv, [a, b]) => narrowed(dag, UDiv, a, b, significant(a).max(significant(b))),
        (URem | SRem, [a, b]) => {
            let mut rest = narrowed(dag, URem, a, b, significant(a).max(significant(b)))?;
            rest[significant(b)..].clone_from_slice(&zeros()[significant(b)..]);
            Some(rest)
        }
        (Shl | Srl | Sra, [a, amount]) => match small_number(amount).filter(|&it| it < bits) {
            Some(amount) if op == Shl => {
                window(dag, Srl, &[&zeros()[..], a].concat(), bits - amount, count)
            }
            Some(amount) => window(dag, op, a, amount, count),
            None if op == Srl && amount[0].number().is_none() => {
                let low = shift(dag, op, &a[..significant(a).max(1)], &amount[0])?;
                Some(low.into_iter().chain(zeros()).take(count).collect())
            }
            None => shift(dag, op, a, &amount[0]),
        },
        (Rotl | Rotr, [a, amount]) => {
            window(dag, Srl, &[&a[..], a].concat(), rotation(amount)?, count)
        }
        (Fshl | Fshr, [high, low, amount]) => {
            window(dag, Srl, &[&low[..], high].concat(), rotation(amount)?, count)
        }
        _ => None,
    }
}

/// The same test, on one limb or on the outcome of a chain.
pub(super) fn compare(dag: &Dag, Comparison(a, condition, b): &Comparison) -> Option<Comparison> {
    let (a, b) = (a.parts(), b.parts());
    let opcode = dag.target.chain_opcode(Op::SetCC, a.len())?;
    let count = a.iter().zip(&b).rposition(|(a, b)| a != b).unwrap_or(0) + 1;
    let condition = if count < a.len() { condition.unsigned() } else { *condition };
    if count == 1 {
        return Some(Comparison(a[0].clone(), condition, b[0].clone()));
    }
    let condition = Output::Operand(Operand::Imm(condition as i64));
    let operands = [condition].into_iter().chain(reads([&a[..count], &b[..count]]));
    Some(dag.is_true(&dag.instruction(&dag.entry(), opcode, 1, operands).0[0]))
}

/// Chooses between two lists of limbs with one test of single words.
pub(super) fn select(dag: &Dag, test: &Comparison, yes: &[Value], no: &[Value]) -> Option<Values> {
    let is_word = |value: &Value| value.ty() == dag.legality.word();
    let opcode = dag.target.chain_opcode(Op::SelectCC, yes.len()).filter(|_| is_word(&yes[0]))?;
    let differing = yes.iter().cloned().zip(no.iter().cloned()).filter(|(yes, no)| yes != no);
    let (if_true, if_false): (Values, Values) = differing.unzip();
    let Comparison(a, condition, b) = test.clone();
    let condition = Output::Operand(Operand::Imm(condition as i64));
    let operands = [condition].into_iter().chain(reads([&[a, b], &if_true, &if_false]));
    let mut chosen = dag.instruction(&dag.entry(), opcode, if_true.len(), operands).0.into_iter();
    let limb = |(yes, no): (&Value, _)| if yes == no { Some(yes.clone()) } else { chosen.next() };
    yes.iter().zip(no).map(limb).collect()
}

fn reads<const N: usize>(lists: [&[Value]; N]) -> Vec<Output> {
    lists.into_iter().flatten().cloned().map(Output::Value).collect()
}

fn zeros(dag: &Dag, count: usize) -> Values {
    std::iter::repeat_n(dag.constant(dag.legality.word(), 0), count).collect()
}

fn is_zero(limb: &Value) -> bool {
    limb.number() == Some(0)
}

/// The number of limbs, less those at the top that are known to be zero.
fn significant(limbs: &[Value]) -> usize {
    limbs.iter().rposition(|limb| !is_zero(limb)).map_or(0, |top| top + 1)
}

/// The value of a constant that its first limb holds.
fn small_number(limbs: &[Value]) -> Option<u32> {
    let number = limbs[0].number().filter(|_| significant(limbs) <= 1)?;
    (number as u64 & limbs[0].ty().mask()).try_into().ok()
}

fn binary(dag: &Dag, op: Op, a: &[Value], b: &[Value]) -> Option<Values> {
    Some(match (a, b) {
        ([], _) => Values::new(),
        ([a], [b]) => Values::from([dag.binary(op, a, b)]),
        _ => {
            let opcode = dag.target.chain_opcode(op, a.len())?;
            dag.instruction(&dag.entry(), opcode, a.len(), reads([a, b])).0
        }
    })
}

fn shift(dag: &Dag, op: Op, a: &[Value], amount: &Value) -> Option<Values> {
    binary(dag, op, a, std::slice::from_ref(amount))
}

/// Does `op` on the first `needed` limbs, where the rest of the result is sure to be zero.
fn narrowed(dag: &Dag, op: Op, a: &[Value], b: &[Value], needed: usize) -> Option<Values> {
    let needed = needed.min(a.len());
    let low = binary(dag, op, &a[..needed], &b[..needed])?;
    Some(low.into_iter().chain(zeros(dag, a.len() - needed)).collect())
}

/// The chain starts at the first limb that can carry.
fn add(dag: &Dag, op: Op, a: &[Value], b: &[Value]) -> Option<Values> {
    let cannot_carry = |(a, b): &(&Value, &Value)| is_zero(b) || (op == Op::Add && is_zero(a));
    let low: Values =
        a.iter().zip(b).take_while(cannot_carry).map(|(a, b)| dag.binary(op, a, b)).collect();
    let (a, b) = (&a[low.len()..], &b[low.len()..]);
    let needed = if op == Op::Add { significant(a).max(significant(b)) + 1 } else { a.len() };
    Some(low.into_iter().chain(narrowed(dag, op, a, b, needed)?).collect())
}

/// The first `count` limbs of `whole`, after the shift `down` by `amount` bits. Whole limbs move for
/// free. The rest go a bit at a time, so they go whichever way is shorter.
fn window(dag: &Dag, down: Op, whole: &[Value], amount: u32, count: usize) -> Option<Values> {
    let word = dag.legality.word();
    let (whole, right) = (&whole[(amount / word.bits()) as usize..], amount % word.bits());
    let filler = match down {
        Op::Sra => dag.sign_mask(&whole[whole.len() - 1]),
        _ => dag.constant(word, 0),
    };
    let end = if down == Op::Sra { whole.len() } else { significant(whole) }.min(count + 1);
    let mut limbs: Values = whole[..end].into();
    limbs.resize(count + 1, filler);
    if let Some(start) = limbs.iter().position(|limb| !is_zero(limb)).filter(|_| right != 0) {
        let left = word.bits() - right;
        let (falling, rising) = (start.saturating_sub(1)..end, start..(end + 1).min(count + 1));
        let by = |bits: u32| dag.constant(word, bits.into());
        if falling.len() == 1
            || (rising.len() > 1 && falling.len() * right as usize <= rising.len() * left as usize)
        {
            let moved = shift(dag, down, &limbs[falling.clone()], &by(right))?;
            limbs[falling].clone_from_slice(&moved);
        } else {
            let moved = shift(dag, Op::Shl, &limbs[rising.clone()], &by(left))?;
            limbs[rising].clone_from_slice(&moved);
            limbs.remove(0);
        }
    }
    limbs.truncate(count);
    Some(limbs)
}
