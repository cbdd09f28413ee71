//! The metadata graph: uniquing, replacement and resolution.

use unknot::compare::CollectorKind;
use unknot::ir::metadata::{
    Context, Field, Item, Literal, MetadataNode, NodeKind, Storage, TemporariesRemain,
};
use unknot::{Heap, Node};

use crate::support::{Result, Trial};
use crate::{check, plain_trials};

pub fn trials() -> Vec<Trial> {
    plain_trials![
        the_smallest_import_leaves_two_nodes,
        the_table_keeps_nothing_alive,
        fields_are_compared_in_any_order,
        a_cycle_that_waits_on_a_temporary_is_not_frozen,
        merges_run_down_a_long_chain,
        a_graph_is_the_same_however_it_is_built,
    ]
}

/// Runs `test` in a heap of each collector, and checks that it leaks nothing.
pub fn under_each_collector(test: impl Fn(&Heap) -> Result) -> Result {
    for kind in CollectorKind::ALL {
        let heap = kind.heap();
        heap.enter(|| test(&heap))?;
        assert_eq!(live(&heap), 0, "under {kind}");
    }
    Ok(())
}

pub fn live(heap: &Heap) -> usize {
    heap.collect();
    heap.stats().live_nodes
}

fn current(node: &Node<MetadataNode>) -> Item {
    Item::from(node).current()
}

fn number(number: u64) -> Item {
    Literal::Unsigned(number).into()
}

fn the_smallest_import_leaves_two_nodes() -> Result {
    under_each_collector(|heap| {
        let mut context = Context::new();
        let inner = context.tuple([]);
        let outer = context.tuple([current(&inner)]);
        let temporary = context.temporary();
        let imported = context.tuple([current(&temporary)]);
        assert_eq!(context.resolve_all(), Err(TemporariesRemain { count: 1 }));
        assert!(!imported.is_resolved());

        let arrived = context.tuple([]);
        context.replace(&temporary, arrived);
        assert_eq!((context.resolve_all(), current(&imported)), (Ok(()), current(&outer)));
        drop((temporary, imported));
        assert_eq!(live(heap), 2);
        Ok(())
    })
}

fn the_table_keeps_nothing_alive() -> Result {
    under_each_collector(|heap| {
        let mut context = Context::new();
        let (name, back) = (context.string("name"), context.temporary());
        let cycle = context.tuple([name, current(&back)]);
        context.replace(&back, cycle);
        context.resolve_all()?;
        drop(back);
        assert_eq!(live(heap), 0);
        Ok(())
    })
}

fn fields_are_compared_in_any_order() -> Result {
    let mut context = Context::new();
    let [line, column] = [(Some(Field::Line), number(1)), (Some(Field::Column), number(2))];
    let one = context.uniqued(NodeKind::Location, [line.clone(), column.clone()]);
    let same = context.uniqued(NodeKind::Location, [column.clone(), line.clone()]);
    let other = context.distinct(NodeKind::Location, [line, column]);
    assert!(Node::ptr_eq(&one, &same) && !Node::ptr_eq(&one, &other));
    assert_eq!((same.get(Field::Column), same.get(Field::Scope)), (number(2), Item::Null));
    Ok(())
}

fn a_cycle_that_waits_on_a_temporary_is_not_frozen() -> Result {
    under_each_collector(|_| {
        let mut context = Context::new();
        let ring = |context: &mut Context, payload: Item| {
            let back = context.temporary();
            let second = context.tuple([number(2), current(&back), payload]);
            let first = context.tuple([number(1), second.into()]);
            context.replace(&back, &first);
            context.resolve_settled();
            first
        };
        let settled = ring(&mut context, number(7));
        let late = context.temporary();
        let waiting = ring(&mut context, current(&late));
        assert!(settled.is_resolved() && !waiting.is_resolved());
        assert_eq!(context.unresolved_count(), 3);

        context.replace(&late, number(7));
        context.resolve_all()?;
        assert_eq!((waiting.storage(), current(&waiting)), (Storage::Replaced, current(&settled)));
        Ok(())
    })
}

fn merges_run_down_a_long_chain() -> Result {
    let mut context = Context::new();
    let (end, temporary) = (context.tuple([]), context.temporary());
    let [known, copy] = [&end, &temporary]
        .map(|end| (0..100_000).fold(end.clone(), |next, _| context.tuple([next.into()])));
    context.replace(&temporary, &end);
    assert_eq!((current(&copy), context.unresolved_count()), (current(&known), 0));
    Ok(())
}

/// Builds the graph in which node `i` has a label and edges, in the order of `keys`, resolving
/// what it can after each node. Few labels make for many equal nodes and symmetric cycles.
fn build(context: &mut Context, graph: &[(bool, u8, Option<u8>)], keys: &[u8]) -> Vec<Item> {
    let temporaries: Vec<_> = graph.iter().map(|_| context.temporary()).collect();
    let mut order: Vec<_> = (0..graph.len()).collect();
    order.sort_by_key(|&node| keys.get(node));
    for node in order {
        let (label, step, edge) = graph[node];
        let targets = [
            Some(node + usize::from(step % 3)),
            edge.filter(|edge| edge % 4 == 0).map(|edge| usize::from(edge / 4)),
        ];
        let edges =
            targets.into_iter().flatten().map(|target| current(&temporaries[target % graph.len()]));
        let made = context.tuple(edges.chain([number((label && step > 200).into())]));
        context.replace(&temporaries[node], made);
        if keys.get(node).is_some_and(|key| key % 2 == 0) {
            context.resolve_settled();
        }
    }
    context.resolve_all().expect("every temporary was replaced");
    temporaries.iter().map(current).collect()
}

/// Whether `made` unfolds into the same tree as `other`.
fn unfold_alike(made: &Item, other: &Item) -> bool {
    let (mut seen, mut work) =
        (std::collections::HashSet::new(), vec![(made.clone(), other.clone())]);
    while let Some(pair) = work.pop() {
        match &pair {
            (Item::Node(a), Item::Node(b))
                if a.items().len() == b.items().len() && a.is_resolved() =>
            {
                if seen.insert((Node::address(a), Node::address(b))) {
                    work.extend(a.items().zip(b.items()));
                }
            }
            (a, b) if a == b && a.node().is_none() => {}
            _ => return false,
        }
    }
    true
}

fn is_on_cycle(start: &Item) -> bool {
    let (mut seen, mut work) = (Vec::new(), vec![start.clone()]);
    while let Some(item) = work.pop() {
        let operands = item.node().into_iter().flat_map(|node| node.items());
        let new: Vec<_> = operands.filter(|operand| !seen.contains(operand)).collect();
        seen.extend(new.iter().cloned());
        work.extend(new);
    }
    seen.contains(start)
}

fn a_graph_is_the_same_however_it_is_built() -> Result {
    fn property(graph: Vec<(bool, u8, Option<u8>)>, keys: Vec<u8>) -> bool {
        let mut context = Context::new();
        let first = build(&mut context, &graph, &[]);
        let second = build(&mut context, &graph, &keys);
        let apart = build(&mut Context::new(), &graph, &keys);
        // A symmetric cycle can merge with its equal in several ways, all of them right.
        let is_symmetric = first.iter().any(|a| first.iter().any(|b| a != b && unfold_alike(a, b)));
        let merged = second.iter().all(|node| first.contains(node) || !is_on_cycle(node));
        merged
            && (is_symmetric || first == second)
            && first == build(&mut context, &graph, &[])
            && second.iter().zip(&apart).all(|(a, b)| unfold_alike(a, b))
    }
    check(1000, property as fn(_, _) -> _)
}
