//! Global variables, functions, aliases and comdats.

use cranelift_entity::entity_impl;

use super::keyword::keywords;
use super::lexer::Token;
use super::metadata::Attachment;
use super::{
    Align, Attributes, Body, CallingConvention, Intrinsic, KeywordSet, Operand, SignatureId, Span,
    Type, Types,
};

/// Names a [`Global`] of a module. Ids are dense, in order of first mention.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

/// Names a [`Comdat`] of a module.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ComdatId(u32);
entity_impl!(ComdatId, "comdat");

/// Names a block whose address is taken anywhere in the module. Ids are dense.
///
/// [`Body::addressed_blocks`] says which block it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockAddress(u32);
entity_impl!(BlockAddress, "blockaddress");

/// Anything named with `@`.
#[derive(Clone, Debug)]
pub struct Global {
    /// The name, without `@` or escapes. A leading `\x01` is kept.
    pub name: String,
    /// Whether the name is only a number, as in `@0`, which is no symbol's name.
    pub numbered: bool,
    /// What it is.
    pub kind: GlobalKind,
    /// The type of what lies at its address.
    pub value_type: Type,
    /// How it combines with others of its name.
    pub linkage: Linkage,
    /// Who can see it.
    pub visibility: Visibility,
    /// `dllimport` or `dllexport`.
    pub dll_storage: Option<DllStorage>,
    /// Whether it is known to lie in this linkage unit: said, or implied by the above.
    pub dso_local: bool,
    /// Where its address does not matter.
    pub unnamed_addr: Option<UnnamedAddr>,
    /// The access model, if each thread has its own.
    pub thread_local: Option<TlsModel>,
    /// The address space that it lies in.
    pub address_space: u32,
    /// The section that it asks for.
    pub section: Option<String>,
    /// The comdat that it belongs to.
    pub comdat: Option<ComdatId>,
    /// The alignment that it asks for.
    pub align: Option<Align>,
    /// The attributes of the function or variable as a whole.
    pub attributes: Attributes,
    /// Its metadata, such as `!dbg`.
    pub attachments: Vec<Attachment>,
    /// Where its name stands in its declaration or definition.
    pub offset: usize,
}

impl Global {
    /// An external, visible global with no other properties.
    pub fn new(name: impl Into<String>, value_type: Type, kind: GlobalKind) -> Self {
        Self {
            name: name.into(),
            numbered: false,
            kind,
            value_type,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: None,
            dso_local: false,
            unnamed_addr: None,
            thread_local: None,
            address_space: 0,
            section: None,
            comdat: None,
            align: None,
            attributes: Attributes::default(),
            attachments: Vec::new(),
            offset: 0,
        }
    }

    /// The function, if this is one.
    pub fn function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The variable, if this is one.
    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether this is a function with a body.
    pub fn has_body(&self) -> bool {
        self.function().is_some_and(|function| function.body.is_some())
    }

    /// What another module would declare to refer to this.
    pub(super) fn to_declaration(&self, types: &Types) -> Self {
        let kind = match (&self.kind, self.value_type) {
            (GlobalKind::Function(function), _) => GlobalKind::Function(Function {
                body: None,
                param_attributes: function.param_attributes.clone(),
                ..*function
            }),
            (GlobalKind::Variable(variable), _) => {
                GlobalKind::Variable(Variable { initializer: None, ..*variable })
            }
            (_, Type::Function(signature)) => GlobalKind::Function(Function::new(types, signature)),
            _ => GlobalKind::Variable(Variable::default()),
        };
        let (name, section) = (self.name.clone(), self.section.clone());
        Self {
            name,
            kind,
            section,
            linkage: Linkage::External,
            comdat: None,
            attachments: Vec::new(),
            ..*self
        }
    }

    /// Whether its linkage or visibility alone puts it in this linkage unit.
    pub(super) fn is_implicitly_local(&self) -> bool {
        self.linkage.is_local()
            || self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak
    }

    /// Whether it has no initialiser or body. An `available_externally` global has one.
    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => function.body.is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }
}

/// What a [`Global`] is.
#[derive(Clone, Debug)]
pub enum GlobalKind {
    /// A variable.
    Variable(Variable),
    /// A function.
    Function(Function),
    /// Another name for this constant address.
    Alias(Operand),
    /// A function chosen at load time by this resolver.
    IFunc(Operand),
}

