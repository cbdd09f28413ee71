//! The shapes, for any library that has a smart pointer like `Rc`.

/// Defines `Native`, which implements `Shapes`, from what the calling module has in scope: the
/// types `Pointer`, `Cell`, `Parent` and `User`, the macro `traced!`, and the functions
/// `parent`, `user` and `follow`; also `InlineGraph` and `BREAKS_RINGS`.
macro_rules! shapes {
    () => {
        traced! { #[derive(Trace)] pub struct Tree { left: Option<Pointer<Tree>>, right: Option<Pointer<Tree>> } }
        traced! { #[derive(Trace)] pub struct Ring { number: u64, next: Cell<Option<Pointer<Ring>>> } }
        traced! {
            #[derive(Trace)]
            pub struct Family {
                parent: Cell<Option<Parent<Family>>>,
                left: Option<Pointer<Family>>,
                right: Option<Pointer<Family>>
            }
        }
        operand_graph!(VecGraph, VecOp, Vec);

        fn address<T: Traced>(node: &Pointer<T>) -> *const T {
            &raw const **node
        }

        #[derive(Default)]
        pub struct Native(std::cell::RefCell<Vec<Pointer<Family>>>);

        impl crate::workload::Shapes for Native {
            type Tree = Pointer<Tree>;
            type Family = Pointer<Family>;
            type Ring = Pointer<Ring>;

            #[inline]
            fn tree(&self, children: Option<[Self::Tree; 2]>) -> Self::Tree {
                let (left, right) = children.map(<(_, _)>::from).unzip();
                Pointer::new(Tree { left, right })
            }

            #[inline]
            fn family(&self, children: Option<[Self::Family; 2]>) -> Self::Family {
                let (left, right) = children.map(<(_, _)>::from).unzip();
                let family = Pointer::new(Family { parent: Cell::new(None), left, right });
                if let (Some(left), Some(right)) = (&family.left, &family.right) {
                    *left.parent.borrow_mut() = Some(parent(&family));
                    *right.parent.borrow_mut() = Some(parent(&family));
                }
                family
            }

            #[inline]
            fn ring(&self, number: u64, next: Option<Self::Ring>) -> Self::Ring {
                Pointer::new(Ring { number, next: Cell::new(next) })
            }

            #[inline]
            fn close(&self, last: Self::Ring, first: Self::Ring) {
                *last.next.borrow_mut() = Some(first);
                if BREAKS_RINGS {
                    *last.next.borrow_mut() = None;
                }
            }

            fn keep(&self, family: Self::Family) {
                self.0.borrow_mut().push(family);
            }

            fn touch_kept(&self) {
                drop(std::hint::black_box(self.0.borrow().clone()));
            }

            fn rewrite(&self, edges: crate::workload::Edges) {
                match edges {
                    crate::workload::Edges::Inline => crate::workload::rewrite(&InlineGraph),
                    crate::workload::Edges::Vecs => crate::workload::rewrite(&VecGraph),
                }
            }
        }
    };
}

/// Defines a `Graph` whose nodes keep their operands and users in `$list`s.
macro_rules! operand_graph {
    ($graph:ident, $op:ident, $list:ident) => {
        traced! {
            #[derive(Trace)]
            struct $op { opcode: u32, operands: Cell<$list<Pointer<$op>>>, users: Cell<$list<User<$op>>> }
        }

        struct $graph;

        impl crate::workload::Graph for $graph {
            type Op = Pointer<$op>;

            #[inline]
            fn op(&self, opcode: u32, operands: &[&Self::Op]) -> Self::Op {
                let list = operands.iter().map(|&operand| operand.clone()).collect();
                let users = Cell::new(Default::default());
                let op = Pointer::new($op { opcode, operands: Cell::new(list), users });
                operands.iter().for_each(|operand| operand.users.borrow_mut().push(user(&op)));
                op
            }

            #[inline]
            fn operand(&self, op: &Self::Op, index: usize) -> Self::Op {
                op.operands.borrow().iter().nth(index).unwrap().clone()
            }

            #[inline]
            fn replace_uses(&self, old: &Self::Op, new: &Self::Op) {
                let users = std::mem::take(&mut *old.users.borrow_mut());
                for user in users.iter().map(follow) {
                    let mut operands = user.operands.borrow_mut();
                    let used = operands.iter_mut().find(|operand| address(operand) == address(old));
                    *used.unwrap() = new.clone();
                }
                *new.users.borrow_mut() = users;
            }

            #[inline]
            fn erase(&self, op: &Self::Op) {
                for operand in std::mem::take(&mut *op.operands.borrow_mut()).iter() {
                    let mut users = operand.users.borrow_mut();
                    let index = users.iter().position(|entry| address(&follow(entry)) == address(op));
                    users.swap_remove(index.unwrap());
                }
            }
        }
    };
}

/// Back edges that own their targets.
macro_rules! owning {
    ($name:ident, $make:ident $(, $follow:ident)?) => {
        type $name<T> = Pointer<T>;

        #[inline]
        fn $make<T: Traced>(node: &Pointer<T>) -> Pointer<T> {
            node.clone()
        }
        $(
            #[inline]
            fn $follow<T: Traced>(edge: &Pointer<T>) -> &Pointer<T> {
                edge
            }
        )?
    };
}

/// Use lists of weak pointers, which spare a counting library from collecting the graph.
macro_rules! weak_users {
    ($weak:ident) => {
        type User<T> = $weak<T>;

        #[inline]
        fn user<T: Traced>(node: &Pointer<T>) -> User<T> {
            Pointer::downgrade(node)
        }

        #[inline]
        fn follow<T: Traced>(edge: &User<T>) -> Pointer<T> {
            edge.upgrade().unwrap()
        }
    };
}

/// An inline vector that a derive can trace, for libraries whose `Trace` is unsafe to implement.
macro_rules! derived_inline {
    () => {
        traced! {
            #[derive(Trace)]
            struct Inline<T> { length: usize, first: [Option<T>; 3], rest: Vec<T> }
        }

        impl<T: Traced> Default for Inline<T> {
            fn default() -> Self {
                Inline { length: 0, first: Default::default(), rest: Vec::new() }
            }
        }

        impl<T: Traced> Inline<T> {
            fn iter(&self) -> impl Iterator<Item = &T> {
                self.first.iter().flatten().chain(&self.rest)
            }

            fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
                self.first.iter_mut().flatten().chain(&mut self.rest)
            }

            fn push(&mut self, item: T) {
                match self.first.get_mut(self.length) {
                    Some(place) => *place = Some(item),
                    None => self.rest.push(item),
                }
                self.length += 1;
            }

            fn swap_remove(&mut self, index: usize) {
                self.length -= 1;
                let last = self.rest.pop().or_else(|| self.first[self.length].take());
                if let Some(place) = self.iter_mut().nth(index) {
                    *place = last.unwrap();
                }
            }
        }

        impl<T: Traced> FromIterator<T> for Inline<T> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                let mut inline = Self::default();
                items.into_iter().for_each(|item| inline.push(item));
                inline
            }
        }
    };
}

