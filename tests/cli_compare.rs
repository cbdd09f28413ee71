//! The comparison of collectors, as a library and as `unknot compare`.

#![cfg(feature = "cli")]

mod support;

use std::cell::{Cell, RefCell};

use support::Result;
use unknot::compare::{CollectorKind, Comparison, Entry, Error, Measure, Report, Trial};
use unknot::{Node, Trace};

const NODES: u64 = 50_000;

#[derive(Trace)]
struct Ring<T> {
    next: RefCell<Option<Node<Ring<T>>>>,
    value: T,
}

/// Makes nodes that each refer to themselves, and as many plain ones.
fn make_garbage() {
    for value in 0..NODES {
        let ring = Node::new(Ring { next: RefCell::new(None), value });
        *ring.next.borrow_mut() = Some(ring.clone());
        drop(Node::new(value));
    }
}

fn run_here(name: &str, work: impl Fn(&mut Trial)) -> Result<Report> {
    let comparison = Comparison::new().in_this_process().rounds(3).workload(name, |trial| {
        work(trial);
        Ok("output")
    });
    Ok(comparison.run()?)
}

fn entry(report: &Report, collector: CollectorKind) -> &Entry {
    let mut entries = report.workloads[0].collectors.iter();
    entries.find(|entry| entry.collector == collector).expect("every collector ran")
}

#[test]
fn each_name_makes_the_collector_of_that_name() {
    for &kind in CollectorKind::ALL {
        assert_eq!(kind.to_string().parse(), Ok(kind));
        assert_eq!(serde_json::json!(kind), kind.name());
        assert_eq!(kind.heap().collector_name(), kind.name());
    }
    assert!("none".parse::<CollectorKind>().is_err());
}

#[test]
fn the_figures_show_how_each_collector_freed_the_nodes() -> Result {
    let report = run_here("garbage", |_| make_garbage())?;
    for &collector in CollectorKind::ALL {
        let Entry { runs, statistics, memory_over_time, .. } = entry(&report, collector);
        assert_eq!(runs.len(), 3);
        assert_eq!((statistics.totals.allocated, statistics.totals.leaked), (2 * NODES, 0));
        assert_eq!(statistics.kinds["cli_compare::Ring<u64>"].freed_by_collection, NODES);
        let logged: u64 = statistics.pauses.buckets().map(|(_, count)| count).sum();
        assert_eq!(logged, statistics.pauses.count);
        assert_eq!(statistics.pauses.quantile(1.0), statistics.pauses.longest_seconds);
        assert!(memory_over_time.is_sorted_by_key(|&(seconds, _)| seconds));
        assert!(memory_over_time.iter().any(|&(_, bytes)| bytes > statistics.peak_bytes / 2));
        assert_eq!(memory_over_time.last().map(|&(_, bytes)| bytes), Some(0));
    }
    let by_count = |collector| entry(&report, collector).statistics.kinds["u64"].freed_by_count;
    assert_eq!((by_count(CollectorKind::Cycle), by_count(CollectorKind::Arena)), (NODES, 0));
    assert!(!report.workloads[0].winners(Measure::PeakHeap).contains(&CollectorKind::Arena));
    Ok(())
}

#[test]
fn other_threads_heaps_and_leaks_are_counted() -> Result {
    let kept = RefCell::new(Vec::new());
    let report = run_here("threads", |trial| {
        kept.borrow_mut().push(Node::new(0u8));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let heap = trial.collector().recorded_heap();
                heap.enter(make_garbage);
                trial.statistics().add_heap(&heap);
            });
        });
    })?;
    let totals = entry(&report, CollectorKind::Tracing).statistics.totals;
    assert_eq!((totals.allocated, totals.leaked), (2 * NODES + 1, 1));
    Ok(())
}

#[test]
fn collectors_take_turns_at_going_first() -> Result {
    let order = RefCell::new(Vec::new());
    run_here("order", |trial| order.borrow_mut().push(trial.collector()))?;
    let firsts: Vec<_> = order.take().chunks(CollectorKind::ALL.len()).map(|it| it[0]).collect();
    assert_eq!(firsts, CollectorKind::ALL[..3]);
    Ok(())
}

#[test]
fn an_output_that_changes_is_an_error() {
    let runs = Cell::new(0);
    let comparison = Comparison::new().in_this_process().workload("unsteady", |_| {
        Ok(if runs.replace(runs.get() + 1) == 2 { "odd" } else { "all" })
    });
    let error = comparison.run().expect_err("the third run differs");
    assert!(matches!(error, Error::OutputsDiffer { collector: CollectorKind::Tracing, .. }));
    assert!(format!("{error:?}").ends_with("first: \"all\"\nlater: \"odd\""), "{error}");
}

