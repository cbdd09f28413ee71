//! Whether instructions load, store or have side effects, by their flags and by their patterns.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Result;
use super::definition::Definition;
use super::table::Effects;
use super::target::Target;
use super::tree::Tree;
use crate::tablegen::{FieldKey, Record, RecordId};

const FLAGS: [&str; 3] = ["mayLoad", "mayStore", "hasSideEffects"];

/// The effects of every instruction.
pub(super) struct InstructionEffects {
    keys: [FieldKey<'static>; 3],
    /// For the instructions that some pattern selects alone.
    inferred: FxHashMap<RecordId, Effects>,
}

impl InstructionEffects {
    /// Fills in unset flags from the first pattern that selects an instruction alone, then checks
    /// that no pattern's result drops an effect of its source.
    pub fn infer(target: &Target<'_>, definitions: &[Definition<'_>]) -> Result<Self> {
        let keys = FLAGS.map(|name| target.records.field_key(name));
        let mut effects = Self { keys, inferred: FxHashMap::default() };
        for definition in definitions {
            if let ([only], Some(source)) =
                (&instructions(target, &definition.result)[..], definition.sources.first())
                && !effects.inferred.contains_key(&only.id())
            {
                let inferred = effects.complete(*only, of_source(target, source))?;
                effects.inferred.insert(only.id(), inferred);
            }
        }
        definitions.iter().try_for_each(|definition| effects.check(target, definition))?;
        Ok(effects)
    }

    /// An instruction that says nothing, and of which no pattern does, has side effects.
    pub fn of(&self, instruction: Record<'_>) -> Result<Effects> {
        match self.inferred.get(&instruction.id()) {
            Some(&known) => Ok(known),
            None => {
                self.complete(instruction, Effects { has_side_effects: true, ..Effects::default() })
            }
        }
    }

    /// The flags of `instruction`, with those that are unset taken from `fallback`.
    fn complete(&self, instruction: Record<'_>, fallback: Effects) -> Result<Effects> {
        let [load, store, side] = self.keys.map(|key| instruction.get::<Option<bool>>(key));
        Ok(Effects {
            may_load: load?.unwrap_or(fallback.may_load),
            may_store: store?.unwrap_or(fallback.may_store),
            has_side_effects: side?.unwrap_or(fallback.has_side_effects),
        })
    }

    fn check(&self, target: &Target<'_>, definition: &Definition<'_>) -> Result<()> {
        for needed in definition.sources.iter().map(|source| of_source(target, source)) {
            if needed == Effects::default() {
                continue;
            }
            let selected = instructions(target, &definition.result);
            let Some(&outermost) = selected.first() else { continue };
            let had = selected.iter().try_fold(Effects::default(), |had, &instruction| {
                self.of(instruction).map(|effects| had | effects)
            })?;
            // Each effect stands for the milder ones too.
            let is_missing = [
                needed.may_load && !needed.may_store && !had.may_load,
                needed.may_store && !needed.has_side_effects && !had.may_store,
                needed.has_side_effects && !had.has_side_effects,
            ];
            if let Some((flag, _)) = FLAGS.iter().zip(is_missing).find(|&(_, missing)| missing) {
                let message = format!("this pattern needs `{flag}`, which `{outermost}` lacks");
                let place = outermost.locations().into_iter().next();
                return Err(definition.def.error(message).with_note(place, "it is defined here"));
            }
        }
        Ok(())
    }
}

fn of_source(target: &Target<'_>, source: &Tree) -> Effects {
    let mut effects = Effects::default();
    source.walk(&mut |node| effects = effects | target.properties(node).effects);
    effects
}

/// The instructions in `result`, outermost first.
fn instructions<'r>(target: &Target<'r>, result: &Tree) -> SmallVec<Record<'r>, 4> {
    let mut found = SmallVec::new();
    result.walk(&mut |node| {
        let def = node.head.def().filter(|_| target.instruction(node).is_some());
        found.extend(def.map(|def| target.records.record(def)));
    });
    found
}
