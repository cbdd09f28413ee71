//! A function's blocks and instructions, in dense tables.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::keyword::keywords;
use super::metadata::{Attachment, Metadata, MetadataId, MetadataTable};
use super::read::Locals;
use super::verify::Scratch;
use super::{
    Attributes, BlockAddress, CallId, CallingConvention, Constants, Flags, Flow, GlobalId, Module,
    Op, Operand, SignatureId, Span, TailKind, Type, Value,
};

/// Names a block of a body. Ids are dense and in the order of the text; the entry is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "block");

impl Block {
    /// The block where a function starts.
    pub const ENTRY: Self = Self(0);
}

/// Names an instruction of a body, and its result. Ids are dense and in the order of the text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Inst(u32);
entity_impl!(Inst, "inst");

/// An instruction: `body[inst]`.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What it does.
    pub op: Op,
    /// The type of its result, or `void`.
    pub ty: Type,
    /// `nsw`, `inbounds`, `fast` and the like.
    pub flags: Flags,
    /// The block that it lies in.
    pub block: Block,
    /// Where it starts in the source, for [`Module::error`](super::Module::error).
    pub offset: u32,
    /// Its `!dbg` location, in the module's metadata.
    pub debug_location: PackedOption<MetadataId>,
    pub(super) operands: Span,
    pub(super) targets: Span,
    /// The name of the result, if there is one.
    pub(super) name: LocalName,
}

/// What follows the `%` of a local name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LocalName {
    Number(u32),
    Text(Span),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BlockData {
    pub insts: Span,
    pub name: LocalName,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CallData {
    pub signature: SignatureId,
    pub convention: CallingConvention,
    pub tail: Option<TailKind>,
    /// The position of the callee among the body's operands.
    pub callee: u32,
    /// The attributes of each argument, then of the result, then of the call.
    pub attributes: Span,
    pub bundles: Span,
}

/// An operand bundle, such as `"align"(ptr %p, i64 16)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bundle {
    /// The tag, with its quotes.
    pub tag: Span,
    pub operands: Span,
}

/// Everything about one call.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// What is called: a global, a pointer, or [inline assembly](super::Constant::InlineAsm).
    pub callee: Operand,
    /// The type that it is called as, which need not be the callee's own.
    pub signature: SignatureId,
    /// The convention that it is called by.
    pub convention: CallingConvention,
    /// The `tail`, `musttail` or `notail` marker.
    pub tail: Option<TailKind>,
    /// The arguments, variadic ones included.
    pub args: &'a [Operand],
    /// The attributes that the call gives each argument.
    pub arg_attributes: &'a [Attributes],
    /// The attributes that the call gives the result.
    pub result_attributes: &'a Attributes,
    /// The attributes of the call. See also [`Module::call_has`](super::Module::call_has).
    pub attributes: &'a Attributes,
    /// Whether it has operand bundles. C gives them to `llvm.assume`, which may ignore them.
    pub has_bundles: bool,
}

impl Call<'_> {
    /// The global that is called, if the call is direct.
    pub fn direct_callee(&self) -> Option<GlobalId> {
        match self.callee.value {
            Value::Global(global) => Some(global),
            _ => None,
        }
    }
}

keywords! {
    /// What a [`DebugRecord`] says. Each lists its arguments.
    pub enum RecordKind {
        /// : the variable's address, the variable, an expression.
        Declare = "declare",
        /// : the variable's value, the variable, an expression.
        Value = "value",
        /// : as `value`, and it holds throughout the function.
        DeclareValue = "declare_value",
        /// : as `value`, then an assignment's id, an address and an expression for it.
        Assign = "assign",
        /// : the label.
        Label = "label",
    }
}

impl RecordKind {
    /// How many arguments precede the location.
    pub fn arg_count(self) -> usize {
        match self {
            Self::Label => 1,
            Self::Declare | Self::Value | Self::DeclareValue => 3,
            Self::Assign => 6,
        }
    }
}

/// A `#dbg_` record. Calls to the older `llvm.dbg` intrinsics are read as records too.
#[derive(Clone, Copy, Debug)]
pub struct DebugRecord {
    /// What it says.
    pub kind: RecordKind,
    /// The instruction that it precedes.
    pub before: Inst,
    /// The arguments that its kind lists, then `Null`s.
    pub args: [Metadata; 6],
    /// Its `DILocation`.
    pub location: Metadata,
    /// Where it starts in the source.
    pub offset: u32,
}

