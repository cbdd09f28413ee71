//! Values, types and records as TableGen text.

use super::store::{Decl, Kind, Op, RecordId, Shape, Store, Ty, Val};
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

/// Where text goes. Unlike [`fmt::Write`], it can report why a file would take no more.
pub trait Sink {
    type Error;

    fn put(&mut self, text: &str) -> Outcome<Self>;

    fn put_number(&mut self, number: i64) -> Outcome<Self> {
        match usize::try_from(number) {
            Ok(digit @ 0..10) => self.put(&"0123456789"[digit..=digit]),
            _ => self.put(&number.to_string()),
        }
    }
}

type Outcome<S> = Result<(), <S as Sink>::Error>;

impl<W: Write> Sink for BufWriter<W> {
    type Error = io::Error;

    #[inline]
    fn put(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())
    }
}

impl Sink for fmt::Formatter<'_> {
    type Error = fmt::Error;

    fn put(&mut self, text: &str) -> fmt::Result {
        self.write_str(text)
    }
}

/// Collects text, and fails once it has enough.
struct Bounded {
    text: String,
    limit: usize,
}

impl Sink for Bounded {
    type Error = fmt::Error;

    fn put(&mut self, more: &str) -> Outcome<Self> {
        let room = self.limit.saturating_sub(self.text.len());
        self.text += &more[..more.ceil_char_boundary(room)];
        if more.len() <= room { Ok(()) } else { Err(fmt::Error) }
    }
}

/// The start of what `write` writes: about `limit` bytes, then "...".
fn bounded(limit: usize, write: impl FnOnce(&mut Bounded) -> Outcome<Bounded>) -> String {
    let mut out = Bounded { text: String::new(), limit };
    if write(&mut out).is_err() {
        out.text += "...";
    }
    out.text
}

fn separated<T, W: Sink>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> Outcome<W>,
) -> Outcome<W> {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            out.put(", ")?;
        }
        write(out, item)
    })
}

fn enclosed<W: Sink>(out: &mut W, open: &str, text: &str, close: &str) -> Outcome<W> {
    out.put(open)?;
    out.put(text)?;
    out.put(close)
}

impl Store {
    /// A value for an error message, cut short if it is long.
    pub fn brief(&self, val: Val) -> String {
        bounded(200, |out| self.write_value(out, val))
    }

    /// Like [`Self::brief`], but a string has no quotes.
    pub fn brief_name(&self, name: Val) -> String {
        self.as_str(name).map_or_else(|| self.brief(name), String::from)
    }

    /// Like [`Self::brief`], with the type.
    pub fn describe(&self, val: Val) -> String {
        match self.type_of(val) {
            Some(ty) => format!("{} of type '{}'", self.brief(val), self.show_type(ty)),
            None => "'?'".into(),
        }
    }

    /// What `!repr` gives, up to about `limit` bytes.
    pub fn repr(&self, val: Val, limit: usize) -> String {
        bounded(limit, |out| match val.as_def() {
            Some(def) => self.write_record(out, def),
            None => self.write_value(out, val),
        })
    }

    pub fn show_type(&self, ty: Ty) -> impl Display {
        fmt::from_fn(move |out| self.write_type(out, ty))
    }

    pub fn show(&self, val: Val) -> impl Display {
        fmt::from_fn(move |out| self.write_value(out, val))
    }

    fn write_type<W: Sink>(&self, out: &mut W, ty: Ty) -> Outcome<W> {
        match (ty.shape(), self.classes_of(ty)) {
            (Shape::Bit, _) => out.put("bit"),
            (Shape::Int, _) => out.put("int"),
            (Shape::String, _) => out.put("string"),
            (Shape::Dag, _) => out.put("dag"),
            (Shape::Bits(width), _) => {
                out.put("bits<")?;
                out.put_number(width as i64)?;
                out.put(">")
            }
            (Shape::List(element), _) => {
                out.put("list<")?;
                self.write_type(out, element)?;
                out.put(">")
            }
            (Shape::Record(_), &[class]) => out.put(self.name_of(class)),
            (Shape::Record(_), classes) => {
                out.put("{")?;
                separated(out, classes, |out, &class| out.put(self.name_of(class)))?;
                out.put("}")
            }
        }
    }

    pub fn write_value<W: Sink>(&self, out: &mut W, val: Val) -> Outcome<W> {
        match val.kind() {
            Kind::Unset => out.put("?"),
            Kind::Bit(bit) => out.put(if bit { "1" } else { "0" }),
            Kind::SmallInt(_) | Kind::LargeInt(_) => {
                self.as_int(val).map_or(Ok(()), |n| out.put_number(n))
            }
            Kind::Text(text, false) => enclosed(out, "\"", &self.strings[text], "\""),
            Kind::Text(text, true) => enclosed(out, "[{", &self.strings[text], "}]"),
            Kind::Def(def) => out.put(self.name_of(def)),
            _ if let Some(bits) = self.as_bits(val) => {
                self.write_values(out, "{ ", bits.iter().rev(), " }")
            }
            _ => self.node(val).map_or(Ok(()), |node| {
                self.write_node(out, node.op, node.ty, &self.pool[node.operands()])
            }),
        }
    }

