//! What each global is called, and who can see it.

use std::borrow::Cow;

use super::sum::Sum;
use crate::diagnostic::Diagnostic;
use crate::ir::{Global, GlobalId, GlobalKind, Linkage, Module, TlsModel, Visibility};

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
    /// The globals that the linker must keep, in order. See [`find_retained`](Self::find_retained).
    pub retained: &'a [GlobalId],
    /// Whether the module's flags say that it may be part of a shared library.
    pub is_for_library: bool,
}

impl<'a> Symbols<'a> {
    /// The symbols of `module`, unless it has something that object files or assembly cannot say.
    pub fn new(module: &'a Module, model: RelocationModel) -> Result<Self, Diagnostic> {
        if let Some((_, offset)) = module.asm().iter().find(|(text, _)| !text.trim().is_empty()) {
            let message = "module-level assembly is not supported; move it to a `.s` file";
            return Err(module.error(*offset, message));
        }
        let symbols = Self {
            module,
            model,
            function_sections: false,
            data_sections: false,
            retained: &[],
            is_for_library: module.is_flag_set("PIC Level") && !module.is_pie(),
        };
        let unwritable = |name: &str| name.is_empty() || name.contains(char::is_control);
        let message = "names of symbols and sections cannot be empty or hold control characters";
        for (id, global) in module.globals() {
            if unwritable(&symbols.name(id)) || symbols.chosen_sections(id).any(unwritable) {
                return Err(module.error(global.offset, message));
            }
        }
        match module.comdats().find(|(_, comdat)| unwritable(&comdat.name)) {
            Some((_, comdat)) => Err(module.error(comdat.offset, message)),
            None => Ok(symbols),
        }
    }

    /// The globals that `llvm.used` lists, in order.
    pub fn find_retained(&self) -> Vec<GlobalId> {
        let module = self.module;
        let list =
            module.global_named("llvm.used").and_then(|id| module[id].variable()?.initializer);
        let Some(list) = list.filter(|list| list.ty.is_aggregate()) else { return Vec::new() };
        let member =
            |index| Sum::of(module, module.constants().member(module.types(), list, index)?)?.plus;
        let mut ids: Vec<_> = (0..module.types().member_count(list.ty)).map_while(member).collect();
        ids.sort_unstable();
        ids
    }

    /// `id`, and then each global that it leads to as an alias or an indirect function, with its
    /// offset in that one.
    pub(super) fn leads_to(&self, id: GlobalId) -> impl Iterator<Item = (GlobalId, i64)> {
        let module = self.module;
        let next = move |&(id, offset): &(GlobalId, i64)| {
            let (GlobalKind::Alias(target) | GlobalKind::IFunc(target)) = module[id].kind else {
                return None;
            };
            let sum = Sum::of(module, target).filter(|sum| sum.minus.is_none())?;
            Some((sum.plus?, offset.wrapping_add(sum.addend)))
        };
        std::iter::successors(Some((id, 0)), next).take(module.globals().len())
    }

    /// Whether the symbol is an indirect function, or an alias of one.
    pub(super) fn is_indirect(&self, id: GlobalId) -> bool {
        self.leads_to(id).any(|(id, _)| matches!(self.module[id].kind, GlobalKind::IFunc(_)))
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
        if global.linkage == Linkage::ExternWeak || self.is_indirect(id) {
            return false;
        }
        // Code for a fixed address marks even declarations `dso_local`, which does not hold for us.
        // And in a library, linkers let no exported symbol be reached directly, whatever its marks.
        let stays_here = global.linkage.is_local()
            || global.visibility != Visibility::Default
            || (self.is_defined(id) && !self.is_for_library);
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

    /// The alignment of the code of `function`, which is at least `least`.
    pub(super) fn text_align(&self, function: GlobalId, least: u64) -> u64 {
        self.module[function].align.map_or(1, |align| align.bytes()).max(least)
    }
}

/// Whether a global's symbol names code.
pub(super) fn is_code(global: &Global) -> bool {
    matches!(global.value_type, crate::ir::Type::Function(_))
}
