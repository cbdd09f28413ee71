//! The files in `cases/`, which check themselves with `assert`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::printed;
use crate::support::{Result, Trial, expect_same_text};

pub fn files() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tablegen/cases");
    let entries = fs::read_dir(folder).expect("the folder is in the repository");
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    files
}

pub fn trials() -> Vec<Trial> {
    let trial = |file: PathBuf| {
        let name = format!("cases::{}", file.file_stem().unwrap_or_default().display());
        Trial::test(name, move || holds_however_saved(&fs::read_to_string(file)?))
    };
    files().into_iter().map(trial).collect()
}

fn holds_however_saved(text: &str) -> Result {
    let text = format!("def block {{ code Lines = [{{one\ntwo}}]; }}\n{text}");
    let expected = printed(&text)?;
    let variants = [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.trim_end().into()];
    variants.iter().try_for_each(|variant| expect_same_text(&expected, &printed(variant)?))
}
