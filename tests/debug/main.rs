//! Tests of the DWARF that `unknot llc` writes.

mod debugger;
mod malformed;
#[path = "../support/mod.rs"]
mod support;
mod validity;

use std::path::{Path, PathBuf};

use support::platform::Platform;
use support::{Result, Run, tool, unknot};
use tempfile::TempDir;

fn main() {
    let groups = [debugger::trials(), malformed::trials(), validity::trials()];
    support::run_trials(groups.into_iter().flatten().collect())
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/debug/samples").join(name)
}

/// How IR becomes an object.
#[derive(Clone, Copy, Debug)]
enum Route {
    Object,
    Assembly,
    Llc,
}

/// A directory in which to build for one platform.
struct Workshop {
    platform: Platform,
    directory: TempDir,
}

impl Workshop {
    fn new(platform: Platform) -> Result<Self> {
        Ok(Self { platform, directory: tempfile::tempdir()? })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// The IR of a sample, with debug information.
    fn translate(&self, name: &str, level: &str) -> Result<PathBuf> {
        let output = self.path(&format!("{name}.ll"));
        let frontend = self.platform.frontend(level).with_debug_info();
        let frontend = frontend.with("", &["-fno-exceptions", "-fno-rtti"]);
        frontend.command(&sample(name), &output).run()?;
        Ok(output)
    }

    fn compile(&self, input: &Path, level: &str, route: Route) -> Result<PathBuf> {
        let [object, assembly] = ["o", "s"].map(|suffix| self.path(&format!("{route:?}.{suffix}")));
        let (mut command, file_type, output) = match route {
            Route::Object => (unknot(), "-filetype=obj", &object),
            Route::Assembly => (unknot(), "-filetype=asm", &assembly),
            Route::Llc => (tool::LLC.command(), "-filetype=obj", &object),
        };
        if !matches!(route, Route::Llc) {
            command.args(["llc", "-verify-machineinstrs"]);
        }
        command.args([&format!("-{level}"), "-relocation-model=pic", file_type, "-o"]);
        command.args([output, input]).run()?;
        if matches!(route, Route::Assembly) {
            let mut assembler = self.platform.assembler.command();
            assembler.args(["--fatal-warnings", "-o"]).args([&object, &assembly]).run()?;
        }
        Ok(object)
    }

    fn link(&self, object: &Path) -> Result<PathBuf> {
        let program = object.with_extension("");
        self.platform.link(&[object], &program).run()?;
        Ok(program)
    }
}
