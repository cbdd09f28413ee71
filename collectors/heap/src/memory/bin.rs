//! The pages that one heap keeps for one type and size of value.
//!
//! There are no free lists. A bin is *granted* a stretch of a page, and allocates by moving a cursor
//! over it, taking the slots whose headers say that they are vacant. Neither that nor freeing
//! updates any total: allocations are *booked* later from how far the cursor has moved, and frees
//! from how far the page's countdown has run.

use std::alloc::Layout;
use std::cell::Cell;
use std::ptr::NonNull;

use super::Counter;
use super::header::{Flags, Header, Raw};
use super::kind::Kind;
use super::page::{PageList, PageRef};
use super::space::Space;
use crate::collect::pacing::Sampler;

#[repr(C)]
pub struct Bin {
    cursor: Cell<NonNull<u8>>,
    /// The end of the grant.
    limit: Cell<NonNull<u8>>,
    /// The header that a new node starts with.
    pub newborn: Header,
    /// As far behind `cursor` as the size of the allocations that are not booked yet.
    booked: Cell<NonNull<u8>>,
    space: NonNull<Space>,
    pub kind: &'static Kind,
    pub slot: Layout,
    /// How many elements a slot has room for; one, unless the values are slices.
    pub capacity: usize,
    pub made: Cell<u64>,
    vacated: Cell<u64>,
    /// Slots whose value is gone, but that something still points to.
    pub husks: Cell<u64>,
    /// The part of [`Self::freed`] that collections are responsible for.
    pub collected: Cell<u64>,
    /// What [`Self::freed`] was when the collection in progress began.
    pub freed_before: Cell<u64>,
    pub sampler: Sampler,
    /// The page that the cursor is in.
    current: Cell<Option<PageRef>>,
    pub all: PageList<0>,
    /// Other pages that are at least a quarter vacant.
    open: PageList<1>,
}

impl Bin {
    pub fn new(space: &Space, kind: &'static Kind, capacity: usize, flags: Flags) -> Option<Self> {
        Some(Bin {
            cursor: Cell::new(NonNull::dangling()),
            limit: Cell::new(NonNull::dangling()),
            newborn: Header::new(1, flags),
            booked: Cell::new(NonNull::dangling()),
            space: space.into(),
            kind,
            slot: kind.slot(capacity)?,
            capacity,
            made: Cell::new(0),
            vacated: Cell::new(0),
            husks: Cell::new(0),
            collected: Cell::new(0),
            freed_before: Cell::new(0),
            sampler: Sampler::default(),
            current: Cell::new(None),
            all: PageList::default(),
            open: PageList::default(),
        })
    }

    #[inline(always)]
    pub fn space(&self) -> &Space {
        // SAFETY: the space owns the bin.
        unsafe { self.space.as_ref() }
    }

    /// The slot at the cursor, if it is granted and vacant. `size` must be the size of a slot.
    #[inline(always)]
    pub fn take(&self, size: usize) -> Option<Raw> {
        let cursor = self.cursor.get();
        let slot = Raw(cursor.cast());
        if cursor >= self.limit.get() || !slot.is_vacant() {
            return None;
        }
        // SAFETY: the grant is a whole number of slots in one page.
        self.cursor.set(unsafe { cursor.add(size) });
        Some(slot)
    }

    /// The next vacant slot of the grant.
    #[inline]
    pub fn seek(&self) -> Option<Raw> {
        let (start, limit, size) = (self.cursor.get(), self.limit.get(), self.slot.size());
        let mut cursor = start;
        // SAFETY: the grant is a whole number of slots in one page, and `booked` is not ahead.
        unsafe {
            while cursor < limit && !Raw(cursor.cast()).is_vacant() {
                cursor = cursor.add(size);
            }
            self.booked.set(self.booked.get().offset(cursor.offset_from(start)));
        }
        self.cursor.set(cursor);
        self.take(size)
    }

    /// What is left of the grant.
    pub fn granted_bytes(&self) -> usize {
        self.limit.get().addr().get() - self.cursor.get().addr().get()
    }

    pub fn revoke(&self) {
        self.limit.set(self.cursor.get());
    }

    /// Replaces the grant with one of about `bytes` that starts with a vacant slot.
    pub fn grant(&self, bytes: usize) -> Option<()> {
        self.book_allocations();
        let (page, start) = loop {
            let Some(page) = self.current.get() else {
                let page = self.open.pop().or_else(|| PageRef::create(self))?;
                self.all.insert(page);
                self.current.set(Some(page));
                self.place_cursor(page.address_of(0));
                self.book_frees(page);
                page.wind(1);
                continue;
            };
            // Slots that were freed lately are the likeliest to be in the processor's cache.
            let position = page.index_of(self.cursor.get());
            let from = if page.used.get() <= position / 2 { 0 } else { position };
            match page.find_vacant(from) {
                Some(start) => break (page, start),
                None => self.retire(),
            }
        };
        let end = start + (bytes / self.slot.size()).clamp(1, page.slots as usize) as u32;
        page.carve(end);
        self.place_cursor(page.address_of(start));
        self.limit.set(page.address_of(end));
        Some(())
    }

    fn place_cursor(&self, address: NonNull<u8>) {
        [&self.cursor, &self.limit, &self.booked].iter().for_each(|cell| cell.set(address));
    }

    /// Stops allocating from the current page, so that it can be destroyed once it is empty.
    pub fn retire(&self) {
        self.book_allocations();
        self.place_cursor(NonNull::dangling());
        if let Some(page) = self.current.take() {
            self.review(page, true);
        }
    }

    #[inline]
    pub fn book_allocations(&self) {
        let cursor = self.cursor.get();
        let bytes = cursor.addr().get() - self.booked.replace(cursor).addr().get();
        let Some(page) = self.current.get().filter(|_| bytes > 0) else { return };
        let count = bytes / self.slot.size();
        self.made.add(count as u64);
        page.used.add(count as u32);
        page.space().bytes.add(bytes);
    }

    fn book_frees(&self, page: PageRef) {
        self.book_allocations();
        let count = page.take_frees();
        self.vacated.add(count.into());
        page.used.subtract(count);
        page.space().bytes.subtract(count as usize * self.slot.size());
    }

    /// Books the frees of one of the bin's pages, and opens or destroys it if it has emptied enough.
    ///
    /// If `settle`, its next free reports back. Otherwise it is listed as having unbooked frees, and
    /// only the one that empties it does.
    pub fn review(&self, page: PageRef, settle: bool) {
        let space = page.space();
        self.book_frees(page);
        let (used, is_current) = (page.used.get(), self.current.get() == Some(page));
        if used == 0 && !is_current {
            space.unbooked.remove(page);
            self.open.remove(page);
            self.all.remove(page);
            // SAFETY: no slot is in use, and no list has the page.
            return unsafe { page.destroy() };
        }
        if !is_current && (page.slots - used) * 4 >= page.slots {
            self.open.insert(page);
        }
        if settle {
            page.wind(1);
        } else {
            page.wind(if is_current { u32::MAX } else { used });
            space.unbooked.insert(page);
        }
    }

    /// How many values have been dropped or moved out, as far as is booked.
    pub fn freed(&self) -> u64 {
        self.vacated.get() + self.husks.get()
    }

    /// Visits every slot, vacant or not. `visit` must neither allocate nor release nodes.
    #[inline]
    pub fn for_each_slot(&self, mut visit: impl FnMut(Raw)) {
        self.all.pages().iter().for_each(|page| page.carved_slots().for_each(&mut visit));
    }
}
