//! Calls.

use cranelift_entity::EntityRef;

use super::signature::Parameters;
use super::{Builder, Flow};
use crate::dag::{Assignment, Call, Callee, Parameter, Values};
use crate::ir::{self, Attribute, CallId, Constant, TailKind};
use crate::machine::{Access, Symbol, SymbolRef};

impl Builder<'_, '_> {
    pub(super) fn call(&mut self, inst: ir::Inst, id: CallId) -> Flow {
        let (body, module) = (self.body, self.module);
        let call = body.call(id);
        let flow = match (module.intrinsic(&call), body.constants().get(call.callee.value)) {
            (Some(intrinsic), _) => {
                let leaves = self.intrinsic(intrinsic, &call, &body[inst]);
                self.define(inst, leaves);
                Flow::Continues
            }
            (_, Some(Constant::InlineAsm(asm))) => {
                self.inline_asm(inst, &call, asm);
                Flow::Continues
            }
            _ => self.call_function(inst, &call),
        };
        if self.dag.has_refused() { Flow::Ends } else { flow }
    }

    fn call_function(&mut self, inst: ir::Inst, call: &ir::Call) -> Flow {
        let (dag, module) = (self.dag, self.module);
        let (signature, ty) = (module.types().signature(call.signature), self.body[inst].ty);
        self.check_convention(call.convention);
        if call.has_bundles {
            dag.refuse("operand bundles are not supported");
        }
        let mut results = Parameters::new();
        self.describe(ty, call.result_attributes, false, &mut results);
        let returned = dag.target.assign_results(&results);
        let in_memory = returned.is_none().then(|| dag.temporary(module.types().size(ty) as u32));

        let mut parameters: Parameters =
            in_memory.iter().map(|it| Parameter::new(it.ty())).collect();
        let mut arguments: Values = in_memory.iter().cloned().collect();
        for (position, &argument) in call.args.iter().enumerate() {
            let is_variadic = position >= signature.params.len();
            self.describe(
                argument.ty,
                &module.arg_attributes(call, position),
                is_variadic,
                &mut parameters,
            );
            arguments.extend(self.leaves_of(argument));
        }
        if call.direct_callee().is_none_or(|id| !module[id].linkage.is_local()) {
            self.check_foreign_vectors([&parameters, &results]);
        }
        let callee = match call.direct_callee().filter(|&id| module[id].thread_local.is_none()) {
            Some(id) => Callee::Symbol(SymbolRef::new(Symbol::Global(id), Access::Call)),
            None => Callee::Address(self.value(call.callee)),
        };
        let assignment = dag.target.assign_arguments(&parameters, signature.variadic);
        if assignment.stack_align > dag.target.stack_align() {
            dag.function().frame.has_pointer = true;
        }
        let made = Call {
            callee,
            arguments: &arguments,
            parameters: &parameters,
            assignment: &assignment,
        };

        let is_required = call.tail == Some(TailKind::MustTail);
        let is_possible = in_memory.is_none()
            && assignment.by_address.is_empty()
            && parameters.iter().all(|it| it.copied.is_none());
        if is_required && (!is_possible || signature.variadic) {
            dag.refuse(
                "`musttail` is not supported with variadic functions or with structures in memory",
            );
        } else if is_required
            || (is_possible && self.is_tail_call(inst, call, &results, &assignment))
        {
            self.check_guard();
            // A block that returns the result may still be built, though nothing leads to it now.
            self.define(inst, results.iter().map(|result| dag.undef(result.ty)));
            dag.tail_call(&self.after_loads(), made);
            return Flow::Ends;
        }
        let (mut values, chain) =
            dag.call(&self.after_loads(), made, &results, &returned.unwrap_or_default());
        self.chain = chain;
        if let Some(address) = in_memory {
            values = self.load(ty, &address, self.plain_access(ty));
        }
        self.define(inst, values);
        Flow::Continues
    }

    /// Whether the callee may as well return to this function's caller.
    fn is_tail_call(
        &self,
        inst: ir::Inst,
        call: &ir::Call,
        results: &[Parameter],
        arguments: &Assignment,
    ) -> bool {
        let module = self.module;
        let is_allowed = self.optimize
            && call.tail == Some(TailKind::Tail)
            && arguments.stack_bytes == 0
            && !self.plan.returns_twice
            && !self.exit.has_result_address();
        let Some(returned) = is_allowed.then(|| self.returned_after(inst)).flatten() else {
            return false;
        };
        let results_agree = match returned {
            Some(value) => value == ir::Value::Inst(inst) && *self.exit.results == *results,
            // A result on the x87 stack would have to be popped.
            None => results.iter().all(|result| self.dag.legality.holds(result.ty)),
        };
        let attributes = &module[self.dag.function().global].attributes;
        results_agree
            && !module.call_has(call, Attribute::NoReturn)
            && module.string_attribute(attributes, "disable-tail-calls") != Some("true")
    }

    /// What the function returns, if that is all that it does after `inst`.
    fn returned_after(&self, inst: ir::Inst) -> Option<Option<ir::Value>> {
        let body = self.body;
        let next = ir::Inst::new(inst.index() + 1);
        let (ret, from) = match (body[next].op, body.targets(next)) {
            (ir::Op::Ret, _) => (next, None),
            (ir::Op::Br, &[to]) => {
                (body.insts(to).find(|&it| body[it].op != ir::Op::Phi)?, Some(body[next].block))
            }
            _ => return None,
        };
        let resolve = |operand: &ir::Operand| match (operand.value, from) {
            (ir::Value::Inst(phi), Some(from)) if body[phi].block == body[ret].block => {
                body.operands(phi)[self.position_in_phi(phi, from)].value
            }
            (value, _) => value,
        };
        (body[ret].op == ir::Op::Ret).then(|| body.operands(ret).first().map(resolve))
    }
}
