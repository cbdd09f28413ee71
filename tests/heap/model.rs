//! Random programs against plain reachability: nothing live is freed, and all that is dead is
//! freed exactly once.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use quickcheck::{Arbitrary, Gen, QuickCheck};
use unknot::graph::preorder;
use unknot::{Budget, Heap, Node, Pacing, Trace, Weak, WeakMap};

use crate::fixtures::*;

#[derive(Trace)]
struct Item {
    number: usize,
    edges: RefCell<Vec<Node<Item>>>,
    notes: RefCell<WeakMap<Item, Node<Item>>>,
    on_drop: OnDrop,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Allocate,
    Link,
    MoveInto,
    Unlink,
    Follow,
    Note,
    Drop,
    Weaken,
    Upgrade,
    Collect,
    Slice,
    PanicInNextDestructor,
    DropHeap,
}

/// An action, and numbers that choose the handles and the heap that it applies to.
#[derive(Clone, Debug)]
struct Step(Action, [u8; 3]);

impl Arbitrary for Step {
    fn arbitrary(random: &mut Gen) -> Self {
        use Action::*;
        let common = [Allocate, Allocate, Link, Link, MoveInto, Unlink, Follow, Note, Drop, Drop];
        let rare =
            [Weaken, Upgrade, Upgrade, Collect, Slice, Slice, PanicInNextDestructor, DropHeap];
        let actions: &[_] = if u8::arbitrary(random) < 190 { &common } else { &rare };
        Step(*random.choose(actions).unwrap(), Arbitrary::arbitrary(random))
    }
}

/// The same graph in plain numbers.
#[derive(Default)]
struct Model {
    edges: Vec<Vec<usize>>,
    /// The map's owner, the key and the value.
    notes: Vec<[usize; 3]>,
    drops: Vec<usize>,
    panic_armed: bool,
}

impl Model {
    fn reachable(&self, roots: &[Node<Item>]) -> BTreeSet<usize> {
        let mut live: BTreeSet<_> = roots.iter().map(|root| root.number).collect();
        loop {
            let linked = live.iter().flat_map(|&item| &self.edges[item]);
            let noted = (self.notes.iter())
                .filter(|[owner, key, _]| live.contains(owner) && live.contains(key))
                .map(|[_, _, value]| value);
            let new: Vec<_> =
                linked.chain(noted).copied().filter(|to| !live.contains(to)).collect();
            if new.is_empty() {
                return live;
            }
            live.extend(new);
        }
    }
}

struct Program {
    new_heap: fn() -> Heap,
    heaps: Vec<Heap>,
    roots: Vec<Node<Item>>,
    weaks: Vec<(usize, Weak<Item>)>,
    model: Rc<RefCell<Model>>,
}

impl Program {
    /// A heap that collects every few nodes.
    fn eager_heap(&self) -> Heap {
        let heap = (self.new_heap)();
        heap.set_pacing(Pacing { young_bytes: 200, min_growth_bytes: 1000, ..Pacing::default() });
        heap
    }

    fn allocate(&mut self, heap: usize) {
        let model = self.model.clone();
        let number = model.borrow().edges.len();
        model.borrow_mut().edges.push(Vec::new());
        model.borrow_mut().drops.push(0);
        let on_drop = OnDrop::new(move || {
            model.borrow_mut().drops[number] += 1;
            if std::mem::take(&mut model.borrow_mut().panic_armed) {
                fail();
            }
        });
        let item = Item { number, edges: RefCell::default(), notes: RefCell::default(), on_drop };
        let node = self.heaps[heap].alloc(item);
        self.roots.push(node);
    }

    fn run(&mut self, &Step(action, choices): &Step) {
        let heap = usize::from(choices[0]) % self.heaps.len();
        if self.roots.is_empty() {
            return self.allocate(heap);
        }
        let [a, b, c] = choices.map(|choice| usize::from(choice) % self.roots.len());
        let (roots, model) = (&mut self.roots, &self.model);
        let [from, to, value] = [a, b, c].map(|index| roots[index].number);
        match action {
            Action::Allocate => self.allocate(heap),
            Action::MoveInto if a < b => {
                let moved = roots.remove(b);
                roots[a].edges.borrow_mut().push(moved);
                model.borrow_mut().edges[from].push(to);
            }
            Action::Link | Action::MoveInto => {
                roots[a].edges.borrow_mut().push(roots[b].clone());
                model.borrow_mut().edges[from].push(to);
            }
            Action::Unlink => {
                model.borrow_mut().edges[from].pop();
                roots[a].edges.borrow_mut().pop();
            }
            Action::Follow => {
                let edge = roots[a].edges.borrow().first().cloned();
                let note = roots[a].notes.borrow().get(&roots[b]).cloned();
                let expected =
                    model.borrow().notes.iter().find(|n| n[..2] == [from, to]).map(|n| n[2]);
                assert_eq!(note.as_ref().map(|note| note.number), expected);
                roots.extend(edge.into_iter().chain(note));
            }
            Action::Note => {
                let _old = roots[a].notes.borrow_mut().insert(&roots[b], roots[c].clone());
                model.borrow_mut().notes.retain(|note| note[..2] != [from, to]);
                model.borrow_mut().notes.push([from, to, value]);
            }
            Action::Drop => drop(roots.swap_remove(a)),
            Action::Weaken => self.weaks.push((from, Node::downgrade(&roots[a]))),
            Action::Upgrade => self.upgrade(),
            Action::Collect => self.collect(heap),
            Action::Slice => drop(self.heaps[heap].collect_within(Budget::Visits(b))),
            Action::PanicInNextDestructor => model.borrow_mut().panic_armed = true,
            Action::DropHeap => {
                let fresh = self.eager_heap();
                self.heaps[heap] = fresh;
            }
        }
    }

