//! Arithmetic on integers of any number of bytes.

use super::{Out, cells};
use crate::machine::Opcode;
use crate::target::mos6502::arg::Arg;
use crate::target::mos6502::byte::Byte;
use crate::target::mos6502::td::*;
use crate::target::mos6502::zero_page::{Cell, LEFT, RESULT, RIGHT};

/// The widest integer that is shifted by a variable count in line.
const MAX_INLINE_SHIFT: usize = 2;

impl Out<'_, '_, '_> {
    pub(super) fn compute(&mut self, opcode: Opcode, bytes: &[Byte]) {
        if let (SHL | SRL | SRA, [lists @ .., count]) = (opcode, bytes) {
            let (results, value) = lists.split_at(lists.len() / 2);
            return self.shift(opcode, results, value, *count);
        }
        let (results, sources) = bytes.split_at(bytes.len() / 3);
        let (a, b) = sources.split_at(results.len());
        match opcode {
            ADD if a == results || a[0].number().is_none() && b != results => {
                self.add(results, a, b)
            }
            ADD => self.add(results, b, a),
            SUB => {
                self.implied(SEC);
                self.bytewise(SBC, results, a, b);
            }
            AND => self.bytewise(AND_A, results, a, b),
            OR => self.bytewise(ORA, results, a, b),
            XOR => self.bytewise(EOR, results, a, b),
            MUL => self.helper("multiply", results, [a, b], RESULT),
            UDIV => self.helper("divide", results, [a, b], LEFT),
            UREM => self.helper("divide", results, [a, b], RESULT),
            SDIV => self.helper("divide_signed", results, [a, b], LEFT),
            SREM => self.helper("divide_signed", results, [a, b], RESULT),
            _ => unreachable!("`{}` has no expansion", self.0.function.description.name(opcode)),
        }
    }

    fn bytewise(&mut self, opcode: Opcode, results: &[Byte], a: &[Byte], b: &[Byte]) {
        let places = Self::places(results, &[a, b], false);
        for ((&a, &b), &place) in a.iter().zip(b).zip(&places) {
            self.on(LDA, a);
            self.on(opcode, b);
            self.emit(STA, place);
        }
        self.settle(results, places);
    }

    /// Where the upper bytes stay in place and gain only a carry, they are touched only if there is one.
    fn add(&mut self, results: &[Byte], a: &[Byte], b: &[Byte]) {
        let all_are = |bytes: &[Byte], number| bytes.iter().all(|it| it.number() == Some(number));
        let stays = |from: usize| a[from..] == results[from..];
        let top = results.len() - 1;
        if stays(0) && b[0] == Byte::Number(1) && all_are(&b[1..], 0) {
            return self.increment(results);
        }
        if stays(0) && all_are(b, 0xFF) {
            return self.decrement(results);
        }
        self.implied(CLC);
        let is_carried = |&from: &usize| {
            stays(from) && (all_are(&b[from..], 0) || (from == top && all_are(&b[from..], 0xFF)))
        };
        let low = (1..=top).find(is_carried).unwrap_or(results.len());
        self.bytewise(ADC, &results[..low], &a[..low], &b[..low]);
        match b.get(low) {
            None => {}
            Some(&Byte::ZERO) => self.skip_if(BCC, |out| out.increment(&results[low..])),
            Some(_) => self.skip_if(BCS, |out| out.on(DEC, results[low])),
        }
    }

    fn increment(&mut self, bytes: &[Byte]) {
        self.on(INC, bytes[0]);
        if bytes.len() > 1 {
            self.skip_if(BNE, |out| out.increment(&bytes[1..]));
        }
    }

    fn decrement(&mut self, bytes: &[Byte]) {
        if bytes.len() > 1 {
            self.on(LDA, bytes[0]);
            self.skip_if(BNE, |out| out.decrement(&bytes[1..]));
        }
        self.on(DEC, bytes[0]);
    }

    /// Calls the version of `name` for this width, which leaves the results from the cell `first` on.
    fn helper(&mut self, name: &str, results: &[Byte], [a, b]: [&[Byte]; 2], first: Cell) {
        self.fill((LEFT..).map(Arg::cell), a);
        // The 17 bytes of the longest shift reach the first cell of the second operand.
        let second = RIGHT + Cell::from(b.len() < a.len());
        self.fill((second..).map(Arg::cell), b);
        let helper = self.runtime(&format!("{name}_{}", results.len()), 0);
        let read = (LEFT..).take(a.len()).chain((second..).take(b.len()));
        self.emit_reading(JSR_HELPER, helper, read);
        self.settle(results, (first..).map(Arg::cell));
    }

    fn shift(&mut self, opcode: Opcode, results: &[Byte], value: &[Byte], count: Byte) {
        match (count.number(), results, value) {
            (Some(7), &[result], &[value]) => self.shift_by_seven(opcode, result, value),
            (Some(count @ 1..=7), ..) => self.shift_by(opcode, results, value, count),
            _ if results.len() <= MAX_INLINE_SHIFT => {
                self.shift_loop(opcode, results, value, count)
            }
            _ => {
                let name = match opcode {
                    SHL => "shift_left",
                    SRL => "shift_right",
                    _ => "shift_signed",
                };
                self.helper(name, results, [value, &[count]], LEFT);
            }
        }
    }

    /// Only one bit is left, and it goes round the other way.
    fn shift_by_seven(&mut self, opcode: Opcode, result: Byte, value: Byte) {
        self.on(LDA, value);
        self.implied(if opcode == SHL { LSR } else { ASL });
        self.emit(LDA, Arg::number(0));
        match opcode {
            SHL => self.implied(ROR),
            SRL => self.implied(ROL),
            _ => [ADC, EOR].into_iter().for_each(|it| self.emit(it, Arg::number(0xFF))),
        }
        self.on(STA, result);
    }

    /// The first step also moves the value to its place.
    fn shift_by(&mut self, opcode: Opcode, results: &[Byte], value: &[Byte], count: u8) {
        let places = Self::places(results, &[value], opcode != SHL);
        let order = in_shift_order(opcode, &places);
        for (index, (&place, source)) in order.iter().zip(in_shift_order(opcode, value)).enumerate()
        {
            let is_in_place =
                matches!(source, Byte::Register(_)) && cells(&[source]).eq(place.as_cell());
            let needs_a = index == held(opcode, &order) && (opcode == SRA || count > 1);
            if is_in_place && !needs_a {
                self.shift_byte(opcode, index, place);
            } else {
                self.on(LDA, source);
                self.shift_byte(opcode, index, Arg::IMPLIED);
                self.emit(STA, place);
            }
        }
        if count > 1 {
            self.emit(LDA, order[held(opcode, &order)]);
            (1..count).for_each(|_| self.shift_once(opcode, &order));
            self.emit(STA, order[held(opcode, &order)]);
        }
        self.settle(results, places);
    }

    fn shift_loop(&mut self, opcode: Opcode, results: &[Byte], value: &[Byte], count: Byte) {
        let places = Self::places(results, &[value], false);
        let order = in_shift_order(opcode, &places);
        self.fill([Arg::cell(RIGHT)], &[count]);
        self.fill(places.iter().copied(), value);
        self.emit(LDA, order[held(opcode, &order)]);
        self.emit(LDX, Arg::cell(RIGHT));
        self.skip_if(BEQ, |out| {
            let again = out.label();
            out.0.bind(again);
            out.shift_once(opcode, &order);
            out.implied(DEX);
            out.emit(BNE, Arg::label(again));
        });
        self.emit(STA, order[held(opcode, &order)]);
        self.settle(results, places);
    }

    /// Shifts by one bit, while A stands for the [`held`] byte.
    fn shift_once(&mut self, opcode: Opcode, order: &[Arg]) {
        for (index, &place) in order.iter().enumerate() {
            let place = if index == held(opcode, order) { Arg::IMPLIED } else { place };
            self.shift_byte(opcode, index, place);
        }
    }

    /// Shifts the byte that comes at `index` in the order of the shift.
    fn shift_byte(&mut self, opcode: Opcode, index: usize, place: Arg) {
        if (opcode, index) == (SRA, 0) {
            self.emit(CMP, Arg::number(0x80));
        }
        let instruction = match (opcode, index) {
            (SHL, 0) => ASL,
            (SHL, _) => ROL,
            (SRL, 0) => LSR,
            _ => ROR,
        };
        self.emit(instruction, place);
    }
}

/// The bytes of an integer, in the order that a shift passes its carry through them.
fn in_shift_order<T: Copy>(opcode: Opcode, bytes: &[T]) -> Vec<T> {
    if opcode == SHL { bytes.to_vec() } else { bytes.iter().rev().copied().collect() }
}

/// Which of those bytes stays in A from step to step.
fn held(opcode: Opcode, order: &[Arg]) -> usize {
    if opcode == SRA { 0 } else { order.len() - 1 }
}
