//! The pages that one heap keeps for one type and size of value.

use std::alloc::Layout;
use std::cell::{Cell, Ref, RefCell};
use std::ptr::NonNull;

use super::Counter;
use super::header::{Chain, FREE, Flags, Raw};
use super::kind::Kind;
use super::page::Page;
use super::space::Space;

pub struct Bin {
    /// Slots of the current page that are ready to be allocated.
    pub ready: Chain,
    pub made: Cell<u64>,
    pub freed: Cell<u64>,
    /// The flags that a new node starts with.
    pub flags: Cell<Flags>,
    pub kind: &'static Kind,
    pub slot: Layout,
    /// How many elements a slot has room for; one, unless the values are slices.
    pub capacity: usize,
    /// The part of `freed` that collections are responsible for.
    pub collected: Cell<u64>,
    /// What `freed` was when the collection in progress began.
    pub freed_before: Cell<u64>,
    current: Cell<Option<NonNull<Page>>>,
    all: PageList<0>,
    /// Pages, other than the current one, with enough free slots to be worth allocating from.
    open: PageList<1>,
}

impl Bin {
    pub fn new(kind: &'static Kind, capacity: usize, flags: Flags) -> Option<Self> {
        Some(Bin {
            ready: Chain::new(),
            made: Cell::new(0),
            freed: Cell::new(0),
            flags: Cell::new(flags),
            kind,
            slot: kind.slot(capacity)?,
            capacity,
            collected: Cell::new(0),
            freed_before: Cell::new(0),
            current: Cell::new(None),
            all: PageList::default(),
            open: PageList::default(),
        })
    }

    /// Fills the empty `ready` chain, and returns how many slots it now has.
    pub fn refill(&self, space: &Space) -> Option<u32> {
        loop {
            if let Some(page) = self.current.get() {
                // SAFETY: the bin's pages are mapped.
                let page = unsafe { page.as_ref() };
                match page.hand_out(&self.ready) {
                    // Full. It is opened again once an eighth of it is free.
                    0 => page.alarm.set(page.used.get() - page.used.get().div_ceil(8)),
                    slots => return Some(slots),
                }
            }
            self.current.set(self.open.pop());
            if self.current.get().is_none() {
                let page = Page::create(space, self)?;
                self.all.push(page);
                self.current.set(Some(page));
            }
        }
    }

    /// Opens or destroys a page whose use has fallen to its alarm.
    ///
    /// # Safety
    /// The page must be this bin's, and the caller must not use it afterwards.
    pub unsafe fn review(&self, page: NonNull<Page>) {
        // SAFETY: the bin's pages are mapped.
        let head = unsafe { page.as_ref() };
        head.alarm.set(0);
        if head.used.get() > 0 {
            return self.open.push(page);
        }
        if self.current.get() == Some(page) {
            if head.slot_size <= super::page::MAX_SHARED_SLOT {
                return;
            }
            self.current.set(None);
        }
        self.open.remove(page);
        self.all.remove(page);
        // SAFETY: no slot is in use, and the bin has forgotten the page.
        unsafe { Page::destroy(page) };
    }

    /// Stops allocating from the current page, so that it can be destroyed once it is empty.
    pub fn flush(&self) {
        let Some(page) = self.current.take() else { return };
        // SAFETY: the page is this bin's, and its ready slots are free.
        unsafe {
            while let Some(slot) = self.ready.pop() {
                page.as_ref().free.push(slot);
                page.as_ref().used.subtract(1);
            }
            self.review(page);
        }
    }

    pub fn has_pages(&self) -> bool {
        !self.all.0.borrow().is_empty()
    }

    pub fn pages(&self) -> Ref<'_, Vec<NonNull<Page>>> {
        self.all.0.borrow()
    }

    /// The sum of the strong and weak counts of all slots. No slot may be waiting to be destroyed.
    pub fn handle_count(&self) -> u64 {
        let mut handles = 0;
        self.for_each_slot(|slot| {
            if !slot.has(FREE) {
                handles += u64::from(slot.count.get()) + u64::from(slot.weak.get());
            }
        });
        handles
    }

    /// Visits every slot, free or not. `visit` must neither allocate nor release nodes.
    #[inline]
    pub fn for_each_slot(&self, mut visit: impl FnMut(Raw)) {
        for page in self.all.0.borrow().iter() {
            // SAFETY: the bin's pages are mapped.
            unsafe { page.as_ref() }.carved_slots().for_each(&mut visit);
        }
    }
}

/// A set of pages with constant-time removal: each remembers its index in `places[PLACE]`.
#[derive(Default)]
struct PageList<const PLACE: usize>(RefCell<Vec<NonNull<Page>>>);

impl<const PLACE: usize> PageList<PLACE> {
    fn replace_place(page: NonNull<Page>, index: Option<usize>) -> Option<usize> {
        // SAFETY: a page is taken off both lists before it is destroyed.
        unsafe { page.as_ref() }.places[PLACE].replace(index)
    }

    fn push(&self, page: NonNull<Page>) {
        let mut pages = self.0.borrow_mut();
        Self::replace_place(page, Some(pages.len()));
        pages.push(page);
    }

    fn pop(&self) -> Option<NonNull<Page>> {
        let page = self.0.borrow_mut().pop()?;
        Self::replace_place(page, None);
        Some(page)
    }

    fn remove(&self, page: NonNull<Page>) {
        let Some(index) = Self::replace_place(page, None) else { return };
        let mut pages = self.0.borrow_mut();
        pages.swap_remove(index);
        if let Some(&moved) = pages.get(index) {
            Self::replace_place(moved, Some(index));
        }
    }
}
