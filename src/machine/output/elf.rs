//! ELF object files.

use std::error::Error;

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use object::write::{self as obj, Object, SectionId, SymbolId, SymbolSection};
use object::{Architecture, SymbolKind, elf};

use super::eh_frame::UnwindTable;
use super::symbols::is_code;
use super::{Binding, Code, Contents, Datum, Partner, Section, SectionKind, Symbols};
use crate::diagnostic::Diagnostic;
use crate::ir::{ComdatId, GlobalId, Visibility};
use crate::machine::debug::{self, DebugSection, Referent};
use crate::machine::{Function, Isa, PhysReg, Symbol};

/// What ELF files and unwind tables say differently for each target.
#[derive(Clone, Copy, Debug)]
pub struct ElfTarget {
    /// The machine.
    pub architecture: Architecture,
    /// The header's `e_flags`.
    pub flags: u32,
    /// The name, type and bytes of a section that tells tools which instructions the code may use.
    pub attributes: Option<(&'static str, u32, &'static [u8])>,
    /// The relocation type for data of this many bytes, relative to its place or not.
    pub data_relocation: fn(bytes: u8, is_relative: bool) -> Option<u32>,
    /// The stack pointer.
    pub stack_pointer: PhysReg,
    /// The DWARF number of the return address.
    pub return_address: u16,
    /// The size of the return address, if a call pushes it, or else 0.
    pub pushed_by_call: i32,
}

/// The object file of a module, given the code of its functions.
pub fn write_elf(
    isa: &dyn Isa,
    symbols: Symbols,
    contents: &Contents,
    functions: Vec<(GlobalId, Code)>,
) -> Result<Vec<u8>, Diagnostic> {
    let maps = functions.iter().filter_map(|(_, code)| code.debug.as_ref());
    let debug = debug::write_sections(isa.dwarf(), symbols, maps)?;
    let target = isa.elf();
    let object =
        Object::new(object::BinaryFormat::Elf, target.architecture, object::Endianness::Little);
    let writer = Writer {
        isa,
        target,
        symbols,
        object,
        ids: SecondaryMap::new(),
        sections: IndexMap::new(),
    };
    let failure = |error| Diagnostic::new(None, format!("cannot make the object file: {error}"));
    writer.write(contents, functions, debug).map_err(failure)
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Writer<'a> {
    isa: &'a dyn Isa,
    target: ElfTarget,
    symbols: Symbols<'a>,
    object: Object<'static>,
    ids: SecondaryMap<GlobalId, Option<SymbolId>>,
    sections: IndexMap<Section<'a>, SectionId>,
}

impl<'a> Writer<'a> {
    fn write(
        mut self,
        contents: &Contents<'a>,
        functions: Vec<(GlobalId, Code)>,
        debug: Vec<DebugSection>,
    ) -> Outcome<Vec<u8>> {
        let module = self.symbols.module;
        let e_flags = elf::FileFlags(self.target.flags);
        // Linkers heed `SHF_GNU_RETAIN` only in a file that claims GNU's extensions.
        let os_abi =
            if self.symbols.retained.is_empty() { elf::ELFOSABI_NONE } else { elf::ELFOSABI_GNU };
        self.object.flags = object::FileFlags::Elf { os_abi, abi_version: 0, e_flags };
        if let Some(file) = module.source_filename() {
            self.object.add_file_symbol(file.split(|&byte| byte == 0).flatten().copied().collect());
        }
        let mut unwind = UnwindTable::new(self.isa.description(), &self.target);
        let mut starts = Vec::with_capacity(functions.len());
        for (id, code) in functions {
            unwind.add(starts.len(), &code);
            starts.push(self.add_function(id, &code)?);
        }
        contents.data.iter().try_for_each(|datum| self.add_datum(datum))?;
        for &(alias, target, offset) in &contents.aliases {
            let [alias_id, target] = [alias, target].map(|id| self.symbol(id));
            let &obj::Symbol { section, value, size, .. } = self.object.symbol(target);
            let ty = module[alias].value_type;
            let symbol = self.object.symbol_mut(alias_id);
            symbol.size = if is_code(&module[alias]) { size } else { module.types().size(ty) };
            (symbol.section, symbol.value) = (section, value.wrapping_add_signed(offset));
        }
        if !starts.is_empty() {
            self.add_unwind_table(unwind, &starts)?;
        }
        self.add_debug_sections(debug)?;
        self.add_groups();
        self.add_attributes();
        self.object.add_section(vec![], b".note.GNU-stack".to_vec(), object::SectionKind::Other);
        Ok(self.object.write()?)
    }

