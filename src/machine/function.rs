//! A function of machine instructions.

use rustc_hash::FxHashMap;

use super::debug::{CodeMap, StackObject};
use super::{
    Access, Block, Description, Frame, Inst, Label, Opcode, Operand, Operands, Origin, Symbol,
    SymbolRef, VReg,
};
use crate::Node;
use crate::graph::list;
use crate::ir::GlobalId;

/// Where a computed jump may go. Each entry is the distance from the table to a block, in 4 bytes.
#[derive(Clone, Debug)]
pub struct JumpTable {
    /// Its place in the function's data.
    pub offset: usize,
    /// The block of each entry.
    pub targets: Vec<Label>,
}

impl JumpTable {
    /// The size of an entry.
    pub const ENTRY_BYTES: usize = 4;
}

/// A function: its blocks, and the registers, stack slots and data that they name.
///
/// Blocks, their successors and their instructions form cycles, which dropping this leaves to the
/// heap's collector.
pub struct Function<'a> {
    /// The target's description.
    pub description: &'a Description,
    /// The global that it defines.
    pub global: GlobalId,
    /// The blocks, in the order of the code. The first is the entry.
    pub blocks: Vec<Node<Block>>,
    /// The stack frame.
    pub frame: Frame,
    /// The jump tables.
    pub jump_tables: Vec<JumpTable>,
    /// Where debuggers can find the memory of the IR. Nothing else may be kept there.
    pub stack_objects: Vec<StackObject>,
    /// What debuggers are told of the code. Known after [mapping](super::debug::map_code).
    pub debug: Option<CodeMap>,
    /// The block that each label names, if it names one.
    labels: Vec<Option<Node<Block>>>,
    registers: usize,
    data: Vec<u8>,
    constants: FxHashMap<Box<[u8]>, usize>,
    externals: Vec<String>,
}

impl<'a> Function<'a> {
    /// The alignment of a function's data.
    pub const DATA_ALIGN: u64 = 16;

    /// A function with no blocks.
    pub fn new(description: &'a Description, global: GlobalId) -> Self {
        Self {
            description,
            global,
            blocks: Vec::new(),
            frame: Frame::default(),
            jump_tables: Vec::new(),
            stack_objects: Vec::new(),
            debug: None,
            labels: Vec::new(),
            registers: 0,
            data: Vec::new(),
            constants: FxHashMap::default(),
            externals: Vec::new(),
        }
    }

    /// A new virtual register.
    pub fn new_register(&mut self, bank: u8) -> VReg {
        self.registers += 1;
        VReg::new(self.registers - 1, bank)
    }

    /// The number of virtual registers.
    pub fn register_count(&self) -> usize {
        self.registers
    }

