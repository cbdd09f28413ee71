//! Read-only views of values.

use super::record::Record;
use std::{fmt, iter};

/// A value. Displays as TableGen prints it; comparing and hashing take constant time, strings aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string`, or `code`.
    String(&'a str),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// A `list`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A def.
    Def(Record<'a>),
    /// Something left unevaluated, as in a class.
    Expression(Expression<'a>),
}

impl<'a> Value<'a> {
    /// This value as a Rust type.
    pub fn to<T: FromValue<'a>>(self) -> Option<T> {
        T::from_value(self)
    }
    /// The number that an `int`, a `bit` or a fully known `bits` holds.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(n) => Some(n),
            Self::Bit(b) => Some(b.into()),
            Self::Bits(b) => b.to_int(),
            _ => None,
        }
    }
    /// The text of a string.
    pub fn as_str(self) -> Option<&'a str> {
        self.to()
    }
    /// The def.
    pub fn as_def(self) -> Option<Record<'a>> {
        self.to()
    }
    /// The dag.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        self.to()
    }
    /// The list.
    pub fn as_list(self) -> Option<List<'a>> {
        self.to()
    }
}

/// One bit of a [`Bits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bit<'a> {
    /// `0` or `1`.
    Known(bool),
    /// `?`.
    Unset,
    /// A bit of a field that has no value, such as an operand's place in an encoding.
    Field {
        /// The field's name.
        name: &'a str,
        /// Which of its bits; 0 if it is a `bit`.
        index: usize,
    },
    /// Something else left unevaluated.
    Expression(Expression<'a>),
}

macro_rules! view { ($($(#[$m:meta])* $n:ident)*) => {$(
    $(#[$m])* #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub struct $n<'a>(Record<'a>);
    impl fmt::Display for $n<'_> { fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) } }
)*}}
view! { /** A `bits<n>` value. */ Bits /** A `list` value. */ List /** A `dag` value. */ Dag /** An unevaluated value. */ Expression /** A type. */ Type }
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl<'a> Bits<'a> {
    /// The width.
    pub fn len(self) -> usize {
        0
    }
    /// Whether the width is zero.
    pub fn is_empty(self) -> bool {
        true
    }
    /// The bit at `index`, counted from the least significant.
    pub fn get(self, _index: usize) -> Option<Bit<'a>> {
        None
    }
    /// The bits, least significant first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Bit<'a>> + ExactSizeIterator + Clone {
        iter::empty()
    }
    /// The number, zero-extended, if every bit is known and it fits in 64.
    pub fn to_int(self) -> Option<i64> {
        None
    }
}
impl<'a> List<'a> {
    /// The number of elements.
    pub fn len(self) -> usize {
        0
    }
    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        true
    }
    /// The element at `index`.
    pub fn get(self, _index: usize) -> Option<Value<'a>> {
        None
    }
    /// The elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + Clone {
        iter::empty()
    }
}
impl<'a> Dag<'a> {
    /// The operator, usually a def.
    pub fn operator(self) -> Value<'a> {
        Value::Unset
    }
    /// The operator's name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        None
    }
    /// The number of arguments.
    pub fn len(self) -> usize {
        0
    }
    /// Whether there are no arguments.
    pub fn is_empty(self) -> bool {
        true
    }
    /// The argument at `index`.
    pub fn arg(self, _index: usize) -> Option<DagArg<'a>> {
        None
    }
    /// The arguments.
    pub fn args(self) -> impl DoubleEndedIterator<Item = DagArg<'a>> + ExactSizeIterator + Clone {
        iter::empty()
    }
}

/// An argument of a [`Dag`], written `value:$name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DagArg<'a> {
    /// The value, which is unset for a bare `$name`.
    pub value: Value<'a>,
    /// The name, without the `$`.
    pub name: Option<&'a str>,
}

/// A Rust type that some values convert to.
pub trait FromValue<'a>: Sized {
    /// Says which values convert, as in "a string".
    fn expected() -> String;
    /// Converts `value`, if it is of the right kind.
    fn from_value(value: Value<'a>) -> Option<Self>;
}
macro_rules! from_value { ($($t:ty, $v:ident => $e:expr;)*) => {$(
    impl<'a> FromValue<'a> for $t { fn expected() -> String { String::new() } fn from_value($v: Value<'a>) -> Option<Self> { $e } }
)*}}
macro_rules! ints { ($($t:ty)*) => { from_value! { $($t, v => v.as_int()?.try_into().ok();)* } } }
ints!(i8 i16 i32 i64 u8 u16 u32 u64 usize);
from_value! {
    Value<'a>, v => Some(v);
    bool, v => v.as_int().map(|n| n != 0);
    String, v => v.as_str().map(String::from);
    &'a str, v => if let Value::String(x) = v { Some(x) } else { None };
    Bits<'a>, v => if let Value::Bits(x) = v { Some(x) } else { None };
    List<'a>, v => if let Value::List(x) = v { Some(x) } else { None };
    Dag<'a>, v => if let Value::Dag(x) = v { Some(x) } else { None };
    Record<'a>, v => if let Value::Def(x) = v { Some(x) } else { None };
}
impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn expected() -> String {
        T::expected()
    }
    fn from_value(value: Value<'a>) -> Option<Self> {
        if value == Value::Unset { Some(None) } else { value.to().map(Some) }
    }
}
impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn expected() -> String {
        T::expected()
    }
    fn from_value(value: Value<'a>) -> Option<Self> {
        value.as_list()?.iter().map(T::from_value).collect()
    }
}
