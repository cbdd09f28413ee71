//! Trial deletion: the one algorithm behind every built-in verdict, and the check on all others.
//!
//! A trial takes a set of nodes and counts the edges among them. A member whose count exceeds its
//! edges from other members is held from outside, so it is live, with all that it reaches. The
//! rest is garbage. This is sound for *any* set; the choice of set only decides how much is found.

use std::cell::Cell;
use std::iter;
use std::mem::{self, ManuallyDrop};

use rustc_hash::FxHashSet;

use super::candidates::Age;
use super::collector::Outcome;
use super::count::{Reach, enrol};
use crate::memory::Counter;
use crate::memory::header::{
    BUSY, CANDIDATE, CLAIMED, DEAD, EPHEMERON, LEAF, OLD, Raw, UNAVAILABLE,
};
use crate::memory::release::{self, Panics};
use crate::memory::space::Space;
use crate::{AnyNode, Tracer};

/// Work lists longer than this are not kept for the next trial.
const RETAINED_CAPACITY: usize = 1 << 20;

/// How many members have their edges counted before those that they have led to get their turn.
const BLOCK: usize = 64;

/// How many of the members that were counted last are taken to be in the processor's cache still.
const CACHED: usize = 4096;

/// How many members before its turn each of the others is fetched from memory.
const LOOK_AHEAD: usize = 32;
const _: () = assert!(LOOK_AHEAD <= CACHED, "each of the others has a member that far ahead");

#[derive(Default)]
struct Tracers {
    /// Its `edges` are the members.
    counter: Tracer,
    /// Its `edges` are those of live members that have yet to be followed.
    marker: Tracer,
}

thread_local! {
    static SPARE: Cell<Option<Box<Tracers>>> = const { Cell::new(None) };
}

/// A trial in progress. Until it ends, only `Trace` implementations may run. Dropping it early,
/// as a panic in one of them does, acquits every member.
pub struct Trial<'a> {
    spaces: &'a [&'a Space],
    tracers: ManuallyDrop<Box<Tracers>>,
}

