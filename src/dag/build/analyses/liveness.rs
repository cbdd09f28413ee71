//! Which values live beyond their blocks, and how each reaches the other blocks that use it.

use std::rc::Rc;

use cranelift_entity::EntityRef;

use super::FunctionIr;
use super::frequency::{Frequencies, Profile};
use super::order::BlockOrder;
use crate::analysis::{Analysis, Context, Error, Whole};
use crate::dag::build::control::{incoming, is_jump};
use crate::ir::{Attribute, Block, Body, Inst, Intrinsic, Op, Operand, Type, Value};
use crate::machine::address::element_steps;

/// The longest chain of instructions that a block repeats.
const MAX_REPEATED: u8 = 3;

/// How a value reaches other blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::dag::build) enum Home {
    /// None needs it.
    #[default]
    Local,
    /// Each computes it again, as part of an address or a branch, where that costs nothing.
    Repeated,
    /// In virtual registers.
    Registers,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Needs {
    home: Home,
    /// The length of the longest chain of repeated instructions that uses it.
    repeated_users: u8,
    /// Whether a block that runs more often than its own uses it.
    has_hotter_user: bool,
}

/// Finds each value's [`Home`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Liveness {
    /// Whether any may be [`Home::Repeated`].
    pub repeats: bool,
}

/// The home of each value.
#[derive(PartialEq)]
pub(in crate::dag::build) struct Plan {
    params: usize,
    /// For each parameter, and then each instruction.
    needs: Vec<Needs>,
    /// Whether values must outlive a `longjmp`.
    pub returns_twice: bool,
    /// Whether the registers of variadic arguments are live at the entry.
    pub starts_variadic: bool,
}

impl<'a> Analysis<FunctionIr<'a>> for Liveness {
    type Unit = Whole;
    type Output = Rc<Plan>;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<Rc<Plan>, Error> {
        let (ir, order) = (cx.read(unit), cx.get(BlockOrder, unit)?.clone());
        let (&FunctionIr { module, body, params, .. }, profile) = (ir, cx.get(Frequencies, unit)?);
        let needs = vec![Needs::default(); params + body.inst_count()];
        let mut plan = Plan { params, needs, returns_twice: false, starts_variadic: false };
        for phi in order.iter().flat_map(|&block| body.phis(block)) {
            for (position, &from) in body.targets(phi).iter().enumerate() {
                let operand = incoming(body, phi, position);
                // Only a plain jump passes its arguments from within its own block.
                let is_local =
                    defining_block(body, operand.value) == Some(from) && is_jump(body, from);
                if let Some(index) = plan.index_of(operand.value).filter(|_| !is_local) {
                    plan.needs[index].home = Home::Registers;
                }
            }
        }
        for inst in order.iter().rev().flat_map(|&block| body.insts(block).rev()) {
            match body[inst].op {
                Op::Phi => continue,
                Op::Call(call) => {
                    let call = body.call(call);
                    plan.returns_twice |= module.call_has(&call, Attribute::ReturnsTwice);
                    plan.starts_variadic |= module.intrinsic(&call) == Some(Intrinsic::VaStart);
                }
                _ => {}
            }
            plan.visit(ir, profile, inst, self.repeats);
        }
        Ok(Rc::new(plan))
    }
}

impl Plan {
    /// Settles the home of `inst`, all of whose users have been seen, and notes what it uses.
    fn visit(&mut self, ir: &FunctionIr, profile: &Profile, inst: Inst, repeats: bool) {
        let body = ir.body;
        let own = &mut self.needs[self.params + inst.index()];
        if own.home == Home::Repeated && !is_worth_repeating(ir, inst, *own) {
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
            let may_repeat = repeats && needs.home != Home::Registers;
            needs.home = match may_repeat && (is_folded || is_in_frame(body, operand.value)) {
                true => Home::Repeated,
                false => Home::Registers,
            };
            needs.has_hotter_user |= profile.frequency(block) > 2.0 * profile.frequency(from)
                || (is_repeated && own.has_hotter_user);
            needs.repeated_users =
                needs.repeated_users.max(if is_repeated { own.repeated_users + 1 } else { 0 });
        }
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

/// Whether `value` is a fixed place within an `alloca` of the entry block.
fn is_in_frame(body: &Body, value: Value) -> bool {
    let Value::Inst(inst) = value else { return false };
    let (Op::GetElementPtr(_), operands) = (body[inst].op, body.operands(inst)) else {
        return false;
    };
    let Value::Inst(base) = operands[0].value else { return false };
    matches!(body[base].op, Op::Alloca { .. })
        && body[base].block == Block::ENTRY
        && has_constant_indices(operands)
}

fn is_worth_repeating(ir: &FunctionIr, inst: Inst, needs: Needs) -> bool {
    let (body, types, legality) = (ir.body, ir.module.types(), ir.target.legality());
    let operands = body.operands(inst);
    let variables = operands.iter().filter(|operand| !operand.value.is_constant()).count();
    let is_cheap = match (body[inst].op, body[inst].ty) {
        (Op::ICmp(_), Type::I1) => types.bits(operands[0].ty) <= legality.word().bits().into(),
        (Op::GetElementPtr(ty), Type::Ptr(_)) => {
            let steps = element_steps(types, body.constants(), ty, &operands[1..]);
            let mut scaled = steps.filter(|(index, _)| !index.value.is_constant());
            let is_free = |(index, size): (Operand, u64)| {
                index.ty == Type::Int(legality.pointer().bits()) && ir.target.scales_index_by(size)
            };
            scaled.next().is_none_or(is_free) && scaled.next().is_none()
        }
        _ => false,
    };
    // Within a loop, one register for the result is better than two for the operands.
    is_cheap && needs.repeated_users < MAX_REPEATED && (variables < 2 || !needs.has_hotter_user)
}
