//! Finding garbage that counting does not, and deciding when to look for it.

pub mod builtin;
pub mod candidates;
pub mod collector;
pub mod count;
pub mod pacing;
pub mod run;
pub mod sliced;
pub mod snapshot;
pub mod trial;
