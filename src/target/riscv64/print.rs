//! Operands in the syntax of the GNU assembler.

use crate::machine::output::Printer;
use crate::machine::{Access, Description, Operand};

pub(super) fn operand(
    description: &Description,
    style: &str,
    operands: &[Operand],
    out: &mut Printer,
) {
    match (style, operands) {
        ("address", &[base, offset, ..]) => {
            out.number(offset.imm());
            out.text("(");
            out.text(&description.register(base.reg()).spelling);
            out.text(")");
        }
        (_, &[Operand::Symbol(symbol), ..]) => {
            out.text(match symbol.access {
                Access::Call => return out.symbol(symbol, ""),
                Access::Direct => "%pcrel_hi(",
                Access::Got => "%got_pcrel_hi(",
                Access::GotThreadOffset => "%tls_ie_pcrel_hi(",
                Access::ThreadLookup => "%tls_gd_pcrel_hi(",
                Access::ThreadOffset if style == "upper 20" => "%tprel_hi(",
                Access::ThreadOffset => "%tprel_lo(",
            });
            out.symbol(symbol, "");
            out.text(")");
        }
        ("upper 20", _) => out.number(operands[0].imm() & 0xF_FFFF),
        _ => out.number(operands[0].imm()),
    }
}
