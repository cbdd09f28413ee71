//! Reading instructions, other than calls.

use super::Result;
use super::body::BodyParser;
use super::locals::Local;
use crate::ir::body::LocalName;
use crate::ir::lexer::{Kind, Token};
use crate::ir::metadata::Metadata;
use crate::ir::{
    Access, Align, BinaryOp, Block, CastOp, Flag, Flags, Instruction, Keyword, Op, Operand, Span,
    TailKind, Type, verify,
};

/// What has been read of an instruction, apart from its operands and targets.
pub(super) struct Parsed {
    pub op: Op,
    pub flags: Flags,
    /// The type of the result, where the operands do not imply it.
    pub stated: Type,
}

impl From<Op> for Parsed {
    fn from(op: Op) -> Self {
        Self { op, flags: Flags::EMPTY, stated: Type::Void }
    }
}

impl BodyParser<'_, '_> {
    /// Reads an instruction that defines `result`. Returns whether it ends the block.
    #[inline]
    pub(super) fn instruction(&mut self, block: Block, result: Option<Token>) -> Result<bool> {
        let offset = result.unwrap_or(self.token).offset();
        let (first_operand, first_target) =
            (self.scope.body.operands.len(), self.scope.body.targets.len());
        let Parsed { op, flags, stated } = self.operation()?;
        let (types, body) = (&self.scope.module.types, &*self.scope.body);
        let operands = Span::new(first_operand, body.operands.len());
        let targets = Span::new(first_target, body.targets.len());
        let ty = verify::result_type(
            types,
            &body.constants,
            op,
            &body.operands[first_operand..],
            stated,
        )
        .map_err(|problem| self.error(offset, problem))?;

        let inst = self.next_inst();
        let mut debug_location = None;
        while self.eat(Kind::Comma) {
            let attachment = self.attachment()?;
            match (self.bytes(attachment.name), attachment.node) {
                (b"dbg", Metadata::Node(id)) => debug_location = Some(id),
                _ => self.scope.body.attachments.push((inst, attachment)),
            }
        }
        let name = match (ty, result) {
            (Type::Void, None) => LocalName::Number(0),
            (Type::Void, Some(name)) => {
                return Err(self.error_at(name, "this instruction gives no value to name"));
            }
            _ => self.define(result, Local::Inst(inst, ty))?,
        };
        let (offset, debug_location) = (offset as u32, debug_location.into());
        let mut instruction =
            Instruction { op, ty, flags, block, offset, debug_location, operands, targets, name };
        if matches!(op, Op::Call(_)) && !self.upgrade_call(&mut instruction)? {
            return Ok(false);
        }
        self.scope.body.insts.push(instruction);
        Ok(op.is_terminator())
    }

