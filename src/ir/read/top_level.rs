//! Reading the top level of a module, where names may be used before they are defined.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::skip::BlockAddressFinder;
use super::{Parser, Result, Scope};
use crate::diagnostic::Source;
use crate::ir::lexer::{Kind, Token};
use crate::ir::metadata::{Metadata, MetadataId, MetadataTable, NodeData};
use crate::ir::{
    AttributePlace, BlockAddress, Comdat, ComdatId, ComdatSelection, Constants, Global, GlobalId,
    GlobalKind, Module, Span, Type, Value, Variable,
};

/// The names that have been used but not yet defined, each with its first use.
struct Undefined<K>(FxHashMap<K, Token>);

impl<K: Hash + Eq> Undefined<K> {
    fn first(&self) -> Option<Token> {
        self.0.values().copied().min_by_key(|token| token.offset())
    }
}

/// The scope of the top level: the module so far, and what it still lacks.
pub(super) struct TopLevel {
    pub module: Module,
    pub block_addresses: BlockAddressFinder,
    /// The least number that an unnamed global may take.
    next_global_number: u64,
    comdats: FxHashMap<String, ComdatId>,
    undefined_types: Undefined<Type>,
    undefined_globals: Undefined<GlobalId>,
    undefined_comdats: Undefined<ComdatId>,
}

/// Such names nest without any brackets, so the limit on nesting does not see them.
const MAX_ALIAS_BYTES: usize = 4096;

pub(super) type ModuleParser<'a> = Parser<'a, TopLevel>;

/// Reads everything in `source` but the bodies. The module returned has no source yet.
pub(super) fn read(source: &Source) -> Result<Module> {
    let mut module = Module::new("");
    module.metadata_numbers.reset(source.text().len());
    let scope = TopLevel {
        module,
        block_addresses: BlockAddressFinder::default(),
        next_global_number: 0,
        comdats: FxHashMap::default(),
        undefined_types: Undefined(FxHashMap::default()),
        undefined_globals: Undefined(FxHashMap::default()),
        undefined_comdats: Undefined(FxHashMap::default()),
    };
    let mut parser = Parser::new(source, Span::new(0, source.text().len()), scope);
    parser.header()?;
    while !parser.at(Kind::End) {
        parser.entity()?;
    }
    parser.declare_called_intrinsics()?;
    parser.check_all_defined()?;
    let mut module = parser.scope.module;
    for id in module.globals.keys() {
        let mut attributes = module[id].attributes;
        module
            .groups_in(source.text(), attributes.spelling)
            .for_each(|group| attributes.include(group));
        let global = &mut module.globals[id];
        (global.attributes, global.align) = (attributes, global.align.or(attributes.align));
    }
    Ok(module)
}

impl Scope for TopLevel {
    fn module(&self) -> &Module {
        &self.module
    }

    fn constants(&mut self) -> &mut Constants {
        &mut self.module.constants
    }

    fn metadata(&mut self) -> &mut MetadataTable {
        &mut self.module.metadata
    }

    fn own_node(id: MetadataId) -> Metadata {
        Metadata::Node(id)
    }

    fn named_type(parser: &mut ModuleParser<'_>, name: Token) -> Result<Type> {
        let key = parser.unquoted(name);
        if let Some(&ty) = parser.scope.module.named_types.get(&*key) {
            return Ok(ty);
        }
        let text = parser.utf8(name)?;
        let TopLevel { module, undefined_types, .. } = &mut parser.scope;
        let ty = Type::Struct(module.types.declare(&text, name.offset()));
        module.named_types.insert(key.into(), ty);
        undefined_types.0.insert(ty, name);
        Ok(ty)
    }

    fn global(parser: &mut ModuleParser<'_>, name: Token, address_space: u32) -> Result<GlobalId> {
        if let Some(id) = parser.known_global(name, address_space)? {
            return Ok(id);
        }
        let mut stand_in =
            Global::new(parser.utf8(name)?, Type::Void, GlobalKind::Variable(Variable::default()));
        (stand_in.numbered, stand_in.address_space) =
            (name.kind == Kind::NumberedGlobal, address_space);
        let id = parser.scope.module.push_global(stand_in);
        parser.scope.undefined_globals.0.insert(id, name);
        Ok(id)
    }

    #[inline]
    fn numbered_node(parser: &mut ModuleParser<'_>, number: Token) -> Result<MetadataId> {
        let Module { metadata, metadata_numbers, .. } = &mut parser.scope.module;
        Ok(metadata_numbers.get(number.number).unwrap_or_else(|| {
            let offset = number.offset() as u32;
            let id = metadata.nodes.push(NodeData {
                kind: None,
                distinct: false,
                entries: Span::default(),
                offset,
            });
            metadata_numbers.insert(number.number, id);
            id
        }))
    }

