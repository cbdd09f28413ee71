//! Which functions may be running at once, for targets that give functions fixed frames.

use cranelift_entity::EntityRef;

use crate::analysis::{Analysis, Context, Error, Unit, Whole};
use crate::diagnostic::Diagnostic;
use crate::graph::Components;
use crate::ir::{Body, Constant, Global, GlobalId, GlobalKind, Linkage, Module, Op, Operand};

/// The analysis that gives a module's [`CallGraph`], or the first fault in reading its functions.
///
/// ```
/// use unknot::analysis::{Manager, Whole};
/// use unknot::diagnostic::Source;
/// use unknot::ir::Module;
/// use unknot::target::Calls;
///
/// let text = "declare void @elsewhere()
///             define void @open() { call void @elsewhere()  ret void }
///             define internal void @leaf() { ret void }";
/// let module = Module::parse(Source::new("calls.ll", text))?;
/// let mut analyses = Manager::new();
/// let graph = analyses.get(&module, Calls { leaves: &[] }, &Whole)?.clone()?;
/// let is_recursive = |name| graph.is_recursive(module.global_named(name).unwrap());
/// // `elsewhere` may call `open`, but it cannot name `leaf`.
/// assert!(is_recursive("open") && !is_recursive("leaf"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Calls {
    /// Functions that are known to call nothing, where the module only declares them.
    pub leaves: &'static [&'static str],
}

/// Who may call whom.
///
/// One node stands for all code that the module cannot see. Calls through pointers and to declared
/// functions lead there, and it leads to each function that is exported or has its address taken.
/// Exports do not count in a whole program: a module that defines `main` and needs no other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallGraph {
    /// For each global and then the unseen code: its component. Callees' components come first.
    components: Vec<usize>,
    /// For each component: whether it has a cycle, and the others that it calls.
    edges: Vec<(bool, Vec<usize>)>,
}

impl CallGraph {
    /// The strongly connected component that `function` is in. It is numbered after all it calls.
    pub fn component(&self, function: GlobalId) -> usize {
        self.components[function.index()]
    }

    /// For each component in turn, the others that it calls.
    pub fn callees(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.edges.iter().map(|(_, callees)| &callees[..])
    }

    /// Whether `function` may be called while it is running.
    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.edges[self.component(function)].0
    }

    /// Whether a call from `caller` may lead back to it. No `callee` means one through a pointer.
    pub fn may_reenter(&self, caller: GlobalId, callee: Option<GlobalId>) -> bool {
        let callee = callee.map_or(self.components.len() - 1, GlobalId::index);
        self.components[callee] == self.component(caller)
    }
}

impl Calls {
    fn is_whole_program(&self, module: &Module) -> bool {
        let is_elsewhere = |global: &Global| {
            (global.is_declaration() || global.linkage == Linkage::AvailableExternally)
                && !global.name.starts_with("llvm.")
                && !self.leaves.contains(&global.name.as_str())
        };
        module.global_named("main").is_some() && !module.globals().any(|(_, it)| is_elsewhere(it))
    }
}

impl Analysis<Module> for Calls {
    type Unit = Whole;
    type Output = Result<CallGraph, Diagnostic>;

    fn run(&self, whole: &Whole, cx: &mut Context<Module>) -> Result<Self::Output, Error> {
        let module = cx.read(whole);
        let unseen = module.globals().len();
        let mut edges = vec![Vec::new(); unseen + 1];
        let mut escaped = Vec::new();
        let is_whole_program = self.is_whole_program(module);
        for (id, global) in module.globals() {
            let callees = &mut edges[id.index()];
            let mut escape = |id: GlobalId| escaped.push(id.index());
            match &global.kind {
                GlobalKind::Function(_) if global.has_body() => {
                    let found = match cx.get(Mentioned, &Function(id))? {
                        Ok(found) => found,
                        Err(fault) => return Ok(Err(fault.clone())),
                    };
                    callees
                        .extend(found.called.iter().map(|it| it.map_or(unseen, GlobalId::index)));
                    found.addressed.iter().copied().for_each(&mut escape);
                    if !global.linkage.is_local() && !is_whole_program {
                        escape(id);
                    }
                    if global.linkage == Linkage::AvailableExternally {
                        callees.push(unseen);
                    }
                }
                GlobalKind::Function(_) if self.leaves.contains(&global.name.as_str()) => {}
                GlobalKind::Function(_) => callees.push(unseen),
                GlobalKind::Variable(_) | GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {
                    let value = match &global.kind {
                        GlobalKind::Alias(value) | GlobalKind::IFunc(value) => Some(*value),
                        _ => global.variable().and_then(|variable| variable.initializer),
                    };
                    if let Some(value) = value {
                        module.constants().visit_globals(module, value.value, &mut escape);
                    }
                    callees.push(unseen);
                }
            }
        }
        escaped.retain(|&index| module[GlobalId::new(index)].has_body());
        edges[unseen] = escaped;
        Ok(Ok(condense(&edges)))
    }
}

fn condense(edges: &[Vec<usize>]) -> CallGraph {
    let found = Components::of_indices(edges.len(), |node| edges[node].iter().copied());
    let mut graph = CallGraph { components: vec![0; edges.len()], edges: Vec::new() };
    for (number, members) in found.iter().enumerate() {
        members.iter().for_each(|&member| graph.components[member] = number);
        let called = members.iter().flat_map(|&member| &edges[member]);
        let mut callees: Vec<_> = called.map(|&callee| graph.components[callee]).collect();
        callees.sort_unstable();
        callees.dedup();
        graph.edges.push((callees.pop_if(|last| *last == number).is_some(), callees));
    }
    graph
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Function(GlobalId);

impl Unit<Module> for Function {
    type Outer = Whole;
    type Data = Module;

    fn outer(&self) -> Whole {
        Whole
    }

    fn data<'a>(&'a self, module: &'a Module) -> &'a Module {
        module
    }
}

/// Finds the globals that one function names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Mentioned;

#[derive(Default, PartialEq)]
struct Mentions {
    /// `None` is a call through a pointer.
    called: Vec<Option<GlobalId>>,
    addressed: Vec<GlobalId>,
}

impl Analysis<Module> for Mentioned {
    type Unit = Function;
    type Output = Result<Mentions, Diagnostic>;

    fn run(&self, function: &Function, cx: &mut Context<Module>) -> Result<Self::Output, Error> {
        let (module, mut body) = (cx.read(function), Body::default());
        Ok(module.read_body(function.0, &mut body).map(|()| mentions(module, &body)))
    }
}

fn mentions(module: &Module, body: &Body) -> Mentions {
    let mut found = Mentions::default();
    let mut note = |operand: &Operand| {
        body.constants().visit_globals(module, operand.value, &mut |id| found.addressed.push(id));
    };
    for (inst, instruction) in body.instructions() {
        let Op::Call(call) = instruction.op else {
            body.operands(inst).iter().for_each(&mut note);
            continue;
        };
        let call = body.call(call);
        call.args.iter().for_each(&mut note);
        if call.direct_callee().is_none() {
            note(&call.callee);
        }
        let is_asm =
            matches!(body.constants().get(call.callee.value), Some(Constant::InlineAsm(_)));
        if module.intrinsic(&call).is_none() && !is_asm {
            found.called.push(call.direct_callee());
        }
    }
    found
}
