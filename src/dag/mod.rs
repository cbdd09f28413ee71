//! Instruction selection, through a DAG for each block.
//!
//! A [`Builder`] turns a block of the IR into a [`Dag`]. A [`Combiner`] simplifies it, and
//! [`legalize`] leaves only what the target can do. Then a [`Selector`] covers it with the target's
//! patterns, and puts the instructions in order. What these need of a target is [`Lowering`].

mod build;
mod call;
mod combine;
mod condition;
mod fold;
mod graph;
mod legality;
mod legalize;
mod lowering;
mod make;
mod memory;
mod op;
mod payload;
mod print;
mod select;
mod stack;
mod thread_local;
mod ty;
mod value;
pub mod vector;

pub use build::Builder;
pub use call::{Assignment, Call, Callee, Parameter, Piece, Place};
pub use combine::{Combiner, Rule, Rules};
pub use condition::Condition;
pub use graph::{Dag, Replacement};
pub use legality::{Action, Legality};
pub use legalize::legalize;
pub use lowering::{
    CallOpcodes, ComplexPattern, Lowering, Output, Predicate, SavedRegister, Transform, shift_count,
};
pub use make::{Comparison, Values};
pub use op::Op;
pub use payload::{Memory, Payload, Update};
pub use select::Selector;
pub use ty::ValueType;
pub use value::{DagNode, Value};
