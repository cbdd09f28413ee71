//! Intrinsics: those for memory, frames and hints, and the way to the others.

use super::Builder;
use crate::dag::{Condition, Memory, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, Intrinsic, Type};

/// The most stores for a copy or fill that must not be a call.
const MAX_INLINE_STORES: usize = 1 << 14;

impl Builder<'_, '_> {
    /// The leaves of the result of a call to `intrinsic`.
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        call: &ir::Call,
        inst: &ir::Instruction,
    ) -> Values {
        if intrinsic.is_droppable() || intrinsic == Intrinsic::VaEnd {
            return Values::new();
        }
        let types = self.leaf_types(inst.ty);
        let data = call.args.iter().filter(|argument| argument.ty != Type::Metadata);
        let arguments: Values = data.flat_map(|&argument| self.leaves_of(argument)).collect();
        let leaves = match types.first() {
            None => self.intrinsic_effect(intrinsic, call, &arguments).map(|()| Values::new()),
            Some(&ty) => self
                .query(intrinsic, ty, &arguments)
                .or_else(|| self.reduction(intrinsic, inst.flags, ty, &arguments))
                .map(|value| Values::from([value]))
                .or_else(|| self.integer_intrinsic(intrinsic, ty, &arguments))
                .or_else(|| self.float_intrinsic(intrinsic, &types, &arguments)),
        };
        leaves.or_else(|| self.masked_access(intrinsic, &types, &arguments)).unwrap_or_else(|| {
            let name = call.direct_callee().map_or("", |id| &self.module[id].name);
            let remedy = match name.starts_with("llvm.experimental.constrained.") {
                true => "compile without `FENV_ACCESS`, `-frounding-math` and `-ftrapping-math`",
                false => "use plain C in place of its builtin",
            };
            self.dag.refuse(format!("the intrinsic `{name}` is not supported; {remedy}"));
            types.iter().map(|&ty| self.dag.undef(ty)).collect()
        })
    }

    /// Builds an intrinsic that has no result.
    fn intrinsic_effect(
        &mut self,
        intrinsic: Intrinsic,
        call: &ir::Call,
        arguments: &[Value],
    ) -> Option<()> {
        use Intrinsic::*;
        let (dag, none) = (self.dag, ValueType::NONE);
        let memory = |pointers: usize, volatile: &Value| {
            let align = call.arg_attributes[..pointers]
                .iter()
                .map(|it| it.align.map_or(1, ir::Align::bytes))
                .min();
            Memory {
                is_volatile: volatile.number() != Some(0),
                ..Memory::new(none, align.unwrap_or(1))
            }
        };
        if let (Memcpy | Memmove | Memset, [_, _, bytes, _]) = (intrinsic, arguments)
            && bytes.number() == Some(0)
        {
            return Some(());
        }
        let chain = self.after_loads();
        let effect =
            |op, operands: &[&Value]| dag.chained(op, none, Payload::None, &chain, operands);
        self.chain = match (intrinsic, arguments) {
            (Memcpy | Memmove, [to, from, bytes, volatile]) => {
                dag.copy_memory(&chain, to, from, bytes, memory(2, volatile), intrinsic == Memmove)
            }
            (Memset, [to, byte, bytes, volatile]) => {
                dag.fill_memory(&chain, to, byte, bytes, memory(1, volatile))
            }
            (MemcpyInline, [to, from, bytes, volatile]) => {
                dag.copy_in_line(&chain, [to, from], bytes, memory(2, volatile), MAX_INLINE_STORES)?
            }
            (MemsetInline, [to, byte, bytes, volatile]) => {
                dag.fill_in_line(&chain, [to, byte], bytes, memory(1, volatile), MAX_INLINE_STORES)?
            }
            (VaStart, [list]) => effect(Op::VaStart, &[list]),
            (VaCopy, [to, from]) => {
                let bytes = dag.constant(dag.pointer(), dag.target.va_list_bytes() as i64);
                dag.copy_memory(&chain, to, from, &bytes, Memory::aligned(dag.pointer()), false)
            }
            (StackRestore, [pointer]) => {
                self.use_dynamic_stack();
                effect(Op::StackRestore, &[pointer])
            }
            (Trap | UbsanTrap, _) => effect(Op::Trap, &[]),
            (DebugTrap, _) => effect(Op::DebugTrap, &[]),
            (ClearCache, [start, end]) => {
                dag.call_external(&chain, "__clear_cache", none, &[start, end], Op::AnyExtend).1
            }
            _ => return None,
        };
        Some(())
    }

    /// Builds an intrinsic that asks about memory or the frame, or that is a hint with a value.
    fn query(&mut self, intrinsic: Intrinsic, ty: ValueType, arguments: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let dag = self.dag;
        Some(match (intrinsic, arguments) {
            (
                Expect | ExpectWithProbability | Annotation | PtrAnnotation | ThreadLocalAddress,
                [first, ..],
            )
            | (LaunderInvariantGroup | StripInvariantGroup | ArithmeticFence, [first]) => {
                first.clone()
            }
            (IsConstant, [value]) => {
                dag.constant(ty, matches!(value.op(), Op::Constant | Op::ConstantFP).into())
            }
            (ObjectSize, [_, wants_least, ..]) => dag.select(
                &dag.compare_with(wants_least, Condition::Ne, 0),
                &dag.constant(ty, 0),
                &dag.constant(ty, -1),
            ),
            (InvariantStart, _) => dag.undef(ty),
            (AllowRuntimeCheck | AllowUbsanCheck, _) => dag.constant(ty, 1),
            (PtrMask, [address, mask]) => dag.binary(Op::And, address, &dag.sext(ty, mask)),
            (LoadRelative, [table, offset]) => {
                let entry = dag.binary(Op::Add, table, &dag.sext(ty, offset));
                dag.binary(
                    Op::Add,
                    table,
                    &dag.sext(ty, &self.load_leaf(&entry, Memory::aligned(ValueType::I32))),
                )
            }
            (ThreadPointer, _) => dag.node(Op::ThreadPointer, ty, &[]),
            (StackSave, _) => self.effect(Op::StackSave, ty, Payload::None, &[]),
            (StackGuard, _) => self.effect(Op::StackGuard, ty, Payload::None, &[]),
            (GetRounding | FltRounds, _) => self.effect(Op::RoundingMode, ty, Payload::None, &[]),
            (FrameAddress | ReturnAddress, [depth]) => {
                let depth = depth.number().filter(|depth| (0..=1024).contains(depth))?;
                dag.function().frame.has_pointer |= intrinsic == FrameAddress || depth > 0;
                let op =
                    if intrinsic == FrameAddress { Op::FrameAddress } else { Op::ReturnAddress };
                dag.node_with(op, ty, Payload::Index(depth as u32), &[])
            }
            _ => return None,
        })
    }
}
