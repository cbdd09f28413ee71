//! Where nodes live: a heap's `Space` has a `Bin` for each type, whose `Page`s are cut into slots.

pub mod bin;
pub mod cache;
pub mod header;
pub mod kind;
pub mod memcheck;
pub mod page;
pub mod release;
pub mod space;
pub mod system;
pub mod watch;

use std::cell::Cell;

/// Arithmetic on a counter in a cell.
pub trait Counter<T> {
    fn add(&self, amount: T);
    fn subtract(&self, amount: T);
}

impl<T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T>> Counter<T> for Cell<T> {
    #[inline(always)]
    fn add(&self, amount: T) {
        self.set(self.get() + amount);
    }

    #[inline(always)]
    fn subtract(&self, amount: T) {
        self.set(self.get() - amount);
    }
}
