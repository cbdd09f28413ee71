//! Rules for loads and stores.

use super::Rules;
use super::known::is_small_int;
use crate::dag::{Dag, Memory, Op, Payload, Replacement, Value, ValueType};

pub(super) fn add_rules(rules: &mut Rules) {
    use Op::*;
    rules
        .add("forward-store", &[Load], forward_store)
        .add("extend-in-load", &[Load, ZextLoad], extend_in_load)
        .add("reinterpret-load", &[Load], reinterpret_load)
        .add("store-bits", &[Store], store_bits)
        .add("merge-stores", &[Store], merge_stores);
}

fn ordinary(node: &Value) -> Option<Memory> {
    node.memory().filter(|memory| !memory.is_volatile && !memory.is_invariant)
}

/// A load of what has just been stored is that value.
fn forward_store(_: &Dag, load: &Value) -> Option<Replacement> {
    let store = Some(load.chain()).filter(|store| store.op() == Op::Store)?;
    let is_same = ordinary(load)?.ty == ordinary(&store)?.ty && store.operand(1) == load.operand(0);
    is_same.then(|| Replacement { value: store.operand(0), chain: store })
}

/// A load whose value is extended does that itself. Other readers take the low bits.
fn extend_in_load(dag: &Dag, load: &Value) -> Option<Replacement> {
    let memory = ordinary(load).filter(|_| load.ty().is_scalar_int())?;
    let is_whole = memory.ty.bits() >= 8 && memory.ty.bits().is_power_of_two();
    let (op, ty) = load.readers().filter(|_| is_whole).find_map(|reader| {
        let op = match (reader.op(), load.op()) {
            (Op::ZeroExtend, _) => Op::ZextLoad,
            (Op::SignExtend, Op::Load) => Op::SextLoad,
            _ => return None,
        };
        dag.legality.allows(op, reader.ty()).then_some((op, reader.ty()))
    })?;
    let chain = dag.load_as(op, ty, &load.chain(), &load.operand(0), memory);
    Some(Replacement { value: dag.low_bits(load.ty(), &chain), chain })
}

/// A load whose only reader wants its bits as another type, or just the low ones, loads those.
fn reinterpret_load(dag: &Dag, load: &Value) -> Option<Replacement> {
    let memory = ordinary(load).filter(|_| load.has_one_use())?;
    let reader = load.readers().next().filter(|reader| dag.legality.holds(reader.ty()))?;
    let (ty, back) = match reader.op() {
        // Two casts in a row are about to be folded.
        Op::Bitcast if reader.users().all(|user| user.op() != Op::Bitcast) => {
            (reader.ty(), Op::Bitcast)
        }
        Op::Truncate if !reader.ty().is_vector() => (reader.ty(), Op::AnyExtend),
        _ => return None,
    };
    let chain = dag.load(&load.chain(), &load.operand(0), memory.part(ty, 0));
    Some(Replacement { value: dag.node(back, load.ty(), &[&chain]), chain })
}

/// Stores the bits of a value from where they are: a float constant as an integer, and a value that
/// was reinterpreted as it was before.
fn store_bits(dag: &Dag, store: &Value) -> Option<Replacement> {
    let (value, memory) = (store.operand(0), ordinary(store)?);
    let bits = match value.op() {
        Op::ConstantFP if dag.legality.holds(value.ty().to_int()) => {
            dag.bitcast(value.ty().to_int(), &value)
        }
        Op::Bitcast if dag.legality.holds(value.operand_type(0)) => value.operand(0),
        _ => return None,
    };
    Some(dag.store(&store.chain(), &bits, &store.operand(1), memory.part(bits.ty(), 0)).into())
}

/// Two stores of constants side by side are one, if the target can store that much at once. The
/// legaliser splits stores by the same table, so the two never undo each other.
fn merge_stores(dag: &Dag, second: &Value) -> Option<Replacement> {
    let first = Some(second.chain())
        .filter(|first| first.op() == Op::Store && first.users().nth(1).is_none())?;
    let describe = |store: &Value| {
        let Payload::Number(number) = store.operand(0).payload() else { return None };
        let memory = ordinary(store)
            .filter(|memory| is_small_int(memory.ty) && memory.ty.bits() % 8 == 0)?;
        Some((
            store.operand(1).base_and_offset(),
            number as u64 & memory.ty.mask(),
            memory,
            store.operand(1),
        ))
    };
    let mut halves = [describe(&first)?, describe(second)?];
    halves.sort_by_key(|((_, offset), ..)| *offset);
    let [((base, start), low, memory, address), ((other_base, middle), high, other, _)] = halves;
    let wide = ValueType::int(2 * memory.ty.bits());
    let is_adjacent = base == other_base
        && memory.ty == other.ty
        && middle.wrapping_sub(start) == i64::from(memory.ty.bytes());
    let is_aligned = dag.target.ignores_alignment() || memory.align() >= u64::from(wide.bytes());
    (is_adjacent && is_aligned && is_small_int(wide) && dag.legality.allows(Op::Store, wide)).then(
        || {
            let both = dag.constant(wide, (high << memory.ty.bits() | low) as i64);
            dag.store(&first.chain(), &both, &address, memory.part(wide, 0)).into()
        },
    )
}
