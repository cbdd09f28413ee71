//! Turning drafts into defs.

use super::draft::{Argument, Draft};
use super::resolve::Bindings;
use super::{Call, Engine, Stage};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::store::{Check, Loc, Needs, Op, RecordData, RecordId, Sym, Ty, Val};
use smallvec::SmallVec;

impl Engine {
    /// The next name of the form `anonymous_7`. It stays an expression until its def is finished,
    /// because a def written once in a loop or multiclass needs a new name for each copy.
    pub fn anonymous_name(&mut self) -> Val {
        let number = self.next_anonymous_number();
        let number = self.store.int(number);
        self.store.intern(Op::AnonymousName, Ty::STRING, &[number])
    }

    fn next_anonymous_number(&mut self) -> i64 {
        self.anonymous_names += 1;
        self.anonymous_names - 1
    }

    pub(super) fn spell_anonymous_name(&mut self, name: Val) -> Val {
        let number =
            self.store.operands(name, Op::AnonymousName).and_then(|o| self.store.as_int(o[0]));
        number.map_or(name, |number| Val::string(self.spell_anonymous_number(number)))
    }

    fn spell_anonymous_number(&mut self, number: i64) -> Sym {
        self.store.strings.intern(&format!("anonymous_{number}"))
    }

    /// The next anonymous name that no def has.
    fn unused_anonymous_name(&mut self) -> Val {
        loop {
            let number = self.next_anonymous_number();
            let name = self.spell_anonymous_number(number);
            if self.store.def(name).is_none() {
                return Val::string(name);
            }
        }
    }

    /// The value of `Class<...>`: a def, the same one for the same arguments, once they are known.
    pub fn call(
        &mut self,
        ty: Ty,
        operands: &[Val],
        loc: impl FnOnce(&Self) -> Loc,
    ) -> Result<Val> {
        let expression = self.store.intern(Op::Call, ty, operands);
        let loc = match self.calls.get(&expression) {
            Some(&Call { def: Some(def), .. }) => return Ok(Val::def(def)),
            Some(call) => call.loc,
            None => loc(self),
        };
        if self.store.needs(expression).meets(Needs::VARIABLES) {
            self.calls.insert(expression, Call { loc, def: None });
            return Ok(expression);
        }
        let class = self.store.classes_of(ty)[0];
        let def = self.nested(|engine| engine.instantiate(class, operands, loc));
        let def = def.map_err(|error| error.via(loc))?;
        self.calls.insert(expression, Call { loc, def: Some(def) });
        Ok(Val::def(def))
    }

    fn instantiate(&mut self, class: RecordId, operands: &[Val], loc: Loc) -> Result<RecordId> {
        let signature = &self.store.class(class).signature;
        let argument = |&[key, value]: &[Val; 2]| {
            let by_name = || signature.params.iter().position(|p| Val::string(p.qualified) == key);
            Some((self.store.as_int(key).map(|index| index as usize).or_else(by_name)?, value))
        };
        let arguments: SmallVec<Argument, 8> =
            operands.as_chunks().0.iter().filter_map(argument).collect();
        let bindings = self.bind_arguments(signature, &arguments);
        let mut draft =
            Draft::new(self.unused_anonymous_name(), true, self.store.sources.site(loc));
        let outer = self.finishing.take();
        self.absorb(&mut draft, class, bindings)?;
        let def = self.finish(draft)?;
        self.finishing = outer;
        Ok(def)
    }

    /// Adds the def that a `def` or `defm` describes.
    pub(super) fn define(&mut self, draft: Draft) -> Result<()> {
        if self.is_repeat(&draft)? {
            return Ok(());
        }
        let site = draft.site;
        let result = self.finish(draft).and_then(|def| {
            self.check_known(def)?;
            self.add_to_defsets(def)
        });
        result.map_err(|error| error.within(site, &self.store.sources))
    }

    /// Whether an anonymous `defm` in a loop has made this def already. All its turns share one
    /// `NAME`, and llvm-tblgen keeps the defs of the first.
    fn is_repeat(&mut self, draft: &Draft) -> Result<bool> {
        if self.store.operands(draft.name, Op::StrConcat).is_none() {
            return Ok(false);
        }
        let mut pass = self.substitution(Bindings::default(), Stage::Final);
        let name = self.resolve(draft.name, &mut pass)?;
        Ok(name.as_text().is_some_and(|name| self.store.def(name).is_some()))
    }

