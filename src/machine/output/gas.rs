//! Assembly for the GNU assembler.

use std::fmt::{self, Write};

use super::printer::{Name, push_label};
use super::symbols::is_code;
use super::{Binding, Contents, Datum, Printer, Section, SectionKind, Symbols};
use crate::diagnostic::Diagnostic;
use crate::ir::{GlobalId, Visibility};
use crate::machine::debug::{self, CodeMap, DebugSection, DwarfTarget, Referent};
use crate::machine::{
    Access, Function, Isa, JumpTable, Opcode, Operand, Symbol, SymbolRef, Unwind,
};

/// A function as assembly.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// Its lines, with those of its constants and jump tables.
    pub lines: String,
    /// What debuggers are told of it.
    pub debug: Option<CodeMap>,
}

/// The assembly of an expanded function.
pub fn function_text(isa: &dyn Isa, symbols: Symbols, function: &Function) -> Text {
    let id = function.global;
    let name = symbols.name(id);
    let mut out = Printer::new(symbols, function);
    out.show(fmt::from_fn(|f| {
        write_section(f, symbols, &symbols.text_section(id))?;
        write_align(f, symbols.text_align(id, isa.code_align()))?;
        write_attributes(f, symbols, id)?;
        writeln!(f, "{}:\n\t.cfi_startproc", Name(&name))
    }));
    for block in &function.blocks {
        if block.placement.get().is_aligned {
            out.show(fmt::from_fn(|f| write_align(f, isa.code_align())));
        }
        out.label(block.label());
        out.text(":\n");
        for inst in block.insts() {
            match (inst.opcode(), &inst.operands()[..]) {
                (Opcode::LABEL, &[Operand::Label(label)]) => {
                    out.label(label);
                    out.text(":\n");
                }
                (Opcode::UNWIND, [step]) => {
                    write_unwind(
                        &mut out,
                        function,
                        function.frame.unwind_steps[step.imm() as usize],
                    );
                }
                (opcode, operands) => out.inst(isa, opcode, operands),
            }
        }
    }
    out.show(format_args!("\t.cfi_endproc\n\t.size\t{0}, .-{0}\n", Name(&name)));
    if !function.data().is_empty() {
        write_constants(&mut out, symbols, function);
    }
    Text { lines: out.finish(), debug: function.debug.clone() }
}

fn write_unwind(out: &mut Printer, function: &Function, step: Unwind) {
    let number = |reg| function.description.register(reg).dwarf_number;
    out.show(fmt::from_fn(|f| match step {
        Unwind::FrameAddress(reg, at) => writeln!(f, "\t.cfi_def_cfa {}, {at}", number(reg)),
        Unwind::Saved(reg, at) => writeln!(f, "\t.cfi_offset {}, {at}", number(reg)),
        Unwind::Reloaded(reg) => writeln!(f, "\t.cfi_restore {}", number(reg)),
        Unwind::Remember => f.write_str("\t.cfi_remember_state\n"),
        Unwind::Restore => f.write_str("\t.cfi_restore_state\n"),
    }));
}

fn write_constants(out: &mut Printer, symbols: Symbols, function: &Function) {
    let start = SymbolRef::new(Symbol::Data, Access::Direct);
    out.show(fmt::from_fn(|f| {
        write_section(f, symbols, &symbols.constant_section(function.global))?;
        write_align(f, Function::DATA_ALIGN)
    }));
    out.symbol(start, ":\n");
    let mut written = 0;
    for table in &function.jump_tables {
        out.show(fmt::from_fn(|f| write_bytes(f, &function.data()[written..table.offset])));
        for &target in &table.targets {
            out.text("\t.long\t");
            out.label(target);
            out.text("-(");
            out.symbol(SymbolRef { offset: table.offset as i32, ..start }, "");
            out.text(")\n");
        }
        written = table.offset + table.targets.len() * JumpTable::ENTRY_BYTES;
    }
    out.show(fmt::from_fn(|f| write_bytes(f, &function.data()[written..])));
}

