//! The DAG of one block: making, sharing, replacing and erasing its nodes.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::hash::{Hash, Hasher};

use cranelift_entity::EntityRef;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::call::Template;
use super::value::{CHAIN, NodeLabel};
use super::{Assignment, DagNode, Legality, Lowering, Op, Payload, Value, ValueType};
use crate::graph::Interner;
use crate::graph::uses::{self, Step};
use crate::ir::GlobalId;
use crate::machine::output::Symbols;
use crate::machine::{Function, Origin};
use crate::{Node, Operation};

/// What takes the place of a node.
#[derive(Clone, Debug)]
pub struct Replacement {
    /// For the uses of its value.
    pub value: Value,
    /// For the uses of its chain.
    pub chain: Value,
}

impl From<Value> for Replacement {
    fn from(value: Value) -> Self {
        Self { chain: value.clone(), value }
    }
}

/// The nodes of the block that is being compiled, and the function that it belongs to. One `Dag`
/// serves every block in turn, so that its buffers are reused.
///
/// Equal nodes without effects are shared, and simple ones are folded as they are made.
pub struct Dag<'a> {
    /// The target.
    pub target: &'a dyn Lowering,
    /// What the target can do.
    pub legality: &'a Legality,
    /// The module's symbols.
    pub symbols: Symbols<'a>,
    /// Where the function's own arguments are.
    pub parameters: RefCell<Assignment>,
    function: RefCell<Function<'a>>,
    /// By id. Erasing a node takes it out, so that counting alone frees it.
    nodes: RefCell<Vec<Option<Value>>>,
    shared: RefCell<Interner<DagNode>>,
    templates: RefCell<Vec<Template>>,
    masks: RefCell<Vec<Box<[Option<u32>]>>>,
    origin: Cell<Origin>,
    refusal: RefCell<Option<(Origin, String)>>,
}

impl<'a> Dag<'a> {
    /// An empty DAG, in an empty function.
    pub fn new(target: &'a dyn Lowering, symbols: Symbols<'a>) -> Self {
        Self {
            target,
            legality: target.legality(),
            symbols,
            parameters: RefCell::default(),
            function: RefCell::new(Function::new(target.description(), GlobalId::new(0))),
            nodes: RefCell::default(),
            shared: RefCell::default(),
            templates: RefCell::default(),
            masks: RefCell::default(),
            origin: Cell::new(Origin::new(0)),
            refusal: RefCell::default(),
        }
    }

    /// The function that the block belongs to.
    #[inline]
    pub fn function(&self) -> RefMut<'_, Function<'a>> {
        self.function.borrow_mut()
    }

