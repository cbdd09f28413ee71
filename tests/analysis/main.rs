//! The analysis manager, on a toy IR.

mod invalidation;
mod ir;
mod model;
mod pipelines;
mod queries;
