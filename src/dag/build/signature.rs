//! A function's own parameters and results.

use smallvec::SmallVec;

use super::Builder;
use crate::dag::call::TemplateBuilder;
use crate::dag::{Assignment, Op, Parameter, Payload, ValueType, Values};
use crate::ir::{self, Access, Attribute, Attributes, CallingConvention, Keyword, Operand, Type};
use crate::machine::{self, Opcode, VReg};

/// The leaves of a list of arguments or results.
pub(super) type Parameters = SmallVec<Parameter, 8>;

/// How a function returns.
#[derive(Default)]
pub(super) struct Exit {
    pub results: Parameters,
    /// Where they go, unless that is memory.
    pub assignment: Option<Assignment>,
    /// The registers with the address of the memory for the result, which is returned as well.
    result_address: Vec<VReg>,
}

impl Exit {
    pub fn has_result_address(&self) -> bool {
        !self.result_address.is_empty()
    }
}

impl Builder<'_, '_> {
    /// Appends what is known of each leaf of an argument or result of type `ty`.
    pub(super) fn describe(
        &self,
        ty: Type,
        attributes: &Attributes,
        is_variadic: bool,
        leaves: &mut Parameters,
    ) {
        use Attribute::*;
        let types = self.module.types();
        let unsupported = [InAlloca, Preallocated, Nest, SwiftSelf, SwiftAsync, SwiftError];
        if let Some(attribute) =
            unsupported.into_iter().find(|&attribute| attributes.has(attribute))
        {
            self.dag.refuse(format!("`{}` arguments are not supported", attribute.keyword()));
        }
        let extension = match (attributes.has(SignExt), attributes.has(ZeroExt)) {
            (true, _) => Op::SignExtend,
            (_, true) => Op::ZeroExtend,
            _ => Op::AnyExtend,
        };
        let copied = attributes.pointee.filter(|_| attributes.has(ByVal));
        let copied = copied.map(|ty| {
            (types.size(ty).min(1 << 32), attributes.align.unwrap_or(types.align(ty)).bytes())
        });
        self.for_each_leaf(ty, 0, &mut |leaf, _| {
            leaves.push(Parameter { ty: self.ty(leaf), extension, copied, is_variadic })
        });
    }

    pub(super) fn check_convention(&self, convention: CallingConvention) {
        if !self.dag.target.supports(convention) {
            self.dag.refuse(format!(
                "the calling convention `{}` is not supported",
                convention.keyword()
            ));
        }
    }

    /// Refuses vectors that code from another compiler would look for somewhere else.
    pub(super) fn check_foreign_vectors(&self, lists: [&[Parameter]; 2]) {
        let attributes = &self.module[self.dag.function().global].attributes;
        for parameter in lists.into_iter().flatten().filter(|it| it.ty.is_vector()) {
            let features = self.module.string_attribute(attributes, "target-features");
            if features.is_some_and(|it| self.dag.target.features_change_passing(it, parameter)) {
                self.dag.refuse(format!(
                    "the function's `target-features` pass `{}` in registers that the baseline \
                     lacks; compile without `-march` and the like, or pass an address",
                    parameter.ty
                ));
            }
        }
    }

