//! Tests of tree patterns and the decision table.

mod errors;
mod llvm_tree;
mod model;
mod reference;
mod selection;
#[path = "../support/mod.rs"]
mod support;
mod toy;

fn main() {
    let groups = [selection::trials(), model::trials(), errors::trials(), reference::trials()];
    support::run_trials(groups.into_iter().flatten().collect())
}
