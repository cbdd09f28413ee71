//! A collection done a slice at a time.
//!
//! The program runs between slices, and there is no write barrier, so the counting and marking here
//! only *guess* which nodes are garbage. Each group of suspects then gets a real trial, in one step.

use std::cell::RefCell;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::count::Reach;
use super::run::Session;
use super::trial::{Trial, is_held};
use crate::memory::header::{EPHEMERON, Raw, UNAVAILABLE};
use crate::memory::page::PageRef;
use crate::memory::space::Space;
use crate::stats::Stopwatch;
use crate::{Cause, Heap, Tracer};

/// How many nodes are marked between looks at the budget.
const MARK_STEP: usize = 1024;

/// How much one call of [`Heap::collect_within`] may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// About this long. It needs a clock, which bare WebAssembly lacks.
    Time(Duration),
    /// About this many visits to nodes. A collection visits each about four times.
    Visits(usize),
}

impl From<Duration> for Budget {
    fn from(time: Duration) -> Self {
        Budget::Time(time)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Count,
    Mark,
    /// Tries each suspect together with the other suspects that it reaches.
    TryGroups,
    /// Tries all that survived because another group held them.
    TryRest,
}

/// A tally is a number of incoming edges, or one of these.
const LIVE: u32 = u32::MAX;
const TRIED: u32 = u32::MAX - 1;

/// A tally for each slot of the pages that existed when the collection began, and still do. A
/// pointer that was kept from an earlier slice may be followed only if it has a tally.
#[derive(Default)]
pub struct Tallies(RefCell<FxHashMap<PageRef, Vec<u32>>>);

impl Tallies {
    pub fn forget(&self, page: PageRef) {
        self.0.borrow_mut().remove(&page);
    }

    /// Applies `change` to the tally of a readable node, and returns what that returns.
    fn update(&self, node: Raw, change: impl FnOnce(&mut u32) -> bool) -> bool {
        let mut pages = self.0.borrow_mut();
        let Some(tallies) = pages.get_mut(&PageRef::containing(node)) else { return false };
        let page = node.page();
        if tallies.is_empty() {
            *tallies = vec![0; page.slots as usize];
        }
        !node.has(UNAVAILABLE) && change(&mut tallies[page.index_of(node.0.cast()) as usize])
    }

    /// The readable nodes of `page`.
    fn nodes(&self, page: PageRef) -> Vec<Raw> {
        if !self.0.borrow().contains_key(&page) {
            return Vec::new();
        }
        page.carved_slots().filter(|slot| !slot.has(UNAVAILABLE)).collect()
    }

    /// The edges of `node`, if it can still be read.
    fn edges<'a>(&self, node: Raw, tracer: &'a mut Tracer) -> impl Iterator<Item = Raw> + use<'a> {
        if self.update(node, |_| true) {
            // SAFETY: `update` found the node readable.
            unsafe { node.trace(tracer) };
        }
        tracer.edges.drain(..)
    }
}

/// A collection that is under way.
pub struct Sliced {
    phase: Phase,
    pages: Vec<PageRef>,
    next_page: usize,
    /// Live nodes whose edges have yet to be followed.
    pending: Vec<Raw>,
    tried: Vec<Raw>,
    tracer: Tracer,
}

impl Sliced {
    fn begin(space: &Space) -> Self {
        let mut pages = Vec::new();
        space.for_each_bin(|bin| pages.extend_from_slice(&bin.all.pages()));
        space.tallies.0.replace(pages.iter().map(|&page| (page, Vec::new())).collect());
        let (pending, tried, tracer) = Default::default();
        Sliced { phase: Phase::Count, pages, next_page: 0, pending, tried, tracer }
    }

