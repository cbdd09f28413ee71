//! Metadata as it was read: plain tables that threads can share, and views that read them.

use std::borrow::Cow;

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

use super::{DebugFlag, DwarfName, Field, Literal, NodeKind};
use crate::ir::lexer::unquote;
use crate::ir::{Body, Inst, Module, Operand, Span};

/// Names a metadata node of a module. Ids are dense, and are not the numbers in the text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MetadataId(u32);
entity_impl!(MetadataId, "metadata");

/// An operand of a metadata node, an attachment or a debug record. Read it through a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    /// `null`, or a field that is absent.
    Null,
    /// A node of the module.
    Node(MetadataId),
    /// A node written inside a body, such as `!DIExpression()`, which only that body can read.
    Local(MetadataId),
    /// A value, by its position in the table of the module or body where it is written.
    Value(u32),
    /// A string, with its quotes.
    String(Span),
    /// A number that fits.
    Number(u32),
    /// Any other integer.
    Digits(Span),
    /// `true` or `false`.
    Bool(bool),
    /// A named constant, such as `DW_TAG_member`.
    Name(DwarfName),
    /// The bits of a `flags` or `spFlags` field.
    Flags(u32),
}

impl From<MetadataId> for Metadata {
    fn from(id: MetadataId) -> Self {
        Self::Node(id)
    }
}

/// Metadata attached to an instruction or a global, such as `!tbaa !5`.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    /// Where the name stands in the source, without its `!`.
    pub name: Span,
    /// The node.
    pub node: Metadata,
}

/// A node's operand, with its field unless the node is a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub field: Option<Field>,
    pub value: Metadata,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeData {
    /// `None` while the node has been mentioned but not defined.
    pub kind: Option<NodeKind>,
    pub distinct: bool,
    pub entries: Span,
    /// Where it is defined, or else first mentioned.
    pub offset: u32,
}

/// The nodes and values that are written at the top level of a module, or in one body.
#[derive(Clone, Debug, Default)]
pub(crate) struct MetadataTable {
    pub nodes: PrimaryMap<MetadataId, NodeData>,
    pub entries: Vec<Entry>,
    pub values: Vec<Operand>,
}

impl MetadataTable {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.entries.clear();
        self.values.clear();
    }
}

impl Module {
    /// A view of metadata that is written outside any body, or of a node by its id.
    pub fn metadata(&self, metadata: impl Into<Metadata>) -> View<'_> {
        View { module: self, table: &self.metadata, metadata: metadata.into() }
    }

    /// A view of metadata that is written in `body`.
    pub fn metadata_in<'a>(&'a self, body: &'a Body, metadata: Metadata) -> View<'a> {
        View { module: self, table: &body.metadata, metadata }
    }

    /// The number of metadata nodes: one more than the largest id.
    pub fn metadata_count(&self) -> usize {
        self.metadata.nodes.len()
    }

    /// The nodes listed under `name`, such as `llvm.dbg.cu`.
    pub fn named_metadata(&self, name: &str) -> impl Iterator<Item = View<'_>> + use<'_> {
        self.named_metadata.get(name).into_iter().flatten().map(|&node| self.metadata(node))
    }

    /// The value of the module flag `key`, such as `Dwarf Version`; null if there is none.
    pub fn flag(&self, key: &str) -> View<'_> {
        let has_key = |flag: &View<'_>| flag.item(1).string().as_deref() == Some(key.as_bytes());
        let flag = self.named_metadata("llvm.module.flags").find(has_key);
        flag.map_or(self.metadata(Metadata::Null), |flag| flag.item(2))
    }

    /// Whether the module's flags say that it is for a position-independent executable.
    pub fn is_pie(&self) -> bool {
        self.is_flag_set("PIE Level")
    }

    /// Whether the module has the flag `key`, as a number other than 0.
    pub(crate) fn is_flag_set(&self, key: &str) -> bool {
        self.flag(key).integer().is_some_and(|value| value != 0)
    }

    /// The profile weights of a branch or switch, one for each target, or of a select's two arms.
    pub fn branch_weights(&self, body: &Body, inst: Inst) -> Option<SmallVec<u32, 2>> {
        let profile = self.metadata_in(body, self.attached(body.attachments(inst), "prof").next()?);
        let weights = profile.items().filter_map(|item| item.value()?.as_unsigned());
        (*profile.item(0).string()? == *b"branch_weights")
            .then(|| weights.map(|weight| weight as u32).collect())
    }

    /// The metadata that `attachments` holds under `name`, such as a global's `dbg`.
    pub fn attached<'a>(
        &'a self,
        attachments: impl IntoIterator<Item = &'a Attachment>,
        name: &'a str,
    ) -> impl Iterator<Item = Metadata> {
        let named = move |attachment: &&Attachment| self.text(attachment.name) == name;
        attachments.into_iter().filter(named).map(|attachment| attachment.node)
    }
}

