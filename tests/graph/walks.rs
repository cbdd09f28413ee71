//! Walks and strongly connected components, against their definitions.

use unknot::graph::{Components, breadth_first, postorder, preorder};
use unknot::{AnyNode, Link, Node, Trace};

const COUNT: usize = 10;

fn adjacency(edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); COUNT];
    edges.iter().for_each(|(from, to)| successors[from % COUNT].push(to % COUNT));
    successors
}

#[test]
fn depth_first_walks_agree_with_recursion() {
    fn visit(node: usize, graph: &[Vec<usize>], before: &mut Vec<usize>, after: &mut Vec<usize>) {
        if !before.contains(&node) {
            before.push(node);
            graph[node].iter().for_each(|&next| visit(next, graph, before, after));
            after.push(node);
        }
    }
    fn property(edges: Vec<(usize, usize)>) {
        let (graph, roots) = (adjacency(&edges), [3, 0, 3]);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        roots.iter().for_each(|&root| visit(root, &graph, &mut before, &mut after));
        assert!(preorder(roots, |&node| graph[node].clone()).eq(before));
        assert!(postorder(roots, |&node| graph[node].clone()).eq(after));
    }
    crate::check(25, property as fn(_));
}

#[test]
fn breadth_first_goes_level_by_level() {
    let graph = adjacency(&[(0, 1), (0, 2), (1, 3), (2, 0), (2, 4), (3, 4)]);
    assert!(breadth_first([0, 0], |&node: &usize| graph[node].clone()).eq(0..5));
}

#[test]
fn components_are_the_nodes_that_reach_each_other() {
    fn property(edges: Vec<(usize, usize)>) {
        let graph = adjacency(&edges);
        let mut reaches = [[false; COUNT]; COUNT];
        edges.iter().for_each(|(from, to)| reaches[from % COUNT][to % COUNT] = true);
        let pairs = || (0..COUNT).flat_map(|a| (0..COUNT).map(move |b| (a, b)));
        for via in 0..COUNT {
            pairs().for_each(|(a, b)| reaches[a][b] |= reaches[a][via] && reaches[via][b]);
        }
        let components = Components::of(0..COUNT, |&node| graph[node].clone());
        assert_eq!(components.iter().flatten().count(), COUNT);
        let place = |node| components.iter().position(|nodes| nodes.contains(&node)).unwrap();
        for (a, b) in pairs() {
            assert_eq!(place(a) == place(b), a == b || reaches[a][b] && reaches[b][a]);
            assert!(!reaches[a][b] || place(b) <= place(a));
            assert_eq!(components.cycles().any(|cycle| cycle.contains(&a)), reaches[a][a]);
        }
    }
    crate::check(25, property as fn(_));
}

#[test]
fn a_long_ring_needs_no_stack() {
    #[derive(Trace, Default)]
    struct Cell(Link<Cell>);

    let last = Node::new(Cell::default());
    let first = (1..100_000).fold(last.clone(), |next, _| Node::new(Cell(next.into())));
    last.0.set(Some(first.clone()));
    let roots = || [AnyNode::from(&first)];
    assert_eq!(postorder(roots(), AnyNode::edges).next(), Some(last.into()));
    let components = Components::of(roots(), AnyNode::edges);
    assert!(components.cycles().map(<[_]>::len).eq([100_000]));
}
