// The derive's errors say what to write.

extern crate unknot_heap as unknot;

#[derive(unknot::Trace)]
struct Misspelt(#[trace(ignore)] u8);

#[derive(unknot::Trace)]
enum OnVariant {
    #[trace(skip)]
    Variant(u8),
}

#[derive(unknot::Trace)]
union Untagged {
    byte: u8,
}

#[derive(unknot::Trace)]
#[trace(leaf)]
struct LeafWithEdges(Vec<(u8, unknot::Node<u8>)>);

fn main() {}
