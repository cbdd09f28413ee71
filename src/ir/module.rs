//! The summary of a module: everything but the insides of its functions.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU8;

use cranelift_entity::PrimaryMap;
use hashbrown::HashTable;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lexer::Token;
use super::metadata::{Metadata, MetadataId, MetadataTable, View};
use super::read::NumberMap;
use super::{
    Attribute, Attributes, BlockAddress, Call, Comdat, ComdatId, Constants, DataLayout, Global,
    GlobalId, Intrinsic, Signature, Span, Type, Types,
};
use crate::diagnostic::{Diagnostic, Source};

/// A function's block addresses, by whether the label is a number and by its name.
type AddressedLabels = IndexMap<(bool, Vec<u8>), BlockAddress, FxBuildHasher>;

/// A module: its types, globals and metadata, and where its bodies lie.
///
/// It is `Sync`, so any number of threads can [read bodies](Self::read_body) from it at once.
#[derive(Debug)]
pub struct Module {
    pub(super) source: Source,
    pub(super) source_filename: Option<Vec<u8>>,
    pub(super) triple: Option<String>,
    pub(super) asm: Vec<(String, usize)>,
    pub(super) types: Types,
    pub(super) named_types: IndexMap<Box<[u8]>, Type, FxBuildHasher>,
    pub(super) globals: PrimaryMap<GlobalId, Global>,
    /// The globals in the order of their definitions.
    pub(super) order: Vec<GlobalId>,
    pub(super) symbols: HashTable<GlobalId>,
    pub(super) comdats: PrimaryMap<ComdatId, Comdat>,
    pub(super) constants: Constants,
    pub(super) attribute_groups: FxHashMap<u32, Attributes>,
    /// Each block address's function, and its label as first spelled.
    pub(super) block_addresses: PrimaryMap<BlockAddress, (GlobalId, Token)>,
    pub(super) addressed_labels: FxHashMap<GlobalId, AddressedLabels>,
    pub(super) metadata_numbers: NumberMap<MetadataId>,
    pub(super) metadata: MetadataTable,
    /// For each node, a bit for each role that it is known to be fit for.
    pub(super) verified_roles: Box<[AtomicU8]>,
    pub(super) named_metadata: IndexMap<String, Vec<Metadata>, FxBuildHasher>,
}

