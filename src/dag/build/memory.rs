//! Loads, stores and `alloca`.

use cranelift_entity::EntityRef;

use super::Builder;
use crate::dag::{Memory, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, Access, Operand, Type};
use crate::machine::Frame;

impl Builder<'_, '_> {
    /// The address of and access to each leaf of the `ty` at `address`.
    fn leaf_accesses(
        &self,
        ty: Type,
        address: &Value,
        access: Access,
    ) -> smallvec::SmallVec<(Value, Memory), 2> {
        let whole = Memory {
            is_volatile: access.volatile,
            ..Memory::new(ValueType::NONE, access.align.bytes())
        };
        let mut accesses = smallvec::SmallVec::new();
        self.for_each_leaf(ty, 0, &mut |leaf, offset| {
            accesses
                .push((self.dag.offset(address, offset as i64), whole.part(self.ty(leaf), offset)));
        });
        accesses
    }

    pub(super) fn load(&mut self, ty: Type, address: &Value, access: Access) -> Values {
        let accesses = self.leaf_accesses(ty, address, access);
        accesses.iter().map(|(address, memory)| self.load_leaf(address, *memory)).collect()
    }

    pub(super) fn load_leaf(&mut self, address: &Value, memory: Memory) -> Value {
        if memory.is_volatile {
            return self.effect(Op::Load, memory.ty, Payload::Memory(memory), &[address]);
        }
        let known = self.dag.next_id();
        let load = self.dag.load(&self.chain, address, memory);
        if load.id() >= known {
            self.loads.push(load.clone());
        }
        load
    }

    pub(super) fn store(&mut self, ty: Type, leaves: &[Value], address: &Value, access: Access) {
        for (leaf, (address, memory)) in leaves.iter().zip(self.leaf_accesses(ty, address, access))
        {
            self.effect(Op::Store, ValueType::NONE, Payload::Memory(memory), &[leaf, &address]);
        }
    }

    pub(super) fn alloca(&mut self, inst: ir::Inst, element: Type, align: u64, count: Operand) {
        let (dag, stack_align) = (self.dag, self.dag.target.stack_align());
        let size = self.module.types().size(element);
        // The stack is never aligned further than usual: a slot that needs more has room to spare.
        let spare = align.saturating_sub(stack_align);
        let start = match count.as_unsigned().filter(|_| self.body[inst].block.index() == 0) {
            Some(count) => {
                let bytes = size.saturating_mul(count).saturating_add(spare).max(1);
                if bytes > Frame::MAX_BYTES {
                    return dag.refuse("a stack frame may take at most 2 GiB");
                }
                let slot = dag.function().frame.new_slot(bytes, align.min(stack_align));
                let rounding = if spare == 0 { 1 } else { align };
                self.note_stack_object(ir::Value::Inst(inst), slot, 0, rounding);
                if spare == 0 {
                    self.values[self.plan.index(inst)].slot = Some(slot);
                    return;
                }
                dag.slot(slot)
            }
            None => {
                let bytes = dag.with_number(
                    Op::Mul,
                    &dag.zext(dag.pointer(), &self.value(count)),
                    size as i64,
                );
                let bytes = dag.round_up(&dag.offset(&bytes, spare as i64), stack_align);
                self.use_dynamic_stack();
                self.effect(Op::DynamicAlloca, dag.pointer(), Payload::None, &[&bytes])
            }
        };
        self.define(inst, [if spare == 0 { start } else { dag.round_up(&start, align) }]);
    }

    pub(super) fn use_dynamic_stack(&self) {
        let frame = &mut self.dag.function().frame;
        (frame.is_dynamic, frame.has_pointer) = (true, true);
    }
}
