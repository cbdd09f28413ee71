//! The compilation units: their files, and the tree of entries in each.
//!
//! A node gets its entry when something first refers to it, and its attributes later, from a list of
//! those that are pending. So no chain of types, however long, is followed by recursion.

use gimli::write::{
    Address, AttributeValue, DebugInfoRef, Dwarf, FileId, FileInfo, LineProgram, LineString,
    LineStringTable, Range, RangeList, Unit, UnitEntryId, UnitId,
};
use gimli::{DwAt, DwTag};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::attributes::tag_of;
use super::place::{self, Base, Part, Recipe};
use super::scopes::Scopes;
use super::{DwarfTarget, MAX_DEPTH, Referent};
use crate::diagnostic::Diagnostic;
use crate::ir::metadata::{Field, MetadataId, NodeKind, View};
use crate::ir::{GlobalId, Module};
use crate::machine::output::Symbols;

pub(super) type Result<T = ()> = std::result::Result<T, Diagnostic>;

type Md5 = [u8; 16];

const ENCODING: gimli::Encoding =
    gimli::Encoding { format: gimli::Format::Dwarf32, version: 5, address_size: 8 };

/// Names a debugging information entry.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub unit: UnitId,
    id: UnitEntryId,
    depth: usize,
}

pub(super) struct Units<'a> {
    pub module: &'a Module,
    pub dwarf: Dwarf,
    pub scopes: Scopes<'a>,
    /// The unit of each `DICompileUnit`.
    units: IndexMap<MetadataId, UnitId, FxBuildHasher>,
    /// The addresses of each unit's functions.
    pub code: FxHashMap<UnitId, Vec<Range>>,
    files: FxHashMap<(MetadataId, UnitId), FileId>,
    /// The same by path and checksum, since a path can be split into a `DIFile` in several ways.
    paths: FxHashMap<(Vec<u8>, Option<Md5>, UnitId), FileId>,
    /// A namespace has an entry in each unit that uses it; anything else has one in all.
    entries: FxHashMap<(MetadataId, Option<UnitId>), Entry>,
    pending: Vec<(View<'a>, Entry)>,
    /// What each of gimli's symbol numbers stands for.
    referents: Vec<Referent>,
}

impl<'a> Units<'a> {
    /// `None` if no unit of `module` asks for debug information.
    pub fn new(module: &'a Module) -> Option<Self> {
        let is_wanted = |unit: &View| {
            unit.kind() == Some(NodeKind::CompileUnit)
                && unit.get(Field::EmissionKind).unsigned().is_some_and(|kind| kind != 0)
        };
        let mut wanted = module.named_metadata("llvm.dbg.cu").filter(is_wanted).peekable();
        wanted.peek()?;
        let mut units = Self {
            module,
            dwarf: Dwarf::new(),
            scopes: Scopes::new(module),
            units: IndexMap::default(),
            code: FxHashMap::default(),
            files: FxHashMap::default(),
            paths: FxHashMap::default(),
            entries: FxHashMap::default(),
            pending: Vec::new(),
            referents: Vec::new(),
        };
        wanted.filter_map(View::id).for_each(|id| units.add_unit(id));
        Some(units)
    }

    fn add_unit(&mut self, id: MetadataId) {
        let indexmap::map::Entry::Vacant(vacant) = self.units.entry(id) else { return };
        let (node, strings) = (self.module.metadata(id), &mut self.dwarf.line_strings);
        let file = node.get(Field::File);
        let [directory, name] =
            [Field::Directory, Field::Filename].map(|field| line_string(file.get(field), strings));
        let mut lines = LineProgram::new(ENCODING, Default::default(), directory, None, name, None);
        lines.file_has_md5 = true;
        let unit = *vacant.insert(self.dwarf.units.add(Unit::new(ENCODING, lines)));
        self.file(file, unit);

        let root = self.root(unit);
        self.set_text(root, gimli::DW_AT_producer, node.get(Field::Producer));
        self.set_number(root, gimli::DW_AT_language, node.get(Field::Language));
        self.set_number(root, gimli::DW_AT_language_name, node.get(Field::SourceLanguageName));
        self.set_text(root, gimli::DW_AT_name, file.get(Field::Filename));
        self.set_text(root, gimli::DW_AT_comp_dir, file.get(Field::Directory));
    }

    /// The unit that a subprogram is defined in.
    pub fn unit_of(&self, subprogram: View) -> Option<UnitId> {
        self.units.get(&subprogram.get(Field::Unit).id()?).copied()
    }