impl Module {
    /// A module with nothing in it. `name` is shown in diagnostics.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            source: Source::new(name, ""),
            source_filename: None,
            triple: None,
            asm: Vec::new(),
            types: Types::default(),
            named_types: IndexMap::default(),
            globals: PrimaryMap::new(),
            order: Vec::new(),
            symbols: HashTable::new(),
            comdats: PrimaryMap::new(),
            constants: Constants::default(),
            attribute_groups: FxHashMap::default(),
            block_addresses: PrimaryMap::new(),
            addressed_labels: FxHashMap::default(),
            metadata_numbers: NumberMap::default(),
            metadata: MetadataTable::default(),
            verified_roles: Box::default(),
            named_metadata: IndexMap::default(),
        }
    }

    /// The text that the module was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The part of the source at `span`, such as the name of an attachment.
    pub fn text(&self, span: Span) -> &str {
        &self.source.text()[span.range()]
    }

    /// An error at the byte `offset` of the source. It has no place if the module was built.
    pub fn error(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let has_text = !self.source.text().is_empty();
        Diagnostic::new(has_text.then(|| self.source.locate(offset)), message)
    }

    /// `source_filename`
    pub fn source_filename(&self) -> Option<&[u8]> {
        self.source_filename.as_deref()
    }

    /// `target triple`
    pub fn triple(&self) -> Option<&str> {
        self.triple.as_deref()
    }

    /// Sets the target triple.
    pub fn set_triple(&mut self, triple: impl Into<String>) {
        self.triple = Some(triple.into());
    }

    /// `target datalayout`. Its [text](DataLayout::text) is empty if the module gave none.
    pub fn data_layout(&self) -> &DataLayout {
        self.types.data_layout()
    }

    /// Replaces the data layout, as a target does for a module that gave none.
    pub fn set_data_layout(&mut self, layout: DataLayout) {
        self.types.set_data_layout(layout);
    }

    /// Each line of `module asm`, with its offset in the source.
    pub fn asm(&self) -> &[(String, usize)] {
        &self.asm
    }

    /// The compound types, and all sizes and alignments.
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// The constants that initialisers and aliases name.
    pub fn constants(&self) -> &Constants {
        &self.constants
    }

    /// The variables, functions and aliases, in the order of the text.
    pub fn globals(&self) -> impl ExactSizeIterator<Item = (GlobalId, &Global)> + Clone {
        self.order.iter().map(|&id| (id, &self.globals[id]))
    }

    /// The functions that have bodies, in the order of the text.
    pub fn defined_functions(&self) -> impl Iterator<Item = GlobalId> {
        self.globals().filter(|(_, global)| global.has_body()).map(|(id, _)| id)
    }

    /// The type of `function`.
    ///
    /// # Panics
    /// If that global is no function.
    pub fn signature(&self, function: GlobalId) -> Signature<'_> {
        self.types.signature(self[function].function().expect("the global is a function").signature)
    }

    /// The global called `name`, without `@`.
    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        self.find_global(name.as_bytes(), false)
    }

    pub(super) fn find_global(&self, name: &[u8], numbered: bool) -> Option<GlobalId> {
        let is_it =
            |&id: &GlobalId| self[id].name.as_bytes() == name && self[id].numbered == numbered;
        self.symbols.find(FxBuildHasher.hash_one(name), is_it).copied()
    }

    /// Gives `global` an id and enters its name, which must be new.
    pub(super) fn push_global(&mut self, global: Global) -> GlobalId {
        let id = self.globals.push(global);
        let hash = |&id: &GlobalId| FxBuildHasher.hash_one(self.globals[id].name.as_bytes());
        self.symbols.insert_unique(hash(&id), id, hash);
        id
    }

    /// The comdats.
    pub fn comdats(&self) -> impl ExactSizeIterator<Item = (ComdatId, &Comdat)> {
        self.comdats.iter()
    }

    /// Every block whose address is taken, with its function.
    pub fn block_addresses(&self) -> impl ExactSizeIterator<Item = (BlockAddress, GlobalId)> {
        self.block_addresses.iter().map(|(id, &(function, _))| (id, function))
    }

    /// The function that holds the block at `address`.
    pub fn block_address_function(&self, address: BlockAddress) -> GlobalId {
        self.block_addresses[address].0
    }

    /// The intrinsic that `call` calls. The verifier has checked its signature.
    pub fn intrinsic(&self, call: &Call<'_>) -> Option<Intrinsic> {
        self[call.direct_callee()?].function()?.intrinsic
    }

    /// Whether `call`, or the function that it calls, has `attribute`.
    pub fn call_has(&self, call: &Call<'_>, attribute: Attribute) -> bool {
        call.attributes.has(attribute)
            || call.direct_callee().is_some_and(|callee| self[callee].attributes.has(attribute))
    }

    /// The attributes of an argument: the call's, with those of the callee's parameter.
    pub fn arg_attributes(&self, call: &Call<'_>, position: usize) -> Attributes {
        let mut attributes = call.arg_attributes[position];
        let callee = call.direct_callee().and_then(|callee| self[callee].function());
        let callee = callee.filter(|callee| callee.signature == call.signature);
        if let Some(declared) = callee.and_then(|callee| callee.param_attributes.get(position)) {
            attributes.include(declared);
            attributes.pointee = attributes.pointee.or(declared.pointee);
        }
        attributes
    }
}

/// How a module flag combines with another module's flag of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlagBehavior {
    Error = 1,
    Warning,
    Require,
    Override,
    Append,
    AppendUnique,
    Max,
    Min,
}

impl FlagBehavior {
    pub fn of(flag: View<'_>) -> Option<Self> {
        use FlagBehavior::*;
        let number = flag.item(0).value()?.as_signed()?;
        let all = [Error, Warning, Require, Override, Append, AppendUnique, Max, Min];
        let stated = all.into_iter().find(|&behavior| behavior as i64 == number)?;
        // Older versions gave these flags behaviours that would clash with today's.
        Some(match (stated, flag.item(1).string().as_deref()) {
            (Error | Max, Some(b"PIC Level")) => Min,
            (Error, Some(b"PIE Level")) => Max,
            _ => stated,
        })
    }
}

impl std::ops::Index<GlobalId> for Module {
    type Output = Global;

    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id]
    }
}

impl std::ops::Index<ComdatId> for Module {
    type Output = Comdat;

    fn index(&self, id: ComdatId) -> &Comdat {
        &self.comdats[id]
    }
}
