//! Shortens jumps and branches.

use crate::machine::{Function, Label};
use crate::target::mos6502::arg::Arg;
use crate::target::mos6502::listing::{Line, drop_unused_labels};
use crate::target::mos6502::td::*;

/// The most jumps that are followed at once. They may form a loop.
const MAX_HOPS: usize = 8;

pub(super) fn shorten(function: &Function, lines: &mut Vec<Line>) {
    thread(function, lines);
    drop_unused_labels(function, lines);
    let mut kept = Vec::<Line>::with_capacity(lines.len());
    for line in lines.drain(..) {
        if let Some(label) = line.label() {
            fall_into(label, &mut kept);
        } else if kept.last().is_some_and(|last| !last.falls_through()) {
            continue;
        }
        kept.push(line);
    }
    *lines = kept;
    drop_unused_labels(function, lines);
}

/// Has what leads to a jump go where that does, and what jumps to a return, return.
fn thread(function: &Function, lines: &mut [Line]) {
    let (mut first_after, mut next) = (vec![None; function.label_count()], None);
    for (position, line) in lines.iter().enumerate().rev() {
        match line.label() {
            Some(label) => first_after[label.index()] = next,
            None => next = Some(position),
        }
    }
    for position in 0..lines.len() {
        for _ in 0..MAX_HOPS {
            let line = &lines[position];
            let Some(next) = line.target().and_then(|it| first_after[it.index()]) else { break };
            let next = &lines[next];
            lines[position] = match next.opcode {
                RTS if line.opcode == JMP => line.like(next),
                opcode if next.target().is_some() && [JMP, line.opcode].contains(&opcode) => {
                    line.with(line.opcode, next.arg)
                }
                _ => break,
            };
        }
    }
}

/// Drops what only goes to `label`, which comes next, or branches round a jump to get there.
fn fall_into(label: Label, lines: &mut Vec<Line>) {
    let labels = lines.iter().rev().take(MAX_HOPS).take_while(|it| it.label().is_some()).count();
    let end = lines.len() - labels;
    match &lines[..end] {
        [.., last] if last.target() == Some(label) => {}
        [.., branch, jump] if branch.target() == Some(label) && jump.opcode == JMP => {
            let Some((opposite, target)) = branch.opposite().zip(jump.target()) else { return };
            lines[end - 2] = branch.with(opposite, Arg::label(target));
        }
        _ => return,
    }
    lines.remove(end - 1);
    fall_into(label, lines);
}
