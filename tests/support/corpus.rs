//! Real C programs as LLVM IR.
//!
//! Each is a library whose source ships in a crate, with a driver of ours from `tests/programs/c`.
//! A driver takes an optional number that scales its work, and prints the same text on every run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use super::{Result, Run, Tool, cache, tool};

/// The tools that making the IR needs.
pub const TOOLS: [Tool; 2] = [tool::CLANG, tool::LLVM_LINK];

/// One way of running clang.
#[derive(Clone, Debug, Hash)]
pub struct Frontend {
    /// A name for files and tests.
    pub name: String,
    flags: Vec<String>,
}

impl Frontend {
    /// Clang at `level`, such as `"O2"`.
    pub fn at(level: &str) -> Self {
        Self { name: level.into(), flags: vec![format!("-{level}")] }
    }

    /// The same with more flags, and with `suffix` added to the name.
    pub fn with(mut self, suffix: &str, flags: &[&str]) -> Self {
        self.name += suffix;
        self.flags.extend(flags.iter().map(|&flag| flag.into()));
        self
    }

    /// The same without the vectorisers.
    pub fn without_vectors(self) -> Self {
        self.with("novec", &["-fno-vectorize", "-fno-slp-vectorize"])
    }

    /// The same with debug information.
    pub fn with_debug_info(self) -> Self {
        self.with("g", &["-g"])
    }

    /// The command that turns the C file `source` into the IR file `output`.
    pub fn command(&self, source: &Path, output: &Path) -> Command {
        let mut clang = tool::CLANG.command();
        clang.args(["-S", "-emit-llvm", "-w"]).args(&self.flags).arg(source).arg("-o").arg(output);
        clang
    }
}

/// A library and its driver.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Program {
    pub name: &'static str,
    /// The crate that ships the source.
    package: &'static str,
    /// How the path of the source's directory within that crate starts.
    directory: &'static str,
    files: Files,
    defines: &'static [&'static str],
    /// The text of our driver.
    driver: &'static str,
}

/// Which C files in a directory make up the library.
#[derive(Clone, Copy, Debug, Hash)]
enum Files {
    AllBut(&'static [&'static str]),
    Only(&'static [&'static str]),
}

pub const LUA: Program = Program {
    name: "lua",
    package: "lua-src",
    directory: "lua-5.4",
    files: Files::AllBut(&[]),
    defines: &["-DLUA_USE_POSIX"],
    driver: include_str!("../programs/c/lua.c"),
};

pub const ZLIB: Program = Program {
    name: "zlib",
    package: "libz-sys",
    directory: "src/zlib",
    files: Files::AllBut(&[]),
    defines: &["-DHAVE_UNISTD_H"],
    driver: concat!(include_str!("../programs/c/payload.c"), include_str!("../programs/c/zlib.c")),
};

pub const BZIP2: Program = Program {
    name: "bzip2",
    package: "bzip2-sys",
    directory: "bzip2-1",
    files: Files::AllBut(&[
        "bzip2.c",
        "bzip2recover.c",
        "dlltest.c",
        "mk251.c",
        "spewG.c",
        "unzcrash.c",
    ]),
    defines: &[],
    driver: concat!(include_str!("../programs/c/payload.c"), include_str!("../programs/c/bzip2.c")),
};

pub const SQLITE: Program = Program {
    name: "sqlite",
    package: "libsqlite3-sys",
    directory: "sqlite3",
    files: Files::AllBut(&["wasm32-wasi-vfs.c"]),
    defines: &["-DSQLITE_OMIT_LOAD_EXTENSION"],
    driver: include_str!("../programs/c/sqlite.c"),
};

pub const LZ4: Program = Program {
    name: "lz4",
    package: "lz4-sys",
    directory: "liblz4/lib",
    files: Files::AllBut(&[]),
    defines: &[],
    driver: concat!(include_str!("../programs/c/payload.c"), include_str!("../programs/c/lz4.c")),
};

pub const PCRE2: Program = Program {
    name: "pcre2",
    package: "pcre2-sys",
    directory: "upstream/src",
    files: Files::AllBut(&["pcre2_jit_match.c", "pcre2_jit_misc.c", "pcre2_ucptables.c"]),
    defines: &[
        "-DHAVE_CONFIG_H",
        "-DHAVE_MEMMOVE",
        "-DPCRE2_CODE_UNIT_WIDTH=8",
        "-DSUPPORT_UNICODE",
    ],
    driver: concat!(include_str!("../programs/c/payload.c"), include_str!("../programs/c/pcre2.c")),
};

