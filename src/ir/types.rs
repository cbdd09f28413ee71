//! The table of a module's compound types, and the size and alignment of every type.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::layout::Alignments;
use super::{Align, ArrayId, DataLayout, SignatureId, StructId, Type};

/// What an [`ArrayId`] stands for.
#[derive(Clone, Copy, Debug)]
pub struct ArrayType {
    /// The type of each element.
    pub element: Type,
    /// The number of elements.
    pub len: u64,
}

/// What a [`StructId`] stands for.
#[derive(Clone, Copy, Debug)]
pub struct StructType<'a> {
    /// The name, without `%`; `None` for a literal structure.
    pub name: Option<&'a str>,
    /// The types of the fields.
    pub fields: &'a [Type],
    /// Whether the fields lie together with no padding.
    pub packed: bool,
    /// Whether the structure has no known body.
    pub opaque: bool,
}

/// What a [`SignatureId`] stands for.
#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    /// The type of the result.
    pub result: Type,
    /// The types of the fixed parameters.
    pub params: &'a [Type],
    /// Whether more arguments may follow.
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Array { len: u64 },
    Struct { packed: bool },
    Opaque,
    Function { result: Type, variadic: bool },
}

#[derive(Debug)]
struct Compound {
    shape: Shape,
    members: Box<[Type]>,
    /// A named structure's name, and where it is defined.
    name: Option<(Box<str>, usize)>,
    /// `None` inside if the type has no size.
    layout: OnceLock<Option<AggregateLayout>>,
}

#[derive(Debug)]
struct AggregateLayout {
    size: u64,
    alignments: Alignments,
    offsets: Box<[u64]>,
}

/// A module's arrays, structures and signatures. Any thread may add to it through `&Types`.
///
/// Reading takes no lock. Adding takes one, unless the type is among those met recently.
#[derive(Debug)]
pub struct Types {
    layout: DataLayout,
    /// Chunk `n` has `2^n` slots, so entries never move. Ids count from 1.
    chunks: [OnceLock<Box<[OnceLock<Compound>]>>; 32],
    /// The number of entries, and the ids of the unnamed ones by content.
    index: Mutex<(u32, HashTable<u32>)>,
    /// The last id found for each hash, or 0.
    recent: Box<[AtomicU32]>,
}

impl Default for Types {
    fn default() -> Self {
        Self {
            layout: DataLayout::default(),
            chunks: Default::default(),
            index: Mutex::default(),
            recent: (0..4096).map(|_| AtomicU32::new(0)).collect(),
        }
    }
}

impl Types {
    /// The array of `len` elements.
    pub fn array_of(&self, element: Type, len: u64) -> Type {
        Type::Array(ArrayId(self.intern(Shape::Array { len }, &[element])))
    }

    /// The literal structure with these fields.
    pub fn struct_of(&self, fields: &[Type], packed: bool) -> Type {
        Type::Struct(StructId(self.intern(Shape::Struct { packed }, fields)))
    }

    /// The function type with this result and these parameters.
    pub fn signature_of(&self, result: Type, params: &[Type], variadic: bool) -> SignatureId {
        SignatureId(self.intern(Shape::Function { result, variadic }, params))
    }

    /// Looks up an array.
    pub fn array(&self, id: ArrayId) -> ArrayType {
        match self.entry(id.0) {
            Compound { shape: Shape::Array { len }, members, .. } => {
                ArrayType { element: members[0], len: *len }
            }
            _ => panic!("the array type belongs to another module"),
        }
    }

