// A parcel may hold nothing that is tied to its thread.

extern crate unknot_heap as unknot;

#[derive(unknot::Trace, unknot::Portable)]
struct Shared {
    #[trace(skip)]
    counter: std::rc::Rc<u8>,
}

fn main() {}
