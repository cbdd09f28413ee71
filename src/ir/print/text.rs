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

/// Writes the types of one module.
pub(in crate::ir) struct TypeWriter<'a, F> {
    pub types: &'a Types,
    /// Appends the name of a named structure, with its `%`.
    pub push_struct_name: F,
}

impl<F: Fn(&mut String, StructId)> TypeWriter<'_, F> {
    pub fn push(&self, out: &mut String, ty: Type) {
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
            Type::Vector(vector) => {
                self.sequence(out, ['<', '>'], vector.lanes().into(), vector.element())
            }
            Type::Array(id) => {
                let array = self.types.array(id);
                self.sequence(out, ['[', ']'], array.len, array.element);
            }
            Type::Struct(id) if self.types.structure(id).name.is_some() => {
                (self.push_struct_name)(out, id)
            }
            Type::Struct(id) => self.push_struct_body(out, id),
            Type::Function(id) => {
                let signature = self.types.signature(id);
                self.push(out, signature.result);
                out.push_str(" (");
                self.list(out, signature.params);
                if signature.variadic {
                    out.push_str(if signature.params.is_empty() { "..." } else { ", ..." });
                }
                out.push(')');
            }
        }
    }

    pub fn push_struct_body(&self, out: &mut String, id: StructId) {
        let structure = self.types.structure(id);
        if structure.opaque {
            return out.push_str("opaque");
        }
        let (open, close) = struct_brackets(structure.packed, structure.fields.is_empty());
        out.push_str(open);
        self.list(out, structure.fields);
        out.push_str(close);
    }

    fn sequence(&self, out: &mut String, [open, close]: [char; 2], len: u64, element: Type) {
        out.push(open);
        push_number(out, len);
        out.push_str(" x ");
        self.push(out, element);
        out.push(close);
    }

    fn list(&self, out: &mut String, types: &[Type]) {
        for (position, &ty) in types.iter().enumerate() {
            out.push_str(if position == 0 { "" } else { ", " });
            self.push(out, ty);
        }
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
            let push_struct_name = |out: &mut String, id| {
                push_name(out, '%', self.structure(id).name.unwrap_or_default())
            };
            let mut text = String::new();
            TypeWriter { types: self, push_struct_name }.push(&mut text, ty);
            f.write_str(&text)
        })
    }
}
