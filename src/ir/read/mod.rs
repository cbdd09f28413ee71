//! The reader: one scan of a module's top level, then each body on demand.
//!
//! Both use one [`Parser`]. What differs between them, such as whether a name may be defined
//! later, is its [`Scope`].

mod attribute;
mod body;
mod call;
mod constant;
mod float;
mod global;
mod instruction;
mod locals;
mod metadata;
mod parser;
mod skip;
mod top_level;
mod ty;
mod undeclared;

pub(super) use float::widen_float;
pub(super) use locals::{Locals, NumberMap};
use parser::{Parser, Result, Scope};

use super::lexer::{Kind, Lexer, unquote};
use super::{Body, BodySource, GlobalId, Module, verify};
use crate::diagnostic::{Diagnostic, Source};

/// How deeply types, constants and metadata written in place may nest.
pub const MAX_NESTING: u32 = 256;

impl Module {
    /// Reads and verifies everything in `source` but the bodies of its functions.
    ///
    /// # Errors
    /// If the text is malformed, or uses something that is not supported.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        if u32::try_from(source.text().len()).is_err() {
            return Err(source.error(0, "IR files of 4 GiB or more are not supported"));
        }
        let mut module = top_level::read(&source).map_err(|error| *error)?;
        module.source = source;
        module.verified_roles = (0..module.metadata_count()).map(|_| Default::default()).collect();
        verify::module(&module)?;
        Ok(module)
    }

    /// Like [`parse`](Self::parse), for the contents of the file `name`.
    ///
    /// # Errors
    /// Also if the file is bitcode, or anything else but UTF-8 text.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
        if BITCODE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
            let advice = "bitcode is not supported; convert it to text with `llvm-dis`, \
                          or compile with `clang -S -emit-llvm`";
            return Err(Source::new(name, "").error(0, advice));
        }
        Self::parse(Source::from_bytes(name, bytes)?)
    }

    /// Reads and verifies the body of `function` into `body`, whose storage is reused.
    ///
    /// # Errors
    /// If the body is malformed or not supported, or if `function` has none.
    pub fn read_body(&self, function: GlobalId, body: &mut Body) -> Result<(), Diagnostic> {
        self.read_unverified(function, body)?;
        verify::body(self, function, body)
    }

    /// Reads a body that has been verified before, and leaves its flow out of date.
    pub(super) fn reread_body(&self, function: GlobalId, body: &mut Body) {
        self.read_unverified(function, body).expect("the body has been read before");
    }

    fn read_unverified(&self, function: GlobalId, body: &mut Body) -> Result<(), Diagnostic> {
        let global = &self[function];
        match global.function().and_then(|function| function.body.as_ref()) {
            Some(BodySource::Text { params, blocks }) => {
                body::read(self, function, params, *blocks, body).map_err(|error| *error)
            }
            Some(BodySource::Built(built)) => {
                body.clone_from(built);
                Ok(())
            }
            None => Err(self.error(global.offset, format!("'@{}' has no body", global.name))),
        }
    }

    /// Reads and verifies every body.
    ///
    /// # Errors
    /// For the first that is malformed or not supported.
    pub fn verify_bodies(&self) -> Result<(), Diagnostic> {
        let mut body = Body::default();
        self.defined_functions().try_for_each(|function| self.read_body(function, &mut body))
    }

    /// The globals that the body of `function` calls or otherwise mentions, sorted, each once.
    ///
    /// This only skims the text. [`Body::calls`] tells calls from other uses.
    pub fn references(&self, function: GlobalId) -> Vec<GlobalId> {
        let mut found = Vec::new();
        match self[function].function().and_then(|function| function.body.as_ref()) {
            Some(BodySource::Text { blocks, .. }) => {
                let tokens = Lexer::new(self.source.text(), *blocks).tokens();
                let names = tokens
                    .filter(|token| matches!(token.kind, Kind::Global | Kind::NumberedGlobal));
                found.extend(names.filter_map(|token| {
                    let name = unquote(self.text(token.span).as_bytes());
                    self.find_global(&name, token.kind == Kind::NumberedGlobal)
                }));
            }
            Some(BodySource::Built(body)) => body.visit_globals(self, |global| found.push(global)),
            None => {}
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
