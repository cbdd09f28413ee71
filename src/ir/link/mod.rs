//! Joining modules into one.
//!
//! [`Linker::finish`] chooses among the globals of each name ([`symbols`]), finds which of them are
//! needed ([`reach`]), names their types ([`structures`]), and builds the graph of the metadata
//! that they reach ([`loader`], [`flags`]). Bodies stay as text until they are written ([`mod@write`]).

mod flags;
mod loader;
mod names;
mod reach;
mod strip;
mod structures;
mod symbols;
mod write;

use std::collections::BTreeMap;

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexMap;
use loader::Loader;
use reach::Mentions;
use rustc_hash::FxBuildHasher;
use structures::Structures;
use symbols::{Symbol, Symbols};

use super::metadata::{Context, Item, MetadataId, MetadataNode, Progress};
use super::{Body, GlobalId, Module};
use crate::Node;
use crate::diagnostic::{Diagnostic, Message};

/// A module to link, or to import from.
struct Input<'a> {
    module: &'a Module,
    /// The functions to import, with what they mention; `None` if the whole module is linked.
    imports: Option<BTreeMap<GlobalId, Mentions>>,
    /// How far each of the module's metadata nodes is from being in the graph.
    progress: SecondaryMap<MetadataId, Progress>,
}

impl Input<'_> {
    /// Withdraws the temporaries that stand for metadata which turned out not to be needed.
    fn withdraw_promises(&self, context: &mut Context) {
        for progress in self.progress.values() {
            if let Progress::Promised(temporary) = progress {
                context.replace(temporary, Item::Null);
            }
        }
    }
}

/// A global of one of the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Origin {
    input: usize,
    id: GlobalId,
}

/// Collects modules, and functions to import from others. Metadata is made in the thread's heap.
///
/// ```
/// use unknot::diagnostic::Source;
/// use unknot::ir::{Linker, Module};
///
/// let user = Module::parse(Source::new("user.ll", "@p = global ptr @n  @n = external global i8"))?;
/// let owner = Module::parse(Source::new("owner.ll", "@n = global i8 7"))?;
/// let mut linker = Linker::new();
/// linker.add(&user);
/// linker.add(&owner);
/// assert!(linker.finish()?.to_string().contains("@n = global i8 7"));
/// # Ok::<(), unknot::diagnostic::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Linker<'a> {
    inputs: Vec<Input<'a>>,
    context: Context,
    body: Body,
}

impl<'a> Linker<'a> {
    /// A linker with no inputs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a whole module. If it is the only one, even its unused parts are kept.
    pub fn add(&mut self, module: &'a Module) {
        self.inputs.push(Input { module, imports: None, progress: SecondaryMap::new() });
    }

    /// Imports the definition of `function` from `module`, with whatever it needs that no other
    /// module could supply. Temporaries stand for its metadata until [`finish`](Self::finish).
    ///
    /// The result does not depend on the order of imports.
    ///
    /// # Errors
    /// If the module defines no such function, or its body is malformed.
    pub fn import(&mut self, module: &'a Module, function: &str) -> Result<(), Diagnostic> {
        let id = module.global_named(function).filter(|&id| module[id].has_body());
        let name = module.source().name();
        let id = id.ok_or_else(|| {
            Diagnostic::new(None, format!("{name}: no function '{function}' is defined here"))
        })?;
        let mentions = Mentions::of(module, id, &module[id], &mut self.body)?;
        let known = self
            .inputs
            .iter()
            .position(|input| input.imports.is_some() && std::ptr::eq(input.module, module));
        let position = known.unwrap_or_else(|| {
            self.inputs.push(Input {
                module,
                imports: Some(BTreeMap::new()),
                progress: SecondaryMap::new(),
            });
            self.inputs.len() - 1
        });
        let input = &mut self.inputs[position];
        for &node in &mentions.nodes {
            if let progress @ Progress::NotStarted = &mut input.progress[node] {
                *progress = Progress::Promised(self.context.temporary());
            }
        }
        input.imports.get_or_insert_default().insert(id, mentions);
        Ok(())
    }

