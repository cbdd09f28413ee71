//! The intrinsics that are known by name, and the signatures that they must have.

use smallvec::SmallVec;

use super::keyword::keywords;
use super::{Keyword, Signature, Type, Types};

/// What an intrinsic's result or parameter must be. Each `Any` form fixes one overloaded type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Void,
    Metadata,
    Ptr,
    I1,
    I8,
    I16,
    I32,
    I64,
    // Arguments that must be literal.
    ImmI1,
    ImmI8,
    ImmI32,
    ImmI64,
    ImmDouble,
    Any,
    /// An integer or a vector of them.
    AnyInt,
    /// A floating-point number or a vector of them.
    AnyFloat,
    AnyPtr,
    AnyVector,
    /// `{ AnyInt, i1 }`, lane by lane.
    IntAndFlag,
    /// `{ AnyFloat, AnyInt }`
    FloatAndInt,
    /// `{ AnyFloat, First }`
    FloatPair,
    /// The first overloaded type again.
    First,
    /// The second overloaded type again.
    Second,
    VectorOfFirst,
    /// Parameters that differ between versions of LLVM.
    Rest,
    Variadic,
}

macro_rules! intrinsics {
    ($($variant:ident = $name:literal: ($($param:ident),*) -> $result:ident,)*) => {
        keywords! {
            /// A function whose name begins with `llvm.`, spelled without that or a type suffix.
            pub enum Intrinsic {
                $($variant = $name,)*
                /// : any other, such as a target's own.
                Unknown = "?",
            }
        }

        impl Intrinsic {
            /// The result, then the parameters.
            fn slots(self) -> &'static [Slot] {
                match self {
                    $(Self::$variant => &[Slot::$result, $(Slot::$param),*],)*
                    Self::Unknown => &[Slot::Rest],
                }
            }
        }
    };
}

