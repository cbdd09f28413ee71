//! Printing metadata: what a body has written in place, and the numbered nodes of a graph.

use rustc_hash::FxHashMap;

use super::{Names, Printer, push_number, push_quoted};
use crate::Node;
use crate::ir::Keyword;
use crate::ir::metadata::{
    DebugFlag, Field, FieldType, Item, Literal, Metadata, MetadataNode, NodeKind, Storage, View,
};

/// The field that an operand fills, with the kind of node that has it.
type Slot = Option<(NodeKind, Field)>;

/// Whether the operand's `!` is left out, as for a field that can only be a string or a list.
fn is_bare(slot: Slot) -> bool {
    let rule = slot.and_then(|(kind, field)| kind.fields().iter().find(|rule| rule.field == field));
    rule.is_some_and(|rule| matches!(rule.ty, FieldType::Text | FieldType::List))
}

fn push_string(out: &mut String, slot: Slot, bytes: &[u8]) {
    out.push_str(if is_bare(slot) { "" } else { "!" });
    push_quoted(out, bytes);
}

fn push_literal(out: &mut String, slot: Slot, literal: Literal) {
    match literal {
        Literal::Unsigned(number) => push_number(out, number),
        Literal::Negative(number) => out.push_str(&number.to_string()),
        Literal::Bool(truth) => out.push_str(if truth { "true" } else { "false" }),
        Literal::Name(name) => out.push_str(name.name()),
        Literal::Flags(bits) => {
            let (flags, rest) = DebugFlag::split(slot.map_or(Field::Flags, |slot| slot.1), bits);
            let mut separator = "";
            for flag in &flags {
                out.extend([std::mem::replace(&mut separator, " | "), flag.keyword()]);
            }
            if rest != 0 || flags.is_empty() {
                out.push_str(separator);
                push_number(out, rest.into());
            }
        }
    }
}

/// The layout of a node, whichever form its operands have.
trait NodeWriter<T> {
    fn out(&mut self) -> &mut String;

    fn operand(&mut self, slot: Slot, operand: T);

    fn node(
        &mut self,
        slot: Slot,
        kind: NodeKind,
        entries: impl Iterator<Item = (Option<Field>, T)>,
    ) {
        let (name, open, close) =
            if kind == NodeKind::Tuple { ("", "{", "}") } else { (kind.keyword(), "(", ")") };
        self.out().extend([if is_bare(slot) { "" } else { "!" }, name, open]);
        for (position, (field, operand)) in entries.enumerate() {
            let out = self.out();
            out.push_str(if position == 0 { "" } else { ", " });
            if let Some(field) = field {
                out.push_str(field.keyword());
                out.push_str(": ");
            }
            self.operand(field.map(|field| (kind, field)), operand);
        }
        self.out().push_str(close);
    }
}

impl<N: Names> NodeWriter<View<'_>> for Printer<'_, N> {
    fn out(&mut self) -> &mut String {
        self.out
    }

    fn operand(&mut self, slot: Slot, operand: View<'_>) {
        self.metadata(slot, operand);
    }
}

impl<'a, N: Names> Printer<'a, N> {
    pub(super) fn view(&self, metadata: Metadata) -> View<'a> {
        match self.body {
            Some(body) => self.module.metadata_in(body, metadata),
            None => self.module.metadata(metadata),
        }
    }

    pub(super) fn attachment(&mut self, separator: &str, name: &str, node: Metadata) {
        let node = self.view(node);
        if self.names.keeps(node) {
            self.out.extend([separator, "!", name, " "]);
            self.metadata(None, node);
        }
    }

    pub(super) fn metadata(&mut self, slot: Slot, view: View<'_>) {
        match view.metadata() {
            Metadata::Node(id) if self.names.keeps(view) => self.names.node(self.out, id),
            Metadata::Local(_) if let Some(kind) = view.kind() => {
                self.node(slot, kind, view.entries())
            }
            Metadata::Digits(span) => self.push(self.module.text(span)),
            _ if let Some(value) = view.value() => self.typed(value),
            _ if let Some(bytes) = view.string() => push_string(self.out, slot, &bytes),
            _ if let Some(literal) = view.literal() => push_literal(self.out, slot, literal),
            _ => self.push("null"),
        }
    }
}

/// Numbers the nodes of a graph as they are mentioned, and then prints their definitions.
#[derive(Default)]
pub(in crate::ir) struct NodePrinter {
    numbers: FxHashMap<usize, u32>,
    nodes: Vec<Node<MetadataNode>>,
    work: Vec<Node<MetadataNode>>,
}

struct GraphWriter<'a> {
    numbers: &'a FxHashMap<usize, u32>,
    out: &'a mut String,
}

/// Whether `node`, filling `field`, is written in place instead of getting a number.
fn is_inline(field: Option<Field>, node: &MetadataNode) -> bool {
    node.kind() == NodeKind::Expression && node.storage() == Storage::Uniqued
        || field == Some(Field::Operands)
}

impl NodePrinter {
    /// Appends a reference to `node`, after numbering it and all that it reaches.
    pub fn mention(&mut self, out: &mut String, node: &Node<MetadataNode>) {
        if !is_inline(None, node) {
            self.work.push(node.clone());
        }
        while let Some(next) = self.work.pop() {
            let number = self.nodes.len() as u32;
            if *self.numbers.entry(Node::address(&next)).or_insert(number) == number {
                let start = self.work.len();
                Self::push_operands(&mut self.work, &next);
                self.work[start..].reverse();
                self.nodes.push(next);
            }
        }
        GraphWriter { numbers: &self.numbers, out }.operand(None, &node.into());
    }

    fn push_operands(work: &mut Vec<Node<MetadataNode>>, node: &MetadataNode) {
        for (field, item) in node.shape.operand_fields().zip(node.items.borrow().iter()) {
            match item {
                Item::Node(operand) if is_inline(field, operand) => {
                    Self::push_operands(work, operand)
                }
                Item::Node(operand) => work.push(operand.clone()),
                _ => {}
            }
        }
    }

    /// The number of nodes that have been numbered.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// Appends the line that defines the node `number`.
    pub fn define(&self, out: &mut String, number: usize) {
        let node = &self.nodes[number];
        out.push('!');
        push_number(out, number as u64);
        out.push_str(if node.storage() == Storage::Distinct { " = distinct " } else { " = " });
        GraphWriter { numbers: &self.numbers, out }.content(None, node);
        out.push('\n');
    }
}

impl GraphWriter<'_> {
    fn content(&mut self, slot: Slot, node: &MetadataNode) {
        self.node(slot, node.kind(), node.shape.operand_fields().zip(node.items.borrow().iter()));
    }
}

impl NodeWriter<&Item> for GraphWriter<'_> {
    fn out(&mut self) -> &mut String {
        self.out
    }

    fn operand(&mut self, slot: Slot, operand: &Item) {
        match operand {
            Item::Null => self.out.push_str("null"),
            Item::Node(node) if is_inline(slot.map(|slot| slot.1), node) => {
                self.content(slot, node)
            }
            Item::Node(node) => {
                self.out.push('!');
                push_number(self.out, self.numbers[&Node::address(node)].into());
            }
            Item::String(text) => push_string(self.out, slot, text.bytes()),
            Item::Value(text) => self.out.push_str(&String::from_utf8_lossy(text.bytes())),
            Item::Literal(literal) => push_literal(self.out, slot, *literal),
        }
    }
}
