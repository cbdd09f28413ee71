//! Splits IR text into tokens. Written by hand because it bounds the speed of everything.

use std::borrow::Cow;

use super::Span;

/// What a token is. Its span leaves out a sigil or a label's colon, and keeps quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword.
    Word,
    /// `i32`, with the width as its number.
    IntType,
    /// Decimal digits whose value is its number.
    Number,
    /// Any other decimal integer.
    Integer,
    /// A decimal fraction, or `0x` and what follows.
    Float,
    String,
    Label,
    NumberedLabel,
    Local,
    NumberedLocal,
    Global,
    NumberedGlobal,
    Comdat,
    /// `!name`
    MetadataName,
    /// `!0`
    MetadataNumber,
    /// `#0`
    AttributeGroup,
    /// `#dbg_value`
    Record,
    /// `^0`
    SummaryEntry,
    Bang,
    Comma,
    Equal,
    Star,
    Bar,
    Colon,
    Ellipsis,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Less,
    Greater,
    /// Nothing that the grammar accepts.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub number: u32,
}

impl Token {
    /// Where the token starts, sigil included.
    pub fn offset(self) -> usize {
        use Kind::*;
        let has_sigil = matches!(
            self.kind,
            Local
                | NumberedLocal
                | Global
                | NumberedGlobal
                | Comdat
                | MetadataName
                | MetadataNumber
                | AttributeGroup
                | Record
                | SummaryEntry
        );
        self.span.start() - usize::from(has_sigil)
    }
}

/// Whether `byte` can be part of a name that has no quotes.
#[inline(always)]
pub(super) fn is_name_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The bytes that a name or string stands for: without its quotes, and with escapes replaced.
#[inline]
pub(super) fn unquote(spelling: &[u8]) -> Cow<'_, [u8]> {
    match spelling {
        [b'"', inside @ .., b'"'] => unescape(inside),
        bare => Cow::Borrowed(bare),
    }
}

fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return Cow::Borrowed(text);
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let byte;
        (byte, text) = match text {
            [] => return Cow::Owned(bytes),
            [b'\\', b'\\', rest @ ..] => (b'\\', rest),
            [b'\\', high, low, rest @ ..]
                if let (Some(high), Some(low)) = (digit(high), digit(low)) =>
            {
                ((high << 4 | low) as u8, rest)
            }
            [byte, rest @ ..] => (*byte, rest),
        };
        bytes.push(byte);
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    /// Where the last token ended.
    pub position: usize,
}

impl<'a> Lexer<'a> {
    /// A lexer of the part of `text` within `span`.
    pub fn new(text: &'a str, span: Span) -> Self {
        Self { bytes: &text.as_bytes()[..span.end()], position: span.start() }
    }

    /// The tokens that are left.
    pub fn tokens(mut self) -> impl Iterator<Item = Token> {
        std::iter::repeat_with(move || self.token()).take_while(|token| token.kind != Kind::End)
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn skip(&self, mut at: usize, accepts: impl Fn(u8) -> bool) -> usize {
        while at < self.bytes.len() && accepts(self.bytes[at]) {
            at += 1;
        }
        at
    }

    #[inline(always)]
    fn name_end(&self, at: usize) -> usize {
        self.skip(at, is_name_byte)
    }

    /// The end of the digits at `start`, and their value if that fits.
    #[inline(always)]
    fn digits(&self, start: usize) -> (usize, Option<u32>) {
        let (mut at, mut value) = (start, 0_u64);
        while let digit @ b'0'..=b'9' = self.byte(at) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        (at, u32::try_from(value).ok().filter(|_| at - start < 19))
    }

    #[inline(always)]
    fn finish(&mut self, kind: Kind, start: usize, end: usize, number: u32) -> Token {
        self.position = end;
        Token { kind, span: Span::new(start, end), number }
    }

    /// Finishes a token that is a label if a colon follows, and otherwise is of `kind`.
    #[inline(always)]
    fn label_or(&mut self, kind: Kind, start: usize, end: usize, number: u32) -> Token {
        if self.byte(end) != b':' {
            return self.finish(kind, start, end, number);
        }
        self.position = end + 1;
        let kind = if kind == Kind::Number { Kind::NumberedLabel } else { Kind::Label };
        Token { kind, span: Span::new(start, end), number }
    }

    /// Reads the next token.
    pub fn token(&mut self) -> Token {
        self.common_token().unwrap_or_else(|| self.rare_token())
    }

    /// Reads the next token, unless that takes a search or a second look. It calls nothing, so a
    /// caller that inlines it saves no registers.
    #[inline(always)]
    pub fn common_token(&mut self) -> Option<Token> {
        let mut at = self.position + usize::from(self.byte(self.position) == b' ');
        loop {
            let kind = match self.byte(at) {
                b' ' | b'\n' | b'\t' | b'\r' => {
                    at += 1;
                    continue;
                }
                b'i' if self.byte(at + 1).is_ascii_digit() => return Some(self.int_type(at)),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    return Some(self.label_or(Kind::Word, at, self.name_end(at + 1), 0));
                }
                b'0'..=b'9' => return self.number(at),
                b'%' => return self.name(at, Kind::Local, Kind::NumberedLocal),
                b'@' => return self.name(at, Kind::Global, Kind::NumberedGlobal),
                b'!' if is_name_byte(self.byte(at + 1)) => {
                    return self.name(at, Kind::MetadataName, Kind::MetadataNumber);
                }
                b'#' => return self.name(at, Kind::Record, Kind::AttributeGroup),
                b',' => Kind::Comma,
                b'=' => Kind::Equal,
                b'(' => Kind::LeftParen,
                b')' => Kind::RightParen,
                b'[' => Kind::LeftBracket,
                b']' => Kind::RightBracket,
                b'{' => Kind::LeftBrace,
                b'}' => Kind::RightBrace,
                b'<' => Kind::Less,
                b'>' => Kind::Greater,
                b'!' => Kind::Bang,
                b'*' => Kind::Star,
                b'|' => Kind::Bar,
                b':' => Kind::Colon,
                _ => return None,
            };
            return Some(self.finish(kind, at, at + 1, 0));
        }
    }

