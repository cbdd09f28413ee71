//! Comparisons, and the branches, flags and choices that follow from them.

use super::Out;
use crate::dag::Condition;
use crate::machine::{Label, Operand};
use crate::target::mos6502::arg::Arg;
use crate::target::mos6502::byte::{Byte, Bytes, Test};
use crate::target::mos6502::td::*;

impl Out<'_, '_, '_> {
    /// Expands a `BRANCH`, a `SET` or a `SELECT`.
    pub(super) fn compare(&mut self, results: &[Byte], test: Test, rest: &[Byte]) {
        match *rest {
            [Byte::Other(Operand::Label(yes)), Byte::Other(Operand::Label(no))] => {
                self.branch(test, yes, no);
            }
            [] => {
                let load = |out: &mut Self, holds: bool| out.emit(LDA, Arg::number(holds.into()));
                self.either(test, load);
                self.on(STA, results[0]);
            }
            _ => self.either(test, |out, holds| {
                let chosen = &rest[if holds { 0 } else { results.len() }..][..results.len()];
                let places = Self::places(results, &[chosen], false);
                out.fill(places.iter().copied(), chosen);
                out.settle(results, places);
            }),
        }
    }

    /// Has `emit` write the code for each outcome of `test`.
    fn either(&mut self, test: Test, mut emit: impl FnMut(&mut Self, bool)) {
        let [yes, no, end] = [(); 3].map(|()| self.label());
        self.branch(test, yes, no);
        self.0.bind(no);
        emit(self, false);
        self.emit(JMP, Arg::label(end));
        self.0.bind(yes);
        emit(self, true);
        self.0.bind(end);
    }

    fn branch(&mut self, Test { condition, a, b }: Test, yes: Label, no: Label) {
        use Condition::*;
        match condition.unsigned() {
            Eq => self.branch_if_equal(a, b, yes, no),
            Ult => self.branch_if_less(condition.is_signed(), a, b, yes, no),
            Ule => match successor(b, condition.is_signed()) {
                Some(b) => self.branch_if_less(condition.is_signed(), a, &b, yes, no),
                None => self.branch_if_less(condition.is_signed(), b, a, no, yes),
            },
            _ => self.branch(Test { condition: condition.inverse(), a, b }, no, yes),
        }
    }

    /// The low bytes are compared first, since they differ most often.
    fn branch_if_equal(&mut self, a: &[Byte], b: &[Byte], yes: Label, no: Label) {
        for (&a, &b) in a.iter().zip(b) {
            let (a, b) = if a.is_constant() { (b, a) } else { (a, b) };
            self.on(LDA, a);
            if b != Byte::ZERO {
                self.on(CMP, b);
            }
            self.emit(BNE, Arg::label(no));
        }
        self.emit(JMP, Arg::label(yes));
    }

    fn branch_if_less(&mut self, is_signed: bool, a: &[Byte], b: &[Byte], yes: Label, no: Label) {
        // Zeros at the bottom of `b` borrow nothing.
        let top = a.len() - 1;
        let start = b[..top].iter().take_while(|&&byte| byte == Byte::ZERO).count();
        for index in start..top {
            self.on(LDA, a[index]);
            self.on(if index == start { CMP } else { SBC }, b[index]);
        }
        let subtract = if start == top { CMP } else { SBC };
        self.on(LDA, a[top]);
        let taken = match (is_signed, b[top]) {
            (false, last) => {
                self.on(subtract, last);
                BCC
            }
            (true, Byte::ZERO) if start == top => BMI,
            // With their signs flipped, signed numbers are in the order of unsigned ones.
            (true, Byte::Number(last)) => {
                self.emit(EOR, Arg::number(0x80));
                self.emit(subtract, Arg::number(last ^ 0x80));
                BCC
            }
            (true, last) => {
                if start == top {
                    self.implied(SEC);
                }
                self.on(SBC, last);
                self.skip_if(BVC, |out| out.emit(EOR, Arg::number(0x80)));
                BMI
            }
        };
        self.emit(taken, Arg::label(yes));
        self.emit(JMP, Arg::label(no));
    }
}

/// One more than `bytes`, if they are a constant that is not the greatest.
fn successor(bytes: &[Byte], is_signed: bool) -> Option<Bytes> {
    let (mut sum, mut carries) = (Bytes::new(), true);
    for byte in bytes {
        let (number, carry) = byte.number()?.overflowing_add(carries.into());
        sum.push(Byte::Number(number));
        carries = carry;
    }
    let overflows = match is_signed {
        true => (bytes.last()?.number()?, sum.last()?.number()?) == (0x7F, 0x80),
        false => carries,
    };
    (!overflows).then_some(sum)
}
