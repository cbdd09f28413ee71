//! Which code builds each instruction; and arithmetic, casts and addresses.

use super::{Builder, Flow};
use crate::dag::{Comparison, Condition, Memory, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, BinaryOp, CastOp, Flag, Flags, FloatPredicate, IntPredicate, Operand, Type};
use crate::machine::address::element_steps;

impl Builder<'_, '_> {
    pub(super) fn build_inst(&mut self, inst: ir::Inst) -> Flow {
        let body = self.body;
        let (ir::Instruction { op, ty, flags, .. }, operands) = (&body[inst], body.operands(inst));
        let (op, ty) = (*op, *ty);
        if !self.supports_types(operands.iter().map(|operand| operand.ty).chain([ty])) {
            return Flow::Ends;
        }
        match op {
            ir::Op::Phi => {}
            ir::Op::Call(call) => return self.call(inst, call),
            _ if op.is_terminator() => {
                self.end_block(inst);
                return Flow::Ends;
            }
            ir::Op::Alloca { ty, align } => self.alloca(inst, ty, align.bytes(), operands[0]),
            ir::Op::Load(access) if access.ordering.is_none() => {
                let address = self.value(operands[0]);
                let leaves = self.load(ty, &address, access);
                self.define(inst, leaves);
            }
            ir::Op::Store(access) if access.ordering.is_none() => {
                let (leaves, address) = (self.leaves_of(operands[0]), self.value(operands[1]));
                self.store(operands[0].ty, &leaves, &address, access);
            }
            ir::Op::Load(_)
            | ir::Op::Store(_)
            | ir::Op::Fence(_)
            | ir::Op::CmpXchg { .. }
            | ir::Op::AtomicRmw(..) => {
                let leaves = self.atomic(op, ty, operands);
                self.define(inst, leaves);
            }
            ir::Op::VaArg if ty.is_aggregate() => {
                self.dag.refuse("`va_arg` of a structure or array is not supported")
            }
            ir::Op::VaArg => {
                let (list, ty) = (self.value(operands[0]), self.ty(ty));
                let value =
                    self.effect(Op::VaArg, ty, Payload::Memory(Memory::aligned(ty)), &[&list]);
                self.define(inst, [value]);
            }
            ir::Op::ExtractValue => {
                let range = self.member_leaves(operands[0].ty, &operands[1..]);
                let mut leaves = self.leaves_of(operands[0]);
                self.define(inst, leaves.drain(range));
            }
            ir::Op::InsertValue => {
                let mut leaves = self.leaves_of(operands[0]);
                leaves[self.member_leaves(ty, &operands[2..])]
                    .clone_from_slice(&self.leaves_of(operands[1]));
                self.define(inst, leaves);
            }
            ir::Op::Freeze => {
                let leaves = self.leaves_of(operands[0]);
                let leaves: Values = leaves.into_iter().map(|leaf| self.freeze(leaf)).collect();
                self.define(inst, leaves);
            }
            ir::Op::Select if ty.is_aggregate() => {
                let test = self.dag.is_true(&self.value(operands[0]));
                let pairs =
                    self.leaves_of(operands[1]).into_iter().zip(self.leaves_of(operands[2]));
                let leaves: Values =
                    pairs.map(|(yes, no)| self.dag.select(&test, &yes, &no)).collect();
                self.define(inst, leaves);
            }
            _ => {
                let value = self.compute(op, *flags, self.ty(ty), operands);
                self.define(inst, [value]);
            }
        }
        if self.dag.has_refused() { Flow::Ends } else { Flow::Continues }
    }

    /// The result of an operation without effects, in an instruction or a constant.
    pub(super) fn compute(
        &mut self,
        op: ir::Op,
        flags: Flags,
        ty: ValueType,
        operands: &[Operand],
    ) -> Value {
        let dag = self.dag;
        if let ir::Op::GetElementPtr(element) = op {
            return self.element_address(element, ty, operands);
        }
        let wanted = if op == ir::Op::ShuffleVector { 2 } else { operands.len() };
        let values: Values =
            operands[..wanted].iter().map(|&operand| self.value(operand)).collect();
        let index = |index| dag.zext(dag.pointer(), index);
        match (op, &values[..]) {
            (ir::Op::Binary(op), [a, b]) if ty.is_vector() => {
                self.binary(op, flags, a, &self.second_operand(op, operands[1], b))
            }
            (ir::Op::Binary(op), [a, b]) => self.binary(op, flags, a, b),
            (ir::Op::Cast(CastOp::ZExt), [a])
                if flags.contains(Flag::NonNegative)
                    && dag.target.prefers_sign_extension(a.ty()) =>
            {
                dag.sext(ty, a)
            }
            (ir::Op::Cast(op), [a]) => self.cast(op, ty, a),
            (ir::Op::FNeg, [a]) => dag.unary(Op::FNeg, a),
            (ir::Op::ICmp(predicate), [a, b]) => {
                dag.flag(&Comparison(a.clone(), int_condition(predicate), b.clone()))
            }
            (ir::Op::FCmp(predicate), [a, b]) => match float_condition(predicate) {
                Some(condition) => dag.flag(&Comparison(a.clone(), condition, b.clone())),
                None => dag.constant(ty, (predicate == FloatPredicate::True).into()),
            },
            (ir::Op::Select, [mask, yes, no]) if mask.ty().is_vector() => {
                dag.node(Op::VSelect, ty, &[mask, yes, no])
            }
            (ir::Op::Select, [flag, yes, no]) => match (ty, yes.number(), no.number()) {
                (ValueType::I1, Some(-1), _) => dag.binary(Op::Or, flag, no),
                (ValueType::I1, _, Some(0)) => dag.binary(Op::And, flag, yes),
                _ => dag.select(&dag.is_true(flag), yes, no),
            },
            (ir::Op::ExtractElement, [vector, at]) => {
                dag.node(Op::ExtractElement, ty, &[vector, &index(at)])
            }
            (ir::Op::InsertElement, [vector, lane, at]) => {
                dag.node(Op::InsertElement, ty, &[vector, lane, &index(at)])
            }
            (ir::Op::ShuffleVector, [first, second]) => {
                let lane = |lane: u32| {
                    self.body.constants().member(self.module.types(), operands[2], lane.into())
                };
                let mask: Vec<_> =
                    (0..ty.lanes()).map(|at| Some(lane(at)?.as_unsigned()? as u32)).collect();
                dag.shuffle(first, second, &mask)
            }
            _ => self.refuse(ty, format!("`{}` is not supported here", op.name())),
        }
    }

