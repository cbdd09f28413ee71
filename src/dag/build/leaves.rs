//! The IR's types as *leaves*: the numbers, addresses and vectors that make them up.

use super::Builder;
use crate::dag::ValueType;
use crate::ir::{self, FloatKind, Type, Types};

/// The most leaves that a structure or array may have, when it is a value.
const MAX_LEAVES: usize = 1 << 16;

impl Builder<'_, '_> {
    /// Refuses unsupported types, before any node is made with a stand-in for one.
    #[inline]
    pub(super) fn supports_types(&self, types: impl IntoIterator<Item = Type>) -> bool {
        for ty in types
            .into_iter()
            .filter(|ty| !matches!(ty, Type::Int(..=128) | Type::Ptr(0) | Type::Void))
        {
            if count_leaves(self.module.types(), ty) <= MAX_LEAVES as u64 {
                self.leaf_types(ty);
            } else {
                self.dag.refuse(format!(
                    "a structure or array value may have at most {MAX_LEAVES} members in all"
                ));
            }
        }
        !self.dag.has_refused()
    }

    /// The type for a number, an address or a vector.
    pub(super) fn ty(&self, ty: Type) -> ValueType {
        let lane = match ty.scalar() {
            Type::Int(bits) if bits <= ValueType::MAX_BITS => Some(ValueType::int(bits)),
            Type::Ptr(0) => Some(self.dag.pointer()),
            Type::Float(FloatKind::BFloat | FloatKind::PpcFp128) => None,
            Type::Float(kind) => Some(ValueType::float(kind.bits())),
            _ => None,
        };
        let fits = |lane: &ValueType, lanes| {
            u64::from(lane.bits()) * u64::from(lanes) <= ValueType::MAX_BITS.into()
        };
        let whole = ty.lanes().map_or(lane, |lanes| {
            lane.filter(|lane| fits(lane, lanes)).map(|lane| lane.vector(lanes))
        });
        whole.unwrap_or_else(|| self.refuse_type(ty))
    }

    #[cold]
    fn refuse_type(&self, ty: Type) -> ValueType {
        let types = self.module.types();
        let reason = match types.bits(ty) > ValueType::MAX_BITS.into() {
            true => format!(": numbers and vectors may have at most {} bits", ValueType::MAX_BITS),
            false => String::new(),
        };
        self.dag
            .refuse(format!("values of type `{}` are not supported{reason}", types.display(ty)));
        ValueType::I32
    }

    /// Calls `visit` with the type and offset of each number, address and vector in a `ty`.
    pub(super) fn for_each_leaf(&self, ty: Type, offset: u64, visit: &mut impl FnMut(Type, u64)) {
        let types = self.module.types();
        match ty {
            Type::Void | Type::Metadata => {}
            _ if is_empty(types, ty) => {}
            Type::Struct(id) => {
                for (&field, &start) in
                    types.structure(id).fields.iter().zip(types.field_offsets(id))
                {
                    self.for_each_leaf(field, offset + start, visit);
                }
            }
            Type::Array(id) => {
                let ir::ArrayType { element, len } = types.array(id);
                let stride = types.size(element);
                for index in 0..len {
                    self.for_each_leaf(element, offset + index * stride, visit);
                }
            }
            _ => visit(ty, offset),
        }
    }

    /// The leaves of a `ty` that are the member at `indices`.
    pub(super) fn member_leaves(
        &self,
        mut ty: Type,
        indices: &[ir::Operand],
    ) -> std::ops::Range<usize> {
        let types = self.module.types();
        let mut start = 0;
        for index in indices.iter().filter_map(|index| index.as_unsigned()) {
            let member = types.member(ty, index).expect("the verifier checks indices");
            start += match ty {
                Type::Struct(id) => types.structure(id).fields[..index as usize]
                    .iter()
                    .map(|&it| count_leaves(types, it))
                    .sum(),
                _ => index * count_leaves(types, member),
            };
            ty = member;
        }
        start as usize..(start + count_leaves(types, ty)) as usize
    }

    pub(super) fn leaf_types(&self, ty: Type) -> smallvec::SmallVec<ValueType, 4> {
        let mut leaves = smallvec::SmallVec::new();
        self.for_each_leaf(ty, 0, &mut |leaf, _| leaves.push(self.ty(leaf)));
        leaves
    }
}

/// The numbers, addresses and vectors in a `ty`.
fn count_leaves(types: &Types, ty: Type) -> u64 {
    match ty {
        _ if is_empty(types, ty) => 0,
        Type::Struct(id) => {
            let mut counts =
                types.structure(id).fields.iter().map(|&field| count_leaves(types, field));
            let add = |sum: u64, count: u64| {
                sum.checked_add(count).filter(|&sum| sum <= MAX_LEAVES as u64)
            };
            counts.try_fold(0, add).unwrap_or(u64::MAX)
        }
        Type::Array(id) => {
            types.array(id).len.saturating_mul(count_leaves(types, types.array(id).element))
        }
        _ => 1,
    }
}

/// Whether `ty` is a structure or array with no leaves, however many members it nests.
pub(super) fn is_empty(types: &Types, ty: Type) -> bool {
    ty.is_aggregate() && types.size(ty) == 0
}
