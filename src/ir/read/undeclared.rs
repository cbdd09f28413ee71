//! Declaring the intrinsics that bodies call with no declaration, as LLVM allows.

use memchr::memmem;

use super::Result;
use super::top_level::ModuleParser;
use super::ty::TypeList;
use crate::ir::lexer::{Kind, Lexer, Token};
use crate::ir::{
    AttributePlace, BodySource, Flag, Function, Global, GlobalKind, Intrinsic, Span, Type,
};

impl ModuleParser<'_> {
    pub(super) fn declare_called_intrinsics(&mut self) -> Result {
        let text = self.source.text();
        let finder = memmem::Finder::new("@llvm.");
        for position in 0..self.scope.module.order.len() {
            let global = &self.scope.module[self.scope.module.order[position]];
            let Some(&Function { body: Some(BodySource::Text { blocks, .. }), .. }) =
                global.function()
            else {
                continue;
            };
            let name_at =
                |at| Lexer::new(text, Span::new(blocks.start() + at, blocks.end())).token();
            if finder
                .find_iter(self.bytes(blocks))
                .any(|at| self.is_undeclared_intrinsic(name_at(at)))
            {
                self.seek(blocks.start());
                while self.token.offset() < blocks.end() {
                    if self.eat_word("call") { self.declare_callee()? } else { self.advance() }
                }
            }
        }
        Ok(())
    }

    fn is_undeclared_intrinsic(&self, name: Token) -> bool {
        let bytes = self.bytes(name.span);
        name.kind == Kind::Global
            && bytes.starts_with(b"llvm.")
            && self.scope.module.find_global(bytes, false).is_none()
    }

    /// Reads what follows `call`, as far as is needed to declare an intrinsic from its use.
    fn declare_callee(&mut self) -> Result {
        self.flags(Flag::is_fast_math);
        self.calling_convention()?;
        self.attributes(AttributePlace::Result)?;
        self.address_space()?;
        let written = self.ty()?;
        let name = self.token;
        let intrinsic =
            self.is_undeclared_intrinsic(name).then(|| Intrinsic::from_name(self.text(name.span)));
        let Some(intrinsic) =
            intrinsic.flatten().filter(|&intrinsic| intrinsic != Intrinsic::Unknown)
        else {
            return Ok(());
        };
        self.advance();
        let mut params = TypeList::new();
        self.params(|parser| {
            params.push(parser.param_type()?);
            parser.skip_to_separator();
            Ok(())
        })?;
        if intrinsic.has_obsolete_size(&params) {
            params.remove(0);
        }
        let signature = match written {
            Type::Function(signature) => signature,
            result => self.scope.module.types.signature_of(result, &params, false),
        };
        let function = Function {
            intrinsic: Some(intrinsic),
            ..Function::new(&self.scope.module.types, signature)
        };
        self.define_global(
            name,
            Global::new(
                self.text(name.span),
                Type::Function(signature),
                GlobalKind::Function(function),
            ),
        )
    }
}
