//! Turns a function of the IR into a DAG for each machine block.

mod analyses;
mod atomic;
mod call;
mod constant;
mod control;
mod float;
mod guard;
mod inst;
mod integer;
mod intrinsic;
mod leaves;
mod memory;
mod opaque;
mod reduce;
mod short_circuit;
mod signature;
mod switch;
mod vector;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::{Dag, Op, Payload, Value, ValueType, Values};
use crate::ir::{self, Body, Module, Operand};
use crate::machine::debug::StackObject;
use crate::machine::{Label, Placement, Slot, VReg};
use analyses::{Analyses, FunctionIr, Home, Plan, Profile};
use signature::Exit;
use switch::Decision;

/// A machine block that is still to be built.
enum Job {
    Block(ir::Block),
    /// Gives the phis of `to` their values on the way from `from`.
    Edge {
        from: ir::Block,
        to: ir::Block,
    },
    Decide(Box<Decision>),
    Test(Box<short_circuit::Rest>),
}

/// Where a parameter or an instruction's result is.
#[derive(Clone, Default)]
struct Whereabouts {
    /// The DAG that `leaves` belong to, counted from 1.
    dag: u32,
    leaves: Range<u32>,
    /// The first of its virtual registers, if other blocks need it.
    registers: Option<u32>,
    slot: Option<Slot>,
}

/// Builds the DAGs of one function, one at a time, each after those of the blocks that dominate it.
pub struct Builder<'b, 'a> {
    dag: &'b Dag<'a>,
    module: &'a Module,
    body: &'b Body,
    optimize: bool,
    profile: Rc<Profile>,
    plan: Rc<Plan>,
    /// The position of each block in the long phis that have been searched.
    phi_indices: RefCell<FxHashMap<ir::Inst, FxHashMap<ir::Block, usize>>>,
    exit: Exit,
    /// The machine block of each block of the IR.
    labels: Vec<Option<Label>>,
    /// The next one is last.
    jobs: Vec<(Label, Job)>,
    /// For each parameter, and then each instruction.
    values: Vec<Whereabouts>,
    registers: Vec<VReg>,
    /// The number of DAGs started.
    dags: u32,
    /// The numbers and vectors that make up the values in this DAG.
    leaves: Vec<Value>,
    /// The last effect in this DAG.
    chain: Value,
    /// The loads since then, which the next effect must follow.
    loads: Vec<Value>,
}

impl<'b, 'a> Builder<'b, 'a> {
    /// A builder for `body`, which is that of the function that `dag` is in.
    pub fn new(dag: &'b Dag<'a>, body: &'b Body, optimize: bool) -> Self {
        let module = dag.symbols.module;
        let params = module.signature(dag.function().global).params.len();
        let ir = FunctionIr { module, body, params, target: dag.target };
        let Analyses { order, profile, plan } = Analyses::of(&ir, optimize);

        let mut labels = vec![None; body.block_count()];
        let job = |&block: &ir::Block| {
            (*labels[block.index()].insert(dag.function().new_block()), Job::Block(block))
        };
        let mut jobs: Vec<_> = order.iter().map(job).collect();
        jobs.reverse();
        let mut builder = Self {
            dag,
            module,
            body,
            optimize,
            profile,
            plan,
            phi_indices: RefCell::default(),
            exit: Exit::default(),
            labels,
            jobs,
            values: vec![Whereabouts::default(); params + body.inst_count()],
            registers: Vec::new(),
            dags: 0,
            leaves: Vec::new(),
            chain: dag.entry(),
            loads: Vec::new(),
        };
        builder.declare_phis(&order);
        builder
    }

    /// Whether the function calls `setjmp` or its like.
    pub fn returns_twice(&self) -> bool {
        self.plan.returns_twice
    }

