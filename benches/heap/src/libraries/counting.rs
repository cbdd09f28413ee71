//! The libraries that count references.

/// For a library whose `Trace` is safe to implement: `traced!`, and a real `SmallVec`.
macro_rules! hand_traced {
    ($d:tt) => {
        macro_rules! traced {
            (#[derive(Trace)] $d visibility:vis struct $d name:ident { $d($d field:ident: $d ty:ty),* }) => {
                $d visibility struct $d name { $d($d field: $d ty),* }

                impl Trace for $d name {
                    #[inline]
                    fn trace(&self, tracer: &mut Tracer) {
                        $d(self.$d field.trace(tracer);)*
                    }

                    tracked!($d name);
                }
            };
        }

        traced_is!(Trace);

        struct Inline<T>(smallvec::SmallVec<[T; 3]>);

        impl<T: Traced> Trace for Inline<T> {
            #[inline]
            fn trace(&self, tracer: &mut Tracer) {
                self.0.iter().for_each(|item| item.trace(tracer));
            }
        }

        impl<T> Default for Inline<T> {
            fn default() -> Self {
                Inline(smallvec::SmallVec::new())
            }
        }

        impl<T> FromIterator<T> for Inline<T> {
            #[inline]
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                Inline(items.into_iter().collect())
            }
        }

        impl<T> std::ops::Deref for Inline<T> {
            type Target = smallvec::SmallVec<[T; 3]>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<T> std::ops::DerefMut for Inline<T> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        const BREAKS_RINGS: bool = false;
    };
}

/// The gcmodules need not track a type that cannot form cycles.
macro_rules! tracked {
    (Tree) => {
        fn is_type_tracked() -> bool {
            false
        }
    };
    ($other:ident) => {
        fn is_type_tracked() -> bool {
            true
        }
    };
}

pub mod gcmodule {
    use std::cell::RefCell as Cell;

    use gcmodule::{Cc as Pointer, Trace, Tracer};

    hand_traced!($);
    owning!(Parent, parent);
    owning!(User, user, follow);
    library!(Doubling, gcmodule::collect_thread_cycles());
}

pub mod jrsonnet {
    use std::cell::RefCell as Cell;

    use jrsonnet_gcmodule::{Cc as Pointer, Trace, Tracer, Weak};

    /// Its weak pointer does not implement `Trace`.
    struct User<T: Traced>(Weak<T>);

    impl<T: Traced> Trace for User<T> {}

    fn user<T: Traced>(node: &Pointer<T>) -> User<T> {
        User(node.downgrade())
    }

    fn follow<T: Traced>(edge: &User<T>) -> Pointer<T> {
        edge.0.upgrade().unwrap()
    }

    hand_traced!($);
    owning!(Parent, parent);
    library!(Doubling, jrsonnet_gcmodule::collect_thread_cycles());
}

pub mod bacon_rajan {
    use std::cell::RefCell as Cell;

    use bacon_rajan_cc::{Cc as Pointer, Trace, Tracer, Weak};

    macro_rules! tracked {
        ($any:ident) => {};
    }

    hand_traced!($);
    owning!(Parent, parent);
    weak_users!(Weak);
    library!(EachBatch, bacon_rajan_cc::collect_cycles());
}

pub mod rust_cc {
    use std::cell::RefCell as Cell;

    use rust_cc::weak::Weak;
    use rust_cc::{Cc as Pointer, Finalize, Trace};

    derive_traced!($ Finalize);
    traced_is!(Trace);
    derived_inline!();
    owning!(Parent, parent);
    weak_users!(Weak);
    library!(EachBatch, rust_cc::collect_cycles());
}

pub mod dumpster {
    use std::cell::RefCell as Cell;

    use dumpster::Trace;
    use dumpster::unsync::{Gc as Pointer, collect, set_collect_condition};

    derive_traced!($);
    traced_is!(Trace);
    derived_inline!();
    owning!(Parent, parent);
    owning!(User, user, follow);
    library!(EachBatch, (set_collect_condition(|_| false), collect()));
}

/// Parents and users are weak, and each ring is broken by hand.
pub mod rc {
    use std::cell::RefCell as Cell;
    use std::rc::{Rc as Pointer, Weak, Weak as Parent};

    macro_rules! traced {
        (#[derive(Trace)] $item:item) => {
            #[allow(dead_code, reason = "some fields are only ever dropped")]
            $item
        };
    }

    const BREAKS_RINGS: bool = true;
    type Inline<T> = smallvec::SmallVec<[T; 3]>;

    fn parent<T>(node: &Pointer<T>) -> Parent<T> {
        Pointer::downgrade(node)
    }

    traced_is!(Sized);
    weak_users!(Weak);
    library!(Automatic, ());
}
