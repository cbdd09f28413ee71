//! Writing one function of IR, an instruction at a time.

use std::fmt::{self, Display, Write};

use super::shape::Shape;

/// A value, which prints with its type.
#[derive(Clone)]
pub struct Typed {
    pub ty: Shape,
    pub name: String,
}

impl Typed {
    /// The constant with `lane` in each lane.
    pub fn splat(ty: Shape, lane: impl Display) -> Self {
        let name = match ty.0.is_vector() {
            true => format!("splat ({} {lane})", ty.lane()),
            false => lane.to_string(),
        };
        Self { ty, name }
    }

    /// The constant vector with these lanes.
    pub fn list(ty: Shape, lanes: impl IntoIterator<Item = impl Display>) -> Self {
        let lanes = lanes.into_iter().map(|lane| format!("{} {lane}", ty.lane()));
        Self { ty, name: format!("<{}>", commas(lanes)) }
    }
}

impl Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The body of a function.
#[derive(Default)]
pub struct Body {
    pub text: String,
    /// The values so far, all of which later instructions may use.
    pub values: Vec<Typed>,
    names: u32,
    block: u32,
}

impl Body {
    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "  {line}").expect("a string takes any text");
    }

    /// Gives the result of `instruction` a name.
    pub fn name(&mut self, instruction: impl Display) -> String {
        self.names += 1;
        let name = format!("%v{}", self.names);
        self.line(format!("{name} = {instruction}"));
        name
    }

    pub fn emit(&mut self, ty: Shape, instruction: impl Display) -> Typed {
        Typed { ty, name: self.name(instruction) }
    }

    pub fn binary(&mut self, op: &str, a: &Typed, b: &Typed) -> Typed {
        self.emit(a.ty, format!("{op} {a}, {}", b.name))
    }

    pub fn compare(&mut self, test: &str, a: &Typed, b: &Typed) -> Typed {
        let op = if a.ty.0.is_float() { "fcmp" } else { "icmp" };
        self.emit(a.ty.with_int(1), format!("{op} {test} {a}, {}", b.name))
    }

    pub fn select(&mut self, test: &Typed, yes: &Typed, no: &Typed) -> Typed {
        self.emit(yes.ty, format!("select {test}, {yes}, {no}"))
    }

    pub fn cast(&mut self, op: &str, value: &Typed, ty: Shape) -> Typed {
        self.emit(ty, format!("{op} {value} to {ty}"))
    }

    /// `value` as `ty`: truncated, reinterpreted, or widened by `extend`.
    pub fn resize(&mut self, extend: &str, value: &Typed, ty: Shape) -> Typed {
        let op = match ty.0.lane_bits().cmp(&value.ty.0.lane_bits()) {
            std::cmp::Ordering::Less if ty.0.is_float() => "fptrunc",
            std::cmp::Ordering::Less => "trunc",
            std::cmp::Ordering::Equal => "bitcast",
            std::cmp::Ordering::Greater => extend,
        };
        self.cast(op, value, ty)
    }

    /// Calls the form of an intrinsic for `ty`.
    pub fn intrinsic(&mut self, ty: Shape, name: &str, arguments: &[&dyn Display]) -> Typed {
        self.overload(ty, &format!("{name}.{}", ty.0), arguments)
    }

    /// Calls an intrinsic by its full name. It needs no declaration.
    pub fn overload(&mut self, ty: Shape, name: &str, arguments: &[&dyn Display]) -> Typed {
        self.emit(ty, format!("call {ty} @llvm.{name}({})", commas(arguments)))
    }

    /// `value`, with `stand_in` for each NaN, since the bits of those may be anything.
    pub fn without_nans(&mut self, value: &Typed, stand_in: &str) -> Typed {
        if !value.ty.0.is_float() {
            return value.clone();
        }
        let is_nan = self.compare("uno", value, value);
        self.select(&is_nan, &Typed::splat(value.ty, stand_in), value)
    }

    /// `yes` or `no`, by way of a branch on `test`.
    pub fn phi(&mut self, test: &str, yes: &Typed, no: &Typed) -> Typed {
        let [before, side, after] = [0, 1, 2].map(|step| format!("b{}", self.block + step));
        self.block += 2;
        self.line(format!("br i1 {test}, label %{side}, label %{after}"));
        self.line(format!("{side}: call void @show(i32 0)"));
        self.line(format!("br label %{after}\n{after}:"));
        self.emit(
            yes.ty,
            format!("phi {} [{}, %{side}], [{}, %{before}]", yes.ty, yes.name, no.name),
        )
    }

    /// Has the driver print `value`.
    pub fn show(&mut self, value: &Typed) {
        let plain = self.without_nans(value, "1.5");
        let bytes = self.resize("zext", &plain, value.ty.in_bytes());
        self.line(format!("store {bytes}, ptr @shown, align 16"));
        self.line(format!("call void @show(i32 {})", bytes.ty.0.bytes()));
    }
}
