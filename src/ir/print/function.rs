//! Printing blocks and instructions.

use super::text::push_address_space;
use super::{Names, Printer};
use crate::ir::body::LocalName;
use crate::ir::metadata::Metadata;
use crate::ir::{
    Access, Block, Body, CallId, CallingConvention, DebugRecord, Inst, Instruction, Keyword, Op,
    Operand, TailKind, Type,
};

impl<N: Names> Printer<'_, N> {
    #[inline]
    pub(super) fn local(&mut self, name: LocalName) {
        self.push("%");
        self.bare_name(name);
    }

    #[inline]
    fn bare_name(&mut self, name: LocalName) {
        match name {
            LocalName::Number(number) => self.number(number),
            LocalName::Text(span) => self.push(self.module.text(span)),
        }
    }

    /// Everything from `{` to `}`.
    pub(super) fn blocks(&mut self, body: &Body) {
        let mut records = body.records.iter().peekable();
        let mut attachments = body.attachments.iter().peekable();
        self.push(" {");
        let numbered_params =
            body.params.iter().filter(|name| matches!(name, LocalName::Number(_)));
        let implied = LocalName::Number(numbered_params.count() as u32);
        for (block, data) in &body.blocks {
            if block != Block::ENTRY || data.name != implied {
                self.push("\n");
                self.bare_name(data.name);
                self.push(":");
            }
            self.push("\n");
            for inst in body.insts(block) {
                while let Some(record) = records.next_if(|record| record.before == inst) {
                    self.debug_record(record);
                }
                self.instruction(body, inst);
                if let Some(location) = body[inst].debug_location.expand() {
                    self.attachment(", ", "dbg", Metadata::Node(location));
                }
                while let Some((_, attachment)) = attachments.next_if(|entry| entry.0 == inst) {
                    self.attachment(", ", self.module.text(attachment.name), attachment.node);
                }
                self.push("\n");
            }
        }
        self.push("}");
    }

    fn debug_record(&mut self, record: &DebugRecord) {
        if self.names.keeps(self.view(record.location)) {
            self.push("    #dbg_");
            self.push(record.kind.keyword());
            self.push("(");
            let args = record.args[..record.kind.arg_count()].iter().chain([&record.location]);
            self.list(args, |printer, &arg| printer.metadata(None, printer.view(arg)));
            self.push(")\n");
        }
    }

    fn label(&mut self, body: &Body, block: Block) {
        self.push("label ");
        self.local(body.blocks[block].name);
    }

    fn label_list(&mut self, body: &Body, blocks: &[Block]) {
        self.push(" [");
        self.list(blocks, |printer, &block| printer.label(body, block));
        self.push("]");
    }

    fn instruction(&mut self, body: &Body, inst: Inst) {
        let Instruction { op, ty, flags, name, .. } = body[inst];
        let (operands, targets) = (body.operands(inst), body.targets(inst));
        self.push("  ");
        if ty != Type::Void {
            self.local(name);
            self.push(" = ");
        }
        if let Op::Call(id) = op {
            self.leading(body.calls[id].tail);
        }
        self.operation_name(op, flags);
        match op {
            Op::Call(id) => self.call(body, id),
            Op::CallBr(id) => {
                self.call(body, id);
                self.push(" to ");
                self.label(body, targets[0]);
                self.label_list(body, &targets[1..]);
            }
            Op::Load(access)
            | Op::Store(access)
            | Op::AtomicRmw(_, access)
            | Op::CmpXchg { access, .. } => {
                self.memory_access(op, ty, access, operands);
            }
            Op::Fence(access) => self.atomicity(access),
            Op::Unreachable => {}
            _ => {
                self.push(" ");
                self.operands(body, op, ty, operands, targets);
            }
        }
    }

    fn operands(&mut self, body: &Body, op: Op, ty: Type, operands: &[Operand], targets: &[Block]) {
        match op {
            Op::Ret if operands.is_empty() => self.push("void"),
            Op::Br => {
                self.typed_list(operands);
                self.push_if(!operands.is_empty(), ", ");
                self.list(targets, |printer, &target| printer.label(body, target));
            }
            Op::Switch => {
                for (position, (&case, &target)) in operands.iter().zip(targets).enumerate() {
                    self.push_if(position > 0, "\n    ");
                    self.typed(case);
                    self.push(", ");
                    self.label(body, target);
                    self.push_if(position == 0, " [");
                }
                self.push("\n  ]");
            }
            Op::IndirectBr => {
                self.typed_list(operands);
                self.push(",");
                self.label_list(body, targets);
            }
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                self.typed(operands[0]);
                self.push(", ");
                self.value(operands[1]);
            }
            Op::Cast(_) | Op::VaArg => {
                self.typed_list(operands);
                self.push(if op == Op::VaArg { ", " } else { " to " });
                self.ty(ty);
            }
            Op::Phi => {
                self.ty(ty);
                self.push(" ");
                self.list(operands.iter().zip(targets), |printer, (&value, &from)| {
                    printer.push("[ ");
                    printer.value(value);
                    printer.push(", ");
                    printer.local(body.blocks[from].name);
                    printer.push(" ]");
                });
            }
            Op::Alloca { ty: allocated, align } => {
                self.ty(allocated);
                if operands[0] != Operand::int(32, 1) {
                    self.push(", ");
                    self.typed_list(operands);
                }
                self.push(", align ");
                self.number(align.bytes());
                if let Type::Ptr(space @ 1..) = ty {
                    self.push(",");
                    push_address_space(self.out, space);
                }
            }
            Op::GetElementPtr(source) => {
                self.ty(source);
                self.push(", ");
                self.typed_list(operands);
            }
            Op::ExtractValue | Op::InsertValue => {
                let (values, indices) = operands.split_at(1 + usize::from(op == Op::InsertValue));
                self.typed_list(values);
                self.push(", ");
                self.list(indices, |printer, &index| printer.value(index));
            }
            _ => self.typed_list(operands),
        }
    }

    fn memory_access(&mut self, op: Op, ty: Type, access: Access, operands: &[Operand]) {
        self.push_if(
            matches!(op, Op::Load(_) | Op::Store(_)) && access.ordering.is_some(),
            " atomic",
        );
        self.push_if(matches!(op, Op::CmpXchg { weak: true, .. }), " weak");
        self.push(if access.volatile { " volatile " } else { " " });
        match op {
            Op::Load(_) => {
                self.ty(ty);
                self.push(", ");
            }
            Op::AtomicRmw(update, _) => self.leading(Some(update)),
            _ => {}
        }
        self.typed_list(operands);
        self.atomicity(access);
        if let Op::CmpXchg { failure, .. } = op {
            self.trailing(Some(failure));
        }
        self.push(", align ");
        self.number(access.align.bytes());
    }

    fn atomicity(&mut self, access: Access) {
        self.push_if(access.single_thread, " syncscope(\"singlethread\")");
        self.trailing(access.ordering);
    }

    pub(super) fn convention(&mut self, convention: CallingConvention) {
        self.trailing((convention != CallingConvention::C).then_some(convention));
    }

    fn call(&mut self, body: &Body, id: CallId) {
        let call = body.call(id);
        let signature = self.module.types.signature(call.signature);
        self.convention(call.convention);
        self.attributes(call.result_attributes);
        if let Type::Ptr(space) = call.callee.ty {
            push_address_space(self.out, space);
        }
        self.push(" ");
        self.ty(if signature.variadic { Type::Function(call.signature) } else { signature.result });
        self.push(" ");
        self.value(call.callee);
        self.push("(");
        self.list(call.args.iter().zip(call.arg_attributes), |printer, (&arg, attributes)| {
            printer.ty(arg.ty);
            printer.attributes(attributes);
            printer.push(" ");
            printer.value(arg);
        });
        self.close_params(
            call.args.len(),
            signature.variadic && call.tail == Some(TailKind::MustTail),
        );
        self.attributes(call.attributes);
        if call.has_bundles {
            self.push(" [ ");
            self.list(body.bundles(id), |printer, bundle| {
                printer.push(printer.module.text(bundle.tag));
                printer.push("(");
                printer.typed_list(&body.operands[bundle.operands.range()]);
                printer.push(")");
            });
            self.push(" ]");
        }
    }

    /// What follows `count` parameters or arguments.
    pub(super) fn close_params(&mut self, count: usize, ellipsis: bool) {
        self.push_if(ellipsis && count > 0, ", ");
        self.push(if ellipsis { "...)" } else { ")" });
    }
}
