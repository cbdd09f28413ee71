//! `Debug` output whose length is in proportion to the graph.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::mem::ManuallyDrop;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::memory::header::{PRINTING, Raw};
use crate::{Node, Weak};

/// How many nodes deep printing goes, since it recurses.
const MAX_DEPTH: usize = 256;

/// What the outermost node that is being printed has led to.
struct Progress {
    depth: usize,
    /// How many handles have been met.
    met: usize,
    /// The finished nodes that have edges. Each weak handle keeps an address from being reused.
    shown: FxHashMap<Raw, Weak<()>>,
}

thread_local! {
    /// Has no destructor, so that other thread-locals' destructors may print.
    static PROGRESS: ManuallyDrop<RefCell<Progress>> = const {
        let shown = HashMap::with_hasher(FxBuildHasher);
        ManuallyDrop::new(RefCell::new(Progress { depth: 0, met: 0, shown }))
    };
}

/// A node that is being printed, and how many handles had been met when that began.
struct Printing(Raw, usize);

impl Printing {
    /// Fails with what to print in place of the node.
    fn begin(node: Raw) -> Result<Self, &'static str> {
        PROGRESS.with(|progress| {
            let progress = &mut *progress.borrow_mut();
            progress.met = progress.met.wrapping_add(1);
            match progress.depth {
                _ if node.has(PRINTING) => return Err("<cycle>"),
                _ if progress.shown.contains_key(&node) => return Err("<shown above>"),
                MAX_DEPTH => return Err(".."),
                _ => progress.depth += 1,
            }
            node.set(PRINTING);
            Ok(Self(node, progress.met))
        })
    }
}

impl Drop for Printing {
    fn drop(&mut self) {
        let Self(node, met_before) = *self;
        node.clear(PRINTING);
        PROGRESS.with(|progress| {
            let progress = &mut *progress.borrow_mut();
            progress.depth -= 1;
            if progress.depth == 0 {
                progress.shown = FxHashMap::default();
            } else if progress.met != met_before {
                progress.shown.insert(node, Weak::untyped(node));
            }
        });
    }
}

/// Prints the value. Inside another node, one that has edges is printed only once: after that it is
/// `<shown above>`, or `<cycle>` inside itself. Nodes that lie over 256 deep are `..`.
impl<T: fmt::Debug + ?Sized> fmt::Debug for Node<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Printing::begin(self.raw()) {
            Ok(_printing) => (**self).fmt(f),
            Err(stand_in) => f.write_str(stand_in),
        }
    }
}
