//! Records under construction: declaring fields, assigning them and inheriting them.

use super::resolve::{Bindings, Pass};
use super::{Engine, Stage};
use crate::tablegen::error::{Error, Result, bail};
use crate::tablegen::store::{
    AncestryId, BitVals, Check, Decl, Layout, LayoutId, Loc, Op, RecordId, Signature, Site, Sym,
    Ty, Val,
};

/// A class or def that is being read, or a def that waits in a multiclass or loop.
#[derive(Clone)]
pub struct Draft {
    pub name: Val,
    pub is_anonymous: bool,
    pub site: Site,
    pub ancestry: AncestryId,
    pub layout: LayoutId,
    /// Fields that follow those of the layout, until [`Engine::seal`] makes them part of it.
    declared: Option<Box<Layout>>,
    pub values: Vec<Val>,
    pub checks: Vec<Check>,
}

impl Draft {
    pub fn new(name: Val, is_anonymous: bool, site: Site) -> Self {
        let (ancestry, layout, declared, values, checks) = Default::default();
        Self { name, is_anonymous, site, ancestry, layout, declared, values, checks }
    }
}

/// The left side of an assignment.
pub struct FieldRef {
    pub name: Sym,
    /// Which bits are assigned, least significant first. Empty for the whole field.
    pub bits: Vec<usize>,
}

/// A template argument: which one it is, and its value.
pub type Argument = (usize, Val);

impl Engine {
    /// The slot and declaration of a field.
    #[inline]
    pub fn find_field(&self, draft: &Draft, name: Sym) -> Option<(usize, Decl)> {
        let layout = self.store.layout(draft.layout);
        let within =
            |part: &Layout, base| part.slot(name).map(|slot| (base + slot, part.decls[slot]));
        within(layout, 0).or_else(|| within(draft.declared.as_ref()?, layout.decls.len()))
    }

    /// An expression that reads a field of the record that it is in.
    pub fn field_variable(&mut self, decl: Decl) -> Val {
        self.field_variables.insert(decl.name);
        self.store.variable(Op::FieldVar, decl.name, decl.ty)
    }

    /// Adds a field with no value. If there is one of that name, it keeps its type.
    pub fn declare(&mut self, draft: &mut Draft, decl: Decl) -> Result<()> {
        let unset = self.fit(Val::UNSET, decl)?;
        match self.find_field(draft, decl.name) {
            Some((slot, old)) => draft.values[slot] = self.fit(unset, old)?,
            None => {
                draft.declared.get_or_insert_default().push(decl);
                draft.values.push(unset);
            }
        }
        Ok(())
    }

    /// Moves the newly declared fields into the draft's layout.
    pub fn seal(&mut self, draft: &mut Draft) {
        if let Some(declared) = draft.declared.take() {
            draft.layout = self.store.extend_layout(draft.layout, declared.decls);
            draft.values.shrink_to_fit();
        }
    }

    /// Converts `val` to the type of a field.
    #[inline]
    pub fn fit(&mut self, val: Val, decl: Decl) -> Result<Val> {
        self.store.coerce_for_field(val, decl.ty).ok_or_else(|| {
            let store = &self.store;
            let (name, ty) = (&store.strings[decl.name], store.show_type(decl.ty));
            Error::new(format!(
                "'{name}' is of type '{ty}', and cannot hold {}",
                store.describe(val)
            ))
        })
    }

    /// Like [`Self::find_field`], for a field that must exist.
    fn expect_field(&self, draft: &Draft, name: Sym) -> Result<(usize, Decl)> {
        self.find_field(draft, name).ok_or_else(|| {
            let (record, name) = (self.store.brief_name(draft.name), &self.store.strings[name]);
            Error::new(format!("'{record}' has no field '{name}'"))
        })
    }

    pub fn assign(&mut self, draft: &mut Draft, field: &FieldRef, mut val: Val) -> Result<()> {
        let (slot, decl) = self.expect_field(draft, field.name)?;
        if !field.bits.is_empty() {
            val = self.splice(draft.values[slot], field, val)?;
        } else if self.store.variable_name(val) == Some(field.name) {
            bail!("'{}' is assigned to itself", &self.store.strings[field.name]);
        }
        draft.values[slot] = self.fit(val, decl)?;
        Ok(())
    }

