//! The 6502 target, run in sim65.

fn main() {}
