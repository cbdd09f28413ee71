//! Reading a function's blocks, and resolving the names in them.

use cranelift_entity::EntityRef;

use super::locals::{Local, Use};
use super::{Parser, Result, Scope};
use crate::ir::body::{BlockData, LocalName};
use crate::ir::lexer::{Kind, Token};
use crate::ir::metadata::{Metadata, MetadataId, MetadataTable};
use crate::ir::{
    Block, BlockAddress, Body, Constants, GlobalId, Inst, Module, Operand, Span, Type, Value,
};

/// The scope of a body: every name outside it is already known.
pub(super) struct InBody<'a> {
    pub module: &'a Module,
    pub body: &'a mut Body,
}

pub(super) type BodyParser<'a, 'b> = Parser<'a, InBody<'b>>;

impl Scope for InBody<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn constants(&mut self) -> &mut Constants {
        &mut self.body.constants
    }

    fn metadata(&mut self) -> &mut MetadataTable {
        &mut self.body.metadata
    }

    fn own_node(id: MetadataId) -> Metadata {
        Metadata::Local(id)
    }

    fn named_type(parser: &mut Parser<'_, Self>, name: Token) -> Result<Type> {
        let ty = parser.scope.module.named_types.get(&*parser.unquoted(name));
        ty.copied().ok_or_else(|| parser.undefined("type", name))
    }

    fn global(parser: &mut Parser<'_, Self>, name: Token, address_space: u32) -> Result<GlobalId> {
        parser.known_global(name, address_space)?.ok_or_else(|| parser.undefined("value", name))
    }

    #[inline]
    fn numbered_node(parser: &mut Parser<'_, Self>, number: Token) -> Result<MetadataId> {
        let node = parser.scope.module.metadata_numbers.get(number.number);
        node.ok_or_else(|| parser.undefined("metadata", number))
    }

    fn block_address(
        parser: &mut Parser<'_, Self>,
        function: GlobalId,
        label: Token,
    ) -> Result<BlockAddress> {
        let labels = parser.scope.module.addressed_labels.get(&function);
        let address = labels.and_then(|labels| labels.get(&parser.label_key(label)));
        address.copied().ok_or_else(|| parser.undefined("block", label))
    }

    fn local_in_metadata(parser: &mut Parser<'_, Self>, name: Token, ty: Type) -> Result<Value> {
        let position = parser.scope.body.metadata.values.len() as u32;
        parser.local_value(name, ty, Use::MetadataValue(position))
    }
}

/// Reads the text `blocks`, from `{` to `}`, into `body`. `params` are the parameters' names.
pub(super) fn read(
    module: &Module,
    function: GlobalId,
    params: &[Option<Token>],
    blocks: Span,
    body: &mut Body,
) -> Result {
    body.clear();
    body.locals.reset(blocks.range().len());
    let mut parser = Parser::new(&module.source, blocks, InBody { module, body });
    for ((position, &name), &ty) in (0..).zip(params).zip(module.signature(function).params) {
        let name = parser.define(name, Local::Param(position, ty))?;
        parser.scope.body.params.push(name);
    }
    parser.expect(Kind::LeftBrace)?;
    loop {
        parser.block()?;
        while parser.skip_use_list_order()? {}
        if parser.at(Kind::RightBrace) {
            break;
        }
    }
    parser.resolve_early_uses()?;
    parser.point_markers_at_allocas();
    for &address in
        module.addressed_labels.get(&function).into_iter().flat_map(|labels| labels.values())
    {
        let label = module.block_addresses[address].1;
        match parser.find_block(label)? {
            Block::ENTRY => return Err(parser.error_at(label, "the entry block has no address")),
            block => parser.scope.body.addressed_blocks.push((address, block)),
        }
    }
    Ok(())
}

impl BodyParser<'_, '_> {
    fn block(&mut self) -> Result {
        let label =
            matches!(self.token.kind, Kind::Label | Kind::NumberedLabel).then(|| self.take());
        let block = self.scope.body.blocks.next_key();
        let name = self.define(label, Local::Block(block))?;
        let first = self.scope.body.insts.len();
        loop {
            while self.at(Kind::Record) {
                self.debug_record()?;
            }
            let mut result = None;
            if matches!(self.token.kind, Kind::Local | Kind::NumberedLocal) {
                result = Some(self.take());
                self.expect(Kind::Equal)?;
            }
            if self.instruction(block, result)? {
                break;
            }
        }
        let insts = Span::new(first, self.scope.body.insts.len());
        self.scope.body.blocks.push(BlockData { insts, name });
        Ok(())
    }

