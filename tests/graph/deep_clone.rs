//! Copies of graphs keep their shape, and share nothing with them.

use std::cell::RefCell;

use unknot::graph::{Cloner, DeepClone, NodeSet, deep_clone, dot, preorder};
use unknot::{AnyNode, Node, Operands, Operation, Trace};

/// Has edges of both kinds: fixed ones to older nodes, and changeable ones to any.
#[derive(Trace)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vertex {
    pub label: usize,
    pub fixed: Vec<Node<Vertex>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub later: RefCell<Vec<Node<Vertex>>>,
}

impl Vertex {
    pub fn new(label: usize, fixed: Vec<Node<Vertex>>) -> Node<Vertex> {
        Node::new(Vertex { label, fixed, later: RefCell::default() })
    }

    /// A graph with a node for each of `shape`'s entries, which pick its edges of each kind.
    pub fn graph(shape: &[(Vec<usize>, Vec<usize>)]) -> Node<Vertex> {
        let pick = |from: &[Node<Vertex>], picks: &[usize]| {
            Vec::from_iter(picks.iter().take(2).map(|pick| from[pick % from.len()].clone()))
        };
        let mut nodes = vec![Vertex::new(0, vec![])];
        for (fixed, _) in shape {
            nodes.push(Vertex::new(nodes.len(), pick(&nodes, fixed)));
        }
        for (node, (_, later)) in nodes.iter().zip(shape) {
            node.later.replace(pick(&nodes, later));
        }
        nodes.pop().unwrap()
    }

    pub fn chain(length: usize) -> Node<Vertex> {
        (1..length).fold(Vertex::new(0, vec![]), |next, label| Vertex::new(label, vec![next]))
    }
}

impl DeepClone for Vertex {
    fn copy(&self, cloner: &mut Cloner) -> Self {
        let fixed = self.fixed.iter().map(|node| cloner.node(node)).collect();
        Vertex { label: self.label, fixed, later: RefCell::default() }
    }

    fn link(&self, copy: &Node<Self>, cloner: &mut Cloner) {
        copy.later.replace(self.later.borrow().iter().map(|node| cloner.node(node)).collect());
    }
}

#[track_caller]
pub fn assert_separate_but_alike<T>(original: &Node<T>, copy: &Node<T>) {
    let label = |node: &AnyNode| node.downcast::<Vertex>().map_or(0, |vertex| vertex.label);
    assert_eq!(dot::subgraph([original], label), dot::subgraph([copy], label));
    let originals: NodeSet<_> = preorder([original.into()], AnyNode::edges).collect();
    assert!(preorder([copy.into()], AnyNode::edges).all(|node| !originals.contains(&node)));
}

#[test]
fn any_graph_is_copied_with_its_sharing_and_cycles() {
    fn property(shape: Vec<(Vec<usize>, Vec<usize>)>) {
        crate::under_each_collector(|_| {
            let original = Vertex::graph(&shape);
            assert_separate_but_alike(&original, &deep_clone(&original));
        });
    }
    crate::check(12, property as fn(_));
}

#[test]
fn deep_and_wide_graphs_are_copied() {
    let mut fixed = Vec::from_iter((0..20_000).map(|label| Vertex::new(label, vec![])));
    fixed.push(Vertex::chain(30_000));
    let original = Vertex::new(0, fixed);
    assert_separate_but_alike(&original, &deep_clone(&original));
}

#[test]
fn a_cycle_of_whole_cells_is_copied() {
    #[derive(Trace, Clone)]
    struct Ring(Option<Node<RefCell<Ring>>>);

    impl DeepClone for Ring {
        fn copy(&self, cloner: &mut Cloner) -> Self {
            Ring(self.0.as_ref().map(|next| cloner.node(next)))
        }
    }

    let first = Node::new(RefCell::new(Ring(None)));
    first.replace(Ring(Some(Node::new(RefCell::new(Ring(Some(first.clone())))))));
    assert_separate_but_alike(&first, &deep_clone(&first));
}

#[test]
fn operands_are_copied_and_substituted_and_the_old_use_lists_are_left_alone() {
    #[derive(Trace, Default)]
    struct Op(#[trace(operands)] Operands<Op, 2>);

    impl DeepClone for Op {
        fn copy(&self, _: &mut Cloner) -> Self {
            Op::default()
        }

        fn allocate(&self, copy: Self) -> Node<Self> {
            Node::with_operands(copy, self.operands())
        }

        fn link(&self, copy: &Node<Self>, cloner: &mut Cloner) {
            cloner.link_operands(copy);
        }
    }

    crate::under_each_collector(|_| {
        let (parameter, argument) = (Node::new(Op::default()), Node::new(Op::default()));
        let phi = Node::with_operands(Op::default(), [&parameter, &parameter]);
        phi.set_operand(1, (&phi, 3));
        let mut cloner = Cloner::new();
        cloner.substitute(&parameter, &argument);
        let copy = cloner.node(&phi);
        assert!(copy.operands().eq([(&argument, 0).into(), (&copy, 3).into()]));
        assert_eq!([&parameter, &argument, &phi, &copy].map(|op| op.use_count()), [1; 4]);
    });
}

#[test]
#[should_panic = "set one of its edges in `link`"]
fn a_cycle_followed_too_early_is_refused() {
    #[derive(Trace, Default)]
    struct Eager(unknot::Link<Eager>);

    impl DeepClone for Eager {
        fn copy(&self, cloner: &mut Cloner) -> Self {
            Eager(cloner.node(&self.0.get().unwrap()).into())
        }
    }

    let node = Node::new(Eager::default());
    node.0.set(Some(node.clone()));
    deep_clone(&node);
}
