//! The parser's state, and its steps over single tokens.

use std::borrow::Cow;

use super::MAX_NESTING;
use crate::diagnostic::{Diagnostic, Source};
use crate::ir::lexer::{Kind, Lexer, Token, unquote};
use crate::ir::metadata::{Metadata, MetadataId, MetadataTable};
use crate::ir::{
    Align, BlockAddress, Constants, GlobalId, Keyword, Module, Operand, Span, Type, Value,
};

/// The error is boxed so that success, which is all but certain, returns in registers.
pub(super) type Result<T = (), E = Box<Diagnostic>> = std::result::Result<T, E>;

/// What a parser is inside: the top level of a module, or the body of a function.
pub(super) trait Scope: Sized {
    fn module(&self) -> &Module;

    /// Where constants that are read go.
    fn constants(&mut self) -> &mut Constants;

    /// Where metadata that is written in place goes.
    fn metadata(&mut self) -> &mut MetadataTable;

    /// How to refer to a node that was added to [`metadata`](Self::metadata).
    fn own_node(id: MetadataId) -> Metadata;

    /// The type that `name` stands for.
    fn named_type(parser: &mut Parser<'_, Self>, name: Token) -> Result<Type>;

    /// The global that `name` stands for, used as a pointer into `address_space`.
    fn global(parser: &mut Parser<'_, Self>, name: Token, address_space: u32) -> Result<GlobalId>;

    /// The node that `number` stands for.
    fn numbered_node(parser: &mut Parser<'_, Self>, number: Token) -> Result<MetadataId>;

    /// The address of the block `label` of `function`.
    fn block_address(
        parser: &mut Parser<'_, Self>,
        function: GlobalId,
        label: Token,
    ) -> Result<BlockAddress>;

    /// The local value `name`, which is about to be added to the metadata's values.
    fn local_in_metadata(parser: &mut Parser<'_, Self>, name: Token, ty: Type) -> Result<Value>;
}

pub(super) struct Parser<'a, S> {
    pub source: &'a Source,
    pub scope: S,
    /// The next token.
    pub token: Token,
    /// Where the token before it ended.
    pub previous_end: usize,
    lexer: Lexer<'a>,
    depth: u32,
}

impl<'a, S: Scope> Parser<'a, S> {
    pub fn new(source: &'a Source, span: Span, scope: S) -> Self {
        let mut lexer = Lexer::new(source.text(), span);
        Self { source, scope, token: lexer.token(), previous_end: span.start(), lexer, depth: 0 }
    }

    /// Moves past the next token.
    #[inline(never)]
    pub fn advance(&mut self) {
        self.previous_end = self.lexer.position;
        match self.lexer.common_token() {
            Some(token) => self.token = token,
            None => self.advance_rarely(),
        }
    }

    #[inline(never)]
    fn advance_rarely(&mut self) {
        self.token = self.lexer.rare_token();
    }

    /// Moves past the next token, and returns it.
    #[inline(always)]
    pub fn take(&mut self) -> Token {
        let token = self.token;
        self.advance();
        token
    }

    /// Goes on from the byte `position`.
    pub fn seek(&mut self, position: usize) {
        self.lexer.position = position;
        self.advance();
    }

    /// The token after the next.
    pub fn peek(&self) -> Token {
        self.lexer.clone().token()
    }

    #[inline(always)]
    pub fn bytes(&self, span: Span) -> &'a [u8] {
        &self.source.text().as_bytes()[span.range()]
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    /// What the name or string `token` stands for.
    #[inline]
    pub fn unquoted(&self, token: Token) -> Cow<'a, [u8]> {
        unquote(self.bytes(token.span))
    }

    /// The same, where only text will do.
    pub fn utf8(&self, token: Token) -> Result<String> {
        match String::from_utf8(self.unquoted(token).into_owned()) {
            Ok(text) if !text.contains('\0') => Ok(text),
            _ => Err(self.error_at(token, "this must be UTF-8 text with no null bytes")),
        }
    }

    /// How `token` is written, sigil included.
    pub fn spelling(&self, token: Token) -> &'a str {
        &self.source.text()[token.offset()..token.span.end()]
    }

    #[cold]
    pub fn error(&self, offset: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(self.source.error(offset, message))
    }

    #[cold]
    pub fn error_at(&self, token: Token, message: impl Into<String>) -> Box<Diagnostic> {
        self.error(token.offset(), message)
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        let ending = if self.token.kind == Kind::End { ", but the text ends" } else { "" };
        self.error_at(self.token, format!("expected {what}{ending}"))
    }

    #[cold]
    pub fn undefined(&self, what: &str, name: Token) -> Box<Diagnostic> {
        let error =
            self.error_at(name, format!("use of undefined {what} '{}'", self.spelling(name)));
        if name.kind != Kind::MetadataNumber {
            return error;
        }
        let end = self.source.locate(self.source.text().trim_end().len());
        Box::new(error.with_note(Some(end), "the file ends here without defining it"))
    }

    #[cold]
    pub fn redefined(&self, name: Token, first: usize) -> Box<Diagnostic> {
        let error = self.error_at(name, format!("redefinition of '{}'", self.spelling(name)));
        Box::new(error.with_note(Some(self.source.locate(first)), "it is first defined here"))
    }

    #[cold]
    pub fn exceptions_unsupported(&self, at: Token) -> Box<Diagnostic> {
        self.error_at(at, "exceptions are not supported; compile with `-fno-exceptions`")
    }

    #[cold]
    pub fn mismatch(&self, name: Token, defined: Type, used: Type) -> Box<Diagnostic> {
        let [defined, used] = [defined, used].map(|ty| self.scope.module().types.display(ty));
        let name_text = self.spelling(name);
        self.error_at(name, format!("'{name_text}' has type '{defined}' but is used as '{used}'"))
    }

    #[inline(always)]
    pub fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, kind: Kind) -> Result<Token> {
        if self.at(kind) { Ok(self.take()) } else { Err(self.expected(describe(kind))) }
    }

