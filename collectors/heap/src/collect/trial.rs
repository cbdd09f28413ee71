//! Trial deletion: the one algorithm behind every built-in verdict, and the check on all others.
//!
//! A trial takes a set of nodes and counts the edges among them. A member whose count exceeds its
//! edges from other members is held from outside, so it is live, with all that it reaches. The
//! rest is garbage. This is sound for *any* set; the choice of set only decides how much is found.

use std::cell::Cell;
use std::mem;

use rustc_hash::FxHashSet;

use super::candidates::Age;
use super::collector::Outcome;
use crate::Tracer;
use crate::memory::Counter;
use crate::memory::header::{
    BUSY, CANDIDATE, CLAIMED, DEAD, EPHEMERON, Flags, LEAF, OLD, QUIET, Raw, UNAVAILABLE,
};
use crate::memory::release::{self, Panics};
use crate::memory::space::Space;

/// How many members are traced before their edges are counted, so that cache misses overlap.
const BATCH: usize = 64;

/// Work lists longer than this are not kept for the next trial.
const RETAINED_CAPACITY: usize = 1 << 20;

/// Which nodes join a trial when a member has an edge to them.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    Young,
    Everything,
}

#[derive(Default)]
struct WorkLists {
    members: Vec<Raw>,
    tracer: Tracer,
}

thread_local! {
    static SPARE: Cell<WorkLists> = Cell::default();
}

/// A trial in progress. Until it ends, only `Trace` implementations may run. Dropping it early,
/// as a panic in one of them does, acquits every member.
pub struct Trial<'a> {
    spaces: &'a [&'a Space],
    members: Vec<Raw>,
    tracer: Tracer,
    /// The sum of the members' counts, less the edges counted so far.
    outside_handles: u64,
    /// Whether the trial saw all that its members reach, so that survivors are known to be live.
    conclusive: bool,
}

impl<'a> Trial<'a> {
    /// An empty trial that may take in nodes of `spaces`.
    pub fn new(spaces: &'a [&'a Space]) -> Self {
        spaces.iter().for_each(|space| space.on_trial.set(true));
        let WorkLists { members, tracer } = SPARE.try_with(Cell::take).unwrap_or_default();
        Trial { spaces, members, tracer, outside_handles: 0, conclusive: false }
    }

    /// Adds a node whose value is readable, and which is not a member yet.
    #[inline(always)]
    pub fn admit(&mut self, node: Raw) {
        if node.has(CANDIDATE) {
            node.space().candidates.remove(node);
        }
        self.outside_handles += enrol(node);
        self.members.push(node);
    }

    /// Adds a node unless it is a member already, dead or mutably borrowed.
    pub fn admit_if_available(&mut self, node: Raw) {
        if !node.has(UNAVAILABLE) {
            self.admit(node);
        }
    }

    pub fn admit_candidates(&mut self, age: Age) {
        let start = self.members.len();
        self.spaces.iter().for_each(|space| space.candidates.drain_into(age, &mut self.members));
        self.outside_handles += self.members[start..].iter().copied().map(enrol).sum::<u64>();
    }

    pub fn admit_all(&mut self) {
        self.admit_candidates(Age::Young);
        self.admit_candidates(Age::Old);
        self.spaces.iter().for_each(|space| space.for_each_node(|node| self.admit(node)));
    }

    /// Finds and destroys the garbage among the members and the nodes within `reach` of them.
    pub fn run(mut self, reach: Reach) -> Outcome {
        let complete = self.count_edges(reach);
        let examined = self.members.len();
        if self.outside_handles > 0 {
            self.mark_live();
            self.conclusive = complete;
            self.release_survivors();
        }
        Outcome { examined, freed: self.destroy() }
    }

    /// Destroys every member, unless one is held from outside the set: that one is returned.
    pub fn run_all_or_nothing(mut self) -> Result<Outcome, Raw> {
        self.count_edges(Reach::Nothing);
        match self.members.iter().find(|node| is_held(**node, node.scratch.get())) {
            Some(&held) => Err(held),
            None => Ok(Outcome { examined: self.members.len(), freed: self.destroy() }),
        }
    }

    /// The garbage of the whole heap, which is left as it is.
    pub fn find_unreachable(mut self) -> FxHashSet<Raw> {
        self.admit_all();
        self.count_edges(Reach::Nothing);
        self.mark_live();
        self.members.iter().copied().filter(|node| node.has(CLAIMED)).collect()
    }

    /// Counts into `scratch` the edges between members, admitting nodes within `reach` as they are
    /// met. Returns whether no edge that could lead back was left unexplored.
    fn count_edges(&mut self, reach: Reach) -> bool {
        let barred: Flags = DEAD | BUSY | if reach == Reach::Young { OLD } else { 0 };
        let mut complete = true;
        let mut traced = 0;
        while traced < self.members.len() {
            let batch = traced..self.members.len().min(traced + BATCH);
            traced = batch.end;
            for &node in &self.members[batch] {
                if !node.has(BUSY) {
                    // SAFETY: members hold values, and this one is not mutably borrowed.
                    unsafe { node.trace(&mut self.tracer) };
                }
            }
            let mut edges = mem::take(&mut self.tracer.edges);
            for target in edges.drain(..) {
                if !is_undecided(target) {
                    if reach == Reach::Nothing || target.has(barred) {
                        complete &= target.has(LEAF | DEAD);
                        continue;
                    }
                    if !target.space().on_trial.get() {
                        complete &= target.has(LEAF);
                        self.note_foreign(target);
                        continue;
                    }
                    self.admit(target);
                }
                target.scratch.add(1);
                self.outside_handles -= 1;
            }
            self.tracer.edges = edges;
        }
        complete
    }

    #[cold]
    fn note_foreign(&self, target: Raw) {
        if !target.has(LEAF) {
            self.spaces[0].has_foreign_edges.set(true);
        }
    }

    /// Clears [`CLAIMED`] on the members that are held from outside, and on all that they reach.
    fn mark_live(&mut self) {
        for &root in &self.members {
            if !root.has(CLAIMED) || !is_held(root, root.scratch.get()) {
                continue;
            }
            acquit(root, &mut self.tracer);
            while let Some(target) = self.tracer.edges.pop() {
                if !is_undecided(target) {
                    continue;
                }
                if target.has(EPHEMERON) {
                    target.scratch.subtract(1);
                    if target.scratch.get() > 0 {
                        continue;
                    }
                }
                acquit(target, &mut self.tracer);
            }
        }
    }

    /// Returns the acquitted members to normal life, and keeps the rest.
    fn release_survivors(&mut self) {
        let conclusive = self.conclusive;
        self.members.retain(|&node| {
            if node.has(CLAIMED) {
                return true;
            }
            let space = node.space();
            if node.has(CANDIDATE) && !conclusive {
                node.set(OLD);
                space.candidates.add(node);
            } else {
                node.flags.set(space.resting_flags(node.flags.get() & !CANDIDATE | OLD));
            }
            false
        });
    }

    fn destroy(&mut self) -> usize {
        let mut garbage = mem::take(&mut self.members);
        let freed = garbage.len();
        // SAFETY: no handle outside the set leads to it, and its members are claimed.
        unsafe { destroy(&garbage) };
        garbage.clear();
        self.members = garbage;
        freed
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        self.members.iter().for_each(|node| node.clear(CLAIMED));
        self.release_survivors();
        self.spaces.iter().for_each(|space| space.on_trial.set(false));
        self.tracer.edges.clear();
        if self.members.capacity() <= RETAINED_CAPACITY {
            let (members, tracer) = (mem::take(&mut self.members), mem::take(&mut self.tracer));
            // A thread that is ending has no next trial to keep them for.
            let _ = SPARE.try_with(|spare| spare.set(WorkLists { members, tracer }));
        }
    }
}

