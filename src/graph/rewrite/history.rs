//! Which rewrite led to which, and whether a line of them has come back to where it was.
//!
//! A rewrite's parent is the last rewrite of the same node, or else the one that made the node. An
//! endless run must contain an endless line of parents and children. Each line is watched for a repeat
//! by Brent's method: every step is compared with its ancestor at the last depth that was a power of
//! two. Most lines end before the first such checkpoint, and cost one small record a step.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use super::Rewrite;
use super::rules::RuleId;

/// The depth of a line's first checkpoint.
const FIRST_CHECKPOINT: usize = 4;

/// How many nodes a fingerprint looks into. A repeat of a larger expression is left to the budget.
const FINGERPRINT_NODES: usize = 256;

/// An index into [`History::steps`].
pub(super) type StepId = usize;

#[derive(Default)]
pub(super) struct History {
    pub steps: Vec<Step>,
    /// The latest step of each node that outlived it, by the node's number.
    survivors: FxHashMap<usize, StepId>,
}

pub(super) struct Step {
    pub rule: RuleId,
    /// The rewritten node, described only in lines deep enough to be suspect.
    pub node: Option<Box<str>>,
    /// The fight that stopped rules for this step's descendants, as an index into the report's.
    pub fight: Option<usize>,
    parent: Option<StepId>,
    depth: usize,
    /// The numbers of the nodes that it made.
    made: Range<usize>,
    checkpoint: Checkpoint,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    step: StepId,
    /// Nodes with lower numbers count as equal only to themselves.
    horizon: usize,
    fingerprint: Option<u64>,
}

impl History {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.survivors.clear();
    }

    /// The step that would be the parent of a rewrite of the node numbered `node`.
    pub fn origin(&self, node: usize) -> Option<StepId> {
        self.survivors.get(&node).copied().or_else(|| {
            let step = self.steps.partition_point(|step| step.made.end <= node);
            self.steps.get(step)?.made.contains(&node).then_some(step)
        })
    }

    /// Records that `rule` is about to replace `node`, having made the nodes from `first_made` on.
    /// Returns the ancestor that this step repeats, if any.
    pub fn begin<G: Rewrite>(
        &mut self,
        graph: &G,
        node: &G::Node,
        rule: RuleId,
        first_made: usize,
    ) -> Option<StepId> {
        let id = self.steps.len();
        let parent = self.origin(graph.number(node));
        let (depth, fight, mut checkpoint) = match parent.map(|parent| &self.steps[parent]) {
            Some(parent) => (parent.depth + 1, parent.fight, parent.checkpoint),
            None => (1, None, Checkpoint { step: id, horizon: first_made, fingerprint: None }),
        };
        let repeats = checkpoint.fingerprint.is_some_and(|earlier| {
            self.steps[checkpoint.step].rule == rule
                && earlier == fingerprint(graph, node, checkpoint.horizon)
        });
        let repeated = repeats.then_some(checkpoint.step);
        let suspect = depth >= FIRST_CHECKPOINT;
        if suspect && depth.is_power_of_two() {
            let horizon = self.steps[checkpoint.step].made.start;
            let fingerprint = Some(fingerprint(graph, node, horizon));
            checkpoint = Checkpoint { step: id, horizon, fingerprint };
        }
        let node = suspect.then(|| describe(graph, node).into());
        let made = first_made..first_made;
        self.steps.push(Step { rule, node, fight, parent, depth, made, checkpoint });
        repeated
    }

    /// Completes the latest step, once `node` has been replaced.
    pub fn end<G: Rewrite>(&mut self, graph: &G, node: &G::Node) {
        let id = self.steps.len() - 1;
        self.steps[id].made.end = graph.next_number();
        if !graph.is_erased(node) {
            self.survivors.insert(graph.number(node), id);
        }
    }

    /// Keeps the latest step's descendants from being compared with the fight that has just ended.
    pub fn restart_line(&mut self) {
        if let Some(latest) = self.steps.last_mut() {
            latest.checkpoint.fingerprint = None;
        }
    }

    /// `first`, and its descendants before the latest step: one round of a fight.
    pub fn round_from(&self, first: StepId) -> Vec<StepId> {
        let mut round = vec![first];
        for (id, step) in self.steps[..self.steps.len() - 1].iter().enumerate().skip(first + 1) {
            if step.parent.is_some_and(|parent| round.binary_search(&parent).is_ok()) {
                round.push(id);
            }
        }
        round
    }

    /// The later half of the deepest line, among the steps from `since` on.
    pub fn runaway(&self, since: StepId) -> Vec<StepId> {
        let deepest = (since..self.steps.len()).max_by_key(|&id| self.steps[id].depth);
        let line = std::iter::successors(deepest, |&id| self.steps[id].parent);
        let mut line: Vec<_> = line.take_while(|&id| id >= since).collect();
        line.truncate(line.len().div_ceil(2));
        line.reverse();
        line
    }
}

pub(super) fn describe<G: Rewrite>(graph: &G, node: &G::Node) -> String {
    format!("#{} {:?}", graph.number(node), graph.label(node))
}

/// Hashes the expression at `root`. A fight makes new nodes each time round, so those from `horizon`
/// on are hashed by their shape, and only older ones by their identity.
fn fingerprint<G: Rewrite>(graph: &G, root: &G::Node, horizon: usize) -> u64 {
    let mut hasher = FxHasher::default();
    let mut nodes = vec![root.clone()];
    let mut positions = FxHashMap::default();
    let mut next = 0;
    if graph.number(root) < horizon {
        graph.number(root).hash(&mut hasher);
    }
    while let Some(node) = nodes.get(next).cloned() {
        next += 1;
        (next, graph.label(&node)).hash(&mut hasher);
        graph.for_each_operand(&node, |operand| {
            let number = graph.number(operand);
            if number >= horizon && nodes.len() < FINGERPRINT_NODES {
                positions.entry(number).or_insert_with(|| {
                    nodes.push(operand.clone());
                    nodes.len()
                });
            }
            positions.get(&number).ok_or(number).hash(&mut hasher);
        });
    }
    hasher.finish()
}
