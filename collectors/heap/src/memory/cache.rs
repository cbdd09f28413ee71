//! The inline path of allocation: from a type to its bin, and to a slot.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ptr;

use super::bin::Bin;
use super::header::{CHARGED, Raw, Slot};
use super::kind::{Kind, KindOf};
use super::memcheck;
use crate::{Node, Trace};

const ENTRIES: usize = 256;

/// A heap's bins for sized types, by a hash of the address of their kind.
pub struct BinCache([Cell<(*const Kind, *const Bin)>; ENTRIES]);

impl BinCache {
    pub const fn empty() -> Self {
        BinCache([const { Cell::new((ptr::null(), ptr::null())) }; ENTRIES])
    }

    #[inline(always)]
    fn entry(&self, kind: &'static Kind) -> &Cell<(*const Kind, *const Bin)> {
        &self.0[ptr::from_ref(kind).addr() / 16 % ENTRIES]
    }

    #[inline(always)]
    pub fn get(&self, kind: &'static Kind) -> Option<&Bin> {
        let (cached, bin) = self.entry(kind).get();
        // SAFETY: bins last as long as the space that has the cache.
        ptr::eq(cached, kind).then(|| unsafe { &*bin })
    }

    pub fn set<'a>(&self, kind: &'static Kind, bin: &'a Bin) -> &'a Bin {
        self.entry(kind).set((kind, bin));
        bin
    }

    /// Moves `value` into the slot at its bin's cursor, or else gives it back.
    #[inline(always)]
    pub fn alloc<T: Trace + 'static>(&self, kind: KindOf<T>, value: T) -> Result<Node<T>, T> {
        // With no destructor to run on a panic, the value can stay in registers.
        let value = ManuallyDrop::new(value);
        let owned = value.owned_bytes();
        if let Some(bin) = self.get(kind.get())
            && bin.space().pacer.allows(owned)
            && let Some(slot) = bin.take(size_of::<Slot<T>>())
        {
            // SAFETY: the slot is from the bin for `T`.
            let node =
                unsafe { Node::fill(occupy(bin, slot, owned), ManuallyDrop::into_inner(value)) };
            return Ok(node);
        }
        Err(ManuallyDrop::into_inner(value))
    }
}

/// Gives a vacant slot a count of one, for a value that owns `owned` bytes.
#[inline(always)]
pub fn occupy(bin: &Bin, slot: Raw, owned: usize) -> Raw {
    // SAFETY: the slot was vacant, so nothing else refers to it.
    unsafe { slot.0.as_ptr().copy_from_nonoverlapping(&bin.newborn, 1) };
    if owned > 0 {
        slot.set(CHARGED);
        bin.space().pacer.charge(owned);
    }
    memcheck::allocated(slot);
    slot
}