    /// The instruction that is being read.
    pub(super) fn next_inst(&self) -> Inst {
        self.scope.body.insts.next_key()
    }

    /// Defines `name`, or else the next number.
    #[inline]
    pub(super) fn define(&mut self, name: Option<Token>, local: Local) -> Result<LocalName> {
        let locals = &mut self.scope.body.locals;
        let number = match name {
            None => locals.next_number,
            Some(Token { kind: Kind::NumberedLocal | Kind::NumberedLabel, number, .. }) => {
                number.into()
            }
            Some(name) => {
                let defined = locals.define(self.source.text().as_bytes(), name.span, local);
                return defined
                    .map(|()| LocalName::Text(name.span))
                    .map_err(|first| self.redefined(name, first.start()));
            }
        };
        if number < locals.next_number || number > u32::MAX.into() {
            let message = format!("numbers must rise: expected at least {}", locals.next_number);
            return Err(self.error_at(name.unwrap_or(self.token), message));
        }
        locals.numbered.insert(number as u32, local);
        locals.next_number = number + 1;
        Ok(LocalName::Number(number as u32))
    }

    #[inline(always)]
    fn find(&self, name: Token) -> Option<Local> {
        let locals = &self.scope.body.locals;
        match name.kind {
            Kind::NumberedLocal => locals.numbered.get(name.number),
            _ => locals.named(self.source.text().as_bytes(), name.span),
        }
    }

    fn find_block(&self, name: Token) -> Result<Block> {
        match self.find(name) {
            Some(Local::Block(block)) => Ok(block),
            Some(_) => {
                Err(self.error_at(name, format!("'{}' is not a block", self.spelling(name))))
            }
            None => Err(self.undefined("block", name)),
        }
    }

    #[inline(always)]
    fn as_value(&self, name: Token, local: Local, used: Type) -> Result<Value> {
        let (value, defined) = match local {
            Local::Inst(inst, ty) => (Value::Inst(inst), ty),
            Local::Param(position, ty) => (Value::Param(position), ty),
            Local::Block(_) => {
                return Err(self
                    .error_at(name, format!("'{}' is a block, not a value", self.spelling(name))));
            }
        };
        if defined == used { Ok(value) } else { Err(self.mismatch(name, defined, used)) }
    }

    /// The value `name`. If that is defined later, it is a stand-in, to be replaced at `place`.
    #[inline(always)]
    fn local_value(&mut self, name: Token, ty: Type, place: Use) -> Result<Value> {
        match self.find(name) {
            Some(local) => self.as_value(name, local, ty),
            None => {
                self.scope.body.locals.early_uses.push((place, name));
                Ok(Value::Inst(self.next_inst()))
            }
        }
    }

    /// Reads a value of type `ty`, and adds it to the body's operands.
    pub(super) fn operand(&mut self, ty: Type) -> Result {
        let operand = if matches!(self.token.kind, Kind::NumberedLocal | Kind::Local) {
            let (name, position) = (self.take(), self.scope.body.operands.len() as u32);
            Operand { ty, value: self.local_value(name, ty, Use::Operand(position))? }
        } else {
            self.constant(ty)?
        };
        self.scope.body.operands.push(operand);
        Ok(())
    }

    /// Reads a block's name, and adds it to the body's targets.
    pub(super) fn target(&mut self) -> Result {
        let name = self.local_name("a label")?;
        let Body { targets, locals, .. } = self.scope.body;
        locals.early_uses.push((Use::Target(targets.len() as u32), name));
        targets.push(Block::new(0));
        Ok(())
    }

    fn resolve_early_uses(&mut self) -> Result {
        for index in 0..self.scope.body.locals.early_uses.len() {
            let (place, name) = self.scope.body.locals.early_uses[index];
            if let Use::Target(position) = place {
                self.scope.body.targets[position as usize] = self.find_block(name)?;
                continue;
            }
            let local = self.find(name).ok_or_else(|| self.undefined("value", name))?;
            if let Some(&mut Operand { ty, .. }) = self.operand_at(place) {
                let value = self.as_value(name, local, ty)?;
                self.operand_at(place).into_iter().for_each(|operand| operand.value = value);
            }
        }
        Ok(())
    }

    fn operand_at(&mut self, place: Use) -> Option<&mut Operand> {
        match place {
            Use::Operand(position) => self.scope.body.operands.get_mut(position as usize),
            Use::MetadataValue(position) => {
                self.scope.body.metadata.values.get_mut(position as usize)
            }
            Use::Target(_) | Use::Dropped => None,
        }
    }
}