pub const QUICKJS: Program = Program {
    name: "quickjs",
    package: "rquickjs-sys",
    directory: "quickjs",
    files: Files::Only(&["dtoa.c", "libregexp.c", "libunicode.c", "quickjs.c"]),
    defines: &["-D_GNU_SOURCE", "-DNDEBUG"],
    driver: include_str!("../programs/c/quickjs.c"),
};

/// The programs that every run of the tests compiles, smallest first.
pub const PROGRAMS: [Program; 4] = [BZIP2, ZLIB, LUA, SQLITE];

/// Programs kept out of tuning, to show that its gains carry over.
pub const HELD_OUT: [Program; 3] = [LZ4, PCRE2, QUICKJS];

impl Program {
    /// One IR file for each C file, with the driver's last.
    pub fn modules(&self, frontend: &Frontend) -> Result<Vec<PathBuf>> {
        let directory = self.source_directory()?;
        let compile = |source: &Path, output: &Path| {
            let mut clang = frontend.command(source, output);
            clang.arg("-I").arg(&directory).arg("-I").arg(directory.with_file_name("include"));
            clang.args(self.defines).run().map(drop)
        };
        let home = self.cache_directory(frontend)?;
        let mut modules = Vec::new();
        for source in self.library_files(&directory)? {
            let name = home.join(source.file_name().expect("it is a file")).with_extension("ll");
            modules.push(cache::entry(name, |output| compile(&source, output))?);
        }
        let driver = home.join(cache::fingerprint(self.driver)).join("driver.c");
        let driver = cache::entry(driver, |path| Ok(fs::write(path, self.driver)?))?;
        modules.push(cache::entry(driver.with_extension("ll"), |output| compile(&driver, output))?);
        Ok(modules)
    }

    /// The whole program as one IR file, joined by llvm-link.
    pub fn joined(&self, frontend: &Frontend) -> Result<PathBuf> {
        let modules = self.modules(frontend)?;
        let driver = modules.last().expect("there is a driver");
        cache::entry(driver.with_file_name(format!("{}-{}.ll", self.name, frontend.name)), |path| {
            tool::LLVM_LINK.command().arg("-S").args(&modules).arg("-o").arg(path).run().map(drop)
        })
    }

    fn cache_directory(&self, frontend: &Frontend) -> Result<PathBuf> {
        let inputs = cache::fingerprint((self.source_directory()?, self.defines, frontend));
        Ok(Path::new(self.name).join(format!("{}-{inputs}", frontend.name)))
    }

    fn source_directory(&self) -> Result<PathBuf> {
        let wanted = package_directory(self.package)?.join(self.directory);
        let siblings = sorted_entries(wanted.parent().expect("it lies within a crate"))?;
        let prefix = wanted.to_string_lossy();
        let found = siblings.into_iter().find(|path| path.to_string_lossy().starts_with(&*prefix));
        found.ok_or_else(|| format!("there is no {prefix}*").into())
    }

    fn library_files(&self, directory: &Path) -> Result<Vec<PathBuf>> {
        let mut files = files_with_extension(directory, "c")?;
        files.retain(|file| match self.files {
            Files::AllBut(names) => !names.iter().any(|name| file.ends_with(name)),
            Files::Only(names) => names.iter().any(|name| file.ends_with(name)),
        });
        Ok(files)
    }
}

/// The files in `directory` whose names end in `.extension`, in order.
pub fn files_with_extension(directory: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = sorted_entries(directory)?;
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    Ok(files)
}

fn sorted_entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(directory)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Where cargo unpacked the dependency `name`.
fn package_directory(name: &str) -> Result<PathBuf> {
    static METADATA: LazyLock<Result<Value>> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["metadata", "--format-version=1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
        Ok(serde_json::from_slice(&cargo.run()?.stdout)?)
    });
    let packages = METADATA.as_ref().map_err(Clone::clone)?["packages"].as_array();
    let package = packages.into_iter().flatten().find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    let directory = manifest.and_then(|manifest| Path::new(manifest).parent());
    Ok(directory.ok_or_else(|| format!("{name} is not a dependency"))?.into())
}