impl<'a> Trial<'a> {
    /// An empty trial that may take in nodes of `spaces`.
    pub fn new(spaces: &'a [&'a Space]) -> Self {
        spaces.iter().for_each(|space| space.on_trial.set(true));
        let mut tracers = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        tracers.counter.count.outside_handles = 0;
        Trial { spaces, tracers: ManuallyDrop::new(tracers) }
    }

    fn members(&mut self) -> &mut Vec<Raw> {
        &mut self.tracers.counter.edges
    }

    /// Adds a node unless it is a member already, dead or mutably borrowed.
    pub fn admit(&mut self, node: Raw) {
        if !node.has(UNAVAILABLE) {
            self.tracers.counter.admit(node);
        }
    }

    pub fn admit_candidates(&mut self, age: Age) {
        let Tracer { edges: members, count, .. } = &mut self.tracers.counter;
        let start = members.len();
        self.spaces.iter().for_each(|space| space.candidates.drain_into(age, members));
        count.outside_handles += members[start..].iter().copied().map(enrol).sum::<u64>();
    }

    pub fn admit_all(&mut self) {
        self.admit_candidates(Age::Young);
        self.admit_candidates(Age::Old);
        let counter = &mut self.tracers.counter;
        self.spaces.iter().for_each(|space| space.for_each_node(|node| counter.admit(node)));
    }

    /// Finds and destroys the garbage among the members and the nodes within `reach` of them.
    pub fn run(mut self, reach: Reach) -> Outcome {
        self.count_edges(reach);
        let examined = self.members().len();
        let Tracer { count, met_borrowed, .. } = &self.tracers.counter;
        if count.outside_handles == 0 && count.plain && !met_borrowed {
            self.discard();
            return Outcome { examined, freed: examined };
        }
        if count.outside_handles > 0 {
            let conclusive = count.complete;
            self.release_live(conclusive);
        }
        Outcome { examined, freed: self.destroy() }
    }

    /// Destroys every member, unless one is held from outside the set: that one is returned.
    pub fn run_all_or_nothing(mut self) -> Result<Outcome, Raw> {
        self.count_edges(Reach::Nothing);
        match self.members().iter().find(|node| is_held(**node, node.scratch.get())) {
            Some(&held) => Err(held),
            None => Ok(Outcome { examined: self.members().len(), freed: self.destroy() }),
        }
    }

    /// The garbage of the whole heap, which is left as it is.
    pub fn find_unreachable(mut self) -> FxHashSet<Raw> {
        self.admit_all();
        self.count_edges(Reach::Nothing);
        self.release_live(false);
        self.members().iter().copied().collect()
    }

    /// Counts into `scratch` the edges between members, admitting nodes within `reach` on the way.
    ///
    /// Within a block it goes breadth first, which needs no list but the members. Among blocks it
    /// goes depth first, so that what it visits is still in the processor's cache.
    fn count_edges(&mut self, reach: Reach) {
        let counter = &mut self.tracers.counter;
        counter.start_counting(self.spaces[0], reach);
        let (mut postponed, mut next) = (Vec::new(), 0..counter.edges.len());
        while !next.is_empty() {
            // Only the last members can be followed straight on into those that they admit.
            let known = counter.edges.len();
            let limit = if next.end == known { usize::MAX } else { next.end };
            let (mut index, end) = (next.start, limit.min(next.start + BLOCK));
            while let Some(node) = counter.edges.get(index).filter(|_| index < end) {
                // SAFETY: the tracer is counting, and the kind is that of the member at the index.
                index = unsafe { (node.page().kind.count_run)(counter, index..end) };
            }
            if index < next.end {
                postponed.push(index..next.end);
            }
            next = known.max(index)..counter.edges.len();
            if next.is_empty() {
                next = postponed.pop().unwrap_or_default();
            }
        }
    }

    /// Acquits the members that are held from outside, with all that they reach, and keeps the rest.
    fn release_live(&mut self, conclusive: bool) {
        let Tracers { counter, marker } = &mut **self.tracers;
        let mut remaining = counter.edges.len();
        for &root in &counter.edges {
            if !root.has(CLAIMED) || !is_held(root, root.scratch.get()) {
                continue;
            }
            let mut live = Some(root);
            while let Some(node) = live {
                acquit(node, conclusive);
                remaining -= 1;
                if !node.has(BUSY | LEAF) {
                    // SAFETY: members hold values, and this one is not mutably borrowed.
                    unsafe { node.trace(marker) };
                }
                live = iter::from_fn(|| marker.edges.pop()).find(|&target| shows_live(target));
            }
            if remaining == 0 {
                return counter.edges.clear();
            }
        }
        counter.edges.retain(|node| node.has(CLAIMED));
    }

    /// Drops every member's value, and only then frees the slots, whose headers the destructors
    /// still update. No handle outside the members may lead to one.
    fn destroy(&mut self) -> usize {
        let mut garbage = mem::take(self.members());
        let mut panics = Panics::default();
        let mut remaining = garbage.iter();
        panics.run_to_completion(|| {
            while let Some(next) = remaining.as_slice().first() {
                // SAFETY: the members are claimed and unreachable, and each is visited once.
                unsafe { (next.page().kind.drop_run)(&mut remaining) };
            }
        });
        let (freed, mut watchers) = (garbage.len(), Vec::new());
        for node in garbage.drain(..) {
            if let Some(taken) = release::take_watchers(node) {
                watchers.push(taken);
            }
            // SAFETY: the node is claimed, and its value is gone.
            unsafe { release::vacate(node) };
        }
        *self.members() = garbage;
        panics.drop_each(watchers.into_iter().flat_map(|list| *list));
        panics.resume();
        freed
    }

    /// Frees members that hold all the handles to each other, and nothing else that needs dropping.
    /// Their destructors need not run: only the handles that lead out of the set are dropped.
    fn discard(&mut self) {
        let Tracer { edges: members, count, .. } = &mut self.tracers.counter;
        let far = members.len().saturating_sub(CACHED);
        for (&node, later) in members[..far].iter().zip(members.iter().skip(LOOK_AHEAD)) {
            later.prefetch(0);
            // SAFETY: see above.
            unsafe { release::discard(node) };
        }
        for &node in &members[far..] {
            // SAFETY: see above.
            unsafe { release::discard(node) };
        }
        members.clear();
        let mut panics = Panics::default();
        panics.drop_each(count.exits.drain(..).map(AnyNode));
        panics.resume();
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        let undecided = self.members().drain(..).filter(|node| node.has(CLAIMED));
        undecided.for_each(|node| acquit(node, false));
        self.spaces.iter().for_each(|space| space.on_trial.set(false));
        // SAFETY: the field is not used again.
        let mut tracers = unsafe { ManuallyDrop::take(&mut self.tracers) };
        tracers.marker.edges.clear();
        let Tracers { counter, marker } = &*tracers;
        let lists = [&counter.edges, &counter.count.exits, &marker.edges];
        if lists.iter().all(|list| list.capacity() <= RETAINED_CAPACITY) {
            // A thread that is ending has no next trial to keep them for.
            let _ = SPARE.try_with(|spare| spare.set(Some(tracers)));
        }
    }
}

/// Whether `node` is kept alive from outside a set that has `inside` edges to it.
#[inline(always)]
pub fn is_held(node: Raw, inside: u32) -> bool {
    if node.has(EPHEMERON) { inside == 0 } else { inside < node.count.get() }
}

/// Notes an edge from a live member, and returns whether that newly shows `target` to be live.
#[inline(always)]
fn shows_live(target: Raw) -> bool {
    if target.flags.get() & (CLAIMED | DEAD) != CLAIMED {
        return false;
    }
    if target.has(EPHEMERON) {
        target.scratch.subtract(1);
        return target.scratch.get() == 0;
    }
    true
}

/// Returns a member to normal life. A candidate stays one unless the trial is `conclusive`: it saw
/// all that its members reach, so that survivors are known to be live.
#[inline(always)]
fn acquit(node: Raw, conclusive: bool) {
    let (space, flags) = (node.space(), node.flags.get() & !CLAIMED | OLD);
    if node.has(CANDIDATE) && !conclusive {
        node.flags.set(flags);
        space.candidates.add(node);
    } else {
        node.flags.set(space.resting_flags(flags & !CANDIDATE));
    }
}
