//! What each global is called, who can see it, and which section it goes in.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;
use crate::ir::{
    ComdatId, ComdatSelection, Global, GlobalId, GlobalKind, Linkage, Module, TlsModel, Visibility,
};

/// Where the code may be loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RelocationModel {
    /// Anywhere: in a shared library or any executable.
    #[default]
    Pic,
    /// At a fixed address, in an executable.
    Static,
}

/// Which other objects can name a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// None.
    Local,
    /// All.
    Global,
    /// All, and they may define it too.
    Weak,
}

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
    /// Functions to run at exit.
    Destructors,
}

impl SectionKind {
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
}

/// The symbols of a module.
#[derive(Clone, Copy)]
pub struct Symbols<'a> {
    /// The module.
    pub module: &'a Module,
    /// Where its code may be loaded.
    pub model: RelocationModel,
    /// Whether each function gets a section of its own.
    pub function_sections: bool,
    /// Whether each variable does.
    pub data_sections: bool,
}

impl<'a> Symbols<'a> {
    /// The symbols of `module`, unless it has something that object files or assembly cannot say.
    pub fn new(module: &'a Module, model: RelocationModel) -> Result<Self, Diagnostic> {
        if let Some((_, offset)) = module.asm().iter().find(|(text, _)| !text.trim().is_empty()) {
            let message = "module-level assembly is not supported; move it to a `.s` file";
            return Err(module.error(*offset, message));
        }
        let symbols = Self { module, model, function_sections: false, data_sections: false };
        let unwritable = |name: &str| name.is_empty() || name.contains(char::is_control);
        let message = "names of symbols and sections cannot be empty or hold control characters";
        for (id, global) in module.globals() {
            if unwritable(&symbols.name(id)) || global.section.as_deref().is_some_and(unwritable) {
                return Err(module.error(global.offset, message));
            }
        }
        match module.comdats().find(|(_, comdat)| unwritable(&comdat.name)) {
            Some((_, comdat)) => Err(module.error(comdat.offset, message)),
            None => Ok(symbols),
        }
    }

    /// The symbol's name. Those of private globals never clash with the labels of functions.
    pub fn name(&self, id: GlobalId) -> Cow<'a, str> {
        let global = &self.module[id];
        match (global.name.strip_prefix('\x01'), global.linkage) {
            (Some(verbatim), _) => verbatim.into(),
            (_, Linkage::Private) if global.name.starts_with('.') => {
                format!(".L{}", global.name).into()
            }
            (_, Linkage::Private) if global.numbered => format!(".L${}", global.name).into(),
            (_, Linkage::Private) => format!(".L_{}", global.name).into(),
            _ if global.numbered => format!("__unnamed_{}", global.name).into(),
            _ => global.name.as_str().into(),
        }
    }

    /// Whether this module's object file defines the symbol.
    pub fn is_defined(&self, id: GlobalId) -> bool {
        let global = &self.module[id];
        let is_directive = global.linkage == Linkage::Appending
            || global.section.as_deref() == Some("llvm.metadata");
        !global.is_declaration() && global.linkage != Linkage::AvailableExternally && !is_directive
    }

    /// Which other objects can name the symbol.
    pub fn binding(&self, id: GlobalId) -> Binding {
        match self.module[id].linkage {
            linkage if linkage.is_local() => Binding::Local,
            Linkage::Common => Binding::Global,
            linkage if linkage.is_weak() => Binding::Weak,
            _ => Binding::Global,
        }
    }

    /// Whether the symbol is sure to lie at a fixed distance from this module's code.
    pub fn is_near(&self, id: GlobalId) -> bool {
        let global = &self.module[id];
        if global.linkage == Linkage::ExternWeak || matches!(global.kind, GlobalKind::IFunc(_)) {
            return false;
        }
        // Code for a fixed address marks even declarations `dso_local`, which does not hold for us.
        let stays_here = self.is_defined(id) || global.visibility != Visibility::Default;
        self.model == RelocationModel::Static || (global.dso_local && stays_here)
    }

    /// The quickest way to a thread-local variable that is sure to work.
    pub fn thread_local_model(&self, id: GlobalId) -> Option<TlsModel> {
        let global = &self.module[id];
        let in_executable = self.model == RelocationModel::Static || self.module.is_pie();
        Some(match global.thread_local? {
            TlsModel::LocalExec => TlsModel::LocalExec,
            _ if in_executable && self.is_defined(id) => TlsModel::LocalExec,
            TlsModel::InitialExec => TlsModel::InitialExec,
            _ if in_executable => TlsModel::InitialExec,
            _ => TlsModel::GeneralDynamic,
        })
    }

    /// The section for `id`, given the usual name and kind of section for what it holds.
    pub(super) fn section(&self, id: GlobalId, usual: &'a str, kind: SectionKind) -> Section<'a> {
        match &self.module[id].section {
            Some(name) => Section { name: name.into(), ..self.usual_section(id, usual, kind) },
            None => self.usual_section(id, usual, kind),
        }
    }

    fn usual_section(&self, id: GlobalId, name: &'a str, kind: SectionKind) -> Section<'a> {
        let is_group =
            |&comdat: &ComdatId| self.module[comdat].selection != ComdatSelection::NoDeduplicate;
        let stands_alone = match kind {
            SectionKind::Strings | SectionKind::Constructors | SectionKind::Destructors => false,
            _ if is_code(&self.module[id]) => self.function_sections,
            _ => self.data_sections,
        };
        let name =
            if stands_alone { format!("{name}.{}", self.name(id)).into() } else { name.into() };
        Section { name, kind, comdat: self.module[id].comdat.filter(is_group) }
    }

    /// The section for the code of `function`.
    pub fn text_section(&self, function: GlobalId) -> Section<'a> {
        self.section(function, ".text", SectionKind::Text)
    }

    /// The section for the constants and jump tables of `function`.
    pub fn constant_section(&self, function: GlobalId) -> Section<'a> {
        self.usual_section(function, ".rodata", SectionKind::ReadOnly)
    }

    /// The alignment of the code of `function`, which is at least `least`.
    pub(super) fn text_align(&self, function: GlobalId, least: u64) -> u64 {
        self.module[function].align.map_or(1, |align| align.bytes()).max(least)
    }
}

/// Whether a global's symbol names code.
pub(super) fn is_code(global: &Global) -> bool {
    matches!(global.value_type, crate::ir::Type::Function(_))
}
