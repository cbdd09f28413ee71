//! The line table and the entries of one function: its blocks, inlined calls and variables.

use std::ops::Range;

use gimli::write::{self, Address, AttributeValue, Expression, UnitId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::attributes::{argument_number, tag_of};
use super::code_map::{CodeMap, Marks, Source};
use super::units::{Entry, Result, Units};
use super::{MAX_DEPTH, Referent};
use crate::ir::metadata::{Field, MetadataId, NodeKind, View};

/// A function or a block, with the location of the call whose inlining made this copy of it.
type Key = (MetadataId, Option<MetadataId>);

/// A scope that some of the code lies in.
#[derive(Default)]
struct Scope<'m> {
    /// Its position, which is before this one's. The function itself has none.
    parent: Option<usize>,
    /// The runs of rows that lie in it.
    runs: Vec<Range<usize>>,
    variables: IndexMap<MetadataId, Option<&'m Expression>, FxBuildHasher>,
}

struct Writer<'u, 'a, 'm> {
    units: &'u mut Units<'a>,
    map: &'m CodeMap,
    unit: UnitId,
    scopes: IndexMap<Key, Scope<'m>, FxBuildHasher>,
}

impl Units<'_> {
    pub fn add_function(&mut self, map: &CodeMap) -> Result {
        let unit = self.unit_of(self.module.metadata(map.subprogram));
        let Some(unit) = unit.filter(|_| !map.rows.is_empty()) else { return Ok(()) };
        let scopes = IndexMap::from_iter([((map.subprogram, None), Scope::default())]);
        let mut writer = Writer { units: self, map, unit, scopes };
        writer.write_lines();
        writer.find_scopes()?;
        writer.find_variables()?;
        writer.write_entries()
    }
}

