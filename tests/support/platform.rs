//! The platforms whose programs the tests can link and run.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use super::corpus::Frontend;
use super::{Tool, tool};

/// A target, with the tools that turn its objects into running programs.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub name: &'static str,
    /// What makes clang write IR for it.
    clang_flags: &'static [&'static str],
    /// Its C compiler, which also links.
    pub gcc: Tool,
    /// What makes its linker refuse relocations in code.
    pub strict_link_flags: &'static [&'static str],
    pub assembler: Tool,
    /// What runs its programs, with that tool's own arguments, unless the host does.
    emulator: Option<(Tool, &'static [&'static str])>,
}

pub const X86_64: Platform = Platform {
    name: "x86_64",
    clang_flags: &[],
    gcc: tool::GCC,
    strict_link_flags: &["-Wl,-z,text"],
    assembler: tool::AS,
    emulator: None,
};

pub const RISCV64: Platform = Platform {
    name: "riscv64",
    clang_flags: &["--target=riscv64-linux-gnu"],
    gcc: tool::RISCV_GCC,
    // It refuses them unasked. With `-z text`, binutils 2.40 also refuses local-exec variables.
    strict_link_flags: &[],
    assembler: tool::RISCV_AS,
    emulator: Some((tool::QEMU_RISCV, &["-L", "/usr/riscv64-linux-gnu"])),
};

/// Every platform.
pub const PLATFORMS: &[Platform] = &[X86_64, RISCV64];

impl Platform {
    /// The tools that take C to a running program by way of llc, and `more`.
    pub fn tools(&self, more: &[Tool]) -> Vec<Tool> {
        let own = [tool::CLANG, tool::LLC, self.gcc, self.assembler];
        let emulator = self.emulator.map(|(tool, _)| tool);
        own.into_iter().chain(emulator).chain(more.iter().copied()).collect()
    }

    /// Clang at `level`, such as `"O2"`, writing IR for this platform.
    pub fn frontend(&self, level: &str) -> Frontend {
        Frontend::at(level).with("", self.clang_flags)
    }

    /// The command that links `objects` with the C library.
    pub fn link(&self, objects: &[impl AsRef<OsStr>], program: &Path) -> Command {
        let mut gcc = self.gcc.command();
        gcc.args(objects).args(["-lm", "-latomic", "-o"]).arg(program);
        gcc
    }

    /// The command that runs `program`.
    pub fn execute(&self, program: &Path) -> Command {
        let Some((emulator, arguments)) = self.emulator else { return Command::new(program) };
        let mut command = emulator.command();
        command.args(arguments).arg(program);
        command
    }
}
