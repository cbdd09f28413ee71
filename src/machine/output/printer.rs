//! Writes instructions in the syntax that the description gives them.

use std::fmt::{self, Display, Write};

use cranelift_entity::EntityRef;

use super::Symbols;
use crate::ir::GlobalId;
use crate::machine::description::Syntax;
use crate::machine::{Function, Isa, Label, Opcode, Operand, Symbol, SymbolRef};

/// The assembly text of one function.
pub struct Printer<'a> {
    symbols: Symbols<'a>,
    function: &'a Function<'a>,
    text: String,
}

impl<'a> Printer<'a> {
    /// A printer for the instructions of `function`.
    pub fn new(symbols: Symbols<'a>, function: &'a Function<'a>) -> Self {
        Self { symbols, function, text: String::new() }
    }

    /// What has been written.
    pub fn finish(self) -> String {
        self.text
    }

    /// Appends `text`.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Appends anything.
    pub fn show(&mut self, item: impl Display) {
        write!(self.text, "{item}").expect("a string takes any text");
    }

    /// Appends a number in decimal.
    pub fn number(&mut self, number: i64) {
        self.text.push_str(itoa::Buffer::new().format(number));
    }

    /// Appends the name of `label`.
    pub fn label(&mut self, label: Label) {
        push_label(&mut self.text, self.function.global, label);
    }

    /// Appends a symbol's name, then `suffix`, then its offset.
    pub fn symbol(&mut self, symbol: SymbolRef, suffix: &str) {
        let function = self.function;
        match symbol.symbol {
            Symbol::Global(id) => self.show(Name(&self.symbols.name(id))),
            Symbol::External(position) => self.show(Name(&function.externals()[position as usize])),
            Symbol::Data => self.show(format_args!(".LD{}", function.global.index())),
        }
        self.text(suffix);
        if symbol.offset != 0 {
            self.show(format_args!("{:+}", symbol.offset));
        }
    }

    /// Appends the line of an instruction.
    pub fn inst(&mut self, isa: &dyn Isa, opcode: Opcode, operands: &[Operand]) {
        let description = self.function.description;
        let instruction = &description[opcode];
        self.text("\t");
        for piece in &instruction.syntax {
            let position = match piece {
                Syntax::Text(text) => {
                    self.text(text);
                    continue;
                }
                Syntax::Operand(position) => usize::from(*position),
            };
            let info = &instruction.operands[position];
            match (operands[position], info.class) {
                (Operand::Reg(reg), Some(class)) if info.style.is_empty() => {
                    let class = &description.classes[usize::from(class)];
                    self.text(&class.spellings[usize::from(reg.encoding())]);
                }
                (Operand::Label(label), _) => self.label(label),
                _ => isa.print_operand(&info.style, &operands[position..], self),
            }
        }
        self.text("\n");
    }
}

/// Appends the name of a label of `function`.
pub(super) fn push_label(text: &mut String, function: GlobalId, label: Label) {
    text.push_str(".LB");
    text.push_str(itoa::Buffer::new().format(function.index()));
    text.push('_');
    text.push_str(itoa::Buffer::new().format(label.index()));
}

/// Displays the name of a symbol or section, in quotes unless assemblers would read it as one word.
pub(super) struct Name<'a>(pub &'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.bytes().all(|c| c.is_ascii_alphanumeric() || b"_.$".contains(&c))
            && !self.0.starts_with(|c: char| c.is_ascii_digit() || c == '$');
        if is_plain {
            return f.write_str(self.0);
        }
        write!(f, "\"{}\"", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
