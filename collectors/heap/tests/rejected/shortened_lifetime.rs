// A node's type is recorded, and can be asked for again, so no handle may see it as a supertype.

extern crate unknot_heap as unknot;

use unknot::{Node, unsize};

fn by_variance<'a>(node: Node<&'static str>) -> Node<&'a str> {
    node
}

fn by_coercion<'a>(node: Node<&'static str>) -> Node<&'a str> {
    unsize!(node => &'a str)
}

fn main() {}
