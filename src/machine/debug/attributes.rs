//! The tag and the attributes of the entry for each kind of node.

use gimli::DwTag;
use gimli::write::{AttributeValue, Expression};

use super::units::{Entry, Result, Units};
use crate::ir::metadata::{DebugFlag, Field, Metadata, NodeKind, View};

/// The flags that become attributes of their own.
const FLAGS: [(DebugFlag, gimli::DwAt); 12] = [
    (DebugFlag::FwdDecl, gimli::DW_AT_declaration),
    (DebugFlag::Artificial, gimli::DW_AT_artificial),
    (DebugFlag::Explicit, gimli::DW_AT_explicit),
    (DebugFlag::Prototyped, gimli::DW_AT_prototyped),
    (DebugFlag::Vector, gimli::DW_AT_GNU_vector),
    (DebugFlag::LValueReference, gimli::DW_AT_reference),
    (DebugFlag::RValueReference, gimli::DW_AT_rvalue_reference),
    (DebugFlag::ExportSymbols, gimli::DW_AT_export_symbols),
    (DebugFlag::NoReturn, gimli::DW_AT_noreturn),
    (DebugFlag::EnumClass, gimli::DW_AT_enum_class),
    (DebugFlag::MainSubprogram, gimli::DW_AT_main_subprogram),
    (DebugFlag::Deleted, gimli::DW_AT_deleted),
];

/// The tag of the entry for `node`, if it has one.
pub(super) fn tag_of(node: View) -> Option<DwTag> {
    let stated = node.get(Field::Tag).unsigned().map(|tag| DwTag(tag as u16));
    let tag = match node.kind()? {
        NodeKind::DerivedType | NodeKind::CompositeType | NodeKind::ImportedEntity => stated?,
        NodeKind::BasicType | NodeKind::FixedPointType => stated.unwrap_or(gimli::DW_TAG_base_type),
        NodeKind::TemplateValueParameter => {
            stated.unwrap_or(gimli::DW_TAG_template_value_parameter)
        }
        NodeKind::TemplateTypeParameter => gimli::DW_TAG_template_type_parameter,
        NodeKind::SubroutineType => gimli::DW_TAG_subroutine_type,
        NodeKind::Subrange => gimli::DW_TAG_subrange_type,
        NodeKind::Enumerator => gimli::DW_TAG_enumerator,
        NodeKind::Subprogram => gimli::DW_TAG_subprogram,
        NodeKind::LexicalBlock => gimli::DW_TAG_lexical_block,
        NodeKind::Namespace => gimli::DW_TAG_namespace,
        NodeKind::Module => gimli::DW_TAG_module,
        NodeKind::LocalVariable if argument_number(node).is_some() => {
            gimli::DW_TAG_formal_parameter
        }
        NodeKind::LocalVariable | NodeKind::GlobalVariable => gimli::DW_TAG_variable,
        _ => return None,
    };
    (tag != gimli::DW_TAG_null).then_some(tag)
}

/// Which parameter a `DILocalVariable` is, counted from 1.
pub(super) fn argument_number(variable: View) -> Option<u64> {
    variable.get(Field::Arg).unsigned().filter(|&number| number != 0)
}

impl<'a> Units<'a> {
    /// Gives `entry` the attributes and the children that `node` calls for.
    pub fn describe(&mut self, node: View<'a>, entry: Entry) -> Result {
        if node.kind() == Some(NodeKind::LexicalBlock) {
            return Ok(());
        }
        self.set_text(entry, gimli::DW_AT_name, node.get(Field::Name));
        self.set_text(entry, gimli::DW_AT_linkage_name, node.get(Field::LinkageName));
        if node.get(Field::Line).unsigned().is_some_and(|line| line != 0) {
            self.set_file(entry, gimli::DW_AT_decl_file, node.get(Field::File));
            self.set_number(entry, gimli::DW_AT_decl_line, node.get(Field::Line));
        }
        if let Some(bytes @ 1..) = node.get(Field::Align).unsigned().map(|bits| bits / 8) {
            self.set(entry, gimli::DW_AT_alignment, AttributeValue::Udata(bytes));
        }
        self.describe_flags(node, entry);
        self.set_reference(entry, gimli::DW_AT_specification, node.get(Field::Declaration))?;
        self.set_reference(entry, gimli::DW_AT_import, node.get(Field::Entity))?;
        self.set_flag(entry, gimli::DW_AT_export_symbols, node.get(Field::ExportSymbols).is_true());
        match node.kind() {
            Some(NodeKind::Subprogram) => self.describe_subprogram(node, entry)?,
            Some(NodeKind::SubroutineType) => self.describe_signature(node, entry, true)?,
            Some(NodeKind::GlobalVariable) => {
                let is_declared_only =
                    node.get(Field::IsDefinition).metadata() == Metadata::Bool(false);
                self.set_flag(entry, gimli::DW_AT_declaration, is_declared_only);
                self.set_flag(entry, gimli::DW_AT_external, !node.get(Field::IsLocal).is_true());
                self.set_reference(entry, gimli::DW_AT_type, node.get(Field::Type))?;
            }
            _ => self.describe_type_or_part(node, entry)?,
        }
        self.add_parts(node.get(Field::TemplateParams).items(), entry)
    }

