//! Reading TableGen. There is no syntax tree: each construct is evaluated as it is parsed, because
//! what a name means, and the type of a value, depend on all that came before.

mod lexer;
mod operators;
mod preprocessor;
mod records;
mod scope;
mod statements;
mod token;
mod types;
mod values;

use super::error::{Error, Result, bail};
use super::eval::{Engine, Entry, FieldRef, Multiclass, Stage};
use super::store::{Loc, Op, Store, Sym, Ty, Val};
use super::{Evaluator, limits};
use crate::diagnostic::Source;
use lexer::{Lexeme, Lexer};
use records::OpenRecord;
use rustc_hash::FxHashMap;
use scope::Scope;

use std::rc::Rc;
use token::Token;

/// Evaluates `source` into `engine`.
pub fn parse(settings: &Evaluator, source: Source, engine: &mut Engine) -> Result<()> {
    let lexer = Lexer::new(settings, source, &mut engine.store)?;
    let next = Lexeme { token: Token::End, loc: Loc::default(), len: 0, value: Val::UNSET };
    let mut parser = Parser { lexer, next, engine, depth: 0, context: Context::default() };
    parser.take()?;
    while parser.next.token != Token::End {
        parser.statement()?;
    }
    Ok(())
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// The first token that has not been taken.
    next: Lexeme,
    engine: &'a mut Engine,
    depth: usize,
    context: Context,
}

/// What has been declared, and what is open.
#[derive(Default)]
struct Context {
    /// The top-level `defvar`s and the `defset`s.
    globals: FxHashMap<Sym, Val>,
    type_aliases: FxHashMap<Sym, Ty>,
    multiclasses: FxHashMap<Sym, Rc<Multiclass>>,
    scopes: Vec<Scope>,
    /// The assignments of the enclosing `let` statements, from the outside in.
    lets: Vec<Assignment>,
    /// The bodies, so far, of the enclosing `foreach` and `if` statements.
    loops: Vec<Vec<Entry>>,
    multiclass: Option<Multiclass>,
    record: Option<OpenRecord>,
}

struct Assignment {
    loc: Loc,
    field: FieldRef,
    value: Val,
}

impl Parser<'_> {
    fn store(&mut self) -> &mut Store {
        &mut self.engine.store
    }

    fn text(&self, sym: Sym) -> &str {
        &self.engine.store.strings[sym]
    }

    #[inline]
    fn take(&mut self) -> Result<Lexeme> {
        let taken = self.next;
        self.lexer.advance(&mut self.next, &mut self.engine.store)?;
        Ok(taken)
    }

    /// Takes the next token if it is `token`, and says whether it was.
    #[inline]
    fn accept(&mut self, token: Token) -> Result<bool> {
        let matches = self.next.token == token;
        if matches {
            self.take()?;
        }
        Ok(matches)
    }

    #[inline]
    fn expect(&mut self, token: Token) -> Result<Lexeme> {
        if self.next.token != token {
            return Err(self.expected(token.description()));
        }
        self.take()
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let sources = &self.engine.store.sources;
        let (file, offset) = sources.position(self.next.loc);
        let spelling = &sources.files()[file].text()[offset..][..self.next.len as usize];
        let message = match spelling.lines().next() {
            Some(spelling) => format!("expected {what}, found '{spelling:.40}'"),
            None => format!("expected {what}, found the end of the file"),
        };
        Error::new(message).at(self.next.loc)
    }

    /// Parses one or more items, with commas between them.
    fn commas(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        item(self)?;
        while self.accept(Token::Comma)? {
            item(self)?;
        }
        Ok(())
    }

    /// Parses a construct that may contain its like. Errors with no better place go to its start.
    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let loc = self.next.loc;
        if self.depth == limits::SYNTAX_DEPTH {
            return Err(
                Error::new(format!("over the limit of {} levels of nesting", self.depth)).at(loc)
            );
        }
        self.depth += 1;
        let result = parse(self).and_then(|parsed| self.store().check_limits().map(|()| parsed));
        self.depth -= 1;
        result.map_err(|error| error.at(loc))
    }

    fn build(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Result<Val> {
        let stage = if self.context.record.is_some() { Stage::Record } else { Stage::Statement };
        self.engine.build(op, ty, operands, stage)
    }

    /// The error for a value that is not `what` is needed.
    #[cold]
    fn mismatch(&self, what: &str, found: Val) -> Error {
        Error::new(format!("expected {what}, found {}", self.engine.store.describe(found)))
    }

    fn type_of(&self, val: Val) -> Result<Ty> {
        match self.engine.store.type_of(val) {
            Some(ty) => Ok(ty),
            None => bail!("'?' has no type, and one is needed here"),
        }
    }
}
