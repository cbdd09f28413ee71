//! What is known of a module as a whole, and where that lets frames lie.

use std::sync::OnceLock;

use cranelift_entity::EntityRef;

use super::output::runtime;
use crate::analysis::{Manager, Whole};
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, CastOp, Constant, GlobalId, Module, Op, Type, Types};
use crate::machine::Function;
use crate::target::{CallGraph, Calls};

/// The longest chain of calls that is made with no look at the processor's stack. Its return
/// addresses fit in the half of that stack which other calls leave free.
const MAX_UNGUARDED_DEPTH: usize = 40;

/// A module that is being compiled.
pub(super) struct Program<'a> {
    pub module: &'a Module,
    pub calls: CallGraph,
    /// The function that the program starts at, if this module defines it.
    pub main: Option<GlobalId>,
    /// For each component of the call graph, the longest chain of calls that starts there.
    heights: Vec<usize>,
    /// For each global: whether it is a function that converts between addresses and integers.
    casts_addresses: Vec<bool>,
    /// For each global, once it has been compiled as a function.
    pub needs: Vec<OnceLock<Needs>>,
}

/// What a compiled function needs from the rest of the file.
pub(super) struct Needs {
    /// The number of its private cells.
    pub cells: u64,
    /// The size of its frame, and whether that lies at a fixed address.
    pub slot_bytes: u64,
    pub is_static: bool,
    /// The parts of the runtime that it names.
    pub runtime: Vec<String>,
}

impl<'a> Program<'a> {
    /// Reads every function, and refuses the first use of floating point.
    pub fn new(module: &'a Module) -> Result<Self, Diagnostic> {
        let (mut body, mut casts_addresses) =
            (Body::default(), vec![false; module.globals().len()]);
        for id in module.defined_functions() {
            module.read_body(id, &mut body)?;
            if let Some(offset) = first_float(module, id, &body) {
                let message = "floating point is not supported on the 6502; use integers";
                return Err(module.error(offset, message));
            }
            casts_addresses[id.index()] = has_address_cast(&body);
        }
        let mut analyses = Manager::new();
        let calls = analyses.get(module, Calls { leaves: runtime::LEAVES }, &Whole);
        let calls = calls.expect("it needs only each function's calls").clone()?;
        let mut heights = Vec::new();
        for callees in calls.callees() {
            heights.push(callees.iter().map(|&callee| heights[callee] + 1).max().unwrap_or(0));
        }
        let needs = module.globals().map(|_| OnceLock::new()).collect();
        let main = module.global_named("main").filter(|&id| module[id].has_body());
        Ok(Self { module, calls, main, heights, casts_addresses, needs })
    }

    /// The functions that have been compiled.
    pub fn compiled(&self) -> impl Iterator<Item = (GlobalId, &Needs)> {
        self.module.globals().filter_map(|(id, _)| Some((id, self.needs[id.index()].get()?)))
    }

    /// Whether the frame of `function` lies at a fixed address, and not on the stack.
    pub fn has_static_frame(&self, function: &Function) -> bool {
        !function.frame.is_dynamic && !self.calls.is_recursive(function.global)
    }

    /// Whether calls from `function` may lead so deep that the processor's stack overflows.
    pub fn calls_deep(&self, function: GlobalId) -> bool {
        self.heights[self.calls.component(function)] > MAX_UNGUARDED_DEPTH
    }

    /// Whether each address that `function` computes from an object stays inside it when it is used.
    pub fn stays_in_bounds(&self, function: GlobalId) -> bool {
        !self.casts_addresses[function.index()]
    }

    /// The size of a variable, if this module decides it.
    pub fn size_of(&self, id: GlobalId) -> Option<u64> {
        let global = &self.module[id];
        global.variable()?.initializer?;
        (!global.linkage.is_weak()).then(|| self.module.types().size(global.value_type))
    }

    /// Overlays a kind of storage: each function's lies above that of all it may call. Gives where
    /// it starts for each component of the call graph, and the size of it all.
    pub fn overlay(&self, size: impl Fn(&Needs) -> u64) -> (Vec<u64>, u64) {
        let mut ends = vec![0; self.heights.len()];
        for (id, _) in self.module.globals() {
            let end = &mut ends[self.calls.component(id)];
            *end = self.needs[id.index()].get().map_or(0, &size).max(*end);
        }
        let mut starts = Vec::new();
        for (component, callees) in self.calls.callees().enumerate() {
            starts.push(callees.iter().map(|&callee| ends[callee]).max().unwrap_or(0));
            ends[component] += starts[component];
        }
        (starts, ends.into_iter().max().unwrap_or(0))
    }
}

/// Where a function first has a floating-point value.
fn first_float(module: &Module, id: GlobalId, body: &Body) -> Option<usize> {
    let (types, signature) = (module.types(), module.signature(id));
    if signature.params.iter().chain([&signature.result]).any(|&ty| has_float(types, ty)) {
        return Some(module[id].offset);
    }
    body.instructions().find_map(|(inst, instruction)| {
        let mut used = body.operands(inst).iter().map(|operand| operand.ty).chain([instruction.ty]);
        used.any(|ty| has_float(types, ty)).then_some(instruction.offset as usize)
    })
}

fn has_float(types: &Types, ty: Type) -> bool {
    match ty {
        Type::Struct(id) => types.structure(id).fields.iter().any(|&it| has_float(types, it)),
        Type::Array(id) => has_float(types, types.array(id).element),
        _ => ty.scalar().is_float(),
    }
}

fn has_address_cast(body: &Body) -> bool {
    body.instructions().any(|(inst, instruction)| {
        let is_computed = |operand: &crate::ir::Operand| match body.constants().get(operand.value) {
            Some(Constant::Expr { op, .. }) => !matches!(op, Op::GetElementPtr(_)),
            _ => false,
        };
        matches!(instruction.op, Op::Cast(CastOp::IntToPtr | CastOp::PtrToInt | CastOp::PtrToAddr))
            || body.operands(inst).iter().any(is_computed)
    })
}
