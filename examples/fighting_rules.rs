//! Rules that fight: a combine makes a shuffle out of inserts, and a lowering turns it back.
//!
//! A plain worklist goes round for ever, as LLVM's combiner did until memory ran out. The rewriter
//! notices, names the rules, and ends.

use std::fmt::Debug;
use std::hash::Hash;

use unknot::graph::rewrite::{Rewrite, Rewriter, RuleFn, Rules};
use unknot::graph::{postorder, uses};
use unknot::{Arena, Heap, Node, Operands, Operation, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Hash, Trace)]
enum Opcode {
    Vector,
    Extract,
    Insert,
    Shuffle,
    Return,
}

#[derive(Trace)]
struct Op {
    number: usize,
    opcode: Opcode,
    #[trace(operands)]
    operands: Operands<Op, 2>,
}

#[derive(Default)]
struct Dag {
    created: usize,
    root: Option<Node<Op>>,
}

fn inputs(node: &Node<Op>) -> Vec<Node<Op>> {
    node.operands().map(|operand| operand.node).collect()
}

impl Dag {
    /// `return shuffle(a, b)`, which takes its first lane from `b`.
    fn new() -> Self {
        let mut dag = Dag::default();
        let vectors = [(); 2].map(|()| dag.make(Opcode::Vector, []));
        let shuffle = dag.make(Opcode::Shuffle, vectors);
        dag.root = Some(dag.make(Opcode::Return, [shuffle]));
        dag
    }

    fn make<const N: usize>(&mut self, opcode: Opcode, operands: [Node<Op>; N]) -> Node<Op> {
        self.created += 1;
        Node::with_operands(
            Op { number: self.created - 1, opcode, operands: Operands::new() },
            operands,
        )
    }

    fn result(&self) -> Node<Op> {
        self.root.as_ref().expect("it is built").operand(0).node
    }
}

fn lower_shuffle(dag: &mut Dag, shuffle: &Node<Op>) -> Option<Node<Op>> {
    let lane = dag.make(Opcode::Extract, [shuffle.operand(1).node]);
    Some(dag.make(Opcode::Insert, [shuffle.operand(0).node, lane]))
}

fn build_shuffle(dag: &mut Dag, insert: &Node<Op>) -> Option<Node<Op>> {
    let lane = Some(insert.operand(1).node).filter(|lane| lane.opcode == Opcode::Extract)?;
    Some(dag.make(Opcode::Shuffle, [insert.operand(0).node, lane.operand(0).node]))
}

impl Rewrite for Dag {
    type Node = Node<Op>;
    type Replacement = Node<Op>;

    fn for_each_node(&self, mut visit: impl FnMut(&Node<Op>)) {
        postorder(self.root.clone(), inputs).for_each(|node| visit(&node));
    }

    fn for_each_operand(&self, node: &Node<Op>, visit: impl FnMut(&Node<Op>)) {
        inputs(node).iter().for_each(visit);
    }

    fn kind(&self, node: &Node<Op>) -> usize {
        node.opcode as usize
    }

    fn label(&self, node: &Node<Op>) -> impl Hash + Debug {
        node.opcode
    }

    fn number(&self, node: &Node<Op>) -> usize {
        node.number
    }

    fn next_number(&self) -> usize {
        self.created
    }

    fn is_erased(&self, node: &Node<Op>) -> bool {
        Node::is_erased(node)
    }

    fn replace(&mut self, old: &Node<Op>, new: Node<Op>, revisit: &mut Vec<Node<Op>>) {
        revisit.push(new.clone());
        uses::replace_node(old, &new, |user, _| revisit.push(user.clone()));
        uses::erase_unused(old, "combine", |_| true);
    }
}

fn main() {
    println!("Applying the rules blindly, and giving up after 10,000 rounds:");
    for heap in [Heap::with_collector(Arena::default()), Heap::new()] {
        heap.enter(|| {
            let mut dag = Dag::new();
            for rule in [lower_shuffle, build_shuffle].repeat(10_000) {
                let old = dag.result();
                let new = rule(&mut dag, &old).expect("each rule undoes the other");
                dag.replace(&old, new, &mut Vec::new());
            }
            println!(
                "  under `{}`, {} nodes are in memory",
                heap.collector_name(),
                heap.stats().live_nodes
            );
        });
    }

    let mut rules = Rules::<RuleFn<Dag>>::new();
    rules.add("build-shuffle", [Opcode::Insert as usize], build_shuffle);
    rules.require("lower-shuffle", [Opcode::Shuffle as usize], lower_shuffle);
    let mut dag = Dag::new();
    let report = Rewriter::new().run(&mut dag, &rules);
    println!("\nThe rewriter ends after {} rewrites, and reports:", report.rewrites);
    report.fights.iter().for_each(|fight| println!("  {fight}"));
    println!("The lowering is required, so it has the last word: {:?}.", dag.result().opcode);
}
