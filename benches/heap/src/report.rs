//! Tables of figures that criterion does not give.

use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use unknot::graph::uses;
use unknot::{Heap, Link, Node, Operands, Operation, Trace};

use crate::case::{self, Case, Run};
use crate::libraries::{self, Entry, Role};

/// Runs this program again, so that no library inherits the state in which another left `malloc`.
fn in_child(arguments: &[&str]) -> String {
    let program = std::env::current_exe().expect("the benchmark knows its own path");
    let output = Command::new(program).args(arguments).output().expect("the benchmark runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The libraries that `names` mention; all, if they mention none.
fn chosen_libraries(names: &[&str]) -> Vec<&'static Entry> {
    let named = |entry: &&Entry| names.contains(&entry.name);
    let any = libraries::ALL.iter().any(|entry| named(&entry));
    libraries::ALL.iter().filter(|entry| !any || named(entry)).collect()
}

/// Prints the least time for each node of one case on one library.
pub fn measure(case: Case, entry: &Entry) {
    let mut run = Run::start(case, entry);
    let (start, mut least) = (ThreadTime::now(), run.time_per_node());
    while start.elapsed() < Duration::from_millis(150) {
        least = least.min(run.time_per_node());
    }
    println!("{least}");
    // Tearing down the live nodes is not being measured.
    std::mem::forget(run);
}

/// Prints each library's least time over three alternating rounds, and our lead on the best peer.
pub fn ratios(cases: &[Case], names: &[&str]) {
    let entries = chosen_libraries(names);
    let any = cases.iter().any(|case| names.contains(&case.name));
    for case in cases.iter().filter(|case| !any || names.contains(&case.name)) {
        let mut times = vec![f64::INFINITY; entries.len()];
        for _ in 0..3 {
            for (entry, time) in entries.iter().zip(&mut times) {
                if case.runs_on(entry) {
                    let text = in_child(&["measure", case.name, entry.name]);
                    *time = time.min(text.parse().expect("the child prints a number"));
                }
            }
        }
        let rows = || entries.iter().zip(&times).filter(|(_, time)| time.is_finite());
        let peers = rows().filter(|(entry, _)| entry.role == Role::Peer);
        let best = peers.map(|(_, &time)| time).fold(f64::NAN, f64::min);
        println!("{}", case.name);
        for (entry, time) in rows() {
            println!(
                "  {:<18} {time:7.1} ns a node  {:5.2}x the best peer",
                entry.name,
                best / time
            );
        }
    }
}

/// Prints how long batches take, collections included, with 2 million nodes live.
pub fn pauses(names: &[&str]) {
    println!("batches of 1,024 nodes: median, 99.9th percentile, longest; a full collection");
    for entry in chosen_libraries(names).iter().filter(|entry| entry.role != Role::Floor) {
        println!("  {:<18} {}", entry.name, in_child(&["batches", entry.name]));
    }
}

pub fn batches(entry: &Entry) {
    let mut run = Run::start(case::BESIDE_LIVE, entry);
    let time_batch = |_| {
        let start = ThreadTime::now();
        run.batch();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..20_000).map(time_batch).collect();
    times.sort_unstable();
    let at = |thousandths: usize| times[(times.len() - 1) * thousandths / 1000];
    let full = run.time_full_collection();
    println!("{:>9.1?} {:>9.1?} {:>9.1?} {full:>9.1?}", at(500), at(999), at(1000));
    std::mem::forget(run);
}

/// Prints the heap's size as 100 million edits each replace a node of a live graph.
pub fn flat() {
    #[derive(Trace, Default)]
    struct Op {
        /// Makes each node a cycle, so that only a collection frees it.
        own: Link<Op>,
        #[trace(operands)]
        operands: Operands<Op, 2>,
    }
    let heap = Heap::new();
    let make = |operand: &Node<Op>| {
        let op = heap.alloc_with_operands(Op::default(), [operand]);
        op.own.set(Some(op.clone()));
        op
    };
    let mut ops = vec![heap.alloc(Op::default())];
    (0..100_000).for_each(|index| ops.push(make(&ops[index / 2])));
    for edit in 1..=100_000_000usize {
        let index = 1 + edit % 100_000 * 7919 % 100_000;
        let new = make(&ops[index].operand(0).node);
        ops[index].replace_all_uses_with(&new);
        uses::erase(&std::mem::replace(&mut ops[index], new), "edit", drop);
        if [1, 10, 100].contains(&(edit / 1_000_000)) && edit % 1_000_000 == 0 {
            println!("{edit:>11} edits: a peak of {} KiB", heap.stats().peak_bytes >> 10);
        }
    }
}
