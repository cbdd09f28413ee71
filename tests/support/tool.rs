//! The outside programs and files that tests use, and the Debian packages that hold them.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// An outside program or file.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    name: &'static str,
    package: &'static str,
}

pub const AS: Tool = Tool::new("as", "binutils");
pub const CC: Tool = Tool::new("cc", "gcc");
pub const CLANG: Tool = Tool::new("clang-22", "clang-22");
pub const CSMITH: Tool = Tool::new("csmith", "csmith");
pub const CSMITH_HEADERS: Tool = Tool::new("/usr/include/csmith", "libcsmith-dev");
pub const FILECHECK: Tool = Tool::new("FileCheck-22", "llvm-22-tools");
pub const GCC: Tool = Tool::new("gcc", "gcc");
pub const GCC_SOURCE: Tool = Tool::new("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz", "gcc-12-source");
pub const GDB: Tool = Tool::new("gdb", "gdb");
pub const LLC: Tool = Tool::new("llc-22", "llvm-22");
pub const LLVM_AS: Tool = Tool::new("llvm-as-22", "llvm-22");
pub const LLVM_DIS: Tool = Tool::new("llvm-dis-22", "llvm-22");
pub const LLVM_DWARFDUMP: Tool = Tool::new("llvm-dwarfdump-22", "llvm-22");
pub const LLVM_HEADERS: Tool = Tool::new("/usr/include/llvm-22", "llvm-22-dev");
pub const LLVM_LINK: Tool = Tool::new("llvm-link-22", "llvm-22");
pub const LLVM_MC: Tool = Tool::new("llvm-mc-22", "llvm-22");
pub const LLVM_OBJDUMP: Tool = Tool::new("llvm-objdump-22", "llvm-22");
pub const LLVM_SIZE: Tool = Tool::new("llvm-size-22", "llvm-22");
pub const LLVM_TBLGEN: Tool = Tool::new("llvm-tblgen-22", "llvm-22");
pub const OPT: Tool = Tool::new("opt-22", "llvm-22");
pub const QEMU_RISCV: Tool = Tool::new("qemu-riscv64", "qemu-user");
pub const RISCV_AS: Tool = Tool::new("riscv64-linux-gnu-as", "binutils-riscv64-linux-gnu");
pub const RISCV_GCC: Tool = Tool::new("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu");
pub const TAR: Tool = Tool::new("tar", "tar");
pub const TIME: Tool = Tool::new("/usr/bin/time", "time");

impl Tool {
    /// A program on `PATH`, or any file by its absolute path, from the Debian package `package`.
    pub const fn new(name: &'static str, package: &'static str) -> Self {
        Self { name, package }
    }

    /// The program's name or the file's path.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Where the tool is, if it is installed.
    pub fn path(self) -> Option<PathBuf> {
        let directories = env::var_os("PATH")?;
        env::split_paths(&directories).map(|dir| dir.join(self.name)).find(|path| path.exists())
    }

    /// Whether the tool is installed.
    pub fn is_present(self) -> bool {
        self.path().is_some()
    }

    /// What to tell someone who lacks the tool.
    pub fn advice(self) -> String {
        format!("{} is missing: install the Debian package {}", self.name, self.package)
    }

    /// A command that runs the tool.
    pub fn command(self) -> Command {
        Command::new(self.name)
    }
}
