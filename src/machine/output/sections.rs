//! Which section each global goes in.

use std::borrow::Cow;

use super::Symbols;
use super::symbols::is_code;
use crate::ir::{ComdatId, ComdatSelection, GlobalId};

/// The sections that `#pragma clang section` can replace, each with the attribute that says so.
const PRAGMAS: [(&str, &str); 5] = [
    (".text", "implicit-section-name"),
    (".bss", "bss-section"),
    (".data", "data-section"),
    (".data.rel.ro", "relro-section"),
    (".rodata", "rodata-section"),
];

/// What a section holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SectionKind {
    /// Code.
    Text,
    /// Data that is never written.
    ReadOnly,
    /// Strings that end in a zero byte, which the linker may merge.
    Strings,
    /// Data that may be written.
    Data,
    /// Data that starts as zeros.
    Zero,
    /// The first values of thread-local variables.
    ThreadData,
    /// Thread-local variables that start as zeros.
    ThreadZero,
    /// Functions to run at start-up.
    Constructors,
    /// Functions to run before those.
    EarlyConstructors,
    /// Functions to run at exit.
    Destructors,
    /// Notes for the loader and other tools.
    Note,
}

impl SectionKind {
    /// What linkers take a section of this name to hold.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        Some(match name.strip_prefix('.')?.split('.').next()? {
            "text" => Self::Text,
            "bss" | "sbss" | "lbss" | "noinit" => Self::Zero,
            "tdata" => Self::ThreadData,
            "tbss" => Self::ThreadZero,
            "init_array" => Self::Constructors,
            "preinit_array" => Self::EarlyConstructors,
            "fini_array" => Self::Destructors,
            "note" => Self::Note,
            _ => return None,
        })
    }

    /// Whether the section takes no room in the file.
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Zero | Self::ThreadZero)
    }
}

/// A section of an object file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Section<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// What it holds.
    pub kind: SectionKind,
    /// The group that the linker keeps or drops it with.
    pub comdat: Option<ComdatId>,
    /// Whether the linker keeps it even if nothing refers to it.
    pub is_retained: bool,
}

impl<'a> Section<'a> {
    /// A section in no group, which the linker may drop.
    pub(super) fn new(name: impl Into<Cow<'a, str>>, kind: SectionKind) -> Self {
        Self { name: name.into(), kind, comdat: None, is_retained: false }
    }
}

impl<'a> Symbols<'a> {
    /// The name that the program gives the section of `id`, which would otherwise be `usual`.
    pub(super) fn chosen_section(&self, id: GlobalId, usual: &str) -> Option<&'a str> {
        let global = &self.module[id];
        global.section.as_deref().or_else(|| {
            let (_, key) = PRAGMAS.iter().find(|(replaced, _)| *replaced == usual)?;
            self.module.string_attribute(&global.attributes, key)
        })
    }

    /// Every name that the program gives a section which `id` might go in.
    pub(super) fn chosen_sections(&self, id: GlobalId) -> impl Iterator<Item = &'a str> {
        let (text, data) = PRAGMAS.split_at(1);
        let possible = if is_code(&self.module[id]) { text } else { data };
        possible.iter().filter_map(move |(usual, _)| self.chosen_section(id, usual))
    }

    /// The section for `id`, given the usual name and kind of section for what it holds.
    pub(super) fn section(&self, id: GlobalId, usual: &'a str, kind: SectionKind) -> Section<'a> {
        let section = self.usual_section(id, usual, kind);
        match self.chosen_section(id, usual) {
            Some(name) => Section { name: name.into(), ..section },
            None => section,
        }
    }

    fn usual_section(&self, id: GlobalId, name: &'a str, kind: SectionKind) -> Section<'a> {
        let is_group =
            |&comdat: &ComdatId| self.module[comdat].selection != ComdatSelection::NoDeduplicate;
        let is_retained = self.retained.binary_search(&id).is_ok();
        let stands_alone = match kind {
            _ if is_retained => true,
            SectionKind::Strings => false,
            _ if is_code(&self.module[id]) => self.function_sections,
            _ => self.data_sections,
        };
        let name =
            if stands_alone { format!("{name}.{}", self.name(id)).into() } else { name.into() };
        Section { name, kind, comdat: self.module[id].comdat.filter(is_group), is_retained }
    }

    /// The section for the code of `function`.
    pub fn text_section(&self, function: GlobalId) -> Section<'a> {
        self.section(function, ".text", SectionKind::Text)
    }

    /// The section for the constants and jump tables of `function`.
    pub fn constant_section(&self, function: GlobalId) -> Section<'a> {
        self.usual_section(function, ".rodata", SectionKind::ReadOnly)
    }
}
