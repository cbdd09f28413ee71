//! Two comparisons in one program, with a process for each run. The copies start at `main`.

use unknot::Node;
use unknot::compare::{CollectorKind, Comparison, Error};

fn main() -> Result<(), Error> {
    for count in [10, 1000] {
        let work = |_: &mut _| Ok((0..count).map(Node::new).count().to_string());
        let comparison = Comparison::new().rounds(1).collectors([CollectorKind::Cycle]);
        let report = comparison.workload("same name", work).run()?;
        assert_eq!(report.workloads[0].collectors[0].statistics.totals.allocated, count);
    }
    Ok(())
}
