//! What is known to be equal at a point in the code.

use super::live::clobbered_cells;
use super::parts::{A, ARGUMENT, CARRY, Parts, SIGN_AND_ZERO, X, Y};
use crate::machine::{Description, Operand, Symbol};
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::listing::Line;
use crate::target::mos6502::td::*;

/// The most places that are remembered. The oldest is forgotten first.
const MAX_PLACES: usize = 48;

/// Something that has a byte for its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// A, X or Y; or the byte that the sign and zero flags were set by.
    Part(Parts),
    /// A constant, a cell, or memory at an absolute address.
    Direct(Arg),
    /// Memory at a known distance from `sp` or `fp`.
    Stack(Arg, u8),
}

pub(super) const FLAGS: Place = Place::Part(SIGN_AND_ZERO);

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// Places with the same number are equal. The oldest comes first.
    places: Vec<(Place, u32)>,
    numbers: u32,
    pub carry: Option<bool>,
}

impl Facts {
    fn number(&self, place: Place) -> Option<u32> {
        self.places.iter().find(|(it, _)| *it == place).map(|&(_, number)| number)
    }

    pub fn are_equal(&self, a: Place, b: Place) -> bool {
        a == b || self.number(a).is_some_and(|number| self.number(b) == Some(number))
    }

    /// The constants, cells and absolute addresses that equal `place`.
    pub fn equals(&self, place: Place) -> impl Iterator<Item = Arg> {
        let number = self.number(place);
        self.places.iter().filter_map(move |&(other, its_number)| match other {
            Place::Direct(arg) if Some(its_number) == number => Some(arg),
            _ => None,
        })
    }

    pub fn value(&self, place: Place) -> Option<u8> {
        self.equals(place).find_map(Arg::as_number)
    }

    /// The place that `arg` names, if facts are kept about such.
    pub fn place(&self, arg: Arg) -> Option<Place> {
        match arg.0 {
            Mode::Stack => Some(Place::Stack(arg, self.value(Place::Part(Y))?)),
            Mode::Implied | Mode::Indexed | Mode::Indirect | Mode::Vector => None,
            _ => Some(Place::Direct(arg)),
        }
    }

    /// If `line` copies a byte: where to, and where from.
    pub fn copied(&self, line: &Line) -> Option<(Place, Place)> {
        let (to, from) = match line.opcode {
            LDA => (A, ARGUMENT),
            LDX => (X, ARGUMENT),
            LDY => (Y, ARGUMENT),
            STA => (ARGUMENT, A),
            STX => (ARGUMENT, X),
            STY => (ARGUMENT, Y),
            TAX => (X, A),
            TAY => (Y, A),
            TXA => (A, X),
            TYA => (A, Y),
            _ if line.only_tests_a() => (A, A),
            _ => return None,
        };
        self.part(line, to).zip(self.part(line, from))
    }

    fn part(&self, line: &Line, part: Parts) -> Option<Place> {
        if part == ARGUMENT { self.place(line.arg) } else { Some(Place::Part(part)) }
    }

    pub fn forget(&mut self, mut is_lost: impl FnMut(Place) -> bool) {
        self.places.retain(|&(place, _)| !is_lost(place));
    }

    fn number_or_new(&mut self, place: Place) -> u32 {
        self.number(place).unwrap_or_else(|| {
            self.numbers += 1;
            self.places.push((place, self.numbers));
            self.numbers
        })
    }

    fn equate(&mut self, a: Place, b: Place) {
        let [a, b] = [a, b].map(|place| self.number_or_new(place));
        self.places.iter_mut().filter(|(_, number)| *number == b).for_each(|it| it.1 = a);
    }

    /// Notes what running `line` does.
    pub fn run(&mut self, description: &Description, line: &Line) {
        let (writes, copied) = (line.effects(description).writes, self.copied(line));
        let copied = copied.map(|(to, from)| (to, self.number_or_new(from)));
        let stored = self.place(line.arg).filter(|_| writes & ARGUMENT != 0);
        let clobbered = clobbered_cells(line);
        self.forget(|place| match place {
            Place::Part(part) => writes & part != 0,
            Place::Direct(arg) if arg.is_constant() => false,
            _ if line.is_call() || Some(place) == stored => true,
            Place::Direct(arg) if let Some(cell) = arg.as_cell() => clobbered.contains(&cell),
            _ => writes & ARGUMENT != 0 && may_change(line.arg, stored, place),
        });
        match copied {
            Some((to, number)) if self.number(to).is_none() => self.places.push((to, number)),
            _ => {}
        }
        // The flags follow the one thing that is written, unless there is none or they are many.
        let result = if line.only_tests_a() { A } else { writes & (A | X | Y | ARGUMENT) };
        if writes & SIGN_AND_ZERO != 0
            && let Some(result) = self.part(line, result).filter(|_| result.is_power_of_two())
        {
            self.equate(result, FLAGS);
        }
        self.carry = match line.opcode {
            CLC | SEC => Some(line.opcode == SEC),
            _ => self.carry.filter(|_| writes & CARRY == 0),
        };
        self.places.drain(..self.places.len().saturating_sub(MAX_PLACES));
    }

    /// Notes what is known once the branch `line` has been taken, or not.
    pub fn assume(&mut self, line: &Line, is_taken: bool) {
        match (line.opcode, is_taken) {
            (BEQ, true) | (BNE, false) => self.equate(FLAGS, Place::Direct(Arg::number(0))),
            (BCS | BCC, _) => self.carry = Some(is_taken == (line.opcode == BCS)),
            _ => {}
        }
    }

    /// Keeps only what `other` knows too. Says whether anything was lost.
    pub fn meet(&mut self, other: &Self) -> bool {
        let before = self.knowledge();
        let both = |&(place, number): &(Place, u32)| Some((place, (number, other.number(place)?)));
        let shared: Vec<_> = self.places.iter().filter_map(both).collect();
        let renumber = |&(place, pair): &(Place, (u32, u32))| {
            let mut alike = shared.iter().zip(0..).filter(|((_, other), _)| *other == pair);
            let (_, first) = alike.next()?;
            alike.next().map(|_| (place, first))
        };
        self.places = shared.iter().filter_map(renumber).collect();
        self.numbers = shared.len() as u32;
        self.carry = self.carry.filter(|_| self.carry == other.carry);
        self.knowledge() < before
    }

    /// The number of facts from which the rest follow.
    fn knowledge(&self) -> usize {
        let repeats = |&(position, &(_, number)): &(usize, &(Place, u32))| {
            self.places[..position].iter().any(|&(_, earlier)| earlier == number)
        };
        self.places.iter().enumerate().filter(repeats).count() + usize::from(self.carry.is_some())
    }
}

/// Whether writing `arg`, which is the place `stored` if that is known, may change other `memory`.
fn may_change(arg: Arg, stored: Option<Place>, memory: Place) -> bool {
    match (stored, memory) {
        (Some(Place::Stack(pointer, _)), Place::Stack(other, _)) => pointer != other,
        // Of all absolute addresses, only those of `sp` and `fp` bear on the stack.
        (Some(Place::Direct(Arg(_, Operand::Symbol(written)))), Place::Stack(..)) => {
            matches!(written.symbol, Symbol::External(_))
        }
        (_, Place::Direct(other) | Place::Stack(other, _)) => arg.may_alias(other),
        (_, Place::Part(_)) => false,
    }
}
