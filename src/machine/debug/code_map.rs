//! What a worker records of a function for debuggers.

use cranelift_entity::EntityRef;

use super::variables::{Variable, find_variables};
use crate::Node;
use crate::graph::list;
use crate::ir::metadata::{MetadataId, NodeKind};
use crate::ir::{Body, GlobalId, Module};
use crate::machine::{Block, Function, Inst, Isa, Label, Opcode, Operand, Origin, Unwind};

/// Which source each part of a function's code came from, and where its variables lie.
#[derive(Clone, Debug)]
pub struct CodeMap {
    pub(super) function: GlobalId,
    pub(super) subprogram: MetadataId,
    pub(super) rows: Vec<Row>,
    /// The start of each row, and then the end of the function.
    pub(super) marks: Marks,
    pub(super) variables: Vec<Variable>,
}

/// A run of instructions that have one source.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub source: Source,
    pub starts_block: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The setting up of the frame and of the parameters.
    Prologue,
    Location(MetadataId),
    /// No line in particular.
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) enum Marks {
    /// An outside assembler will decide where they are.
    Labels(Vec<Label>),
    Offsets(Vec<u32>),
}

impl CodeMap {
    /// The map of the function's bytes, given the offset of each label in them.
    pub(in crate::machine) fn assembled(&self, offset: impl Fn(Label) -> u32) -> Self {
        let mut map = self.clone();
        if let Marks::Labels(labels) = &self.marks {
            map.marks = Marks::Offsets(labels.iter().copied().map(offset).collect());
        }
        map
    }
}

/// Sets [`Function::debug`] of an expanded function, if `body` has debug information and the target
/// has DWARF. It adds only labels to the code.
pub fn map_code(isa: &dyn Isa, module: &Module, body: &Body, function: &mut Function) {
    let attached = module.attached(&module[function.global].attachments, "dbg").next();
    let subprogram = attached.map(|node| module.metadata(node)).filter(|_| isa.dwarf().is_some());
    let subprogram = subprogram.filter(|node| node.kind() == Some(NodeKind::Subprogram));
    let Some(subprogram) = subprogram.and_then(|node| node.id()) else { return };

    let mut marker = Marker { body, function, rows: Vec::new(), labels: Vec::new() };
    let blocks = marker.function.blocks.clone();
    for (position, block) in blocks.iter().enumerate() {
        marker.mark_block(block, position == 0);
    }
    if let Some(last) = blocks.last() {
        list::push_back(last, marker.new_mark(Origin::new(0)));
    }
    let Marker { rows, labels, .. } = marker;
    function.debug = Some(CodeMap {
        function: function.global,
        subprogram,
        rows,
        marks: Marks::Labels(labels),
        variables: find_variables(isa, module, body, function),
    });
}

struct Marker<'a, 'd> {
    body: &'a Body,
    function: &'a mut Function<'d>,
    rows: Vec<Row>,
    labels: Vec<Label>,
}

impl Marker<'_, '_> {
    /// An instruction with no location shares that of the one before it, or of the first in its
    /// block that has one. In the entry block, those that come first belong to the prologue.
    fn mark_block(&mut self, block: &Block, is_entry: bool) {
        let body = self.body;
        let location = |inst: &Inst| body[inst.origin()].debug_location.map(Source::Location);
        let (mut source, mut saves) = (Source::Prologue, 0);
        if is_entry {
            saves = block.insts().iter().filter(|inst| self.notes_a_save(inst)).count();
        } else {
            let first = block.insts().iter().find_map(|inst| location(&inst));
            source = first.unwrap_or(Source::Unknown);
        }
        let mut marked = None;
        for inst in block.insts() {
            if matches!(inst.opcode(), Opcode::LABEL | Opcode::UNWIND) {
                saves -= usize::from(is_entry && self.notes_a_save(&inst));
                continue;
            }
            if saves == 0 {
                source = location(&inst).unwrap_or(source);
            }
            if marked != Some(source) {
                self.rows.push(Row { source, starts_block: marked.is_none() });
                list::insert_before(&inst, self.new_mark(inst.origin()));
                marked = Some(source);
            }
        }
    }

    /// Whether `inst` says that the prologue has saved a register.
    fn notes_a_save(&self, inst: &Inst) -> bool {
        let step = || self.function.frame.unwind_steps[inst.operands()[0].imm() as usize];
        inst.opcode() == Opcode::UNWIND && matches!(step(), Unwind::Saved(..))
    }

    fn new_mark(&mut self, origin: Origin) -> Node<Inst> {
        let label = self.function.new_label();
        self.labels.push(label);
        Inst::new(Opcode::LABEL, &[Operand::Label(label)], origin)
    }
}
