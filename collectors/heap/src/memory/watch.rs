//! The side table of things to do when a node dies. Few nodes have any, so they cost one flag.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::header::{Raw, WATCHED};
use crate::Tracer;
use crate::tables::ephemeron::Share;

/// Does its job when it is dropped.
pub enum Watcher {
    Cleanup(#[expect(dead_code, reason = "it acts by being dropped")] Cleanup),
    /// A weak-map entry of which the node is the key.
    Entry(Share),
}

pub struct Cleanup(pub Option<Box<dyn FnOnce()>>);

impl Drop for Cleanup {
    fn drop(&mut self) {
        if let Some(callback) = self.0.take() {
            callback();
        }
    }
}

impl Watcher {
    fn entry(&self) -> Option<&Share> {
        match self {
            Watcher::Entry(share) => Some(share),
            Watcher::Cleanup(_) => None,
        }
    }
}

pub type WatcherList = SmallVec<Watcher, 1>;

#[derive(Default)]
pub struct Watchers(RefCell<FxHashMap<Raw, WatcherList>>);

impl Watchers {
    pub fn add(&self, node: Raw, watcher: Watcher) {
        node.set(WATCHED);
        let mut table = self.0.borrow_mut();
        let list = table.entry(node).or_default();
        if list.len() == list.capacity() {
            // Entries that their maps have let go of hold no value, so this runs no destructor.
            list.retain(|watcher| watcher.entry().is_none_or(Share::is_live));
            list.reserve(list.len() / 2 + 1);
        }
        list.push(watcher);
    }

    #[cold]
    pub fn take(&self, node: Raw) -> Box<WatcherList> {
        Box::new(self.0.borrow_mut().remove(&node).unwrap_or_default())
    }

    #[cold]
    pub fn trace(&self, node: Raw, tracer: &mut Tracer) {
        let table = self.0.borrow();
        let watchers = table.get(&node).into_iter().flatten();
        watchers.filter_map(Watcher::entry).for_each(|share| share.trace(tracer));
    }

    pub fn has_entries(&self) -> bool {
        self.0.borrow().values().flatten().any(|watcher| watcher.entry().is_some())
    }

    pub fn has_cleanups(&self) -> bool {
        self.0.borrow().values().flatten().any(|watcher| watcher.entry().is_none())
    }
}
