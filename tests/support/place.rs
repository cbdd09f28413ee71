//! A temporary directory to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::Result;

/// A directory that is deleted when this is dropped.
pub struct Place(TempDir);

impl Place {
    /// A directory that holds each named text.
    pub fn with_files(files: &[(&str, &str)]) -> Result<Self> {
        let place = Self(tempfile::tempdir()?);
        files.iter().try_for_each(|(name, text)| fs::write(place.path(name), text))?;
        Ok(place)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.path(name))?)
    }

    /// A command that runs `unknot` here, with the words of `line` as its arguments.
    pub fn unknot(&self, line: &str) -> Command {
        let mut command = super::unknot();
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn file_count(&self) -> Result<usize> {
        Ok(fs::read_dir(&self.0)?.count())
    }
}
