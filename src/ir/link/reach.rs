//! Finding what the output needs. What a global mentions is whatever printing it asks to be named.

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::symbols::{SymbolId, Symbols, lists_calls};
use super::{Input, Origin};
use crate::diagnostic::Diagnostic;
use crate::ir::metadata::{MetadataId, View};
use crate::ir::print::{Names, Printer};
use crate::ir::{Body, ComdatId, Global, GlobalId, Intrinsic, Module, Operand, StructId, Value};

/// The named things that one global mentions.
#[derive(Default)]
pub(super) struct Mentions {
    globals: Vec<GlobalId>,
    own_globals: Vec<GlobalId>,
    structures: IndexSet<StructId, FxBuildHasher>,
    /// In order, each once.
    pub nodes: Vec<MetadataId>,
}

impl Names for Mentions {
    fn global(&mut self, _: &mut String, id: GlobalId) {
        self.globals.push(id);
    }

    fn own_global(&mut self, _: &mut String, id: GlobalId) {
        self.own_globals.push(id);
    }

    fn structure(&mut self, _: &mut String, id: StructId) {
        self.structures.insert(id);
    }

    fn comdat(&mut self, _: &mut String, _: ComdatId) {}

    fn attribute_group(&mut self, _: &mut String, _: u32) {}

    fn node(&mut self, _: &mut String, id: MetadataId) {
        self.nodes.push(id);
    }

    fn keeps(&self, _: View<'_>) -> bool {
        true
    }
}

impl Mentions {
    /// What `global`, which is or stands for the module's `id`, mentions. This verifies its body.
    pub fn of(
        module: &Module,
        id: GlobalId,
        global: &Global,
        body: &mut Body,
    ) -> Result<Self, Diagnostic> {
        if global.has_body() {
            module.read_body(id, body)?;
        }
        let mut mentions = Self::default();
        Printer::new(module, &mut mentions, &mut String::new()).global(
            "",
            global,
            global.has_body().then_some(body),
        );
        mentions.nodes.sort_unstable();
        mentions.nodes.dedup();
        Ok(mentions)
    }

    /// What some constants of the module mention.
    pub fn of_constants(module: &Module, constants: &[Operand]) -> Self {
        let (mut mentions, mut text) = (Self::default(), String::new());
        for &constant in constants {
            Printer::new(module, &mut mentions, &mut text).typed(constant);
            text.clear();
        }
        mentions
    }
}

/// The text of `constant` and the names in it: equal for equal constants of different modules.
pub(super) fn spell(module: &Module, constant: Operand) -> (String, Vec<&str>) {
    let (mut mentions, mut text) = (Mentions::default(), String::new());
    Printer::new(module, &mut mentions, &mut text).typed(constant);
    (text, mentions.globals.into_iter().map(|id| &*module[id].name).collect())
}

/// What the live symbols mention, apart from each other.
pub(super) struct Needs {
    /// For each input, its named structures that are used.
    pub structures: Vec<FxHashSet<StructId>>,
    /// For each symbol, its input and the metadata that it mentions.
    pub nodes: Vec<(usize, Vec<MetadataId>)>,
}

