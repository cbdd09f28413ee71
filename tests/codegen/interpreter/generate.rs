//! Random DAGs. What each node should give is worked out from what was asked for, not from what
//! was made, so that folding is checked too. Operations that would be undefined are left out.

use cranelift_entity::EntityRef;
use unknot::dag::{Condition, Dag, Memory, Op, Payload, Value, ValueType};
use unknot::machine::Origin;

use super::meaning::{self, Datum};
use crate::dice::Dice;

/// The memory that a DAG reads and writes at random. Its results are stored after that.
const SCRATCH_BYTES: u32 = 256;
const MAX_VALUE_BYTES: u32 = 256;

/// A DAG, and what it should do to the stack slot at `address`.
pub struct Subject {
    pub address: Value,
    pub chain: Value,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// Fills `dag` with `steps` operations, and what they need.
pub fn generate(dag: &Dag, seed: u64, steps: u32) -> Subject {
    let mut dice = Dice::new(seed);
    let bytes = SCRATCH_BYTES + steps * MAX_VALUE_BYTES;
    let mut before = vec![0; bytes as usize];
    for chunk in before[..SCRATCH_BYTES as usize].chunks_mut(8) {
        let float = f64::from(dice.number(24) as i32) / 4.0;
        let choices = [
            dice.number(64) as u64,
            float.to_bits(),
            u64::from((float as f32).to_bits()) * (1 << 32 | 1),
        ];
        chunk.copy_from_slice(&dice.pick(&choices).to_le_bytes());
    }
    let subject = Subject {
        address: dag.temporary(bytes),
        chain: dag.entry(),
        after: before.clone(),
        before,
    };
    let lanes = dice.pick(&[0, 0, 0, 0, 1, 2, 2, 3, 4, 4, 7, 8, 16]);
    let mut generator =
        Generator { dag, dice, subject, lanes, values: Vec::new(), loads: Vec::new() };
    for step in 0..steps {
        dag.set_origin(Origin::new(step as usize));
        let ty = generator.any_type();
        let Some(result) = generator.operation(ty) else { continue };
        if step + 1 == steps || generator.dice.one_in(2) {
            generator.store(&result, SCRATCH_BYTES + step * MAX_VALUE_BYTES);
        }
        generator.values.push(result);
    }
    generator.subject
}

/// A node, and what it should give.
#[derive(Clone)]
struct Known(Value, Datum);

struct Generator<'a, 'd> {
    dag: &'a Dag<'d>,
    dice: Dice,
    subject: Subject,
    /// The length of most vectors, or 0 for a DAG of scalars.
    lanes: u32,
    values: Vec<Known>,
    /// The loads since the last store.
    loads: Vec<Value>,
}

impl Generator<'_, '_> {
    fn any_lane(&mut self) -> ValueType {
        match self.dice.below(12) {
            0 | 1 if self.dag.legality.holds(ValueType::F64) => {
                ValueType::float(self.dice.pick(&[32, 64]))
            }
            2 => ValueType::int(self.dice.pick(&[1, 1, 1, 5, 24, 33, 100, 128])),
            _ => ValueType::int(self.dice.pick(&[8, 16, 32, 64])),
        }
    }

    /// Often the type of a recent value, so that operations build on each other.
    fn any_type(&mut self) -> ValueType {
        match self.values.last() {
            Some(last) if !self.dice.one_in(3) => last.0.ty(),
            _ if self.dice.one_in(5) => self.any_lane(),
            _ => self.any_lane().vector(self.lanes),
        }
    }

    /// A type with as many lanes as `ty`, which is often that of an earlier value.
    fn like(&mut self, ty: ValueType) -> ValueType {
        ty.with_lane(self.any_type().lane())
    }

    fn node(&self, op: Op, ty: ValueType, payload: Payload, operands: &[&Known]) -> Option<Known> {
        let data: Vec<_> = operands.iter().map(|it| it.1.clone()).collect();
        let lanes: Vec<_> =
            meaning::apply(op, ty, payload, &data).into_iter().collect::<Option<_>>()?;
        let nodes: Vec<_> = operands.iter().map(|it| &it.0).collect();
        Some(Known(self.dag.node_with(op, ty, payload, &nodes), Datum::new(ty, lanes)))
    }

    fn plain(&self, op: Op, ty: ValueType, operands: &[&Known]) -> Option<Known> {
        self.node(op, ty, Payload::None, operands)
    }

    fn constant(&self, ty: ValueType, numbers: impl Iterator<Item = i64>) -> Known {
        let numbers: Vec<_> = numbers.take(ty.lanes() as usize).collect();
        let lane = |index: u32| {
            self.dag
                .bitcast(ty.lane(), &self.dag.constant(ty.lane().to_int(), numbers[index as usize]))
        };
        let node = if ty.is_vector() { self.dag.build_vector(ty, lane) } else { lane(0) };
        Known(node, Datum::new(ty, numbers.iter().map(|&number| number as u128)))
    }

    fn splat(&self, ty: ValueType, number: i64) -> Known {
        self.constant(ty, std::iter::repeat(number))
    }

