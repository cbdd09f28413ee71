//! Writing linked modules as one text.

use std::{fmt, io};

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::structures::Structures;
use super::symbols::{Symbol, SymbolId, Symbols};
use super::{Linked, Origin, Roots, flags};
use crate::ir::metadata::{Metadata, MetadataId, NodeKind, View};
use crate::ir::print::{Names, NodePrinter, Printer, push_name, push_number, push_quoted};
use crate::ir::{Body, ComdatId, GlobalId, Keyword, Module, Operand, StructId, Variable};

/// Text is handed on in pieces of about this size.
const CHUNK: usize = 1 << 16;

/// What gets its number in the output when it is first mentioned.
#[derive(Default)]
pub(super) struct Output<'a> {
    groups: IndexSet<&'a str, FxBuildHasher>,
    group_numbers: FxHashMap<(usize, u32), usize>,
    nodes: NodePrinter,
}

/// What the things of one input are called in the output.
pub(super) struct InputNames<'a, 'b> {
    symbols: &'b Symbols<'a>,
    structures: &'b Structures,
    module: &'a Module,
    input: usize,
    output: &'b mut Output<'a>,
    /// The global being printed: its name and its metadata.
    holder: Option<(&'b str, &'b Roots)>,
    has_debug_info: bool,
    /// Whether everything that was asked for is in the output.
    pub is_complete: bool,
}

impl<'a, 'b> InputNames<'a, 'b> {
    pub fn new(
        symbols: &'b Symbols<'a>,
        structures: &'b Structures,
        module: &'a Module,
        input: usize,
        output: &'b mut Output<'a>,
    ) -> Self {
        Self {
            symbols,
            structures,
            module,
            input,
            output,
            holder: None,
            has_debug_info: true,
            is_complete: true,
        }
    }

    fn symbol(&mut self, out: &mut String, symbol: Option<SymbolId>) {
        let symbol = symbol.map(|symbol| &self.symbols.all[symbol]).filter(|symbol| symbol.live);
        self.is_complete &= symbol.is_some();
        out.push_str(symbol.map_or("", |symbol| &symbol.name));
    }
}

impl Names for InputNames<'_, '_> {
    fn global(&mut self, out: &mut String, id: GlobalId) {
        self.symbol(out, self.symbols.get(Origin { input: self.input, id }));
    }

    fn own_global(&mut self, out: &mut String, id: GlobalId) {
        self.symbol(out, self.symbols.own(Origin { input: self.input, id }));
    }

    fn structure(&mut self, out: &mut String, id: StructId) {
        let name = self.structures.name(self.input, id);
        self.is_complete &= name.is_some();
        out.push_str(name.unwrap_or_default());
    }

    fn comdat(&mut self, out: &mut String, id: ComdatId) {
        let mut name = String::new();
        push_name(&mut name, '$', &self.module[id].name);
        if self.holder.is_none_or(|(holder, _)| holder[1..] != name[1..]) {
            out.extend(["(", &name, ")"]);
        }
    }

    fn attribute_group(&mut self, out: &mut String, number: u32) {
        let Output { groups, group_numbers, .. } = self.output;
        if let Some(group) = self.module.attribute_groups.get(&number) {
            let insert = || groups.insert_full(self.module.text(group.spelling)).0;
            out.push('#');
            push_number(
                out,
                *group_numbers.entry((self.input, number)).or_insert_with(insert) as u64,
            );
        }
    }

    fn node(&mut self, out: &mut String, id: MetadataId) {
        if let Some(node) = self.holder.and_then(|(_, roots)| roots.get(id)) {
            self.output.nodes.mention(out, node);
        }
    }

    fn keeps(&self, node: View<'_>) -> bool {
        match node.metadata() {
            _ if self.has_debug_info => true,
            Metadata::Node(id) => self.holder.is_some_and(|(_, roots)| roots.get(id).is_some()),
            _ => node.kind() == Some(NodeKind::Tuple),
        }
    }
}

struct Writer<'a, 'b, W> {
    linked: &'b Linked<'a>,
    output: Output<'a>,
    text: String,
    sink: W,
}

impl Linked<'_> {
    /// Writes the linked module as text, in large pieces.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        self.write_pieces(|text| out.write_all(text.as_bytes()))
    }

    fn write_pieces<E>(&self, sink: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let mut writer =
            Writer { linked: self, output: Output::default(), text: String::new(), sink };
        writer.header();
        writer.rest()?;
        (writer.sink)(&writer.text)
    }
}

impl fmt::Display for Linked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_pieces(|text| f.write_str(text))
    }
}