    /// Starts the entry block.
    pub(super) fn receive_parameters(&mut self) {
        let (dag, module, id) = (self.dag, self.module, self.dag.function().global);
        let (global, signature) = (&module[id], module.signature(id));
        let function = global.function().expect("only functions have bodies");
        self.check_convention(function.convention);
        if global.attributes.has(Attribute::Naked) {
            dag.refuse("naked functions are not supported; write this one in a `.s` file");
        }
        let keeps_pointer = match module.string_attribute(&global.attributes, "frame-pointer") {
            Some("non-leaf" | "non-leaf-no-reserve") => {
                self.body.calls().any(|call| module.intrinsic(&call).is_none())
            }
            policy => matches!(policy, Some("all" | "reserved")),
        };
        dag.function().frame.has_pointer |= keeps_pointer;
        if !self.supports_types(signature.params.iter().copied().chain([signature.result])) {
            return;
        }

        let mut exit = Exit::default();
        self.describe(signature.result, &function.result_attributes, false, &mut exit.results);
        exit.assignment = dag.target.assign_results(&exit.results);
        let mut parameters = Parameters::new();
        parameters.extend(exit.assignment.is_none().then(|| Parameter::new(dag.pointer())));
        let mut starts = SmallVec::<usize, 8>::from([parameters.len()]);
        for (&ty, attributes) in signature.params.iter().zip(&function.param_attributes) {
            self.describe(ty, attributes, false, &mut parameters);
            starts.push(parameters.len());
        }
        if !global.linkage.is_local() {
            self.check_foreign_vectors([&parameters, &exit.results]);
        }
        let values = self.receive(&parameters, signature.variadic);
        for (index, range) in starts.windows(2).enumerate() {
            self.define_at(index, values[range[0]..range[1]].iter().cloned());
        }
        let declared = function.param_attributes.iter().position(|it| it.has(Attribute::StructRet));
        if let Some(index) =
            if exit.assignment.is_none() { Some(0) } else { declared.map(|it| starts[it]) }
        {
            dag.export(&values[index], &mut exit.result_address);
        }
        self.exit = exit;
        if self.needs_guard(&global.attributes) {
            self.store_guard();
        }
    }

    fn receive(&mut self, parameters: &[Parameter], is_variadic: bool) -> Values {
        let dag = self.dag;
        let assignment = dag.target.assign_arguments(parameters, is_variadic);
        let mut inst = TemplateBuilder::new(Opcode::ARGUMENTS);
        let registers = dag.define_pieces(&assignment, &mut inst);
        let spare = match self.plan.starts_variadic {
            true => dag.target.variadic_registers(&assignment, &mut dag.function().frame),
            false => Vec::new(),
        };
        let spare_registers: Vec<_> =
            spare.iter().map(|saved| dag.new_register(saved.ty)).collect();
        for (saved, &reg) in spare.iter().zip(&spare_registers) {
            inst.push(machine::Operand::write_in(reg, saved.reg));
        }
        let arguments = inst.finish(dag, Op::Machine, &self.chain);
        let (values, chain, loads) = dag.receive(&arguments, parameters, &assignment, &registers);
        self.chain = chain;
        self.loads.extend(loads);
        for (saved, reg) in spare.into_iter().zip(spare_registers) {
            let (value, address) = (
                dag.written_by(&arguments, saved.ty, reg),
                dag.offset(&dag.slot(saved.place.0), saved.place.1),
            );
            self.effect(
                Op::Store,
                ValueType::NONE,
                Payload::Memory(dag.on_stack(saved.ty)),
                &[&value, &address],
            );
        }
        dag.parameters.replace(assignment);
        values
    }

    pub(super) fn ret(&mut self, result: Option<Operand>) {
        let dag = self.dag;
        let values = result.map_or_else(Values::new, |result| self.leaves_of(result));
        let mut registers = self.exit.result_address.iter().copied();
        let address =
            self.exit.has_result_address().then(|| dag.import(dag.pointer(), &mut registers));
        if let (Some(address), Some(result), None) = (&address, result, &self.exit.assignment) {
            self.store(result.ty, &values, address, self.plain_access(result.ty));
        }
        self.check_guard();
        match (address, &self.exit.assignment) {
            (_, Some(assignment)) if !values.is_empty() => {
                dag.ret(&self.chain, &values, &self.exit.results, assignment)
            }
            (address, _) => {
                let results =
                    Parameters::from_iter(address.iter().map(|it| Parameter::new(it.ty())));
                let assignment = dag.target.assign_results(&results).unwrap_or_default();
                dag.ret(&self.chain, address.as_slice(), &results, &assignment);
            }
        }
    }

    /// An ordinary access to a `ty` on the stack.
    pub(super) fn plain_access(&self, ty: Type) -> Access {
        let align = ir::Align::new(
            self.module.types().align(ty).bytes().min(self.dag.target.stack_align()),
        );
        Access {
            align: align.unwrap_or(ir::Align::BYTE),
            volatile: false,
            ordering: None,
            single_thread: false,
        }
    }
}
