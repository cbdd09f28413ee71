//! Rules for vectors.

mod lanes;
mod narrow;

pub(super) fn add_rules(rules: &mut super::Rules) {
    lanes::add_rules(rules);
    narrow::add_rules(rules);
}
