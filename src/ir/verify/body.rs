//! The rules for a function's body: its control flow, dominance, and each instruction.

use rustc_hash::FxHashSet;

use super::{Problem, attribute, call, metadata, require};
use crate::diagnostic::Diagnostic;
use crate::ir::AtomicOrdering::*;
use crate::ir::{
    Access, Block, Body, Constant, Constants, Flag, Global, GlobalId, Inst, Instruction, Linkage,
    Module, Op, Operand, Type, Types, Value,
};

/// Buffers that the verifier reuses.
#[derive(Clone, Debug, Default)]
pub(in crate::ir) struct Scratch {
    incoming: Vec<(Block, Value)>,
    cases: Vec<i64>,
}

/// Checks the body of `function`, whose operations are known to be well typed, and finds its flow.
pub(in crate::ir) fn body(
    module: &Module,
    function: GlobalId,
    body: &mut Body,
) -> Result<(), Diagnostic> {
    let (mut flow, scratch) = (std::mem::take(&mut body.flow), std::mem::take(&mut body.scratch));
    flow.compute(body.block_count(), |block| body.successors(block));
    body.flow = flow;
    let mut verifier = Verifier { module, function, body, scratch };
    for (inst, instruction) in body.instructions() {
        verifier
            .instruction(inst, instruction)
            .map_err(|problem| module.error(instruction.offset as usize, problem))?;
    }
    body.scratch = verifier.scratch;
    for &(inst, attachment) in &body.attachments {
        metadata::attachment(module, body, inst, attachment)
            .map_err(|problem| module.error(attachment.name.start() - 1, problem))?;
    }
    Ok(())
}

struct Verifier<'a> {
    module: &'a Module,
    function: GlobalId,
    body: &'a Body,
    scratch: Scratch,
}

impl Verifier<'_> {
    #[inline]
    fn instruction(&mut self, inst: Inst, instruction: &Instruction) -> Result<(), Problem> {
        let Self { module, body, .. } = *self;
        let (types, operands) = (&module.types, body.operands(inst));
        let &Instruction { op, ty, flags, block, .. } = instruction;
        let is_call = matches!(op, Op::Call(_));
        for (position, operand) in operands.iter().enumerate() {
            match operand.value {
                Value::Inst(definition) => {
                    let available = match op {
                        Op::Phi => body
                            .flow
                            .dominates(body[definition].block, body.targets(inst)[position]),
                        _ if body[definition].block == block => {
                            definition < inst || !body.flow.is_reachable(block)
                        }
                        _ => body.flow.dominates(body[definition].block, block),
                    };
                    require!(
                        available,
                        "the definition of operand {} does not dominate this use",
                        position + 1
                    );
                }
                Value::Global(_) if is_call && position == 0 => {}
                Value::Global(_) | Value::Constant(_) => {
                    constant(module, &body.constants, operand.value)?
                }
                _ => {}
            }
        }
        if op.is_terminator() {
            require!(
                !body.targets(inst).contains(&Block::ENTRY),
                "nothing may branch to the entry block"
            );
        }
        if !flags.is_empty() && matches!(op, Op::Call(_) | Op::Phi | Op::Select) {
            let fast = flags.iter().any(Flag::is_fast_math);
            require!(
                !fast || attribute::holds_floats(types, ty),
                "fast-math flags need a floating-point result"
            );
        }
        match op {
            Op::Load(access) => memory_access(types, ty, access, &[Release, AcqRel]),
            Op::Store(access) => memory_access(types, operands[0].ty, access, &[Acquire, AcqRel]),
            Op::Alloca { ty, .. } | Op::GetElementPtr(ty) => sized(types, ty),
            Op::Call(id) | Op::CallBr(id) => call::call(module, self.function, body, inst, id),
            Op::Phi => self.phi(inst, block),
            Op::Switch => self.switch(&operands[1..]),
            Op::Ret => {
                let (wanted, given) = (module.signature(self.function).result, operands.first());
                let fits = given.map_or(Type::Void, |value| value.ty) == wanted;
                require!(fits, "the function returns '{}'", types.display(wanted));
                Ok(())
            }
            Op::AtomicRmw(_, access) | Op::CmpXchg { access, .. } if access.ordering.is_none() => {
                Err("an atomic update needs an ordering".into())
            }
            Op::AtomicRmw(_, access) => memory_access(types, ty, access, &[Unordered]),
            Op::CmpXchg { access, failure, .. } => {
                require!(
                    matches!(failure, Monotonic | Acquire | SeqCst),
                    "a failure cannot be '{failure}'"
                );
                memory_access(types, operands[1].ty, access, &[Unordered])
            }
            Op::Fence(access) => {
                require!(access.ordering >= Some(Acquire), "a fence must acquire or release");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn phi(&mut self, inst: Inst, block: Block) -> Result<(), Problem> {
        let body = self.body;
        let previous = inst
            .as_u32()
            .checked_sub(1)
            .map(Inst::from_u32)
            .filter(|&previous| body[previous].block == block);
        require!(
            previous.is_none_or(|previous| matches!(body[previous].op, Op::Phi)),
            "phis must come first in their block"
        );
        let incoming = &mut self.scratch.incoming;
        incoming.clear();
        incoming.extend(
            body.targets(inst)
                .iter()
                .zip(body.operands(inst))
                .map(|(&from, value)| (from, value.value)),
        );
        incoming.sort_unstable_by_key(|entry| entry.0);
        let complete = incoming.iter().map(|entry| &entry.0).eq(body.flow.predecessors(block));
        require!(complete, "a phi needs exactly one entry for each edge into its block");
        let agree = incoming
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 || body.constants.same(pair[0].1, pair[1].1));
        require!(agree, "a phi has different values for one predecessor");
        Ok(())
    }

    fn switch(&mut self, cases: &[Operand]) -> Result<(), Problem> {
        let (narrow, mut wide) = (&mut self.scratch.cases, FxHashSet::default());
        narrow.clear();
        for case in cases {
            match (case.value, self.body.constants.get(case.value)) {
                (Value::Int(value), _) => narrow.push(value),
                (_, Some(Constant::WideInt(value))) => {
                    require!(wide.insert(value), "the case {value} is repeated")
                }
                _ => return Err("each case must be a literal integer".into()),
            }
        }
        narrow.sort_unstable();
        match narrow.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(format!("the case {} is repeated", pair[0])),
            None => Ok(()),
        }
    }
}

