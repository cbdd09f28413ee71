//! Instructions as bytes. `formats.td` says what the fields mean.

use object::elf;

use super::td;
use crate::machine::output::{Assembler, Branch};
use crate::machine::{Access, Description, Opcode, Operand};

const LOCK: u8 = 0xF0;
const REX: u8 = 0x40;
const REX_W: u8 = 8;
/// In the `rm` field, a SIB byte follows. As an index there, there is none.
const SIB: u8 = 4;
/// As a base without a displacement, this is instead the instruction's address, or in a SIB byte none.
const NO_BASE: u8 = 5;
const SHORT_BRANCH_BYTES: u8 = 2;

/// An operand in a field of the encoding.
#[derive(Clone, Copy)]
struct Field {
    position: usize,
    /// Whether it is a byte register, some of which need a REX prefix.
    is_byte: bool,
    is_address: bool,
}

/// How to encode one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoding {
    opcode: u32,
    prefix: u8,
    lock: bool,
    rex_w: bool,
    digit: u8,
    imm_bytes: usize,
    byte_form: u32,
    one_form: u32,
    accumulator_form: u32,
    reg: Option<Field>,
    rm: Option<Field>,
    imm: Option<Field>,
    in_opcode: Option<Field>,
}

pub(super) fn read_encodings(description: &Description) -> Vec<Encoding> {
    let read = |instruction: &crate::machine::description::Instruction| {
        let [opcode, prefix, lock, rex_w, digit, imm_bytes, byte_form, one_form, accumulator_form] =
            instruction.encoding_values[..]
        else {
            return Encoding::default();
        };
        let field = |index: usize| {
            let position = usize::from(instruction.encoding_operands[index]?);
            let info = &instruction.operands[position];
            let is_byte =
                info.class.is_some_and(|class| description.classes[usize::from(class)].bits == 8);
            Some(Field { position, is_byte, is_address: info.style == "address" })
        };
        Encoding {
            opcode: opcode as u32,
            prefix: prefix as u8,
            lock: lock != 0,
            rex_w: rex_w != 0,
            digit: digit as u8,
            imm_bytes: imm_bytes as usize,
            byte_form: byte_form as u32,
            one_form: one_form as u32,
            accumulator_form: accumulator_form as u32,
            reg: field(0),
            rm: field(1),
            imm: field(2),
            in_opcode: field(3),
        }
    };
    description.instructions.iter().map(read).collect()
}

/// The number in a register or condition operand; 0 if there is none.
fn number(operand: Operand) -> u8 {
    match operand {
        Operand::Reg(reg) => reg.encoding(),
        Operand::Imm(number) => number as u8,
        _ => 0,
    }
}

/// The bytes of an opcode, without leading zeros.
fn opcode_bytes(opcode: u32) -> impl Iterator<Item = u8> {
    opcode.to_be_bytes().into_iter().skip((opcode | 1).leading_zeros() as usize / 8)
}

impl Encoding {
    pub fn encode(&self, instruction: Opcode, operands: &[Operand], out: &mut Assembler) {
        let operand =
            |field: Option<Field>| field.map_or(Operand::None, |field| operands[field.position]);
        let (imm, added) = (operand(self.imm), operand(self.in_opcode));
        if let Operand::Label(target) = imm {
            return out.branch(Branch {
                opcode: instruction,
                detail: number(added).into(),
                target,
            });
        }
        let is_accumulator =
            self.rm.is_some_and(|rm| !rm.is_address) && operand(self.rm) == td::RAX.into();
        let (opcode, imm_bytes, rm) = match imm {
            Operand::Imm(1) if self.one_form != 0 => (self.one_form, 0, self.rm),
            Operand::Imm(-128..=127) if self.byte_form != 0 => (self.byte_form, 1, self.rm),
            _ if self.accumulator_form != 0 && is_accumulator => {
                (self.accumulator_form, self.imm_bytes, None)
            }
            _ => (self.opcode, self.imm_bytes, self.rm),
        };

        let reg = self.reg.map_or(self.digit & 7, |reg| number(operands[reg.position]));
        let (base, added) = match added {
            Operand::Reg(reg) => (reg.encoding(), reg.encoding() & 7),
            _ => (number(operand(rm)), number(added)),
        };
        let address = rm.filter(|rm| rm.is_address).map(|rm| &operands[rm.position..][..4]);
        let index = address.map_or(0, |address| number(address[2]));
        let rex = if self.rex_w { REX_W } else { 0 } | reg >> 3 << 2 | index >> 3 << 1 | base >> 3;
        let names_new_byte = |field: &Field| field.is_byte && number(operands[field.position]) >= 4;

        if self.prefix != 0 {
            out.byte(self.prefix);
        }
        if self.lock {
            out.byte(LOCK);
        }
        if rex != 0 || self.reg.iter().chain(&rm).any(names_new_byte) {
            out.byte(REX | rex);
        }
        opcode_bytes(opcode + u32::from(added)).for_each(|byte| out.byte(byte));
        match address {
            Some(address) => encode_address(instruction, reg & 7, address, imm_bytes, out),
            None if rm.is_some() => out.byte(three_fields(3, reg & 7, base & 7)),
            None => {}
        }
        match imm {
            Operand::Symbol(callee) => {
                out.relocate(elf::R_X86_64_PLT32.0, callee, -4);
                out.integer(0, 4);
            }
            Operand::Imm(value) => out.integer(value, imm_bytes),
            _ => {}
        }
    }

