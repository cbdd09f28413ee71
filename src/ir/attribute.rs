//! Attributes of functions, parameters, results and calls.

use super::keyword::keywords;
use super::{Align, KeywordSet, Span, Type};

keywords! {
    /// An attribute that is spelled as a keyword. The variants are sorted by where they may stand.
    pub enum Attribute {
        // On a parameter or a result.
        Dereferenceable = "dereferenceable", DereferenceableOrNull = "dereferenceable_or_null",
        InReg = "inreg", NoAlias = "noalias", NoExt = "noext", NoFpClass = "nofpclass",
        NonNull = "nonnull", NoUndef = "noundef", Range = "range",
        SignExt = "signext", ZeroExt = "zeroext",
        // On a parameter.
        AllocAlign = "allocalign", AllocPtr = "allocptr", ByRef = "byref", ByVal = "byval",
        Captures = "captures", DeadOnReturn = "dead_on_return", DeadOnUnwind = "dead_on_unwind",
        ElementType = "elementtype", ImmArg = "immarg", InAlloca = "inalloca",
        Initializes = "initializes", Nest = "nest", NoCapture = "nocapture", Returned = "returned",
        StructRet = "sret", SwiftAsync = "swiftasync", SwiftError = "swifterror",
        SwiftSelf = "swiftself", Writable = "writable",
        // On a parameter or a function.
        AlignStack = "alignstack", NoFree = "nofree", Preallocated = "preallocated",
        ReadNone = "readnone", ReadOnly = "readonly", WriteOnly = "writeonly",
        // On a function.
        AllocKind = "allockind", AllocSize = "allocsize", AlwaysInline = "alwaysinline",
        ArgMemOnly = "argmemonly", Builtin = "builtin", Cold = "cold", Convergent = "convergent",
        CoroElideSafe = "coro_elide_safe",
        CoroOnlyDestroyWhenComplete = "coro_only_destroy_when_complete",
        DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation",
        FnRetThunkExtern = "fn_ret_thunk_extern", Hot = "hot",
        HybridPatchable = "hybrid_patchable", InaccessibleMemOnly = "inaccessiblememonly",
        InaccessibleMemOrArgMemOnly = "inaccessiblemem_or_argmemonly", InlineHint = "inlinehint",
        JumpTable = "jumptable", Memory = "memory", MinSize = "minsize",
        MustProgress = "mustprogress", Naked = "naked", NoBuiltin = "nobuiltin",
        NoCallback = "nocallback", NoCfCheck = "nocf_check",
        NoCreateUndefOrPoison = "nocreateundeforpoison", NoDivergenceSource = "nodivergencesource",
        NoDuplicate = "noduplicate", NoImplicitFloat = "noimplicitfloat", NoInline = "noinline",
        NoMerge = "nomerge", NonLazyBind = "nonlazybind", NoProfile = "noprofile",
        NoRecurse = "norecurse", NoRedZone = "noredzone", NoReturn = "noreturn",
        NoSanitizeBounds = "nosanitize_bounds", NoSanitizeCoverage = "nosanitize_coverage",
        NoSync = "nosync", NoUnwind = "nounwind", NullPointerIsValid = "null_pointer_is_valid",
        OptDebug = "optdebug", OptForFuzzing = "optforfuzzing", OptNone = "optnone",
        OptSize = "optsize", PresplitCoroutine = "presplitcoroutine",
        ReturnsTwice = "returns_twice", SafeStack = "safestack",
        SanitizeAddress = "sanitize_address", SanitizeAllocToken = "sanitize_alloc_token",
        SanitizeHwAddress = "sanitize_hwaddress", SanitizeMemory = "sanitize_memory",
        SanitizeMemTag = "sanitize_memtag",
        SanitizeNumericalStability = "sanitize_numerical_stability",
        SanitizeRealtime = "sanitize_realtime",
        SanitizeRealtimeBlocking = "sanitize_realtime_blocking",
        SanitizeThread = "sanitize_thread", SanitizeType = "sanitize_type",
        ShadowCallStack = "shadowcallstack", SkipProfile = "skipprofile",
        Speculatable = "speculatable", SpeculativeLoadHardening = "speculative_load_hardening",
        Ssp = "ssp", SspReq = "sspreq", SspStrong = "sspstrong", StrictFp = "strictfp",
        UwTable = "uwtable", VScaleRange = "vscale_range", WillReturn = "willreturn",
    }
}

/// Where attributes stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AttributePlace {
    Result,
    Param,
    /// A function, a call or a variable as a whole.
    Function,
}

impl std::fmt::Display for AttributePlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["results", "parameters", "functions"][*self as usize])
    }
}

impl Attribute {
    pub(super) fn can_stand_on(self, place: AttributePlace) -> bool {
        match place {
            AttributePlace::Result => self <= Self::ZeroExt,
            AttributePlace::Param => self <= Self::WriteOnly,
            AttributePlace::Function => self >= Self::AlignStack,
        }
    }

    /// Whether the attribute has an argument that is kept only as text.
    pub(super) fn has_text(self) -> bool {
        use Attribute::*;
        matches!(
            self,
            Dereferenceable
                | DereferenceableOrNull
                | Captures
                | Initializes
                | NoFpClass
                | Memory
                | AllocKind
                | AllocSize
                | VScaleRange
        )
    }

    /// Whether the attribute names a type, which is kept as [`Attributes::pointee`].
    pub fn has_type(self) -> bool {
        use Attribute::*;
        matches!(self, ByVal | StructRet | ByRef | ElementType | InAlloca | Preallocated)
    }
}

/// The attributes at one place. Those of the groups (`#0`) that it names are included.
///
/// Read string attributes with [`Module::string_attribute`](super::Module::string_attribute).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// The keyword attributes that are present.
    pub kinds: KeywordSet<Attribute, 4>,
    /// `align`
    pub align: Option<Align>,
    /// The value of `alignstack`.
    pub stack_align: Option<Align>,
    /// The type in `byval`, `sret`, `byref`, `elementtype`, `inalloca` or `preallocated`.
    pub pointee: Option<Type>,
    /// The width of the integers in `range`.
    pub(super) range_bits: u32,
    /// The positions of the parameters in `allocsize`, or 255 for any beyond that.
    pub(super) size_params: [Option<u8>; 2],
    /// The text, which alone holds strings and the arguments that never affect code.
    pub(super) spelling: Span,
}

impl Attributes {
    /// Whether `attribute` is present.
    pub fn has(&self, attribute: Attribute) -> bool {
        self.kinds.contains(attribute)
    }

    /// Adds the attributes of a group.
    pub(super) fn include(&mut self, group: &Self) {
        self.kinds = self.kinds.union(group.kinds);
        self.size_params = self.size_params.max(group.size_params);
        self.align = self.align.or(group.align);
        self.stack_align = self.stack_align.or(group.stack_align);
    }
}

impl FromIterator<Attribute> for Attributes {
    fn from_iter<I: IntoIterator<Item = Attribute>>(kinds: I) -> Self {
        Self { kinds: kinds.into_iter().collect(), ..Self::default() }
    }
}
