//! Reading variables, aliases and the headers of functions.

use super::Result;
use super::top_level::ModuleParser;
use super::ty::TypeList;
use crate::ir::lexer::{Kind, Token};
use crate::ir::{
    AttributePlace, BodySource, CodeModel, Function, Global, GlobalKind, Intrinsic, Keyword,
    Linkage, TlsModel, Type, Variable, Visibility,
};

impl ModuleParser<'_> {
    /// Linkage, locality, visibility and DLL storage, in a global that is yet to be filled in.
    /// Also returns whether the linkage was written.
    fn global_prefix(&mut self) -> (Global, bool) {
        let mut global = Global::new("", Type::Void, GlobalKind::Variable(Variable::default()));
        let linkage = self.eat_keyword();
        global.linkage = linkage.unwrap_or(Linkage::External);
        global.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        global.visibility = self.eat_keyword().unwrap_or(Visibility::Default);
        global.dll_storage = self.eat_keyword();
        global.dso_local |= global.is_implicitly_local();
        (global, linkage.is_some())
    }

    /// Everything from `@name =` on.
    pub(super) fn variable_or_alias(&mut self) -> Result {
        let name = self.take();
        self.expect(Kind::Equal)?;
        let (mut global, has_linkage) = self.global_prefix();
        global.name = self.utf8(name)?;
        if self.eat_word("thread_local") {
            let model = |parser: &mut Self| match parser.word() {
                b"generaldynamic" => {
                    Err(parser.expected("another model; this one is written without parentheses"))
                }
                _ => parser.expect_keyword("a thread-local model"),
            };
            let has_model = self.at(Kind::LeftParen);
            global.thread_local =
                Some(if has_model { self.parenthesized(model)? } else { TlsModel::GeneralDynamic });
        }
        global.unnamed_addr = self.eat_keyword();
        if matches!(self.word(), b"alias" | b"ifunc") {
            self.alias(&mut global)?;
        } else {
            let is_declaration =
                has_linkage && matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
            self.variable(name, is_declaration, &mut global)?;
        }
        self.define_global(name, global)
    }

    fn alias(&mut self, global: &mut Global) -> Result {
        let kind = if self.word() == b"alias" { GlobalKind::Alias } else { GlobalKind::IFunc };
        self.advance();
        let type_token = self.token;
        global.value_type = self.ty()?;
        if matches!(global.value_type, Type::Void | Type::Metadata) {
            return Err(self.error_at(type_token, "expected the type of a variable or a function"));
        }
        self.expect(Kind::Comma)?;
        let at = self.token;
        let target = match self.word() {
            b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr" => {
                self.compound_constant(None)?
            }
            _ => self.typed_constant()?,
        };
        let Type::Ptr(space) = target.ty else {
            return Err(self.error_at(at, "expected a pointer"));
        };
        (global.kind, global.address_space) = (kind(target), space);
        Ok(())
    }

    fn variable(&mut self, name: Token, is_declaration: bool, global: &mut Global) -> Result {
        let mut variable = Variable::default();
        global.address_space = self.address_space()?;
        variable.externally_initialized = self.eat_word("externally_initialized");
        variable.constant = self.eat_word("constant");
        if !variable.constant && !self.eat_word("global") {
            return Err(self.expected("'global' or 'constant'"));
        }
        global.value_type = self.data_type()?;
        if !is_declaration {
            variable.initializer = Some(self.constant(global.value_type)?);
        }
        while self.eat(Kind::Comma) {
            if self.at(Kind::MetadataName) {
                global.attachments.push(self.attachment()?);
            } else if self.eat_word("code_model") {
                let at = self.token;
                let model = CodeModel::from_keyword(self.string()?.as_bytes());
                variable.code_model =
                    Some(model.ok_or_else(|| self.error_at(at, "unknown code model"))?);
            } else if let Some(flag) = self.eat_keyword() {
                variable.sanitizer.insert(flag);
            } else if !self.placement(name, global)? {
                return Err(self.expected("a property of a variable"));
            }
        }
        global.attributes = self.attributes(AttributePlace::Function)?;
        global.kind = GlobalKind::Variable(variable);
        Ok(())
    }

    /// Reads a section, comdat or alignment, and says whether one was next.
    fn placement(&mut self, name: Token, global: &mut Global) -> Result<bool> {
        let at = self.token;
        if self.eat_word("section") {
            global.section = Some(self.string()?).filter(|section| !section.is_empty());
        } else if self.eat_word("align") {
            global.align = Some(self.alignment()?);
        } else if self.eat_word("comdat") {
            let named = self.at(Kind::LeftParen);
            let comdat = if named {
                self.parenthesized(|parser| parser.expect(Kind::Comdat))?
            } else {
                name
            };
            global.comdat = Some(self.comdat(self.utf8(comdat)?, comdat));
        } else if self.eat_word("personality") {
            return Err(self.exceptions_unsupported(at));
        } else if matches!(self.word(), b"partition" | b"gc" | b"prefix" | b"prologue") {
            return Err(self.error_at(at, format!("'{}' is not supported", self.spelling(at))));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Everything after `define` or `declare`.
    pub(super) fn function(&mut self, is_definition: bool) -> Result {
        let mut attachments = Vec::new();
        while !is_definition && self.at(Kind::MetadataName) {
            attachments.push(self.attachment()?);
        }
        let (mut global, _) = self.global_prefix();
        let convention = self.calling_convention()?;
        let result_attributes = self.attributes(AttributePlace::Result)?;
        let (type_offset, result) = (self.token.offset(), self.ty()?);
        self.check_result_type(type_offset, result)?;
        if !matches!(self.token.kind, Kind::Global | Kind::NumberedGlobal) {
            return Err(self.expected("a function's name"));
        }
        let name = self.take();
        global.name = self.utf8(name)?;

        let (mut params, mut param_attributes, mut param_names) =
            (TypeList::new(), Vec::new(), Vec::new());
        let variadic = self.params(|parser| {
            params.push(parser.param_type()?);
            param_attributes.push(parser.attributes(AttributePlace::Param)?);
            let has_name = matches!(parser.token.kind, Kind::Local | Kind::NumberedLocal);
            let name = has_name.then(|| parser.take());
            param_names.extend(is_definition.then_some(name));
            Ok(())
        })?;
        let intrinsic = Intrinsic::from_name(&global.name);
        if intrinsic.is_some_and(|intrinsic| intrinsic.has_obsolete_size(&params)) {
            params.remove(0);
            param_attributes.remove(0);
        }
        let signature = self.scope.module.types.signature_of(result, &params, variadic);

        global.unnamed_addr = self.eat_keyword();
        global.address_space = self.address_space()?;
        global.attributes = self.attributes(AttributePlace::Function)?;
        while self.placement(name, &mut global)? {}
        while is_definition && self.at(Kind::MetadataName) {
            attachments.push(self.attachment()?);
        }
        let blocks = is_definition.then(|| self.skip_body()).transpose()?;
        let body = blocks.map(|blocks| BodySource::Text { params: param_names.into(), blocks });
        let function = Function {
            signature,
            convention,
            result_attributes,
            param_attributes,
            intrinsic,
            body,
        };
        let (kind, value_type) = (GlobalKind::Function(function), Type::Function(signature));
        self.define_global(name, Global { kind, value_type, attachments, ..global })
    }
}
