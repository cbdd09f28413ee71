//! Shifting an integer of several limbs.

use crate::dag::{Condition, Dag, Op, Value, ValueType, Values};

/// Does the shift `op` on `limbs`.
pub(super) fn shift(dag: &Dag, op: Op, limbs: &[Value], count: &[Value]) -> Values {
    let word = limbs[0].ty();
    let filler = match op {
        Op::Sra => dag.sign_mask(&limbs[limbs.len() - 1]),
        _ => dag.constant(word, 0),
    };
    // In this order, bits move towards the front.
    let mut limbs: Values = limbs.iter().cloned().collect();
    if op == Op::Shl {
        limbs.reverse();
    }
    let moved = |limbs: &[Value], index: usize| limbs.get(index).unwrap_or(&filler).clone();

    // Whole limbs move first, by each bit of the count that is worth a limb or more.
    let needed = ((word.bits() * limbs.len() as u32 - 1).ilog2() + 1).div_ceil(word.bits());
    let count =
        dag.concatenate_bits(ValueType::int(needed * word.bits()), &count[..needed as usize]);
    for distance in (0..limbs.len().next_power_of_two().ilog2()).map(|log2| 1 << log2) {
        let bit = dag.with_number(Op::And, &count, distance as i64 * i64::from(word.bits()));
        let test = dag.compare_with(&bit, Condition::Ne, 0);
        let choose = |index| dag.select(&test, &moved(&limbs, index + distance), &limbs[index]);
        limbs = (0..limbs.len()).map(choose).collect();
    }

    let count = dag.with_number(Op::And, &dag.low_bits(word, &count), i64::from(word.bits()) - 1);
    let funnel = |(index, limb): (usize, &Value)| {
        let next = moved(&limbs, index + 1);
        match op {
            _ if count.number() == Some(0) => limb.clone(),
            _ if next == filler && (op != Op::Sra || index + 1 == limbs.len()) => {
                dag.binary(op, limb, &count)
            }
            Op::Shl => dag.node(Op::Fshl, word, &[limb, &next, &count]),
            _ => dag.node(Op::Fshr, word, &[&next, limb, &count]),
        }
    };
    let mut shifted: Values = limbs.iter().enumerate().map(funnel).collect();
    if op == Op::Shl {
        shifted.reverse();
    }
    shifted
}