    /// Does a small piece of work and returns its size, or `None` once the collection is over.
    fn step(&mut self, space: &Space) -> Option<usize> {
        let tallies = &space.tallies;
        if !self.pending.is_empty() {
            return Some(self.follow_live_edges(tallies));
        }
        let Some(&page) = self.pages.get(self.next_page) else {
            self.next_page = 0;
            self.phase = match self.phase {
                Phase::Count => Phase::Mark,
                Phase::Mark => Phase::TryGroups,
                Phase::TryGroups | Phase::TryRest => Phase::TryRest,
            };
            return Some(0);
        };
        self.next_page += 1;
        let mut nodes = tallies.nodes(page);
        let visits = nodes.len();
        match self.phase {
            Phase::Count => nodes.into_iter().for_each(|node| self.count_edges(tallies, node)),
            Phase::Mark => {
                nodes.retain(|&node| tallies.update(node, |tally| mark_if_root(node, tally)));
                self.pending = nodes;
            }
            Phase::TryGroups => return Some(visits + self.try_group(space, nodes)),
            Phase::TryRest => {
                try_suspects(space, &self.tried);
                return None;
            }
        }
        Some(visits)
    }

    fn count_edges(&mut self, tallies: &Tallies, node: Raw) {
        for target in tallies.edges(node, &mut self.tracer) {
            tallies.update(target, |tally| {
                *tally = (*tally + 1).min(TRIED - 1);
                true
            });
        }
    }

    fn follow_live_edges(&mut self, tallies: &Tallies) -> usize {
        for visits in 0..MARK_STEP {
            let Some(node) = self.pending.pop() else { return visits };
            let edges = tallies.edges(node, &mut self.tracer);
            self.pending.extend(edges.filter(|&to| tallies.update(to, |tally| mark(to, tally))));
        }
        MARK_STEP
    }

    fn try_group(&mut self, space: &Space, mut group: Vec<Raw>) -> usize {
        let enlist = |node: &Raw| {
            space
                .tallies
                .update(*node, |tally| *tally < TRIED && std::mem::replace(tally, TRIED) < TRIED)
        };
        group.retain(enlist);
        let mut explored = 0;
        while let Some(&node) = group.get(explored) {
            group.extend(space.tallies.edges(node, &mut self.tracer).filter(enlist));
            explored += 1;
        }
        try_suspects(space, &group);
        self.tried.extend(group.into_iter().filter(|&node| space.tallies.update(node, |_| true)));
        explored
    }
}

fn mark_if_root(node: Raw, tally: &mut u32) -> bool {
    *tally != LIVE && is_held(node, *tally) && std::mem::replace(tally, LIVE) != LIVE
}

/// Notes an edge from a live node, and returns whether that newly shows `node` to be live.
fn mark(node: Raw, tally: &mut u32) -> bool {
    if node.has(EPHEMERON) && (2..LIVE).contains(tally) {
        *tally -= 1;
        return false;
    }
    std::mem::replace(tally, LIVE) != LIVE
}

fn try_suspects(space: &Space, suspects: &[Raw]) {
    let spaces = [space];
    let mut trial = Trial::new(&spaces);
    for &node in suspects {
        if space.tallies.update(node, |_| true) {
            trial.admit(node);
        }
    }
    trial.run(Reach::Nothing);
}

impl Heap {
    /// Does part of a collection, and returns whether that finished it. The next call carries on,
    /// or starts another. The program may do anything in between.
    ///
    /// A finished collection has freed the nodes that were garbage when it began. It works the same
    /// under every collector. Each call makes some progress, whatever its budget; and garbage is
    /// checked and freed a whole connected structure at a time, which can overrun the budget.
    ///
    /// Called from a destructor that a collection is running, it does nothing, and returns `true`.
    pub fn collect_within(&self, budget: impl Into<Budget>) -> bool {
        let (budget, space) = (budget.into(), &*self.space);
        let spaces = [space];
        let Some(_session) = Session::begin(&spaces, Cause::Slice) else { return true };
        let (clock, mut visits) = (Stopwatch::start(), 0);
        let mut sliced = space.sliced.take().unwrap_or_else(|| Box::new(Sliced::begin(space)));
        while let Some(done) = sliced.step(space).filter(|_| !sliced.pages.is_empty()) {
            visits += done;
            let spent = match budget {
                Budget::Time(time) => clock.elapsed() >= time,
                Budget::Visits(limit) => visits >= limit,
            };
            if spent {
                space.sliced.set(Some(sliced));
                return false;
            }
        }
        space.tallies.0.take();
        true
    }
}