impl<E, W: FnMut(&str) -> Result<(), E>> Writer<'_, '_, W> {
    fn flush_if_full(&mut self) -> Result<(), E> {
        if self.text.len() >= CHUNK {
            (self.sink)(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }

    fn quoted_line(&mut self, start: &str, bytes: &[u8]) {
        self.text.push_str(start);
        push_quoted(&mut self.text, bytes);
        self.text.push('\n');
    }

    /// Everything before the globals.
    fn header(&mut self) {
        let Linked { modules, whole, symbols, structures, .. } = self.linked;
        if let Some(name) = modules.first().and_then(|module| module.source_filename()) {
            self.quoted_line("source_filename = ", name);
        }
        for (property, get) in flags::TARGET_PROPERTIES {
            if let Some(value) = modules.iter().find_map(|module| get(module)) {
                self.quoted_line(&format!("target {property} = "), value.as_bytes());
            }
        }
        for (line, _) in modules[..*whole].iter().flat_map(|module| module.asm()) {
            self.quoted_line("module asm ", line.as_bytes());
        }
        self.blank_line();
        for (name, body) in &structures.definitions {
            self.text.extend([name, " = type ", body, "\n"]);
        }
        self.blank_line();
        let live = symbols.order.iter().map(|&id| &symbols.all[id]);
        let comdats = live
            .filter_map(|symbol| Some(&*modules[symbol.origin.input][symbol.global.comdat?].name));
        for name in comdats.collect::<IndexSet<_, FxBuildHasher>>() {
            push_name(&mut self.text, '$', name);
            self.text.extend([" = comdat ", symbols.comdats[name].selection.keyword(), "\n"]);
        }
        self.blank_line();
    }

    fn blank_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn rest(&mut self) -> Result<(), E> {
        let Linked { symbols, named, .. } = self.linked;
        let data_count =
            symbols.order.partition_point(|&id| symbols.all[id].global.function().is_none());
        let (data, functions) = symbols.order.split_at(data_count);
        let mut body = Body::default();
        data.iter().try_for_each(|&id| self.symbol(id, &mut body))?;

        // Named metadata is numbered before the functions', and written after them.
        let mut named_text = String::new();
        for (name, nodes) in named {
            named_text.extend(["!", name, " = !{"]);
            for (position, node) in nodes.iter().enumerate() {
                named_text.push_str(if position == 0 { "" } else { ", " });
                self.output.nodes.mention(&mut named_text, node);
            }
            named_text.push_str("}\n");
        }
        for &id in functions {
            self.blank_line();
            self.symbol(id, &mut body)?;
        }
        self.blank_line();
        for (number, group) in self.output.groups.iter().enumerate() {
            self.text.push_str(&format!("attributes #{number} = {{ {group} }}\n"));
        }
        if !named_text.is_empty() {
            self.blank_line();
            self.text.push_str(&named_text);
        }
        if self.output.nodes.count() > 0 {
            self.blank_line();
        }
        for number in 0..self.output.nodes.count() {
            self.flush_if_full()?;
            self.output.nodes.define(&mut self.text, number);
        }
        Ok(())
    }

    /// Runs `print` with a printer for what `symbol` takes from `input`.
    fn print(
        &mut self,
        symbol: SymbolId,
        input: usize,
        print: impl FnOnce(Printer<'_, InputNames<'_, '_>>),
    ) {
        let Linked { modules, symbols, structures, roots, has_debug_info, .. } = self.linked;
        let mut names =
            InputNames::new(symbols, structures, modules[input], input, &mut self.output);
        names.holder = Some((&symbols.all[symbol].name, &roots[symbol.index()]));
        names.has_debug_info = *has_debug_info;
        print(Printer::new(modules[input], &mut names, &mut self.text));
    }

    fn symbol(&mut self, id: SymbolId, body: &mut Body) -> Result<(), E> {
        self.flush_if_full()?;
        let Symbol { origin, global, name, elements, .. } = &self.linked.symbols.all[id];
        if global.has_body() {
            let module = self.linked.modules[origin.input];
            module.reread_body(origin.id, body);
        }
        match global.variable().zip(elements.as_ref()) {
            Some((variable, elements)) => self.joined_array(id, variable, elements),
            _ => self.print(id, origin.input, |mut printer| {
                printer.global(name, global, global.has_body().then_some(body))
            }),
        }
        self.text.push('\n');
        Ok(())
    }

    /// An `appending` array, with the elements of each module in turn.
    fn joined_array(&mut self, id: SymbolId, variable: &Variable, elements: &[(usize, Operand)]) {
        let Linked { modules, symbols, .. } = self.linked;
        let Symbol { origin, global, name, .. } = &symbols.all[id];
        self.print(id, origin.input, |mut printer| printer.variable_head(name, global, variable));
        self.text.push_str(&format!("[{} x ", elements.len()));
        let element = modules[origin.input].types.member(global.value_type, 0);
        self.print(id, origin.input, |mut printer| {
            element.into_iter().for_each(|element| printer.ty(element))
        });
        self.text.push_str("] [");
        for (position, &(input, element)) in elements.iter().enumerate() {
            self.text.push_str(if position == 0 { "" } else { ", " });
            self.print(id, input, |mut printer| printer.typed(element));
        }
        self.text.push(']');
        self.print(id, origin.input, |mut printer| printer.variable_tail(global, variable));
    }
}
