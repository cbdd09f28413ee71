//! Read-only views of values.

use super::from_value::FromValue;
use super::record::{Record, Records};
use super::store::{BitsView, DagParts, Kind, Op, Shape, Store, Ty, Val};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A value. Displays as TableGen text. Comparing and hashing take constant time, strings aside, and
/// are meaningful within one [`Records`].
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
    #[inline]
    pub(super) fn new(records: &'a Records, handle: Val) -> Self {
        let store = records.store();
        match handle.kind() {
            Kind::Unset => Self::Unset,
            Kind::Bit(bit) => Self::Bit(bit),
            Kind::SmallInt(value) => Self::Int(value.into()),
            Kind::LargeInt(_) => store.as_int(handle).map_or(Self::Unset, Self::Int),
            Kind::SmallBits { .. } => Self::Bits(Bits { records, handle }),
            Kind::Text(text, _) => Self::String(&store.strings[text]),
            Kind::Def(id) => Self::Def(records.record(id)),
            Kind::Node(index) => match store.nodes[index].op {
                Op::Bits => Self::Bits(Bits { records, handle }),
                Op::List => Self::List(List { records, handle }),
                Op::Dag => Self::Dag(Dag { records, handle }),
                _ => Self::Expression(Expression { records, handle }),
            },
        }
    }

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

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => u8::from(*bit).fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Bits(bits) => bits.fmt(f),
            Self::List(list) => list.fmt(f),
            Self::Dag(dag) => dag.fmt(f),
            Self::Def(def) => def.fmt(f),
            Self::Expression(expression) => expression.fmt(f),
        }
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

impl<'a> Bit<'a> {
    fn new(records: &'a Records, handle: Val) -> Self {
        let store = records.store();
        let (whole, index) = store.as_bit_of(handle).unwrap_or((handle, 0));
        match (handle.as_bit(), store.variable_name(whole)) {
            (Some(bit), _) => Self::Known(bit),
            (_, Some(name)) => Self::Field { name: &store.strings[name], index },
            _ if handle == Val::UNSET => Self::Unset,
            _ => Self::Expression(Expression { records, handle }),
        }
    }
}

/// Declares a view of something interned, which compares and hashes by its handle.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident($handle:ty), shown by $show:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            records: &'a Records,
            handle: $handle,
        }

        impl<'a> $name<'a> {
            fn store(self) -> &'a Store {
                self.records.store()
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.handle == other.handle
            }
        }

        impl Eq for $name<'_> {}

        impl Hash for $name<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.handle.hash(state);
            }
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.store().$show(self.handle).fmt(f)
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

view! {
    /// A `bits<n>` value.
    Bits(Val), shown by show
}
view! {
    /// A `list` value. Two are equal if they have the same elements and the same type.
    List(Val), shown by show
}
view! {
    /// A `dag` value: an operator and its arguments.
    Dag(Val), shown by show
}
view! {
    /// An expression that has no value: it is in a class, or in a field declared with `field`.
    Expression(Val), shown by show
}
view! {
    /// The type of a field. Displays as it is written.
    Type(Ty), shown by show_type
}

impl<'a> Type<'a> {
    pub(super) fn new(records: &'a Records, handle: Ty) -> Self {
        Self { records, handle }
    }

    /// Which type this is.
    pub fn kind(self) -> TypeKind<'a> {
        match self.handle.shape() {
            Shape::Bit => TypeKind::Bit,
            Shape::Int => TypeKind::Int,
            Shape::String => TypeKind::String,
            Shape::Dag => TypeKind::Dag,
            Shape::Bits(width) => TypeKind::Bits(width),
            Shape::List(element) => TypeKind::List(Self::new(self.records, element)),
            Shape::Record(_) => {
                TypeKind::Class(self.records.record(self.store().classes_of(self.handle)[0]))
            }
        }
    }
}

/// What a [`Type`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    /// `bit`.
    Bit,
    /// `int`.
    Int,
    /// `string` or `code`.
    String,
    /// `dag`.
    Dag,
    /// `bits<n>`, with its width.
    Bits(usize),
    /// `list<...>`, with the type of its elements.
    List(Type<'a>),
    /// A def of this class.
    Class(Record<'a>),
}

impl<'a> Bits<'a> {
    fn view(self) -> BitsView<'a> {
        self.store().as_bits(self.handle).expect("the handle is of bits")
    }

    /// The width.
    pub fn len(self) -> usize {
        self.view().len()
    }

    /// Whether the width is zero.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The bit at `index`, counted from the least significant.
    pub fn get(self, index: usize) -> Option<Bit<'a>> {
        self.view().get(index).map(|bit| Bit::new(self.records, bit))
    }

    /// The bits, least significant first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Bit<'a>> + ExactSizeIterator + Clone {
        self.view().iter().map(move |bit| Bit::new(self.records, bit))
    }

    /// The number, zero-extended, if every bit is known and it fits in 64.
    pub fn to_int(self) -> Option<i64> {
        self.view().to_int()
    }
}

impl<'a> List<'a> {
    fn elements(self) -> &'a [Val] {
        self.store().as_list(self.handle).expect("the handle is of a list")
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.elements().len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.elements().get(index).map(|&val| Value::new(self.records, val))
    }

    /// The elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + Clone {
        self.elements().iter().map(move |&val| Value::new(self.records, val))
    }
}

impl<'a> Dag<'a> {
    fn parts(self) -> DagParts<'a> {
        self.store().as_dag(self.handle).expect("the handle is of a dag")
    }

    fn view(self, &[value, name]: &[Val; 2]) -> DagArg<'a> {
        DagArg { value: Value::new(self.records, value), name: self.store().as_str(name) }
    }

    /// The operator, usually a def.
    pub fn operator(self) -> Value<'a> {
        Value::new(self.records, self.parts().operator)
    }

    /// The operator's name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        self.store().as_str(self.parts().name)
    }

    /// The number of arguments.
    pub fn len(self) -> usize {
        self.parts().args.len()
    }

    /// Whether there are no arguments.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The argument at `index`.
    pub fn arg(self, index: usize) -> Option<DagArg<'a>> {
        self.parts().args.get(index).map(|arg| self.view(arg))
    }

    /// The arguments.
    pub fn args(self) -> impl DoubleEndedIterator<Item = DagArg<'a>> + ExactSizeIterator + Clone {
        self.parts().args.iter().map(move |arg| self.view(arg))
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
