//! The code that the patterns name: predicates, transforms and complex patterns.

use super::constant::fits_instruction;
use super::td;
use crate::dag::{
    ComplexPattern, Condition, Dag, Op, Output, Payload, Predicate, Transform, Value, shift_count,
};
use crate::ir::AtomicOrdering;
use crate::machine::{Access, Operand, SymbolRef};

pub(super) fn predicate(code: &str) -> Option<Predicate> {
    fn ordering(node: &Value) -> Option<AtomicOrdering> {
        node.memory()?.ordering
    }
    Some(match code {
        "not negative" => |word| word.possible_ones() >> 31 == 0,
        "fits a word" => |value| value.sign_bits() > 32,
        // Low bits, and too many for `andi`.
        "long mask" => {
            |mask| mask.number().is_some_and(|mask| mask > 2047 && mask & mask.wrapping_add(1) == 0)
        }
        "relaxed" => |node| ordering(node) == Some(AtomicOrdering::Monotonic),
        "only acquires" => |node| ordering(node) == Some(AtomicOrdering::Acquire),
        "only releases" => |node| ordering(node) == Some(AtomicOrdering::Release),
        _ => return None,
    })
}

pub(super) fn transform(code: &str) -> Option<Transform> {
    Some(match code {
        "plus 32" => |count| Operand::Imm(count.imm() + 32),
        "from 32" => |count| Operand::Imm(32 - count.imm()),
        "leading zeros" => |mask| Operand::Imm(mask.imm().leading_zeros().into()),
        "inverse" => |test| Operand::Imm(Condition::of(test).inverse() as i64),
        _ => return None,
    })
}

pub(super) fn complex_pattern(name: &str) -> Option<ComplexPattern> {
    Some(match name {
        "source" => source,
        "low word" => |dag, word, outputs| match word.op() {
            Op::Truncate => source(dag, &word.operand(0), outputs),
            _ => source(dag, word, outputs),
        },
        "count" => shift_count,
        "address" => address,
        "in frame" => in_frame,
        "near" => near,
        "only near" => |dag, value, outputs| value.has_one_use() && near(dag, value, outputs),
        _ => return None,
    })
}

fn source(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    outputs.push(match value.number() {
        Some(0) => Output::Operand(td::ZERO.into()),
        _ => Output::Value(value.clone()),
    });
    true
}

fn address(dag: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    if !in_frame(dag, value, outputs) {
        // Expansion adds the high bits of an offset, for each access anew.
        let is_cheap =
            |offset| fits_instruction(offset) || (is_close(offset) && value.has_one_use());
        let (base, offset) = Some(value.base_and_offset())
            .filter(|&(_, offset)| is_cheap(offset))
            .unwrap_or_else(|| (value.clone(), 0));
        outputs.extend([Output::Value(base), Output::Operand(Operand::Imm(offset))]);
    }
    true
}

fn in_frame(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    let (base, offset) = value.base_and_offset();
    let (Payload::Slot(slot), true) = (base.payload(), is_close(offset)) else { return false };
    outputs.extend([Operand::Slot(slot), Operand::Imm(offset)].map(Output::Operand));
    true
}

fn near(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    let (base, offset) = value.base_and_offset();
    let is_foldable = |symbol: &SymbolRef| match symbol.access {
        Access::Direct => base.has_one_use() && is_close(offset),
        Access::Got | Access::GotThreadOffset => offset == 0,
        _ => false,
    };
    let Some(symbol) = base.symbol().filter(is_foldable) else { return false };
    let symbol = SymbolRef { offset: symbol.offset + offset as i32, ..symbol };
    outputs.push(Output::Operand(Operand::Symbol(symbol)));
    true
}

fn is_close(offset: i64) -> bool {
    (-SymbolRef::MAX_OFFSET..SymbolRef::MAX_OFFSET).contains(&offset)
}
