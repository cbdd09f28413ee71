//! Values, types and records as TableGen text.

use super::store::{Decl, Kind, Op, RecordId, Shape, Store, Ty, Val};
use std::fmt::{self, Display, Write};

/// Collects text, and fails once it has enough.
struct Bounded {
    text: String,
    limit: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = self.limit.saturating_sub(self.text.len());
        self.text += &more[..more.ceil_char_boundary(room)];
        if more.len() <= room { Ok(()) } else { Err(fmt::Error) }
    }
}

/// The start of what `write` writes: about `limit` bytes, then "...".
fn bounded(limit: usize, write: impl FnOnce(&mut Bounded) -> fmt::Result) -> String {
    let mut out = Bounded { text: String::new(), limit };
    if write(&mut out).is_err() {
        out.text += "...";
    }
    out.text
}

fn separated<T, W: Write>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            out.write_str(", ")?;
        }
        write(out, item)
    })
}

fn enclosed(out: &mut impl Write, open: &str, text: &str, close: &str) -> fmt::Result {
    out.write_str(open)?;
    out.write_str(text)?;
    out.write_str(close)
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

    fn write_type(&self, out: &mut impl Write, ty: Ty) -> fmt::Result {
        match (ty.shape(), self.classes_of(ty)) {
            (Shape::Bit, _) => out.write_str("bit"),
            (Shape::Int, _) => out.write_str("int"),
            (Shape::String, _) => out.write_str("string"),
            (Shape::Dag, _) => out.write_str("dag"),
            (Shape::Bits(width), _) => write!(out, "bits<{width}>"),
            (Shape::List(element), _) => {
                out.write_str("list<")?;
                self.write_type(out, element)?;
                out.write_char('>')
            }
            (Shape::Record(_), &[class]) => out.write_str(self.name_of(class)),
            (Shape::Record(_), classes) => {
                out.write_char('{')?;
                separated(out, classes, |out, &class| out.write_str(self.name_of(class)))?;
                out.write_char('}')
            }
        }
    }

    pub fn write_value(&self, out: &mut impl Write, val: Val) -> fmt::Result {
        match val.kind() {
            Kind::Unset => out.write_char('?'),
            Kind::Bit(bit) => out.write_char(if bit { '1' } else { '0' }),
            Kind::SmallInt(_) | Kind::LargeInt(_) => {
                self.as_int(val).map_or(Ok(()), |n| write!(out, "{n}"))
            }
            Kind::Text(text, false) => enclosed(out, "\"", &self.strings[text], "\""),
            Kind::Text(text, true) => enclosed(out, "[{", &self.strings[text], "}]"),
            Kind::Def(def) => out.write_str(self.name_of(def)),
            _ if let Some(bits) = self.as_bits(val) => {
                self.write_values(out, "{ ", bits.iter().rev(), " }")
            }
            _ => self.node(val).map_or(Ok(()), |node| {
                self.write_node(out, node.op, node.ty, &self.pool[node.operands()])
            }),
        }
    }

    fn write_values(
        &self,
        out: &mut impl Write,
        open: &str,
        vals: impl Iterator<Item = Val>,
        close: &str,
    ) -> fmt::Result {
        out.write_str(open)?;
        separated(out, vals, |out, val| self.write_value(out, val))?;
        out.write_str(close)
    }

    /// Writes `first`, `between`, `second` and `after`.
    fn write_pair(
        &self,
        out: &mut impl Write,
        [first, second]: [Val; 2],
        between: &str,
        after: &str,
    ) -> fmt::Result {
        self.write_value(out, first)?;
        out.write_str(between)?;
        self.write_value(out, second)?;
        out.write_str(after)
    }

    fn write_node(&self, out: &mut impl Write, op: Op, ty: Ty, operands: &[Val]) -> fmt::Result {
        let text = |val| self.as_str(val).unwrap_or_default();
        let pairs = operands.as_chunks().0;
        match (op, operands) {
            (Op::List, _) => self.write_values(out, "[", operands.iter().copied(), "]"),
            (Op::Dag, _) => self.write_dag(out, pairs),
            (_, &[name]) if op.is_variable() => out.write_str(text(name)),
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
                out.write_str(open)?;
                separated(out, pairs, |out, &pair| self.write_pair(out, pair, ": ", ""))?;
                out.write_str(close)
            }
            _ => {
                enclosed(out, "!", op.name(), "")?;
                let written = match op {
                    Op::Cast | Op::IsA | Op::Exists | Op::GetDagArg => Some(ty),
                    Op::Instances => ty.element(),
                    _ => None,
                };
                if let Some(ty) = written {
                    write!(out, "<{}>", self.show_type(ty))?;
                }
                self.write_values(out, "(", operands.iter().copied(), ")")
            }
        }
    }

    /// Writes a dag from its arguments and, last, its operator.
    fn write_dag<W: Write>(&self, out: &mut W, parts: &[[Val; 2]]) -> fmt::Result {
        let write_part = |out: &mut W, &[value, name]: &[Val; 2], mark| {
            self.write_value(out, value)?;
            self.as_str(name).map_or(Ok(()), |name| enclosed(out, mark, name, ""))
        };
        let Some((operator, args)) = parts.split_last() else { return Ok(()) };
        out.write_char('(')?;
        write_part(out, operator, self.release.operator_name_mark())?;
        if !args.is_empty() {
            out.write_char(' ')?;
        }
        separated(out, args, |out, arg| write_part(out, arg, ":$"))?;
        out.write_char(')')
    }

    fn write_field(&self, out: &mut impl Write, decl: Decl, val: Val) -> fmt::Result {
        if decl.has_field_keyword {
            out.write_str("field ")?;
        }
        if val.is_code() { out.write_str("code") } else { self.write_type(out, decl.ty) }?;
        enclosed(out, " ", &self.strings[decl.name], " = ")?;
        self.write_value(out, val)
    }

    /// Writes a record as `-print-records` does after `class` or `def`.
    pub fn write_record(&self, out: &mut impl Write, id: RecordId) -> fmt::Result {
        let record = &self[id];
        out.write_str(self.name_of(id))?;
        if let Some(class) =
            record.class.as_ref().filter(|class| !class.signature.params.is_empty())
        {
            out.write_char('<')?;
            separated(out, &class.signature.params, |out, param| {
                let decl = Decl { name: param.qualified, ty: param.ty, has_field_keyword: false };
                self.write_field(out, decl, param.default)
            })?;
            out.write_char('>')?;
        }
        let superclasses = &self.ancestry(record.ancestry).all;
        out.write_str(if superclasses.is_empty() { " {" } else { " {\t//" })?;
        superclasses.iter().try_for_each(|&class| enclosed(out, " ", self.name_of(class), ""))?;
        out.write_char('\n')?;
        let fields = self.layout(record.layout).decls.iter().zip(&record.values);
        for has_field_keyword in [true, false] {
            for (&decl, &val) in
                fields.clone().filter(|(decl, _)| decl.has_field_keyword == has_field_keyword)
            {
                out.write_str("  ")?;
                self.write_field(out, decl, val)?;
                out.write_str(";\n")?;
            }
        }
        out.write_str("}\n")
    }
}
