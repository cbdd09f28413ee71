//! Statements, other than `class` and `def`.

use super::records::Passing;
use super::scope::ScopeKind;
use super::{Assignment, Lexeme, Parser, Token};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::eval::{Defset, Draft, Engine, Entry, Loop, Multiclass, Usage};
use crate::tablegen::store::{Check, Loc, Op, Ty, Val, Vals};
use std::rc::Rc;

/// Applies the enclosing `let` statements to a record.
pub fn apply_lets(engine: &mut Engine, lets: &[Assignment], draft: &mut Draft) -> Result<()> {
    lets.iter().try_for_each(|Assignment { loc, field, value }| {
        let result = engine.assign(draft, field, *value);
        result.map_err(|error| error.at(*loc).within(draft.site, &engine.store.sources))
    })
}

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Result<()> {
        let (in_multiclass, in_loop) =
            (self.context.multiclass.is_some(), !self.context.loops.is_empty());
        let parse: fn(&mut Self, Lexeme) -> Result<()> = match self.next.token {
            Token::Class | Token::Multiclass | Token::Defset if in_multiclass => {
                return Err(self.expected("a statement that may be in a multiclass"));
            }
            Token::Class | Token::Multiclass if in_loop => {
                return Err(self.expected("a statement that may be in a 'foreach' or 'if'"));
            }
            Token::Assert | Token::Dump => |parser, keyword| {
                parser.check(keyword).and_then(|check| parser.add(Entry::Check(check)))
            },
            Token::Class => |parser, _| parser.class(),
            Token::Def => |parser, keyword| parser.def(keyword.loc),
            Token::Defm => |parser, _| parser.defm(),
            Token::Defset => |parser, _| parser.defset(),
            Token::Deftype => |parser, _| parser.deftype(),
            Token::Defvar => |parser, _| parser.defvar(),
            Token::Foreach => |parser, keyword| parser.foreach(keyword.loc),
            Token::If => |parser, keyword| parser.conditional(keyword.loc),
            Token::Let => |parser, _| parser.let_statement(),
            Token::Multiclass => |parser, _| parser.multiclass(),
            _ => return Err(self.expected("a statement")),
        };
        self.nested(|parser| parser.take().and_then(|keyword| parse(parser, keyword)))
    }

    /// Puts an entry into the enclosing loop or multiclass, or else into effect.
    pub(super) fn add(&mut self, entry: Entry) -> Result<()> {
        match (self.context.loops.last_mut(), &mut self.context.multiclass) {
            (Some(body), _) => body.push(entry),
            (None, Some(multiclass)) => self.engine.defer(entry, &mut multiclass.body)?,
            (None, None) => self.engine.execute(entry)?,
        }
        Ok(())
    }

    /// `{ statements }`.
    fn block(&mut self) -> Result<()> {
        let open = self.expect(Token::LeftBrace)?.loc;
        while self.next.token != Token::RightBrace {
            if self.next.token == Token::End {
                return Err(self.expected("'}'").note(open, "to match this '{'"));
            }
            self.statement()?;
        }
        self.take().map(drop)
    }

    /// A block or a single statement.
    fn body(&mut self) -> Result<()> {
        if self.next.token == Token::LeftBrace { self.block() } else { self.statement() }
    }

    /// What follows `assert` or `dump`.
    pub(super) fn check(&mut self, keyword: Lexeme) -> Result<Check> {
        let (loc, first) = (self.next.loc, self.value(None)?);
        let check = if keyword.token == Token::Assert {
            self.expect(Token::Comma)?;
            Check { loc, condition: Some(first), message: self.value(None)? }
        } else {
            let message = if first.as_def().is_some() {
                self.build(Op::Repr, Ty::STRING, &[first])?
            } else {
                first
            };
            Check { loc: keyword.loc, condition: None, message }
        };
        self.expect(Token::Semicolon).map(|_| check)
    }

    pub(super) fn defvar(&mut self) -> Result<()> {
        let name = self.expect(Token::Identifier)?;
        self.expect(Token::Equals)?;
        let value = self.value(None)?;
        self.declare_variable(name.name(), value).map_err(|error| error.at(name.loc))?;
        self.expect(Token::Semicolon).map(drop)
    }

    fn deftype(&mut self) -> Result<()> {
        let name = self.expect(Token::Identifier)?;
        self.expect(Token::Equals)?;
        let (loc, ty) = (self.next.loc, self.parse_type()?);
        if ty.is_record() {
            return Err(Error::new("a class cannot be given another name").at(loc));
        }
        let is_class = self.store().classes.contains_key(&name.name());
        if is_class || self.context.type_aliases.insert(name.name(), ty).is_some() {
            return Err(self.already_defined(name.name()).at(name.loc));
        }
        self.expect(Token::Semicolon).map(drop)
    }

    fn defset(&mut self) -> Result<()> {
        let loc = self.next.loc;
        let Some(element) = self.parse_type()?.element() else {
            return Err(Error::new("the type of a defset must be a list").at(loc));
        };
        let name = self.expect(Token::Identifier)?;
        self.expect(Token::Equals)?;
        self.engine.defsets.push(Defset { loc, element, defs: Vec::new() });
        self.block()?;
        let defs = self.engine.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        let list = self.store().list(element, &defs);
        self.declare_global(name.name(), list).map_err(|error| error.at(name.loc))
    }

    fn let_statement(&mut self) -> Result<()> {
        let outer = self.context.lets.len();
        self.commas(|parser| {
            let (field, loc) = parser.field_ref(Token::Less, Token::Greater)?;
            let value = parser.value(None)?;
            parser.context.lets.push(Assignment { loc, field, value });
            Ok(())
        })?;
        self.expect(Token::In)?;
        match self.next.token {
            Token::LeftBrace => self.scoped(ScopeKind::Block, &[], Self::block)?,
            _ => self.statement()?,
        }
        self.context.lets.truncate(outer);
        Ok(())
    }

    fn foreach(&mut self, loc: Loc) -> Result<()> {
        let name = self.expect(Token::Identifier)?.name();
        self.expect(Token::Equals)?;
        let (list, element) = self.nested(Self::foreach_list)?;
        self.expect(Token::In)?;
        let variable = self.loop_variable(name, element);
        self.scoped(ScopeKind::Block, &[variable], |parser| {
            parser.loop_body(loc, Some(variable), list)
        })
    }

    /// A list, `0...3` or `{0, 2...5}`; and the type of its elements.
    fn foreach_list(&mut self) -> Result<(Val, Ty)> {
        let mut numbers = Vec::new();
        if self.accept(Token::LeftBrace)? {
            numbers = self.ranges(Token::RightBrace)?;
        } else {
            let first = self.value(None)?;
            match self.store().type_of(first).and_then(Ty::element) {
                Some(element) => return Ok((first, element)),
                None => self.range_from(first, &mut numbers)?,
            }
        }
        let store = self.store();
        let elements: Vals = numbers.into_iter().map(|number| store.int(number as i64)).collect();
        Ok((store.list(Ty::INT, &elements), Ty::INT))
    }

    fn loop_body(&mut self, loc: Loc, variable: Option<Val>, list: Val) -> Result<()> {
        self.context.loops.push(Vec::new());
        self.scoped(ScopeKind::Block, &[], Self::body)?;
        let body = self.context.loops.pop().unwrap_or_default();
        self.add(Entry::Loop(Loop { loc, variable, list, body }))
    }

    fn conditional(&mut self, loc: Loc) -> Result<()> {
        let condition = self.value(None)?;
        self.expect(Token::Then)?;
        let (once, never) =
            (self.store().list(Ty::BIT, &[Val::bit(true)]), self.store().list(Ty::BIT, &[]));
        let list = self.build(Op::If, Ty::BIT.list(), &[condition, once, never])?;
        self.loop_body(loc, None, list)?;
        if self.accept(Token::Else)? {
            let list = self.build(Op::If, Ty::BIT.list(), &[condition, never, once])?;
            self.loop_body(loc, None, list)?;
        }
        Ok(())
    }

    fn multiclass(&mut self) -> Result<()> {
        let name = self.expect(Token::Identifier)?;
        if self.context.multiclasses.contains_key(&name.name()) {
            return Err(self.already_defined(name.name()).at(name.loc));
        }
        let signature = self.empty_signature(name.name(), Op::MulticlassParam);
        let name_variable = signature.name_variable;
        self.context.multiclass = Some(Multiclass { signature, body: Vec::new() });
        self.scoped(ScopeKind::Multiclass, &[], |parser| {
            parser.params(name.name(), Op::MulticlassParam)?;
            if parser.accept(Token::Colon)? {
                parser.commas(|parser| parser.inherit_multiclass(name_variable))?;
                if parser.accept(Token::Semicolon)? {
                    return Ok(());
                }
            }
            parser.multiclass_body()
        })?;
        let finished = self.context.multiclass.take();
        self.context
            .multiclasses
            .extend(finished.map(|multiclass| (name.name(), Rc::new(multiclass))));
        Ok(())
    }

    fn inherit_multiclass(&mut self, name: Val) -> Result<()> {
        let entries = self.multiclass_use(name, Usage::Inherited)?;
        if let Some(multiclass) = &mut self.context.multiclass {
            multiclass.body.extend(entries);
        }
        Ok(())
    }

    fn multiclass_body(&mut self) -> Result<()> {
        self.expect(Token::LeftBrace)?;
        loop {
            self.statement()?;
            if self.accept(Token::RightBrace)? {
                return Ok(());
            }
        }
    }

    /// The entries of `Multiclass<...>`, in which `NAME` is `name`.
    fn multiclass_use(&mut self, name: Val, usage: Usage) -> Result<Vec<Entry>> {
        self.nested(|parser| {
            let used = parser.expect(Token::Identifier)?;
            let Some(multiclass) = parser.context.multiclasses.get(&used.name()).cloned() else {
                bail!("there is no multiclass called '{}'", parser.text(used.name()));
            };
            let passing =
                if usage == Usage::Inherited { Passing::AsWritten } else { Passing::Converted };
            let arguments = parser.arguments(&multiclass.signature, used.loc, passing)?;

            parser.engine.expand_multiclass(&multiclass, name, &arguments.list, used.loc, usage)
        })
    }

    fn defm(&mut self) -> Result<()> {
        let name = match self.qualified_record_name()? {
            Some(name) => name,
            None => {
                let anonymous = self.engine.anonymous_name();
                self.qualify(anonymous)?
            }
        };
        self.expect(Token::Colon)?;
        let is_outermost = self.context.multiclass.is_none() && self.context.loops.is_empty();
        let usage = if is_outermost { Usage::Outermost } else { Usage::Nested };
        let mut entries = self.multiclass_use(name, usage)?;
        // Multiclasses come first, then classes for all their defs.
        let mut takes_classes = false;
        while self.accept(Token::Comma)? {
            takes_classes |= self.engine.store.classes.contains_key(&self.next.name());
            if takes_classes {
                let (class, arguments, loc) = self.superclass()?;
                let inherit = &mut |draft: &mut Draft| {
                    self.engine.inherit(draft, draft.name, class, &arguments.list, loc)
                };
                entries.iter_mut().try_for_each(|entry| entry.for_each_def(inherit))?;
            } else {
                entries.extend(self.multiclass_use(name, usage)?);
            }
        }
        for mut entry in entries {
            entry.for_each_def(&mut |draft| apply_lets(self.engine, &self.context.lets, draft))?;
            self.add(entry)?;
        }
        self.expect(Token::Semicolon).map(drop)
    }
}
