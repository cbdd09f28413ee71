//! Annotations that let Valgrind see each value as a block of its own, so that it reports a use
//! after free or a leak inside our pages. They compile to nothing without the `valgrind` feature.

use super::header::Raw;

const ENABLED: bool = cfg!(all(feature = "valgrind", target_arch = "x86_64"));

// Request numbers from `valgrind.h` and `memcheck.h`.
const MALLOCLIKE_BLOCK: usize = 0x1301;
const FREELIKE_BLOCK: usize = 0x1302;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;

/// The slot is about to receive a value.
#[inline(always)]
pub fn allocated(node: Raw) {
    if ENABLED {
        let (start, size) = value_extent(node);
        request(MALLOCLIKE_BLOCK, start, size);
    }
}

/// The slot's value must not be touched again.
#[inline(always)]
pub fn freed(node: Raw) {
    if ENABLED {
        request(FREELIKE_BLOCK, value_extent(node).0, 0);
    }
}

/// A page is about to be cut up afresh.
#[inline(always)]
pub fn recycled(start: usize, size: usize) {
    request(MAKE_MEM_UNDEFINED, start, size);
}

fn value_extent(node: Raw) -> (usize, usize) {
    let page = node.page();
    let offset = page.kind.value_offset();
    (node.0.addr().get() + offset, page.slot_size - offset)
}

#[inline(always)]
fn request(number: usize, first: usize, second: usize) {
    let _arguments = [number, first, second, 0, 0, 0];
    #[cfg(all(feature = "valgrind", target_arch = "x86_64"))]
    // SAFETY: the rotations add up to two whole turns, so a real processor changes only its flags.
    // Valgrind recognises the sequence, reads the six arguments and writes `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") _arguments.as_ptr(),
            inout("rdx") 0usize => _,
        );
    }
}
