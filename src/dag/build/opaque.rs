//! What hides values and effects from the combiner: inline assembly with an empty template, signal
//! fences and `freeze`.

use smallvec::SmallVec;

use super::Builder;
use crate::dag::call::TemplateBuilder;
use crate::dag::{Memory, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, InlineAsm};
use crate::machine::{Opcode, Operand, Role};

/// An output, and the value that it is tied to.
struct Output<'a> {
    ty: ValueType,
    /// Its constraint, such as `r` or `{ax}`.
    code: &'a str,
    /// Where it is stored, if it is not among the call's results.
    address: Option<Value>,
    input: Option<Value>,
}

impl Builder<'_, '_> {
    /// Since the template does nothing, an output is its tied input. It is still read and written
    /// by an instruction, so that nothing is known of it, and no effect moves past.
    pub(super) fn inline_asm(&mut self, inst: ir::Inst, call: &ir::Call, asm: &InlineAsm) {
        let dag = self.dag;
        if !asm.template.trim().is_empty() {
            return dag.refuse(
                "inline assembly is supported only with an empty template; use a builtin, or move \
                 this to a `.s` file",
            );
        }
        let mut results = self.leaf_types(self.body[inst].ty).into_iter();
        let mut arguments = call.args.iter().enumerate();
        let (mut outputs, mut untied) = (SmallVec::<Output, 4>::new(), Values::new());
        for constraint in
            asm.constraints.split_terminator(',').filter(|it| !it.starts_with(['~', '!']))
        {
            let code = constraint.trim_start_matches(['=', '&', '*', '%']);
            let first = code.split('|').next().unwrap_or(code);
            let argument = (!constraint.starts_with('=') || constraint.contains('*'))
                .then(|| arguments.next())
                .flatten();
            match (constraint.starts_with('='), argument) {
                (true, None) => {
                    let ty = results.next().unwrap_or(ValueType::I32);
                    outputs.push(Output { ty, code, address: None, input: None });
                }
                (true, Some((position, &address))) => {
                    let pointee =
                        call.arg_attributes[position].pointee.filter(|ty| !ty.is_aggregate());
                    let ty = pointee.map_or(ValueType::NONE, |ty| self.ty(ty));
                    let address = Some(self.value(address));
                    outputs.push(Output { ty, code, address, input: None });
                }
                (false, Some((_, &input))) => {
                    let in_same_register = |it: &Output| code.starts_with('{') && it.code == code;
                    let tied =
                        first.parse().ok().or_else(|| outputs.iter().position(in_same_register));
                    match tied.and_then(|tied| outputs.get_mut(tied)) {
                        Some(output) => output.input = self.leaves_of(input).pop(),
                        None if self.plan.index_of(input.value).is_some() => {
                            untied.extend(self.leaves_of(input))
                        }
                        None => {}
                    }
                }
                (false, None) => {}
            }
        }

        if outputs.iter().any(|it| it.code.starts_with('{') && it.input.is_none()) {
            return dag.refuse("inline assembly cannot read a named register; use a builtin");
        }

        self.barrier();
        // An input is computed even if nothing else needs it, which benchmarks rely on.
        let mut parts = Values::new();
        untied.iter().for_each(|input| dag.split(input, &mut parts));
        for part in parts {
            let mut reader = TemplateBuilder::new(Opcode::INLINE_ASM);
            reader.read(part, None);
            self.chain = reader.finish(dag, Op::Machine, &self.chain);
        }
        let mut values = Values::new();
        for Output { ty, address, input, .. } in outputs {
            let value = input.map(|input| self.conceal(ty, &input));
            match (address, value) {
                (None, value) => values.push(value.unwrap_or_else(|| dag.undef(ty))),
                (Some(address), Some(value)) => {
                    self.effect(
                        Op::Store,
                        ValueType::NONE,
                        Payload::Memory(Memory::new(ty, 1)),
                        &[&value, &address],
                    );
                }
                (Some(_), None) => {}
            }
        }
        self.define(inst, values);
    }

    /// Makes an effect that emits nothing, and that no access to memory moves past.
    pub(super) fn barrier(&mut self) {
        let nothing = TemplateBuilder::new(Opcode::INLINE_ASM);
        self.chain = nothing.finish(self.dag, Op::Machine, &self.after_loads());
    }

    /// `value`, with whatever is undefined in it pinned, so that each use sees the same bits.
    pub(super) fn freeze(&mut self, value: Value) -> Value {
        match value.op() {
            Op::Undef => self.dag.constant_bits(value.ty(), &[0]),
            // Rules look through these to lanes that may be undefined.
            Op::BuildVector | Op::InsertElement | Op::Shuffle => self.conceal(value.ty(), &value),
            _ => value,
        }
    }

    /// The bits of `input` as `ty`, by way of an instruction that nothing can see through.
    fn conceal(&mut self, ty: ValueType, input: &Value) -> Value {
        let dag = self.dag;
        let ty = if ty == ValueType::NONE { input.ty() } else { ty };
        let input = if ty == input.ty() { input.clone() } else { dag.extract_bits(ty, input, 0) };
        let mut parts = Values::new();
        dag.split(&input, &mut parts);
        let mut parts = parts.into_iter();
        dag.join(ty, &mut |ty| {
            let (mut inst, reg) = (TemplateBuilder::new(Opcode::INLINE_ASM), dag.new_register(ty));
            inst.push(Operand::Virtual { reg, role: Role::TiedDef(1), fixed: None });
            inst.read(parts.next().expect("one for each register"), None);
            self.chain = inst.finish(dag, Op::Machine, &self.after_loads());
            dag.written_by(&self.chain, ty, reg)
        })
    }
}
