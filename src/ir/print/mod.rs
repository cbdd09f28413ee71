//! The printer. It writes the parts of one module under whatever [`Names`] they have in the output.

mod constant;
mod function;
mod global;
mod metadata;
mod text;

pub(super) use metadata::NodePrinter;
use text::push_type;
pub(super) use text::{push_name, push_number, push_quoted, push_struct_body};

use super::lexer::{Kind, Lexer, unquote};
use super::metadata::{MetadataId, View};
use super::{Attributes, Body, ComdatId, GlobalId, Keyword, Module, StructId, Type};

/// What a module's named things are called in the output. Each method appends a name with its sigil.
pub(super) trait Names {
    fn global(&mut self, out: &mut String, id: GlobalId);

    /// The module's own definition of `id`, even if another module's has replaced it.
    fn own_global(&mut self, out: &mut String, id: GlobalId);

    fn structure(&mut self, out: &mut String, id: StructId);

    fn comdat(&mut self, out: &mut String, id: ComdatId);

    fn attribute_group(&mut self, out: &mut String, number: u32);

    fn node(&mut self, out: &mut String, id: MetadataId);

    /// Whether this node is still in the output. What refers to one that is not is left out.
    fn keeps(&self, node: View<'_>) -> bool;
}

/// Appends the text of a module's parts to `out`.
pub(super) struct Printer<'a, N> {
    module: &'a Module,
    /// The body being printed, which has its own constants and metadata.
    body: Option<&'a Body>,
    /// Whether the globals mentioned are the module's [own](Names::own_global).
    binds_locally: bool,
    names: &'a mut N,
    out: &'a mut String,
}

impl<'a, N: Names> Printer<'a, N> {
    pub fn new(module: &'a Module, names: &'a mut N, out: &'a mut String) -> Self {
        Self { module, body: None, binds_locally: false, names, out }
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn push_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.push(text);
        }
    }

    #[inline]
    fn number(&mut self, number: impl Into<u64>) {
        push_number(self.out, number.into());
    }

    /// A keyword and a space after it, if there is one.
    fn leading(&mut self, keyword: Option<impl Keyword>) {
        if let Some(keyword) = keyword {
            self.push(keyword.keyword());
            self.push(" ");
        }
    }

    /// A space and a keyword, if there is one.
    fn trailing(&mut self, keyword: Option<impl Keyword>) {
        if let Some(keyword) = keyword {
            self.push(" ");
            self.push(keyword.keyword());
        }
    }

    #[inline]
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        for (position, next) in items.into_iter().enumerate() {
            self.push_if(position > 0, ", ");
            item(self, next);
        }
    }

    #[inline]
    pub fn ty(&mut self, ty: Type) {
        push_type(self.out, &self.module.types, ty, &mut |out, id| self.names.structure(out, id));
    }

    /// Attributes, after a space, as they were written but for the names in them.
    pub fn attributes(&mut self, attributes: &Attributes) {
        let (module, spelling) = (self.module, attributes.spelling);
        if spelling.is_empty() {
            return self.built_attributes(attributes);
        }
        self.push(" ");
        let text = module.source.text();
        let mut copied = spelling.start();
        if memchr::memchr2(b'%', b'#', module.text(spelling).as_bytes()).is_some() {
            for token in Lexer::new(text, spelling).tokens() {
                let ty = match token.kind {
                    Kind::Local | Kind::NumberedLocal => {
                        module.named_types.get(&*unquote(module.text(token.span).as_bytes()))
                    }
                    Kind::AttributeGroup => None,
                    _ => continue,
                };
                self.push(&text[copied..token.offset()]);
                copied = token.span.end();
                match ty {
                    Some(&ty) => self.ty(ty),
                    None => self.names.attribute_group(self.out, token.number),
                }
            }
        }
        self.push(&text[copied..spelling.end()]);
    }

    fn built_attributes(&mut self, attributes: &Attributes) {
        for attribute in attributes.kinds.iter() {
            self.trailing(Some(attribute));
            if let Some(ty) = attributes.pointee.filter(|_| attribute.has_type()) {
                self.push("(");
                self.ty(ty);
                self.push(")");
            } else if let Some(align) =
                attributes.stack_align.filter(|_| attribute == super::Attribute::AlignStack)
            {
                self.push("(");
                self.number(align.bytes());
                self.push(")");
            }
        }
        if let Some(align) = attributes.align {
            self.push(" align ");
            self.number(align.bytes());
        }
    }
}
