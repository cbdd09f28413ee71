//! The assembly of a module: where everything lies, its data, and how it starts.

use std::fmt::{self, Display};

use super::runtime::{self, LEAVES, Runtime};
use super::{cell_name, displaced, name, slots_name};
use crate::diagnostic::Diagnostic;
use crate::ir::{GlobalId, Type};
use crate::machine::output::{Binding, Contents, Datum, SectionKind, Symbols, Text};
use crate::target::mos6502::program::{Needs, Program};
use crate::target::mos6502::zero_page::{self, CC65_BYTES, NAMES, START, VARIABLES};

const PAGE: u64 = 256;
/// What sim6502's memory map leaves for code and data.
const MAX_BYTES: u64 = 0xF5F0;
/// The size of the jump that leads past the data.
const JUMP_BYTES: u64 = 3;

pub(in crate::target::mos6502) fn module_text(
    program: &Program,
    symbols: Symbols,
    contents: &Contents,
    functions: &[Text],
) -> Result<String, Diagnostic> {
    let room = if program.main.is_some() { zero_page::ROOM.into() } else { 0 };
    let mut file = File { program, symbols, contents, runtime: Runtime::default(), room };
    file.check_data()?;
    file.gather_runtime()?;
    let mut text = file.to_string();
    text.extend(functions.iter().map(|function| function.lines.as_str()));
    Ok(text + &file.runtime.text())
}

/// Displays all that comes before the functions.
struct File<'a> {
    program: &'a Program<'a>,
    symbols: Symbols<'a>,
    contents: &'a Contents<'a>,
    runtime: Runtime,
    /// The bytes of the zero page that its functions may have. Only one module of a program has any.
    room: u64,
}

impl Display for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\t.setcpu\t\"6502\"\n\t.macpack\tlongbranch\n\t.importzp\tsp\n")?;
        for (name, cell) in NAMES {
            writeln!(f, "{name} = ${:02X}", START + cell)?;
        }
        let mut address = START + zero_page::PRIVATE;
        for (name, bytes) in VARIABLES {
            writeln!(f, "{name} = ${address:02X}")?;
            address += bytes;
        }
        self.write_linkage(f)?;
        let frame_bytes = self.write_frames(f)?;
        self.write_data(f, frame_bytes)?;
        writeln!(f, "\n\t.code")?;
        self.program.main.map_or(Ok(()), |main| self.write_start(f, main))
    }
}