    /// Fills the DAG with the next block, which it adds to the function; or says that none is left,
    /// as it does after a [refusal](Dag::refuse).
    pub fn next_block(&mut self) -> Option<Label> {
        let (label, job) = self.jobs.pop().filter(|_| !self.dag.has_refused())?;
        self.dag.clear();
        self.dags += 1;
        self.chain = self.dag.entry();
        let source = match &job {
            Job::Block(block) | Job::Edge { from: block, .. } => *block,
            Job::Decide(decision) => self.body[decision.origin].block,
            Job::Test(rest) => self.body[rest.origin].block,
        };
        let mut placement = self.placement(source);
        match job {
            Job::Block(block) => self.build_block(block),
            Job::Edge { from, to } => {
                placement = placement.of_edge_to(self.placement(to));
                self.dag.set_origin(self.body.terminator(from));
                self.jump(from, to);
            }
            Job::Decide(decision) => self.resume(*decision),
            Job::Test(rest) => self.resume_test(*rest),
        }
        self.leaves.clear();
        self.loads.clear();
        self.chain = self.dag.entry();
        self.dag.sweep(0, "build");

        let mut function = self.dag.function();
        let block = function.block(label).clone();
        block.placement.set(placement);
        function.blocks.push(block);
        Some(label)
    }

    fn placement(&self, block: ir::Block) -> Placement {
        let (frequency, is_cold) = (self.profile.frequency(block), self.profile.is_cold(block));
        Placement { frequency, is_cold, ..Placement::default() }
    }

    fn build_block(&mut self, block: ir::Block) {
        for inst in self.body.insts(block) {
            self.dag.set_origin(inst);
            if inst.index() == 0 {
                self.receive_parameters();
                self.note_copied_parameters();
            }
            if self.build_inst(inst) == Flow::Ends {
                break;
            }
        }
    }

    /// Records where the memory at `address` lies, if a debugger may ask.
    fn note_stack_object(&self, address: ir::Value, slot: Slot, offset: i64, align: u64) {
        if !self.body.debug_records().is_empty() {
            self.dag.function().stack_objects.push(StackObject { address, slot, offset, align });
        }
    }

    /// Does that for the parameters that are addresses in the frame: those passed `byval`.
    fn note_copied_parameters(&self) {
        let params = &self.values[..self.values.len() - self.body.inst_count()];
        for (position, place) in (0..).zip(params).filter(|(_, place)| place.leaves.len() == 1) {
            let value = &self.leaves[place.leaves.start as usize];
            let (base, offset) = value.base_and_offset();
            if let Payload::Slot(slot) = base.payload() {
                self.note_stack_object(ir::Value::Param(position), slot, offset, 1);
            }
        }
    }

    /// Gives each phi its registers, which are the parameters of its block.
    fn declare_phis(&mut self, blocks: &[ir::Block]) {
        for &block in blocks {
            let first = self.registers.len();
            for phi in self.body.phis(block) {
                self.dag.set_origin(phi);
                if !self.supports_types([self.body[phi].ty]) {
                    return;
                }
                let index = self.plan.index(phi);
                self.values[index].registers = Some(self.registers.len() as u32);
                for ty in self.leaf_types(self.body[phi].ty) {
                    let (register, count) = self.dag.legality.registers(ty);
                    self.registers.extend((0..count).map(|_| self.dag.new_register(register)));
                }
            }
            self.dag
                .function()
                .block(self.label(block))
                .set_params(self.registers[first..].iter().copied());
        }
    }

    fn label(&self, block: ir::Block) -> Label {
        self.labels[block.index()].expect("the successors of reachable blocks are reachable")
    }

    /// The value of an operand that is a number, an address or a vector.
    #[inline]
    fn value(&mut self, operand: Operand) -> Value {
        match self.plan.index_of(operand.value) {
            Some(index) => {
                let first = self.locate(index, operand).start;
                self.leaves[first].clone()
            }
            None => self.constant(operand),
        }
    }

    /// The leaves of an operand of any type.
    fn leaves_of(&mut self, operand: Operand) -> Values {
        let mut leaves = Values::new();
        match self.plan.index_of(operand.value) {
            Some(index) => {
                let range = self.locate(index, operand);
                leaves.extend(self.leaves[range].iter().cloned());
            }
            None => self.constant_leaves(operand, &mut leaves),
        }
        leaves
    }

