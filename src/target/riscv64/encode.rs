//! Instructions as bytes. `formats.td` says what the fields mean.

use std::ops::RangeInclusive;

use object::elf;

use super::branch::opposite;
use super::{constant, td};
use crate::machine::description::Instruction;
use crate::machine::output::{Assembler, Branch, Partner};
use crate::machine::{Access, Opcode, Operand, SymbolRef};

pub(super) const SHORT_NOP: u16 = 0x0001;
const AUIPC: u32 = 0x17;

/// Where `rd`, `rs1`, `rs2` and `rs3` lie in an instruction of 32 bits.
const REGISTER_FIELDS: [u32; 4] = [7, 15, 20, 27];

/// The next few of an instruction's `EncodingValues`.
fn take<const N: usize>(values: &mut &[i64]) -> Option<[i64; N]> {
    values.split_off(..N)?.try_into().ok()
}

/// How an instruction holds a number.
struct Immediate {
    range: RangeInclusive<i64>,
    allows_zero: bool,
    /// The low bits, which must be zero.
    dropped: i64,
    /// For each run of bits: the lowest, a mask of their number, and where they go.
    runs: Vec<[u32; 3]>,
}

impl Immediate {
    fn read(values: &mut &[i64]) -> Option<Self> {
        let [least, greatest, allows_zero, count] = take(values)?;
        let run = |[high, low, at]: [i64; 3]| [low as u32, (2 << (high - low)) - 1, at as u32];
        let runs: Vec<_> = (0..count).map(|_| take(values).map(run)).collect::<Option<_>>()?;
        let dropped = (1 << runs.iter().map(|run| run[0]).min().unwrap_or(0)) - 1;
        Some(Self { range: least..=greatest, allows_zero: allows_zero != 0, dropped, runs })
    }

    fn holds(&self, number: i64) -> bool {
        self.range.contains(&number)
            && number & self.dropped == 0
            && (number != 0 || self.allows_zero)
    }

    fn place(&self, number: i64) -> u32 {
        debug_assert!(self.holds(number), "{number} is not in {:?}", self.range);
        self.runs.iter().map(|&[low, mask, at]| (number as u32 >> low & mask) << at).sum()
    }
}

/// How a compressed instruction holds a register.
#[derive(Clone, Copy)]
struct Field {
    allowed: u32,
    at: u32,
    mask: u32,
}

/// A form of 16 bits.
struct Short {
    opcode: u32,
    registers: [Field; 3],
    imm: Immediate,
}

impl Short {
    fn read(values: &mut &[i64]) -> Option<Self> {
        let [opcode] = take(values)?;
        let registers =
            [take(values)?, take(values)?, take(values)?].map(|[allowed, at, width]| Field {
                allowed: allowed as u32,
                at: at as u32,
                mask: (1 << width) - 1,
            });
        Some(Self { opcode: opcode as u32, registers, imm: Immediate::read(values)? })
    }

    /// The short form of the instruction that has the registers in `word`, and `number`.
    fn compress(&self, word: u32, number: i64) -> Option<u32> {
        let (mut short, mut filled) = (self.opcode, 0);
        for (field, at) in self.registers.iter().zip(REGISTER_FIELDS) {
            let reg = word >> at & 31;
            let (bits, place) = ((reg & field.mask) << field.at, field.mask << field.at);
            if field.allowed >> reg & 1 == 0 || (short ^ bits) & filled & place != 0 {
                return None;
            }
            (short, filled) = (short | bits, filled | place);
        }
        self.imm.holds(number).then(|| short | self.imm.place(number))
    }
}

/// How to encode one instruction.
pub(super) struct Encoding {
    opcode: u32,
    imm: Immediate,
    shorts: Vec<Short>,
    /// The positions of the operands that go in `REGISTER_FIELDS`.
    registers: [Option<u8>; 4],
    number: Option<u8>,
}

impl Encoding {
    /// `None` for a pseudo-instruction.
    fn read(instruction: &Instruction) -> Option<Self> {
        let [rd, rs1, rs2, rs3, imm, address] = instruction.encoding_operands[..] else {
            return None;
        };
        let values = &mut &instruction.encoding_values[..];
        Some(Self {
            opcode: take::<1>(values)?[0] as u32,
            imm: Immediate::read(values)?,
            shorts: std::iter::from_fn(|| Short::read(values)).collect(),
            registers: [rd, rs1.or(address), rs2, rs3],
            number: imm.or(address.map(|base| base + 1)),
        })
    }

    fn compress(&self, word: u32, number: i64) -> Option<u32> {
        self.shorts.iter().find_map(|short| short.compress(word, number))
    }

    /// The bits and size of the shortest form.
    fn shortest(&self, word: u32, number: i64) -> (u32, u8) {
        self.compress(word, number).map_or_else(|| (word | self.imm.place(number), 4), |it| (it, 2))
    }
}