    /// Settles the name, evaluates the fields for the last time, and runs the checks.
    fn finish(&mut self, draft: Draft) -> Result<RecordId> {
        let Draft {
            name: written, is_anonymous, site, ancestry, layout, values, mut checks, ..
        } = draft;
        let mut name = self.spell_anonymous_name(written);
        if is_anonymous && name.as_text().and_then(|name| self.store.def(name)).is_some() {
            name = self.unused_anonymous_name();
        }
        let is_open =
            name.is_open() || !checks.is_empty() || values.iter().any(|val| val.is_open());
        let values = values.into();
        let record = RecordData {
            name: Sym::EMPTY,
            is_anonymous,
            site,
            ancestry,
            layout,
            values,
            class: None,
        };
        let def = self.store.add_record(record);
        if !is_open {
            self.name_def(def, name)?;
        } else {
            self.finishing = Some(def);
            let mut pass = self.final_pass(def, (written, name));
            name = self.resolve(name, &mut pass)?;
            self.name_def(def, name)?;
            for slot in 0..self.store[def].values.len() {
                let old = self.store[def].values[slot];
                let new = self.resolve(old, &mut pass)?;
                if new != old {
                    self.store[def].values[slot] =
                        self.fit(new, self.store.layout(layout).decls[slot])?;
                }
            }
            for check in &mut checks {
                *check = self.resolve_check(*check, &mut pass)?;
            }
            self.finishing = None;
        }
        checks.into_iter().try_for_each(|check| self.run_check(check))?;
        self.store.publish_def(def);
        self.store.check_limits()?;
        Ok(def)
    }

    fn name_def(&mut self, def: RecordId, name: Val) -> Result<()> {
        let store = &mut self.store;
        let Some(name) = name.as_text() else {
            bail!("the name of a def must be a known string, not {}", store.describe(name));
        };
        if let Some(earlier) = store.def(name) {
            let error = Error::new(format!("def '{}' already exists", &store.strings[name]));
            let error = error.within(store[def].site, &store.sources);
            let earlier = store.sources.chain(store[earlier].site);
            return Err(earlier
                .iter()
                .fold(error, |error, link| error.note(link.loc, "first defined here")));
        }
        store[def].name = name;
        Ok(())
    }

    /// Checks that no field is left an expression, unless it was declared with `field`.
    fn check_known(&self, def: RecordId) -> Result<()> {
        let store = &self.store;
        let record = &store[def];
        let is_known_bit = |&bit: &Val| match store.as_bit_of(bit) {
            Some((whole, _)) => {
                store.variable_name(whole).is_some_and(|name| store.field(def, name).is_some())
            }
            None => !bit.is_open() || store.variable_name(bit).is_some(),
        };
        for (slot, &val) in record.values.iter().enumerate().filter(|(_, val)| val.is_open()) {
            let decl = store.layout(record.layout).decls[slot];
            if !decl.has_field_keyword
                && !store.operands(val, Op::Bits).is_some_and(|bits| bits.iter().all(is_known_bit))
            {
                let (field, def) = (&store.strings[decl.name], store.name_of(def));
                bail!(
                    "the field '{field}' of '{def}' cannot be fully evaluated: {}",
                    store.brief(val)
                );
            }
        }
        Ok(())
    }

    fn add_to_defsets(&mut self, def: RecordId) -> Result<()> {
        let (store, def) = (&self.store, Val::def(def));
        for defset in &mut self.defsets {
            if !store.type_of(def).is_some_and(|ty| store.is_subtype(ty, defset.element)) {
                let (ty, def) = (store.show_type(defset.element), store.describe(def));
                let error = Error::new(format!("a defset of '{ty}' cannot hold {def}"));
                return Err(error.note(defset.loc, "the defset is declared here"));
            }
            defset.defs.push(def);
        }
        Ok(())
    }

    pub(super) fn run_check(&mut self, Check { loc, condition, message }: Check) -> Result<()> {
        let store = &self.store;
        let failure = match condition.map(|condition| (condition, store.to_int(condition))) {
            Some((_, Some(0))) => match store.as_str(message) {
                Some(message) => format!("assertion failed: {message}"),
                None => format!("assertion failed: {}", store.brief(message)),
            },
            Some((_, Some(_))) => return Ok(()),
            Some((condition, None)) => {
                format!(
                    "an assertion needs a known bit, bits or int, not {}",
                    store.describe(condition)
                )
            }
            None if let Some(text) = message.as_text() => {
                self.dumps.push((loc, text));
                return Ok(());
            }
            None => format!("dump needs a known string, not {}", store.describe(message)),
        };
        Err(Error::new(failure).at(loc))
    }
}
