//! Ordered lists, and the life of an item.

use quickcheck::{Gen, QuickCheck};
use unknot::graph::list::{self, Links, List, Listed};
use unknot::graph::uses;
use unknot::{Heap, Node, Operands, Operation, Parcel, Portable, Reading, Trace};

use crate::fixtures::*;

type Block = Node<Code>;

#[derive(Trace, Portable, Default)]
struct Code(List<Instruction>);

#[derive(Trace, Portable, Default)]
struct Instruction {
    number: usize,
    links: Links<Instruction>,
    #[trace(operands)]
    operands: Operands<Instruction, 1>,
}

impl Listed for Instruction {
    type Parent = Code;

    fn links(&self) -> &Links<Self> {
        &self.links
    }

    fn list(code: &Code) -> &List<Self> {
        &code.0
    }

    fn erase(item: &Node<Self>, pass: &'static str) {
        uses::erase(item, pass, drop);
    }
}

fn instruction(heap: &Heap, number: usize) -> Node<Instruction> {
    heap.alloc(Instruction { number, ..Instruction::default() })
}

fn block(heap: &Heap, length: usize) -> Block {
    let block = heap.alloc(Code::default());
    (0..length).for_each(|number| list::push_back(&block, instruction(heap, number)));
    block
}

fn numbers(block: &Block) -> Vec<usize> {
    let numbers: Vec<_> = block.0.peek_all(&Reading::begin()).map(|item| item.number).collect();
    assert!(block.0.iter().rev().map(|item| item.number).eq(numbers.iter().rev().copied()));
    assert!(block.0.len() == numbers.len() && block.0.iter().all(|item| block.0.contains(&item)));
    numbers
}

fn edits_match_vectors(edits: Vec<(u8, bool, u8)>) {
    let heap = Heap::new();
    let (blocks, mut vectors) = ([block(&heap, 0), block(&heap, 0)], [Vec::new(), Vec::new()]);
    for (number, (action, side, choice)) in edits.into_iter().enumerate() {
        let (here, there) = (usize::from(side), usize::from(!side));
        let at = usize::from(choice) % vectors[here].len().max(1);
        let (new, anchor) = (instruction(&heap, number), blocks[here].0.iter().nth(at));
        match (action % 7, &anchor) {
            (0, Some(anchor)) => {
                list::insert_before(anchor, new);
                vectors[here].insert(at, number);
            }
            (1, Some(anchor)) => {
                list::insert_after(anchor, new);
                vectors[here].insert(at + 1, number);
            }
            (2, Some(anchor)) => {
                list::erase(anchor, "test");
                vectors[here].remove(at);
            }
            (3, Some(anchor)) => {
                list::push_back(&blocks[there], list::unlink(anchor, "test"));
                let moved = vectors[here].remove(at);
                vectors[there].push(moved);
            }
            (4, Some(anchor)) => {
                list::split_off(anchor, &blocks[there]);
                let tail = vectors[here].split_off(at);
                vectors[there].extend(tail);
            }
            _ => {
                list::push_front(&blocks[here], new);
                vectors[here].insert(0, number);
            }
        }
    }
    assert_eq!(blocks.each_ref().map(numbers), vectors);
    drop(blocks);
    assert_eq!(live_after_collecting(&heap), 0);
}

#[test]
fn random_edits_keep_lists_right() {
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(60, 1)).tests(scaled(300) as u64);
    check.quickcheck(edits_match_vectors as fn(_));
}

under_each_collector! {
    fn iteration_survives_removing_the_current_or_the_next_item(new_heap) {
        let block = block(&new_heap(), 7);
        let mut visited = Vec::new();
        for item in &block.0 {
            visited.push(item.number);
            match item.number {
                0 | 1 => list::erase(&item, "test"),
                2 | 5 => list::erase(&item.next().unwrap(), "test"),
                _ => {}
            }
        }
        assert_eq!((visited, numbers(&block)), (vec![0, 1, 2, 4, 5], vec![2, 4, 5]));
    }

    fn lists_and_use_lists_move_between_threads(new_heap) {
        let heap = new_heap();
        let block = block(&heap, 2);
        list::push_back(&block, heap.alloc_with_operands(Instruction::default(), block.0.last()));
        let parcel = Parcel::pack(heap, block).unwrap();
        let count_uses = || parcel.open().1.0.iter().map(|item| item.uses().count()).collect();
        let counts: Vec<_> = std::thread::spawn(count_uses).join().unwrap();
        assert_eq!(counts, [0, 1, 0]);
    }

    fn a_detached_item_is_counted_until_it_is_dropped_and_erased(new_heap) {
        let heap = new_heap();
        let block = block(&heap, 1);
        let definition = block.0.first().unwrap();
        let user = heap.alloc_with_operands(Instruction::default(), [&definition]);
        list::push_back(&block, &user);
        assert!(panic_message(|| list::push_back(&block, &user)).contains("in a list already"));

        let detached = list::unlink(&user, "expand");
        assert_eq!((block.0.detached_count(), definition.use_count()), (1, 1));
        assert!(panic_message(|| list::push_back(&block, &user)).contains("owned by a `Detached`"));
        drop(detached);
        assert_eq!((block.0.detached_count(), definition.use_count()), (0, 0));
        assert!(panic_message(|| list::push_back(&block, &user)).ends_with("erased by `expand`"));
    }
}
