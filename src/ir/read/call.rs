//! Reading calls and debug records, and bringing older forms of them up to date.

use rustc_hash::FxHashMap;

use super::body::BodyParser;
use super::instruction::Parsed;
use super::locals::Use;
use super::ty::TypeList;
use super::{Parser, Result, Scope};
use crate::ir::body::{Bundle, CallData};
use crate::ir::lexer::Kind;
use crate::ir::metadata::Metadata;
use crate::ir::{
    AttributePlace, CallId, CallingConvention, CastOp, Constant, DebugRecord, Flag, InlineAsm,
    Instruction, Intrinsic, Keyword, Op, Operand, RecordKind, Span, TailKind, Type, Value,
};

impl<S: Scope> Parser<'_, S> {
    pub fn calling_convention(&mut self) -> Result<CallingConvention> {
        if !self.eat_word("cc") {
            let known = self.eat_keyword();
            if known.is_none() && (self.word().ends_with(b"cc") || self.word().ends_with(b"_pcs")) {
                return Err(self.error_at(self.token, "this calling convention is not supported"));
            }
            return Ok(known.unwrap_or_default());
        }
        let number = self.expect(Kind::Number)?;
        match number.number {
            0 => Ok(CallingConvention::C),
            8 => Ok(CallingConvention::Fast),
            9 => Ok(CallingConvention::Cold),
            10 => Ok(CallingConvention::Ghc),
            _ => Err(self.error_at(number, "this calling convention is not supported")),
        }
    }
}

impl BodyParser<'_, '_> {
    pub(super) fn call(&mut self, tail: Option<TailKind>) -> Result<Parsed> {
        let flags = self.flags(Flag::is_fast_math);
        let (id, stated) = self.call_site(tail)?;
        Ok(Parsed { op: Op::Call(id), flags, stated })
    }

    pub(super) fn call_branch(&mut self) -> Result<Parsed> {
        let (id, stated) = self.call_site(None)?;
        self.expect_word("to")?;
        self.label()?;
        self.label_list()?;
        Ok(Parsed { stated, ..Op::CallBr(id).into() })
    }

    /// Everything from the calling convention to the operand bundles. Returns the result's type.
    fn call_site(&mut self, tail: Option<TailKind>) -> Result<(CallId, Type)> {
        let convention = self.calling_convention()?;
        let result_attributes = self.attributes(AttributePlace::Result)?;
        let address_space = self.address_space()?;
        let type_offset = self.token.offset();
        let written = self.ty()?;
        let callee = self.scope.body.operands.len() as u32;
        if self.eat_word("asm") {
            self.inline_asm()?;
        } else {
            self.operand(Type::Ptr(address_space))?;
        }

        let first_attributes = self.scope.body.attributes.len();
        let mut arg_types = TypeList::new();
        let forwards = self.params(|parser| parser.argument().map(|ty| arg_types.push(ty)))?;
        let types = &self.scope.module.types;
        let signature = match written {
            Type::Function(signature) => signature,
            result => {
                self.check_result_type(type_offset, result)?;
                types.signature_of(result, &arg_types, false)
            }
        };
        let called = types.signature(signature);
        if forwards != (called.variadic && tail == Some(TailKind::MustTail)) {
            let message = "the arguments end in '...' exactly when a 'musttail' call is variadic";
            return Err(self.error(self.previous_end - 1, message));
        }
        let own_attributes = self.attributes(AttributePlace::Function)?;
        let bundles = self.bundles()?;

        let body = &mut *self.scope.body;
        body.attributes.extend([result_attributes, own_attributes]);
        let attributes = Span::new(first_attributes, body.attributes.len());
        let id =
            body.calls.push(CallData { signature, convention, tail, callee, attributes, bundles });
        Ok((id, called.result))
    }

    fn argument(&mut self) -> Result<Type> {
        let ty = self.param_type()?;
        let attributes = self.attributes(AttributePlace::Param)?;
        self.scope.body.attributes.push(attributes);
        if ty == Type::Metadata {
            let metadata = Constant::Metadata(self.metadata_argument()?);
            let operand = self.add_constant(ty, metadata);
            self.scope.body.operands.push(operand);
        } else {
            self.operand(ty)?;
        }
        Ok(ty)
    }

