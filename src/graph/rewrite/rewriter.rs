//! The worklist loop.

use super::history::{History, StepId, describe};
use super::rules::RuleId;
use super::{Fight, Report, Rewrite, Rules, Symptom};

/// How many nodes a [`Fight`] lists.
const NODES_REPORTED: usize = 8;

/// Applies rules to graphs whose handles have type `N`. It keeps its buffers from run to run, but no
/// nodes.
pub struct Rewriter<N> {
    worklist: Worklist<N>,
    revisit: Vec<N>,
    history: History,
    /// For each fight, the rules that it and the fights before it in its line have stopped there.
    stopped_at: Vec<Vec<RuleId>>,
    stopped_everywhere: Vec<RuleId>,
    base_budget: usize,
    budget_per_node: usize,
}

impl<N: Clone> Default for Rewriter<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Clone> Rewriter<N> {
    /// A rewriter with a budget of 1,024 rewrites, and 32 more for each node.
    pub fn new() -> Self {
        Self::with_budget(1024, 32)
    }

    /// A rewriter with a budget of `base` rewrites, and `per_node` more for each node that a run
    /// starts with. When it runs out, the rules to blame are stopped and the rest get it afresh.
    pub fn with_budget(base: usize, per_node: usize) -> Self {
        Self {
            worklist: Worklist { stack: Vec::new(), queued: Vec::new() },
            revisit: Vec::new(),
            history: History::default(),
            stopped_at: Vec::new(),
            stopped_everywhere: Vec::new(),
            base_budget: base,
            budget_per_node: per_node,
        }
    }

    /// Rewrites `graph` until no rule applies, other than those stopped for fighting.
    pub fn run<G, F>(&mut self, graph: &mut G, rules: &Rules<F>) -> Report
    where
        G: Rewrite<Node = N>,
        F: Fn(&mut G, &N) -> Option<G::Replacement>,
    {
        self.reset();
        let mut size = 0;
        graph.for_each_node(|node| {
            size += 1;
            if self.worklist.admit(graph, rules, node) {
                self.worklist.stack.push((graph.number(node), node.clone()));
            }
        });
        self.worklist.stack.reverse();

        let budget = self.budget_per_node.saturating_mul(size).saturating_add(self.base_budget);
        let mut budget_start = 0;
        let mut report = Report::default();
        while let Some(node) = self.worklist.pop() {
            let Some((rule, first_made, replacement)) = self.propose(graph, rules, &node) else {
                continue;
            };
            report.rewrites += 1;
            if let Some(repeated) = self.history.begin(graph, &node, rule, first_made) {
                let round = self.history.round_from(repeated);
                report.fights.push(self.stop(graph, rules, &node, Symptom::Repeat, &round));
            } else if report.rewrites - budget_start > budget {
                let line = self.history.runaway(budget_start);
                report.fights.push(self.stop(graph, rules, &node, Symptom::Budget, &line));
                budget_start = report.rewrites;
            }
            graph.replace(&node, replacement, &mut self.revisit);
            self.history.end(graph, &node);
            self.worklist.push_in_order(graph, rules, &mut self.revisit);
        }
        report
    }

    /// Forgets the last run, which may have panicked halfway.
    fn reset(&mut self) {
        while self.worklist.pop().is_some() {}
        self.revisit.clear();
        self.history.clear();
        self.stopped_at.clear();
        self.stopped_everywhere.clear();
    }

    /// The first rule that applies to `node`, the number of the first node it made, and its proposal.
    fn propose<G, F>(
        &self,
        graph: &mut G,
        rules: &Rules<F>,
        node: &N,
    ) -> Option<(RuleId, usize, G::Replacement)>
    where
        G: Rewrite<Node = N>,
        F: Fn(&mut G, &N) -> Option<G::Replacement>,
    {
        if graph.is_erased(node) {
            return None;
        }
        let first_made = graph.next_number();
        rules.for_kind(graph.kind(node)).iter().find_map(|&id| {
            let rule = &rules.rules[id];
            let stopped = !self.stopped_at.is_empty() && self.is_stopped(id, graph.number(node));
            if stopped || graph.vetoes(rule.name, node) {
                return None;
            }
            Some((id, first_made, (rule.apply)(graph, node)?))
        })
    }

