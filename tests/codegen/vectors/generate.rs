//! Random functions on vectors. Nothing that they show is undefined, or left to the compiler.

use unknot::dag::ValueType;

use super::function::{Body, Typed, commas};
use super::shape::Shape;
use crate::dice::Dice;

/// As in the driver.
const INPUT_BYTES: u32 = 1024;

const QUIET_NAN: &str = "0x7FF8000000000000";
const FLOATS: [&str; 8] =
    ["0.0", "-0.0", "1.0", "-2.5", "0.125", "3.0", "1000.0", "0x7FF0000000000000"];
const INT_TESTS: [&str; 10] = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
const FLOAT_TESTS: [&str; 14] = [
    "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge",
    "uno",
];

const PRELUDE: &str = "@shown = external global [2048 x i8], align 16\ndeclare void @show(i32)\n";

/// Two modules: the functions that the driver runs, and those that they call.
pub struct Program {
    pub callers: String,
    pub callees: String,
}

impl Program {
    /// Not every platform's runtime has what `half` needs, so it is used only if `has_half`.
    pub fn new(seed: u64, functions: u32, has_half: bool) -> Self {
        let mut generator = Generator {
            dice: Dice::new(seed),
            has_half,
            body: Body::default(),
            program: Self { callers: PRELUDE.into(), callees: PRELUDE.into() },
            callees: 0,
        };
        (0..functions).for_each(|index| generator.function(index));
        let table = (0..functions).map(|index| format!("ptr @f{index}")).chain(["ptr null".into()]);
        generator.program.callers +=
            &format!("@functions = constant [{} x ptr] [{}]\n", functions + 1, commas(table));
        generator.program
    }
}

struct Generator {
    dice: Dice,
    has_half: bool,
    body: Body,
    program: Program,
    callees: u32,
}

impl Generator {
    fn function(&mut self, index: u32) {
        let ty = self.any_vector();
        let result = self.operation(ty, 1 + index % 3);
        self.body.show(&result);
        let body = std::mem::take(&mut self.body).text;
        self.program.callers += &format!(
            "define void @f{index}(ptr %input, i1 zeroext %is_odd) {{\nb0:\n{body}  ret void\n}}\n"
        );
    }

    fn any_vector(&mut self) -> Shape {
        let lane = self.with_any_lane(Shape(ValueType::I8));
        lane.with_lanes(match self.dice.below(4) {
            0 | 1 if lane.0.bits() >= 8 => 128 / lane.0.bits(),
            0..=2 => self.dice.pick(&[2, 4, 4, 8, 16]),
            _ => self.dice.pick(&[1, 3, 5, 6, 7, 12, 17, 32]),
        })
    }

    fn with_any_lane(&mut self, ty: Shape) -> Shape {
        Shape(ty.0.with_lane(match self.dice.below(64) {
            0 if self.has_half => ValueType::F16,
            0..16 => ValueType::float(self.dice.pick(&[32, 64])),
            16..20 => ValueType::int(self.dice.pick(&[4, 24, 33, 128])),
            _ => ValueType::int(self.dice.pick(&[1, 8, 8, 16, 16, 32, 32, 64])),
        }))
    }

    /// A value that is at most `depth` operations from the input.
    fn value(&mut self, ty: Shape, depth: u32) -> Typed {
        let known: Vec<_> = self.body.values.iter().filter(|it| it.ty == ty).cloned().collect();
        let value = match self.dice.below(10) {
            0 if !known.is_empty() => return self.dice.pick(&known),
            1 => return self.constant(ty),
            _ if depth == 0 => self.input(ty),
            _ => self.operation(ty, depth),
        };
        self.body.values.push(value.clone());
        value
    }

    fn values<const N: usize>(&mut self, ty: Shape, depth: u32) -> [Typed; N] {
        std::array::from_fn(|_| self.value(ty, depth))
    }

    fn constant(&mut self, ty: Shape) -> Typed {
        let is_splat = !ty.0.is_vector() || self.dice.one_in(2);
        let mut lane = || match ty.0.is_float() {
            true => self.dice.pick(&FLOATS).to_owned(),
            false => self.dice.number(ty.0.lane_bits()).to_string(),
        };
        if is_splat {
            Typed::splat(ty, lane())
        } else {
            Typed::list(ty, (0..ty.0.lanes()).map(|_| lane()))
        }
    }

