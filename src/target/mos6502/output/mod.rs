//! Assembly for ca65.

mod function;
mod module;
pub(super) mod runtime;

use std::fmt::{self, Display};

use cranelift_entity::EntityRef;

pub(super) use function::function_text;
pub(super) use module::module_text;

use crate::ir::GlobalId;
use crate::machine::output::{Binding, Symbols};

/// What assembly calls a global. ca65 has only letters, digits and `_` for names. cc65's own names
/// begin with `_`, and none here does, so a function of its convention is never called by mistake.
fn name(symbols: Symbols, id: GlobalId) -> impl Display {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    fmt::from_fn(move |f| match symbols.name(id) {
        name if name.as_bytes().iter().all(is_plain) => write!(f, "c_{name}"),
        _ if symbols.binding(id) == Binding::Local => {
            let hint = symbols.module[id].name.bytes().filter(is_plain).map(char::from);
            write!(f, "g{}_{}", id.index(), hint.collect::<String>())
        }
        name => {
            f.write_str("x_")?;
            name.bytes().try_for_each(|byte| write!(f, "{byte:02x}"))
        }
    })
}

/// What assembly calls the static frame of `function`.
fn slots_name(function: GlobalId) -> impl Display {
    fmt::from_fn(move |f| write!(f, "f{}_slots", function.index()))
}

/// What it calls the private cell of `function` that has this rank.
fn cell_name(function: GlobalId, rank: u64) -> impl Display {
    fmt::from_fn(move |f| write!(f, "f{}_{rank}", function.index()))
}

/// The address `offset` bytes after `base`. It wraps round, which ca65 would take for a mistake.
fn displaced(base: impl Display, offset: i64) -> impl Display {
    fmt::from_fn(move |f| match offset {
        0 => base.fmt(f),
        1..256 => write!(f, "{base}+{offset}"),
        _ => write!(f, ".loword({base}{:+})", offset as i16),
    })
}
