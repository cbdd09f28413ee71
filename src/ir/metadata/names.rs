//! The named constants that debug nodes hold.

use std::fmt;
use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Field;
use crate::ir::Keyword;
use crate::ir::keyword::keywords;

/// The constants that one field can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Tag,
    Encoding,
    Language,
    LanguageName,
    Convention,
    Virtuality,
    MacroType,
    Operation,
    EnumKind,
    Emission,
    NameTable,
    Checksum,
    FixedPoint,
}

impl Family {
    /// The largest number that may stand in for a name.
    pub fn largest(self) -> u32 {
        match self {
            Self::Tag | Self::Language | Self::LanguageName => 0xffff,
            Self::Encoding | Self::Convention | Self::MacroType | Self::Operation => 0xff,
            Self::Emission | Self::NameTable | Self::Checksum => 3,
            Self::Virtuality | Self::FixedPoint => 2,
            Self::EnumKind => 1,
        }
    }
}

/// Runs of consecutive constants that LLVM adds to DWARF's: a first value, a prefix, and names.
#[rustfmt::skip]
const EXTENSIONS: &[(Family, u16, &str, &[&str])] = &[
    (Family::Tag, 0x4300, "DW_TAG_LLVM_", &["ptrauth_type"]),
    (Family::Tag, 0x6000, "DW_TAG_LLVM_", &["annotation"]),
    (Family::Operation, 0x1000, "DW_OP_LLVM_", &[
        "fragment", "convert", "tag_offset", "entry_value", "implicit_pointer", "arg",
        "extract_bits_sext", "extract_bits_zext",
    ]),
    (Family::Convention, 0xb0, "DW_CC_BORLAND_", &[
        "safecall", "stdcall", "pascal", "msfastcall", "msreturn", "thiscall", "fastcall",
    ]),
    (Family::Convention, 0xc0, "DW_CC_LLVM_", &[
        "vectorcall", "Win64", "X86_64SysV", "AAPCS", "AAPCS_VFP", "IntelOclBicc", "SpirFunction",
        "DeviceKernel", "Swift", "PreserveMost", "PreserveAll", "X86RegCall", "M68kRTD",
        "PreserveNone", "RISCVVectorCall", "SwiftTail", "RISCVVLSCall",
    ]),
    (Family::EnumKind, 0, "DW_APPLE_ENUM_KIND_", &["Closed", "Open"]),
    (Family::Emission, 0, "", &["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"]),
    (Family::NameTable, 0, "", &["Default", "GNU", "None", "Apple"]),
    (Family::Checksum, 1, "CSK_", &["MD5", "SHA1", "SHA256"]),
    (Family::FixedPoint, 0, "", &["Binary", "Decimal", "Rational"]),
];

type Names = IndexMap<String, (Family, u16), FxBuildHasher>;

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::default();
    let mut add = |family, values: std::ops::Range<u16>, name: fn(u16) -> Option<&'static str>| {
        names.extend(values.filter_map(|value| Some((name(value)?.to_owned(), (family, value)))));
    };
    // Vendors' constants lie in a few short ranges.
    for tags in [0..0x100, 0x4080..0x4300] {
        add(Family::Tag, tags, |value| gimli::DwTag(value).static_string());
    }
    for languages in [0..0x100, 0x8001..0x8002, 0x8e57..0x8e58, 0xb000..0xb001] {
        add(Family::Language, languages, |value| gimli::DwLang(value).static_string());
    }
    add(Family::LanguageName, 0..0x100, |value| gimli::DwLname(value).static_string());
    add(Family::Encoding, 0..0x80, |value| gimli::DwAte(value as u8).static_string());
    add(Family::Convention, 0..0x40, |value| gimli::DwCc(value as u8).static_string());
    add(Family::Virtuality, 0..3, |value| gimli::DwVirtuality(value as u8).static_string());
    add(Family::MacroType, 0..0x100, |value| gimli::DwMacinfo(value as u8).static_string());
    add(Family::Operation, 0..0x100, |value| gimli::DwOp(value as u8).static_string());
    for &(family, first, prefix, run) in EXTENSIONS {
        names.extend(
            run.iter().zip(first..).map(|(name, value)| ([prefix, name].concat(), (family, value))),
        );
    }
    names
});

/// A named constant, such as `DW_TAG_member`, `DW_OP_deref` or `FullDebug`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DwarfName(u16);

impl DwarfName {
    /// The constant spelled `name`.
    pub fn new(name: &str) -> Option<Self> {
        NAMES.get_index_of(name).map(|position| Self(position as u16))
    }

