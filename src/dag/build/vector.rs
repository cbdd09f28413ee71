//! What is done to vectors alone.

use super::Builder;
use crate::dag::Value;
use crate::ir::{self, BinaryOp, Operand};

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
}
