//! The names of types, as statistics and inspection use them.

use std::any::type_name;
use std::cell::{Cell, RefCell};

/// A type's name without its modules: `RefCell<Block>` for `core::cell::RefCell<app::Block>`.
pub fn short_name(type_name: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (modules, last) = type_name.rsplit_once("::").unwrap_or(("", type_name));
    modules.split("::").map(|part| part.trim_end_matches(is_in_name)).chain([last]).collect()
}

/// The full names that a node of `T` may have: its own, and then those of a cell around it.
pub fn names_of<T: ?Sized>() -> [&'static str; 3] {
    [type_name::<T>(), type_name::<RefCell<T>>(), type_name::<Cell<T>>()]
}
