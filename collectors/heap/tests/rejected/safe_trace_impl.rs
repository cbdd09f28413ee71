// Reporting an edge twice would free a live node, so it takes `unsafe`.

extern crate unknot_heap as unknot;

struct Twice(unknot::Node<u8>);

impl unknot::Trace for Twice {
    fn trace(&self, tracer: &mut unknot::Tracer) {
        self.0.trace(tracer);
        self.0.trace(tracer);
    }
}

fn main() {}
