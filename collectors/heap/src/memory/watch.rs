//! The side table of things to do when a node dies. Few nodes have any, so they cost one flag.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::header::{Raw, WATCHED};
use crate::Tracer;

/// Does its job when it is dropped.
pub enum Watcher {
    Cleanup(Option<Box<dyn FnOnce()>>),
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let Watcher::Cleanup(callback) = self;
        if let Some(callback) = callback.take() {
            callback();
        }
    }
}

#[derive(Default)]
pub struct Watchers(RefCell<FxHashMap<Raw, Vec<Watcher>>>);

impl Watchers {
    pub fn add(&self, node: Raw, watcher: Watcher) {
        node.set(WATCHED);
        self.0.borrow_mut().entry(node).or_default().push(watcher);
    }

    #[cold]
    pub fn take(&self, node: Raw) -> Vec<Watcher> {
        self.0.borrow_mut().remove(&node).unwrap_or_default()
    }

    #[cold]
    pub fn trace(&self, _node: Raw, _tracer: &mut Tracer) {}
}
