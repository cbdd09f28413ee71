//! Loading and storing vectors, and reaching their lanes by way of the stack.

use super::lanes;
use crate::dag::vector::Pieces;
use crate::dag::{Dag, Memory, Op, Replacement, Value, ValueType, Values};

/// The offsets and types of the accesses that cover a vector whose lanes are whole bytes: its lanes;
/// or else its full pieces, and then integers that get smaller.
fn accesses(dag: &Dag, ty: ValueType) -> impl Iterator<Item = (u32, ValueType)> {
    let ((part, _), word) = (dag.legality.parts(ty), dag.legality.word());
    let mut offset = 0;
    std::iter::from_fn(move || {
        let left = Some(ty.bytes() - offset).filter(|&left| left > 0)?;
        let next = match left >= part.bytes() {
            true => part,
            false => ValueType::int(8 << left.min(word.bytes()).ilog2()),
        };
        offset += next.bytes();
        Some((offset - next.bytes(), next))
    })
}

/// The vector as wide as `piece` whose lanes have type `lane`.
fn seen_as(piece: ValueType, lane: ValueType) -> ValueType {
    lane.vector(piece.bits() / lane.bits())
}

pub(super) fn load(dag: &Dag, node: &Value) -> Replacement {
    let (ty, address) = (node.ty(), node.operand(0));
    let memory = node.memory().expect("a load touches memory");
    let load = |(offset, ty): (u32, ValueType)| {
        dag.load(
            &node.chain(),
            &dag.offset(&address, offset.into()),
            memory.part(ty, offset.into()),
        )
    };
    if !ty.has_byte_lanes() {
        let chain = load((0, ValueType::int(ty.bits())));
        return Replacement { value: dag.bitcast(ty, &chain), chain };
    }
    let loads: Values = accesses(dag, ty).map(load).collect();
    let (part, _) = dag.legality.parts(ty);
    let (full, rest) = loads.split_at((ty.bytes() / part.bytes()) as usize);
    let mut filled = 0;
    let last = rest.iter().fold(dag.undef(part), |piece, chunk| {
        let chunks = dag.bitcast(seen_as(part, chunk.ty()), &piece);
        filled += chunk.ty().bytes();
        dag.bitcast(part, &dag.with_lane_at(&chunks, filled / chunk.ty().bytes() - 1, chunk))
    });
    let parts: Values = full.iter().cloned().chain((!rest.is_empty()).then_some(last)).collect();
    Replacement { value: dag.gather(Op::Join, ty, &parts), chain: dag.merge(&loads) }
}

pub(super) fn store(dag: &Dag, node: &Value) -> Value {
    let (vector, address) = (node.operand(0), node.operand(1));
    let (ty, memory) = (vector.ty(), node.memory().expect("a store touches memory"));
    if !ty.has_byte_lanes() {
        let bits = dag.bitcast(ValueType::int(ty.bits()), &vector);
        return store_all(dag, node.chain(), &[bits], &address, memory);
    }
    let chunk = |(offset, chunk): (u32, ValueType)| {
        let part = vector.operand_type(0);
        let whole = vector.operand((offset / part.bytes()) as usize);
        if chunk == part {
            return whole;
        }
        dag.lane(&dag.bitcast(seen_as(part, chunk), &whole), offset % part.bytes() / chunk.bytes())
    };
    store_all(
        dag,
        node.chain(),
        &accesses(dag, ty).map(chunk).collect::<Values>(),
        &address,
        memory,
    )
}

/// Stores `values` one after another, within `memory`.
fn store_all(dag: &Dag, chain: Value, values: &[Value], address: &Value, memory: Memory) -> Value {
    let mut offset = 0;
    values.iter().fold(chain, |chain, value| {
        let (to, part) = (dag.offset(address, offset as i64), memory.part(value.ty(), offset));
        offset += u64::from(value.ty().bytes());
        dag.store(&chain, value, &to, part)
    })
}

/// Stores `parts` in a new stack slot. Gives its address and the chain after that.
fn spill(dag: &Dag, parts: &[Value]) -> (Value, Value) {
    let address = dag.temporary(parts.len() as u32 * parts[0].ty().bytes());
    let memory = dag.on_stack(parts[0].ty()).part(parts[0].ty(), parts[0].ty().bytes().into());
    let chain = store_all(dag, dag.entry(), parts, &address, memory);
    (address, chain)
}

/// Spills `vector`. Gives the slot, the chain after that, and the address of and access to the lane
/// at `index`. An index that is too large gives some other lane.
fn spill_for_lane(dag: &Dag, vector: &Value, index: &Value) -> (Value, Value, Value, Memory) {
    let (lane, last) = (vector.ty().lane(), i64::from(vector.ty().lanes()) - 1);
    let parts = Pieces::of(vector).map_or_else(|| lanes::all(dag, vector), |pieces| pieces.values);
    let (slot, chain) = spill(dag, &parts);
    let clamp = if vector.ty().lanes().is_power_of_two() { Op::And } else { Op::UMin };
    let offset =
        dag.with_number(Op::Mul, &dag.with_number(clamp, index, last), lane.bytes().into());
    let address = dag.binary(Op::Add, &slot, &offset);
    (slot, chain, address, dag.on_stack(lane).part(lane, lane.bytes().into()))
}

pub(super) fn build(dag: &Dag, ty: ValueType, lanes: &[Value]) -> Value {
    let (slot, chain) = spill(dag, lanes);
    dag.load(&chain, &slot, dag.on_stack(ty))
}

pub(super) fn extract(dag: &Dag, vector: &Value, index: &Value) -> Value {
    let (_, chain, address, memory) = spill_for_lane(dag, vector, index);
    dag.load(&chain, &address, memory)
}

pub(super) fn insert(dag: &Dag, vector: &Value, lane: &Value, index: &Value) -> Value {
    let (slot, chain, address, memory) = spill_for_lane(dag, vector, index);
    dag.load(&dag.store(&chain, lane, &address, memory), &slot, dag.on_stack(vector.ty()))
}
