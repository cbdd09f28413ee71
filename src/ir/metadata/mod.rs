//! Metadata.

mod table;

pub(super) use table::MetadataTable;
pub use table::{Attachment, Metadata, MetadataId};
