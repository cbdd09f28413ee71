//! Fragments: reading their definitions, and expanding their uses.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::infer::Inference;
use super::limits::MAX_ALTERNATIVES;
use super::read::{Reader, Side, Site, survey};
use super::target::Target;
use super::tree::{Alias, Alternatives, Fragment, Head, Name, Scope, TooLarge, Tree, combine};
use super::types::Relation;
use super::{Result, optional};
use crate::Node;
use crate::tablegen::{Dag, Record, Value};

/// Flags that make a fragment a predicate although it has no code.
const BUILT_IN_TESTS: [&str; 5] = ["IsLoad", "IsStore", "IsAtomic", "HasNoUse", "HasOneUse"];

/// Reads the definition `def`.
pub(super) fn read<'r>(reader: &mut Reader<'_, 'r>, def: Record<'r>) -> Result<Node<Fragment>> {
    let target = reader.target;
    let side = if def.is_a("OutPatFrag") { Side::Result } else { Side::Fragment };
    let bodies: Vec<Dag<'r>> = def.get("Fragments")?;
    let parameters = read_parameters(def, &bodies)?;
    let mut trees = Alternatives::new();
    for body in bodies {
        trees.extend(reader.read_dag(body, Site { owner: def, side })?);
        if trees.len() > MAX_ALTERNATIVES {
            return Err(def.error(TooLarge::Alternatives.to_string()));
        }
    }
    // A fragment that makes no sense on this target is an error only where it is used.
    Inference::new(target).settle(&mut trees, &[]);

    let has_text =
        |def: Record<'_>, field| optional(def, field).is_some_and(|it: &str| !it.is_empty());
    let has_predicate = has_text(def, "PredicateCode")
        || has_text(def, "ImmediateCode")
        || BUILT_IN_TESTS.iter().any(|&flag| optional(def, flag) == Some(true));
    let transform = Some(def.def("OperandTransform")?).filter(|&it| has_text(it, "XFormFunction"));
    if let Some(transform) = transform {
        target.learn(transform, def)?;
    }

    let fragment = Node::new(Fragment {
        def: def.id(),
        parameters: parameters.into_iter().map(|name| target.name(name)).collect(),
        passes_operands: has_predicate && optional(def, "PredicateCodeUsesOperands") == Some(true),
        trees: RefCell::default(),
    });
    for tree in trees {
        let mut root = Tree::clone(&tree);
        root.transform = transform.map(Record::id).or(root.transform);
        if has_predicate {
            root.push_predicate(fragment.clone(), 0);
        }
        let root = Node::new(root);
        fragment.trees.borrow_mut().push(root);
    }
    Ok(fragment)
}

/// The names of the parameters, which must be those that the bodies use.
fn read_parameters<'r>(def: Record<'r>, bodies: &[Dag<'r>]) -> Result<Vec<&'r str>> {
    let (mut declared, mut used) = (Vec::new(), Vec::new());
    let collect = |dag, names: &mut Vec<&'r str>| {
        survey(Value::Dag(dag), def, |part| match part.value {
            Value::Unset => names.extend(part.name),
            Value::Def(def) if def.name() == "node" => names.extend(part.name),
            _ => {}
        })
    };
    collect(def.dag("Operands")?, &mut declared)?;
    if declared.len() != def.dag("Operands")?.len() {
        return Err(def.error("each parameter of a fragment must have the form `node:$name`"));
    }
    bodies.iter().try_for_each(|&body| collect(body, &mut used))?;
    if let Some(name) = used.iter().find(|name| !declared.contains(name)) {
        return Err(def.error(format!("`${name}` is not a parameter of `{def}`")));
    }
    for (position, name) in declared.iter().enumerate() {
        if declared[..position].contains(name) {
            return Err(def.error(format!("two parameters of `{def}` are named `${name}`")));
        } else if !used.contains(name) {
            return Err(def.error(format!("`{def}` does not use its parameter `${name}`")));
        }
    }
    Ok(declared)
}

/// One use of a fragment.
pub(super) struct Call<'a, 'r> {
    pub target: &'a Target<'r>,
    pub fragment: &'a Node<Fragment>,
    pub arguments: &'a [Alternatives],
    /// Meaningful if the fragment passes operands to its predicate.
    pub scope: Scope,
}

impl Call<'_, '_> {
    /// The fragment's trees, with the arguments in place and their roots called `name`.
    pub fn expand(&self, name: Option<Name>) -> std::result::Result<Alternatives, TooLarge> {
        let mut trees = Alternatives::new();
        for body in self.fragment.trees.borrow().iter() {
            let finish = |mut root: Tree| {
                root.name = name.or(self.parameter(body).and(root.name));
                if self.fragment.passes_operands {
                    root.pop_predicate();
                    root.push_predicate(self.fragment.clone(), self.scope);
                }
                root
            };
            match self.parameter(body) {
                Some(index) => trees.extend(self.arguments[index].iter().map(|argument| {
                    Node::new(finish(self.overlay(body, self.pass(argument, index))))
                })),
                None => trees.extend(self.substitute(body, finish)?),
            }
            if trees.len() > MAX_ALTERNATIVES {
                return Err(TooLarge::Alternatives);
            }
        }
        Ok(trees)
    }

    /// Which parameter `tree` is, if it is one.
    fn parameter(&self, tree: &Tree) -> Option<usize> {
        let name = tree.name?;
        let is_placeholder = match tree.head {
            Head::Leaf(def) => Some(def) == self.target.placeholder,
            head => head == Head::Unset,
        };
        self.fragment.parameters.iter().position(|&it| it == name).filter(|_| is_placeholder)
    }

    fn substitute(
        &self,
        body: &Tree,
        finish: impl Fn(Tree) -> Tree,
    ) -> std::result::Result<Alternatives, TooLarge> {
        let mut choices: SmallVec<Alternatives, 4> = SmallVec::new();
        for child in body.children() {
            choices.push(match self.parameter(child) {
                Some(index) if self.fragment.passes_operands => {
                    self.arguments[index].iter().map(|it| Node::new(self.pass(it, index))).collect()
                }
                Some(index) => self.arguments[index].iter().map(copy_branches).collect(),
                None => self.substitute(child, std::convert::identity)?,
            });
        }
        combine(&mut choices, |children| finish(body.with_children(children)))
    }

    /// A copy of an argument, marked if the predicate is to be given it.
    fn pass(&self, argument: &Tree, index: usize) -> Tree {
        let mut copy = argument.copy();
        if self.fragment.passes_operands {
            let alias = Alias { scope: self.scope, parameter: self.fragment.parameters[index] };
            copy.aliases = copy.aliases.iter().copied().chain([alias]).collect();
        }
        copy
    }

    /// Adds to `argument` what a body that is nothing but a parameter says of it.
    fn overlay(&self, body: &Tree, mut argument: Tree) -> Tree {
        for (types, wanted) in argument.types.iter().zip(&body.types) {
            types.set(self.target.types.relate(Relation::Among, types.get(), wanted.get()).0);
        }
        for predicate in body.predicates_in_order() {
            argument.push_predicate(predicate.fragment.clone(), predicate.scope);
        }
        argument.transform = body.transform.or(argument.transform);
        argument
    }
}

/// Copies the nodes that have children. All uses of an argument share its leaves, and so agree on
/// their types.
fn copy_branches(tree: &Node<Tree>) -> Node<Tree> {
    match tree.children() {
        [] => tree.clone(),
        children => Node::new(tree.with_children(children.iter().map(copy_branches).collect())),
    }
}
