//! Metadata as it was read: plain tables that threads can share.

use cranelift_entity::entity_impl;

use crate::ir::Span;

/// Names a metadata node. Ids are dense, in order of first mention.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MetadataId(u32);
entity_impl!(MetadataId, "metadata");

/// An operand of a metadata node, an attachment or a debug record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metadata {
    /// `null`
    Null,
    /// A node of the module.
    Node(MetadataId),
}

/// Metadata attached to an instruction or a global, such as `!tbaa !5`.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    /// Where the name stands in the source, without its `!`.
    pub name: Span,
    /// The node.
    pub node: Metadata,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MetadataTable {}
