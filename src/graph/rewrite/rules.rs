//! Sets of named rules, indexed by the kind of node that they apply to.

use smallvec::SmallVec;

use super::Rewrite;

/// The usual type of a rule for the graph `G`.
pub type RuleFn<G> = fn(&mut G, &<G as Rewrite>::Node) -> Option<<G as Rewrite>::Replacement>;

/// Named rules, each a function of type `F` that proposes a replacement for a node or declines.
///
/// `F` is a [`RuleFn`], or a boxed closure. The set does not name the graph's type, so with
/// `F = fn(&mut Dag<'_>, &Node<Op>) -> Option<Value>` one set, in a `static` if you like, serves every
/// thread and every lifetime.
#[derive(Clone, Debug)]
pub struct Rules<F> {
    pub(super) rules: Vec<Rule<F>>,
    by_kind: Vec<SmallVec<RuleId, 4>>,
}

/// An index into [`Rules::rules`].
pub(super) type RuleId = usize;

#[derive(Clone, Debug)]
pub(super) struct Rule<F> {
    pub name: &'static str,
    pub required: bool,
    pub apply: F,
}

impl<F> Default for Rules<F> {
    fn default() -> Self {
        Self::new()
    }
}

impl<F> Rules<F> {
    /// No rules.
    pub const fn new() -> Self {
        Self { rules: Vec::new(), by_kind: Vec::new() }
    }

    /// Adds a rule for nodes of the given [kinds](Rewrite::kind). The first rule added that proposes
    /// a replacement wins.
    pub fn add(
        &mut self,
        name: &'static str,
        kinds: impl IntoIterator<Item = usize>,
        apply: F,
    ) -> &mut Self {
        self.push(kinds, Rule { name, required: false, apply })
    }

    /// Adds a rule that the result is not usable without, such as a lowering. In a fight it is the
    /// other rules that are stopped, so this one has the last word.
    pub fn require(
        &mut self,
        name: &'static str,
        kinds: impl IntoIterator<Item = usize>,
        apply: F,
    ) -> &mut Self {
        self.push(kinds, Rule { name, required: true, apply })
    }

    /// The rules' names, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rules.iter().map(|rule| rule.name)
    }

    #[inline]
    pub(super) fn for_kind(&self, kind: usize) -> &[RuleId] {
        self.by_kind.get(kind).map_or(&[], |rules| rules)
    }

    fn push(&mut self, kinds: impl IntoIterator<Item = usize>, rule: Rule<F>) -> &mut Self {
        for kind in kinds {
            if kind >= self.by_kind.len() {
                self.by_kind.resize_with(kind + 1, SmallVec::new);
            }
            self.by_kind[kind].push(self.rules.len());
        }
        self.rules.push(rule);
        self
    }
}
