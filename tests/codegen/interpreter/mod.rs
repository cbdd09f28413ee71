//! Random DAGs must do the same before and after combining and legalising. The interpreter that
//! says what they do shares no logic with the rules.

mod generate;
mod meaning;
mod pairs;
mod run;
mod sse;
mod tables;

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};
use unknot::compile::RelocationModel;
use unknot::dag::{Combiner, Dag, Legality, Op, Payload, Rules, Value, ValueType, legalize};
use unknot::diagnostic::Source;
use unknot::ir::Module;
use unknot::machine::output::Symbols;
use unknot::target;

use crate::support::{Result, Trial};

const MAX_STEPS: u32 = 12;

pub fn trials() -> Vec<Trial> {
    let tests = if crate::support::exhaustive() { 100_000 } else { 1_000 };
    let tables = [
        ("x86_64", x86_64().legality().clone()),
        ("scalar", tables::scalar()),
        ("narrow", tables::narrow()),
        ("without shuffles", tables::without_shuffles()),
    ];
    let trial = |(name, table)| {
        Trial::test(format!("interpreter/{name}"), move || {
            let mut checker = QuickCheck::new().rng(Gen::from_size_and_seed(1, 5));
            checker = checker.tests(tests).max_tests(tests);
            checker.quickcheck(MeaningIsKept { table, rules: Rules::standard() });
            Ok(())
        })
    };
    tables.into_iter().map(trial).chain(pairs::trials()).collect()
}

fn x86_64() -> &'static dyn target::Target {
    target::for_triple(target::DEFAULT_TRIPLE).expect("it is built in")
}

/// Calls `test` with an empty DAG that follows `table`.
fn with_dag<T>(table: &Legality, test: impl FnOnce(&Dag) -> Result<T>) -> Result<T> {
    let module = Module::parse(Source::new("empty.ll", ""))?;
    let mut dag = Dag::new(x86_64(), Symbols::new(&module, RelocationModel::Pic)?);
    dag.legality = table;
    test(&dag)
}

/// Ends the block after `chain`, and drops what that does not need.
fn finish(dag: &Dag, chain: &Value) -> Value {
    let end = dag.chained(Op::MachineEnd, ValueType::NONE, Payload::None, chain, &[]);
    dag.sweep(0, "build");
    end
}

fn combine(dag: &Dag, rules: &Rules, is_legal: bool) -> Result {
    match Combiner::default().run(dag, rules, is_legal).fights.first() {
        Some(fight) => Err(fight.into()),
        None => Ok(()),
    }
}

/// The property.
struct MeaningIsKept {
    table: Legality,
    rules: Rules,
}

impl Testable for MeaningIsKept {
    /// A failure shows the first few steps of the DAG that fail too.
    fn result(&self, random: &mut Gen) -> TestResult {
        let seed = u64::arbitrary(random) ^ u64::arbitrary(random).rotate_left(32);
        let failure = |steps| {
            let failure = with_dag(&self.table, |dag| self.check(dag, seed, steps)).err()?;
            Some(format!("seed {seed}, {steps} steps: {}", failure.message().unwrap_or_default()))
        };
        let fewest =
            failure(MAX_STEPS).map(|whole| (1..MAX_STEPS).find_map(failure).unwrap_or(whole));
        fewest.map_or_else(TestResult::passed, |failure| panic!("{failure}"))
    }
}

impl MeaningIsKept {
    fn check(&self, dag: &Dag, seed: u64, steps: u32) -> Result {
        let subject = generate::generate(dag, seed, steps);
        let Payload::Slot(slot) = subject.address.payload() else { panic!("it is a slot") };
        let end = finish(dag, &subject.chain);
        let built = dag.to_string();
        let expect_same = |stage: &str| -> Result {
            let complaint = match run::run(dag, &end, slot, &subject.before) {
                Ok(found) => match found.iter().zip(&subject.after).position(|(a, b)| a != b) {
                    Some(at) => format!("byte {at} is {}, not {}", found[at], subject.after[at]),
                    None => return Ok(()),
                },
                Err(fault) => fault,
            };
            Err(format!("after {stage}, {complaint}\n{built}became\n{dag}").into())
        };
        expect_same("building")?;
        // At -O0, the legaliser sees what the rules have not.
        if !seed.is_multiple_of(4) {
            combine(dag, &self.rules, false)?;
            expect_same("combining")?;
        }
        legalize(dag);
        if let Some((_, refusal)) = dag.take_refusal() {
            return Err(format!("{refusal}\n{built}").into());
        }
        expect_same("legalising")?;
        combine(dag, &self.rules, true)?;
        if let Some(node) = run::first_illegal(dag) {
            return Err(format!("{node:?} is not legal\n{built}became\n{dag}").into());
        }
        expect_same("combining again")
    }
}