/// What only variables have.
#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// The first value, unless this is a declaration.
    pub initializer: Option<Operand>,
    /// Whether it is never written.
    pub constant: bool,
    /// `externally_initialized`
    pub externally_initialized: bool,
    /// `code_model`
    pub code_model: Option<CodeModel>,
    /// What it tells sanitizers.
    pub sanitizer: KeywordSet<SanitizerFlag, 1>,
}

/// What only functions have.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its type.
    pub signature: SignatureId,
    /// How it is called.
    pub convention: CallingConvention,
    /// The attributes of the result.
    pub result_attributes: Attributes,
    /// The attributes of each fixed parameter.
    pub param_attributes: Vec<Attributes>,
    /// Which intrinsic it is, if its name begins with `llvm.`.
    pub intrinsic: Option<Intrinsic>,
    pub(super) body: Option<BodySource>,
}

impl Function {
    /// A declaration with the C calling convention and no attributes.
    pub fn new(types: &Types, signature: SignatureId) -> Self {
        Self {
            signature,
            convention: CallingConvention::C,
            result_attributes: Attributes::default(),
            param_attributes: vec![Attributes::default(); types.signature(signature).params.len()],
            intrinsic: None,
            body: None,
        }
    }

    /// How many bytes of text the body takes: a measure of the work of compiling it.
    pub fn text_len(&self) -> usize {
        match &self.body {
            Some(BodySource::Text { blocks, .. }) => blocks.range().len(),
            _ => 0,
        }
    }
}

/// Where a function's body comes from.
#[derive(Clone, Debug)]
pub(super) enum BodySource {
    /// Text not yet read: each parameter's name, and everything from `{` to `}`.
    Text { params: Box<[Option<Token>]>, blocks: Span },
    /// The work of a builder.
    Built(Box<Body>),
}

/// A group of sections that the linker keeps or drops together.
#[derive(Clone, Debug)]
pub struct Comdat {
    /// The name, without `$`.
    pub name: String,
    /// How one is chosen among those of the same name.
    pub selection: ComdatSelection,
    /// Where it is defined.
    pub offset: usize,
}

keywords! {
    /// How a global combines with others of its name.
    pub enum Linkage {
        External = "external", ExternWeak = "extern_weak",
        AvailableExternally = "available_externally",
        LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr", Weak = "weak", WeakOdr = "weak_odr",
        Common = "common", Appending = "appending", Internal = "internal", Private = "private",
    }
}

impl Linkage {
    /// Whether other modules cannot name the global.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    /// Whether the definition may be left out when nothing in its module refers to it.
    pub fn is_discardable(self) -> bool {
        self.is_local()
            || matches!(self, Self::LinkOnce | Self::LinkOnceOdr | Self::AvailableExternally)
    }

    /// Whether another module's definition may stand in for this one.
    pub fn is_weak(self) -> bool {
        use Linkage::*;
        matches!(self, ExternWeak | LinkOnce | LinkOnceOdr | Weak | WeakOdr | Common)
    }
}

keywords! {
    /// Who outside the linkage unit can see or replace a global, from most to least open.
    pub enum Visibility { Default = "default", Protected = "protected", Hidden = "hidden" }
}

keywords! {
    /// Which way a global crosses the boundary of a DLL.
    pub enum DllStorage { Import = "dllimport", Export = "dllexport" }
}

keywords! {
    /// Whether a global's address is insignificant within the module, or everywhere.
    pub enum UnnamedAddr { Local = "local_unnamed_addr", Global = "unnamed_addr" }
}

keywords! {
    /// How a thread-local variable is reached. Plain `thread_local` is the general model.
    pub enum TlsModel {
        GeneralDynamic = "generaldynamic", LocalDynamic = "localdynamic",
        InitialExec = "initialexec", LocalExec = "localexec",
    }
}

keywords! {
    /// How far from the code a variable may lie.
    pub enum CodeModel {
        Tiny = "tiny", Small = "small", Kernel = "kernel", Medium = "medium", Large = "large",
    }
}

keywords! {
    /// What a variable tells sanitizers.
    pub enum SanitizerFlag {
        NoAddress = "no_sanitize_address", NoHwAddress = "no_sanitize_hwaddress",
        MemTag = "sanitize_memtag", DynamicInit = "sanitize_address_dyninit",
    }
}

keywords! {
    /// How the linker chooses among comdats of one name.
    pub enum ComdatSelection {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest",
        NoDeduplicate = "nodeduplicate", SameSize = "samesize",
    }
}
