//! Patterns as they are written: in the `Pattern` field of an instruction, or in a `Pat`.

use std::slice;

use rustc_hash::FxHashMap;

use super::infer::{Inference, find, named};
use super::print::Shown;
use super::read::{Reader, Side, Site, survey};
use super::target::{Formal, Role, Target};
use super::tree::{Alternatives, Children, Head, Tree};
use super::types::Types;
use super::variants::has_constant_on_left;
use super::{Result, in_definition_order, in_listing_order};
use crate::Node;
use crate::diagnostic::Message;
use crate::tablegen::{DagArg, List, Record, RecordId, Value};

/// What one def says, with its types inferred.
pub(super) struct Definition<'r> {
    pub def: Record<'r>,
    /// The trees that it matches as written.
    pub sources: Alternatives,
    pub result: Node<Tree>,
    /// Its `Predicates`.
    pub features: List<'r>,
    pub added_complexity: i32,
    pub results: Results,
}

/// Where an instruction's own pattern puts the results of its tree.
#[derive(Default)]
pub(super) struct Results {
    /// For each output operand, which result it is; or nothing, if they are in the same order.
    pub order: Vec<u8>,
    /// The registers that hold the results after those.
    pub registers: Vec<RecordId>,
}

impl Definition<'_> {
    /// Drops the sources that are legal to write but cannot be used, and warns if there are any.
    pub fn prune(&mut self, target: &Target<'_>) -> Option<Message> {
        let untyped = |tree: &Tree| {
            let node = tree.find(&|node| node.types.iter().any(|it| it.get() == Types::UNKNOWN))?;
            Some(format!("nothing gives `{}` a type", Shown { target, tree: node, mode: None }))
        };
        let unmatchable = |tree: &Tree| {
            let problem = "the constant operand of a commutative operator must come last";
            tree.find(&|node| has_constant_on_left(target, node)).map(|_| problem.to_owned())
        };
        let mut reason = untyped(&self.result);
        if reason.is_some() {
            self.sources.clear();
        }
        self.sources.retain(|source| {
            let fault = untyped(source).or_else(|| unmatchable(source));
            fault.map(|fault| reason = Some(fault)).is_none()
        });
        let text = format!("this pattern can never match: {}", reason?);
        Some(Message { location: self.def.locations().into_iter().next(), text })
    }
}

/// The operands that stand in for each `OperandWithDefaultOps`.
pub(super) type Defaults = FxHashMap<RecordId, Vec<Node<Tree>>>;

