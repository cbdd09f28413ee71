//! Operands, use lists and erasure.

use std::cell::RefCell;
use std::rc::Rc;

use quickcheck::{Gen, QuickCheck};
use unknot::graph::uses::{self, Step};
use unknot::{Heap, Node, Operand, Operands, Operation, Reading, Trace};

use crate::fixtures::*;

#[derive(Trace, Default)]
struct Op {
    number: usize,
    on_drop: OnDrop,
    #[trace(operands)]
    operands: Operands<Op, 2>,
}

fn op<const N: usize>(heap: &Heap, number: usize, operands: [&Node<Op>; N]) -> Node<Op> {
    heap.alloc_with_operands(Op { number, ..Op::default() }, operands)
}

fn users(node: &Op) -> Vec<(usize, usize, u16)> {
    node.uses().map(|entry| (entry.user.number, entry.index, entry.port)).collect()
}

/// Applies random edits to a graph and to a table of each node's operands, and compares them.
fn edits_match_a_table(edits: Vec<(u8, u8, u8, Vec<u8>)>) {
    let heap = Heap::new();
    let mut nodes = vec![op(&heap, 0, [])];
    let mut table: Vec<Vec<(usize, u16)>> = vec![Vec::new()];
    for (action, a, b, choices) in edits {
        let pick =
            |choice: u8| (nodes[usize::from(choice) % nodes.len()].clone(), u16::from(choice >> 7));
        let ((from, from_port), (to, to_port)) = (pick(a), pick(b));
        let mut replace = |new: &dyn Fn(u16) -> Option<u16>| {
            let others = table.iter_mut().enumerate().filter(|(user, _)| *user != to.number);
            for operand in others.flat_map(|(_, operands)| operands).filter(|o| o.0 == from.number)
            {
                *operand = new(operand.1).map_or(*operand, |port| (to.number, port));
            }
        };
        match action % 8 {
            0 => {
                from.replace_all_uses_with(&to);
                replace(&Some);
            }
            1 => {
                uses::replace_node(&from, &to, |_, _| ());
                replace(&Some);
            }
            2 => {
                uses::replace_port(&(&from, from_port).into(), &(&to, to_port).into(), |_, _| ());
                replace(&|port| (port == from_port).then_some(to_port));
            }
            3 if from.operand_count() > 0 => {
                from.set_operand(0, (&to, to_port));
                table[from.number][0] = (to.number, to_port);
            }
            4 if from.is_unused() && nodes.len() > 1 => {
                uses::erase(&from, "test", drop);
                table[from.number].clear();
                nodes.retain(|node| node.number != from.number);
            }
            _ => {
                let operands: Vec<_> = choices.into_iter().map(pick).collect();
                let value = Op { number: table.len(), ..Op::default() };
                table.push(operands.iter().map(|(node, port)| (node.number, *port)).collect());
                nodes.push(heap.alloc_with_operands(value, operands));
            }
        }
    }
    for node in &nodes {
        assert!(node.operands().map(|o| (o.node.number, o.port)).eq(table[node.number].clone()));
        let mut found = users(node);
        found.sort_unstable();
        let all = table.iter().enumerate().flat_map(|(user, operands)| {
            operands.iter().enumerate().map(move |(index, operand)| (user, index, *operand))
        });
        let expected = all.filter(|entry| entry.2.0 == node.number).map(|e| (e.0, e.1, e.2.1));
        assert!(expected.eq(found.iter().copied()) && node.use_count() == found.len());
    }
    drop(nodes);
    assert_eq!(live_after_collecting(&heap), 0);
}

#[test]
fn random_edits_keep_use_lists_right() {
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(30, 1)).tests(scaled(300) as u64);
    check.quickcheck(edits_match_a_table as fn(_));
}

