//! A first cyclic graph: two blocks that branch to each other, and are freed all the same.

use unknot::graph::inspect::Inspection;
use unknot::{Heap, Link, Node, Trace};

#[derive(Trace)]
struct Block {
    name: &'static str,
    next: Link<Block>,
}

fn main() {
    let header = Node::new(Block { name: "header", next: Link::default() });
    let body = Node::new(Block { name: "body", next: Link::from(header.clone()) });
    header.next.set(Some(body));

    let walk = std::iter::successors(Some(header.clone()), |block| block.next.get());
    let names: Vec<_> = walk.take(5).map(|block| block.name).collect();
    println!("The loop runs {} -> ...", names.join(" -> "));

    // Under `Rc` the blocks would now be lost for good.
    drop(header);
    let heap = Heap::current();
    println!("\nNo handle is left, but {} blocks hold each other:", heap.stats().live_nodes);
    for cycle in Inspection::of(&heap).cycles() {
        println!("{cycle}");
    }

    // The heap would get round to this by itself as it grew.
    heap.collect();
    println!("\nAfter a collection there are {}.", heap.stats().live_nodes);
}