    #[inline]
    fn operation(&mut self) -> Result<Parsed> {
        let (first, word) = (self.token, self.word());
        if !self.eat(Kind::Word) {
            return Err(self.expected("an instruction"));
        }
        match word {
            b"load" => self.load(),
            b"store" => self.store(),
            b"getelementptr" => self.get_element_ptr(),
            b"br" => self.branch(),
            b"call" => self.call(None),
            b"alloca" => self.alloca(),
            b"phi" => self.phi(),
            b"icmp" => {
                let flags = self.flags(|flag| flag == Flag::SameSign);
                let op = Op::ICmp(self.expect_keyword("a comparison")?);
                self.two_of_one_type(op, flags)
            }
            b"fcmp" => {
                let flags = self.flags(Flag::is_fast_math);
                let op = Op::FCmp(self.expect_keyword("a comparison")?);
                self.two_of_one_type(op, flags)
            }
            b"ret" => {
                match self.ty()? {
                    Type::Void => {}
                    ty => self.operand(ty)?,
                }
                Ok(Op::Ret.into())
            }
            b"switch" => self.switch(),
            b"indirectbr" => {
                self.typed_operand()?;
                self.expect(Kind::Comma)?;
                self.label_list().map(|()| Op::IndirectBr.into())
            }
            b"callbr" => self.call_branch(),
            b"unreachable" => Ok(Op::Unreachable.into()),
            b"select" => self.plain(Op::Select, 3),
            b"fneg" => self.plain(Op::FNeg, 1),
            b"freeze" => self.plain(Op::Freeze, 1),
            b"extractelement" => self.plain(Op::ExtractElement, 2),
            b"insertelement" => self.plain(Op::InsertElement, 3),
            b"shufflevector" => self.plain(Op::ShuffleVector, 3),
            b"extractvalue" => self.with_indices(Op::ExtractValue, 1),
            b"insertvalue" => self.with_indices(Op::InsertValue, 2),
            b"va_arg" => {
                self.typed_operand()?;
                self.expect(Kind::Comma)?;
                Ok(Parsed { stated: self.data_type()?, ..Op::VaArg.into() })
            }
            b"fence" => {
                let mut access = Access::default();
                self.atomicity(&mut access).map(|()| Op::Fence(access).into())
            }
            b"cmpxchg" => self.compare_exchange(),
            b"atomicrmw" => self.read_modify_write(),
            b"invoke" | b"landingpad" | b"resume" | b"catchswitch" | b"catchpad" | b"catchret"
            | b"cleanuppad" | b"cleanupret" => Err(self.exceptions_unsupported(first)),
            _ if let Some(op) = BinaryOp::from_keyword(word).map(Op::Binary) => {
                let flags = self.flags(|flag| op.allows(flag));
                self.two_of_one_type(op, flags)
            }
            _ if let Some(op) = CastOp::from_keyword(word) => {
                let cast = self.plain(Op::Cast(op), 1)?;
                self.expect_word("to")?;
                Ok(Parsed { stated: self.data_type()?, ..cast })
            }
            _ if let Some(tail) = TailKind::from_keyword(word) => {
                self.expect_word("call")?;
                self.call(Some(tail))
            }
            _ => Err(self.error_at(first, "expected an instruction")),
        }
    }

    #[inline]
    pub(super) fn typed_operand(&mut self) -> Result<Type> {
        let ty = self.data_type()?;
        self.operand(ty).map(|()| ty)
    }

    /// `count` operands, each with its type. Returns the last type.
    #[inline]
    fn typed_operands(&mut self, count: usize) -> Result<Type> {
        for _ in 1..count {
            self.typed_operand()?;
            self.expect(Kind::Comma)?;
        }
        self.typed_operand()
    }

    /// Flags, then `count` operands with their types.
    fn plain(&mut self, op: Op, count: usize) -> Result<Parsed> {
        let flags = self.flags(|flag| op.allows(flag));
        self.typed_operands(count)?;
        Ok(Parsed { flags, ..op.into() })
    }

    fn two_of_one_type(&mut self, op: Op, flags: Flags) -> Result<Parsed> {
        let ty = self.typed_operand()?;
        self.expect(Kind::Comma)?;
        self.operand(ty)?;
        Ok(Parsed { flags, ..op.into() })
    }

    fn with_indices(&mut self, op: Op, count: usize) -> Result<Parsed> {
        self.typed_operands(count)?;
        while self.eat_operand_comma() {
            let index = self.expect(Kind::Number)?.number;
            self.scope.body.operands.push(Operand::int(64, index.into()));
        }
        Ok(op.into())
    }

    pub(super) fn label(&mut self) -> Result {
        self.expect_word("label")?;
        self.target()
    }

    pub(super) fn label_list(&mut self) -> Result {
        self.expect(Kind::LeftBracket)?;
        self.list(Kind::RightBracket, Self::label)
    }

    fn branch(&mut self) -> Result<Parsed> {
        if self.word() != b"label" {
            self.typed_operand()?;
            self.expect(Kind::Comma)?;
            self.label()?;
            self.expect(Kind::Comma)?;
        }
        self.label().map(|()| Op::Br.into())
    }

    fn switch(&mut self) -> Result<Parsed> {
        let case = |parser: &mut Self| {
            parser.typed_operand()?;
            parser.expect(Kind::Comma)?;
            parser.label()
        };
        case(self)?;
        self.expect(Kind::LeftBracket)?;
        while !self.eat(Kind::RightBracket) {
            case(self)?;
        }
        Ok(Op::Switch.into())
    }

    fn phi(&mut self) -> Result<Parsed> {
        let flags = self.flags(Flag::is_fast_math);
        let stated = self.data_type()?;
        let mut more = self.at(Kind::LeftBracket);
        while more {
            self.expect(Kind::LeftBracket)?;
            self.operand(stated)?;
            self.expect(Kind::Comma)?;
            self.target()?;
            self.expect(Kind::RightBracket)?;
            more = self.eat_operand_comma();
        }
        Ok(Parsed { op: Op::Phi, flags, stated })
    }

