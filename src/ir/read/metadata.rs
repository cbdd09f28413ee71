//! Reading metadata.

use smallvec::SmallVec;

use super::{Parser, Result, Scope};
use crate::ir::lexer::{Kind, Token};
use crate::ir::metadata::{
    Attachment, DebugFlag, DwarfName, Entry, Family, Field, FieldType, Metadata, NodeData, NodeKind,
};
use crate::ir::{Keyword, Operand, Span};

type Entries = SmallVec<Entry, 12>;

impl<S: Scope> Parser<'_, S> {
    /// `!name !node`
    #[inline]
    pub fn attachment(&mut self) -> Result<Attachment> {
        let name = self.expect(Kind::MetadataName)?.span;
        Ok(Attachment { name, node: self.node_reference()? })
    }

    /// A node, by its number or written in place.
    #[inline]
    pub fn node_reference(&mut self) -> Result<Metadata> {
        if self.at(Kind::MetadataNumber) {
            let number = self.take();
            return S::numbered_node(self, number).map(Metadata::Node);
        }
        self.node_in_place(|parser| parser.node(false))
    }

    fn node_in_place(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<NodeData>,
    ) -> Result<Metadata> {
        let node = self.nested(read)?;
        Ok(S::own_node(self.scope.metadata().nodes.push(node)))
    }

    /// An argument of a debug record or an intrinsic, which alone may hold local values.
    pub fn metadata_argument(&mut self) -> Result<Metadata> {
        if self.at(Kind::MetadataName) && self.bytes(self.token.span) == b"DIArgList" {
            return self.node_in_place(|parser| {
                let first = parser.take();
                let entries = parser.items(Kind::LeftParen, Kind::RightParen, |parser| {
                    parser.metadata_value(true)
                })?;
                Ok(parser.store_node(first, NodeKind::ArgList, false, &entries))
            });
        }
        self.metadata(true)
    }

    #[inline]
    fn metadata(&mut self, allow_locals: bool) -> Result<Metadata> {
        match self.token.kind {
            Kind::Bang if self.peek().kind == Kind::String => {
                self.advance();
                Ok(Metadata::String(self.take().span))
            }
            Kind::Bang | Kind::MetadataNumber | Kind::MetadataName => self.node_reference(),
            _ => self.metadata_value(allow_locals),
        }
    }

    fn nullable_metadata(&mut self) -> Result<Metadata> {
        if self.eat_word("null") { Ok(Metadata::Null) } else { self.metadata(false) }
    }

    fn metadata_value(&mut self, allow_locals: bool) -> Result<Metadata> {
        let ty = self.data_type()?;
        let value = if allow_locals && matches!(self.token.kind, Kind::Local | Kind::NumberedLocal)
        {
            let name = self.take();
            Operand { ty, value: S::local_in_metadata(self, name, ty)? }
        } else {
            self.constant(ty)?
        };
        let values = &mut self.scope.metadata().values;
        values.push(value);
        Ok(Metadata::Value(values.len() as u32 - 1))
    }

    /// `!{..}` or `!DIKind(..)`
    pub fn node(&mut self, distinct: bool) -> Result<NodeData> {
        let first = self.token;
        let kind = match first.kind {
            Kind::Bang => Some(NodeKind::Tuple),
            Kind::MetadataName => NodeKind::from_keyword(self.bytes(first.span)),
            _ => None,
        };
        let kind = kind
            .filter(|&kind| kind != NodeKind::ArgList)
            .ok_or_else(|| self.expected("a metadata node"))?;
        self.advance();
        let entries = match kind {
            NodeKind::Tuple => {
                self.items(Kind::LeftBrace, Kind::RightBrace, Self::nullable_metadata)?
            }
            NodeKind::Expression => {
                self.items(Kind::LeftParen, Kind::RightParen, Self::expression_item)?
            }
            _ => self.fields(kind)?,
        };
        if let Some(problem) = node_problem(kind, distinct, &entries) {
            return Err(self.error_at(first, problem));
        }
        Ok(self.store_node(first, kind, distinct, &entries))
    }

    fn store_node(
        &mut self,
        first: Token,
        kind: NodeKind,
        distinct: bool,
        entries: &[Entry],
    ) -> NodeData {
        let table = &mut self.scope.metadata().entries;
        let span = Span::new(table.len(), table.len() + entries.len());
        table.extend_from_slice(entries);
        NodeData { kind: Some(kind), distinct, entries: span, offset: first.offset() as u32 }
    }

    fn items(
        &mut self,
        open: Kind,
        close: Kind,
        item: fn(&mut Self) -> Result<Metadata>,
    ) -> Result<Entries> {
        let mut entries = Entries::new();
        self.expect(open)?;
        self.list(close, |parser| {
            item(parser).map(|value| entries.push(Entry { field: None, value }))
        })?;
        Ok(entries)
    }

    fn expression_item(&mut self) -> Result<Metadata> {
        let family =
            if self.word().starts_with(b"DW_ATE") { Family::Encoding } else { Family::Operation };
        if self.at(Kind::Word) {
            self.dwarf_name(family)
        } else {
            self.metadata_integer(0, u64::MAX.into())
        }
    }

    fn fields(&mut self, kind: NodeKind) -> Result<Entries> {
        let rules = kind.fields();
        let (mut entries, mut seen) = (Entries::new(), 0_u32);
        let open = self.expect(Kind::LeftParen)?;
        self.list(Kind::RightParen, |parser| {
            let label = parser.expect(Kind::Label)?;
            let field = Field::from_keyword(parser.bytes(label.span));
            let Some(position) = rules.iter().position(|rule| Some(rule.field) == field) else {
                return Err(parser
                    .error_at(label, format!("{kind} has no field '{}'", parser.spelling(label))));
            };
            let rule = rules[position];
            if seen >> position & 1 != 0 {
                return Err(
                    parser.error_at(label, format!("the field '{}' is given twice", rule.field))
                );
            }
            seen |= 1 << position;
            entries.push(Entry { field, value: parser.field_value(rule.field, rule.ty)? });
            Ok(())
        })?;
        match rules
            .iter()
            .enumerate()
            .find(|(position, rule)| rule.required && seen >> position & 1 == 0)
        {
            Some((_, rule)) => {
                Err(self.error_at(open, format!("{kind} needs the field '{}'", rule.field)))
            }
            None => Ok(entries),
        }
    }

    #[inline]
    fn field_value(&mut self, field: Field, ty: FieldType) -> Result<Metadata> {
        let is_integer = matches!(self.token.kind, Kind::Number | Kind::Integer);
        match ty {
            FieldType::Count(bits) | FieldType::Unsigned(bits) => {
                self.metadata_integer(0, (1 << bits) - 1)
            }
            FieldType::Size if is_integer => self.metadata_integer(0, u64::MAX.into()),
            FieldType::Bound if is_integer => {
                let least = if field == Field::Count { -1 } else { i64::MIN };
                self.metadata_integer(least.into(), i64::MAX.into())
            }
            FieldType::Any | FieldType::Size | FieldType::Bound => self.nullable_metadata(),
            FieldType::NonNull => self.metadata(false),
            FieldType::Text => Ok(Metadata::String(self.expect(Kind::String)?.span)),
            FieldType::Signed => self.metadata_integer(i64::MIN.into(), i64::MAX.into()),
            FieldType::Integer if self.at(Kind::Integer) => Ok(Metadata::Digits(self.take().span)),
            FieldType::Integer => Ok(Metadata::Number(self.expect(Kind::Number)?.number)),
            FieldType::Bool if self.eat_word("true") => Ok(Metadata::Bool(true)),
            FieldType::Bool if self.eat_word("false") => Ok(Metadata::Bool(false)),
            FieldType::Bool => Err(self.expected("'true' or 'false'")),
            FieldType::Flags => self.debug_flags(field),
            FieldType::Named(family) if is_integer => {
                self.metadata_integer(0, family.largest().into())
            }
            FieldType::Named(family) => self.dwarf_name(family),
            FieldType::List => self.node_in_place(|parser| {
                let first = parser.token;
                let entries =
                    parser.items(Kind::LeftBrace, Kind::RightBrace, Self::nullable_metadata)?;
                Ok(parser.store_node(first, NodeKind::Tuple, false, &entries))
            }),
        }
    }

    #[inline]
    fn metadata_integer(&mut self, least: i128, most: i128) -> Result<Metadata> {
        let Token { kind, span, number } = self.token;
        let integer = match kind {
            Kind::Number if i128::from(number) <= most => Metadata::Number(number),
            Kind::Integer
                if (least < 0 || !self.text(span).starts_with('-'))
                    && self
                        .text(span)
                        .parse()
                        .is_ok_and(|value| (least..=most).contains(&value)) =>
            {
                Metadata::Digits(span)
            }
            _ => return Err(self.expected(&format!("an integer from {least} to {most}"))),
        };
        self.advance();
        Ok(integer)
    }

    fn dwarf_name(&mut self, family: Family) -> Result<Metadata> {
        let name =
            DwarfName::new(self.text(self.token.span)).filter(|name| name.family() == family);
        match name {
            Some(name) if self.eat(Kind::Word) => Ok(Metadata::Name(name)),
            _ => Err(self.expected("a named constant that belongs here")),
        }
    }

    fn debug_flags(&mut self, field: Field) -> Result<Metadata> {
        let mut bits = 0;
        loop {
            bits |= match DebugFlag::from_keyword(self.word()) {
                Some(flag) if flag.field() == field => flag.bits(),
                _ if self.at(Kind::Number) => self.token.number,
                _ => return Err(self.expected("a debug flag")),
            };
            self.advance();
            if !self.eat(Kind::Bar) {
                return Ok(Metadata::Flags(bits));
            }
        }
    }
}

/// What is wrong with a node whose fields are each right.
fn node_problem(kind: NodeKind, distinct: bool, entries: &[Entry]) -> Option<&'static str> {
    let get =
        |field| entries.iter().find(|entry| entry.field == Some(field)).map(|entry| entry.value);
    let defines = || match get(Field::SpFlags) {
        Some(Metadata::Flags(bits)) => bits & DebugFlag::Definition.bits() != 0,
        _ => get(Field::IsDefinition) != Some(Metadata::Bool(false)),
    };
    match kind {
        NodeKind::CompileUnit | NodeKind::AssignId if !distinct => {
            Some("this node must be 'distinct'")
        }
        NodeKind::Subprogram if !distinct && defines() => {
            Some("a function's definition must be 'distinct'")
        }
        NodeKind::CompileUnit
            if get(Field::Language).is_some() == get(Field::SourceLanguageName).is_some() =>
        {
            Some("DICompileUnit needs one of 'language' and 'sourceLanguageName'")
        }
        NodeKind::File if get(Field::Checksum).is_some() != get(Field::ChecksumKind).is_some() => {
            Some("'checksum' and 'checksumkind' must be given together")
        }
        _ => None,
    }
}
