//! The nodes whose count fell without reaching zero: every garbage cycle is reachable from one.
//!
//! A candidate keeps its index in its header, so freeing one takes it out in constant time, and
//! the buffers never hold more than the live nodes.

use std::cell::UnsafeCell;

use crate::memory::header::{CANDIDATE, OLD, QUIET, Raw};
use crate::thread;

#[derive(Clone, Copy, PartialEq)]
pub enum Age {
    Young,
    Old,
}

impl Age {
    #[inline(always)]
    fn of(node: Raw) -> Age {
        if node.has(OLD) { Age::Old } else { Age::Young }
    }
}

#[derive(Default)]
pub struct Candidates([UnsafeCell<Vec<Raw>>; 2]);

impl Candidates {
    #[inline(always)]
    fn with<R>(&self, age: Age, action: impl FnOnce(&mut Vec<Raw>) -> R) -> R {
        // SAFETY: no action in this file reaches the same buffer again.
        action(unsafe { &mut *self.0[age as usize].get() })
    }

    pub fn len(&self, age: Age) -> usize {
        self.with(age, |buffer| buffer.len())
    }

    /// Adds a node that is in neither buffer.
    #[inline(always)]
    pub fn add(&self, node: Raw) {
        self.with(Age::of(node), |buffer| {
            let Ok(scratch) = u32::try_from(buffer.len()) else { std::process::abort() };
            buffer.push(node);
            node.set(CANDIDATE | QUIET);
            node.scratch.set(scratch);
        });
    }

    /// Takes a candidate out of its buffer, and leaves its flags to the caller.
    #[inline]
    pub fn remove(&self, node: Raw) {
        self.with(Age::of(node), |buffer| {
            let index = node.scratch.get();
            if let Some(last) = buffer.last() {
                last.scratch.set(index);
            }
            buffer.swap_remove(index as usize);
        });
    }

    /// Moves a whole buffer to the end of `nodes`, and leaves their flags to the caller.
    pub fn drain_into(&self, age: Age, nodes: &mut Vec<Raw>) {
        self.with(age, |buffer| nodes.append(buffer));
    }

    /// Makes every young candidate an old one.
    pub fn promote(&self) {
        self.with(Age::Young, |young| {
            for node in young.drain(..) {
                node.set(OLD);
                self.add(node);
            }
        });
    }

    /// Forgets every candidate. They stay quiet until the caller resets their flags.
    pub fn clear(&self) {
        for age in [Age::Young, Age::Old] {
            self.with(age, |buffer| buffer.drain(..).for_each(|node| node.clear(CANDIDATE)));
        }
    }
}

/// Notes that the count of a node that was not quiet has fallen.
#[inline(never)]
pub fn suspect(node: Raw) {
    /// Has all the calls, so that the usual case saves no registers.
    #[cold]
    #[inline(never)]
    fn slowly(node: Raw) {
        node.space().candidates.add(node);
        if node.space().owners.get() == 0 {
            thread::orphan_changed();
        }
    }
    let space = node.space();
    let has_room = space.candidates.with(Age::of(node), |buffer| buffer.len() < buffer.capacity());
    if has_room && space.owners.get() > 0 { space.candidates.add(node) } else { slowly(node) }
}
