//! What is done to vectors alone.

use super::Builder;
use crate::dag::{Memory, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, BinaryOp, Intrinsic, Operand};

impl Builder<'_, '_> {
    /// `value`, which is that of `operand`, as the second operand of `op`. A shift is far cheaper
    /// if all its counts are equal, so a splat that another block made is shown to be one.
    pub(super) fn second_operand(&self, op: BinaryOp, operand: Operand, value: &Value) -> Value {
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr);
        let is_splat = matches!(operand.value, ir::Value::Inst(inst)
            if self.body[inst].op == ir::Op::ShuffleVector
                && self.body.operands(inst)[2].value == ir::Value::Zero);
        if is_shift && is_splat && self.dag.mask(value).is_none() {
            let mask = vec![Some(0); value.ty().lanes() as usize];
            return self.dag.shuffle(value, &self.dag.undef(value.ty()), &mask);
        }
        value.clone()
    }

    /// Builds an intrinsic that loads or stores the lanes that a mask picks. Its result has leaves
    /// of these types.
    pub(super) fn masked_access(
        &mut self,
        intrinsic: Intrinsic,
        types: &[ValueType],
        arguments: &[Value],
    ) -> Option<Values> {
        use Intrinsic::*;
        let dag = self.dag;
        // Before LLVM 22, an alignment follows the address.
        match (intrinsic, arguments) {
            (MaskedLoad | MaskedGather | MaskedExpandLoad, [from, .., mask, rest])
                if types == [rest.ty()] =>
            {
                let (ty, memory) = (rest.ty(), Memory::new(rest.ty().lane(), 1));
                let addresses = self.lane_addresses(intrinsic, ty, from, mask)?;
                let loaded =
                    dag.build_vector(ty, |at| self.load_leaf(&addresses[at as usize], memory));
                Some(Values::from([dag.node(Op::VSelect, ty, &[mask, &loaded, rest])]))
            }
            (MaskedStore | MaskedScatter | MaskedCompressStore, [vector, to, .., mask]) => {
                let memory = Payload::Memory(Memory::new(vector.ty().lane(), 1));
                for (at, address) in
                    (0..).zip(self.lane_addresses(intrinsic, vector.ty(), to, mask)?)
                {
                    self.effect(
                        Op::Store,
                        ValueType::NONE,
                        memory,
                        &[&dag.lane(vector, at), &address],
                    );
                }
                Some(Values::new())
            }
            _ => None,
        }
    }

    /// Where each lane of a `ty` lies. Those that `mask` leaves out share a spare stack slot, so
    /// that no branch is needed.
    fn lane_addresses(
        &self,
        intrinsic: Intrinsic,
        ty: ValueType,
        address: &Value,
        mask: &Value,
    ) -> Option<Values> {
        use Intrinsic::*;
        let (dag, size) = (self.dag, ty.lane().bytes());
        let is_scattered = matches!(intrinsic, MaskedGather | MaskedScatter);
        let address_type = if is_scattered { ty.with_lane(dag.pointer()) } else { dag.pointer() };
        let types_fit = mask.ty() == ty.with_lane(ValueType::I1) && address.ty() == address_type;
        (types_fit && (is_scattered || ty.has_byte_lanes())).then_some(())?;
        let (spare, mut next) = (dag.temporary(size), address.clone());
        let place = |index| {
            let is_picked = dag.is_true(&dag.lane(mask, index));
            let here = if is_scattered { dag.lane(address, index) } else { next.clone() };
            let after = dag.offset(&here, size.into());
            next = match intrinsic {
                MaskedExpandLoad | MaskedCompressStore => dag.select(&is_picked, &after, &here),
                _ => after,
            };
            dag.select(&is_picked, &here, &spare)
        };
        Some((0..ty.lanes()).map(place).collect())
    }
}
