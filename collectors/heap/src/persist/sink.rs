//! A serialiser that visits every part of a value and writes nothing.

pub use serde::de::value::Error;
use serde::{Serialize, Serializer, ser};

pub struct Sink;

type Done = Result<(), Error>;
type Name = &'static str;

macro_rules! ignore {
    ($returned:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$returned, Error> {
            Ok($value)
        }
    )*};
}

macro_rules! descend {
    ($receiver:ty; $($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self: $receiver, $(_: $argument,)* value: &T) -> Done {
            value.serialize(Sink)
        }
    )*};
}

macro_rules! compound {
    ($($name:ident { $($methods:tt)* })*) => {
        $(impl ser::$name for Sink {
            type Ok = ();
            type Error = Error;

            descend!(&mut Self; $($methods)*);
            ignore!(() = (); end());
        })*

        impl Serializer for Sink {
            type Ok = ();
            type Error = Error;
            $(type $name = Sink;)*

            ignore! { () = ();
                serialize_bool(bool) serialize_char(char) serialize_f32(f32) serialize_f64(f64)
                serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
                serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
                serialize_i128(i128) serialize_u128(u128) serialize_str(&str) serialize_bytes(&[u8])
                serialize_none() serialize_unit() serialize_unit_struct(Name)
                serialize_unit_variant(Name, u32, Name)
            }
            ignore! { Sink = Sink;
                serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
                serialize_struct(Name, usize) serialize_struct_variant(Name, u32, Name, usize)
                serialize_tuple_struct(Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
            }
            descend! { Self;
                serialize_some() serialize_newtype_struct(Name)
                serialize_newtype_variant(Name, u32, Name)
            }
        }
    };
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}