    #[cold]
    fn is_stopped(&self, rule: RuleId, node: usize) -> bool {
        let fight = self.history.origin(node).and_then(|step| self.history.steps[step].fight);
        self.stopped_everywhere.contains(&rule)
            || fight.is_some_and(|fight| self.stopped_at[fight].contains(&rule))
    }

    /// Ends the fight that `steps` belong to, which was noticed at `node`.
    #[cold]
    fn stop<G: Rewrite<Node = N>, F>(
        &mut self,
        graph: &G,
        rules: &Rules<F>,
        node: &N,
        symptom: Symptom,
        steps: &[StepId],
    ) -> Fight {
        let all_steps = &mut self.history.steps;
        let mut fighters: Vec<_> = steps.iter().map(|&step| all_steps[step].rule).collect();
        fighters.sort_unstable();
        fighters.dedup();
        let names = fighters.iter().map(|&rule| rules.rules[rule].name).collect();
        let recent = &steps[steps.len().saturating_sub(NODES_REPORTED)..];
        let described = recent.iter().filter_map(|&step| all_steps[step].node.as_deref());
        let mut nodes: Vec<_> = described.map(String::from).collect();
        if nodes.is_empty() {
            nodes.push(describe(graph, node));
        }

        let latest = all_steps.last_mut().expect("a fight is noticed at a step");
        let mut stopped = latest.fight.map_or(Vec::new(), |fight| self.stopped_at[fight].clone());
        let is_optional = |rule: &RuleId| !rules.rules[*rule].required;
        let stopped_required = !fighters.iter().any(is_optional);
        fighters.retain(|rule| stopped_required || is_optional(rule));
        match symptom {
            Symptom::Repeat => stopped.extend(fighters),
            Symptom::Budget => self.stopped_everywhere.extend(fighters),
        }
        latest.fight = Some(self.stopped_at.len());
        self.stopped_at.push(stopped);
        self.history.restart_line();
        Fight { symptom, rules: names, nodes, stopped_required }
    }
}

/// A stack of nodes with their numbers, none of them twice.
struct Worklist<N> {
    stack: Vec<(usize, N)>,
    /// A bit for each node number.
    queued: Vec<u64>,
}

impl<N> Worklist<N> {
    /// Marks `node` as queued, unless it is already or no rule could apply to it.
    fn admit<G: Rewrite<Node = N>, F>(&mut self, graph: &G, rules: &Rules<F>, node: &N) -> bool {
        if graph.is_erased(node) || rules.for_kind(graph.kind(node)).is_empty() {
            return false;
        }
        let (word, bit) = locate(graph.number(node));
        if word >= self.queued.len() {
            self.queued.resize(word + 1, 0);
        }
        let admitted = self.queued[word] & bit == 0;
        self.queued[word] |= bit;
        admitted
    }

    /// Empties `nodes` onto the stack, so that the first of them comes off first.
    fn push_in_order<G: Rewrite<Node = N>, F>(
        &mut self,
        graph: &G,
        rules: &Rules<F>,
        nodes: &mut Vec<N>,
    ) {
        let start = self.stack.len();
        for node in nodes.drain(..) {
            if self.admit(graph, rules, &node) {
                self.stack.push((graph.number(&node), node));
            }
        }
        self.stack[start..].reverse();
    }

    fn pop(&mut self) -> Option<N> {
        let (number, node) = self.stack.pop()?;
        let (word, bit) = locate(number);
        self.queued[word] &= !bit;
        Some(node)
    }
}

#[inline]
fn locate(number: usize) -> (usize, u64) {
    (number / 64, 1 << (number % 64))
}
