//! DWARF 5, made from the module's debug metadata.
//!
//! Once a function's code is final, its worker [maps](map_code) it: labels mark where the source
//! location changes, and variables get their places in the frame. A [`CodeMap`] is plain data that
//! names metadata by number. The writers of objects and of assembly then hand all the maps over
//! here, and get sections back.
//!
//! No stage before the mapping reads debug information, so it cannot change the code.

mod attributes;
mod code_map;
mod function;
mod place;
mod scopes;
mod types;
mod units;
mod variables;

use gimli::write::{RelocationTarget, Sections};

use super::Label;
use super::output::{Relocatable, Symbols};
use crate::diagnostic::Diagnostic;
use crate::ir::GlobalId;
pub use code_map::{CodeMap, map_code};
use units::Units;
pub use variables::StackObject;

/// How deeply the entries for scopes, inlined calls and types may lie within each other.
pub const MAX_DEPTH: usize = 1000;

/// What DWARF says differently for each target.
#[derive(Clone, Copy, Debug)]
pub struct DwarfTarget {
    /// How to write the 8-byte offset of a thread-local variable within its module's block: the ELF
    /// relocation type, and the suffix of the symbol in assembly. Without it, they have no place.
    pub thread_offset: Option<(u32, &'static str)>,
}

/// A section of debug information.
pub(super) struct DebugSection {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// In the order of their offsets.
    pub references: Vec<Reference>,
}

impl DebugSection {
    /// Whether it holds only strings, which the linker may merge.
    pub fn holds_strings(&self) -> bool {
        self.name.ends_with("_str")
    }
}

/// A place in a [`DebugSection`] that the assembler or the linker fills in.
pub(super) struct Reference {
    pub offset: usize,
    pub size: u8,
    pub target: Referent,
    pub addend: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Referent {
    Section(&'static str),
    /// This module's code for a function, even if another's definition replaces it.
    Code(GlobalId),
    Label(GlobalId, Label),
    Variable(GlobalId),
    /// With the target's [way to write it](DwarfTarget::thread_offset).
    ThreadOffset(GlobalId, (u32, &'static str)),
}

/// The debug sections of a module, given the maps of its functions. There are none if it has no
/// debug information, or if the target has no DWARF.
pub(super) fn write_sections<'a>(
    target: Option<DwarfTarget>,
    symbols: Symbols,
    maps: impl IntoIterator<Item = &'a CodeMap>,
) -> Result<Vec<DebugSection>, Diagnostic> {
    let Some((target, mut units)) = target.and_then(|it| Some((it, Units::new(symbols.module)?)))
    else {
        return Ok(Vec::new());
    };
    maps.into_iter().try_for_each(|map| units.add_function(map))?;
    units.add_listed_entities(target, symbols)?;
    let (mut dwarf, referents) = units.finish()?;

    let (mut written, mut sections) = (Sections::new(Relocatable::default()), Vec::new());
    let mut collect = |id: gimli::SectionId, section: &mut Relocatable| {
        let section = convert(id.name(), std::mem::take(section), &referents);
        sections.extend((!section.bytes.is_empty()).then_some(section));
        Ok(())
    };
    dwarf.write(&mut written).and_then(|()| written.for_each_mut(&mut collect)).map_err(
        |error| Diagnostic::new(None, format!("cannot write the debug information: {error}")),
    )?;
    Ok(sections)
}

fn convert(name: &'static str, section: Relocatable, referents: &[Referent]) -> DebugSection {
    let (mut bytes, mut references) = (section.bytes.into_vec(), Vec::new());
    for gimli::write::Relocation { offset, size, target, addend, .. } in section.relocations {
        let target = match target {
            RelocationTarget::Symbol(index) => referents[index],
            RelocationTarget::Section(id) => Referent::Section(id.name()),
        };
        // Gimli relocates only the operand of `DW_OP_addr`, but this offset is no address.
        if matches!(target, Referent::ThreadOffset(..)) {
            bytes[offset - 1] = gimli::DW_OP_const8u.0;
        }
        references.push(Reference { offset, size, target, addend });
    }
    references.sort_by_key(|reference| reference.offset);
    DebugSection { name, bytes, references }
}