intrinsics! {
    // Memory.
    Memcpy = "memcpy": (AnyPtr, AnyPtr, AnyInt, ImmI1) -> Void,
    MemcpyInline = "memcpy.inline": (AnyPtr, AnyPtr, AnyInt, ImmI1) -> Void,
    Memmove = "memmove": (AnyPtr, AnyPtr, AnyInt, ImmI1) -> Void,
    Memset = "memset": (AnyPtr, I8, AnyInt, ImmI1) -> Void,
    MemsetInline = "memset.inline": (AnyPtr, I8, AnyInt, ImmI1) -> Void,
    LoadRelative = "load.relative": (Ptr, AnyInt) -> Ptr,
    MaskedLoad = "masked.load": (Rest) -> AnyVector,
    MaskedStore = "masked.store": (AnyVector, Rest) -> Void,
    MaskedGather = "masked.gather": (Rest) -> AnyVector,
    MaskedScatter = "masked.scatter": (AnyVector, Rest) -> Void,
    MaskedExpandLoad = "masked.expandload": (Rest) -> AnyVector,
    MaskedCompressStore = "masked.compressstore": (AnyVector, Rest) -> Void,
    CttzElts = "experimental.cttz.elts": (AnyVector, Rest) -> AnyInt,
    ExtractLastActive = "experimental.vector.extract.last.active": (AnyVector, Rest) -> Any,
    PtrMask = "ptrmask": (First, AnyInt) -> Any,
    ThreadLocalAddress = "threadlocal.address": (First) -> AnyPtr,
    ThreadPointer = "thread.pointer": () -> AnyPtr,
    ClearCache = "clear_cache": (Ptr, Ptr) -> Void,
    // Frames.
    VaStart = "va_start": (AnyPtr) -> Void,
    VaEnd = "va_end": (AnyPtr) -> Void,
    VaCopy = "va_copy": (AnyPtr, First) -> Void,
    StackSave = "stacksave": () -> AnyPtr,
    StackRestore = "stackrestore": (AnyPtr) -> Void,
    StackGuard = "stackguard": () -> Ptr,
    StackProtector = "stackprotector": (Ptr, Ptr) -> Void,
    FrameAddress = "frameaddress": (ImmI32) -> AnyPtr,
    ReturnAddress = "returnaddress": (ImmI32) -> Ptr,
    AddressOfReturnAddress = "addressofreturnaddress": () -> AnyPtr,
    EhDwarfCfa = "eh.dwarf.cfa": (I32) -> Ptr,
    EhUnwindInit = "eh.unwind.init": () -> Void,
    EhSjLjSetjmp = "eh.sjlj.setjmp": (Ptr) -> I32,
    EhSjLjLongjmp = "eh.sjlj.longjmp": (Ptr) -> Void,
    ReadRegister = "read_register": (Metadata) -> AnyInt,
    WriteRegister = "write_register": (Metadata, AnyInt) -> Void,
    ReadCycleCounter = "readcyclecounter": () -> I64,
    ReadSteadyCounter = "readsteadycounter": () -> I64,
    Trap = "trap": () -> Void,
    DebugTrap = "debugtrap": () -> Void,
    UbsanTrap = "ubsantrap": (ImmI8) -> Void,
    // Integers.
    Abs = "abs": (First, ImmI1) -> AnyInt,
    SMax = "smax": (First, First) -> AnyInt,
    SMin = "smin": (First, First) -> AnyInt,
    UMax = "umax": (First, First) -> AnyInt,
    UMin = "umin": (First, First) -> AnyInt,
    SCmp = "scmp": (AnyInt, Second) -> AnyInt,
    UCmp = "ucmp": (AnyInt, Second) -> AnyInt,
    BSwap = "bswap": (First) -> AnyInt,
    BitReverse = "bitreverse": (First) -> AnyInt,
    CtPop = "ctpop": (First) -> AnyInt,
    Ctlz = "ctlz": (First, ImmI1) -> AnyInt,
    Cttz = "cttz": (First, ImmI1) -> AnyInt,
    FShl = "fshl": (First, First, First) -> AnyInt,
    FShr = "fshr": (First, First, First) -> AnyInt,
    SAddWithOverflow = "sadd.with.overflow": (First, First) -> IntAndFlag,
    UAddWithOverflow = "uadd.with.overflow": (First, First) -> IntAndFlag,
    SSubWithOverflow = "ssub.with.overflow": (First, First) -> IntAndFlag,
    USubWithOverflow = "usub.with.overflow": (First, First) -> IntAndFlag,
    SMulWithOverflow = "smul.with.overflow": (First, First) -> IntAndFlag,
    UMulWithOverflow = "umul.with.overflow": (First, First) -> IntAndFlag,
    SAddSat = "sadd.sat": (First, First) -> AnyInt,
    UAddSat = "uadd.sat": (First, First) -> AnyInt,
    SSubSat = "ssub.sat": (First, First) -> AnyInt,
    USubSat = "usub.sat": (First, First) -> AnyInt,
    SShlSat = "sshl.sat": (First, First) -> AnyInt,
    UShlSat = "ushl.sat": (First, First) -> AnyInt,
    // Floating point.
    FAbs = "fabs": (First) -> AnyFloat,
    Sqrt = "sqrt": (First) -> AnyFloat,
    Floor = "floor": (First) -> AnyFloat,
    Ceil = "ceil": (First) -> AnyFloat,
    Trunc = "trunc": (First) -> AnyFloat,
    Rint = "rint": (First) -> AnyFloat,
    NearbyInt = "nearbyint": (First) -> AnyFloat,
    Round = "round": (First) -> AnyFloat,
    RoundEven = "roundeven": (First) -> AnyFloat,
    Canonicalize = "canonicalize": (First) -> AnyFloat,
    Sin = "sin": (First) -> AnyFloat,
    Cos = "cos": (First) -> AnyFloat,
    Tan = "tan": (First) -> AnyFloat,
    Asin = "asin": (First) -> AnyFloat,
    Acos = "acos": (First) -> AnyFloat,
    Atan = "atan": (First) -> AnyFloat,
    Sinh = "sinh": (First) -> AnyFloat,
    Cosh = "cosh": (First) -> AnyFloat,
    Tanh = "tanh": (First) -> AnyFloat,
    Exp = "exp": (First) -> AnyFloat,
    Exp2 = "exp2": (First) -> AnyFloat,
    Exp10 = "exp10": (First) -> AnyFloat,
    Log = "log": (First) -> AnyFloat,
    Log2 = "log2": (First) -> AnyFloat,
    Log10 = "log10": (First) -> AnyFloat,
    ArithmeticFence = "arithmetic.fence": (First) -> AnyFloat,
    CopySign = "copysign": (First, First) -> AnyFloat,
    MinNum = "minnum": (First, First) -> AnyFloat,
    MaxNum = "maxnum": (First, First) -> AnyFloat,
    Minimum = "minimum": (First, First) -> AnyFloat,
    Maximum = "maximum": (First, First) -> AnyFloat,
    MinimumNum = "minimumnum": (First, First) -> AnyFloat,
    MaximumNum = "maximumnum": (First, First) -> AnyFloat,
    Pow = "pow": (First, First) -> AnyFloat,
    Atan2 = "atan2": (First, First) -> AnyFloat,
    Fma = "fma": (First, First, First) -> AnyFloat,
    FMulAdd = "fmuladd": (First, First, First) -> AnyFloat,
    LRound = "lround": (AnyFloat) -> AnyInt,
    LLRound = "llround": (AnyFloat) -> AnyInt,
    LRint = "lrint": (AnyFloat) -> AnyInt,
    LLRint = "llrint": (AnyFloat) -> AnyInt,
    PowI = "powi": (First, AnyInt) -> AnyFloat,
    Ldexp = "ldexp": (First, AnyInt) -> AnyFloat,
    Frexp = "frexp": (First) -> FloatAndInt,
    Modf = "modf": (First) -> FloatPair,
    SinCos = "sincos": (First) -> FloatPair,
    FpToSiSat = "fptosi.sat": (AnyFloat) -> AnyInt,
    FpToUiSat = "fptoui.sat": (AnyFloat) -> AnyInt,
    IsFpClass = "is.fpclass": (AnyFloat, ImmI32) -> AnyInt,
    ConvertToFp16 = "convert.to.fp16": (AnyFloat) -> I16,
    ConvertFromFp16 = "convert.from.fp16": (I16) -> AnyFloat,
    GetRounding = "get.rounding": () -> I32,
    FltRounds = "flt.rounds": () -> I32,
    SetRounding = "set.rounding": (I32) -> Void,
    // Reductions.
    ReduceAdd = "vector.reduce.add": (VectorOfFirst) -> AnyInt,
    ReduceMul = "vector.reduce.mul": (VectorOfFirst) -> AnyInt,
    ReduceAnd = "vector.reduce.and": (VectorOfFirst) -> AnyInt,
    ReduceOr = "vector.reduce.or": (VectorOfFirst) -> AnyInt,
    ReduceXor = "vector.reduce.xor": (VectorOfFirst) -> AnyInt,
    ReduceSMax = "vector.reduce.smax": (VectorOfFirst) -> AnyInt,
    ReduceSMin = "vector.reduce.smin": (VectorOfFirst) -> AnyInt,
    ReduceUMax = "vector.reduce.umax": (VectorOfFirst) -> AnyInt,
    ReduceUMin = "vector.reduce.umin": (VectorOfFirst) -> AnyInt,
    ReduceFMax = "vector.reduce.fmax": (VectorOfFirst) -> AnyFloat,
    ReduceFMin = "vector.reduce.fmin": (VectorOfFirst) -> AnyFloat,
    ReduceFMaximum = "vector.reduce.fmaximum": (VectorOfFirst) -> AnyFloat,
    ReduceFMinimum = "vector.reduce.fminimum": (VectorOfFirst) -> AnyFloat,
    ReduceFAdd = "vector.reduce.fadd": (First, VectorOfFirst) -> AnyFloat,
    ReduceFMul = "vector.reduce.fmul": (First, VectorOfFirst) -> AnyFloat,
    // Hints that give a value.
    Expect = "expect": (First, First) -> AnyInt,
    ExpectWithProbability = "expect.with.probability": (First, First, ImmDouble) -> AnyInt,
    IsConstant = "is.constant": (Any) -> I1,
    ObjectSize = "objectsize": (AnyPtr, ImmI1, ImmI1, ImmI1) -> AnyInt,
    Annotation = "annotation": (First, AnyPtr, Second, I32) -> AnyInt,
    PtrAnnotation = "ptr.annotation": (First, AnyPtr, Second, I32, Second) -> AnyPtr,
    LaunderInvariantGroup = "launder.invariant.group": (First) -> AnyPtr,
    StripInvariantGroup = "strip.invariant.group": (First) -> AnyPtr,
    InvariantStart = "invariant.start": (ImmI64, AnyPtr) -> Ptr,
    AllowRuntimeCheck = "allow.runtime.check": (Metadata) -> I1,
    AllowUbsanCheck = "allow.ubsan.check": (ImmI8) -> I1,
    // Hints that may be dropped.
    Assume = "assume": (I1) -> Void,
    LifetimeStart = "lifetime.start": (AnyPtr) -> Void,
    LifetimeEnd = "lifetime.end": (AnyPtr) -> Void,
    InvariantEnd = "invariant.end": (Ptr, ImmI64, AnyPtr) -> Void,
    NoAliasScopeDecl = "experimental.noalias.scope.decl": (Metadata) -> Void,
    Prefetch = "prefetch": (AnyPtr, ImmI32, ImmI32, ImmI32) -> Void,
    VarAnnotation = "var.annotation": (AnyPtr, AnyPtr, Second, I32, Second) -> Void,
    DoNothing = "donothing": () -> Void,
    SideEffect = "sideeffect": () -> Void,
    FakeUse = "fake.use": (Variadic) -> Void,
    PseudoProbe = "pseudoprobe": (I64, I64, I32, I64) -> Void,
    // Calls to these are read as debug records.
    DbgDeclare = "dbg.declare": (Metadata, Metadata, Metadata) -> Void,
    DbgValue = "dbg.value": (Metadata, Metadata, Metadata) -> Void,
    DbgAssign = "dbg.assign": (Metadata, Metadata, Metadata, Metadata, Metadata, Metadata) -> Void,
    DbgLabel = "dbg.label": (Metadata) -> Void,
}

