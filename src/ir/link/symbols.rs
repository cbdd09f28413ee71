//! Choosing one global for each name, and one group of them for each comdat.

use std::collections::hash_map::Entry;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::{Input, Origin};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    ComdatId, ComdatSelection, Global, GlobalId, GlobalKind, Linkage, Module, Operand, Type,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SymbolId(u32);
entity_impl!(SymbolId, "symbol");

/// A global that is copied only if it has to change. Unlike a `Cow`, it is small until then.
pub(super) enum Edited<'a> {
    Original(&'a Global),
    Changed(Box<Global>),
}

impl Edited<'_> {
    pub fn edit(&mut self) -> &mut Global {
        match self {
            Self::Changed(global) => global,
            Self::Original(global) => {
                *self = Self::Changed(Box::new(global.clone()));
                self.edit()
            }
        }
    }
}

impl std::ops::Deref for Edited<'_> {
    type Target = Global;

    fn deref(&self) -> &Global {
        match self {
            Self::Original(global) => global,
            Self::Changed(global) => global,
        }
    }
}

/// A global of the output.
pub(super) struct Symbol<'a> {
    pub origin: Origin,
    /// The global at the origin, with whatever its rivals changed.
    pub global: Edited<'a>,
    /// Further arrays to append to this one.
    pub appended: Vec<Origin>,
    /// The elements of them all that are in the output, each with its input, if they are not just
    /// its own. Known once the live symbols are.
    pub elements: Option<Vec<(usize, Operand)>>,
    /// Whether some input defines it for good, or was asked for it.
    pub required: bool,
    /// Whether it is in the output.
    pub live: bool,
    /// Whether an alias or a block address refers to it.
    pub pinned: bool,
    /// Its name in the output, with the sigil.
    pub name: String,
}

/// The comdat that was chosen for a name.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub input: usize,
    pub id: ComdatId,
    pub selection: ComdatSelection,
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    pub all: PrimaryMap<SymbolId, Symbol<'a>>,
    /// The live symbols, in the order of the output.
    pub order: Vec<SymbolId>,
    pub comdats: FxHashMap<&'a str, Chosen>,
    modules: Vec<&'a Module>,
    by_origin: Vec<SecondaryMap<GlobalId, PackedOption<SymbolId>>>,
    /// The symbols that other modules can see.
    pub by_name: FxHashMap<&'a str, SymbolId>,
    /// Private copies of definitions that were replaced, for the aliases that refer to them.
    copies: FxHashMap<Origin, SymbolId>,
}

/// An error at `second`, with a note at `first`.
pub(super) fn clash(
    first: (&Module, usize),
    second: (&Module, usize),
    message: String,
) -> Diagnostic {
    let earlier = first.0.error(first.1, "").error().location.clone();
    second.0.error(second.1, message).with_note(earlier, "the other is here")
}

