//! The kinds of reference to a node.

pub mod any;
pub mod borrowed;
pub mod build;
mod debug;
pub mod erased;
pub mod link;
pub mod node;
pub mod unique;
pub mod weak;