impl<'r> Reader<'_, 'r> {
    /// Reads every definition: those in instructions first.
    pub fn definitions(&mut self) -> Result<Vec<Definition<'r>>> {
        let records = self.target.records;
        let mut definitions = Vec::new();
        let pattern = records.field_key("Pattern");
        for def in in_definition_order(records, "Instruction") {
            let forms = def.value(pattern).and_then(Value::as_list);
            if let Some(forms) = forms.filter(|forms| !forms.is_empty())
                && !is_disabled(def, forms.iter())?
            {
                definitions.extend(self.read_instruction(def, forms)?);
            }
        }
        for def in in_listing_order(records, "Pattern") {
            definitions.extend(self.read_pat(def)?);
        }
        Ok(definitions)
    }

    /// Reads the default of every operand that has one.
    pub fn defaults(&mut self) -> Result<Defaults> {
        let mut defaults = Defaults::default();
        for owner in self.target.records.derived_defs("OperandWithDefaultOps") {
            let mut trees = Vec::new();
            for argument in owner.dag("DefaultOps")?.args() {
                let mut tree = self.read_result(argument, owner)?;
                let mut inference = Inference::new(self.target);
                inference.settle(slice::from_mut(&mut tree), &[]);
                check_types(inference, self.target, owner, [&tree])?;
                trees.push(tree);
            }
            defaults.insert(owner.id(), trees);
        }
        Ok(defaults)
    }

    fn read_result(&mut self, argument: DagArg<'r>, owner: Record<'r>) -> Result<Node<Tree>> {
        let mut trees = self.read(argument, Site { owner, side: Side::Result })?;
        let only = trees.pop().filter(|_| trees.is_empty());
        only.ok_or_else(|| owner.error("a fragment with alternatives cannot be in a result"))
    }

    fn read_pat(&mut self, def: Record<'r>) -> Result<Option<Definition<'r>>> {
        let (source, results) = (def.dag("PatternToMatch")?, def.list("ResultInstrs")?);
        let Some(value) = results.get(0) else { return Ok(None) };
        if is_disabled(def, [Value::Dag(source)])? {
            return Ok(None);
        } else if results.len() > 1 {
            return Err(def.error("a pattern must have a single result tree"));
        }
        let sources = self.read_dag(source, Site { owner: def, side: Side::Source })?;
        let result = self.read_result(DagArg { value, name: None }, def)?;
        finish(self.target, def, sources, result, Results::default())
    }

    /// Reads an instruction's pattern. Its result is the instruction, applied to the nodes that have
    /// the names of its inputs.
    fn read_instruction(
        &mut self,
        def: Record<'r>,
        forms: List<'r>,
    ) -> Result<Option<Definition<'r>>> {
        let target = self.target;
        let Role::Instruction(instruction) = target.learn(def, def)? else {
            unreachable!("nothing takes precedence over being an instruction");
        };
        let (mut sources, mut outputs, mut results) = (None, Vec::new(), Results::default());
        for form in forms.iter() {
            let computed = self.read_form(def, form, &mut outputs, &mut results.registers)?;
            sources = sources.or(computed);
        }
        let sources = sources.ok_or_else(|| def.error("this pattern computes nothing"))?;

        let Some((written, inputs)) = instruction.formals.split_at_checked(outputs.len()) else {
            return Err(def.error("this pattern sets more values than there are operands"));
        };
        instruction.written.set(written.len());
        let Some(first) = sources.first() else { return Ok(None) };
        let operands = operands(target, def, inputs, first)?;
        let result = Tree::new(Head::Applied(def.id()), None, instruction.results, operands);
        for (position, &formal) in written.iter().enumerate() {
            let index = outputs.iter().position(|output| output.name == Some(formal.name));
            let index = index.ok_or_else(|| {
                def.error(format!("the pattern does not set `${}`", target.spelling(formal.name)))
            })?;
            check_class(target, def, formal, &outputs[index])?;
            if let Some(types) = result.types.get(position) {
                types.set(outputs[index].types[0].get());
            }
            results
                .order
                .push(index.try_into().map_err(|_| def.error("there are over 256 results"))?);
        }
        if results.order.is_sorted() {
            results.order = Vec::new();
        }
        finish(target, def, sources, Node::new(result), results)
    }

    /// Reads one entry of an instruction's pattern, collects what it sets, and returns what it
    /// computes.
    fn read_form(
        &mut self,
        owner: Record<'r>,
        form: Value<'r>,
        outputs: &mut Vec<Node<Tree>>,
        registers: &mut Vec<RecordId>,
    ) -> Result<Option<Alternatives>> {
        let site = Site { owner, side: Side::Source };
        let form = form.as_dag().ok_or_else(|| owner.error(format!("`{form}` is not a tree")))?;
        let mut destinations = form.args();
        let computed = match form.operator().as_def().map(Record::name) {
            Some("set") => destinations.next_back(),
            Some("implicit") => None,
            _ => {
                let trees = self.read_dag(form, site)?;
                if trees.iter().any(|tree| !tree.types.is_empty()) {
                    return Err(owner.error(format!("`{form}` has a result, so it needs a `set`")));
                }
                return Ok(Some(trees));
            }
        };
        for destination in destinations {
            let mut tree = self.read_result(destination, owner)?;
            match (self.target.role_of(&tree), tree.head, tree.name) {
                (Some(Role::Register(_)), Head::Leaf(register), _) => registers.push(register),
                (
                    Some(Role::RegisterClass(_) | Role::RegisterOperand(_) | Role::ValueType(_)),
                    _,
                    Some(_),
                ) if outputs.iter().all(|output| output.name != tree.name) => {
                    let mut inference = Inference::new(self.target);
                    inference.settle(slice::from_mut(&mut tree), &[]);
                    check_types(inference, self.target, owner, [])?;
                    outputs.push(tree);
                }
                _ => {
                    let what = "a register, or a class with a name that is set nowhere else";
                    return Err(owner.error(format!("`{}` must be {what}", destination.value)));
                }
            }
        }
        computed.map(|computed| self.read(computed, site)).transpose()
    }
}

/// Whether any of `trees` mentions `null_frag`.
fn is_disabled<'r>(owner: Record<'r>, trees: impl IntoIterator<Item = Value<'r>>) -> Result<bool> {
    let null = owner.records().def("null_frag").map(Value::Def);
    let mut is_found = false;
    for tree in trees {
        survey(tree, owner, |part| is_found |= Some(part.value) == null)?;
    }
    Ok(is_found)
}

