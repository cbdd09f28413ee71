//! Attributes that ask something of the code, where most only allow it.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::ir::Module;

/// The features that some target's code always uses.
const BASELINE_FEATURES: [&str; 14] =
    ["64bit", "a", "c", "cmov", "d", "f", "i", "m", "sse", "sse2", "x87", "zaamo", "zalrsc", "zca"];

/// The starts of features that make demands on the code.
const DEMANDING_FEATURES: [&str; 8] =
    ["16bit-mode", "32bit", "harden-", "lvi-", "reserve-", "retpoline", "seses", "soft-float"];

/// Attributes that callers rely on, and how each is asked for.
const REFUSED: [(&str, &str); 4] = [
    ("interrupt", "the attribute `interrupt`"),
    ("no_caller_saved_registers", "the attribute `no_caller_saved_registers`"),
    ("split-stack", "`-fsplit-stack`"),
    ("stackrealign", "`force_align_arg_pointer` or `-mstackrealign`"),
];

/// Attributes that a program runs the same without, and how each is asked for.
const UNHEEDED: [(&str, &str); 5] = [
    ("fentry-call", "-mfentry"),
    ("instrument-function-entry-inlined", "-pg"),
    ("patchable-function-entry", "-fpatchable-function-entry"),
    ("probe-stack", "-fstack-clash-protection"),
    ("zero-call-used-regs", "-fzero-call-used-regs"),
];

/// Whether the code of the built-in targets satisfies `feature`, such as `+avx2` or `-sse`.
pub fn satisfies_feature(feature: &str) -> bool {
    let enabled = feature.strip_prefix('+').unwrap_or(feature);
    match feature.strip_prefix('-') {
        Some(name) => !BASELINE_FEATURES.contains(&name),
        None => enabled != "e" && !DEMANDING_FEATURES.iter().any(|it| enabled.starts_with(it)),
    }
}

/// Refuses a function that would be wrong without what its attributes ask for. Gives a warning for
/// each kind of hardening or instrumentation that is left out.
pub(crate) fn check_demands(module: &Module) -> Result<Vec<String>, Diagnostic> {
    let (mut seen, mut unheeded) = (FxHashSet::default(), Vec::new());
    let functions = module.defined_functions().map(|id| &module[id]);
    for function in functions.filter(|it| seen.insert(module.spelling(&it.attributes))) {
        let value = |key| module.string_attribute(&function.attributes, key);
        // Some versions of clang turn off the parts of a RISC-V extension, whose names start with
        // `z`, while they turn on the whole.
        let mut features = value("target-features").unwrap_or_default().split(',');
        let feature = features.find(|it| !it.starts_with("-z") && !satisfies_feature(it));
        let attribute = REFUSED.iter().find(|(key, _)| value(key).is_some());
        let cause = attribute.map(|(_, cause)| cause.to_string());
        if let Some(cause) = cause.or(feature.map(|it| format!("the target feature `{it}`"))) {
            return Err(module.error(function.offset, format!("{cause} is not supported")));
        }
        unheeded.extend(UNHEEDED.iter().filter(|(key, _)| value(key).is_some()).map(|it| it.1));
    }
    unheeded.extend(module.is_flag_set("cf-protection-branch").then_some("-fcf-protection"));
    unheeded.sort_unstable();
    unheeded.dedup();
    Ok(unheeded.iter().map(|flag| format!("the code is made without `{flag}`")).collect())
}
