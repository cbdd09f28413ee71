//! An aligned block of slots of one type and size, found from any of them by masking the address.

use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::num::NonZero;
use std::ops::Deref;
use std::ptr::NonNull;

use super::bin::Bin;
use super::header::{Header, Raw, VACANT};
use super::kind::Kind;
use super::memcheck;
use super::space::Space;
use super::system::PAGE_SIZE;

/// A larger slot gets an allocation of its own, which starts like a page.
const MAX_SHARED_SLOT: usize = PAGE_SIZE / 4;

/// The head of a page. The fields that hot paths read share its first cache line.
#[repr(C, align(64))]
pub struct Page {
    /// Freeing a slot takes one from this, and does no other bookkeeping until it reaches zero.
    pub countdown: Cell<u32>,
    /// What `countdown` started from.
    wound_to: Cell<u32>,
    pub kind: &'static Kind,
    space: NonNull<Space>,
    bin: NonNull<Bin>,
    pub slot_size: usize,
    first: NonNull<u8>,
    /// The slots in use, as far as the allocations and frees have been booked.
    pub used: Cell<u32>,
    /// How many slots have a header. The rest of the page is untouched.
    carved: Cell<u32>,
    pub slots: u32,
    /// The page's index in each [`PageList`].
    places: [Cell<Option<u32>>; 3],
    /// The id of each slot that has one.
    ids: OnceCell<Box<[Cell<u32>]>>,
    /// The allocation, if it is not a standard page.
    oversized: Option<(NonNull<u8>, Layout)>,
}

/// A pointer to a page. Whoever stores one must forget it before the page is destroyed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PageRef(NonNull<Page>);

impl Deref for PageRef {
    type Target = Page;

    #[inline(always)]
    fn deref(&self) -> &Page {
        self.get()
    }
}

impl PageRef {
    /// The page at the last boundary strictly before `slot`, which may itself lie on one.
    #[inline(always)]
    pub fn containing(slot: Raw) -> Self {
        // SAFETY: no page lies at address zero.
        let boundary = |at: NonZero<usize>| unsafe {
            NonZero::new_unchecked((at.get() - 1) & !(PAGE_SIZE - 1))
        };
        PageRef(slot.0.map_addr(boundary).cast())
    }

    #[inline(always)]
    pub fn get<'a>(self) -> &'a Page {
        // SAFETY: see the type.
        unsafe { self.0.as_ref() }
    }

    /// A page for `bin`, with no slots carved yet.
    pub fn create(bin: &Bin) -> Option<Self> {
        let (space, slot) = (bin.space(), bin.slot);
        let offset = size_of::<Page>().next_multiple_of(slot.align());
        let (start, slots, oversized) = if slot.size() <= MAX_SHARED_SLOT {
            let start = space.tide.take_page()?;
            memcheck::recycled(start.addr().get(), PAGE_SIZE);
            (start, (PAGE_SIZE - offset) / slot.size(), None)
        } else {
            let size = offset.checked_add(slot.size())?;
            let layout = Layout::from_size_align(size, slot.align().max(PAGE_SIZE)).ok()?;
            // SAFETY: the layout is not empty.
            let start = NonNull::new(unsafe { alloc::alloc(layout) })?;
            (start, 1, Some((start, layout)))
        };
        // SAFETY: the first slot lies inside the allocation, and the page boundary before it is at
        // least a `Page` away, because `offset` is that large or a multiple of the page size.
        unsafe {
            let first = start.add(offset);
            let page = PageRef::containing(Raw(first.cast()));
            page.0.write(Page {
                countdown: Cell::new(1),
                wound_to: Cell::new(1),
                kind: bin.kind,
                space: space.into(),
                bin: bin.into(),
                slot_size: slot.size(),
                first,
                used: Cell::new(0),
                carved: Cell::new(0),
                slots: slots as u32,
                places: Default::default(),
                ids: OnceCell::new(),
                oversized,
            });
            Some(page)
        }
    }

