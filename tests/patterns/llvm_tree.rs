//! The targets of an LLVM source tree, and the llvm-tblgen that goes with it.
//!
//! `LLVM_SRC` names the tree: its `llvm` folder, or the one above. `LLVM_TBLGEN` names the program,
//! which by default is `llvm-tblgen-17`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support;

/// A description from which LLVM builds an instruction selector.
#[derive(Clone)]
pub struct Description {
    pub name: String,
    /// The file and its `-I` flags.
    arguments: Vec<OsString>,
}

impl Description {
    pub fn new(file: &Path, includes: &[&Path]) -> Self {
        let folders = file.parent().into_iter().chain(includes.iter().copied());
        let flags = folders.flat_map(|folder| ["-I".into(), folder.into()]);
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, arguments: flags.chain([file.into()]).collect() }
    }

    /// `unknot tblgen`, on this description.
    pub fn unknot(&self, action: &str) -> Command {
        let mut unknot = support::unknot();
        unknot.args(["tblgen", action]).args(&self.arguments);
        unknot
    }

    /// `tblgen`, on this description.
    pub fn reference(&self, mut tblgen: Command, action: &str) -> Command {
        tblgen.arg(action).args(&self.arguments);
        tblgen
    }
}

pub fn tblgen() -> Command {
    Command::new(env::var_os("LLVM_TBLGEN").unwrap_or("llvm-tblgen-17".into()))
}

/// The `llvm` folder of the tree, if one is named.
pub fn root() -> Option<PathBuf> {
    let given = PathBuf::from(env::var_os("LLVM_SRC")?);
    Some(Some(given.join("llvm")).filter(|it| it.join("lib").is_dir()).unwrap_or(given))
}

/// An ignored test that stands for those of the tree.
pub fn absent() -> libtest_mimic::Trial {
    libtest_mimic::Trial::test("llvm-tree", || Err("set LLVM_SRC to an LLVM 17 tree".into()))
        .with_ignored_flag(true)
}

/// Every description that the tree's build gives to `-gen-dag-isel`, or `None` without a tree.
pub fn descriptions() -> Option<Vec<Description>> {
    let root = root()?;
    let (include, targets) = (root.join("include"), root.join("lib/Target"));
    let mut found = Vec::new();
    for folder in fs::read_dir(&targets).expect("LLVM_SRC names an LLVM tree").flatten() {
        let build = fs::read_to_string(folder.path().join("CMakeLists.txt")).unwrap_or_default();
        for name in build.split_whitespace().filter_map(|it| it.strip_suffix("GenDAGISel.inc")) {
            let file = folder.path().join(format!("{name}.td"));
            found.push(Description::new(&file, &[&include, &targets]));
        }
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Some(found)
}