/// The encodings of all instructions.
pub(super) struct Encoder(Vec<Option<Encoding>>);

impl std::ops::Index<Opcode> for Encoder {
    type Output = Encoding;

    fn index(&self, opcode: Opcode) -> &Encoding {
        self.0[opcode.index()].as_ref().expect("pseudo-instructions have been expanded")
    }
}

impl Encoder {
    pub fn new(instructions: &[Instruction]) -> Self {
        Self(instructions.iter().map(Encoding::read).collect())
    }

    pub fn encode(&self, opcode: Opcode, operands: &[Operand], out: &mut Assembler) {
        let encoding = &self[opcode];
        let operand = |position: Option<u8>| Some(operands[usize::from(position?)]);
        let fields = encoding.registers.into_iter().zip(REGISTER_FIELDS);
        let placed =
            fields.filter_map(|(it, at)| Some(u32::from(operand(it)?.reg().encoding()) << at));
        let registers = placed.sum::<u32>();
        let word = encoding.opcode | registers;
        match operand(encoding.number) {
            Some(Operand::Label(target)) => {
                out.branch(Branch { opcode, detail: registers, target })
            }
            Some(Operand::Symbol(symbol)) => {
                let is_store = encoding.registers[2].is_some();
                with_symbol(opcode, word, is_store, symbol, out);
            }
            number => {
                let (bits, size) = encoding.shortest(word, number.map_or(0, Operand::imm));
                out.integer(bits.into(), size.into());
            }
        }
    }

    /// Beyond the reach of `j`, this is too small: `lengthen_far_jumps` has left no such distance.
    pub fn branch_size(&self, branch: &Branch, distance: i64) -> u8 {
        let encoding = &self[branch.opcode];
        match branch.opcode {
            td::FAR_JUMP => 8,
            _ if encoding.compress(branch.detail, distance).is_some() => 2,
            _ if branch.opcode == td::J || encoding.imm.holds(distance) => 4,
            _ => self.branch_size(branch, 0) + 4,
        }
    }

    pub fn encode_branch(&self, branch: &Branch, distance: i64, size: u8, out: &mut Vec<u8>) {
        let mut emit = |bits: u32, size: u8| out.extend(&bits.to_le_bytes()[..size.into()]);
        let mut write = |opcode: Opcode, registers, distance, size| {
            let (encoding, word) = (&self[opcode], self[opcode].opcode | registers);
            let short = encoding.compress(word, distance).filter(|_| size == 2);
            emit(short.unwrap_or_else(|| word | encoding.imm.place(distance)), size);
        };
        match (branch.opcode, opposite(branch.opcode).filter(|_| size > 4)) {
            (td::FAR_JUMP, _) => {
                let (far, (high, low)) = (&self[td::FAR_JUMP], constant::split(distance));
                emit(auipc_for(far.opcode) | high as u32, 4);
                emit(far.opcode | far.imm.place(low), 4);
            }
            (_, Some(opposite)) => {
                write(opposite, branch.detail, size.into(), size - 4);
                write(td::J, 0, distance - i64::from(size - 4), 4);
            }
            (opcode, None) => write(opcode, branch.detail, distance, size),
        }
    }
}

/// The `auipc` that writes the `rs1` of `word`.
fn auipc_for(word: u32) -> u32 {
    AUIPC | (word >> REGISTER_FIELDS[1] & 31) << REGISTER_FIELDS[0]
}

/// Writes `word` for the linker to finish, after the `auipc` that it may need.
fn with_symbol(opcode: Opcode, word: u32, is_store: bool, symbol: SymbolRef, out: &mut Assembler) {
    let kind = match symbol.access {
        Access::Direct => elf::R_RISCV_PCREL_HI20,
        Access::Call => elf::R_RISCV_CALL_PLT,
        Access::Got => elf::R_RISCV_GOT_HI20,
        Access::GotThreadOffset => elf::R_RISCV_TLS_GOT_HI20,
        Access::ThreadLookup => elf::R_RISCV_TLS_GD_HI20,
        Access::ThreadOffset if opcode == td::LUI => elf::R_RISCV_TPREL_HI20,
        Access::ThreadOffset => elf::R_RISCV_TPREL_LO12_I,
    };
    if matches!(symbol.access, Access::Call | Access::ThreadOffset) {
        out.relocate(kind.0, symbol, 0);
    } else {
        let low = if is_store { elf::R_RISCV_PCREL_LO12_S } else { elf::R_RISCV_PCREL_LO12_I };
        out.relocate_pair(kind.0, symbol, Partner { kind: low.0, distance: 4 });
    }
    if symbol.access != Access::ThreadOffset {
        out.integer(auipc_for(word).into(), 4);
    }
    out.integer(word.into(), 4);
}
