//! Machine instructions as text and as a drawing, for dumps and errors.

use std::fmt::{self, Display, Formatter};

use super::{Access, Description, Function, Label, Opcode, Operand, Role, Symbol, SymbolRef, VReg};
use crate::graph::dot::{Dot, Style};

impl Display for VReg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "v{}", self.index())
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "block{}", self.index())
    }
}

impl Display for SymbolRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.symbol {
            Symbol::Global(id) => write!(f, "{id}")?,
            Symbol::External(position) => write!(f, "external{position}")?,
            Symbol::Data => f.write_str("data")?,
        }
        if self.offset != 0 {
            write!(f, "{:+}", self.offset)?;
        }
        match self.access {
            Access::Direct | Access::Call => Ok(()),
            access => write!(f, "@{access:?}"),
        }
    }
}

/// Displays an instruction as its results, its name and its operands.
pub struct InstText<'a> {
    /// The target's description.
    pub description: &'a Description,
    /// The instruction.
    pub opcode: Opcode,
    /// Its operands.
    pub operands: &'a [Operand],
}

impl InstText<'_> {
    fn write_operand(&self, operand: Operand, f: &mut Formatter<'_>) -> fmt::Result {
        let spelling = |reg| &self.description.register(reg).spelling;
        match operand {
            Operand::None => f.write_str("_"),
            Operand::Virtual { reg, fixed: None, .. } => write!(f, "{reg}"),
            Operand::Virtual { reg, fixed: Some(place), .. } => {
                write!(f, "{reg}:{}", spelling(place))
            }
            Operand::Reg(reg) => f.write_str(spelling(reg)),
            Operand::Imm(value) => write!(f, "{value}"),
            Operand::Label(label) => write!(f, "{label}"),
            Operand::Slot(slot) => write!(f, "slot{}", slot.index()),
            Operand::Symbol(symbol) => write!(f, "{symbol}"),
            Operand::Table(table) => write!(f, "table{table}"),
            Operand::CallClobbers => f.write_str("clobbers"),
        }
    }

    /// Writes the results or else the other operands, and says whether there were any.
    fn write_list(&self, results: bool, f: &mut Formatter<'_>) -> Result<bool, fmt::Error> {
        let declared = usize::from(self.description[self.opcode].results);
        let mut separator = if results { "" } else { " " };
        for (position, &operand) in self.operands.iter().enumerate() {
            let written = matches!(operand, Operand::Virtual { role, .. } if role != Role::Use);
            if results == (position < declared || written) {
                f.write_str(std::mem::replace(&mut separator, ", "))?;
                self.write_operand(operand, f)?;
            }
        }
        Ok(separator == ", ")
    }
}

impl Display for InstText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.write_list(true, f)? {
            f.write_str(" = ")?;
        }
        f.write_str(self.description.name(self.opcode))?;
        self.write_list(false, f).map(drop)
    }
}

impl Function<'_> {
    /// Writes the label, parameters and instructions of `block`.
    pub fn write_block(&self, block: &super::Block, out: &mut impl fmt::Write) -> fmt::Result {
        let params: Vec<_> = block.params().iter().map(VReg::to_string).collect();
        let cold = if block.is_cold() { " cold" } else { "" };
        writeln!(out, "{}({}):{cold}", block.label(), params.join(", "))?;
        block.insts().iter().try_for_each(|inst| {
            let (description, opcode) = (self.description, inst.opcode());
            writeln!(out, "  {}", InstText { description, opcode, operands: &inst.operands() })
        })
    }

    /// The blocks and their branches in Graphviz's DOT language.
    pub fn to_dot(&self, name: impl Display) -> String {
        let mut dot = Dot::new(name);
        for block in &self.blocks {
            let id = block.label().index();
            dot.node(id, fmt::from_fn(|f| self.write_block(block, f)), Style::Plain);
            for successor in block.successors().iter() {
                dot.edge(id, successor.label().index(), "", Style::Plain);
            }
        }
        dot.finish()
    }
}

impl Display for Function<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.blocks.iter().try_for_each(|block| self.write_block(block, f))
    }
}
