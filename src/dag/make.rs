//! Shorthand for making each kind of node.

use smallvec::SmallVec;

use super::{Condition, Dag, Memory, Op, Payload, Value, ValueType};
use crate::machine::{Label, Slot, SymbolRef, VReg};

/// A few values.
pub type Values = SmallVec<Value, 4>;

/// Two scalars or vectors, and a way to compare them.
#[derive(Clone, Debug)]
pub struct Comparison(pub Value, pub Condition, pub Value);

impl Comparison {
    /// The comparison that `node` makes, if its operator [makes one](Op::compares).
    pub fn of(node: &Value) -> Option<Self> {
        let condition = node.condition()?;
        Some(Self(node.operand(0), condition, node.operand(1)))
    }

    /// The comparison that holds exactly where this one does not.
    pub fn inverse(self) -> Self {
        Self(self.0, self.1.inverse(), self.2)
    }

    /// The same, with its sides exchanged.
    pub fn swapped(self) -> Self {
        Self(self.2, self.1.swapped(), self.0)
    }
}

impl Dag<'_> {
    /// The type of an address.
    pub fn pointer(&self) -> ValueType {
        self.legality.pointer()
    }

    fn leaf(&self, op: Op, ty: ValueType, payload: Payload) -> Value {
        self.intern(op, ty, payload, None, &[])
    }

    /// The integer `number`, sign-extended or cut to `ty`; or a vector with that in each lane.
    pub fn constant(&self, ty: ValueType, number: i64) -> Value {
        self.splat(ty, &self.leaf(Op::Constant, ty.lane(), Payload::Number(ty.wrap(number))))
    }

    /// The value of any type whose lanes have the bits of `words`, least significant first.
    pub fn constant_bits(&self, ty: ValueType, words: &[u64]) -> Value {
        let int = ty.lane().to_int();
        let bits = match *words {
            [word] if int.bits() <= 64 => self.constant(int, word as i64),
            _ => (0..int.bits()).step_by(64).zip(words).fold(
                self.constant(int, 0),
                |low, (at, &word)| {
                    let word = self.zext(int, &self.constant(ValueType::I64, word as i64));
                    self.binary(Op::Or, &low, &self.with_number(Op::Shl, &word, at.into()))
                },
            ),
        };
        self.splat(ty, &self.bitcast(ty.lane(), &bits))
    }

    /// The integer whose only one is the bit at `position`.
    pub fn bit(&self, ty: ValueType, position: u32) -> Value {
        self.with_number(Op::Shl, &self.constant(ty, 1), position.into())
    }

    /// The least signed integer.
    pub fn sign_bit(&self, ty: ValueType) -> Value {
        self.bit(ty, ty.lane_bits() - 1)
    }

    /// Any value.
    pub fn undef(&self, ty: ValueType) -> Value {
        self.leaf(Op::Undef, ty, Payload::None)
    }

    /// The address of a symbol.
    pub fn symbol(&self, symbol: SymbolRef) -> Value {
        self.leaf(Op::Symbol, self.pointer(), Payload::Symbol(symbol))
    }

    /// The address of a stack slot.
    pub fn slot(&self, slot: Slot) -> Value {
        self.leaf(Op::Slot, self.pointer(), Payload::Slot(slot))
    }

    /// The address of a new stack slot, in which `bytes` are aligned as well as the stack allows.
    pub fn temporary(&self, bytes: u32) -> Value {
        let align = u64::from(bytes.next_power_of_two()).min(self.target.stack_align());
        let slot = self.function().frame.new_slot(u64::from(bytes).next_multiple_of(align), align);
        self.slot(slot)
    }

    /// The value of a virtual register that an earlier block writes.
    pub fn register(&self, ty: ValueType, reg: VReg) -> Value {
        self.leaf(Op::Register, ty, Payload::Register(reg))
    }

    /// An operation with a result of its operand's type.
    pub fn unary(&self, op: Op, a: &Value) -> Value {
        self.node(op, a.ty(), &[a])
    }

    /// An operation with a result of its operands' type.
    pub fn binary(&self, op: Op, a: &Value, b: &Value) -> Value {
        self.node(op, a.ty(), &[a, b])
    }

    /// An operation whose second operand is the constant `number`.
    pub fn with_number(&self, op: Op, a: &Value, number: i64) -> Value {
        self.binary(op, a, &self.constant(a.ty(), number))
    }

    /// `address` plus `bytes`.
    pub fn offset(&self, address: &Value, bytes: i64) -> Value {
        if bytes == 0 { address.clone() } else { self.with_number(Op::Add, address, bytes) }
    }

    /// The least multiple of `align`, a power of two, that is not below `value`.
    pub fn round_up(&self, value: &Value, align: u64) -> Value {
        self.with_number(Op::And, &self.offset(value, align as i64 - 1), -(align as i64))
    }

    /// The complement of `a`.
    pub fn not(&self, a: &Value) -> Value {
        self.with_number(Op::Xor, a, -1)
    }

    /// Zero less `a`.
    pub fn neg(&self, a: &Value) -> Value {
        self.binary(Op::Sub, &self.constant(a.ty(), 0), a)
    }

    /// All ones where `a` is negative, and otherwise zero.
    pub fn sign_mask(&self, a: &Value) -> Value {
        self.with_number(Op::Sra, a, i64::from(a.ty().lane_bits()) - 1)
    }

    /// The integer `a` as `ty`: truncated, or widened by `extend`.
    pub fn resize(&self, extend: Op, ty: ValueType, a: &Value) -> Value {
        match ty.lane_bits().cmp(&a.ty().lane_bits()) {
            std::cmp::Ordering::Less => self.node(Op::Truncate, ty, &[a]),
            std::cmp::Ordering::Equal => a.clone(),
            std::cmp::Ordering::Greater => self.node(extend, ty, &[a]),
        }
    }

    /// The unsigned integer `a` as `ty`.
    pub fn zext(&self, ty: ValueType, a: &Value) -> Value {
        self.resize(Op::ZeroExtend, ty, a)
    }

    /// The signed integer `a` as `ty`.
    pub fn sext(&self, ty: ValueType, a: &Value) -> Value {
        self.resize(Op::SignExtend, ty, a)
    }

    /// An integer of type `ty` with the low bits of `a`.
    pub fn low_bits(&self, ty: ValueType, a: &Value) -> Value {
        self.resize(Op::AnyExtend, ty, a)
    }

    /// The bits of `a` as `ty`.
    pub fn bitcast(&self, ty: ValueType, a: &Value) -> Value {
        self.node(Op::Bitcast, ty, &[a])
    }

    /// The value of type `ty` in the bits of `whole` from `first_bit` on.
    pub fn extract_bits(&self, ty: ValueType, whole: &Value, first_bit: u32) -> Value {
        let whole = self.bitcast(ValueType::int(whole.ty().bits()), whole);
        let shifted = self.with_number(Op::Srl, &whole, first_bit.into());
        self.bitcast(ty, &self.low_bits(ValueType::int(ty.bits()), &shifted))
    }

    /// The value of type `ty` whose bits are those of `pieces`, least significant first.
    pub fn concatenate_bits(&self, ty: ValueType, pieces: &[Value]) -> Value {
        let int = ValueType::int(ty.bits());
        let (mut whole, mut filled) = (self.constant(int, 0), 0);
        for piece in pieces {
            let bits = self.zext(int, &self.bitcast(ValueType::int(piece.ty().bits()), piece));
            whole = self.binary(Op::Or, &whole, &self.with_number(Op::Shl, &bits, filled));
            filled += i64::from(piece.ty().bits());
        }
        self.bitcast(ty, &whole)
    }

    /// The comparison of `a` with the constant `number`.
    pub fn compare_with(&self, a: &Value, condition: Condition, number: i64) -> Comparison {
        Comparison(a.clone(), condition, self.constant(a.ty(), number))
    }

    /// The comparison that holds where the scalar `flag` is not zero.
    pub fn is_true(&self, flag: &Value) -> Comparison {
        let direct = Comparison::of(flag).filter(|_| flag.op() == Op::SetCC);
        direct.unwrap_or_else(|| self.compare_with(flag, Condition::Ne, 0))
    }

    /// Whether a comparison holds, as a value of type `ty`.
    pub fn set_cc(&self, ty: ValueType, Comparison(a, condition, b): &Comparison) -> Value {
        self.node_with(Op::SetCC, ty, Payload::Condition(*condition), &[a, b])
    }

    /// Whether a comparison holds, in one bit for each lane.
    pub fn flag(&self, test: &Comparison) -> Value {
        self.set_cc(test.0.ty().with_lane(ValueType::I1), test)
    }

    /// `yes` where `test` holds, and `no` elsewhere: lane by lane, if it compares vectors.
    pub fn select(&self, test: &Comparison, yes: &Value, no: &Value) -> Value {
        let Comparison(a, condition, b) = test;
        if a.ty().is_vector() {
            return self.node(
                Op::VSelect,
                yes.ty(),
                &[&self.set_cc(a.ty().to_int(), test), yes, no],
            );
        }
        self.node_with(Op::SelectCC, yes.ty(), Payload::Condition(*condition), &[a, b, yes, no])
    }

    /// Ends the block by going to `taken` if `test` holds, and to `otherwise` if not.
    pub fn branch(
        &self,
        chain: &Value,
        test: &Comparison,
        taken: Label,
        otherwise: Label,
    ) -> Value {
        let Comparison(a, condition, b) = &self.simplify_comparison(test);
        let outcome = self.decide(a, *condition, b).or((taken == otherwise).then_some(true));
        if let Some(holds) = outcome {
            return self.jump(chain, if holds { taken } else { otherwise }, &[]);
        }
        let payload = Payload::Branch(*condition, taken, otherwise);
        self.chained(Op::BrCC, ValueType::NONE, payload, chain, &[a, b])
    }

    /// A node like `node`, which compares, that makes the comparison `test` instead.
    pub fn with_comparison(&self, node: &Value, test: &Comparison) -> Value {
        match (node.op(), node.payload()) {
            (_, Payload::Branch(_, taken, otherwise)) => {
                self.branch(&node.chain(), test, taken, otherwise)
            }
            (Op::SelectCC, _) => self.select(test, &node.operand(2), &node.operand(3)),
            _ => self.set_cc(node.ty(), test),
        }
    }

    /// The vector with `lane` in each lane; or `lane`, if `ty` is no vector.
    pub fn splat(&self, ty: ValueType, lane: &Value) -> Value {
        if !ty.is_vector() {
            return lane.clone();
        }
        self.node(Op::BuildVector, ty, &vec![lane; ty.lanes() as usize])
    }

    /// An operation on a list of operands.
    pub fn gather(&self, op: Op, ty: ValueType, operands: &[Value]) -> Value {
        self.node(op, ty, &operands.iter().collect::<SmallVec<_, 8>>())
    }

    /// The vector of type `ty` whose lanes are what `lane` makes of their positions.
    pub fn build_vector(&self, ty: ValueType, lane: impl FnMut(u32) -> Value) -> Value {
        self.gather(Op::BuildVector, ty, &(0..ty.lanes()).map(lane).collect::<Values>())
    }

    /// A lane of `vector`.
    pub fn lane(&self, vector: &Value, index: u32) -> Value {
        let index = self.constant(self.pointer(), index.into());
        self.node(Op::ExtractElement, vector.ty().lane(), &[vector, &index])
    }

    /// One of the [parts](super::Legality::parts) of a value that no register holds.
    pub fn part(&self, whole: &Value, index: u32) -> Value {
        let (ty, _) = self.legality.parts(whole.ty());
        self.node_with(Op::Part, ty, Payload::Index(index), &[whole])
    }

    /// Appends the contents of the [registers](super::Legality::registers) that hold `value`.
    pub fn split(&self, value: &Value, registers: &mut Values) {
        if self.legality.holds(value.ty()) {
            return registers.push(value.clone());
        }
        let (_, count) = self.legality.parts(value.ty());
        (0..count).for_each(|index| self.split(&self.part(value, index), registers));
    }

    /// The value of type `ty`, from the contents of its registers, which `next` gives in turn.
    pub fn join(&self, ty: ValueType, next: &mut impl FnMut(ValueType) -> Value) -> Value {
        if self.legality.holds(ty) {
            return next(ty);
        }
        let (part, count) = self.legality.parts(ty);
        self.gather(Op::Join, ty, &(0..count).map(|_| self.join(part, next)).collect::<Values>())
    }

    /// Loads `memory`.
    pub fn load(&self, chain: &Value, address: &Value, memory: Memory) -> Value {
        self.chained(Op::Load, memory.ty, Payload::Memory(memory), chain, &[address])
    }

    /// Loads the integer in `memory` as `ty`, with `op` if that is wider.
    pub fn load_as(
        &self,
        op: Op,
        ty: ValueType,
        chain: &Value,
        address: &Value,
        memory: Memory,
    ) -> Value {
        let op = if ty == memory.ty { Op::Load } else { op };
        self.chained(op, ty, Payload::Memory(memory), chain, &[address])
    }

    /// Loads a value of type `ty` that never changes.
    pub fn load_invariant(&self, ty: ValueType, address: &Value) -> Value {
        self.load(&self.entry(), address, Memory { is_invariant: true, ..Memory::aligned(ty) })
    }

    /// Loads `bytes`, as `ty`, from among the function's constants.
    pub fn load_constant(&self, ty: ValueType, bytes: &[u8]) -> Value {
        let address = self.function().constant(bytes);
        self.load_invariant(ty, &self.symbol(address))
    }

    /// Stores `value`, or as many of its low bits as `memory` has, and gives the chain after that.
    pub fn store(&self, chain: &Value, value: &Value, address: &Value, memory: Memory) -> Value {
        let op = if value.ty() == memory.ty { Op::Store } else { Op::TruncStore };
        self.chained(op, ValueType::NONE, Payload::Memory(memory), chain, &[value, address])
    }

    /// Stores `value` in a new stack slot. Gives the slot's address and the chain after the store.
    pub fn spill(&self, chain: &Value, value: &Value) -> (Value, Value) {
        let address = self.temporary(value.ty().bytes());
        let chain = self.store(chain, value, &address, self.on_stack(value.ty()));
        (address, chain)
    }

    /// The access to a value of type `ty` in a [`temporary`](Self::temporary).
    pub fn on_stack(&self, ty: ValueType) -> Memory {
        Memory::aligned(ty).part(ty, self.target.stack_align())
    }

    /// A chain that comes after all of `chains`, of which there is at least one.
    pub fn merge(&self, chains: &[Value]) -> Value {
        match chains {
            [only] => only.clone(),
            _ => self.gather(Op::Merge, ValueType::NONE, chains),
        }
    }
}
