//! The TableGen language: evaluates `.td` files into [`Records`].
#![allow(dead_code)]

mod record;
mod store;
mod value;

pub use record::{ClassKey, Field, FieldKey, Record, RecordId, Records, ToClass, ToField};
pub use value::{Bit, Bits, Dag, DagArg, Expression, FromValue, List, Type, Value};

use crate::diagnostic::{Diagnostic, Source};
use std::path::PathBuf;

/// Evaluates a TableGen file, with the settings of `llvm-tblgen`'s command line.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    include_dirs: Vec<PathBuf>,
    macros: Vec<String>,
    files: Vec<Source>,
}

impl Evaluator {
    /// An evaluator with no include directories and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory in which to look for included files, like `-I`.
    #[must_use]
    pub fn include_dir(mut self, directory: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(directory.into());
        self
    }

    /// Defines a preprocessor macro, like `-D`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Supplies the text for `include "<the source's name>"`, ahead of the file system.
    #[must_use]
    pub fn file(mut self, source: Source) -> Self {
        self.files.push(source);
        self
    }

    /// Evaluates `source` and all that it includes.
    pub fn evaluate(&self, source: Source) -> Result<Records, Diagnostic> {
        Err(source.error(0, "the evaluator is not available"))
    }
}
