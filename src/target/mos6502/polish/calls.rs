//! Calls that may lead back to the caller, or so deep that the processor's stack would overflow.
//!
//! The private cells that are live across such a call are pushed before it and pulled after it. If
//! the stack is then over half full, they and the caller's return address are *parked* elsewhere
//! for the length of the call. So recursion is as deep as memory allows, and quick while shallow.

use super::live::live_after;
use crate::machine::Function;
use crate::target::mos6502::arg::Arg;
use crate::target::mos6502::listing::Line;
use crate::target::mos6502::td::*;
use crate::target::mos6502::zero_page::{PRIVATE, SPILLS};

const RETURN_ADDRESS_BYTES: u8 = 2;

/// Says whether there were any.
pub(super) fn guard(function: &mut Function, lines: &mut Vec<Line>) -> bool {
    if !lines.iter().any(|line| matches!(line.opcode, JSR_REENTERING | JSR_DEEP)) {
        return false;
    }
    let live = live_after(function, lines);
    for (line, live) in std::mem::take(lines).into_iter().zip(live) {
        let kept: Vec<_> = match line.opcode {
            JSR_REENTERING => (PRIVATE..SPILLS).filter(|&cell| live.has_cell(cell)).collect(),
            JSR_DEEP => Vec::new(),
            _ => {
                lines.push(line);
                continue;
            }
        };
        let [shallow, back] = [(); 2].map(|()| Arg::label(function.new_label()));
        let [park, unpark] = ["park", "unpark"].map(|name| Arg::external(function, name, 0));
        let count = line.with(LDX, Arg::number(kept.len() as u8 + RETURN_ADDRESS_BYTES));
        let (call, implied) = (line.passing(JSR, line.arg), |it| line.with(it, Arg::IMPLIED));

        lines.extend(kept.iter().flat_map(|&cell| [line.with(LDA, Arg::cell(cell)), implied(PHA)]));
        lines.extend([implied(TSX), line.with(BMI, shallow)]);
        lines.extend([count.clone(), line.passing(JSR_HELPER_WITH_X, park), call.clone()]);
        lines.extend([count, line.with(JSR_HELPER_WITH_X, unpark), line.with(JMP, back)]);
        lines.extend([line.with(LABEL, shallow), call, line.with(LABEL, back)]);
        lines.extend(
            kept.iter().rev().flat_map(|&it| [implied(PLA), line.with(STA, Arg::cell(it))]),
        );
    }
    true
}
