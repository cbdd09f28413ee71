//! Operands in AT&T syntax.

use super::condition::Flags;
use crate::machine::output::Printer;
use crate::machine::{Access, Description, Operand, SymbolRef};

pub(super) fn operand(
    description: &Description,
    style: &str,
    operands: &[Operand],
    out: &mut Printer,
) {
    match (style, operands) {
        ("address", &[base, scale, index, displacement, ..]) => {
            address(description, [base, scale, index, displacement], out)
        }
        ("condition", &[flags, ..]) => out.text(Flags::of(flags).name()),
        (_, &[Operand::Symbol(callee), ..]) => symbol(callee, out),
        _ => {
            out.text("$");
            out.number(operands[0].imm());
        }
    }
}

fn symbol(symbol: SymbolRef, out: &mut Printer) {
    let suffix = match symbol.access {
        Access::Direct => "",
        Access::Call => "@PLT",
        Access::Got => "@GOTPCREL",
        Access::ThreadOffset => "@TPOFF",
        Access::GotThreadOffset => "@GOTTPOFF",
        Access::ThreadLookup => "@TLSGD",
    };
    out.symbol(symbol, suffix);
}

fn address(
    description: &Description,
    [base, scale, index, displacement]: [Operand; 4],
    out: &mut Printer,
) {
    let has_registers = base != Operand::None || index != Operand::None;
    match displacement {
        Operand::Symbol(target) => {
            symbol(target, out);
            if target.access != Access::ThreadOffset {
                return out.text("(%rip)");
            }
        }
        Operand::Imm(0) if has_registers => {}
        _ => out.number(displacement.imm()),
    }
    if !has_registers {
        return;
    }
    out.text("(");
    if let Operand::Reg(base) = base {
        out.text(&description.register(base).spelling);
    }
    if let Operand::Reg(index) = index {
        out.text(",");
        out.text(&description.register(index).spelling);
        out.text(",");
        out.number(scale.imm());
    }
    out.text(")");
}
