//! The inner loop of a trial: counting one edge. It is compiled into each type's `trace`.

use std::ptr;

use crate::Tracer;
use crate::memory::Counter;
use crate::memory::header::{BUSY, CANDIDATE, CLAIMED, DEAD, Flags, LEAF, OLD, QUIET, Raw};
use crate::memory::space::Space;

/// Which nodes join a trial when a member has an edge to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reach {
    #[default]
    Nothing,
    Young,
    Everything,
}

/// What a tracer keeps while it counts. Its `edges` are then the trial's members.
#[derive(Default)]
pub struct Count {
    reach: Reach,
    /// A node of this heap joins with no further thought if it has none of the `unusual` flags.
    home: *const Space,
    unusual: Flags,
    /// The sum of the members' counts, less the edges counted so far.
    pub outside_handles: u64,
    /// The edges that lead to nodes which did not join.
    pub exits: Vec<Raw>,
    /// Whether no exit could lead back to a member.
    pub complete: bool,
    /// Whether dropping the members would do nothing but drop their edges.
    pub plain: bool,
}

impl Tracer {
    /// Makes the tracer count the edges that it is given, instead of listing them.
    pub(crate) fn start_counting(&mut self, home: &Space, reach: Reach) {
        let count = &mut self.count;
        count.reach = reach;
        count.home = if reach == Reach::Nothing { ptr::null() } else { home };
        count.unusual = CLAIMED | CANDIDATE | barred(reach);
        (count.complete, count.plain) = (true, true);
        count.exits.clear();
        (self.counting, self.met_borrowed) = (true, false);
    }

    /// Counts an edge from a member to `target`, which joins the trial if it is within reach.
    #[inline(always)]
    pub(crate) fn count_edge(&mut self, target: Raw) {
        let flags = target.flags.get();
        if flags & self.count.unusual == 0 && ptr::eq(target.space(), self.count.home) {
            target.flags.set(flags | CLAIMED | QUIET);
            target.scratch.set(1);
            self.count.outside_handles += u64::from(target.count.get() - 1);
            self.edges.push(target);
        } else if flags & (CLAIMED | DEAD) == CLAIMED {
            target.scratch.add(1);
            self.count.outside_handles -= 1;
        } else {
            self.count_unusual_edge(target);
        }
    }

    #[inline(never)]
    fn count_unusual_edge(&mut self, target: Raw) {
        let count = &mut self.count;
        let within_reach = count.reach != Reach::Nothing && !target.has(barred(count.reach));
        if within_reach && target.space().on_trial.get() {
            self.admit(target);
            return self.count_edge(target);
        }
        count.exits.push(target);
        if !target.has(LEAF | DEAD) {
            count.complete = false;
            if within_reach {
                // SAFETY: with any reach, `home` is the trial's first heap.
                unsafe { &*count.home }.has_foreign_edges.set(true);
            }
        }
    }

    /// Counts the edges of a member that is busy or has watchers.
    ///
    /// # Safety
    /// The node must hold a value.
    #[inline(never)]
    pub(crate) unsafe fn count_unusual_member(&mut self, node: Raw) {
        self.count.plain = false;
        if !node.has(BUSY) {
            // SAFETY: the value is not mutably borrowed.
            unsafe { node.trace(self) };
        }
    }

    /// Adds a member whose value is readable.
    #[inline(always)]
    pub(crate) fn admit(&mut self, node: Raw) {
        if node.has(CANDIDATE) {
            node.space().candidates.remove(node);
        }
        self.count.outside_handles += enrol(node);
        self.edges.push(node);
    }
}

fn barred(reach: Reach) -> Flags {
    DEAD | BUSY | if reach == Reach::Young { OLD } else { 0 }
}

/// Flags a new member, and returns its count.
#[inline(always)]
pub fn enrol(node: Raw) -> u64 {
    node.set(CLAIMED | QUIET);
    node.scratch.set(0);
    node.count.get().into()
}