    /// # Safety
    /// No slot of the page may be in use, and the page must not be used again.
    pub unsafe fn destroy(self) {
        // SAFETY: the memory goes back where `create` got it.
        unsafe {
            let head = self.0.read();
            let space = head.space();
            space.tallies.forget(self);
            match head.oversized {
                Some((start, layout)) => alloc::dealloc(start.as_ptr(), layout),
                None => {
                    space.tide.give_page(self.0.cast(), space.pacer.headroom(space.footprint()))
                }
            }
        }
    }
}

impl Page {
    #[inline(always)]
    pub fn space<'a>(&self) -> &'a Space {
        // SAFETY: the thread's registry keeps a space for as long as it has pages.
        unsafe { self.space.as_ref() }
    }

    #[inline(always)]
    pub fn bin<'a>(&self) -> &'a Bin {
        // SAFETY: a space keeps each bin for as long as it has pages.
        unsafe { self.bin.as_ref() }
    }

    /// Where slot `index` starts, or for `slots`, where the last one ends.
    #[inline]
    pub fn address_of(&self, index: u32) -> NonNull<u8> {
        // SAFETY: it is inside the allocation, or just past it.
        unsafe { self.first.add(index.min(self.slots) as usize * self.slot_size) }
    }

    #[inline]
    pub fn index_of(&self, address: NonNull<u8>) -> u32 {
        ((address.addr().get() - self.first.addr().get()) / self.slot_size) as u32
    }

    #[inline]
    pub fn id_of(&self, slot: Raw) -> &Cell<u32> {
        let ids = self.ids.get_or_init(|| vec![Cell::new(0); self.slots as usize].into());
        &ids[self.index_of(slot.0.cast()) as usize]
    }

    #[inline]
    fn slots_in(&self, range: std::ops::Range<u32>) -> impl Iterator<Item = Raw> + use<> {
        let (first, size) = (self.first, self.slot_size);
        // SAFETY: callers pass indices below `slots`.
        range.map(move |index| Raw(unsafe { first.add(index as usize * size) }.cast()))
    }

    /// Every slot that has a header, vacant or not.
    #[inline]
    pub fn carved_slots(&self) -> impl Iterator<Item = Raw> + use<> {
        self.slots_in(0..self.carved.get())
    }

    /// The first slot from `start` on that is vacant or not yet carved.
    pub fn find_vacant(&self, start: u32) -> Option<u32> {
        let occupied = self.slots_in(start..self.carved.get()).take_while(|slot| !slot.is_vacant());
        Some(start + occupied.count() as u32).filter(|&index| index < self.slots)
    }

    /// Gives a header to every slot below `end` that has none.
    pub fn carve(&self, end: u32) {
        let (start, end) = (self.carved.get(), end.min(self.slots));
        // SAFETY: the slots are fresh memory inside the page.
        self.slots_in(start..end).for_each(|slot| unsafe { slot.0.write(Header::new(0, VACANT)) });
        self.carved.set(start.max(end));
    }

    /// How many slots were freed since this was last called.
    pub fn take_frees(&self) -> u32 {
        self.wound_to.replace(self.countdown.get()) - self.countdown.get()
    }

    /// Asks to be told after `frees` more. Those so far must have been taken.
    pub fn wind(&self, frees: u32) {
        self.countdown.set(frees);
        self.wound_to.set(frees);
    }
}

/// A set of pages with constant-time removal: each remembers its index in `places[PLACE]`.
#[derive(Default)]
pub struct PageList<const PLACE: usize>(RefCell<Vec<PageRef>>);

impl<const PLACE: usize> PageList<PLACE> {
    pub fn pages(&self) -> Ref<'_, Vec<PageRef>> {
        self.0.borrow()
    }

    pub fn insert(&self, page: PageRef) {
        if page.places[PLACE].get().is_none() {
            let mut pages = self.0.borrow_mut();
            page.places[PLACE].set(Some(pages.len() as u32));
            pages.push(page);
        }
    }

    pub fn pop(&self) -> Option<PageRef> {
        self.0.borrow_mut().pop().inspect(|page| page.places[PLACE].set(None))
    }

    pub fn remove(&self, page: PageRef) {
        let Some(index) = page.places[PLACE].take() else { return };
        let mut pages = self.0.borrow_mut();
        pages.swap_remove(index as usize);
        if let Some(moved) = pages.get(index as usize) {
            moved.places[PLACE].set(Some(index));
        }
    }
}
