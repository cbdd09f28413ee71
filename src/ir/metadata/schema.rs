//! The kinds of metadata node, and the fields that each has.

use super::names::Family;
use crate::ir::keyword::keywords;

/// What a field may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldType {
    /// Any metadata, or `null`.
    Any,
    NonNull,
    /// A list in braces with no `!`.
    List,
    Text,
    Bool,
    /// An unsigned number of this many bits, for which 0 says the same as leaving it out.
    Count(u32),
    /// An unsigned number of this many bits.
    Unsigned(u32),
    /// A signed number of 64 bits.
    Signed,
    /// An integer of any size.
    Integer,
    /// An unsigned number or metadata.
    Size,
    /// A signed number or metadata.
    Bound,
    Flags,
    /// A named constant of this family, or a number.
    Named(Family),
}

/// A field of one kind of node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldRule {
    pub field: Field,
    pub ty: FieldType,
    pub required: bool,
}

macro_rules! nodes {
    ($($kind:ident = $name:literal { $($field:ident: $ty:ident $(($arg:tt))? $(= $required:ident)?,)* })*) => {
        keywords! {
            /// What a metadata node is.
            pub enum NodeKind { $($kind = $name),* }
        }

        impl NodeKind {
            /// The fields in the order that they are printed; none if the node is a list.
            pub(crate) fn fields(self) -> &'static [FieldRule] {
                use {Family::*, FieldType::*};
                match self {
                    $(Self::$kind => const {
                        &[$(FieldRule {
                            field: Field::$field,
                            ty: $ty $(($arg))?,
                            required: !stringify!($($required)?).is_empty(),
                        }),*]
                    },)*
                }
            }
        }
    };
}