    /// A label for a place inside a block.
    pub fn new_label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() as u32 - 1)
    }

    /// The number of labels.
    pub fn label_count(&self) -> usize {
        self.labels.len()
    }

    /// For each label of a block, that block's position in [`blocks`](Self::blocks).
    pub fn block_positions(&self) -> Vec<usize> {
        let mut positions = vec![0; self.label_count()];
        for (position, block) in self.blocks.iter().enumerate() {
            positions[block.label().index()] = position;
        }
        positions
    }

    /// A new block, which is not yet among [`blocks`](Self::blocks).
    pub fn new_block(&mut self) -> Label {
        let label = Label(self.labels.len() as u32);
        self.labels.push(Some(Block::new(label)));
        label
    }

    /// The block called `label`.
    ///
    /// # Panics
    /// If it names no block of this function.
    pub fn block(&self, label: Label) -> &Node<Block> {
        self.labels[label.index()].as_ref().expect("the label of a block")
    }

    /// Gives the virtual registers among `operands` the roles that the description gives them, and
    /// adds the instruction's temporaries.
    pub fn constrain(&mut self, opcode: Opcode, operands: &mut Operands) {
        let instruction = &self.description[opcode];
        for _ in 0..instruction.temporaries {
            let bank = instruction.operands[operands.len()].bank.expect("a class of registers");
            operands.push(Operand::read(self.new_register(bank)));
        }
        for (operand, info) in operands.iter_mut().zip(&instruction.operands) {
            if let Operand::Virtual { role, fixed, .. } = operand {
                *role = info.role;
                *fixed = info.fixed.or(*fixed);
            }
        }
    }

    /// Calls `visit` with each block that `terminator` names, perhaps more than once.
    pub fn for_each_target(&self, terminator: &Inst, mut visit: impl FnMut(Label)) {
        for operand in terminator.operands().iter() {
            match *operand {
                Operand::Label(label) => visit(label),
                Operand::Table(table) => {
                    self.jump_tables[table as usize].targets.iter().copied().for_each(&mut visit);
                }
                _ => {}
            }
        }
    }

    /// Sets the successors of `block` to the blocks that its last instruction names.
    pub fn connect(&self, block: &Block) {
        let mut labels = smallvec::SmallVec::<Label, 4>::new();
        if let Some(terminator) = block.last() {
            self.for_each_target(&terminator, |label| labels.push(label));
        }
        labels.sort_unstable();
        labels.dedup();
        block.set_successors(labels.into_iter().map(|label| self.block(label).clone()));
    }

    /// Sends each edge out of `block` to where `redirect` says.
    pub fn redirect(&mut self, block: &Block, mut redirect: impl FnMut(Label) -> Label) {
        let Some(terminator) = block.last() else { return };
        for operand in terminator.operands_mut().iter_mut() {
            match operand {
                Operand::Label(label) => *label = redirect(*label),
                Operand::Table(table) => {
                    let targets = &mut self.jump_tables[*table as usize].targets;
                    targets.iter_mut().for_each(|label| *label = redirect(*label));
                }
                _ => {}
            }
        }
        self.connect(block);
    }

    /// Removes the blocks that no path from the entry reaches, with their jump tables' entries.
    pub fn remove_unreachable_blocks(&mut self) {
        let mut reached = vec![false; self.labels.len()];
        let mut pending = vec![self.blocks[0].label()];
        reached[pending[0].index()] = true;
        while let Some(label) = pending.pop() {
            for successor in self.block(label).successors().iter() {
                if !std::mem::replace(&mut reached[successor.label().index()], true) {
                    pending.push(successor.label());
                }
            }
        }
        self.blocks.retain(|block| reached[block.label().index()]);
        for table in &mut self.jump_tables {
            if table.targets.iter().any(|label| !reached[label.index()]) {
                table.targets.clear();
            }
        }
    }

    /// Adds an empty block that jumps to `target`.
    pub fn new_jump_block(&mut self, target: Label, origin: Origin) -> Label {
        let label = self.new_block();
        let block = self.block(label);
        list::push_back(block, Inst::new(Opcode::JUMP, &[Operand::Label(target)], origin));
        self.connect(block);
        label
    }

    /// The address of a read-only copy of `bytes`, aligned to their size.
    pub fn constant(&mut self, bytes: &[u8]) -> SymbolRef {
        let offset = self.constants.get(bytes).copied().unwrap_or_else(|| {
            let offset = self.reserve(bytes.len(), bytes.len().next_power_of_two());
            self.data[offset..].copy_from_slice(bytes);
            self.constants.insert(bytes.into(), offset);
            offset
        });
        data_at(offset)
    }

    /// Adds a jump table, and gives its position and its address.
    pub fn new_jump_table(&mut self, targets: Vec<Label>) -> (u32, SymbolRef) {
        let offset = self.reserve(targets.len() * JumpTable::ENTRY_BYTES, JumpTable::ENTRY_BYTES);
        self.jump_tables.push(JumpTable { offset, targets });
        (self.jump_tables.len() as u32 - 1, data_at(offset))
    }

    fn reserve(&mut self, bytes: usize, align: usize) -> usize {
        let offset = self.data.len().next_multiple_of(align.min(Self::DATA_ALIGN as usize));
        self.data.resize(offset + bytes, 0);
        offset
    }

    /// The constants, with zeros where the jump tables go.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The symbol called `name`, which the module need not declare.
    pub fn external(&mut self, name: &str) -> Symbol {
        let known = self.externals.iter().position(|known| known == name);
        let position = known.unwrap_or_else(|| {
            self.externals.push(name.to_owned());
            self.externals.len() - 1
        });
        Symbol::External(position as u32)
    }

    /// The name of each [`Symbol::External`].
    pub fn externals(&self) -> &[String] {
        &self.externals
    }
}

fn data_at(offset: usize) -> SymbolRef {
    SymbolRef { symbol: Symbol::Data, offset: offset as i32, access: Access::Direct }
}
