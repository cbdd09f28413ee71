//! Metadata, in two forms.
//!
//! A [`Module`](super::Module) holds it as it was read, in tables that threads share and that a
//! [`View`] reads. A [`Context`] holds it as a graph of [`MetadataNode`]s, in which equal nodes
//! are one; that is the form in which modules are linked.

mod blueprint;
mod context;
mod cycle;
mod names;
mod node;
mod schema;
mod table;

pub(super) use blueprint::{Blueprint, Builder, Part, Progress};
pub use context::{Context, TemporariesRemain};
pub(super) use names::Family;
pub use names::{DebugFlag, DwarfName};
pub(super) use node::Shape;
pub use node::{Item, Literal, MetadataNode, Storage, Text};
pub(super) use schema::FieldType;
pub use schema::{Field, NodeKind};
pub use table::{Attachment, Metadata, MetadataId, View};
pub(super) use table::{Entry, MetadataTable, NodeData};
