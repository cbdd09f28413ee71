// Use lists point into `Operands`, so it cannot sit where it could be moved from.

extern crate unknot_heap as unknot;

#[derive(unknot::Trace)]
struct Op {
    #[trace(operands)]
    operands: std::cell::RefCell<unknot::Operands<Op, 2>>,
}

fn main() {}
