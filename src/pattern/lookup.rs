//! Ways of looking records up that the whole module shares.

use crate::tablegen::{FromValue, Record, Records, ToField};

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
    defs.sort_by(|(a, _), (b, _)| {
        let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        let digits = |name: &str| name.bytes().skip(common).take_while(u8::is_ascii_digit).count();
        let in_number = common > 0 && a.as_bytes()[common - 1].is_ascii_digit();
        let lengths = (digits(a), digits(b));
        let by_length = in_number || lengths.0 > 0 && lengths.1 > 0;
        (if by_length { lengths.0 } else { 0 }, a).cmp(&(if by_length { lengths.1 } else { 0 }, b))
    });
    defs.into_iter().map(|(_, def)| def).collect()
}
