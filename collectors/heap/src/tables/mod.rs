//! Data kept beside nodes, without keeping them alive.

pub mod ephemeron;
pub mod id;
pub mod weak_map;