/// Flags a new member, and returns its count.
#[inline(always)]
fn enrol(node: Raw) -> u64 {
    node.set(CLAIMED | QUIET);
    node.scratch.set(0);
    node.count.get().into()
}

/// Whether `node` is kept alive from outside a set that has `inside` edges to it.
#[inline(always)]
pub fn is_held(node: Raw, inside: u32) -> bool {
    if node.has(EPHEMERON) { inside == 0 } else { inside < node.count.get() }
}

/// Whether `node` is a member that has not been found live.
#[inline(always)]
fn is_undecided(node: Raw) -> bool {
    node.flags.get() & (CLAIMED | DEAD) == CLAIMED
}

#[inline(always)]
fn acquit(node: Raw, tracer: &mut Tracer) {
    node.clear(CLAIMED);
    if !node.has(BUSY | LEAF) {
        // SAFETY: members hold values, and this one is not mutably borrowed.
        unsafe { node.trace(tracer) };
    }
}

/// Drops every value, and only then frees the slots, whose headers the destructors still update.
///
/// # Safety
/// The nodes must be claimed, and no handle outside them may be used to read one.
unsafe fn destroy(garbage: &[Raw]) {
    let mut panics = Panics::default();
    let mut watchers = Vec::new();
    let mut remaining = garbage.iter();
    panics.run_to_completion(|| {
        for &node in &mut remaining {
            if let Some(taken) = release::take_watchers(node) {
                watchers.extend(*taken);
            }
            // SAFETY: the caller vouches for the node, and each is visited once.
            unsafe { release::drop_value(node) };
        }
    });
    // SAFETY: the nodes are claimed, and their values are gone.
    garbage.iter().for_each(|&node| unsafe { release::vacate(node) });
    let mut watchers = watchers.into_iter();
    panics.run_to_completion(|| watchers.by_ref().for_each(drop));
    panics.resume();
}