    /// `old`, with the bits that `field` picks taken from `val`.
    fn splice(&mut self, old: Val, field: &FieldRef, val: Val) -> Result<Val> {
        let store = &mut self.store;
        let Some(mut bits) = store.as_bits(old).map(|bits| bits.iter().collect::<BitVals>()) else {
            bail!("'{}' is not of a bits type", &store.strings[field.name]);
        };
        let Some(val) = store.coerce(val, Ty::bits(field.bits.len())) else {
            bail!("{} bits cannot hold {}", field.bits.len(), store.describe(val));
        };
        for (index, &position) in field.bits.iter().enumerate() {
            let Some(bit) = bits.get_mut(position) else {
                bail!("'{}' has no bit {position}", &store.strings[field.name]);
            };
            *bit = store.bit_of(val, index);
        }
        Ok(store.bits(&bits))
    }

    /// Binds each template argument to the value given, or else to its default.
    pub(super) fn bind_arguments(&self, signature: &Signature, arguments: &[Argument]) -> Bindings {
        let mut bindings = Bindings::default();
        for (index, param) in signature.params.iter().enumerate() {
            let mut likely_first = arguments.get(index).into_iter().chain(arguments);
            let given = likely_first.find(|argument| argument.0 == index);
            self.bind(&mut bindings, param.variable, given.map_or(param.default, |given| given.1));
        }
        bindings
    }

    /// Makes `class` a superclass of `draft`, which is called `name` inside that class.
    pub fn inherit(
        &mut self,
        draft: &mut Draft,
        name: Val,
        class: RecordId,
        arguments: &[Argument],
        loc: Loc,
    ) -> Result<()> {
        if self.store.ancestry(draft.ancestry).all.contains(&class) {
            return Err(Error::new(format!(
                "already a subclass of '{}'",
                self.store.name_of(class)
            ))
            .at(loc));
        }
        let signature = &self.store.class(class).signature;
        let mut bindings = self.bind_arguments(signature, arguments);
        self.bind(&mut bindings, signature.name_variable, name);
        self.absorb(draft, class, bindings).map_err(|error| error.via(loc))
    }

    /// Gives `draft` the fields and checks of `class`, under `bindings`.
    pub(super) fn absorb(
        &mut self,
        draft: &mut Draft,
        class: RecordId,
        bindings: Bindings,
    ) -> Result<()> {
        if draft.values.is_empty() {
            draft.layout = self.store[class].layout;
            draft.values = self.store[class].values.to_vec();
        } else if !self.store[class].values.is_empty() {
            self.merge_fields(draft, class)?;
        }
        draft.checks.extend_from_slice(&self.store.class(class).checks);
        draft.ancestry = self.store.extend_ancestry(draft.ancestry, class);
        let mut pass = self.substitution(bindings, Stage::Record);
        self.substitute(draft, &mut pass)
    }

    fn merge_fields(&mut self, draft: &mut Draft, class: RecordId) -> Result<()> {
        let inherited = self.store[class].layout;
        let merge = self.store.merge_layouts(draft.layout, inherited);
        draft.layout = merge.layout;
        draft
            .values
            .reserve_exact(self.store.layout(merge.layout).decls.len() - draft.values.len());
        for (index, &slot) in merge.slots.iter().enumerate() {
            let val = self.store[class].values[index];
            match draft.values.get_mut(slot as usize) {
                Some(old) => {
                    *old = self.fit(val, self.store.layout(merge.layout).decls[slot as usize])?
                }
                None => draft.values.push(val),
            }
        }
        Ok(())
    }

    /// Applies a substitution to all of a sealed draft.
    pub(super) fn substitute(&mut self, draft: &mut Draft, pass: &mut Pass) -> Result<()> {
        draft.name = self.resolve(draft.name, pass)?;
        for (slot, old) in draft.values.iter_mut().enumerate().filter(|(_, val)| val.is_open()) {
            let new = self.resolve(*old, pass)?;
            if new != *old {
                *old = self.fit(new, self.store.layout(draft.layout).decls[slot])?;
            }
        }
        for check in &mut draft.checks {
            *check = self.resolve_check(*check, pass)?;
        }
        self.store.check_limits()
    }

    pub(super) fn resolve_check(&mut self, mut check: Check, pass: &mut Pass) -> Result<Check> {
        for val in check.condition.iter_mut().chain([&mut check.message]) {
            *val = self.resolve(*val, pass).map_err(|error| error.via(check.loc))?;
        }
        Ok(check)
    }
}