nodes! {
    Tuple = "{}" {}
    Expression = "DIExpression" {}
    ArgList = "DIArgList" {}
    AssignId = "DIAssignID" {}
    Location = "DILocation" {
        Line: Count(32), Column: Count(16), Scope: NonNull = required, InlinedAt: Any,
        IsImplicitCode: Bool, AtomGroup: Unsigned(64), AtomRank: Count(8),
    }
    GlobalVariableExpression = "DIGlobalVariableExpression" {
        Var: Any = required, Expr: Any = required,
    }
    Generic = "GenericDINode" {
        Tag: Named(Tag) = required, Header: Text, Operands: List,
    }
    Subrange = "DISubrange" {
        Count: Bound, LowerBound: Bound, UpperBound: Bound, Stride: Bound,
    }
    GenericSubrange = "DIGenericSubrange" {
        Count: Bound, LowerBound: Bound, UpperBound: Bound, Stride: Bound,
    }
    SubrangeType = "DISubrangeType" {
        Name: Text, Scope: Any, File: Any, Line: Count(32), Size: Size, Align: Count(32),
        Flags: Flags, BaseType: Any, LowerBound: Bound, UpperBound: Bound, Stride: Bound,
        Bias: Bound,
    }
    Enumerator = "DIEnumerator" {
        Name: Text = required, Value: Integer = required, IsUnsigned: Bool,
    }
    BasicType = "DIBasicType" {
        Tag: Named(Tag), Name: Text, Size: Size, Align: Count(32), DataSize: Count(32),
        Encoding: Named(Encoding), NumExtraInhabitants: Count(32), Flags: Flags,
    }
    FixedPointType = "DIFixedPointType" {
        Tag: Named(Tag), Name: Text, Size: Size, Align: Count(32), Encoding: Named(Encoding),
        Flags: Flags, Kind: Named(FixedPoint), Factor: Signed, Numerator: Integer,
        Denominator: Integer,
    }
    StringType = "DIStringType" {
        Tag: Named(Tag), Name: Text, StringLength: Any, StringLengthExpression: Any,
        StringLocationExpression: Any, Size: Size, Align: Count(32), Encoding: Named(Encoding),
    }
    DerivedType = "DIDerivedType" {
        Tag: Named(Tag) = required, Name: Text, Scope: Any, File: Any, Line: Count(32),
        BaseType: Any = required, Size: Size, Align: Count(32), Offset: Size, Flags: Flags,
        ExtraData: Any, DwarfAddressSpace: Unsigned(32), Annotations: Any, PtrAuthKey: Count(8),
        PtrAuthIsAddressDiscriminated: Bool, PtrAuthExtraDiscriminator: Count(16),
        PtrAuthIsaPointer: Bool, PtrAuthAuthenticatesNullValues: Bool,
    }
    CompositeType = "DICompositeType" {
        Tag: Named(Tag) = required, Name: Text, Scope: Any, File: Any, Line: Count(32),
        BaseType: Any, Size: Size, Align: Count(32), Offset: Size, NumExtraInhabitants: Count(32),
        Flags: Flags, Elements: Any, RuntimeLang: Named(Language), VtableHolder: Any,
        TemplateParams: Any, Identifier: Text, Discriminator: Any, DataLocation: Any,
        Associated: Any, Allocated: Any, Rank: Bound, Annotations: Any, Specification: Any,
        EnumKind: Named(EnumKind), BitStride: Any,
    }
    SubroutineType = "DISubroutineType" {
        Flags: Flags, Cc: Named(Convention), Types: Any = required,
    }
    File = "DIFile" {
        Filename: Text = required, Directory: Text = required, ChecksumKind: Named(Checksum),
        Checksum: Text, Source: Text,
    }
    CompileUnit = "DICompileUnit" {
        Language: Named(Language), SourceLanguageName: Named(LanguageName),
        SourceLanguageVersion: Unsigned(32), File: NonNull = required, Producer: Text,
        IsOptimized: Bool, Flags: Text, RuntimeVersion: Unsigned(32), SplitDebugFilename: Text,
        EmissionKind: Named(Emission), Enums: Any, RetainedTypes: Any, Globals: Any, Imports: Any,
        Macros: Any, DwoId: Unsigned(64), SplitDebugInlining: Bool, DebugInfoForProfiling: Bool,
        NameTableKind: Named(NameTable), RangesBaseAddress: Bool, Sysroot: Text, Sdk: Text,
    }
    Subprogram = "DISubprogram" {
        Name: Text, LinkageName: Text, Scope: Any, File: Any, Line: Count(32), Type: Any,
        IsLocal: Bool, IsDefinition: Bool, ScopeLine: Count(32), ContainingType: Any,
        Virtuality: Named(Virtuality), VirtualIndex: Unsigned(32), ThisAdjustment: Signed,
        Flags: Flags, SpFlags: Flags, IsOptimized: Bool, Unit: Any, TemplateParams: Any,
        Declaration: Any, RetainedNodes: Any, ThrownTypes: Any, Annotations: Any,
        TargetFuncName: Text, KeyInstructions: Bool,
    }
    LexicalBlock = "DILexicalBlock" {
        Scope: NonNull = required, File: Any, Line: Count(32), Column: Count(16),
    }
    LexicalBlockFile = "DILexicalBlockFile" {
        Scope: NonNull = required, File: Any, Discriminator: Unsigned(32) = required,
    }
    CommonBlock = "DICommonBlock" {
        Scope: Any = required, Declaration: Any, Name: Text, File: Any, Line: Count(32),
    }
    Namespace = "DINamespace" {
        Name: Text, Scope: Any = required, ExportSymbols: Bool,
    }
    Macro = "DIMacro" {
        Type: Named(MacroType) = required, Line: Count(32), Name: Text = required, Value: Text,
    }
    MacroFile = "DIMacroFile" {
        Type: Named(MacroType), Line: Count(32), File: Any = required, Nodes: Any,
    }
    Module = "DIModule" {
        Scope: Any = required, Name: Text = required, ConfigMacros: Text, IncludePath: Text,
        Apinotes: Text, File: Any, Line: Count(32), IsDecl: Bool,
    }
    TemplateTypeParameter = "DITemplateTypeParameter" {
        Name: Text, Type: Any = required, Defaulted: Bool,
    }
    TemplateValueParameter = "DITemplateValueParameter" {
        Tag: Named(Tag), Name: Text, Type: Any, Defaulted: Bool, Value: Any = required,
    }
    GlobalVariable = "DIGlobalVariable" {
        Name: Text, LinkageName: Text, Scope: Any, File: Any, Line: Count(32), Type: Any,
        IsLocal: Bool, IsDefinition: Bool, Declaration: Any, TemplateParams: Any, Align: Count(32),
        Annotations: Any,
    }
    LocalVariable = "DILocalVariable" {
        Name: Text, Arg: Count(16), Scope: NonNull = required, File: Any, Line: Count(32),
        Type: Any, Flags: Flags, Align: Count(32), Annotations: Any,
    }
    Label = "DILabel" {
        Scope: NonNull = required, Name: Text = required, File: Any = required,
        Line: Count(32) = required, Column: Count(16), IsArtificial: Bool,
        CoroSuspendIdx: Unsigned(64),
    }
    ObjCProperty = "DIObjCProperty" {
        Name: Text, File: Any, Line: Count(32), Setter: Text, Getter: Text,
        Attributes: Unsigned(32), Type: Any,
    }
    ImportedEntity = "DIImportedEntity" {
        Tag: Named(Tag) = required, Name: Text, Scope: Any = required, Entity: Any, File: Any,
        Line: Count(32), Elements: Any,
    }
}