    pub fn branch_size(&self, distance: i64) -> u8 {
        match i8::try_from(distance - i64::from(SHORT_BRANCH_BYTES)) {
            Ok(_) => SHORT_BRANCH_BYTES,
            Err(_) => opcode_bytes(self.opcode).count() as u8 + 4,
        }
    }

    pub fn encode_branch(&self, condition: u32, distance: i64, size: u8, out: &mut Vec<u8>) {
        let (opcode, bytes) =
            if size == SHORT_BRANCH_BYTES { (self.byte_form, 1) } else { (self.opcode, 4) };
        out.extend(opcode_bytes(opcode + condition));
        out.extend_from_slice(&(distance - i64::from(size)).to_le_bytes()[..bytes]);
    }
}

/// A ModRM or SIB byte.
fn three_fields(high: u8, middle: u8, low: u8) -> u8 {
    high << 6 | middle << 3 | low
}

fn encode_address(
    instruction: Opcode,
    reg: u8,
    address: &[Operand],
    imm_bytes: usize,
    out: &mut Assembler,
) {
    let &[base, scale, index, displacement] = address else {
        unreachable!("an address has four parts")
    };
    if let Operand::Symbol(symbol) = displacement
        && symbol.access != Access::ThreadOffset
    {
        let kind = match symbol.access {
            // The linker may turn this one into `lea`.
            Access::Got if instruction == td::MOV64rm => elf::R_X86_64_REX_GOTPCRELX,
            Access::Got => elf::R_X86_64_GOTPCREL,
            Access::GotThreadOffset => elf::R_X86_64_GOTTPOFF,
            Access::ThreadLookup => elf::R_X86_64_TLSGD,
            _ => elf::R_X86_64_PC32,
        };
        out.byte(three_fields(0, reg, NO_BASE));
        out.relocate(kind.0, symbol, -4 - imm_bytes as i64);
        return out.integer(0, 4);
    }
    let low_base = if base == Operand::None { NO_BASE } else { number(base) & 7 };
    let (mode, bytes) = match displacement {
        _ if base == Operand::None => (0, 4),
        Operand::Imm(0) if low_base != NO_BASE => (0, 0),
        Operand::Imm(-128..=127) => (1, 1),
        _ => (2, 4),
    };
    if index != Operand::None || base == Operand::None || low_base == SIB {
        let (scale, index) = if index == Operand::None {
            (0, SIB)
        } else {
            (scale.imm().ilog2() as u8, number(index) & 7)
        };
        out.byte(three_fields(mode, reg, SIB));
        out.byte(three_fields(scale, index, low_base));
    } else {
        out.byte(three_fields(mode, reg, low_base));
    }
    match displacement {
        Operand::Symbol(symbol) => {
            out.relocate(elf::R_X86_64_TPOFF32.0, symbol, 0);
            out.integer(0, 4);
        }
        _ => out.integer(displacement.imm(), bytes),
    }
}

/// Appends the longest forms of `nop`.
pub(super) fn pad(mut bytes: usize, out: &mut Vec<u8>) {
    const NOPS: [&[u8]; 9] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0F, 0x1F, 0x00],
        &[0x0F, 0x1F, 0x40, 0x00],
        &[0x0F, 0x1F, 0x44, 0x00, 0x00],
        &[0x66, 0x0F, 0x1F, 0x44, 0x00, 0x00],
        &[0x0F, 0x1F, 0x80, 0x00, 0x00, 0x00, 0x00],
        &[0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
        &[0x66, 0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
    ];
    while bytes > 0 {
        let nop = NOPS[bytes.min(NOPS.len()) - 1];
        out.extend_from_slice(nop);
        bytes -= nop.len();
    }
}