    fn input(&mut self, ty: Shape) -> Typed {
        let loaded = if ty.0.is_float() { ty } else { ty.in_bytes() };
        let last = INPUT_BYTES - loaded.0.bytes();
        let offset = if self.dice.one_in(4) { last } else { self.dice.below(last + 1) / 8 * 8 };
        let address = self.body.name(format!("getelementptr i8, ptr %input, i64 {offset}"));
        let align = 1 << offset.trailing_zeros().min(4);
        let value = self.body.emit(loaded, format!("load {loaded}, ptr {address}, align {align}"));
        let value = self.body.without_nans(&value, QUIET_NAN);
        self.body.resize("zext", &value, ty)
    }

    fn operation(&mut self, ty: Shape, depth: u32) -> Typed {
        let depth = depth - 1;
        match (self.dice.below(24), ty.0.is_vector()) {
            (0..=2, _) => self.conversion(ty, depth),
            (3, _) => self.reinterpretation(ty, depth),
            (4 | 5, _) => {
                let test = if self.dice.one_in(5) { ty.lane() } else { ty };
                let test = self.comparison(test, depth);
                let [yes, no] = self.values(ty, depth);
                self.body.select(&test, &yes, &no)
            }
            (6, _) => {
                let [yes, no] = self.values(ty, depth);
                self.body.phi("%is_odd", &yes, &no)
            }
            (7, true) => self.call(ty, depth),
            (8..=11, true) => self.shuffle(ty, depth),
            (12, true) => self.inserts(ty, depth),
            (13, true) => self.splat(ty, depth + 1),
            (14, true) if ty == ty.in_bytes() && self.dice.one_in(2) => self.masked(ty, depth),
            (14, true) if ty.0.lane() == ValueType::I64 => self.addresses(ty, depth),
            (7..=12, false) => self.extract(ty, depth),
            (13..=20, false) => self.reduction(ty, depth),
            (..=20, _) if ty.0.is_mask() => self.comparison(ty, depth),
            _ if ty.0.is_float() => self.float_arithmetic(ty, depth),
            _ => self.integer_arithmetic(ty, depth),
        }
    }

    fn comparison(&mut self, like: Shape, depth: u32) -> Typed {
        let ty = self.with_any_lane(like);
        let test = self.dice.pick(if ty.0.is_float() { &FLOAT_TESTS } else { &INT_TESTS });
        let [a, b] = self.values(ty, depth);
        self.body.compare(test, &a, &b)
    }

    /// A value below `limit`, which is often a constant or the same in each lane.
    fn small(&mut self, ty: Shape, limit: u32, depth: u32) -> Typed {
        let form = self.dice.below(if ty.0.is_vector() { 5 } else { 3 });
        let reduce = |this: &mut Self, ty| {
            let any = this.value(ty, depth);
            match limit.is_power_of_two() {
                true => this.body.binary("and", &any, &Typed::splat(ty, limit - 1)),
                false => this.body.binary("urem", &any, &Typed::splat(ty, limit)),
            }
        };
        match form {
            0 | 1 => Typed::splat(ty, self.dice.below(limit)),
            2 => reduce(self, ty),
            3 => Typed::list(ty, (0..ty.0.lanes()).map(|_| self.dice.below(limit))),
            _ => {
                let lane = reduce(self, ty.lane());
                self.repeat(ty, &lane)
            }
        }
    }

    fn integer_arithmetic(&mut self, ty: Shape, depth: u32) -> Typed {
        let (bits, [a, b]) = (ty.0.lane_bits(), self.values(ty, depth));
        match self.dice.below(12) {
            0..=2 => {
                let count = self.small(ty, bits, depth);
                self.body.binary(self.dice.pick(&["shl", "lshr", "ashr"]), &a, &count)
            }
            3 if bits > 1 => {
                let divisor = if self.dice.one_in(2) { b } else { self.constant(ty) };
                let next = self.body.binary("add", &divisor, &Typed::splat(ty, 1));
                let is_safe = self.body.compare("ugt", &next, &Typed::splat(ty, 1));
                let divisor = self.body.select(&is_safe, &divisor, &Typed::splat(ty, 7));
                self.body.binary(self.dice.pick(&["udiv", "sdiv", "urem", "srem"]), &a, &divisor)
            }
            4 | 5 => {
                let names = [
                    "smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat",
                ];
                self.body.intrinsic(ty, self.dice.pick(&names), &[&a, &b])
            }
            6 => match self.dice.pick(&["abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap"]) {
                name @ ("abs" | "ctlz" | "cttz") => self.body.intrinsic(ty, name, &[&a, &"i1 0"]),
                "bswap" if bits % 16 != 0 => a,
                name => self.body.intrinsic(ty, name, &[&a]),
            },
            7 => {
                let (count, low) = (self.value(ty, depth), self.dice.pick(&[&a, &b]));
                self.body.intrinsic(ty, self.dice.pick(&["fshl", "fshr"]), &[&a, low, &count])
            }
            8 if bits <= 64 => self.wide_idiom(&a, &b),
            _ => self.body.binary(
                self.dice.pick(&["add", "sub", "mul", "mul", "and", "or", "xor"]),
                &a,
                &b,
            ),
        }
    }

