//! Stack protectors.

use super::Builder;
use crate::dag::{Memory, Op, Payload, Value, ValueType};
use crate::ir::{self, Attribute, Attributes};

impl Builder<'_, '_> {
    /// Whether the function has a stack protector. Where one is asked for on a condition, a frame
    /// gets one if it has an array or, for `sspstrong`, anything else that lies in memory.
    pub(super) fn needs_guard(&self, attributes: &Attributes) -> bool {
        let is_strong = attributes.has(Attribute::SspStrong);
        let is_at_risk = |(inst, instruction): (_, &ir::Instruction)| match instruction.op {
            ir::Op::Alloca { ty, .. } => {
                is_strong || ty.is_aggregate() || self.body.operands(inst)[0].as_signed() != Some(1)
            }
            _ => false,
        };
        attributes.has(Attribute::SspReq)
            || ((is_strong || attributes.has(Attribute::Ssp))
                && self.body.instructions().any(is_at_risk))
    }

    fn guard_slot(&self) -> Option<(Value, Memory)> {
        let slot = self.dag.function().frame.guard?;
        Some((
            self.dag.slot(slot),
            Memory { is_volatile: true, ..self.dag.on_stack(self.dag.pointer()) },
        ))
    }

    pub(super) fn store_guard(&mut self) {
        let (dag, pointer) = (self.dag, self.dag.pointer());
        let slot = dag.function().frame.new_slot(pointer.bytes().into(), pointer.bytes().into());
        dag.function().frame.guard = Some(slot);
        dag.function().frame.note_call(0, dag.target.stack_align());
        if let Some((address, memory)) = self.guard_slot() {
            let secret = self.effect(Op::StackGuard, pointer, Payload::None, &[]);
            self.effect(Op::Store, ValueType::NONE, Payload::Memory(memory), &[&secret, &address]);
        }
    }

    pub(super) fn check_guard(&mut self) {
        if let Some((address, memory)) = self.guard_slot() {
            let secret = self.effect(Op::StackGuard, memory.ty, Payload::None, &[]);
            let copy = self.load_leaf(&address, memory);
            self.effect(Op::CheckGuard, ValueType::NONE, Payload::None, &[&secret, &copy]);
        }
    }
}
