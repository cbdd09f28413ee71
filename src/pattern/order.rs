//! From definitions to candidates: one for each arrangement and hardware mode, best first.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Result;
use super::definition::Definition;
use super::limits::MAX_ALTERNATIVES;
use super::target::{Role, Target};
use super::tree::{Head, TooLarge, Tree};
use super::types::{DEFAULT_MODE, Mode, Types};
use super::variants::{Variants, shape};
use crate::Node;

/// One tree that a definition matches, in one hardware mode.
#[derive(Clone)]
pub(super) struct Candidate {
    /// The index of its definition.
    pub definition: usize,
    pub source: Node<Tree>,
    pub mode: Mode,
    pub complexity: i64,
}

/// Lists the candidates of `definitions` in the order in which a selector tries them.
pub(super) fn candidates(
    target: &Target<'_>,
    definitions: &[Definition<'_>],
) -> Result<Vec<Candidate>> {
    let mut trees: Vec<(usize, Node<Tree>)> = Vec::new();
    for (index, definition) in definitions.iter().enumerate() {
        trees.extend(definition.sources.iter().map(|source| (index, source.clone())));
    }
    let written = trees.len();
    add_variants(target, definitions, &mut trees)?;

    let mut ranked = Vec::with_capacity(trees.len());
    for (position, (index, source)) in trees.into_iter().enumerate() {
        let Definition { def, result, added_complexity, .. } = &definitions[index];
        let special = special_modes(target, &source, result);
        // Among equals, what is written goes first, in the order of the files.
        let seniority = match special[..] {
            [] if position < written => (0, def.id().index()),
            [] => (1, position),
            _ => (2, position),
        };
        let cost = cost(target, result);
        for mode in special.iter().copied().chain([DEFAULT_MODE]) {
            let is_void =
                |types: Types| types.is_modal() && target.types.first(types, mode).is_none();
            if special.is_empty() || !source.any_types(is_void) && !result.any_types(is_void) {
                let complexity = size(target, &source, mode) + i64::from(*added_complexity);
                let candidate =
                    Candidate { definition: index, source: source.clone(), mode, complexity };
                ranked.push((
                    (kind(target, &candidate), Reverse(complexity), cost, seniority),
                    candidate,
                ));
            }
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, candidate)| candidate).collect())
}

/// Appends each rearrangement of `trees` that nothing with the same features matches already.
fn add_variants(
    target: &Target<'_>,
    definitions: &[Definition<'_>],
    trees: &mut Vec<(usize, Node<Tree>)>,
) -> Result<()> {
    let mut by_shape: FxHashMap<_, SmallVec<u32, 4>> = FxHashMap::default();
    let mut flexible = Vec::new();
    for (position, (index, source)) in trees.iter().enumerate() {
        // A tree that cannot be rearranged is no rearrangement of another.
        if let Some(variants) = Variants::new(target, source) {
            let key = (definitions[*index].features, shape(source));
            by_shape.entry(key).or_default().push(position as u32);
            flexible.push((position, variants));
        }
    }
    for (position, variants) in flexible {
        let index = trees[position].0;
        let Definition { def, features, .. } = definitions[index];
        let found = variants.of(&trees[position].1).map_err(|it| def.error(it.to_string()))?;
        if found.len() * definitions[index].sources.len() > MAX_ALTERNATIVES {
            return Err(def.error(TooLarge::Alternatives.to_string()));
        }
        for variant in found {
            let peers = by_shape.entry((features, shape(&variant))).or_default();
            if !peers.iter().any(|&peer| variants.are_alike(&variant, &trees[peer as usize].1)) {
                peers.push(trees.len() as u32);
                trees.push((index, variant));
            }
        }
    }
    Ok(())
}

/// The modes in which a pattern has other types than in the default mode.
pub(super) fn special_modes(
    target: &Target<'_>,
    source: &Tree,
    result: &Tree,
) -> SmallVec<Mode, 4> {
    let differs = |mode| {
        let test = |types| target.types.differs_in(types, mode);
        source.any_types(test) || result.any_types(test)
    };
    target.types.all_modes().skip(1).filter(|&mode| differs(mode)).collect()
}

/// Whether the root is a vector, and whether it is floating-point. Rules of different kinds never
/// compete, so this only keeps like with like.
fn kind(target: &Target<'_>, candidate: &Candidate) -> (bool, bool) {
    let index =
        candidate.source.first_types().and_then(|it| target.types.first(it, candidate.mode));
    index.map(|index| target.types.kind(index)).unwrap_or_default()
}

/// Roughly how much of a graph `tree` covers: 3 for a node, 2 for a value and 1 for a test.
fn size(target: &Target<'_>, tree: &Tree, mode: Mode) -> i64 {
    let own = match (tree.head, target.role_of(tree)) {
        (_, Some(Role::Complex(complex))) => return 3 + complex.complexity,
        (Head::Integer(_), _) => 5,
        _ => 3,
    };
    let first = |types| target.types.first(types, mode);
    let is_value =
        |node: &Tree| node.first_types().is_some_and(|it| first(it) != first(target.other));
    let below = tree.children().iter().map(|child| match (child.head, target.role_of(child)) {
        (Head::Applied(_), _) if is_value(child) => size(target, child, mode),
        (Head::Applied(_), _) => 0,
        (Head::Integer(_), _) => 5,
        (_, Some(Role::Complex(_))) => size(target, child, mode),
        (_, Some(Role::UniformVector)) => 4,
        _ => child.has_predicates().into(),
    });
    own + i64::from(tree.has_predicates()) + below.sum::<i64>()
}

/// What `result` costs, in instructions and then in bytes.
fn cost(target: &Target<'_>, result: &Tree) -> (i64, i64) {
    let mut total = (0, 0);
    result.walk(&mut |node| {
        let (count, bytes) = target.instruction(node).map_or((0, 0), |it| it.cost);
        total = (total.0 + count, total.1 + bytes);
    });
    total
}
