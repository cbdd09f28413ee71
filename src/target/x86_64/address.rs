//! The complex patterns: addresses, and sums that `lea` can do.

use crate::dag::{Dag, Op, Output, Payload, Value};
use crate::machine::{Access, Operand, Slot, SymbolRef};

/// How far into a sum to look.
const MAX_DEPTH: u32 = 4;

/// `base + index * scale + symbol + offset`.
#[derive(Clone, Default)]
struct Address {
    base: Option<Value>,
    /// Stands in the place of the base.
    slot: Option<Slot>,
    index: Option<(Value, i64)>,
    symbol: Option<SymbolRef>,
    offset: i64,
    /// Whether to take apart sums that are computed anyway, for their other users.
    repeats_shared: bool,
}

impl Address {
    /// Whether it is relative to the instruction, which leaves no room for registers.
    fn is_relative(&self) -> bool {
        self.symbol.is_some_and(|symbol| symbol.access != Access::ThreadOffset)
    }

    fn has_base(&self) -> bool {
        self.base.is_some() || self.slot.is_some()
    }

    /// Adds `term`, taking it apart as far as is useful. On failure, nothing can be assumed.
    fn add(&mut self, term: &Value, depth: u32) -> bool {
        let may_open =
            depth == 0 || (depth < MAX_DEPTH && (self.repeats_shared || term.has_one_use()));
        match (term.op(), term.payload()) {
            (Op::Constant, Payload::Number(number)) if self.add_offset(number) => return true,
            (Op::Slot, Payload::Slot(slot))
                if !self.has_base()
                    && !self.is_relative()
                    && self.offset.abs() < SymbolRef::MAX_OFFSET =>
            {
                self.slot = Some(slot);
                return true;
            }
            (Op::Symbol, Payload::Symbol(symbol)) if self.add_symbol(symbol) => return true,
            (Op::Shl | Op::Mul, _) if self.add_scaled(term, may_open) => return true,
            (Op::Add, _) if may_open && self.add_sum(term, depth) => return true,
            _ => {}
        }
        self.add_register(term)
    }

    fn add_sum(&mut self, sum: &Value, depth: u32) -> bool {
        let (a, b) = (sum.operand(0), sum.operand(1));
        let before = self.clone();
        if self.add(&b, depth + 1) && self.add(&a, depth + 1) {
            return true;
        }
        *self = before.clone();
        if self.add_register(&a) && self.add(&b, MAX_DEPTH) {
            return true;
        }
        *self = before.clone();
        let fits = self.add_register(&a) && self.add_register(&b);
        if !fits {
            *self = before;
        }
        fits
    }

    fn add_offset(&mut self, number: i64) -> bool {
        let limit = if self.symbol.is_some() || self.slot.is_some() {
            SymbolRef::MAX_OFFSET
        } else {
            i32::MAX.into()
        };
        let sum = self.offset.checked_add(number).filter(|sum| (-limit..limit).contains(sum));
        sum.map(|sum| self.offset = sum).is_some()
    }

    fn add_symbol(&mut self, symbol: SymbolRef) -> bool {
        let has_room =
            symbol.access == Access::ThreadOffset || (!self.has_base() && self.index.is_none());
        let fits = has_room && self.symbol.is_none() && self.offset.abs() < SymbolRef::MAX_OFFSET;
        if fits {
            self.symbol = Some(symbol);
        }
        fits
    }

    fn add_scaled(&mut self, term: &Value, may_open: bool) -> bool {
        let (value, factor) = (term.operand(0), term.operand(1).number());
        let (scale, is_base_too) = match (term.op(), factor) {
            _ if self.index.is_some() || self.is_relative() => return false,
            (Op::Shl, Some(count @ 1..=3)) => (1 << count, false),
            (Op::Mul, Some(factor @ (3 | 5 | 9))) if may_open && !self.has_base() => {
                (factor - 1, true)
            }
            _ => return false,
        };
        let inner =
            value.as_op_with_number(Op::Add).filter(|_| !is_base_too && value.has_one_use());
        let value = match inner {
            Some((inner, number)) if self.add_offset(number.saturating_mul(scale)) => inner,
            _ => value,
        };
        if is_base_too {
            self.base = Some(value.clone());
        }
        self.index = Some((value, scale));
        true
    }

    fn add_register(&mut self, value: &Value) -> bool {
        match (self.is_relative(), self.has_base(), &self.index) {
            (false, false, _) => self.base = Some(value.clone()),
            (false, true, None) => self.index = Some((value.clone(), 1)),
            _ => return false,
        }
        true
    }

    fn push_operands(mut self, outputs: &mut Vec<Output>) {
        // Without a base, the offset takes four bytes.
        if let (false, Some((index, scale @ 2))) = (self.has_base(), &mut self.index) {
            (self.base, *scale) = (Some(index.clone()), 1);
        }
        let none = Output::Operand(Operand::None);
        let slot = self.slot.map_or(none.clone(), |slot| Output::Operand(Operand::Slot(slot)));
        let (index, scale) =
            self.index.map_or((none, 1), |(index, scale)| (Output::Value(index), scale));
        let displacement = match self.symbol {
            Some(symbol) => {
                Operand::Symbol(SymbolRef { offset: symbol.offset + self.offset as i32, ..symbol })
            }
            None => Operand::Imm(self.offset),
        };
        let base = self.base.map_or(slot, Output::Value);
        outputs.extend([
            base,
            Output::Operand(Operand::Imm(scale)),
            index,
            Output::Operand(displacement),
        ]);
    }
}

/// Any address.
pub(super) fn address(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    let mut address = Address { repeats_shared: true, ..Address::default() };
    let fits = address.add(value, 0);
    address.push_operands(outputs);
    fits
}

/// A value that `lea` computes, unless a shift does it in fewer bytes.
pub(super) fn sum(_: &Dag, value: &Value, outputs: &mut Vec<Output>) -> bool {
    let mut address = Address::default();
    let fits = address.add(value, 0) && address.base.as_ref() != Some(value);
    address.push_operands(outputs);
    fits
}