    fn value(&mut self, ty: ValueType) -> Known {
        let mut recent = self.values.iter().rev().filter(|it| it.0.ty() == ty);
        match (self.dice.below(8), recent.nth(self.dice.pick(&[0, 0, 0, 1, 2]))) {
            (0 | 1, _) => {
                let number = self.dice.number(ty.lane_bits());
                self.splat(ty, number)
            }
            (2, _) => {
                let numbers: Vec<_> =
                    (0..ty.lanes()).map(|_| self.dice.number(ty.lane_bits())).collect();
                self.constant(ty, numbers.into_iter())
            }
            (3..=6, Some(known)) => known.clone(),
            _ => {
                let offset = self.dice.below(SCRATCH_BYTES - in_memory(ty).bytes() + 1);
                let step = self.dice.pick(&[1, 8, 8, 16]);
                let loaded = self.load(ty, offset / step * step);
                self.values.push(loaded.clone());
                loaded
            }
        }
    }

    fn access(&self, ty: ValueType, offset: u32) -> (Value, Memory) {
        let address = self.dag.offset(&self.subject.address, offset.into());
        (address, Memory::new(ty, 16).part(ty, offset.into()))
    }

    fn load(&mut self, ty: ValueType, offset: u32) -> Known {
        let (address, memory) = self.access(in_memory(ty), offset);
        let node = self.dag.load(&self.subject.chain, &address, memory);
        self.loads.push(node.clone());
        let loaded =
            Known(node, Datum::from_bytes(memory.ty, &self.subject.after[offset as usize..]));
        self.resize(Op::ZeroExtend, ty, &loaded)
    }

    fn store(&mut self, value: &Known, offset: u32) {
        let Known(node, datum) = self.resize(Op::ZeroExtend, in_memory(value.0.ty()), value);
        let (address, memory) = self.access(node.ty(), offset);
        if !self.loads.is_empty() {
            self.subject.chain = self.dag.merge(&std::mem::take(&mut self.loads));
        }
        self.subject.chain = self.dag.store(&self.subject.chain, &node, &address, memory);
        self.subject.after[offset as usize..][..node.ty().bytes() as usize]
            .copy_from_slice(&datum.bytes());
    }

    fn resize(&self, extend: Op, ty: ValueType, value: &Known) -> Known {
        let op = if ty.bits() > value.0.ty().bits() { extend } else { Op::Truncate };
        let resized = (ty != value.0.ty()).then(|| self.plain(op, ty, &[value]));
        resized.flatten().unwrap_or_else(|| value.clone())
    }

    fn operation(&mut self, ty: ValueType) -> Option<Known> {
        match self.dice.below(16) {
            0..=2 => self.conversion(ty),
            3 => self.reinterpretation(ty),
            4 | 5 => self.choice(ty),
            6 => self.through_memory(ty),
            7..=9 if self.lanes > 0 => self.on_lanes(ty),
            _ => self.arithmetic(ty),
        }
    }

    fn arithmetic(&mut self, ty: ValueType) -> Option<Known> {
        use Op::*;
        let families: &[&[Op]] = match ty.is_float() {
            true => &[&[FAdd, FSub, FMul, FDiv], &[FNeg, FAbs, FCopySign, FSqrt]],
            false => &[
                &[Add, Sub, Mul],
                &[And, Or, Xor],
                &[Shl, Srl, Sra],
                &[SDiv, UDiv, SRem, URem, MulHiS, MulHiU],
                &[SMin, SMax, UMin, UMax, SAddSat, UAddSat, SSubSat, USubSat, Fshl, Fshr],
                &[Abs, Ctlz, Cttz, CtlzNonZero, CttzNonZero, Ctpop, Bswap, BitReverse],
            ],
        };
        let family = self.dice.pick(families);
        let (op, bits) = (self.dice.pick(family), ty.lane_bits());
        let (a, b) = (self.value(ty), self.value(ty));
        match op {
            // The interpreter cannot call the runtime.
            SDiv | UDiv | SRem | URem if bits > self.dag.legality.word().bits() => None,
            MulHiS | MulHiU if bits > 64 => None,
            Bswap if bits % 16 != 0 => None,
            Shl | Srl | Sra => {
                let count = self.below(&b, bits)?;
                self.plain(op, ty, &[&a, &count])
            }
            Fshl | Fshr if bits <= self.dag.legality.word().bits() || bits.is_power_of_two() => {
                let count = self.value(ty);
                self.plain(op, ty, &[&a, &b, &count])
            }
            Fshl | Fshr => None,
            FNeg | FAbs | FSqrt => self.plain(op, ty, &[&a]),
            _ if family.contains(&Abs) => self.plain(op, ty, &[&a]),
            _ => self.plain(op, ty, &[&a, &b]),
        }
    }

    /// A constant below `limit`, or the low bits of `any`.
    fn below(&mut self, any: &Known, limit: u32) -> Option<Known> {
        let (ty, number) = (any.0.ty(), self.dice.below(limit));
        if self.dice.one_in(2) {
            return Some(self.splat(ty, number.into()));
        }
        self.plain(Op::And, ty, &[any, &self.splat(ty, (1 << limit.ilog2()) - 1)])
    }