    fn block_address(
        parser: &mut ModuleParser<'_>,
        function: GlobalId,
        label: Token,
    ) -> Result<BlockAddress> {
        let key = parser.label_key(label);
        let Module { addressed_labels, block_addresses, .. } = &mut parser.scope.module;
        let labels = addressed_labels.entry(function).or_default();
        Ok(*labels.entry(key).or_insert_with(|| block_addresses.push((function, label))))
    }

    fn local_in_metadata(parser: &mut ModuleParser<'_>, name: Token, _: Type) -> Result<Value> {
        Err(parser.error_at(name, "a local value cannot be used outside its function"))
    }
}

impl<S: Scope> Parser<'_, S> {
    /// The global `name`, if it has been met, used as a pointer into `address_space`.
    #[inline]
    pub fn known_global(&self, name: Token, address_space: u32) -> Result<Option<GlobalId>> {
        let module = self.scope.module();
        match module.find_global(&self.unquoted(name), name.kind == Kind::NumberedGlobal) {
            Some(id) if module[id].address_space != address_space => Err(self.mismatch(
                name,
                Type::Ptr(module[id].address_space),
                Type::Ptr(address_space),
            )),
            found => Ok(found),
        }
    }

    /// What tells the label `%name` from its function's others.
    pub fn label_key(&self, name: Token) -> (bool, Vec<u8>) {
        (name.kind == Kind::NumberedLocal, self.unquoted(name).into_owned())
    }
}

