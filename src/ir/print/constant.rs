//! Printing operands and constants.

use super::text::struct_brackets;
use super::{Names, Printer, push_quoted};
use crate::ir::read::widen_float;
use crate::ir::{
    Constant, Flag, Flags, FloatKind, InlineAsm, Keyword, Op, Operand, Span, Type, Value,
};

impl<N: Names> Printer<'_, N> {
    /// An operand's type and value.
    #[inline]
    pub fn typed(&mut self, operand: Operand) {
        self.ty(operand.ty);
        self.push(" ");
        self.value(operand);
    }

    pub(super) fn typed_list(&mut self, operands: &[Operand]) {
        self.list(operands, |printer, &operand| printer.typed(operand));
    }

    pub(super) fn value(&mut self, Operand { ty, value }: Operand) {
        match (value, self.body) {
            (Value::Inst(inst), Some(body)) => self.local(body[inst].name),
            (Value::Param(position), Some(body)) => self.local(body.params[position as usize]),
            (Value::Inst(_) | Value::Param(_), None) => {
                unreachable!("only bodies hold local values")
            }
            (Value::Global(id), _) if self.binds_locally => self.names.own_global(self.out, id),
            (Value::Global(id), _) => self.names.global(self.out, id),
            (Value::Int(bit), _) if ty == Type::I1 => {
                self.push(if bit == 0 { "false" } else { "true" })
            }
            (Value::Int(number), _) => {
                self.push_if(number < 0, "-");
                self.number(number.unsigned_abs());
            }
            (Value::Float(bits), _) => self.float(ty, bits.into()),
            (Value::Zero, _) => self.push(if ty.is_ptr() { "null" } else { "zeroinitializer" }),
            (Value::Undef, _) => self.push("undef"),
            (Value::Poison, _) => self.push("poison"),
            (Value::Constant(id), body) => {
                self.constant(ty, &body.map_or(&self.module.constants, |body| &body.constants)[id]);
            }
        }
    }

    fn float(&mut self, ty: Type, bits: u128) {
        self.push(&match ty {
            Type::Float(FloatKind::Half) => format!("0xH{bits:04X}"),
            Type::Float(FloatKind::BFloat) => format!("0xR{bits:04X}"),
            Type::Float(FloatKind::X86Fp80) => format!("0xK{bits:020X}"),
            Type::Float(FloatKind::Fp128) => format!("0xL{:032X}", bits.rotate_left(64)),
            Type::Float(FloatKind::PpcFp128) => format!("0xM{:032X}", bits.rotate_left(64)),
            Type::FLOAT => spell_double(widen_float(bits as u32)),
            _ => spell_double(bits as u64),
        });
    }

    fn constant(&mut self, ty: Type, constant: &Constant) {
        match *constant {
            Constant::WideInt(ref number) => self.push(&number.to_string()),
            Constant::WideFloat(bits) => self.float(ty, bits),
            Constant::Bytes(ref bytes) => {
                self.push("c");
                push_quoted(self.out, bytes);
            }
            Constant::Aggregate(ref members) => {
                let (open, close) = match ty {
                    Type::Struct(id) => {
                        struct_brackets(self.module.types.structure(id).packed, members.is_empty())
                    }
                    Type::Array(_) => ("[", "]"),
                    _ => ("<", ">"),
                };
                self.push(open);
                self.typed_list(members);
                self.push(close);
            }
            Constant::Splat(lane) => {
                self.push("splat (");
                self.typed(lane);
                self.push(")");
            }
            Constant::Expr { op, flags, ref operands, in_range } => {
                self.expression(ty, op, flags, operands, in_range)
            }
            Constant::BlockAddress(address) => {
                let (function, label) = self.module.block_addresses[address];
                self.push("blockaddress(");
                self.names.own_global(self.out, function);
                self.push(", %");
                self.push(self.module.text(label.span));
                self.push(")");
            }
            Constant::DsoLocalEquivalent(function) | Constant::NoCfi(function) => {
                self.push(if matches!(constant, Constant::NoCfi(_)) {
                    "no_cfi "
                } else {
                    "dso_local_equivalent "
                });
                self.names.global(self.out, function);
            }
            Constant::InlineAsm(ref asm) => self.inline_asm(asm),
            Constant::Metadata(metadata) => self.metadata(None, self.view(metadata)),
        }
    }

    fn expression(&mut self, ty: Type, op: Op, flags: Flags, operands: &[Operand], in_range: Span) {
        self.operation_name(op, flags);
        self.push_if(!in_range.is_empty(), " ");
        self.push(self.module.text(in_range));
        self.push(" (");
        if let Op::GetElementPtr(source) = op {
            self.ty(source);
            self.push(", ");
        }
        self.typed_list(operands);
        if let Op::Cast(_) = op {
            self.push(" to ");
            self.ty(ty);
        }
        self.push(")");
    }

    /// An operation's name, its flags, and a comparison's predicate.
    pub(super) fn operation_name(&mut self, op: Op, flags: Flags) {
        self.push(op.name());
        if !flags.is_empty() {
            if Flag::ALL.iter().all(|&flag| flags.contains(flag) == flag.is_fast_math()) {
                self.push(" fast");
            } else {
                flags.iter().for_each(|flag| self.trailing(Some(flag)));
            }
        }
        match op {
            Op::ICmp(predicate) => self.trailing(Some(predicate)),
            Op::FCmp(predicate) => self.trailing(Some(predicate)),
            _ => {}
        }
    }

    fn inline_asm(&mut self, asm: &InlineAsm) {
        self.push("asm ");
        self.push_if(asm.side_effects, "sideeffect ");
        self.push_if(asm.align_stack, "alignstack ");
        self.push_if(asm.intel_dialect, "inteldialect ");
        self.push_if(asm.can_unwind, "unwind ");
        push_quoted(self.out, asm.template.as_bytes());
        self.push(", ");
        push_quoted(self.out, asm.constraints.as_bytes());
    }
}

/// Seven decimal digits if they are exact, or else the bits.
fn spell_double(bits: u64) -> String {
    let decimal = format!("{:.6e}", f64::from_bits(bits));
    match decimal.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
        Some((digits, Ok(exponent))) if decimal.parse().map(f64::to_bits) == Ok(bits) => {
            format!("{digits}e{exponent:+03}")
        }
        _ => format!("0x{bits:016X}"),
    }
}