impl Intrinsic {
    /// The intrinsic that a function of this name is; `None` for an ordinary function.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut stem = name.strip_prefix("llvm.")?;
        loop {
            if let Some(intrinsic) = Self::from_keyword(stem.as_bytes()) {
                return Some(intrinsic);
            }
            match stem.rsplit_once('.') {
                Some((shorter, suffix)) if is_type_suffix(suffix) => stem = shorter,
                // The name of a structure, which may itself have dots, follows `s_`.
                _ => match stem.rsplit_once("s_").and_then(|(head, _)| head.rsplit_once('.')) {
                    Some((shorter, _)) => stem = shorter,
                    None => return Some(Self::Unknown),
                },
            }
        }
    }

    /// Whether a call gives no value and may be dropped.
    pub fn is_droppable(self) -> bool {
        (Self::Assume..=Self::DbgLabel).contains(&self)
    }

    /// Whether calls to it are read as debug records.
    pub(super) fn is_debug_record(self) -> bool {
        (Self::DbgDeclare..=Self::DbgLabel).contains(&self)
    }

    /// Whether this is a lifetime marker whose parameters begin with the size that they once had.
    pub(super) fn has_obsolete_size(self, params: &[Type]) -> bool {
        matches!((self, params), (Self::LifetimeStart | Self::LifetimeEnd, [Type::I64, _]))
    }

    /// Whether the argument at `position` must be a literal number.
    pub(super) fn needs_literal(self, position: usize) -> bool {
        use Slot::*;
        matches!(self.slots().get(position + 1), Some(ImmI1 | ImmI8 | ImmI32 | ImmI64 | ImmDouble))
    }

    /// Whether the intrinsic can be declared with this signature.
    pub(super) fn accepts(self, types: &Types, signature: Signature<'_>) -> bool {
        let mut actual = std::iter::once(&signature.result).chain(signature.params);
        let mut overloads = SmallVec::new();
        for &slot in self.slots() {
            match (slot, actual.next()) {
                (Slot::Rest, _) => return true,
                (Slot::Variadic, None) => return signature.variadic,
                (_, Some(&ty)) if slot.accepts(types, ty, &mut overloads) => {}
                _ => return false,
            }
        }
        let shapes_agree = || match self {
            Self::BSwap => types.bits(signature.result.scalar()).is_multiple_of(16),
            Self::IsFpClass => signature.result == overloads[1].with_scalar(Type::I1),
            Self::PtrMask => signature.result.scalar().is_ptr(),
            Self::PowI => overloads[1].is_int(),
            Self::IsConstant => true,
            _ => overloads.iter().all(|ty| ty.lanes() == overloads[0].lanes()),
        };
        actual.next().is_none() && !signature.variadic && shapes_agree()
    }
}