    /// The number of a `DIFile` in the line table of `unit`.
    pub fn file(&mut self, file: View, unit: UnitId) -> Option<FileId> {
        let id = file.id().filter(|_| file.kind() == Some(NodeKind::File))?;
        if let Some(&known) = self.files.get(&(id, unit)) {
            return Some(known);
        }
        let number = *self.paths.entry((path(file), md5(file), unit)).or_insert_with(|| {
            let Dwarf { units, line_strings, .. } = &mut self.dwarf;
            let (lines, md5) = (&mut units.get_mut(unit).line_program, md5(file));
            let mut string = |field| line_string(file.get(field), line_strings);
            let source = (!file.get(Field::Source).is_null()).then(|| string(Field::Source));
            lines.file_has_md5 &= md5.is_some();
            lines.file_has_source |= source.is_some();
            let directory = match text(file.get(Field::Directory)).is_empty() {
                true => lines.default_directory(),
                false => lines.add_directory(string(Field::Directory)),
            };
            let info = FileInfo { md5: md5.unwrap_or_default(), source, ..FileInfo::default() };
            lines.add_file(string(Field::Filename), directory, Some(info))
        });
        self.files.insert((id, unit), number);
        Some(number)
    }

    pub fn address(&mut self, referent: Referent, addend: i64) -> Address {
        self.referents.push(referent);
        Address::Symbol { symbol: self.referents.len() - 1, addend }
    }

    pub fn root(&self, unit: UnitId) -> Entry {
        Entry { unit, id: self.dwarf.units.get(unit).root(), depth: 0 }
    }

    /// Adds an entry with no attributes, which is about `node`.
    pub fn add_entry(&mut self, parent: Entry, tag: DwTag, node: View) -> Result<Entry> {
        if parent.depth == MAX_DEPTH {
            return Err(self.too_deep(node));
        }
        let id = self.dwarf.units.get_mut(parent.unit).add(parent.id, tag);
        Ok(Entry { unit: parent.unit, id, depth: parent.depth + 1 })
    }

    /// Adds an entry for `node` that nothing else will refer to.
    pub fn add_part(&mut self, whole: Entry, tag: DwTag, node: View<'a>) -> Result {
        let part = self.add_entry(whole, tag, node)?;
        self.pending.push((node, part));
        Ok(())
    }

    pub fn too_deep(&self, node: View) -> Diagnostic {
        let message = format!("scopes, inlined calls and types may nest at most {MAX_DEPTH} deep");
        self.module.error(node.offset(), message)
    }

    /// The one entry of `node`, if it is something that has one. If it has to be made and nothing
    /// ties it to a unit, it goes in `unit`.
    pub fn entry(&mut self, node: View<'a>, mut unit: UnitId) -> Result<Option<Entry>> {
        let key = |node: View, unit| {
            Some((node.id()?, (node.kind() == Some(NodeKind::Namespace)).then_some(unit)))
        };
        let (mut missing, mut next) = (Vec::new(), node);
        let mut entry = loop {
            let Some(key) = key(next, unit) else { break None };
            if let Some(&known) = self.entries.get(&key) {
                break Some(known);
            }
            let Some(tag) = tag_of(next) else { break None };
            if missing.len() == MAX_DEPTH {
                return Err(self.too_deep(node));
            }
            missing.push((key, next, tag));
            unit = self.unit_of(next).unwrap_or(unit);
            // What was declared in a class is defined outside it.
            if tag == gimli::DW_TAG_subprogram && !next.get(Field::Declaration).is_null() {
                break None;
            }
            next = self.scopes.around(next)?;
        };
        for (key, node, tag) in missing.into_iter().rev() {
            let own = self.unit_of(node);
            let parent = entry.filter(|parent| own.is_none_or(|own| own == parent.unit));
            let parent = parent.unwrap_or_else(|| self.root(own.unwrap_or(unit)));
            let new = *entry.insert(self.add_entry(parent, tag, node)?);
            self.entries.insert(key, new);
            self.pending.push((node, new));
        }
        Ok(entry)
    }

    pub fn set(&mut self, entry: Entry, name: DwAt, value: AttributeValue) {
        self.dwarf.units.get_mut(entry.unit).get_mut(entry.id).set(name, value);
    }

    pub fn set_flag(&mut self, entry: Entry, name: DwAt, holds: bool) {
        if holds {
            self.set(entry, name, AttributeValue::FlagPresent);
        }
    }

    /// Sets an attribute, if `value` is a number.
    pub fn set_number(&mut self, entry: Entry, name: DwAt, value: View) {
        if let Some(number) = value.unsigned() {
            self.set(entry, name, AttributeValue::Udata(number));
        }
    }

    /// Sets an attribute, if `value` is a string that is not empty.
    pub fn set_text(&mut self, entry: Entry, name: DwAt, value: View) {
        if let Some(text) = Some(text(value)).filter(|text| !text.is_empty()) {
            let id = self.dwarf.strings.add(text);
            self.set(entry, name, AttributeValue::StringRef(id));
        }
    }

