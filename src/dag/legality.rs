//! The one table of what a target can do, which the legaliser and the combiner both follow.

use super::{Op, Value, ValueType};

/// What to do with an operation on a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Nothing: some rule selects it.
    Legal,
    /// Do it on the next wider integers.
    Promote,
    /// Do it with other operations.
    Expand,
    /// Call the runtime.
    Call,
    /// Ask [`Lowering::lower`](super::Lowering::lower).
    Custom,
}

/// The named types, then one column for all others.
const COLUMNS: usize = ValueType::NAMED.len() + 1;

/// The types that a target's registers hold, and the operations that it has on them.
#[derive(Clone, Debug)]
pub struct Legality {
    pointer: ValueType,
    banks: [Option<u8>; COLUMNS],
    actions: Vec<[Action; COLUMNS]>,
    needs_alignment: bool,
}

impl Legality {
    /// A table for a target whose registers hold the given types, each in the given bank.
    ///
    /// Moving those types is legal. So is what every processor does to its scalars: integer
    /// addition, logic, shifts, comparison and conversion, and floating-point arithmetic. Everything
    /// else is expanded, or called where only the runtime can do it.
    pub fn new(pointer: ValueType, registers: &[(ValueType, u8)]) -> Self {
        use Op::*;
        let actions = vec![[Action::Expand; COLUMNS]; Op::SHARED.len()];
        let mut table = Self { pointer, banks: [None; COLUMNS], actions, needs_alignment: false };
        let scalars: Vec<_> = ValueType::NAMED.into_iter().filter(|ty| !ty.is_vector()).collect();
        table.set(&[Math, SDiv, UDiv, SRem, URem, FSqrt], &scalars, Action::Call);
        let acts = [Entry, Merge, Fence, Trap, DebugTrap, Machine, MachineEnd, BrTable];
        table.set(&acts, &[ValueType::NONE], Action::Legal);
        table.set(&[Export, StackRestore, CheckGuard], &[ValueType::NONE], Action::Legal);
        table.set(&[VaStart], &[ValueType::NONE], Action::Custom);
        table.set(&[Symbol, Slot, ThreadPointer], &[pointer], Action::Legal);
        table.set(&[DynamicAlloca, StackSave, StackGuard], &[pointer], Action::Legal);
        table.set(&[ThreadLocal, FrameAddress, ReturnAddress], &[pointer], Action::Custom);
        for &(ty, bank) in registers {
            table.banks[ty.index()] = Some(bank);
            let ops: &[&[Op]] = match (ty.is_vector(), ty.is_float()) {
                (true, _) => &[],
                (_, true) => &[&[FAdd, FSub, FMul, FDiv, FpExtend, FpRound, SetCC, SelectCC, BrCC]],
                _ => &[
                    &[Constant, Add, Sub, Mul, And, Or, Xor, Shl, Srl, Sra, SetCC, SelectCC, BrCC],
                    &[SignExtend, ZeroExtend, AnyExtend, Truncate, ZextLoad, SextLoad, TruncStore],
                ],
            };
            table.set(&ops.concat(), &[ty], Action::Legal);
            table.set(&[Undef, Register, Load, Store, Bitcast], &[ty], Action::Legal);
        }
        table
    }

    /// Sets the action for each of `ops` on each of `types`, which must be
    /// [named](ValueType::NAMED). The type that counts is that which [`key`](Self::key) gives.
    pub fn set(&mut self, ops: &[Op], types: &[ValueType], action: Action) {
        for op in ops {
            for ty in types {
                assert!(ValueType::NAMED.contains(ty), "the table has no column for {ty}");
                self.actions[op.index()][ty.index()] = action;
            }
        }
    }

    /// The action for `op` on `ty`. A target's own operators are always legal.
    #[inline]
    pub fn action(&self, op: Op, ty: ValueType) -> Action {
        self.actions.get(op.index()).map_or(Action::Legal, |row| row[ty.index()])
    }

    /// Has loads and stores that are not aligned to their size expanded into ones that are.
    pub fn require_alignment(&mut self) {
        self.needs_alignment = true;
    }

