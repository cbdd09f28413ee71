//! Reading types.

use smallvec::SmallVec;

use super::{Parser, Result, Scope};
use crate::ir::lexer::Kind;
use crate::ir::{Type, VectorType};

pub(super) type TypeList = SmallVec<Type, 8>;

impl<S: Scope> Parser<'_, S> {
    /// Any type. A typed pointer is read as `ptr`.
    #[inline(always)]
    pub fn ty(&mut self) -> Result<Type> {
        let next = self.token.kind;
        let ty = match next {
            Kind::IntType if let bits @ 1..=Type::MAX_INT_BITS = self.token.number => {
                self.advance();
                Type::Int(bits)
            }
            _ if self.eat_word("ptr") => {
                return if self.at_type_suffix() { self.pointer_suffixes() } else { Ok(Type::PTR) };
            }
            _ => self.uncommon_type()?,
        };
        if self.at_type_suffix() { self.type_suffixes(ty) } else { Ok(ty) }
    }

    /// The address space and the parameter lists that follow `ptr`.
    #[inline(never)]
    fn pointer_suffixes(&mut self) -> Result<Type> {
        let ty = Type::Ptr(self.address_space()?);
        if self.at(Kind::Star) {
            return Err(self.error_at(self.token, "'ptr*' is no type; write 'ptr'"));
        }
        self.type_suffixes(ty)
    }

    /// A type that values can have.
    #[inline]
    pub fn data_type(&mut self) -> Result<Type> {
        let at = self.token;
        match self.ty()? {
            ty if ty.is_data() => Ok(ty),
            ty => {
                let ty = self.scope.module().types.display(ty);
                Err(self.error_at(at, format!("no value can have the type '{ty}'")))
            }
        }
    }

    /// A type that a parameter can have.
    #[inline]
    pub fn param_type(&mut self) -> Result<Type> {
        if self.eat_word("metadata") { Ok(Type::Metadata) } else { self.data_type() }
    }

    #[inline(always)]
    fn at_type_suffix(&self) -> bool {
        matches!(self.token.kind, Kind::Star | Kind::LeftParen) || self.word() == b"addrspace"
    }

    fn uncommon_type(&mut self) -> Result<Type> {
        if let Some(kind) = self.eat_keyword() {
            return Ok(Type::Float(kind));
        }
        let word = self.word();
        let first = self.token;
        match first.kind {
            Kind::Local | Kind::NumberedLocal => {
                self.advance();
                S::named_type(self, first)
            }
            _ if self.eat_word("void") => Ok(Type::Void),
            _ if self.eat_word("metadata") => Ok(Type::Metadata),
            Kind::LeftBracket => {
                self.advance();
                let (len, element) = self.length_and_element(Kind::RightBracket)?;
                Ok(self.scope.module().types.array_of(element, len))
            }
            _ if let Some((fields, packed)) = self.struct_body()? => {
                Ok(self.scope.module().types.struct_of(&fields, packed))
            }
            Kind::Less => {
                self.advance();
                if self.word() == b"vscale" {
                    return Err(self.error_at(first, "scalable vectors are not supported"));
                }
                let (lanes, element) = self.length_and_element(Kind::Greater)?;
                let vector =
                    lanes.try_into().ok().and_then(|lanes| VectorType::new(lanes, element));
                let message =
                    "a vector needs 1 to 2^32 - 1 numbers or pointers, each under 2^16 bits";
                vector.map(Type::Vector).ok_or_else(|| self.error_at(first, message))
            }
            Kind::IntType => Err(self.error_at(first, "an integer must have 1 to 2^23 bits")),
            _ if matches!(word, b"token" | b"label" | b"target" | b"x86_mmx" | b"x86_amx") => {
                Err(self.error_at(
                    first,
                    format!("the type '{}' is not supported here", self.spelling(first)),
                ))
            }
            _ => Err(self.expected("a type")),
        }
    }

    fn length_and_element(&mut self, close: Kind) -> Result<(u64, Type)> {
        let len = self.unsigned()?;
        self.expect_word("x")?;
        let element = self.nested(Self::data_type)?;
        self.expect(close)?;
        Ok((len, element))
    }

    /// `{ .. }` or `<{ .. }>`, if one is next: the fields, and whether they are packed.
    pub fn struct_body(&mut self) -> Result<Option<(TypeList, bool)>> {
        let packed =
            self.at(Kind::Less) && self.peek().kind == Kind::LeftBrace && self.eat(Kind::Less);
        if !self.eat(Kind::LeftBrace) {
            return Ok(None);
        }
        let mut fields = TypeList::new();
        self.list(Kind::RightBrace, |parser| {
            parser.nested(Self::data_type).map(|ty| fields.push(ty))
        })?;
        if packed {
            self.expect(Kind::Greater)?;
        }
        Ok(Some((fields, packed)))
    }

    /// The stars and parameter lists that follow the type `ty`.
    fn type_suffixes(&mut self, mut ty: Type) -> Result<Type> {
        while self.at_type_suffix() {
            let at = self.token;
            ty = if self.at(Kind::LeftParen) {
                self.check_result_type(at.offset(), ty)?;
                let mut params = TypeList::new();
                let variadic = self
                    .params(|parser| parser.nested(Self::param_type).map(|ty| params.push(ty)))?;
                Type::Function(self.scope.module().types.signature_of(ty, &params, variadic))
            } else {
                let space = self.address_space()?;
                if !self.eat(Kind::Star) || matches!(ty, Type::Void | Type::Metadata) {
                    return Err(self.error_at(at, "malformed pointer type; write 'ptr'"));
                }
                Type::Ptr(space)
            };
        }
        Ok(ty)
    }

    pub fn check_result_type(&self, offset: usize, ty: Type) -> Result {
        if ty.is_data() || ty == Type::Void {
            return Ok(());
        }
        Err(self.error(offset, "a function cannot return a function or metadata"))
    }

    /// A parenthesised list of parameters or arguments. Returns whether it ends in `...`.
    #[inline]
    pub fn params(&mut self, mut param: impl FnMut(&mut Self) -> Result) -> Result<bool> {
        let mut variadic = false;
        self.expect(Kind::LeftParen)?;
        self.list(Kind::RightParen, |parser| {
            variadic = parser.eat(Kind::Ellipsis);
            match variadic {
                false => param(parser),
                true if parser.at(Kind::RightParen) => Ok(()),
                true => Err(parser.expected("')'")),
            }
        })?;
        Ok(variadic)
    }
}