    fn conversion(&mut self, to: ValueType) -> Option<Known> {
        use Op::*;
        let from = to.with_lane(self.any_lane());
        let (from, to) = self.dice.pick(&[(from, to), (to, from)]);
        let (value, is_signed) = (self.value(from), self.dice.one_in(2));
        let op = match (from.is_float(), to.is_float()) {
            (false, false) => {
                return Some(self.resize(
                    if is_signed { SignExtend } else { ZeroExtend },
                    to,
                    &value,
                ));
            }
            _ if from == to || from.lane_bits().max(to.lane_bits()) > 64 => return None,
            (true, true) => {
                if to.bits() > from.bits() {
                    FpExtend
                } else {
                    FpRound
                }
            }
            (true, false) => {
                if is_signed {
                    FpToSi
                } else {
                    FpToUi
                }
            }
            (false, true) => {
                if is_signed {
                    SiToFp
                } else {
                    UiToFp
                }
            }
        };
        self.plain(op, to, &[&value])
    }

    fn reinterpretation(&mut self, from: ValueType) -> Option<Known> {
        let (value, lane) = (self.value(from), self.any_lane());
        let to = match from.bits() / lane.bits() {
            lanes @ 2..=16 if self.lanes > 0 => lane.vector(lanes),
            1 => lane,
            _ => ValueType::int(from.bits().min(128)),
        };
        (to.bits() == from.bits()).then(|| self.plain(Op::Bitcast, to, &[&value]))?
    }

    fn choice(&mut self, ty: ValueType) -> Option<Known> {
        let compared = if self.dice.one_in(4) { self.any_lane() } else { self.like(ty) };
        let (on_integers, on_floats) = Condition::ALL.split_at(Condition::FOeq as usize);
        let test = Payload::Condition(self.dice.pick(if compared.is_float() {
            on_floats
        } else {
            on_integers
        }));
        let [a, b, yes, no] = [compared, compared, ty, ty].map(|ty| self.value(ty));
        let flag = self.node(Op::SetCC, compared.with_lane(ValueType::I1), test, &[&a, &b])?;
        match self.dice.one_in(3) {
            true => Some(flag),
            _ if compared.is_vector() => self.plain(Op::VSelect, ty, &[&flag, &yes, &no]),
            _ => self.node(Op::SelectCC, ty, test, &[&a, &b, &yes, &no]),
        }
    }

    /// Stores two values side by side, and loads from where the first is.
    fn through_memory(&mut self, ty: ValueType) -> Option<Known> {
        let size = in_memory(ty).bytes();
        let offset = self.dice.below(SCRATCH_BYTES.checked_sub(2 * size)? + 1);
        let (values, order) = ([self.value(ty), self.value(ty)], self.dice.pick(&[[0, 1], [1, 0]]));
        values.iter().zip(order).for_each(|(value, at)| self.store(value, offset + at * size));
        Some(self.load(ty, offset))
    }

    fn on_lanes(&mut self, ty: ValueType) -> Option<Known> {
        let from =
            ty.vector(if ty.is_vector() && !self.dice.one_in(4) { ty.lanes() } else { self.lanes });
        let (a, b) = (self.value(from), self.value(from));
        let extract = |this: &mut Self, vector| {
            let index = this.index_into(from)?;
            this.plain(Op::ExtractElement, ty.lane(), &[vector, &index])
        };
        match self.dice.below(4) {
            _ if !ty.is_vector() => extract(self, &a),
            0 => {
                let lanes: Vec<_> = (0..ty.lanes()).map(|_| self.value(ty.lane())).collect();
                self.plain(Op::BuildVector, ty, &lanes.iter().collect::<Vec<_>>())
            }
            1 => (0..=self.dice.below(3)).try_fold(a, |vector, _| {
                let lane =
                    if self.dice.one_in(3) { self.value(ty.lane()) } else { extract(self, &b)? };
                let index = self.index_into(from)?;
                self.plain(Op::InsertElement, from, &[&vector, &lane, &index])
            }),
            _ => {
                let mask: Vec<_> =
                    self.dice.mask(ty.lanes(), 2 * from.lanes()).into_iter().map(Some).collect();
                let lanes = meaning::shuffle(&a.1, &b.1, &mask).into_iter().flatten();
                Some(Known(self.dag.shuffle(&a.0, &b.0, &mask), Datum::new(ty, lanes)))
            }
        }
    }

    fn index_into(&mut self, vector: ValueType) -> Option<Known> {
        let any = self.value(self.dag.pointer());
        self.below(&any, vector.lanes())
    }
}

/// The same type with lanes of whole bytes, so that memory has no padding.
fn in_memory(ty: ValueType) -> ValueType {
    if ty.has_byte_lanes() {
        ty
    } else {
        ty.with_lane(ValueType::int(ty.lane_bits().next_multiple_of(8)))
    }
}