    fn get_element_ptr(&mut self) -> Result<Parsed> {
        let flags = self.flags(|flag| Op::GetElementPtr(Type::I8).allows(flag));
        let source = self.data_type()?;
        self.expect(Kind::Comma)?;
        self.typed_operand()?;
        while self.eat_operand_comma() {
            self.typed_operand()?;
        }
        Ok(Parsed { flags, ..Op::GetElementPtr(source).into() })
    }

    fn alloca(&mut self) -> Result<Parsed> {
        let ty = self.data_type()?;
        let mut more = self.eat_operand_comma();
        if more && !matches!(self.word(), b"align" | b"addrspace") {
            self.typed_operand()?;
            more = self.eat_operand_comma();
        } else {
            self.scope.body.operands.push(Operand::int(32, 1));
        }
        let align = if more && self.eat_word("align") {
            let align = self.alignment()?;
            more = self.eat_operand_comma();
            align
        } else {
            self.scope.module.types.preferred_align(ty)
        };
        if more && self.word() != b"addrspace" {
            return Err(self.expected("'addrspace'"));
        }
        Ok(Parsed { stated: Type::Ptr(self.address_space()?), ..Op::Alloca { ty, align }.into() })
    }

    fn load(&mut self) -> Result<Parsed> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let stated = self.data_type()?;
        self.expect(Kind::Comma)?;
        self.typed_operand()?;
        Ok(Parsed { stated, ..Op::Load(self.access(stated, atomic, volatile)?).into() })
    }

    fn store(&mut self) -> Result<Parsed> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let ty = self.typed_operand()?;
        self.expect(Kind::Comma)?;
        self.typed_operand()?;
        Ok(Op::Store(self.access(ty, atomic, volatile)?).into())
    }

    /// What follows the operands of a load or store of `ty`.
    #[inline]
    fn access(&mut self, ty: Type, atomic: bool, volatile: bool) -> Result<Access> {
        let mut access = Access { volatile, ..Access::default() };
        if atomic {
            self.atomicity(&mut access)?;
        }
        access.align = match self.optional_alignment()? {
            Some(align) => align,
            None if atomic => {
                return Err(self.expected("', align': an atomic access must state it"));
            }
            None => self.scope.module.types.align(ty),
        };
        Ok(access)
    }

    #[inline]
    fn optional_alignment(&mut self) -> Result<Option<Align>> {
        if !self.eat_operand_comma() {
            return Ok(None);
        }
        self.expect_word("align")?;
        self.alignment().map(Some)
    }

    /// The alignment of an atomic update of `ty`, which is its size unless one is given.
    fn update_alignment(&mut self, ty: Type) -> Result<Align> {
        let size = Align::new(self.scope.module.types.store_size(ty));
        Ok(self.optional_alignment()?.or(size).unwrap_or_default())
    }

    /// A scope, if there is one, and an ordering.
    fn atomicity(&mut self, access: &mut Access) -> Result {
        if self.eat_word("syncscope") {
            let at = self.token;
            match &*self.parenthesized(Self::string)? {
                "singlethread" => access.single_thread = true,
                "" => {}
                _ => return Err(self.error_at(at, "the only scope supported is \"singlethread\"")),
            }
        }
        access.ordering = Some(self.expect_keyword("an atomic ordering")?);
        Ok(())
    }

    fn compare_exchange(&mut self) -> Result<Parsed> {
        let weak = self.eat_word("weak");
        let mut access = Access { volatile: self.eat_word("volatile"), ..Access::default() };
        let ty = self.typed_operands(3)?;
        self.atomicity(&mut access)?;
        let failure = self.expect_keyword("an atomic ordering")?;
        access.align = self.update_alignment(ty)?;
        Ok(Op::CmpXchg { access, failure, weak }.into())
    }

    fn read_modify_write(&mut self) -> Result<Parsed> {
        let mut access = Access { volatile: self.eat_word("volatile"), ..Access::default() };
        let op = self.expect_keyword("an atomic operation")?;
        let ty = self.typed_operands(2)?;
        self.atomicity(&mut access)?;
        access.align = self.update_alignment(ty)?;
        Ok(Op::AtomicRmw(op, access).into())
    }
}