    /// Gives up the function, and starts an empty one that defines `global`.
    pub fn replace_function(&mut self, global: GlobalId) -> Function<'a> {
        self.clear();
        self.function.replace(Function::new(self.target.description(), global))
    }

    /// Drops every node.
    pub fn clear(&self) {
        self.shared.borrow_mut().clear();
        // Users go first, so that each node is freed when its own turn comes.
        self.nodes.borrow_mut().drain(..).rev().for_each(drop);
        self.templates.borrow_mut().clear();
        self.masks.borrow_mut().clear();
    }

    /// The chain that the block starts with.
    pub fn entry(&self) -> Value {
        self.intern(Op::Entry, ValueType::NONE, Payload::None, None, &[])
    }

    /// Says which instruction of the IR the next nodes are made for. Nodes are scheduled in the
    /// order of their origins.
    #[inline]
    pub fn set_origin(&self, origin: Origin) {
        self.origin.set(origin);
    }

    /// Notes that the function cannot be compiled, because of the instruction that nodes are being
    /// made for. Work may go on until the stage ends; the first refusal is kept.
    pub fn refuse(&self, message: impl Into<String>) {
        self.refusal.borrow_mut().get_or_insert_with(|| (self.origin.get(), message.into()));
    }

    /// Whether there has been a refusal.
    #[inline]
    pub fn has_refused(&self) -> bool {
        self.refusal.borrow().is_some()
    }

    /// Takes the refusal, if there has been one.
    pub fn take_refusal(&self) -> Option<(Origin, String)> {
        self.refusal.take()
    }

    /// The id that the next node will get.
    #[inline]
    pub fn next_id(&self) -> usize {
        self.nodes.borrow().len()
    }

    /// The node with this id, unless it has been erased.
    #[inline]
    pub fn get(&self, id: usize) -> Option<Value> {
        self.nodes.borrow()[id].clone()
    }

    /// Every node, by id. No node can be made while this is held.
    #[inline]
    pub(super) fn nodes(&self) -> Ref<'_, Vec<Option<Value>>> {
        self.nodes.borrow()
    }

    /// An operation that has no chain and no payload.
    #[inline]
    pub fn node(&self, op: Op, ty: ValueType, operands: &[&Value]) -> Value {
        self.node_with(op, ty, Payload::None, operands)
    }

    /// An operation that has no chain.
    pub fn node_with(&self, op: Op, ty: ValueType, payload: Payload, operands: &[&Value]) -> Value {
        self.fold(op, ty, payload, operands)
            .unwrap_or_else(|| self.intern(op, ty, payload, None, operands))
    }

    /// An operation that happens after `chain`.
    #[inline]
    pub fn chained(
        &self,
        op: Op,
        ty: ValueType,
        payload: Payload,
        chain: &Value,
        operands: &[&Value],
    ) -> Value {
        self.intern(op, ty, payload, Some(chain), operands)
    }

    /// A node like `node`, of type `ty`, with other operands.
    pub fn like(&self, node: &Value, ty: ValueType, operands: &[Value]) -> Value {
        let operands: SmallVec<_, 4> = operands.iter().collect();
        if node.has_chain() {
            self.chained(node.op(), ty, node.payload(), &node.chain(), &operands)
        } else {
            self.node_with(node.op(), ty, node.payload(), &operands)
        }
    }

    /// The node with these parts, as they are.
    pub(super) fn intern(
        &self,
        op: Op,
        ty: ValueType,
        payload: Payload,
        chain: Option<&Value>,
        operands: &[&Value],
    ) -> Value {
        let label = NodeLabel { op, has_chain: chain.is_some(), ty, payload };
        let mut inputs = SmallVec::<&Value, 8>::new();
        inputs.extend(chain);
        inputs.extend(operands);
        let is_shared = !label.is_effect() && !matches!(op, Op::Merge | Op::Export);
        let addresses = inputs.iter().map(|input| Node::address(&input.0));
        let hash = if is_shared { hash_of(&label, addresses.clone()) } else { 0 };
        if is_shared && let Some(known) = self.find(hash, &label, addresses) {
            return known;
        }
        let mut nodes = self.nodes.borrow_mut();
        let edges =
            inputs.iter().enumerate().map(|(position, input)| (&input.0, label.port(position)));
        let node = Node::with_operands(
            DagNode::new(label, nodes.len() as u32, self.origin.get(), hash),
            edges,
        );
        if is_shared {
            self.shared.borrow_mut().insert(hash.into(), &node);
        }
        nodes.push(Some(Value(node.clone())));
        Value(node)
    }

    /// The node without a payload that does `op` on `operands`, if there is one already.
    pub fn existing(&self, op: Op, ty: ValueType, operands: &[&Value]) -> Option<Value> {
        let label = NodeLabel { op, has_chain: false, ty, payload: Payload::None };
        let addresses = operands.iter().map(|operand| Node::address(&operand.0));
        self.find(hash_of(&label, addresses.clone()), &label, addresses)
    }

    #[inline]
    fn find(
        &self,
        hash: u32,
        label: &NodeLabel,
        inputs: impl Iterator<Item = usize> + Clone,
    ) -> Option<Value> {
        let is_equal = |known: &Node<DagNode>| {
            known.label == *label && input_addresses(known).eq(inputs.clone())
        };
        self.shared.borrow().find(hash.into(), is_equal).map(Value)
    }

    /// Puts `replacement` in the place of `node`, and erases what that leaves unused. Users that
    /// become equal to other nodes are merged with them. `changed` sees each user that stays.
    pub fn replace(
        &self,
        node: &Value,
        replacement: Replacement,
        pass: &'static str,
        mut changed: impl FnMut(&Value),
    ) {
        let mut pending: SmallVec<_, 2> = SmallVec::from([(node.clone(), replacement)]);
        let mut replaced = SmallVec::<Value, 2>::new();
        while let Some((old, new)) = pending.pop() {
            self.unshare(&old.0);
            let redirect =
                |port| Some((if port == CHAIN { &new.chain.0 } else { &new.value.0 }, port).into());
            uses::replace_uses(&old.0, redirect, |user, step| {
                let hash = user.hash.get();
                if step == Step::Before {
                    self.shared.borrow_mut().remove(hash.into(), user);
                    return;
                }
                user.has_changed.set(true);
                match (hash != 0).then(|| self.reshare(user)).flatten() {
                    Some(equal) => pending.push((Value(user.clone()), equal.into())),
                    None => changed(&Value(user.clone())),
                }
            });
            replaced.push(old);
        }
        for old in &replaced {
            self.erase_unused(old, pass, |node| {
                !node.label.op.is_root() || Node::ptr_eq(node, &old.0)
            });
        }
    }

    /// Interns `node`, whose operands have changed; or gives the node that it now equals.
    fn reshare(&self, node: &Node<DagNode>) -> Option<Value> {
        let hash = hash_of(&node.label, input_addresses(node));
        let equal = self.find(hash, &node.label, input_addresses(node));
        node.hash.set(if equal.is_some() { 0 } else { hash });
        if equal.is_none() {
            self.shared.borrow_mut().insert(hash.into(), node);
        }
        equal
    }

    fn unshare(&self, node: &Node<DagNode>) {
        if let hash @ 1.. = node.hash.take() {
            self.shared.borrow_mut().remove(hash.into(), node);
        }
    }

    /// Erases each node from `first` on that nothing needs, and whatever only such nodes use.
    pub fn sweep(&self, first: usize, pass: &'static str) {
        for id in first..self.next_id() {
            let is_dead = |node: &&Value| node.0.is_unused() && !node.op().is_root();
            let dead = self.nodes.borrow()[id].as_ref().filter(is_dead).cloned();
            if let Some(node) = dead {
                self.erase_if_dead(&node, pass);
            }
        }
    }

    /// Erases `node` if nothing needs it, and then whatever only it used.
    pub(super) fn erase_if_dead(&self, node: &Value, pass: &'static str) {
        self.erase_unused(node, pass, |node| !node.label.op.is_root());
    }

    fn erase_unused(
        &self,
        node: &Value,
        pass: &'static str,
        may_erase: impl Fn(&Node<DagNode>) -> bool,
    ) {
        uses::erase_unused(&node.0, pass, |node| {
            let goes = may_erase(node);
            if goes {
                self.unshare(node);
                self.nodes.borrow_mut()[node.id as usize] = None;
            }
            goes
        });
    }

    pub(super) fn add_template(&self, template: Template) -> u32 {
        let mut templates = self.templates.borrow_mut();
        templates.push(template);
        templates.len() as u32 - 1
    }

    pub(super) fn template(&self, position: u32) -> Ref<'_, Template> {
        Ref::map(self.templates.borrow(), |templates| &templates[position as usize])
    }

    /// The vector whose lanes are those of `first` and then `second` at the positions in `mask`.
    /// A lane without a position is undefined.
    pub fn shuffle(&self, first: &Value, second: &Value, mask: &[Option<u32>]) -> Value {
        let position = self.masks.borrow().len() as u32;
        self.masks.borrow_mut().push(mask.into());
        let ty = first.ty().vector(mask.len() as u32);
        self.node_with(Op::Shuffle, ty, Payload::Index(position), &[first, second])
    }

    /// The mask of `node`, if it is a [`shuffle`](Self::shuffle).
    pub fn mask(&self, node: &Value) -> Option<SmallVec<Option<u32>, 16>> {
        match (node.op(), node.payload()) {
            (Op::Shuffle, Payload::Index(position)) => {
                Some(self.masks.borrow()[position as usize][..].into())
            }
            _ => None,
        }
    }
}

fn input_addresses(node: &DagNode) -> impl Iterator<Item = usize> + Clone {
    (0..node.operand_count()).map(|position| node.operand_key(position).0)
}

/// Never 0. Addresses decide only where a node lies in the table, which is never walked.
#[inline]
fn hash_of(label: &NodeLabel, inputs: impl Iterator<Item = usize>) -> u32 {
    let mut hasher = FxHasher::default();
    label.hash(&mut hasher);
    inputs.for_each(|address| hasher.write_usize(address));
    hasher.finish() as u32 | 1
}
