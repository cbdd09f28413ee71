//! What instructions do.

use cranelift_entity::entity_impl;

use super::keyword::keywords;
use super::{Align, KeywordSet, Type};

/// An operation, with whatever about it is not an operand. Each variant lists the instruction's
/// [operands](super::Body::operands) in brackets, and its [targets](super::Body::targets).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `[]` or `[value]`.
    Ret,
    /// `[]` with one target, or `[condition]` with the targets for true and false.
    Br,
    /// `[value, cases..]`, with the default target and then one for each case.
    Switch,
    /// `[address]`, with every possible target.
    IndirectBr,
    /// `asm goto`: operands as for `Call`, with the next block and then the labels.
    CallBr(CallId),
    /// `[]`
    Unreachable,
    /// `[value]`
    FNeg,
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[value]`, converted to the instruction's type.
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[condition, if_true, if_false]`
    Select,
    /// `[values..]`, with a target for each: the predecessor that it comes from.
    Phi,
    /// `[value]`
    Freeze,
    /// `[count]`, which is `i32 1` where the text has none.
    Alloca {
        /// The type of each element.
        ty: Type,
        /// The alignment.
        align: Align,
    },
    /// `[address]`
    Load(Access),
    /// `[value, address]`
    Store(Access),
    /// `[]`. Only the access's ordering and scope mean anything.
    Fence(Access),
    /// `[address, expected, new]`; gives `{ old, i1 succeeded }`.
    CmpXchg {
        /// The access, with the ordering on success.
        access: Access,
        /// The ordering on failure.
        failure: AtomicOrdering,
        /// Whether it may fail for no reason.
        weak: bool,
    },
    /// `[address, value]`; gives the old value.
    AtomicRmw(RmwOp, Access),
    /// `[base, indices..]`. The first index steps over this type.
    GetElementPtr(Type),
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second, mask]`. Read the mask with [`Constants::member`](super::Constants::member).
    ShuffleVector,
    /// `[aggregate, indices..]`; the indices are `i64` constants.
    ExtractValue,
    /// `[aggregate, member, indices..]`; the indices are `i64` constants.
    InsertValue,
    /// `[callee, arguments.., operands of bundles..]`. See [`Body::call`](super::Body::call).
    Call(CallId),
    /// `[list]`
    VaArg,
}

impl Op {
    /// Whether the operation ends a block.
    pub fn is_terminator(self) -> bool {
        use Op::*;
        matches!(self, Ret | Br | Switch | IndirectBr | CallBr(_) | Unreachable)
    }

    /// Whether the operation can carry `flag`, given operands of the right types.
    #[inline]
    pub fn allows(self, flag: Flag) -> bool {
        use {BinaryOp::*, Flag::*};
        match self {
            Self::Binary(Add | Sub | Mul | Shl) | Self::Cast(CastOp::Trunc) => {
                matches!(flag, NoUnsignedWrap | NoSignedWrap)
            }
            Self::Binary(UDiv | SDiv | LShr | AShr) => flag == Exact,
            Self::Binary(Or) => flag == Disjoint,
            Self::Binary(op) => op.is_float() && flag.is_fast_math(),
            Self::Cast(CastOp::ZExt | CastOp::UiToFp) => flag == NonNegative,
            Self::ICmp(_) => flag == SameSign,
            Self::GetElementPtr(_) => {
                matches!(flag, InBounds | NoUnsignedSignedWrap | NoUnsignedWrap)
            }
            Self::Cast(CastOp::FpTrunc | CastOp::FpExt)
            | Self::FNeg
            | Self::FCmp(_)
            | Self::Select
            | Self::Phi
            | Self::Call(_) => flag.is_fast_math(),
            _ => false,
        }
    }

    /// The keyword that names the operation.
    pub fn name(self) -> &'static str {
        use super::Keyword;
        match self {
            Self::Ret => "ret",
            Self::Br => "br",
            Self::Switch => "switch",
            Self::IndirectBr => "indirectbr",
            Self::CallBr(_) => "callbr",
            Self::Unreachable => "unreachable",
            Self::FNeg => "fneg",
            Self::Binary(op) => op.keyword(),
            Self::Cast(op) => op.keyword(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::Select => "select",
            Self::Phi => "phi",
            Self::Freeze => "freeze",
            Self::Alloca { .. } => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Fence(_) => "fence",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::AtomicRmw(..) => "atomicrmw",
            Self::GetElementPtr(_) => "getelementptr",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue => "extractvalue",
            Self::InsertValue => "insertvalue",
            Self::Call(_) => "call",
            Self::VaArg => "va_arg",
        }
    }
}

/// Names the details of a call within its body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallId(u32);
entity_impl!(CallId, "call");

/// How an instruction touches memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// The alignment: the type's own, where the text has none.
    pub align: Align,
    /// `volatile`
    pub volatile: bool,
    /// The ordering, if the access is atomic.
    pub ordering: Option<AtomicOrdering>,
    /// Whether it is atomic only towards signal handlers of the same thread.
    pub single_thread: bool,
}

keywords! {
    /// An operation on two values of one type.
    pub enum BinaryOp {
        Add = "add", Sub = "sub", Mul = "mul",
        UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
        Shl = "shl", LShr = "lshr", AShr = "ashr",
        And = "and", Or = "or", Xor = "xor",
        FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
    }
}

impl BinaryOp {
    /// Whether the operands are floating-point.
    pub fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }
}

keywords! {
    /// A conversion.
    pub enum CastOp {
        Trunc = "trunc", ZExt = "zext", SExt = "sext",
        FpTrunc = "fptrunc", FpExt = "fpext",
        FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
        PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
        Bitcast = "bitcast", AddrSpaceCast = "addrspacecast",
    }
}

keywords! {
    /// A comparison of integers or pointers.
    pub enum IntPredicate {
        Eq = "eq", Ne = "ne",
        Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

keywords! {
    /// A floating-point comparison. As a number, its bits from the lowest say whether it holds
    /// for equal, greater, less and unordered operands.
    pub enum FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge",
        Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge",
        Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

keywords! {
    /// How an atomic access is ordered with others.
    pub enum AtomicOrdering {
        Unordered = "unordered", Monotonic = "monotonic",
        Acquire = "acquire", Release = "release", AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

keywords! {
    /// What `atomicrmw` does.
    pub enum RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub",
        And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
        FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
        FMaximum = "fmaximum", FMinimum = "fminimum",
    }
}

impl RmwOp {
    /// Whether the operand is floating-point.
    pub fn is_float(self) -> bool {
        self >= Self::FAdd
    }
}

keywords! {
    /// A promise about an operation's operands or result. Ignoring one is always right.
    pub enum Flag {
        InBounds = "inbounds", NoUnsignedSignedWrap = "nusw",
        NoUnsignedWrap = "nuw", NoSignedWrap = "nsw",
        Exact = "exact", Disjoint = "disjoint", NonNegative = "nneg", SameSign = "samesign",
        Reassociate = "reassoc", NoNans = "nnan", NoInfinities = "ninf", NoSignedZeros = "nsz",
        AllowReciprocal = "arcp", Contract = "contract", ApproximateFunctions = "afn",
    }
}

impl Flag {
    /// Whether this is one of the flags that `fast` stands for.
    pub fn is_fast_math(self) -> bool {
        self >= Self::Reassociate
    }
}

/// The flags of an operation.
pub type Flags = KeywordSet<Flag, 1>;

keywords! {
    /// What a call says about reusing its caller's frame.
    pub enum TailKind { Tail = "tail", MustTail = "musttail", NoTail = "notail" }
}

keywords! {
    /// How arguments and results are passed.
    #[derive(Default)]
    pub enum CallingConvention {
        #[default]
        C = "ccc",
        Fast = "fastcc", Cold = "coldcc", Tail = "tailcc", Ghc = "ghccc", AnyReg = "anyregcc",
        PreserveMost = "preserve_mostcc", PreserveAll = "preserve_allcc",
        PreserveNone = "preserve_nonecc",
        Swift = "swiftcc", SwiftTail = "swifttailcc", CxxFastTls = "cxx_fast_tlscc",
        X86_64SysV = "x86_64_sysvcc", Win64 = "win64cc", X86Interrupt = "x86_intrcc",
        X86StdCall = "x86_stdcallcc", X86FastCall = "x86_fastcallcc", X86ThisCall = "x86_thiscallcc",
        X86VectorCall = "x86_vectorcallcc", X86RegCall = "x86_regcallcc",
        IntelOpenCl = "intel_ocl_bicc",
        RiscvVector = "riscv_vector_cc", Msp430Interrupt = "msp430_intrcc",
    }
}
