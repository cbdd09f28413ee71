// A destructor in a cycle could read a neighbour that is gone, or keep its handle.

extern crate unknot_heap as unknot;

#[derive(unknot::Trace)]
struct Pair {
    other: unknot::Link<Pair>,
}

impl Drop for Pair {
    fn drop(&mut self) {
        std::mem::forget(self.other.get());
    }
}

fn main() {}
