//! What the nodes of the DAG do.

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What a node does. Each variant lists its operands. Those marked *chained* also take a
        /// chain, and are one: they happen after it, and before whatever takes them as its chain.
        ///
        /// Unless a variant says otherwise its operands have its own type, it works on vectors lane
        /// by lane, and it is undefined where the IR's like is poison.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name,)*
            /// One of the target's own operators, by position among those that it names.
            Target(u8),
        }

        /// The same without the target's, for their numbers.
        enum Shared {
            $($name,)*
        }

        impl Op {
            /// Every operator that is not a target's own, with the name that descriptions use.
            pub const SHARED: &[(Self, &str)] = &[$((Self::$name, stringify!($name)),)*];

            /// A dense number: the position in [`SHARED`](Self::SHARED), or past it.
            #[inline]
            pub const fn index(self) -> usize {
                match self {
                    $(Self::$name => Shared::$name as usize,)*
                    Self::Target(position) => Self::SHARED.len() + position as usize,
                }
            }
        }
    };
}

operators! {
    /// The chain that a block starts with.
    Entry,
    /// `[chains..]`: a chain that comes after them all.
    Merge,
    /// An integer, sign-extended from its payload.
    Constant,
    /// A floating-point number of at most 64 bits, whose payload is those bits.
    ConstantFP,
    /// Any value.
    Undef,
    /// The address of a symbol.
    Symbol,
    /// The address of a stack slot.
    Slot,
    /// The value of a virtual register. It is chained to the call that writes it, if one does.
    Register,
    /// `[value]`: makes it the value of a virtual register, for later blocks.
    Export,
    /// `[parts..]`: a value that no register holds, from the [parts](super::Legality::parts) that
    /// stand for it. Bits and lanes beyond its own are ignored.
    Join,
    /// `[whole]`: one of those parts.
    Part,

    /// `[a, b]`
    Add,
    /// `[a, b]`
    Sub,
    /// `[a, b]`
    Mul,
    /// `[a, b]`: the high half of the signed product.
    MulHiS,
    /// `[a, b]`: the high half of the unsigned product.
    MulHiU,
    /// `[a, b]`
    SDiv,
    /// `[a, b]`
    UDiv,
    /// `[a, b]`
    SRem,
    /// `[a, b]`
    URem,
    /// `[a, b]`
    And,
    /// `[a, b]`
    Or,
    /// `[a, b]`
    Xor,
    /// `[value, count]`
    Shl,
    /// `[value, count]`: shifts zeros in.
    Srl,
    /// `[value, count]`: shifts the sign in.
    Sra,
    /// `[value, count]`, where the count wraps around the width.
    Rotl,
    /// `[value, count]`, where the count wraps around the width.
    Rotr,
    /// `[high, low, count]`: the high half of the pair, rotated left.
    Fshl,
    /// `[high, low, count]`: the low half of the pair, rotated right.
    Fshr,
    /// `[a, b]`
    SMin,
    /// `[a, b]`
    SMax,
    /// `[a, b]`
    UMin,
    /// `[a, b]`
    UMax,
    /// `[a, b]`
    SAddSat,
    /// `[a, b]`
    UAddSat,
    /// `[a, b]`
    SSubSat,
    /// `[a, b]`
    USubSat,
    /// `[a, b]`: half their unsigned sum, rounded up. It is made only where it is legal.
    UAverage,
    /// `[value]`; the least value gives itself.
    Abs,
    /// `[value]`: its leading zeros.
    Ctlz,
    /// `[value]`: its trailing zeros.
    Cttz,
    /// `[value]`: its leading zeros, if it is not zero.
    CtlzNonZero,
    /// `[value]`: its trailing zeros, if it is not zero.
    CttzNonZero,
    /// `[value]`: its ones.
    Ctpop,
    /// `[value]`: its bytes in reverse.
    Bswap,
    /// `[value]`: its bits in reverse.
    BitReverse,

    /// `[a, b]`
    FAdd,
    /// `[a, b]`
    FSub,
    /// `[a, b]`
    FMul,
    /// `[a, b]`
    FDiv,
    /// `[a, b, c]`: `a * b + c`, rounded once. It is made only for lanes on which it is legal.
    Fma,
    /// `[value]`
    FNeg,
    /// `[value]`
    FAbs,
    /// `[magnitude, sign]`
    FCopySign,
    /// `[value]`
    FSqrt,
    /// `[arguments..]`, of any types: the function of the C library that the payload names.
    Math,

    /// `[narrower]`
    SignExtend,
    /// `[narrower]`
    ZeroExtend,
    /// `[narrower]`; the new bits may be anything.
    AnyExtend,
    /// `[wider]`
    Truncate,
    /// `[value]`, of any type as wide.
    Bitcast,
    /// `[narrower]`
    FpExtend,
    /// `[wider]`
    FpRound,
    /// `[float]`
    FpToSi,
    /// `[float]`
    FpToUi,
    /// `[integer]`
    SiToFp,
    /// `[integer]`
    UiToFp,

    /// `[a, b]`, of another type: whether the payload's condition holds. True is 1 in a scalar, and
    /// all ones in a lane.
    SetCC,
    /// `[a, b, if_true, if_false]`, where `a` and `b` are scalars of any type.
    SelectCC,
    /// `[mask, if_true, if_false]`, where each lane of the mask is all ones or all zeros.
    VSelect,

    /// `[lanes..]`
    BuildVector,
    /// `[vector, index]`, where the index is as wide as an address.
    ExtractElement,
    /// `[vector, lane, index]`
    InsertElement,
    /// `[first, second]`, two vectors of any one length: the lanes of both that the payload lists.
    Shuffle,
    /// `[vector]`: an `i32` with the top bit of each lane, lowest first, and zeros above them.
    LaneSigns,

    /// `[address]`, chained.
    Load,
    /// `[address]`, chained: loads a narrower integer.
    ZextLoad,
    /// `[address]`, chained: loads a narrower integer.
    SextLoad,
    /// `[value, address]`, chained.
    Store,
    /// `[value, address]`, chained: stores the low bits.
    TruncStore,
    /// `[address]`, chained.
    AtomicLoad,
    /// `[value, address]`, chained.
    AtomicStore,
    /// `[value, address]`, chained: gives the old value.
    AtomicRmw,
    /// `[expected, new, address]`, chained: gives the old value.
    AtomicCmpXchg,
    /// Chained: orders memory accesses, as the payload says.
    Fence,

    /// The thread pointer.
    ThreadPointer,
    /// The address of the thread-local variable that the payload names.
    ThreadLocal,
    /// `[bytes]`, chained: grows the stack by a multiple of its alignment, and gives the new room.
    DynamicAlloca,
    /// Chained: the stack pointer.
    StackSave,
    /// `[pointer]`, chained.
    StackRestore,
    /// The frame pointer, of the caller as many calls up as the payload says.
    FrameAddress,
    /// The address that the function will return to, or likewise that of a caller.
    ReturnAddress,
    /// Chained: the stack protector's secret.
    StackGuard,
    /// How floats are being rounded, numbered as for C's `FLT_ROUNDS`. It is chained.
    RoundingMode,
    /// `[secret, copy]`, chained: ends the program if they differ.
    CheckGuard,
    /// `[list]`, chained.
    VaStart,
    /// `[list]`, chained.
    VaArg,
    /// Chained: ends the program.
    Trap,
    /// Chained: stops in a debugger.
    DebugTrap,
    /// `[operands..]`, chained: the machine instruction that the payload names, such as a call.
    Machine,

    /// `[operands..]`, chained: the same, where it ends the block, as a jump or a return does.
    MachineEnd,
    /// `[a, b]`, chained: goes to one of the payload's two blocks.
    BrCC,
    /// `[address]`, chained: goes to one of the blocks in the payload's jump table. The operand is
    /// the entry's position on a target that [jumps by index](super::Lowering::jumps_by_index).
    BrTable,
}

impl Op {
    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::MachineEnd | Self::BrCC | Self::BrTable)
    }

    /// Whether a node is needed though nothing uses it.
    pub fn is_root(self) -> bool {
        self.is_terminator() || matches!(self, Self::Entry | Self::Export)
    }

    /// Whether its two operands may change places.
    pub fn is_commutative(self) -> bool {
        use Op::*;
        matches!(self, Add | Mul | MulHiS | MulHiU | And | Or | Xor | FAdd | FMul)
            || matches!(self, SMin | SMax | UMin | UMax | SAddSat | UAddSat | UAverage)
    }

    /// Whether it is a load that is not atomic.
    pub fn is_load(self) -> bool {
        matches!(self, Self::Load | Self::ZextLoad | Self::SextLoad)
    }

    /// Whether its first two operands are compared.
    pub fn compares(self) -> bool {
        matches!(self, Self::SetCC | Self::SelectCC | Self::BrCC)
    }
}