    fn describe_flags(&mut self, node: View, entry: Entry) {
        if node.get(Field::Flags).is_null() && node.get(Field::SpFlags).is_null() {
            return;
        }
        for (flag, name) in FLAGS {
            self.set_flag(entry, name, node.has_flag(flag));
        }
        // Public has the bits of both the others.
        let access = [
            (DebugFlag::Public, gimli::DW_ACCESS_public),
            (DebugFlag::Protected, gimli::DW_ACCESS_protected),
            (DebugFlag::Private, gimli::DW_ACCESS_private),
        ];
        if let Some((_, access)) = access.into_iter().find(|&(flag, _)| node.has_flag(flag)) {
            self.set(entry, gimli::DW_AT_accessibility, AttributeValue::Accessibility(access));
        }
        let passing = [
            (DebugFlag::TypePassByValue, gimli::DW_CC_pass_by_value),
            (DebugFlag::TypePassByReference, gimli::DW_CC_pass_by_reference),
        ];
        if let Some((_, way)) = passing.into_iter().find(|&(flag, _)| node.has_flag(flag)) {
            let way = AttributeValue::CallingConvention(way);
            self.set(entry, gimli::DW_AT_calling_convention, way);
        }
    }

    fn describe_subprogram(&mut self, node: View<'a>, entry: Entry) -> Result {
        let is_local = node.has_flag(DebugFlag::LocalToUnit) || node.get(Field::IsLocal).is_true();
        let is_definition = !node.get(Field::Unit).is_null();
        self.set_flag(entry, gimli::DW_AT_external, !is_local);
        self.set_flag(entry, gimli::DW_AT_declaration, !is_definition);
        if node.id().is_some_and(|id| self.scopes.is_inlined(id)) {
            self.set(entry, gimli::DW_AT_inline, AttributeValue::Inline(gimli::DW_INL_inlined));
        }
        // The lowest two flags are numbered as DWARF numbers virtuality.
        if let Some(virtuality @ 1..) = node.get(Field::SpFlags).unsigned().map(|flags| flags & 3) {
            self.set(entry, gimli::DW_AT_virtuality, AttributeValue::Udata(virtuality));
            let mut slot = Expression::new();
            slot.op_constu(node.get(Field::VirtualIndex).unsigned().unwrap_or(0));
            self.set(entry, gimli::DW_AT_vtable_elem_location, AttributeValue::Exprloc(slot));
        }
        self.set_reference(entry, gimli::DW_AT_containing_type, node.get(Field::ContainingType))?;
        self.describe_signature(node.get(Field::Type), entry, !is_definition)
    }

    /// The parameters of a definition are among its variables, so only their `...` is listed.
    fn describe_signature(&mut self, signature: View<'a>, entry: Entry, lists_all: bool) -> Result {
        let types = signature.get(Field::Types);
        self.set_number(entry, gimli::DW_AT_calling_convention, signature.get(Field::Cc));
        self.set_reference(entry, gimli::DW_AT_type, types.item(0))?;
        // C's `int f()` is written as if it were `int f(...)`.
        let is_prototyped = types.items().len() != 2 || !types.item(1).is_null();
        self.set_flag(entry, gimli::DW_AT_prototyped, lists_all && is_prototyped);
        for ty in types.items().skip(1) {
            if ty.is_null() {
                self.add_entry(entry, gimli::DW_TAG_unspecified_parameters, signature)?;
            } else if lists_all {
                let parameter = self.add_entry(entry, gimli::DW_TAG_formal_parameter, signature)?;
                self.set_reference(parameter, gimli::DW_AT_type, ty)?;
                let is_artificial = ty.has_flag(DebugFlag::Artificial);
                self.set_flag(parameter, gimli::DW_AT_artificial, is_artificial);
                if ty.has_flag(DebugFlag::ObjectPointer) {
                    self.link(entry, gimli::DW_AT_object_pointer, parameter);
                }
            }
        }
        Ok(())
    }
}