    /// Unreachable nodes may or may not be there still; any that is comes back to life. Its notes
    /// may have gone meanwhile, so the model takes it from there.
    fn upgrade(&mut self) {
        let Some((number, weak)) = self.weaks.pop() else { return };
        let was_live = self.model.borrow().reachable(&self.roots).contains(&number);
        let upgraded = weak.upgrade();
        assert!(upgraded.is_some() || !was_live);
        self.roots.extend(upgraded);
        let model = &mut *self.model.borrow_mut();
        model.notes.retain(|[owner, key, _]| model.drops[*owner] + model.drops[*key] == 0);
    }

    fn collect(&self, heap: usize) {
        self.heaps[heap].collect();
        // With a second heap, garbage there may hold nodes here.
        if self.heaps.len() > 1 {
            Heap::collect_thread();
        }
        let model = self.model.borrow();
        let live = model.reachable(&self.roots);
        assert!(
            (0..model.drops.len())
                .all(|item| model.drops[item] == usize::from(!live.contains(&item)))
        );
    }

    fn check_nothing_live_was_freed(&self) {
        let model = self.model.borrow();
        assert!(model.reachable(&self.roots).iter().all(|&item| model.drops[item] == 0));
    }
}

fn check(new_heap: fn() -> Heap, heaps: usize, steps: &[Step]) {
    let (roots, weaks, model) = Default::default();
    let mut program = Program { new_heap, heaps: Vec::new(), roots, weaks, model };
    program.heaps = (0..heaps).map(|_| program.eager_heap()).collect();
    for step in steps.iter().filter(|step| heaps > 1 || !matches!(step.0, Action::DropHeap)) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| program.run(step))) {
            assert_eq!(payload.downcast_ref(), Some(&"planned"));
        }
        program.check_nothing_live_was_freed();
    }
    program.model.borrow_mut().panic_armed = false;
    program.roots.clear();
    program.collect(0);
    program.weaks.clear();
    assert!(program.heaps.iter().all(|heap| heap.stats().live_bytes == 0));
}

thread_local! {
    /// Properties are plain functions, so the collector reaches them through here.
    static NEW_HEAP: std::cell::Cell<fn() -> Heap> = const { std::cell::Cell::new(Heap::new) };
}

under_each_collector! {
    fn random_programs_agree_with_reachability(new_heap) {
        NEW_HEAP.set(new_heap);
        let property: fn(bool, Vec<Step>) = |two, steps| check(NEW_HEAP.get(), 1 + usize::from(two), &steps);
        let random = Gen::from_size_and_seed(250, 1);
        QuickCheck::new().rng(random).tests(scaled(200) as u64).quickcheck(property);
    }

    // Too large for a trial to count in one block.
    fn large_random_graphs_agree_with_reachability(new_heap) {
        let mut random = Gen::from_size_and_seed(1, 2);
        for (size, edges) in [(3000, 3000), (3000, 4500), (2000, 8000)] {
            let heap = new_heap();
            let nodes: Vec<_> = (0..size).map(|_| heap.alloc(Vertex::default())).collect();
            let mut targets = vec![Vec::new(); size];
            for _ in 0..edges {
                let [from, to] = <[u16; 2]>::arbitrary(&mut random).map(|n| usize::from(n) % size);
                nodes[from].others.borrow_mut().push(nodes[to].clone());
                targets[from].push(to);
            }
            let weaks: Vec<_> = nodes.iter().map(Node::downgrade).collect();
            let mut roots = nodes;
            for kept in [300, 3, 0] {
                roots.truncate(kept);
                heap.collect();
                let live: BTreeSet<_> = preorder(0..kept, |&node| targets[node].clone()).collect();
                assert!((0..size).all(|node| live.contains(&node) == (weaks[node].strong_count() > 0)));
            }
        }
    }
}