    /// Brings a parameter or result into this DAG if it is not there yet, and says where it is.
    #[inline]
    fn locate(&mut self, index: usize, operand: Operand) -> Range<usize> {
        if self.values[index].dag != self.dags {
            self.import(index, operand);
        }
        let Range { start, end } = self.values[index].leaves;
        start as usize..end as usize
    }

    fn import(&mut self, index: usize, operand: Operand) {
        let dag = self.dag;
        match (&self.values[index], operand.value) {
            (&Whereabouts { slot: Some(slot), .. }, _) => self.remember(index, [dag.slot(slot)]),
            (&Whereabouts { registers: Some(first), .. }, _) => {
                let mut registers = self.registers[first as usize..].iter().copied();
                let leaves: Values = self
                    .leaf_types(operand.ty)
                    .into_iter()
                    .map(|ty| dag.import(ty, &mut registers))
                    .collect();
                self.remember(index, leaves);
            }
            (_, ir::Value::Inst(inst)) => _ = self.build_inst(inst),
            _ => unreachable!("a parameter that another block needs has registers"),
        }
    }

    #[inline]
    fn remember(&mut self, index: usize, leaves: impl IntoIterator<Item = Value>) {
        let start = self.leaves.len() as u32;
        self.leaves.extend(leaves);
        let place = &mut self.values[index];
        (place.dag, place.leaves) = (self.dags, start..self.leaves.len() as u32);
    }

    /// Gives the parameter or result at `index` its value, here and in the blocks that need it.
    #[inline]
    fn define_at(&mut self, index: usize, leaves: impl IntoIterator<Item = Value>) {
        let start = self.leaves.len();
        self.remember(index, leaves);
        if self.plan.home(index) == Home::Registers {
            self.values[index].registers = Some(self.registers.len() as u32);
            for leaf in &self.leaves[start..] {
                self.dag.export(leaf, &mut self.registers);
            }
        }
    }

    #[inline]
    fn define(&mut self, inst: ir::Inst, leaves: impl IntoIterator<Item = Value>) {
        self.define_at(self.plan.index(inst), leaves);
    }

    /// The chain that the next effect takes.
    fn after_loads(&mut self) -> Value {
        if !self.loads.is_empty() {
            self.chain = self.dag.merge(&self.loads);
            self.loads.clear();
        }
        self.chain.clone()
    }

    /// Makes an operation that is the next effect.
    fn effect(&mut self, op: Op, ty: ValueType, payload: Payload, operands: &[&Value]) -> Value {
        self.chain = self.dag.chained(op, ty, payload, &self.after_loads(), operands);
        self.chain.clone()
    }

    /// Refuses the instruction, and gives a value of type `ty` to stand for its result.
    pub(super) fn refuse(&self, ty: ValueType, message: impl Into<String>) -> Value {
        self.dag.refuse(message);
        self.dag.undef(ty)
    }
}

/// Whether a block goes on after an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Continues,
    Ends,
}

impl Dag<'_> {
    /// A new virtual register for a type that registers hold.
    pub(super) fn new_register(&self, ty: ValueType) -> VReg {
        self.function().new_register(self.legality.bank(ty).expect("a register holds the type"))
    }

    /// The value of type `ty` that an earlier block exported to the next of `registers`.
    fn import(&self, ty: ValueType, registers: &mut impl Iterator<Item = VReg>) -> Value {
        self.join(ty, &mut |ty| self.register(ty, registers.next().expect("one for each part")))
    }

    /// Puts `value` in new virtual registers for later blocks, and appends those.
    fn export(&self, value: &Value, registers: &mut impl Extend<VReg>) {
        let mut parts = Values::new();
        self.split(value, &mut parts);
        registers.extend(parts.iter().map(|part| {
            let reg = self.new_register(part.ty());
            self.node_with(Op::Export, ValueType::NONE, Payload::Register(reg), &[part]);
            reg
        }));
    }
}
