//! Finds the local variables that stay in one place in the frame.

use cranelift_entity::EntityRef;
use gimli::write::Expression;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::place::{self, Base, Part, Recipe};
use crate::ir::metadata::{Field, Metadata, MetadataId, NodeKind};
use crate::ir::{self, Body, DebugRecord, Module, RecordKind};
use crate::machine::{Function, Isa, Slot};

/// Memory of the IR that lies at one place in the frame for as long as the function runs.
#[derive(Clone, Copy, Debug)]
pub struct StackObject {
    /// The `alloca` or parameter that is its address.
    pub address: ir::Value,
    /// The slot that it lies in.
    pub slot: Slot,
    /// How far into the slot it starts.
    pub offset: i64,
    /// The power of two that its start is then rounded up to.
    pub align: u64,
}

/// A local variable of a function, or of one call that was inlined into it.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub id: MetadataId,
    pub inlined_at: Option<MetadataId>,
    pub place: Option<Expression>,
}

/// The variables that the records of `body` name, each once.
pub(super) fn find_variables(
    isa: &dyn Isa,
    module: &Module,
    body: &Body,
    function: &Function,
) -> Vec<Variable> {
    let base = |object: &StackObject| (object.address, base_of(isa, function, object));
    let finder = Finder { module, body, bases: function.stack_objects.iter().map(base).collect() };
    let mut found = IndexMap::<_, Option<Vec<Part>>, FxBuildHasher>::default();
    for record in body.debug_records().iter().filter(|record| record.kind != RecordKind::Label) {
        let variable = module.metadata_in(body, record.args[1]);
        let Some(id) = variable.id().filter(|_| variable.kind() == Some(NodeKind::LocalVariable))
        else {
            continue;
        };
        let inlined_at = module.metadata_in(body, record.location).get(Field::InlinedAt).id();
        let known = found.entry((id, inlined_at)).or_insert(Some(Vec::new()));
        match (finder.judge(record), known.as_mut()) {
            (Verdict::LiesAt(part), Some(parts)) => parts.push(part),
            (Verdict::Elsewhere, _) => *known = None,
            _ => {}
        }
    }
    let variable = |((id, inlined_at), parts): (_, Option<_>)| Variable {
        id,
        inlined_at,
        place: parts.and_then(place::join),
    };
    found.into_iter().map(variable).collect()
}

/// Prefers the call-frame address, which holds in the prologue and the epilogues too.
fn base_of(isa: &dyn Isa, function: &Function, object: &StackObject) -> Base {
    let (register, offset) = isa.slot_address(&function.frame, object.slot);
    let (register, offset) = match isa.slot_address(&function.frame, Slot::INCOMING) {
        (same, frame_address) if same == register => (None, offset - frame_address),
        _ => (Some(gimli::Register(function.description.register(register).dwarf_number)), offset),
    };
    Base::Stack { register, offset: offset + object.offset, align: object.align }
}

/// What one record says of its variable.
enum Verdict {
    LiesAt(Part),
    /// It was assigned, and its memory has the new value.
    Stored,
    /// Its memory, if it has any, cannot be trusted.
    Elsewhere,
}

struct Finder<'a> {
    module: &'a Module,
    body: &'a Body,
    bases: FxHashMap<ir::Value, Base>,
}

impl Finder<'_> {
    fn judge(&self, record: &DebugRecord) -> Verdict {
        let verdict = match record.kind {
            RecordKind::Declare => self.part(record.args[0], record.args[2]).map(Verdict::LiesAt),
            RecordKind::Assign => self.judge_assignment(record),
            _ => None,
        };
        verdict.unwrap_or(Verdict::Elsewhere)
    }

    /// A record that shares its id with an `alloca` says where the variable lies. Any other is for a
    /// store. An optimiser that removes or moves a store leaves its record behind, so memory is up
    /// to date only if the record still follows the instruction that has its id.
    fn judge_assignment(&self, record: &DebugRecord) -> Option<Verdict> {
        let Self { module, body, .. } = *self;
        let [_, _, expression, id, address, address_expression] = record.args;
        let has_id =
            |inst| module.attached(body.attachments(inst), "DIAssignID").any(|own| own == id);
        let pointer = module.metadata_in(body, address).value()?.value;
        if !matches!(pointer, ir::Value::Inst(inst) if has_id(inst)) {
            let previous = ir::Inst::new(record.before.index().checked_sub(1)?);
            return (has_id(previous) && !pointer.is_constant()).then_some(Verdict::Stored);
        }
        let mut part = self.part(address, address_expression)?;
        part.recipe.fragment = Recipe::read(module.metadata_in(body, expression))?.fragment;
        Some(Verdict::LiesAt(part))
    }

    fn part(&self, address: Metadata, expression: Metadata) -> Option<Part> {
        let view = |metadata| self.module.metadata_in(self.body, metadata);
        let base = *self.bases.get(&view(address).value()?.value)?;
        Some(Part { base, recipe: Recipe::read(view(expression))? })
    }
}
