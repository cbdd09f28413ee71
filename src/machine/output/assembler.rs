//! Turns a function into bytes, giving each branch its shortest form.

use crate::machine::debug::CodeMap;
use crate::machine::{Function, Isa, JumpTable, Label, Opcode, Operand, Symbol, SymbolRef, Unwind};

/// After this many rounds of growing branches, the rest take their longest forms.
const MAX_ROUNDS: usize = 12;

/// An encoded function.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// The instructions.
    pub text: Vec<u8>,
    /// The constants and jump tables.
    pub data: Vec<u8>,
    /// What the linker must fill in, in `text`.
    pub relocations: Vec<Relocation>,
    /// For each entry of a jump table: its place in `data`, and what to add to the distance from
    /// there to the start of `text`.
    pub table_entries: Vec<(usize, i64)>,
    /// The unwinding steps, each with the offset in `text` at which it takes effect.
    pub unwind: Vec<(u32, Unwind)>,
    /// The name of each [`Symbol::External`].
    pub externals: Vec<String>,
    /// What debuggers are told of it.
    pub debug: Option<CodeMap>,
}

/// A place in a function's code that the linker fills in.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// The place.
    pub offset: u32,
    /// The target's ELF relocation type.
    pub kind: u32,
    /// What it refers to.
    pub symbol: Symbol,
    /// What is added to that.
    pub addend: i64,
    /// The relocation that fills in the rest of the same value.
    pub partner: Option<Partner>,
}

/// A relocation that refers to the place of another, and takes the low bits of that one's value.
#[derive(Clone, Copy, Debug)]
pub struct Partner {
    /// The target's ELF relocation type.
    pub kind: u32,
    /// How many bytes after the other it lies.
    pub distance: u8,
}

/// A jump within a function, whose size depends on how far it goes.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// The instruction.
    pub opcode: Opcode,
    /// Whatever else the target needs in order to encode it, such as a condition.
    pub detail: u32,
    /// Where it goes.
    pub target: Label,
}

/// A place among the bytes of fixed size.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: u32,
    gaps_before: u32,
}

/// Bytes whose number is decided last: a branch, or else padding.
struct Gap {
    offset: u32,
    branch: Option<Branch>,
    size: u8,
}

/// Collects the bytes of a function. It keeps its buffers from one function to the next.
#[derive(Default)]
pub struct Assembler {
    bytes: Vec<u8>,
    gaps: Vec<Gap>,
    /// The total size of the gaps before each gap, and then of all of them.
    shifts: Vec<u32>,
    labels: Vec<Place>,
    relocations: Vec<(Place, Relocation)>,
    unwind: Vec<(Place, Unwind)>,
}

impl Assembler {
    /// Appends a byte.
    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Appends the low `size` bytes of `value`, least significant first.
    #[inline]
    pub fn integer(&mut self, value: i64, size: usize) {
        let end = self.bytes.len() + size;
        self.bytes.extend_from_slice(&value.to_le_bytes());
        self.bytes.truncate(end);
    }

    /// Has the linker fill in the bytes that come next, from `symbol` plus `bias`.
    pub fn relocate(&mut self, kind: u32, symbol: SymbolRef, bias: i64) {
        self.add_relocation(kind, symbol, bias, None);
    }

    /// Has the linker fill in the bytes that come next and those of `partner`, from `symbol`.
    pub fn relocate_pair(&mut self, kind: u32, symbol: SymbolRef, partner: Partner) {
        self.add_relocation(kind, symbol, 0, Some(partner));
    }

    fn add_relocation(&mut self, kind: u32, to: SymbolRef, bias: i64, partner: Option<Partner>) {
        let addend = i64::from(to.offset) + bias;
        let relocation = Relocation { offset: 0, kind, symbol: to.symbol, addend, partner };
        self.relocations.push((self.here(), relocation));
    }

    /// Appends a branch.
    pub fn branch(&mut self, branch: Branch) {
        self.gaps.push(Gap { offset: self.bytes.len() as u32, branch: Some(branch), size: 0 });
    }

