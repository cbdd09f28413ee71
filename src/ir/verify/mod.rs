//! The verifier: the rules that well-formed IR obeys, beyond its grammar.

mod aliasing;
mod attribute;
mod body;
mod built;
mod call;
mod metadata;
mod module;
mod operation;

pub(super) use body::{Scratch, body};
pub(super) use built::built_constant;
pub(super) use module::{alias_targets, global, module};
pub(super) use operation::result_type;

/// What is wrong, in words. The caller knows where.
type Problem = String;

/// Fails with the formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            std::hint::cold_path();
            return Err(format!($($message)+));
        }
    };
}
use require;