/// A piece of metadata, with what is needed to read it.
///
/// Asking for what is not there gives a null view or `None`, so look-ups chain, and debug
/// information of the wrong shape is merely absent. Links between nodes may form cycles.
///
/// ```
/// use unknot::diagnostic::Source;
/// use unknot::ir::{Module, metadata::Field};
///
/// let text = r#"
///     !types = !{!0}
///     !0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !1)
///     !1 = !DIBasicType(name: "int", size: 32)"#;
/// let module = Module::parse(Source::new("types.ll", text))?;
/// let pointer = module.named_metadata("types").next().unwrap();
/// assert_eq!(pointer.get(Field::Tag).unsigned(), Some(0x0f));
/// assert_eq!(pointer.get(Field::BaseType).get(Field::Size).unsigned(), Some(32));
/// assert!(pointer.get(Field::Scope).get(Field::Name).is_null());
/// # Ok::<(), unknot::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    module: &'a Module,
    /// The table of the module or body where the metadata is written.
    table: &'a MetadataTable,
    metadata: Metadata,
}

impl<'a> View<'a> {
    /// What is viewed.
    pub fn metadata(self) -> Metadata {
        self.metadata
    }

    /// Whether there is nothing here.
    pub fn is_null(self) -> bool {
        self.metadata == Metadata::Null
    }

    /// The id, if this is a node of the module.
    pub fn id(self) -> Option<MetadataId> {
        match self.metadata {
            Metadata::Node(id) => Some(id),
            _ => None,
        }
    }

    fn node(self) -> Option<(&'a MetadataTable, &'a NodeData)> {
        let (table, id) = match self.metadata {
            Metadata::Node(id) => (&self.module.metadata, id),
            Metadata::Local(id) => (self.table, id),
            _ => return None,
        };
        Some((table, table.nodes.get(id)?))
    }

    /// The kind, if this is a node.
    pub fn kind(self) -> Option<NodeKind> {
        self.node()?.1.kind
    }

    /// Whether this is a `distinct` node.
    pub fn is_distinct(self) -> bool {
        self.node().is_some_and(|(_, node)| node.distinct)
    }

    /// Where the node is written in the source; 0 if this is no node.
    pub fn offset(self) -> usize {
        self.node().map_or(0, |(_, node)| node.offset as usize)
    }

    /// A node's operands in the order of the text, with their fields.
    pub fn entries(self) -> impl ExactSizeIterator<Item = (Option<Field>, Self)> + Clone {
        let (table, entries) = match self.node() {
            Some((table, node)) => (table, &table.entries[node.entries.range()]),
            None => (self.table, &[][..]),
        };
        entries
            .iter()
            .map(move |entry| (entry.field, Self { table, metadata: entry.value, ..self }))
    }

    /// The items of a tuple, a `DIExpression` or a `DIArgList`.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.entries().map(|(_, item)| item)
    }

    /// The item at `position`.
    pub fn item(self, position: usize) -> Self {
        self.items().nth(position).unwrap_or(Self { metadata: Metadata::Null, ..self })
    }

    /// A field of a debug node. The text leaves out most fields that are 0 or false.
    pub fn get(self, field: Field) -> Self {
        let entry = self.entries().find(|entry| entry.0 == Some(field));
        entry.map_or(Self { metadata: Metadata::Null, ..self }, |entry| entry.1)
    }

    /// The bytes of a string.
    pub fn string(self) -> Option<Cow<'a, [u8]>> {
        match self.metadata {
            Metadata::String(span) => Some(unquote(self.module.text(span).as_bytes())),
            _ => None,
        }
    }

    /// A value. Its constants lie with the module or the body where it is written.
    pub fn value(self) -> Option<Operand> {
        match self.metadata {
            Metadata::Value(position) => self.table.values.get(position as usize).copied(),
            _ => None,
        }
    }

    /// A number, the value of a named constant or of flags, or an integer constant read as signed.
    pub fn integer(self) -> Option<i128> {
        match self.metadata {
            Metadata::Number(number) | Metadata::Flags(number) => Some(number.into()),
            Metadata::Digits(span) => self.module.text(span).parse().ok(),
            Metadata::Name(name) => Some(name.value().into()),
            _ => self.value()?.as_signed().map(i128::from),
        }
    }

    /// The [integer](Self::integer), if it is not negative and fits.
    pub fn unsigned(self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }

    /// A number of up to 64 bits, a truth value, a named constant or flags.
    pub fn literal(self) -> Option<Literal> {
        Some(match self.metadata {
            Metadata::Number(number) => Literal::Unsigned(number.into()),
            Metadata::Digits(_) if let Some(number) = self.unsigned() => Literal::Unsigned(number),
            Metadata::Digits(_) => Literal::Negative(self.integer()?.try_into().ok()?),
            Metadata::Bool(truth) => Literal::Bool(truth),
            Metadata::Name(name) => Literal::Name(name),
            Metadata::Flags(bits) => Literal::Flags(bits),
            _ => return None,
        })
    }

    /// Whether this is `true`.
    pub fn is_true(self) -> bool {
        self.metadata == Metadata::Bool(true)
    }

    /// Whether this node's `flags` or `spFlags` include all the bits of `flag`.
    pub fn has_flag(self, flag: DebugFlag) -> bool {
        matches!(self.get(flag.field()).metadata, Metadata::Flags(bits) if bits & flag.bits() == flag.bits())
    }
}
