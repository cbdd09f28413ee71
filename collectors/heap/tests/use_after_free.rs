//! A planted fault. `collectors/check.sh` expects Memcheck to report it, which shows that the tool
//! sees each value inside the heap's pages.

use unknot_heap::{Heap, Node};

#[test]
#[ignore = "reads a freed node; collectors/check.sh runs it under Memcheck"]
fn a_freed_node_is_read() {
    let heap = Heap::new();
    let _keeps_the_page = heap.alloc(0u64);
    let freed = Node::as_ptr(&heap.alloc(7u64));
    // SAFETY: none, which is the point. The page is still mapped, so only Memcheck can tell.
    assert_eq!(unsafe { freed.read_volatile() }, 7);
}