impl<'a> Symbols<'a> {
    pub fn resolve(inputs: &[Input<'a>]) -> Result<Self, Diagnostic> {
        let mut symbols =
            Self { modules: inputs.iter().map(|input| input.module).collect(), ..Self::default() };
        for (input, Input { module, .. }) in inputs.iter().enumerate() {
            module.comdats().try_for_each(|(id, _)| symbols.offer_comdat(input, id))?;
        }
        for (position, input) in inputs.iter().enumerate() {
            symbols.by_origin.push(SecondaryMap::new());
            for (id, global) in input.module.globals() {
                let origin = Origin { input: position, id };
                let is_offered = input.imports.as_ref().is_none_or(|imports| {
                    imports.contains_key(&id)
                        || global.linkage.is_discardable()
                        || global.comdat.is_some()
                });
                let lost = global.comdat.is_some_and(|comdat| symbols.has_lost(position, comdat));
                let symbol = match global.linkage {
                    Linkage::Appending if lists_calls(global) => {
                        symbols.offer(origin, Edited::Original(global))?
                    }
                    Linkage::Appending if !is_offered => continue,
                    linkage
                        if global.is_declaration() || linkage.is_local() || is_offered && !lost =>
                    {
                        symbols.offer(origin, Edited::Original(global))?
                    }
                    _ => symbols.offer(
                        origin,
                        Edited::Changed(Box::new(global.to_declaration(input.module.types()))),
                    )?,
                };
                let symbol_global = &mut symbols.all[symbol].global;
                if (symbol_global.linkage, global.linkage)
                    == (Linkage::LinkOnceOdr, Linkage::WeakOdr)
                    && input.imports.is_none()
                {
                    symbol_global.edit().linkage = Linkage::WeakOdr;
                }
                symbols.by_origin[position][id] = symbol.into();
                symbols.all[symbol].required |= match &input.imports {
                    Some(imports) => imports.contains_key(&id),
                    None => {
                        !global.is_declaration()
                            && !global.linkage.is_discardable()
                            && !(lost && global.linkage.is_local())
                    }
                };
            }
        }
        Ok(symbols)
    }

    fn has_lost(&self, input: usize, comdat: ComdatId) -> bool {
        let chosen = self.comdats[&*self.modules[input][comdat].name];
        chosen.input != input && chosen.selection != ComdatSelection::NoDeduplicate
    }

    fn offer_comdat(&mut self, input: usize, id: ComdatId) -> Result<(), Diagnostic> {
        use ComdatSelection::*;
        let (module, comdat) = (self.modules[input], &self.modules[input][id]);
        let offered = Chosen { input, id, selection: comdat.selection };
        let chosen = self.comdats.entry(&comdat.name).or_insert(offered);
        if chosen.input == input {
            return Ok(());
        }
        let rival = self.modules[chosen.input];
        let places = ((rival, rival[chosen.id].offset), (module, comdat.offset));
        let fail = |why: &str| {
            clash(places.0, places.1, format!("the comdats named '{}' {why}", comdat.name))
        };
        chosen.selection = match (chosen.selection, comdat.selection) {
            (Any, Largest) | (Largest, Any) => Largest,
            (ours, theirs) if ours == theirs => ours,
            _ => return Err(fail("are selected in different ways")),
        };
        if matches!(chosen.selection, Any | NoDeduplicate) {
            return Ok(());
        }
        let leader = |module: &'a Module| {
            let global = &module[module.global_named(&comdat.name)?];
            Some((module.types().size(global.value_type), global.variable()?.initializer?))
        };
        let ((old_size, old), (new_size, new)) = leader(rival)
            .zip(leader(module))
            .ok_or_else(|| fail("need variables of that name to compare"))?;
        match chosen.selection {
            Largest if new_size > old_size => (chosen.input, chosen.id) = (input, id),
            SameSize if new_size != old_size => return Err(fail("differ in size")),
            ExactMatch if super::reach::spell(rival, old) != super::reach::spell(module, new) => {
                return Err(fail("differ in content"));
            }
            _ => {}
        }
        Ok(())
    }

    fn push(&mut self, origin: Origin, global: Edited<'a>) -> SymbolId {
        self.all.push(Symbol {
            origin,
            global,
            appended: Vec::new(),
            elements: None,
            required: false,
            live: false,
            pinned: false,
            name: String::new(),
        })
    }

    fn offer(&mut self, origin: Origin, global: Edited<'a>) -> Result<SymbolId, Diagnostic> {
        if global.linkage.is_local() || global.numbered {
            return Ok(self.push(origin, global));
        }
        match self.by_name.entry(&self.modules[origin.input][origin.id].name) {
            Entry::Vacant(entry) => {
                entry.insert(self.all.next_key());
                Ok(self.push(origin, global))
            }
            Entry::Occupied(entry) => {
                let symbol = *entry.get();
                self.contest(symbol, origin, global).map(|()| symbol)
            }
        }
    }

    /// Lets `new` take the place of the global of its name, or give way to it.
    fn contest(
        &mut self,
        symbol: SymbolId,
        origin: Origin,
        new: Edited<'a>,
    ) -> Result<(), Diagnostic> {
        let symbol = &mut self.all[symbol];
        let (old_module, new_module, old) =
            (self.modules[symbol.origin.input], self.modules[origin.input], &symbol.global);
        let fail = |why: &str| {
            clash(
                (old_module, old.offset),
                (new_module, new.offset),
                format!("'@{}' {why}", new.name),
            )
        };
        if old.address_space != new.address_space {
            return Err(fail("lies in two address spaces"));
        }
        if old.linkage == Linkage::Appending && !new.is_declaration()
            || new.linkage == Linkage::Appending && !old.is_declaration()
        {
            if append_key(old_module, old) != append_key(new_module, &new) {
                return Err(fail(
                    "cannot be appended to an array with other elements or properties",
                ));
            }
            symbol.appended.push(origin);
            return Ok(());
        }
        let ty = |module: &Module, global: &Global| {
            module.types().display(global.value_type).to_string()
        };
        if new.name.starts_with("llvm.") && ty(old_module, old) != ty(new_module, &new) {
            return Err(fail("has two signatures; make both modules with one version of LLVM"));
        }
        let size = |module: &Module, global: &Global| module.types().size(global.value_type);
        let replaces = match (Strength::of(old), Strength::of(&new)) {
            (Strength::Strong, Strength::Strong) => return Err(fail("is defined in two modules")),
            (Strength::Common, Strength::Common) => size(new_module, &new) > size(old_module, old),
            (old, new) => new > old,
        };
        let loser = if replaces {
            symbol.origin = origin;
            std::mem::replace(&mut symbol.global, new)
        } else {
            new
        };
        absorb(&mut symbol.global, &loser);
        Ok(())
    }

