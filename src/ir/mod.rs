//! LLVM IR in its text form: the reader, verifier, printer, metadata and linker.

mod attribute;
mod body;
mod build;
mod flow;
mod global;
mod instruction;
mod intrinsic;
mod keyword;
mod layout;
mod lexer;
mod link;
pub mod metadata;
mod module;
mod print;
mod read;
mod span;
mod ty;
mod types;
mod value;
mod verify;

use attribute::AttributePlace;
pub use attribute::{Attribute, Attributes};
pub use body::{Block, Body, Call, DebugRecord, Inst, Instruction, RecordKind};
pub use build::FunctionBuilder;
pub use flow::Flow;
use global::BodySource;
pub use global::{
    BlockAddress, CodeModel, Comdat, ComdatId, ComdatSelection, DllStorage, Function, Global,
    GlobalId, GlobalKind, Linkage, SanitizerFlag, TlsModel, UnnamedAddr, Variable, Visibility,
};
pub use instruction::{
    Access, AtomicOrdering, BinaryOp, CallId, CallingConvention, CastOp, Flag, Flags,
    FloatPredicate, IntPredicate, Op, RmwOp, TailKind,
};
pub use intrinsic::Intrinsic;
pub use keyword::{Keyword, KeywordSet};
pub use layout::{Align, DataLayout, DataLayoutError};
pub use link::{Linked, Linker};
use module::FlagBehavior;
pub use module::Module;
pub use read::MAX_NESTING;
pub use span::Span;
pub use ty::{ArrayId, FloatKind, SignatureId, StructId, Type, VectorType};
pub use types::{ArrayType, Signature, StructType, Types};
pub use value::{Constant, ConstantId, Constants, InlineAsm, Operand, Value};

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/ir.md")]
#[doc = include_str!("../../docs/metadata.md")]
struct Manual;