    /// Gives the symbol of the function's section, and the function's offset there.
    fn add_function(&mut self, id: GlobalId, code: &Code) -> Outcome<(SymbolId, i64)> {
        let text = self.section(self.symbols.text_section(id));
        let align = self.symbols.text_align(id, self.isa.code_align());
        let start = self.object.append_section_data(text, &code.text, align);
        self.define(id, SymbolSection::Section(text), start, code.text.len() as u64);
        let text_symbol = self.object.section_symbol(text);

        let mut data = (text_symbol, 0);
        if !code.data.is_empty() {
            let section = self.section(self.symbols.constant_section(id));
            let base = self.object.append_section_data(section, &code.data, Function::DATA_ALIGN);
            data = (self.object.section_symbol(section), base as i64);
            for &(offset, addend) in &code.table_entries {
                let kind = self.data_relocation(4, true)?;
                self.relocate(
                    section,
                    base + offset as u64,
                    kind,
                    (text_symbol, start as i64 + addend),
                )?;
            }
        }
        for relocation in &code.relocations {
            let (symbol, base) = match relocation.symbol {
                Symbol::Global(id) => (self.symbol(id), 0),
                Symbol::External(position) => {
                    (self.external(&code.externals[position as usize]), 0)
                }
                Symbol::Data => data,
            };
            let offset = start + u64::from(relocation.offset);
            self.relocate(text, offset, relocation.kind, (symbol, base + relocation.addend))?;
            if let Some(Partner { kind, distance }) = relocation.partner {
                let place = self.object.add_symbol(obj::Symbol {
                    value: offset,
                    scope: object::SymbolScope::Compilation,
                    section: SymbolSection::Section(text),
                    ..undefined(b".Lhigh", SymbolKind::Label)
                });
                self.relocate(text, offset + u64::from(distance), kind, (place, 0))?;
            }
        }
        Ok((text_symbol, start as i64))
    }

    fn add_datum(&mut self, datum: &Datum<'a>) -> Outcome {
        let Datum { global, align, size, .. } = *datum;
        let Some(section) = datum.section.clone() else {
            global.into_iter().for_each(|id| self.define(id, SymbolSection::Common, align, size));
            return Ok(());
        };
        let (is_zero, section) = (section.kind.is_zero(), self.section(section));
        let start = if is_zero {
            self.object.append_section_bss(section, size, align)
        } else {
            let start = self.object.append_section_data(section, &datum.bytes, align);
            self.object.append_section_data(
                section,
                &vec![0; size as usize - datum.bytes.len()],
                1,
            );
            start
        };
        global
            .into_iter()
            .for_each(|id| self.define(id, SymbolSection::Section(section), start, size));
        datum.pointers.iter().try_for_each(|pointer| {
            let kind = self.data_relocation(pointer.size, pointer.is_relative)?;
            let target = (self.symbol(pointer.target), pointer.addend);
            self.relocate(section, start + pointer.offset, kind, target)
        })
    }

    fn add_unwind_table(&mut self, table: UnwindTable, starts: &[(SymbolId, i64)]) -> Outcome {
        let table = table.finish()?;
        let section = self.section(Section::new(".eh_frame", SectionKind::ReadOnly));
        let start = self.object.append_section_data(section, table.bytes.slice(), 8);
        for relocation in table.relocations {
            if let gimli::write::RelocationTarget::Symbol(function) = relocation.target {
                let kind = self.data_relocation(relocation.size, true)?;
                self.relocate(section, start + relocation.offset as u64, kind, starts[function])?;
            }
        }
        Ok(())
    }

