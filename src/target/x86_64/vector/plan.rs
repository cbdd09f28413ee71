//! What a shuffle must give, and the instructions that give it.

use std::rc::Rc;

use super::{integers, own};
use crate::dag::{Dag, Op, Value, ValueType as T};

/// Where a lane comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    Any,
    Zero,
    /// One of the two sources, and a position in it.
    From(u8, u8),
}

impl Pick {
    /// What satisfies both, if anything does.
    pub fn meet(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Any, it) | (it, Self::Any) => Some(it),
            _ => (self == other).then_some(self),
        }
    }

    /// The same source, at the position that `change` makes of this one.
    pub fn moved(self, change: impl FnOnce(u8) -> u8) -> Self {
        match self {
            Self::From(source, at) => Self::From(source, change(at)),
            other => other,
        }
    }

    pub fn position(self) -> Option<u8> {
        if let Self::From(_, at) = self { Some(at) } else { None }
    }

    /// The plan for the whole of what it comes from.
    pub fn whole(self) -> Plan {
        match self {
            Self::Any => Plan::Any,
            Self::Zero => Plan::Constant(0),
            Self::From(source, _) => Plan::Source(source),
        }
    }
}

/// What satisfies all of `picks`, if anything does.
pub(super) fn meet_all(picks: impl IntoIterator<Item = Pick>) -> Option<Pick> {
    picks.into_iter().try_fold(Pick::Any, Pick::meet)
}

/// Where each byte of a vector comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mask(pub [Pick; 16]);

impl Mask {
    /// The mask whose lanes, of `width` bytes, are what `lane` gives for each position.
    pub fn new(width: u8, lane: impl Fn(u8) -> Pick) -> Self {
        Self(std::array::from_fn(|at| {
            lane(at as u8 / width).moved(|from| from * width + at as u8 % width)
        }))
    }

    /// The same, but for taking anything where it takes a zero.
    pub fn without_zeros(&self) -> Self {
        Self(self.0.map(|byte| if byte == Pick::Zero { Pick::Any } else { byte }))
    }

    pub fn byte(&self, at: u8) -> Pick {
        self.0[usize::from(at)]
    }

    /// Where the lane of `width` bytes at `index` comes from, if it moves as a whole.
    pub fn lane(&self, width: u8, index: u8) -> Option<Pick> {
        (0..width).try_fold(Pick::Any, |lane, offset| {
            let byte = self.byte(index * width + offset);
            byte.position().is_none_or(|at| at % width == offset).then_some(())?;
            lane.meet(byte.moved(|at| at / width))
        })
    }

    /// The same for every lane, and then `Any`.
    pub fn lanes(&self, width: u8) -> Option<[Pick; 16]> {
        let mut lanes = [Pick::Any; 16];
        for index in 0..16 / width {
            lanes[usize::from(index)] = self.lane(width, index)?;
        }
        Some(lanes)
    }

    /// The widest lanes, up to 4 bytes, that move as wholes; and where they come from.
    pub fn widest(&self) -> (u8, [Pick; 16]) {
        [4, 2]
            .into_iter()
            .find_map(|width| Some((width, self.lanes(width)?)))
            .unwrap_or((1, self.0))
    }

    /// The source or constant that already has these bytes, if one does.
    pub fn at_hand(&self) -> Option<Plan> {
        Some(self.lane(16, 0)?.whole())
    }
}

/// A tree of instructions.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    Any,
    Source(u8),
    /// Ones in the bytes whose bits are set, and zeros in the rest.
    Constant(u16),
    Step(Rc<Step>),
}

#[derive(Debug)]
pub(super) struct Step {
    op: Op,
    /// The bytes in each lane that it reads.
    width: u8,
    inputs: Vec<Plan>,
    byte: Option<i64>,
    cost: u32,
}

/// The operand of `pshufd` and its like.
pub(super) fn order_byte(order: [u8; 4]) -> i64 {
    order.iter().rfold(0, |high, &from| high << 2 | i64::from(from % 4))
}

impl Plan {
    fn step(op: Op, width: u8, inputs: Vec<Self>, byte: Option<i64>) -> Self {
        let cost = 1 + inputs.iter().map(Self::cost).sum::<u32>();
        Self::Step(Rc::new(Step { op, width, inputs, byte, cost }))
    }

    pub fn binary(self, op: Op, width: u8, other: Self) -> Self {
        Self::step(op, width, vec![self, other], None)
    }

    pub fn with_byte(self, op: Op, width: u8, byte: i64) -> Self {
        match self {
            Self::Any => self,
            _ => Self::step(op, width, vec![self], Some(byte)),
        }
    }

    /// Reorders four lanes with `op`, unless they are in order.
    pub fn reorder(self, op: Op, width: u8, order: [u8; 4]) -> Self {
        if order == [0, 1, 2, 3] { self } else { self.with_byte(op, width, order_byte(order)) }
    }

    /// Two 32-bit lanes of this, and then two of `other`.
    pub fn pick_from_both(self, other: Self, order: [u8; 4]) -> Self {
        Self::step(own::PICK_FROM_BOTH, 4, vec![self, other], Some(order_byte(order)))
    }

    /// The number of instructions.
    pub fn cost(&self) -> u32 {
        if let Self::Step(step) = self { step.cost } else { 0 }
    }

    /// The same, with `source` in the place of every source.
    pub fn applied_to(&self, source: &Self) -> Self {
        match self {
            Self::Source(_) => source.clone(),
            Self::Step(step) => {
                let inputs = step.inputs.iter().map(|input| input.applied_to(source)).collect();
                Self::step(step.op, step.width, inputs, step.byte)
            }
            _ => self.clone(),
        }
    }

    /// Makes the nodes, and gives their result as a `ty`.
    pub fn emit(&self, dag: &Dag, ty: T, sources: &[Value]) -> Value {
        let value = match self {
            Self::Any => dag.undef(ty),
            Self::Source(source) => sources[usize::from(*source)].clone(),
            Self::Constant(bytes) => {
                dag.constant_vector(T::V16I8, |at| -i64::from(bytes >> at & 1))
            }
            Self::Step(step) => {
                let ty = integers(8 * u32::from(step.width));
                // An operand that may be anything would still be waited for.
                let some = step.inputs.iter().find(|input| !matches!(input, Self::Any));
                let input = |input| match (input, some) {
                    (&Self::Any, Some(other)) => other.emit(dag, ty, sources),
                    _ => input.emit(dag, ty, sources),
                };
                let byte = step.byte.map(|byte| dag.constant(T::I8, byte));
                dag.gather(
                    step.op,
                    ty,
                    &step.inputs.iter().map(input).chain(byte).collect::<Vec<_>>(),
                )
            }
        };
        dag.bitcast(ty, &value)
    }
}
