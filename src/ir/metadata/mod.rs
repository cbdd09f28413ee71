//! Metadata: as it was read, in tables that threads share, and as a graph of nodes that can change.

mod names;
mod schema;
mod table;

pub(super) use names::Family;
pub use names::{DebugFlag, DwarfName};
pub(super) use schema::FieldType;
pub use schema::{Field, NodeKind};
pub use table::{Attachment, Metadata, MetadataId, View};
pub(super) use table::{Entry, MetadataTable, NodeData};
