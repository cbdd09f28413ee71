//! The DAG as text and as a drawing.

use std::fmt::{self, Display, Formatter};

use super::{Dag, Op, Payload, Value, ValueType};
use crate::graph::dot::{Dot, Style};
use crate::machine::Symbol;

impl Dag<'_> {
    /// Displays the type, operator and payload of `node`.
    pub fn describe(&self, node: &Value) -> impl Display {
        fmt::from_fn(move |f| {
            if node.ty() != ValueType::NONE {
                write!(f, "{} ", node.ty())?;
            }
            match node.op() {
                Op::Target(position) => {
                    f.write_str(self.target.operator_names()[usize::from(position)])?
                }
                op => write!(f, "{op:?}")?,
            }
            self.write_payload(node, f)
        })
    }

    fn write_payload(&self, node: &Value, f: &mut Formatter<'_>) -> fmt::Result {
        match (node.op(), node.payload()) {
            (_, Payload::None) => Ok(()),
            (Op::ConstantFP, Payload::Number(bits)) => {
                write!(f, "<{:#x}>", bits as u64 & node.ty().mask())
            }
            (_, Payload::Number(number)) => write!(f, "<{number}>"),
            (_, Payload::Symbol(symbol)) => match symbol.symbol {
                Symbol::Global(id) => write!(f, "<{symbol} {:?}>", self.symbols.name(id)),
                _ => write!(f, "<{symbol}>"),
            },
            (_, Payload::Slot(slot)) => write!(f, "<{}>", slot.index()),
            (_, Payload::Register(reg)) => write!(f, "<{reg}>"),
            (_, Payload::Condition(condition)) => write!(f, "<{condition:?}>"),
            (_, Payload::Branch(condition, taken, other)) => {
                write!(f, "<{condition:?}, {taken}, {other}>")
            }
            (_, Payload::Memory(memory)) => {
                let volatile = if memory.is_volatile { "volatile " } else { "" };
                write!(f, "<{volatile}{}, align {}>", memory.ty, memory.align())
            }
            (_, Payload::Math(name)) => write!(f, "<{name}>"),
            (Op::Machine | Op::MachineEnd, Payload::Index(position)) => {
                write!(f, "<{}>", self.target.description().name(self.template(position).opcode))
            }
            (_, Payload::Index(position)) => match self.mask(node) {
                Some(mask) => {
                    let lanes: Vec<_> = mask
                        .iter()
                        .map(|lane| lane.map_or("_".into(), |it| it.to_string()))
                        .collect();
                    write!(f, "<{}>", lanes.join(" "))
                }
                None => write!(f, "<{position}>"),
            },
        }
    }

    /// The DAG in Graphviz's DOT language. Chains are dashed.
    pub fn to_dot(&self, name: impl Display) -> String {
        let mut dot = Dot::new(name);
        for node in self.nodes().iter().flatten() {
            dot.node(node.id(), format_args!("{node:?}: {}", self.describe(node)), Style::Plain);
            let chains = node.inputs().len() - node.operand_count();
            for (position, input) in node.inputs().enumerate() {
                match position.checked_sub(chains) {
                    Some(index) => dot.edge(node.id(), input.id(), index, Style::Plain),
                    None => dot.edge(node.id(), input.id(), "", Style::Dashed),
                }
            }
        }
        dot.finish()
    }
}

/// A line for each node, in order of creation.
impl Display for Dag<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for node in self.nodes().iter().flatten() {
            write!(f, "  {node:?} = {}", self.describe(node))?;
            for (index, operand) in node.operands().enumerate() {
                write!(f, "{} {operand:?}", if index == 0 { "" } else { "," })?;
            }
            let chains = node.inputs().len() - node.operand_count();
            for (index, chain) in node.inputs().take(chains).enumerate() {
                write!(f, "{} {chain:?}", if index == 0 { " after" } else { "," })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
