//! The TableGen language of LLVM 17 to 22: an [`Evaluator`] turns `.td` files into [`Records`].
//!
//! A back end reads the defs of the classes that it knows, and reports what is wrong with one at
//! the place where it was written:
//!
//! ```
//! use unknot::diagnostic::{Diagnostic, Source};
//! use unknot::tablegen::Evaluator;
//!
//! let text = r#"
//!     class Register<int n> { string Name = "x" # n; bits<5> Encoding = n; }
//!     foreach n = 0...31 in def X#n : Register<n>;
//! "#;
//! let records = Evaluator::new().evaluate(Source::new("registers.td", text))?;
//!
//! let mut names = [""; 32];
//! for register in records.derived_defs("Register") {
//!     let slot = &mut names[register.get::<usize>("Encoding")?];
//!     if !slot.is_empty() {
//!         return Err(register.error("another register has this encoding"));
//!     }
//!     *slot = register.string("Name")?;
//! }
//! assert_eq!(names[10], "x10");
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! [`Record`], [`Value`] and the other views are `Copy`, and borrow the [`Records`].

mod error;
mod eval;
mod from_value;
mod json;
mod limits;
mod print;
mod record;
mod store;
mod syntax;
mod value;

pub(crate) use eval::natural_order;
pub use from_value::FromValue;
pub use record::{ClassKey, Field, FieldKey, Record, Records, ToClass, ToField};
pub use store::RecordId;
pub use value::{Bit, Bits, Dag, DagArg, Expression, List, Type, TypeKind, Value};

use crate::diagnostic::{Diagnostic, Message, Source};
use eval::Engine;
use std::path::PathBuf;
use std::{panic, thread};
use store::Release;

/// Evaluates a TableGen file, with the settings of `llvm-tblgen`'s command line.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    include_dirs: Vec<PathBuf>,
    macros: Vec<String>,
    files: Vec<Source>,
}

impl Evaluator {
    /// How many of the last `dump`s an error repeats.
    const DUMPS_IN_ERRORS: usize = 100;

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

    /// Evaluates `source` and all that it includes, up to the first error.
    pub fn evaluate(&self, source: Source) -> Result<Records, Diagnostic> {
        // Classes may recurse thousands deep, which the caller's stack need not have room for.
        thread::scope(|scope| {
            let worker = thread::Builder::new()
                .stack_size(limits::STACK_BYTES)
                .spawn_scoped(scope, || self.run(source));
            let worker = worker.map_err(|error| {
                Diagnostic::new(None, format!("cannot start the evaluator: {error}"))
            })?;
            worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    fn run(&self, source: Source) -> Result<Records, Diagnostic> {
        let mut engine = Engine::new(Release::default());
        let mut outcome = syntax::parse(self, source, &mut engine);
        if engine.store.release.needs_second_try(outcome.is_err()) {
            let source = engine.store.sources.files()[0].clone();
            engine = Engine::new(Release::LATER);
            outcome = syntax::parse(self, source, &mut engine);
        }
        let Engine { store, dumps, .. } = engine;
        let message = |(loc, text)| Message {
            location: Some(store.sources.locate(loc)),
            text: store.strings[text].into(),
        };
        let dumps: Vec<_> = dumps.into_iter().map(message).collect();
        match outcome {
            Ok(()) => Ok(Records::new(store, dumps)),
            Err(error) => {
                let add = |error: Diagnostic, dump: Message| {
                    error.with_note(dump.location, format!("dumped earlier: {}", dump.text))
                };
                let earlier = dumps.len().saturating_sub(Self::DUMPS_IN_ERRORS);
                Err(dumps
                    .into_iter()
                    .skip(earlier)
                    .fold(error.into_diagnostic(&store.sources), add))
            }
        }
    }
}
