//! `Debug` output.

use unknot::{Node, Trace};

#[derive(Trace, Debug)]
struct Fork(Node<str>, Vec<Node<Fork>>);

fn ladder(rungs: usize, width: usize) -> Node<Fork> {
    let name = Node::<str>::from("x");
    let rung = |below: Node<Fork>, _| Node::new(Fork(name.clone(), vec![below; width]));
    (0..rungs).fold(Node::new(Fork(name.clone(), Vec::new())), rung)
}

#[test]
fn a_shared_node_is_printed_once_unless_it_has_no_edges() {
    let (node, once) = (ladder(1, 2), r#"Fork("x", [Fork("x", []), <shown above>])"#);
    assert_eq!(format!("{node:?} {node:?}"), format!("{once} {once}"));
    assert!(format!("{:?}", ladder(100, 2)).len() < 100 * once.len());
}

#[test]
fn a_long_chain_is_cut_short() {
    assert_eq!(format!("{:?}", ladder(100_000, 1)).matches("Fork").count(), 256);
}
