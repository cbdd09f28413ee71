//! Loading and storing integers that no register holds, and values that are not aligned.

use crate::dag::{Dag, Op, Replacement, Value, ValueType, Values};

/// The accesses that cover `bytes` bytes, none wider than `limb`: their offsets and types.
fn accesses(bytes: u32, limb: ValueType) -> impl Iterator<Item = (u32, ValueType)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let size = 1 << (bytes - offset).min(limb.bytes()).checked_ilog2()?;
        offset += size;
        Some((offset - size, ValueType::int(size * 8)))
    })
}

pub(super) fn load_integer(dag: &Dag, node: &Value) -> Replacement {
    let (memory, address) = (node.memory().expect("a load touches memory"), node.operand(0));
    if memory.ty != node.ty() {
        let chain = dag.load(&node.chain(), &address, memory);
        let extend = if node.op() == Op::SextLoad { Op::SignExtend } else { Op::ZeroExtend };
        return Replacement { value: dag.resize(extend, node.ty(), &chain), chain };
    }
    let (limb, count) = dag.legality.registers(memory.ty);
    let mut parts: Values = (0..count).map(|_| dag.constant(limb, 0)).collect();
    let mut loads = Values::new();
    for (offset, ty) in accesses(memory.ty.bytes(), limb) {
        let (address, memory) =
            (dag.offset(&address, offset.into()), memory.part(ty, offset.into()));
        let load = dag.load_as(Op::ZextLoad, limb, &node.chain(), &address, memory);
        let placed = dag.with_number(Op::Shl, &load, (offset % limb.bytes() * 8).into());
        let part = &mut parts[(offset / limb.bytes()) as usize];
        *part = dag.binary(Op::Or, part, &placed);
        loads.push(load);
    }
    let value =
        if limb == memory.ty { parts[0].clone() } else { dag.gather(Op::Join, memory.ty, &parts) };
    Replacement { value, chain: dag.merge(&loads) }
}

pub(super) fn store_integer(dag: &Dag, node: &Value) -> Value {
    let (memory, address) = (node.memory().expect("a store touches memory"), node.operand(1));
    let mut parts = node.operand(0).parts();
    let limb = parts[0].ty();
    if memory.ty.bits() % 8 != 0 {
        let top = &mut parts[(memory.ty.bits() / limb.bits()) as usize];
        *top = dag.with_number(
            Op::And,
            top,
            ValueType::int(memory.ty.bits() % limb.bits()).mask() as i64,
        );
    }
    accesses(memory.ty.bytes(), limb).fold(node.chain(), |chain, (offset, ty)| {
        let part = &parts[(offset / limb.bytes()) as usize];
        let value = dag.with_number(Op::Srl, part, (offset % limb.bytes() * 8).into());
        dag.store(
            &chain,
            &value,
            &dag.offset(&address, offset.into()),
            memory.part(ty, offset.into()),
        )
    })
}

/// Does a load or store of a scalar in a register as several that are aligned.
pub(super) fn split_misaligned(dag: &Dag, node: &Value) -> Replacement {
    let memory = node.memory().expect("an access touches memory");
    let (piece, address) = (ValueType::int(8 << memory.align_log2), node.operands().next_back());
    let address = address.expect("an access has an address");
    let pieces = (0..i64::from(memory.ty.bytes())).step_by(piece.bytes() as usize);
    let pieces = pieces.map(|at| (dag.offset(&address, at), memory.part(piece, at as u64), 8 * at));
    if !node.op().is_load() {
        let bits = dag.bitcast(node.operand_type(0).to_int(), &node.operand(0));
        let store = |chain, (address, memory, shift)| {
            dag.store(&chain, &dag.with_number(Op::Srl, &bits, shift), &address, memory)
        };
        return pieces.fold(node.chain(), store).into();
    }
    let int = node.ty().to_int();
    let (mut bits, mut loads) = (dag.constant(int, 0), Values::new());
    for (address, part, shift) in pieces {
        let has_sign =
            node.op() == Op::SextLoad && shift == i64::from(memory.ty.bits() - piece.bits());
        let op = if has_sign { Op::SextLoad } else { Op::ZextLoad };
        let load = dag.load_as(op, int, &node.chain(), &address, part);
        bits = dag.binary(Op::Or, &bits, &dag.with_number(Op::Shl, &load, shift));
        loads.push(load);
    }
    Replacement { value: dag.bitcast(node.ty(), &bits), chain: dag.merge(&loads) }
}

impl Dag<'_> {
    /// The bits of `value` as `ty`, by way of the stack.
    pub fn through_memory(&self, ty: ValueType, value: &Value) -> Value {
        let (address, chain) = self.spill(&self.entry(), value);
        self.load(&chain, &address, self.on_stack(ty))
    }
}
