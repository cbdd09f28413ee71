//! Constants, and the addresses of globals.

use super::Builder;
use super::leaves::is_empty;
use crate::dag::{Op, Payload, Value, Values};
use crate::ir::{self, Constant, GlobalId, Operand};
use crate::machine::address::block_number;
use crate::machine::{Access, Symbol, SymbolRef};

impl Builder<'_, '_> {
    /// The value of a constant number, address or vector.
    pub(super) fn constant(&mut self, operand: Operand) -> Value {
        let (dag, body, ty) = (self.dag, self.body, self.ty(operand.ty));
        match operand.value {
            ir::Value::Int(number) => dag.constant(ty, number),
            ir::Value::Float(bits) => dag.constant_bits(ty, &[bits]),
            ir::Value::Zero => dag.constant_bits(ty, &[0]),
            ir::Value::Global(id) => self.address_of(id),
            value => match body.constants().get(value) {
                Some(Constant::WideInt(number)) => {
                    let unsigned = number & ((num_bigint::BigInt::from(1) << ty.bits()) - 1_u8);
                    dag.constant_bits(ty, &unsigned.to_u64_digits().1)
                }
                Some(&Constant::WideFloat(bits)) => {
                    dag.constant_bits(ty, &[bits as u64, (bits >> 64) as u64])
                }
                Some(Constant::Aggregate(lanes)) => {
                    dag.build_vector(ty, |index| self.constant(lanes[index as usize]))
                }
                Some(&Constant::Splat(lane)) => dag.splat(ty, &self.constant(lane)),
                Some(Constant::Expr { op, flags, operands, .. }) => {
                    self.compute(*op, *flags, ty, operands)
                }
                Some(&Constant::BlockAddress(address)) => dag.constant(ty, block_number(address)),
                Some(&(Constant::DsoLocalEquivalent(id) | Constant::NoCfi(id))) => {
                    self.address_of(id)
                }
                Some(Constant::Bytes(_) | Constant::InlineAsm(_) | Constant::Metadata(_))
                | None => dag.undef(ty),
            },
        }
    }

    /// Appends the leaves of a constant of any type.
    pub(super) fn constant_leaves(&mut self, operand: Operand, leaves: &mut Values) {
        if !operand.ty.is_aggregate() {
            return leaves.push(self.constant(operand));
        }
        let types = self.module.types();
        for index in 0..if is_empty(types, operand.ty) { 0 } else { types.member_count(operand.ty) }
        {
            let member = self.body.constants().member(types, operand, index);
            self.constant_leaves(
                member.expect("a constant aggregate has constant members"),
                leaves,
            );
        }
    }

    fn address_of(&self, id: GlobalId) -> Value {
        let (dag, pointer) = (self.dag, self.dag.pointer());
        let symbol = |access| SymbolRef::new(Symbol::Global(id), access);
        if self.module[id].thread_local.is_some() {
            dag.node_with(Op::ThreadLocal, pointer, Payload::Symbol(symbol(Access::Direct)), &[])
        } else if dag.symbols.is_near(id) {
            dag.symbol(symbol(Access::Direct))
        } else {
            dag.load_invariant(pointer, &dag.symbol(symbol(Access::Got)))
        }
    }
}
