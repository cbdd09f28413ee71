// Counts are not atomic, so handles stay on their thread.

extern crate unknot_heap as unknot;

fn send(_: impl Send) {}

fn main() {
    send(unknot::Node::new(1u8));
}
