//! An aligned block of slots of one type and size, found from any of them by masking the address.

use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell};
use std::num::NonZero;
use std::ptr::NonNull;

use super::bin::Bin;
use super::header::{Chain, DEAD, FREE, Header, Raw};
use super::kind::Kind;
use super::space::Space;
use super::system::{self, PAGE_SIZE};
use super::{Counter, memcheck};

/// A larger slot gets an allocation of its own, which starts like a page.
pub const MAX_SHARED_SLOT: usize = PAGE_SIZE / 4;

/// How much of a page is cut into slots at a time, so that a rare type touches little memory.
const CARVE_BYTES: usize = 4096;

/// The head of a page. The fields that every release reads share its first cache line.
#[repr(C, align(64))]
pub struct Page {
    /// Slots that were released since the bin last took them.
    pub free: Chain,
    /// Carved slots that are not in `free`, including those that the bin holds ready.
    pub used: Cell<u32>,
    /// The bin is told when `used` falls to this.
    pub alarm: Cell<u32>,
    pub slot_size: usize,
    pub kind: &'static Kind,
    space: NonNull<Space>,
    bin: NonNull<Bin>,
    first: NonNull<u8>,
    pub carved: Cell<u32>,
    pub slots: u32,
    /// The id of each slot that has one.
    ids: OnceCell<Box<[Cell<u32>]>>,
    /// The page's places in its bin's two lists.
    pub places: [Cell<Option<usize>>; 2],
    /// The allocation, if it is not a standard page.
    oversized: Option<(NonNull<u8>, Layout)>,
}

impl Page {
    /// A page for `bin`, with no slots carved yet.
    pub fn create(space: &Space, bin: &Bin) -> Option<NonNull<Page>> {
        let slot = bin.slot;
        let offset = size_of::<Page>().next_multiple_of(slot.align());
        let (start, slots, oversized) = if slot.size() <= MAX_SHARED_SLOT {
            let start = system::take_page(space.bytes.get())?;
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
            let page = Page::containing(Raw(first.cast()));
            page.write(Page {
                free: Chain::new(),
                used: Cell::new(0),
                alarm: Cell::new(0),
                slot_size: slot.size(),
                kind: bin.kind,
                space: space.into(),
                bin: bin.into(),
                first,
                carved: Cell::new(0),
                slots: slots as u32,
                ids: OnceCell::new(),
                places: Default::default(),
                oversized,
            });
            Some(page)
        }
    }

    /// # Safety
    /// No slot of the page may be in use, and the page must not be used again.
    pub unsafe fn destroy(page: NonNull<Page>) {
        // SAFETY: the memory goes back where `create` got it.
        unsafe {
            let head = page.read();
            let space = head.space();
            space.tallies.forget(page);
            match head.oversized {
                Some((start, layout)) => alloc::dealloc(start.as_ptr(), layout),
                None => system::give_page(page.cast(), space.pacer.headroom(space.footprint())),
            }
        }
    }

    /// The last page boundary strictly before `slot`, which may itself lie on one.
    #[inline(always)]
    pub fn containing(slot: Raw) -> NonNull<Page> {
        // SAFETY: no page lies at address zero.
        let boundary = |at: NonZero<usize>| unsafe {
            NonZero::new_unchecked((at.get() - 1) & !(PAGE_SIZE - 1))
        };
        slot.0.map_addr(boundary).cast()
    }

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

    fn slot(&self, index: u32) -> Raw {
        // SAFETY: callers pass an index below `slots`.
        Raw(unsafe { self.first.add(index as usize * self.slot_size) }.cast())
    }

    #[inline]
    pub fn index_of(&self, slot: Raw) -> usize {
        (slot.0.addr().get() - self.first.addr().get()) / self.slot_size
    }

    #[inline]
    pub fn id_of(&self, slot: Raw) -> &Cell<u32> {
        &self.ids.get_or_init(|| vec![Cell::new(0); self.slots as usize].into())
            [self.index_of(slot)]
    }

    /// Every slot that has a header, free or not.
    pub fn carved_slots(&self) -> impl Iterator<Item = Raw> {
        (0..self.carved.get()).map(|index| self.slot(index))
    }

    /// Moves some free slots to the empty chain `ready`, and returns how many.
    pub fn hand_out(&self, ready: &Chain) -> u32 {
        let carved = self.carved.get();
        if !self.free.is_empty() {
            ready.swap(&self.free);
            return carved - self.used.replace(carved);
        }
        let batch = (CARVE_BYTES.div_ceil(self.slot_size) as u32).min(self.slots - carved);
        for slot in (carved..carved + batch).rev().map(|index| self.slot(index)) {
            // SAFETY: the slot is fresh memory inside the page.
            unsafe {
                slot.0.write(Header::new(0, DEAD | FREE));
                ready.push(slot);
            }
        }
        self.carved.add(batch);
        self.used.add(batch);
        batch
    }
}
