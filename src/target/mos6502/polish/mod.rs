//! Improves an expanded function.
//!
//! Expansion assumes nothing of A, X, Y and the flags, so it loads each operand and stores each
//! result. Here a forward pass finds what they hold already, and a backward one what is never read.

mod calls;
mod facts;
mod jumps;
mod live;
mod parts;
mod reuse;

use super::listing::{self, Line};
use crate::machine::Function;

/// Each round may leave work for the next, but little is left after these.
const MAX_ROUNDS: usize = 4;

pub(super) fn polish(function: &mut Function) {
    let mut lines = listing::read(function);
    jumps::shorten(function, &mut lines);
    for _ in 0..MAX_ROUNDS {
        if !improve(function, &mut lines) {
            break;
        }
    }
    if calls::guard(function, &mut lines) {
        improve(function, &mut lines);
    }
    listing::write(function, lines, "polish");
}

/// Says whether the lines became fewer.
fn improve(function: &Function, lines: &mut Vec<Line>) -> bool {
    let count = lines.len();
    reuse::reuse(function, lines);
    live::drop_dead(function, lines);
    jumps::shorten(function, lines);
    lines.len() < count
}
