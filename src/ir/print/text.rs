//! Writing names, numbers, strings and types.

use std::fmt;

use crate::ir::lexer::is_name_byte;
use crate::ir::{Keyword, StructId, Type, Types};

/// Appends `number` in decimal.
#[inline]
pub(in crate::ir) fn push_number(out: &mut String, number: u64) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Appends `bytes` in quotes, with escapes.
pub(in crate::ir) fn push_quoted(out: &mut String, bytes: &[u8]) {
    let hex = |digit: u8| char::from(b"0123456789ABCDEF"[usize::from(digit)]);
    out.push('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte.into()),
            _ => out.extend(['\\', hex(byte >> 4), hex(byte & 15)]),
        }
    }
    out.push('"');
}

/// Appends `sigil` and `name`, in quotes if it needs them.
pub(in crate::ir) fn push_name(out: &mut String, sigil: char, name: &str) {
    out.push(sigil);
    if name.bytes().all(is_name_byte) && name.starts_with(|first: char| !first.is_ascii_digit()) {
        out.push_str(name);
    } else {
        push_quoted(out, name.as_bytes());
    }
}

/// Appends `ty`. `name` appends the name of each named structure in it.
pub(super) fn push_type(
    out: &mut String,
    types: &Types,
    ty: Type,
    name: &mut impl FnMut(&mut String, StructId),
) {
    match ty {
        Type::Void => out.push_str("void"),
        Type::Metadata => out.push_str("metadata"),
        Type::Int(bits) => {
            out.push('i');
            push_number(out, bits.into());
        }
        Type::Float(kind) => out.push_str(kind.keyword()),
        Type::Ptr(space) => {
            out.push_str("ptr");
            push_address_space(out, space);
        }
        Type::Vector(_) | Type::Array(_) => {
            let (open, close) = if ty.is_aggregate() { ('[', ']') } else { ('<', '>') };
            out.push(open);
            push_number(out, types.member_count(ty));
            out.push_str(" x ");
            push_types(out, types, types.member(ty, 0).as_slice(), name);
            out.push(close);
        }
        Type::Struct(id) if types.structure(id).name.is_some() => name(out, id),
        Type::Struct(id) => push_struct_body(out, types, id, name),
        Type::Function(id) => {
            let signature = types.signature(id);
            push_type(out, types, signature.result, name);
            out.push_str(" (");
            push_types(out, types, signature.params, name);
            if signature.variadic {
                out.push_str(if signature.params.is_empty() { "..." } else { ", ..." });
            }
            out.push(')');
        }
    }
}

/// Appends the fields of a structure in their brackets, or `opaque`.
pub(in crate::ir) fn push_struct_body(
    out: &mut String,
    types: &Types,
    id: StructId,
    name: &mut impl FnMut(&mut String, StructId),
) {
    let structure = types.structure(id);
    if structure.opaque {
        return out.push_str("opaque");
    }
    let (open, close) = struct_brackets(structure.packed, structure.fields.is_empty());
    out.push_str(open);
    push_types(out, types, structure.fields, name);
    out.push_str(close);
}

fn push_types(
    out: &mut String,
    types: &Types,
    list: &[Type],
    name: &mut impl FnMut(&mut String, StructId),
) {
    for (position, &ty) in list.iter().enumerate() {
        out.push_str(if position == 0 { "" } else { ", " });
        push_type(out, types, ty, name);
    }
}

/// What opens and closes a structure's type or value.
pub(super) fn struct_brackets(packed: bool, empty: bool) -> (&'static str, &'static str) {
    match (packed, empty) {
        (false, false) => ("{ ", " }"),
        (false, true) => ("{", "}"),
        (true, false) => ("<{ ", " }>"),
        (true, true) => ("<{", "}>"),
    }
}

/// Appends ` addrspace(N)`, unless that is the default.
pub(super) fn push_address_space(out: &mut String, space: u32) {
    if space != 0 {
        out.push_str(" addrspace(");
        push_number(out, space.into());
        out.push(')');
    }
}

impl Types {
    /// Shows `ty` as the IR spells it.
    pub fn display(&self, ty: Type) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut name = |out: &mut String, id| {
                push_name(out, '%', self.structure(id).name.unwrap_or_default())
            };
            let mut text = String::new();
            push_type(&mut text, self, ty, &mut name);
            f.write_str(&text)
        })
    }
}