impl ModuleParser<'_> {
    fn header(&mut self) -> Result {
        loop {
            if self.eat_word("target") {
                self.target_property()?;
            } else if self.eat_word("source_filename") {
                self.expect(Kind::Equal)?;
                let name = self.expect(Kind::String)?;
                self.scope.module.source_filename = Some(self.unquoted(name).into_owned());
            } else {
                return Ok(());
            }
        }
    }

    fn entity(&mut self) -> Result {
        let next = self.token.kind;
        match next {
            Kind::MetadataNumber => self.numbered_metadata(),
            Kind::MetadataName => self.named_metadata(),
            Kind::Global | Kind::NumberedGlobal => self.variable_or_alias(),
            Kind::Local | Kind::NumberedLocal => self.type_definition(),
            Kind::Comdat => self.comdat_definition(),
            Kind::SummaryEntry => self.skip_summary_entry(),
            _ if self.eat_word("define") => self.function(true),
            _ if self.eat_word("declare") => self.function(false),
            _ if self.eat_word("attributes") => self.attribute_group(),
            _ if matches!(self.word(), b"target" | b"source_filename") => {
                Err(self.error_at(self.token, "this must come before every definition"))
            }
            _ if self.eat_word("module") => {
                self.expect_word("asm")?;
                let offset = self.token.offset();
                self.string().map(|line| self.scope.module.asm.push((line, offset)))
            }
            _ if self.skip_use_list_order()? => Ok(()),
            _ => Err(self.expected("a definition or a declaration")),
        }
    }

    fn target_property(&mut self) -> Result {
        let is_triple = self.eat_word("triple");
        if !is_triple {
            self.expect_word("datalayout")?;
        }
        self.expect(Kind::Equal)?;
        let (at, text) = (self.token, self.string()?);
        if is_triple {
            self.scope.module.triple = Some(text).filter(|triple| !triple.is_empty());
        } else {
            let layout = text.parse().map_err(|error| self.error_at(at, format!("{error}")))?;
            self.scope.module.set_data_layout(layout);
        }
        Ok(())
    }

    fn type_definition(&mut self) -> Result {
        let name = self.take();
        self.expect(Kind::Equal)?;
        self.expect_word("type")?;
        let is_struct = self.word() == b"opaque"
            || self.at(Kind::LeftBrace)
            || self.at(Kind::Less) && self.peek().kind == Kind::LeftBrace;
        if !is_struct {
            let (key, ty) = (self.unquoted(name), self.ty()?);
            if self.scope.module.types.display(ty).to_string().len() > MAX_ALIAS_BYTES {
                let message = format!(
                    "a name for a type that is no structure may stand for at most {MAX_ALIAS_BYTES} bytes of text"
                );
                return Err(self.error_at(name, message));
            }
            return match self.scope.module.named_types.insert(key.into(), ty) {
                None => Ok(()),
                Some(_) => {
                    Err(self
                        .error_at(name, "only a structure's name may appear before its definition"))
                }
            };
        }
        match TopLevel::named_type(self, name)? {
            ty @ Type::Struct(id) if self.scope.undefined_types.0.remove(&ty).is_some() => {
                let body = if self.eat_word("opaque") { None } else { self.struct_body()? };
                let body = body.as_ref().map(|(fields, packed)| (&fields[..], *packed));
                self.scope.module.types.define(id, body, name.offset());
                Ok(())
            }
            Type::Struct(id) => Err(self.redefined(name, self.scope.module.types.offset(id))),
            _ => Err(self.error_at(name, format!("redefinition of '{}'", self.spelling(name)))),
        }
    }

    /// The comdat called `name`, which `mention` refers to.
    pub(super) fn comdat(&mut self, name: String, mention: Token) -> ComdatId {
        let TopLevel { module, comdats, undefined_comdats, .. } = &mut self.scope;
        *comdats.entry(name).or_insert_with_key(|name| {
            let id = module.comdats.push(Comdat {
                name: name.clone(),
                selection: ComdatSelection::Any,
                offset: 0,
            });
            undefined_comdats.0.insert(id, mention);
            id
        })
    }

    fn comdat_definition(&mut self) -> Result {
        let name = self.take();
        let id = self.comdat(self.utf8(name)?, name);
        if self.scope.undefined_comdats.0.remove(&id).is_none() {
            return Err(self.redefined(name, self.scope.module[id].offset));
        }
        self.expect(Kind::Equal)?;
        self.expect_word("comdat")?;
        let selection = self.expect_keyword("a way of selecting a comdat")?;
        let comdat = &mut self.scope.module.comdats[id];
        (comdat.selection, comdat.offset) = (selection, name.offset());
        Ok(())
    }

    /// Enters `global`, whose name is written as `name`, into the module.
    pub(super) fn define_global(&mut self, name: Token, mut global: Global) -> Result {
        (global.numbered, global.offset) = (name.kind == Kind::NumberedGlobal, name.offset());
        if global.numbered {
            let least =
                std::mem::replace(&mut self.scope.next_global_number, u64::from(name.number) + 1);
            if u64::from(name.number) < least {
                return Err(
                    self.error_at(name, format!("numbers must rise: expected at least {least}"))
                );
            }
        }
        let id = match self.known_global(name, global.address_space)? {
            None => self.scope.module.push_global(global),
            Some(id) if self.scope.undefined_globals.0.remove(&id).is_some() => {
                self.scope.module.globals[id] = global;
                id
            }
            Some(id) => return Err(self.redefined(name, self.scope.module[id].offset)),
        };
        self.scope.module.order.push(id);
        Ok(())
    }

    fn attribute_group(&mut self) -> Result {
        let group = self.expect(Kind::AttributeGroup)?;
        self.expect(Kind::Equal)?;
        self.expect(Kind::LeftBrace)?;
        let attributes = self.attribute_list(AttributePlace::Function, true)?;
        if attributes.spelling.is_empty() || !self.eat(Kind::RightBrace) {
            return Err(self.expected("an attribute"));
        }
        match self.scope.module.attribute_groups.insert(group.number, attributes) {
            Some(first) => Err(self.redefined(group, first.spelling.start())),
            None => Ok(()),
        }
    }

    fn numbered_metadata(&mut self) -> Result {
        let number = self.take();
        let id = TopLevel::numbered_node(self, number)?;
        if let NodeData { kind: Some(_), offset, .. } = self.scope.module.metadata.nodes[id] {
            return Err(self.redefined(number, offset as usize));
        }
        self.expect(Kind::Equal)?;
        let distinct = self.eat_word("distinct");
        self.scope.module.metadata.nodes[id] =
            NodeData { offset: number.offset() as u32, ..self.node(distinct)? };
        Ok(())
    }

    fn named_metadata(&mut self) -> Result {
        let name = self.take();
        let name = self.text(name.span).to_owned();
        self.expect(Kind::Equal)?;
        self.expect(Kind::Bang)?;
        self.expect(Kind::LeftBrace)?;
        let mut nodes = Vec::new();
        self.list(Kind::RightBrace, |parser| {
            if !parser.at(Kind::MetadataNumber)
                && parser.bytes(parser.token.span) != b"DIExpression"
            {
                return Err(parser.expected("a metadata number"));
            }
            parser.node_reference().map(|node| nodes.push(node))
        })?;
        self.scope.module.named_metadata.entry(name).or_default().append(&mut nodes);
        Ok(())
    }

    fn check_all_defined(&mut self) -> Result {
        let TopLevel { module, undefined_types, undefined_globals, undefined_comdats, .. } =
            &self.scope;
        let names = [
            ("type", undefined_types.first()),
            ("value", undefined_globals.first()),
            ("comdat", undefined_comdats.first()),
        ];
        if let Some((what, Some(name))) = names.into_iter().find(|(_, name)| name.is_some()) {
            return Err(self.undefined(what, name));
        }
        if let Some(node) = module.metadata.nodes.values().find(|node| node.kind.is_none()) {
            self.seek(node.offset as usize);
            return Err(self.undefined("metadata", self.token));
        }
        Ok(())
    }
}
