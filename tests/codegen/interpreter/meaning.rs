//! What each operator means, in terms of Rust's own arithmetic.

use std::cmp::Ordering;

use unknot::dag::{Condition, Op, Payload, ValueType};

/// A value: the bits of each of its lanes, of which a scalar has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Datum {
    pub ty: ValueType,
    pub lanes: Vec<u128>,
}

impl Datum {
    /// The value with the low bits of each of `lanes`.
    pub fn new(ty: ValueType, lanes: impl IntoIterator<Item = u128>) -> Self {
        let lanes = lanes.into_iter().take(ty.lanes() as usize);
        Self { ty, lanes: lanes.map(|lane| lane & ones(ty.lane_bits())).collect() }
    }

    pub fn from_bytes(ty: ValueType, bytes: &[u8]) -> Self {
        let bit = |at: u32| u128::from(bytes[at as usize / 8] >> (at % 8) & 1);
        let width = ty.lane_bits();
        let lane = |index: u32| (0..width).map(|at| bit(index * width + at) << at).sum();
        Self::new(ty, (0..ty.lanes()).map(lane))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut bytes, width) = (vec![0; self.ty.bytes() as usize], self.ty.lane_bits() as usize);
        for at in 0..self.ty.bits() as usize {
            bytes[at / 8] |= ((self.lanes[at / width] >> (at % width)) as u8 & 1) << (at % 8);
        }
        bytes
    }

    pub fn lane(&self, index: usize) -> Option<Number> {
        Some(Number { ty: self.ty.lane(), bits: *self.lanes.get(index)? })
    }
}

/// One lane.
#[derive(Clone, Copy)]
pub struct Number {
    pub ty: ValueType,
    pub bits: u128,
}

impl Number {
    pub fn signed(self) -> i128 {
        let unused = 128 - self.ty.bits();
        (self.bits << unused).cast_signed() >> unused
    }

    pub fn float(self) -> f64 {
        match self.ty {
            ValueType::F32 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits as u64),
        }
    }
}

pub fn ones(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}

/// The lanes that an operation without effects gives. Those that are undefined are `None`.
pub fn apply(op: Op, ty: ValueType, payload: Payload, operands: &[Datum]) -> Vec<Option<u128>> {
    let each = |lane: &dyn Fn(usize) -> Option<u128>| (0..ty.lanes() as usize).map(lane).collect();
    let whole = |datum: &Datum| each(&|index| Some(datum.lanes[index]));
    match (op, payload, operands) {
        (Op::Undef, ..) => each(&|_| None),
        (Op::Constant | Op::ConstantFP, Payload::Number(number), _) => {
            each(&|_| Some(number as u128))
        }
        (Op::Bitcast, _, [a]) => whole(&Datum::from_bytes(ty, &a.bytes())),
        (Op::BuildVector, ..) => each(&|index| Some(operands[index].lanes[0])),
        (Op::ExtractElement, _, [vector, at]) => {
            each(&|_| Some(vector.lane(at.lanes[0] as usize)?.bits))
        }
        (Op::InsertElement, _, [vector, lane, at]) => each(&|index| {
            vector.lane(at.lanes[0] as usize)?;
            Some(if index as u128 == at.lanes[0] { lane.lanes[0] } else { vector.lanes[index] })
        }),
        (Op::LaneSigns, _, [a]) => {
            let sign = |(index, lane): (u32, &u128)| lane >> (a.ty.lane_bits() - 1) << index;
            each(&|_| Some((0..).zip(&a.lanes).map(sign).sum()))
        }
        (Op::SetCC, Payload::Condition(condition), [a, b]) => each(&|index| {
            let truth = if ty.is_vector() { u128::MAX } else { 1 };
            Some(truth * u128::from(holds(a.lane(index)?, condition, b.lane(index)?)))
        }),
        (Op::SelectCC, Payload::Condition(condition), [a, b, yes, no]) => each(&|index| {
            Some(if holds(a.lane(0)?, condition, b.lane(0)?) { yes } else { no }.lanes[index])
        }),
        _ => each(&|index| {
            let lanes: Vec<_> = operands.iter().map(|it| it.lane(index)).collect::<Option<_>>()?;
            on_lanes(op, ty.lane(), &lanes)
        }),
    }
}

/// The lanes of a shuffle.
pub fn shuffle(first: &Datum, second: &Datum, mask: &[Option<u32>]) -> Vec<Option<u128>> {
    let both = [&first.lanes[..], &second.lanes].concat();
    mask.iter().map(|&position| Some(both[position? as usize])).collect()
}

fn holds(a: Number, condition: Condition, b: Number) -> bool {
    let name = format!("{condition:?}").to_lowercase();
    let (order, test): (Option<Ordering>, _) = match name.split_at(1) {
        ("f", "ord" | "uno") => {
            return (a.float().is_nan() || b.float().is_nan()) == (name == "funo");
        }
        ("f", test) => (a.float().partial_cmp(&b.float()), &test[1..]),
        ("s", test) => (Some(a.signed().cmp(&b.signed())), test),
        ("u", test) => (Some(a.bits.cmp(&b.bits)), test),
        _ => (Some(a.bits.cmp(&b.bits)), &name[..]),
    };
    order.map_or(name.starts_with("fu"), |order| match test {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        _ => order.is_ge(),
    })
}