/// Marks the symbols that are in the output.
pub(super) fn mark(
    inputs: &mut [Input<'_>],
    symbols: &mut Symbols<'_>,
    body: &mut Body,
) -> Result<Needs, Diagnostic> {
    let keeps_all = inputs.iter().filter(|input| input.imports.is_none()).count() == 1;
    let mut marker = Marker {
        work: Vec::new(),
        needs: Needs { structures: vec![FxHashSet::default(); inputs.len()], nodes: Vec::new() },
        symbols,
    };
    let mut groups = FxHashMap::<_, Vec<SymbolId>>::default();
    for (id, symbol) in &marker.symbols.all {
        let (input, global) = (symbol.origin.input, &symbol.global);
        if let Some(comdat) = global.comdat {
            groups.entry((input, comdat)).or_default().push(id);
        }
        let intrinsic = global.function().and_then(|function| function.intrinsic);
        let is_root = symbol.required
            || keeps_all
                && inputs[input].imports.is_none()
                && !intrinsic.is_some_and(Intrinsic::is_debug_record);
        marker.work.extend(is_root.then_some(id));
    }
    for (position, input) in inputs.iter().enumerate().filter(|(_, input)| input.imports.is_none())
    {
        marker
            .follow(position, &Mentions::of_constants(input.module, &input.module.metadata.values));
    }

    // Taken in order, so that the first malformed body is the one reported.
    marker.work.reverse();
    let mut verified = FxHashSet::default();
    let mut calls = Call::all(marker.symbols);
    while let Some(id) = marker.work.pop().or_else(|| marker.follow_calls(inputs, &mut calls)) {
        let symbol = &mut marker.symbols.all[id];
        if std::mem::replace(&mut symbol.live, true) {
            continue;
        }
        let (origin, input) = (symbol.origin, &mut inputs[symbol.origin.input]);
        marker.work.extend(
            symbol
                .global
                .comdat
                .and_then(|comdat| groups.remove(&(origin.input, comdat)))
                .into_iter()
                .flatten(),
        );
        let known = input.imports.as_mut().and_then(|imports| imports.remove(&origin.id));
        let mentions = match known.filter(|_| symbol.global.has_body()) {
            Some(mentions) => mentions,
            None if lists_calls(&symbol.global) => continue,
            None => Mentions::of(input.module, origin.id, &symbol.global, body)?,
        };
        verified.extend(symbol.global.has_body().then_some(origin));
        for Origin { input, id } in symbol.appended.clone() {
            let module = inputs[input].module;
            marker.follow(input, &Mentions::of(module, id, &module[id], body)?);
        }
        marker.follow(origin.input, &mentions);
        marker.needs.nodes.resize_with(marker.symbols.all.len(), Default::default);
        marker.needs.nodes[id.index()] = (origin.input, mentions.nodes);
    }
    marker.needs.nodes.resize_with(marker.symbols.all.len(), Default::default);
    for id in marker.symbols.all.keys() {
        let symbol = &marker.symbols.all[id];
        marker.symbols.all[id].elements = if lists_calls(&symbol.global) {
            Some(
                calls
                    .iter()
                    .filter(|it| it.list == id && it.is_kept)
                    .map(|it| (it.input, it.element))
                    .collect(),
            )
        } else {
            (!symbol.appended.is_empty()).then(|| marker.symbols.all_elements(id))
        };
    }

    for (input, Input { module, .. }) in
        inputs.iter().enumerate().filter(|(_, input)| input.imports.is_none())
    {
        let mut dropped =
            module.defined_functions().filter(|&id| !verified.contains(&Origin { input, id }));
        dropped.try_for_each(|function| module.read_body(function, body))?;
    }
    Ok(marker.needs)
}

/// An element of the list of constructors, or of destructors.
struct Call {
    list: SymbolId,
    input: usize,
    element: Operand,
    is_kept: bool,
}

impl Call {
    fn all(symbols: &Symbols<'_>) -> Vec<Self> {
        let lists = symbols.all.iter().filter(|(_, symbol)| lists_calls(&symbol.global));
        let of_list = |(list, _)| {
            let elements = symbols.all_elements(list).into_iter();
            elements.map(move |(input, element)| Self { list, input, element, is_kept: false })
        };
        lists.flat_map(of_list).collect()
    }

    /// A call that names the variable which it is for goes wherever that definition goes.
    fn is_wanted(&self, from: &Input<'_>, symbols: &Symbols<'_>) -> bool {
        let (module, is_whole) = (from.module, from.imports.is_none());
        match module.constants.member(&module.types, self.element, 2).map(|key| key.value) {
            Some(Value::Global(id)) if !module[id].is_declaration() => {
                let origin = Origin { input: self.input, id };
                symbols.get(origin).map(|key| &symbols.all[key]).is_some_and(|key| {
                    key.origin == origin && !key.global.is_declaration() && (is_whole || key.live)
                })
            }
            _ => is_whole,
        }
    }
}

struct Marker<'a, 'b> {
    symbols: &'a mut Symbols<'b>,
    work: Vec<SymbolId>,
    needs: Needs,
}

impl Marker<'_, '_> {
    /// Keeps the calls that are wanted by now, and gives the first symbol that they need.
    fn follow_calls(&mut self, inputs: &[Input<'_>], calls: &mut [Call]) -> Option<SymbolId> {
        for call in calls.iter_mut().filter(|call| !call.is_kept) {
            let from = &inputs[call.input];
            if call.is_wanted(from, self.symbols) {
                call.is_kept = true;
                self.work.push(call.list);
                self.follow(call.input, &Mentions::of_constants(from.module, &[call.element]));
            }
        }
        self.work.pop()
    }

    fn follow(&mut self, input: usize, mentions: &Mentions) {
        for &id in &mentions.own_globals {
            self.work.extend(self.symbols.keep_own(Origin { input, id }));
        }
        let named =
            mentions.globals.iter().filter_map(|&id| self.symbols.get(Origin { input, id }));
        self.work.extend(named.filter(|&symbol| !self.symbols.all[symbol].live));
        self.needs.structures[input].extend(&mentions.structures);
    }
}
