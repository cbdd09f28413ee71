//! The rules for metadata that carries meaning. Debug nodes may have any shape: those who read
//! them treat what is misshapen as absent.

use std::sync::atomic::Ordering::Relaxed;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

use super::{Problem, aliasing, require};
use crate::diagnostic::Diagnostic;
use crate::ir::metadata::{Attachment, Field, NodeKind, View};
use crate::ir::{Body, FlagBehavior, Inst, Module, Op, Type};

pub(super) fn attachment(
    module: &Module,
    body: &Body,
    inst: Inst,
    attachment: Attachment,
) -> Result<(), Problem> {
    let (node, name) = (module.metadata_in(body, attachment.node), module.text(attachment.name));
    let (op, ty) = (body[inst].op, body[inst].ty);
    let (is_load, is_call) = (matches!(op, Op::Load(_)), matches!(op, Op::Call(_) | Op::CallBr(_)));
    let is_number = |item: View<'_>, ty: Type| {
        item.value().is_some_and(|value| value.ty == ty && value.value.is_constant())
    };
    let count = node.items().len();
    let fits = match name {
        "tbaa" => {
            let touches_memory =
                matches!(op, Op::Store(_) | Op::VaArg | Op::AtomicRmw(..) | Op::CmpXchg { .. });
            (is_load || is_call || touches_memory) && is_fit(module, node, Role::AccessTag)
        }
        "range" => {
            let bounds_fit = node.items().all(|bound| is_number(bound, ty.scalar()));
            (is_load || is_call)
                && ty.scalar().is_int()
                && count > 0
                && count % 2 == 0
                && bounds_fit
        }
        "nonnull" => is_load && ty.is_ptr() && count == 0,
        "align" | "dereferenceable" | "dereferenceable_or_null" => {
            ty.is_ptr() && !is_call && count == 1 && is_number(node.item(0), Type::I64)
        }
        "alias.scope" | "noalias" => is_fit(module, node, Role::ScopeList),
        "prof" => match node.item(0).string().as_deref() {
            Some(b"branch_weights") => {
                let weights = node.items().skip(1 + usize::from(node.item(1).string().is_some()));
                let wanted = match op {
                    Op::Select => 2,
                    Op::Call(_) => 1,
                    _ => body.targets(inst).len(),
                };
                weights.len() == wanted
                    && weights
                        .clone()
                        .all(|weight| weight.value().is_some_and(|value| value.ty.is_int()))
            }
            kind => matches!(kind, Some(b"VP" | b"unknown")),
        },
        _ => name == "dbg" || node.kind() != Some(NodeKind::Location),
    };
    require!(fits, "this '!{name}' is malformed, or does not apply to the instruction");
    Ok(())
}

/// A use of a node that takes long to check, and that many instructions share.
#[derive(Clone, Copy)]
pub(super) enum Role {
    AccessTag = 1,
    ScopeList = 2,
}

/// Whether `node` is fit for `role`. Once that is known, no thread checks it again.
#[inline]
pub(super) fn is_fit(module: &Module, node: View<'_>, role: Role) -> bool {
    let known = node.id().and_then(|id| module.verified_roles.get(id.index()));
    if known.is_some_and(|known| known.load(Relaxed) & role as u8 != 0) {
        return true;
    }
    let fits = match role {
        Role::AccessTag => aliasing::is_access_tag(node),
        Role::ScopeList => aliasing::is_scope_list(node),
    };
    if let (Some(known), true) = (known, fits) {
        known.fetch_or(role as u8, Relaxed);
    }
    fits
}

/// Checks that locations are inlined only at other locations.
pub(super) fn locations(module: &Module) -> Result<(), Diagnostic> {
    let is_misplaced = |node: &View<'_>| {
        let site = node.get(Field::InlinedAt);
        !site.is_null() && site.kind() != Some(NodeKind::Location)
    };
    let locations =
        module.metadata.nodes.iter().filter(|(_, node)| node.kind == Some(NodeKind::Location));
    match locations.map(|(id, _)| module.metadata(id)).find(is_misplaced) {
        Some(node) => Err(module.error(node.offset(), "'inlinedAt' must be a location")),
        None => Ok(()),
    }
}

/// Checks the named metadata that has a meaning.
pub(super) fn named(module: &Module) -> Result<(), Diagnostic> {
    let mut keys = FxHashSet::default();
    for flag in module.named_metadata("llvm.module.flags") {
        let mut check = || {
            let (Some(behavior), Some(key), 3) =
                (FlagBehavior::of(flag), flag.item(1).string(), flag.items().len())
            else {
                return Err(
                    "a module flag needs a behaviour from 1 to 8, a name and a value".into()
                );
            };
            let value = flag.item(2);
            let fits = match behavior {
                FlagBehavior::Max | FlagBehavior::Min => {
                    value.value().is_some_and(|value| value.as_signed().is_some())
                }
                FlagBehavior::Append | FlagBehavior::AppendUnique => {
                    value.kind() == Some(NodeKind::Tuple)
                }
                FlagBehavior::Require => {
                    value.items().len() == 2 && value.item(0).string().is_some()
                }
                _ => true,
            };
            require!(fits, "this module flag's value does not suit its behaviour");
            require!(
                behavior == FlagBehavior::Require || keys.insert(key),
                "this module flag is given twice"
            );
            Ok(())
        };
        check().map_err(|problem: Problem| module.error(flag.offset(), problem))?;
    }
    let check = |name, wanted, fits: fn(View<'_>) -> bool| match module
        .named_metadata(name)
        .find(|&node| !fits(node))
    {
        Some(node) => {
            Err(module.error(node.offset(), format!("an entry of '!{name}' must be {wanted}")))
        }
        None => Ok(()),
    };
    check("llvm.ident", "one string", |node| {
        node.items().len() == 1 && node.item(0).string().is_some()
    })?;
    check("llvm.errno.tbaa", "an access tag", |node| {
        node.item(0).string().is_none() && aliasing::is_access_tag(node)
    })
}
