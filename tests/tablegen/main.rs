//! Tests of the TableGen language and the records API.

mod api;
mod cases;
mod errors;
mod generated;
mod limits;
#[allow(dead_code, reason = "the list of selectors serves only the tests of patterns")]
#[path = "../patterns/llvm_tree.rs"]
mod llvm_tree;
mod reference;
#[path = "../support/mod.rs"]
mod support;
mod tree;

use unknot::diagnostic::{Diagnostic, Source};
use unknot::tablegen::{Evaluator, Records};

fn main() {
    let groups = [
        api::trials,
        cases::trials,
        errors::trials,
        generated::trials,
        limits::trials,
        reference::trials,
        tree::trials,
    ];
    support::run_trials(groups.into_iter().flat_map(|trials| trials()).collect())
}

/// Evaluates `text` as the file `in.td`.
fn evaluate(text: &str) -> Result<Records, Diagnostic> {
    Evaluator::new().evaluate(Source::new("in.td", text))
}

/// What `-print-records` gives for `text`.
fn printed(text: &str) -> support::Result<String> {
    let mut out = Vec::new();
    evaluate(text)?.write_text(&mut out)?;
    Ok(String::from_utf8(out)?)
}

/// The diagnostic for `text`, which must be refused.
fn refusal(text: &str) -> support::Result<Diagnostic> {
    evaluate(text).err().ok_or_else(|| format!("accepted: {text:.300}").into())
}