    /// The context that the metadata is made in.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Links everything, and verifies every body of the modules that were added whole.
    ///
    /// # Errors
    /// If a body is malformed, or if definitions, comdats or module flags clash.
    pub fn finish(self) -> Result<Linked<'a>, Diagnostic> {
        let Self { mut inputs, mut context, mut body } = self;
        // A module that is linked whole already gives all that could be imported from it.
        let whole: Vec<_> = inputs
            .iter()
            .filter(|input| input.imports.is_none())
            .map(|input| input.module)
            .collect();
        let is_redundant = |input: &mut Input<'_>| {
            input.imports.is_some()
                && whole.iter().any(|&module| std::ptr::eq(module, input.module))
        };
        inputs.extract_if(.., is_redundant).for_each(|input| input.withdraw_promises(&mut context));
        inputs.sort_by_key(|input| input.imports.is_some().then(|| input.module.source().name()));
        let mut symbols = Symbols::resolve(&inputs)?;
        let mentions = reach::mark(&mut inputs, &mut symbols, &mut body)?;
        symbols.assign_names();
        let modules: Vec<_> = inputs.iter().map(|input| input.module).collect();
        let structures = Structures::new(&modules, &mentions.structures);

        let mut warnings = flags::target_warnings(&modules);
        let mut loader = Loader::new(inputs, &symbols, &structures, &mut context);
        let roots =
            mentions.nodes.into_iter().map(|(input, nodes)| loader.roots(input, nodes)).collect();
        let mut named = loader.named_metadata();
        let merged = flags::merge(&modules, &mut loader, &mut warnings)?;
        loader.finish();
        if !merged.is_empty() {
            named.insert(flags::NAME.to_owned(), merged);
        }
        Ok(Linked {
            modules,
            whole: whole.len(),
            symbols,
            structures,
            context,
            roots,
            named,
            has_debug_info: true,
            warnings,
        })
    }
}

/// The nodes that one global mentions, by their ids in its module, in order.
#[derive(Default)]
struct Roots(Vec<(MetadataId, Node<MetadataNode>)>);

impl Roots {
    fn get(&self, id: MetadataId) -> Option<&Node<MetadataNode>> {
        self.0.binary_search_by_key(&id, |root| root.0).ok().map(|position| &self.0[position].1)
    }
}

type NamedMetadata = IndexMap<String, Vec<Node<MetadataNode>>, FxBuildHasher>;

/// Linked modules. It holds exactly the metadata that its globals and named metadata reach.
pub struct Linked<'a> {
    modules: Vec<&'a Module>,
    /// How many of the modules, from the first, were added whole.
    whole: usize,
    symbols: Symbols<'a>,
    structures: Structures,
    context: Context,
    /// The metadata of each symbol.
    roots: Vec<Roots>,
    named: NamedMetadata,
    has_debug_info: bool,
    warnings: Vec<Message>,
}

impl Linked<'_> {
    /// Where the modules disagree without that being an error.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The nodes listed under `name`, such as `llvm.dbg.cu`.
    pub fn named_metadata(&self, name: &str) -> &[Node<MetadataNode>] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    /// Deletes the function `name`, and lets go of its metadata. A declaration takes its place,
    /// for any callers. Returns `false`, and does nothing, if there is no such function with a
    /// body, or if an alias or the address of a block needs that body.
    pub fn delete_function(&mut self, name: &str) -> bool {
        let Some(symbol) = self.symbols.removable_function(name) else { return false };
        let Symbol { global, origin, .. } = &mut self.symbols.all[symbol];
        *global.edit() = global.to_declaration(self.modules[origin.input].types());
        self.roots[symbol.index()] = Roots::default();
        true
    }
}

impl Module {
    /// Writes the module as text.
    ///
    /// # Errors
    /// If a body is malformed; nothing is written then. Or if `out` fails.
    pub fn write(&self, out: impl std::io::Write) -> Result<(), Diagnostic> {
        let mut linker = Linker::new();
        linker.add(self);
        linker.finish()?.write(out).map_err(|error| Diagnostic::new(None, error.to_string()))
    }
}
