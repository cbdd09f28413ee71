//! Machine instructions and their blocks, as nodes.

use std::cell::{Cell, Ref, RefCell, RefMut};

use smallvec::SmallVec;

use super::{Label, Opcode, Operand, VReg};
use crate::graph::list::{Links, List, Listed};
use crate::{Node, Trace};

/// The instruction of the IR that something was made for.
pub type Origin = crate::ir::Inst;

/// The operands of an instruction.
pub type Operands = SmallVec<Operand, 6>;

/// A machine instruction. Put it in a block, move it and erase it with [`graph::list`](crate::graph::list).
#[derive(Trace)]
pub struct Inst {
    links: Links<Inst>,
    #[trace(skip)]
    opcode: Cell<Opcode>,
    #[trace(skip)]
    origin: Cell<Origin>,
    #[trace(skip)]
    operands: RefCell<Operands>,
}

impl Listed for Inst {
    type Parent = Block;

    fn links(&self) -> &Links<Self> {
        &self.links
    }

    fn list(block: &Block) -> &List<Self> {
        &block.insts
    }
}

impl Inst {
    /// An instruction that is in no block yet.
    #[inline]
    pub fn new(opcode: Opcode, operands: &[Operand], origin: Origin) -> Node<Self> {
        let operands = RefCell::new(Operands::from(operands));
        let (opcode, origin) = (Cell::new(opcode), Cell::new(origin));
        Node::new(Self { links: Links::new(), opcode, origin, operands })
    }

    /// Which instruction it is.
    #[inline]
    pub fn opcode(&self) -> Opcode {
        self.opcode.get()
    }

    /// The instruction of the IR that it was made for.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.origin.get()
    }

    /// Makes it part of another instruction of the IR, and so of that one's line in a debugger.
    #[inline]
    pub fn set_origin(&self, origin: Origin) {
        self.origin.set(origin);
    }

    /// Its results and operands, in the order of its description.
    #[inline]
    pub fn operands(&self) -> Ref<'_, Operands> {
        self.operands.borrow()
    }

    /// The same, to change.
    #[inline]
    pub fn operands_mut(&self) -> RefMut<'_, Operands> {
        self.operands.borrow_mut()
    }

    /// Makes it another instruction, in place.
    pub fn rewrite(&self, opcode: Opcode, operands: &[Operand]) {
        self.opcode.set(opcode);
        self.operands.replace(Operands::from(operands));
    }

    /// Where it goes, if it is a `JUMP`.
    pub fn jump_target(&self) -> Option<Label> {
        match (self.opcode(), self.operands().first()) {
            (Opcode::JUMP, Some(&Operand::Label(label))) => Some(label),
            _ => None,
        }
    }
}

/// What decides where a block goes in the code.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// About how many times it runs in one call.
    pub frequency: f32,
    /// Whether it seldom runs.
    pub is_cold: bool,
    /// Whether it only holds the moves on an edge out of an earlier block.
    pub is_edge: bool,
    /// Whether it starts at an aligned address.
    pub is_aligned: bool,
}

impl Placement {
    /// That of a block on the edge from a block placed like this to one placed like `to`.
    pub(crate) fn of_edge_to(self, to: Self) -> Self {
        let (frequency, is_cold) = (self.frequency.min(to.frequency), self.is_cold || to.is_cold);
        Self { frequency, is_cold, is_edge: true, is_aligned: false }
    }
}

/// Instructions that run one after another. Until expansion, the last one alone leaves the block.
#[derive(Trace)]
pub struct Block {
    insts: List<Inst>,
    successors: RefCell<SmallVec<Node<Block>, 2>>,
    #[trace(skip)]
    label: Label,
    #[trace(skip)]
    params: RefCell<SmallVec<VReg, 4>>,
    /// What decides where it goes in the code.
    #[trace(skip)]
    pub placement: Cell<Placement>,
}

impl Block {
    pub(super) fn new(label: Label) -> Node<Self> {
        let (successors, params, placement) = Default::default();
        Node::new(Self { insts: List::new(), successors, label, params, placement })
    }

    /// Its name.
    #[inline]
    pub fn label(&self) -> Label {
        self.label
    }

    /// Its instructions.
    #[inline]
    pub fn insts(&self) -> &List<Inst> {
        &self.insts
    }

    /// Its last instruction.
    #[inline]
    pub fn last(&self) -> Option<Node<Inst>> {
        self.insts.last()
    }

    /// The blocks that it may go to, each once, in the order of their labels.
    #[inline]
    pub fn successors(&self) -> Ref<'_, SmallVec<Node<Block>, 2>> {
        self.successors.borrow()
    }

    pub(super) fn set_successors(&self, successors: impl IntoIterator<Item = Node<Self>>) {
        self.successors.replace(successors.into_iter().collect());
    }

    /// The registers that each `JUMP` to it gives values to.
    #[inline]
    pub fn params(&self) -> Ref<'_, SmallVec<VReg, 4>> {
        self.params.borrow()
    }

    /// Sets its parameters.
    pub fn set_params(&self, params: impl IntoIterator<Item = VReg>) {
        self.params.replace(params.into_iter().collect());
    }

    /// Whether it seldom runs.
    #[inline]
    pub fn is_cold(&self) -> bool {
        self.placement.get().is_cold
    }
}
