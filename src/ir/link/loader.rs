//! Bringing the metadata that the output reaches into the graph.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::structures::Structures;
use super::symbols::Symbols;
use super::write::{InputNames, Output};
use super::{Input, NamedMetadata, Roots, flags};
use crate::Node;
use crate::ir::metadata::{
    Blueprint, Builder, Context, DebugFlag, Field, FieldType, Item, Metadata, MetadataId,
    MetadataNode, NodeKind, Part, Progress, Shape, Storage, View,
};
use crate::ir::print::Printer;

/// A node of one of the inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Source {
    input: u32,
    id: MetadataId,
}

/// The inputs' tables, as the description of one graph.
struct Tables<'a, 'b> {
    inputs: Vec<Input<'a>>,
    symbols: &'b Symbols<'a>,
    structures: &'b Structures,
    /// Types and members that give way to another with the same [name](odr_name).
    redirects: FxHashMap<Source, Source>,
    /// The debug nodes of the variables that came with imported functions.
    imported_variables: FxHashSet<Source>,
    /// The `globals` of the units that functions were imported from, which list only those.
    partial_lists: FxHashSet<Source>,
    /// The units that imported functions reach.
    imported_units: Vec<Source>,
}

pub(super) struct Loader<'a, 'b> {
    builder: Builder<Tables<'a, 'b>>,
    pub context: &'b mut Context,
}

impl<'a, 'b> Loader<'a, 'b> {
    pub fn new(
        inputs: Vec<Input<'a>>,
        symbols: &'b Symbols<'a>,
        structures: &'b Structures,
        context: &'b mut Context,
    ) -> Self {
        let mut imported_variables = FxHashSet::default();
        for symbol in symbols.order.iter().map(|&id| &symbols.all[id]) {
            let (input, Input { module, imports, .. }) =
                (symbol.origin.input as u32, &inputs[symbol.origin.input]);
            let nodes =
                module.attached(&symbol.global.attachments, "dbg").filter(|_| imports.is_some());
            imported_variables.extend(
                nodes.filter_map(|node| Some(Source { input, id: module.metadata(node).id()? })),
            );
        }
        let tables = Tables {
            redirects: odr_redirects(&inputs),
            inputs,
            symbols,
            structures,
            imported_variables,
            partial_lists: FxHashSet::default(),
            imported_units: Vec::new(),
        };
        Self { builder: Builder::new(tables), context }
    }

    pub fn node(&mut self, input: usize, id: MetadataId) -> Node<MetadataNode> {
        let source = self.builder.blueprint.redirect(Source { input: input as u32, id });
        self.builder.build(self.context, &source)
    }

    pub fn roots(&mut self, input: usize, nodes: Vec<MetadataId>) -> Roots {
        Roots(nodes.into_iter().map(|id| (id, self.node(input, id))).collect())
    }

    /// The named metadata of the whole inputs, and the units that imported functions reach.
    /// The list of module flags is left empty.
    pub fn named_metadata(&mut self) -> NamedMetadata {
        let mut named = NamedMetadata::default();
        // The first input to list each node under each name. Later ones do not repeat it.
        let mut listers = FxHashMap::default();
        for input in 0..self.builder.blueprint.inputs.len() {
            let Input { module, imports: None, .. } = self.builder.blueprint.inputs[input] else {
                break;
            };
            for name in module.named_metadata.keys() {
                let list = named.entry(name.clone()).or_default();
                let ids = module
                    .named_metadata(name)
                    .filter_map(View::id)
                    .filter(|_| name != flags::NAME);
                let nodes = ids.map(|id| self.node(input, id));
                list.extend(nodes.filter(|node| {
                    *listers.entry((name, Item::from(node))).or_insert(input) == input
                }));
            }
        }
        let mut units = std::mem::take(&mut self.builder.blueprint.imported_units);
        units.sort_unstable_by_key(|unit| (unit.input, unit.id));
        for unit in units {
            let node = self.builder.build(self.context, &unit);
            named.entry("llvm.dbg.cu".to_owned()).or_default().push(node);
        }
        named
    }

    /// Lets go of everything that was loaded, which from here on only its users keep alive.
    pub fn finish(self) {
        self.builder
            .blueprint
            .inputs
            .iter()
            .for_each(|input| input.withdraw_promises(self.context));
        debug_assert_eq!(self.context.unresolved_count(), 0);
    }
}

