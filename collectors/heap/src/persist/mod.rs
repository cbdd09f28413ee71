//! Saving and loading graphs with serde, keeping their sharing and their cycles.
//!
//! Node types derive `Serialize` and `Deserialize` as usual, and a [`Schema`] lists them. A graph is
//! loaded the way it was built: each node after those that its value holds, and then the cells that
//! close its cycles. Those cells are marked `#[serde(skip)]` and given to [`Schema::links`].
//! `docs/saving.md` has an example.
//!
//! The data is a tuple of the format's name, the schema's version, a list of records, and the root.
//! Each record is a name from the schema and a value. Nodes are numbered in the order of their
//! records, and a handle is written as its node's number. The list is flat, however deep the graph.

#![forbid(unsafe_code)]

mod handles;
mod load;
mod save;
mod schema;
mod sink;

pub use schema::{Records, Schema};

/// Changes whenever the layout of the data does.
const FORMAT: &str = "unknot graph 1";
