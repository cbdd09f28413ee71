//! The nodes of patterns: trees, predicates and fragments.
//!
//! A tree owns the predicates on it, a predicate owns the fragment that holds its code, and a
//! fragment owns its trees, whose roots carry its predicate. Nothing here breaks those cycles: the
//! heap's collector does.

use std::cell::{Cell, RefCell};
use std::iter;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::limits::{MAX_ALTERNATIVES, MAX_DEPTH, MAX_NODES};
use super::types::Types;
use crate::tablegen::RecordId;
use crate::{Node, Trace};

/// The `$name` of a node: see [`Target::spelling`](super::target::Target::spelling).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name(NonZeroU32);

impl Name {
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a node is, apart from its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Integer(i64),
    /// A bare `$name`.
    Unset,
    /// A def that stands alone, such as a register class.
    Leaf(RecordId),
    /// A def that is applied to the children, of which there may be none.
    Applied(RecordId),
}

impl Head {
    pub fn def(self) -> Option<RecordId> {
        match self {
            Self::Leaf(def) | Self::Applied(def) => Some(def),
            Self::Integer(_) | Self::Unset => None,
        }
    }
}

/// One use of a fragment whose predicate takes operands, counted from 1; otherwise 0.
pub(super) type Scope = u32;

/// Marks a node as an operand of the predicate that has the same scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Alias {
    pub scope: Scope,
    pub parameter: Name,
}

pub(super) type Children = SmallVec<Node<Tree>, 2>;

/// The trees that a piece of a pattern stands for. Nearly always there is one.
pub(super) type Alternatives = SmallVec<Node<Tree>, 2>;

/// A node of a pattern, with all below it. Only its types change once it is made.
#[derive(Clone, Trace)]
pub(super) struct Tree {
    #[trace(skip)]
    pub head: Head,
    #[trace(skip)]
    pub name: Option<Name>,
    /// The `SDNodeXForm` to apply where a result uses this node.
    #[trace(skip)]
    pub transform: Option<RecordId>,
    /// One for each result.
    #[trace(skip)]
    pub types: SmallVec<Cell<Types>, 2>,
    #[trace(skip)]
    pub aliases: Box<[Alias]>,
    #[trace(skip)]
    extent: Extent,
    /// The last of its predicates.
    predicate: Option<Node<Predicate>>,
    children: Children,
}

#[derive(Clone, Copy)]
struct Extent {
    nodes: u16,
    depth: u16,
}

/// A test on a tree's root, and those made before it.
#[derive(Trace)]
pub(super) struct Predicate {
    pub fragment: Node<Fragment>,
    pub scope: Scope,
    earlier: Option<Node<Predicate>>,
}

/// A `PatFrags` def.
#[derive(Trace)]
pub(super) struct Fragment {
    #[trace(skip)]
    pub def: RecordId,
    #[trace(skip)]
    pub parameters: Vec<Name>,
    /// Whether its predicate is given the values that its parameters match.
    pub passes_operands: bool,
    /// What it stands for, with other fragments expanded.
    pub trees: RefCell<Vec<Node<Tree>>>,
}

impl Tree {
    pub fn new(head: Head, name: Option<Name>, results: usize, children: Children) -> Self {
        Self {
            head,
            name,
            transform: None,
            types: iter::repeat_n(Cell::new(Types::UNKNOWN), results).collect(),
            aliases: Box::default(),
            extent: Extent::over(&children),
            predicate: None,
            children,
        }
    }

    /// The same node over other children.
    pub fn with_children(&self, children: Children) -> Self {
        Self {
            types: self.types.clone(),
            aliases: self.aliases.clone(),
            extent: Extent::over(&children),
            predicate: self.predicate.clone(),
            children,
            ..*self
        }
    }

    /// A copy that shares no node with this tree, so that its types can part from this one's.
    pub fn copy(&self) -> Self {
        self.with_children(self.children.iter().map(|child| Node::new(child.copy())).collect())
    }

    pub fn children(&self) -> &[Node<Tree>] {
        &self.children
    }

