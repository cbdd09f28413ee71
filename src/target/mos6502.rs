//! The mos6502 target.

pub(super) fn for_triple(_: &str) -> Option<&'static dyn super::Target> {
    None
}