/// Sends each node that the one-definition rule names to the first definition of that name, or else
/// to the first declaration.
fn odr_redirects(inputs: &[Input<'_>]) -> FxHashMap<Source, Source> {
    let mut named = Vec::new();
    for (input, Input { module, .. }) in (0..).zip(inputs) {
        named.extend(module.metadata.nodes.keys().filter_map(|id| {
            let node = module.metadata(id);
            Some((odr_name(node)?, node.has_flag(DebugFlag::FwdDecl), Source { input, id }))
        }));
    }
    named.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    let groups = named.chunk_by(|a, b| a.0 == b.0);
    groups.flat_map(|group| group[1..].iter().map(|other| (other.2, group[0].2))).collect()
}

/// What names a node in every module: its kind, a type's identifier, and the name of the member of
/// that type that it declares, if it is not the type itself.
type OdrName<'a> = (NodeKind, Cow<'a, [u8]>, Cow<'a, [u8]>);

fn odr_name(node: View<'_>) -> Option<OdrName<'_>> {
    fn text(node: View<'_>, field: Field) -> Option<Cow<'_, [u8]>> {
        node.get(field).string().filter(|text| !text.is_empty())
    }
    let kind = node.kind()?;
    let member = match kind {
        NodeKind::CompositeType => {
            return Some((kind, text(node, Field::Identifier)?, Cow::default()));
        }
        _ if node.is_distinct() => return None,
        // A template's arguments may be local types, whose mangled names are not unique.
        NodeKind::Subprogram if node.get(Field::TemplateParams).is_null() => Field::LinkageName,
        NodeKind::DerivedType if node.has_flag(DebugFlag::StaticMember) => Field::Name,
        _ => return None,
    };
    Some((kind, text(node.get(Field::Scope), Field::Identifier)?, text(node, member)?))
}

impl Tables<'_, '_> {
    fn redirect(&self, source: Source) -> Source {
        self.redirects.get(&source).copied().unwrap_or(source)
    }

    fn part(&self, context: &mut Context, input: u32, operand: View<'_>) -> Part<Source> {
        let module = self.inputs[input as usize].module;
        Part::Ready(match operand.metadata() {
            Metadata::Node(id) => return Part::Described(self.redirect(Source { input, id })),
            _ if let Some(literal) = operand.literal() => literal.into(),
            _ if let Some(bytes) = operand.string() => context.string(bytes),
            Metadata::Digits(span) => context.value(module.text(span)),
            _ if let Some(value) = operand.value() => {
                let (mut text, mut output) = (String::new(), Output::default());
                let mut names = InputNames::new(
                    self.symbols,
                    self.structures,
                    module,
                    input as usize,
                    &mut output,
                );
                Printer::new(module, &mut names, &mut text).typed(value);
                if names.is_complete { context.value(&text) } else { Item::Null }
            }
            _ => Item::Null,
        })
    }
}

/// Whether leaving out this field of a node says the same as `value`.
fn is_default(kind: NodeKind, field: Field, value: Metadata) -> bool {
    let rule = || kind.fields().iter().find(|rule| rule.field == field && !rule.required);
    match value {
        Metadata::Null => rule().is_some(),
        Metadata::Number(0) => {
            rule().is_some_and(|rule| matches!(rule.ty, FieldType::Count(_) | FieldType::Size))
        }
        _ => false,
    }
}

impl Blueprint for Tables<'_, '_> {
    type Id = Source;

    fn progress(&mut self, source: &Source) -> &mut Progress {
        &mut self.inputs[source.input as usize].progress[source.id]
    }

    fn describe(
        &mut self,
        context: &mut Context,
        source: &Source,
        parts: &mut Vec<Part<Source>>,
    ) -> (Shape, Storage) {
        let Input { module, imports, .. } = &self.inputs[source.input as usize];
        let (node, input) = (module.metadata(source.id), source.input);
        let kind = node.kind().expect("the reader has checked that every node is defined");
        let source_of = |view: View<'_>| view.id().map(|id| Source { input, id });
        // A unit lists much that has nothing to do with the functions imported from it.
        let is_partial_unit = imports.is_some() && kind == NodeKind::CompileUnit;
        if is_partial_unit {
            self.imported_units.push(*source);
            let globals = node.get(Field::Globals);
            self.partial_lists
                .extend(source_of(globals).filter(|_| globals.kind() == Some(NodeKind::Tuple)));
        }
        let is_partial_list = self.partial_lists.contains(source);
        let entries = node.entries().filter(|&(field, operand)| match field {
            Some(Field::Enums | Field::RetainedTypes | Field::Imports | Field::Macros)
                if is_partial_unit =>
            {
                false
            }
            Some(field) => !is_default(kind, field, operand.metadata()),
            None => {
                !is_partial_list
                    || source_of(operand)
                        .is_some_and(|listed| self.imported_variables.contains(&listed))
            }
        });
        let shape = Shape::arrange(
            kind,
            entries.map(|(field, operand)| (field, self.part(context, input, operand))),
            parts,
        );
        // A tuple that begins with itself is how loops and alias scopes get an identity.
        let is_identity = kind == NodeKind::Tuple && node.item(0).id() == Some(source.id);
        (
            shape,
            if node.is_distinct() || is_identity { Storage::Distinct } else { Storage::Uniqued },
        )
    }
}
