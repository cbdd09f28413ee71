//! Types as small copyable values. Only arrays, structures and signatures need a look-up.

use super::keyword::keywords;

keywords! {
    /// A floating-point format.
    pub enum FloatKind {
        Half = "half",
        BFloat = "bfloat",
        Float = "float",
        Double = "double",
        X86Fp80 = "x86_fp80",
        Fp128 = "fp128",
        PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    /// The width of the format.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

/// Names an array type in [`Types`](super::Types). Its value depends on the timing of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayId(pub(super) u32);

/// Names a structure type in [`Types`](super::Types). Its value depends on the timing of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub(super) u32);

/// Names a function type in [`Types`](super::Types). Its value depends on the timing of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignatureId(pub(super) u32);

/// A type. Within one module, equal types are `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `void`
    Void,
    /// `metadata`, which only intrinsics take.
    Metadata,
    /// An integer of this many bits.
    Int(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// A pointer into this address space.
    Ptr(u32),
    /// A vector of integers, floating-point numbers or pointers.
    Vector(VectorType),
    /// An array.
    Array(ArrayId),
    /// A named or literal structure.
    Struct(StructId),
    /// The type of a function.
    Function(SignatureId),
}

impl Type {
    /// `i1`
    pub const I1: Self = Self::Int(1);
    /// `i8`
    pub const I8: Self = Self::Int(8);
    /// `i16`
    pub const I16: Self = Self::Int(16);
    /// `i32`
    pub const I32: Self = Self::Int(32);
    /// `i64`
    pub const I64: Self = Self::Int(64);
    /// `float`
    pub const FLOAT: Self = Self::Float(FloatKind::Float);
    /// `double`
    pub const DOUBLE: Self = Self::Float(FloatKind::Double);
    /// `ptr`
    pub const PTR: Self = Self::Ptr(0);

    /// The width of the widest integer type.
    pub const MAX_INT_BITS: u32 = 1 << 23;

    /// A vector's element type, or else the type itself.
    pub fn scalar(self) -> Self {
        match self {
            Self::Vector(vector) => vector.element(),
            scalar => scalar,
        }
    }

    /// A vector's number of elements.
    pub fn lanes(self) -> Option<u32> {
        match self {
            Self::Vector(vector) => Some(vector.lanes),
            _ => None,
        }
    }

    /// A vector of `scalar` as long as this one; or `scalar`, if this is no vector.
    pub fn with_scalar(self, scalar: Self) -> Self {
        self.lanes().and_then(|lanes| VectorType::new(lanes, scalar)).map_or(scalar, Self::Vector)
    }

    /// Whether this is a scalar integer.
    pub fn is_int(self) -> bool {
        matches!(self, Self::Int(_))
    }

    /// Whether this is a scalar floating-point type.
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    /// Whether this is a scalar pointer.
    pub fn is_ptr(self) -> bool {
        matches!(self, Self::Ptr(_))
    }

    /// Whether this is an array or a structure.
    pub fn is_aggregate(self) -> bool {
        matches!(self, Self::Array(_) | Self::Struct(_))
    }

    /// Whether an instruction's result, or a member of an aggregate, can have this type.
    pub fn is_data(self) -> bool {
        !matches!(self, Self::Void | Self::Metadata | Self::Function(_))
    }
}

/// A vector of fixed length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    lanes: u32,
    element: Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Element {
    Int(u16),
    Float(FloatKind),
    Ptr(u16),
}

impl VectorType {
    /// The vector of `lanes` elements. `None` if there are none, or if `element` is not a
    /// floating-point type, an integer or a pointer, with a width or address space below 2^16.
    pub fn new(lanes: u32, element: Type) -> Option<Self> {
        let element = match element {
            Type::Int(bits) => Element::Int(bits.try_into().ok()?),
            Type::Float(kind) => Element::Float(kind),
            Type::Ptr(space) => Element::Ptr(space.try_into().ok()?),
            _ => return None,
        };
        (lanes > 0).then_some(Self { lanes, element })
    }

    /// The number of elements.
    pub fn lanes(self) -> u32 {
        self.lanes
    }

    /// The type of each element.
    pub fn element(self) -> Type {
        match self.element {
            Element::Int(bits) => Type::Int(bits.into()),
            Element::Float(kind) => Type::Float(kind),
            Element::Ptr(space) => Type::Ptr(space.into()),
        }
    }
}
