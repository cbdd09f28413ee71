// An uncounted reference ends with the handle, the reading or the key that it borrows.

extern crate unknot_heap as unknot;

use unknot::{Link, Node, Reading, WeakMap};

fn main() {
    let node = Node::new(1u8);
    let borrowed = Node::borrowed(&node);
    drop(node);
    let _ = **borrowed;

    let (link, reading) = (Link::from(Node::new(1u8)), Reading::begin());
    let peeked = link.peek(&reading);
    drop(reading);
    let _ = peeked.is_some();

    let (key, map) = (Node::new(1u8), WeakMap::<u8, u8>::new());
    let value = map.get(&key);
    drop(key);
    let _ = value.is_some();
}