    /// A product, a distance or an average, worked out in wider lanes as C does.
    fn wide_idiom(&mut self, a: &Typed, b: &Typed) -> Typed {
        let (extend, bits) = (self.dice.pick(&["sext", "zext"]), a.ty.0.lane_bits());
        let wide = a.ty.with_int(2 * bits);
        let [wide_a, wide_b] = [a, b].map(|it| self.body.cast(extend, it, wide));
        let (result, count) = match self.dice.below(3) {
            0 => (self.body.binary("mul", &wide_a, &wide_b), bits - self.dice.below(2)),
            1 => {
                let difference = self.body.binary("sub", &wide_a, &wide_b);
                (self.body.intrinsic(wide, "abs", &[&difference, &"i1 0"]), 1)
            }
            _ => {
                let rounding = Typed::splat(wide, self.dice.below(2));
                let rounded = self.body.binary("add", &wide_a, &rounding);
                (self.body.binary("add", &rounded, &wide_b), 1)
            }
        };
        let shifted = self.body.binary("lshr", &result, &Typed::splat(wide, count));
        self.body.cast("trunc", &shifted, a.ty)
    }

    fn float_arithmetic(&mut self, ty: Shape, depth: u32) -> Typed {
        let [a, b] = self.values(ty, depth);
        match self.dice.below(10) {
            0 => self.body.emit(ty, format!("fneg {a}")),
            1 => self.body.intrinsic(ty, self.dice.pick(&["fabs", "sqrt", "floor"]), &[&a]),
            2 => {
                let sign = self.body.without_nans(&b, "1.0");
                self.body.intrinsic(ty, "copysign", &[&a, &sign])
            }
            3 => self.body.intrinsic(ty, self.dice.pick(&["minimum", "maximum"]), &[&a, &b]),
            4 => {
                // Either zero may be chosen, so the sign is dropped.
                let chosen =
                    self.body.intrinsic(ty, self.dice.pick(&["minnum", "maxnum"]), &[&a, &b]);
                self.body.binary("fadd", &chosen, &Typed::splat(ty, "0.0"))
            }
            5 => {
                let test = self.body.compare(self.dice.pick(&FLOAT_TESTS), &a, &b);
                self.body.select(&test, &a, &b)
            }
            _ => self.body.binary(self.dice.pick(&["fadd", "fsub", "fmul", "fdiv"]), &a, &b),
        }
    }

    fn conversion(&mut self, ty: Shape, depth: u32) -> Typed {
        let from = self.with_any_lane(ty);
        let (value, is_signed) = (self.value(from, depth), self.dice.one_in(2));
        match (from.0.is_float(), ty.0.is_float()) {
            (true, true) => self.body.resize("fpext", &value, ty),
            (false, false) => self.body.resize(if is_signed { "sext" } else { "zext" }, &value, ty),
            (false, true) => {
                self.body.cast(if is_signed { "sitofp" } else { "uitofp" }, &value, ty)
            }
            (true, false) => {
                let reach = if from.0.lane() == ValueType::F16 { 15 } else { 127 };
                let limit = 1_u128 << (ty.0.lane_bits() - u32::from(is_signed)).min(reach);
                let size = self.body.intrinsic(from, "fabs", &[&value]);
                let fits =
                    self.body.compare("olt", &size, &Typed::splat(from, format!("{limit}.0")));
                let (op, value) = if is_signed { ("fptosi", value) } else { ("fptoui", size) };
                let fitting = self.body.select(&fits, &value, &Typed::splat(from, "0.0"));
                self.body.cast(op, &fitting, ty)
            }
        }
    }