    /// The elements of the arrays that `symbol` joins, each with its input.
    pub fn all_elements(&self, symbol: SymbolId) -> Vec<(usize, Operand)> {
        let Symbol { origin, appended, .. } = &self.all[symbol];
        let mut elements = Vec::new();
        for &Origin { input, id } in [origin].into_iter().chain(appended) {
            let module = self.modules[input];
            let Some(array) = module[id].variable().and_then(|it| it.initializer) else { continue };
            let members = (0..module.types.member_count(array.ty))
                .filter_map(|index| module.constants.member(&module.types, array, index));
            elements.extend(members.map(|member| (input, member)));
        }
        elements
    }

    /// The symbol that a mention of `origin` means.
    pub fn get(&self, origin: Origin) -> Option<SymbolId> {
        self.by_origin[origin.input][origin.id].expand()
    }

    /// The symbol that holds the definition at `origin`, once [`keep_own`](Self::keep_own) has run.
    pub fn own(&self, origin: Origin) -> Option<SymbolId> {
        self.copies.get(&origin).copied().or_else(|| self.get(origin))
    }

    /// Sees to it that the definition at `origin` is there, as a private copy if it lost its name.
    pub fn keep_own(&mut self, origin: Origin) -> Option<SymbolId> {
        let (mut symbol, global) = (self.own(origin)?, &self.modules[origin.input][origin.id]);
        let holder = &self.all[symbol];
        if !global.is_declaration() && (holder.origin != origin || holder.global.is_declaration()) {
            let copy = Global {
                linkage: Linkage::Private,
                comdat: None,
                dll_storage: None,
                visibility: crate::ir::Visibility::Default,
                ..global.clone()
            };
            symbol = self.push(origin, Edited::Changed(Box::new(copy)));
            self.copies.insert(origin, symbol);
        }
        self.all[symbol].pinned = true;
        Some(symbol)
    }
}

/// How firmly a global holds its name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Declaration,
    AvailableExternally,
    LinkOnce,
    Weak,
    Common,
    Strong,
}

impl Strength {
    fn of(global: &Global) -> Self {
        match global.linkage {
            Linkage::ExternWeak => Self::Declaration,
            _ if global.is_declaration() => Self::Declaration,
            Linkage::AvailableExternally => Self::AvailableExternally,
            Linkage::LinkOnce | Linkage::LinkOnceOdr => Self::LinkOnce,
            Linkage::Weak | Linkage::WeakOdr => Self::Weak,
            Linkage::Common => Self::Common,
            Linkage::External | Linkage::Appending | Linkage::Internal | Linkage::Private => {
                Self::Strong
            }
        }
    }
}

/// Makes `winner` keep the promises that were made to the users of `loser`.
fn absorb(winner: &mut Edited<'_>, loser: &Global) {
    if loser.visibility > winner.visibility {
        winner.edit().visibility = loser.visibility;
    }
    if loser.unnamed_addr < winner.unnamed_addr {
        winner.edit().unnamed_addr = loser.unnamed_addr;
    }
    if winner.linkage == Linkage::Common && loser.linkage == Linkage::Common {
        winner.edit().align = winner.align.max(loser.align);
    }
    let is_written = loser.variable().is_some_and(|variable| !variable.constant);
    if is_written
        && winner.is_declaration()
        && let GlobalKind::Variable(variable) = &mut winner.edit().kind
    {
        variable.constant = false;
    }
}

/// Whether `global` is the list of constructors, or that of destructors.
pub(super) fn lists_calls(global: &Global) -> bool {
    global.linkage == Linkage::Appending
        && matches!(&*global.name, "llvm.global_ctors" | "llvm.global_dtors")
}

/// What two arrays must agree in to be joined.
fn append_key<'a>(module: &Module, global: &'a Global) -> impl PartialEq + use<'a> {
    let element = module.types().member(global.value_type, 0).unwrap_or(Type::Void);
    let constant = global.variable().map(|variable| variable.constant);
    let properties =
        (global.linkage, global.align, global.visibility, global.unnamed_addr, &global.section);
    // Two modules may give one name to different structures.
    let fields =
        if let Type::Struct(id) = element { module.types().structure(id).fields } else { &[] };
    let spelled =
        [&element].into_iter().chain(fields).map(|&ty| module.types().display(ty).to_string());
    (spelled.collect::<Vec<_>>(), module.types().size(element), constant, properties)
}
