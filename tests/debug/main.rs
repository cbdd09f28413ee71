//! Debug information, as dwarfdump and gdb read it.

fn main() {}
