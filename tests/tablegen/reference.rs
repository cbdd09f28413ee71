//! Our output against llvm-tblgen-22's, byte for byte: on our cases, and on the files that come with it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cases;
use crate::llvm_tree::Description;
use crate::support::tool::{LLVM_HEADERS, LLVM_TBLGEN};
use crate::support::{Result, Run, Trial, expect_same_text, trial};

pub fn trials() -> Vec<Trial> {
    let case = |file: PathBuf| {
        let name = format!("reference::{}", file.file_stem().unwrap_or_default().display());
        trial(name, &[LLVM_TBLGEN], move || {
            if agrees(&file)? { Ok(()) } else { Err("both refuse it".into()) }
        })
    };
    let installed = trial("reference::installed", &[LLVM_TBLGEN, LLVM_HEADERS], installed_files);
    cases::files().into_iter().map(case).chain([installed]).collect()
}

/// Checks that both programs refuse `file`, or that both print the same. Says whether they accept it.
fn agrees(file: &Path) -> Result<bool> {
    let description = Description::new(file, &[Path::new(LLVM_HEADERS.name())]);
    for action in ["-print-records", "-dump-json"] {
        let expected = description.reference(LLVM_TBLGEN.command(), action).outcome()?;
        let found = description.unknot(action).outcome()?;
        if !expected.status.success() {
            return found.expect_code(1).map(|_| false);
        }
        let same = expect_same_text(&expected.text(), &found.expect_code(0)?.text());
        same.map_err(|error| {
            format!("{action} {}: {:.2000}", file.display(), error.message().unwrap_or_default())
        })?;
    }
    Ok(true)
}

/// Most of these files are only parts of others. One more file includes those that none does.
fn installed_files() -> Result {
    let scratch = tempfile::tempdir()?;
    let mut files = vec![scratch.path().join("combine.td")];
    let parts = ["Target/Target.td", "Target/GlobalISel/Combine.td", "TableGen/SearchableTable.td"];
    fs::write(&files[0], parts.map(|part| format!("include \"llvm/{part}\"\n")).concat())?;
    find_descriptions(Path::new(LLVM_HEADERS.name()), &mut files)?;
    let mut accepted = 0;
    for file in &files {
        accepted += usize::from(agrees(file)?);
    }
    if accepted < 15 {
        return Err(format!("only {accepted} of {} files stand alone", files.len()).into());
    }
    Ok(())
}

fn find_descriptions(folder: &Path, files: &mut Vec<PathBuf>) -> Result {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_descriptions(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "td") {
            files.push(path);
        }
    }
    Ok(())
}
