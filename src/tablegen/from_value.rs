//! Values as Rust types.

use super::{Bits, Dag, List, Record, Value};

/// A Rust type that some values convert to: see [`Record::get`].
pub trait FromValue<'a>: Sized {
    /// Says which values convert, as in "a string".
    fn expected() -> String;

    /// Converts `value`, if it is of the right kind.
    fn from_value(value: Value<'a>) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $expected:expr, |$value:ident| $convert:expr;)*) => {$(
        impl<'a> FromValue<'a> for $type {
            fn expected() -> String {
                $expected.into()
            }

            #[inline]
            fn from_value($value: Value<'a>) -> Option<Self> {
                $convert
            }
        }
    )*};
}

from_value! {
    Value<'a>: "a value", |value| Some(value);
    bool: "a bit", |value| value.as_int().map(|number| number != 0);
    String: "a string", |value| value.as_str().map(String::from);
    &'a str: "a string", |value| if let Value::String(text) = value { Some(text) } else { None };
    Bits<'a>: "bits", |value| if let Value::Bits(bits) = value { Some(bits) } else { None };
    List<'a>: "a list", |value| if let Value::List(list) = value { Some(list) } else { None };
    Dag<'a>: "a dag", |value| if let Value::Dag(dag) = value { Some(dag) } else { None };
    Record<'a>: "a def", |value| if let Value::Def(def) = value { Some(def) } else { None };
    i64: "a number", |value| value.as_int();
    // The top bit of a `bits<64>` is no sign.
    u64: "a number that is not negative", |value| match value {
        Value::Bits(bits) => bits.to_int().map(i64::cast_unsigned),
        _ => value.as_int()?.try_into().ok(),
    };
}

macro_rules! narrow_integers {
    ($($type:ty)*) => {
        from_value! {$(
            $type: format!("a number from {} to {}", <$type>::MIN, <$type>::MAX),
                |value| value.as_int()?.try_into().ok();
        )*}
    };
}

narrow_integers!(i8 i16 i32 u8 u16 u32 usize);

/// `None` for `?`.
impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn expected() -> String {
        format!("{} or '?'", T::expected())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        if value == Value::Unset { Some(None) } else { value.to().map(Some) }
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list in which each element is {}", T::expected())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        value.as_list()?.iter().map(T::from_value).collect()
    }
}