    /// Encodes an expanded function.
    pub fn assemble(&mut self, isa: &dyn Isa, function: &Function) -> Code {
        self.labels.clear();
        self.labels.resize(function.label_count(), Place::default());
        for block in &function.blocks {
            if block.placement.get().is_aligned {
                self.gaps.push(Gap { offset: self.bytes.len() as u32, branch: None, size: 0 });
            }
            self.labels[block.label().index()] = self.here();
            for inst in block.insts() {
                match (inst.opcode(), &inst.operands()[..]) {
                    (Opcode::LABEL, [Operand::Label(label)]) => {
                        self.labels[label.index()] = self.here();
                    }
                    (Opcode::UNWIND, [step]) => {
                        let step = function.frame.unwind_steps[step.imm() as usize];
                        self.unwind.push((self.here(), step));
                    }
                    (opcode, operands) => isa.encode(opcode, operands, self),
                }
            }
        }
        let code = self.finish(isa, function);
        self.relocations.clear();
        self.unwind.clear();
        code
    }

    fn finish(&mut self, isa: &dyn Isa, function: &Function) -> Code {
        self.size_gaps(isa);
        let relocations = self.relocations.iter();
        let table_entries = function.jump_tables.iter().flat_map(|table| {
            let starts = (0..).step_by(JumpTable::ENTRY_BYTES);
            starts.zip(&table.targets).map(|(start, &target)| {
                (table.offset + start, start as i64 + i64::from(self.label_offset(target)))
            })
        });
        let code = Code {
            text: self.fill_gaps(isa),
            data: function.data().to_vec(),
            relocations: relocations
                .map(|&(place, rest)| Relocation { offset: self.offset(place), ..rest })
                .collect(),
            table_entries: table_entries.collect(),
            unwind: self.unwind.iter().map(|&(place, step)| (self.offset(place), step)).collect(),
            externals: function.externals().to_vec(),
            debug: function.debug.as_ref().map(|map| map.assembled(|it| self.label_offset(it))),
        };
        self.bytes.clear();
        self.gaps.clear();
        code
    }

    fn here(&self) -> Place {
        Place { offset: self.bytes.len() as u32, gaps_before: self.gaps.len() as u32 }
    }

    fn offset(&self, place: Place) -> u32 {
        place.offset + self.shifts[place.gaps_before as usize]
    }

    fn label_offset(&self, label: Label) -> u32 {
        self.offset(self.labels[label.index()])
    }

    /// How far the target of `branch`, which fills the gap at `index`, is from its start.
    fn distance(&self, index: usize, branch: &Branch) -> i64 {
        let start = self.gaps[index].offset + self.shifts[index];
        i64::from(self.label_offset(branch.target)) - i64::from(start)
    }

    /// Grows branches until each reaches its target. They never shrink, so this ends.
    fn size_gaps(&mut self, isa: &dyn Isa) {
        let align = isa.code_align() as u32;
        for round in 0.. {
            self.shifts.clear();
            let mut shift = 0;
            for gap in &mut self.gaps {
                self.shifts.push(shift);
                if gap.branch.is_none() {
                    gap.size = ((gap.offset + shift).wrapping_neg() % align) as u8;
                }
                shift += u32::from(gap.size);
            }
            self.shifts.push(shift);

            let mut grew = false;
            for index in 0..self.gaps.len() {
                let Some(branch) = &self.gaps[index].branch else { continue };
                let far = i64::from(i32::MAX);
                let distance = if round < MAX_ROUNDS { self.distance(index, branch) } else { far };
                let size = isa.branch_size(branch, distance);
                if size > self.gaps[index].size {
                    self.gaps[index].size = size;
                    grew = true;
                }
            }
            if !grew {
                break;
            }
        }
    }

    fn fill_gaps(&self, isa: &dyn Isa) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.offset(self.here()) as usize);
        let mut copied = 0;
        for (index, gap) in self.gaps.iter().enumerate() {
            text.extend_from_slice(&self.bytes[copied..gap.offset as usize]);
            copied = gap.offset as usize;
            match &gap.branch {
                Some(it) => isa.encode_branch(it, self.distance(index, it), gap.size, &mut text),
                None => isa.pad(gap.size.into(), &mut text),
            }
        }
        text.extend_from_slice(&self.bytes[copied..]);
        text
    }
}
