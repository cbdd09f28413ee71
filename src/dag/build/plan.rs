//! Decides how each value reaches the other blocks that use it.

use std::cell::RefCell;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::MAX_LEAVES;
use super::order::{LoopNest, Order};
use crate::dag::Dag;
use crate::ir::{Attribute, Block, Body, Inst, Intrinsic, Op, Operand, Type, Types, Value};
use crate::machine::address::element_steps;

/// The longest chain of instructions that a block repeats.
const MAX_REPEATED: u8 = 3;

/// The most blocks in a phi that is searched without an index.
const SHORT_PHI: usize = 32;

/// How a value reaches other blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Home {
    /// None needs it.
    #[default]
    Local,
    /// Each computes it again, as part of an address or a branch, where that costs nothing.
    Repeated,
    /// In virtual registers.
    Registers,
}

#[derive(Clone, Copy, Default)]
struct Needs {
    home: Home,
    /// The length of the longest chain of repeated instructions that uses it.
    repeated_users: u8,
    /// Whether a block in a deeper loop uses it.
    is_used_deeper: bool,
}

/// What is known of a function before any of it is built.
pub(super) struct Plan {
    params: usize,
    /// For each parameter, and then each instruction.
    needs: Vec<Needs>,
    /// The position of each block in the long phis that have been searched.
    phi_indices: RefCell<FxHashMap<Inst, FxHashMap<Block, usize>>>,
    pub returns_twice: bool,
    pub starts_variadic: bool,
}

impl Plan {
    pub fn new(
        dag: &Dag,
        body: &Body,
        params: usize,
        order: &Order,
        loops: &LoopNest,
        optimize: bool,
    ) -> Self {
        let module = dag.symbols.module;
        let needs = vec![Needs::default(); params + body.inst_count()];
        let mut plan = Self {
            params,
            needs,
            phi_indices: RefCell::default(),
            returns_twice: false,
            starts_variadic: false,
        };
        for phi in order.blocks.iter().flat_map(|&block| body.phis(block)) {
            for (operand, &from) in body.operands(phi).iter().zip(body.targets(phi)) {
                // Only a plain jump passes its arguments from within its own block.
                let is_local =
                    defining_block(body, operand.value) == Some(from) && is_jump(body, from);
                if let Some(index) = plan.index_of(operand.value).filter(|_| !is_local) {
                    plan.needs[index].home = Home::Registers;
                }
            }
        }
        for &block in order.blocks.iter().rev() {
            for inst in body.insts(block).rev() {
                match body[inst].op {
                    Op::Phi => continue,
                    Op::Call(call) => {
                        let call = body.call(call);
                        plan.returns_twice |= module.call_has(&call, Attribute::ReturnsTwice);
                        plan.starts_variadic |= module.intrinsic(&call) == Some(Intrinsic::VaStart);
                    }
                    _ => {}
                }
                plan.visit(dag, body, loops, inst, optimize);
            }
        }
        plan
    }

    /// Settles the home of `inst`, all of whose users have been seen, and notes what it uses.
    fn visit(&mut self, dag: &Dag, body: &Body, loops: &LoopNest, inst: Inst, optimize: bool) {
        let own = &mut self.needs[self.params + inst.index()];
        if own.home == Home::Repeated && !is_worth_repeating(dag, body, inst, *own) {
            own.home = Home::Registers;
        }
        let (own, block) = (*own, body[inst].block);
        let is_repeated = own.home == Home::Repeated;
        for (position, operand) in body.operands(inst).iter().enumerate() {
            let Some(from) =
                defining_block(body, operand.value).filter(|&from| is_repeated || from != block)
            else {
                continue;
            };
            let is_folded = match body[inst].op {
                Op::Br | Op::Select | Op::Load(_) => position == 0,
                Op::Store(_) => position == 1,
                Op::GetElementPtr(_) => {
                    position == 0 && (is_repeated || has_constant_indices(body.operands(inst)))
                }
                _ => false,
            };
            let index = self.index_of(operand.value).expect("it has a defining block");
            let needs = &mut self.needs[index];
            needs.home = if optimize && is_folded && needs.home != Home::Registers {
                Home::Repeated
            } else {
                Home::Registers
            };
            needs.is_used_deeper |=
                loops.depth(block) > loops.depth(from) || (is_repeated && own.is_used_deeper);
            needs.repeated_users =
                needs.repeated_users.max(if is_repeated { own.repeated_users + 1 } else { 0 });
        }
    }

