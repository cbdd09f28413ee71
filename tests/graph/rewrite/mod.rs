//! The worklist rewriter, with rules that agree and rules that fight.

mod expr;
mod rules;

use std::sync::LazyLock;

use unknot::graph::rewrite::{Report, Rewriter, Rules, Symptom};
use unknot::{Arena, Cycle, Heap, Tracing};

use expr::{Graph, Op, Value};
use rules::{Rule, named};

/// Returns `input op constant`.
fn returning(graph: &mut Graph, op: Op, constant: i64) -> Value {
    let input = graph.make(Op::Input, &[]);
    let value = graph.with_constant(op, &input, constant);
    graph.make(Op::Return, &[&value])
}

/// Rewrites `input op constant`, checks its value, and gives the operator that it ends up with.
fn rewrite(op: Op, constant: i64, rules: &[&str]) -> (Report, Op) {
    let mut graph = Graph::default();
    let root = returning(&mut graph, op, constant);
    let expected = graph.evaluate(&root, 21);
    let report = Rewriter::new().run(&mut graph, &named(rules));
    assert_eq!(graph.evaluate(&root, 21), expected);
    (report, root.input(0).op)
}

#[track_caller]
fn assert_repeat(op: Op, rules: &[&str]) {
    let (report, _) = rewrite(op, 2, rules);
    let [fight] = &report.fights[..] else { panic!("{report:?}") };
    assert_eq!((fight.symptom, &fight.rules[..]), (Symptom::Repeat, rules));
    assert!(report.rewrites <= 8 && report.is_complete(), "{report:?}");
}

#[test]
fn a_pair_is_stopped_and_named() {
    assert_repeat(Op::Mul, &["mul-to-shl", "shl-to-mul"]);
    assert_eq!(
        rewrite(Op::Mul, 2, &["mul-to-shl", "shl-to-mul"]).0.fights[0].to_string(),
        "rewriting by `mul-to-shl`, `shl-to-mul` went round in a circle at #9 Shl, #11 Mul"
    );
}

#[test]
fn a_ring_of_three_is_stopped() {
    assert_repeat(Op::Mul, &["mul-to-shl", "shl-to-add", "add-to-mul"]);
}

#[test]
fn a_pair_that_rebuilds_several_nodes_is_stopped() {
    assert_repeat(Op::Sub, &["sub-to-add", "add-to-sub"]);
}

#[test]
fn a_rule_that_undoes_itself_in_place_is_stopped() {
    assert_repeat(Op::Mul, &["commute-in-place"]);
}

#[test]
fn a_growing_pair_meets_the_budget_and_other_rules_carry_on() {
    let mut graph = Graph::default();
    let growing = returning(&mut graph, Op::Sub, 5);
    let later = returning(&mut graph, Op::Mul, 2);
    let rules = named(&["sub-to-add", "add-to-negated-sub", "mul-to-shl"]);
    let report = Rewriter::with_budget(20, 10).run(&mut graph, &rules);
    let [fight] = &report.fights[..] else { panic!("{report:?}") };
    assert_eq!(fight.symptom, Symptom::Budget);
    assert_eq!(fight.rules, ["sub-to-add", "add-to-negated-sub"]);
    assert_eq!(report.rewrites, 20 + 10 * 8 + 2);
    assert_eq!(graph.evaluate(&growing, 8), 3);
    assert_eq!(later.input(0).op, Op::Shl);
}

#[test]
fn a_fight_goes_the_same_way_under_each_collector_but_only_counting_keeps_memory_flat() {
    let fight_often = |heap: Heap| {
        heap.enter(|| {
            let (mut graph, mut rewriter) = (Graph::default(), Rewriter::new());
            let rules = named(&["sub-to-add", "add-to-sub"]);
            returning(&mut graph, Op::Sub, 5);
            let fight = |_| (rewriter.run(&mut graph, &rules), heap.stats().live_nodes);
            (0..100).map(fight).collect::<(Vec<_>, Vec<_>)>()
        })
    };
    let (reports, live) = fight_often(Heap::with_collector(Cycle::default()));
    assert_eq!(live, [4; 100]);
    let (arena_reports, live) = fight_often(Heap::with_collector(Arena::default()));
    assert!(live.is_sorted_by(|before, after| before < after));
    assert_eq!(arena_reports, reports);
    assert_eq!(fight_often(Heap::with_collector(Tracing::default())).0, reports);
}

