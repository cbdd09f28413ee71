//! The libraries that mark and sweep behind a plain smart pointer.

#[allow(non_local_definitions, reason = "its derives trip this")]
pub mod gc {
    use gc::{Finalize, Gc as Pointer, GcCell as Cell, Trace};

    derive_traced!($ Finalize);
    traced_is!(Trace);
    derived_inline!();
    owning!(Parent, parent);
    owning!(User, user, follow);
    library!(Automatic, gc::force_collect());
}

pub mod boa {
    use boa_gc::{Finalize, Gc as Pointer, GcRefCell as Cell, Trace};

    derive_traced!($ Finalize);
    traced_is!(Trace);
    derived_inline!();
    owning!(Parent, parent);
    owning!(User, user, follow);
    library!(Doubling, boa_gc::force_collect());
}
