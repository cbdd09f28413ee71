//! Every integer operation at every width agrees with the host.
//!
//! For each width there is one program, with a function for each operation and shape of operands.
//! It calls each with pairs of random numbers, and prints the results.

use std::fmt::Write;

use quickcheck::{Arbitrary, Gen};

use crate::simulator::{CL65, compile, run};
use crate::support::{Result, Trial, trial};

const PAIRS: usize = 32;

/// An integer of some width.
#[derive(Clone, Copy, Debug)]
struct Int {
    bits: u32,
    unsigned: u128,
}

impl Int {
    fn new(bits: u32, value: i128) -> Self {
        Self { bits, unsigned: value as u128 & ((1 << bits) - 1) }
    }

    fn signed(self) -> i128 {
        (self.unsigned as i128) << (128 - self.bits) >> (128 - self.bits)
    }

    /// One that is often small, near a power of two, or made of bytes that carry.
    fn random(bits: u32, rng: &mut Gen) -> Self {
        let (any, position) = (u64::arbitrary(rng), u32::from(u8::arbitrary(rng)) % bits);
        let mut bytes = |choices: &[u8]| {
            let byte = |_| *rng.choose(choices).expect("there are choices");
            u64::from_le_bytes([(); 8].map(byte))
        };
        let (carrying, uniform) =
            (bytes(&[0, 1, 0x7F, 0x80, 0xFF]), bytes(&Vec::from_iter(0..=255)));
        let short = uniform >> (63 - position);
        let near_power = (1_u64 << position).wrapping_sub(any % 3);
        let kinds = [any, uniform, carrying, short, !short, near_power, position.into()];
        Self::new(bits, rng.choose(&kinds).map_or(0, |&value| value.into()))
    }
}

/// Lines of IR that make `%r` of type `T` from `A` and `B`, and what the host makes, if it is defined.
type Operation = (String, Box<dyn Fn(Int, Int) -> Option<i128>>);

