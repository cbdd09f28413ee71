//! What a target's `.td` files say, as plain data that all threads share.

mod read;

use serde::{Deserialize, Serialize};

use crate::pattern::Table;

/// A target's registers, instructions and selection rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    /// The bytes that a spilled register of each bank takes.
    pub spill_bytes: [u8; PhysReg::BANKS],
    /// The registers, in the order of [`Table::registers`].
    pub registers: Vec<Register>,
    /// The register classes, in the order of [`Table::register_classes`].
    pub classes: Vec<RegisterClass>,
    /// The instructions, in the order of [`Table::instructions`]. An [`Opcode`] indexes them.
    pub instructions: Vec<Instruction>,
    /// The selection rules.
    pub table: Table,
}

impl Description {
    /// The entry for `reg`.
    ///
    /// # Panics
    /// If the target has no such register.
    pub fn register(&self, reg: PhysReg) -> &Register {
        self.registers.iter().find(|entry| entry.reg == reg).expect("a register of this target")
    }

    /// The name of the def that describes `opcode`.
    pub fn name(&self, opcode: Opcode) -> &str {
        &self.table.instructions[opcode.index()].name
    }

    /// The instruction whose def is called `name`. Takes linear time.
    pub fn opcode(&self, name: &str) -> Option<Opcode> {
        let index = self.table.instructions.iter().position(|entry| entry.name == name)?;
        Some(Opcode::new(index))
    }
}

impl std::ops::Index<Opcode> for Description {
    type Output = Instruction;

    #[inline]
    fn index(&self, opcode: Opcode) -> &Instruction {
        &self.instructions[opcode.index()]
    }
}

/// Names an instruction of a [`Description`]. The first few are the same for every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opcode(u16);

impl Opcode {
    /// `result`: gives a register no particular value.
    pub const IMPLICIT_DEF: Self = Self(0);
    /// Only in rules: the same register, seen as another class.
    pub const COPY_TO_REGCLASS: Self = Self(1);
    /// `to, from`: a move that the allocator added. Each is a register or a spill slot.
    pub const COPY: Self = Self(2);
    /// `results..`: the registers that hold the function's arguments. It comes first.
    pub const ARGUMENTS: Self = Self(3);
    /// `label, arguments..`: goes to a block, and gives it its parameters.
    pub const JUMP: Self = Self(4);
    /// Ends a block whose end is never reached.
    pub const UNREACHABLE: Self = Self(5);
    /// `operands..`: inline assembly with an empty template.
    pub const INLINE_ASM: Self = Self(6);
    /// `label`: a place inside a block.
    pub const LABEL: Self = Self(7);
    /// `index`: the place where one of the frame's unwinding steps takes effect.
    pub const UNWIND: Self = Self(8);

    /// The defs behind the constants above.
    const SHARED: [&str; 9] = [
        "IMPLICIT_DEF",
        "COPY_TO_REGCLASS",
        "COPY",
        "ARGUMENTS",
        "JUMP",
        "UNREACHABLE",
        "INLINE_ASM",
        "LABEL",
        "UNWIND",
    ];

    /// The opcode of the instruction at `index`.
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// The instruction's position in the description.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A register of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PhysReg(u8);

impl PhysReg {
    /// How many banks a target may have.
    pub const BANKS: usize = 3;
    /// How many registers a bank may have.
    pub const PER_BANK: u8 = 64;

    /// The register of `bank` with this encoding.
    pub const fn new(bank: u8, encoding: u8) -> Self {
        assert!((bank as usize) < Self::BANKS && encoding < Self::PER_BANK);
        Self(bank * Self::PER_BANK + encoding)
    }

    /// Which bank it is in.
    pub const fn bank(self) -> u8 {
        self.0 / Self::PER_BANK
    }

    /// Its number in instructions.
    pub const fn encoding(self) -> u8 {
        self.0 % Self::PER_BANK
    }
}

/// What is known of a register.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Register {
    /// The register.
    pub reg: PhysReg,
    /// Its name in assembly.
    pub spelling: String,
    /// Its number in DWARF.
    pub dwarf_number: u16,
}

/// A view of some registers of one bank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RegisterClass {
    /// The registers. A class without any stands for state such as flags.
    pub members: Vec<PhysReg>,
    /// The width of its first value type.
    pub bits: u16,
    /// What assembly calls the member with each encoding.
    pub spellings: Vec<String>,
}

/// What is known of an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    /// Its results, its operands and then its temporaries, with compound operands as their parts.
    pub operands: Vec<OperandInfo>,
    /// How many of `operands` are results.
    pub results: u8,
    /// How many of `operands` are temporaries.
    pub temporaries: u8,
    /// Whether more operands may follow.
    pub is_variadic: bool,
    /// Whether the first two operands after the results may change places.
    pub is_commutable: bool,
    /// Registers that it overwrites besides its results.
    pub clobbers: Vec<PhysReg>,
    /// Its assembly syntax, which a pseudo-instruction lacks.
    pub syntax: Vec<Syntax>,
    /// Numbers for the target's encoder.
    pub encoding_values: Vec<i64>,
    /// Positions of operands, for the target's encoder.
    pub encoding_operands: Vec<Option<u8>>,
}

impl Instruction {
    /// Whether it must be expanded before it can be written.
    pub fn is_pseudo(&self) -> bool {
        self.syntax.is_empty()
    }
}

/// What is known of an operand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OperandInfo {
    /// If it is a register: its position in [`Description::classes`].
    pub class: Option<u16>,
    /// If it is a register that is allocated: its bank.
    pub bank: Option<u8>,
    /// The register that it must be.
    pub fixed: Option<PhysReg>,
    /// What the instruction does with it.
    pub role: Role,
    /// How the target prints it and, if it is the first part of a compound operand, the others.
    /// Empty for a plain register.
    pub style: String,
}

/// What an instruction does with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// Reads it.
    Use,
    /// Writes it, after reading all operands.
    Def,
    /// Writes it, perhaps before reading all operands.
    EarlyDef,
    /// Writes it, in the register of the operand at this position.
    TiedDef(u8),
}

/// A piece of an instruction's assembly text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Syntax {
    /// These characters.
    Text(String),
    /// The operand at this position.
    Operand(u8),
}