/// The body of one function, and a buffer that [`Module::read_body`](super::Module::read_body)
/// can fill again without allocating.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub(super) params: Vec<LocalName>,
    pub(super) blocks: PrimaryMap<Block, BlockData>,
    pub(super) insts: PrimaryMap<Inst, Instruction>,
    pub(super) operands: Vec<Operand>,
    pub(super) targets: Vec<Block>,
    pub(super) calls: PrimaryMap<CallId, CallData>,
    pub(super) attributes: Vec<Attributes>,
    pub(super) bundles: Vec<Bundle>,
    pub(super) constants: Constants,
    pub(super) metadata: MetadataTable,
    pub(super) attachments: Vec<(Inst, Attachment)>,
    pub(super) records: Vec<DebugRecord>,
    pub(super) addressed_blocks: Vec<(BlockAddress, Block)>,
    pub(super) flow: Flow,
    pub(super) locals: Locals,
    pub(super) scratch: Scratch,
}

impl Body {
    pub(super) fn clear(&mut self) {
        self.params.clear();
        self.blocks.clear();
        self.insts.clear();
        self.operands.clear();
        self.targets.clear();
        self.calls.clear();
        self.attributes.clear();
        self.bundles.clear();
        self.constants.0.clear();
        self.metadata.clear();
        self.attachments.clear();
        self.records.clear();
        self.addressed_blocks.clear();
    }

    /// Calls `visit` for each use of a global by an instruction.
    pub(super) fn visit_globals(&self, module: &Module, mut visit: impl FnMut(GlobalId)) {
        for operand in self.insts.keys().flat_map(|inst| self.operands(inst)) {
            self.constants.visit_globals(module, operand.value, &mut visit);
        }
    }

    /// The blocks, in the order of the text.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + use<> {
        self.blocks.keys()
    }

    /// The number of blocks.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The number of instructions.
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// Every instruction, in the order of the text.
    pub fn instructions(&self) -> impl DoubleEndedIterator<Item = (Inst, &Instruction)> {
        self.insts.iter()
    }

    /// The instructions of `block`: its phis, then the rest, then its terminator.
    pub fn insts(
        &self,
        block: Block,
    ) -> impl DoubleEndedIterator<Item = Inst> + ExactSizeIterator + Clone + use<> {
        self.blocks[block].insts.range().map(Inst::new)
    }

    /// The phis at the head of `block`.
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> {
        self.insts(block).take_while(|&inst| matches!(self[inst].op, Op::Phi))
    }

    /// The last instruction of `block`.
    pub fn terminator(&self, block: Block) -> Inst {
        Inst::new(self.blocks[block].insts.end() - 1)
    }

    /// The operands of `inst`, in the order that its [`Op`] lists.
    pub fn operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self[inst].operands.range()]
    }

    /// The blocks that `inst` names: a terminator's successors, or a phi's predecessors.
    pub fn targets(&self, inst: Inst) -> &[Block] {
        &self.targets[self[inst].targets.range()]
    }

    /// The successors of `block`, once for each edge.
    pub fn successors(&self, block: Block) -> &[Block] {
        self.targets(self.terminator(block))
    }

    /// The details of a call.
    pub fn call(&self, id: CallId) -> Call<'_> {
        let call = &self.calls[id];
        let attributes = &self.attributes[call.attributes.range()];
        let (arg_attributes, own) = attributes.split_at(attributes.len() - 2);
        let operands = &self.operands[call.callee as usize..];
        Call {
            callee: operands[0],
            signature: call.signature,
            convention: call.convention,
            tail: call.tail,
            args: &operands[1..=arg_attributes.len()],
            arg_attributes,
            result_attributes: &own[0],
            attributes: &own[1],
            has_bundles: !call.bundles.is_empty(),
        }
    }

    pub(super) fn bundles(&self, id: CallId) -> &[Bundle] {
        &self.bundles[self.calls[id].bundles.range()]
    }

    /// Every call, in the order of the text.
    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.calls.keys().map(|id| self.call(id))
    }

    /// The constants that this body's operands name.
    pub fn constants(&self) -> &Constants {
        &self.constants
    }

    /// The metadata attached to `inst`, apart from a numbered `!dbg`.
    pub fn attachments(&self, inst: Inst) -> impl Iterator<Item = &Attachment> {
        let first = self.attachments.partition_point(|entry| entry.0 < inst);
        self.attachments[first..].iter().take_while(move |entry| entry.0 == inst).map(|e| &e.1)
    }

    /// The debug records, in the order of the text.
    pub fn debug_records(&self) -> &[DebugRecord] {
        &self.records
    }

    /// The blocks of this body whose address is taken, here or anywhere else in the module.
    pub fn addressed_blocks(&self) -> &[(BlockAddress, Block)] {
        &self.addressed_blocks
    }

    /// Predecessors, reverse post-order and dominators, as the verifier found them.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }
}

impl std::ops::Index<Inst> for Body {
    type Output = Instruction;

    fn index(&self, inst: Inst) -> &Instruction {
        &self.insts[inst]
    }
}