fn operations(bits: u32) -> Vec<Operation> {
    let mut all = Vec::<Operation>::new();
    let mut add =
        |text: String, model: fn(Int, Int) -> Option<i128>| all.push((text, Box::new(model)));
    let binary = |name| format!("%r = {name} T A, B");
    let call = |name, operands| format!("%r = call T @llvm.{name}.T({operands})");
    fn u(value: Int) -> i128 {
        value.unsigned as i128
    }
    fn s(value: Int) -> i128 {
        value.signed()
    }
    fn count(value: Int) -> Option<u32> {
        (value.unsigned < value.bits.into()).then_some(value.unsigned as u32)
    }
    fn quotient(a: Int, b: Int) -> Option<i128> {
        s(a).checked_div(s(b)).filter(|&it| it < 1 << (a.bits - 1))
    }
    fn clamped(like: Int, value: i128) -> Option<i128> {
        Some(value.clamp(-1 << (like.bits - 1), (1 << (like.bits - 1)) - 1))
    }
    fn funnel(high: Int, low: Int, down: u32) -> Option<i128> {
        Some(((high.unsigned << low.bits | low.unsigned) >> down) as i128)
    }
    fn turn(value: Int) -> u32 {
        (value.unsigned % u128::from(value.bits)) as u32
    }
    add(binary("add"), |a, b| Some(u(a) + u(b)));
    add(binary("sub"), |a, b| Some(u(a) - u(b)));
    add(binary("mul"), |a, b| Some(s(a) * s(b)));
    add(binary("and"), |a, b| Some(u(a) & u(b)));
    add(binary("or"), |a, b| Some(u(a) | u(b)));
    add(binary("xor"), |a, b| Some(u(a) ^ u(b)));
    add(binary("udiv"), |a, b| u(a).checked_div(u(b)));
    add(binary("urem"), |a, b| u(a).checked_rem(u(b)));
    add(binary("sdiv"), quotient);
    add(binary("srem"), |a, b| Some(s(a) - quotient(a, b)? * s(b)));
    add(binary("shl"), |a, b| Some(u(a) << count(b)?));
    add(binary("lshr"), |a, b| Some(u(a) >> count(b)?));
    add(binary("ashr"), |a, b| Some(s(a) >> count(b)?));
    add(call("smin", "T A, T B"), |a, b| Some(s(a).min(s(b))));
    add(call("smax", "T A, T B"), |a, b| Some(s(a).max(s(b))));
    add(call("umin", "T A, T B"), |a, b| Some(u(a).min(u(b))));
    add(call("umax", "T A, T B"), |a, b| Some(u(a).max(u(b))));
    add(call("uadd.sat", "T A, T B"), |a, b| Some((u(a) + u(b)).min((1 << a.bits) - 1)));
    add(call("usub.sat", "T A, T B"), |a, b| Some((u(a) - u(b)).max(0)));
    add(call("sadd.sat", "T A, T B"), |a, b| clamped(a, s(a) + s(b)));
    add(call("ssub.sat", "T A, T B"), |a, b| clamped(a, s(a) - s(b)));
    add(call("fshl", "T A, T A, T B"), |a, b| funnel(a, a, a.bits - turn(b)));
    add(call("fshr", "T A, T B, T B"), |a, b| funnel(a, b, turn(b)));
    add(call("abs", "T A, i1 false"), |a, _| Some(s(a).abs()));
    add(call("ctpop", "T A"), |a, _| Some(u(a).count_ones().into()));
    add(call("ctlz", "T A, i1 false"), |a, _| Some((u(a).leading_zeros() + a.bits - 128).into()));
    add(call("cttz", "T A, i1 false"), |a, _| Some(u(a).trailing_zeros().min(a.bits).into()));
    add(call("bitreverse", "T A"), |a, _| Some(u(a).reverse_bits() >> (128 - a.bits)));
    if bits.is_multiple_of(16) {
        add(call("bswap", "T A"), |a, _| Some(u(a).swap_bytes() >> (128 - a.bits)));
    }
    let memory = "%p = alloca T  store volatile T A, ptr %p  %r = load volatile T, ptr %p";
    add(memory.into(), |a, _| Some(u(a)));

    // What a flag chooses shows both the flag and that choosing works.
    let mut choose = |flag: String, holds: Box<dyn Fn(Int, Int) -> bool>| {
        let text = format!("{flag}  %n = xor T A, -1  %r = select i1 %c, T A, T %n");
        all.push((text, Box::new(move |a, b| Some(if holds(a, b) { u(a) } else { !u(a) }))));
    };
    for (sign, view) in [("s", s as fn(Int) -> i128), ("u", u)] {
        let orders = [i128::lt, i128::le, i128::gt, i128::ge];
        for (name, holds) in ["lt", "le", "gt", "ge"].into_iter().zip(orders) {
            let flag = format!("%c = icmp {sign}{name} T A, B");
            choose(flag, Box::new(move |a, b| holds(&view(a), &view(b))));
        }
        let exact = [i128::checked_add, i128::checked_sub, i128::checked_mul];
        for (name, exact) in ["add", "sub", "mul"].into_iter().zip(exact) {
            let flag = format!(
                "%p = call {{T, i1}} @llvm.{sign}{name}.with.overflow.T(T A, T B)
                 %c = extractvalue {{T, i1}} %p, 1"
            );
            let fits = move |value| view(Int::new(bits, value)) == value;
            choose(flag, Box::new(move |a, b| !exact(view(a), view(b)).is_some_and(fits)));
        }
    }
    choose("%c = icmp eq T A, B".into(), Box::new(|a, b| u(a) == u(b)));
    choose("%c = icmp ne T A, B".into(), Box::new(|a, b| u(a) != u(b)));
    all
}

/// What stands for an operand.
#[derive(Clone, Copy, Debug)]
enum Shape {
    Argument,
    Constant(Int),
    /// The argument's low bits, extended by their sign or by zeros.
    Extended(u32, &'static str),
}

impl Shape {
    /// Lines that make it from `argument`, and what names it after them.
    fn text(self, argument: &str) -> (String, String) {
        match self {
            Self::Argument => (String::new(), argument.into()),
            Self::Constant(value) => (String::new(), value.signed().to_string()),
            Self::Extended(bits, how) => {
                let low = format!("{argument}.low = trunc T {argument} to i{bits}");
                (
                    format!("{low}  {argument}.x = {how} i{bits} {argument}.low to T"),
                    format!("{argument}.x"),
                )
            }
        }
    }

