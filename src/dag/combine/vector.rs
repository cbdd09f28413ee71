//! Rules for vectors.

use super::Rules;

pub(super) fn add_rules(_: &mut Rules) {}