    fn add_debug_sections(&mut self, mut sections: Vec<DebugSection>) -> Outcome {
        use object::SectionKind as Kind;
        let mut ids = IndexMap::new();
        for section in &mut sections {
            let kind = if section.holds_strings() { Kind::DebugString } else { Kind::Debug };
            let id = self.object.add_section(vec![], section.name.into(), kind);
            self.object.set_section_data(id, std::mem::take(&mut section.bytes), 1);
            ids.insert(section.name, id);
        }
        for (section, &id) in sections.iter().zip(ids.values()) {
            for reference in &section.references {
                let mut kind = self.data_relocation(reference.size, false)?;
                let (symbol, base) = match reference.target {
                    Referent::Section(name) => {
                        let named = ids.keys().position(|&known| known == name);
                        (self.object.section_symbol(ids[named.ok_or(name)?]), 0)
                    }
                    Referent::Code(function) => self.place_of(function)?,
                    Referent::Label(..) => return Err("a function was not assembled".into()),
                    Referent::Variable(global) => (self.symbol(global), 0),
                    Referent::ThreadOffset(global, (own_kind, _)) => {
                        kind = own_kind;
                        (self.symbol(global), 0)
                    }
                };
                self.relocate(
                    id,
                    reference.offset as u64,
                    kind,
                    (symbol, base + reference.addend),
                )?;
            }
        }
        Ok(())
    }

    /// The symbol of the section that `id` is defined in, and its offset there.
    fn place_of(&mut self, id: GlobalId) -> Outcome<(SymbolId, i64)> {
        let symbol = self.symbol(id);
        let &obj::Symbol { section, value, .. } = self.object.symbol(symbol);
        Ok((self.object.section_symbol(section.id().ok_or("a symbol is undefined")?), value as i64))
    }

    fn add_attributes(&mut self) {
        let Some((name, ty, bytes)) = self.target.attributes else { return };
        let section = self.object.add_section(vec![], name.into(), object::SectionKind::Other);
        self.object.append_section_data(section, bytes, 1);
        if let object::SectionFlags::Elf { sh_type, .. } = self.object.section_flags_mut(section) {
            *sh_type = elf::SectionType(ty);
        }
    }

    fn add_groups(&mut self) {
        let mut groups = IndexMap::<ComdatId, Vec<SectionId>>::new();
        for (section, &id) in &self.sections {
            section
                .comdat
                .into_iter()
                .for_each(|comdat| groups.entry(comdat).or_default().push(id));
        }
        for (comdat, sections) in groups {
            let name = self.symbols.module[comdat].name.as_bytes();
            let symbol = self.object.symbol_id(name).unwrap_or_else(|| {
                let mut signature = undefined(name, SymbolKind::Data);
                signature.scope = object::SymbolScope::Compilation;
                signature.section = SymbolSection::Section(sections[0]);
                self.object.add_symbol(signature)
            });
            self.object.add_comdat(obj::Comdat { kind: object::ComdatKind::Any, symbol, sections });
        }
    }

    fn data_relocation(&self, bytes: u8, is_relative: bool) -> Outcome<u32> {
        let missing = || format!("the target has no relocation of {bytes} bytes").into();
        (self.target.data_relocation)(bytes, is_relative).ok_or_else(missing)
    }

    fn relocate(
        &mut self,
        section: SectionId,
        offset: u64,
        kind: u32,
        to: (SymbolId, i64),
    ) -> Outcome {
        let flags = object::RelocationFlags::Elf { r_type: elf::RelocationType(kind) };
        let relocation = obj::Relocation { offset, symbol: to.0, addend: to.1, flags };
        Ok(self.object.add_relocation(section, relocation)?)
    }

