//! A small optimiser for an IR of one's own: use lists, interning, rules and a cached analysis.

use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash, RandomState};

use unknot::analysis::{Analysis, Context, Error, Manager, Pipeline, Preserved, Whole};
use unknot::graph::rewrite::{Rewrite, Rewriter, RuleFn, Rules};
use unknot::graph::uses::{self, Step};
use unknot::graph::{Interner, NodeMap, postorder};
use unknot::{Heap, Node, Operands, Operation, Trace};

use Opcode::{Add, Constant, Input, Mul, Return};

#[derive(Clone, Copy, Debug, PartialEq, Hash, Trace)]
enum Opcode {
    Input(char),
    Constant(i64),
    Add,
    Mul,
    Return,
}

#[derive(Trace)]
struct Op {
    number: usize,
    opcode: Opcode,
    #[trace(operands)]
    operands: Operands<Op, 2>,
}

type Value = Node<Op>;

fn inputs(node: &Value) -> Vec<Value> {
    node.operands().map(|operand| operand.node).collect()
}

/// What makes two nodes the same: an opcode, and the numbers of the operands.
fn key(opcode: Opcode, inputs: &[Value]) -> (Opcode, Vec<usize>) {
    (opcode, inputs.iter().map(|input| input.number).collect())
}

#[derive(Default)]
struct Function {
    root: Option<Value>,
    created: usize,
    interner: Interner<Op>,
    hasher: RandomState,
}

impl Function {
    /// The node for this operation, which is new only if there is none like it.
    fn make(&mut self, opcode: Opcode, operands: &[Value]) -> Value {
        let wanted = key(opcode, operands);
        let is_wanted = |node: &Value| key(node.opcode, &inputs(node)) == wanted;
        self.interner.find_or_insert(self.hasher.hash_one(&wanted), is_wanted, || {
            self.created += 1;
            let op = Op { number: self.created - 1, opcode, operands: Operands::new() };
            Node::with_operands(op, operands)
        })
    }

    fn nodes(&self) -> impl Iterator<Item = Value> {
        postorder(self.root.clone(), inputs)
    }
}

const ARITHMETIC: usize = 1;

impl Rewrite for Function {
    type Node = Value;
    type Replacement = Value;

    fn for_each_node(&self, mut visit: impl FnMut(&Value)) {
        self.nodes().for_each(|node| visit(&node));
    }

    fn for_each_operand(&self, node: &Value, visit: impl FnMut(&Value)) {
        inputs(node).iter().for_each(visit);
    }

    fn kind(&self, node: &Value) -> usize {
        if matches!(node.opcode, Add | Mul) { ARITHMETIC } else { 0 }
    }

    fn label(&self, node: &Value) -> impl Hash + Debug {
        node.opcode
    }

    fn number(&self, node: &Value) -> usize {
        node.number
    }

    fn next_number(&self) -> usize {
        self.created
    }

    fn is_erased(&self, node: &Value) -> bool {
        Node::is_erased(node)
    }

    fn replace(&mut self, old: &Value, new: Value, revisit: &mut Vec<Value>) {
        revisit.push(new.clone());
        uses::replace_node(old, &new, |user, step| {
            let hash = self.hasher.hash_one(key(user.opcode, &inputs(user)));
            match step {
                Step::Before => drop(self.interner.remove(hash, user)),
                Step::After => {
                    // The user may have become the same as another node.
                    let is_twin = |node: &Value| {
                        key(node.opcode, &inputs(node)) == key(user.opcode, &inputs(user))
                    };
                    let twin = self.interner.find_or_insert(hash, is_twin, || user.clone());
                    if Node::ptr_eq(&twin, user) {
                        revisit.push(twin)
                    } else {
                        self.replace(user, twin, revisit)
                    }
                }
            }
        });
        uses::erase_unused(old, "simplify", |_| true);
    }
}

fn fold_constants(function: &mut Function, node: &Value) -> Option<Value> {
    let [Constant(a), Constant(b)] = [0, 1].map(|index| node.operand(index).node.opcode) else {
        return None;
    };
    let value = if node.opcode == Add { a.wrapping_add(b) } else { a.wrapping_mul(b) };
    Some(function.make(Constant(value), &[]))
}

fn drop_identity(_: &mut Function, node: &Value) -> Option<Value> {
    let identity = Constant(if node.opcode == Add { 0 } else { 1 });
    (node.operand(1).node.opcode == identity).then(|| node.operand(0).node)
}

/// The clock ticks on the longest path through the function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Latency;

impl Analysis<Function> for Latency {
    type Unit = Whole;
    type Output = u32;

    fn run(&self, whole: &Whole, cx: &mut Context<Function>) -> Result<u32, Error> {
        let mut ready = NodeMap::new();
        for node in cx.read(whole).nodes() {
            let start = inputs(&node).iter().map(|input| ready[input]).max().unwrap_or(0);
            let ticks = u32::from(node.opcode == Add) + 3 * u32::from(node.opcode == Mul);
            ready.insert(node, start + ticks);
        }
        Ok(ready.pop().map_or(0, |(_, ticks)| ticks))
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.nodes().try_for_each(|node| {
            let (opcode, inputs) = key(node.opcode, &inputs(&node));
            let inputs: String = inputs.iter().map(|number| format!(" %{number}")).collect();
            writeln!(f, "  %{} = {opcode:?}{inputs}", node.number)
        })
    }
}

fn main() -> Result<(), Error> {
    // (x * (3 + -2)) * y + x * y
    let mut function = Function::default();
    let [x, y, three, minus_two] =
        [Input('x'), Input('y'), Constant(3), Constant(-2)].map(|leaf| function.make(leaf, &[]));
    let one = function.make(Add, &[three, minus_two]);
    let scaled = function.make(Mul, &[x.clone(), one]);
    let products = [scaled, x].map(|factor| function.make(Mul, &[factor, y.clone()]));
    let sum = function.make(Add, &products);
    drop(products); // so that they can be freed once they are erased
    function.root = Some(function.make(Return, &[sum]));

    let mut rules = Rules::<RuleFn<Function>>::new();
    rules.add("fold-constants", [ARITHMETIC], fold_constants);
    rules.add("drop-identity", [ARITHMETIC], drop_identity);
    let simplify = |function: &mut Function, _: &Whole, _: &mut Manager<Function>| {
        let changed = Rewriter::new().run(function, &rules).rewrites > 0;
        Ok(if changed { Preserved::none() } else { Preserved::all() })
    };
    let print = |function: &mut Function, whole: &Whole, manager: &mut Manager<Function>| {
        let (ticks, nodes) =
            (manager.get(function, Latency, whole)?, Heap::current().stats().live_nodes);
        println!("{ticks} ticks, {nodes} nodes in memory:\n{function}");
        Ok(Preserved::all())
    };

    let mut manager = Manager::new();
    manager.start_log();
    let pipeline = Pipeline::new().pass("print", print).pass("simplify", simplify);
    pipeline.pass("print", print).run(&mut function, &Whole, &mut manager)?;
    print!("{}", manager.take_log());
    Ok(())
}