/// The assembly of a module, given that of its functions.
pub fn write_assembly(
    dwarf: Option<DwarfTarget>,
    symbols: Symbols,
    contents: &Contents,
    functions: Vec<Text>,
) -> Result<String, Diagnostic> {
    let maps = functions.iter().filter_map(|function| function.debug.as_ref());
    let debug = debug::write_sections(dwarf, symbols, maps)?;
    let mut text = String::with_capacity(functions.iter().map(|it| it.lines.len()).sum());
    write_module(&mut text, symbols, contents, functions)
        .and_then(|()| debug.iter().try_for_each(|it| write_debug_section(&mut text, symbols, it)))
        .expect("a string takes any text");
    Ok(text)
}

fn write_module(
    out: &mut String,
    symbols: Symbols,
    contents: &Contents,
    functions: Vec<Text>,
) -> fmt::Result {
    let module = symbols.module;
    if let Some(file) = module.source_filename() {
        write_string(out, ".file", file)?;
    }
    out.extend(functions.into_iter().map(|function| function.lines));
    let mut current = None;
    for datum in &contents.data {
        if let Some(section) = datum.section.as_ref().filter(|&section| current != Some(section)) {
            write_section(out, symbols, section)?;
            current = Some(section);
        }
        write_datum(out, symbols, datum)?;
    }
    for &(alias, target, offset) in &contents.aliases {
        write_attributes(out, symbols, alias)?;
        let (name, target) = (symbols.name(alias), symbols.name(target));
        writeln!(out, "\t.set\t{}, {}{offset:+}", Name(&name), Name(&target))?;
        if !is_code(&module[alias]) {
            writeln!(
                out,
                "\t.size\t{}, {}",
                Name(&name),
                module.types().size(module[alias].value_type)
            )?;
        }
    }
    for (id, global) in module.globals().filter(|(_, global)| global.is_declaration()) {
        if symbols.binding(id) == Binding::Weak {
            writeln!(out, "\t.weak\t{}", Name(&symbols.name(id)))?;
        }
        write_visibility(out, &symbols.name(id), global.visibility)?;
    }
    out.write_str("\t.section\t.note.GNU-stack,\"\",@progbits\n")
}

fn write_debug_section(out: &mut String, symbols: Symbols, section: &DebugSection) -> fmt::Result {
    let kind = if section.holds_strings() { "\"MS\",@progbits,1" } else { "\"\",@progbits" };
    writeln!(out, "\t.section\t{},{kind}", section.name)?;
    let mut written = 0;
    for reference in &section.references {
        write_bytes(out, &section.bytes[written..reference.offset])?;
        write!(out, "\t.{}byte\t", reference.size)?;
        match reference.target {
            Referent::Section(name) => out.push_str(name),
            Referent::Label(function, label) => push_label(out, function, label),
            Referent::Code(id) | Referent::Variable(id) => {
                write!(out, "{}", Name(&symbols.name(id)))?
            }
            Referent::ThreadOffset(id, (_, suffix)) => {
                write!(out, "{}{suffix}", Name(&symbols.name(id)))?
            }
        }
        if reference.addend != 0 {
            write!(out, "{:+}", reference.addend)?;
        }
        out.push('\n');
        written = reference.offset + usize::from(reference.size);
    }
    write_bytes(out, &section.bytes[written..])
}

fn write_datum(out: &mut impl Write, symbols: Symbols, datum: &Datum) -> fmt::Result {
    let Datum { align, size, .. } = *datum;
    if datum.section.is_some() {
        write_align(out, align)?;
    }
    if let Some(id) = datum.global {
        write_attributes(out, symbols, id)?;
        let name = symbols.name(id);
        if datum.section.is_none() {
            return writeln!(out, "\t.comm\t{}, {size}, {align}", Name(&name));
        }
        writeln!(out, "\t.size\t{0}, {size}\n{0}:", Name(&name))?;
    }
    let mut written = 0;
    for pointer in &datum.pointers {
        write_range(out, datum, written, pointer.offset)?;
        write!(out, "\t.{}byte\t{}", pointer.size, Name(&symbols.name(pointer.target)))?;
        if pointer.addend != 0 {
            write!(out, "{:+}", pointer.addend)?;
        }
        out.write_str(if pointer.is_relative { "-.\n" } else { "\n" })?;
        written = pointer.offset + u64::from(pointer.size);
    }
    write_range(out, datum, written, size)
}

