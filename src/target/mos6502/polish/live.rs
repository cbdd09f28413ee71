//! Finds what will still be read, and drops or shortens what only writes the rest.

use std::ops::Range;

use super::parts::{A, ARGUMENT, Parts, SIGN_AND_ZERO, WORLD};
use crate::machine::Function;
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::listing::Line;
use crate::target::mos6502::td::*;
use crate::target::mos6502::zero_page::{Cell, PRIVATE, SCRATCH};

/// What may be read before it is next written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Live {
    parts: Parts,
    /// Cells beyond these are taken to be always live.
    cells: [u64; 6],
}

impl Live {
    pub fn lacks(&self, parts: Parts) -> bool {
        self.parts & parts == 0
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        self.cells.get(cell as usize / 64).is_none_or(|word| word >> (cell % 64) & 1 != 0)
    }

    fn set_cell(&mut self, cell: Cell, is_live: bool) {
        if let Some(word) = self.cells.get_mut(cell as usize / 64) {
            *word = *word & !(1 << (cell % 64)) | u64::from(is_live) << (cell % 64);
        }
    }

    fn add(&mut self, other: &Self) {
        self.parts |= other.parts;
        self.cells.iter_mut().zip(other.cells).for_each(|(word, more)| *word |= more);
    }
}

/// The cells that a call overwrites.
pub(super) fn clobbered_cells(line: &Line) -> Range<Cell> {
    match line.opcode {
        _ if line.is_call() => 0..PRIVATE,
        JSR_HELPER | JSR_HELPER_WITH_X => SCRATCH,
        _ => 0..0,
    }
}

/// What is live at each label. What only dead instructions read is dead too.
struct Liveness<'a, 'd> {
    function: &'a Function<'d>,
    at_labels: Vec<Live>,
}

impl<'a, 'd> Liveness<'a, 'd> {
    fn new(function: &'a Function<'d>, lines: &[Line]) -> Self {
        let mut this = Self { function, at_labels: vec![Live::default(); function.label_count()] };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut live = Live::default();
            for line in lines.iter().rev() {
                this.step_back(line, &mut live);
                if let Some(label) = line.label() {
                    has_grown |=
                        std::mem::replace(&mut this.at_labels[label.index()], live) != live;
                }
            }
        }
        this
    }

    /// Turns what is live at the next line into what is live at `line`. Says whether that is needed.
    fn step_back(&self, line: &Line, live: &mut Live) -> bool {
        if !line.falls_through() {
            *live = Live::default();
        }
        for label in line.targets(&self.function.jump_tables) {
            live.add(&self.at_labels[label.index()]);
        }
        let (effects, cell) = (line.effects(self.function.description), line.arg.as_cell());
        let is_stored = effects.writes & ARGUMENT != 0;
        let is_needed = effects.writes & (live.parts | WORLD) != 0
            || is_stored && cell.is_none_or(|cell| live.has_cell(cell));
        if is_needed {
            live.parts = (live.parts & !effects.writes | effects.reads) & !(ARGUMENT | WORLD);
            clobbered_cells(line).for_each(|cell| live.set_cell(cell, false));
            cell.inspect(|&cell| live.set_cell(cell, effects.reads & ARGUMENT != 0));
            line.passed_cells().for_each(|cell| live.set_cell(cell, true));
        }
        is_needed
    }
}

/// What is live at the line after each.
pub(super) fn live_after(function: &Function, lines: &[Line]) -> Vec<Live> {
    let (liveness, mut live) = (Liveness::new(function, lines), Live::default());
    let mut after = vec![live; lines.len()];
    for (line, after) in lines.iter().zip(&mut after).rev() {
        *after = live;
        liveness.step_back(line, &mut live);
    }
    after
}

pub(super) fn drop_dead(function: &Function, lines: &mut Vec<Line>) {
    let (liveness, mut live) = (Liveness::new(function, lines), Live::default());
    let mut kept = Vec::with_capacity(lines.len());
    while !lines.is_empty() {
        shorten_end(lines, &live);
        kept.extend(lines.pop().filter(|line| liveness.step_back(line, &mut live)));
    }
    kept.reverse();
    *lines = kept;
}

/// Replaces the last of `lines` by quicker ones that differ only in what is not `live` after them.
fn shorten_end(lines: &mut Vec<Line>, live: &Live) {
    let [.., before, last] = &mut lines[..] else { return };
    let is_direct = |arg: Arg| !matches!(arg.0, Mode::Indexed | Mode::Indirect | Mode::Stack);
    let (opcode, arg) = match (before.opcode, last.opcode) {
        _ if !live.lacks(A) => return,
        (LDA, TAX) if is_direct(before.arg) => (LDX, before.arg),
        (LDA, TAY) if is_direct(before.arg) || before.arg.0 == Mode::Indexed => (LDY, before.arg),
        (TXA, STA) if is_direct(last.arg) && live.lacks(SIGN_AND_ZERO) => (STX, last.arg),
        (TYA, STA) if is_direct(last.arg) && live.lacks(SIGN_AND_ZERO) => (STY, last.arg),
        (TXA, CMP) if is_direct(last.arg) => (CPX, last.arg),
        (TYA, CMP) if is_direct(last.arg) => (CPY, last.arg),
        (STA, ASL | LSR | ROL | ROR) if before.arg == last.arg => {
            (*before, *last) = (before.with(last.opcode, Arg::IMPLIED), last.with(STA, last.arg));
            return;
        }
        _ => return,
    };
    *before = before.with(opcode, arg);
    lines.pop();
}
