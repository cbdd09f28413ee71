//! The shapes of the metadata that describes aliasing: type-based access tags, and scopes.

use crate::ir::metadata::{NodeKind, View};
use crate::ir::{MAX_NESTING, Type};

fn is_tuple(node: View<'_>) -> bool {
    node.kind() == Some(NodeKind::Tuple)
}

/// Whether `list` holds only scopes, each in a domain.
pub(super) fn is_scope_list(list: View<'_>) -> bool {
    // Both are an identity, then (for a scope) a domain, then perhaps a description.
    let is_named = |node: View<'_>, fixed: usize| {
        let has_identity =
            node.item(0).metadata() == node.metadata() || node.item(0).string().is_some();
        let count = node.items().len();
        has_identity
            && (count == fixed || count == fixed + 1 && node.item(fixed).string().is_some())
    };
    is_tuple(list) && list.items().all(|scope| is_named(scope, 2) && is_named(scope.item(1), 1))
}

/// Whether `tag` names a scalar type that lies at the given offset within its base type.
pub(super) fn is_access_tag(tag: View<'_>) -> bool {
    let (mut base, access) = (tag.item(0), tag.item(1));
    // The oldest form is a bare scalar type.
    if base.string().is_some() {
        return is_scalar(tag, None) || tag.items().len() == 3 && is_tuple(access);
    }
    let Some(given) = tag.item(2).value().filter(|_| is_tuple(base) && is_tuple(access)) else {
        return false;
    };
    // The newest form has sizes, and its types begin with their parents.
    if is_tuple(access.item(0)) && access.items().len() >= 3 {
        return matches!(tag.items().len(), 4 | 5);
    }
    let is_flag =
        |item: View<'_>| matches!(item.value().and_then(|value| value.as_unsigned()), Some(0 | 1));
    let (Some(mut offset), true) = (given.as_unsigned(), is_scalar(access, Some(given.ty))) else {
        return false;
    };
    if tag.items().len() != 3 && !(tag.items().len() == 4 && is_flag(tag.item(3))) {
        return false;
    }
    for _ in 0..MAX_NESTING {
        let count = base.items().len();
        if count == 2
            && offset == 0
            && base.metadata() != access.metadata()
            && is_scalar(base, Some(given.ty))
        {
            base = base.item(1);
            continue;
        }
        if base.item(0).string().is_none() || count % 2 == 0 && count != 2 {
            return false;
        }
        // Fields come as pairs of a type and an offset, in order.
        let (mut holder, mut previous) = (None, 0);
        for (field, start) in base.items().skip(1).step_by(2).zip(base.items().skip(2).step_by(2)) {
            match start
                .value()
                .filter(|start| start.ty == given.ty)
                .and_then(|start| start.as_unsigned())
            {
                Some(start) if start >= previous && is_tuple(field) => previous = start,
                _ => return false,
            }
            holder = if previous <= offset { Some((field, offset - previous)) } else { holder };
        }
        match holder {
            _ if base.metadata() == access.metadata() => return offset == 0,
            Some(inner) => (base, offset) = inner,
            None => return false,
        }
    }
    false
}

/// Whether `node` is a name and a parent, and so on up to a root. Any offsets in them are zeros, of
/// `offset_type` if that is given.
fn is_scalar(mut node: View<'_>, offset_type: Option<Type>) -> bool {
    for _ in 0..MAX_NESTING {
        let is_zero = |item: View<'_>| {
            item.integer() == Some(0)
                && offset_type.is_none_or(|ty| item.value().is_some_and(|it| it.ty == ty))
        };
        let has_no_offset =
            node.items().len() == 2 || node.items().len() == 3 && is_zero(node.item(2));
        if !has_no_offset || node.item(0).string().is_none() || !is_tuple(node.item(1)) {
            return false;
        }
        node = node.item(1);
        if node.items().len() < 2 {
            return true;
        }
    }
    false
}