    /// The position of the value that `phi` has for `from`.
    pub fn position_in_phi(&self, body: &Body, phi: Inst, from: Block) -> usize {
        let blocks = body.targets(phi);
        let position = if blocks.len() <= SHORT_PHI {
            blocks.iter().position(|&block| block == from)
        } else {
            let mut indices = self.phi_indices.borrow_mut();
            indices
                .entry(phi)
                .or_insert_with(|| blocks.iter().copied().zip(0..).collect())
                .get(&from)
                .copied()
        };
        position.expect("a phi has a value for each predecessor")
    }

    /// The position of a result in tables of values.
    #[inline]
    pub fn index(&self, inst: Inst) -> usize {
        self.params + inst.index()
    }

    /// The position of a parameter or result in tables of values.
    #[inline]
    pub fn index_of(&self, value: Value) -> Option<usize> {
        match value {
            Value::Param(position) => Some(position as usize),
            Value::Inst(inst) => Some(self.index(inst)),
            _ => None,
        }
    }

    /// How the value at `index` reaches other blocks.
    #[inline]
    pub fn home(&self, index: usize) -> Home {
        match self.needs[index].home {
            Home::Repeated if index < self.params => Home::Registers,
            home => home,
        }
    }
}

/// Whether `block` ends by going to one place.
pub(super) fn is_jump(body: &Body, block: Block) -> bool {
    body[body.terminator(block)].op == Op::Br && body.successors(block).len() == 1
}

fn defining_block(body: &Body, value: Value) -> Option<Block> {
    match value {
        Value::Param(_) => Some(Block::ENTRY),
        Value::Inst(inst) => Some(body[inst].block),
        _ => None,
    }
}

fn has_constant_indices(operands: &[Operand]) -> bool {
    operands[1..].iter().all(|index| index.value.is_constant())
}

fn is_worth_repeating(dag: &Dag, body: &Body, inst: Inst, needs: Needs) -> bool {
    let operands = body.operands(inst);
    let variables = operands.iter().filter(|operand| !operand.value.is_constant()).count();
    let is_cheap = match (body[inst].op, body[inst].ty) {
        (Op::ICmp(_), Type::I1) => {
            dag.symbols.module.types().bits(operands[0].ty) <= dag.legality.word().bits().into()
        }
        (Op::GetElementPtr(ty), Type::Ptr(_)) => {
            let steps =
                element_steps(dag.symbols.module.types(), body.constants(), ty, &operands[1..]);
            let mut scaled = steps.filter(|(index, _)| !index.value.is_constant());
            let is_free = |(index, size): (Operand, u64)| {
                index.ty == Type::Int(dag.pointer().bits()) && dag.target.scales_index_by(size)
            };
            scaled.next().is_none_or(is_free) && scaled.next().is_none()
        }
        _ => false,
    };
    // Within a loop, one register for the result is better than two for the operands.
    is_cheap && needs.repeated_users < MAX_REPEATED && (variables < 2 || !needs.is_used_deeper)
}

/// The numbers, addresses and vectors in a `ty`.
pub(super) fn count_leaves(types: &Types, ty: Type) -> u64 {
    match ty {
        Type::Struct(id) => {
            let mut counts =
                types.structure(id).fields.iter().map(|&field| count_leaves(types, field));
            let add = |sum: u64, count: u64| {
                sum.checked_add(count).filter(|&sum| sum <= MAX_LEAVES as u64)
            };
            counts.try_fold(0, add).unwrap_or(u64::MAX)
        }
        Type::Array(id) => {
            types.array(id).len.saturating_mul(count_leaves(types, types.array(id).element))
        }
        _ => 1,
    }
}