fn write_range(out: &mut impl Write, datum: &Datum, start: u64, end: u64) -> fmt::Result {
    let stored = |offset: u64| offset.min(datum.bytes.len() as u64) as usize;
    let bytes = &datum.bytes[stored(start)..stored(end)];
    let significant = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    write_bytes(out, &bytes[..significant])?;
    match end - start - significant as u64 {
        0 => Ok(()),
        zeros => writeln!(out, "\t.zero\t{zeros}"),
    }
}

fn write_bytes(out: &mut impl Write, bytes: &[u8]) -> fmt::Result {
    bytes.chunks(128).try_for_each(|line| write_string(out, ".ascii", line))
}

fn write_string(out: &mut impl Write, directive: &str, bytes: &[u8]) -> fmt::Result {
    write!(out, "\t{directive}\t\"")?;
    for &byte in bytes {
        if (b' '..=b'~').contains(&byte) && !b"\"\\".contains(&byte) {
            out.write_char(byte.into())?;
        } else {
            let octal = [b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)];
            octal.into_iter().try_for_each(|digit| out.write_char(digit.into()))?;
        }
    }
    out.write_str("\"\n")
}

fn write_align(out: &mut impl Write, bytes: u64) -> fmt::Result {
    if bytes > 1 { writeln!(out, "\t.p2align\t{}", bytes.ilog2()) } else { Ok(()) }
}

fn write_section(out: &mut impl Write, symbols: Symbols, section: &Section) -> fmt::Result {
    let (flags, ty) = match section.kind {
        SectionKind::Text => ("ax", "progbits"),
        SectionKind::ReadOnly => ("a", "progbits"),
        SectionKind::Strings => ("aMS", "progbits,1"),
        SectionKind::Data => ("aw", "progbits"),
        SectionKind::Zero => ("aw", "nobits"),
        SectionKind::ThreadData => ("awT", "progbits"),
        SectionKind::ThreadZero => ("awT", "nobits"),
        SectionKind::Constructors => ("aw", "init_array"),
        SectionKind::EarlyConstructors => ("aw", "preinit_array"),
        SectionKind::Destructors => ("aw", "fini_array"),
        SectionKind::Note => ("a", "note"),
    };
    let flags = format_args!("{flags}{}", if section.is_retained { "R" } else { "" });
    write!(out, "\t.section\t{},", Name(&section.name))?;
    match section.comdat {
        Some(group) => {
            writeln!(out, "\"{flags}G\",@{ty},{},comdat", Name(&symbols.module[group].name))
        }
        None => writeln!(out, "\"{flags}\",@{ty}"),
    }
}

/// Writes the binding, visibility and type of a symbol that is defined here.
fn write_attributes(out: &mut impl Write, symbols: Symbols, id: GlobalId) -> fmt::Result {
    let (global, name) = (&symbols.module[id], symbols.name(id));
    match symbols.binding(id) {
        Binding::Local if name.starts_with(".L") => return Ok(()),
        Binding::Local => {}
        Binding::Global => writeln!(out, "\t.globl\t{}", Name(&name))?,
        Binding::Weak => writeln!(out, "\t.weak\t{}", Name(&name))?,
    }
    write_visibility(out, &name, global.visibility)?;
    let ty = match is_code(global) {
        _ if symbols.is_indirect(id) => "gnu_indirect_function",
        true => "function",
        false => "object",
    };
    writeln!(out, "\t.type\t{},@{ty}", Name(&name))
}

fn write_visibility(out: &mut impl Write, name: &str, visibility: Visibility) -> fmt::Result {
    match visibility {
        Visibility::Default => Ok(()),
        Visibility::Hidden => writeln!(out, "\t.hidden\t{}", Name(name)),
        Visibility::Protected => writeln!(out, "\t.protected\t{}", Name(name)),
    }
}
