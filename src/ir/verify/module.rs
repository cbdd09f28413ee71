//! The rules for a module's types and globals.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::{Problem, attribute, body, metadata, require};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Attribute, Constants, DllStorage, Function, Global, GlobalId, GlobalKind, Linkage, MAX_NESTING,
    Module, Operand, Type, Types, Value, Variable, Visibility,
};

/// Checks everything but the bodies.
pub(in crate::ir) fn module(module: &Module) -> Result<(), Diagnostic> {
    let mut depths = FxHashMap::default();
    for &ty in module.named_types.values() {
        if depth(&module.types, ty, MAX_NESTING, &mut depths).is_none() {
            let offset = if let Type::Struct(id) = ty { module.types.offset(id) } else { 0 };
            let shown = module.types.display(ty);
            return Err(module.error(
                offset,
                format!("'{shown}' contains itself, or nests deeper than {MAX_NESTING} levels"),
            ));
        }
    }
    let mut chains = SecondaryMap::new();
    for (id, found) in module.globals() {
        let check =
            global(module, found).and_then(|()| alias_chain(module, id, MAX_NESTING, &mut chains));
        check.map_err(|problem| module.error(found.offset, problem))?;
    }
    for &(function, label) in module.block_addresses.values() {
        if !module[function].has_body() {
            return Err(
                module.error(label.offset(), "a block address needs a function with a body")
            );
        }
    }
    metadata::locations(module)?;
    metadata::named(module)
}

/// How deeply `ty` nests, unless that is more than `limit`.
fn depth(types: &Types, ty: Type, limit: u32, known: &mut FxHashMap<Type, u32>) -> Option<u32> {
    if let Some(&depth) = known.get(&ty) {
        return (depth <= limit).then_some(depth);
    }
    let mut below = |member| depth(types, member, limit.checked_sub(1)?, known);
    let deepest = match ty {
        Type::Array(id) => below(types.array(id).element)?,
        Type::Struct(id) => types
            .structure(id)
            .fields
            .iter()
            .try_fold(0, |deepest, &field| Some(below(field)?.max(deepest)))?,
        _ => return Some(0),
    };
    known.insert(ty, deepest + 1);
    Some(deepest + 1)
}

/// Checks one global, apart from where an alias leads.
pub(in crate::ir) fn global(module: &Module, global: &Global) -> Result<(), Problem> {
    let &Global { linkage, visibility, dll_storage, .. } = global;
    require!(!global.name.is_empty(), "a global needs a name or a number");
    let is_plain = visibility == Visibility::Default && dll_storage.is_none();
    require!(
        !linkage.is_local() || is_plain,
        "a global with '{linkage}' linkage has no visibility or DLL storage"
    );
    require!(
        dll_storage != Some(DllStorage::Import) || !global.dso_local,
        "an imported global is not local"
    );
    if global.is_declaration() {
        require!(
            matches!(linkage, Linkage::External | Linkage::ExternWeak),
            "a declaration cannot be '{linkage}'"
        );
        require!(global.comdat.is_none(), "a declaration cannot be in a comdat");
    } else {
        require!(linkage != Linkage::ExternWeak, "a definition cannot be 'extern_weak'");
    }
    let only_for_variables = matches!(linkage, Linkage::Common | Linkage::Appending);
    require!(
        !only_for_variables || global.variable().is_some(),
        "only a variable can be '{linkage}'"
    );
    match &global.kind {
        GlobalKind::Variable(found) => variable(module, global, found),
        GlobalKind::Function(found) => function(module, global, found),
        GlobalKind::Alias(target) => body::constant(module, &module.constants, target.value),
        GlobalKind::IFunc(resolver) => {
            let is_defined = matches!(resolver.value, Value::Global(id) if module[id].has_body());
            require!(is_defined, "the resolver must be a function with a body");
            Ok(())
        }
    }
}

