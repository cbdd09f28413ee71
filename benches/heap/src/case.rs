//! A workload beside some live nodes, running on one library.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::libraries::{Entry, Library};
use crate::workload::{Edges, Workload};

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub workload: Workload,
    /// How many nodes stay alive throughout, in trees with parent pointers.
    pub live: usize,
}

const RINGS: Workload = Workload::Rings { length: 4 };
const KEEP: Workload = Workload::Keep { depth: 10 };

const fn case(name: &'static str, workload: Workload, live: usize) -> Case {
    Case { name, workload, live }
}

pub const BESIDE_LIVE: Case = case("rings-beside-2m", RINGS, 2_000_000);

pub const MAIN: &[Case] = &[
    case("trees", Workload::Trees { depth: 10 }, 0),
    case("parent-trees", Workload::Families { depth: 10 }, 0),
    case("rings", RINGS, 0),
    BESIDE_LIVE,
    case("operand-graph", Workload::Rewrite(Edges::Inline), 0),
    case("operand-graph-vecs", Workload::Rewrite(Edges::Vecs), 0),
];

/// The same workloads at other sizes.
pub const SIZES: &[Case] = &[
    case("trees-of-15", Workload::Trees { depth: 4 }, 0),
    case("trees-of-1m", Workload::Trees { depth: 20 }, 0),
    case("parent-trees-of-15", Workload::Families { depth: 4 }, 0),
    case("parent-trees-of-16k", Workload::Families { depth: 14 }, 0),
    case("parent-trees-of-1m", Workload::Families { depth: 20 }, 0),
    case("rings-of-1", Workload::Rings { length: 1 }, 0),
    case("rings-of-100", Workload::Rings { length: 100 }, 0),
    case("rings-beside-10k", RINGS, 10_000),
    case("rings-beside-1m", RINGS, 1_000_000),
    case("rings-beside-10m", RINGS, 10_000_000),
];

impl Case {
    pub fn runs_on(self, entry: &Entry) -> bool {
        let library = (entry.start)();
        library.supports(self.workload) && (self.live == 0 || library.supports(KEEP))
    }
}

pub struct Run {
    case: Case,
    library: Box<dyn Library>,
}

impl Run {
    /// Builds the live nodes and warms up.
    pub fn start(case: Case, entry: &Entry) -> Run {
        let mut library = (entry.start)();

        library.collect();
        let mut kept = 0;
        while kept < case.live {
            kept += library.run(KEEP);
        }
        library.collect();
        let mut run = Run { case, library };
        run.time_per_node();
        run
    }

    /// Makes one batch of nodes and lets the library free garbage. Returns how many it made.
    pub fn batch(&mut self) -> usize {
        let made = self.library.run(self.case.workload);
        self.library.pace(made, self.case.live);
        made
    }

    /// The thread's CPU time for `count` nodes. On average, as much garbage is left over from the
    /// run before as this one leaves, so freeing is included.
    pub fn time(&mut self, count: usize) -> Duration {
        let (start, mut made) = (ThreadTime::now(), 0);
        while made < count {
            made += self.batch();
        }
        start.elapsed().mul_f64(count as f64 / made as f64)
    }

    /// The time for a full collection, once the program has handled each live tree.
    pub fn time_full_collection(&mut self) -> Duration {
        self.library.run(Workload::Touch);
        let start = ThreadTime::now();
        self.library.collect();
        start.elapsed()
    }

    /// Nanoseconds for each node, over a run long enough that every library collects in it.
    pub fn time_per_node(&mut self) -> f64 {
        let nodes = (2 * self.case.live).max(200_000);
        self.time(nodes).as_nanos() as f64 / nodes as f64
    }
}
