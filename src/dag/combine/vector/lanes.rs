//! Rules that move lanes.

use crate::dag::vector::{Lane, Lanes, sources};
use crate::dag::{Dag, Op, Replacement, Rules, Value};

pub(super) fn add_rules(rules: &mut Rules) {
    use Op::*;
    rules
        .add("build-from-inserts", &[InsertElement], build_from_inserts)
        .add("shuffle-from-inserts", &[InsertElement, BuildVector], shuffle_from_inserts)
        .add("merge-shuffles", &[Shuffle], merge_shuffles)
        .add("extract-from-source", &[ExtractElement], extract_from_source);
}

/// The vector and lane that `node` touches, if it does `op` at a constant index that exists.
fn place(node: &Value, op: Op) -> Lane {
    let index = (node.op() == op).then(|| node.operands().next_back()?.number())??;
    let index = u32::try_from(index).ok().filter(|&index| index < node.operand_type(0).lanes())?;
    Some((node.operand(0), index))
}

/// Inserts into one vector, one after another.
struct Run {
    /// The vector before them.
    start: Value,
    /// The scalar that they leave in each lane that they touch.
    lanes: Vec<Option<Value>>,
}

impl Run {
    /// The run that ends with `last`, unless it goes on. Building a vector counts as one.
    fn ending_with(dag: &Dag, last: &Value) -> Option<Self> {
        let goes_on = last.users().all(|user| place(&user, Op::InsertElement).is_some());
        if goes_on && last.has_one_use() {
            return None;
        }
        let (mut start, mut lanes) = (last.clone(), vec![None; last.ty().lanes() as usize]);
        let is_in_run = |node: &Value| node == last || node.has_one_use();
        while let Some((earlier, index)) = place(&start, Op::InsertElement)
            && is_in_run(&start)
        {
            lanes[index as usize].get_or_insert(start.operand(1));
            start = earlier;
        }
        if start.op() == Op::BuildVector && (is_in_run(&start) || start.constant_lanes().is_some())
        {
            for (lane, first) in lanes.iter_mut().zip(start.operands()) {
                lane.get_or_insert(first);
            }
            start = dag.undef(last.ty());
        }
        Some(Self { start, lanes })
    }
}

/// Inserts that leave nothing of the vector before them build a new one.
fn build_from_inserts(dag: &Dag, last: &Value) -> Option<Replacement> {
    let Run { start, lanes } = Run::ending_with(dag, last)?;
    let left = || start.is_undefined().then(|| dag.undef(last.ty().lane()));
    let lanes: Vec<_> = lanes.into_iter().map(|lane| lane.or_else(left)).collect::<Option<_>>()?;
    Some(dag.gather(Op::BuildVector, last.ty(), &lanes).into())
}

/// Inserts of the lanes of at most two vectors are a shuffle. A target may lower a shuffle to just
/// such inserts; but then the table does not mark it legal, and so it is not made again.
fn shuffle_from_inserts(dag: &Dag, last: &Value) -> Option<Replacement> {
    let Run { start, lanes } = Run::ending_with(dag, last)?;
    let origin = |(index, lane): (u32, &Option<Value>)| match lane {
        Some(lane) if lane.is_undefined() => Some(None),
        Some(lane) => place(lane, Op::ExtractElement).map(Some),
        None => Some((!start.is_undefined()).then(|| (start.clone(), index))),
    };
    let lanes: Lanes = (0..).zip(&lanes).map(origin).collect::<Option<_>>()?;
    let fits = match &sources(&lanes)[..] {
        [_] => true,
        [first, second] => first.ty() == second.ty(),
        _ => false,
    };
    fits.then(|| dag.permute(last.ty(), &lanes).into())
}

/// A shuffle of shuffles, of constants, or that moves nothing is simpler than that.
fn merge_shuffles(dag: &Dag, node: &Value) -> Option<Replacement> {
    let lanes = dag.shuffled_lanes(node)?;
    let merged = dag.permute(node.ty(), &lanes);
    (dag.shuffled_lanes(&merged) != Some(lanes)).then(|| merged.into())
}

/// A lane is taken from where it was before a shuffle moved it.
fn extract_from_source(dag: &Dag, node: &Value) -> Option<Replacement> {
    let (vector, index) = place(node, Op::ExtractElement)?;
    let (from, each) = (dag.mask(&vector)?[index as usize]?, vector.operand_type(0).lanes());
    Some(dag.lane(&vector.operand((from / each) as usize), from % each).into())
}
