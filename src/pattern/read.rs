//! Reads `dag` values as trees, expanding fragments on the way.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::limits::{MAX_DEPTH, MAX_NODES};
use super::target::{Role, Target};
use super::tree::{Alternatives, Children, Fragment, Head, Name, Scope, TooLarge, Tree, combine};
use super::types::Relation;
use super::{Result, fragment};
use crate::Node;
use crate::diagnostic::Diagnostic;
use crate::tablegen::{Dag, DagArg, Record, RecordId, Value};

/// Which half of a pattern a tree is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// What is matched.
    Source,
    /// A part of what is matched, written in a fragment.
    Fragment,
    /// What is selected.
    Result,
}

/// Where a tree is written.
#[derive(Clone, Copy)]
pub(super) struct Site<'r> {
    pub owner: Record<'r>,
    pub side: Side,
}

/// A def at the head of a tree.
#[derive(Clone, Copy)]
struct Application<'r> {
    def: Record<'r>,
    /// `None` if it is written without parentheses.
    dag: Option<Dag<'r>>,
    name: Option<Name>,
}

impl<'r> Application<'r> {
    fn arguments(self) -> impl Iterator<Item = DagArg<'r>> {
        self.dag.into_iter().flat_map(Dag::args)
    }
}

pub(super) struct Reader<'t, 'r> {
    pub target: &'t Target<'r>,
    pub fragments: FxHashMap<RecordId, Node<Fragment>>,
    /// The fragments being read, outermost first.
    open: IndexSet<Record<'r>, FxBuildHasher>,
    last_scope: Scope,
    depth: usize,
}

impl<'t, 'r> Reader<'t, 'r> {
    pub fn new(target: &'t Target<'r>) -> Self {
        let (fragments, open) = Default::default();
        Self { target, fragments, open, last_scope: 0, depth: 0 }
    }

    /// The trees that a whole `dag` stands for.
    pub fn read_dag(&mut self, dag: Dag<'r>, site: Site<'r>) -> Result<Alternatives> {
        self.read(DagArg { value: Value::Dag(dag), name: None }, site)
    }

    /// The trees that an argument of a `dag` stands for.
    pub fn read(&mut self, argument: DagArg<'r>, site: Site<'r>) -> Result<Alternatives> {
        let name = argument.name.map(|name| self.target.name(name));
        let refuse =
            |problem: &str| Err(site.owner.error(format!("`{}` {problem}", argument.value)));
        let head = match argument.value {
            Value::Dag(dag) => {
                if self.depth == MAX_DEPTH {
                    return Err(site.refuse(TooLarge::Depth));
                }
                self.depth += 1;
                let trees = self.read_application(dag, name, site);
                self.depth -= 1;
                return trees;
            }
            Value::Def(def) => match self.target.learn(def, site.owner)? {
                Role::Operator(_) | Role::Fragment => {
                    return self.apply(Application { def, dag: None, name }, site);
                }
                Role::Instruction(_) | Role::Transform => return refuse("needs parentheses"),
                Role::RegisterClass(_) | Role::RegisterOperand(_) | Role::Complex(_)
                    if name.is_none() && site.side == Side::Source =>
                {
                    return refuse("needs a name");
                }
                _ => Head::Leaf(def.id()),
            },
            Value::Unset if name.is_none() => return refuse("needs a name"),
            Value::Unset => Head::Unset,
            value => match value.as_int() {
                Some(_) if name.is_some() => return refuse("is a constant, and cannot be named"),
                Some(number) => Head::Integer(number),
                None => return refuse("has no meaning in a pattern"),
            },
        };
        Ok(Alternatives::from([Node::new(Tree::new(head, name, 1, Children::new()))]))
    }

    fn read_application(
        &mut self,
        dag: Dag<'r>,
        name: Option<Name>,
        site: Site<'r>,
    ) -> Result<Alternatives> {
        let is_type = |def| matches!(self.target.learn(def, site.owner), Ok(Role::ValueType(_)));
        match dag.operator() {
            Value::Def(def) if !is_type(def) => {
                let name = dag.name().map(|name| self.target.name(name)).or(name);
                self.apply(Application { def, dag: Some(dag), name }, site)
            }
            _ if name.is_some() => {
                Err(site.owner.error(format!("name what `{dag}` casts instead")))
            }
            Value::List(casts) => self.cast(&casts.iter().collect::<Vec<_>>(), dag, site),
            cast => self.cast(&[cast], dag, site),
        }
    }

