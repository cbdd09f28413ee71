//! Unwind tables.

use gimli::write::{
    Address, CallFrameInstruction, CieId, CommonInformationEntry, EhFrame, EndianVec,
    FrameDescriptionEntry, FrameTable, RelocateWriter, Relocation,
};

use super::{Code, ElfTarget};
use crate::machine::{Description, Unwind};

/// The bytes of a section that gimli writes, and the places in them that the linker fills in.
#[derive(Clone)]
pub(in crate::machine) struct Relocatable {
    pub bytes: EndianVec<gimli::LittleEndian>,
    pub relocations: Vec<Relocation>,
}

impl Default for Relocatable {
    fn default() -> Self {
        Self { bytes: EndianVec::new(gimli::LittleEndian), relocations: Vec::new() }
    }
}

impl RelocateWriter for Relocatable {
    type Writer = EndianVec<gimli::LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

/// The `.eh_frame` section.
pub(super) struct UnwindTable<'a> {
    description: &'a Description,
    table: FrameTable,
    common: CieId,
}

impl<'a> UnwindTable<'a> {
    pub fn new(description: &'a Description, target: &ElfTarget) -> Self {
        let encoding =
            gimli::Encoding { address_size: 8, format: gimli::Format::Dwarf32, version: 1 };
        let return_address = gimli::Register(target.return_address);
        let mut common = CommonInformationEntry::new(encoding, 1, -8, return_address);
        common.fde_address_encoding = gimli::DW_EH_PE_pcrel | gimli::DW_EH_PE_sdata4;
        let stack_pointer =
            gimli::Register(description.register(target.stack_pointer).dwarf_number);
        let pushed = target.pushed_by_call;
        common.add_instruction(CallFrameInstruction::Cfa(stack_pointer, pushed));
        if pushed != 0 {
            common.add_instruction(CallFrameInstruction::Offset(return_address, -pushed));
        }
        let mut table = FrameTable::default();
        let common = table.add_cie(common);
        Self { description, table, common }
    }

    /// Describes `code`, whose address relocations will give as symbol number `function`.
    pub fn add(&mut self, function: usize, code: &Code) {
        let address = Address::Symbol { symbol: function, addend: 0 };
        let mut entry = FrameDescriptionEntry::new(address, code.text.len() as u32);
        let number = |reg| gimli::Register(self.description.register(reg).dwarf_number);
        for &(offset, step) in &code.unwind {
            let instruction = match step {
                Unwind::FrameAddress(reg, offset) => CallFrameInstruction::Cfa(number(reg), offset),
                Unwind::Saved(reg, offset) => CallFrameInstruction::Offset(number(reg), offset),
                Unwind::Reloaded(reg) => CallFrameInstruction::Restore(number(reg)),
                Unwind::Remember => CallFrameInstruction::RememberState,
                Unwind::Restore => CallFrameInstruction::RestoreState,
            };
            entry.add_instruction(offset, instruction);
        }
        self.table.add_fde(self.common, entry);
    }

    pub fn finish(self) -> gimli::write::Result<Relocatable> {
        let mut section = EhFrame(Relocatable::default());
        self.table.write_eh_frame(&mut section)?;
        Ok(section.0)
    }
}
