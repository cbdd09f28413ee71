//! What surrounds every collection: keeping others out, timing it and crediting what it frees.

use std::cell::Cell;

use super::count::Reach;
use super::trial::Trial;
use crate::memory::Counter;
use crate::memory::space::Space;
use crate::stats::Stopwatch;
use crate::{Cause, CollectError, Collection, Collector, thread};

thread_local! {
    static COLLECTING: Cell<bool> = const { Cell::new(false) };
}

pub fn is_collecting() -> bool {
    COLLECTING.get()
}

/// One pause of the program, for a collection of `spaces`. The first of them is charged the time.
pub struct Session<'a> {
    spaces: &'a [&'a Space],
    cause: Cause,
    bytes_before: usize,
    stopwatch: Stopwatch,
}

impl<'a> Session<'a> {
    /// Begins a collection, unless the thread is in the middle of one.
    pub fn begin(spaces: &'a [&'a Space], cause: Cause) -> Option<Self> {
        if spaces.is_empty() || COLLECTING.replace(true) {
            return None;
        }
        let stopwatch = Stopwatch::start();
        for space in spaces {
            space.book_all();
            space.for_each_bin(|bin| bin.freed_before.set(bin.freed()));
            space.collecting.set(true);
        }
        Some(Session { spaces, cause, bytes_before: spaces[0].bytes.get(), stopwatch })
    }

    /// Repeats `round` while it helps: a destructor may drop the last handle to another cycle.
    fn repeat<E>(&self, mut round: impl FnMut() -> Result<(), E>) -> Result<(), E> {
        if self.cause != Cause::Request {
            return round();
        }
        let live = || self.spaces.iter().map(|space| space.live_nodes()).sum::<u64>();
        let mut before = live();
        loop {
            round()?;
            let after = live();
            if after == 0 || after >= before {
                return Ok(());
            }
            before = after;
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        COLLECTING.set(false);
        for space in self.spaces {
            space.collecting.set(false);
            space.book_all();
            space.for_each_bin(|bin| bin.collected.add(bin.freed() - bin.freed_before.get()));
            space.note_collected(self.cause);
        }
        let (space, pause) = (self.spaces[0], self.stopwatch.elapsed());
        space.recorder.borrow_mut().pause(self.cause, pause, self.bytes_before, space.bytes.get());
    }
}

/// A heap's collector, taken out while it runs and put back even if it panics.
struct Borrowed<'a>(&'a Space, Option<Box<dyn Collector>>);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        self.0.collector.set(self.1.take());
    }
}

impl Space {
    /// Runs the heap's collector. Does nothing during another collection.
    pub fn collect(&self, cause: Cause) -> Result<(), CollectError> {
        let spaces = [self];
        let Some(session) = Session::begin(&spaces, cause) else { return Ok(()) };
        let mut borrowed = Borrowed(self, self.collector.take());
        let Some(collector) = &mut borrowed.1 else { return Ok(()) };
        session.repeat(|| collector.collect(&mut Collection { space: self, cause }))
    }

    /// Collects on the way to an allocation, which has no way to return a collector's error.
    pub fn collect_unasked(&self, cause: Cause) {
        if let Err(error) = self.collect(cause) {
            panic!("{error}");
        }
        if cause != Cause::Young {
            thread::collect_shared_if_grown(self);
        }
    }
}

/// Marks and sweeps several heaps as one, whatever their collectors are.
pub fn collect_together(spaces: &[&Space]) {
    let Some(session) = Session::begin(spaces, Cause::Request) else { return };
    let Ok(()) = session.repeat(|| {
        let mut trial = Trial::new(spaces);
        trial.admit_all();
        trial.run(Reach::Everything);
        Ok::<_, std::convert::Infallible>(())
    });
}