/// The operands that an instruction's own pattern gives it.
fn operands<'r>(
    target: &Target<'r>,
    def: Record<'r>,
    inputs: &[Formal],
    source: &Node<Tree>,
) -> Result<Children> {
    let named = named(slice::from_ref(source));
    let mut operands = Children::new();
    for &formal in inputs {
        match find(&named, formal.name) {
            Some(input) => {
                check_class(target, def, formal, input)?;
                let mut operand = input.copy();
                operand.clear_predicates();
                operand.aliases = Box::default();
                operands.push(Node::new(with_transform_applied(operand)));
            }
            None if target.operand(formal.def).has_default => {}
            None => {
                let name = target.spelling(formal.name);
                return Err(def.error(format!("the pattern does not use the operand `${name}`")));
            }
        }
    }
    Ok(operands)
}

/// Checks that a leaf of an instruction's pattern is of the class that its operand list gives.
fn check_class(target: &Target<'_>, def: Record<'_>, formal: Formal, tree: &Tree) -> Result<()> {
    match (tree.head, target.role_of(tree)) {
        (_, Some(Role::ValueType(_) | Role::Complex(_))) => Ok(()),
        (Head::Leaf(class), _) if class != formal.def => Err(def.error(format!(
            "`${}` is a `{}` among the operands, but a `{}` in the pattern",
            target.spelling(formal.name),
            target.name_of(formal.def),
            target.name_of(class),
        ))),
        _ => Ok(()),
    }
}

/// Turns the transform on the root of `tree`, if there is one, into a node above it.
fn with_transform_applied(mut tree: Tree) -> Tree {
    let Some(transform) = tree.transform.take() else { return tree };
    let results = tree.types.len();
    Tree::new(Head::Applied(transform), None, results, Children::from_iter([Node::new(tree)]))
}

fn with_transforms_applied(tree: &Tree) -> Node<Tree> {
    let children = tree.children().iter().map(|child| with_transforms_applied(child));
    Node::new(with_transform_applied(tree.with_children(children.collect())))
}

/// Infers the types of a definition and checks it.
fn finish<'r>(
    target: &Target<'r>,
    def: Record<'r>,
    mut sources: Alternatives,
    mut result: Node<Tree>,
    results: Results,
) -> Result<Option<Definition<'r>>> {
    if sources.is_empty() {
        return Ok(None);
    }
    for source in &sources {
        check_names(target, def, source, &result)?;
    }
    let mut inference = Inference::new(target);
    inference.pattern(&mut sources, &mut result);
    check_types(inference, target, def, sources.iter().chain([&result]))?;
    if result.any(&|node| node.transform.is_some()) {
        result = with_transforms_applied(&result);
        let mut inference = Inference::new(target);
        inference.settle(slice::from_mut(&mut result), &[]);
        // What a transform yields may keep every type of the operand that it fills.
        check_types(inference, target, def, [])?;
    }
    let (features, added_complexity) = (def.list("Predicates")?, def.get("AddedComplexity")?);
    Ok(Some(Definition { def, sources, result, features, added_complexity, results }))
}

/// Checks that the result uses only names of the source, and all of those that tie nothing.
fn check_names(
    target: &Target<'_>,
    def: Record<'_>,
    source: &Node<Tree>,
    result: &Node<Tree>,
) -> Result<()> {
    let (matched, used) = (named(slice::from_ref(source)), named(slice::from_ref(result)));
    let refuse = |name, problem| Err(def.error(format!("`${}` {problem}", target.spelling(name))));
    if let Some(&(name, _)) = used.iter().find(|&&(name, _)| find(&matched, name).is_none()) {
        return refuse(name, "is in the result, but not in the tree that is matched");
    }
    for group in matched.chunk_by(|a, b| a.0 == b.0) {
        if let &[(name, _)] = group
            && find(&used, name).is_none()
        {
            return refuse(name, "is matched, but not used in the result");
        }
    }
    Ok(())
}

/// Checks that inference found nothing wrong, and that it left one type on each node of `trees`.
fn check_types<'a>(
    inference: Inference<'_, '_>,
    target: &Target<'_>,
    def: Record<'_>,
    trees: impl IntoIterator<Item = &'a Node<Tree>>,
) -> Result<()> {
    if let Some(fault) = inference.fault {
        return Err(def.error(fault));
    }
    let is_unsettled = |types: Types| types.is_ambiguous() || types.is_impossible();
    let Some(tree) = trees.into_iter().find(|tree| tree.any_types(is_unsettled)) else {
        return Ok(());
    };
    let shown = Shown { target, tree, mode: None };
    Err(def.error(if tree.any_types(Types::is_impossible) {
        format!("a node of `{shown}` can have no type: a type contradiction")
    } else {
        format!("could not infer all the types in `{shown}`; add a cast")
    }))
}
