//! Tools for graphs of nodes. No result here depends on addresses or on the collector.
//!
//! | To | Use |
//! |---|---|
//! | Keep operands and use lists, replace all uses, erase | [`uses`] |
//! | Keep instructions in order | [`list`] |
//! | Share equal nodes | [`Interner`] |
//! | Apply rules until none applies | [`rewrite`] |
//! | Keep data about nodes | [`NodeMap`], [`NodeSet`] |
//! | Visit nodes, find cycles | [`preorder`], [`postorder`], [`breadth_first`], [`Components`] |
//! | Copy a graph | [`deep_clone()`], [`Cloner`] |
//! | See why a node is alive, or draw it | [`inspect`], [`dot`] |

mod components;
mod deep_clone;
#[cfg(feature = "ir")]
pub(crate) mod disjoint;
pub mod dot;
mod identity;
pub mod inspect;
mod intern;
pub mod list;
mod map;
pub mod rewrite;
mod set;
pub mod uses;
mod walk;

pub use components::Components;
pub use deep_clone::{Cloner, DeepClone, deep_clone};
pub use identity::Identity;
pub use intern::Interner;
pub use map::NodeMap;
pub use set::NodeSet;
pub use walk::{breadth_first, postorder, preorder};

#[cfg(doctest)]
#[doc = include_str!("../../docs/graph.md")]
#[doc = include_str!("../../docs/inspection.md")]
#[cfg_attr(feature = "serde", doc = include_str!("../../docs/saving.md"))]
struct Manual;