    fn binary(&self, op: BinaryOp, flags: Flags, a: &Value, b: &Value) -> Value {
        let op = match op {
            BinaryOp::Add => Op::Add,
            BinaryOp::Sub => Op::Sub,
            BinaryOp::Mul => Op::Mul,
            BinaryOp::UDiv => Op::UDiv,
            BinaryOp::SDiv if flags.contains(Flag::Exact) => match self.dag.divide_exactly(a, b) {
                Some(quotient) => return quotient,
                None => Op::SDiv,
            },
            BinaryOp::SDiv => Op::SDiv,
            BinaryOp::URem => Op::URem,
            BinaryOp::SRem => Op::SRem,
            BinaryOp::Shl => Op::Shl,
            BinaryOp::LShr => Op::Srl,
            BinaryOp::AShr => Op::Sra,
            BinaryOp::And => Op::And,
            // As a sum, it can be part of an address.
            BinaryOp::Or if flags.contains(Flag::Disjoint) && b.number().is_some() => Op::Add,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
            BinaryOp::FAdd => Op::FAdd,
            BinaryOp::FSub => Op::FSub,
            BinaryOp::FMul => Op::FMul,
            BinaryOp::FDiv => Op::FDiv,
            BinaryOp::FRem => {
                return self.dag.node_with(Op::Math, a.ty(), Payload::Math(&"fmod"), &[a, b]);
            }
        };
        self.dag.binary(op, a, b)
    }

    fn cast(&self, op: CastOp, ty: ValueType, a: &Value) -> Value {
        let op = match op {
            CastOp::Trunc
            | CastOp::ZExt
            | CastOp::PtrToInt
            | CastOp::PtrToAddr
            | CastOp::IntToPtr => {
                return self.dag.zext(ty, a);
            }
            CastOp::SExt => Op::SignExtend,
            CastOp::FpTrunc => Op::FpRound,
            CastOp::FpExt => Op::FpExtend,
            CastOp::FpToUi => Op::FpToUi,
            CastOp::FpToSi => Op::FpToSi,
            CastOp::UiToFp => Op::UiToFp,
            CastOp::SiToFp => Op::SiToFp,
            CastOp::Bitcast | CastOp::AddrSpaceCast => Op::Bitcast,
        };
        self.dag.node(op, ty, &[a])
    }

    fn element_address(&mut self, element: Type, ty: ValueType, operands: &[Operand]) -> Value {
        let dag = self.dag;
        let widen = |value: Value| match value.ty().is_vector() {
            true => dag.sext(ty, &value),
            false => dag.splat(ty, &dag.sext(ty.lane(), &value)),
        };
        let (mut address, mut offset) = (widen(self.value(operands[0])), 0_i64);
        for (index, size) in
            element_steps(self.module.types(), self.body.constants(), element, &operands[1..])
        {
            match index.as_signed() {
                Some(index) => offset = offset.wrapping_add(index.wrapping_mul(size as i64)),
                None if size == 1 => {
                    address = dag.binary(Op::Add, &address, &widen(self.value(index)))
                }
                None => {
                    let scaled = dag.with_number(Op::Mul, &widen(self.value(index)), size as i64);
                    address = dag.binary(Op::Add, &address, &scaled);
                }
            }
        }
        dag.offset(&address, offset)
    }
}

fn int_condition(predicate: IntPredicate) -> Condition {
    match predicate {
        IntPredicate::Eq => Condition::Eq,
        IntPredicate::Ne => Condition::Ne,
        IntPredicate::Ugt => Condition::Ugt,
        IntPredicate::Uge => Condition::Uge,
        IntPredicate::Ult => Condition::Ult,
        IntPredicate::Ule => Condition::Ule,
        IntPredicate::Sgt => Condition::Sgt,
        IntPredicate::Sge => Condition::Sge,
        IntPredicate::Slt => Condition::Slt,
        IntPredicate::Sle => Condition::Sle,
    }
}

/// `None` for the predicates that look at nothing.
fn float_condition(predicate: FloatPredicate) -> Option<Condition> {
    Some(match predicate {
        FloatPredicate::False | FloatPredicate::True => return None,
        FloatPredicate::Oeq => Condition::FOeq,
        FloatPredicate::Ogt => Condition::FOgt,
        FloatPredicate::Oge => Condition::FOge,
        FloatPredicate::Olt => Condition::FOlt,
        FloatPredicate::Ole => Condition::FOle,
        FloatPredicate::One => Condition::FOne,
        FloatPredicate::Ord => Condition::FOrd,
        FloatPredicate::Uno => Condition::FUno,
        FloatPredicate::Ueq => Condition::FUeq,
        FloatPredicate::Ugt => Condition::FUgt,
        FloatPredicate::Uge => Condition::FUge,
        FloatPredicate::Ult => Condition::FUlt,
        FloatPredicate::Ule => Condition::FUle,
        FloatPredicate::Une => Condition::FUne,
    })
}
