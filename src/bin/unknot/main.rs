//! The `unknot` command.
//!
//! Exit status 0 is success, 1 is bad or unsupported input, and 2 is bad usage.

#![cfg_attr(
    not(all(feature = "ir", feature = "tablegen")),
    allow(unused, reason = "some subcommands are left out")
)]

mod arguments;
mod compare;
mod files;
#[cfg(feature = "ir")]
mod link;
#[cfg(feature = "backend")]
mod llc;
mod session;
#[cfg(feature = "tablegen")]
mod tblgen;
mod workloads;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// The error displays as the whole message for the user, `error:` included.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An instruction selector for LLVM IR, built on cycle-collected graph nodes.
#[derive(Parser)]
#[command(name = "unknot", version, propagate_version = true, args_override_self = true)]
#[command(after_help = "Every flag takes one dash or two. The file `-` is a standard stream.")]
enum Command {
    #[cfg(feature = "backend")]
    Llc(Box<llc::Arguments>),
    #[cfg(feature = "tablegen")]
    Tblgen(tblgen::Arguments),
    #[cfg(feature = "ir")]
    Link(link::Arguments),
    Compare(compare::Arguments),
}

fn main() -> ExitCode {
    let arguments = arguments::normalise(&Command::command(), std::env::args_os());
    let result = match Command::parse_from(arguments) {
        #[cfg(feature = "backend")]
        Command::Llc(arguments) => arguments.run(),
        #[cfg(feature = "tablegen")]
        Command::Tblgen(arguments) => arguments.run(),
        #[cfg(feature = "ir")]
        Command::Link(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    files::tell(error);
    ExitCode::FAILURE
}
