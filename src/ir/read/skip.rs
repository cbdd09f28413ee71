//! Skipping what the scan of a module does not read.

use memchr::{memchr, memchr3, memmem, memrchr};

use super::top_level::ModuleParser;
use super::{Parser, Result, Scope};
use crate::ir::Span;
use crate::ir::lexer::Kind;

/// Says whether each of a series of bodies holds the word `blockaddress`, searching no byte twice.
#[derive(Default)]
pub(super) struct BlockAddressFinder(Option<usize>);

impl BlockAddressFinder {
    fn occurs_in(&mut self, text: &[u8], span: Span) -> bool {
        let search = || memmem::find(&text[span.start()..], b"blockaddress");
        let next = self.0.filter(|&next| next >= span.start());
        let next = next.unwrap_or_else(|| search().map_or(text.len(), |at| span.start() + at));
        *self.0.insert(next) < span.end()
    }
}

/// The end of the braces that open at `open`, found without looking at most bytes.
/// `None` if there is none, or if a block comment may be hiding a brace or a quote.
fn matching_brace(text: &[u8], open: usize) -> Option<usize> {
    let (mut from, mut depth) = (open, 0_usize);
    loop {
        let at = from + memchr3(b'{', b'}', b'"', &text[from..])?;
        let line = memrchr(b'\n', &text[from..at]).map_or(from, |newline| from + newline);
        if memchr(b'/', &text[from..at]).is_some() {
            return None;
        }
        from = at + 1;
        match text[at] {
            _ if memchr(b';', &text[line..at]).is_some() => from += memchr(b'\n', &text[from..])?,
            b'"' => from += memchr(b'"', &text[from..])? + 1,
            b'{' => depth += 1,
            _ if depth == 1 => return Some(from),
            _ => depth -= 1,
        }
    }
}

impl ModuleParser<'_> {
    /// Moves past a body, and returns its text from `{` to `}`.
    pub(super) fn skip_body(&mut self) -> Result<Span> {
        let (text, open) = (self.source.text().as_bytes(), self.token);
        if !self.at(Kind::LeftBrace) {
            return Err(self.expected("'{'"));
        }
        // Blocks whose address is taken must be known before their function is read.
        if let Some(span) =
            matching_brace(text, open.offset()).map(|end| Span::new(open.offset(), end))
            && !self.scope.block_addresses.occurs_in(text, span)
        {
            self.seek(span.end());
            return Ok(span);
        }
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                Kind::LeftBrace => depth += 1,
                Kind::RightBrace => depth -= 1,
                Kind::Word if self.word() == b"blockaddress" => {
                    self.block_address(0)?;
                    continue;
                }
                Kind::Invalid => return Err(self.expected("part of an instruction")),
                Kind::End => return Err(self.error_at(open, "this function's '{' is never closed")),
                _ => {}
            }
            self.advance();
            if depth == 0 {
                return Ok(Span::new(open.offset(), self.previous_end));
            }
        }
    }

    /// Moves past `^0 = ..`, a summary for link-time optimisation.
    pub(super) fn skip_summary_entry(&mut self) -> Result {
        self.advance();
        self.expect(Kind::Equal)?;
        self.expect(Kind::Label)?;
        if !self.eat(Kind::LeftParen) {
            return self.unsigned().map(drop);
        }
        self.list(Kind::RightParen, |parser| {
            parser.skip_to_separator();
            Ok(())
        })
    }

    /// Moves to the next comma or closing bracket that is not inside brackets, or to the end.
    pub(super) fn skip_to_separator(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                Kind::LeftParen | Kind::LeftBracket | Kind::LeftBrace | Kind::Less => depth += 1,
                Kind::RightParen | Kind::RightBracket | Kind::RightBrace | Kind::Greater
                    if depth > 0 =>
                {
                    depth -= 1
                }
                Kind::Comma if depth > 0 => {}
                Kind::Comma
                | Kind::RightParen
                | Kind::RightBracket
                | Kind::RightBrace
                | Kind::Greater
                | Kind::End => return,
                _ => {}
            }
            self.advance();
        }
    }
}

impl<S: Scope> Parser<'_, S> {
    /// Moves past a directive that orders a use list, if one is next.
    #[inline]
    pub fn skip_use_list_order(&mut self) -> Result<bool> {
        if !matches!(self.word(), b"uselistorder" | b"uselistorder_bb") {
            return Ok(false);
        }
        while !(self.take().kind == Kind::LeftBrace && self.at(Kind::Number)) {
            if self.at(Kind::End) {
                return Err(self.expected("an order in braces"));
            }
        }
        self.list(Kind::RightBrace, |parser| parser.expect(Kind::Number).map(drop)).map(|()| true)
    }
}