    /// The bits of another type, by a cast or by way of memory.
    fn reinterpretation(&mut self, ty: Shape, depth: u32) -> Typed {
        let (lane, bits) = (self.with_any_lane(ty.lane()), ty.0.bits());
        let from = match bits / lane.0.bits() {
            lanes @ ..=128 if lanes * lane.0.bits() == bits => lane.with_lanes(lanes),
            _ if bits <= 128 => ty.lane().with_int(bits),
            _ => ty,
        };
        let value = self.value(from, depth);
        let value = self.body.without_nans(&value, "1.5");
        let result = if self.dice.one_in(3) {
            self.body.line(format!("store volatile {value}, ptr @shown, align 16"));
            let loaded = self.body.emit(ty, format!("load volatile {ty}, ptr @shown, align 16"));
            self.body.line(format!(
                "call void @llvm.memset.p0.i64(ptr @shown, i8 -86, i64 {}, i1 0)",
                ty.0.bytes()
            ));
            loaded
        } else {
            self.body.cast("bitcast", &value, ty)
        };
        self.body.without_nans(&result, QUIET_NAN)
    }

    fn with_any_length(&mut self, ty: Shape) -> Shape {
        let lanes = ty.0.lanes();
        let other = self.any_vector().0.lanes();
        ty.with_lanes(self.dice.pick(&[
            lanes,
            lanes,
            lanes.div_ceil(2),
            (2 * lanes).min(32),
            other,
        ]))
    }

    fn shuffle(&mut self, ty: Shape, depth: u32) -> Typed {
        let from = self.with_any_length(ty);
        let [a, mut b] = self.values(from, depth);
        if self.dice.one_in(5) {
            b.name = "zeroinitializer".into();
        }
        let mask = Typed::list(ty.with_int(32), self.dice.mask(ty.0.lanes(), 2 * from.0.lanes()));
        self.body.emit(ty, format!("shufflevector {a}, {b}, {mask}"))
    }

    fn splat(&mut self, ty: Shape, depth: u32) -> Typed {
        let lane = self.value(ty.lane(), depth);
        self.repeat(ty, &lane)
    }

    fn repeat(&mut self, ty: Shape, lane: &Typed) -> Typed {
        let first = self.body.emit(ty, format!("insertelement {ty} poison, {lane}, i64 0"));
        let mask = ty.with_int(32);
        self.body.emit(ty, format!("shufflevector {first}, {ty} poison, {mask} zeroinitializer"))
    }

    /// Inserts a few lanes or all of them, which may come from one other vector.
    fn inserts(&mut self, ty: Shape, depth: u32) -> Typed {
        let (count, is_whole) = (ty.0.lanes(), self.dice.one_in(3));
        let [mut vector, other] = self.values(ty, depth);
        if is_whole {
            vector.name = "poison".into();
        }
        let is_shuffle = self.dice.one_in(2);
        for step in 0..if is_whole { count } else { 1 + self.dice.below(3) } {
            let lane = if is_shuffle {
                self.body.emit(
                    ty.lane(),
                    format!("extractelement {other}, i32 {}", self.dice.below(count)),
                )
            } else {
                self.value(ty.lane(), if is_whole { 0 } else { depth })
            };
            let index = Shape(ValueType::I32);
            let index =
                if is_whole { Typed::splat(index, step) } else { self.small(index, count, 0) };
            vector = self.body.emit(ty, format!("insertelement {vector}, {lane}, {index}"));
        }
        vector
    }

    fn vector_of(&mut self, lane: Shape, depth: u32) -> Typed {
        let lanes = self.any_vector().0.lanes();
        self.value(lane.with_lanes(lanes), depth)
    }

    fn extract(&mut self, ty: Shape, depth: u32) -> Typed {
        let vector = self.vector_of(ty, depth);
        let index = self.small(Shape(ValueType::I64), vector.ty.0.lanes(), 0);
        self.body.emit(ty, format!("extractelement {vector}, {index}"))
    }

