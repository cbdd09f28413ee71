//! Uses what A, X, Y, the flags and the cells hold already.
//!
//! A rewrite leaves the processor in the very state that the original did, so that what is known
//! of later lines stays true. The one exception is [`Walk::run`]'s.

use super::facts::{FLAGS, Facts, Place};
use super::live::{Live, live_after};
use super::parts::{A, SIGN_AND_ZERO, X, Y};
use crate::machine::{Function, Label};
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::listing::Line;
use crate::target::mos6502::td::*;
use crate::target::mos6502::zero_page::POINTER;

pub(super) fn reuse(function: &Function, lines: &mut Vec<Line>) {
    let live = live_after(function, lines);
    let mut walk = Walk::new(function);
    while std::mem::take(&mut walk.is_stale) {
        walk.restart();
        lines.iter().zip(&live).for_each(|(line, live)| walk.run(line, live));
    }

    walk.restart();
    let mut better = Vec::with_capacity(lines.len());
    let mut rest = lines.iter().zip(&live).peekable();
    while let Some((line, live)) = rest.next() {
        let Some(facts) = &walk.here else {
            better.push(line.clone());
            walk.run(line, live);
            continue;
        };
        let swapped = rest.next_if(|(next, _)| can_swap(facts, line, next));
        match swapped {
            Some((next, _)) => better.push(next.with(next.opcode, cheapest(facts, line.arg))),
            None => better.extend(rewrite(facts, line, live)),
        }
        [(line, live)].into_iter().chain(swapped).for_each(|(line, live)| walk.run(line, live));
    }
    *lines = better;
}

/// Follows the lines in order, and gathers what is known on each way to each label.
struct Walk<'a, 'd> {
    function: &'a Function<'d>,
    /// `None` is where no way has led yet.
    here: Option<Facts>,
    at_labels: Vec<Option<Facts>>,
    is_passed: Vec<bool>,
    /// Whether less is known at some label than when it was passed.
    is_stale: bool,
}

impl<'a, 'd> Walk<'a, 'd> {
    fn new(function: &'a Function<'d>) -> Self {
        let count = function.label_count();
        let (at_labels, is_passed) = (vec![None; count], vec![false; count]);
        Self { function, here: None, at_labels, is_passed, is_stale: true }
    }

    fn restart(&mut self) {
        self.here = Some(Facts::default());
        self.is_passed.fill(false);
    }

    fn run(&mut self, line: &Line, live: &Live) {
        let here = self.here.take();
        if let Some(label) = line.label() {
            here.inspect(|facts| self.arrive(label, facts));
            self.is_passed[label.index()] = true;
            return self.here.clone_from(&self.at_labels[label.index()]);
        }
        let Some(mut facts) = here else { return };
        for label in line.targets(&self.function.jump_tables) {
            let mut taken = facts.clone();
            taken.assume(line, true);
            self.arrive(label, &taken);
        }
        facts.run(self.function.description, line);
        facts.assume(line, false);
        // Such a load may be dropped though it sets the flags, so nothing must come to rely on them.
        if matches!(line.opcode, LDX | LDY | TAX | TAY) && live.lacks(SIGN_AND_ZERO) {
            facts.forget(|place| place == FLAGS);
        }
        self.here = line.falls_through().then_some(facts);
    }

    fn arrive(&mut self, label: Label, facts: &Facts) {
        let has_changed = match &mut self.at_labels[label.index()] {
            Some(known) => known.meet(facts),
            unknown => unknown.replace(facts.clone()).is_none(),
        };
        self.is_stale |= has_changed && self.is_passed[label.index()];
    }
}

/// Whether `load` is of one operand of `next`, while A has the other and they may change places.
fn can_swap(facts: &Facts, load: &Line, next: &Line) -> bool {
    load.opcode == LDA
        && matches!(next.opcode, ADC | AND_A | ORA | EOR)
        && !next.only_tests_a()
        && facts.place(next.arg).is_some_and(|operand| facts.are_equal(operand, Place::Part(A)))
}

/// What does the same as `line`, at less cost if that can be had.
fn rewrite(facts: &Facts, line: &Line, live: &Live) -> Option<Line> {
    let arg = cheapest(facts, line.arg);
    if let Some((to, from)) = facts.copied(line) {
        let is_in = |part| !arg.is_constant() && facts.are_equal(from, Place::Part(part));
        let is_there = facts.are_equal(to, from);
        return Some(match to {
            Place::Direct(_) | Place::Stack(..) => return (!is_there).then(|| line.clone()),
            _ if is_there && facts.are_equal(FLAGS, from) => return None,
            Place::Part(A) if is_there => line.with(ORA, Arg::number(0)),
            _ if is_there && live.lacks(SIGN_AND_ZERO) => return None,
            Place::Part(A) if is_in(X) => line.with(TXA, Arg::IMPLIED),
            Place::Part(A) if is_in(Y) => line.with(TYA, Arg::IMPLIED),
            Place::Part(X) if is_in(A) => line.with(TAX, Arg::IMPLIED),
            Place::Part(Y) if is_in(A) => line.with(TAY, Arg::IMPLIED),
            _ => line.with(line.opcode, arg),
        });
    }
    if let Some(is_taken) = outcome(facts, line) {
        return is_taken.then(|| line.with(JMP, line.arg));
    }
    let load = |number| line.with(LDA, Arg::number(number));
    Some(match (line.opcode, facts.value(Place::Part(A)), arg.as_number()) {
        (CLC | SEC, ..) if facts.carry == Some(line.opcode == SEC) => return None,
        (AND_A, Some(a), Some(b)) => load(a & b),
        (ORA, Some(a), Some(b)) => load(a | b),
        (EOR, Some(a), Some(b)) => load(a ^ b),
        (AND_A, Some(0), _) | (AND_A, _, Some(0)) => load(0),
        (ORA | EOR, Some(0), _) | (AND_A, Some(0xFF), _) => line.with(LDA, arg),
        (ADC | SBC | AND_A | ORA | EOR | CMP | CPX | CPY, ..) => line.with(line.opcode, arg),
        _ if line.arg.0 == Mode::Indirect => line.with(line.opcode, arg),
        _ => line.clone(),
    })
}

/// Whether the branch `line` is taken, if that is known.
fn outcome(facts: &Facts, line: &Line) -> Option<bool> {
    match line.opcode {
        BEQ | BNE => Some((facts.value(FLAGS)? == 0) == (line.opcode == BEQ)),
        BMI | BPL => Some((facts.value(FLAGS)? >= 0x80) == (line.opcode == BMI)),
        BCS | BCC => Some(facts.carry? == (line.opcode == BCS)),
        _ => None,
    }
}

/// A constant that equals `arg`, or else the oldest cell that does, so that later copies may die.
fn cheapest(facts: &Facts, arg: Arg) -> Arg {
    let cells = |place| facts.equals(place).filter_map(Arg::as_cell);
    if arg.0 == Mode::Indirect {
        let half = |cell| Place::Direct(Arg::cell(cell));
        let low = arg.1.imm() as u32;
        let is_pair =
            |&cell: &u32| cell + 1 < POINTER && facts.are_equal(half(cell + 1), half(low + 1));
        return cells(half(low)).find(is_pair).map_or(arg, |pair| Arg::through(arg.0, pair));
    }
    let Some(place) = facts.place(arg).filter(|_| !arg.is_constant()) else { return arg };
    let constant = facts.equals(place).find(|it| it.is_constant());
    constant.or_else(|| cells(place).next().map(Arg::cell)).unwrap_or(arg)
}