fn on_lanes(op: Op, ty: ValueType, operands: &[Number]) -> Option<u128> {
    use Op::*;
    let (width, sign) = (ty.bits(), 1 << (ty.bits() - 1));
    let (a, b) = (operands[0], operands[operands.len() - 1]);
    let (least, most) = (Number { ty, bits: sign }.signed(), (sign - 1).cast_signed());
    let count = || (b.bits < width.into()).then_some(b.bits as u32);
    let signed_divisor =
        || Some(b.signed()).filter(|&it| it != 0 && (a.signed(), it) != (least, -1));
    // Doubles are precise enough that rounding their results to floats does no harm.
    let float = |exact: f64| match ty {
        _ if exact.is_nan() => None,
        ValueType::F32 => Some((exact as f32).to_bits().into()),
        _ => Some(exact.to_bits().into()),
    };
    // The lane that starts `start` bits into the pair of `a` and the operand that is not the count.
    let window = |start: u32| {
        let low = operands[operands.len() - 2].bits;
        let bit = |at: u32| if at < width { low >> at & 1 } else { a.bits >> (at - width) & 1 };
        (0..width).map(|at| bit(start + at) << at).sum::<u128>()
    };
    Some(match op {
        Add => a.bits.wrapping_add(b.bits),
        Sub => a.bits.wrapping_sub(b.bits),
        Mul => a.bits.wrapping_mul(b.bits),
        MulHiU => (a.bits * b.bits) >> width,
        MulHiS => ((a.signed() * b.signed()) >> width) as u128,
        UDiv => a.bits.checked_div(b.bits)?,
        URem => a.bits.checked_rem(b.bits)?,
        SDiv => (a.signed() / signed_divisor()?) as u128,
        SRem => (a.signed() % signed_divisor()?) as u128,
        And => a.bits & b.bits,
        Or => a.bits | b.bits,
        Xor => a.bits ^ b.bits,
        Shl => a.bits << count()?,
        Srl => a.bits >> count()?,
        Sra => (a.signed() >> count()?) as u128,
        Rotl | Fshl => window(width - (b.bits % u128::from(width)) as u32),
        Rotr | Fshr => window((b.bits % u128::from(width)) as u32),
        SMin => a.signed().min(b.signed()) as u128,
        SMax => a.signed().max(b.signed()) as u128,
        UMin => a.bits.min(b.bits),
        UMax => a.bits.max(b.bits),
        SAddSat => a.signed().saturating_add(b.signed()).clamp(least, most) as u128,
        SSubSat => a.signed().saturating_sub(b.signed()).clamp(least, most) as u128,
        UAddSat => a.bits.saturating_add(b.bits).min(ones(width)),
        USubSat => a.bits.saturating_sub(b.bits),
        UAverage => (a.bits + b.bits).div_ceil(2),
        Abs => a.signed().unsigned_abs(),
        CtlzNonZero | CttzNonZero if a.bits == 0 => return None,
        Ctlz | CtlzNonZero => (a.bits.leading_zeros() - (128 - width)).into(),
        Cttz | CttzNonZero => a.bits.trailing_zeros().min(width).into(),
        Ctpop => a.bits.count_ones().into(),
        Bswap => a.bits.swap_bytes() >> (128 - width),
        BitReverse => a.bits.reverse_bits() >> (128 - width),
        SignExtend => a.signed() as u128,
        ZeroExtend | Truncate => a.bits,
        AnyExtend => a.bits | (u128::MAX / 3) << a.ty.bits(),
        VSelect => match a.signed() {
            0 => b.bits,
            -1 => operands[1].bits,
            _ => return None,
        },
        FAdd => float(a.float() + b.float())?,
        FSub => float(a.float() - b.float())?,
        FMul => float(a.float() * b.float())?,
        FDiv => float(a.float() / b.float())?,
        FSqrt => float(a.float().sqrt())?,
        FpExtend | FpRound => float(a.float())?,
        FNeg => a.bits ^ sign,
        FAbs => a.bits & !sign,
        FCopySign => a.bits & !sign | b.bits & sign,
        SiToFp if ty == ValueType::F32 => (a.signed() as f32).to_bits().into(),
        UiToFp if ty == ValueType::F32 => (a.bits as f32).to_bits().into(),
        SiToFp => float(a.signed() as f64)?,
        UiToFp => float(a.bits as f64)?,
        FpToSi | FpToUi => {
            let fitting = if op == FpToSi { least..=most } else { 0..=ones(width) as i128 };
            Some(a.float() as i128).filter(|it| fitting.contains(it) && !a.float().is_nan())?
                as u128
        }
        _ => panic!("the interpreter does not know {op:?}"),
    })
}
