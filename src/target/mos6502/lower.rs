//! What the 6502 can do, and its own ways of doing the rest.

use super::byte::{Address, Base, Byte};
use super::zero_page::MAX_BYTES;
use super::{abi, td};
use crate::dag::{
    Action, Condition, Dag, Legality, Op, Output, Payload, Replacement, Value, ValueType, Values,
};
use crate::machine::{Access, Opcode};

/// The most shifted copies of a value that are added up in place of a multiplication.
const MAX_TERMS: usize = 4;

crate::target::operators! {
    LOAD_BYTE = "LoadByte",
    STORE_BYTE = "StoreByte",
}

pub(super) fn legality() -> Legality {
    use Op::*;
    use ValueType as T;
    let mut table = Legality::new(T::I16, &[(T::I8, td::R0.bank())]);
    table.set(&[UDiv, URem], &[T::I8], Action::Legal);
    table.set(&[Mul, SDiv, SRem], &[T::I8, T::I16, T::I32, T::I64], Action::Custom);
    table.set(&[SDiv, UDiv, SRem, URem], &[T::I128], Action::Expand);
    table.set(&[Load, Store, MulHiS, MulHiU], &[T::I8], Action::Custom);
    table.set(&[Symbol, Slot, DynamicAlloca, StackSave], &[T::I16], Action::Custom);
    table.set(&[StackRestore], &[T::NONE], Action::Custom);
    table.set(&[VaArg], &T::NAMED, Action::Custom);
    table
}

pub(super) fn chain_opcode(op: Op, limbs: usize) -> Option<Opcode> {
    let opcode = match op {
        Op::Add => td::ADD,
        Op::Sub => td::SUB,
        Op::Mul => td::MUL,
        Op::SDiv => td::SDIV,
        Op::UDiv => td::UDIV,
        Op::SRem => td::SREM,
        Op::URem => td::UREM,
        Op::Shl => td::SHL,
        Op::Srl => td::SRL,
        Op::Sra => td::SRA,
        Op::SetCC => td::SET,
        Op::SelectCC => td::SELECT,
        _ => return None,
    };
    let most = match op {
        Op::Shl | Op::Srl | Op::Sra => MAX_BYTES + 1,
        _ => MAX_BYTES,
    };
    (limbs <= most).then_some(opcode)
}

pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Replacement> {
    let value = match (node.op(), node.payload()) {
        (Op::Load | Op::Store, payload) => {
            let (op, bytes) =
                (if node.op() == Op::Load { LOAD_BYTE } else { STORE_BYTE }, bytes(dag, node));
            dag.chained(op, node.ty(), payload, &node.chain(), &Vec::from_iter(&bytes))
        }
        (_, Payload::Slot(slot)) => address(dag, Address::of(Base::Slot(slot))),
        (_, Payload::Symbol(symbol)) => {
            if symbol.access == Access::Got {
                dag.refuse("ca65 has no weak references or indirect functions");
            } else if symbol.symbol == crate::machine::Symbol::Data {
                dag.refuse("this needs a table of constants, which the 6502's functions lack");
            }
            address(dag, Address::of(Base::Symbol(symbol.symbol)).plus(symbol.offset as i16))
        }
        (Op::DynamicAlloca, _) => return Some(on_stack_pointer(dag, node, td::ALLOCA)),
        (Op::StackSave, _) => return Some(on_stack_pointer(dag, node, td::READ_SP)),
        (Op::StackRestore, _) => return Some(on_stack_pointer(dag, node, td::WRITE_SP)),
        (Op::VaStart, _) => {
            dag.start_pointer_list(node, dag.parameters.borrow().stack_bytes as i64)
        }
        (Op::VaArg, _) => return Some(dag.next_in_pointer_list(node, abi::STACK_ALIGN)),
        (Op::Mul, _) => multiply_by_shifts(dag, &node.operand(0), constant(&node.operand(1))?)?,
        (Op::SDiv | Op::SRem, _) => divide_by_shift(dag, node)?,
        (op @ (Op::MulHiS | Op::MulHiU), _) => {
            let extend = if op == Op::MulHiS { Op::SignExtend } else { Op::ZeroExtend };
            let [a, b] = [0, 1].map(|at| dag.resize(extend, ValueType::I16, &node.operand(at)));
            dag.extract_bits(node.ty(), &dag.binary(Op::Mul, &a, &b), 8)
        }
        _ => return None,
    };
    Some(value.into())
}

/// The bytes of each operand in turn.
fn bytes(dag: &Dag, node: &Value) -> Values {
    let mut bytes = Values::new();
    node.operands().for_each(|operand| dag.split(&operand, &mut bytes));
    bytes
}

/// The value of a constant, which may have been split into bytes already.
fn constant(value: &Value) -> Option<i64> {
    let append = |high: i64, byte: Value| Some(high << 8 | byte.number()? & 0xFF);
    match value.op() {
        Op::Join => value.operands().rev().try_fold(0, append).map(|it| value.ty().wrap(it)),
        _ => value.number(),
    }
}

fn address(dag: &Dag, address: Address) -> Value {
    let operands = Byte::write(&[Byte::Low(address)]).into_iter().map(Output::Operand);
    let (halves, _) = dag.instruction(&dag.entry(), td::ADDRESS, 2, operands);
    dag.gather(Op::Join, dag.pointer(), &halves)
}

fn on_stack_pointer(dag: &Dag, node: &Value, opcode: Opcode) -> Replacement {
    let (results, operands) = (node.ty().bytes() as usize, bytes(dag, node));
    let (halves, chain) =
        dag.instruction(&node.chain(), opcode, results, operands.into_iter().map(Output::Value));
    let value = if results == 0 { chain.clone() } else { dag.gather(Op::Join, node.ty(), &halves) };
    Replacement { value, chain }
}

/// Horner's rule on the factor's signed binary digits, if few of them are not zero.
fn multiply_by_shifts(dag: &Dag, value: &Value, factor: i64) -> Option<Value> {
    let (mut rest, mut terms) = (factor as u64 & value.ty().mask(), Vec::new());
    while rest != 0 {
        let position = rest.trailing_zeros();
        // A run of three or more ones is the difference of two terms.
        let subtracts = rest >> position & 7 == 7;
        rest = if subtracts { rest.wrapping_add(1 << position) } else { rest - (1 << position) };
        rest &= value.ty().mask();
        terms.push((if subtracts { Op::Sub } else { Op::Add }, i64::from(position)));
    }
    let start = (dag.constant(value.ty(), 0), terms.last().map_or(0, |&(_, top)| top));
    (terms.len() <= MAX_TERMS).then(|| {
        let (sum, lowest) = terms.iter().rfold(start, |(sum, above), &(op, position)| {
            (dag.binary(op, &dag.with_number(Op::Shl, &sum, above - position), value), position)
        });
        dag.with_number(Op::Shl, &sum, lowest)
    })
}

/// Signed division by a power of two: a negative dividend is rounded up first.
fn divide_by_shift(dag: &Dag, node: &Value) -> Option<Value> {
    let (a, divisor) = (node.operand(0), constant(&node.operand(1))?);
    let log2 = divisor.checked_ilog2().filter(|log2| divisor == 1 << log2)?;
    let is_negative = dag.compare_with(&a, Condition::Slt, 0);
    let rounded = dag.select(&is_negative, &dag.with_number(Op::Add, &a, divisor - 1), &a);
    Some(match node.op() {
        Op::SDiv => dag.with_number(Op::Sra, &rounded, log2.into()),
        _ => dag.binary(Op::Sub, &a, &dag.with_number(Op::And, &rounded, -divisor)),
    })
}