keywords! {
    /// A field of a debug node.
    pub enum Field {
        Align = "align", Allocated = "allocated", Annotations = "annotations",
        Apinotes = "apinotes", Arg = "arg", Associated = "associated", AtomGroup = "atomGroup",
        AtomRank = "atomRank", Attributes = "attributes", BaseType = "baseType", Bias = "bias",
        BitStride = "bitStride", Cc = "cc", Checksum = "checksum", ChecksumKind = "checksumkind",
        Column = "column", ConfigMacros = "configMacros", ContainingType = "containingType",
        CoroSuspendIdx = "coroSuspendIdx", Count = "count", DataLocation = "dataLocation",
        DataSize = "dataSize", DebugInfoForProfiling = "debugInfoForProfiling",
        Declaration = "declaration", Defaulted = "defaulted", Denominator = "denominator",
        Directory = "directory", Discriminator = "discriminator",
        DwarfAddressSpace = "dwarfAddressSpace", DwoId = "dwoId", Elements = "elements",
        EmissionKind = "emissionKind", Encoding = "encoding", Entity = "entity",
        EnumKind = "enumKind", Enums = "enums", ExportSymbols = "exportSymbols", Expr = "expr",
        ExtraData = "extraData", Factor = "factor", File = "file", Filename = "filename",
        Flags = "flags", Getter = "getter", Globals = "globals", Header = "header",
        Identifier = "identifier", Imports = "imports", IncludePath = "includePath",
        InlinedAt = "inlinedAt", IsArtificial = "isArtificial", IsDecl = "isDecl",
        IsDefinition = "isDefinition", IsImplicitCode = "isImplicitCode", IsLocal = "isLocal",
        IsOptimized = "isOptimized", IsUnsigned = "isUnsigned", KeyInstructions = "keyInstructions",
        Kind = "kind", Language = "language", Line = "line", LinkageName = "linkageName",
        LowerBound = "lowerBound", Macros = "macros", Name = "name",
        NameTableKind = "nameTableKind", Nodes = "nodes",
        NumExtraInhabitants = "num_extra_inhabitants", Numerator = "numerator", Offset = "offset",
        Operands = "operands", Producer = "producer",
        PtrAuthAuthenticatesNullValues = "ptrAuthAuthenticatesNullValues",
        PtrAuthExtraDiscriminator = "ptrAuthExtraDiscriminator",
        PtrAuthIsAddressDiscriminated = "ptrAuthIsAddressDiscriminated",
        PtrAuthIsaPointer = "ptrAuthIsaPointer", PtrAuthKey = "ptrAuthKey",
        RangesBaseAddress = "rangesBaseAddress", Rank = "rank", RetainedNodes = "retainedNodes",
        RetainedTypes = "retainedTypes", RuntimeLang = "runtimeLang",
        RuntimeVersion = "runtimeVersion", Scope = "scope", ScopeLine = "scopeLine", Sdk = "sdk",
        Setter = "setter", Size = "size", Source = "source",
        SourceLanguageName = "sourceLanguageName", SourceLanguageVersion = "sourceLanguageVersion",
        Specification = "specification", SpFlags = "spFlags",
        SplitDebugFilename = "splitDebugFilename", SplitDebugInlining = "splitDebugInlining",
        Stride = "stride", StringLength = "stringLength",
        StringLengthExpression = "stringLengthExpression",
        StringLocationExpression = "stringLocationExpression", Sysroot = "sysroot", Tag = "tag",
        TargetFuncName = "targetFuncName", TemplateParams = "templateParams",
        ThisAdjustment = "thisAdjustment", ThrownTypes = "thrownTypes", Type = "type",
        Types = "types", Unit = "unit", UpperBound = "upperBound", Value = "value", Var = "var",
        VirtualIndex = "virtualIndex", Virtuality = "virtuality", VtableHolder = "vtableHolder",
    }
}
