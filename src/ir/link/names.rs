//! The order and the names of the output's globals.

use rustc_hash::FxHashSet;

use super::symbols::{Symbol, SymbolId, Symbols};
use crate::ir::GlobalKind;
use crate::ir::print::push_name;

impl Symbols<'_> {
    /// Orders and names the live symbols. A local one gives way to all that came before it, and
    /// to every name that other modules can see.
    pub fn assign_names(&mut self) {
        self.order = self.all.iter().filter(|(_, symbol)| symbol.live).map(|(id, _)| id).collect();
        self.order.sort_by_key(|&id| match self.all[id].global.kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Alias(_) => 1,
            GlobalKind::IFunc(_) => 2,
            GlobalKind::Function(_) => 3,
        });
        let visible = self.by_name.iter().filter(|(_, id)| self.all[**id].live);
        let mut names =
            UniqueNames { taken: visible.map(|(name, _)| (*name).to_owned()).collect(), suffix: 0 };
        let mut numbers = 0..;
        for &id in &self.order {
            let Symbol { global, name, .. } = &mut self.all[id];
            if let Some(number) = global.numbered.then(|| numbers.next()).flatten() {
                *name = format!("@{number}");
            } else if global.linkage.is_local() {
                push_name(name, '@', &names.claim(&global.name));
            } else {
                push_name(name, '@', &global.name);
            }
        }
    }

    /// The function called `name` in the output, if nothing needs its body.
    pub fn removable_function(&self, name: &str) -> Option<SymbolId> {
        let mut spelled = String::new();
        push_name(&mut spelled, '@', name);
        let visible = self.by_name.get(name).copied().filter(|&id| self.all[id].live);
        let found =
            visible.or_else(|| self.order.iter().copied().find(|&id| self.all[id].name == spelled));
        found.filter(|&id| self.all[id].global.has_body() && !self.all[id].pinned)
    }
}

/// Hands out names, adding a number to any that is taken.
#[derive(Default)]
pub(super) struct UniqueNames {
    taken: FxHashSet<String>,
    suffix: u64,
}

impl UniqueNames {
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            self.suffix += 1;
            name = format!("{wanted}.{}", self.suffix);
        }
        name
    }
}