#[test]
fn a_collector_of_ones_own_is_compared() -> Result {
    #[derive(Default)]
    struct Sweeper;

    impl unknot::Collector for Sweeper {
        fn name(&self) -> &'static str {
            "sweeper"
        }

        fn collect(
            &mut self,
            collection: &mut unknot::Collection,
        ) -> std::result::Result<(), unknot::CollectError> {
            collection.mark_and_sweep();
            Ok(())
        }
    }

    let own = CollectorKind::own::<Sweeper>();
    let comparison = Comparison::new().in_this_process().collectors([CollectorKind::Cycle, own]);
    let report = comparison.workload("one", |_| Ok(Node::new(7).to_string())).run()?;
    let report: Report = serde_json::from_str(&serde_json::to_string(&report)?)?;
    assert_eq!(entry(&report, own).statistics.totals.freed_by_collection, 1);
    assert!(report.to_html().contains("sweeper"));
    Ok(())
}

#[test]
fn nothing_measured_has_no_winner() -> Result {
    assert!(matches!(Comparison::new().run(), Err(Error::Empty)));
    let text = run_here("elsewhere", |_| unknot::Heap::new().enter(make_garbage))?.to_string();
    let best = text.lines().find_map(|line| line.strip_prefix("best")).unwrap_or("none");
    assert!(text.contains("No node was made") && !best.contains(char::is_alphabetic), "{text}");
    Ok(())
}

#[test]
fn names_stay_text_in_the_page() -> Result {
    let page = run_here("</h2><script>a & b</script>", |_| make_garbage())?.to_html();
    assert!(page.contains("&lt;/h2&gt;&lt;script&gt;a &amp; b") && !page.contains("<script"));
    assert!(page.contains("Ring&lt;u64&gt;") && !page.contains("<u64>"));
    Ok(())
}

#[cfg(feature = "ir")]
mod command {
    use super::*;
    use crate::support::place::Place;
    use crate::support::{self, Run};

    #[test]
    fn the_sample_leaks_nothing_under_any_collector() -> Result {
        let printed = support::unknot().args(["compare", "--json", "--rounds=2"]).run()?.stdout;
        let report: Report = serde_json::from_slice(&printed)?;
        assert!(report.separate_processes && !report.workloads.is_empty());
        for section in &report.workloads {
            assert_eq!(section.collectors.len(), CollectorKind::ALL.len());
            for Entry { runs, statistics, .. } in &section.collectors {
                assert_eq!((runs.len(), statistics.totals.leaked), (2, 0));
                assert!(statistics.totals.allocated > 0, "{}", section.name);
            }
        }
        Ok(())
    }

    #[test]
    #[cfg(feature = "backend")]
    fn the_sample_makes_all_four_kinds_of_node() -> Result {
        let line = ["compare", "--json", "--rounds=1", "--collector=cycle"];
        let report: Report = serde_json::from_slice(&support::unknot().args(line).run()?.stdout)?;
        let entries = || report.workloads.iter().flat_map(|section| &section.collectors);
        for folder in ["pattern::", "dag::", "ir::metadata::", "machine::"] {
            let mut kinds = entries().flat_map(|entry| &entry.statistics.kinds);
            assert!(
                kinds.any(|(name, it)| name.starts_with(folder) && it.allocated > 500),
                "{folder}"
            );
        }
        Ok(())
    }

    #[test]
    #[cfg(feature = "backend")]
    fn the_output_compared_is_that_of_llc_with_the_same_flags() -> Result {
        let place =
            Place::with_files(&[("in.ll", include_str!("../src/bin/unknot/sample/main.ll"))])?;
        for level in ["-O0", "-O2"] {
            let printed = place.unknot("compare in.ll --json --rounds=1").arg(level).run()?.stdout;
            let report: Report = serde_json::from_slice(&printed)?;
            let assembly = place.unknot("llc in.ll -o -").arg(level).run()?.stdout;
            assert_eq!(report.workloads[0].output_bytes, assembly.len() as u64);
        }
        Ok(())
    }

    #[test]
    #[cfg(unix)]
    fn file_and_function_names_stay_text_in_the_report() -> Result {
        let name = "<img src=x onerror=alert(1)>.ll";
        let place = Place::with_files(&[(name, "define void @\"<script>\"() {\n ret void\n}\n")])?;
        let outcome = place.unknot("compare -rounds=1 -report out.html").arg(name).run()?;
        assert!(outcome.text().contains("longest pause"));
        let page = place.read("out.html")?;
        assert!(page.contains("&lt;img src=x") && page.contains("<svg"));
        assert!(!page.contains("<img") && !page.contains("<script"));
        Ok(())
    }

    #[test]
    fn the_inputs_may_be_separate_programs() -> Result {
        let main = "define i32 @main() {\n ret i32 0\n}\n";
        let place = Place::with_files(&[("a.ll", main), ("b.ll", main)])?;
        let outcome = place.unknot("compare a.ll b.ll --rounds=1 --collector=cycle").run()?;
        assert!(outcome.text().contains("Linking a.ll, b.ll"));
        Ok(())
    }

    #[test]
    fn bad_input_gets_its_diagnostic_and_no_report() -> Result {
        let place = Place::with_files(&[("bad.ll", "\ndefine nonsense\n")])?;
        let outcome = place.unknot("compare bad.ll --report=out.html").outcome()?.expect_code(1)?;
        assert!(outcome.stderr.starts_with("bad.ll:2:"), "{outcome:?}");
        assert!(!place.path("out.html").exists());
        Ok(())
    }
}
