//! Classes and defs: their template arguments, superclasses and bodies.

use super::scope::ScopeKind;
use super::{Lexeme, Parser, Token};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::eval::{Argument, Draft, Entry, FieldRef};
use crate::tablegen::store::{
    Class, Decl, Loc, Op, Param, RecordData, RecordId, Signature, Sym, Ty, Val, Vals,
};
use smallvec::SmallVec;
use std::sync::Arc;

/// The class or def that is being read.
pub struct OpenRecord {
    pub draft: Draft,
    pub class: Option<OpenClass>,
}

pub struct OpenClass {
    id: RecordId,
    pub signature: Signature,
}

/// The template arguments in `Name<...>`, in the order written.
#[derive(Default)]
pub struct Arguments {
    pub list: SmallVec<Argument, 8>,
    /// How many of them were given by position.
    positional: usize,
}

/// Whether template arguments are converted to their declared types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Converted,
    /// As when a multiclass inherits from another. LLVM's own targets depend on it.
    AsWritten,
}

impl Parser<'_> {
    fn draft(&mut self) -> &mut Draft {
        &mut self.context.record.as_mut().expect("a record is open").draft
    }

    pub(super) fn def(&mut self, keyword: Loc) -> Result<()> {
        let loc = if self.next.token == Token::Identifier { self.next.loc } else { keyword };
        let written = self.qualified_record_name()?;
        let name = written.unwrap_or_else(|| self.engine.anonymous_name());
        let draft = Draft::new(name, written.is_none(), self.store().sources.site(loc));
        self.context.record = Some(OpenRecord { draft, class: None });
        self.scoped(ScopeKind::Record, &[], |parser| parser.record_body(name))?;
        let Some(OpenRecord { mut draft, .. }) = self.context.record.take() else { return Ok(()) };
        self.engine.seal(&mut draft);
        self.add(Entry::Def(draft))
    }

    /// The name of a `def` or `defm`. In a multiclass it follows `NAME`, unless it mentions that.
    pub(super) fn qualified_record_name(&mut self) -> Result<Option<Val>> {
        let loc = self.next.loc;
        let Some(name) = self.record_name()?.filter(|&name| name != Val::UNSET) else {
            return Ok(None);
        };
        if self.type_of(name)? != Ty::STRING {
            return Err(self.mismatch("a name", name).at(loc));
        }
        self.qualify(name).map(Some)
    }

    pub(super) fn qualify(&mut self, name: Val) -> Result<Val> {
        match self.context.multiclass.as_ref().map(|multiclass| multiclass.signature.name_variable)
        {
            Some(prefix) if !self.store().mentions(name, prefix) => {
                self.build(Op::StrConcat, Ty::STRING, &[prefix, name])
            }
            _ => Ok(name),
        }
    }

    pub(super) fn class(&mut self) -> Result<()> {
        let name = self.expect(Token::Identifier)?;
        let signature = self.empty_signature(name.name(), Op::ClassParam);
        let draft = Draft::new(name.value, false, self.store().sources.site(name.loc));
        let id = match self.store().classes.get(&name.name()).copied() {
            _ if self.context.type_aliases.contains_key(&name.name()) => {
                return Err(self.already_defined(name.name()).at(name.loc));
            }
            Some(id) => self.reopen_class(id, name)?,
            None => self.add_class(&draft, name.name(), signature.clone()),
        };
        let name_variable = signature.name_variable;
        let class = OpenClass { id, signature };
        self.context.record = Some(OpenRecord { draft, class: Some(class) });
        self.scoped(ScopeKind::Record, &[], |parser| {
            parser.params(name.name(), Op::ClassParam)?;
            parser.record_body(name_variable)
        })?;
        self.publish_class();
        self.context.record = None;
        Ok(())
    }

    fn add_class(&mut self, draft: &Draft, name: Sym, signature: Signature) -> RecordId {
        let (store, &Draft { site, ancestry, layout, .. }) = (self.store(), draft);
        let (values, class) = Default::default();
        let id = store.add_record(RecordData {
            name,
            is_anonymous: false,
            site,
            ancestry,
            layout,
            values,
            class,
        });
        let ty = store.record_type(&[id]);
        store[id].class = Some(Arc::new(Class { ty, signature, checks: Vec::new() }));
        store.classes.insert(name, id);
        id
    }

    /// Checks that the class has only been declared, as in `class Name;`.
    fn reopen_class(&self, id: RecordId, name: Lexeme) -> Result<RecordId> {
        let store = &self.engine.store;
        let has_parents = !store.ancestry(store[id].ancestry).all.is_empty();
        if has_parents
            || !store[id].values.is_empty()
            || !store.class(id).signature.params.is_empty()
        {
            let earlier = store.sources.chain(store[id].site)[0].loc;
            return Err(self
                .already_defined(name.name())
                .at(name.loc)
                .note(earlier, "first defined here"));
        }
        Ok(id)
    }

    /// Copies the open class, as far as it has been read, into the store. A class that
    /// instantiates itself, or reads fields from values of its own type, needs that before its end.
    pub(super) fn publish_class(&mut self) {
        let Some(OpenRecord { draft, class: Some(class) }) = &mut self.context.record else {
            return;
        };
        self.engine.seal(draft);
        let ty = self.engine.store.class(class.id).ty;
        let record = &mut self.engine.store[class.id];
        (record.site, record.ancestry, record.layout) = (draft.site, draft.ancestry, draft.layout);
        record.values = draft.values.as_slice().into();
        record.class = Some(Arc::new(Class {
            ty,
            signature: class.signature.clone(),
            checks: draft.checks.clone(),
        }));
    }

    pub(super) fn class_named(&self, name: Lexeme) -> Result<RecordId> {
        let Some(&id) = self.engine.store.classes.get(&name.name()) else {
            let is_multiclass = self.context.multiclasses.contains_key(&name.name());
            let advice = if is_multiclass { "; a multiclass needs 'defm'" } else { "" };
            let message = format!("there is no class called '{}'{advice}", self.text(name.name()));
            return Err(Error::new(message).at(name.loc));
        };
        Ok(id)
    }

    /// The name of a template argument, as in `Class:name` or `Multiclass::name`.
    fn qualified_param(&mut self, owner: Sym, kind: Op, name: Sym) -> Sym {
        let separator = if kind == Op::ClassParam { ":" } else { "::" };
        let text = [self.text(owner), separator, self.text(name)].concat();
        self.store().strings.intern(&text)
    }

    pub(super) fn empty_signature(&mut self, owner: Sym, kind: Op) -> Signature {
        let name = self.qualified_param(owner, kind, Sym::NAME);
        Signature {
            params: Vec::new(),
            name_variable: self.store().variable(kind, name, Ty::STRING),
        }
    }

    /// The template arguments, so far, of the open class or else the open multiclass.
    fn open_params(&mut self) -> &mut Vec<Param> {
        let class = self.context.record.as_mut().and_then(|record| record.class.as_mut());
        let multiclass =
            self.context.multiclass.as_mut().map(|multiclass| &mut multiclass.signature);
        &mut class.map(|class| &mut class.signature).or(multiclass).expect("one is open").params
    }

    /// `<int size, string name = "x">`, if it follows.
    pub(super) fn params(&mut self, owner: Sym, kind: Op) -> Result<()> {
        if self.accept(Token::Less)? {
            self.commas(|parser| parser.param(owner, kind))?;
            self.expect(Token::Greater)?;
        }
        Ok(())
    }

    fn param(&mut self, owner: Sym, kind: Op) -> Result<()> {
        let (Decl { name, ty, .. }, loc) = self.declaration()?;
        if self.open_params().iter().any(|param| param.name == name) {
            return Err(self.already_defined(name).at(loc));
        }
        let qualified = self.qualified_param(owner, kind, name);
        let (value_loc, default) = self.initial_value(ty)?.unwrap_or((loc, Val::UNSET));
        let default =
            self.engine.fit(default, Decl::plain(name, ty)).map_err(|error| error.at(value_loc))?;
        let (variable, is_required) =
            (self.store().variable(kind, qualified, ty), !self.store().is_complete(default));
        self.open_params().push(Param { name, qualified, variable, ty, default, is_required, loc });
        Ok(())
    }

    /// The type and name of a field or template argument.
    fn declaration(&mut self) -> Result<(Decl, Loc)> {
        let has_field_keyword = self.accept(Token::Field)?;
        let (ty, name) = (self.parse_type()?, self.expect(Token::Identifier)?);
        if name.name() == Sym::NAME {
            return Err(Error::new("'NAME' is reserved").at(name.loc));
        }
        Ok((Decl { name: name.name(), ty, has_field_keyword }, name.loc))
    }

    /// `= value`, if it follows.
    fn initial_value(&mut self, ty: Ty) -> Result<Option<(Loc, Val)>> {
        if self.accept(Token::Equals)? {
            Ok(Some((self.next.loc, self.value(Some(ty))?)))
        } else {
            Ok(None)
        }
    }

    /// `<1, size = 4>`, if it follows the name at `loc`.
    pub(super) fn arguments(
        &mut self,
        signature: &Signature,
        loc: Loc,
        passing: Passing,
    ) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        if self.accept(Token::Less)? && !self.accept(Token::Greater)? {
            self.commas(|parser| {
                parser.nested(|parser| parser.argument(signature, passing, &mut arguments))
            })?;
            self.expect(Token::Greater)?;
        }
        for (index, param) in signature.params.iter().enumerate().skip(arguments.positional) {
            if param.is_required && arguments.list.iter().all(|argument| argument.0 != index) {
                let message =
                    format!("the template argument '{}' needs a value", self.text(param.qualified));
                return Err(Error::new(message).at(loc).note(param.loc, "it is declared here"));
            }
        }
        Ok(arguments)
    }

    fn argument(
        &mut self,
        signature: &Signature,
        passing: Passing,
        arguments: &mut Arguments,
    ) -> Result<()> {
        let (params, mut index) = (&signature.params, arguments.list.len());
        let Some(param) = params.get(index) else {
            bail!("too many template arguments: there is room for {index}");
        };
        let mut value = self.value(Some(param.ty))?;
        if self.accept(Token::Equals)? {
            let Some(named) = params.iter().position(|param| Val::string(param.name) == value)
            else {
                bail!("there is no template argument called {}", self.store().brief(value));
            };
            index = named;
            if arguments.list.iter().any(|argument| argument.0 == index) {
                bail!(
                    "the template argument '{}' is given twice",
                    self.text(params[index].qualified)
                );
            }
            value = self.value(Some(params[index].ty))?;
            if value == Val::UNSET {
                bail!("an argument given by name cannot be '?'");
            }
        } else if arguments.positional == index {
            arguments.positional += 1;
        } else {
            bail!("an argument given by position cannot follow one given by name");
        }
        if passing == Passing::Converted {
            let Param { qualified, ty, .. } = params[index];
            value = self.store().coerce(value, ty).ok_or_else(|| {
                let (name, ty) = (self.text(qualified), self.engine.store.show_type(ty));
                self.mismatch(&format!("a value of type '{ty}' for '{name}'"), value)
            })?;
        }
        arguments.list.push((index, value));
        Ok(())
    }

    /// `Class<...>` as a value.
    pub(super) fn class_call(&mut self, name: Lexeme) -> Result<Val> {
        let id = self.class_named(name)?;
        if self
            .context
            .record
            .as_ref()
            .and_then(|record| record.class.as_ref())
            .is_some_and(|open| open.id == id)
        {
            self.publish_class();
        }
        let class = self.store().class(id).clone();
        let arguments = self.arguments(&class.signature, name.loc, Passing::Converted)?;
        let mut operands = Vals::new();
        for (position, (index, value)) in arguments.list.into_iter().enumerate() {
            let by_name = Val::string(class.signature.params[index].qualified);
            operands.extend([
                if position < arguments.positional {
                    self.store().int(index as i64)
                } else {
                    by_name
                },
                value,
            ]);
        }
        self.engine.call(class.ty, &operands, |_| name.loc)
    }

    /// `Class` or `Class<...>` in a list of superclasses.
    pub(super) fn superclass(&mut self) -> Result<(RecordId, Arguments, Loc)> {
        let name = self.expect(Token::Identifier)?;
        let id = self.class_named(name)?;
        let class = self.store().class(id).clone();
        Ok((id, self.arguments(&class.signature, name.loc, Passing::Converted)?, name.loc))
    }

    /// The superclasses and body of the open record, which they know as `name`.
    fn record_body(&mut self, name: Val) -> Result<()> {
        if self.accept(Token::Colon)? {
            self.commas(|parser| parser.inherit(name))?;
        }
        if let Some(record) = &mut self.context.record {
            super::statements::apply_lets(self.engine, &self.context.lets, &mut record.draft)?;
        }
        if !self.accept(Token::Semicolon)? {
            if !self.accept(Token::LeftBrace)? {
                return Err(self.expected("'{' or ';'"));
            }
            while !self.accept(Token::RightBrace)? {
                self.nested(Self::body_item)?;
            }
        }
        Ok(())
    }

    fn inherit(&mut self, name: Val) -> Result<()> {
        let (parent, arguments, loc) = self.superclass()?;
        let Some(OpenRecord { draft, class }) = &mut self.context.record else { return Ok(()) };
        if class
            .as_ref()
            .is_some_and(|class| class.id == parent || self.engine.store.inherits(parent, class.id))
        {
            return Err(Error::new("a class cannot inherit from itself").at(loc));
        }
        self.engine.inherit(draft, name, parent, &arguments.list, loc)?;
        if let Some(class) = class {
            self.engine.store[class.id].ancestry = draft.ancestry;
        }
        Ok(())
    }

    fn body_item(&mut self) -> Result<()> {
        match self.next.token {
            Token::Assert | Token::Dump => {
                let keyword = self.take()?;
                let check = self.check(keyword)?;
                self.draft().checks.push(check);
                Ok(())
            }
            Token::Defvar => self.take().and_then(|_| self.defvar()),
            Token::Let => self.take().and_then(|_| self.body_let()),
            _ => self.field_declaration(),
        }
    }

    fn field_declaration(&mut self) -> Result<()> {
        let (decl, loc) = self.declaration()?;
        if self.is_variable_here(decl.name) {
            return Err(self.already_defined(decl.name).at(loc));
        }
        if let Some(record) = &mut self.context.record {
            self.engine.declare(&mut record.draft, decl).map_err(|error| error.at(loc))?;
        }
        if let Some((loc, value)) = self.initial_value(decl.ty)? {
            self.assign(&FieldRef { name: decl.name, bits: Vec::new() }, value)
                .map_err(|error| error.at(loc))?;
        }
        self.expect(Token::Semicolon).map(drop)
    }

    fn body_let(&mut self) -> Result<()> {
        let (field, loc) = self.field_ref(Token::LeftBrace, Token::RightBrace)?;
        let value = self.value(self.field_type(field.name))?;
        self.assign(&field, value).map_err(|error| error.at(loc))?;
        self.expect(Token::Semicolon).map(drop)
    }

    fn assign(&mut self, field: &FieldRef, value: Val) -> Result<()> {
        let Some(record) = &mut self.context.record else { return Ok(()) };
        self.engine.assign(&mut record.draft, field, value)
    }

    /// `name =`, or the like with a range of bits between `open` and `close`.
    pub(super) fn field_ref(&mut self, open: Token, close: Token) -> Result<(FieldRef, Loc)> {
        let name = self.expect(Token::Identifier)?;
        let bits = if self.accept(open)? { self.bit_positions(close)? } else { Vec::new() };
        let mut sorted = bits.clone();
        sorted.sort_unstable();
        if let Some([twice, _]) = sorted.array_windows().find(|[one, next]| one == next) {
            return Err(Error::new(format!("bit {twice} is assigned twice")).at(name.loc));
        }
        self.expect(Token::Equals)?;
        Ok((FieldRef { name: name.name(), bits }, name.loc))
    }
}
