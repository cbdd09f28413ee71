//! What can head a matched tree: `SDNode`s, intrinsics and complex patterns.

use rustc_hash::FxHashMap;

use super::Target;
use crate::pattern::table::Effects;
use crate::pattern::tree::Tree;
use crate::pattern::types::{Relation, Types};
use crate::pattern::{Result, optional};
use crate::tablegen::{Record, RecordId, Records};

/// An `SDNode`, or an intrinsic, which is one with its number as a first operand.
pub(in crate::pattern) struct Operator<'r> {
    /// The `SDNode`.
    pub node: Record<'r>,
    pub opcode: &'r str,
    pub intrinsic: Option<i64>,
    pub is_bitconvert: bool,
    pub results: usize,
    /// `None` if it takes any number.
    pub operands: Option<usize>,
    pub constraints: Vec<Constraint>,
    pub properties: Properties,
}

impl Operator<'_> {
    /// Whether the constraints leave a result or operand no choice but `types`, given those that
    /// are numbered before it.
    pub fn implies(&self, number: usize, types: Types) -> bool {
        self.constraints.iter().any(|&Constraint { subject, kind }| match kind {
            ConstraintKind::Fixed(Relation::Among, fixed) => {
                subject == number && fixed == types && !types.is_modal()
            }
            ConstraintKind::SameAs(other) => subject.max(other) == number && subject != other,
            _ => false,
        })
    }

    /// [`implies`](Self::implies), for the operand at `position`.
    pub fn implies_operand(&self, position: usize, operand: &Tree) -> bool {
        position == 0 && self.intrinsic.is_some()
            || operand.first_types().is_some_and(|it| self.implies(self.results + position, it))
    }
}

/// A requirement on a result or operand. Results are numbered first.
#[derive(Clone, Copy)]
pub(in crate::pattern) struct Constraint {
    pub subject: usize,
    pub kind: ConstraintKind,
}

#[derive(Clone, Copy)]
pub(in crate::pattern) enum ConstraintKind {
    /// The subject is related to fixed types.
    Fixed(Relation, Types),
    /// The subject is related to another result or operand.
    Between(Relation, usize),
    SameAs(usize),
    /// The subject is a vector with lanes of these types.
    HasLanes(Types),
    /// The subject is the name of a type, which is narrower than another result or operand.
    NamesNarrower(usize),
}

#[derive(Clone, Copy, Default)]
pub(in crate::pattern) struct Properties {
    pub is_commutative: bool,
    pub is_associative: bool,
    pub has_chain: bool,
    pub takes_glue: bool,
    pub effects: Effects,
}

impl Properties {
    fn of(def: Record<'_>) -> Result<Self> {
        let mut properties = Self::default();
        for property in def.defs("Properties")? {
            match property.name() {
                "SDNPCommutative" => properties.is_commutative = true,
                "SDNPAssociative" => properties.is_associative = true,
                "SDNPHasChain" => properties.has_chain = true,
                "SDNPInGlue" | "SDNPOptInGlue" => properties.takes_glue = true,
                "SDNPMayLoad" => properties.effects.may_load = true,
                "SDNPMayStore" => properties.effects.may_store = true,
                "SDNPSideEffect" => properties.effects.has_side_effects = true,
                _ => {}
            }
        }
        Ok(properties)
    }
}

/// A `ComplexPattern`.
pub(in crate::pattern) struct Complex<'r> {
    pub types: Types,
    /// Whether its type is `untyped`, which says nothing when it is written with operands.
    pub is_untyped: bool,
    pub outputs: usize,
    pub complexity: i64,
    pub roots: Vec<Record<'r>>,
    pub properties: Properties,
}

