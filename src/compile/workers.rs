//! Shares a module's functions among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::log::Compiled;
use super::pipeline::Pipeline;
use super::{Options, Output};
use crate::diagnostic::Diagnostic;
use crate::ir::GlobalId;
use crate::machine::output::Symbols;
use crate::target::Target;

/// The bytes of IR that make it worth starting a thread.
const BYTES_PER_THREAD: usize = 16 << 10;
/// As much as the main thread usually has, which the limits on nesting are set for.
const STACK_BYTES: usize = 8 << 20;

/// A function's position in the source, the function, and what became of it.
type Outcome = (usize, GlobalId, Result<Compiled, Diagnostic>);

/// Compiles each function that has a body, and gives the results in the order of the source. The
/// workers' measurements are added to `output`.
pub(super) fn compile_functions(
    target: &dyn Target,
    symbols: Symbols,
    options: &Options,
    output: &mut Output,
) -> Result<Vec<(GlobalId, Compiled)>, Diagnostic> {
    let module = symbols.module;
    let size = |id: GlobalId| module[id].function().map_or(0, |function| function.text_len());
    let mut queue: Vec<_> = module.defined_functions().enumerate().collect();
    let worthwhile =
        queue.len().min(queue.iter().map(|&(_, id)| size(id)).sum::<usize>() / BYTES_PER_THREAD);
    let cores = || thread::available_parallelism().ok();
    let threads = if worthwhile < 2 {
        1
    } else {
        options.jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(worthwhile)
    };
    if threads > 1 {
        // The largest go first, so that no thread is left with one at the end.
        queue.sort_by_key(|&(_, id)| std::cmp::Reverse(size(id)));
    }

    let (taken, first_failure) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let work = || -> Result<(Vec<Outcome>, Output), Diagnostic> {
        let (mut done, mut measured, heap) = (Vec::new(), Output::default(), (options.heap)());
        measured.stage_times = heap.enter(|| {
            let mut pipeline = Pipeline::new(target, symbols, options)?;
            while let Some(&(position, id)) = queue.get(taken.fetch_add(1, Ordering::Relaxed)) {
                if position < first_failure.load(Ordering::Relaxed) {
                    let outcome = pipeline.compile(id);
                    if outcome.is_err() {
                        first_failure.fetch_min(position, Ordering::Relaxed);
                    }
                    done.push((position, id, outcome));
                }
            }
            Ok(pipeline.stage_times())
        })?;
        if options.measure {
            heap.collect();
            measured.heaps.push((heap.stats(), heap.take_history()));
        }
        Ok((done, measured))
    };
    let reports = thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let start =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).filter_map(start).collect();
        let join = |other: thread::ScopedJoinHandle<_>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        [work()].into_iter().chain(others.into_iter().map(join)).collect::<Result<Vec<_>, _>>()
    })?;

    let mut all = Vec::with_capacity(queue.len());
    for (done, measured) in reports {
        all.extend(done);
        output.heaps.extend(measured.heaps);
        output
            .stage_times
            .iter_mut()
            .zip(measured.stage_times)
            .for_each(|(total, time)| *total += time);
    }
    all.sort_unstable_by_key(|&(position, ..)| position);
    all.into_iter().map(|(_, id, outcome)| Ok((id, outcome?))).collect()
}
