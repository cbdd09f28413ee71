//! Ways of looking records up that the whole module shares.

use crate::tablegen::{FromValue, Record, Records, ToField, natural_order};

/// The value of a field that may be absent or unset.
pub(super) fn optional<'r, 'n, T: FromValue<'r>>(
    def: Record<'r>,
    field: impl ToField<'n>,
) -> Option<T> {
    def.value(field)?.to()
}

pub(super) fn in_definition_order<'r>(records: &'r Records, class: &str) -> Vec<Record<'r>> {
    let mut defs: Vec<_> = records.derived_defs(class).collect();
    defs.sort_unstable_by_key(|def| def.id());
    defs
}

/// The defs of a class by name, with runs of digits compared as numbers. LLVM reads them in this
/// order, which decides who keeps a variant that two patterns share.
pub(super) fn in_listing_order<'r>(records: &'r Records, class: &str) -> Vec<Record<'r>> {
    let mut defs: Vec<_> = records.derived_defs(class).map(|def| (def.name(), def)).collect();
    defs.sort_by(|(a, _), (b, _)| natural_order(a, b));
    defs.into_iter().map(|(_, def)| def).collect()
}
