//! Reading constants.

use num_bigint::BigInt;

use super::{Parser, Result, Scope, float};
use crate::ir::lexer::{Kind, Token};
use crate::ir::{
    BinaryOp, CastOp, Constant, Flag, Flags, GlobalId, Keyword, Op, Operand, Span, Type, Value,
    verify,
};

/// Converting decimal digits takes quadratic time, so their number is limited.
const MAX_DIGITS: usize = 100_000;

impl<S: Scope> Parser<'_, S> {
    /// A type and a constant of it.
    pub fn typed_constant(&mut self) -> Result<Operand> {
        let ty = self.data_type()?;
        self.constant(ty)
    }

    /// A constant of type `ty`.
    #[inline]
    pub fn constant(&mut self, ty: Type) -> Result<Operand> {
        match (self.token.kind, ty) {
            (Kind::Number, Type::Int(bits)) => Ok(Operand::int(bits, self.take().number.into())),
            (Kind::Global | Kind::NumberedGlobal, Type::Ptr(space)) => {
                let name = self.take();
                Ok(Operand { ty, value: Value::Global(S::global(self, name, space)?) })
            }
            _ => self.uncommon_constant(ty),
        }
    }

    fn uncommon_constant(&mut self, ty: Type) -> Result<Operand> {
        let (first, word) = (self.token, self.word());
        let value = match (first.kind, word, ty) {
            (_, b"null", Type::Ptr(_)) => Value::Zero,
            (_, b"zeroinitializer", _) => Operand::zero(ty).value,
            (_, b"undef", _) => Value::Undef,
            (_, b"poison", _) => Value::Poison,
            (_, b"true", Type::I1) => Value::Int(-1),
            (_, b"false", Type::I1) => Value::Int(0),
            (Kind::Integer, _, Type::Int(bits))
            | (_, [b'u' | b's', b'0', b'x', ..], Type::Int(bits)) => self.integer(bits)?,
            (Kind::Float, _, Type::Float(kind)) => {
                match float::parse(self.text(first.span), kind) {
                    Some(bits) if kind.bits() <= 64 => Value::Float(bits as u64),
                    Some(bits) => self.add_constant(ty, Constant::WideFloat(bits)).value,
                    None => return Err(self.wrong_constant(first, ty)),
                }
            }
            _ => {
                let constant = self.nested(|parser| parser.compound_constant(Some(ty)))?;
                return if constant.ty == ty {
                    Ok(constant)
                } else {
                    Err(self.wrong_constant(first, ty))
                };
            }
        };
        self.advance();
        Ok(Operand { ty, value })
    }

    #[cold]
    fn wrong_constant(&self, at: Token, ty: Type) -> Box<crate::diagnostic::Diagnostic> {
        let ty = self.scope.module().types.display(ty);
        self.error_at(at, format!("expected a value of type '{ty}'"))
    }

    /// The value of the next token as an integer of `bits` bits, wrapped if it is too large.
    fn integer(&mut self, bits: u32) -> Result<Value> {
        let text = self.text(self.token.span);
        if let Ok(value) = text.parse() {
            return Ok(Operand::int(bits, value).value);
        }
        if text.len() > MAX_DIGITS {
            return Err(self
                .error_at(self.token, format!("an integer may have at most {MAX_DIGITS} digits")));
        }
        let wrap = |value: BigInt, bits: u64| {
            if value.bits() < bits {
                return value;
            }
            let half = BigInt::from(1) << bits.saturating_sub(1);
            ((value + &half) & ((&half << 1) - 1)) - half
        };
        let value = match text.split_once("0x") {
            None => text.parse().ok(),
            Some((sign, digits)) => BigInt::parse_bytes(digits.as_bytes(), 16).map(|value| {
                let width = value.bits();
                if sign == "s" && width > 0 { wrap(value, width) } else { value }
            }),
        };
        let value = wrap(value.ok_or_else(|| self.expected("an integer"))?, bits.into());
        Ok(match i64::try_from(&value) {
            Ok(small) => Value::Int(small),
            Err(_) => self.add_constant(Type::Int(bits), Constant::WideInt(value)).value,
        })
    }

    /// An aggregate or an expression, whose type the caller checks against `expected`.
    pub fn compound_constant(&mut self, expected: Option<Type>) -> Result<Operand> {
        let (first, word) = (self.token, self.word());
        let ty = expected.unwrap_or(Type::PTR);
        let types = &self.scope.module().types;
        let packed = matches!(ty, Type::Struct(id) if types.structure(id).packed);
        let constant = match (first.kind, word, ty) {
            (Kind::LeftBracket, _, Type::Array(_)) => self.members(ty, Kind::RightBracket)?,
            (Kind::Less, _, Type::Vector(_)) => self.members(ty, Kind::Greater)?,
            (Kind::LeftBrace, _, Type::Struct(_)) if !packed => {
                self.members(ty, Kind::RightBrace)?
            }
            (Kind::Less, _, Type::Struct(_)) if packed && self.peek().kind == Kind::LeftBrace => {
                self.advance();
                let members = self.members(ty, Kind::RightBrace)?;
                self.expect(Kind::Greater)?;
                members
            }
            (_, b"c", _) => {
                self.advance();
                let string = self.expect(Kind::String)?;
                let bytes: Box<[u8]> = self.unquoted(string).into();
                let ty = self.scope.module().types.array_of(Type::I8, bytes.len() as u64);
                return Ok(self.add_constant(ty, Constant::Bytes(bytes)));
            }
            (_, b"splat", Type::Vector(vector)) => {
                self.advance();
                match self.parenthesized(Self::typed_constant)? {
                    lane if lane.ty == vector.element() => Constant::Splat(lane),
                    _ => return Err(self.wrong_constant(first, ty)),
                }
            }
            (_, b"blockaddress", Type::Ptr(space)) => {
                Constant::BlockAddress(self.block_address(space)?)
            }
            (_, b"dso_local_equivalent" | b"no_cfi", Type::Ptr(space)) => {
                self.advance();
                let function = self.global_name(space)?;
                if word == b"no_cfi" {
                    Constant::NoCfi(function)
                } else {
                    Constant::DsoLocalEquivalent(function)
                }
            }
            _ => return self.expression()?.ok_or_else(|| self.wrong_constant(first, ty)),
        };
        Ok(self.add_constant(ty, constant))
    }

    fn global_name(&mut self, address_space: u32) -> Result<GlobalId> {
        if !matches!(self.token.kind, Kind::Global | Kind::NumberedGlobal) {
            return Err(self.expected("a function's name"));
        }
        let name = self.take();
        S::global(self, name, address_space)
    }

    /// `blockaddress(@function, %label)`
    pub fn block_address(&mut self, address_space: u32) -> Result<crate::ir::BlockAddress> {
        self.advance();
        self.parenthesized(|parser| {
            let function = parser.global_name(address_space)?;
            parser.expect(Kind::Comma)?;
            let label = parser.local_name("a label")?;
            S::block_address(parser, function, label)
        })
    }

    #[inline]
    pub fn local_name(&mut self, what: &str) -> Result<Token> {
        match self.token.kind {
            Kind::Local | Kind::NumberedLocal => Ok(self.take()),
            _ => Err(self.expected(what)),
        }
    }

    /// The members of an aggregate of type `ty`, from its opening bracket to `close`.
    fn members(&mut self, ty: Type, close: Kind) -> Result<Constant> {
        let open = self.take();
        let mut members = Vec::new();
        self.list(close, |parser| {
            let at = parser.token;
            let member = parser.typed_constant()?;
            match parser.scope.module().types.member(ty, members.len() as u64) {
                Some(wanted) if wanted != member.ty => {
                    return Err(parser.wrong_constant(at, wanted));
                }
                _ => members.push(member),
            }
            Ok(())
        })?;
        let types = &self.scope.module().types;
        let wanted = types.member_count(ty);
        if members.len() as u64 != wanted {
            let (ty, found) = (types.display(ty), members.len());
            return Err(
                self.error_at(open, format!("'{ty}' has {wanted} members, but {found} are given"))
            );
        }
        Ok(Constant::Aggregate(members.into()))
    }

    /// The flags that follow an operation's name; only those that `allowed` accepts.
    #[inline]
    pub fn flags(&mut self, allowed: impl Fn(Flag) -> bool) -> Flags {
        let mut flags = Flags::EMPTY;
        while self.at(Kind::Word) {
            match Flag::from_keyword(self.word()) {
                Some(flag) if allowed(flag) && (flag.is_fast_math() || !flags.contains(flag)) => {
                    flags.insert(flag)
                }
                None if allowed(Flag::NoNans) && self.word() == b"fast" => {
                    Flag::ALL
                        .iter()
                        .filter(|flag| flag.is_fast_math())
                        .for_each(|&flag| flags.insert(flag));
                }
                _ => break,
            }
            self.advance();
        }
        flags
    }

    /// A constant expression, if one is next. Those that only older versions write are included.
    fn expression(&mut self) -> Result<Option<Operand>> {
        let first = self.token;
        let word = self.word();
        let mut op = match word {
            b"getelementptr" => Op::GetElementPtr(Type::I8),
            b"icmp" => Op::ICmp(crate::ir::IntPredicate::Eq),
            b"fcmp" => Op::FCmp(crate::ir::FloatPredicate::False),
            b"select" => Op::Select,
            b"fneg" => Op::FNeg,
            b"extractelement" => Op::ExtractElement,
            b"insertelement" => Op::InsertElement,
            b"shufflevector" => Op::ShuffleVector,
            _ if let Some(op) = CastOp::from_keyword(word) => Op::Cast(op),
            _ if let Some(op) = BinaryOp::from_keyword(word) => Op::Binary(op),
            _ => return Ok(None),
        };
        self.advance();
        let flags = self.flags(|flag| op.allows(flag));
        let mut in_range = Span::default();
        match &mut op {
            Op::ICmp(predicate) => *predicate = self.expect_keyword("a comparison")?,
            Op::FCmp(predicate) => *predicate = self.expect_keyword("a comparison")?,
            Op::GetElementPtr(_) if self.word() == b"inrange" => {
                let start = self.take().offset();
                let (low, high) = self.signed_pair()?;
                if low >= high {
                    return Err(self.error(start, "a range must end after it starts"));
                }
                in_range = Span::new(start, self.previous_end);
            }
            _ => {}
        }
        self.expect(Kind::LeftParen)?;
        if let Op::GetElementPtr(source) = &mut op {
            *source = self.data_type()?;
            self.expect(Kind::Comma)?;
        }
        let mut operands = vec![self.typed_constant()?];
        while self.eat(Kind::Comma) {
            self.eat_word("inrange");
            operands.push(self.typed_constant()?);
        }
        let mut stated = Type::Void;
        if let Op::Cast(_) = op {
            self.expect_word("to")?;
            stated = self.data_type()?;
        }
        self.expect(Kind::RightParen)?;
        let ty = self.result_type(first.offset(), op, &operands, stated)?;
        Ok(Some(match op {
            // What typed pointers needed.
            Op::Cast(CastOp::Bitcast) if operands[0].ty == ty => operands[0],
            _ => self.add_constant(
                ty,
                Constant::Expr { op, flags, operands: operands.into(), in_range },
            ),
        }))
    }

    fn result_type(
        &mut self,
        offset: usize,
        op: Op,
        operands: &[Operand],
        stated: Type,
    ) -> Result<Type> {
        let constants = std::mem::take(self.scope.constants());
        let result =
            verify::result_type(&self.scope.module().types, &constants, op, operands, stated);
        *self.scope.constants() = constants;
        result.map_err(|problem| self.error(offset, problem))
    }

    /// `(low, high)`
    pub fn signed_pair(&mut self) -> Result<(i64, i64)> {
        let signed = |parser: &mut Self| {
            let is_integer = matches!(parser.token.kind, Kind::Number | Kind::Integer);
            let value = parser.text(parser.token.span).parse().ok().filter(|_| is_integer);
            value.inspect(|_| parser.advance()).ok_or_else(|| parser.expected("a 64-bit integer"))
        };
        self.parenthesized(|parser| {
            let low = signed(parser)?;
            parser.expect(Kind::Comma)?;
            Ok((low, signed(parser)?))
        })
    }
}
