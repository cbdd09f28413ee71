//! The entries for types and their parts: members, enumerators, bounds and template parameters.

use gimli::write::{AttributeValue, Expression};

use super::attributes::tag_of;
use super::units::{Entry, Result, Units};
use crate::ir::metadata::{DebugFlag, Field, NodeKind, View};
use crate::ir::{Operand, Type, Value};

impl<'a> Units<'a> {
    pub fn describe_type_or_part(&mut self, node: View<'a>, entry: Entry) -> Result {
        let Some(tag) = tag_of(node) else { return Ok(()) };
        let referent =
            if tag == gimli::DW_TAG_friend { gimli::DW_AT_friend } else { gimli::DW_AT_type };
        for field in [Field::Type, Field::BaseType] {
            self.set_reference(entry, referent, node.get(field))?;
        }
        let number = |field| node.get(field).unsigned().unwrap_or(0);
        let (bits, extra) = (number(Field::Size), node.get(Field::ExtraData));
        let mut set_number = |name, number| self.set(entry, name, AttributeValue::Udata(number));
        match tag {
            _ if node.has_flag(DebugFlag::StaticMember) => {
                self.set_flag(entry, gimli::DW_AT_external, true);
                self.set_flag(entry, gimli::DW_AT_declaration, true);
                self.set_constant(entry, extra);
            }
            gimli::DW_TAG_member if node.has_flag(DebugFlag::BitField) => {
                set_number(gimli::DW_AT_bit_size, bits);
                set_number(gimli::DW_AT_data_bit_offset, number(Field::Offset));
            }
            gimli::DW_TAG_inheritance if node.has_flag(DebugFlag::Virtual) => {
                set_number(gimli::DW_AT_virtuality, gimli::DW_VIRTUALITY_virtual.0.into());
                let place = AttributeValue::Exprloc(virtual_base(number(Field::Offset)));
                self.set(entry, gimli::DW_AT_data_member_location, place);
            }
            gimli::DW_TAG_member | gimli::DW_TAG_inheritance => {
                set_number(gimli::DW_AT_data_member_location, number(Field::Offset) / 8);
            }
            gimli::DW_TAG_base_type => {
                set_number(gimli::DW_AT_encoding, number(Field::Encoding));
                set_number(gimli::DW_AT_byte_size, bits.div_ceil(8));
                self.set_number(entry, gimli::DW_AT_bit_size, node.get(Field::DataSize));
            }
            gimli::DW_TAG_ptr_to_member_type => {
                self.set_reference(entry, gimli::DW_AT_containing_type, extra)?;
            }
            gimli::DW_TAG_array_type if !node.has_flag(DebugFlag::Vector) => {}
            _ if node.kind() == Some(NodeKind::CompositeType) => {
                if !node.has_flag(DebugFlag::FwdDecl)
                    || bits != 0 && tag == gimli::DW_TAG_enumeration_type
                {
                    set_number(gimli::DW_AT_byte_size, bits.div_ceil(8));
                }
                let holder = node.get(Field::VtableHolder);
                self.set_reference(entry, gimli::DW_AT_containing_type, holder)?;
            }
            gimli::DW_TAG_subrange_type => self.describe_bounds(node, entry)?,
            gimli::DW_TAG_GNU_template_parameter_pack => {
                let is_single = |item: &View| tag_of(*item) != Some(tag);
                self.add_parts(node.get(Field::Value).items().filter(is_single), entry)?;
            }
            gimli::DW_TAG_GNU_template_template_param => {
                self.set_text(entry, gimli::DW_AT_GNU_template_name, node.get(Field::Value));
            }
            _ => self.set_constant(entry, node.get(Field::Value)),
        }
        self.add_parts(node.get(Field::Elements).items(), entry)
    }

    /// Gives `whole` a child for each item of `list`. Equal parts of different types are one node,
    /// so each use gets an entry, unless the part is something that others refer to.
    pub fn add_parts(&mut self, list: impl Iterator<Item = View<'a>>, whole: Entry) -> Result {
        for part in list {
            match tag_of(part).filter(|_| is_mere_part(part)) {
                Some(tag) => self.add_part(whole, tag, part)?,
                None => drop(self.entry(part, whole.unit)?),
            }
        }
        Ok(())
    }

    fn describe_bounds(&mut self, node: View<'a>, entry: Entry) -> Result {
        for (field, name) in [
            (Field::Count, gimli::DW_AT_count),
            (Field::LowerBound, gimli::DW_AT_lower_bound),
            (Field::UpperBound, gimli::DW_AT_upper_bound),
            (Field::Stride, gimli::DW_AT_byte_stride),
        ] {
            match node.get(field).integer().and_then(integer) {
                Some(AttributeValue::Sdata(_)) if field == Field::Count => {}
                Some(bound) => self.set(entry, name, bound),
                None => self.set_reference(entry, name, node.get(field))?,
            }
        }
        Ok(())
    }

    fn set_constant(&mut self, entry: Entry, value: View) {
        let constant = match value.value() {
            Some(Operand { ty: Type::Float(kind), value: Value::Float(bits) }) => {
                Some(AttributeValue::Block(bits.to_le_bytes()[..kind.bits() as usize / 8].into()))
            }
            Some(truth @ Operand { ty: Type::I1, .. }) => {
                truth.as_unsigned().map(AttributeValue::Udata)
            }
            _ => value.integer().and_then(integer),
        };
        constant.into_iter().for_each(|it| self.set(entry, gimli::DW_AT_const_value, it));
    }
}

fn is_mere_part(node: View) -> bool {
    use NodeKind::*;
    match node.kind() {
        Some(DerivedType) => !node.has_flag(DebugFlag::StaticMember),
        Some(Enumerator | Subrange | TemplateTypeParameter | TemplateValueParameter) => true,
        _ => false,
    }
}

fn integer(value: i128) -> Option<AttributeValue> {
    let unsigned = value.try_into().map(AttributeValue::Udata);
    unsigned.or_else(|_| value.try_into().map(AttributeValue::Sdata)).ok()
}

/// Turns an object's address into that of a virtual base, whose offset lies `bytes` before the
/// place that the object's virtual table pointer points at.
fn virtual_base(bytes: u64) -> Expression {
    let mut place = Expression::new();
    place.op(gimli::DW_OP_dup);
    place.op_deref();
    place.op_constu(bytes);
    place.op(gimli::DW_OP_minus);
    place.op_deref();
    place.op(gimli::DW_OP_plus);
    place
}