impl<'r> Target<'r> {
    pub(super) fn read_node(&self, def: Record<'r>) -> Result<Operator<'r>> {
        let profile = def.def("TypeProfile")?;
        let constraints = profile.defs("Constraints")?.into_iter();
        Ok(Operator {
            node: def,
            opcode: def.string("Opcode")?,
            intrinsic: None,
            is_bitconvert: def.name() == "bitconvert",
            results: profile.get::<u8>("NumResults")?.into(),
            operands: profile.int("NumOperands")?.try_into().ok(),
            constraints: constraints.map(|it| self.read_constraint(it)).collect::<Result<_>>()?,
            properties: Properties::of(def)?,
        })
    }

    fn read_constraint(&self, def: Record<'r>) -> Result<Constraint> {
        use ConstraintKind::{Between, Fixed, HasLanes, NamesNarrower, SameAs};
        let fixed = || self.types.any_of([def.def("VT")?]);
        let other = || def.get("OtherOperandNum");
        let kind = def.superclasses().find_map(|class| {
            Some(match class.name() {
                "SDTCisVT" => fixed().map(|types| Fixed(Relation::Among, types)),
                "SDTCisPtrTy" => Ok(Fixed(Relation::Among, self.pointer)),
                "SDTCisInt" => Ok(Fixed(Relation::Integer, Types::UNKNOWN)),
                "SDTCisFP" => Ok(Fixed(Relation::Float, Types::UNKNOWN)),
                "SDTCisVec" => Ok(Fixed(Relation::Vector, Types::UNKNOWN)),
                "SDTCVecEltisVT" => fixed().map(HasLanes),
                "SDTCisSameAs" => other().map(SameAs),
                "SDTCisVTSmallerThanOp" => other().map(NamesNarrower),
                "SDTCisSameNumEltsAs" => other().map(|it| Between(Relation::SameLanes, it)),
                "SDTCisSameSizeAs" => other().map(|it| Between(Relation::SameSize, it)),
                "SDTCisOpSmallerThanOp" => {
                    def.get("BigOperandNum").map(|it| Between(Relation::Narrower, it))
                }
                "SDTCisEltOfVec" => def.get("OtherOpNum").map(|it| Between(Relation::LaneOf, it)),
                "SDTCisSubVecOfVec" => {
                    def.get("OtherOpNum").map(|it| Between(Relation::PartOf, it))
                }
                _ => return None,
            })
        });
        let kind = kind.ok_or_else(|| def.error("this kind of type constraint is not known"))??;
        Ok(Constraint { subject: def.get("OperandNum")?, kind })
    }

    pub(super) fn read_intrinsic(&self, def: Record<'r>) -> Result<Operator<'r>> {
        let attributes = def.defs("IntrProperties")?;
        let has = |name: &str| attributes.iter().any(|attribute| attribute.name() == name);
        let may_load = !has("IntrNoMem") && !has("IntrWriteMem");
        let may_store = !has("IntrNoMem") && !has("IntrReadMem");
        let is_confined = attributes.iter().any(|attribute| attribute.name().ends_with("MemOnly"));
        let has_side_effects = has("IntrHasSideEffects") || may_load && may_store && !is_confined;
        let effects = Effects { may_load, may_store, has_side_effects };

        let results = def.list("RetTypes")?.len();
        let has_chain = results == 0 || effects != Effects::default();
        let name = match (results, has_chain) {
            (0, _) => "intrinsic_void",
            (_, true) => "intrinsic_w_chain",
            (_, false) => "intrinsic_wo_chain",
        };
        let node = self.records.def(name);
        let node = node.ok_or_else(|| def.error(format!("intrinsics need the SDNode `{name}`")))?;

        let signature = optional(def, "TypeInfo").unwrap_or(def).defs("Types")?;
        let constraints = signature.iter().enumerate().map(|(position, entry)| {
            let kind =
                ConstraintKind::Fixed(Relation::Among, self.types.any_of([entry.def("VT")?])?);
            Ok(Constraint { subject: position + usize::from(position >= results), kind })
        });
        Ok(Operator {
            node,
            opcode: node.string("Opcode")?,
            intrinsic: Some(self.intrinsics.get_or_init(|| number(self.records))[&def.id()]),
            is_bitconvert: false,
            results,
            operands: Some(signature.len().saturating_sub(results) + 1),
            constraints: constraints.collect::<Result<_>>()?,
            properties: Properties {
                is_commutative: has("Commutative"),
                has_chain,
                effects: effects | Properties::of(def)?.effects,
                ..Properties::default()
            },
        })
    }

    pub(super) fn read_complex(&self, def: Record<'r>) -> Result<Complex<'r>> {
        let (value_type, outputs) = (def.def("Ty")?, def.get::<u16>("NumOperands")?);
        Ok(Complex {
            types: self.types.any_of([value_type])?,
            is_untyped: value_type.name() == "untyped",
            outputs: outputs.into(),
            complexity: match def.get::<i32>("Complexity")? {
                -1 => 3 * i64::from(outputs),
                given => given.into(),
            },
            roots: def.defs("RootNodes")?,
            properties: Properties::of(def)?,
        })
    }
}

/// Numbers the intrinsics from 1, by target and then by their names in IR.
fn number(records: &Records) -> FxHashMap<RecordId, i64> {
    let (prefix, name) = (records.field_key("TargetPrefix"), records.field_key("LLVMName"));
    let key = |def: Record<'_>| match optional::<&str>(def, name).unwrap_or_default() {
        "" => {
            let words = def.name().bytes().skip("int".len());
            "llvm".bytes().chain(words.map(|byte| if byte == b'_' { b'.' } else { byte })).collect()
        }
        given => Vec::from(given),
    };
    let intrinsics = records.derived_defs("Intrinsic");
    let mut keyed: Vec<_> =
        intrinsics.map(|def| (optional::<&str>(def, prefix), key(def), def.id())).collect();
    keyed.sort();
    keyed.into_iter().map(|(.., id)| id).zip(1..).collect()
}
