//! The targets and the language tests of the LLVM 17 tree that `LLVM_SRC` names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::llvm_tree::{self, Description};
use crate::support::{self, Result, Run, Trial, expect_same_text};

pub fn trials() -> Vec<Trial> {
    let Some(root) = llvm_tree::root() else { return vec![llvm_tree::absent()] };
    let targets = targets(&root).into_iter().map(|target| {
        Trial::test(format!("llvm-tree::target::{}", target.name), move || same_defs(&target))
    });
    let language = files_in(&root.join("test/TableGen")).into_iter().filter_map(|file| {
        let text =
            fs::read_to_string(&file).ok().filter(|_| file.extension() == Some("td".as_ref()))?;
        let runs: Vec<_> =
            text.lines().filter_map(|line| LanguageRun::parse(line, &file)).collect();
        let name = format!("llvm-tree::language::{}", file.file_stem()?.display());
        (!runs.is_empty())
            .then(|| Trial::test(name, move || runs.iter().try_for_each(|run| run.check(&file))))
    });
    targets.chain(language).collect()
}

fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder).expect("LLVM_SRC names an LLVM tree");
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Every file that a target's build gives to llvm-tblgen.
fn targets(root: &Path) -> Vec<Description> {
    let (include, targets) = (root.join("include"), root.join("lib/Target"));
    let mut files = BTreeSet::new();
    for folder in files_in(&targets) {
        let build = fs::read_to_string(folder.join("CMakeLists.txt")).unwrap_or_default();
        let named =
            build.lines().filter_map(|line| line.strip_prefix("set(LLVM_TARGET_DEFINITIONS "));
        files.extend(named.map(|name| folder.join(name.trim_end_matches([')', ' ']))));
    }
    files.iter().map(|file| Description::new(file, &[&include, &targets])).collect()
}

/// The defs are the same to the byte, anonymous numbers included.
fn same_defs(target: &Description) -> Result {
    let expected = target.reference(llvm_tree::tblgen(), "-print-records").run()?.text();
    expect_same_text(defs(&expected)?, defs(&target.unknot("-print-records").run()?.text())?)
}

fn defs(output: &str) -> Result<&str> {
    Ok(output.split_once("\n------------- Defs").ok_or("no defs were printed")?.1)
}

/// A `RUN:` line that asks for none of LLVM's generators.
struct LanguageRun {
    flags: Vec<String>,
    must_fail: bool,
}

impl LanguageRun {
    fn parse(line: &str, file: &Path) -> Option<Self> {
        let mut words =
            line.split_once("RUN:")?.1.split(['|', '>']).next()?.split_whitespace().peekable();
        let must_fail = words.next_if_eq(&"not").is_some();
        words.next_if_eq(&"llvm-tblgen")?;
        let mut flags = Vec::new();
        for word in words {
            match word {
                "%s"
                | "<"
                | "2"
                | "\\"
                | "-o"
                | "-"
                | "-dump-json"
                | "--no-warn-on-unused-template-args" => {}
                _ if ["-D", "-I", "%p", "%S"].iter().any(|start| word.starts_with(start)) => {
                    let folder = file.parent()?.to_str()?;
                    flags.push(word.replace("%p", folder).replace("%S", folder));
                }
                _ => return None,
            }
        }
        // This run expects a step in `!range` to be refused, which LLVM 18 and later allow.
        let is_outdated = file.ends_with("range-op-fail.td")
            && flags.iter().any(|flag| flag == "-DERR_TOO_MANY_ARGS");
        (!is_outdated).then_some(Self { flags, must_fail })
    }

    fn check(&self, file: &Path) -> Result {
        let found = support::unknot().arg("tblgen").args(&self.flags).arg(file).outcome()?;
        if self.must_fail {
            return found.expect_code(1).map(drop);
        }
        let expected = llvm_tree::tblgen().args(&self.flags).arg(file).run()?;
        expect_same_text(&expected.text(), &found.expect_code(0)?.text())
    }
}
