//! Branches on `a && b` and `a || b`, as one branch for each comparison.

use smallvec::SmallVec;

use super::{Builder, Job};
use crate::dag::{Comparison, Condition, Op, Value, ValueType};
use crate::ir;
use crate::machine::{Label, VReg};

/// How deep a tree of `and` and `or` is taken apart.
const MAX_DEPTH: u32 = 3;

/// A value that a later machine block will need.
enum Saved {
    Number(ValueType, i64),
    Registers(ValueType, SmallVec<VReg, 2>),
}

/// What is still to be tested.
enum Test {
    Compare(Saved, Condition, Saved),
    /// The operator is `And` or `Or`.
    Both(Op, Box<[Test; 2]>),
}

/// A machine block that goes on with a branch's tests.
pub(super) struct Rest {
    pub origin: ir::Inst,
    test: Test,
    /// Where to go if it holds, and if not.
    targets: [Label; 2],
}

impl Builder<'_, '_> {
    /// Ends the DAG by going to `taken` if `flag` is set, and to `otherwise` if not.
    pub(super) fn branch_on(
        &mut self,
        origin: ir::Inst,
        flag: &Value,
        taken: Label,
        otherwise: Label,
    ) {
        let (mut flag, mut targets) = (flag.clone(), [taken, otherwise]);
        for depth in 0..if self.optimize { MAX_DEPTH } else { 0 } {
            let Some([first, second]) = sides(&flag, depth) else { break };
            let test = self.save_test(&second, depth + 1);
            targets = self.defer_test(flag.op(), Rest { origin, test, targets });
            flag = first;
        }
        self.dag.branch(&self.chain, &self.dag.is_true(&flag), targets[0], targets[1]);
    }

    /// Builds a later block of a branch.
    pub(super) fn resume_test(&mut self, Rest { origin, mut test, mut targets }: Rest) {
        self.dag.set_origin(origin);
        let comparison = loop {
            match test {
                Test::Compare(a, condition, b) => {
                    break Comparison(self.restore(a), condition, self.restore(b));
                }
                Test::Both(op, both) => {
                    let [first, second] = *both;
                    targets = self.defer_test(op, Rest { origin, test: second, targets });
                    test = first;
                }
            }
        };
        self.dag.branch(&self.chain, &comparison, targets[0], targets[1]);
    }

    /// Queues the second side of an `op`, and gives the targets of the first.
    fn defer_test(&mut self, op: Op, rest: Rest) -> [Label; 2] {
        let (label, [taken, otherwise]) = (self.dag.function().new_block(), rest.targets);
        self.jobs.push((label, Job::Test(Box::new(rest))));
        if op == Op::And { [label, otherwise] } else { [taken, label] }
    }

    fn save_test(&self, flag: &Value, depth: u32) -> Test {
        if let Some(sides) = sides(flag, depth) {
            return Test::Both(
                flag.op(),
                Box::new(sides.map(|side| self.save_test(&side, depth + 1))),
            );
        }
        let Comparison(a, condition, b) = self.dag.is_true(flag);
        Test::Compare(self.save(&a), condition, self.save(&b))
    }

    fn save(&self, value: &Value) -> Saved {
        if let Some(number) = value.number() {
            return Saved::Number(value.ty(), number);
        }
        let mut registers = SmallVec::new();
        self.dag.export(value, &mut registers);
        Saved::Registers(value.ty(), registers)
    }

    fn restore(&self, saved: Saved) -> Value {
        match saved {
            Saved::Number(ty, number) => self.dag.constant(ty, number),
            Saved::Registers(ty, registers) => self.dag.import(ty, &mut registers.into_iter()),
        }
    }
}

/// The operands of `flag`, if it is an `and` or an `or` that only the branch needs.
fn sides(flag: &Value, depth: u32) -> Option<[Value; 2]> {
    let is_logic = matches!(flag.op(), Op::And | Op::Or) && depth < MAX_DEPTH;
    let is_private = || if depth == 0 { flag.users().next().is_none() } else { flag.has_one_use() };
    (is_logic && is_private()).then(|| [flag.operand(0), flag.operand(1)])
}
