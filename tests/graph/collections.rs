//! Maps and sets of nodes.

use std::cell::RefCell;

use unknot::graph::{NodeMap, NodeSet};
use unknot::{Node, Trace};

#[test]
fn a_map_behaves_as_a_list_of_pairs_in_order_of_insertion() {
    fn property(steps: Vec<(u8, u8)>) {
        // Equal values, so that only identity tells the nodes apart.
        let nodes = [(); 12].map(|()| Node::new(0));
        let (mut map, mut model) = (NodeMap::new(), Vec::<(usize, u8)>::new());
        for (action, value) in steps {
            let key = usize::from(value) % nodes.len();
            let (node, position) = (&nodes[key], model.iter().position(|entry| entry.0 == key));
            assert_eq!(map.get(node), position.map(|position| &model[position].1));
            match (action % 8, position) {
                (0, _) => {
                    assert_eq!(map.pop().map(|entry| entry.1), model.pop().map(|entry| entry.1))
                }
                (1, _) => {
                    map.retain(|_, value| *value % 3 > 0);
                    model.retain(|(_, value)| value % 3 > 0);
                }
                (2 | 3, _) => assert_eq!(map.remove(node), position.map(|at| model.remove(at).1)),
                (_, Some(position)) => {
                    let old = std::mem::replace(&mut model[position].1, action);
                    assert_eq!(map.insert(node.clone(), action), Some(old));
                }
                (_, None) => {
                    map.get_or_insert_with(node, || action);
                    model.push((key, action));
                }
            }
            let entries = map.iter().map(|(node, &value)| (Node::address(node), value));
            assert!(entries.eq(model.iter().map(|&(key, v)| (Node::address(&nodes[key]), v))));
            assert_eq!(map.len(), model.len());
        }
    }
    crate::check(100, property as fn(_));
}

#[test]
fn a_cycle_through_a_set_is_collected() {
    #[derive(Trace, Default)]
    struct Block {
        successors: RefCell<NodeSet<Node<Block>>>,
    }

    crate::under_each_collector(|heap| {
        let block = Node::new(Block::default());
        assert!(block.successors.borrow_mut().insert(block.clone()));
        assert!(!block.successors.borrow_mut().insert(block.clone()));
        drop(block);
        heap.collect();
        assert_eq!(heap.stats().live_nodes, 0);
    });
}