    fn write_values<W: Sink>(
        &self,
        out: &mut W,
        open: &str,
        vals: impl Iterator<Item = Val>,
        close: &str,
    ) -> Outcome<W> {
        out.put(open)?;
        separated(out, vals, |out, val| self.write_value(out, val))?;
        out.put(close)
    }

    /// Writes `first`, `between`, `second` and `after`.
    fn write_pair<W: Sink>(
        &self,
        out: &mut W,
        [first, second]: [Val; 2],
        between: &str,
        after: &str,
    ) -> Outcome<W> {
        self.write_value(out, first)?;
        out.put(between)?;
        self.write_value(out, second)?;
        out.put(after)
    }

    fn write_node<W: Sink>(&self, out: &mut W, op: Op, ty: Ty, operands: &[Val]) -> Outcome<W> {
        let text = |val| self.as_str(val).unwrap_or_default();
        let pairs = operands.as_chunks().0;
        match (op, operands) {
            (Op::List, _) => self.write_values(out, "[", operands.iter().copied(), "]"),
            (Op::Dag, _) => self.write_dag(out, pairs),
            (_, &[name]) if op.is_variable() => out.put(text(name)),
            (Op::AnonymousName, _) => {
                self.write_values(out, "anonymous_", operands.iter().copied(), "")
            }
            (Op::BitOf, _) => self.write_pair(out, pairs[0], "{", "}"),
            (Op::Element | Op::Slice, _) => self.write_pair(out, pairs[0], "[", "]"),
            (Op::Span, _) => self.write_pair(out, pairs[0], "...", ""),
            (Op::Access, &[record, field]) => {
                self.write_value(out, record)?;
                enclosed(out, ".", text(field), "")
            }
            (Op::Call | Op::Cond, _) => {
                if op == Op::Call {
                    self.write_type(out, ty)?;
                }
                let (open, close) = if op == Op::Call { ("<", ">") } else { ("!cond(", ")") };
                out.put(open)?;
                separated(out, pairs, |out, &pair| self.write_pair(out, pair, ": ", ""))?;
                out.put(close)
            }
            _ => {
                enclosed(out, "!", op.name(), "")?;
                let written = match op {
                    Op::Cast | Op::IsA | Op::Exists | Op::GetDagArg => Some(ty),
                    Op::Instances => ty.element(),
                    _ => None,
                };
                if let Some(ty) = written {
                    out.put("<")?;
                    self.write_type(out, ty)?;
                    out.put(">")?;
                }
                self.write_values(out, "(", operands.iter().copied(), ")")
            }
        }
    }

    /// Writes a dag from its arguments and, last, its operator.
    fn write_dag<W: Sink>(&self, out: &mut W, parts: &[[Val; 2]]) -> Outcome<W> {
        let write_part = |out: &mut W, &[value, name]: &[Val; 2], mark| {
            self.write_value(out, value)?;
            self.as_str(name).map_or(Ok(()), |name| enclosed(out, mark, name, ""))
        };
        let Some((operator, args)) = parts.split_last() else { return Ok(()) };
        out.put("(")?;
        write_part(out, operator, self.release.operator_name_mark())?;
        if !args.is_empty() {
            out.put(" ")?;
        }
        separated(out, args, |out, arg| write_part(out, arg, ":$"))?;
        out.put(")")
    }

    fn write_field<W: Sink>(&self, out: &mut W, decl: Decl, val: Val) -> Outcome<W> {
        if decl.has_field_keyword {
            out.put("field ")?;
        }
        if val.is_code() { out.put("code") } else { self.write_type(out, decl.ty) }?;
        enclosed(out, " ", &self.strings[decl.name], " = ")?;
        self.write_value(out, val)
    }

    /// Writes a record as `-print-records` does after `class` or `def`.
    pub fn write_record<W: Sink>(&self, out: &mut W, id: RecordId) -> Outcome<W> {
        let record = &self[id];
        out.put(self.name_of(id))?;
        if let Some(class) =
            record.class.as_ref().filter(|class| !class.signature.params.is_empty())
        {
            out.put("<")?;
            separated(out, &class.signature.params, |out, param| {
                self.write_field(out, Decl::plain(param.qualified, param.ty), param.default)
            })?;
            out.put(">")?;
        }
        let superclasses = &self.ancestry(record.ancestry).all;
        out.put(if superclasses.is_empty() { " {" } else { " {\t//" })?;
        superclasses.iter().try_for_each(|&class| enclosed(out, " ", self.name_of(class), ""))?;
        out.put("\n")?;
        let fields = self.layout(record.layout).decls.iter().zip(&record.values);
        for has_field_keyword in [true, false] {
            for (&decl, &val) in
                fields.clone().filter(|(decl, _)| decl.has_field_keyword == has_field_keyword)
            {
                out.put("  ")?;
                self.write_field(out, decl, val)?;
                out.put(";\n")?;
            }
        }
        out.put("}\n")
    }
}
