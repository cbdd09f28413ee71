//! The other shapes that commutative and associative operators let a tree take.

use std::hash::{Hash, Hasher};
use std::slice;

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::infer::named;
use super::limits::MAX_ALTERNATIVES;
use super::target::{Role, Target};
use super::tree::{Alternatives, Head, Name, TooLarge, Tree, combine};
use crate::Node;

/// A hash of all that decides what `tree` matches, but for its names.
pub(super) fn shape(tree: &Tree) -> u64 {
    let mut hasher = FxHasher::default();
    tree.walk(&mut |node| {
        (node.head, node.first_types()).hash(&mut hasher);
        node.predicate_keys().for_each(|key| key.hash(&mut hasher));
    });
    hasher.finish()
}

/// The first operand that may change places with its neighbour, if `tree` is commutative.
fn first_commutable(target: &Target<'_>, tree: &Tree) -> Option<usize> {
    let operator = target.operator(tree).filter(|it| it.properties.is_commutative)?;
    Some(usize::from(operator.intrinsic.is_some()))
}

/// Whether the root of `tree` has a constant where no graph does: a selector keeps the constant
/// operand of a commutative operator last.
pub(super) fn has_constant_on_left(target: &Target<'_>, tree: &Tree) -> bool {
    let is_constant = |node: &Node<Tree>| {
        matches!(node.head, Head::Integer(_))
            || matches!(target.role_of(node), Some(Role::UniformVector))
            || target.is_node(node, "imm")
    };
    let operands = first_commutable(target, tree).and_then(|first| tree.children().get(first..));
    matches!(operands, Some([rest @ .., last]) if !is_constant(last) && rest.iter().any(is_constant))
}

/// Rearranges one source tree.
pub(super) struct Variants<'a, 'r> {
    target: &'a Target<'r>,
    /// The names that tie several leaves together. Other names do not affect what is matched.
    ties: SmallVec<Name, 4>,
}

/// Trees that all match different things.
#[derive(Default)]
struct Distinct {
    trees: Alternatives,
    shapes: SmallVec<u64, 4>,
}

impl<'a, 'r> Variants<'a, 'r> {
    /// `None` if no operator of `source` allows any rearranging.
    pub fn new(target: &'a Target<'r>, source: &Node<Tree>) -> Option<Self> {
        if !is_flexible(target, source) {
            return None;
        }
        let mut leaves = named(slice::from_ref(source));
        leaves.retain(|(_, node)| matches!(node.head, Head::Leaf(_) | Head::Unset));
        let ties = leaves.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0);
        Some(Self { target, ties: ties.collect() })
    }

    /// Whether `variant` matches the same graphs as `other`.
    pub fn are_alike(&self, variant: &Tree, other: &Tree) -> bool {
        let is_tie = matches!(variant.head, Head::Leaf(_) | Head::Unset)
            && variant.name.is_some_and(|name| self.ties.contains(&name));
        let (ours, theirs) = (variant.children(), other.children());
        (variant.head, variant.transform, ours.len()) == (other.head, other.transform, theirs.len())
            && variant.types == other.types
            && (!is_tie || variant.name == other.name)
            && variant.predicate_keys().eq(other.predicate_keys())
            && ours.iter().zip(theirs).all(|(a, b)| self.are_alike(a, b))
    }

    /// Every arrangement of `tree` that can occur, that as written among them.
    pub fn of(&self, tree: &Node<Tree>) -> Result<Alternatives, TooLarge> {
        let operator = self.target.operator(tree);
        let Some(operator) = operator.filter(|_| is_flexible(self.target, tree)) else {
            return Ok(SmallVec::from([tree.clone()]));
        };
        let mut found = Distinct::default();
        if operator.properties.is_associative
            && let [a, b, c] = terms(tree, tree.head)[..]
        {
            self.regroup(tree, [self.of(a)?, self.of(b)?, self.of(c)?], &mut found)?;
            return Ok(found.trees);
        }
        let operands = tree.children().iter().map(|child| self.of(child));
        let mut operands: Vec<Alternatives> = operands.collect::<Result<_, _>>()?;
        self.add(tree, &mut operands.clone(), &mut found)?;

        // A named register is an operand only where the instruction expects it.
        let is_register =
            |node: &Node<Tree>| matches!(self.target.role_of(node), Some(Role::Register(_)));
        if let Some(first) = first_commutable(self.target, tree)
            && tree.children().get(first..first + 2).is_some_and(|it| !it.iter().any(is_register))
        {
            operands.swap(first, first + 1);
            self.add(tree, &mut operands, &mut found)?;
        }
        Ok(found.trees)
    }

    /// Adds every order and grouping of three terms. Longer chains have too many, and are only
    /// commuted.
    fn regroup(
        &self,
        tree: &Tree,
        terms: [Alternatives; 3],
        found: &mut Distinct,
    ) -> Result<(), TooLarge> {
        let mut splits = Vec::new();
        for (a, b, c) in [(0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0)] {
            let mut pairs = Distinct::default();
            self.add(tree, &mut [terms[a].clone(), terms[b].clone()], &mut pairs)?;
            splits.push([pairs.trees, terms[c].clone()]);
        }
        for split in &splits {
            self.add(tree, &mut split.clone(), found)?;
        }
        splits
            .into_iter()
            .try_for_each(|[pairs, single]| self.add(tree, &mut [single, pairs], found))
    }

    /// Adds the root of `tree` over each choice of `operands`.
    fn add(
        &self,
        tree: &Tree,
        operands: &mut [Alternatives],
        found: &mut Distinct,
    ) -> Result<(), TooLarge> {
        for variant in combine(operands, |children| tree.with_children(children))? {
            let shape = shape(&variant);
            let mut known = found.shapes.iter().zip(&found.trees);
            if !has_constant_on_left(self.target, &variant)
                && !known.any(|(&other, tree)| other == shape && self.are_alike(&variant, tree))
            {
                found.shapes.push(shape);
                found.trees.push(variant);
            }
        }
        if found.trees.len() > MAX_ALTERNATIVES { Err(TooLarge::Alternatives) } else { Ok(()) }
    }
}

fn is_flexible(target: &Target<'_>, tree: &Tree) -> bool {
    tree.any(&|node| {
        let properties = target.properties(node);
        properties.is_commutative || properties.is_associative
    })
}

/// The operands of a chain of the operator `head`. A node with anything on it ends the chain.
fn terms(tree: &Node<Tree>, head: Head) -> SmallVec<&Node<Tree>, 4> {
    let is_plain = tree.name.is_none() && tree.transform.is_none() && !tree.has_predicates();
    match tree.children() {
        [a, b] if tree.head == head && is_plain => {
            terms(a, head).into_iter().chain(terms(b, head)).collect()
        }
        _ => SmallVec::from([tree]),
    }
}
