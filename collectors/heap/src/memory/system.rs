//! Gets aligned pages from the system, and keeps a few spare ones for each thread.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

/// The size and alignment of a page.
pub const PAGE_SIZE: usize = 64 << 10;

/// How many spare pages a thread keeps however small its heaps are.
const MIN_SPARE: usize = 128;

struct Spare(Vec<NonNull<u8>>);

impl Spare {
    fn shrink_to(&mut self, keep: usize) {
        let surplus = self.0.len().saturating_sub(keep);
        // The oldest are the least likely to be in the processor's cache.
        let surplus = &mut self.0.drain(..surplus).collect::<Vec<_>>();
        surplus.sort_unstable();
        for run in surplus.chunk_by(|a, b| a.addr().get() + PAGE_SIZE == b.addr().get()) {
            // SAFETY: spare pages came from `map` and are not in use.
            unsafe { os::unmap(run) };
        }
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

thread_local! {
    static SPARE: RefCell<Spare> = const { RefCell::new(Spare(Vec::new())) };
}

/// Runs `action` on the thread's spare pages, or on none if the thread is ending.
fn with_spare<R>(action: impl Fn(&mut Spare) -> R) -> R {
    (SPARE.try_with(|spare| action(&mut spare.borrow_mut())))
        .unwrap_or_else(|_| action(&mut Spare(Vec::new())))
}

/// The rise and fall of one heap's pages. A heap that has shrunk and then grown again is likely to
/// go on doing so, and keeps that many spare, since the system takes long to hand them back.
#[derive(Default)]
pub struct Tide {
    pages: Cell<usize>,
    high: Cell<usize>,
    /// The fewest pages since the last new high.
    low: Cell<usize>,
    swing: Cell<usize>,
}

impl Tide {
    /// An uninitialised page.
    pub fn take_page(&self) -> Option<NonNull<u8>> {
        let page = take_page(self.pages.get() * PAGE_SIZE)?;
        let pages = self.pages.get() + 1;
        self.pages.set(pages);
        if pages > self.high.get() {
            self.high.set(pages);
            self.low.set(pages);
        }
        self.swing.set(self.swing.get().max(pages - self.low.get()));
        Some(page)
    }

    /// Gives back a page of a heap that may grow by `headroom` bytes before it next collects.
    ///
    /// # Safety
    /// The page must have come from [`Self::take_page`], and must not be used again.
    pub unsafe fn give_page(&self, page: NonNull<u8>, headroom: usize) {
        self.pages.set(self.pages.get() - 1);
        self.low.set(self.low.get().min(self.pages.get()));
        let keep = MIN_SPARE.max(headroom / PAGE_SIZE).max(self.swing.get());
        with_spare(|spare| {
            spare.0.push(page);
            if spare.0.len() > keep + MIN_SPARE / 2 {
                spare.shrink_to(keep);
            }
        });
    }

    /// Forgets the swings so far, and returns all but the usual few spare pages to the system.
    pub fn ebb(&self) {
        self.high.set(self.pages.get());
        self.swing.set(0);
        with_spare(|spare| spare.shrink_to(MIN_SPARE));
    }
}

/// An uninitialised page for a heap that now holds `heap_bytes`.
fn take_page(heap_bytes: usize) -> Option<NonNull<u8>> {
    with_spare(|spare| {
        if spare.0.is_empty() {
            os::map(heap_bytes, &mut spare.0);
        }
        spare.0.pop()
    })
}

/// Maps pages directly, because `malloc` neither aligns them cheaply nor reliably gives them back.
#[cfg(all(unix, not(miri)))]
mod os {
    use super::{NonNull, PAGE_SIZE};

    const SMALL_BATCH: usize = 8 * PAGE_SIZE;
    /// The size of a huge page, which spares a large heap most of its page faults.
    const LARGE_BATCH: usize = 2 << 20;

    /// Adds a batch of pages to `pages`, unless the system has none left.
    pub fn map(heap_bytes: usize, pages: &mut Vec<NonNull<u8>>) {
        let large = heap_bytes >= 2 * LARGE_BATCH;
        let (size, align) =
            if large { (LARGE_BATCH, LARGE_BATCH) } else { (SMALL_BATCH, PAGE_SIZE) };
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let sharing = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: this makes a fresh mapping, and touches only addresses inside it.
        unsafe {
            let mapping = libc::mmap(std::ptr::null_mut(), size + align, access, sharing, -1, 0);
            if mapping == libc::MAP_FAILED {
                return;
            }
            let before = mapping.addr().next_multiple_of(align) - mapping.addr();
            let start = mapping.byte_add(before);
            if before > 0 {
                libc::munmap(mapping, before);
            }
            libc::munmap(start.byte_add(size), align - before);
            #[cfg(target_os = "linux")]
            if large {
                libc::madvise(start, size, libc::MADV_HUGEPAGE);
            }
            let offsets = (0..size).step_by(PAGE_SIZE).rev();
            pages.extend(offsets.map(|at| NonNull::new_unchecked(start.byte_add(at).cast())));
        }
    }

    /// # Safety
    /// The pages must be adjacent, from `map`, and unused.
    pub unsafe fn unmap(run: &[NonNull<u8>]) {
        // SAFETY: the caller vouches for the range.
        unsafe { libc::munmap(run[0].as_ptr().cast(), run.len() * PAGE_SIZE) };
    }
}

#[cfg(any(not(unix), miri))]
mod os {
    use std::alloc::{Layout, alloc, dealloc};

    use super::{NonNull, PAGE_SIZE};

    // SAFETY: the size is a small power of two.
    const PAGE: Layout = unsafe { Layout::from_size_align_unchecked(PAGE_SIZE, PAGE_SIZE) };

    pub fn map(_heap_bytes: usize, pages: &mut Vec<NonNull<u8>>) {
        // SAFETY: the layout is not empty.
        pages.extend(NonNull::new(unsafe { alloc(PAGE) }));
    }

    /// # Safety
    /// The pages must be from `map`, and unused.
    pub unsafe fn unmap(run: &[NonNull<u8>]) {
        // SAFETY: `map` allocated each with this layout.
        run.iter().for_each(|page| unsafe { dealloc(page.as_ptr(), PAGE) });
    }
}
