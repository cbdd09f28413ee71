//! A weak map's value, in a node of its own that has two owners: the map and the key.
//!
//! An ordinary node lives while *any* owner does; this one lives only while *both* do. Trials know
//! that from its flag, and an owner that dies in any other way destroys the value as it lets go.

use crate::memory::header::{CANDIDATE, CLAIMED, DEAD, EPHEMERON, LEAF, Raw, Slot};
use crate::memory::kind::KindOf;
use crate::memory::release;
use crate::memory::watch::Watcher;
use crate::{AnyNode, Node, Trace, Tracer};

#[derive(Trace)]
struct WeakEntry<V> {
    value: V,
}

/// One owner's hold on an entry.
pub struct Share(AnyNode);

impl Share {
    /// Makes an entry, gives one share to `key` and returns the other.
    pub fn new<V: Trace + 'static>(key: Raw, value: V) -> Share {
        let space = key.space();
        let entry =
            space.alloc(KindOf::here(), WeakEntry { value }).unwrap_or_else(|error| error.raise());
        entry.raw().set(EPHEMERON);
        space.watchers.add(key, Watcher::Entry(Share(entry.clone().into())));
        // The key now has an edge, and so can be part of a cycle.
        key.clear(LEAF);
        if !key.has(CANDIDATE) {
            key.flags.set(space.resting_flags(key.flags.get()));
        }
        Share(entry.into())
    }

    pub fn is_live(&self) -> bool {
        !self.0.0.has(CLAIMED | DEAD)
    }

    fn entry<V>(&self) -> Option<*const V> {
        let slot = self.0.0.0.cast::<Slot<WeakEntry<V>>>();
        // SAFETY: it only computes an address inside the slot.
        let value = || unsafe { &raw const (*slot.as_ptr()).value.value };
        self.is_live().then(value)
    }

    /// The value, unless it has been destroyed.
    ///
    /// # Safety
    /// The entry must have been made with a `V`, for that key.
    pub unsafe fn value<'a, V: Trace + 'static>(
        &'a self,
        _key: &'a Node<impl ?Sized>,
    ) -> Option<&'a V> {
        // SAFETY: with both owners alive, nothing destroys the value.
        self.entry::<V>().map(|value| unsafe { &*value })
    }

    /// Takes the value out, unless it has been destroyed.
    ///
    /// # Safety
    /// The entry must have been made with a `V`, and this must be the map's share.
    pub unsafe fn into_value<V: Trace + 'static>(self) -> Option<V> {
        let value = self.entry::<V>()?;
        release::claim(self.0.0);
        // SAFETY: references to the value borrow the map's share, so there are none.
        Some(unsafe { release::move_out(self.0.0, value) })
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.report(self.0.0);
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.is_live() {
            release::claim(self.0.0);
            // SAFETY: references to the value borrow both owners, and one of them is going.
            unsafe { release::destroy(self.0.0) };
        }
    }
}