    /// The next token if it is a keyword, or else nothing.
    #[inline(always)]
    pub fn word(&self) -> &'a [u8] {
        if self.at(Kind::Word) { self.bytes(self.token.span) } else { b"" }
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.word() == word.as_bytes();
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub fn expect_word(&mut self, word: &str) -> Result {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("'{word}'"))) }
    }

    #[inline(always)]
    pub fn eat_keyword<K: Keyword>(&mut self) -> Option<K> {
        if !self.at(Kind::Word) {
            return None;
        }
        K::from_keyword(self.word()).inspect(|_| self.advance())
    }

    pub fn expect_keyword<K: Keyword>(&mut self, what: &str) -> Result<K> {
        self.eat_keyword().ok_or_else(|| self.expected(what))
    }

    /// Takes a comma, unless metadata attachments follow it.
    #[inline]
    pub fn eat_operand_comma(&mut self) -> bool {
        self.at(Kind::Comma) && !self.comma_starts_attachment() && self.eat(Kind::Comma)
    }

    #[inline]
    fn comma_starts_attachment(&self) -> bool {
        match self.source.text().as_bytes().get(self.lexer.position..) {
            Some([b' ', b'!', ..]) => true,
            Some([b' ', b'a'..=b'z' | b'[', ..]) => false,
            _ => self.peek().kind == Kind::MetadataName,
        }
    }

    pub fn string(&mut self) -> Result<String> {
        let token = self.expect(Kind::String)?;
        self.utf8(token)
    }

    #[inline]
    pub fn unsigned(&mut self) -> Result<u64> {
        let value = match self.token.kind {
            Kind::Number => Some(self.token.number.into()),
            Kind::Integer => self.text(self.token.span).parse().ok(),
            _ => None,
        };
        value.inspect(|_| self.advance()).ok_or_else(|| self.expected("an unsigned 64-bit number"))
    }

    #[inline]
    pub fn alignment(&mut self) -> Result<Align> {
        let at = self.token;
        let message = "an alignment must be a power of two, at most 2^32";
        Align::new(self.unsigned()?).ok_or_else(|| self.error_at(at, message))
    }

    /// `addrspace(N)`, or 0 if that is absent.
    #[inline]
    pub fn address_space(&mut self) -> Result<u32> {
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        let number = self.parenthesized(|parser| parser.expect(Kind::Number))?;
        match number.number {
            space @ ..0x100_0000 => Ok(space),
            _ => Err(self.error_at(number, "an address space must be below 2^24")),
        }
    }

    pub fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Kind::LeftParen)?;
        let value = inside(self)?;
        self.expect(Kind::RightParen)?;
        Ok(value)
    }

    /// Comma-separated items, perhaps none, and then `close`.
    #[inline]
    pub fn list(&mut self, close: Kind, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(Kind::Comma) {
                return self.expect(close).map(drop);
            }
        }
    }

    /// Runs `inside` one level deeper, so that no input can exhaust the stack.
    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(
                self.error_at(self.token, format!("nesting is deeper than {MAX_NESTING} levels"))
            );
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    pub fn add_constant(&mut self, ty: Type, constant: crate::ir::Constant) -> Operand {
        self.scope.constants().push(ty, constant)
    }
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "a number",
        Kind::String => "a string",
        Kind::Label => "a field's name",
        Kind::Comdat => "a comdat's name",
        Kind::MetadataName => "a metadata name",
        Kind::AttributeGroup => "an attribute group",
        Kind::Comma => "','",
        Kind::Equal => "'='",
        Kind::Colon => "':'",
        Kind::LeftParen => "'('",
        Kind::RightParen => "')'",
        Kind::LeftBracket => "'['",
        Kind::RightBracket => "']'",
        Kind::LeftBrace => "'{'",
        Kind::RightBrace => "'}'",
        Kind::Greater => "'>'",
        _ => "something else",
    }
}