    /// How the constant is spelled.
    pub fn name(self) -> &'static str {
        NAMES.get_index(self.0.into()).map_or("", |(name, _)| name)
    }

    /// The number that the constant stands for.
    pub fn value(self) -> u16 {
        NAMES[usize::from(self.0)].1
    }

    pub(super) fn position(self) -> u16 {
        self.0
    }

    pub(crate) fn family(self) -> Family {
        NAMES[usize::from(self.0)].0
    }
}

impl fmt::Debug for DwarfName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! debug_flags {
    ($($flag:ident = $name:literal: $bits:expr,)*) => {
        keywords! {
            /// A flag in a debug node's `flags` or `spFlags`.
            pub enum DebugFlag { $($flag = $name),* }
        }

        impl DebugFlag {
            /// The bits that the flag sets.
            pub fn bits(self) -> u32 {
                const BITS: &[u32] = &[$($bits),*];
                BITS[self as usize]
            }
        }
    };
}

debug_flags! {
    Zero = "DIFlagZero": 0,
    Private = "DIFlagPrivate": 1,
    Protected = "DIFlagProtected": 2,
    Public = "DIFlagPublic": 3,
    FwdDecl = "DIFlagFwdDecl": 1 << 2,
    AppleBlock = "DIFlagAppleBlock": 1 << 3,
    ReservedBit4 = "DIFlagReservedBit4": 1 << 4,
    Virtual = "DIFlagVirtual": 1 << 5,
    Artificial = "DIFlagArtificial": 1 << 6,
    Explicit = "DIFlagExplicit": 1 << 7,
    Prototyped = "DIFlagPrototyped": 1 << 8,
    ObjcClassComplete = "DIFlagObjcClassComplete": 1 << 9,
    ObjectPointer = "DIFlagObjectPointer": 1 << 10,
    Vector = "DIFlagVector": 1 << 11,
    StaticMember = "DIFlagStaticMember": 1 << 12,
    LValueReference = "DIFlagLValueReference": 1 << 13,
    RValueReference = "DIFlagRValueReference": 1 << 14,
    ExportSymbols = "DIFlagExportSymbols": 1 << 15,
    SingleInheritance = "DIFlagSingleInheritance": 1 << 16,
    MultipleInheritance = "DIFlagMultipleInheritance": 1 << 17,
    VirtualInheritance = "DIFlagVirtualInheritance": 0x30000,
    IntroducedVirtual = "DIFlagIntroducedVirtual": 1 << 18,
    BitField = "DIFlagBitField": 1 << 19,
    NoReturn = "DIFlagNoReturn": 1 << 20,
    TypePassByValue = "DIFlagTypePassByValue": 1 << 22,
    TypePassByReference = "DIFlagTypePassByReference": 1 << 23,
    EnumClass = "DIFlagEnumClass": 1 << 24,
    Thunk = "DIFlagThunk": 1 << 25,
    NonTrivial = "DIFlagNonTrivial": 1 << 26,
    BigEndian = "DIFlagBigEndian": 1 << 27,
    LittleEndian = "DIFlagLittleEndian": 1 << 28,
    AllCallsDescribed = "DIFlagAllCallsDescribed": 1 << 29,
    NameIsSimplified = "DIFlagNameIsSimplified": 1 << 30,
    IndirectVirtualBase = "DIFlagIndirectVirtualBase": 0x24,
    SubprogramZero = "DISPFlagZero": 0,
    SubprogramVirtual = "DISPFlagVirtual": 1,
    PureVirtual = "DISPFlagPureVirtual": 2,
    LocalToUnit = "DISPFlagLocalToUnit": 1 << 2,
    Definition = "DISPFlagDefinition": 1 << 3,
    Optimized = "DISPFlagOptimized": 1 << 4,
    Pure = "DISPFlagPure": 1 << 5,
    Elemental = "DISPFlagElemental": 1 << 6,
    Recursive = "DISPFlagRecursive": 1 << 7,
    MainSubprogram = "DISPFlagMainSubprogram": 1 << 8,
    Deleted = "DISPFlagDeleted": 1 << 9,
    ObjCDirect = "DISPFlagObjCDirect": 1 << 11,
}

impl DebugFlag {
    /// The field that holds this flag.
    pub fn field(self) -> Field {
        if self >= Self::SubprogramZero { Field::SpFlags } else { Field::Flags }
    }

    /// Splits the bits of `field` into named flags, and whatever bits have no name.
    pub(crate) fn split(field: Field, mut bits: u32) -> (smallvec::SmallVec<Self, 8>, u32) {
        // Flags of several bits follow their parts, so they are tried first from the back.
        let mut flags = smallvec::SmallVec::new();
        for &flag in Self::ALL.iter().rev().filter(|flag| flag.field() == field) {
            if flag.bits() != 0 && bits & flag.bits() == flag.bits() {
                bits &= !flag.bits();
                flags.insert(0, flag);
            }
        }
        (flags, bits)
    }
}
