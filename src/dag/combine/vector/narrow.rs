//! Rules that do in narrow lanes what C widens them for, so that a register holds more.

use crate::dag::{Dag, Op, Replacement, Rules, Value, ValueType, Values};

pub(super) fn add_rules(rules: &mut Rules) {
    rules
        .add("narrow-high-product", &[Op::Truncate], high_product)
        .add("narrow-average", &[Op::Truncate], average)
        .add("narrow-distance", &[Op::Abs], distance);
}

/// Whether `ty` is a vector on whose pieces `op` is legal.
fn is_legal_on_pieces(dag: &Dag, op: Op, ty: ValueType) -> bool {
    dag.legality.vector_piece(ty).is_some_and(|piece| dag.legality.allows(op, piece))
        && !ty.is_mask()
}

/// What does `op` and is then shifted right by `count`, where `truncation` keeps none of the bits
/// that this shifts in.
fn before_shift(truncation: &Value, op: Op, count: u32) -> Option<Value> {
    let shift = Some(truncation.operand(0)).filter(|it| matches!(it.op(), Op::Srl | Op::Sra))?;
    let fits = shift.ty().lane_bits() >= truncation.ty().lane_bits() + count
        && shift.operand(1).splat_number() == Some(count.into());
    Some(shift.operand(0)).filter(|shifted| fits && shifted.op() == op)
}

/// The vector of type `ty` of which `extend` makes `wide`, if that is plain to see.
fn before_extension(dag: &Dag, extend: Op, ty: ValueType, wide: &Value) -> Option<Value> {
    let is_plain = wide.op() == extend || wide.constant_lanes().is_some();
    let narrow = is_plain.then(|| dag.low_bits(ty, wide))?;
    (dag.resize(extend, wide.ty(), &narrow) == *wide).then_some(narrow)
}

/// `a * b >> width`
fn high_product(dag: &Dag, node: &Value) -> Option<Replacement> {
    let ty = Some(node.ty()).filter(|ty| ty.is_vector())?;
    let product = before_shift(node, Op::Mul, ty.lane_bits())?;
    let forms = [(Op::SignExtend, Op::MulHiS), (Op::ZeroExtend, Op::MulHiU)];
    forms.into_iter().filter(|&(_, op)| is_legal_on_pieces(dag, op, ty)).find_map(|(extend, op)| {
        let factor = |index| before_extension(dag, extend, ty, &product.operand(index));
        Some(dag.binary(op, &factor(0)?, &factor(1)?).into())
    })
}

/// `a + b + 1 >> 1`
fn average(dag: &Dag, node: &Value) -> Option<Replacement> {
    let ty = Some(node.ty()).filter(|&ty| is_legal_on_pieces(dag, Op::UAverage, ty))?;
    let mut terms: Values = before_shift(node, Op::Add, 1)?.operands().collect();
    let inner = terms.remove(terms.iter().position(|term| term.op() == Op::Add)?);
    terms.extend(inner.operands());
    terms.remove(terms.iter().position(|term| term.splat_number() == Some(1))?);
    let term = |index: usize| before_extension(dag, Op::ZeroExtend, ty, &terms[index]);
    Some(dag.binary(Op::UAverage, &term(0)?, &term(1)?).into())
}

/// `abs(a - b)` is the greater less the lesser.
fn distance(dag: &Dag, node: &Value) -> Option<Replacement> {
    let difference = Some(node.operand(0)).filter(|it| it.op() == Op::Sub)?;
    let (first, second) = (difference.operand(0), difference.operand(1));
    let (greater, lesser) = match first.op() {
        Op::SignExtend => (Op::SMax, Op::SMin),
        Op::ZeroExtend => (Op::UMax, Op::UMin),
        _ => return None,
    };
    let a = Some(first.operand(0)).filter(|a| is_legal_on_pieces(dag, greater, a.ty()))?;
    let b = before_extension(dag, first.op(), a.ty(), &second)?;
    let distance = dag.binary(Op::Sub, &dag.binary(greater, &a, &b), &dag.binary(lesser, &a, &b));
    Some(dag.zext(node.ty(), &distance).into())
}
