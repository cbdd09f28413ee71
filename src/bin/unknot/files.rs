//! Reading inputs and writing outputs, where `-` names a standard stream.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::Result;

/// The name of standard input or output.
pub const STANDARD_STREAM: &str = "-";

const BUFFER_SIZE: usize = 1 << 16;

/// The name that diagnostics give the input `path`, and its contents.
fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    if path != STANDARD_STREAM {
        let bytes = fs::read(path).map_err(|error| failure(path, &error))?;
        return Ok((path.display().to_string(), bytes));
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|error| failure(path, &error))?;
    Ok(("<stdin>".into(), bytes))
}

/// Reads the text at `path`.
#[cfg(feature = "tablegen")]
pub fn read_source(path: &Path) -> Result<unknot::diagnostic::Source> {
    let (name, bytes) = read(path)?;
    Ok(unknot::diagnostic::Source::from_bytes(name, bytes)?)
}

/// Reads the IR at `path`.
#[cfg(feature = "ir")]
pub fn read_module(path: impl AsRef<Path>) -> Result<unknot::ir::Module> {
    let (name, bytes) = read(path.as_ref())?;
    Ok(unknot::ir::Module::from_bytes(name, bytes)?)
}

/// Prints a line on standard error. If that is closed, there is nowhere to say so.
pub fn tell(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Prints a message that does not stop the run, as a `note` or a `warning`.
#[cfg(any(feature = "ir", feature = "tablegen"))]
pub fn remark(severity: &str, message: &unknot::diagnostic::Message) {
    let place =
        message.location.as_ref().map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
    tell(format_args!("{}{severity}: {}", place.unwrap_or_default(), message.text));
}

/// The files that a run writes. None is replaced until all are complete.
#[derive(Default)]
pub struct Outputs {
    /// Each finished temporary file, with the file that it will replace.
    drafts: Vec<(TempPath, PathBuf)>,
}

impl Outputs {
    /// Writes the output `path`. A device or a pipe receives it at once.
    pub fn write(
        &mut self,
        path: &Path,
        contents: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Result {
        let fill = |sink: &mut dyn Write| {
            let mut buffer = BufWriter::with_capacity(BUFFER_SIZE, sink);
            contents(&mut buffer)?;
            buffer.flush()
        };
        match self.route(path, fill) {
            // The reader has all that it wants, as with `| head`.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| failure(path, &error)),
        }
    }

    /// Writes the output `path` as JSON.
    pub fn write_json(&mut self, path: &Path, value: &impl serde::Serialize) -> Result {
        self.write(path, |out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        })
    }

    fn route(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if path == STANDARD_STREAM {
            return fill(&mut io::stdout().lock());
        }
        // Opening the file shows that we may write it, and changes nothing.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = follow_links(path)?;
        let permissions = match existing {
            Some((metadata, mut file)) if !metadata.is_file() || is_descriptor(&destination) => {
                return fill(&mut file);
            }
            existing => existing.map(|(metadata, _)| metadata.permissions()),
        };
        let mut draft = draft_beside(&destination, permissions)?;
        fill(draft.as_file_mut())?;
        self.drafts.push((draft.into_temp_path(), destination));
        Ok(())
    }

    /// Puts every file in its place.
    pub fn commit(self) -> Result {
        for (draft, destination) in self.drafts {
            draft.persist(&destination).map_err(|refusal| failure(&destination, &refusal.error))?;
        }
        Ok(())
    }
}

/// The name at the end of a chain of symbolic links, whether or not a file has it yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    while path.is_symlink() && !is_descriptor(&path) {
        path = directory_of(&path).join(fs::read_link(&path)?);
    }
    Ok(path)
}

/// Whether `path` stands for a file that is already open, as `/dev/fd/1` does.
fn is_descriptor(path: &Path) -> bool {
    let directory = directory_of(path).canonicalize();
    directory.is_ok_and(|found| found.starts_with("/proc") || found == Path::new("/dev/fd"))
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.is_empty()).unwrap_or(Path::new("."))
}

/// An empty file that can be renamed to `path`, with `permissions` or those of any new file.
fn draft_beside(path: &Path, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".unknot").make_in(directory_of(path), |it| File::create_new(it))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

fn failure(path: &Path, error: &io::Error) -> Box<dyn std::error::Error + Send + Sync> {
    format!("error: {}: {error}", path.display()).into()
}