/// Defines `start`, for a library with one heap to a thread.
macro_rules! library {
    ($schedule:ident, $collect:expr) => {
        shapes!();
        operand_graph!(InlineGraph, InlineOp, Inline);

        struct Started(Native, usize);

        impl crate::libraries::Library for Started {
            fn run(&mut self, workload: crate::workload::Workload) -> usize {
                workload.run(&self.0)
            }

            fn pace(&mut self, made: usize, live: usize) {
                if crate::libraries::Schedule::$schedule.is_due(&mut self.1, made, live) {
                    self.collect();
                }
            }

            fn collect(&mut self) {
                let _ = $collect;
            }
        }

        impl Drop for Started {
            fn drop(&mut self) {
                self.0.0.take();
                let _ = $collect;
            }
        }

        pub fn start() -> Box<dyn crate::libraries::Library> {
            Box::new(Started(Native::default(), 0))
        }
    };
}

/// Defines `Traced`, for the bounds that a library puts on what its pointers hold.
macro_rules! traced_is {
    ($($bound:tt)*) => {
        pub trait Traced: $($bound)* + 'static {}
        impl<T: $($bound)* + 'static> Traced for T {}
    };
}

/// Defines `traced!` for a library that derives `Trace`, and needs the derives named here too.
macro_rules! derive_traced {
    ($d:tt $($derive:path),*) => {
        macro_rules! traced {
            (#[$d trace:meta] $d visibility:vis struct $d name:ident $d(<$d parameter:ident>)? { $d($d fields:tt)* }) => {
                #[$d trace]
                #[derive($($derive),*)]
                $d visibility struct $d name $d(<$d parameter: Traced>)? { $d($d fields)* }
            };
        }

        const BREAKS_RINGS: bool = false;
    };
}
