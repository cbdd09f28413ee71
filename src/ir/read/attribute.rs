//! Reading attributes.

use super::{Parser, Result, Scope};
use crate::ir::lexer::{Kind, Lexer, Token};
use crate::ir::{Attribute, AttributePlace, Attributes, Keyword, Module, Span, Type};

const FLOAT_CLASSES: &[&str] = &[
    "all", "nan", "snan", "qnan", "inf", "ninf", "pinf", "norm", "nnorm", "pnorm", "sub", "nsub",
    "psub", "zero", "nzero", "pzero",
];
const MEMORY_KINDS: &[&str] =
    &["argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"];
const MEMORY_ACCESSES: &[&str] = &["none", "read", "write", "readwrite"];
const CAPTURES: &[&str] = &["none", "address", "address_is_null", "provenance", "read_provenance"];
const ALLOCATION_KINDS: &[&str] =
    &["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

/// Whether the string attribute `key` can have `value`.
fn is_valid_string(key: &[u8], value: &[u8]) -> bool {
    match key {
        b"frame-pointer" => {
            matches!(value, b"all" | b"non-leaf" | b"non-leaf-no-reserve" | b"reserved" | b"none")
        }
        b"less-precise-fpmad"
        | b"no-infs-fp-math"
        | b"no-nans-fp-math"
        | b"no-signed-zeros-fp-math"
        | b"no-jump-tables"
        | b"no-inline-line-tables"
        | b"profile-sample-accurate"
        | b"use-sample-profile" => {
            matches!(value, b"" | b"true" | b"false")
        }
        b"patchable-function-entry" | b"patchable-function-prefix" | b"warn-stack-size" => {
            !value.is_empty() && value.iter().all(u8::is_ascii_digit)
        }
        b"target-features" if !value.is_empty() => {
            value.split(|&byte| byte == b',').all(|feature| matches!(feature, [b'+' | b'-', ..]))
        }
        _ => true,
    }
}

impl<S: Scope> Parser<'_, S> {
    /// The attributes that come next, perhaps none. A function's may name groups.
    #[inline]
    pub fn attributes(&mut self, place: AttributePlace) -> Result<Attributes> {
        match self.token.kind {
            Kind::Word | Kind::String | Kind::AttributeGroup => self.attribute_list(place, false),
            _ => Ok(Attributes::default()),
        }
    }

    pub fn attribute_list(&mut self, place: AttributePlace, in_group: bool) -> Result<Attributes> {
        let is_function = place == AttributePlace::Function;
        let mut attributes = Attributes::default();
        let start = self.token.offset();
        loop {
            let at = self.token;
            match at.kind {
                Kind::Word if let Some(attribute) = Attribute::from_keyword(self.word()) => {
                    if !attribute.can_stand_on(place) {
                        return Err(
                            self.error_at(at, format!("'{attribute}' does not apply to {place}"))
                        );
                    }
                    self.advance();
                    attributes.kinds.insert(attribute);
                    self.attribute_argument(attribute, in_group, &mut attributes)?;
                }
                // A function's own `align` follows its section, and is no attribute.
                Kind::Word if (in_group || !is_function) && self.eat_word("align") => {
                    attributes.align = Some(self.alignment_argument(in_group)?);
                }
                Kind::String => {
                    self.advance();
                    let value =
                        self.eat(Kind::Equal).then(|| self.expect(Kind::String)).transpose()?;
                    if !is_valid_string(
                        &self.unquoted(at),
                        &value.map(|value| self.unquoted(value)).unwrap_or_default(),
                    ) {
                        return Err(
                            self.error_at(at, format!("invalid value for {}", self.spelling(at)))
                        );
                    }
                }
                Kind::AttributeGroup if is_function && !in_group => {
                    self.advance();
                    if let Some(group) = self.scope.module().attribute_groups.get(&at.number) {
                        attributes.include(group);
                    }
                }
                _ if at.offset() == start => return Ok(attributes),
                _ => {
                    return Ok(Attributes {
                        spelling: Span::new(start, self.previous_end),
                        ..attributes
                    });
                }
            }
        }
    }

    fn alignment_argument(&mut self, in_group: bool) -> Result<crate::ir::Align> {
        if in_group {
            self.expect(Kind::Equal)?;
        }
        if self.at(Kind::LeftParen) {
            self.parenthesized(Self::alignment)
        } else {
            self.alignment()
        }
    }

    #[inline]
    fn attribute_argument(
        &mut self,
        attribute: Attribute,
        in_group: bool,
        into: &mut Attributes,
    ) -> Result {
        use Attribute::*;
        match attribute {
            AlignStack => into.stack_align = Some(self.alignment_argument(in_group)?),
            _ if attribute.has_type() => into.pointee = Some(self.parenthesized(Self::ty)?),
            Range => into.range_bits = self.parenthesized(Self::range)?,
            UwTable if !self.at(Kind::LeftParen) => {}
            _ if attribute.has_text() || attribute == UwTable => {
                let open = self.token;
                if !self.parenthesized(|parser| parser.unused_argument(attribute, into))? {
                    return Err(self.error_at(open, format!("invalid argument of '{attribute}'")));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `type low, high`; returns the type's width.
    fn range(&mut self) -> Result<u32> {
        let at = self.token;
        let Type::Int(bits) = self.ty()? else {
            return Err(self.error_at(at, "expected an integer type"));
        };
        let bound = |parser: &mut Self| {
            let is_integer = matches!(parser.token.kind, Kind::Number | Kind::Integer);
            let fits = |value: i128| bits >= 127 || (-1 << (bits - 1)..1 << bits).contains(&value);
            let text = parser.text(parser.token.span);
            if !is_integer || !text.parse().map_or(bits > 127, fits) {
                return Err(parser.expected(&format!("an integer of {bits} bits")));
            }
            parser.advance();
            Ok(text)
        };
        let low = bound(self)?;
        self.expect(Kind::Comma)?;
        if bound(self)? == low && low != "0" {
            return Err(self.error_at(at, "the bounds of a range must differ"));
        }
        Ok(bits)
    }

    /// Reads an argument that code does not depend on, and says whether it is valid.
    fn unused_argument(&mut self, attribute: Attribute, into: &mut Attributes) -> Result<bool> {
        let (mut valid, mut previous) = (true, None);
        let mut first = true;
        loop {
            valid &= match attribute {
                Attribute::Captures => {
                    self.eat_label(&["ret"]);
                    let none = self.word() == b"none";
                    self.eat_one_of(CAPTURES) && (!none || first || self.at(Kind::RightParen))
                }
                Attribute::Memory => {
                    (self.eat_label(MEMORY_KINDS) || first) && self.eat_one_of(MEMORY_ACCESSES)
                }
                Attribute::Initializes => {
                    let (low, high) = self.signed_pair()?;
                    low < high && previous.replace(high).is_none_or(|end| end < low)
                }
                Attribute::AllocSize | Attribute::VScaleRange => {
                    let number = i64::from(self.expect(Kind::Number)?.number);
                    if attribute == Attribute::AllocSize {
                        into.size_params[usize::from(!first)] =
                            Some(u8::try_from(number).unwrap_or(u8::MAX));
                    }
                    let repeated = previous.replace(number) == Some(number);
                    (first || self.at(Kind::RightParen))
                        && !(repeated && attribute == Attribute::AllocSize)
                }
                Attribute::NoFpClass if self.at(Kind::Number) => {
                    return Ok((1..1024).contains(&self.take().number));
                }
                Attribute::NoFpClass => {
                    return Ok(std::iter::from_fn(|| self.eat_one_of(FLOAT_CLASSES).then_some(()))
                        .count()
                        > 0);
                }
                Attribute::AllocKind => {
                    return Ok(self
                        .string()?
                        .split(',')
                        .all(|kind| ALLOCATION_KINDS.contains(&kind)));
                }
                Attribute::UwTable => return Ok(self.eat_one_of(&["sync", "async"])),
                _ => return Ok(self.unsigned()? > 0),
            };
            if !valid || !self.eat(Kind::Comma) {
                return if valid {
                    Ok(true)
                } else {
                    Err(self.expected(&format!("a valid argument of '{attribute}'")))
                };
            }
            first = false;
        }
    }

    fn eat_one_of(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat_word(word))
    }

    fn eat_label(&mut self, labels: &[&str]) -> bool {
        labels.contains(&self.text(self.token.span)) && self.eat(Kind::Label)
    }
}

impl Module {
    /// The groups that the text `spelling` of some attributes names.
    pub(in crate::ir) fn groups_in(
        &self,
        text: &str,
        spelling: Span,
    ) -> impl Iterator<Item = &Attributes> {
        let groups =
            Lexer::new(text, spelling).tokens().filter(|token| token.kind == Kind::AttributeGroup);
        groups.filter_map(|group| self.attribute_groups.get(&group.number))
    }

    /// The text that `attributes` were read from.
    #[cfg(feature = "backend")]
    pub(crate) fn spelling(&self, attributes: &Attributes) -> &str {
        self.text(attributes.spelling)
    }

    /// The value of the string attribute `key`, such as `frame-pointer`, as it is written.
    /// It is empty if the attribute has none.
    pub fn string_attribute(&self, attributes: &Attributes, key: &str) -> Option<&str> {
        let text = self.source.text();
        let inside = |token: Token| &text[token.span.start() + 1..token.span.end() - 1];
        let lists = self.groups_in(text, attributes.spelling).chain([attributes]);
        let mut found = None;
        for list in lists.filter(|list| text[list.spelling.range()].contains(key)) {
            let mut tokens = Lexer::new(text, list.spelling).tokens().peekable();
            while let Some(name) = tokens.find(|token| token.kind == Kind::String) {
                let value =
                    tokens.next_if(|token| token.kind == Kind::Equal).and_then(|_| tokens.next());
                if inside(name) == key {
                    found = Some(value.map_or("", inside));
                }
            }
        }
        found
    }
}
