//! Printing variables, aliases and functions.

use super::text::push_address_space;
use super::{Names, Printer, push_quoted};
use crate::ir::{
    Body, Function, Global, GlobalKind, Keyword, Linkage, TlsModel, Variable, Visibility,
};

impl<N: Names> Printer<'_, N> {
    /// A whole global, called `name`, with no line break after it. A function with a body needs it.
    pub fn global(&mut self, name: &str, global: &Global, body: Option<&Body>) {
        match &global.kind {
            GlobalKind::Function(function) => self.function(name, global, function, body),
            GlobalKind::Variable(variable) => {
                self.variable_head(name, global, variable);
                match variable.initializer {
                    Some(initializer) => self.typed(initializer),
                    None => self.ty(global.value_type),
                }
                self.variable_tail(global, variable);
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => {
                self.data_head(name, global);
                self.push(if matches!(global.kind, GlobalKind::Alias(_)) {
                    " alias "
                } else {
                    " ifunc "
                });
                self.ty(global.value_type);
                self.push(", ");
                self.binds_locally = true;
                // The type of an expression is implied here.
                if self.module.constants.get(target.value).is_some() {
                    self.value(*target)
                } else {
                    self.typed(*target)
                }
                self.binds_locally = false;
            }
        }
    }

    fn prefix(&mut self, global: &Global) {
        let is_implied = global.linkage == Linkage::External
            && !(global.variable().is_some() && global.is_declaration());
        self.trailing((!is_implied).then_some(global.linkage));
        self.push_if(global.dso_local && !global.is_implicitly_local(), " dso_local");
        self.trailing((global.visibility != Visibility::Default).then_some(global.visibility));
        self.trailing(global.dll_storage);
    }

    fn data_head(&mut self, name: &str, global: &Global) {
        self.push(name);
        self.push(" =");
        self.prefix(global);
        self.push_if(global.thread_local.is_some(), " thread_local");
        if let Some(model) = global.thread_local.filter(|&model| model != TlsModel::GeneralDynamic)
        {
            self.out.extend(["(", model.keyword(), ")"]);
        }
        self.trailing(global.unnamed_addr);
    }

    /// What precedes a variable's type.
    pub fn variable_head(&mut self, name: &str, global: &Global, variable: &Variable) {
        self.data_head(name, global);
        push_address_space(self.out, global.address_space);
        self.push_if(variable.externally_initialized, " externally_initialized");
        self.push(if variable.constant { " constant " } else { " global " });
    }

    /// What follows a variable's initialiser.
    pub fn variable_tail(&mut self, global: &Global, variable: &Variable) {
        self.placement(", ", global);
        if let Some(model) = variable.code_model {
            self.out.extend([", code_model \"", model.keyword(), "\""]);
        }
        self.out.extend(variable.sanitizer.iter().flat_map(|flag| [", ", flag.keyword()]));
        self.global_attachments(", ", global);
        self.attributes(&global.attributes);
    }

    fn placement(&mut self, separator: &str, global: &Global) {
        if let Some(section) = &global.section {
            self.out.extend([separator, "section "]);
            push_quoted(self.out, section.as_bytes());
        }
        if let Some(comdat) = global.comdat {
            self.out.extend([separator, "comdat"]);
            self.names.comdat(self.out, comdat);
        }
        if let Some(align) = global.align {
            self.out.extend([separator, "align "]);
            self.number(align.bytes());
        }
    }

    fn global_attachments(&mut self, separator: &str, global: &Global) {
        for attachment in &global.attachments {
            self.attachment(separator, self.module.text(attachment.name), attachment.node);
        }
    }

    fn function(&mut self, name: &str, global: &Global, function: &Function, body: Option<&Body>) {
        let signature = self.module.types.signature(function.signature);
        self.push(if body.is_some() { "define" } else { "declare" });
        if body.is_none() {
            self.global_attachments(" ", global);
        }
        self.prefix(global);
        self.convention(function.convention);
        self.attributes(&function.result_attributes);
        self.push(" ");
        self.ty(signature.result);
        self.out.extend([" ", name, "("]);
        self.list(signature.params.iter().enumerate(), |printer, (position, &ty)| {
            printer.ty(ty);
            printer.attributes(&function.param_attributes[position]);
            if let Some(body) = body {
                printer.push(" ");
                printer.local(body.params[position]);
            }
        });
        self.close_params(signature.params.len(), signature.variadic);
        self.trailing(global.unnamed_addr);
        push_address_space(self.out, global.address_space);
        self.attributes(&global.attributes);
        self.placement(" ", global);
        if let Some(body) = body {
            self.global_attachments(" ", global);
            Printer { body: Some(body), ..Printer::new(self.module, self.names, self.out) }
                .blocks(body);
        }
    }
}
