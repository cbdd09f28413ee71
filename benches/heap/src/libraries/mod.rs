//! Each library, used natively.

#[macro_use]
mod pointer;

mod arenas;
mod counting;
mod gc_arena;
mod ours;
mod tracing;

use crate::workload::Workload;

/// One library's heap.
pub trait Library {
    /// Whether the library can run `workload` at all.
    fn supports(&self, _workload: Workload) -> bool {
        true
    }

    /// Runs one batch of `workload`, and returns how many nodes it made.
    fn run(&mut self, workload: Workload) -> usize;

    /// Gives the library its chance to free garbage, `made` nodes after the last. `live` nodes are
    /// being kept.
    fn pace(&mut self, made: usize, live: usize);

    /// Frees all garbage.
    fn collect(&mut self);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours,
    Peer,
    /// Collects no cycles, and so shows only what memory management costs at the least.
    Floor,
}

pub struct Entry {
    pub name: &'static str,
    pub role: Role,
    pub start: fn() -> Box<dyn Library>,
}

pub const ALL: &[Entry] = &[
    Entry { name: "unknot", role: Role::Ours, start: ours::cycle },
    Entry { name: "unknot-tracing", role: Role::Ours, start: ours::tracing },
    Entry { name: "unknot-arena", role: Role::Ours, start: ours::arena },
    Entry { name: "bacon_rajan_cc", role: Role::Peer, start: counting::bacon_rajan::start },
    Entry { name: "gc-arena", role: Role::Peer, start: gc_arena::start },
    Entry { name: "rust-cc", role: Role::Peer, start: counting::rust_cc::start },
    Entry { name: "gcmodule", role: Role::Peer, start: counting::gcmodule::start },
    Entry { name: "jrsonnet-gcmodule", role: Role::Peer, start: counting::jrsonnet::start },
    Entry { name: "dumpster", role: Role::Peer, start: counting::dumpster::start },
    Entry { name: "gc", role: Role::Peer, start: tracing::gc::start },
    Entry { name: "boa_gc", role: Role::Peer, start: tracing::boa::start },
    Entry { name: "Rc", role: Role::Floor, start: counting::rc::start },
    Entry { name: "bumpalo", role: Role::Floor, start: arenas::bumpalo },
    Entry { name: "slotmap", role: Role::Floor, start: arenas::slotmap },
];

/// When a library that leaves pacing to its user is told to collect.
#[derive(Clone, Copy)]
pub enum Schedule {
    /// Never: it paces itself.
    Automatic,
    /// After each batch, while the garbage is still in the cache: it looks only at candidates.
    EachBatch,
    /// When as many nodes have been made as are live: it looks at every node.
    Doubling,
}

impl Schedule {
    /// Adds `made` to `debt`, and returns whether to collect now.
    fn is_due(self, debt: &mut usize, made: usize, live: usize) -> bool {
        *debt += made;
        let due = match self {
            Schedule::Automatic => false,
            Schedule::EachBatch => true,
            Schedule::Doubling => *debt >= live,
        };
        *debt *= usize::from(!due);
        due
    }
}