    /// Reads the next token, where [`common_token`](Self::common_token) would not.
    #[inline(never)]
    pub fn rare_token(&mut self) -> Token {
        loop {
            let at = self.skip(self.position, |byte| matches!(byte, b' ' | b'\n' | b'\t' | b'\r'));
            let rest = &self.bytes[at..];
            self.position = match rest {
                [] => return self.finish(Kind::End, at, at, 0),
                [b';', ..] => at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', ..] if let Some(end) = self.block_comment(at) => end,
                _ => return self.rare(at),
            };
            if let Some(token) = self.common_token() {
                return token;
            }
        }
    }

    #[cold]
    fn block_comment(&self, start: usize) -> Option<usize> {
        Some(start + 4 + memchr::memmem::find(self.bytes[start..].strip_prefix(b"/*")?, b"*/")?)
    }

    #[inline(always)]
    fn int_type(&mut self, start: usize) -> Token {
        match self.digits(start + 1) {
            (end, Some(bits)) if !is_name_byte(self.byte(end)) => {
                self.label_or(Kind::IntType, start, end, bits)
            }
            (end, _) => self.label_or(Kind::Word, start, self.name_end(end), 0),
        }
    }

    #[inline(always)]
    fn number(&mut self, start: usize) -> Option<Token> {
        match self.digits(start) {
            (end, Some(value)) if !is_name_byte(self.byte(end)) => {
                Some(self.label_or(Kind::Number, start, end, value))
            }
            _ => None,
        }
    }

    /// Reads the number or the name without quotes that follows the sigil at `sigil`.
    #[inline(always)]
    fn name(&mut self, sigil: usize, named: Kind, numbered: Kind) -> Option<Token> {
        let start = sigil + 1;
        if self.byte(start).is_ascii_digit() {
            let (end, number) = self.digits(start);
            return Some(self.finish(numbered, start, end, number?));
        }
        let end = self.name_end(start);
        (end > start).then(|| self.finish(named, start, end, 0))
    }

    /// The same, or a name in quotes.
    fn any_name(&mut self, sigil: usize, named: Kind, numbered: Kind) -> Token {
        let start = sigil + 1;
        match self.byte(start) {
            b'"' if let Some(end) = self.string_end(start) => self.finish(named, start, end, 0),
            _ if let Some(token) = self.name(sigil, named, numbered) => token,
            _ => self.finish(Kind::Invalid, sigil, start, 0),
        }
    }

    fn string_end(&self, quote: usize) -> Option<usize> {
        Some(quote + 2 + memchr::memchr(b'"', &self.bytes[quote + 1..])?)
    }

    /// Reads strings, unusual numbers, names and labels, and whatever is no token.
    fn rare(&mut self, start: usize) -> Token {
        let word_end = self.name_end(start);
        let word = &self.bytes[start..word_end];
        let unsigned = start + usize::from(matches!(self.byte(start), b'-' | b'+'));
        let digits_end = self.digits(unsigned).0;
        let (kind, end) = match self.byte(start) {
            b'"' if let Some(end) = self.string_end(start) => {
                return self.label_or(Kind::String, start, end, 0);
            }
            b'%' => return self.any_name(start, Kind::Local, Kind::NumberedLocal),
            b'@' => return self.any_name(start, Kind::Global, Kind::NumberedGlobal),
            b'^' => return self.any_name(start, Kind::Invalid, Kind::SummaryEntry),
            _ if !word.is_empty() && self.byte(word_end) == b':' => {
                return self.label_or(Kind::Word, start, word_end, 0);
            }
            b'$' => return self.any_name(start, Kind::Comdat, Kind::Invalid),
            _ if word == b"..." => (Kind::Ellipsis, word_end),
            _ if word.starts_with(b"0x") => (Kind::Float, word_end),
            _ if digits_end > unsigned && self.byte(digits_end) == b'.' => {
                (Kind::Float, self.skip(digits_end, |byte| is_name_byte(byte) || byte == b'+'))
            }
            _ if digits_end > unsigned && digits_end == word_end => (Kind::Integer, word_end),
            // Nothing can follow a token that is refused, so the search for an end is not repeated.
            _ => (Kind::Invalid, self.bytes.len()),
        };
        self.finish(kind, start, end, 0)
    }
}