    /// Sets an attribute, if `file` is a `DIFile`.
    pub fn set_file(&mut self, entry: Entry, name: DwAt, file: View) {
        if let Some(file) = self.file(file, entry.unit) {
            self.set(entry, name, AttributeValue::FileIndex(Some(file)));
        }
    }

    /// Sets an attribute, if `node` is something that has an entry.
    pub fn set_reference(&mut self, entry: Entry, name: DwAt, node: View<'a>) -> Result {
        if let Some(target) = self.entry(node, entry.unit)? {
            self.link(entry, name, target);
        }
        Ok(())
    }

    pub fn link(&mut self, entry: Entry, name: DwAt, target: Entry) {
        let reference = match target.unit == entry.unit {
            true => AttributeValue::UnitRef(target.id),
            false => AttributeValue::DebugInfoRef(DebugInfoRef::Entry(target.unit, target.id)),
        };
        self.set(entry, name, reference);
    }

    pub fn set_ranges(&mut self, entry: Entry, ranges: Vec<Range>) {
        let list = self.dwarf.units.get_mut(entry.unit).ranges.add(RangeList(ranges));
        self.set(entry, gimli::DW_AT_ranges, AttributeValue::RangeListRef(list));
    }

    /// Adds the global variables, types and imports that the units list.
    pub fn add_listed_entities(&mut self, target: DwarfTarget, symbols: Symbols) -> Result {
        let (module, mut holders) = (self.module, FxHashMap::default());
        let is_stored = |id| symbols.is_defined(id) && module[id].variable().is_some();
        for (id, global) in module.globals().filter(|&(id, _)| is_stored(id)) {
            holders.extend(module.attached(&global.attachments, "dbg").map(|node| (node, id)));
        }
        let mut variables = IndexMap::<_, (UnitId, Vec<Part>), FxBuildHasher>::default();
        for (node, unit) in self.units.clone() {
            let items = |field| module.metadata(node).get(field).items();
            for pair in items(Field::Globals) {
                let Some(variable) = pair.get(Field::Var).id() else { continue };
                let part = self.global_part(target, pair, holders.get(&pair.metadata()).copied());
                variables.entry(variable).or_insert((unit, Vec::new())).1.extend(part);
            }
            for item in [Field::Enums, Field::RetainedTypes, Field::Imports].map(items) {
                item.into_iter().try_for_each(|item| self.entry(item, unit).map(drop))?;
            }
        }
        for (variable, (unit, parts)) in variables {
            let entry = self.entry(module.metadata(variable), unit)?;
            if let Some((entry, place)) = entry.zip(place::join(parts)) {
                self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(place));
            }
        }
        Ok(())
    }

    /// What a `DIGlobalVariableExpression` says, given the global that it is attached to.
    fn global_part(
        &mut self,
        target: DwarfTarget,
        pair: View,
        at: Option<GlobalId>,
    ) -> Option<Part> {
        let recipe = Recipe::read(pair.get(Field::Expr))?;
        let base = if recipe.is_constant() {
            Base::Nothing
        } else if self.module[at?].thread_local.is_some() {
            Base::ThreadLocal(self.address(Referent::ThreadOffset(at?, target.thread_offset?), 0))
        } else {
            Base::Static(self.address(Referent::Variable(at?), 0))
        };
        Some(Part { base, recipe })
    }

    /// Completes every entry. Gives the units, and what their symbol numbers stand for.
    pub fn finish(mut self) -> Result<(Dwarf, Vec<Referent>)> {
        while !self.pending.is_empty() {
            for (node, entry) in std::mem::take(&mut self.pending) {
                self.describe(node, entry)?;
            }
        }
        for unit in std::mem::take(&mut self.units).into_values() {
            if let Some(ranges) = self.code.remove(&unit) {
                let root = self.root(unit);
                self.set(root, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
                self.set_ranges(root, ranges);
            }
        }
        Ok((self.dwarf, self.referents))
    }
}

/// A string, up to the null byte that would end it in DWARF.
fn text(string: View) -> Vec<u8> {
    let mut bytes = string.string().unwrap_or_default().into_owned();
    bytes.truncate(memchr::memchr(0, &bytes).unwrap_or(usize::MAX));
    bytes
}

fn line_string(string: View, table: &mut LineStringTable) -> LineString {
    LineString::LineStringRef(table.add(text(string)))
}

fn path(file: View) -> Vec<u8> {
    let [directory, name] = [Field::Directory, Field::Filename].map(|field| text(file.get(field)));
    if name.starts_with(b"/") { name } else { [directory, name].join(&b'/') }
}

fn md5(file: View) -> Option<Md5> {
    let digits = file.get(Field::Checksum).string().filter(|digits| digits.len() == 32)?;
    Some(u128::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok()?.to_be_bytes())
}
