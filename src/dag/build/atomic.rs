//! Atomic operations.

use super::Builder;
use crate::dag::{Comparison, Condition, Memory, Op, Payload, Update, Value, ValueType, Values};
use crate::ir::{self, Access, Keyword, Operand, RmwOp, Type};

impl Builder<'_, '_> {
    pub(super) fn atomic(&mut self, op: ir::Op, ty: Type, operands: &[Operand]) -> Values {
        let dag = self.dag;
        let as_int = |value: Value| dag.bitcast(ValueType::int(value.ty().bits()), &value);
        let values: Values = operands.iter().map(|&operand| as_int(self.value(operand))).collect();
        match (op, &values[..]) {
            (ir::Op::Fence(access), []) if access.single_thread => {
                self.barrier();
                Values::new()
            }
            (ir::Op::Fence(access), []) => {
                let memory =
                    Memory { ordering: access.ordering, ..Memory::new(ValueType::NONE, 1) };
                self.effect(Op::Fence, ValueType::NONE, Payload::Memory(memory), &[]);
                Values::new()
            }
            (ir::Op::Load(access), [address]) => {
                let ty = self.ty(ty);
                let bits = self.access(
                    Op::AtomicLoad,
                    ValueType::int(ty.bits()),
                    access,
                    None,
                    &[address],
                );
                Values::from([dag.bitcast(ty, &bits)])
            }
            (ir::Op::Store(access), [value, address]) => {
                self.access(Op::AtomicStore, value.ty(), access, None, &[value, address]);
                Values::new()
            }
            (ir::Op::CmpXchg { access, .. }, [address, expected, new]) => {
                let old = self.access(
                    Op::AtomicCmpXchg,
                    new.ty(),
                    access,
                    None,
                    &[expected, new, address],
                );
                let succeeded = dag.flag(&Comparison(old.clone(), Condition::Eq, expected.clone()));
                Values::from([old, succeeded])
            }
            (ir::Op::AtomicRmw(op, access), [address, value]) => {
                let ty = self.ty(ty);
                let Some(update) = update(op)
                    .filter(|_| !op.is_float() || matches!(ty, ValueType::F32 | ValueType::F64))
                else {
                    return Values::from([self.refuse(
                        ty,
                        format!("`atomicrmw {}` of `{ty}` is not supported", op.keyword()),
                    )]);
                };
                let value = match op {
                    RmwOp::Sub => dag.neg(value),
                    RmwOp::FSub => dag.binary(Op::Xor, value, &dag.sign_bit(value.ty())),
                    _ => value.clone(),
                };
                let old = self.access(
                    Op::AtomicRmw,
                    value.ty(),
                    access,
                    Some(update),
                    &[&value, address],
                );
                Values::from([dag.bitcast(ty, &old)])
            }
            _ => unreachable!("the verifier checks the number of operands"),
        }
    }

    /// Makes an atomic access to an integer of type `ty`.
    fn access(
        &mut self,
        op: Op,
        ty: ValueType,
        access: Access,
        update: Option<Update>,
        operands: &[&Value],
    ) -> Value {
        if access.align.bytes() < ty.bytes().into() {
            self.dag.refuse("an atomic access must be aligned to its size");
        }
        let memory =
            Memory { ordering: access.ordering, update, ..Memory::new(ty, access.align.bytes()) };
        self.effect(
            op,
            if op == Op::AtomicStore { ValueType::NONE } else { ty },
            Payload::Memory(memory),
            operands,
        )
    }
}

/// The update that does `op`. A subtraction adds the negated operand.
fn update(op: RmwOp) -> Option<Update> {
    Some(match op {
        RmwOp::Xchg => Update::Exchange,
        RmwOp::Add | RmwOp::Sub => Update::Add,
        RmwOp::And => Update::And,
        RmwOp::Or => Update::Or,
        RmwOp::Xor => Update::Xor,
        RmwOp::Nand => Update::Nand,
        RmwOp::Min => Update::SMin,
        RmwOp::Max => Update::SMax,
        RmwOp::UMin => Update::UMin,
        RmwOp::UMax => Update::UMax,
        RmwOp::FAdd | RmwOp::FSub => Update::FAdd,
        _ => return None,
    })
}