impl File<'_> {
    fn refuse(&self, id: Option<GlobalId>, message: impl Into<String>) -> Result<(), Diagnostic> {
        let module = self.program.module;
        Err(module.error(id.map_or(0, |id| module[id].offset), message.into()))
    }

    fn check_data(&self) -> Result<(), Diagnostic> {
        const TOO_BIG: &str = "this does not fit in the 6502's memory";
        let mut total = 0;
        for datum in &self.contents.data {
            total += datum.size;
            let fault = match kind(datum) {
                _ if total > MAX_BYTES => TOO_BIG,
                _ if datum.align > PAGE => "on the 6502, data can be aligned to at most 256 bytes",
                _ if datum.pointers.iter().any(|it| it.is_relative) => {
                    "on the 6502, data cannot hold the distance between two addresses"
                }
                Some(SectionKind::EarlyConstructors) => "the 6502 has no `.preinit_array`",
                Some(SectionKind::Destructors) => "destructors are not supported on the 6502",
                Some(SectionKind::Constructors) if self.program.main.is_none() => {
                    "on the 6502, constructors must be in the module that defines `main`"
                }
                _ => continue,
            };
            return self.refuse(datum.global.or(datum.pointers.first().map(|it| it.target)), fault);
        }
        let too_big = self.program.compiled().find(|(_, it)| total + it.slot_bytes > MAX_BYTES);
        too_big.map_or(Ok(()), |(id, _)| self.refuse(Some(id), TOO_BIG))
    }

    fn gather_runtime(&mut self) -> Result<(), Diagnostic> {
        let module = self.program.module;
        for (id, needs) in self.program.compiled() {
            let is_variable = |name: &str| name == "sp" || VARIABLES.iter().any(|it| it.0 == name);
            let mut routines = needs.runtime.iter().filter(|name| !is_variable(name));
            if let Some(absent) = routines.find(|name| !self.runtime.add(name)) {
                return self.refuse(Some(id), format!("the 6502's runtime has no `{absent}`"));
            }
        }
        for (id, global) in module.globals() {
            let is_exported = self.symbols.is_defined(id) && !global.linkage.is_local();
            if is_exported && self.program.main.is_none() && LEAVES.contains(&&*global.name) {
                let message = "on the 6502, other modules would call the built-in function of this \
                               name; join them with this one, by `unknot link`";
                return self.refuse(Some(id), message);
            }
            if global.has_body() && global.align.is_some_and(|align| align.bytes() > 2) {
                return self.refuse(Some(id), "on the 6502, functions cannot be aligned");
            }
            if self.is_from_runtime(id) {
                // These two look only at the low byte of their one argument.
                let signature = module.signature(id);
                let mut types = signature.params.iter().chain([&signature.result]);
                if !matches!(&*global.name, "exit" | "putchar")
                    && types.any(|ty| !matches!(ty, Type::Void | Type::Ptr(_) | Type::Int(16)))
                {
                    return self.refuse(Some(id), "on the 6502, `int` and `size_t` are `i16`");
                }
                self.runtime.add(&global.name);
            }
        }
        Ok(())
    }

    fn is_from_runtime(&self, id: GlobalId) -> bool {
        let global = &self.program.module[id];
        global.function().is_some()
            && !self.symbols.is_defined(id)
            && LEAVES.contains(&&*global.name)
    }

    fn write_linkage(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbols = self.symbols;
        for (id, global) in symbols.module.globals().filter(|(_, it)| !it.name.starts_with("llvm."))
        {
            match (name(symbols, id), symbols.is_defined(id)) {
                (name, _) if self.is_from_runtime(id) => writeln!(f, "{name} = {}", global.name)?,
                (name, false) => writeln!(f, "\t.import\t{name}")?,
                _ if symbols.binding(id) == Binding::Local => {}
                (name, true) => writeln!(f, "\t.export\t{name}")?,
            }
        }
        for &(alias, target, offset) in &self.contents.aliases {
            writeln!(f, "{} = {}", name(symbols, alias), displaced(name(symbols, target), offset))?;
        }
        Ok(())
    }

    /// Gives each private cell and static frame its address: in the zero page for as long as there
    /// is room, and then after the label `frames`. Says how many bytes that needs.
    fn write_frames(&self, f: &mut fmt::Formatter) -> Result<u64, fmt::Error> {
        let static_bytes = |needs: &Needs| if needs.is_static { needs.slot_bytes } else { 0 };
        let (cell_starts, cell_bytes) = self.program.overlay(|needs| needs.cells);
        let (slot_starts, slot_bytes) = self.program.overlay(static_bytes);
        let cell_bytes = cell_bytes.next_multiple_of(2);
        let address = |start: u64, bytes: u64| match start + bytes <= self.room {
            true => format!("${:02X}", u64::from(CC65_BYTES) + start),
            false => format!("frames+{start}"),
        };
        for (id, needs) in self.program.compiled() {
            let component = self.program.calls.component(id);
            for rank in 0..needs.cells {
                writeln!(
                    f,
                    "{} = {}",
                    cell_name(id, rank),
                    address(cell_starts[component] + rank, 1)
                )?;
            }
            if needs.is_static {
                let start = address(cell_bytes + slot_starts[component], needs.slot_bytes);
                writeln!(f, "{} = {start}", slots_name(id))?;
            }
        }
        Ok(Some(cell_bytes + slot_bytes).filter(|&bytes| bytes > self.room).unwrap_or(0))
    }

    /// ld65 aligns nothing for sim6502, but its first segment starts on a page. So data go there,
    /// in whole pages, with a jump that leads past them to cc65's start-up code.
    fn write_data(&self, f: &mut fmt::Formatter, frame_bytes: u64) -> fmt::Result {
        writeln!(f, "\n\t.segment\t\"STARTUP\"")?;
        writeln!(f, "\t.assert\t<* = 0, lderror, \"link this before cc65's own objects\"")?;
        writeln!(f, "\tjmp\tend_of_data")?;
        let mut end = JUMP_BYTES;
        let mut reserve = |f: &mut fmt::Formatter, align: u64, bytes: u64| {
            let padding = end.next_multiple_of(align) - end;
            end += padding + bytes;
            write_zeros(f, padding)
        };
        for datum in &self.contents.data {
            if let Some(id) = datum.global {
                reserve(f, datum.align, datum.size)?;
                writeln!(f, "{}:", name(self.symbols, id))?;
                self.write_datum(f, datum)?;
            }
        }
        reserve(f, 2, frame_bytes)?;
        writeln!(f, "frames:")?;
        write_zeros(f, frame_bytes)?;
        reserve(f, PAGE, 0)?;
        if let Some(tables) =
            runtime::routine("quarter_squares").filter(|_| self.runtime.multiplies())
        {
            writeln!(f, "quarter_squares:\n{tables}")?;
        }
        writeln!(f, "end_of_data:")
    }

    fn write_datum(&self, f: &mut fmt::Formatter, datum: &Datum) -> fmt::Result {
        let write_range = |f: &mut fmt::Formatter, start: u64, end: u64| {
            let stored = datum.bytes.get(start as usize..).unwrap_or_default();
            let bytes = &stored[..stored.len().min((end - start) as usize)];
            for row in bytes.chunks(16) {
                let row: Vec<_> = row.iter().map(u8::to_string).collect();
                writeln!(f, "\t.byte\t{}", row.join(", "))?;
            }
            write_zeros(f, end - start - bytes.len() as u64)
        };
        let mut written = 0;
        for pointer in &datum.pointers {
            write_range(f, written, pointer.offset)?;
            writeln!(
                f,
                "\t.addr\t{}",
                displaced(name(self.symbols, pointer.target), pointer.addend)
            )?;
            written = pointer.offset + 2;
        }
        write_range(f, written, datum.size)
    }

    /// Writes what cc65 calls `main`, which passes from its convention to ours and back.
    fn write_start(&self, f: &mut fmt::Formatter, main: GlobalId) -> fmt::Result {
        let module = self.program.module;
        let signature = module.signature(main);
        writeln!(f, "\t.forceimport\t__STARTUP__\n\t.export\t_main\n_main:")?;
        writeln!(f, "\tlda\tsp\n\tand\t#$FE\n\tsta\tsp")?;
        writeln!(f, "\t.import\t__BSS_RUN__, __BSS_SIZE__\n@free = __BSS_RUN__ + __BSS_SIZE__")?;
        writeln!(f, "\tlda\t#<@free\n\tsta\tparked\n\tlda\t#>@free\n\tsta\tparked+1")?;
        if self.runtime.multiplies() {
            writeln!(f, "\tjsr\tpoint_at_squares")?;
        }
        let is_constructor = |it: &&Datum| kind(it) == Some(SectionKind::Constructors);
        let mut lists: Vec<_> = self.contents.data.iter().filter(is_constructor).collect();
        // A section's name ends in its priority, unless that is the last.
        lists.sort_by_key(|it| it.section.as_ref().map(|it| (it.name == ".init_array", &it.name)));
        for pointer in lists.into_iter().flat_map(|list| &list.pointers) {
            writeln!(f, "\tjsr\t{}", name(self.symbols, pointer.target))?;
        }
        let mut registers = 0..;
        for (&ty, source) in signature.params.iter().zip(["__argc", "__argv"]) {
            writeln!(f, "\t.forceimport\tinitmainargs\n\t.import\t{source}")?;
            for (byte, register) in (0..module.types().store_size(ty).min(8)).zip(&mut registers) {
                let byte = if byte < 2 { format!("{source}+{byte}") } else { "#0".into() };
                writeln!(f, "\tlda\t{byte}\n\tsta\tr+{register}")?;
            }
        }
        let bits = if let Type::Int(bits) = signature.result { bits.min(8) } else { 0 };
        let (main, mask) = (name(self.symbols, main), (1 << bits) - 1);
        writeln!(f, "\tjsr\t{main}\n\tlda\tr\n\tand\t#{mask}\n\tldx\t#0\n\trts")
    }
}

fn kind(datum: &Datum) -> Option<SectionKind> {
    datum.section.as_ref().map(|section| section.kind)
}

fn write_zeros(f: &mut fmt::Formatter, count: u64) -> fmt::Result {
    if count == 0 { Ok(()) } else { writeln!(f, "\t.res\t{count}, 0") }
}