    fn value(self, argument: Int) -> Int {
        match self {
            Self::Argument => argument,
            Self::Constant(value) => value,
            Self::Extended(bits, how) => {
                let low = Int::new(bits, argument.signed());
                Int::new(
                    argument.bits,
                    if how == "sext" { low.signed() } else { low.unsigned as i128 },
                )
            }
        }
    }
}

pub fn trials() -> Vec<Trial> {
    let seeds = if crate::support::exhaustive() { 20 } else { 1 };
    let check = move |bits| (0..seeds).try_for_each(|seed| agrees(bits, seed));
    (1..=64)
        .map(|bits| trial(format!("integers/i{bits:02}"), &[CL65], move || check(bits)))
        .collect()
}

fn agrees(bits: u32, seed: u64) -> Result {
    let rng = &mut Gen::from_size_and_seed(100, 64 * seed + u64::from(bits));
    let mut pairs: Vec<_> = (0..PAIRS).map(|_| [(); 2].map(|()| Int::random(bits, rng))).collect();
    pairs[0][1] = pairs[0][0];
    let extended = |rng: &mut Gen| match u32::from(u8::arbitrary(rng)) % bits {
        0 => Shape::Argument,
        low => Shape::Extended(low, if bool::arbitrary(rng) { "sext" } else { "zext" }),
    };
    let operations = operations(bits);
    let mut functions = Vec::new();
    for operation in &operations {
        let mut constant = || Shape::Constant(Int::random(bits, rng));
        let count = Shape::Constant(Int::new(
            bits,
            (constant().value(pairs[0][0]).unsigned % u128::from(bits)) as i128,
        ));
        let right = if operation.0.contains("sh") { count } else { constant() };
        let left = constant();
        let shapes = [
            [Shape::Argument; 2],
            [Shape::Argument, right],
            [left, Shape::Argument],
            [extended(rng), extended(rng)],
        ];
        functions.extend(shapes.map(|shapes| (operation, shapes)));
    }
    // Two programs, so that each fits in memory. The less common level gets every other seed's half.
    for (half, functions) in functions.chunks(functions.len().div_ceil(2)).enumerate() {
        let level = if (half as u64 + seed + u64::from(bits)) % 4 == 1 { "-O0" } else { "-O2" };
        let printed = run(&[&compile(&module(bits, functions, &pairs)?, level)?])?.printed;
        let mut results = printed.as_chunks::<8>().0.iter().map(|&it| u64::from_le_bytes(it));
        for ((text, model), shapes) in functions {
            for pair in &pairs {
                let [a, b] = [0, 1].map(|side| shapes[side].value(pair[side]));
                let found = results.next().ok_or("the program stopped early")?;
                let expected = model(a, b).map(|value| Int::new(bits, value).unsigned);
                if let Some(expected) = expected.filter(|&it| it != found.into()) {
                    let case = format!("`{text}` on {shapes:?} at {level}, with {a:x?} and {b:x?}");
                    return Err(format!("{case} gave {found:#x}, not {expected:#x}").into());
                }
            }
        }
    }
    Ok(())
}

fn module(bits: u32, functions: &[(&Operation, [Shape; 2])], pairs: &[[Int; 2]]) -> Result<String> {
    let mut text = String::new();
    for (index, ((lines, _), [a, b])) in functions.iter().enumerate() {
        let [(make_a, a), (make_b, b)] = [a.text("%a"), b.text("%b")];
        let lines = lines.replace('A', &a).replace('B', &b);
        writeln!(
            text,
            "define T @f{index}(T %a, T %b) {{\n{make_a}\n{make_b}\n{lines}\nret T %r\n}}"
        )?;
    }
    let pair = |[a, b]: &[Int; 2]| format!("[2 x T] [T {}, T {}]", a.signed(), b.signed());
    let pairs = pairs.iter().map(pair).collect::<Vec<_>>().join(", ");
    let tries: String =
        (0..functions.len()).map(|it| format!("call void @try(ptr @f{it})\n")).collect();
    let widen = if bits == 64 { "bitcast" } else { "zext" };
    write!(
        text,
        "@pairs = constant [{PAIRS} x [2 x T]] [{pairs}]
         declare i16 @putchar(i16)
         define void @try(ptr %f) {{
         entry:
           br label %pair
         pair:
           %i = phi i16 [0, %entry], [%next, %printed]
           %at.a = getelementptr [2 x T], ptr @pairs, i16 %i, i16 0
           %at.b = getelementptr [2 x T], ptr @pairs, i16 %i, i16 1
           %a = load T, ptr %at.a
           %b = load T, ptr %at.b
           %r = call T %f(T %a, T %b)
           %wide = {widen} T %r to i64
           br label %byte
         byte:
           %rest = phi i64 [%wide, %pair], [%higher, %byte]
           %left = phi i8 [8, %pair], [%fewer, %byte]
           %low = trunc i64 %rest to i16
           %written = call i16 @putchar(i16 %low)
           %higher = lshr i64 %rest, 8
           %fewer = sub i8 %left, 1
           %is_printed = icmp eq i8 %fewer, 0
           br i1 %is_printed, label %printed, label %byte
         printed:
           %next = add i16 %i, 1
           %is_done = icmp eq i16 %next, {PAIRS}
           br i1 %is_done, label %done, label %pair
         done:
           ret void
         }}
         define void @main() {{
           {tries}
           %written = call i16 @putchar(i16 10)
           ret void
         }}"
    )?;
    Ok(text.replace('T', &format!("i{bits}")))
}