#[inline]
fn sized(types: &Types, ty: Type) -> Result<(), Problem> {
    require!(types.is_sized(ty), "'{}' has no size", types.display(ty));
    Ok(())
}

#[inline]
fn memory_access(
    types: &Types,
    ty: Type,
    access: Access,
    forbidden: &[crate::ir::AtomicOrdering],
) -> Result<(), Problem> {
    let Some(ordering) = access.ordering else { return sized(types, ty) };
    require!(!forbidden.contains(&ordering), "this operation cannot be '{ordering}'");
    let is_whole = !ty.is_aggregate() && types.bits(ty) >= 8 && types.bits(ty).is_power_of_two();
    require!(
        is_whole,
        "an atomic access needs a number or pointer whose size in bytes is a power of two"
    );
    Ok(())
}

/// Checks what the reader could not while types and globals were still undefined.
pub(super) fn constant(
    module: &Module,
    constants: &Constants,
    value: Value,
) -> Result<(), Problem> {
    match (value, constants.get(value)) {
        (Value::Global(id), _) => {
            let Global { name, linkage, .. } = &module[id];
            let is_special = *linkage == Linkage::Appending || module[id].function().is_some();
            require!(!(is_special && name.starts_with("llvm.")), "'@{name}' has no address");
            Ok(())
        }
        (_, Some(&(Constant::DsoLocalEquivalent(id) | Constant::NoCfi(id)))) => {
            require!(
                matches!(module[id].value_type, Type::Function(_)),
                "'@{}' is no function",
                module[id].name
            );
            Ok(())
        }
        (_, Some(Constant::Splat(lane))) => constant(module, constants, lane.value),
        (_, Some(whole @ (Constant::Aggregate(operands) | Constant::Expr { operands, .. }))) => {
            if let Constant::Expr { op: Op::GetElementPtr(source), .. } = whole {
                sized(&module.types, *source)?;
            }
            operands.iter().try_for_each(|operand| constant(module, constants, operand.value))
        }
        _ => Ok(()),
    }
}
