//! One stream of tokens from a file and those that it includes.

use super::preprocessor::Cursor;
use super::token::Token;
use crate::diagnostic::Source;
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::store::{BitVals, Loc, Store, Sym, Val};
use crate::tablegen::{Evaluator, limits};
use logos::Logos;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{iter, mem};

/// A token, with its place and what it spells.
#[derive(Clone, Copy)]
pub struct Lexeme {
    pub token: Token,
    pub loc: Loc,
    pub len: u32,
    /// A literal's value, or a name as a string.
    pub value: Val,
}

impl Lexeme {
    pub fn name(self) -> Sym {
        self.value.as_text().unwrap_or(Sym::EMPTY)
    }
}

/// One reading of a file.
struct Frame {
    file: usize,
    cursor: Cursor,
    /// How many macros there were at the start. Reading it again with no more would never end.
    macros: usize,
}

pub struct Lexer<'a> {
    settings: &'a Evaluator,
    macros: FxHashSet<String>,
    current: Frame,
    includers: Vec<Frame>,
    /// The file that each name in an `include` led to.
    found: FxHashMap<Sym, usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(settings: &'a Evaluator, source: Source, store: &mut Store) -> Result<Self> {
        let macros: FxHashSet<_> = settings.macros.iter().cloned().collect();
        let current = Frame::open(store.sources.add(source), None, macros.len(), store)?;
        Ok(Self { settings, macros, current, includers: Vec::new(), found: FxHashMap::default() })
    }

    /// Reads the next token into `lexeme`, which is quicker than returning it.
    #[inline]
    pub fn advance(&mut self, lexeme: &mut Lexeme, store: &mut Store) -> Result<()> {
        loop {
            self.advance_in_file(lexeme, store)?;
            match lexeme.token {
                Token::Include => {
                    self.advance_in_file(lexeme, store)?;
                    self.include(*lexeme, store).map_err(|error| error.at(lexeme.loc))?;
                }
                Token::End => {
                    self.current.cursor.finish()?;
                    let Some(includer) = self.includers.pop() else { return Ok(()) };
                    self.current = includer;
                }
                _ => return Ok(()),
            }
        }
    }

    fn advance_in_file(&mut self, lexeme: &mut Lexeme, store: &mut Store) -> Result<()> {
        let cursor = &mut self.current.cursor;
        let text = store.sources.files()[self.current.file].text();
        let previous_end = cursor.offset;
        let (token, mut spelling) = loop {
            let mut lexer = Token::lexer(&text[cursor.offset..]);
            let token = lexer.next().unwrap_or(Ok(Token::End));
            cursor.offset += lexer.span().start;
            let starts_line =
                |at| previous_end == 0 || text[previous_end..at].contains(['\n', '\r']);
            match token {
                Ok(Token::CommentStart) => cursor.skip_comment(text)?,
                Ok(Token::Paste)
                    if starts_line(cursor.offset)
                        && cursor.directive(text, &mut self.macros)? => {}
                Ok(token) => break (token, lexer.slice()),
                Err(()) => return Err(unrecognised(&text[cursor.offset..]).at(cursor.loc())),
            }
        };
        let loc = cursor.loc();
        let placed = |error: Error| error.at(loc);
        if token == Token::CodeBlock {
            spelling = code_block(&text[cursor.offset..]).map_err(placed)?;
        }
        let len = spelling.len();
        cursor.offset += len;
        if token.is_after_llvm_17() {
            store.release.advance();
        }
        let strings = &mut store.strings;
        let value = match token {
            Token::Identifier => Val::string(strings.intern(spelling)),
            Token::VarName => Val::string(strings.intern(&spelling[1..])),
            Token::Quoted => {
                Val::string(strings.intern(&unescape(&spelling[1..len - 1]).map_err(placed)?))
            }
            Token::CodeBlock => {
                Val::text(strings.intern(&spelling[2..len - 2].replace("\r\n", "\n")), true)
            }
            Token::Integer => store.int(integer(spelling).map_err(placed)?),
            Token::Binary => {
                super::types::check_width(len - 2).map_err(placed)?;
                let bits: BitVals =
                    spelling[2..].bytes().rev().map(|digit| Val::bit(digit == b'1')).collect();
                store.bits(&bits)
            }
            _ => Val::UNSET,
        };
        *lexeme = Lexeme { token, loc, len: len as u32, value };
        Ok(())
    }

    #[cold]
    fn include(&mut self, name: Lexeme, store: &mut Store) -> Result<()> {
        if name.token != Token::Quoted {
            bail!("expected the name of a file, in quotes");
        }
        let file = match self.found.get(&name.name()) {
            Some(&file) => file,
            None => store.sources.add(self.read(&store.strings[name.name()])?),
        };
        self.found.insert(name.name(), file);
        let macros = self.macros.len();
        let repeats = |frame: &Frame| (frame.file, frame.macros) == (file, macros);
        if repeats(&self.current) || self.includers.iter().any(repeats) {
            bail!("'{}' includes itself without end", &store.strings[name.name()]);
        } else if self.includers.len() == limits::SYNTAX_DEPTH {
            bail!("over the limit of {} nested includes", limits::SYNTAX_DEPTH);
        }
        let frame = Frame::open(file, Some(name.loc), macros, store)?;
        self.includers.push(mem::replace(&mut self.current, frame));
        Ok(())
    }

    /// Looks among the files in memory, in the working directory, then in the include directories.
    fn read(&self, name: &str) -> Result<Source> {
        if let Some(source) = self.settings.files.iter().rfind(|source| source.name() == name) {
            return Ok(source.clone());
        }
        let directories = iter::once(Path::new(""))
            .chain(self.settings.include_dirs.iter().map(PathBuf::as_path));
        let Some(path) =
            directories.map(|directory| directory.join(name)).find(|path| path.is_file())
        else {
            bail!("cannot find '{name}' in the working directory or the include directories");
        };
        Source::read(&path).map_err(|diagnostic| {
            let error = diagnostic.error();
            Error::new(match &error.location {
                Some(at) => format!("{}:{}:{}: {}", at.file, at.line, at.column, error.text),
                None => error.text.clone(),
            })
        })
    }
}