fn variable(module: &Module, global: &Global, variable: &Variable) -> Result<(), Problem> {
    let (types, ty) = (&module.types, global.value_type);
    require!(
        global.linkage != Linkage::Appending || matches!(ty, Type::Array(_)),
        "only an array can be 'appending'"
    );
    let Some(initializer) = variable.initializer else { return Ok(()) };
    require!(types.is_sized(ty), "'{}' has no size", types.display(ty));
    require!(
        initializer.ty == ty && initializer.value.is_constant(),
        "the initialiser must be a constant of the variable's type"
    );
    if global.linkage == Linkage::Common {
        let fits = is_zero(&module.constants, initializer.value)
            && !variable.constant
            && global.comdat.is_none();
        require!(fits, "a 'common' variable must be zero, writable and in no comdat");
    }
    let element = types.member(ty, 0).filter(|_| matches!(ty, Type::Array(_)));
    let element_fits = match &*global.name {
        "llvm.global_ctors" | "llvm.global_dtors" => matches!(element,
            Some(Type::Struct(id)) if matches!(types.structure(id).fields, [Type::I32, Type::Ptr(_), Type::Ptr(_)])),
        "llvm.used" | "llvm.compiler.used" => element.is_some_and(Type::is_ptr),
        _ => return body::constant(module, &module.constants, initializer.value),
    };
    require!(
        element_fits && global.linkage == Linkage::Appending,
        "'@{}' has the wrong type or linkage",
        global.name
    );
    body::constant(module, &module.constants, initializer.value)
}

fn is_zero(constants: &Constants, value: Value) -> bool {
    use crate::ir::Constant::*;
    match constants.get(value) {
        None => matches!(value, Value::Zero | Value::Int(0) | Value::Float(0)),
        Some(WideFloat(bits)) => *bits == 0,
        Some(Bytes(bytes)) => bytes.iter().all(|&byte| byte == 0),
        Some(Aggregate(members)) => members.iter().all(|member| is_zero(constants, member.value)),
        Some(Splat(lane)) => is_zero(constants, lane.value),
        Some(_) => false,
    }
}

fn function(module: &Module, global: &Global, function: &Function) -> Result<(), Problem> {
    let types = &module.types;
    let signature = types.signature(function.signature);
    let params = function.param_attributes.iter().zip(signature.params.iter().copied());
    attribute::signature(
        types,
        &global.attributes,
        (&function.result_attributes, signature.result),
        params.clone(),
    )?;
    require!(!global.attributes.has(Attribute::Builtin), "only a call can be 'builtin'");
    if let Some(intrinsic) = function.intrinsic {
        require!(global.is_declaration(), "an intrinsic cannot have a body");
        require!(
            intrinsic.accepts(types, signature),
            "this is not the signature of 'llvm.{intrinsic}'"
        );
        return Ok(());
    }
    for (attributes, ty) in params {
        require!(ty != Type::Metadata, "only intrinsics take metadata");
        for attribute in [Attribute::ImmArg, Attribute::ElementType] {
            require!(!attributes.has(attribute), "only intrinsics take '{attribute}'");
        }
    }
    let returns_twice_over = signature.result != Type::Void
        && function.param_attributes.first().is_some_and(|first| first.has(Attribute::StructRet));
    require!(!returns_twice_over, "a function with an 'sret' parameter must return 'void'");
    Ok(())
}

/// If `id` is an alias, checks that it leads to definitions within `limit` steps.
fn alias_chain(
    module: &Module,
    id: GlobalId,
    limit: u32,
    checked: &mut SecondaryMap<GlobalId, bool>,
) -> Result<(), Problem> {
    let (GlobalKind::Alias(target), false) = (&module[id].kind, checked[id]) else { return Ok(()) };
    require!(limit > 0, "aliases form a cycle, or a chain longer than {MAX_NESTING}");
    for target in alias_targets(module, *target)? {
        alias_chain(module, target, limit - 1, checked)?;
    }
    checked[id] = true;
    Ok(())
}

/// The globals in an alias's `target`, each of which must be a definition that stays.
pub(in crate::ir) fn alias_targets(
    module: &Module,
    target: Operand,
) -> Result<Vec<GlobalId>, Problem> {
    let mut targets = Vec::new();
    module.constants.visit_globals(module, target.value, &mut |global| targets.push(global));
    require!(
        !targets.is_empty() || matches!(target.value, Value::Constant(_)),
        "an alias needs a global to point to"
    );
    for global in targets.iter().map(|&id| &module[id]) {
        require!(!global.is_declaration(), "an alias must point to a definition");
        let replaceable = matches!(global.linkage, Linkage::Weak | Linkage::LinkOnce);
        require!(
            !(replaceable && matches!(global.kind, GlobalKind::Alias(_))),
            "an alias cannot point to a weak alias"
        );
    }
    Ok(targets)
}