/// Whether `text` reads like `i32`, `p0`, `v4f32` or `ppcf128`.
fn is_type_suffix(text: &str) -> bool {
    let digits = text.find(|c: char| c.is_ascii_digit());
    digits.is_some_and(|at| matches!(&text[..at], "i" | "f" | "bf" | "ppcf" | "p" | "v" | "a"))
}

impl Slot {
    fn accepts(self, types: &Types, ty: Type, overloads: &mut SmallVec<Type, 4>) -> bool {
        let pair = match ty {
            Type::Struct(id) => <[Type; 2]>::try_from(types.structure(id).fields).ok(),
            _ => None,
        };
        let mut fix = |ty: Type, fits: bool| {
            overloads.push(ty);
            fits
        };
        match self {
            Self::Void => ty == Type::Void,
            Self::Metadata => ty == Type::Metadata,
            Self::Ptr => ty == Type::PTR,
            Self::I1 | Self::ImmI1 => ty == Type::I1,
            Self::I8 | Self::ImmI8 => ty == Type::I8,
            Self::I16 => ty == Type::I16,
            Self::I32 | Self::ImmI32 => ty == Type::I32,
            Self::I64 | Self::ImmI64 => ty == Type::I64,
            Self::ImmDouble => ty == Type::DOUBLE,
            Self::Any => fix(ty, ty.is_data()),
            Self::AnyInt => fix(ty, ty.scalar().is_int()),
            Self::AnyFloat => fix(ty, ty.scalar().is_float()),
            Self::AnyPtr => fix(ty, ty.is_ptr()),
            Self::AnyVector => fix(ty, ty.lanes().is_some()),
            Self::IntAndFlag => pair.is_some_and(|[int, flag]| {
                fix(int, int.scalar().is_int() && flag == int.with_scalar(Type::I1))
            }),
            Self::FloatAndInt => pair.is_some_and(|[float, int]| {
                fix(float, float.scalar().is_float()) && fix(int, int.scalar().is_int())
            }),
            Self::FloatPair => pair.is_some_and(|[a, b]| fix(a, a.scalar().is_float() && a == b)),
            Self::First => overloads[0] == ty,
            Self::Second => overloads[1] == ty,
            Self::VectorOfFirst => ty.lanes().is_some() && ty.scalar() == overloads[0],
            Self::Rest | Self::Variadic => false,
        }
    }
}