impl Frame {
    fn open(
        file: usize,
        included_at: Option<Loc>,
        macros: usize,
        store: &mut Store,
    ) -> Result<Self> {
        let Some(start) = store.sources.include(file, included_at) else {
            bail!("over the limit of {} bytes of input", limits::TEXT_BYTES);
        };
        Ok(Self { file, cursor: Cursor::new(start), macros })
    }
}

fn unrecognised(rest: &str) -> Error {
    let mut chars = rest.chars();
    Error::new(match chars.next().unwrap_or_default() {
        '"' => "this string does not end on its line".into(),
        '!' => format!(
            "unknown operator '!{}'",
            String::from_iter(chars.take_while(char::is_ascii_alphabetic))
        ),
        '$' => "expected a name after '$'".into(),
        other => format!("unexpected character {other:?}"),
    })
}

/// The `[{ code }]` with which `rest` starts.
fn code_block(rest: &str) -> Result<&str> {
    // llvm-tblgen takes closing braces in pairs, so `}}]` does not end a block.
    let ends_block =
        |&at: &usize| rest[..at].bytes().rev().take_while(|&byte| byte == b'}').count() % 2 == 0;
    match memchr::memmem::find_iter(rest.as_bytes(), "}]").find(ends_block) {
        Some(at) => Ok(&rest[..at + 2]),
        None => bail!("this code block never ends"),
    }
}

fn unescape(text: &str) -> Result<Cow<'_, str>> {
    if !text.contains('\\') {
        return Ok(text.into());
    }
    let (mut chars, mut plain) = (text.chars(), String::with_capacity(text.len()));
    while let Some(next) = chars.next() {
        plain.push(match next {
            '\\' => match chars.next().unwrap_or_default() {
                'n' => '\n',
                't' => '\t',
                quoted @ ('\\' | '\'' | '"') => quoted,
                other => bail!("unknown escape '\\{other}' in this string"),
            },
            other => other,
        });
    }
    Ok(plain.into())
}

/// Numbers from 2^63 to 2^64 wrap round to negative ones.
fn integer(spelling: &str) -> Result<i64> {
    let value = match spelling.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
        None if spelling.starts_with('-') => spelling.parse(),
        None => spelling.parse().map(u64::cast_signed),
    };
    value.map_err(|_| Error::new("this number does not fit in 64 bits"))
}
