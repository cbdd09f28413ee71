//! Trial deletion (Bacon and Rajan, 2001), step by step.
//!
//! This is how `Cycle` tells a dead cycle from a live one without knowing any roots. The collector
//! here does the same on a snapshot, and prints each step.

use std::cell::RefCell;

use unknot::graph::preorder;
use unknot::{CollectError, Collection, Collector, Heap, Node, Policy, Trace};

#[derive(Trace)]
struct Vertex {
    name: char,
    edges: RefCell<Vec<Node<Vertex>>>,
}

#[derive(Default)]
struct Narrator {
    /// Dropping the heap collects once more, which needs no commentary.
    has_spoken: bool,
}

impl Collector for Narrator {
    fn name(&self) -> &'static str {
        "narrator"
    }

    fn policy(&self) -> Policy {
        Policy::COUNTING // free at zero, and remember the nodes whose count fell
    }

    fn collect(&mut self, collection: &mut Collection) -> Result<(), CollectError> {
        if std::mem::replace(&mut self.has_spoken, true) {
            collection.try_candidates(); // the same steps, as `Cycle` takes them
            return Ok(());
        }
        let graph = collection.snapshot();
        let name =
            |node| graph.node(node).and_then(|n| n.downcast::<Vertex>()).map_or('?', |v| v.name);
        let show = |step: &str, nodes: &[usize], counts: &[usize]| {
            let mut nodes: Vec<_> =
                nodes.iter().map(|&n| format!("{}={}", name(n), counts[n])).collect();
            nodes.sort();
            println!("{step}\n     {}", nodes.join(" "));
        };
        let reachable =
            |from: Vec<usize>| Vec::from_iter(preorder(from, |&node| graph.edges(node)));
        let mut counts: Vec<_> = (0..graph.len()).map(|node| graph.count(node)).collect();

        let candidates: Vec<_> =
            (0..graph.len()).filter(|&node| graph.is_candidate(node)).collect();
        show(
            "1. These counts fell, but not to zero, so a cycle may be cut off:",
            &candidates,
            &counts,
        );

        let mut on_trial = reachable(candidates);
        show("2. All that they reach goes on trial:", &on_trial, &counts);

        on_trial.iter().flat_map(|&node| graph.edges(node)).for_each(|target| counts[target] -= 1);
        show(
            "3. Take away the edges among them. What is left comes from outside:",
            &on_trial,
            &counts,
        );

        let live = reachable(on_trial.iter().copied().filter(|&node| counts[node] > 0).collect());
        live.iter().flat_map(|&node| graph.edges(node)).for_each(|target| counts[target] += 1);
        show("4. Those are live, as is all that they reach. Put their edges back:", &live, &counts);

        on_trial.retain(|&node| counts[node] == 0);
        show("5. The rest are held only by each other, and are freed:", &on_trial, &counts);
        collection.free(&graph, on_trial)?;
        Ok(())
    }
}

fn main() {
    let heap = Heap::with_collector(Narrator::default());
    let vertex = |name, edges| heap.alloc(Vertex { name, edges: RefCell::new(edges) });
    let (a, d) = (vertex('a', vec![]), vertex('d', vec![]));
    let c = vertex('c', vec![d.clone()]);
    d.edges.borrow_mut().push(c.clone());
    a.edges.borrow_mut().push(vertex('b', vec![a.clone(), c]));
    let _e = vertex('e', vec![d]);

    println!("a <-> b -> c <-> d <- e, and the program lets go of a but keeps e.\n");
    drop(a);
    heap.collect();
    println!("\n{} nodes are left, and e was never on trial.", heap.stats().live_nodes);
}
