//! Storage.
use crate::diagnostic::Source;
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Val(pub u32);
#[derive(Default)]
pub(super) struct Store {
    pub sources: Vec<Source>,
}
