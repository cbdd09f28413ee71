//! Reading modules and bodies.

use super::{Attributes, Body, GlobalId, Module};
use crate::diagnostic::{Diagnostic, Source};

impl Module {
    /// Reads and verifies everything in `source` but the bodies of its functions.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        Err(source.error(0, "reading IR is not supported"))
    }

    /// Reads and verifies the body of `function` into `body`, whose storage is reused.
    pub fn read_body(&self, function: GlobalId, _body: &mut Body) -> Result<(), Diagnostic> {
        Err(self.error(self[function].offset, "reading IR is not supported"))
    }

    /// The value of the string attribute `key`, such as `"frame-pointer"`.
    pub fn string_attribute(&self, _attributes: &Attributes, _key: &str) -> Option<&str> {
        None
    }
}
