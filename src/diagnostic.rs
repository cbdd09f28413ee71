//! Source text, and errors that point into it.

use std::fmt;
use std::io;
use std::path::Path;

/// A named piece of input text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Wraps `text`, dropping a leading byte-order mark.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self { name: name.into(), text }
    }

    /// Wraps `bytes`, which must be UTF-8.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text)),
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let prefix = Self::new(name, String::from_utf8_lossy(valid));
                Err(prefix.error(prefix.text.len(), "the file is not UTF-8 text"))
            }
        }
    }

    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = std::fs::read(path).map_err(|error| Diagnostic::io(path, &error))?;
        Self::from_bytes(path.display().to_string(), bytes)
    }

    /// The name shown in diagnostics, usually a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place of the byte at `offset`. Takes time linear in `offset`.
    pub fn locate(&self, offset: usize) -> Location {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let head = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
        let tail = after.lines().next().unwrap_or_default();
        Location {
            file: self.name.clone(),
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: head.chars().count() + 1,
            source_line: [head, tail].concat(),
        }
    }

    /// An error at the byte `offset`.
    pub fn error(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Some(self.locate(offset)), message)
    }
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    /// The text of that line.
    pub source_line: String,
}

impl Location {
    /// How many characters of a long line are shown on each side of the column.
    const CONTEXT: usize = 120;

    /// Writes the source line with a caret under the column.
    fn write_excerpt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let skipped = (self.column - 1).saturating_sub(Self::CONTEXT);
        let visible = self.source_line.chars().skip(skipped).take(2 * Self::CONTEXT);
        let shown: String = visible.map(|c| if c.is_control() { ' ' } else { c }).collect();
        write!(f, "\n{shown}\n{:>width$}", '^', width = self.column - skipped)
    }
}

/// One message of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// What the message is about, if that is a place in a file.
    pub location: Option<Location>,
    /// The words.
    pub text: String,
}

/// Why an input was refused. Displays as `file:line:column: error: ...` with the source line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The error, then its notes.
    messages: Vec<Message>,
}

impl Diagnostic {
    /// An error with no notes.
    pub fn new(location: Option<Location>, text: impl Into<String>) -> Self {
        Self { messages: vec![Message { location, text: text.into() }] }
    }

    /// A failure to read or write `path`.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        Self::new(None, format!("{}: {error}", path.display()))
    }

    /// Adds a note, such as the place of an earlier definition.
    #[must_use]
    pub fn with_note(mut self, location: Option<Location>, text: impl Into<String>) -> Self {
        self.messages.push(Message { location, text: text.into() });
        self
    }

    /// The error itself.
    pub fn error(&self) -> &Message {
        &self.messages[0]
    }

    /// The notes, in the order they were added.
    pub fn notes(&self) -> &[Message] {
        &self.messages[1..]
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Message { location, text }) in self.messages.iter().enumerate() {
            let (separator, severity) = if index == 0 { ("", "error") } else { ("\n", "note") };
            match location {
                Some(at @ Location { file, line, column, .. }) => {
                    write!(f, "{separator}{file}:{line}:{column}: {severity}: {text}")?;
                    at.write_excerpt(f)?;
                }
                None => write!(f, "{separator}{severity}: {text}")?,
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
