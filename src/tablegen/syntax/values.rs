//! Values: literals, names, and what may follow one.

use super::types::{check_width, list_of};
use super::{Lexeme, Parser, Token};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::store::{BitVals, Op, Shape, Ty, Val, Vals};

/// How a value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Value,
    /// As a name or what is pasted onto one: a word that is no local variable stands for itself.
    Name,
}

impl Parser<'_> {
    /// Parses a value. The `hint` gives a type to lists whose elements do not, such as `[]`.
    pub(super) fn value(&mut self, hint: Option<Ty>) -> Result<Val> {
        self.value_as(Reading::Value, hint)
    }

    /// Parses the name of a `def` or `defm`, if there is one.
    pub(super) fn record_name(&mut self) -> Result<Option<Val>> {
        if self.name_ends() { Ok(None) } else { self.value_as(Reading::Name, None).map(Some) }
    }

    fn name_ends(&self) -> bool {
        matches!(self.next.token, Token::Colon | Token::Semicolon | Token::LeftBrace)
    }

    fn value_as(&mut self, reading: Reading, hint: Option<Ty>) -> Result<Val> {
        self.nested(|parser| {
            let mut value = parser.simple_value(reading, hint)?;
            loop {
                let suffix = match parser.next.token {
                    Token::LeftBrace if reading == Reading::Value => Self::bit_range,
                    Token::LeftBracket => Self::slice,
                    Token::Dot => Self::access,
                    Token::Paste => Self::paste,
                    _ => return Ok(value),
                };
                let loc = parser.take()?.loc;
                value = suffix(parser, value, hint).map_err(|error| error.at(loc))?;
            }
        })
    }

    fn simple_value(&mut self, reading: Reading, hint: Option<Ty>) -> Result<Val> {
        let literal = match self.next.token {
            Token::Integer | Token::Binary | Token::CodeBlock => self.next.value,
            Token::True => Val::flag(true),
            Token::False => Val::flag(false),
            Token::Question => Val::UNSET,
            Token::Quoted => return self.adjacent_strings(),
            Token::Identifier => {
                return self.take().and_then(|name| self.named_value(name, reading));
            }
            Token::LeftBrace => return self.bits_literal(),
            Token::LeftBracket => return self.list_literal(hint.and_then(Ty::element)),
            Token::LeftParen => return self.dag_literal(),
            Token::Operator(op) => return self.take().and_then(|_| self.operator(op, hint)),
            _ => return Err(self.expected("a value")),
        };
        self.take().map(|_| literal)
    }

    fn adjacent_strings(&mut self) -> Result<Val> {
        let first = self.take()?;
        if self.next.token != Token::Quoted {
            return Ok(first.value);
        }
        let mut text = self.text(first.name()).to_owned();
        while self.next.token == Token::Quoted {
            let more = self.take()?.name();
            text += self.text(more);
        }
        Ok(self.store().string(&text))
    }

    fn named_value(&mut self, name: Lexeme, reading: Reading) -> Result<Val> {
        match self.next.token {
            // The name of a template argument, as in `Class<size = 4>`.
            Token::Equals => Ok(name.value),
            Token::Less => self.class_call(name),
            _ if reading == Reading::Name => Ok(self.local(name.name()).unwrap_or(name.value)),
            _ => self.lookup(name.name()),
        }
    }

    fn bits_literal(&mut self) -> Result<Val> {
        self.take()?;
        let mut bits = BitVals::new();
        if self.next.token != Token::RightBrace {
            self.commas(|parser| {
                let loc = parser.next.loc;
                let part = parser.value(None)?;
                parser.push_bits(part, &mut bits).map_err(|error| error.at(loc))
            })?;
        }
        self.expect(Token::RightBrace)?;
        bits.reverse();
        Ok(self.store().bits(&bits))
    }

    /// Adds the bits of `part`, most significant first.
    fn push_bits(&mut self, part: Val, bits: &mut BitVals) -> Result<()> {
        let store = self.store();
        let is_plain = store.as_bits(part).is_some() || store.variable_name(part).is_some();
        match store.type_of(part).map(Ty::shape) {
            Some(Shape::Bits(width)) if is_plain => {
                bits.extend((0..width).rev().map(|index| store.bit_of(part, index)));
            }
            _ => bits.push(
                store.coerce(part, Ty::BIT).ok_or_else(|| self.mismatch("a bit or bits", part))?,
            ),
        }
        check_width(bits.len())
    }

    fn list_literal(&mut self, hint: Option<Ty>) -> Result<Val> {
        self.take()?;
        let (mut elements, mut ty) = (Vals::new(), None);
        while self.next.token != Token::RightBracket {
            let loc = self.next.loc;
            let element = self.value(hint)?;
            ty = self.widen(ty, element).map_err(|error| error.at(loc))?;
            elements.push(element);
            if !self.accept(Token::Comma)? {
                break;
            }
        }
        self.expect(Token::RightBracket)?;
        if self.next.token == Token::Less {
            let (declared, store) = (self.type_argument()?, &self.engine.store);
            if let Some(found) =
                ty.replace(declared).filter(|&found| !store.is_convertible(found, declared))
            {
                bail!(
                    "a list of '{}' cannot hold '{}'",
                    store.show_type(declared),
                    store.show_type(found)
                );
            }
        }
        let Some(ty) = ty.or(hint) else {
            bail!("the type of this list is not known; write it as in []<int>");
        };
        let ty = list_of(ty)?;
        Ok(self.store().intern(Op::List, ty, &elements))
    }

    /// The type that `val` has in common with earlier values of type `so_far`.
    pub(super) fn widen(&mut self, so_far: Option<Ty>, val: Val) -> Result<Option<Ty>> {
        match (so_far, self.store().type_of(val)) {
            (Some(so_far), Some(own)) => {
                self.store().common_type(so_far, own).map(Some).ok_or_else(|| {
                    self.mismatch(
                        &format!("a value of type '{}'", self.engine.store.show_type(so_far)),
                        val,
                    )
                })
            }
            (so_far, own) => Ok(so_far.or(own)),
        }
    }

    fn dag_literal(&mut self) -> Result<Val> {
        self.take()?;
        use Token::{Identifier, LeftBracket, Operator, Question};
        if !matches!(
            self.next.token,
            Identifier | Question | LeftBracket | Operator(Op::Cast | Op::GetDagOp)
        ) {
            return Err(self.expected("the operator of a dag"));
        }
        let [operator, name] = self.dag_argument()?;
        let mut args = Vals::new();
        if self.next.token != Token::RightParen {
            self.commas(|parser| parser.dag_argument().map(|argument| args.extend(argument)))?;
        }
        self.expect(Token::RightParen)?;
        Ok(self.store().dag(operator, name, args))
    }

    /// `value`, `value:$name` or `$name`.
    fn dag_argument(&mut self) -> Result<[Val; 2]> {
        if self.next.token == Token::VarName {
            return Ok([Val::UNSET, self.take()?.value]);
        }
        let value = self.value(None)?;
        Ok([
            value,
            if self.accept(Token::Colon)? {
                self.expect(Token::VarName)?.value
            } else {
                Val::UNSET
            },
        ])
    }

    /// `value{3...0}`.
    fn bit_range(&mut self, value: Val, _: Option<Ty>) -> Result<Val> {
        let positions = self.bit_positions(Token::RightBrace)?;
        let width = match self.type_of(value)?.shape() {
            Shape::Bits(width) => width,
            Shape::Int if !value.is_open() => 64,
            _ => return Err(self.mismatch("bits or a known integer", value)),
        };
        let store = self.store();
        if let Some(position) = positions.iter().find(|&&position| position >= width) {
            bail!("there is no bit {position} among the {width} of {}", store.brief(value));
        }
        let bits: BitVals =
            positions.iter().map(|&position| store.bit_of(value, position)).collect();
        Ok(store.bits(&bits))
    }

    /// `list[1]`, or `list[1,]` and `list[0, 2...4]`, which are lists.
    fn slice(&mut self, list: Val, _: Option<Ty>) -> Result<Val> {
        const INDICES: Ty = Ty::INT.list();
        let ty = self.type_of(list)?;
        let element = ty.element().ok_or_else(|| self.mismatch("a list", list))?;
        // Runs of single indices are gathered into one list.
        let (mut parts, mut run) = (Vals::new(), Vals::new());
        loop {
            let index = self.nested(Self::slice_element)?;
            if self.type_of(index)? == INDICES {
                parts.extend((!run.is_empty()).then(|| self.store().list(Ty::INT, &run)));
                parts.push(index);
                run.clear();
            } else if parts.is_empty() && run.is_empty() && self.accept(Token::RightBracket)? {
                return self.build(Op::Element, element, &[list, index]);
            } else {
                run.push(index);
            }
            if !self.accept(Token::Comma)? || self.next.token == Token::RightBracket {
                break;
            }
        }
        self.expect(Token::RightBracket)?;
        parts.extend((!run.is_empty()).then(|| self.store().list(Ty::INT, &run)));
        let join = |left, &right: &Val| self.build(Op::ListConcat, INDICES, &[left, right]);
        let indices = parts[1..].iter().try_fold(parts[0], join)?;
        self.build(Op::Slice, ty, &[list, indices])
    }

    /// An index, a range of them, or a list of them.
    fn slice_element(&mut self) -> Result<Val> {
        let first = self.value(None)?;
        let Some(last) = self.range_end()? else {
            let is_index = [Ty::INT, Ty::INT.list()].contains(&self.type_of(first)?);
            return if is_index {
                Ok(first)
            } else {
                Err(self.mismatch("an int or a list<int>", first))
            };
        };
        for end in [first, last] {
            if self.type_of(end)? != Ty::INT {
                return Err(self.mismatch("an int", end));
            }
        }
        self.build(Op::Span, Ty::INT.list(), &[first, last])
    }

    /// `record.field`.
    fn access(&mut self, record: Val, _: Option<Ty>) -> Result<Val> {
        let field = self.expect(Token::Identifier)?;
        if self.store().field_type(record, field.name()).is_none() {
            self.publish_class();
        }
        let store = &self.engine.store;
        let Some(ty) = store.field_type(record, field.name()) else {
            let message =
                format!("{} has no field '{}'", store.describe(record), self.text(field.name()));
            return Err(Error::new(message).at(field.loc));
        };
        self.build(Op::Access, ty, &[record, field.value])
    }

    /// `left # right`, which joins lists, or else whatever can be written as a string.
    fn paste(&mut self, left: Val, hint: Option<Ty>) -> Result<Val> {
        let ty = self.type_of(left)?;
        if ty.element().is_some() {
            if self.name_ends() {
                return Ok(left);
            }
            let right = self.value(hint.or(Some(ty)))?;
            self.widen(Some(ty), right)?;
            return self.build(Op::ListConcat, ty, &[left, right]);
        }
        let left = self.stringify(left)?;
        let right =
            self.record_name()?.map_or(Ok(Val::EMPTY_STRING), |right| self.stringify(right))?;
        self.build(Op::StrConcat, Ty::STRING, &[left, right])
    }

    fn stringify(&mut self, val: Val) -> Result<Val> {
        if self.type_of(val)? == Ty::STRING {
            Ok(val)
        } else {
            self.build(Op::Cast, Ty::STRING, &[val])
        }
    }
}
