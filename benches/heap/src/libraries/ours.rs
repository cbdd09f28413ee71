//! Unknot, with default settings. Its nodes have the same `RefCell` fields as the peers'.

use std::cell::RefCell as Cell;

use unknot::graph::uses;
use unknot::{Arena, Heap, Node as Pointer, Operands, Operation, Trace, Tracing, Weak};

use super::{Library, Schedule};
use crate::workload::{Graph, Workload};

derive_traced!($);
traced_is!(Trace);
owning!(Parent, parent);
weak_users!(Weak);
shapes!();

#[derive(Trace)]
struct Op {
    opcode: u32,
    #[trace(operands)]
    operands: Operands<Op, 3>,
}

struct InlineGraph;

impl Graph for InlineGraph {
    type Op = Pointer<Op>;

    #[inline]
    fn op(&self, opcode: u32, operands: &[&Self::Op]) -> Self::Op {
        Pointer::with_operands(Op { opcode, operands: Operands::new() }, operands.iter().copied())
    }

    #[inline]
    fn operand(&self, op: &Self::Op, index: usize) -> Self::Op {
        op.operand(index).node
    }

    #[inline]
    fn replace_uses(&self, old: &Self::Op, new: &Self::Op) {
        old.replace_all_uses_with(new);
    }

    #[inline]
    fn erase(&self, op: &Self::Op) {
        uses::erase(op, "commute", drop);
    }
}

struct Started {
    kept: Native,
    heap: Heap,
    schedule: Schedule,
    debt: usize,
}

impl Library for Started {
    fn run(&mut self, workload: Workload) -> usize {
        self.heap.enter(|| workload.run(&self.kept))
    }

    fn pace(&mut self, made: usize, live: usize) {
        if self.schedule.is_due(&mut self.debt, made, live) {
            self.collect();
        }
    }

    fn collect(&mut self) {
        self.heap.collect();
    }
}

fn start(heap: Heap, schedule: Schedule) -> Box<dyn Library> {
    Box::new(Started { kept: Native::default(), heap, schedule, debt: 0 })
}

pub fn cycle() -> Box<dyn Library> {
    start(Heap::new(), Schedule::Automatic)
}

pub fn tracing() -> Box<dyn Library> {
    start(Heap::with_collector(Tracing::default()), Schedule::Automatic)
}

pub fn arena() -> Box<dyn Library> {
    start(Heap::with_collector(Arena::default()), Schedule::Doubling)
}