    fn reduction(&mut self, ty: Shape, depth: u32) -> Typed {
        let (vector, start) = (self.vector_of(ty, depth), self.value(ty, 0));
        let names: &[_] = match ty.0.is_float() {
            true => &["fadd", "fmul", "fmaximum", "fminimum", "last"],
            false => {
                &["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax", "first", "last"]
            }
        };
        let of = vector.ty.0;
        match self.dice.pick(names) {
            name @ ("fadd" | "fmul") => {
                self.body.overload(ty, &format!("vector.reduce.{name}.{of}"), &[&start, &vector])
            }
            "first" => {
                let mask = self.comparison(vector.ty, 0);
                let name = format!("experimental.cttz.elts.i32.{}", mask.ty.0);
                let index = self.body.overload(Shape(ValueType::I32), &name, &[&mask, &"i1 0"]);
                self.body.resize("zext", &index, ty)
            }
            "last" if vector.ty.0.lanes().is_power_of_two() && vector.ty.0.lanes() > 1 => {
                let mask = self.comparison(vector.ty, 0);
                let name = format!("experimental.vector.extract.last.active.{of}");
                self.body.overload(ty, &name, &[&vector, &mask, &start])
            }
            "last" => start,
            name => self.body.overload(ty, &format!("vector.reduce.{name}.{of}"), &[&vector]),
        }
    }

    fn addresses(&mut self, ty: Shape, depth: u32) -> Typed {
        let index = ty.with_int(self.dice.pick(&[8, 32, 64]));
        let (base, index) = (self.value(ty, depth), self.value(index, depth));
        let pointers = format!("<{} x ptr>", ty.0.lanes());
        let base = self.body.name(format!("inttoptr {base} to {pointers}"));
        let step =
            format!("getelementptr {{ i32, [5 x i32] }}, {pointers} {base}, {index}, i32 1, i64 2");
        let moved = self.body.name(step);
        self.body.emit(ty, format!("ptrtoint {pointers} {moved} to {ty}"))
    }

    /// Stores the lanes that a mask picks, and loads those that it picks from the input.
    fn masked(&mut self, ty: Shape, depth: u32) -> Typed {
        let (value, mask) = (self.value(ty, depth), self.comparison(ty, depth));
        let (form, indices) = (self.dice.below(3), self.small(ty.with_int(32), ty.0.lanes(), 0));
        let [to, from] = ["@shown", "%input"].map(|base| match form {
            0 => {
                let each =
                    self.body.name(format!("getelementptr {}, ptr {base}, {indices}", ty.lane()));
                format!("<{} x ptr> align 1 {each}", ty.0.lanes())
            }
            _ => format!("ptr align 1 {base}"),
        });
        let (store, load) =
            [("scatter", "gather"), ("store", "load"), ("compressstore", "expandload")]
                [form as usize];
        let suffix = match form {
            0 => format!("{}.v{}p0", ty.0, ty.0.lanes()),
            1 => format!("{}.p0", ty.0),
            _ => ty.0.to_string(),
        };
        self.body.line(format!("call void @llvm.masked.{store}.{suffix}({value}, {to}, {mask})"));
        self.body.line(format!("call void @show(i32 {})", ty.0.bytes()));
        self.body.overload(ty, &format!("masked.{load}.{suffix}"), &[&from, &mask, &value])
    }

    /// Calls a new function of the other module, which shows its arguments and returns the last.
    fn call(&mut self, ty: Shape, depth: u32) -> Typed {
        let mut arguments = Vec::new();
        for _ in 0..self.dice.pick(&[0, 1, 2, 9]) {
            let other = self.any_vector();
            let other =
                if self.dice.one_in(4) && other.0.lane_bits() <= 64 { other.lane() } else { other };
            arguments.push(self.value(other, 0));
        }
        arguments.push(self.value(ty, depth));

        let parameters: Vec<_> = (0..)
            .zip(&arguments)
            .map(|(at, it)| Typed { ty: it.ty, name: format!("%p{at}") })
            .collect();
        let mut callee = Body::default();
        parameters.iter().for_each(|parameter| callee.show(parameter));
        callee.line(format!("ret {}", parameters[parameters.len() - 1]));
        self.callees += 1;
        let name = format!("{ty} @g{}", self.callees);
        let head = format!("{name}({})", commas(&parameters));
        self.program.callees += &format!("define {head} {{\n{}}}\n", callee.text);
        self.program.callers += &format!("declare {head}\n");
        self.body.emit(ty, format!("call {name}({})", commas(arguments)))
    }
}