    fn section(&mut self, section: Section<'a>) -> SectionId {
        use object::SectionKind as Kind;
        *self.sections.entry(section).or_insert_with_key(|section| {
            let (kind, special) = match section.kind {
                SectionKind::Text => (Kind::Text, None),
                SectionKind::ReadOnly => (Kind::ReadOnlyData, None),
                SectionKind::Strings => (Kind::ReadOnlyString, None),
                SectionKind::Data => (Kind::Data, None),
                SectionKind::Zero => (Kind::UninitializedData, None),
                SectionKind::ThreadData => (Kind::Tls, None),
                SectionKind::ThreadZero => (Kind::UninitializedTls, None),
                SectionKind::Constructors => (Kind::Data, Some(elf::SHT_INIT_ARRAY)),
                SectionKind::EarlyConstructors => (Kind::Data, Some(elf::SHT_PREINIT_ARRAY)),
                SectionKind::Note => (Kind::ReadOnlyData, Some(elf::SHT_NOTE)),
                SectionKind::Destructors => (Kind::Data, Some(elf::SHT_FINI_ARRAY)),
            };
            let id = self.object.add_section(vec![], section.name.as_bytes().to_vec(), kind);
            if let object::SectionFlags::Elf { sh_type, sh_flags } =
                self.object.section_flags_mut(id)
            {
                *sh_type = special.unwrap_or(*sh_type);
                if section.is_retained {
                    *sh_flags |= elf::SHF_GNU_RETAIN;
                }
                if section.comdat.is_some() {
                    *sh_flags |= elf::SHF_GROUP;
                }
            }
            id
        })
    }

    fn define(&mut self, id: GlobalId, section: SymbolSection, value: u64, size: u64) {
        let id = self.symbol(id);
        let symbol = self.object.symbol_mut(id);
        (symbol.section, symbol.value, symbol.size) = (section, value, size);
    }

    /// The symbol of `id`, which is added when it is first asked for.
    fn symbol(&mut self, id: GlobalId) -> SymbolId {
        *self.ids[id].get_or_insert_with(|| {
            let global = &self.symbols.module[id];
            let (kind, ty) = match (self.symbols.is_defined(id), is_code(global)) {
                _ if global.thread_local.is_some() => (SymbolKind::Tls, elf::STT_TLS),
                (false, _) => (SymbolKind::Data, elf::STT_NOTYPE),
                _ if self.symbols.is_indirect(id) => (SymbolKind::Text, elf::STT_GNU_IFUNC),
                (_, true) => (SymbolKind::Text, elf::STT_FUNC),
                (_, false) => (SymbolKind::Data, elf::STT_OBJECT),
            };
            let mut symbol = undefined(self.symbols.name(id).as_bytes(), kind);
            let binding = match self.symbols.binding(id) {
                Binding::Local => elf::STB_LOCAL,
                Binding::Global => elf::STB_GLOBAL,
                Binding::Weak => elf::STB_WEAK,
            };
            if binding == elf::STB_LOCAL {
                symbol.scope = object::SymbolScope::Compilation;
            }
            let visibility = match global.visibility {
                Visibility::Default => elf::STV_DEFAULT,
                Visibility::Hidden => elf::STV_HIDDEN,
                Visibility::Protected => elf::STV_PROTECTED,
            };
            let st_info = elf::SymbolInfo::new(binding, ty);
            symbol.flags = object::SymbolFlags::Elf { st_info, st_other: visibility.into() };
            self.object.add_symbol(symbol)
        })
    }

    fn external(&mut self, name: &str) -> SymbolId {
        match (self.symbols.module.global_named(name), self.object.symbol_id(name.as_bytes())) {
            (Some(id), _) => self.symbol(id),
            (_, Some(known)) => known,
            _ => self.object.add_symbol(undefined(name.as_bytes(), SymbolKind::Text)),
        }
    }
}

fn undefined(name: &[u8], kind: SymbolKind) -> obj::Symbol {
    obj::Symbol {
        name: name.to_vec(),
        value: 0,
        size: 0,
        kind,
        scope: object::SymbolScope::Dynamic,
        weak: false,
        section: SymbolSection::Undefined,
        flags: object::SymbolFlags::None,
    }
}
