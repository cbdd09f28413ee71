//! The bodies of multiclasses and loops, and their expansion.

use super::draft::{Argument, Draft};
use super::resolve::Bindings;
use super::{Engine, Stage};
use crate::tablegen::error::{Error, Result};
use crate::tablegen::limits;
use crate::tablegen::store::{Check, Loc, Op, Signature, Val, Vals};

/// A statement that waits for template arguments or loop variables.
pub enum Entry {
    Def(Draft),
    Check(Check),
    Loop(Loop),
}

impl Entry {
    /// Calls `visit` on each def in this entry.
    pub fn for_each_def(&mut self, visit: &mut impl FnMut(&mut Draft) -> Result<()>) -> Result<()> {
        match self {
            Self::Def(draft) => visit(draft),
            Self::Check(_) => Ok(()),
            Self::Loop(Loop { body, .. }) => {
                body.iter_mut().try_for_each(|entry| entry.for_each_def(visit))
            }
        }
    }
}

/// A `foreach`, or a branch of an `if`, which loops over one element or none.
pub struct Loop {
    pub loc: Loc,
    pub variable: Option<Val>,
    pub list: Val,
    pub body: Vec<Entry>,
}

pub struct Multiclass {
    pub signature: Signature,
    pub body: Vec<Entry>,
}

/// How a multiclass is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// By a `defm` that is in no loop or multiclass.
    Outermost,
    /// By any other `defm`.
    Nested,
    /// As the parent of another multiclass.
    Inherited,
}

/// What holds throughout one expansion.
#[derive(Clone, Copy)]
struct Expansion {
    /// No more variables will be bound, so every loop must run now.
    is_last: bool,
    /// The `defm` that is being expanded.
    defm: Option<Loc>,
    /// Whether that `defm` is among the places that llvm-tblgen lists for the defs.
    is_listed: bool,
}

/// Where expanded entries go: into a list, or else into effect.
type Output<'a> = Option<&'a mut Vec<Entry>>;

impl Engine {
    /// Carries out a statement that is in no loop or multiclass.
    pub fn execute(&mut self, entry: Entry) -> Result<()> {
        match entry {
            Entry::Def(draft) => self.define(draft),
            Entry::Check(check) => self.run_check(check),
            Entry::Loop(body) => {
                let expansion = Expansion { is_last: true, defm: None, is_listed: false };
                self.expand_loop(&body, &Bindings::default(), expansion, None)
            }
        }
    }

    /// Adds a statement to the body of a multiclass, first running the loops whose lists are known.
    pub fn defer(&mut self, entry: Entry, body: &mut Vec<Entry>) -> Result<()> {
        match entry {
            Entry::Loop(inner) => {
                let expansion = Expansion { is_last: false, defm: None, is_listed: false };
                self.expand_loop(&inner, &Bindings::default(), expansion, Some(body))
            }
            entry => self.emit(entry, Some(body)),
        }
    }

    /// The entries of `multiclass` for one use of it at `loc`, in which `NAME` is `name`.
    pub fn expand_multiclass(
        &mut self,
        multiclass: &Multiclass,
        name: Val,
        arguments: &[Argument],
        loc: Loc,
        usage: Usage,
    ) -> Result<Vec<Entry>> {
        let mut bindings = self.bind_arguments(&multiclass.signature, arguments);
        self.bind(&mut bindings, multiclass.signature.name_variable, name);
        let mut entries = Vec::with_capacity(multiclass.body.len());
        let expansion = Expansion {
            is_last: usage == Usage::Outermost,
            defm: Some(loc),
            is_listed: usage != Usage::Inherited,
        };
        let result = self.expand(&multiclass.body, &bindings, expansion, Some(&mut entries));
        result.map(|()| entries).map_err(|error| error.via(loc))
    }

    fn emit(&mut self, entry: Entry, output: Output<'_>) -> Result<()> {
        let Some(entries) = output else { return self.execute(entry) };
        self.deferred += 1;
        if self.deferred > limits::RECORDS {
            self.store.exceed(limits::RECORDS, "defs in multiclasses and loops");
        }
        entries.push(entry);
        self.store.check_limits()
    }

    fn expand(
        &mut self,
        entries: &[Entry],
        bindings: &Bindings,
        expansion: Expansion,
        mut output: Output<'_>,
    ) -> Result<()> {
        let mut pass = self.substitution(bindings.clone(), Stage::Record);
        for entry in entries {
            let output = output.as_deref_mut();
            let makes_defs = output.is_none();
            match entry {
                Entry::Loop(inner) => {
                    self.nested(|engine| engine.expand_loop(inner, bindings, expansion, output))?
                }
                Entry::Check(check) => {
                    let check = self.resolve_check(*check, &mut pass)?;
                    self.emit(Entry::Check(check), output)?;
                }
                Entry::Def(draft) => {
                    let mut draft = draft.clone();
                    if let Some(defm) = expansion.defm {
                        draft.site =
                            self.store.sources.instantiated(draft.site, defm, expansion.is_listed);
                    }
                    let result = self.substitute(&mut draft, &mut pass);
                    result.map_err(|error| error.within(draft.site, &self.store.sources))?;
                    self.emit(Entry::Def(draft), output)?;
                }
            }
            // Entries share one pass, and so its results, unless new defs appear between them.
            if makes_defs {
                pass = self.substitution(bindings.clone(), Stage::Record);
            }
        }
        self.store.check_limits()
    }

    fn expand_loop(
        &mut self,
        &Loop { loc, variable, list, ref body }: &Loop,
        bindings: &Bindings,
        expansion: Expansion,
        mut output: Output<'_>,
    ) -> Result<()> {
        let list = self.loop_list(list, bindings, expansion).map_err(|error| error.via(loc))?;
        if let Some(elements) = self.store.as_list(list) {
            for element in Vals::from(elements) {
                let mut bindings = bindings.clone();
                if let Some(variable) = variable {
                    self.bind(&mut bindings, variable, element);
                }
                let expansion = Expansion { is_listed: false, ..expansion };
                self.expand(body, &bindings, expansion, output.as_deref_mut())?;
            }
            Ok(())
        } else if expansion.is_last {
            let message = match self.store.operands(list, Op::If) {
                Some(&[condition, ..]) => {
                    format!("the condition {} is not known", self.store.brief(condition))
                }
                _ => format!("the list {} is not known", self.store.brief(list)),
            };
            Err(Error::new(message).at(loc))
        } else {
            let mut later = Loop { loc, variable, list, body: Vec::new() };
            self.expand(body, bindings, expansion, Some(&mut later.body))?;
            self.emit(Entry::Loop(later), output)
        }
    }

    fn loop_list(&mut self, list: Val, bindings: &Bindings, expansion: Expansion) -> Result<Val> {
        let mut pass = self.substitution(bindings.clone(), Stage::Statement);
        let list = self.resolve(list, &mut pass)?;
        if !expansion.is_last || self.store.as_list(list).is_some() {
            return Ok(list);
        }
        // It waits on defs that do not exist, as `if !exists<...>(...)` may.
        let mut pass = self.substitution(bindings.clone(), Stage::Final);
        self.resolve(list, &mut pass)
    }
}
