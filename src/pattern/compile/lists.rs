//! The lists of a table, and the place of each def in them.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::pattern::table::{
    Code, ComplexId, ComplexPattern, FeatureId, Instruction, OperatorId, Predicate, PredicateId,
    RegisterClass, RegisterId, Table, TransformId,
};
use crate::pattern::{Patterns, Result, in_definition_order, optional};
use crate::tablegen::{List, Record, RecordId, Value};

#[derive(Default)]
pub(super) struct Lists<'r> {
    /// The table, without its rules.
    pub table: Table,
    /// The place of each def in the lists that hold every def of a class.
    places: Vec<u32>,
    operators: FxHashMap<&'r str, usize>,
    predicates: FxHashMap<RecordId, usize>,
    features: FxHashMap<&'r str, usize>,
    feature_lists: FxHashMap<List<'r>, Vec<FeatureId>>,
    modes: FxHashMap<RecordId, usize>,
    complex_patterns: FxHashMap<RecordId, usize>,
    transforms: FxHashMap<RecordId, usize>,
}

/// The place of `key` in `list`, to which `make` adds it if it is new.
fn intern<K: Eq + Hash, T>(
    places: &mut FxHashMap<K, usize>,
    list: &mut Vec<T>,
    key: K,
    make: impl FnOnce() -> T,
) -> usize {
    *places.entry(key).or_insert_with(|| {
        list.push(make());
        list.len() - 1
    })
}

fn text<'r>(def: Record<'r>, field: &str) -> &'r str {
    optional::<&str>(def, field).unwrap_or_default().trim()
}

impl<'r> Lists<'r> {
    pub fn new(patterns: &Patterns<'r>) -> Result<Self> {
        let target = &patterns.target;
        let mut places = vec![0; target.records.id_limit()];
        let mut list = |class| {
            let defs = in_definition_order(target.records, class);
            defs.iter().zip(0..).for_each(|(def, place)| places[def.id().index()] = place);
            defs.into_iter()
        };
        let name = |def: Record<'_>| def.name().to_owned();
        let instruction =
            |def| Ok(Instruction { name: name(def), effects: patterns.effects.of(def)? });
        let mut table = Table {
            value_types: target.types.value_types().iter().map(|it| name(it.def)).collect(),
            cond_codes: list("CondCode").map(name).collect(),
            instructions: list("Instruction").map(instruction).collect::<Result<_>>()?,
            registers: list("Register").map(name).collect(),
            subregister_indices: list("SubRegIndex").map(name).collect(),
            ..Table::default()
        };
        for (class, place) in target.classes.iter().zip(0..) {
            places[class.def.id().index()] = place;
            let members =
                class.members.iter().map(|it| RegisterId::new(places[it.index()] as usize));
            let class = RegisterClass { name: name(class.def), members: members.collect() };
            table.register_classes.push(class);
        }
        Ok(Self { table, places, ..Self::default() })
    }

    /// The place of a condition code, instruction, register, register class or subregister index.
    pub fn place(&self, def: RecordId) -> usize {
        self.places[def.index()] as usize
    }

    pub fn register(&self, def: RecordId) -> RegisterId {
        RegisterId::new(self.place(def))
    }

    pub fn operator(&mut self, opcode: &'r str) -> OperatorId {
        let make = || opcode.to_owned();
        OperatorId::new(intern(&mut self.operators, &mut self.table.operators, opcode, make))
    }

    /// The test that `def` stands for. If it has no code, its name does instead.
    pub fn predicate(&mut self, def: Record<'_>) -> PredicateId {
        PredicateId::new(intern(&mut self.predicates, &mut self.table.predicates, def.id(), || {
            let texts = [text(def, "ImmediateCode"), text(def, "PredicateCode")];
            let code = texts.into_iter().find(|text| !text.is_empty()).unwrap_or(def.name());
            let on_immediate = !texts[0].is_empty();
            Predicate { name: def.name().into(), code: code.into(), on_immediate }
        }))
    }

    /// The features that a list of `Predicate`s asks for, in a canonical order.
    pub fn features(&mut self, list: List<'r>) -> &[FeatureId] {
        self.feature_lists.entry(list).or_insert_with(|| {
            let defs = list.iter().filter_map(Value::as_def);
            let conditions = defs.map(|def| (def, text(def, "CondString")));
            let features = conditions.filter(|(_, code)| !code.is_empty()).map(|(def, code)| {
                let make = || Code { name: def.name().into(), code: code.into() };
                FeatureId::new(intern(&mut self.features, &mut self.table.features, code, make))
            });
            features.collect::<BTreeSet<_>>().into_iter().collect()
        })
    }

    /// The feature of being in a `HwMode`.
    pub fn mode(&mut self, def: Record<'_>) -> FeatureId {
        FeatureId::new(intern(&mut self.modes, &mut self.table.features, def.id(), || {
            let parts: Vec<Record<'_>> = optional(def, "Predicates").unwrap_or_default();
            let mut conditions: Vec<String> =
                parts.into_iter().map(|it| text(it, "CondString").into()).collect();
            conditions.retain(|it| !it.is_empty());
            if conditions.len() > 1 {
                conditions.iter_mut().for_each(|it| *it = format!("({it})"));
            }
            Code { name: def.name().into(), code: conditions.join(" && ") }
        }))
    }

    pub fn complex_pattern(&mut self, def: Record<'_>, outputs: usize) -> ComplexId {
        let (places, list) = (&mut self.complex_patterns, &mut self.table.complex_patterns);
        ComplexId::new(intern(places, list, def.id(), || ComplexPattern {
            name: def.name().into(),
            function: text(def, "SelectFunc").into(),
            outputs,
        }))
    }

    pub fn transform(&mut self, def: Record<'_>) -> TransformId {
        let make = || Code { name: def.name().into(), code: text(def, "XFormFunction").into() };
        TransformId::new(intern(&mut self.transforms, &mut self.table.transforms, def.id(), make))
    }
}
