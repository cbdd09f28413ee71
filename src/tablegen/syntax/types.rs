//! Types, and ranges of bits.

use super::{Parser, Token};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::limits;
use crate::tablegen::store::{Ty, Val};

/// The type of lists of `element`.
pub fn list_of(element: Ty) -> Result<Ty> {
    if element.list_depth() >= limits::LIST_DEPTH {
        bail!("over the limit of {} levels of lists", limits::LIST_DEPTH);
    }
    Ok(element.list())
}

pub fn check_width(width: usize) -> Result<()> {
    if width > limits::BITS_WIDTH {
        bail!("over the limit of {} bits", limits::BITS_WIDTH);
    }
    Ok(())
}

impl Parser<'_> {
    pub(super) fn parse_type(&mut self) -> Result<Ty> {
        self.nested(|parser| {
            let ty = match parser.next.token {
                Token::Bit => Ty::BIT,
                Token::Int => Ty::INT,
                Token::String | Token::Code => Ty::STRING,
                Token::Dag => Ty::DAG,
                Token::List => {
                    parser.take()?;
                    return list_of(parser.type_argument()?);
                }
                Token::Bits => {
                    parser.take()?;
                    parser.expect(Token::Less)?;
                    let width = parser.expect(Token::Integer)?.value;
                    let width = parser.natural(width)?;
                    parser.expect(Token::Greater)?;
                    return check_width(width).map(|()| Ty::bits(width));
                }
                Token::Identifier => match parser.context.type_aliases.get(&parser.next.name()) {
                    Some(&alias) => alias,
                    None => {
                        let class = parser.class_named(parser.next)?;
                        parser.store().class(class).ty
                    }
                },
                _ => return Err(parser.expected("a type")),
            };
            parser.take().map(|_| ty)
        })
    }

    /// `<type>`.
    pub(super) fn type_argument(&mut self) -> Result<Ty> {
        self.expect(Token::Less)?;
        let ty = self.parse_type()?;
        self.expect(Token::Greater).map(|_| ty)
    }

    fn natural(&self, val: Val) -> Result<usize> {
        let number = self.engine.store.as_int(val).and_then(|number| usize::try_from(number).ok());
        number.ok_or_else(|| self.mismatch("a known integer that is not negative", val))
    }

    /// The end of a range, if one follows: `...7`, `- 7`, or the single token `-7`.
    pub(super) fn range_end(&mut self) -> Result<Option<Val>> {
        if self.accept(Token::Ellipsis)? || self.accept(Token::Minus)? {
            return self.value(None).map(Some);
        } else if self.next.token != Token::Integer {
            return Ok(None);
        }
        let negated = self.take()?;
        match self.store().as_int(negated.value).and_then(i64::checked_neg) {
            Some(end @ 0..) => Ok(Some(self.store().int(end))),
            _ => Err(Error::new("expected '...' or ',' before this number").at(negated.loc)),
        }
    }

    /// Adds the numbers of a range that starts with `first`, in the order written.
    pub(super) fn range_from(&mut self, first: Val, numbers: &mut Vec<usize>) -> Result<()> {
        let first = self.natural(first)?;
        let last = self.range_end()?.map_or(Ok(first), |last| self.natural(last))?;
        if numbers.len().saturating_add(first.abs_diff(last)) >= limits::LENGTH {
            bail!("over the limit of {} numbers in a range", limits::LENGTH);
        }
        if first <= last {
            numbers.extend(first..=last);
        } else {
            numbers.extend((last..=first).rev());
        }
        Ok(())
    }

    /// The numbers of `1, 3...5` and the `close` that follows, in the order written.
    pub(super) fn ranges(&mut self, close: Token) -> Result<Vec<usize>> {
        let mut numbers = Vec::new();
        self.commas(|parser| {
            parser.nested(|parser| {
                parser.value(None).and_then(|first| parser.range_from(first, &mut numbers))
            })
        })?;
        self.expect(close).map(|_| numbers)
    }

    /// Like [`Self::ranges`], for positions of bits: least significant first.
    pub(super) fn bit_positions(&mut self, close: Token) -> Result<Vec<usize>> {
        let mut positions = self.ranges(close)?;
        positions.reverse();
        check_width(positions.len()).map(|()| positions)
    }
}
