//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, and the comments around them.

use crate::tablegen::error::{Error, Result};
use crate::tablegen::store::Loc;
use rustc_hash::FxHashSet;

/// A position in one reading of a file.
pub struct Cursor {
    /// The place of the file's first byte.
    pub start: Loc,
    pub offset: usize,
    /// The `#ifdef`s and `#ifndef`s that have not ended.
    conditionals: Vec<Conditional>,
}

struct Conditional {
    loc: Loc,
    /// Whether the text of the present branch counts.
    is_live: bool,
    /// Whether the text around the conditional counts.
    outside_is_live: bool,
    has_else: bool,
}

#[derive(Clone, Copy)]
enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

/// The letters, digits and underscores with which `text` starts.
fn word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()]
}

impl Cursor {
    pub fn new(start: Loc) -> Self {
        Self { start, offset: 0, conditionals: Vec::new() }
    }

    pub fn loc(&self) -> Loc {
        self.start.plus(self.offset)
    }

    fn error(&self, message: &str) -> Error {
        Error::new(message).at(self.loc())
    }

    fn is_live(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.is_live)
    }

    /// Checks, at the end of the file, that every conditional has ended.
    pub fn finish(&self) -> Result<()> {
        match self.conditionals.last() {
            Some(open) => Err(Error::new("this conditional has no #endif").at(open.loc)),
            None => Ok(()),
        }
    }

    /// Moves past the `/* comment */` that starts here. Such comments nest.
    pub fn skip_comment(&mut self, text: &str) -> Result<()> {
        let (bytes, mut offset, mut depth) = (text.as_bytes(), self.offset, 0_usize);
        loop {
            let step = memchr::memchr2(b'/', b'*', &bytes[offset..]);
            offset += step.ok_or_else(|| self.error("this comment never ends"))?;
            match bytes[offset..] {
                [b'/', b'*', ..] => (depth, offset) = (depth + 1, offset + 2),
                [b'*', b'/', ..] => (depth, offset) = (depth - 1, offset + 2),
                _ => offset += 1,
            }
            if depth == 0 {
                self.offset = offset;
                return Ok(());
            }
        }
    }

    /// Moves past `blanks` and `/* comments */`.
    fn skip_blanks(&mut self, text: &str, blanks: &[char]) -> Result<()> {
        loop {
            self.offset = text.len() - text[self.offset..].trim_start_matches(blanks).len();
            if !text[self.offset..].starts_with("/*") {
                return Ok(());
            }
            self.skip_comment(text)?;
        }
    }

    /// If a directive starts here, obeys it, moves past whatever it disables, and says so.
    pub fn directive(&mut self, text: &str, macros: &mut FxHashSet<String>) -> Result<bool> {
        if !self.obey(text, macros)? {
            return Ok(false);
        }
        while !self.is_live() && self.offset < text.len() {
            let rest = &text.as_bytes()[self.offset..];
            self.offset += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            self.skip_blanks(text, &[' ', '\t', '\r', '\n'])?;
            self.obey(text, macros)?;
        }
        Ok(true)
    }

    fn obey(&mut self, text: &str, macros: &mut FxHashSet<String>) -> Result<bool> {
        let Some(rest) = text[self.offset..].strip_prefix('#') else { return Ok(false) };
        let (keyword, loc, is_live) = (word(rest), self.loc(), self.is_live());
        let directive = match keyword {
            "define" if is_live => Directive::Define,
            "ifdef" => Directive::Ifdef,
            "ifndef" => Directive::Ifndef,
            "else" => Directive::Else,
            "endif" => Directive::Endif,
            _ => return Ok(false),
        };
        if !matches!(
            rest.as_bytes()[keyword.len()..],
            [] | [b' ' | b'\t' | b'\r' | b'\n' | b'/', ..]
        ) {
            return Ok(false);
        }
        self.offset += 1 + keyword.len();
        let misplaced = |message| Err(Error::new(message).at(loc));
        match (directive, self.conditionals.last_mut()) {
            (Directive::Define, _) => _ = macros.insert(self.macro_name(text)?.into()),
            (Directive::Ifdef | Directive::Ifndef, _) => {
                let holds = macros.contains(self.macro_name(text)?)
                    == matches!(directive, Directive::Ifdef);
                let (is_live, outside_is_live) = (is_live && holds, is_live);
                self.conditionals.push(Conditional {
                    loc,
                    is_live,
                    outside_is_live,
                    has_else: false,
                });
            }
            (_, None) => return misplaced(format!("#{keyword} has no #ifdef or #ifndef")),
            (Directive::Else, Some(open)) if open.has_else => {
                return misplaced("this conditional already has an #else".into());
            }
            (Directive::Else, Some(open)) => {
                (open.is_live, open.has_else) = (open.outside_is_live && !open.is_live, true);
            }
            (Directive::Endif, _) => _ = self.conditionals.pop(),
        }
        self.skip_blanks(text, &[' ', '\t'])?;
        match text.as_bytes()[self.offset..] {
            [] | [b'\r' | b'\n', ..] | [b'/', b'/', ..] => Ok(true),
            _ => Err(self.error("only comments may follow a directive on its line")),
        }
    }

    fn macro_name<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        self.skip_blanks(text, &[' ', '\t'])?;
        let name = word(&text[self.offset..]);
        if !name.starts_with(|first: char| !first.is_ascii_digit()) {
            return Err(self.error("expected the name of a macro"));
        }
        self.offset += name.len();
        Ok(name)
    }
}
