//! `gc-arena`, whose pointers carry a lifetime.

use std::marker::PhantomData;

use gc_arena::arena::CollectionPhase;
use gc_arena::barrier::unlock;
use gc_arena::{Arena, Collect, Gc, GcRefLock, Lock, Mutation, RefLock, Rootable};
use smallvec::SmallVec;

use super::Library;
use crate::workload::{Edges, Graph, Shapes, Workload, rewrite};

#[derive(Collect)]
#[collect(no_drop)]
struct Tree<'gc>(Option<[Gc<'gc, Tree<'gc>>; 2]>);

#[derive(Collect)]
#[collect(no_drop)]
struct Family<'gc> {
    parent: Lock<Option<Gc<'gc, Family<'gc>>>>,
    children: Option<[Gc<'gc, Family<'gc>>; 2]>,
}

#[derive(Collect)]
#[collect(no_drop)]
struct Ring<'gc> {
    number: u64,
    next: Lock<Option<Gc<'gc, Ring<'gc>>>>,
}

type Kept<'gc> = GcRefLock<'gc, Vec<Gc<'gc, Family<'gc>>>>;

struct Native<'gc>(&'gc Mutation<'gc>, Kept<'gc>);

impl<'gc> Shapes for Native<'gc> {
    type Tree = Gc<'gc, Tree<'gc>>;
    type Family = Gc<'gc, Family<'gc>>;
    type Ring = Gc<'gc, Ring<'gc>>;

    #[inline]
    fn tree(&self, children: Option<[Self::Tree; 2]>) -> Self::Tree {
        Gc::new(self.0, Tree(children))
    }

    #[inline]
    fn family(&self, children: Option<[Self::Family; 2]>) -> Self::Family {
        let family = Gc::new(self.0, Family { parent: Lock::new(None), children });
        for &child in children.iter().flatten() {
            unlock!(Gc::write(self.0, child), Family, parent).set(Some(family));
        }
        family
    }

    #[inline]
    fn ring(&self, number: u64, next: Option<Self::Ring>) -> Self::Ring {
        Gc::new(self.0, Ring { number, next: Lock::new(next) })
    }

    #[inline]
    fn close(&self, last: Self::Ring, first: Self::Ring) {
        unlock!(Gc::write(self.0, last), Ring, next).set(Some(first));
    }

    fn keep(&self, family: Self::Family) {
        self.1.borrow_mut(self.0).push(family);
    }

    fn rewrite(&self, edges: Edges) {
        match edges {
            Edges::Inline => rewrite(&Ops::<InlineOp>(self.0, PhantomData)),
            Edges::Vecs => rewrite(&Ops::<VecOp>(self.0, PhantomData)),
        }
    }
}

type Inline<T> = SmallVec<[T; 3]>;

struct Ops<'gc, Op>(&'gc Mutation<'gc>, PhantomData<Op>);

macro_rules! locked_graph {
    ($op:ident, $list:ident) => {
        #[derive(Collect)]
        #[collect(no_drop)]
        struct $op<'gc> {
            opcode: u32,
            operands: $list<GcRefLock<'gc, $op<'gc>>>,
            users: $list<GcRefLock<'gc, $op<'gc>>>,
        }

        impl<'gc> Graph for Ops<'gc, $op<'gc>> {
            type Op = GcRefLock<'gc, $op<'gc>>;

            #[inline]
            fn op(&self, opcode: u32, operands: &[&Self::Op]) -> Self::Op {
                let list = operands.iter().map(|&&operand| operand).collect();
                let op = $op { opcode, operands: list, users: Default::default() };
                let op = Gc::new(self.0, RefLock::new(op));
                operands.iter().for_each(|operand| operand.borrow_mut(self.0).users.push(op));
                op
            }

            #[inline]
            fn operand(&self, op: &Self::Op, index: usize) -> Self::Op {
                op.borrow().operands[index]
            }

            #[inline]
            fn replace_uses(&self, old: &Self::Op, new: &Self::Op) {
                let users = std::mem::take(&mut old.borrow_mut(self.0).users);
                for user in &users {
                    let operands = &mut user.borrow_mut(self.0).operands;
                    *operands.iter_mut().find(|used| Gc::ptr_eq(**used, *old)).unwrap() = *new;
                }
                new.borrow_mut(self.0).users = users;
            }

            #[inline]
            fn erase(&self, op: &Self::Op) {
                for operand in std::mem::take(&mut op.borrow_mut(self.0).operands) {
                    let users = &mut operand.borrow_mut(self.0).users;
                    let index = users.iter().position(|user| Gc::ptr_eq(*user, *op));
                    users.swap_remove(index.unwrap());
                }
            }
        }
    };
}

locked_graph!(InlineOp, Inline);
locked_graph!(VecOp, Vec);

struct Started(Arena<Rootable![Kept<'_>]>);

impl Library for Started {
    fn run(&mut self, workload: Workload) -> usize {
        self.0.mutate(|mutation, kept| workload.run(&Native(mutation, *kept)))
    }

    /// Sweeping at once is its fastest way with few live nodes, and its own pacing with many.
    fn pace(&mut self, made: usize, live: usize) {
        if made >= live { self.0.finish_cycle() } else { self.0.collect_debt() }
    }

    fn collect(&mut self) {
        if self.0.collection_phase() != CollectionPhase::Sleeping {
            self.0.finish_cycle();
        }
        self.0.finish_cycle();
    }
}

pub fn start() -> Box<dyn Library> {
    Box::new(Started(Arena::new(|mutation| Gc::new(mutation, RefLock::default()))))
}
