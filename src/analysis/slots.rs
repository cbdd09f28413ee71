//! A table whose ids are never reused, and lists of ids that tolerate removed ones.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id {
    index: u32,
    generation: u32,
}

pub(super) struct Slots<T> {
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Id {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            u32::try_from(self.slots.len() - 1).expect("more than 2^32 units or results")
        });
        let (generation, slot) = &mut self.slots[index as usize];
        *slot = Some(value);
        Id { index, generation: *generation }
    }

    pub fn remove(&mut self, id: Id) -> Option<T> {
        let (generation, slot) = &mut self.slots[id.index as usize];
        let value = slot.take_if(|_| *generation == id.generation)?;
        // A slot that has run out of generations is retired.
        if let Some(next) = generation.checked_add(1) {
            *generation = next;
            self.free.push(id.index);
        }
        Some(value)
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        let (generation, slot) = &self.slots[id.index as usize];
        slot.as_ref().filter(|_| *generation == id.generation)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let (generation, slot) = &mut self.slots[id.index as usize];
        slot.as_mut().filter(|_| *generation == id.generation)
    }

    pub fn contains(&self, id: Id) -> bool {
        self.get(id).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, (generation, slot))| {
            Some((Id { index, generation: *generation }, slot.as_ref()?))
        })
    }

    /// Adds `id` to a list of this table's ids that is stored in the table, under `owner`.
    pub fn link(&mut self, owner: Id, list: impl Fn(&mut T) -> &mut Links, id: Id) {
        let mut links = std::mem::take(list(&mut self[owner]));
        links.push(id, self);
        *list(&mut self[owner]) = links;
    }
}

impl<T> Index<Id> for Slots<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        self.get(id).expect("the id is in the table")
    }
}

impl<T> IndexMut<Id> for Slots<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.get_mut(id).expect("the id is in the table")
    }
}

/// Ids, some of which may have been removed from their table since. Removal never searches these
/// lists; each sheds its dead ids when it would otherwise grow.
#[derive(Default)]
pub(super) struct Links(SmallVec<Id, 2>);

impl Links {
    pub fn push<T>(&mut self, id: Id, table: &Slots<T>) {
        if self.0.last() == Some(&id) {
            return;
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|id| table.contains(*id));
            self.0.reserve(self.0.len());
        }
        self.0.push(id);
    }

    pub fn iter(&self) -> impl Iterator<Item = Id> {
        self.0.iter().copied()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Id> {
        self.0.drain(..)
    }
}