#[test]
fn rules_are_stopped_only_where_they_fought() {
    let mut graph = Graph::default();
    returning(&mut graph, Op::Mul, 2);
    returning(&mut graph, Op::Mul, 2);
    let report = Rewriter::new().run(&mut graph, &named(&["mul-to-shl", "shl-to-mul"]));
    assert_eq!(report.fights.len(), 2);
}

#[test]
fn a_required_rule_has_the_last_word() {
    assert_eq!(rewrite(Op::Mul, 2, &["!mul-to-shl", "shl-to-mul"]).1, Op::Shl);
    assert_eq!(rewrite(Op::Mul, 2, &["mul-to-shl", "!shl-to-mul"]).1, Op::Mul);
    assert_eq!(rewrite(Op::Sub, 2, &["!sub-to-add", "add-to-negated-sub"]).1, Op::Add);
    assert!(!rewrite(Op::Mul, 2, &["!mul-to-shl", "!shl-to-mul"]).0.is_complete());
}

#[test]
fn a_long_line_of_progress_is_no_fight() {
    let mut graph = Graph::default();
    let mut value = graph.make(Op::Input, &[]);
    for _ in 0..5000 {
        value = graph.with_constant(Op::Add, &value, 0);
    }
    let root = graph.make(Op::Return, &[&value]);
    // Users first, so that each rewrite works on the result of the one before.
    graph.users_first = true;
    let report = Rewriter::new().run(&mut graph, &named(&["fold-adds"]));
    assert_eq!((report.rewrites, report.fights), (4999, vec![]));
    assert_eq!(root.input(0).input(0).op, Op::Input);
}

#[test]
fn one_set_of_rules_serves_every_thread_and_can_be_vetoed() {
    static RULES: LazyLock<Rules<Rule>> = LazyLock::new(|| named(&["mul-to-shl", "shl-to-add"]));
    let run = |vetoed: &str| {
        let vetoed = [vetoed];
        let mut graph = Graph::default();
        graph.vetoed = &vetoed;
        let root = returning(&mut graph, Op::Mul, 2);
        assert_eq!(Rewriter::new().run(&mut graph, &RULES).fights, []);
        root.input(0).op
    };
    let threads = ["", "shl-to-add"].map(|vetoed| std::thread::spawn(move || run(vetoed)));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [Op::Add, Op::Shl]);
}

#[test]
fn any_rules_end_on_any_graph_and_keep_its_value() {
    fn property(shape: Vec<(u8, u8, u8)>, chosen: Vec<u8>, input: i64) {
        let mut graph = Graph::default();
        let mut values = vec![graph.make(Op::Input, &[])];
        for (op, left, right) in shape {
            let [left, right] =
                [left, right].map(|i| values[usize::from(i) % values.len()].clone());
            values.push(match op % 6 {
                0 => graph.with_constant(Op::Mul, &left, 2),
                1 => graph.with_constant(Op::Add, &left, op.into()),
                2 => graph.make(Op::Neg, &[&left]),
                n => graph.make([Op::Add, Op::Sub, Op::Mul][usize::from(n - 3)], &[&left, &right]),
            });
        }
        let roots: Vec<_> = values.iter().map(|value| graph.make(Op::Return, &[value])).collect();
        let evaluate =
            |graph: &Graph| Vec::from_iter(roots.iter().map(|r| graph.evaluate(r, input)));
        let (expected, size) = (evaluate(&graph), graph.nodes.len());
        let names = Vec::from_iter(chosen.iter().map(|&i| rules::ALL[usize::from(i) % 10].0));
        let report = Rewriter::with_budget(16, 4).run(&mut graph, &named(&names));
        assert!(report.rewrites <= (names.len() + 1) * (17 + 4 * size));
        assert_eq!(evaluate(&graph), expected);
    }
    crate::check(12, property as fn(_, _, _));
}
