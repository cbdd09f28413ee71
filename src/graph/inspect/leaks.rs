//! An assertion that nodes do not outlive a scope.

use rustc_hash::FxHashSet;

use super::Inspection;
use crate::Heap;

/// Runs `scope` with `heap` as the thread's heap, collects, and checks that no node made meanwhile
/// is left.
///
/// ```should_panic
/// use unknot::graph::inspect::assert_no_leaks;
/// use unknot::{Heap, Node};
///
/// let mut cache = Vec::new();
/// assert_no_leaks(&Heap::new(), || cache.push(Node::new(7)));
/// ```
///
/// # Panics
/// With a census of the nodes that are left, and for each type a shortest path from a root.
#[track_caller]
pub fn assert_no_leaks(heap: &Heap, scope: impl FnOnce()) {
    // The snapshot keeps new nodes from taking the addresses of old ones.
    let before = heap.snapshot();
    let old: FxHashSet<_> =
        (0..before.len()).filter_map(|i| Some(before.node(i)?.address())).collect();
    heap.enter(scope);
    // Destructors may release more garbage.
    loop {
        let freed = heap.stats().freed_by_collection;
        heap.collect();
        if heap.stats().freed_by_collection == freed {
            break;
        }
    }

    let after = Inspection::of(heap);
    let is_new = |&node: &usize| !old.contains(&after.nodes[node].address);
    let leaked: Vec<_> = after.reachable.iter().copied().filter(is_new).collect();
    if leaked.is_empty() {
        return;
    }
    let mut types = FxHashSet::default();
    let nearest = leaked.iter().filter(|&&node| types.insert(after.snapshot.type_name(node)));
    let paths: Vec<_> =
        nearest.map(|&node| format!("  root {}", after.path_from_root(node))).collect();
    panic!(
        "nodes outlived their scope:\n{}\n\
         A root is held by a variable, an untraced field or another heap. The shortest paths are:\n{}{}",
        after.census_of(leaked),
        paths.join("\n"),
        after.untraced_note()
    );
}
