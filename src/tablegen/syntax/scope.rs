//! What names stand for.

use super::{Parser, Token};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::store::{Op, Signature, Sym, Ty, Val};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Block,
    /// The last operand of `!foreach`, `!filter` or `!foldl`.
    Operator,
    /// The open record: its fields, then its template arguments, follow the variables.
    Record,
    /// The open multiclass: its template arguments follow the variables.
    Multiclass,
}

pub struct Scope {
    kind: ScopeKind,
    variables: FxHashMap<Sym, Val>,
}

fn template_argument(signature: &Signature, name: Sym) -> Option<Val> {
    let param = signature.params.iter().find(|param| param.name == name);
    param.map(|param| param.variable).or((name == Sym::NAME).then_some(signature.name_variable))
}

impl Parser<'_> {
    /// Parses in a new scope, which starts with `variables`.
    pub(super) fn scoped<T>(
        &mut self,
        kind: ScopeKind,
        variables: &[Val],
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let named = |&variable: &Val| Some((self.engine.store.variable_name(variable)?, variable));
        let variables = variables.iter().filter_map(named).collect();
        self.context.scopes.push(Scope { kind, variables });
        let result = parse(self);
        self.context.scopes.pop();
        result
    }

    /// What `name` stands for in the enclosing scopes.
    pub(super) fn local(&mut self, name: Sym) -> Option<Val> {
        let context = &self.context;
        context.scopes.iter().rev().find_map(|scope| {
            scope.variables.get(&name).copied().or_else(|| match scope.kind {
                ScopeKind::Block | ScopeKind::Operator => None,
                ScopeKind::Record => {
                    let record = context.record.as_ref()?;
                    match self.engine.find_field(&record.draft, name) {
                        Some((_, decl)) => Some(self.engine.field_variable(decl)),
                        None => template_argument(&record.class.as_ref()?.signature, name),
                    }
                }
                ScopeKind::Multiclass => {
                    template_argument(&context.multiclass.as_ref()?.signature, name)
                }
            })
        })
    }

    /// The def, top-level `defvar` or `defset` called `name`.
    fn global(&self, name: Sym) -> Option<Val> {
        self.engine
            .store
            .def(name)
            .map(Val::def)
            .or_else(|| self.context.globals.get(&name).copied())
    }

    /// What `name` stands for, where it must stand for something.
    pub(super) fn lookup(&mut self, name: Sym) -> Result<Val> {
        if let Some(value) = self.local(name).or_else(|| self.global(name)) {
            return Ok(value);
        }
        match &self.context.record {
            // A def that names itself can be found only when it is finished.
            Some(record) if record.class.is_none() && record.draft.name == Val::string(name) => {
                let ty = self.engine.store.ancestry(record.draft.ancestry).ty;
                Ok(self.store().intern(Op::Cast, ty, &[Val::string(name)]))
            }
            _ => bail!("'{}' is not defined", self.text(name)),
        }
    }

    /// The type of a field of the open record.
    pub(super) fn field_type(&self, name: Sym) -> Option<Ty> {
        self.engine.find_field(&self.context.record.as_ref()?.draft, name).map(|(_, decl)| decl.ty)
    }

    /// Whether the innermost scope has a variable called `name`.
    pub(super) fn is_variable_here(&self, name: Sym) -> bool {
        self.context.scopes.last().is_some_and(|scope| scope.variables.contains_key(&name))
    }

    /// Takes the name of a variable of `!foreach`, `!filter` or `!foldl`.
    pub(super) fn operator_variable(&mut self) -> Result<Sym> {
        let lexeme = self.expect(Token::Identifier)?;
        let name = lexeme.name();
        let mut operators =
            self.context.scopes.iter().filter(|scope| scope.kind == ScopeKind::Operator);
        if self.field_type(name).is_some()
            || operators.any(|scope| scope.variables.contains_key(&name))
        {
            return Err(self.already_defined(name).at(lexeme.loc));
        }
        Ok(name)
    }

    /// Declares a variable in the innermost scope, or a global one if there is no scope.
    pub(super) fn declare_variable(&mut self, name: Sym, value: Val) -> Result<()> {
        if self.field_type(name).is_some() || self.is_variable_here(name) {
            return Err(self.already_defined(name));
        }
        match self.context.scopes.last_mut() {
            Some(scope) => _ = scope.variables.insert(name, value),
            None => self.declare_global(name, value)?,
        }
        Ok(())
    }

    pub(super) fn declare_global(&mut self, name: Sym, value: Val) -> Result<()> {
        if self.global(name).is_some() {
            return Err(self.already_defined(name));
        }
        self.context.globals.insert(name, value);
        Ok(())
    }

    #[cold]
    pub(super) fn already_defined(&self, name: Sym) -> Error {
        Error::new(format!("'{}' is already defined", self.text(name)))
    }
}
