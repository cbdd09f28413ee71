//! The simplifications that are made as each vector is.

use crate::dag::{Dag, Op, Payload, Value, ValueType};

impl Dag<'_> {
    /// Something simpler than the vector with these parts.
    pub(in crate::dag) fn fold_vector(
        &self,
        op: Op,
        ty: ValueType,
        _: Payload,
        operands: &[&Value],
    ) -> Option<Value> {
        let is_undefined = op == Op::BuildVector && operands.iter().all(|it| it.op() == Op::Undef);
        is_undefined.then(|| self.undef(ty))
    }
}