under_each_collector! {
    fn uses_come_most_recent_first(new_heap) {
        let heap = new_heap();
        let x = op(&heap, 0, []);
        let (pair, wide) = (op(&heap, 1, [&x, &x]), op(&heap, 2, [&x, &x, &x]));
        pair.set_operand(0, (&x, 7));
        assert_eq!(users(&x), [(1, 0, 7), (2, 2, 0), (2, 1, 0), (2, 0, 0), (1, 1, 0)]);
        assert_eq!((x.port_use_count(0, 2), x.port_use_count(7, 2)), (2, 1));
        assert!(wide.operand(2) == Operand::from(&x) && wide.is_unused());
    }

    fn the_observer_may_merge_a_user_into_another(new_heap) {
        let heap = new_heap();
        let (x, y) = (op(&heap, 0, []), op(&heap, 1, []));
        let (of_x, of_y) = (op(&heap, 2, [&x, &x]), op(&heap, 3, [&y, &y]));
        let top = op(&heap, 4, [&of_x, &x]);
        let mut log = Vec::new();
        uses::replace_node(&x, &y, |user, step| {
            log.push((user.number, step));
            if step == Step::After && user.number == 2 {
                user.replace_all_uses_with(&of_y);
                uses::erase(user, "merge", drop);
            }
        });
        assert_eq!(log, [(4, Step::Before), (4, Step::After), (2, Step::Before), (2, Step::After)]);
        assert!(top.operands().map(|operand| operand.node.number).eq([3, 1]) && x.is_unused());
    }

    fn erasing_cascades_at_once_without_recursion(new_heap) {
        let heap = new_heap();
        let entry = op(&heap, 0, []);
        let top = (1..scaled(50_000)).fold(entry.clone(), |below, n| op(&heap, n, [&below, &below]));
        uses::erase_unused(&top, "sweep", |node| node.number != 0);
        assert!(entry.is_unused() && !Node::is_erased(&entry));
    }

    fn using_an_erased_node_names_its_type_and_pass(new_heap) {
        let heap = new_heap();
        let x = heap.alloc(Op::default());
        let user = op(&heap, 1, [&x]);
        assert!(panic_message(|| uses::erase(&x, "early", drop)).contains("still has 1 uses"));
        uses::erase_all(&[x.clone(), user.clone()], "dce");
        let other = op(&heap, 2, [&op(&heap, 3, [])]);
        for message in [
            panic_message(|| user.operand(0)),
            panic_message(|| x.operand_count()),
            panic_message(|| op(&heap, 4, [&x])),
            panic_message(|| other.set_operand(0, &x)),
            panic_message(|| uses::erase(&x, "again", drop)),
        ] {
            assert_eq!(message, "this `heap::uses::Op` was erased by `dce`");
        }
    }

    fn a_node_with_operands_cannot_be_moved(new_heap) {
        let heap = new_heap();
        let mut user = op(&heap, 1, [&op(&heap, 0, [])]);
        assert!(Node::get_mut(&mut user).is_none() && Node::try_unwrap(user).is_err());
    }

    fn a_destructor_never_meets_a_dying_user(new_heap) {
        let (heap, seen) = (new_heap(), Rc::new(RefCell::new(Vec::new())));
        let x = op(&heap, 0, []);
        let _kept = op(&heap, 1, [&x]);
        for cyclic in [false, true] {
            let (target, seen) = (x.clone(), seen.clone());
            let on_drop = OnDrop::new(move || seen.borrow_mut().extend(users(&target)));
            let user = heap.alloc_with_operands(Op { on_drop, ..Op::default() }, [&x, &x, &x]);
            if cyclic {
                user.set_operand(1, &user);
            }
            drop(user);
            heap.collect();
        }
        assert_eq!((seen.take(), x.use_count()), (vec![(1, 0, 0); 2], 1));
    }

    fn a_peeked_operand_outlasts_its_replacement(new_heap) {
        let heap = new_heap();
        let user = op(&heap, 2, [&op(&heap, 1, [])]);
        let reading = Reading::begin();
        let peeked = user.peek_operand(0, &reading);
        peeked.replace_all_uses_with(&op(&heap, 3, []));
        assert_eq!((live_after_collecting(&heap), peeked.number), (3, 1));
        drop(reading);
        assert_eq!(live_after_collecting(&heap), 2);
    }
}

#[test]
fn ports_of_one_node_are_changed_once_though_their_uses_lie_apart() {
    let heap = Heap::new();
    let source = op(&heap, 0, []);
    let (twice, _between) = (op(&heap, 1, [&source, &source]), op(&heap, 2, [&source]));
    twice.set_operand(0, (&source, 0));
    uses::replace_uses(&source, |port| Some((&source, port + 1).into()), |_, _| {});
    assert_eq!(Vec::from_iter(source.uses().map(|it| it.port)), [1, 1, 1]);
}
