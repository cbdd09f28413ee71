//! Operands to try instructions with. They are random, but often lie at the limits of encodings.

use quickcheck::{Arbitrary, Gen};
use unknot::ir::Module;
use unknot::machine::description::OperandInfo;
use unknot::machine::{Access, Description, Opcode, Operand, Symbol, SymbolRef};

/// The globals that samples name.
pub const DECLARATIONS: &str =
    "@plain = external global i8\n@local = external thread_local global i8\n";

/// Gives the parts of an operand that has a style of the target's own.
pub type Samples = fn(&mut Sampler, Opcode, &OperandInfo) -> Vec<Operand>;

pub struct Sampler<'a> {
    module: &'a Module,
    description: &'a Description,
    random: Gen,
    /// Numbers that pick most registers of the current case, so that they often coincide.
    favourites: [usize; 2],
}

impl<'a> Sampler<'a> {
    pub fn new(module: &'a Module, description: &'a Description) -> Self {
        Self { module, description, random: Gen::from_size_and_seed(100, 1), favourites: [0; 2] }
    }

    fn below(&mut self, limit: usize) -> usize {
        usize::from(u16::arbitrary(&mut self.random)) % limit
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn start_case(&mut self) {
        // Registers with low numbers are the special ones.
        self.favourites = [4, 16].map(|few| {
            let limit = self.one_of(&[few, 16, 32]);
            self.below(limit)
        });
    }

    /// A member of `class`, if it has any.
    pub fn register(&mut self, class: u16) -> Operand {
        let mut members = self.description.classes[usize::from(class)].members.clone();
        members.sort();
        let ([first, second], any) = (self.favourites, self.below(32));
        let number = self.one_of(&[first, second, second, any]);
        members.get(number % members.len().max(1)).map_or(Operand::None, |&reg| reg.into())
    }

    /// A position below `count`, at any distance from `position`.
    pub fn position_near(&mut self, position: usize, count: usize) -> usize {
        let reach = 2 << self.below(11);
        (position + self.below(2 * reach)).saturating_sub(reach).min(count - 1)
    }

    /// A signed number of `bits` bits: near a power of two, or else any with some low zeros.
    fn signed(&mut self, bits: u32) -> i64 {
        let power = 1_i64 << self.below(bits as usize);
        let any = (0..4).fold(0_i64, |high, _| high << 16 | self.below(1 << 16) as i64);
        let number = match self.below(8) {
            0 => self.one_of(&[0, 1, -1]),
            1..4 => power.wrapping_sub(self.one_of(&[0, 0, 1, 4, 8, 16])),
            4 => power.wrapping_neg().wrapping_sub(self.one_of(&[0, 1, 16])),
            5 => any,
            _ => any & power.wrapping_sub(1) & self.one_of(&[-1, -4, -8, -16]),
        };
        number << (64 - bits) >> (64 - bits)
    }

    fn symbol(&mut self, accesses: &[Access]) -> Operand {
        let access = self.one_of(accesses);
        let is_plain = matches!(access, Access::Direct | Access::Call | Access::Got);
        let id = self.module.global_named(if is_plain { "plain" } else { "local" });
        let offset = if access == Access::Direct { self.signed(16) as i32 } else { 0 };
        Operand::Symbol(SymbolRef { symbol: Symbol::Global(id.expect("declared")), offset, access })
    }
}

/// What an instruction can reach by its distance.
const RELATIVE: [Access; 4] =
    [Access::Direct, Access::Got, Access::GotThreadOffset, Access::ThreadLookup];

pub fn x86_64(sampler: &mut Sampler, opcode: Opcode, info: &OperandInfo) -> Vec<Operand> {
    /// The position of `ImmBytes` among the `EncodingValues`.
    const IMM_BYTES: usize = 5;
    vec![match info.style.as_str() {
        "address" => return x86_64_address(sampler, info.class.expect("it starts with a base")),
        "callee" => sampler.symbol(&[Access::Call]),
        "condition" => Operand::Imm(sampler.below(16) as i64),
        _ => {
            let bytes = sampler.description[opcode].encoding_values[IMM_BYTES];
            Operand::Imm(sampler.signed(8 * bytes as u32))
        }
    }]
}

fn x86_64_address(sampler: &mut Sampler, class: u16) -> Vec<Operand> {
    const STACK_POINTER: u8 = 4;
    if sampler.below(8) == 0 {
        return vec![Operand::None, Operand::Imm(1), Operand::None, sampler.symbol(&RELATIVE)];
    }
    let [base, index] = [(); 2].map(|()| sampler.register(class));
    let base = sampler.one_of(&[base, base, base, Operand::None]);
    let (scale, index) = match sampler.below(2) == 0 || index.reg().encoding() == STACK_POINTER {
        true => (1, Operand::None),
        false => (sampler.one_of(&[1, 2, 4, 8]), index),
    };
    let displacement = match sampler.below(8) {
        0 => sampler.symbol(&[Access::ThreadOffset]),
        1..5 => Operand::Imm(sampler.signed(9)),
        _ => Operand::Imm(sampler.signed(32)),
    };
    vec![base, Operand::Imm(scale), index, displacement]
}

pub fn riscv64(sampler: &mut Sampler, opcode: Opcode, info: &OperandInfo) -> Vec<Operand> {
    let name = sampler.description.name(opcode);
    vec![match info.style.as_str() {
        "address" => {
            let base = sampler.register(info.class.expect("it starts with a base"));
            return vec![base, Operand::Imm(sampler.signed(12))];
        }
        "callee" => sampler.symbol(&[Access::Call]),
        "relative" if matches!(name, "LD_NEAR" | "ADDRESS") => sampler.symbol(&RELATIVE),
        "relative" => sampler.symbol(&[Access::Direct]),
        _ if matches!(name, "LUI" | "ADDI") && sampler.below(16) == 0 => {
            sampler.symbol(&[Access::ThreadOffset])
        }
        style => {
            let (kind, bits) = style.split_once(' ').expect("a kind of number, and its width");
            let bits: u32 = bits.parse().expect("a width");
            let mask = if kind == "unsigned" { (1_i64 << bits) - 1 } else { -1 };
            Operand::Imm(sampler.signed(bits) & mask)
        }
    }]
}
