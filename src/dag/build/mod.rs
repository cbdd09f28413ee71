//! Turns a function of the IR into a DAG for each machine block.

mod asm;
mod atomic;
mod call;
mod constant;
mod control;
mod float;
mod inst;
mod integer;
mod intrinsic;
mod order;
mod plan;
mod reduce;
mod signature;
mod switch;

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::{Dag, Op, Payload, Value, ValueType, Values};
use crate::analysis::{Manager, Whole};
use crate::ir::{self, Body, FloatKind, Module, Operand, Type};
use crate::machine::debug::StackObject;
use crate::machine::{Label, Placement, Slot, VReg};
use order::{BlockOrder, FunctionIr, Loops, Order};
use plan::{Home, Plan, count_leaves};
use signature::Exit;
use switch::Decision;

/// The most numbers and vectors that a structure or array may hold, when it is a value.
const MAX_LEAVES: usize = 1 << 16;

/// A machine block that is still to be built.
enum Job {
    Block(ir::Block),
    /// Gives the phis of `to` their values on the way from `from`.
    Edge {
        from: ir::Block,
        to: ir::Block,
    },
    Decide(Box<Decision>),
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
    order: Order,
    plan: Plan,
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
    /// Whether the machine block being built seldom runs.
    is_cold: bool,
}

impl<'b, 'a> Builder<'b, 'a> {
    /// A builder for `body`, which is that of the function that `dag` is in.
    pub fn new(dag: &'b Dag<'a>, body: &'b Body, optimize: bool) -> Self {
        let module = dag.symbols.module;
        let ir = FunctionIr { module, body };
        let mut analyses = Manager::new();
        let order = analyses.get(&ir, BlockOrder, &Whole).expect("it needs only loops").clone();
        let loops = analyses.cached(Loops, &Whole).expect("the order was made from them");
        let params = module.signature(dag.function().global).params.len();
        let plan = Plan::new(dag, body, params, &order, loops, optimize);

        let mut labels = vec![None; body.block_count()];
        let job = |&block: &ir::Block| {
            (*labels[block.index()].insert(dag.function().new_block()), Job::Block(block))
        };
        let mut jobs: Vec<_> = order.blocks.iter().map(job).collect();
        jobs.reverse();
        let mut builder = Self {
            dag,
            module,
            body,
            optimize,
            order,
            plan,
            exit: Exit::default(),
            labels,
            jobs,
            values: vec![Whereabouts::default(); params + body.inst_count()],
            registers: Vec::new(),
            dags: 0,
            leaves: Vec::new(),
            chain: dag.entry(),
            loads: Vec::new(),
            is_cold: false,
        };
        builder.declare_phis();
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
        let is_edge = matches!(job, Job::Edge { .. });
        match job {
            Job::Block(block) => self.build_block(block),
            Job::Edge { from, to } => {
                self.is_cold = self.order.is_cold(from) || self.order.is_cold(to);
                self.dag.set_origin(self.body.terminator(from));
                self.jump(from, to);
            }
            Job::Decide(decision) => {
                self.is_cold = self.order.is_cold(self.body[decision.origin].block);
                self.resume(*decision);
            }
        }
        self.leaves.clear();
        self.loads.clear();
        self.chain = self.dag.entry();
        self.dag.sweep(0, "build");

        let mut function = self.dag.function();
        let block = function.block(label).clone();
        block.placement.set(Placement { is_cold: self.is_cold, is_edge, is_aligned: false });
        function.blocks.push(block);
        Some(label)
    }

    fn build_block(&mut self, block: ir::Block) {
        self.is_cold = self.order.is_cold(block);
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
            let (base, offset) = value.as_op_with_number(Op::Add).unwrap_or((value.clone(), 0));
            if let Payload::Slot(slot) = base.payload() {
                self.note_stack_object(ir::Value::Param(position), slot, offset, 1);
            }
        }
    }

    /// Gives each phi its registers, which are the parameters of its block.
    fn declare_phis(&mut self) {
        for position in 0..self.order.blocks.len() {
            let (block, first) = (self.order.blocks[position], self.registers.len());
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

    /// Refuses unsupported types, before any node is made with a stand-in for one.
    #[inline]
    fn supports_types(&self, types: impl IntoIterator<Item = Type>) -> bool {
        for ty in types
            .into_iter()
            .filter(|ty| !matches!(ty, Type::Int(..=128) | Type::Ptr(0) | Type::Void))
        {
            if count_leaves(self.module.types(), ty) <= MAX_LEAVES as u64 {
                self.leaf_types(ty);
            } else {
                self.dag.refuse(format!(
                    "a structure or array value may have at most {MAX_LEAVES} members in all"
                ));
            }
        }
        !self.dag.has_refused()
    }

    /// The type for a number, an address or a vector.
    fn ty(&self, ty: Type) -> ValueType {
        let lane = match ty.scalar() {
            Type::Int(bits) if bits <= ValueType::MAX_BITS => Some(ValueType::int(bits)),
            Type::Ptr(0) => Some(self.dag.pointer()),
            Type::Float(FloatKind::BFloat | FloatKind::PpcFp128) => None,
            Type::Float(kind) => Some(ValueType::float(kind.bits())),
            _ => None,
        };
        let fits = |lane: &ValueType, lanes| {
            u64::from(lane.bits()) * u64::from(lanes) <= ValueType::MAX_BITS.into()
        };
        let whole = ty.lanes().map_or(lane, |lanes| {
            lane.filter(|lane| fits(lane, lanes)).map(|lane| lane.vector(lanes))
        });
        whole.unwrap_or_else(|| self.refuse_type(ty))
    }

    #[cold]
    fn refuse_type(&self, ty: Type) -> ValueType {
        let types = self.module.types();
        let reason = match types.bits(ty) > ValueType::MAX_BITS.into() {
            true => format!(": numbers and vectors may have at most {} bits", ValueType::MAX_BITS),
            false => String::new(),
        };
        self.dag
            .refuse(format!("values of type `{}` are not supported{reason}", types.display(ty)));
        ValueType::I32
    }

    /// Calls `visit` with the type and offset of each number, address and vector in a `ty`.
    fn for_each_leaf(&self, ty: Type, offset: u64, visit: &mut impl FnMut(Type, u64)) {
        let types = self.module.types();
        match ty {
            Type::Void | Type::Metadata => {}
            Type::Struct(id) => {
                for (&field, &start) in
                    types.structure(id).fields.iter().zip(types.field_offsets(id))
                {
                    self.for_each_leaf(field, offset + start, visit);
                }
            }
            Type::Array(id) => {
                let ir::ArrayType { element, len } = types.array(id);
                let stride = types.size(element);
                for index in 0..if stride == 0 { 0 } else { len } {
                    self.for_each_leaf(element, offset + index * stride, visit);
                }
            }
            _ => visit(ty, offset),
        }
    }

    fn leaf_types(&self, ty: Type) -> smallvec::SmallVec<[ValueType; 4]> {
        let mut leaves = smallvec::SmallVec::new();
        self.for_each_leaf(ty, 0, &mut |leaf, _| leaves.push(self.ty(leaf)));
        leaves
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
                let mut registers = self.registers[first as usize..].iter();
                let mut next = |ty| dag.register(ty, *registers.next().expect("one for each part"));
                let leaves: Values = self
                    .leaf_types(operand.ty)
                    .into_iter()
                    .map(|ty| dag.join(ty, &mut next))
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