    fn inline_asm(&mut self) -> Result {
        let [side_effects, align_stack, intel_dialect, can_unwind] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.eat_word(word));
        let template = self.string()?;
        self.expect(Kind::Comma)?;
        let constraints = self.string()?;
        let asm = InlineAsm {
            template,
            constraints,
            side_effects,
            align_stack,
            intel_dialect,
            can_unwind,
        };
        let callee = self.add_constant(Type::PTR, Constant::InlineAsm(Box::new(asm)));
        self.scope.body.operands.push(callee);
        Ok(())
    }

    fn bundles(&mut self) -> Result<Span> {
        let first = self.scope.body.bundles.len();
        if self.eat(Kind::LeftBracket) {
            if self.at(Kind::RightBracket) {
                return Err(self.expected("an operand bundle"));
            }
            self.list(Kind::RightBracket, |parser| {
                let tag = parser.expect(Kind::String)?.span;
                let start = parser.scope.body.operands.len();
                parser.expect(Kind::LeftParen)?;
                parser.list(Kind::RightParen, |parser| parser.typed_operand().map(drop))?;
                let operands = Span::new(start, parser.scope.body.operands.len());
                parser.scope.body.bundles.push(Bundle { tag, operands });
                Ok(())
            })?;
        }
        Ok(Span::new(first, self.scope.body.bundles.len()))
    }

    /// `#dbg_kind(arguments, location)`
    pub(super) fn debug_record(&mut self) -> Result {
        let kind =
            self.bytes(self.token.span).strip_prefix(b"dbg_").and_then(RecordKind::from_keyword);
        let kind = kind.ok_or_else(|| self.expected("a kind of debug record"))?;
        let offset = self.take().offset() as u32;
        let mut args = [Metadata::Null; 6];
        self.expect(Kind::LeftParen)?;
        for (position, arg) in args[..kind.arg_count()].iter_mut().enumerate() {
            let is_value = kind != RecordKind::Label && matches!(position, 0 | 4);
            *arg = if is_value { self.metadata_argument()? } else { self.node_reference()? };
            self.expect(Kind::Comma)?;
        }
        let location = self.node_reference()?;
        self.expect(Kind::RightParen)?;
        let before = self.next_inst();
        self.scope.body.records.push(DebugRecord { kind, before, args, location, offset });
        Ok(())
    }

    /// Brings the call just read up to date. Returns whether it is still an instruction.
    pub(super) fn upgrade_call(&mut self, instruction: &mut Instruction) -> Result<bool> {
        let Op::Call(id) = instruction.op else { return Ok(true) };
        let call = self.scope.body.call(id);
        let kind = match self.scope.module.intrinsic(&call) {
            Some(Intrinsic::DbgDeclare) => RecordKind::Declare,
            Some(Intrinsic::DbgValue) => RecordKind::Value,
            Some(Intrinsic::DbgAssign) => RecordKind::Assign,
            Some(Intrinsic::DbgLabel) => RecordKind::Label,
            Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)
                if matches!(call.args, [Operand { ty: Type::I64, .. }, _]) && !call.has_bundles =>
            {
                self.drop_lifetime_size(id, instruction);
                return Ok(true);
            }
            _ => return Ok(true),
        };
        self.turn_into_record(id, kind, instruction).map(|()| false)
    }

    fn turn_into_record(
        &mut self,
        id: CallId,
        kind: RecordKind,
        instruction: &Instruction,
    ) -> Result {
        let (before, offset) = (self.next_inst(), instruction.offset);
        let body = &*self.scope.body;
        let call = body.call(id);
        let given = call.args.iter().map_while(|arg| match body.constants.get(arg.value) {
            Some(Constant::Metadata(metadata)) => Some(*metadata),
            _ => None,
        });
        let mut args = [Metadata::Null; 6];
        let count = args.iter_mut().zip(given).map(|(slot, arg)| *slot = arg).count();
        if count != kind.arg_count() || count != call.args.len() || instruction.ty != Type::Void {
            return Err(
                self.error(offset as usize, "this call does not match the intrinsic's signature")
            );
        }
        let body = &mut *self.scope.body;
        let mut location = instruction.debug_location.map(Metadata::Node);
        while let Some((_, attachment)) = body.attachments.pop_if(|entry| entry.0 == before) {
            if self.scope.module.text(attachment.name) == "dbg" {
                location = Some(attachment.node);
            }
        }
        // The call's other entries stay in their tables, where nothing refers to them.
        let mut calls = Vec::from(std::mem::take(&mut body.calls));
        calls.pop();
        body.calls = calls.into();
        // A record with no location says nothing that could be used.
        body.records.extend(location.map(|location| DebugRecord {
            kind,
            before,
            args,
            location,
            offset,
        }));
        Ok(())
    }

    /// Lifetime markers once took a size.
    fn drop_lifetime_size(&mut self, id: CallId, instruction: &mut Instruction) {
        let body = &mut *self.scope.body;
        let callee = body.calls[id].callee;
        for (place, _) in body.locals.early_uses.iter_mut().rev() {
            *place = match *place {
                Use::Operand(position) if position == callee + 2 => Use::Operand(callee + 1),
                Use::Operand(position) if position == callee + 1 => Use::Dropped,
                _ => break,
            };
        }
        body.operands.remove(callee as usize + 1);
        body.locals.old_markers.push(callee + 1);
        instruction.operands = Span::new(callee as usize, body.operands.len());
        let (call, pointer) = (&mut body.calls[id], body.operands[callee as usize + 1]);
        call.attributes = Span::new(call.attributes.start() + 1, call.attributes.end());
        call.signature = self.scope.module.types.signature_of(instruction.ty, &[pointer.ty], false);
    }

    /// Lifetime markers once took any pointer; now they take only an `alloca`. This needs the whole
    /// body, since a cast may come later in the text than its marker.
    pub(super) fn point_markers_at_allocas(&mut self) {
        let body = &mut *self.scope.body;
        // What each cast leads to. One that is on the way counts as poison, in case of a cycle.
        let mut sources = FxHashMap::default();
        while let Some(position) = body.locals.old_markers.pop() {
            let (mut pointer, mut casts) = (body.operands[position as usize].value, Vec::new());
            let source = loop {
                let Value::Inst(inst) = pointer else { break Value::Poison };
                match (body[inst].op, body.operands(inst), sources.get(&inst)) {
                    (.., Some(&known)) => break known,
                    (Op::Alloca { .. }, ..) => break pointer,
                    (Op::Cast(CastOp::Bitcast) | Op::GetElementPtr(_), [base, indices @ ..], _)
                        if indices.iter().all(|index| index.value == Value::Int(0)) =>
                    {
                        pointer = base.value
                    }
                    _ => break Value::Poison,
                }
                sources.insert(inst, Value::Poison);
                casts.push(inst);
            };
            sources.extend(casts.into_iter().map(|cast| (cast, source)));
            body.operands[position as usize].value = source;
        }
    }
}