    /// Looks up a structure.
    pub fn structure(&self, id: StructId) -> StructType<'_> {
        let Compound { shape, members, name, .. } = self.entry(id.0);
        StructType {
            name: name.as_ref().map(|name| &*name.0),
            fields: members,
            packed: *shape == Shape::Struct { packed: true },
            opaque: *shape == Shape::Opaque,
        }
    }

    /// Looks up a function type.
    pub fn signature(&self, id: SignatureId) -> Signature<'_> {
        match self.entry(id.0) {
            Compound { shape: Shape::Function { result, variadic }, members, .. } => {
                Signature { result: *result, params: members, variadic: *variadic }
            }
            _ => panic!("the function type belongs to another module"),
        }
    }

    /// The number of elements or fields of a vector, array or structure; 0 for other types.
    pub fn member_count(&self, ty: Type) -> u64 {
        match ty {
            Type::Vector(vector) => vector.lanes().into(),
            Type::Array(id) => self.array(id).len,
            Type::Struct(id) => self.structure(id).fields.len() as u64,
            _ => 0,
        }
    }

    /// The type of an element or field. Only a structure's `index` needs to be in range.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match ty {
            Type::Vector(vector) => Some(vector.element()),
            Type::Array(id) => Some(self.array(id).element),
            Type::Struct(id) => {
                self.structure(id).fields.get(usize::try_from(index).ok()?).copied()
            }
            _ => None,
        }
    }

    /// The layout that sizes and alignments follow.
    pub fn data_layout(&self) -> &DataLayout {
        &self.layout
    }

    /// Whether values of `ty` can lie in memory.
    pub fn is_sized(&self, ty: Type) -> bool {
        if ty.is_aggregate() { self.aggregate_layout(ty).is_some() } else { ty.is_data() }
    }

    /// The number of bits in a value of `ty`: 1 for `i1`, 80 for `x86_fp80`.
    pub fn bits(&self, ty: Type) -> u64 {
        match ty {
            Type::Int(bits) => bits.into(),
            Type::Float(kind) => kind.bits().into(),
            Type::Ptr(space) => self.layout.pointer_bits(space).into(),
            Type::Vector(vector) => u64::from(vector.lanes()) * self.bits(vector.element()),
            _ => self.size(ty).saturating_mul(8),
        }
    }

    /// The number of bytes that a store of `ty` may write: 10 for `x86_fp80`.
    pub fn store_size(&self, ty: Type) -> u64 {
        if ty.is_aggregate() { self.size(ty) } else { self.bits(ty).div_ceil(8) }
    }

    /// The distance in bytes between elements of an array of `ty`: C's `sizeof`.
    /// It is 0 for a type with no size, and `u64::MAX` for one too large to count.
    pub fn size(&self, ty: Type) -> u64 {
        match ty {
            Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::Vector(_) => {
                self.align(ty).round_up(self.store_size(ty))
            }
            _ => self.aggregate_layout(ty).map_or(0, |layout| layout.size),
        }
    }

    /// The alignment that the ABI requires of `ty`.
    pub fn align(&self, ty: Type) -> Align {
        self.alignments(ty).abi
    }

    /// The alignment for a variable of type `ty` that does not state one.
    pub fn preferred_align(&self, ty: Type) -> Align {
        self.alignments(ty).preferred
    }

    /// The offset in bytes of each field; empty if the structure has no size.
    pub fn field_offsets(&self, id: StructId) -> &[u64] {
        self.aggregate_layout(Type::Struct(id)).map_or(&[], |layout| &layout.offsets)
    }

    fn alignments(&self, ty: Type) -> Alignments {
        match ty {
            Type::Int(bits) => self.layout.integer(bits),
            Type::Float(_) => self.layout.float(self.bits(ty)),
            Type::Ptr(space) => self.layout.pointer(space).1,
            Type::Vector(_) => self.layout.vector(self.bits(ty)),
            _ => self.aggregate_layout(ty).map(|layout| layout.alignments).unwrap_or_default(),
        }
    }

    fn aggregate_layout(&self, ty: Type) -> Option<&AggregateLayout> {
        let (Type::Array(ArrayId(id)) | Type::Struct(StructId(id))) = ty else { return None };
        let compound = self.entry(id);
        compound.layout.get_or_init(|| self.lay_out(compound)).as_ref()
    }

    fn lay_out(&self, Compound { shape, members, .. }: &Compound) -> Option<AggregateLayout> {
        if !members.iter().all(|&member| self.is_sized(member)) {
            return None;
        }
        match *shape {
            Shape::Array { len } => Some(AggregateLayout {
                size: self.size(members[0]).saturating_mul(len),
                alignments: self.alignments(members[0]),
                offsets: Box::default(),
            }),
            Shape::Struct { packed } => {
                let (mut end, mut strictest) = (0, Align::BYTE);
                let place = |&field: &Type| {
                    let align = if packed { Align::BYTE } else { self.align(field) };
                    let offset = align.round_up(end);
                    strictest = strictest.max(align);
                    end = offset.saturating_add(self.size(field));
                    offset
                };
                let offsets = members.iter().map(place).collect();
                let least = self.layout.aggregates;
                let abi = if packed { Align::BYTE } else { strictest.max(least.abi) };
                let alignments = Alignments { abi, preferred: strictest.max(least.preferred) };
                Some(AggregateLayout { size: abi.round_up(end), alignments, offsets })
            }
            Shape::Opaque | Shape::Function { .. } => None,
        }
    }

    /// Replaces the data layout, and forgets the sizes that followed from the old one.
    pub(super) fn set_data_layout(&mut self, layout: DataLayout) {
        self.layout = layout;
        let slots = self.chunks.iter_mut().filter_map(OnceLock::get_mut).flatten();
        for compound in slots.filter_map(OnceLock::get_mut) {
            compound.layout.take();
        }
    }

    /// Adds a named structure, opaque until it is [defined](Self::define).
    pub(super) fn declare(&mut self, name: &str, offset: usize) -> StructId {
        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        StructId(self.push(&mut index.0, Shape::Opaque, &[], Some((name.into(), offset))))
    }

    /// Gives a named structure its fields and packing, unless it is opaque, and its place.
    /// No size may have been asked for that depends on it.
    pub(super) fn define(
        &mut self,
        StructId(id): StructId,
        body: Option<(&[Type], bool)>,
        offset: usize,
    ) {
        let (chunk, slot) = Self::place(id);
        let compound = self.chunks[chunk].get_mut().and_then(|chunk| chunk[slot].get_mut());
        let compound = compound.expect("the type belongs to this module");
        compound.name = compound.name.take().map(|(name, _)| (name, offset));
        if let Some((fields, packed)) = body {
            (compound.shape, compound.members) = (Shape::Struct { packed }, fields.into());
        }
    }

    /// Where a named structure is defined.
    pub(super) fn offset(&self, id: StructId) -> usize {
        self.entry(id.0).name.as_ref().map_or(0, |name| name.1)
    }

    fn place(id: u32) -> (usize, usize) {
        (id.ilog2() as usize, (id - (1 << id.ilog2())) as usize)
    }

    fn entry(&self, id: u32) -> &Compound {
        let (chunk, slot) = Self::place(id);
        let compound = self.chunks[chunk].get().and_then(|chunk| chunk[slot].get());
        compound.expect("the type belongs to this module")
    }

    fn push(
        &self,
        count: &mut u32,
        shape: Shape,
        members: &[Type],
        name: Option<(Box<str>, usize)>,
    ) -> u32 {
        *count += 1;
        let (chunk, slot) = Self::place(*count);
        let slots = self.chunks[chunk]
            .get_or_init(|| (0..1_usize << chunk).map(|_| OnceLock::new()).collect());
        let layout = OnceLock::new();
        slots[slot].get_or_init(|| Compound { shape, members: members.into(), name, layout });
        *count
    }

    fn intern(&self, shape: Shape, members: &[Type]) -> u32 {
        let key = |id: u32| {
            let compound = self.entry(id);
            (compound.shape, &*compound.members)
        };
        let hash = FxBuildHasher.hash_one((shape, members));
        let recent = &self.recent[hash as usize % self.recent.len()];
        let guess = recent.load(Ordering::Acquire);
        if guess != 0 && key(guess) == (shape, members) {
            return guess;
        }
        let (count, table) = &mut *self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let id = *table
            .entry(hash, |&id| key(id) == (shape, members), |&id| FxBuildHasher.hash_one(key(id)))
            .or_insert_with(|| self.push(count, shape, members, None))
            .get();
        recent.store(id, Ordering::Release);
        id
    }
}