impl<'a> Writer<'_, 'a, '_> {
    fn view(&self, id: MetadataId) -> View<'a> {
        self.units.module.metadata(id)
    }

    fn address(&mut self, mark: usize) -> Address {
        let function = self.map.function;
        match &self.map.marks {
            Marks::Labels(labels) => self.units.address(Referent::Label(function, labels[mark]), 0),
            Marks::Offsets(offsets) => {
                self.units.address(Referent::Code(function), offsets[mark].into())
            }
        }
    }

    /// The bytes that `rows` take, unless an outside assembler decides that.
    fn length(&self, rows: Range<usize>) -> Option<u64> {
        let Marks::Offsets(offsets) = &self.map.marks else { return None };
        Some((offsets[rows.end] - offsets[rows.start]).into())
    }

    fn lines(&mut self) -> &mut write::LineProgram {
        &mut self.units.dwarf.units.get_mut(self.unit).line_program
    }

    /// Moves the line table to `mark`, and gives its offset from the address that was last set.
    fn advance_to(&mut self, mark: usize) -> u64 {
        match self.length(0..mark) {
            Some(offset) if self.lines().in_sequence() => offset,
            _ => {
                let address = self.address(mark);
                self.lines().set_address(address);
                0
            }
        }
    }

    fn write_lines(&mut self) {
        let (map, subprogram) = (self.map, self.view(self.map.subprogram));
        let number = |node: View, field| node.get(field).unsigned().filter(|&number| number != 0);
        let first_line = number(subprogram, Field::ScopeLine).or(number(subprogram, Field::Line));
        let mut last = (subprogram.get(Field::File), first_line.unwrap_or(0), 0);
        self.add_row(0, last, true, false);

        let (mut in_prologue, mut last_line) = (true, None);
        for (mark, row) in map.rows.iter().enumerate() {
            let (file, line, column) = match row.source {
                Source::Prologue => continue,
                Source::Unknown => (last.0, 0, 0),
                Source::Location(id) => {
                    let location = self.view(id);
                    let [line, column] =
                        [Field::Line, Field::Column].map(|it| number(location, it).unwrap_or(0));
                    (location.get(Field::Scope).get(Field::File), line, column)
                }
            };
            // A debugger stops where a line is entered, from another line or by a jump.
            let this_line = Some((file.id(), line));
            let is_statement = line != 0 && (row.starts_block || this_line != last_line);
            if is_statement || (file.id(), line, column) != (last.0.id(), last.1, last.2) {
                last = (file, line, column);
                self.add_row(mark, last, is_statement, in_prologue && is_statement);
            }
            if is_statement {
                (in_prologue, last_line) = (false, this_line);
            }
        }
        let end = self.advance_to(map.rows.len());
        self.lines().end_sequence(end);
    }

    fn add_row(&mut self, mark: usize, at: (View, u64, u64), is_statement: bool, is_first: bool) {
        let (file, offset) = (self.units.file(at.0, self.unit), self.advance_to(mark));
        let lines = self.lines();
        let file = file.or(lines.files().next().map(|(main, ..)| main));
        let row = lines.row();
        (row.address_offset, row.line, row.column) = (offset, at.1, at.2);
        (row.is_statement, row.prologue_end) = (is_statement, is_first);
        row.file = file.unwrap_or(row.file);
        lines.generate_row();
    }

    /// Code with no location stays in the scope of the code before it.
    fn find_scopes(&mut self) -> Result {
        let (mut current, mut start) = (0, 0);
        for (mark, row) in self.map.rows.iter().enumerate() {
            let Source::Location(location) = row.source else { continue };
            let scope = self.scope_at(self.view(location))?;
            if scope != current {
                self.cover(current, start..mark);
                (current, start) = (scope, mark);
            }
        }
        self.cover(current, start..self.map.rows.len());
        Ok(())
    }

    /// The position of the scope of `location`, which is added with those around it if it is new.
    /// A location that claims to be in another function counts as this one's.
    fn scope_at(&mut self, location: View<'a>) -> Result<usize> {
        let (mut inner, mut call, mut missing) = (location, location.get(Field::InlinedAt), vec![]);
        let mut position = loop {
            let scope = self.units.scopes.around(inner)?;
            let Some(key) = scope.id().map(|id| (id, call.id())) else { return Ok(0) };
            if let Some(position) = self.scopes.get_index_of(&key) {
                break position;
            }
            if missing.len() == MAX_DEPTH {
                return Err(self.units.too_deep(location));
            }
            missing.push(key);
            (inner, call) = match scope.kind() {
                Some(NodeKind::LexicalBlock) => (scope, call),
                Some(NodeKind::Subprogram) => (call, call.get(Field::InlinedAt)),
                _ => return Ok(0),
            };
        };
        for key in missing.into_iter().rev() {
            let scope = Scope { parent: Some(position), ..Scope::default() };
            position = self.scopes.insert_full(key, scope).0;
        }
        Ok(position)
    }

    /// Adds `rows` to the scope at `position`, and to those around it.
    fn cover(&mut self, position: usize, rows: Range<usize>) {
        let mut next = (!rows.is_empty()).then_some(position);
        while let Some(scope) = next.map(|position| &mut self.scopes[position]) {
            match scope.runs.last_mut() {
                Some(last) if last.end == rows.start => last.end = rows.end,
                _ => scope.runs.push(rows.clone()),
            }
            next = scope.parent;
        }
    }

    /// Puts each variable in its scope, unless no code is left of that.
    fn find_variables(&mut self) -> Result {
        let mut all = Vec::new();
        for &(scope, call) in self.scopes.keys() {
            let retained = self.view(scope).get(Field::RetainedNodes).items();
            all.extend(retained.filter_map(|node| Some((node.id()?, call, None))));
        }
        let map = self.map;
        all.extend(map.variables.iter().map(|it| (it.id, it.inlined_at, it.place.as_ref())));
        for (id, call, place) in all {
            let node = self.view(id);
            if node.kind() != Some(NodeKind::LocalVariable) {
                self.units.entry(node, self.unit)?;
            } else if let Some(scope) = self.units.scopes.around(node)?.id()
                && let Some(scope) = self.scopes.get_mut(&(scope, call))
            {
                scope.variables.insert(id, place);
            }
        }
        Ok(())
    }

    fn write_entries(&mut self) -> Result {
        let is_abstract = self.units.scopes.is_inlined(self.map.subprogram);
        let mut entries = Vec::with_capacity(self.scopes.len());
        for ((id, call), scope) in std::mem::take(&mut self.scopes) {
            let (node, is_copy) = (self.view(id), is_abstract || call.is_some());
            let parent = scope.parent.map_or(self.units.root(self.unit), |it| entries[it]);
            let call = call.filter(|_| node.kind() == Some(NodeKind::Subprogram));
            let tag = call.map(|_| gimli::DW_TAG_inlined_subroutine).or(tag_of(node));
            let entry = self.instance(node, parent, tag.filter(|_| is_copy))?;
            entries.push(entry);
            self.set_addresses(entry, &scope.runs);
            if let Some(call) = call.map(|id| self.view(id)) {
                let file = call.get(Field::Scope).get(Field::File);
                self.units.set_file(entry, gimli::DW_AT_call_file, file);
                self.units.set_number(entry, gimli::DW_AT_call_line, call.get(Field::Line));
                self.units.set_number(entry, gimli::DW_AT_call_column, call.get(Field::Column));
            }
            self.write_variables(scope, entry, is_copy)?;
        }
        let mut base = Expression::new();
        base.op(gimli::DW_OP_call_frame_cfa);
        self.units.set(entries[0], gimli::DW_AT_frame_base, AttributeValue::Exprloc(base));
        let whole = self.range(0..self.map.rows.len());
        self.units.code.entry(self.unit).or_default().push(whole);
        Ok(())
    }

    fn write_variables(&mut self, mut scope: Scope, parent: Entry, is_copy: bool) -> Result {
        let order = |id| argument_number(self.view(id)).unwrap_or(u64::MAX);
        scope.variables.sort_by_cached_key(|&id, _| order(id));
        for (id, place) in scope.variables {
            let node = self.view(id);
            let entry = self.instance(node, parent, tag_of(node).filter(|_| is_copy))?;
            if let Some(place) = place {
                self.units.set(
                    entry,
                    gimli::DW_AT_location,
                    AttributeValue::Exprloc(place.clone()),
                );
            }
        }
        Ok(())
    }

    /// The entry of a scope or variable. Given a tag, it is a new one that refers to that.
    fn instance(
        &mut self,
        node: View<'a>,
        parent: Entry,
        copy: Option<gimli::DwTag>,
    ) -> Result<Entry> {
        let origin = self.units.entry(node, self.unit)?.expect("scopes and variables have entries");
        let Some(tag) = copy else { return Ok(origin) };
        let entry = self.units.add_entry(parent, tag, node)?;
        self.units.link(entry, gimli::DW_AT_abstract_origin, origin);
        Ok(entry)
    }

    fn range(&mut self, rows: Range<usize>) -> write::Range {
        let begin = self.address(rows.start);
        match self.length(rows.clone()) {
            Some(length) => write::Range::StartLength { begin, length },
            None => write::Range::StartEnd { begin, end: self.address(rows.end) },
        }
    }

    fn set_addresses(&mut self, entry: Entry, runs: &[Range<usize>]) {
        if let [only] = runs {
            let start = AttributeValue::Address(self.address(only.start));
            let length = self.length(only.clone()).map(AttributeValue::Udata);
            let end = length.unwrap_or_else(|| AttributeValue::Address(self.address(only.end)));
            self.units.set(entry, gimli::DW_AT_low_pc, start);
            return self.units.set(entry, gimli::DW_AT_high_pc, end);
        }
        let pair = |run: &Range<usize>| {
            let (begin, end) = (self.length(0..run.start)?, self.length(0..run.end)?);
            Some(write::Range::OffsetPair { begin, end })
        };
        let ranges = match runs.iter().map(pair).collect::<Option<Vec<_>>>() {
            Some(pairs) => {
                [vec![write::Range::BaseAddress { address: self.address(0) }], pairs].concat()
            }
            None => runs.iter().map(|run| self.range(run.clone())).collect(),
        };
        self.units.set_ranges(entry, ranges);
    }
}