    /// Reads `(type tree)`, or `([types] tree)` for a tree with several results.
    fn cast(&mut self, casts: &[Value<'r>], dag: Dag<'r>, site: Site<'r>) -> Result<Alternatives> {
        let refuse = |problem: &str| site.owner.error(format!("the cast `{dag}` {problem}"));
        let argument = dag.arg(0).filter(|_| dag.len() == 1);
        let trees = self.read(argument.ok_or_else(|| refuse("must have one operand"))?, site)?;
        if trees.iter().map(|tree| tree.types.len()).max().is_some_and(|it| it != casts.len()) {
            return Err(refuse("must give one type for each result of its operand"));
        }
        for (result, cast) in casts.iter().enumerate() {
            let role = cast.as_def().map(|def| self.target.learn(def, site.owner)).transpose()?;
            let Some(&Role::ValueType(wanted)) = role else {
                return Err(site.owner.error(format!("`{cast}` cannot head a tree")));
            };
            for types in trees.iter().filter_map(|tree| tree.types.get(result)) {
                types.set(self.target.types.relate(Relation::Among, types.get(), wanted).0);
                if types.get().is_impossible() && site.side != Side::Fragment {
                    return Err(refuse("is a type contradiction"));
                }
            }
        }
        Ok(trees)
    }

    fn apply(&mut self, application: Application<'r>, site: Site<'r>) -> Result<Alternatives> {
        let Application { def, name, .. } = application;
        let target = self.target;
        let is_result = site.side == Side::Result;
        let mut operands: SmallVec<Alternatives, 4> = SmallVec::new();
        let results = match target.learn(def, site.owner)? {
            Role::Fragment => return self.expand(application, site),
            Role::Operator(operator) if !is_result || operator.operands == Some(0) => {
                if let Some(number) = operator.intrinsic {
                    let leaf = Tree::new(Head::Integer(number), None, 1, Children::new());
                    leaf.types[0].set(target.pointer);
                    operands.push(Alternatives::from([Node::new(leaf)]));
                }
                operator.results
            }
            Role::Instruction(instruction) if is_result => instruction.results,
            Role::Transform if is_result => 1,
            Role::Complex(_) => 1,
            _ => {
                let what = if is_result { "a result" } else { "a tree that is matched" };
                return Err(site.owner.error(format!("`{def}` cannot be an operator in {what}")));
            }
        };
        for argument in application.arguments() {
            operands.push(self.read(argument, site)?);
        }
        let build = |children| Tree::new(Head::Applied(def.id()), name, results, children);
        combine(&mut operands, build).map_err(|limit| site.refuse(limit))
    }

    fn expand(&mut self, application: Application<'r>, site: Site<'r>) -> Result<Alternatives> {
        let Application { def, dag, name } = application;
        self.learn_fragment(def)?;
        let fragment = &self.fragments[&def.id()];
        let (wanted, given) = (fragment.parameters.len(), dag.map_or(0, Dag::len));
        if wanted != given {
            let message = format!("the fragment `{def}` takes {wanted} operands, not {given}");
            return Err(site.owner.error(message));
        }
        self.last_scope += Scope::from(fragment.passes_operands);
        let scope = self.last_scope;
        let arguments = application.arguments().map(|it| self.read(it, site));
        let arguments: SmallVec<Alternatives, 4> = arguments.collect::<Result<_>>()?;
        let fragment = &self.fragments[&def.id()];
        let call = fragment::Call { target: self.target, fragment, arguments: &arguments, scope };
        call.expand(name).map_err(|limit| site.refuse(limit))
    }

    /// Reads the fragment `def`, unless that has been done.
    pub fn learn_fragment(&mut self, def: Record<'r>) -> Result<()> {
        if self.fragments.contains_key(&def.id()) {
            return Ok(());
        }
        if let (position, false) = self.open.insert_full(def) {
            let error = def.error(format!("the fragment `{def}` expands into itself"));
            return Err(self.open[position + 1..].iter().fold(error, |error, through| {
                let place = through.locations().into_iter().next();
                error.with_note(place, format!("by way of `{through}`"))
            }));
        }
        let fragment = fragment::read(self, def)?;
        self.open.pop();
        self.fragments.insert(def.id(), fragment);
        Ok(())
    }
}

/// Visits `value` and every operator and argument within it.
///
/// Values share their parts, so a short text can hold a vast tree: that is refused here.
pub(super) fn survey<'r>(
    value: Value<'r>,
    owner: Record<'r>,
    mut visit: impl FnMut(DagArg<'r>),
) -> Result<()> {
    let mut pending: SmallVec<_, 16> = SmallVec::from([DagArg { value, name: None }]);
    // A node may be written as a cast, its type, a tree and its operator.
    for _ in 0..4 * MAX_NODES {
        let Some(argument) = pending.pop() else { return Ok(()) };
        visit(argument);
        if let Value::Dag(dag) = argument.value {
            pending.extend(dag.args().rev().chain([DagArg { value: dag.operator(), name: None }]));
        }
    }
    Err(owner.error(TooLarge::Nodes.to_string()))
}

impl Site<'_> {
    fn refuse(self, limit: TooLarge) -> Diagnostic {
        self.owner.error(limit.to_string())
    }
}