    pub fn is_leaf(&self) -> bool {
        !matches!(self.head, Head::Applied(_))
    }

    /// The types of the first result.
    pub fn first_types(&self) -> Option<Types> {
        self.types.first().map(Cell::get)
    }

    /// Visits this node, then all below it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Tree)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }

    /// The first node, from this one down, that passes `test`.
    pub fn find(&self, test: &impl Fn(&Tree) -> bool) -> Option<&Tree> {
        if test(self) { Some(self) } else { self.children.iter().find_map(|it| it.find(test)) }
    }

    /// Whether `test` holds of this node or of any below it.
    pub fn any(&self, test: &impl Fn(&Tree) -> bool) -> bool {
        self.find(test).is_some()
    }

    /// Whether `test` holds of the types of any result of any node.
    pub fn any_types(&self, test: impl Fn(Types) -> bool) -> bool {
        self.any(&|node| node.types.iter().any(|types| test(types.get())))
    }

    pub fn has_predicates(&self) -> bool {
        self.predicate.is_some()
    }

    /// The predicates, last first.
    pub fn predicates(&self) -> impl Iterator<Item = &Predicate> {
        iter::successors(self.predicate.as_deref(), |predicate| predicate.earlier.as_deref())
    }

    /// The predicates in the order in which they are tested: those of inner fragments first.
    pub fn predicates_in_order(&self) -> impl Iterator<Item = &Predicate> {
        self.predicates().collect::<SmallVec<_, 4>>().into_iter().rev()
    }

    /// What tells the predicates from others, last first.
    pub fn predicate_keys(&self) -> impl Iterator<Item = (RecordId, Scope)> {
        self.predicates().map(|predicate| (predicate.fragment.def, predicate.scope))
    }

    pub fn push_predicate(&mut self, fragment: Node<Fragment>, scope: Scope) {
        let earlier = self.predicate.take();
        self.predicate = Some(Node::new(Predicate { fragment, scope, earlier }));
    }

    pub fn pop_predicate(&mut self) {
        self.predicate = self.predicate.take().and_then(|last| last.earlier.clone());
    }

    pub fn clear_predicates(&mut self) {
        self.predicate = None;
    }
}

impl Extent {
    fn over(children: &[Node<Tree>]) -> Self {
        children.iter().fold(Self { nodes: 1, depth: 1 }, |whole, child| Self {
            nodes: whole.nodes.saturating_add(child.extent.nodes),
            depth: whole.depth.max(child.extent.depth.saturating_add(1)),
        })
    }
}

/// A limit that a pattern went past.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum TooLarge {
    #[error("this pattern nests more than {MAX_DEPTH} deep")]
    Depth,
    #[error("this pattern expands to more than {MAX_NODES} nodes")]
    Nodes,
    #[error("this pattern expands to more than {MAX_ALTERNATIVES} alternatives")]
    Alternatives,
}

/// Builds a tree for each way of taking one alternative from each of `choices`, varying the last
/// fastest.
pub(super) fn combine(
    choices: &mut [Alternatives],
    mut build: impl FnMut(Children) -> Tree,
) -> Result<Alternatives, TooLarge> {
    let count = choices.iter().fold(1, |count, choice| choice.len().saturating_mul(count));
    if count > MAX_ALTERNATIVES {
        return Err(TooLarge::Alternatives);
    }
    let mut trees = Alternatives::new();
    for number in 0..count {
        let mut period = count;
        let children = choices.iter_mut().map(|choice| {
            if count == 1 {
                return choice.swap_remove(0);
            }
            period /= choice.len();
            choice[number / period % choice.len()].clone()
        });
        let tree = build(children.collect());
        if usize::from(tree.extent.depth) > MAX_DEPTH {
            return Err(TooLarge::Depth);
        } else if usize::from(tree.extent.nodes) > MAX_NODES {
            return Err(TooLarge::Nodes);
        }
        trees.push(Node::new(tree));
    }
    Ok(trees)
}
