//! What a node can be.

macro_rules! ops {
    (forms { $($(#[$form_doc:meta])* $form:ident,)* }
     operators { $($(#[$doc:meta])* $operator:ident = $name:literal $(| $alias:literal)?,)* }) => {
        /// The kind of a node. An operator's operands are those in the text, unless noted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::enum_variant_names, reason = "the operators have these names")]
        pub enum Op {
            $($(#[$form_doc])* $form,)*
            $($(#[$doc])* $operator,)*
        }

        impl Op {
            /// The operator written `!name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $alias)? => Some(Self::$operator),)*
                    _ => None,
                }
            }

            /// An operator's name, without the `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$form => stringify!($form),)*
                    $(Self::$operator => $name,)*
                }
            }
        }
    };
}

ops! {
    forms {
        /// The bits, least significant first.
        Bits,
        /// The elements.
        List,
        /// A value and a name (or `?`) for each argument, then the same for the operator.
        Dag,
        /// A field of the enclosing record: its name.
        FieldVar,
        /// The variable of a loop, `!foreach`, `!filter` or `!foldl`: its name.
        LoopVar,
        /// A template argument of a class: its qualified name.
        ClassParam,
        /// A template argument of a multiclass: its qualified name.
        MulticlassParam,
        /// The name of an anonymous record, which may yet change: its number.
        AnonymousName,
        /// `value{index}`.
        BitOf,
        /// `value.name`.
        Access,
        /// `list[index]`.
        Element,
        /// `list[indices]`.
        Slice,
        /// `first...last`, in a slice.
        Span,
        /// `Class<...>`: a key (position or qualified name) and a value for each argument.
        Call,
    }
    operators {
        Add = "add",
        And = "and",
        Cast = "cast",
        Con = "con",
        /// Conditions and values alternate.
        Cond = "cond",
        Div = "div",
        Empty = "empty",
        Eq = "eq",
        /// The node's type is the one tested for.
        Exists = "exists",
        Filter = "filter",
        Find = "find",
        Foldl = "foldl",
        Foreach = "foreach",
        Ge = "ge",
        GetDagArg = "getdagarg",
        GetDagName = "getdagname",
        GetDagOp = "getdagop" | "getop",
        GetDagOpName = "getdagopname",
        Gt = "gt",
        Head = "head",
        If = "if",
        Initialized = "initialized",
        Instances = "instances",
        Interleave = "interleave",
        /// The node's type is the one tested for.
        IsA = "isa",
        Le = "le",
        ListConcat = "listconcat",
        ListFlatten = "listflatten",
        ListRemove = "listremove",
        ListSplat = "listsplat",
        LogTwo = "logtwo",
        Lt = "lt",
        MakeDag = "dag",
        Match = "match",
        Mul = "mul",
        Ne = "ne",
        Not = "not",
        Or = "or",
        /// Always has a start, an end and a step.
        Range = "range",
        Repr = "repr",
        SetDagArg = "setdagarg",
        SetDagName = "setdagname",
        SetDagOp = "setdagop" | "setop",
        SetDagOpName = "setdagopname",
        Shl = "shl",
        Size = "size",
        Sra = "sra",
        Srl = "srl",
        StrConcat = "strconcat",
        Sub = "sub",
        Subst = "subst",
        Substr = "substr",
        Tail = "tail",
        ToLower = "tolower",
        ToUpper = "toupper",
        Xor = "xor",
    }
}

impl Op {
    /// Whether this holds values, and computes nothing.
    pub fn is_container(self) -> bool {
        matches!(self, Self::Bits | Self::List | Self::Dag)
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Self::FieldVar | Self::LoopVar | Self::ClassParam | Self::MulticlassParam)
    }
}