    /// Whether `node` is an access that must be expanded for that reason.
    #[inline]
    pub fn is_misaligned(&self, node: &Value) -> bool {
        self.needs_alignment && node.memory().is_some_and(|it| it.align() < it.ty.bytes().into())
    }

    /// The action for `node`.
    #[inline]
    pub fn action_for(&self, node: &Value) -> Action {
        if self.is_misaligned(node) {
            return Action::Expand;
        }
        self.action(node.op(), self.key(node))
    }

    /// Whether registers hold `ty`, and `op` is legal on it.
    pub fn allows(&self, op: Op, ty: ValueType) -> bool {
        self.holds(ty) && self.action(op, ty) == Action::Legal
    }

    /// The type under which a node is looked up: what it compares, stores or takes a lane from; the
    /// integer that it converts to a float, unless no register holds that float; or else its own.
    #[inline]
    pub fn key(&self, node: &Value) -> ValueType {
        use Op::*;
        match node.op() {
            SetCC | SelectCC | BrCC | Store | TruncStore | AtomicStore | ExtractElement => {
                node.operand_type(0)
            }
            LaneSigns => node.operand_type(0),
            SiToFp | UiToFp if self.holds(node.ty()) => node.operand_type(0),
            FpToSi | FpToUi | FpRound if !self.holds(node.operand_type(0)) => node.operand_type(0),
            _ => node.ty(),
        }
    }

    /// Whether registers hold the node's value and all its operands.
    #[inline]
    pub fn holds_all(&self, node: &Value) -> bool {
        (node.ty() == ValueType::NONE || self.holds(node.ty()))
            && (0..node.operand_count()).all(|index| self.holds(node.operand_type(index)))
    }

    /// Whether a rule can select `node` as it is.
    #[inline]
    pub fn is_legal(&self, node: &Value) -> bool {
        self.action_for(node) == Action::Legal && self.holds_all(node)
    }

    /// The type of an address.
    pub fn pointer(&self) -> ValueType {
        self.pointer
    }

    /// The bank of the registers that hold `ty`, if any do.
    #[inline]
    pub fn bank(&self, ty: ValueType) -> Option<u8> {
        self.banks[ty.index()]
    }

    /// Whether some register holds `ty`.
    #[inline]
    pub fn holds(&self, ty: ValueType) -> bool {
        self.bank(ty).is_some()
    }

    fn held(&self) -> impl DoubleEndedIterator<Item = ValueType> {
        ValueType::NAMED.into_iter().filter(|&ty| self.holds(ty))
    }

    /// The widest integer that a register holds.
    pub fn word(&self) -> ValueType {
        self.held().rfind(|ty| ty.is_scalar_int()).unwrap_or(ValueType::I8)
    }

    /// The narrowest integer of at least `bits` bits that is a register or a whole number of them.
    pub fn int_of_at_least(&self, bits: u32) -> ValueType {
        let found = self.held().find(|ty| ty.is_scalar_int() && ty.bits() >= bits);
        found.unwrap_or_else(|| ValueType::int(bits.next_multiple_of(self.word().bits())))
    }

    /// The type and number of the parts, least significant first, that stand for a value of a type
    /// that no register holds. No register need hold the parts either.
    ///
    /// An integer is one wider integer, or several words. A float is an integer. A vector is
    /// [vectors of the target's](Self::vector_piece), or else its lanes.
    pub fn parts(&self, ty: ValueType) -> (ValueType, u32) {
        if ty.is_vector() {
            let piece = self.vector_piece(ty).unwrap_or(ty.lane());
            (piece, ty.lanes().div_ceil(piece.lanes()))
        } else if ty.is_float() {
            (ty.to_int(), 1)
        } else {
            let part = self.int_of_at_least(ty.bits().min(self.word().bits()));
            (part, ty.bits().div_ceil(part.bits()))
        }
    }

    /// The type and number of the registers that hold a value of any type.
    pub fn registers(&self, ty: ValueType) -> (ValueType, u32) {
        if self.holds(ty) {
            return (ty, 1);
        }
        let (part, count) = self.parts(ty);
        let (register, each) = self.registers(part);
        (register, count * each)
    }
}
