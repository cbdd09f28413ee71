//! Operands, and the constants that are too large to lie in one.

use cranelift_entity::{PrimaryMap, entity_impl};
use num_bigint::BigInt;

use super::metadata::Metadata;
use super::{BlockAddress, Flags, GlobalId, Inst, Module, Op, Span, Type, Types};

/// A value with its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    /// The type.
    pub ty: Type,
    /// The value.
    pub value: Value,
}

impl Operand {
    /// The integer constant of `bits` bits that `value` wraps to.
    pub fn int(bits: u32, value: i64) -> Self {
        let unused = 64_u32.saturating_sub(bits).min(63);
        Self { ty: Type::Int(bits), value: Value::Int(value << unused >> unused) }
    }

    /// The constant of type `ty` whose bits are all zero.
    pub fn zero(ty: Type) -> Self {
        let value = match ty {
            Type::Int(_) => Value::Int(0),
            Type::Float(kind) if kind.bits() <= 64 => Value::Float(0),
            _ => Value::Zero,
        };
        Self { ty, value }
    }

    /// The value of an integer constant, read as signed.
    pub fn as_signed(self) -> Option<i64> {
        match self.value {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an integer constant, read as unsigned.
    pub fn as_unsigned(self) -> Option<u64> {
        match (self.ty, self.value) {
            (Type::Int(bits @ 1..=64), Value::Int(value)) => {
                Some(value as u64 & u64::MAX >> (64 - bits))
            }
            (_, Value::Int(value)) => value.try_into().ok(),
            _ => None,
        }
    }
}

/// What an instruction or an initialiser uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The result of an instruction.
    Inst(Inst),
    /// The function's parameter at this position.
    Param(u32),
    /// The address of a global.
    Global(GlobalId),
    /// A scalar integer of any width that fits, sign-extended: `i1 true` is -1.
    Int(i64),
    /// The bits of a `half`, `bfloat`, `float` or `double`, in that format.
    Float(u64),
    /// `null` or `zeroinitializer`. Never of a type that `Int` or `Float` can hold.
    Zero,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// Any other constant: in the body's [`Constants`] for an instruction's operand, in the
    /// module's for an initialiser.
    Constant(ConstantId),
}

impl Value {
    /// Whether the value is the same on every run of a function.
    pub fn is_constant(self) -> bool {
        !matches!(self, Self::Inst(_) | Self::Param(_))
    }
}

/// Names an entry of a [`Constants`]. Equal constants may have different ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConstantId(u32);
entity_impl!(ConstantId, "constant");

/// A constant that does not fit in a [`Value`]. Its type is that of the operand that names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    /// An integer whose signed value needs more than 64 bits.
    WideInt(BigInt),
    /// The bits of an `x86_fp80`, `fp128` or `ppc_fp128`.
    WideFloat(u128),
    /// An array of `i8`.
    Bytes(Box<[u8]>),
    /// The members of an array, structure or vector.
    Aggregate(Box<[Operand]>),
    /// A vector with this in every lane.
    Splat(Operand),
    /// An instruction's operation, applied to constants.
    Expr {
        /// The operation.
        op: Op,
        /// Its flags.
        flags: Flags,
        /// Its operands, as for an instruction.
        operands: Box<[Operand]>,
        /// The text of a `getelementptr`'s `inrange(..)`, or empty.
        in_range: Span,
    },
    /// The address of a block.
    BlockAddress(BlockAddress),
    /// `dso_local_equivalent @f`: an address in this linkage unit that acts as the function's.
    DsoLocalEquivalent(GlobalId),
    /// `no_cfi @f`: the function's own address.
    NoCfi(GlobalId),
    /// The callee of a call to inline assembly.
    InlineAsm(Box<InlineAsm>),
    /// An argument of type `metadata`.
    Metadata(Metadata),
}

/// A piece of inline assembly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InlineAsm {
    /// The assembly text.
    pub template: String,
    /// The comma-separated constraints.
    pub constraints: String,
    /// `sideeffect`
    pub side_effects: bool,
    /// `alignstack`
    pub align_stack: bool,
    /// `inteldialect`
    pub intel_dialect: bool,
    /// `unwind`
    pub can_unwind: bool,
}

/// The constants of a module's initialisers, or of one body. Members precede what holds them.
#[derive(Clone, Debug, Default)]
pub struct Constants(pub(super) PrimaryMap<ConstantId, Constant>);

impl Constants {
    /// Adds `constant`, of type `ty`.
    pub fn push(&mut self, ty: Type, constant: Constant) -> Operand {
        Operand { ty, value: Value::Constant(self.0.push(constant)) }
    }

    /// The entry that `value` names, if it is a [`Value::Constant`].
    pub fn get(&self, value: Value) -> Option<&Constant> {
        match value {
            Value::Constant(id) => Some(&self[id]),
            _ => None,
        }
    }

    /// Whether two values of one type are the same, however many entries they have.
    pub fn same(&self, left: Value, right: Value) -> bool {
        let all_same = |left: &[Operand], right: &[Operand]| {
            left.len() == right.len()
                && left.iter().zip(right).all(|(a, b)| a.ty == b.ty && self.same(a.value, b.value))
        };
        match (self.get(left), self.get(right)) {
            (Some(Constant::Aggregate(left)), Some(Constant::Aggregate(right))) => {
                all_same(left, right)
            }
            (Some(Constant::Splat(left)), Some(Constant::Splat(right))) => {
                self.same(left.value, right.value)
            }
            (
                Some(Constant::Expr { op, operands, .. }),
                Some(Constant::Expr { op: other_op, operands: others, .. }),
            ) => op == other_op && all_same(operands, others),
            (Some(left), Some(right)) => left == right,
            _ => left == right,
        }
    }

    /// Calls `visit` for each global that `value` mentions.
    pub fn visit_globals(&self, module: &Module, value: Value, visit: &mut impl FnMut(GlobalId)) {
        match (value, self.get(value)) {
            (Value::Global(global), _)
            | (_, Some(&(Constant::DsoLocalEquivalent(global) | Constant::NoCfi(global)))) => {
                visit(global)
            }
            (_, Some(&Constant::BlockAddress(address))) => {
                visit(module.block_address_function(address))
            }
            (_, Some(Constant::Splat(lane))) => self.visit_globals(module, lane.value, visit),
            (_, Some(Constant::Aggregate(operands) | Constant::Expr { operands, .. })) => {
                operands
                    .iter()
                    .for_each(|operand| self.visit_globals(module, operand.value, visit));
            }
            _ => {}
        }
    }

    /// A member of a constant vector, array or structure, however that was written.
    /// `None` for an expression or a value that is not constant.
    pub fn member(&self, types: &Types, whole: Operand, index: u64) -> Option<Operand> {
        let ty = types.member(whole.ty, index)?;
        match whole.value {
            Value::Zero => Some(Operand::zero(ty)),
            Value::Undef | Value::Poison => Some(Operand { ty, value: whole.value }),
            value => match self.get(value)? {
                Constant::Bytes(bytes) => {
                    Some(Operand::int(8, (*bytes.get(index as usize)?).into()))
                }
                Constant::Aggregate(members) => members.get(index as usize).copied(),
                Constant::Splat(lane) => Some(*lane),
                _ => None,
            },
        }
    }
}

impl std::ops::Index<ConstantId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.0[id]
    }
}
