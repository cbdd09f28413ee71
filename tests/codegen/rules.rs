//! Combiner rules of a user's own, which fight.

use std::fs;

use unknot::compile::{FileType, Options, Output, compile};
use unknot::dag::{Dag, Op, Replacement, Rule, Rules, Value};
use unknot::diagnostic::Source;
use unknot::ir::Module;
use unknot::{Arena, Heap};

use crate::support::platform::X86_64;
use crate::support::{Result, Run, Trial, tool, trial};

/// Exits with `(2 * count | -count) & 63`, which is 63 when run without arguments.
const PROGRAM: &str = "
define i32 @main(i32 %count) {
  %twice = add i32 %count, %count
  %negated = sub i32 0, %count
  %either = or i32 %twice, %negated
  %status = and i32 %either, 63
  ret i32 %status
}";

type Team = &'static [(&'static str, Op, Rule)];

const PAIR: Team = &[
    ("sum-to-shift", Op::Add, |dag, sum| {
        let value = Some(sum.operand(0)).filter(|value| *value == sum.operand(1))?;
        Some(dag.with_number(Op::Shl, &value, 1).into())
    }),
    ("shift-to-sum", Op::Shl, |dag, shift| {
        let (value, 1) = shift.as_op_with_number(Op::Shl)? else { return None };
        Some(dag.binary(Op::Add, &value, &value).into())
    }),
];

const RING: Team = &[
    ("negate-by-complement", Op::Sub, |dag, difference| {
        let negates = difference.operand(0).number() == Some(0);
        negates.then(|| dag.offset(&dag.not(&difference.operand(1)), 1).into())
    }),
    ("negate-by-product", Op::Add, |dag, sum| {
        let (complement, 1) = sum.as_op_with_number(Op::Add)? else { return None };
        let (value, -1) = complement.as_op_with_number(Op::Xor)? else { return None };
        Some(dag.with_number(Op::Mul, &value, -1).into())
    }),
    ("negate-by-difference", Op::Mul, |dag, product| {
        let (value, -1) = product.as_op_with_number(Op::Mul)? else { return None };
        Some(dag.neg(&value).into())
    }),
];

const GROWING: Team = &[
    ("or-by-xor", Op::Or, |dag, node| with_common_bits(dag, node, Op::Xor, Op::Add)),
    ("xor-by-or", Op::Xor, |dag, node| with_common_bits(dag, node, Op::Or, Op::Sub)),
];

/// `(a first b) then (a & b)`, for the operands of `node`.
fn with_common_bits(dag: &Dag, node: &Value, first: Op, then: Op) -> Option<Replacement> {
    let (a, b) = (node.operand(0), node.operand(1));
    Some(dag.binary(then, &dag.binary(first, &a, &b), &dag.binary(Op::And, &a, &b)).into())
}

pub fn trials() -> Vec<Trial> {
    let teams = [("pair", PAIR), ("ring", RING), ("growing", GROWING)];
    let ends = |(name, team)| trial(format!("rules/{name}"), &[tool::GCC], move || ends_well(team));
    let flat = Trial::test("rules/live nodes", counting_frees_what_a_fight_leaves);
    teams.into_iter().map(ends).chain([flat]).collect()
}

fn compile_with(team: Team, text: &str, options: Options) -> Result<Output> {
    let mut rules = Rules::standard();
    team.iter().for_each(|&(name, op, rule)| _ = rules.add(name, &[op], rule));
    let options = Options { rules: Some(&rules), verify: true, ..options };
    Ok(compile(&mut Module::parse(Source::new("fight.ll", text))?, &options)?)
}

/// The fight is stopped, its report names every rule in it, and the code is right.
fn ends_well(team: Team) -> Result {
    let output =
        compile_with(team, PROGRAM, Options { file_type: FileType::Object, ..Options::default() })?;
    let report = output.warnings.join("\n");
    for (name, ..) in team {
        assert!(report.contains(name) && report.contains("`main`"), "{name} is not in: {report}");
    }
    let scratch = tempfile::tempdir()?;
    let (object, program) = (scratch.path().join("fight.o"), scratch.path().join("fight"));
    fs::write(&object, output.bytes)?;
    X86_64.link(&[object], &program).run()?;
    X86_64.execute(&program).outcome()?.expect_code(63).map(drop)
}

fn counting_frees_what_a_fight_leaves() -> Result {
    let peak_bytes = |functions: usize, heap: &(dyn Fn() -> Heap + Sync)| -> Result<_> {
        let text: String =
            (0..functions).map(|n| PROGRAM.replace("main", &format!("f{n}"))).collect();
        let options =
            Options { heap, jobs: Some(1.try_into()?), measure: true, ..Options::default() };
        Ok(compile_with(RING, &text, options)?.heaps[0].0.peak_bytes)
    };
    let arena = || Heap::with_collector(Arena::default());
    assert!(peak_bytes(10_000, &Heap::new)? < 2 * peak_bytes(1_000, &Heap::new)?);
    assert!(peak_bytes(10_000, &arena)? > 8 * peak_bytes(1_000, &arena)?);
    Ok(())
}
