//! Files that outside tools made, kept between runs.
//!
//! They live under the target directory, or in `UNKNOT_TEST_CACHE` if that is set.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::Result;

/// The directory that holds the cache.
pub fn root() -> PathBuf {
    match std::env::var_os("UNKNOT_TEST_CACHE") {
        Some(chosen) => std::path::absolute(chosen).expect("UNKNOT_TEST_CACHE is a path"),
        None => Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
    }
}

/// A short name that changes whenever `inputs` do.
pub fn fingerprint(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:012x}", hasher.finish() >> 16)
}

/// The cached file or directory `name`, which `make` creates at the path given if it is absent.
///
/// An absolute `name` must lie within [`root`]. An entry appears only once it is complete, and is
/// made once even if several threads or processes ask for it.
pub fn entry(name: impl AsRef<Path>, make: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
    let path = root().join(name);
    if path.exists() {
        return Ok(path);
    }
    let directory = path.parent().expect("an entry lies within the root");
    fs::create_dir_all(directory)?;
    let lock_path = path.with_added_extension("lock");
    let lock = File::create(&lock_path)?;
    lock.lock()?;
    if !path.exists() {
        let scratch = tempfile::tempdir_in(directory)?;
        let draft = scratch.path().join(path.file_name().expect("an entry has a name"));
        make(&draft)?;
        fs::rename(draft, &path)?;
        fs::remove_file(lock_path)?;
    }
    Ok(path)
}
