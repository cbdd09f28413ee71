//! What is known of the scopes of a module before any entry is made.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::ir::metadata::{Field, Metadata, MetadataId, NodeKind, View};

pub(super) struct Scopes<'a> {
    module: &'a Module,
    /// The scopes in which something is declared. Other blocks need no entry.
    declaring: EntitySet<MetadataId>,
    /// The scopes whose code has been inlined somewhere.
    inlined: EntitySet<MetadataId>,
    /// For each block without an entry that has been asked about, the nearest scope that has one.
    nearest: SecondaryMap<MetadataId, PackedOption<MetadataId>>,
}

impl<'a> Scopes<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (mut declaring, mut inlined) = (EntitySet::new(), EntitySet::new());
        // Adds a node's scope, and the scope of each one added that passes the test.
        let climb = |set: &mut EntitySet<_>, mut node: View<'a>, passes: fn(View) -> bool| loop {
            node = node.get(Field::Scope);
            if !(node.id().is_some_and(|id| set.insert(id)) && passes(node)) {
                break;
            }
        };
        for node in (0..module.metadata_count()).map(|id| module.metadata(MetadataId::new(id))) {
            match node.kind() {
                Some(NodeKind::Location) if node.get(Field::InlinedAt).is_null() => {}
                Some(NodeKind::Location) => climb(&mut inlined, node, is_block),
                Some(NodeKind::Tuple | NodeKind::Label) => {}
                _ if is_block(node) => {}
                _ => climb(&mut declaring, node, is_change_of_file),
            }
        }
        Self { module, declaring, inlined, nearest: SecondaryMap::new() }
    }

    /// Whether a function's entry is abstract: the origin of one for each copy of its code.
    pub fn is_inlined(&self, subprogram: MetadataId) -> bool {
        self.inlined.contains(subprogram)
    }

    /// The nearest scope around `node` that is worth an entry.
    pub fn around(&mut self, node: View<'a>) -> Result<View<'a>, Diagnostic> {
        let (mut scope, mut skipped) = (node.get(Field::Scope), Vec::new());
        while let Some(id) = scope.id().filter(|&id| self.is_skipped(id)) {
            if skipped.len() > self.module.metadata_count() {
                return Err(self.module.error(scope.offset(), "this scope lies within itself"));
            }
            skipped.push(id);
            let known = self.nearest[id].map(|known| self.module.metadata(known));
            scope = known.unwrap_or_else(|| scope.get(Field::Scope));
        }
        if scope.id().is_none() && !skipped.is_empty() {
            let block = self.module.metadata(Metadata::Node(skipped[skipped.len() - 1]));
            return Err(self.module.error(block.offset(), "a block's scope must be a node"));
        }
        skipped.into_iter().for_each(|id| self.nearest[id] = scope.id().into());
        Ok(scope)
    }

    fn is_skipped(&self, id: MetadataId) -> bool {
        let scope = self.module.metadata(id);
        is_change_of_file(scope) || is_block(scope) && !self.declaring.contains(id)
    }
}

fn is_block(node: View) -> bool {
    matches!(node.kind(), Some(NodeKind::LexicalBlock | NodeKind::LexicalBlockFile))
}

fn is_change_of_file(node: View) -> bool {
    node.kind() == Some(NodeKind::LexicalBlockFile)
}
